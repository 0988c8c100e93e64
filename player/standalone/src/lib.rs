//! The player with one game and no menu. `vblank export --exe` links this to a `main` that holds
//! the ROM as a constant, where stripping and signing leave it alone.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use vblank_player::{DataFolder, Launch, Player, Window};
use vblank_rom::{ContentHash, Rom};

const SCALE: u8 = 3;

/// The command's exit statuses.
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Plays a ROM, which must have this content hash, until the window is closed.
pub fn play(rom: &[u8], hash: u128) -> ExitCode {
    let Err((status, problem)) = try_to_play(rom, ContentHash(hash)) else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(io::stderr(), "error: {problem}");
    #[cfg(windows)]
    show_in_a_box(&problem);
    status.into()
}

fn try_to_play(rom: &[u8], hash: ContentHash) -> Result<(), (u8, String)> {
    let damaged = "the game in this program is damaged; get another copy";
    let rom = Rom::parse(rom).ok().filter(|rom| rom.hash() == hash);
    let rom = rom.ok_or((BAD_INPUT, damaged.into()))?;
    let window = Window::open(SCALE.into()).map_err(|error| {
        let title = &rom.manifest().title;
        let problem = format!("{title} needs a display to play on ({error})");
        (BAD_INPUT, problem)
    })?;
    let mut player = Player::new(DataFolder::of_user(), Vec::new());
    (player.launch(rom, Launch::default())).map_err(|problem| (BAD_INPUT, problem.to_string()))?;
    (window.run(&mut player, |_| ControlFlow::Continue(())))
        .map_err(|error| (FAILED, error.to_string()))?;
    if player.has_failed_to_write() {
        let problem = "a save or a recording is not where it belongs; the game's warning said why";
        return Err((FAILED, problem.into()));
    }
    Ok(())
}

/// The program has no console there, so nobody would see its standard error.
#[cfg(windows)]
#[expect(unsafe_code, reason = "calls Windows")]
fn show_in_a_box(problem: &str) {
    use std::{ffi::c_void, ptr};

    const ERROR_ICON: u32 = 0x10;
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: *mut c_void, text: *const u16, title: *const u16, kind: u32) -> i32;
    }
    let text = Vec::from_iter(problem.encode_utf16().chain([0]));
    // SAFETY: the text ends in a zero and outlives the call. The owner and the title may be null.
    unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), ptr::null(), ERROR_ICON) };
}

//! The core, through its C interface and under RetroArch.
#![expect(unsafe_code, reason = "plays the part of a C front end")]

use vblank_test_support::cart;

use std::ffi::{c_uint, c_void};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, ptr, slice};

use vblank_libretro::api::*;
use vblank_libretro::*;

/// A frame's first pixel, and its sound.
type Frame = (u32, Vec<i16>);

static FRAMES: Mutex<Vec<Frame>> = Mutex::new(Vec::new());
static HELD: AtomicU32 = AtomicU32::new(u32::MAX);

/// Joypad ids: the lowest face button, and left.
const JOYPAD_B: u32 = 0;
const JOYPAD_LEFT: u32 = 6;

extern "C" fn environment(_: c_uint, _: *mut c_void) -> bool {
    true
}

unsafe extern "C" fn video(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    assert_eq!((width, height, pitch), (320, 224, 1280));
    // SAFETY: the core gives a whole picture.
    FRAMES
        .lock()
        .unwrap()
        .push((unsafe { *pixels.cast() }, Vec::new()));
}

unsafe extern "C" fn audio(samples: *const i16, count: usize) -> usize {
    // SAFETY: the core gives `count` pairs.
    let samples = unsafe { slice::from_raw_parts(samples, 2 * count) };
    FRAMES.lock().unwrap().last_mut().unwrap().1.extend(samples);
    count
}

extern "C" fn poll() {}

extern "C" fn input(port: c_uint, _: c_uint, _: c_uint, id: c_uint) -> i16 {
    i16::from(port == 0 && id == HELD.load(Ordering::Relaxed))
}

fn hold(id: u32, frames: usize) -> Vec<Frame> {
    HELD.store(id, Ordering::Relaxed);
    (0..frames).for_each(|_| retro_run());
    std::mem::take(&mut FRAMES.lock().unwrap())
}

#[test]
fn saving_and_restoring_through_the_interface_gives_the_same_frames() {
    let rom = cart::rom("game", 1);
    let file = |bytes: &[u8]| GameInfo {
        path: ptr::null(),
        data: bytes.as_ptr().cast(),
        size: bytes.len(),
        meta: ptr::null(),
    };
    // SAFETY: the callbacks and buffers are as the interface asks, and no other test calls the core.
    unsafe {
        retro_set_environment(Some(environment));
        retro_set_video_refresh(Some(video));
        retro_set_audio_sample_batch(Some(audio));
        retro_set_input_poll(Some(poll));
        retro_set_input_state(Some(input));
        retro_init();
        assert!(!retro_load_game(Some(&file(b"not a ROM"))));
        assert!(retro_load_game(Some(&file(rom.bytes()))));
        assert_eq!(retro_get_memory_size(MEMORY_SAVE_RAM), 8192);
        let save = retro_get_memory_data(MEMORY_SAVE_RAM).cast::<u8>();
        *save = 40;
        assert_eq!(hold(JOYPAD_LEFT, 10)[9].0, 50);

        let mut state = vec![0u8; retro_serialize_size()];
        assert!(retro_serialize(state.as_mut_ptr().cast(), state.len()));
        let first = hold(JOYPAD_B, 20);
        assert!(first[0].1.len() == 1600 && first[0].1 != first[1].1);
        assert_eq!(*save, 60);
        assert!(!retro_unserialize(state.as_ptr().cast(), state.len() - 1));
        assert!(retro_unserialize(state.as_ptr().cast(), state.len()));
        assert!(hold(JOYPAD_B, 20) == first);

        retro_reset();
        assert_eq!((hold(JOYPAD_B, 1)[0].0, *save), (17, 61));

        // In another sitting, that state is as good as a stranger's.
        assert!(retro_load_game(Some(&file(rom.bytes()))));
        let save = retro_get_memory_data(MEMORY_SAVE_RAM).cast::<u8>();
        *save = 200;
        assert!(retro_unserialize(state.as_ptr().cast(), state.len()));
        assert!(hold(JOYPAD_B, 20) == first && *save == 200);
        retro_reset();
        hold(JOYPAD_B, 1);
        assert_eq!(*save, 201);
        retro_deinit();
    }
}

#[test]
#[ignore = "needs RetroArch and Xvfb"]
fn retroarch_runs_a_game_with_rewind_and_run_ahead_on() {
    let folder = tempfile::tempdir().unwrap();
    let settings = [
        "video_driver = sdl2",
        "audio_driver = null",
        "video_gpu_screenshot = false",
        "pause_nonactive = false",
        "suspend_screensaver_enable = false",
        "gamemode_enable = false",
        "libretro_directory = .",
        "libretro_info_path = .",
        "rewind_enable = true",
        "run_ahead_enabled = true",
        "run_ahead_frames = 1",
    ];
    fs::write(folder.path().join("settings.cfg"), settings.join("\n")).unwrap();
    fs::write(
        folder.path().join("game.rom"),
        cart::rom("game", 1000).bytes(),
    )
    .unwrap();
    let name = format!(
        "{}vblank_libretro{}",
        env::consts::DLL_PREFIX,
        env::consts::DLL_SUFFIX
    );
    let core = folder
        .path()
        .join("vblank_libretro")
        .with_extension(env::consts::DLL_EXTENSION);
    fs::copy(env::current_exe().unwrap().with_file_name(name), &core).unwrap();
    fs::write(
        core.with_extension("info"),
        include_str!("../vblank_libretro.info"),
    )
    .unwrap();
    let output = Command::new("xvfb-run")
        .args(
            "-a timeout 60 retroarch -v -c settings.cfg --max-frames=60 --max-frames-ss".split(' '),
        )
        .args(["--max-frames-ss-path=last.png", "game.rom", "-L"])
        .arg(core)
        .env("HOME", folder.path())
        .env("XDG_CONFIG_HOME", folder.path())
        .current_dir(folder.path())
        .output()
        .expect("xvfb-run is installed");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !log.contains("unavailable because"),
        "{log}"
    );
    // The colour goes up by 1,000 a frame, and what is shown is one frame ahead.
    let picture = vblank_harness::Picture::open(&folder.path().join("last.png")).unwrap();
    assert_eq!((picture.size(), picture.pixel(9, 9)), ((320, 224), 61_000));
}

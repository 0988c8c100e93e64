//! A game as one executable: the player alone, linked with the ROM.

use std::{
    env,
    path::{Path, PathBuf},
};

use goblin::elf::{Elf, symver::VER_FLG_WEAK};
use vblank_media::{Format, check_output, write_output};
use vblank_rom::Rom;

use super::workshop::Recipe;
use crate::{failure::Outcome, output::remark};

/// As in Vblank's own release build, outside crates are optimised only if they run for long.
const PLAYER: Recipe = Recipe {
    place: "desktop",
    manifest: r#"[package]
name = "game"
edition = "2024"

[[bin]]
name = "game"
path = "main.rs"

[dependencies]
vblank-standalone.path = "standalone"

[workspace]

[profile.release]
opt-level = 1
strip = true

[profile.release.package]
"*".opt-level = 0
vblank-jit.opt-level = 2
vblank-vm.opt-level = 3
color_quant.opt-level = 2
crc32fast.opt-level = 2
fdeflate.opt-level = 2
gif.opt-level = 2
lz4_flex.opt-level = 3
minifb.opt-level = 2
miniz_oxide.opt-level = 2
png.opt-level = 2
weezl.opt-level = 2
xxhash-rust.opt-level = 3
"#,
    target: None,
    arguments: &[],
    // Otherwise it would need Visual C++'s runtime to be installed.
    flags: if cfg!(windows) {
        &["-Ctarget-feature=+crt-static"]
    } else {
        &[]
    },
    product: if cfg!(windows) { "game.exe" } else { "game" },
};

/// Its first line keeps Windows from opening a console behind the game.
const MAIN: &str = r#"#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    vblank_standalone::play(include_bytes!("game.rom"), {hash})
}
"#;

/// Finds what would stop the export, and returns the path, which on Windows gains a missing `.exe`.
pub fn check(path: &Path) -> Outcome<PathBuf> {
    let path = match path.extension() {
        None => path.with_extension(env::consts::EXE_EXTENSION),
        Some(_) => path.to_owned(),
    };
    check_output(&path, Format::Executable)?;
    PLAYER.check_tools().map(|()| path)
}

pub fn write(rom: &Rom, path: &Path) -> Outcome {
    let main = MAIN.replace("{hash}", &format!("{:#x}", rom.hash().0));
    let program = PLAYER.build(&[("main.rs", main.as_bytes()), ("game.rom", rom.bytes())])?;
    write_output(path, Format::Executable, &program)?;
    let needs = glibc_needed(&program).map(|it| format!("; it needs glibc {it} or later"));
    remark(format_args!(
        "wrote {}, of {:.1} MB{}",
        path.display(),
        program.len() as f64 / 1e6,
        needs.unwrap_or_default()
    ));
    Ok(())
}

/// The newest version of glibc that the loader will insist on, if the program uses glibc.
fn glibc_needed(program: &[u8]) -> Option<&str> {
    let elf = Elf::parse(program).ok()?;
    let mut versions = Vec::new();
    for library in elf.verneed.as_ref()? {
        let needs = library.iter().filter(|it| it.vna_flags & VER_FLG_WEAK == 0);
        let names = needs.filter_map(|it| elf.dynstrtab.get_at(it.vna_name));
        versions.extend(names.filter_map(|name| name.strip_prefix("GLIBC_")));
    }
    let numbers = |version: &&str| Vec::from_iter(version.split('.').map(|it| it.parse().ok()));
    versions
        .into_iter()
        .max_by_key::<Vec<Option<u32>>, _>(numbers)
}

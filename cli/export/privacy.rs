//! Keeps the author's folders, and so their name, out of what they ship.

use std::{
    env,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

/// The folders whose paths a compiler may write into a program, each after any that it is in.
pub fn folders() -> Vec<String> {
    let variables = ["CARGO_HOME", "RUSTUP_HOME"].map(|name| env::var_os(name).map(PathBuf::from));
    let all = (variables.into_iter()).chain([env::home_dir(), vblank_project::cache_folder()]);
    let text = |path: PathBuf| Some(path.to_str()?.trim_end_matches(MAIN_SEPARATOR).to_owned());
    let mut folders = Vec::from_iter(all.flatten().filter_map(text));
    // The root is nobody's.
    folders.retain(|it| Path::new(it).is_absolute());
    folders.sort();
    folders.dedup();
    folders
}

/// Writes dots over their paths in a ROM, where a C compiler puts them beside the line numbers.
/// Nothing moves, so it still runs.
pub fn blank_folders(rom: &mut [u8]) {
    for folder in folders().iter().rev() {
        let inside = format!("{folder}{MAIN_SEPARATOR}");
        for start in Vec::from_iter(memchr::memmem::find_iter(rom, &inside)) {
            rom[start..][..folder.len()].fill(b'.');
        }
    }
}

//! Keeps the author's folders, and so their name, out of what they ship. Rust writes the path of
//! each library's source into a program, for its panic messages.

use std::{env, hint::black_box, path::MAIN_SEPARATOR};

use vblank_player::DataFolder;

/// The folders that this program was built from. Each ends as it does in a longer path, so that
/// the copy here is blanked with the rest.
static BUILT_IN: [[u8; 256]; 5] = [
    folder(option_env!("HOME")),
    folder(option_env!("USERPROFILE")),
    folder(option_env!("CARGO_HOME")),
    folder(option_env!("RUSTUP_HOME")),
    folder(option_env!("CARGO_MANIFEST_DIR")),
];

/// A path and a separator, padded with zeros.
const fn folder(path: Option<&str>) -> [u8; 256] {
    let mut bytes = [0; 256];
    if let Some(path) = path
        && path.len() < bytes.len()
    {
        let (name, rest) = bytes.split_at_mut(path.len());
        name.copy_from_slice(path.as_bytes());
        rest[0] = MAIN_SEPARATOR as u8;
    }
    bytes
}

/// Writes dots over those folders' paths, and over this user's. Nothing moves, so it still runs.
pub fn blank_folders(program: &mut [u8]) {
    let data = DataFolder::of_user().path().to_owned();
    let variables = ["CARGO_HOME", "RUSTUP_HOME"].map(|name| env::var_os(name).map(Into::into));
    let own = variables.into_iter().chain([env::home_dir(), Some(data)]);
    let own = own.map(|path| folder(path.as_deref().and_then(|it| it.to_str())));
    // The optimiser must not make copies of its own, which might be in pieces.
    let mut folders = Vec::from_iter(own.chain(*black_box(&BUILT_IN)).map(|bytes| {
        let text = String::from_utf8_lossy(&bytes).replace('\0', "");
        format!("{}{MAIN_SEPARATOR}", text.trim_end_matches(MAIN_SEPARATOR))
    }));
    // A folder comes before those around it. The root is nobody's.
    folders.sort_by(|a, b| b.cmp(a));
    folders.dedup();
    folders.retain(|it| it.len() > 2 && std::path::Path::new(it).is_absolute());
    for folder in folders {
        for start in Vec::from_iter(memchr::memmem::find_iter(program, &folder)) {
            program[start..][..folder.len() - 1].fill(b'.');
        }
    }
}

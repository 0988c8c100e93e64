//! Reading and writing that loses nothing. Errors are messages that name the file.

use std::fs;
use std::path::{Path, PathBuf};

/// The file's bytes, or `None` if there is no such file.
pub fn read_if_present(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, String> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(None);
    }
    vblank_media::read_file(path, limit)
        .map(Some)
        .map_err(|error| error.to_string())
}

/// Replaces a file of the data folder. Someone who links one to elsewhere wants it written there.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    vblank_media::write_file(&target, bytes).map_err(|error| error.to_string())
}

/// Writes a file where there is none.
pub fn create_durably(path: &Path, bytes: &[u8]) -> Result<(), String> {
    vblank_media::create_file(path, bytes).map_err(|error| error.to_string())
}

/// The first of `stem-1.extension`, `stem-2.extension` and so on that is free in a folder.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    paths
        .find(|path| path.symlink_metadata().is_err())
        .expect("numbers outlast files")
}

/// Keeps what is not to be in a file, beside it, and returns where.
pub fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf, String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let copy = unused_path(path.parent().unwrap_or(Path::new("")), &name, "kept");
    create_durably(&copy, bytes).map(|()| copy)
}

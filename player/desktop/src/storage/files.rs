//! Reading and writing that loses nothing. Errors are messages that name the file.

use std::fs::{self, File};
use std::io::{self, Write};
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

/// Replaces a file so that a crash, a power cut or a full disk leaves the old one or the new one.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), String> {
    // Someone who links a file to elsewhere wants it written there.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = target.with_added_extension(format!("{}.tmp", std::process::id()));
    let write = || -> io::Result<()> {
        if target.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        fs::create_dir_all(target.parent().unwrap_or(Path::new("")))?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &target)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        format!(
            "{}: cannot be written, and is as it was: {error}",
            path.display()
        )
    })
}

/// The first of `stem-1.extension`, `stem-2.extension` and so on that is free in a folder.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    paths
        .find(|path| path.symlink_metadata().is_err())
        .expect("numbers outlast files")
}

/// Copies a file that is about to be replaced, and returns where to.
pub fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf, String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let copy = unused_path(path.parent().unwrap_or(Path::new("")), &name, "kept");
    write_durably(&copy, bytes).map(|()| copy)
}

//! The files that builds keep.

use std::{
    fs::{self, File},
    path::Path,
};

use crate::ProjectError;

/// Leaves an up-to-date file alone, so that cargo sees no reason to rebuild.
pub(crate) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<(), ProjectError> {
    if fs::read(path).ok().as_deref() == Some(contents) {
        return Ok(());
    }
    // It may be the author's, which a full disk must not cut short.
    if let Ok(old) = path.canonicalize() {
        return Ok(vblank_media::write_file(&old, contents)?);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, contents))
        .map_err(ProjectError::file(path))
}

/// Waits until no other process has a turn in `folder`. Ours lasts until the file is dropped.
pub(crate) fn take_turn(folder: &Path) -> Result<File, ProjectError> {
    let path = folder.join("turn");
    fs::create_dir_all(folder)
        .and_then(|()| File::create(&path))
        .and_then(|file| file.lock().map(|()| file))
        .map_err(ProjectError::file(&path))
}

/// A short name for `text`, which can be part of a path.
pub(crate) fn digest(text: impl AsRef<[u8]>) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_ref()))
}

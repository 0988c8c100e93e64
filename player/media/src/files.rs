//! Reads files, with errors that name them.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    path::Path,
};

/// A file that is missing, damaged or not writable, with its name and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// An error with this message, which should name the file.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// A problem with the file at `path`.
    pub fn at(path: &Path, problem: impl Display) -> Self {
        let path = path.to_string_lossy();
        Self(format!("{}: {problem}", vblank_rom::printable(&path)))
    }

    /// The file at `path` cannot be written.
    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::at(path, format_args!("cannot be written: {cause}"))
    }
}

/// Opens a file that should have at most `limit` bytes. A pipe or a device states no length, so the
/// caller must count too.
pub fn open_file(path: &Path, limit: usize) -> Result<File, Error> {
    if path.is_dir() {
        return Err(Error::at(path, "this is a folder; give a file"));
    }
    let failed = |cause| cannot_read(path, cause);
    let file = File::open(path).map_err(failed)?;
    match file.metadata().map_err(failed)?.len() > limit as u64 {
        true => Err(too_large(path, limit)),
        false => Ok(file),
    }
}

/// Reads a file of at most `limit` bytes. A larger one is refused without being read.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let (mut file, mut bytes) = (open_file(path, limit)?.take(limit as u64 + 1), Vec::new());
    match file.read_to_end(&mut bytes) {
        Err(cause) => Err(cannot_read(path, cause)),
        Ok(length) if length > limit => Err(too_large(path, limit)),
        Ok(_) => Ok(bytes),
    }
}

fn cannot_read(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::at(path, "no such file"),
        _ => Error::at(path, format_args!("cannot be read: {cause}")),
    }
}

fn too_large(path: &Path, limit: usize) -> Error {
    let limit = limit >> 20;
    Error::at(
        path,
        format_args!("this is too large: the limit is {limit} MiB"),
    )
}

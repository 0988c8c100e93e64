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

/// Reads a file of at most `limit` bytes. A larger one is refused without being read.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let failed = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => Error::at(path, "no such file"),
        _ if path.is_dir() => Error::at(path, "this is a folder; give a file"),
        _ => Error::at(path, format_args!("cannot be read: {cause}")),
    };
    let too_large = || {
        Error::at(
            path,
            format_args!("this is too large: the limit is {} MiB", limit >> 20),
        )
    };
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit as u64 {
        return Err(too_large());
    }
    // A pipe or a device states no length.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

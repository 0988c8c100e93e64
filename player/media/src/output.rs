//! The one place where a file is replaced or deleted.
//!
//! The rule: an output takes the place only of what Vblank itself wrote and nobody has changed.
//! The old file stays whole until the new one is, and no link is followed to its target.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{Error, Format, read_file};

/// Writes an output, making its folder if need be. Text should end with a newline.
///
/// # Errors
/// If the path holds anything but an earlier output of this format, or these very bytes.
pub fn write_output(path: &Path, format: Format, bytes: &[u8]) -> Result<(), Error> {
    let is_there = |old: Vec<u8>| old == bytes;
    if Occupant::at(path) == Ok(Occupant::File) && read_file(path, bytes.len()).is_ok_and(is_there)
    {
        return Ok(());
    }
    let mut draft = Draft::new(path, format)?;
    (draft.file.write_all(bytes)).map_err(|cause| Error::cannot_write(path, cause))?;
    draft.finish()
}

/// Says, before the work is done, whether [`write_output`] would refuse. It leaves nothing behind.
pub fn check_output(path: &Path, format: Format) -> Result<(), Error> {
    Draft::new(path, format).map(drop)
}

/// Says whether a file could be made at this path, whatever is there now.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    nameless_file_near(path).map(drop)
}

/// Deletes an earlier output. Whatever else is at the path stays, and is no error.
pub fn remove_output(path: &Path, format: Format) -> Result<(), Error> {
    if permit(path, format) != Ok(Occupant::File) {
        return Ok(());
    }
    fs::remove_file(path)
        .map_err(|cause| Error::at(path, format_args!("cannot be removed: {cause}")))
}

/// Writes a file, making its folder if need be. An old file is replaced whole or not at all,
/// whoever wrote it, so this is for a file that the caller answers for. A link is refused.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_file_from(path, bytes)
}

/// As [`write_file`], for contents that are too large to hold.
pub fn write_file_from(path: &Path, contents: impl Read) -> Result<(), Error> {
    put(path, Occupant::at(path)?, Manner::Replace, contents)
}

/// Writes a file where there is none, or only an empty one, whole or not at all.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match Occupant::at(path)? {
        Occupant::File => Err(taken(path, "this file exists")),
        Occupant::Nothing => put(path, Occupant::Nothing, Manner::Create, bytes),
        occupant => put(path, occupant, Manner::Replace, bytes),
    }
}

/// Opens a file where there is none, to be written bit by bit.
pub(crate) fn open_new(path: &Path) -> Result<File, Error> {
    fs::create_dir_all(folder_of(path))
        .and_then(|()| File::create_new(path))
        .map_err(|cause| Error::cannot_write(path, cause))
}

/// An output in the making. It has no name, so an interrupted run leaves nothing.
pub(crate) struct Draft {
    path: PathBuf,
    format: Format,
    file: File,
}

impl Draft {
    pub fn new(path: &Path, format: Format) -> Result<Self, Error> {
        let file = if permit(path, format)? == Occupant::Stream {
            tempfile::tempfile().map_err(|cause| Error::cannot_write(path, cause))
        } else {
            nameless_file_near(path)
        };
        Ok(Self {
            path: path.into(),
            format,
            file: file?,
        })
    }

    /// The file, for an encoder to own.
    pub fn handle(&self) -> Result<File, Error> {
        (self.file.try_clone()).map_err(|cause| Error::cannot_write(&self.path, cause))
    }

    /// Seals it, and puts it in its place if that is still allowed.
    pub fn finish(mut self) -> Result<(), Error> {
        (self.format.add_seal(&mut self.file))
            .and_then(|()| self.file.rewind())
            .map_err(|cause| Error::cannot_write(&self.path, cause))?;
        let occupant = permit(&self.path, self.format)?;
        let manner = match self.format {
            Format::Executable => Manner::Program,
            _ => Manner::Replace,
        };
        put(&self.path, occupant, manner, self.file)
    }
}

/// Making it also finds out whether anything can be written there.
fn nameless_file_near(path: &Path) -> Result<File, Error> {
    let nearest = folder_of(path).ancestors().find(|it| it.exists());
    tempfile::tempfile_in(nearest.unwrap_or(Path::new(".")))
        .map_err(|cause| Error::cannot_write(path, cause.kind()))
}

/// What is at a path that could be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Occupant {
    Nothing,
    Empty,
    File,
    /// A pipe or a device, which is written through.
    Stream,
}

impl Occupant {
    fn at(path: &Path) -> Result<Self, Error> {
        // Where `/dev/stdout` and a shell's `>(command)` are.
        let descriptors = ["/dev", "/dev/fd", "/proc/self/fd"].map(Path::new);
        let is_descriptor = descriptors.contains(&folder_of(path));
        match path.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Self::Nothing),
            Err(cause) => Err(Error::cannot_write(path, cause)),
            Ok(found) if found.is_dir() => Err(Error::cannot_write(path, "this is a folder")),
            Ok(found) if found.is_symlink() && !is_descriptor => Err(taken(
                path,
                "this is a link, and Vblank does not write through one",
            )),
            Ok(found) if !found.is_file() => Ok(Self::Stream),
            Ok(found) if found.permissions().readonly() => {
                Err(taken(path, "this file is read-only"))
            }
            Ok(found) if found.len() == 0 => Ok(Self::Empty),
            Ok(_) => Ok(Self::File),
        }
    }
}

/// The rule itself.
fn permit(path: &Path, format: Format) -> Result<Occupant, Error> {
    let occupant = Occupant::at(path)?;
    let is_sealed = || File::open(path).and_then(|mut file| format.is_sealed(&mut file));
    if occupant != Occupant::File
        || is_sealed().map_err(|cause| Error::cannot_write(path, cause))?
    {
        return Ok(occupant);
    }
    Err(taken(
        path,
        "this file is not an earlier output of the same kind, or it has been changed since",
    ))
}

fn taken(path: &Path, why: &str) -> Error {
    let remedy = "choose another name, or remove it first";
    Error::at(path, format_args!("{why}; {remedy}"))
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Replace,
    /// Replaces, with a file that can be run.
    Program,
    /// Fails if another process takes the name first.
    Create,
}

/// A crash, a power cut or a full disk leaves the old file or the new one.
fn put(
    path: &Path,
    occupant: Occupant,
    manner: Manner,
    mut contents: impl Read,
) -> Result<(), Error> {
    let mut write = || -> io::Result<()> {
        if occupant == Occupant::Stream {
            let mut stream = File::options().append(true).open(path)?;
            return io::copy(&mut contents, &mut stream).map(drop);
        }
        fs::create_dir_all(folder_of(path))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match manner {
            Manner::Program => 0o777,
            _ => 0o666,
        }));
        let mut new = builder.prefix(".vblank-").tempfile_in(folder_of(path))?;
        if occupant == Occupant::File && manner != Manner::Program {
            (new.as_file()).set_permissions(path.metadata()?.permissions())?;
        }
        io::copy(&mut contents, new.as_file_mut())?;
        new.as_file().sync_all()?;
        match manner {
            Manner::Create => new.persist_noclobber(path)?,
            _ => new.persist(path)?,
        };
        Ok(())
    };
    write().map_err(|cause| Error::cannot_write(path, cause))
}

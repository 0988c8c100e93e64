//! A replay on disk, and the files that belong beside it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use vblank_rom::{Rom, limits};
use vblank_vm::{
    Console,
    replay::{Hashes, Replay, ReplayError},
};

use crate::{Error, read_file};

const EXTENSION: &str = "replay";

/// A replay that has been read from a file.
#[derive(Clone, Debug)]
pub struct ReplayFile {
    path: PathBuf,
    replay: Replay,
}

impl ReplayFile {
    /// Reads a replay.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let replay = Replay::parse(&read_file(path, Replay::MAX_BYTES)?);
        let replay = replay.map_err(|error| Error::new(error.in_file(path.display())))?;
        Ok(Self {
            path: path.into(),
            replay,
        })
    }

    /// The replay at `path`, or if it is a folder, every replay under it, in order of name. Hidden
    /// folders and those named `target` or `vblank-report` are passed over.
    pub fn find(path: &Path) -> Result<Vec<PathBuf>, Error> {
        if !path.is_dir() {
            return if path.exists() {
                Ok(vec![path.into()])
            } else {
                Err(Error::at(path, "no such file or folder"))
            };
        }
        let unreadable = |cause| Error::at(path, format_args!("cannot be read: {cause}"));
        let mut found = Vec::new();
        for entry in fs::read_dir(path).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.starts_with('.') || name == "target" || name == crate::REPORT_FOLDER {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                found.extend(Self::find(&entry.path())?);
            } else if Path::new(name.trim_end_matches(".txt"))
                .extension()
                .is_some_and(|end| end == EXTENSION)
            {
                // Notepad adds `.txt` unasked, and a replay must not go untested for that.
                found.push(entry.path());
            }
        }
        found.sort();
        Ok(found)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it says.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The ROM or project that its `game` line names, if that is a path.
    pub fn game_path(&self) -> Option<PathBuf> {
        let header = &self.replay.header;
        let folder = self.path.parent().unwrap_or(Path::new(""));
        header
            .names_a_path()
            .then(|| folder.join(header.game.replace('\\', "/")))
    }

    /// The ROM kept beside a replay that starts mid-game, which no other build can load.
    pub fn kept_rom(&self) -> Result<Option<Rom>, Error> {
        let path = self.path.with_extension("rom");
        if self.replay.header.state.is_none() || !path.exists() {
            return Ok(None);
        }
        let rom = Rom::parse(read_file(&path, limits::FILE_BYTES)?);
        rom.map(Some).map_err(|error| Error::at(&path, error))
    }

    /// A console that is ready for the first frame. See [`Replay::start`].
    pub fn start(&self, rom: &Rom) -> Result<Console, Error> {
        self.replay.start(rom).map_err(|error| self.error(&error))
    }

    pub(crate) fn error(&self, error: &ReplayError) -> Error {
        Error::new(error.in_file(self.path.display()))
    }

    pub(crate) fn hashes_path(&self) -> PathBuf {
        self.path.with_extension("hashes")
    }

    pub(crate) fn snapshot_path(&self, name: &str) -> PathBuf {
        self.path.with_extension(format!("{name}.png"))
    }

    pub(crate) fn hashes(&self) -> Result<Option<Hashes>, Error> {
        let path = self.hashes_path();
        if !path.exists() {
            return Ok(None);
        }
        let hashes = Hashes::parse(&read_file(&path, Replay::MAX_BYTES)?);
        hashes
            .map(Some)
            .map_err(|error| Error::new(error.in_file(path.display())))
    }
}

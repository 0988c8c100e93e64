//! A replay on disk, and the files that belong beside it.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use vblank_media::open_file;
use vblank_rom::{Rom, decode_text, limits};
use vblank_vm::{
    Console,
    replay::{Replay, ReplayError, Step},
};

use crate::{Error, read_file, words::shown};

/// A replay that has been read from a file.
#[derive(Clone, Debug)]
pub struct ReplayFile {
    path: PathBuf,
    replay: Replay,
}

impl ReplayFile {
    /// Reads a replay.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.exists() && path.is_symlink() {
            return Err(Error::at(
                path,
                "this link leads nowhere; mend it, or remove it",
            ));
        }
        if !path.exists() && hashes_path(path).exists() {
            let problem = format!(
                "no such file, though {} is its hash file; restore the replay, or remove that",
                shown(&hashes_path(path))
            );
            return Err(Error::at(path, problem));
        }
        let replay = Replay::read(BufReader::new(text_of(path)?));
        let replay = replay.map_err(|error| Error::new(error.in_file(shown(path))))?;
        Ok(Self {
            path: path.into(),
            replay,
        })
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
    pub fn kept_rom_path(&self) -> Option<PathBuf> {
        let path = self.path.with_extension("rom");
        (self.replay.header.state.is_some() && path.is_file()).then_some(path)
    }

    pub(crate) fn kept_rom(&self) -> Result<Rom, Error> {
        let path = self.path.with_extension("rom");
        Rom::parse(read_file(&path, limits::FILE_BYTES)?).map_err(|error| Error::at(&path, error))
    }

    /// A console that is ready for the first frame. See [`Replay::start`].
    pub fn start(&self, rom: &Rom) -> Result<Console, Error> {
        self.replay.start(rom).map_err(|error| self.error(&error))
    }

    pub(crate) fn error(&self, error: &ReplayError) -> Error {
        Error::new(error.in_file(shown(&self.path)))
    }

    pub(crate) fn hashes_path(&self) -> PathBuf {
        hashes_path(&self.path)
    }

    pub(crate) fn snapshot_path(&self, name: &str) -> PathBuf {
        self.path.with_extension(format!("{name}.png"))
    }

    /// Whether a hash file was once written for it, as a comment or a snapshot's PNG tells. A link
    /// can hold no such comment, so it must always have one.
    pub(crate) fn needs_hashes(&self) -> bool {
        let has_png =
            |step: &Step| matches!(step, Step::Snapshot(name) if self.snapshot_path(name).exists());
        let is_link = self.path.is_symlink() && self.path.extension() == Some("replay".as_ref());
        is_link || self.replay.is_blessed || self.replay.steps().iter().any(has_png)
    }

    /// Adds the comment that says so, if it has a hash file. Every byte of the author's stays.
    pub(crate) fn note_blessing(&self) -> Result<(), Error> {
        // A link's hash file is not its target's.
        if self.replay.is_blessed || self.path.is_symlink() || !self.hashes_path().exists() {
            return Ok(());
        }
        append_line(&self.path, Replay::BLESSED_LINE)
            .map_err(|cause| Error::cannot_write(&self.path, cause))
    }
}

/// Adds a line in the file's own encoding and line ends, and reads only its start and its end.
fn append_line(path: &Path, line: &str) -> io::Result<()> {
    const ENOUGH: u64 = 4096;
    let mut file = File::options().read(true).write(true).open(path)?;
    let (length, mut bytes) = (file.metadata()?.len(), vec![0; 2]);
    file.read_exact(&mut bytes)?;
    file.seek(SeekFrom::Start(length.saturating_sub(ENOUGH).max(2)))?;
    file.read_to_end(&mut bytes)?;
    let text = decode_text(&bytes);
    // DOS's end mark must stay last.
    let (text, mark) = text.split_at(text.trim_end_matches('\u{1a}').len());
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if text.ends_with('\n') { "" } else { end };
    let encoded = |text: &str| match bytes[..] {
        [0xff, 0xfe, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => Vec::from(text),
    };
    file.seek(SeekFrom::Start(length - encoded(mark).len() as u64))?;
    file.write_all(&encoded(&[gap, line, end, mark].concat()))
}

pub(crate) fn hashes_path(replay: &Path) -> PathBuf {
    replay.with_extension("hashes")
}

/// A replay or a hash file as UTF-8, a little at a time.
pub(crate) fn text_of(path: &Path) -> Result<Box<dyn Read>, Error> {
    let file = open_file(path, Replay::MAX_BYTES)?;
    Ok(Box::new(
        DecodeReaderBytesBuilder::new().strip_bom(true).build(file),
    ))
}

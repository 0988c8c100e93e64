//! What the player keeps on disk.

mod disk;
mod envelope;
mod files;
mod named_save;
mod recording;
mod save;
mod shelf;
mod state;

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use vblank_rom::{ContentHash, Rom, limits};

pub use disk::{Disk, Report};
pub use files::{create_durably, read_if_present, set_aside, unused_path, write_durably};
pub use named_save::NamedSave;
pub use recording::Recording;
pub use save::SaveFile;
pub use shelf::{Shelf, Slot};
pub use state::SaveState;

const RECENT_HEADING: &str = "vblank-recent 1";
const MOST_RECENT: usize = 8;
const RECENT_BYTES: usize = 1 << 20;

/// The folder that holds the settings, saves, save states, recordings and pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The environment variable that names another folder than the usual one.
    pub const VARIABLE: &str = "VBLANK_DATA_DIR";

    /// This user's folder. It is made when something is first written.
    pub fn of_user() -> Self {
        let chosen = env::var_os(Self::VARIABLE).filter(|path| !path.is_empty());
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("vblank"));
        Self(
            chosen
                .map(PathBuf::from)
                .or_else(usual)
                .unwrap_or("vblank-data".into()),
        )
    }

    /// The folder at `path`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub(crate) fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    /// Keeps a replay under a new name, and returns where.
    pub(crate) fn keep_replay(&self, game: &str, text: &str) -> Result<PathBuf, String> {
        let _turn = self.take_turn();
        let path = unused_path(&self.replays(), game, "replay");
        create_durably(&path, text.as_bytes()).map(|()| path)
    }

    /// Makes other players wait until the result is dropped, if the file system has locks.
    pub(crate) fn take_turn(&self) -> Option<File> {
        fs::create_dir_all(&self.0).ok()?;
        let file = File::options()
            .append(true)
            .create(true)
            .open(self.0.join("turn"));
        file.ok().filter(|file| file.lock().is_ok())
    }

    fn rom(&self, hash: ContentHash) -> PathBuf {
        self.0.join("roms").join(format!("{hash}.rom"))
    }

    /// Keeps a copy of a ROM that a save state or a recording names.
    pub(crate) fn keep_rom(&self, rom: &Rom) -> Result<(), String> {
        let path = self.rom(rom.hash());
        let kept = read_if_present(&path, limits::FILE_BYTES);
        if kept.is_ok_and(|kept| kept.as_deref() == Some(rom.bytes())) {
            return Ok(());
        }
        write_durably(&path, rom.bytes())
    }

    /// The ROM with this hash, if a save state or a recording was ever made with it here.
    pub fn kept_rom(&self, hash: ContentHash) -> Option<Rom> {
        read_rom(&self.rom(hash))
            .ok()
            .filter(|rom| rom.hash() == hash)
    }

    /// The ROM with this hash, if it is kept here or lies beside `file`.
    pub fn rom_with(&self, hash: ContentHash, file: &Path) -> Option<Rom> {
        self.kept_rom(hash).or_else(|| {
            let entries = std::path::absolute(file).ok()?.parent()?.read_dir().ok()?;
            let paths = entries.flatten().map(|entry| entry.path());
            paths
                .filter(|path| path.extension().is_some_and(|it| it == "rom"))
                .find_map(|path| read_rom(&path).ok().filter(|rom| rom.hash() == hash))
        })
    }

    /// The ROM files that were played lately and can still be read, latest first.
    pub(crate) fn recent_roms(&self) -> impl Iterator<Item = (PathBuf, Rom)> {
        self.recent()
            .into_iter()
            .filter_map(|path| read_rom(&path).ok().map(|rom| (path, rom)))
    }

    pub(crate) fn add_recent(&self, rom_file: &Path) -> Result<(), String> {
        let latest = std::path::absolute(rom_file).map_err(|error| error.to_string())?;
        let older = self.recent().into_iter().filter(|path| *path != latest);
        let paths = [latest.clone()].into_iter().chain(older).take(MOST_RECENT);
        let lines: String = paths.map(|path| format!("{}\n", path.display())).collect();
        write_durably(
            &self.0.join("recent.txt"),
            format!("{RECENT_HEADING}\n{lines}").as_bytes(),
        )
    }

    fn recent(&self) -> Vec<PathBuf> {
        let file = read_if_present(&self.0.join("recent.txt"), RECENT_BYTES);
        let text = String::from_utf8(file.ok().flatten().unwrap_or_default()).unwrap_or_default();
        let mut lines = text.lines();
        let count = if lines.next() == Some(RECENT_HEADING) {
            MOST_RECENT
        } else {
            0
        };
        lines.take(count).map(PathBuf::from).collect()
    }
}

/// The error names the file, and says what is wrong.
pub fn read_rom(path: &Path) -> Result<Rom, String> {
    // Opening a pipe would wait for a writer.
    if !path.is_file() {
        return Err(format!("{}: there is no such file", path.display()));
    }
    let bytes = vblank_media::read_file(path, limits::FILE_BYTES).map_err(|it| it.to_string())?;
    Rom::parse(bytes).map_err(|why| format!("{}: {why}", path.display()))
}

//! Looking through folders for a ROM or a replay.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use vblank_rom::{ContentHash, Rom, printable};
use vblank_vm::replay::Replay;

use crate::DataFolder;
use crate::storage::read_rom;

const FOLDER: &str = "folder";
const ROM: &str = "rom";
pub const REPLAY: &str = "replay";

pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub kind: &'static str,
}

/// The way up, then the folders, then the files that the player opens.
pub struct Folder {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    /// Why there is nothing in it.
    pub remark: String,
}

impl Folder {
    /// The empty path is above the root of every drive.
    pub fn read(path: PathBuf) -> Self {
        Self::read_among(path, drives())
    }

    fn read_among(path: PathBuf, drives: u32) -> Self {
        if path.as_os_str().is_empty() && drives != 0 {
            return Self::of_drives(drives);
        }
        let path = std::path::absolute(&path).unwrap_or(path);
        let (listing, problem) = match fs::read_dir(&path) {
            Ok(listing) => (Some(listing), None),
            Err(error) => (
                None,
                Some(error).filter(|it| it.kind() != ErrorKind::NotFound),
            ),
        };
        let entries = listing.into_iter().flatten().flatten().filter_map(|entry| {
            let (name, path) = (
                entry.file_name().to_string_lossy().into_owned(),
                entry.path(),
            );
            let kind = kind_of(&path).filter(|_| !name.starts_with('.'))?;
            Some(Entry { name, path, kind })
        });
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_cached_key(|it| (it.kind != FOLDER, it.name.to_lowercase()));
        let remark = match problem {
            Some(error) => format!("This folder cannot be read: {error}"),
            None if entries.is_empty() => "There is no ROM, replay or folder here.".to_owned(),
            None => String::new(),
        };
        let above_root = if drives == 0 { &path } else { Path::new("") };
        let up = Entry {
            name: "Up a folder".to_owned(),
            path: path.parent().unwrap_or(above_root).into(),
            kind: "",
        };
        entries.insert(0, up);
        Self {
            path,
            entries,
            remark,
        }
    }

    fn of_drives(drives: u32) -> Self {
        let letters = ('A'..='Z')
            .enumerate()
            .filter(|(bit, _)| drives >> bit & 1 != 0);
        let entries = letters.map(|(_, letter)| Entry {
            name: format!("{letter}:"),
            path: format!("{letter}:\\").into(),
            kind: "drive",
        });
        Self {
            path: PathBuf::new(),
            entries: entries.collect(),
            remark: String::new(),
        }
    }

    pub fn name(&self) -> String {
        if self.path.as_os_str().is_empty() {
            return "Drives".to_owned();
        }
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        name.to_string_lossy().into_owned()
    }
}

/// A bit for each drive letter, from A. Trying each letter would wait on drives that are offline.
#[cfg(windows)]
#[expect(unsafe_code, reason = "calls Windows")]
fn drives() -> u32 {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetLogicalDrives() -> u32;
    }
    GetLogicalDrives()
}

#[cfg(not(windows))]
fn drives() -> u32 {
    0
}

pub fn kind_of(path: &Path) -> Option<&'static str> {
    if path.is_dir() {
        return Some(FOLDER);
    }
    let is_of = |kind: &&str| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(kind))
    };
    [ROM, REPLAY]
        .into_iter()
        .find(is_of)
        .filter(|_| path.is_file())
}

/// A replay, and the ROM that it was made on or else the game that it names. A replay may come from
/// anyone, so no project is built for it.
pub fn read_replay(
    path: &Path,
    known: impl Iterator<Item = Rom>,
    folder: &DataFolder,
) -> Result<(Rom, Replay), String> {
    let bytes = vblank_media::read_file(path, Replay::MAX_BYTES).map_err(|it| it.to_string())?;
    let replay = Replay::parse(&bytes).map_err(|why| format!("{}: {why}", path.display()))?;
    let known = Vec::from_iter(known.chain(folder.recent_roms().map(|(_, rom)| rom)));
    let header = &replay.header;
    let own = (header.rom.as_deref().and_then(ContentHash::from_hex)).and_then(|hash| {
        let found = known.iter().find(|rom| rom.hash() == hash).cloned();
        found.or_else(|| folder.rom_with(hash, path))
    });
    let named = || match header.names_a_path() {
        true => read_rom(&path.with_file_name(header.game.replace('\\', "/"))).ok(),
        false => (known.iter().find(|it| it.manifest().id == header.game)).cloned(),
    };
    let rom = own.or_else(named).ok_or_else(|| {
        format!(
            "{}: its game, `{}`, was not found; open that game's ROM first, or use `vblank play \
             GAME --replay FILE`",
            path.display(),
            printable(&header.game),
        )
    })?;
    Ok((rom, replay))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn above_a_root_are_the_drives_where_there_are_any() {
        let up = |drives| {
            Folder::read_among("/".into(), drives)
                .entries
                .remove(0)
                .path
        };
        assert_eq!(up(0), std::path::absolute("/").unwrap());
        let top = Folder::read_among(up(0b1_0100), 0b1_0100);
        let paths = Vec::from_iter(top.entries.iter().map(|it| it.path.to_str().unwrap()));
        assert_eq!((&*top.name(), paths), ("Drives", vec!["C:\\", "E:\\"]));
    }
}

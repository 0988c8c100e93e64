//! Save states.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use vblank_rom::{ContentHash, Rom};
use vblank_vm::replay::Replay;
use vblank_vm::snapshot_rom_hash;

use super::envelope::Envelope;
use super::files::{read_if_present, set_aside, write_durably};
use super::{DataFolder, Shelf, Slot};

const FORMAT: Envelope = Envelope {
    magic: b"VBLKSTAT",
    version: 1,
    noun: "save state",
};
const FILE_BYTES: usize = 2 * Replay::MAX_BYTES;

/// A moment of a game, with all the input that led to it, so that a recording can go on from it.
#[derive(Clone, Debug)]
pub struct SaveState {
    pub(crate) replay: Replay,
    pub(crate) snapshot: Vec<u8>,
    /// False if it descends from a replay, whose save RAM is not this user's.
    pub(crate) uses_save_file: bool,
}

impl SaveState {
    /// Reads a file. The error names it, and says what is wrong.
    pub fn read(path: &Path) -> Result<Self, String> {
        let bytes = vblank_media::read_file(path, FILE_BYTES).map_err(|e| e.to_string())?;
        Self::parse(&bytes).map_err(|why| format!("{}: {why}", path.display()))
    }

    /// The id of its game.
    pub fn game(&self) -> &str {
        &self.replay.header.game
    }

    /// The hash of the ROM that it was made on.
    pub fn rom_hash(&self) -> Result<ContentHash, String> {
        snapshot_rom_hash(&self.snapshot).map_err(|error| error.to_string())
    }

    /// The ROM that it was made on: `current`, or else the copy that was kept in `folder`. It is
    /// refused if `current` is another game.
    pub fn rom(&self, current: Option<&Rom>, folder: &DataFolder) -> Result<Rom, String> {
        let game = self.game().escape_debug();
        if let Some(id) = current
            .map(|rom| &rom.manifest().id)
            .filter(|&id| id != self.game())
        {
            return Err(format!("this save state is for `{game}`, not for `{id}`"));
        }
        let hash = self.rom_hash()?;
        let current = current.filter(|rom| rom.hash() == hash).cloned();
        current.or_else(|| folder.kept_rom(hash)).ok_or_else(|| {
            format!(
                "this save state was made on another build of `{game}`; put that ROM at {}",
                folder.rom(hash).display()
            )
        })
    }

    /// Writes it in a slot, and keeps its ROM. What was there is set aside unless it is a whole state
    /// of the same game, and that goes to the slot's undo file. Says whether one went there.
    pub(crate) fn shelve(&self, rom: &Rom, shelf: &Shelf, slot: Slot) -> Result<bool, String> {
        shelf.folder.keep_rom(rom)?;
        shelf.claim()?;
        let (path, mut has_replaced) = (&shelf.state(slot), false);
        if let Some(old) = read_if_present(path, FILE_BYTES)? {
            if !Self::parse(&old).is_ok_and(|old| old.game() == self.game()) {
                set_aside(path, &old)?;
            } else {
                write_dated(&shelf.replaced_state(slot), &old, date_of(path))?;
                has_replaced = true;
            }
        }
        let flags = u32::from(self.uses_save_file).to_le_bytes();
        let length = (self.snapshot.len() as u32).to_le_bytes();
        let replay = self.replay.to_string();
        let body = [&flags[..], &length, &self.snapshot, replay.as_bytes()].concat();
        write_durably(path, &FORMAT.seal(&body)).map(|()| has_replaced)
    }

    /// Gives a slot and its undo file each other's state and age.
    pub(crate) fn swap(shelf: &Shelf, slot: Slot) -> Result<(), String> {
        let (path, undo) = (&shelf.state(slot), &shelf.replaced_state(slot));
        let read = |path| vblank_media::read_file(path, FILE_BYTES).map_err(|it| it.to_string());
        let (bytes, other, date) = (read(path)?, read(undo)?, date_of(path));
        // Between the two writes, neither file holds the slot's state.
        let spare = set_aside(path, &bytes)?;
        (write_dated(path, &other, date_of(undo)).and_then(|()| write_dated(undo, &bytes, date)))
            .map_err(|why| {
            format!(
                "{why}; the state from {slot} is kept as {}",
                spare.display()
            )
        })?;
        let _ = fs::remove_file(spare);
        Ok(())
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let parse = |body: &[u8]| {
            let (&flags, rest) = body.split_first_chunk()?;
            let (&length, rest) = rest.split_first_chunk()?;
            let (snapshot, replay) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
            Some(Self {
                replay: Replay::parse(replay).ok()?,
                snapshot: snapshot.to_vec(),
                uses_save_file: u32::from_le_bytes(flags) & 1 != 0,
            })
        };
        parse(FORMAT.open(bytes)?).ok_or_else(|| FORMAT.damaged())
    }
}

fn date_of(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

/// A state's age is that of its file, so it moves with it where the file system allows.
fn write_dated(path: &Path, bytes: &[u8], date: Option<SystemTime>) -> Result<(), String> {
    write_durably(path, bytes)?;
    if let (Ok(file), Some(date)) = (File::options().write(true).open(path), date) {
        let _ = file.set_modified(date);
    }
    Ok(())
}

//! Save states.

use std::path::Path;

use vblank_rom::{ContentHash, Rom};
use vblank_vm::replay::Replay;
use vblank_vm::snapshot_rom_hash;

use super::DataFolder;
use super::envelope::Envelope;
use super::files::{read_if_present, set_aside, write_durably};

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

    /// Writes a file. An old one is set aside unless it is a whole state of the same game.
    pub(crate) fn write(&self, path: &Path) -> Result<(), String> {
        if let Some(old) = read_if_present(path, FILE_BYTES)?
            && !Self::parse(&old).is_ok_and(|old| old.game() == self.game())
        {
            set_aside(path, &old)?;
        }
        let flags = u32::from(self.uses_save_file).to_le_bytes();
        let length = (self.snapshot.len() as u32).to_le_bytes();
        let replay = self.replay.to_string();
        let body = [&flags[..], &length, &self.snapshot, replay.as_bytes()].concat();
        write_durably(path, &FORMAT.seal(&body))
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

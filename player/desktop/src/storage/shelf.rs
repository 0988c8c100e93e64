//! Where one game's save and states are kept. Two games with one id do not share them.

use std::fmt;
use std::path::PathBuf;

use vblank_rom::{Manifest, Rom, save};

use super::{DataFolder, read_if_present, write_durably};

const OWNER_BYTES: usize = 1 << 20;

/// A place for one of a game's save states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Number(u32),
    /// Where the game was when it was last left.
    LeftOff,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "slot {number}"),
            Self::LeftOff => f.write_str("the place where you left off"),
        }
    }
}

/// One game's part of the data folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Shelf {
    pub folder: DataFolder,
    id: String,
    name: String,
    owner: String,
}

impl Shelf {
    /// An id that no game has claimed belongs to the game in `library` that has it.
    pub fn of(game: &Manifest, folder: &DataFolder, library: &[Rom]) -> Self {
        let mut shelf = Self {
            folder: folder.clone(),
            id: game.id.clone(),
            name: String::new(),
            owner: save::owner(game),
        };
        let bundled = library
            .iter()
            .map(Rom::manifest)
            .find(|it| it.id == game.id);
        let owner = shelf.owner_of_id().or(bundled.map(save::owner));
        shelf.name = save::filing_name(game, owner.as_deref());
        shelf
    }

    pub fn save(&self) -> PathBuf {
        self.place(format!("saves/{}.save", self.name))
    }

    pub fn state(&self, slot: Slot) -> PathBuf {
        self.state_file(slot, "")
    }

    /// The state that a slot held before it was last overwritten.
    pub fn replaced_state(&self, slot: Slot) -> PathBuf {
        self.state_file(slot, "-undo")
    }

    fn state_file(&self, slot: Slot, suffix: &str) -> PathBuf {
        let slot = match slot {
            Slot::Number(number) => &number.to_string(),
            Slot::LeftOff => "resume",
        };
        self.place(format!("states/{}-{slot}{suffix}.state", self.name))
    }

    /// Notes whose the files under this id are. It is done on writing one, so that a game that
    /// keeps nothing claims nothing.
    pub fn claim(&self) -> Result<(), String> {
        if self.name != self.id || self.owner_of_id().as_ref() == Some(&self.owner) {
            return Ok(());
        }
        write_durably(&self.owner_file(), self.owner.as_bytes())
    }

    /// Why the game begins with no save, if that is because another has its id.
    pub fn news(&self) -> Option<String> {
        let owner =
            (self.owner_of_id()).filter(|_| self.name != self.id && !self.save().exists())?;
        Some(format!(
            "The save under the id `{}` is for \"{}\", so this game has its own. If they are one \
             game, delete {}",
            self.id,
            vblank_rom::printable(owner.lines().next()?),
            self.owner_file().display(),
        ))
    }

    fn owner_of_id(&self) -> Option<String> {
        String::from_utf8(read_if_present(&self.owner_file(), OWNER_BYTES).ok()??).ok()
    }

    fn owner_file(&self) -> PathBuf {
        self.place(format!("owners/{}.txt", self.id))
    }

    fn place(&self, name: String) -> PathBuf {
        self.folder.path().join(name)
    }
}

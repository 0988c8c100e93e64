//! A save file that is named on the command line. It has the format of the player's own.

use std::path::{Path, PathBuf};

use vblank_rom::save::reason_to_set_aside;

use super::files::{read_if_present, set_aside, write_durably};
use super::save::{BLANK, FILE_BYTES, FORMAT, save_ram_in};

/// A file of save RAM, which need not exist yet.
pub struct NamedSave {
    path: PathBuf,
    /// What it holds: all zero if there is no file.
    pub ram: Vec<u8>,
}

impl NamedSave {
    /// Reads it. Any file that is not a whole save is refused.
    pub fn open(path: &Path) -> Result<Self, String> {
        let file = read_if_present(path, FILE_BYTES)?;
        let ram = file.as_deref().map_or(Ok(BLANK), save_ram_in);
        let ram = ram.map_err(|why| format!("{}: {why}; name another file", path.display()))?;
        Ok(Self {
            path: path.into(),
            ram: ram.into(),
        })
    }

    /// Stores what a game has left in save RAM, if that has changed. A save that the game could
    /// not have read is copied first, and then this gives a message that says so.
    pub fn store(&self, ram: &[u8]) -> Result<Option<String>, String> {
        if ram == self.ram {
            return Ok(None);
        }
        if Self::open(&self.path)?.ram != self.ram {
            let path = self.path.display();
            return Err(format!(
                "{path} changed during the run, so it stays as it is"
            ));
        }
        let keep = |reason| {
            let copy = set_aside(&self.path, &FORMAT.seal(&self.ram))?;
            Ok::<_, String>(format!(
                "the old save is kept as {}, because {reason}",
                copy.display()
            ))
        };
        let news = reason_to_set_aside(&self.ram, ram).map(keep).transpose()?;
        write_durably(&self.path, &FORMAT.seal(ram)).map(|()| news)
    }
}

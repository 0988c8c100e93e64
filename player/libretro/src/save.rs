//! The save that outlasts a game. The front end stores it, and names it after the ROM's file.

use std::fs;
use std::path::{Path, PathBuf};

use vblank_media::{Error, create_file, read_file, write_file};
use vblank_rom::memory::SAVE;
use vblank_rom::{Manifest, save};

const FILE_BYTES: usize = 1 << 20;

pub struct Save {
    /// The front end reads and writes this directly between calls, so it never moves.
    pub ram: Vec<u8>,
    /// Where the core stores it itself, because the front end's file is another game's.
    own_file: Option<PathBuf>,
    is_unwritten: bool,
    /// The front end's file without its ending, until the game first saves.
    stem: Option<PathBuf>,
}

impl Save {
    /// Every project's ROM is called `game.rom`, so a file beside the save says whose that is.
    pub fn open(game: &Manifest, stem: Option<PathBuf>) -> Result<Self, Error> {
        let own_file = stem.as_ref().and_then(|stem| own_file(game, stem));
        let stored = own_file.as_ref().filter(|path| path.exists());
        let mut ram = stored.map_or(Ok(Vec::new()), |path| read_file(path, FILE_BYTES))?;
        ram.resize(SAVE.size as usize, 0);
        Ok(Self {
            ram,
            own_file,
            is_unwritten: false,
            stem,
        })
    }

    /// What the front end is to store, if anything.
    pub fn for_front_end(&mut self) -> Option<&mut [u8]> {
        self.own_file.is_none().then_some(&mut self.ram)
    }

    /// Takes what the game has saved, first keeping a copy of a save that it cannot have read.
    pub fn replace(&mut self, new: &[u8]) -> Result<Option<String>, Error> {
        if self.ram == new {
            return Ok(None);
        }
        let mut news = None;
        if let Some(stem) = &self.stem
            && let Some(reason) = save::reason_to_set_aside(&self.ram, new)
        {
            let mut copies = (1u64..).map(|n| stem.with_added_extension(format!("srm-{n}.kept")));
            let copy = copies.find(|it| !it.exists()).unwrap_or_default();
            create_file(&copy, &self.ram)?;
            let copy = copy.display();
            news = Some(format!("The old save is kept as {copy}, because {reason}"));
        }
        self.ram.copy_from_slice(new);
        (self.stem, self.is_unwritten) = (None, true);
        Ok(news)
    }

    /// Writes the core's own file, if it has one.
    pub fn flush(&mut self) -> Result<(), Error> {
        if let Some(path) = self.own_file.as_ref().filter(|_| self.is_unwritten) {
            write_file(path, &self.ram)?;
        }
        self.is_unwritten = false;
        Ok(())
    }
}

impl Drop for Save {
    fn drop(&mut self) {
        // Any trouble has been reported while the game ran.
        let _ = self.flush();
    }
}

/// The first game to be opened under a name owns the front end's file of that name.
fn own_file(game: &Manifest, stem: &Path) -> Option<PathBuf> {
    let note = stem.with_added_extension("owner");
    let Ok(owner) = fs::read_to_string(&note) else {
        let owner = format!("{}\n{}", game.id, save::owner(game));
        // Where this cannot be written, the front end cannot store a save either.
        let _ = create_file(&note, owner.as_bytes());
        return None;
    };
    let (id, owner) = owner.split_once('\n')?;
    let name = save::filing_name(game, Some(owner));
    (name != id).then(|| stem.with_added_extension(format!("{name}.srm")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_game_with_the_same_file_name_has_a_save_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let open = |id| Save::open(&Manifest::new(id), Some(folder.path().join("game"))).unwrap();
        assert!(open("first").for_front_end().is_some());
        assert!(open("second").for_front_end().is_none());
        open("second").replace(&[7; 8192]).unwrap();
        assert_eq!([open("second").ram[0], open("third").ram[0]], [7, 0]);
        assert!(open("first").for_front_end().is_some());
    }

    #[test]
    fn a_save_that_the_game_cannot_have_read_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut old = Save::open(&Manifest::new("a"), Some(folder.path().join("a"))).unwrap();
        old.ram.fill(9);
        let step = |sum: u32, _| {
            (sum.wrapping_mul(save::CHECKSUM_FACTOR)).rotate_left(save::CHECKSUM_ROTATION)
        };
        let header = [save::MAGIC, (0..3).fold(save::CHECKSUM_SEED, step)];
        let mut new = header.map(u32::to_le_bytes).concat();
        new.resize(8192, 0);
        assert!(old.replace(&new).unwrap().is_some() && old.ram == new);
        assert!(fs::read(folder.path().join("a.srm-1.kept")).unwrap() == [9; 8192]);
    }
}

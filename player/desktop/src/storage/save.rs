//! A game's save RAM on disk. It outlives a rebuild, and is replaced only by what follows from it.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::memory::SAVE;
use vblank_rom::save::reason_to_set_aside;

use super::envelope::Envelope;
use super::files::{read_if_present, set_aside, write_durably};
use super::{Disk, Report, Shelf};

pub(super) const FORMAT: Envelope = Envelope {
    magic: b"VBLKSAVE",
    version: 1,
    noun: "save",
};
pub(super) const FILE_BYTES: usize = 1 << 20;
pub(super) const BLANK: &[u8] = &[0; SAVE.size as usize];

/// A game that saves on every frame is written no more often than this.
const TICKS_BETWEEN_WRITES: u32 = FRAMES_PER_SECOND;

/// Keeps one game's save file up to date.
pub struct SaveFile {
    /// Save RAM as the game last saved it.
    latest: Vec<u8>,
    /// The game has gone back to before it saved that.
    has_gone_back: bool,
    /// Saves of a future that has been taken back, which have yet to be queued.
    undone: Vec<Vec<u8>>,
    /// Set when the save changes, and again by the disk's thread if writing it fails.
    unwritten: Arc<AtomicBool>,
    writer: Arc<Mutex<Writer>>,
    ticks_to_wait: u32,
}

impl SaveFile {
    /// For a game that begins with this save RAM. If the file holds another, it stays as it is.
    pub fn new(shelf: Shelf, save_ram: &[u8]) -> Self {
        Self {
            latest: save_ram.into(),
            has_gone_back: false,
            undone: Vec::new(),
            unwritten: Arc::default(),
            writer: Arc::new(Mutex::new(Writer {
                path: shelf.save(),
                shelf,
                expected: save_ram.into(),
                has_written: false,
                undone: Vec::new(),
            })),
            ticks_to_wait: 0,
        }
    }

    /// The stored save RAM. A file that is not a whole save is moved aside.
    pub fn load(shelf: &Shelf) -> Result<Option<Vec<u8>>, String> {
        let (_turn, path) = (shelf.folder.take_turn(), shelf.save());
        let Some(bytes) = read_if_present(&path, FILE_BYTES)? else {
            return Ok(None);
        };
        (save_ram_in(&bytes).map(|ram| Some(ram.to_vec()))).or_else(|why| {
            let copy = set_aside(&path, &bytes)?;
            let _ = fs::remove_file(&path);
            let (path, copy) = (path.display(), copy.display());
            Err(format!(
                "{path}: {why}, so the game starts afresh; the file is kept as {copy}"
            ))
        })
    }

    /// Whether this is the save RAM that is stored.
    pub fn holds(shelf: &Shelf, save_ram: &[u8]) -> bool {
        read_if_present(&shelf.save(), FILE_BYTES)
            .is_ok_and(|file| file.as_deref().map_or(Ok(BLANK), save_ram_in) == Ok(save_ram))
    }

    /// Takes save RAM as it is after a jump in time.
    pub fn arrived(&mut self, save_ram: &[u8]) {
        self.has_gone_back = save_ram != self.latest;
    }

    /// Takes what the game has just saved.
    pub fn changed(&mut self, save_ram: &[u8]) {
        let old = std::mem::replace(&mut self.latest, save_ram.into());
        if std::mem::take(&mut self.has_gone_back) && old != save_ram && old != BLANK {
            self.undone.push(old);
        }
        self.unwritten.store(true, Ordering::Relaxed);
    }

    pub fn is_unwritten(&self) -> bool {
        self.unwritten.load(Ordering::Relaxed)
    }

    pub fn tick(&mut self, disk: &mut Disk) {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        if self.ticks_to_wait == 0 {
            self.flush(disk);
        }
    }

    /// Queues whatever has not been written.
    pub fn flush(&mut self, disk: &mut Disk) {
        if self.unwritten.swap(false, Ordering::Relaxed) {
            self.ticks_to_wait = TICKS_BETWEEN_WRITES;
            let (ram, undone) = (self.latest.clone(), std::mem::take(&mut self.undone));
            let (unwritten, writer) = (Arc::clone(&self.unwritten), Arc::clone(&self.writer));
            disk.queue(move || {
                let mut writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
                writer.undone.extend(undone);
                let report = writer.write(&ram);
                let has_failed = writer.expected != ram || !writer.undone.is_empty();
                unwritten.fetch_or(has_failed, Ordering::Relaxed);
                report
            });
        }
    }
}

pub(super) fn save_ram_in(file: &[u8]) -> Result<&[u8], String> {
    let body = FORMAT.open(file)?;
    if body.len() == SAVE.size as usize {
        Ok(body)
    } else {
        Err(FORMAT.damaged())
    }
}

/// The side of a save file that the disk's thread works on.
struct Writer {
    shelf: Shelf,
    /// The shelf's save, or a file beside it once that has been found to hold another.
    path: PathBuf,
    /// The save RAM that the game began with, or that was last written.
    expected: Vec<u8>,
    has_written: bool,
    undone: Vec<Vec<u8>>,
}

impl Writer {
    fn write(&mut self, save_ram: &[u8]) -> Report {
        let _turn = self.shelf.folder.take_turn();
        let keep = |ram: &[u8]| set_aside(&self.shelf.save(), &FORMAT.seal(ram));
        let kept = |copy: PathBuf, reason: &dyn std::fmt::Display| {
            format!(
                "The old save is kept as {}, because {reason}",
                copy.display()
            )
        };
        let mut news = None;
        while let Some(undone) = self.undone.last() {
            news = Some(kept(keep(undone)?, &"the game has gone back to before it"));
            self.undone.pop();
        }
        let file = read_if_present(&self.path, FILE_BYTES)?;
        let old = file.as_deref().map_or(Ok(BLANK), save_ram_in).ok();
        let Some(old) = old.filter(|&old| old == self.expected || old == save_ram) else {
            let other = std::mem::replace(&mut self.path, keep(save_ram)?);
            (self.expected, self.has_written) = (save_ram.into(), true);
            return Err(format!(
                "{} is not the save that this game went on from, so it stays as it is. The game \
                 now saves to {}; to play on from that, put it in the other's place",
                other.display(),
                self.path.display(),
            ));
        };
        // What it has written itself is not kept, or it could fill the disk by changing its header.
        if let Some(reason) = reason_to_set_aside(old, save_ram).filter(|_| !self.has_written) {
            news = Some(kept(keep(old)?, &reason));
        }
        self.shelf.claim()?;
        write_durably(&self.path, &FORMAT.seal(save_ram))?;
        (self.expected, self.has_written) = (save_ram.into(), true);
        Ok(news)
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;
    use vblank_rom::Manifest;
    use vblank_rom::save::{CHECKSUM_FACTOR, CHECKSUM_ROTATION, CHECKSUM_SEED, MAGIC};

    use super::*;
    use crate::{DataFolder, notices::Notices};

    /// Save RAM as the kit writes it, holding one word.
    fn kit_save(version: u32, value: u32) -> Vec<u8> {
        let covered = [version, 7, 1, value];
        let step = |sum: u32, word: u32| {
            (sum ^ word)
                .wrapping_mul(CHECKSUM_FACTOR)
                .rotate_left(CHECKSUM_ROTATION)
        };
        let words = [MAGIC, covered.into_iter().fold(CHECKSUM_SEED, step)]
            .into_iter()
            .chain(covered);
        let bytes = words.flat_map(u32::to_le_bytes).chain(std::iter::repeat(0));
        bytes.take(SAVE.size as usize).collect()
    }

    fn shelf(folder: &TempDir) -> Shelf {
        Shelf::of(&Manifest::new("game"), &DataFolder::at(folder.path()), &[])
    }

    /// Opens the save as a game does, saves each of these, and returns what it had to say.
    fn play(shelf: &Shelf, saves: impl IntoIterator<Item = Vec<u8>>) -> String {
        let (mut disk, mut notices) = (Disk::new(), Notices::default());
        let loaded = SaveFile::load(shelf).unwrap();
        let mut file = SaveFile::new(shelf.clone(), loaded.as_deref().unwrap_or(BLANK));
        for save in saves {
            file.changed(&save);
            file.flush(&mut disk);
        }
        disk.finish(&mut notices);
        notices.unprinted.join("\n")
    }

    #[test]
    fn a_save_of_another_version_is_kept_once_before_it_is_replaced() {
        let folder = TempDir::new().unwrap();
        for value in [10, 20] {
            assert_eq!(play(&shelf(&folder), [kit_save(1, value)]), "");
        }
        let news = play(&shelf(&folder), (2..8).map(|version| kit_save(version, 0)));
        assert!(news.contains("game.save-1.kept, because it is version 1"));
        let saves = folder.path().join("saves");
        let kept = fs::read(saves.join("game.save-1.kept")).unwrap();
        assert!(save_ram_in(&kept).unwrap() == kit_save(1, 20));
        assert_eq!(fs::read_dir(saves).unwrap().count(), 2);
    }

    #[test]
    fn a_game_that_saves_every_frame_is_written_once_a_second() {
        let folder = TempDir::new().unwrap();
        let (mut disk, mut file) = (Disk::new(), SaveFile::new(shelf(&folder), BLANK));
        for frame in 0..100 {
            file.changed(&kit_save(1, frame));
            file.tick(&mut disk);
        }
        disk.finish(&mut Notices::default());
        assert!(SaveFile::load(&shelf(&folder)) == Ok(Some(kit_save(1, 60))));
    }
}

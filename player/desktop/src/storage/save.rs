//! A game's save RAM on disk. It is filed under the game's id, so it outlives a rebuild.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::memory::SAVE;
use vblank_rom::save::reason_to_set_aside;

use super::envelope::Envelope;
use super::files::{read_if_present, set_aside, write_durably};
use super::{Disk, Report};
use crate::notices::Notices;

const FORMAT: Envelope = Envelope {
    magic: b"VBLKSAVE",
    version: 1,
    noun: "save",
};
const FILE_BYTES: usize = 1 << 20;

/// A game that saves on every frame is written no more often than this.
const TICKS_BETWEEN_WRITES: u32 = FRAMES_PER_SECOND;

/// Keeps one game's save file up to date.
pub struct SaveFile {
    path: PathBuf,
    latest: Vec<u8>,
    /// Set when the save changes, and again by the disk's thread if writing it fails.
    unwritten: Arc<AtomicBool>,
    /// The save RAM that the disk's thread last wrote.
    written: Arc<Mutex<Vec<u8>>>,
    ticks_to_wait: u32,
}

impl SaveFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            latest: Vec::new(),
            unwritten: Arc::default(),
            written: Arc::default(),
            ticks_to_wait: 0,
        }
    }

    /// The stored save RAM. A file that is not a whole save is moved aside.
    pub fn load(&self, notices: &mut Notices) -> Option<Vec<u8>> {
        let load = || {
            let Some(bytes) = read_if_present(&self.path, FILE_BYTES)? else {
                return Ok(None);
            };
            save_ram_in(&bytes)
                .map(|ram| Some(ram.to_vec()))
                .or_else(|why| {
                    let copy = set_aside(&self.path, &bytes)?;
                    let _ = fs::remove_file(&self.path);
                    let (path, copy) = (self.path.display(), copy.display());
                    Err(format!(
                        "{path}: {why}, so the game starts afresh; the file is kept as {copy}"
                    ))
                })
        };
        load().unwrap_or_else(|problem| {
            notices.problem(problem);
            None
        })
    }

    /// Takes what the game has just saved.
    pub fn changed(&mut self, save_ram: &[u8]) {
        save_ram.clone_into(&mut self.latest);
        self.unwritten.store(true, Ordering::Relaxed);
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
            let (path, ram) = (self.path.clone(), self.latest.clone());
            let (unwritten, written) = (Arc::clone(&self.unwritten), Arc::clone(&self.written));
            disk.queue(move || {
                let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
                let report = replace(&path, &written, &ram);
                match report {
                    Ok(_) => *written = ram,
                    Err(_) => unwritten.store(true, Ordering::Relaxed),
                }
                report
            });
        }
    }
}

fn save_ram_in(file: &[u8]) -> Result<&[u8], String> {
    let body = FORMAT.open(file)?;
    if body.len() == SAVE.size as usize {
        Ok(body)
    } else {
        Err(FORMAT.damaged())
    }
}

/// Writes the save, first keeping a copy of the old one if the game cannot have read it.
///
/// What it has `written` itself is never kept, or it could fill the disk by changing its header.
fn replace(path: &Path, written: &[u8], save_ram: &[u8]) -> Report {
    let mut news = None;
    if let Some(old) = read_if_present(path, FILE_BYTES)? {
        let reason = match save_ram_in(&old) {
            Ok(old) if old == written => None,
            Ok(old) => reason_to_set_aside(old, save_ram).map(|reason| reason.to_string()),
            Err(why) => Some(why),
        };
        if let Some(reason) = reason {
            let copy = set_aside(path, &old)?;
            news = Some(format!(
                "The old save is kept as {}, because {reason}",
                copy.display()
            ));
        }
    }
    write_durably(path, &FORMAT.seal(save_ram)).map(|()| news)
}

#[cfg(test)]
mod tests {
    use vblank_rom::save::{CHECKSUM_FACTOR, CHECKSUM_ROTATION, CHECKSUM_SEED, MAGIC};

    use super::*;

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

    #[test]
    fn a_save_of_another_version_is_kept_before_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.save");
        for value in [10, 20] {
            assert_eq!(replace(&path, &[], &kit_save(1, value)), Ok(None));
        }
        let news = replace(&path, &[], &kit_save(2, 0)).unwrap().unwrap();
        assert!(news.contains("game.save-1.kept, because it is version 1"));
        let kept = fs::read(folder.path().join("game.save-1.kept")).unwrap();
        assert!(save_ram_in(&kept).unwrap() == kit_save(1, 20));
    }

    #[test]
    fn a_game_that_keeps_changing_its_version_leaves_one_copy() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.save");
        replace(&path, &[], &kit_save(1, 10)).unwrap();
        let (mut disk, mut file) = (Disk::new(), SaveFile::new(path));
        for version in 2..8 {
            file.changed(&kit_save(version, 0));
            file.flush(&mut disk);
        }
        disk.finish(&mut Notices::default());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        let kept = fs::read(folder.path().join("game.save-1.kept")).unwrap();
        assert!(save_ram_in(&kept).unwrap() == kit_save(1, 10));
    }

    #[test]
    fn a_game_that_saves_every_frame_is_written_once_a_second() {
        let folder = tempfile::tempdir().unwrap();
        let (mut disk, mut notices) = (Disk::new(), Notices::default());
        let mut file = SaveFile::new(folder.path().join("game.save"));
        for frame in 0..100 {
            file.changed(&kit_save(1, frame));
            file.tick(&mut disk);
        }
        disk.finish(&mut notices);
        assert!(file.load(&mut notices) == Some(kit_save(1, 60)));
    }
}

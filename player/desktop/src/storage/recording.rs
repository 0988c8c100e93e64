//! A recording, which is kept on disk as it grows.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::{ContentHash, Rom};
use vblank_vm::replay::Replay;

use super::{DataFolder, Disk, Report, create_durably, read_if_present, write_durably};
use crate::notices::Notices;

/// One write may be under way when the next is due, so a crash costs at most twice this.
const TICKS_BETWEEN_WRITES: u32 = 2 * FRAMES_PER_SECOND;

/// Keeps a recording's file up to date.
pub struct Recording {
    writer: Arc<Mutex<Writer>>,
    /// The place in the disk's queue of the last write.
    last_job: u64,
    ticks_to_wait: u32,
}

impl Recording {
    /// Records to `path`, or to a new file in the data folder.
    pub fn new(path: Option<PathBuf>, folder: DataFolder) -> Self {
        Self {
            writer: Arc::new(Mutex::new(Writer {
                folder,
                path,
                written: String::new(),
                kept_rom: None,
                is_whole: false,
                has_moved: false,
            })),
            last_job: 0,
            ticks_to_wait: 0,
        }
    }

    /// Lets a tick pass, and says whether it is time to write.
    pub fn is_due(&mut self) -> bool {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        self.ticks_to_wait == 0
    }

    /// Queues a write. If the disk has not finished the last one, the game waits for it.
    pub fn write(&mut self, replay: Replay, rom: Rom, disk: &mut Disk, notices: &mut Notices) {
        disk.finish_first(self.last_job, notices);
        let writer = Arc::clone(&self.writer);
        disk.queue(move || {
            let mut writer = lock(&writer);
            // A pipe can take the text only once.
            let is_pipe = (writer.path.as_ref()).is_some_and(|it| it.exists() && !it.is_file());
            if is_pipe {
                return Ok(None);
            }
            writer.write(&replay, &rom).map(|_| None)
        });
        (self.last_job, self.ticks_to_wait) = (disk.queued(), TICKS_BETWEEN_WRITES);
    }

    /// Writes it for the last time, and says whether it is whole and where it was asked for.
    pub fn end(self, replay: Replay, rom: Rom, disk: &mut Disk, notices: &mut Notices) -> bool {
        let writer = Arc::clone(&self.writer);
        disk.queue(move || lock(&writer).write(&replay, &rom));
        disk.finish(notices);
        let writer = lock(&self.writer);
        writer.is_whole && !writer.has_moved
    }
}

fn lock(writer: &Mutex<Writer>) -> MutexGuard<'_, Writer> {
    writer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The side of a recording that the disk's thread works on.
struct Writer {
    folder: DataFolder,
    path: Option<PathBuf>,
    /// The text that it last put there.
    written: String,
    kept_rom: Option<ContentHash>,
    is_whole: bool,
    has_moved: bool,
}

impl Writer {
    /// If its file fails it, the recording moves to the data folder.
    fn write(&mut self, replay: &Replay, rom: &Rom) -> Report {
        self.is_whole = false;
        let text = replay.to_string();
        let (path, problem) = match self.path.clone().map(|it| (self.update(&it, &text), it)) {
            Some((Ok(()), path)) => (path, None),
            failed => {
                let problem = failed.and_then(|(outcome, _)| outcome.err());
                let moved = self.folder.keep_replay(&replay.header.game, &text);
                (
                    moved.map_err(|own| problem.clone().unwrap_or(own))?,
                    problem,
                )
            }
        };
        let name = path.display().to_string();
        (self.path, self.written, self.is_whole) = (Some(path), text, true);
        self.has_moved |= problem.is_some();
        if self.kept_rom.replace(rom.hash()) != Some(rom.hash()) {
            self.folder.keep_rom(rom)?;
        }
        match problem {
            Some(problem) => Err(format!("{problem}. The recording goes to {name} instead")),
            None => Ok(Some(format!("Kept the replay as {name}"))),
        }
    }

    /// Replaces nothing but its own last text.
    fn update(&self, path: &Path, text: &str) -> Result<(), String> {
        let old = || read_if_present(path, self.written.len()).ok().flatten();
        if path.is_file() && old().as_deref() == Some(self.written.as_bytes()) {
            write_durably(path, text.as_bytes())
        } else {
            create_durably(path, text.as_bytes())
        }
    }
}

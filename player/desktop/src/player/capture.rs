//! Keeping what happened: replays, screenshots and GIF clips.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use vblank_media::{GifWriter, Picture};
use vblank_rom::cycles::FRAMES_PER_SECOND;
use xxhash_rust::xxh3::xxh3_64;

use super::Player;
use crate::storage::{Report, unused_path, write_durably};
use crate::ui::Image;

/// A clip that is forgotten about ends by itself.
const CLIP_FRAMES: u32 = 120 * FRAMES_PER_SECOND;
const CLIP_SCALE: usize = 2;
const PICTURES_IN_FLIGHT: usize = 120;

/// A GIF that is being encoded on a thread.
pub struct Clip {
    pictures: SyncSender<Image>,
    encoder: JoinHandle<Report>,
    frames: u32,
}

impl Player {
    /// Writes all the input since power-on, to `path` or to a new file in the data folder.
    pub(super) fn keep_replay(&mut self, path: Option<PathBuf>) {
        let Some(session) = &self.session else { return };
        let (replay, rom, folder) = (session.replay(), session.rom().clone(), self.folder.clone());
        self.disk.queue(move || {
            let fresh = || {
                unused_path(
                    &folder.path().join("replays"),
                    &replay.header.game,
                    "replay",
                )
            };
            let path = path.unwrap_or_else(fresh);
            write_durably(&path, replay.to_string().as_bytes())?;
            folder.keep_rom(&rom)?;
            Ok(Some(format!("Kept the replay as {}", path.display())))
        });
    }

    pub(super) fn toggle_recording(&mut self) {
        let is_recording = self
            .session
            .as_ref()
            .is_some_and(|s| s.recording_from.is_some());
        if is_recording {
            let path = self.record_to.take();
            self.keep_replay(path);
        }
        if let Some(session) = &mut self.session {
            session.recording_from = (!is_recording).then(|| session.timeline.position());
        }
    }

    /// Prints a new fault and, if it was met in play, keeps a replay that leads to it.
    pub(super) fn report_fault(&mut self, met_in_play: bool) {
        let (Some(session), Some(fault)) = (&self.session, self.fault()) else {
            return;
        };
        let message = format!("error: {fault:#}");
        if met_in_play && !session.is_playback {
            // The same input has the same name, so trying it again makes no second file.
            let hash = xxh3_64(session.replay().to_string().as_bytes()) as u32;
            let name = format!("{}-fault-{hash:08x}.replay", session.id());
            self.keep_replay(Some(self.folder.path().join("replays").join(name)));
        }
        self.notices.unprinted.push(message);
    }

    pub(super) fn screenshot(&mut self) {
        let Some(session) = &self.session else { return };
        let (image, id) = (session.picture.clone(), session.id().to_owned());
        let folder = self.folder.path().join("screenshots");
        self.disk.queue(move || {
            let path = unused_path(&folder, &id, "png");
            Picture::new(image.width, image.pixels)
                .save(&path)
                .map_err(|error| error.to_string())?;
            Ok(Some(format!("Kept the screenshot as {}", path.display())))
        });
    }

    pub(super) fn toggle_clip(&mut self) {
        let Some(session) = self.session.as_ref().filter(|_| self.clip.is_none()) else {
            return self.end_clip();
        };
        let path = unused_path(&self.folder.path().join("clips"), session.id(), "gif");
        let (pictures, queue) = sync_channel::<Image>(PICTURES_IN_FLIGHT);
        let size = session.timeline.console.size();
        let encoder = thread::spawn(move || {
            let encode = || {
                let mut gif = GifWriter::create_live(&path, size, CLIP_SCALE)?;
                queue.iter().try_for_each(|image| gif.push(&image.pixels))?;
                gif.finish()
            };
            encode().map_err(|error| error.to_string())?;
            Ok(Some(format!("Kept the clip as {}", path.display())))
        });
        self.clip = Some(Clip {
            pictures,
            encoder,
            frames: 0,
        });
        self.film();
    }

    /// Adds the game's picture to the clip, if one is being made.
    pub(super) fn film(&mut self) {
        let (Some(clip), Some(session)) = (&mut self.clip, &self.session) else {
            return;
        };
        clip.frames += 1;
        if clip.pictures.send(session.picture.clone()).is_err() || clip.frames == CLIP_FRAMES {
            self.end_clip();
        }
    }

    pub(super) fn end_clip(&mut self) {
        if let Some(Clip { encoder, .. }) = self.clip.take() {
            let failed = |_| Err("the clip could not be encoded".to_owned());
            self.disk
                .queue(move || encoder.join().unwrap_or_else(failed));
        }
    }
}

//! Keeping what happened: replays, screenshots and GIF clips.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use vblank_media::{GifWriter, Picture};
use vblank_rom::cycles::FRAMES_PER_SECOND;
use xxhash_rust::xxh3::xxh3_64;

use super::Player;
use crate::storage::{Recording, Report, create_durably, unused_path};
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
    /// Writes all the input since power-on to a new file in the data folder.
    pub(super) fn keep_replay(&mut self) {
        let Some(session) = &self.session else { return };
        let (replay, rom, folder) = (session.replay(), session.rom().clone(), self.folder.clone());
        self.disk.queue(move || {
            let path = folder.keep_replay(&replay.header.game, &replay.to_string())?;
            folder.keep_rom(&rom)?;
            Ok(Some(format!("Kept the replay as {}", path.display())))
        });
    }

    pub(super) fn toggle_recording(&mut self) {
        match self.recording {
            Some(_) => self.end_recording(),
            None => self.begin_recording(None),
        }
    }

    /// Records to `path`, or to a new file in the data folder.
    pub(super) fn begin_recording(&mut self, path: Option<PathBuf>) {
        if let Some(session) = &mut self.session {
            session.recording_from = Some(session.timeline.position());
            self.recording = Some(Recording::new(path, self.folder.clone()));
        }
    }

    pub(super) fn go_on_recording(&mut self) {
        if let (Some(recording), Some(session)) = (&mut self.recording, &self.session)
            && recording.is_due()
        {
            let (replay, rom) = (session.replay(), session.rom().clone());
            recording.write(replay, rom, &mut self.disk, &mut self.notices);
        }
    }

    pub(super) fn end_recording(&mut self) {
        if let (Some(recording), Some(session)) = (self.recording.take(), &mut self.session) {
            let (replay, rom) = (session.replay(), session.rom().clone());
            session.recording_from = None;
            self.has_failed_to_write |=
                !recording.end(replay, rom, &mut self.disk, &mut self.notices);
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
            let (text, rom) = (session.replay().to_string(), session.rom().clone());
            let hash = xxh3_64(text.as_bytes()) as u32;
            let name = format!("{}-fault-{hash:08x}.replay", session.id());
            let (path, folder) = (self.folder.replays().join(name), self.folder.clone());
            self.disk.queue(move || {
                if !path.exists() {
                    create_durably(&path, text.as_bytes())?;
                }
                folder.keep_rom(&rom)?;
                Ok(Some(format!("Kept the replay as {}", path.display())))
            });
        }
        self.notices.unprinted.push(message);
    }

    pub(super) fn screenshot(&mut self) {
        let Some(session) = &self.session else { return };
        let (image, id) = (session.picture.clone(), session.id().to_owned());
        let folder = self.folder.clone();
        self.disk.queue(move || {
            let _turn = folder.take_turn();
            let path = unused_path(&folder.path().join("screenshots"), &id, "png");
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

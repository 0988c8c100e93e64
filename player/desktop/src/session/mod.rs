//! One game being played or watched.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::{Pad, Rom};
use vblank_vm::replay::Replay;
use vblank_vm::{Controls, FrameStats};

pub use vblank_vm::replay::{Stop, Timeline};

use crate::input::{Input, View};
use crate::storage::{SaveFile, SaveState};
use crate::ui::Image;

/// How many frames the overlay charts.
pub const HISTORY_FRAMES: usize = 150;

/// A long seek yields after this much work in a tick, to keep the window alive.
const SEEK_TIME: Duration = Duration::from_millis(14);
const SEEK_FRAMES_AT_LEAST: u32 = 15;

/// Rewinding stops where it would have to run more than this again: at a state loaded from a long game.
const REWIND_REACH: u64 = 5 * 60 * FRAMES_PER_SECOND as u64;

/// A game, and how it is being played.
pub struct Session {
    pub timeline: Timeline,
    /// The input comes from a replay.
    pub is_playback: bool,
    /// Where the game's saves go. A replay, and whatever follows from one, has no such place.
    pub save_file: Option<SaveFile>,
    /// The frame at which a recording was begun.
    pub recording_from: Option<u64>,
    /// The frame that a seek has yet to reach.
    pub seeking: Option<u64>,
    pub history: VecDeque<FrameStats>,
    pub picture: Image,
    /// The proven cycles of any frame.
    pub frame_bound: Option<u64>,
}

impl Session {
    pub fn new(rom: &Rom, replay: &Replay) -> Result<Self, String> {
        let timeline = Timeline::new(rom, replay)?;
        let (width, height) = timeline.console.size();
        Ok(Self {
            timeline,
            is_playback: false,
            save_file: None,
            recording_from: None,
            seeking: None,
            history: VecDeque::new(),
            picture: Image::new(width, height),
            frame_bound: vblank_rom::prove(rom).frame.proven(),
        })
    }

    pub fn from_state(rom: &Rom, state: &SaveState) -> Result<Self, String> {
        let mut session = Self::new(rom, &state.replay)?;
        session.timeline.restore(&state.snapshot)?;
        session.arrive();
        Ok(session)
    }

    /// Goes on with the save and the recording of another moment of the same game.
    pub fn take_over_from(&mut self, old: &mut Self) {
        (self.save_file, self.recording_from) = (old.save_file.take(), old.recording_from);
        if self.seeking.is_none() {
            self.arrive();
        }
    }

    /// The same game on another build, on its way to the same moment. It takes the save along.
    pub fn move_to(&mut self, rom: &Rom) -> Result<Self, String> {
        let mut replay = self.timeline.replay(self.timeline.length(), None);
        replay.header.game.clone_from(&rom.manifest().id);
        let mut new = Self::new(rom, &replay)?;
        // If the last build faulted on the way, this one may get all the way.
        let reached = if self.timeline.stop.is_some() {
            replay.frames()
        } else {
            self.timeline.position()
        };
        new.seeking = self.seeking.or(Some(reached));
        new.is_playback = self.is_playback;
        new.recording_from = self.recording_from;
        new.save_file = self.save_file.take().filter(|_| self.id() == new.id());
        if self.timeline.console.size() == new.timeline.console.size() {
            new.picture = self.picture.clone();
        }
        Ok(new)
    }

    /// Whether a button has been pressed or the wheel turned. A mouse can pass over by accident.
    pub fn has_been_played(&self) -> bool {
        let is_meant = |Controls { pads, pointer }| {
            pads.iter().any(|&it| it != Pad::NONE) || pointer.buttons() != 0 || pointer.wheel() != 0
        };
        self.replay().inputs().any(is_meant)
    }

    pub fn rom(&self) -> &Rom {
        self.timeline.console.rom()
    }

    pub fn id(&self) -> &str {
        &self.rom().manifest().id
    }

    /// All the input so far, or up to where a seek is going.
    pub fn replay(&self) -> Replay {
        let frames = self.seeking.unwrap_or(self.timeline.frames_begun());
        self.timeline.replay(frames, self.recording_from)
    }

    pub fn state(&self) -> SaveState {
        let frames = self.timeline.frames_begun();
        SaveState {
            replay: self.timeline.replay(frames, self.recording_from),
            snapshot: self.timeline.console.snapshot(),
            uses_save_file: self.save_file.is_some(),
        }
    }

    /// Whether a replay has played to its end.
    pub fn is_played_out(&self) -> bool {
        self.is_playback && self.timeline.position() >= self.timeline.length()
    }

    /// Runs for a sixtieth of a second, and says whether a frame ended.
    pub fn advance(&mut self, input: &mut Input, view: Option<View>) -> bool {
        if self.timeline.stop.is_some() || self.is_played_out() {
            input.forget_taps();
            return false;
        }
        // A lag frame takes no input, so a tap made during one waits for the next frame.
        if !self.is_playback && self.timeline.frames_begun() == self.timeline.position() {
            self.timeline.decide(input.take_controls(view));
        }
        let ended = self.timeline.tick();
        let has_exited = matches!(self.timeline.stop, Some(Stop::Exit(_)));
        let console = &mut self.timeline.console;
        if let Some(save_file) = &mut self.save_file
            && (ended || has_exited)
            && console.take_save_changed()
        {
            save_file.changed(console.save_ram());
        }
        if ended {
            if self.history.len() == HISTORY_FRAMES {
                self.history.pop_front();
            }
            self.history.push_back(console.frame_stats());
        }
        self.picture.pixels.copy_from_slice(console.picture());
        ended
    }

    /// Goes back a frame, but not to before the first picture.
    pub fn rewind(&mut self) {
        let target = self.timeline.frames_begun().saturating_sub(1);
        if target > 0 && self.timeline.distance_to(target) <= REWIND_REACH {
            self.history.pop_back();
            self.seeking = Some(target);
            self.go_on_seeking();
        }
    }

    /// Starts to go so many frames on, or back, within the input that there is.
    pub fn skip(&mut self, frames: i64) {
        let from = self.seeking.unwrap_or(self.timeline.position());
        self.seeking = Some(
            from.saturating_add_signed(frames)
                .max(1)
                .min(self.timeline.length()),
        );
        self.history.clear();
    }

    pub fn go_on_seeking(&mut self) {
        let Some(target) = self.seeking else { return };
        let (began, mut frames) = (Instant::now(), 0);
        let may_go_on = || {
            frames += 1;
            frames <= SEEK_FRAMES_AT_LEAST || began.elapsed() < SEEK_TIME
        };
        if self.timeline.seek(target, may_go_on) {
            self.seeking = None;
            self.arrive();
        }
    }

    /// After a jump in time. The past is not logged again, and does not replace a newer save.
    fn arrive(&mut self) {
        let now = self.timeline.position();
        self.recording_from = self.recording_from.map(|from| from.min(now));
        let console = &mut self.timeline.console;
        console.take_log();
        console.take_save_changed();
        if let Some(save_file) = &mut self.save_file {
            save_file.arrived(console.save_ram());
        }
        self.picture.pixels.copy_from_slice(console.picture());
    }
}

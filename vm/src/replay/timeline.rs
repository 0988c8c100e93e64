//! A console that can go to any frame of its past.
//!
//! A game is a function of its input. So the input is kept, with a snapshot now and then, and a
//! frame is reached by running on from the snapshot before it. Rewinding, seeking, recording and
//! reloading a rebuilt game all rest on that.

use vblank_rom::Rom;

use super::{Header, Replay, Step, keyframes::Keyframes};
use crate::{Console, Controls, Fault, Outcome};

/// Frames between snapshots near the present, and while hurrying towards a frame further than that.
const CLOSE_SPACING: u64 = 15;
const FAR_SPACING: u64 = 300;

/// Why a game is running no more.
#[derive(Clone, Debug)]
pub enum Stop {
    /// It faulted.
    Fault(Box<Fault>),
    /// It exited, with this status.
    Exit(i32),
}

/// A game, and all that has been pressed in it. Frames count from the timeline's start.
pub struct Timeline {
    /// The game at the present frame.
    pub console: Console,
    /// Set once it can go no further.
    pub stop: Option<Stop>,
    /// Frames between snapshots near the present. More make play cheaper, and going back dearer.
    pub spacing: u64,
    header: Header,
    /// The console's frame number at the start: 0, unless a replay began from a snapshot.
    origin: u64,
    /// Runs of the same input, each with the frame after its last.
    runs: Vec<(u64, Controls)>,
    keyframes: Keyframes,
}

impl Timeline {
    /// The start of a replay, with its input still to come.
    pub fn new(rom: &Rom, replay: &Replay) -> Result<Self, String> {
        let console = Replay::new(replay.header.clone())
            .start(rom)
            .map_err(|e| e.to_string())?;
        let (game, hash) = (rom.manifest().id.clone(), Some(rom.hash().to_string()));
        let mut timeline = Self {
            header: Header {
                game,
                rom: hash,
                start: rom.manifest().start.clone(),
                ..replay.header.clone()
            },
            origin: console.frame(),
            runs: Vec::new(),
            keyframes: Keyframes::new(console.snapshot()),
            stop: None,
            spacing: CLOSE_SPACING,
            console,
        };
        for step in replay.steps() {
            if let Step::Hold { frames, controls } = *step {
                timeline.append(frames.into(), controls);
            }
        }
        Ok(timeline)
    }

    /// Whether both began at the same power-on of the same ROM.
    pub fn starts_as(&self, other: &Self) -> bool {
        self.header == other.header
    }

    /// How many frames have been run.
    pub fn position(&self) -> u64 {
        self.console.frame().saturating_sub(self.origin)
    }

    /// How many frames have taken their input: one more, during lag or after a stop.
    pub fn frames_begun(&self) -> u64 {
        let is_under_way = self.stop.is_some() || self.console.cycles_in_frame() > 0;
        self.position() + u64::from(is_under_way)
    }

    /// How many frames have input.
    pub fn length(&self) -> u64 {
        self.runs.last().map_or(0, |&(end, _)| end)
    }

    /// What is held in a frame.
    fn controls(&self, frame: u64) -> Controls {
        let run = self
            .runs
            .get(self.runs.partition_point(|&(end, _)| end <= frame));
        run.map(|&(_, controls)| controls).unwrap_or_default()
    }

    /// What was held in the frame on screen.
    pub fn shown_controls(&self) -> Controls {
        self.controls(self.frames_begun().saturating_sub(1))
    }

    /// The bytes that its input and its snapshots take.
    pub fn memory_used(&self) -> usize {
        self.keyframes.bytes() + size_of_val(self.runs.as_slice())
    }

    /// Decides the next frame's input, and forgets whatever had come after.
    pub fn decide(&mut self, controls: Controls) {
        let now = self.position();
        if self.length() > now {
            let last = self.controls(now.saturating_sub(1));
            self.runs.retain(|&(end, _)| end <= now);
            self.append(now - self.length(), last);
            self.keyframes.truncate(now);
        }
        self.append(1, controls);
    }

    /// Runs for a sixtieth of a second, and says whether a frame ended.
    pub fn tick(&mut self) -> bool {
        let outcome = self.console.run_tick(self.controls(self.position()));
        outcome
            .transpose()
            .is_some_and(|outcome| self.settle(outcome, self.spacing))
    }

    /// How many frames must be run again to reach one.
    pub fn distance_to(&self, frame: u64) -> u64 {
        frame - self.keyframes.before(frame).0
    }

    /// Goes towards a frame for as long as it may, and says whether that is over.
    pub fn seek(&mut self, target: u64, mut may_go_on: impl FnMut() -> bool) -> bool {
        let (at, snapshot) = self.keyframes.before(target);
        if target < self.frames_begun() || at > self.position() {
            self.console
                .restore(snapshot)
                .expect("this console took the snapshot");
            self.stop = None;
        }
        while self.position() < target && self.stop.is_none() {
            if !may_go_on() {
                return false;
            }
            let is_far = target - self.position() > FAR_SPACING;
            let outcome = self.console.run_frame(self.controls(self.position()));
            self.settle(outcome, if is_far { FAR_SPACING } else { self.spacing });
        }
        true
    }

    /// Goes to a snapshot that was taken at the end of this timeline's input.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), String> {
        self.console
            .restore(snapshot)
            .map_err(|error| error.to_string())?;
        if self.console.frame() < self.origin || self.position() > self.length() {
            return Err("its snapshot does not belong with its input".to_owned());
        }
        if self.frames_begun() == self.position() {
            self.keyframes.insert(self.position(), snapshot.to_vec());
        }
        Ok(())
    }

    /// The first `frames` frames as a replay, with a remark at the frame `mark`.
    pub fn replay(&self, frames: u64, mark: Option<u64>) -> Replay {
        let mut replay = Replay::new(self.header.clone());
        let extend = |replay: &mut Replay, until: u64| {
            for &(end, controls) in &self.runs {
                let frames = end.min(until).saturating_sub(replay.frames()) as u32;
                replay.push_step(Step::Hold { frames, controls });
            }
        };
        if let Some(mark) = mark.filter(|&mark| mark > 0) {
            extend(&mut replay, mark.min(frames));
            replay.push_step(Step::Comment(
                "The recording began here. The lines above lead up to it.".into(),
            ));
        }
        extend(&mut replay, frames);
        // One of no frames could not be read back.
        if replay.frames() == 0 {
            replay.push(Controls::NONE);
        }
        replay
    }

    fn append(&mut self, frames: u64, controls: Controls) {
        let end = self.length() + frames;
        match self.runs.last_mut() {
            Some(last) if last.1 == controls => last.0 = end,
            _ if frames > 0 => self.runs.push((end, controls)),
            _ => {}
        }
    }

    /// Takes note of how a frame ended, and says whether the game goes on.
    fn settle(&mut self, outcome: Result<Outcome, Fault>, spacing: u64) -> bool {
        let now = self.position();
        match outcome {
            Ok(Outcome::Frame) if self.distance_to(now) >= spacing => {
                self.keyframes.insert(now, self.console.snapshot());
            }
            Ok(Outcome::Frame) => {}
            Ok(Outcome::Exit(status)) => self.stop = Some(Stop::Exit(status)),
            Err(fault) => self.stop = Some(Stop::Fault(Box::new(fault))),
        }
        self.stop.is_none()
    }
}

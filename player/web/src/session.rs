//! A game that is being played or watched, with the hashes of every frame that the page has run.

use vblank_rom::Rom;
use vblank_vm::Controls;
use vblank_vm::replay::{Channel, FrameHashes, Mark, Replay, Stop, Timeline};

/// A snapshot takes a slow phone most of a frame, and only a replay is ever wound back.
const WATCHING_SPACING: u64 = 240;
const PLAYING_SPACING: u64 = u64::MAX;

/// What a sixtieth of a second brought.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tick {
    /// The frame is not over.
    Lag,
    /// A frame ended.
    Frame,
    /// The game has exited.
    Ended,
    /// The game has faulted.
    #[default]
    Faulted,
    /// The replay has no more input.
    PlayedOut,
}

pub struct Session {
    pub timeline: Timeline,
    pub is_watching: bool,
    /// From the first frame to the furthest that has been run.
    seen: Vec<FrameHashes>,
    /// In each channel, what the replay's recorder saw.
    recorded: [Vec<Mark>; Channel::ALL.len()],
    /// The first frame, counted from 1, that is not as the recorder saw it.
    pub parted_at: Option<u64>,
    pub is_of_another_build: bool,
}

impl Session {
    /// The start of a replay. One with no frames is a game to play.
    pub fn new(rom: &Rom, replay: &Replay) -> Result<Self, String> {
        replay.start(rom).map_err(|error| error.to_string())?;
        let marks = |channel| replay.hashes().map(|it| it.marks(channel));
        let recorded_on = replay.header.rom.as_ref();
        let mut session = Self {
            timeline: Timeline::new(rom, replay)?,
            is_watching: true,
            seen: Vec::new(),
            recorded: Channel::ALL.map(|channel| marks(channel).unwrap_or_default()),
            parted_at: None,
            is_of_another_build: recorded_on.is_some_and(|it| *it != rom.hash().to_string()),
        };
        session.timeline.spacing = WATCHING_SPACING;
        if replay.frames() == 0 {
            session.take_over();
        }
        Ok(session)
    }

    /// From here on, the input is the visitor's.
    pub fn take_over(&mut self) {
        self.is_watching = false;
        self.timeline.spacing = PLAYING_SPACING;
        self.seen.truncate(self.timeline.position() as usize);
        self.recorded = Default::default();
    }

    /// A replay ignores the controls, and so does a frame that is under way.
    pub fn tick(&mut self, controls: Controls) -> Tick {
        let timeline = &mut self.timeline;
        if timeline.frames_begun() == timeline.position() {
            if !self.is_watching {
                timeline.decide(controls);
            } else if timeline.position() >= timeline.length() {
                return Tick::PlayedOut;
            }
        }
        if timeline.stop.is_none() && timeline.tick() {
            self.note_hashes();
            return Tick::Frame;
        }
        match timeline.stop {
            None => Tick::Lag,
            Some(Stop::Exit(_)) => Tick::Ended,
            Some(Stop::Fault(_)) => Tick::Faulted,
        }
    }

    /// Goes about a frame towards one of a replay's, and says whether that is over.
    pub fn seek(&mut self, target: u64) -> bool {
        let furthest = self.seen.len() as u64;
        if target > furthest && self.timeline.position() == furthest {
            // No frame may be passed unhashed.
            let goes_on = matches!(self.tick(Controls::NONE), Tick::Lag | Tick::Frame);
            return !goes_on || self.timeline.position() == target;
        }
        let mut has_turn = true;
        let may_go_on = || std::mem::take(&mut has_turn);
        self.timeline.seek(target.min(furthest), may_go_on) && target <= furthest
    }

    /// The game so far, with its hashes. It ends in the frame that stopped the game, if one has.
    pub fn replay(&self) -> Replay {
        let ended = self.timeline.position();
        let frames = ended + u64::from(self.timeline.stop.is_some());
        let mut replay = self.timeline.replay(frames, None);
        replay.carry(&self.seen[..ended as usize]);
        replay
    }

    fn note_hashes(&mut self) {
        let index = self.seen.len();
        if self.timeline.position() <= index as u64 {
            return;
        }
        let hashes = Channel::ALL.map(|channel| channel.hash(&mut self.timeline.console));
        let differs = |(marks, hash): (&Vec<Mark>, u64)| {
            marks.get(index).is_some_and(|&it| it != Mark::of(hash))
        };
        if self.recorded.iter().zip(hashes).any(differs) {
            self.parted_at.get_or_insert(self.timeline.position());
        }
        self.seen.push(hashes);
    }
}

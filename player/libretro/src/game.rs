//! A loaded game, in safe Rust.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use vblank_rom::Rom;
use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::memory::{SAVE, SEED};
use vblank_rom::sound::FRAME_SAMPLES;
use vblank_vm::{Console, Controls, Outcome, PowerOn, SnapshotError};

use crate::save::Save;

/// After this many good frames a stop is news again. No front end runs so far ahead.
const FRAMES_TO_FORGET: u32 = 60;

pub struct Game {
    pub console: Console,
    pub save: Save,
    pub samples: [[i16; 2]; FRAME_SAMPLES],
    /// The save as the core last left it, by which it sees the front end change it.
    last_save: Vec<u8>,
    /// Hashes of the save RAM in this sitting's states. Going back to one takes the save along.
    own_states: HashSet<u64>,
    /// It has gone on from any other state, which must not replace the save.
    is_visiting: bool,
    has_stopped: bool,
    /// Why it last stopped. Running ahead comes to the same stop again in every frame.
    last_stop: Option<String>,
    frames_since_stop: u32,
    /// A mouse has been moved or clicked.
    pub has_mouse: bool,
}

impl Game {
    pub fn new(rom: &Rom, save: Save) -> Self {
        Self {
            console: power_on(rom, RandomState::new().hash_one(()) as u32, &save),
            last_save: save.ram.clone(),
            save,
            samples: [[0; 2]; FRAME_SAMPLES],
            own_states: HashSet::new(),
            is_visiting: false,
            has_stopped: false,
            last_stop: None,
            frames_since_stop: 0,
            has_mouse: false,
        }
    }

    /// The seed is the console's own, which a state brings along, so that a recording with a
    /// reset in it plays back the same.
    pub fn reset(&mut self) {
        let seed = self.console.peek(SEED, 4).and_then(<[u8]>::first_chunk);
        let seed = u32::from_le_bytes(*seed.expect("the seed is mapped"));
        let fresh = power_on(self.console.rom(), seed, &self.save).raw_snapshot();
        // In place, because the front end keeps the address of work RAM.
        (self.console.restore_raw(&fresh)).expect("it is a state of this ROM");
        (self.is_visiting, self.has_stopped, self.last_stop) = (false, false, None);
    }

    /// Runs for a sixtieth of a second, and returns any news, such as why the game has stopped.
    pub fn run(&mut self, controls: Controls) -> Option<String> {
        self.samples.fill([0; 2]);
        if self.has_stopped {
            return None;
        }
        self.take_front_ends_save();
        let outcome = self.console.run_tick(controls).transpose()?;
        let news = outcome.is_ok().then(|| self.give_save()).flatten();
        self.has_stopped = outcome != Ok(Outcome::Frame);
        let stop = match outcome {
            Ok(Outcome::Frame) => {
                self.samples = *self.console.samples();
                self.frames_since_stop = self.frames_since_stop.saturating_add(1);
                if self.frames_since_stop >= FRAMES_TO_FORGET {
                    self.last_stop = None;
                }
                return news;
            }
            Ok(Outcome::Exit(status)) => format!("The game has ended, with status {status}"),
            Err(fault) => fault.to_string(),
        };
        self.frames_since_stop = 0;
        (self.last_stop.replace(stop.clone()).as_ref() != Some(&stop)).then_some(stop)
    }

    pub fn serialize(&mut self) -> Vec<u8> {
        self.take_front_ends_save();
        if !self.is_visiting {
            self.own_states.insert(self.save_hash());
        }
        self.console.raw_snapshot()
    }

    /// Returns news, if there is any.
    pub fn unserialize(&mut self, snapshot: &[u8]) -> Result<Option<&'static str>, SnapshotError> {
        self.console.restore_raw(snapshot)?;
        self.last_save.clone_from(&self.save.ram);
        self.has_stopped = false;
        let was_visiting = self.is_visiting;
        self.is_visiting = self.console.save_ram() != self.save.ram
            && !self.own_states.contains(&self.save_hash());
        let news =
            "This state has another save than yours, so the game will not save until a restart";
        Ok((self.is_visiting && !was_visiting).then_some(news))
    }

    fn save_hash(&self) -> u64 {
        self.own_states.hasher().hash_one(self.console.save_ram())
    }

    fn give_save(&mut self) -> Option<String> {
        if self.is_visiting {
            return None;
        }
        let mut news = self.save.replace(self.console.save_ram());
        self.last_save.clone_from(&self.save.ram);
        if self
            .console
            .frame()
            .is_multiple_of(FRAMES_PER_SECOND.into())
        {
            news = self.save.flush().and(news);
        }
        news.unwrap_or_else(|error| Some(error.to_string()))
    }

    /// In a lag frame the game may be half way through saving, so that is left alone.
    fn take_front_ends_save(&mut self) {
        if self.console.cycles_in_frame() == 0 && self.last_save != self.save.ram {
            self.last_save.clone_from(&self.save.ram);
            (self.console.poke(SAVE.start, &self.save.ram)).expect("save RAM is writable");
        }
    }
}

fn power_on(rom: &Rom, seed: u32, save: &Save) -> Console {
    let save = Some(save.ram.clone());
    Console::new(rom, PowerOn { seed, save })
}

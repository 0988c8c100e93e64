//! A loaded game, in safe Rust.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use vblank_rom::Rom;
use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::memory::SAVE;
use vblank_rom::sound::FRAME_SAMPLES;
use vblank_vm::Pads;
use vblank_vm::{Console, Outcome, PowerOn, SnapshotError};

use crate::save::Save;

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
}

impl Game {
    pub fn new(rom: &Rom, save: Save) -> Self {
        Self {
            console: power_on(rom, &save),
            last_save: save.ram.clone(),
            save,
            samples: [[0; 2]; FRAME_SAMPLES],
            own_states: HashSet::new(),
            is_visiting: false,
            has_stopped: false,
        }
    }

    pub fn reset(&mut self) {
        self.console = power_on(self.console.rom(), &self.save);
        (self.is_visiting, self.has_stopped) = (false, false);
    }

    /// Runs for a sixtieth of a second, and returns any news, such as why the game has stopped.
    pub fn run(&mut self, pads: Pads) -> Option<String> {
        self.samples.fill([0; 2]);
        if self.has_stopped {
            return None;
        }
        self.take_front_ends_save();
        let outcome = self.console.run_tick(pads).transpose()?;
        let news = outcome.is_ok().then(|| self.give_save()).flatten();
        self.has_stopped = outcome != Ok(Outcome::Frame);
        match outcome {
            Ok(Outcome::Frame) => {
                self.samples = *self.console.samples();
                news
            }
            Ok(Outcome::Exit(status)) => Some(format!("The game has ended, with status {status}")),
            Err(fault) => Some(fault.to_string()),
        }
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

fn power_on(rom: &Rom, save: &Save) -> Console {
    let (seed, save) = (
        RandomState::new().hash_one(()) as u32,
        Some(save.ram.clone()),
    );
    Console::new(rom, PowerOn { seed, save })
}

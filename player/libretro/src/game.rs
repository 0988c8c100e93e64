//! A loaded game, in safe Rust.

use std::hash::{BuildHasher, RandomState};

use vblank_rom::Rom;
use vblank_rom::memory::SAVE;
use vblank_rom::sound::FRAME_SAMPLES;
use vblank_vm::replay::Pads;
use vblank_vm::{Console, Outcome, PowerOn, SnapshotError};

pub struct Game {
    pub console: Console,
    /// The front end reads and writes this directly between calls, so it never moves.
    pub save_ram: Vec<u8>,
    pub samples: [[i16; 2]; FRAME_SAMPLES],
    has_stopped: bool,
}

impl Game {
    pub fn new(rom: &Rom) -> Self {
        Self {
            console: power_on(rom),
            save_ram: vec![0; SAVE.size as usize],
            samples: [[0; 2]; FRAME_SAMPLES],
            has_stopped: false,
        }
    }

    pub fn reset(&mut self) {
        self.console = power_on(self.console.rom());
        self.has_stopped = false;
    }

    /// Runs for a sixtieth of a second. If the game stops, says why, once.
    pub fn run(&mut self, pads: Pads) -> Option<String> {
        self.samples.fill([0; 2]);
        if self.has_stopped {
            return None;
        }
        self.take_front_ends_save();
        let outcome = self.console.run_tick(pads).transpose()?;
        if outcome.is_ok() {
            self.save_ram.copy_from_slice(self.console.save_ram());
        }
        self.has_stopped = outcome != Ok(Outcome::Frame);
        match outcome {
            Ok(Outcome::Frame) => {
                self.samples = *self.console.samples();
                None
            }
            Ok(Outcome::Exit(status)) => Some(format!("The game has ended, with status {status}")),
            Err(fault) => Some(fault.to_string()),
        }
    }

    pub fn serialize(&mut self) -> Vec<u8> {
        self.take_front_ends_save();
        self.console.raw_snapshot()
    }

    pub fn unserialize(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        self.console.restore_raw(snapshot)?;
        self.save_ram.copy_from_slice(self.console.save_ram());
        self.has_stopped = false;
        Ok(())
    }

    /// In a lag frame the game may be half way through saving, so that is left alone.
    fn take_front_ends_save(&mut self) {
        if self.console.cycles_in_frame() == 0 && self.console.save_ram() != self.save_ram {
            self.console
                .poke(SAVE.start, &self.save_ram)
                .expect("save RAM is writable");
        }
    }
}

fn power_on(rom: &Rom) -> Console {
    let seed = RandomState::new().hash_one(()) as u32;
    Console::new(rom, PowerOn { seed, save: None })
}

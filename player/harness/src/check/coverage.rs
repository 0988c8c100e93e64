//! Which instructions the replays run.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use vblank_rom::{Rom, isa::INSTRUCTION_BYTES};
use vblank_vm::{Executed, Observer};

/// How often each instruction has run, over all the replays that were checked with it.
#[derive(Debug, Default)]
pub struct Coverage(Mutex<HashMap<String, Vec<u64>>>);

impl Coverage {
    /// A count for each instruction of this ROM, in order of address. It is empty if none ran.
    pub fn runs(&self, rom: &Rom) -> Vec<u64> {
        let runs = self.all().get(&rom.hash().to_string()).cloned();
        runs.unwrap_or_default()
    }

    pub(super) fn add(&self, rom: &Rom, counter: &Counter) {
        let mut all = self.all();
        let runs = all.entry(rom.hash().to_string()).or_default();
        runs.resize(counter.runs.len(), 0);
        (runs.iter_mut().zip(&counter.runs)).for_each(|(sum, more)| *sum += more);
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, Vec<u64>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The counts of one run.
pub(super) struct Counter {
    start: u32,
    runs: Vec<u64>,
}

impl Counter {
    pub fn new(rom: &Rom) -> Self {
        Self {
            start: rom.code().start,
            runs: vec![0; (rom.code().size / INSTRUCTION_BYTES) as usize],
        }
    }
}

impl Observer for Counter {
    fn executed(&mut self, executed: &Executed) {
        self.runs[((executed.pc - self.start) / INSTRUCTION_BYTES) as usize] += 1;
    }
}

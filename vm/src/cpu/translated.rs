//! Runs the code as `vblank-jit` translates it, in place of the threaded interpreter.

use super::Cpu;
use crate::memory::Memory;
use std::sync::{Arc, OnceLock};
use vblank_jit::{Machine, Translation};

/// Made when it is first needed, and shared by a console's clones. `None` if it cannot be made.
pub(super) type Translated = Arc<OnceLock<Option<Translation>>>;

impl Cpu {
    /// As [`run`](Self::run), but it makes log calls too. `None` if there is no translation.
    #[inline]
    pub fn run_translated(
        &mut self,
        memory: &mut Memory,
        allowed: u64,
        log: impl FnMut(u8),
    ) -> Option<u64> {
        let translate = || Translation::new(&self.code.rom, &self.guard.for_translation());
        let translation = self.translated.get_or_init(translate).as_ref()?;
        let machine = Machine {
            registers: self.registers.first_chunk_mut()?,
            pc: &mut self.pc,
            memory: &mut memory.writable,
            call_sites: &mut self.calls.sites,
            call_depth: &mut self.calls.depth,
            watched_depth: self.guard.watched_depth(),
            trips: &mut self.guard.trips,
        };
        Some(translation.run(machine, allowed, log))
    }
}

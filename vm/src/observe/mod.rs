//! Watching a game run, for tools. It never changes what the game does.

mod loops;
mod profile;

pub use loops::LoopTrips;
pub use profile::{CallPath, Profile, RoutineCost};

use vblank_rom::isa::Instruction;

/// An instruction that has just run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Executed {
    /// Its address.
    pub pc: u32,
    /// What it was.
    pub instruction: Instruction,
    /// What it cost, with any block copy or fill.
    pub cycles: u32,
    /// Where the processor goes next.
    pub next_pc: u32,
}

/// Something that is shown each instruction. A closure is one, and so is a pair of observers.
pub trait Observer {
    /// Called after each instruction that did not fault.
    fn executed(&mut self, executed: &Executed);
}

impl<F: FnMut(&Executed)> Observer for F {
    fn executed(&mut self, executed: &Executed) {
        self(executed);
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    fn executed(&mut self, executed: &Executed) {
        self.0.executed(executed);
        self.1.executed(executed);
    }
}

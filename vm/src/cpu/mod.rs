//! The RV32IM processor, three times over.
//!
//! `step` runs one instruction in the plainest way. It is the definition: it alone raises faults
//! and makes console calls, and tools watch it. `threaded` runs pre-decoded code many times faster,
//! and stops short of anything unusual so that `step` can do it. `translated` does the same
//! with the host's own code.

mod decode;
mod fuse;
mod guard;
mod operands;
mod operations;
mod step;
mod threaded;
#[cfg(feature = "jit")]
mod translated;

pub use guard::Breach;
pub(crate) use step::Effect;

use decode::Code;
use guard::Guard;
use vblank_rom::Rom;
use vblank_rom::isa::{Instruction, Reg};

/// The processor's state.
#[derive(Clone)]
#[repr(C)] // With the registers first, a handler reaches one with no displacement.
pub(crate) struct Cpu {
    /// The 32 registers, then room for any `u8` to index unchecked. Decoded code sends writes to
    /// `zero` there.
    registers: [u32; 256],
    pub pc: u32,
    pub calls: CallStack,
    code: Code,
    #[cfg(feature = "jit")]
    translated: translated::Translated,
    pub guard: Guard,
}

impl Cpu {
    pub fn new(rom: &Rom) -> Self {
        let mut cpu = Self {
            registers: [0; 256],
            pc: rom.entry(),
            calls: CallStack {
                sites: [0; CallStack::CAPACITY],
                depth: 0,
            },
            code: Code::new(rom, |_| false),
            #[cfg(feature = "jit")]
            translated: Default::default(),
            guard: Guard::default(),
        };
        cpu.set(Reg::SP, rom.manifest().stack_top());
        cpu
    }

    #[inline]
    pub fn get(&self, register: Reg) -> u32 {
        self.registers[register.index()]
    }

    #[inline]
    pub fn set(&mut self, register: Reg, value: u32) {
        if register != Reg::ZERO {
            self.registers[register.index()] = value;
        }
    }
}

/// The calls in progress, kept only so that a fault can name them. A game cannot see it.
#[derive(Clone)]
pub(crate) struct CallStack {
    /// The address of each call instruction, outermost first.
    pub sites: [u32; Self::CAPACITY],
    pub depth: u32,
}

impl CallStack {
    pub const CAPACITY: usize = 256;

    #[inline(always)]
    fn push(&mut self, site: u32) {
        if let Some(slot) = self.sites.get_mut(self.depth as usize) {
            *slot = site;
        }
        self.depth = self.depth.wrapping_add(1);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    pub fn innermost_first(&self) -> impl Iterator<Item = u32> {
        self.sites.iter().copied().take(self.depth as usize).rev()
    }
}

/// What a jump means to the calling convention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Linkage {
    Call,
    Return,
    Neither,
}

impl Linkage {
    #[inline]
    pub fn of(instruction: Instruction) -> Self {
        match instruction {
            Instruction::Jal { rd: Reg::RA, .. } | Instruction::Jalr { rd: Reg::RA, .. } => {
                Self::Call
            }
            Instruction::RET => Self::Return,
            _ => Self::Neither,
        }
    }
}

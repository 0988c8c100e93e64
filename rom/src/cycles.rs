//! What things cost. The console charges by this table, and the budget checker proves by it.

use crate::isa::Instruction;

/// Frames in a second.
pub const FRAMES_PER_SECOND: u32 = 60;
/// The cycles in a frame, its closing frame call included.
pub const PER_FRAME: u32 = 1_000_000;
/// How many frames' worth of cycles may pass with no frame call before that is a fault.
pub const WATCHDOG_FRAMES: u32 = 600;

/// Any instruction but a divide or remainder. A console call is one of these.
pub const BASIC: u32 = 1;
/// A divide or remainder.
pub const DIVIDE: u32 = 8;
/// What a block copy or fill costs before it moves a byte.
pub const BLOCK_SETUP: u32 = 4;
/// The bytes that a block copy or fill moves in a cycle.
pub const BLOCK_BYTES_PER_CYCLE: u32 = 8;

/// The cost of an instruction. A copy or fill costs [`block`] as well.
pub const fn of(instruction: Instruction) -> u32 {
    match instruction {
        Instruction::Op { op, .. } if op.divides() => DIVIDE,
        _ => BASIC,
    }
}

/// The cost of copying or filling this many bytes, on top of the `ecall` that asks for it.
pub const fn block(bytes: u32) -> u32 {
    BLOCK_SETUP + bytes.div_ceil(BLOCK_BYTES_PER_CYCLE)
}

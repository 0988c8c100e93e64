//! Runs decoded code: each slot's handler does its work and calls the next one's.
//!
//! **Cycles.** Nearly every instruction costs one cycle, so the distance that the cursor moves is
//! the count. The deadline is the place where the cursor would be when the cycles run out, had it
//! no jumps to take. A jump moves the deadline as far as the cursor, and a dear instruction pulls it
//! nearer. Straight code counts for nothing, and only jumps and checkpoints compare the two.
//!
//! **The stack.** An optimised build turns each handler's last call into a jump, but nothing
//! promises that. So a run is cut into stretches short enough to be safe as nested calls.
//!
//! This file holds the interpreter's only `unsafe`: the cursor is a raw pointer.

#![allow(unsafe_code)]

use super::Cpu;
use super::operands::Operands;
use super::operations::{Flow, Operation};
use crate::memory::{Memory, Writable};
use vblank_rom::cycles;

/// Straight code looks at its deadline once in this many instructions.
pub(super) const CHECKPOINT_SPACING: usize = 256;
/// The most cycles in one stretch, and so about the deepest that handlers could nest. Unoptimised,
/// each takes some 300 bytes of a thread's 2 MiB of stack.
const STRETCH: u64 = if cfg!(any(debug_assertions, target_family = "wasm")) {
    1024
} else {
    4096
};
/// The most cycles that can pass between two looks at the deadline.
const OVERRUN: u64 = (CHECKPOINT_SPACING as u64 + 2) * cycles::DIVIDE as u64;
const SLOT_BYTES: isize = size_of::<Slot>() as isize;
const _: () = assert!(cycles::BASIC == 1);

pub(super) type Handler = fn(Cursor, &mut Cpu, &mut Writable, Deadline) -> Pause;

/// A decoded instruction. There is one for each word of code, so a jump may land anywhere.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Runs this instruction, and perhaps the next few too, taking their operands from their slots.
    pub handler: Handler,
    pub operands: Operands,
}

/// A slot of the running processor's code.
///
/// It always points at one. It starts from a checked index; the last slot's handler is [`pause`],
/// which never moves it; and `decode` gives a direct jump its handler only if the target is a slot.
#[derive(Clone, Copy)]
pub(super) struct Cursor(*const Slot);

/// The address at which a cursor that ran straight on would have used up its cycles.
#[derive(Clone, Copy)]
pub(super) struct Deadline(isize);

/// Where a stretch ended. The cursor's instruction has not run.
pub(super) struct Pause(Cursor, Deadline);

impl Cursor {
    #[inline(always)]
    fn slot(&self) -> &Slot {
        // SAFETY: a cursor points at a slot, as its own comment argues. Cursors exist only within
        // `Cpu::run`, during which the processor keeps its code, and code never changes.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    fn at(cpu: &Cpu, index: usize) -> Self {
        Self(cpu.code.slots.as_ptr().wrapping_add(index))
    }

    #[inline(always)]
    fn index(self, cpu: &Cpu) -> usize {
        (self.0.addr() - cpu.code.slots.as_ptr().addr()) / size_of::<Slot>()
    }

    #[inline(always)]
    fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    /// The bytes from here to the deadline.
    #[inline(always)]
    fn slack(self, deadline: Deadline) -> isize {
        deadline.0.wrapping_sub(self.0.addr() as isize)
    }

    #[inline(always)]
    fn deadline(self, slack: isize) -> Deadline {
        Deadline((self.0.addr() as isize).wrapping_add(slack))
    }
}

impl Cpu {
    /// Runs for at most `allowed` cycles, from cycle `now` of the frame, and returns how many it
    /// took. It stops early at anything that needs [`step`](Self::step), which includes the last few
    /// cycles.
    #[inline]
    pub fn run(&mut self, memory: &mut Memory, now: u64, allowed: u64) -> u64 {
        let Some(index) = self.code.index_of(self.pc) else {
            return 0;
        };
        let mut cursor = Cursor::at(self, index);
        let mut spent = 0;
        while allowed - spent > OVERRUN {
            let stretch = (allowed - spent - OVERRUN).min(STRETCH) as isize;
            let deadline = cursor.deadline(stretch * SLOT_BYTES);
            self.guard.deadline_cycle = now + spent + stretch as u64;
            let Pause(end, deadline) = dispatch(cursor, self, &mut memory.writable, deadline);
            let left = end.slack(deadline) / SLOT_BYTES;
            spent += (stretch - left) as u64;
            cursor = end;
            if left > 0 {
                break;
            }
        }
        self.pc = self.code.address_of(cursor.index(self));
        spent
    }
}

#[inline(always)]
fn dispatch(at: Cursor, cpu: &mut Cpu, ram: &mut Writable, deadline: Deadline) -> Pause {
    (at.slot().handler)(at, cpu, ram, deadline)
}

/// The handler of whatever only `step` can do.
pub(super) fn pause(at: Cursor, _: &mut Cpu, _: &mut Writable, deadline: Deadline) -> Pause {
    Pause(at, deadline)
}

/// The handler of a loop's header that the guard has no other interest in.
pub(super) fn count_trip(
    at: Cursor,
    cpu: &mut Cpu,
    ram: &mut Writable,
    deadline: Deadline,
) -> Pause {
    let index = at.index(cpu);
    let handler = cpu.guard.count_trip(index);
    handler(at, cpu, ram, deadline)
}

/// The handler of any other instruction that the guard looks at.
pub(super) fn probe(at: Cursor, cpu: &mut Cpu, ram: &mut Writable, deadline: Deadline) -> Pause {
    let left = at.slack(deadline) / SLOT_BYTES;
    let now = cpu.guard.deadline_cycle.wrapping_sub(left as u64);
    let handler = cpu.probe(at.index(cpu), now);
    handler(at, cpu, ram, deadline)
}

/// Operations in consecutive slots, run by one handler: `(A, (B, End))`.
pub(super) trait Sequence {
    /// Runs them, given the result of the operation before.
    fn after(
        result: u32,
        at: Cursor,
        cpu: &mut Cpu,
        ram: &mut Writable,
        deadline: Deadline,
    ) -> Pause;

    fn handle(at: Cursor, cpu: &mut Cpu, ram: &mut Writable, deadline: Deadline) -> Pause {
        Self::after(0, at, cpu, ram, deadline)
    }
}

/// Goes on to the next slot's own handler.
pub(super) struct End;

impl Sequence for End {
    #[inline(always)]
    fn after(_: u32, at: Cursor, cpu: &mut Cpu, ram: &mut Writable, deadline: Deadline) -> Pause {
        dispatch(at, cpu, ram, deadline)
    }
}

/// Goes on to the next slot's own handler, unless the cycles have run out.
pub(super) struct Checkpoint;

impl Sequence for Checkpoint {
    #[inline(always)]
    fn after(_: u32, at: Cursor, cpu: &mut Cpu, ram: &mut Writable, deadline: Deadline) -> Pause {
        if at.slack(deadline) <= 0 {
            return pause_rarely(at, deadline);
        }
        dispatch(at, cpu, ram, deadline)
    }
}

impl<First: Operation, Rest: Sequence> Sequence for (First, Rest) {
    #[inline(always)]
    fn after(
        result: u32,
        at: Cursor,
        cpu: &mut Cpu,
        ram: &mut Writable,
        deadline: Deadline,
    ) -> Pause {
        let operands = &at.slot().operands;
        let left = if First::IS_FORWARDED {
            result
        } else {
            cpu.read(operands.rs1)
        };
        let target = match First::run(operands, left, cpu, ram) {
            Flow::Next(result) => {
                let extra = (First::CYCLES - cycles::BASIC) as isize * SLOT_BYTES;
                let deadline = Deadline(deadline.0.wrapping_sub(extra));
                return Rest::after(result, at.next(), cpu, ram, deadline);
            }
            Flow::Refused => return pause_rarely(at, deadline),
            Flow::JumpBy(bytes) => Cursor(at.0.wrapping_byte_offset(bytes as isize)),
            Flow::JumpTo(index) => Cursor::at(cpu, index),
        };
        let slack = at.next().slack(deadline);
        if slack <= 0 {
            return pause_rarely(target, target.deadline(slack));
        }
        dispatch(target, cpu, ram, target.deadline(slack))
    }
}

/// Keeps a pause out of line. It must be opaque too: if the optimiser sees the two words being
/// returned, it merges them with the next handler's result, and that call is no longer the last act.
#[cold]
#[inline(never)]
fn pause_rarely(at: Cursor, deadline: Deadline) -> Pause {
    std::hint::black_box(Pause(at, deadline))
}

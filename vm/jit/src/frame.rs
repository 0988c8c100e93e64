//! Where translated code keeps things, and how it is entered and left.
//!
//! The busiest of the game's registers live in the host's. The others, and a copy of the
//! [`Context`], are on the stack. `rax` and `rcx` hold nothing from one instruction to the next.

use crate::x86::{Assembler, Bits::*, Host, Op, Operand, RAX, RCX, RDI, RSP};
use std::mem::offset_of;
use vblank_rom::isa::Reg;

/// The address of writable memory.
pub const MEMORY: Host = Host(15);
/// The cycles that are left, less the rest of the present block.
pub const FUEL: Host = Host(14);
const FOR_THE_GAME: [u8; 11] = [2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13];
/// What the System V convention has a callee keep.
const PRESERVED: [u8; 6] = [3, 5, 12, 13, 14, 15];

/// What translated code is given, and gives back. Pointers are addresses that have been exposed.
#[repr(C)]
pub struct Context {
    pub registers: usize,
    pub memory: usize,
    /// What to add to an offset past the end of writable memory, to reach that byte of the ROM.
    pub to_rom: usize,
    pub call_sites: usize,
    pub call_depth: u64,
    pub watched_depth: u64,
    pub trips: usize,
    /// For each word the rest of its block, and then for each the address of its code.
    pub table: usize,
    pub log: usize,
    pub log_length: u64,
    pub fuel: u64,
    /// The word to run next.
    pub index: u64,
}

// The game's registers are nearest, so that a byte of displacement reaches them.
const REGISTER_BYTES: i32 = 4 * Reg::COUNT as i32;
const CONTEXT_BYTES: i32 = size_of::<Context>() as i32;
const FRAME_BYTES: i32 = REGISTER_BYTES + CONTEXT_BYTES + 16;

const fn field(offset: usize) -> Operand {
    Operand::At(RSP, REGISTER_BYTES + offset as i32)
}

pub const TO_ROM: Operand = field(offset_of!(Context, to_rom));
pub const CALL_SITES: Operand = field(offset_of!(Context, call_sites));
pub const CALL_DEPTH: Operand = field(offset_of!(Context, call_depth));
pub const WATCHED_DEPTH: Operand = field(offset_of!(Context, watched_depth));
pub const TRIPS: Operand = field(offset_of!(Context, trips));
pub const TABLE: Operand = field(offset_of!(Context, table));
pub const LOG: Operand = field(offset_of!(Context, log));
pub const LOG_LENGTH: Operand = field(offset_of!(Context, log_length));
const REGISTERS: Operand = field(offset_of!(Context, registers));
const CONTEXT: Operand = field(size_of::<Context>());
/// Room to keep a register for a moment.
pub const SPARE: Operand = field(size_of::<Context>() + 8);

/// Where each of the game's registers lives. `zero` is on the stack, and is never written.
pub struct Homes([Operand; Reg::COUNT]);

impl Homes {
    pub fn new(busiest: &[Reg]) -> Self {
        let mut homes = std::array::from_fn(|number| Operand::At(RSP, 4 * number as i32));
        for (register, host) in busiest.iter().zip(FOR_THE_GAME) {
            homes[register.index()] = Host(host).into();
        }
        Self(homes)
    }

    pub fn of(&self, register: Reg) -> Operand {
        self.0[register.index()]
    }

    /// Each register but `zero`: its home, and its place in the array at `rcx`.
    fn with_places(&self) -> impl Iterator<Item = (Operand, Operand)> {
        let places = (0..).map(|number| Operand::At(RCX, 4 * number));
        self.0.into_iter().zip(places).skip(1)
    }

    /// The start of a function of a `*mut Context`. It leaves the index in `eax`.
    pub fn enter(&self, code: &mut Assembler) {
        PRESERVED.iter().for_each(|&host| code.push(Host(host)));
        code.op_constant(B64, Op::Subtract, RSP, FRAME_BYTES);
        code.op(B64, Op::Store, RDI, CONTEXT);
        for offset in (0..size_of::<Context>()).step_by(8) {
            code.op(B64, Op::Move, RAX, Operand::At(RDI, offset as i32));
            code.op(B64, Op::Store, RAX, field(offset));
        }
        code.op(B64, Op::Move, MEMORY, field(offset_of!(Context, memory)));
        code.op(B64, Op::Move, FUEL, field(offset_of!(Context, fuel)));
        code.op(B64, Op::Move, RCX, REGISTERS);
        code.set(B32, self.of(Reg::ZERO), 0);
        self.with_places()
            .for_each(|(home, place)| copy(code, home, place));
        code.op(B32, Op::Move, RAX, field(offset_of!(Context, index)));
    }

    /// The end of that function. It takes the index from `eax`.
    pub fn leave(&self, code: &mut Assembler) {
        let in_context = |offset: usize| Operand::At(RCX, offset as i32);
        code.op(B64, Op::Move, RCX, CONTEXT);
        code.op(B64, Op::Store, RAX, in_context(offset_of!(Context, index)));
        code.op(B64, Op::Store, FUEL, in_context(offset_of!(Context, fuel)));
        copy(
            code,
            in_context(offset_of!(Context, call_depth)),
            CALL_DEPTH,
        );
        copy(
            code,
            in_context(offset_of!(Context, log_length)),
            LOG_LENGTH,
        );
        code.op(B64, Op::Move, RCX, REGISTERS);
        self.with_places()
            .for_each(|(home, place)| copy(code, place, home));
        code.op_constant(B64, Op::Add, RSP, FRAME_BYTES);
        PRESERVED
            .iter()
            .rev()
            .for_each(|&host| code.pop(Host(host)));
        code.ret();
    }
}

/// Copies 32 bits, through `eax` if neither place is a register.
pub fn copy(code: &mut Assembler, to: impl Into<Operand>, from: impl Into<Operand>) {
    match (to.into(), from.into()) {
        (to, from) if to == from => {}
        (Operand::Register(to), from) => code.op(B32, Op::Move, to, from),
        (to, Operand::Register(from)) => code.op(B32, Op::Store, from, to),
        (to, from) => {
            code.op(B32, Op::Move, RAX, from);
            code.op(B32, Op::Store, RAX, to);
        }
    }
}

/// The register that holds a value: its own, or else `spare`, which is loaded with it.
pub fn in_register(code: &mut Assembler, value: Operand, spare: Host) -> Host {
    let register = register_or(value, spare);
    copy(code, register, value);
    register
}

pub fn register_or(place: Operand, spare: Host) -> Host {
    match place {
        Operand::Register(register) => register,
        _ => spare,
    }
}

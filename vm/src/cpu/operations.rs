//! What each kind of decoded instruction does. Each is a type, so that a handler for any sequence
//! of them can be put together at compile time.

use super::Cpu;
use super::operands::Operands;
use crate::memory::Writable;
use std::marker::PhantomData;
use vblank_rom::cycles;
use vblank_rom::isa::{AluOp, Condition, INSTRUCTION_BYTES, LoadWidth, Reg, StoreWidth};
use vblank_rom::memory::{ROM, WRITABLE};

/// Where to go after an operation.
pub(super) enum Flow {
    /// To the next slot, with the value that was written to a register, if any was.
    Next(u32),
    /// To the slot this many bytes away.
    JumpBy(i32),
    /// To the slot with this index, which has been checked.
    JumpTo(usize),
    /// Nowhere: nothing was done, as it will fault. Otherwise its probe would run twice.
    Refused,
}

pub(super) trait Operation {
    const CYCLES: u32 = cycles::BASIC;
    /// Whether `rs1` is what the operation before has just written.
    const IS_FORWARDED: bool = false;

    /// `left` is the value of `rs1`.
    fn run(operands: &Operands, left: u32, cpu: &mut Cpu, ram: &mut Writable) -> Flow;
}

impl Cpu {
    #[inline(always)]
    pub(super) fn read(&self, register: u8) -> u32 {
        self.registers[usize::from(register)]
    }

    #[inline(always)]
    fn write(&mut self, register: u8, value: u32) -> Flow {
        self.registers[usize::from(register)] = value;
        Flow::Next(value)
    }
}

/// An operation that takes `rs1` straight from the one before, and so need not wait for it to be
/// stored and loaded again.
pub(super) struct Forwarded<Inner>(PhantomData<Inner>);

impl<Inner: Operation> Operation for Forwarded<Inner> {
    const CYCLES: u32 = Inner::CYCLES;
    const IS_FORWARDED: bool = true;

    #[inline(always)]
    fn run(operands: &Operands, left: u32, cpu: &mut Cpu, ram: &mut Writable) -> Flow {
        Inner::run(operands, left, cpu, ram)
    }
}

/// `lui`, `auipc`, and any operation on `zero` and an immediate.
pub(super) struct Constant;

impl Operation for Constant {
    #[inline(always)]
    fn run(&Operands { rd, imm, .. }: &Operands, _: u32, cpu: &mut Cpu, _: &mut Writable) -> Flow {
        cpu.write(rd, imm)
    }
}

/// An operation of [`AluOp::ALL`] on two registers.
pub(super) struct Alu<const OP: usize>;

impl<const OP: usize> Operation for Alu<OP> {
    const CYCLES: u32 = if AluOp::ALL[OP].divides() {
        cycles::DIVIDE
    } else {
        cycles::BASIC
    };

    #[inline(always)]
    fn run(
        &Operands { rd, rs2, .. }: &Operands,
        left: u32,
        cpu: &mut Cpu,
        _: &mut Writable,
    ) -> Flow {
        let value = const { AluOp::ALL[OP] }.apply(left, cpu.read(rs2));
        cpu.write(rd, value)
    }
}

/// An operation of [`AluOp::ALL`] on a register and an immediate.
pub(super) struct AluImm<const OP: usize>;

impl<const OP: usize> Operation for AluImm<OP> {
    #[inline(always)]
    fn run(
        &Operands { rd, imm, .. }: &Operands,
        left: u32,
        cpu: &mut Cpu,
        _: &mut Writable,
    ) -> Flow {
        cpu.write(rd, const { AluOp::ALL[OP] }.apply(left, imm))
    }
}

/// A branch on a condition of [`Condition::ALL`].
pub(super) struct Branch<const CONDITION: usize>;

impl<const CONDITION: usize> Operation for Branch<CONDITION> {
    #[inline(always)]
    fn run(
        &Operands { rs2, imm, .. }: &Operands,
        left: u32,
        cpu: &mut Cpu,
        _: &mut Writable,
    ) -> Flow {
        if const { Condition::ALL[CONDITION] }.holds(left, cpu.read(rs2)) {
            Flow::JumpBy(imm as i32)
        } else {
            Flow::Next(0)
        }
    }
}

/// Which `size`-byte unit an offset is. If it is misaligned its low bits rotate to the top, so the
/// range test refuses that too.
#[inline(always)]
fn unit(offset: u32, size: usize) -> usize {
    offset.rotate_right(size.trailing_zeros()) as usize
}

#[inline(always)]
fn load<const SIZE: usize>(offset: u32, cpu: &Cpu, ram: &Writable) -> Option<[u8; SIZE]> {
    if let Some(bytes) = ram.as_chunks().0.get(unit(offset, SIZE)) {
        return Some(*bytes);
    }
    let offset = offset.wrapping_sub(ROM.start - WRITABLE.start);
    let bytes = cpu.code.rom.memory().as_chunks().0.get(unit(offset, SIZE));
    bytes.copied()
}

#[inline(always)]
fn store<const SIZE: usize>(offset: u32, value: [u8; SIZE], ram: &mut Writable) -> Flow {
    let Some(bytes) = ram.as_chunks_mut().0.get_mut(unit(offset, SIZE)) else {
        return Flow::Refused;
    };
    *bytes = value;
    Flow::Next(0)
}

/// A load of a width of [`LoadWidth::ALL`]. The immediate is relative to writable memory.
pub(super) struct Load<const WIDTH: usize>;

impl<const WIDTH: usize> Operation for Load<WIDTH> {
    #[inline(always)]
    fn run(
        &Operands { rd, imm, .. }: &Operands,
        left: u32,
        cpu: &mut Cpu,
        ram: &mut Writable,
    ) -> Flow {
        let offset = left.wrapping_add(imm);
        let raw = match const { LoadWidth::ALL[WIDTH].bytes() } {
            1 => load(offset, cpu, ram).map(|bytes| u8::from_le_bytes(bytes).into()),
            2 => load(offset, cpu, ram).map(|bytes| u16::from_le_bytes(bytes).into()),
            _ => load(offset, cpu, ram).map(u32::from_le_bytes),
        };
        match raw {
            Some(raw) => cpu.write(rd, const { LoadWidth::ALL[WIDTH] }.extend(raw)),
            None => Flow::Refused,
        }
    }
}

/// A store of a width of [`StoreWidth::ALL`]. The immediate is relative to writable memory.
pub(super) struct Store<const WIDTH: usize>;

impl<const WIDTH: usize> Operation for Store<WIDTH> {
    #[inline(always)]
    fn run(
        &Operands { rs2, imm, .. }: &Operands,
        left: u32,
        cpu: &mut Cpu,
        ram: &mut Writable,
    ) -> Flow {
        let (offset, value) = (left.wrapping_add(imm), cpu.read(rs2));
        match const { StoreWidth::ALL[WIDTH].bytes() } {
            1 => store(offset, [value as u8], ram),
            2 => store(offset, (value as u16).to_le_bytes(), ram),
            _ => store(offset, value.to_le_bytes(), ram),
        }
    }
}

/// `jal zero`.
pub(super) struct Jump;

impl Operation for Jump {
    #[inline(always)]
    fn run(&Operands { imm, .. }: &Operands, _: u32, _: &mut Cpu, _: &mut Writable) -> Flow {
        Flow::JumpBy(imm as i32)
    }
}

/// `jal ra`.
pub(super) struct Call;

impl Operation for Call {
    #[inline(always)]
    fn run(operands: &Operands, _: u32, cpu: &mut Cpu, _: &mut Writable) -> Flow {
        link(operands, cpu);
        Flow::JumpBy(operands.imm as i32)
    }
}

#[inline(always)]
fn link(operands: &Operands, cpu: &mut Cpu) {
    let site = operands.call_site();
    cpu.calls.push(site);
    cpu.set(Reg::RA, site + INSTRUCTION_BYTES);
}

/// `jalr zero`: a return if `RETURN`, and otherwise a jump table's jump or a far one.
pub(super) struct JumpIndirect<const RETURN: bool>;

impl<const RETURN: bool> Operation for JumpIndirect<RETURN> {
    #[inline(always)]
    fn run(&Operands { imm, .. }: &Operands, left: u32, cpu: &mut Cpu, _: &mut Writable) -> Flow {
        let Some(index) = cpu.code.index_of(left.wrapping_add(imm) & !1) else {
            return Flow::Refused;
        };
        if RETURN {
            cpu.calls.pop();
        }
        Flow::JumpTo(index)
    }
}

/// `jalr ra`. Its register is packed beside its offset, as the register fields hold its address.
pub(super) struct CallIndirect;

impl Operation for CallIndirect {
    #[inline(always)]
    fn run(operands: &Operands, _: u32, cpu: &mut Cpu, _: &mut Writable) -> Flow {
        let (base, offset) = (operands.imm as u8, operands.imm as i32 >> 8);
        let target = cpu.read(base).wrapping_add_signed(offset) & !1;
        let Some(index) = cpu.code.index_of(target) else {
            return Flow::Refused;
        };
        link(operands, cpu);
        Flow::JumpTo(index)
    }
}

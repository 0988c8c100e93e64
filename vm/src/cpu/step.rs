//! One instruction at a time: the definition of the processor.

use super::{Cpu, Linkage};
use crate::fault::{Access, Cause};
use crate::memory::Memory;
use vblank_rom::isa::{INSTRUCTION_BYTES, Instruction, Reg};
use vblank_rom::memory::WRITABLE;
use vblank_rom::{Call, cycles};

/// What an instruction asks of the rest of the console.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    None,
    Frame,
    /// Of its low byte. A whole word, so that the host reads back just what it has written.
    Log(u32),
    /// The processor stays on the call, so running again exits again.
    Exit(i32),
}

/// An instruction that has run.
pub(crate) struct Stepped {
    pub instruction: Instruction,
    pub cycles: u32,
    pub effect: Effect,
}

impl Cpu {
    /// Runs one instruction. After a fault, nothing has changed.
    #[inline(always)]
    pub fn step(&mut self, memory: &mut Memory) -> Result<Stepped, Cause> {
        let pc = self.pc;
        let word = self.code.fetch(pc).ok_or(Cause::BadJump { target: pc })?;
        let instruction = Instruction::decode(word).ok_or(Cause::IllegalInstruction { word })?;
        let mut stepped = Stepped {
            instruction,
            cycles: cycles::of(instruction),
            effect: Effect::None,
        };
        let mut next = pc + INSTRUCTION_BYTES;
        match instruction {
            Instruction::Lui { rd, value } => self.set(rd, value),
            Instruction::Auipc { rd, value } => self.set(rd, pc.wrapping_add(value)),
            Instruction::OpImm { op, rd, rs1, imm } => {
                self.set(rd, op.apply(self.get(rs1), imm as u32));
            }
            Instruction::Op { op, rd, rs1, rs2 } => {
                self.set(rd, op.apply(self.get(rs1), self.get(rs2)));
            }
            Instruction::Jal { rd, offset } => {
                next = self.jump_target(pc.wrapping_add_signed(offset))?;
                self.set(rd, pc + INSTRUCTION_BYTES);
            }
            Instruction::Jalr { rd, rs1, offset } => {
                next = self.jump_target(self.get(rs1).wrapping_add_signed(offset) & !1)?;
                self.set(rd, pc + INSTRUCTION_BYTES);
            }
            Instruction::Branch {
                condition,
                rs1,
                rs2,
                offset,
            } => {
                if condition.holds(self.get(rs1), self.get(rs2)) {
                    next = self.jump_target(pc.wrapping_add_signed(offset))?;
                }
            }
            Instruction::Load {
                width,
                rd,
                rs1,
                offset,
            } => {
                let address = self.get(rs1).wrapping_add_signed(offset);
                let bytes = self.readable(memory, address, width.bytes())?;
                aligned(Access::Read, address, width.bytes())?;
                let bytes = bytes.iter().rev();
                let raw = bytes.fold(0, |raw, &byte| raw << 8 | u32::from(byte));
                self.set(rd, width.extend(raw));
            }
            Instruction::Store {
                width,
                rs1,
                rs2,
                offset,
            } => {
                let address = self.get(rs1).wrapping_add_signed(offset);
                let bytes = self.writable(memory, address, width.bytes())?;
                aligned(Access::Write, address, width.bytes())?;
                for (byte, value) in bytes.iter_mut().zip(self.get(rs2).to_le_bytes()) {
                    *byte = value;
                }
            }
            Instruction::Fence => {}
            Instruction::Ebreak => return Err(Cause::Trap),
            Instruction::Ecall => {
                self.console_call(memory, &mut stepped)?;
                if let Effect::Exit(_) = stepped.effect {
                    return Ok(stepped);
                }
            }
        }
        match Linkage::of(instruction) {
            Linkage::Call => self.calls.push(pc),
            Linkage::Return => self.calls.pop(),
            Linkage::Neither => {}
        }
        self.pc = next;
        Ok(stepped)
    }

    #[inline(always)]
    fn console_call(&self, memory: &mut Memory, stepped: &mut Stepped) -> Result<(), Cause> {
        let number = self.get(Call::NUMBER_REGISTER);
        let (first, second) = (self.get(Reg::A0), self.get(Reg::A1));
        let size = self.get(Call::SIZE_REGISTER);
        match Call::from_number(number).ok_or(Cause::UnknownCall { number })? {
            Call::Frame => stepped.effect = Effect::Frame,
            Call::Log => stepped.effect = Effect::Log(first),
            Call::Exit => stepped.effect = Effect::Exit(first as i32),
            Call::Fault => return Err(Cause::panic(memory.bytes_from(first))),
            // An empty slice's address may be anything.
            Call::Copy | Call::Fill if size == 0 => stepped.cycles += cycles::block(0),
            Call::Copy => {
                self.readable(memory, second, size)?;
                self.writable(memory, first, size)?;
                memory.copy(first, second, size);
                stepped.cycles += cycles::block(size);
            }
            Call::Fill => {
                self.writable(memory, first, size)?.fill(second as u8);
                stepped.cycles += cycles::block(size);
            }
        }
        Ok(())
    }

    /// A bad jump faults at the jump, whose line says more than its target would.
    fn jump_target(&self, target: u32) -> Result<u32, Cause> {
        let found = self.code.fetch(target);
        found.map(|_| target).ok_or(Cause::BadJump { target })
    }

    #[inline(always)]
    fn readable<'m>(&self, memory: &'m Memory, address: u32, size: u32) -> Result<&'m [u8], Cause> {
        memory.bytes(address, size).ok_or_else(|| {
            let first_bad = address + memory.bytes_from(address).len() as u32;
            Cause::bad_access(Access::Read, first_bad, self.get(Reg::SP))
        })
    }

    #[inline(always)]
    fn writable<'m>(
        &self,
        memory: &'m mut Memory,
        address: u32,
        size: u32,
    ) -> Result<&'m mut [u8], Cause> {
        memory.bytes_mut(address, size).ok_or_else(|| {
            let starts_well = WRITABLE.contains(address);
            let first_bad = if starts_well { WRITABLE.end() } else { address };
            Cause::bad_access(Access::Write, first_bad, self.get(Reg::SP))
        })
    }
}

fn aligned(access: Access, address: u32, size: u32) -> Result<(), Cause> {
    if address & (size - 1) == 0 {
        return Ok(());
    }
    Err(Cause::Misaligned {
        access,
        address,
        size,
    })
}

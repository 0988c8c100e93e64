//! Decodes a ROM's code once, into slots for the threaded interpreter.

use super::fuse::{self, Kind};
use super::operands::Operands;
use super::threaded::{CHECKPOINT_SPACING, Slot, pause};
use std::sync::Arc;
use vblank_rom::Rom;
use vblank_rom::isa::{INSTRUCTION_BYTES, Instruction, Reg};
use vblank_rom::memory::{ROM, WRITABLE};

/// A ROM's code.
#[derive(Clone)]
pub(super) struct Code {
    /// One for each word of code, then one that pauses.
    pub slots: Arc<[Slot]>,
    pub rom: Rom,
    /// The address of the first slot.
    start: u32,
    words: usize,
}

impl Code {
    /// A slot that `stands_alone` is never run by the handler of the slot before it.
    pub fn new(rom: &Rom, stands_alone: impl Fn(usize) -> bool) -> Self {
        let (start, end) = (rom.code().start, rom.code().end());
        let mut code = Self {
            slots: Arc::default(),
            rom: rom.clone(),
            start,
            words: (rom.code().size / INSTRUCTION_BYTES) as usize,
        };
        // The word at `end` is not code, so the last slot pauses.
        let addresses = (start..=end).step_by(INSTRUCTION_BYTES as usize);
        let (kinds, mut slots): (Vec<_>, Vec<_>) = addresses
            .map(|address| {
                let (kind, operands) = code.decode(address).unzip();
                let (handler, operands) = (pause, operands.unwrap_or_default());
                (kind, Slot { handler, operands })
            })
            .unzip();
        for index in 0..code.words {
            let (written, next) = (slots[index].operands.rd, &mut slots[index + 1].operands);
            // Only `rs1` can be forwarded.
            if next.rs2 == written && kinds[index + 1].is_some_and(Kind::commutes) {
                std::mem::swap(&mut next.rs1, &mut next.rs2);
            }
            let checkpoint = (index + 1)
                .next_multiple_of(CHECKPOINT_SPACING)
                .min(kinds.len());
            let ahead = match kinds[index..checkpoint] {
                [first, _, ..] if stands_alone(index + 1) => &[first, None],
                ref ahead => ahead,
            };
            slots[index].handler = fuse::handler(ahead, next.rs1 == written);
        }
        code.slots = slots.into();
        code
    }

    /// The word at an address, if an instruction can be there.
    #[inline]
    pub fn fetch(&self, address: u32) -> Option<u32> {
        self.index_of(address)?;
        let bytes = self.rom.memory()[(address - ROM.start) as usize..].first_chunk()?;
        Some(u32::from_le_bytes(*bytes))
    }

    /// The slot for an address, if an instruction can be there.
    #[inline(always)]
    pub fn index_of(&self, address: u32) -> Option<usize> {
        let index = address.wrapping_sub(self.start).rotate_right(2) as usize;
        (index < self.words).then_some(index)
    }

    pub fn address_of(&self, index: usize) -> u32 {
        self.start + index as u32 * INSTRUCTION_BYTES
    }

    /// Whether a slot's instruction is left to `step`.
    pub fn pauses_at(&self, index: usize) -> bool {
        self.decode(self.address_of(index)).is_none()
    }

    /// The operation at an address, unless it is one for `step`.
    fn decode(&self, address: u32) -> Option<(Kind, Operands)> {
        const NONE: Reg = Reg::ZERO;
        let constant = |rd, value| (Kind::Constant, Operands::new(rd, NONE, NONE, value));
        let in_memory = |offset: i32| (offset as u32).wrapping_sub(WRITABLE.start);
        // The cursor's safety rests on this check.
        let in_slots = |offset: i32| {
            self.index_of(address.wrapping_add_signed(offset))?;
            Some((offset / INSTRUCTION_BYTES as i32 * size_of::<Slot>() as i32) as u32)
        };
        Some(match Instruction::decode(self.fetch(address)?)? {
            Instruction::Lui { rd, value } => constant(rd, value),
            Instruction::Auipc { rd, value } => constant(rd, address.wrapping_add(value)),
            Instruction::Fence => constant(NONE, 0),
            Instruction::OpImm { op, rd, rs1, imm } => match rs1 {
                Reg::ZERO => constant(rd, op.apply(0, imm as u32)),
                _ => (Kind::AluImm(op), Operands::new(rd, rs1, NONE, imm as u32)),
            },
            Instruction::Op { op, rd, rs1, rs2 } => (Kind::Alu(op), Operands::new(rd, rs1, rs2, 0)),
            Instruction::Load {
                width,
                rd,
                rs1,
                offset,
            } => (
                Kind::Load(width),
                Operands::new(rd, rs1, NONE, in_memory(offset)),
            ),
            Instruction::Store {
                width,
                rs1,
                rs2,
                offset,
            } => (
                Kind::Store(width),
                Operands::new(NONE, rs1, rs2, in_memory(offset)),
            ),
            Instruction::Branch {
                condition,
                rs1,
                rs2,
                offset,
            } => (
                Kind::Branch(condition),
                Operands::new(NONE, rs1, rs2, in_slots(offset)?),
            ),
            Instruction::Jal { rd, offset } => match rd {
                Reg::ZERO => (Kind::Jump, Operands::new(rd, NONE, NONE, in_slots(offset)?)),
                Reg::RA => (Kind::Call, Operands::call(address, in_slots(offset)?)),
                _ => return None,
            },
            Instruction::RET => (Kind::Return, Operands::new(NONE, Reg::RA, NONE, 0)),
            Instruction::Jalr { rd, rs1, offset } => match rd {
                Reg::ZERO => (
                    Kind::JumpIndirect,
                    Operands::new(rd, rs1, NONE, offset as u32),
                ),
                Reg::RA => {
                    let packed = (offset << 8) as u32 | u32::from(rs1.number());
                    (Kind::CallIndirect, Operands::call(address, packed))
                }
                _ => return None,
            },
            Instruction::Ecall | Instruction::Ebreak => return None,
        })
    }
}

//! Call-frame information, derived from the machine code so that it cannot disagree with it.

use crate::isa::{INSTRUCTION_BYTES, Instruction, Reg};
use crate::registers::{RegisterSet, Registers, Value};
use crate::{RomImage, Symbol};
use gimli::write::{
    Address, CallFrameInstruction, CommonInformationEntry, FrameDescriptionEntry, FrameTable,
};
use gimli::{Encoding, Format, Register};

/// How to find the caller just before an instruction runs.
#[derive(Clone, Copy, Default, PartialEq)]
struct Frame {
    /// The bytes that the routine has taken from the stack.
    depth: u32,
    /// Where the return address is saved, from the caller's `sp`.
    saved_return: Option<i32>,
}

/// The unwinding rules for these routines, which lie within the image's code.
pub(super) fn table(image: &RomImage, functions: &[&Symbol]) -> FrameTable {
    let number = |register: Reg| Register(register.number().into());
    let return_address = number(Reg::RA);
    let encoding = Encoding {
        format: Format::Dwarf32,
        version: 1,
        address_size: 4,
    };
    let mut common = CommonInformationEntry::new(encoding, 1, -1, return_address);
    common.add_instruction(CallFrameInstruction::Cfa(number(Reg::SP), 0));
    common.add_instruction(CallFrameInstruction::SameValue(return_address));
    let mut table = FrameTable::default();
    let common = table.add_cie(common);

    for function in functions {
        let mut rules =
            FrameDescriptionEntry::new(Address::Constant(function.address.into()), function.size);
        if function.address == image.entry {
            // This is where a backtrace ends.
            rules.add_instruction(0, CallFrameInstruction::Undefined(return_address));
        }
        let mut current = Frame::default();
        let offsets = (0..).step_by(INSTRUCTION_BYTES as usize);
        for (offset, frame) in offsets.zip(frames(function.address, &instructions(image, function)))
        {
            let frame = frame.unwrap_or(current);
            if frame.depth != current.depth {
                rules.add_instruction(offset, CallFrameInstruction::CfaOffset(frame.depth as i32));
            }
            if frame.saved_return != current.saved_return && function.address != image.entry {
                let rule = match frame.saved_return {
                    Some(slot) => CallFrameInstruction::Offset(return_address, slot),
                    None => CallFrameInstruction::SameValue(return_address),
                };
                rules.add_instruction(offset, rule);
            }
            current = frame;
        }
        table.add_fde(common, rules);
    }
    table
}

fn instructions(image: &RomImage, function: &Symbol) -> Vec<Option<Instruction>> {
    let code = image
        .segments
        .iter()
        .find(|segment| segment.executable && !segment.bytes.is_empty());
    let bytes = code.map_or(&[][..], |code| {
        &code.bytes[(function.address - code.address) as usize..][..function.size as usize]
    });
    let (words, _) = bytes.as_chunks();
    words
        .iter()
        .map(|&word| Instruction::decode(u32::from_le_bytes(word)))
        .collect()
}

/// The frame at each instruction. The stack has one depth at each address, so the first path to
/// reach an instruction is as good as any.
fn frames(start: u32, code: &[Option<Instruction>]) -> Vec<Option<Frame>> {
    let mut frames = vec![None; code.len()];
    let mut pending = vec![(start, Registers::at_entry())];
    let mut at_table_jump = None;
    let mut unreached = 0;
    loop {
        let (mut address, mut registers) = match (pending.pop(), &at_table_jump) {
            (Some(path), _) => path,
            // Whatever no branch leads to is a case of a jump table.
            (None, Some(registers)) if unreached < code.len() => {
                unreached += 1;
                (
                    start + (unreached as u32 - 1) * INSTRUCTION_BYTES,
                    Registers::clone(registers),
                )
            }
            (None, _) => return frames,
        };
        loop {
            let index = (address.wrapping_sub(start) / INSTRUCTION_BYTES) as usize;
            let (Some(frame @ None), Some(&Some(instruction)), Some(depth)) = (
                frames.get_mut(index),
                code.get(index),
                registers.stack_depth(),
            ) else {
                break;
            };
            *frame = Some(Frame {
                depth,
                saved_return: registers.saved_return(),
            });
            let mut next = address + INSTRUCTION_BYTES;
            match instruction {
                Instruction::Branch { offset, .. } => {
                    pending.push((address.wrapping_add_signed(offset), registers.clone()))
                }
                Instruction::Jal { rd: Reg::RA, .. } | Instruction::Jalr { rd: Reg::RA, .. } => {
                    registers.forget(RegisterSet::ALL)
                }
                Instruction::Jal { offset, .. } => next = address.wrapping_add_signed(offset),
                Instruction::RET | Instruction::Ebreak => break,
                Instruction::Ecall
                    if registers
                        .console_call()
                        .is_some_and(|call| call.ends_the_run()) =>
                {
                    break;
                }
                Instruction::Jalr { rs1, offset, .. } => match registers[rs1] {
                    Value::Constant(base) => next = base.wrapping_add_signed(offset),
                    _ => {
                        at_table_jump = Some(registers);
                        break;
                    }
                },
                _ => registers.apply(address, instruction),
            }
            address = next;
        }
    }
}

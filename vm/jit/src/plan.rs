//! What is settled before any code is written: which instructions are translated, where blocks
//! begin, what they cost, and which registers are the busiest.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use vblank_rom::isa::{INSTRUCTION_BYTES, Instruction, Reg};
use vblank_rom::memory::Region;
use vblank_rom::{Rom, cycles};

/// The interpreter runs a block that the cycles do not cover, so none may be long.
const LONGEST_BLOCK: usize = 256;

/// What a console that is held to a proof needs before some instructions, by their indices.
pub type Probes = BTreeMap<usize, Probe>;

/// What happens just before one instruction. If the run stops there, none of it has, unless that
/// instruction is about to fault.
#[derive(Clone, Debug, Default)]
pub struct Probe {
    /// Always stop.
    pub stops: bool,
    /// Stop if fewer calls are in progress than [`watched_depth`](crate::Machine::watched_depth).
    pub watches_depth: bool,
    /// Indices into [`trips`](crate::Machine::trips), each with a limit. Stop if any is over its
    /// limit, and otherwise zero them all.
    pub settles: Vec<(usize, u64)>,
    /// Add one to the count of trips that has this instruction's index.
    pub counts: bool,
}

/// A word of code.
#[derive(Clone, Copy)]
pub struct Word {
    /// `None` if it is left to the interpreter.
    pub instruction: Option<Instruction>,
    /// The index that it jumps to, if it is a direct jump or a branch to a word of code.
    pub target: Option<usize>,
    pub begins_block: bool,
    /// The cycles from here to the end of its block.
    pub rest: u32,
}

/// The index of the word at an address, if there is one.
pub fn index_of(code: Region, address: u32) -> Option<usize> {
    let index = address.wrapping_sub(code.start).rotate_right(2);
    (index < code.size / INSTRUCTION_BYTES).then_some(index as usize)
}

pub fn address_of(code: Region, index: usize) -> u32 {
    code.start + index as u32 * INSTRUCTION_BYTES
}

/// Every word of the code, and then one that stops a run off its end.
pub fn words(rom: &Rom, probes: &Probes) -> Vec<Word> {
    let count = (rom.code().size / INSTRUCTION_BYTES) as usize;
    let mut words = Vec::from_iter((0..=count).map(|index| decode(rom, index)));
    // A console call mostly stops the run, which must not happen once its probe has had effects.
    let is_call =
        |index| rom.instruction_at(address_of(rom.code(), index)) == Some(Instruction::Ecall);
    for (&index, _) in probes
        .iter()
        .filter(|&(&at, probe)| probe.stops || is_call(at))
    {
        (words[index].instruction, words[index].target) = (None, None);
    }
    for index in 0..count {
        let word = words[index];
        let may_leave = matches!(word.instruction, None | Some(Instruction::Jalr { .. }));
        words[index + 1].begins_block |= may_leave || word.target.is_some();
        if let Some(target) = word.target {
            words[target].begins_block = true;
        }
    }
    for index in (0..count).rev() {
        let next = words[index + 1];
        let after = if next.begins_block { 0 } else { next.rest };
        let word = &mut words[index];
        word.rest = word.instruction.map_or(0, |it| cycles::of(it) + after);
    }
    words
}

fn decode(rom: &Rom, index: usize) -> Word {
    let (code, address) = (rom.code(), address_of(rom.code(), index));
    let instruction = index_of(code, address).and_then(|_| rom.instruction_at(address));
    let target = |offset| index_of(code, address.wrapping_add_signed(offset));
    let (instruction, target) = match instruction {
        Some(Instruction::Jal { offset, .. }) => (target(offset).and(instruction), target(offset)),
        // One that leads nowhere faults only if it is taken, and a frame may pass a million.
        Some(Instruction::Branch { offset, .. }) => (instruction, target(offset)),
        Some(Instruction::Ebreak) => (None, None),
        _ => (instruction, None),
    };
    Word {
        instruction,
        target,
        begins_block: index.is_multiple_of(LONGEST_BLOCK),
        rest: 0,
    }
}

/// The registers but `zero`, the most used first. A use counts for more in each loop around it.
pub fn busiest_registers(words: &[Word]) -> Vec<Reg> {
    const DEEPEST: i32 = 3;
    // Several jumps back to one header make one loop.
    let mut loop_ends = BTreeMap::new();
    for (index, word) in words.iter().enumerate() {
        let is_call = matches!(word.instruction, Some(Instruction::Jal { rd: Reg::RA, .. }));
        if let Some(header) = word.target.filter(|&target| target <= index && !is_call) {
            loop_ends.insert(header, index);
        }
    }
    let mut deepening = vec![0; words.len()];
    for (header, end) in loop_ends {
        deepening[header] += 1;
        deepening[end + 1] -= 1;
    }
    let (mut uses, mut depth) = ([0_u64; Reg::COUNT], 0);
    for (word, deepening) in words.iter().zip(deepening) {
        depth += deepening;
        for register in word.instruction.into_iter().flat_map(registers) {
            uses[register.index()] += 1 << (2 * depth.min(DEEPEST));
        }
    }
    let mut registers = Vec::from_iter(Reg::all().filter(|&register| register != Reg::ZERO));
    registers.sort_by_key(|register| Reverse(uses[register.index()]));
    registers
}

fn registers(instruction: Instruction) -> [Reg; 3] {
    use Instruction::*;
    const NONE: Reg = Reg::ZERO;
    match instruction {
        Lui { rd, .. } | Auipc { rd, .. } | Jal { rd, .. } => [rd, NONE, NONE],
        Jalr { rd, rs1, .. } | Load { rd, rs1, .. } | OpImm { rd, rs1, .. } => [rd, rs1, NONE],
        Branch { rs1, rs2, .. } | Store { rs1, rs2, .. } => [rs1, rs2, NONE],
        Op { rd, rs1, rs2, .. } => [rd, rs1, rs2],
        Fence | Ecall | Ebreak => [NONE; 3],
    }
}

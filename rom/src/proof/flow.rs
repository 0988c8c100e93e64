//! Rebuilds a routine's control-flow graph from its machine code.
//!
//! Where a jump or console call leads depends on the registers, and what the registers hold depends
//! on the graph, so both are found together: a block is walked again whenever less becomes known at
//! its start. When that settles, each block's knowledge holds on every edge into it, so by
//! induction it holds on every run, and no run leaves the graph.

use super::checker::{Arguments, Checker};
use super::obstacle::{Fuel, Reason, Stuck};
use crate::isa::{Condition, INSTRUCTION_BYTES, Instruction, Reg};
use crate::registers::{RegisterSet, Registers, Value};
use crate::{Call, cycles};
use std::collections::{BTreeMap, BTreeSet};

/// Stands for every address that is not code. Running it is a fault.
const NOWHERE: u32 = 0;
/// The fuel for copying or comparing the registers along an edge.
const EDGE_FUEL: u64 = 8;
/// A routine with more blocks than this does not keep their registers, to save memory.
const MOST_BLOCKS_KEPT: usize = 20_000;

/// Instructions that run one after another.
#[derive(Default)]
pub(super) struct Block {
    pub start: u32,
    /// The address of its last instruction.
    pub last: u32,
    pub cycles: u64,
    /// The most stack that the routine itself holds during it.
    pub deepest_stack: u32,
    pub effect: Effect,
    /// The registers that it can change, itself or through a callee.
    pub changes: RegisterSet,
    /// Those that its callee can change.
    pub callee_changes: RegisterSet,
    /// Those that may not be as they came, if it returns.
    pub unrestored: RegisterSet,
    /// What its callee is sure to be given.
    pub arguments: Arguments,
    /// The lowest place on the stack that it makes a pointer to, from the caller's `sp`.
    pub lowest_pointer: Option<i32>,
    pub known_at_start: Option<Box<Registers>>,
    /// Addresses while the graph is explored, and then positions in the list of blocks.
    pub successors: Vec<u32>,
}

impl Block {
    pub fn returns(&self) -> bool {
        matches!(
            self.effect,
            Effect::Return | Effect::Call { tail: true, .. }
        )
    }

    /// The comparison that has held, if the block's `last` instruction has led to this successor.
    pub fn test_before(
        &self,
        successor: &Self,
        last: Instruction,
    ) -> Option<(Condition, Reg, Reg)> {
        let Instruction::Branch {
            condition,
            rs1,
            rs2,
            offset,
        } = last
        else {
            return None;
        };
        let is_taken = successor.start != self.last + INSTRUCTION_BYTES;
        let condition = if is_taken {
            condition
        } else {
            condition.negated()
        };
        (offset != INSTRUCTION_BYTES as i32).then_some((condition, rs1, rs2))
    }
}

/// What a block's last instruction does, besides choosing a successor.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Effect {
    #[default]
    None,
    /// Runs a routine with this much stack held, then returns too if it is a tail call.
    Call {
        callee: u32,
        stack: u32,
        tail: bool,
    },
    /// Copies or fills, with its size if that is a constant.
    Transfer(Option<u32>),
    EndFrame,
    Return,
    /// Exits or faults.
    Stop,
}

/// The blocks of the routine at `entry` in reverse postorder, so that the first is the entry and
/// only a loop's closing edge leads backwards.
pub(super) fn blocks(
    checker: &mut Checker<'_>,
    entry: u32,
    at_entry: &Registers,
) -> Result<Vec<Block>, Stuck> {
    let mut explorer = Explorer {
        checker,
        entry,
        nodes: BTreeMap::new(),
        pending: BTreeSet::new(),
    };
    let entry = explorer.arrive(entry, None, at_entry.clone())?;
    while let Some(start) = explorer.pending.pop_first() {
        explorer.walk(start)?;
    }
    let keep = explorer.nodes.len() <= MOST_BLOCKS_KEPT;
    let blocks = explorer.nodes.into_iter().map(|(start, node)| {
        let known_at_start = keep.then_some(node.registers);
        (
            start,
            Block {
                known_at_start,
                ..node.block
            },
        )
    });
    Ok(in_reverse_postorder(blocks.collect(), entry))
}

/// An edge, named by the instruction that it leaves and by whether that jumps.
type Edge = (u32, bool);

struct Node {
    block: Block,
    registers: Box<Registers>,
    /// The edge into the block, for as long as only one is known.
    only_edge: Option<Edge>,
}

struct Explorer<'a, 'rom> {
    checker: &'a mut Checker<'rom>,
    entry: u32,
    nodes: BTreeMap<u32, Node>,
    pending: BTreeSet<u32>,
}

/// How a block ends: its effect, and each way on with what is known along it.
type Ending = (Effect, Vec<(Target, Registers)>);

enum Target {
    Next,
    Jump(u32),
    /// The words of a table in the ROM, each plus an offset.
    Table {
        table: u32,
        count: u32,
        offset: i32,
    },
}

impl Explorer<'_, '_> {
    /// Follows an edge to `target`, and gives the start of the block there.
    fn arrive(
        &mut self,
        target: u32,
        edge: Option<Edge>,
        registers: Registers,
    ) -> Result<u32, Stuck> {
        self.checker.fuel.spend(EDGE_FUEL, self.entry)?;
        let is_code =
            self.checker.rom.code().contains(target) && target.is_multiple_of(INSTRUCTION_BYTES);
        let (start, mut registers) = match is_code {
            true => (target, registers),
            false => (NOWHERE, Registers::at_entry()),
        };
        if let Some(node) = self.nodes.get_mut(&start) {
            // News along a block's only edge replaces the old. That keeps a range test's result,
            // which is a constant on a loop's first trip and a range after it. Every cycle has a
            // block with two edges in, where knowledge only shrinks, so the walk still ends.
            if node.only_edge.is_none() || node.only_edge != edge {
                node.only_edge = None;
                registers.meet(&node.registers);
            }
            if *node.registers != registers {
                *node.registers = registers;
                self.pending.insert(start);
            }
            return Ok(start);
        }

        self.checker.fuel.spend(Fuel::RECORD, self.entry)?;
        if let Some((&earlier, node)) = self.nodes.range(..start).next_back()
            && node.block.last >= start
        {
            self.pending.insert(earlier);
        }
        let node = Node {
            block: Block::default(),
            registers: registers.into(),
            only_edge: edge,
        };
        self.nodes.insert(start, node);
        self.pending.insert(start);
        Ok(start)
    }

    fn walk(&mut self, start: u32) -> Result<(), Stuck> {
        let mut registers = Registers::clone(&self.nodes[&start].registers);
        let next_block = self.nodes.range(start + 1..).next().map(|(&next, _)| next);
        let mut block = Block {
            start,
            last: start,
            ..Block::default()
        };
        let (effect, ways) = loop {
            let address = block.last;
            self.checker.fuel.spend(1, address)?;
            let stack = registers
                .stack_depth()
                .ok_or(Reason::UnknownStack.at(address))?;
            block.deepest_stack = block.deepest_stack.max(stack);
            let instruction = self
                .checker
                .rom
                .instruction_at(address)
                .unwrap_or(Instruction::Ebreak);
            block.cycles += u64::from(cycles::of(instruction));
            block.changes = block.changes | RegisterSet::changed_by(instruction);
            let pointer = registers.stack_pointer_made(instruction);
            block.lowest_pointer = block.lowest_pointer.into_iter().chain(pointer).min();
            if let Some(ending) = self.ending(address, instruction, &registers, stack)? {
                block.unrestored = registers.unrestored();
                block.arguments = Arguments::in_registers(&registers);
                break ending;
            }
            registers.apply(address, instruction);
            if next_block == Some(address + INSTRUCTION_BYTES) {
                break (Effect::None, vec![(Target::Next, registers)]);
            }
            block.last += INSTRUCTION_BYTES;
        };

        if let Effect::Call { callee, .. } = effect {
            block.callee_changes = self.checker.summary(callee, block.last)?.changes;
            block.changes = block.changes | block.callee_changes;
            block.unrestored = block.unrestored | block.callee_changes;
        }

        // An edge may lead into this very block, so its extent must be on record first.
        let last = block.last;
        block.effect = effect;
        self.block_mut(start).last = last;
        for (target, registers) in ways {
            let edge = Some((last, !matches!(target, Target::Next)));
            for target in self.addresses(target, last)? {
                block
                    .successors
                    .push(self.arrive(target, edge, registers.clone())?);
            }
        }
        *self.block_mut(start) = block;
        Ok(())
    }

    fn block_mut(&mut self, start: u32) -> &mut Block {
        let node = self.nodes.get_mut(&start);
        &mut node
            .expect("a block is walked only after an edge reaches it")
            .block
    }

    fn addresses(&mut self, target: Target, from: u32) -> Result<Vec<u32>, Stuck> {
        match target {
            Target::Next => Ok(vec![from + INSTRUCTION_BYTES]),
            Target::Jump(address) => Ok(vec![address]),
            Target::Table {
                table,
                count,
                offset,
            } => {
                let bytes = self.checker.rom.read(table, count.saturating_mul(4));
                let (words, _) = bytes.ok_or(Reason::IndirectJump.at(from))?.as_chunks();
                self.checker
                    .fuel
                    .spend(u64::from(count) * EDGE_FUEL, from)?;
                let targets = words
                    .iter()
                    .map(|&word| jump_target(u32::from_le_bytes(word), offset));
                Ok(BTreeSet::from_iter(targets).into_iter().collect())
            }
        }
    }

    /// How this instruction ends its block, if it does.
    fn ending(
        &mut self,
        address: u32,
        instruction: Instruction,
        registers: &Registers,
        stack: u32,
    ) -> Result<Option<Ending>, Stuck> {
        let (link, target) = match instruction {
            Instruction::Ebreak => return Ok(Some((Effect::Stop, Vec::new()))),
            Instruction::Ecall => return self.console_call(address, registers),
            Instruction::Branch {
                condition,
                rs1,
                rs2,
                offset,
            } => {
                let taken = (Target::Jump(address.wrapping_add_signed(offset)), condition);
                let ways = [taken, (Target::Next, condition.negated())]
                    .into_iter()
                    .filter_map(|(target, condition)| {
                        Some((target, registers.given(condition, rs1, rs2)?))
                    });
                return Ok(Some((Effect::None, ways.collect())));
            }
            Instruction::Jal { rd, offset } => {
                (rd, Target::Jump(address.wrapping_add_signed(offset)))
            }
            Instruction::Jalr { rd, rs1, offset } => match registers[rs1] {
                Value::Constant(base) => (rd, Target::Jump(jump_target(base, offset))),
                _ if rd == Reg::RA => return Err(Reason::IndirectCall.at(address)),
                Value::Entry {
                    table,
                    count,
                    offset: added,
                } => (
                    rd,
                    Target::Table {
                        table,
                        count: count.into(),
                        offset: offset.wrapping_add_unsigned(added),
                    },
                ),
                Value::RETURN_ADDRESS if offset == 0 && stack == 0 && rd == Reg::ZERO => {
                    return Ok(Some((Effect::Return, Vec::new())));
                }
                Value::RETURN_ADDRESS if stack != 0 => return Err(Reason::UnknownStack.at(address)),
                _ => return Err(Reason::IndirectJump.at(address)),
            },
            _ => return Ok(None),
        };

        let mut after = registers.clone();
        if let Target::Jump(callee) = target {
            let tail = link == Reg::ZERO
                && stack == 0
                && registers[Reg::RA] == Value::RETURN_ADDRESS
                && self.is_another_routine(callee);
            if tail || link == Reg::RA {
                if !self.checker.has_global_pointer(registers) {
                    return Err(Reason::MovedGlobalPointer.at(address));
                }
                let summary = self.checker.summary(callee, address)?;
                after.forget(summary.changes | RegisterSet::changed_by(instruction));
                let returns = summary.span.passes();
                let ways = (returns && !tail).then_some((Target::Next, after));
                return Ok(Some((
                    Effect::Call {
                        callee,
                        stack,
                        tail,
                    },
                    ways.into_iter().collect(),
                )));
            }
        }
        after.set(link, Value::Constant(address + INSTRUCTION_BYTES));
        Ok(Some((Effect::None, vec![(target, after)])))
    }

    fn is_another_routine(&self, address: u32) -> bool {
        let routine = self.checker.rom.function_at(address);
        address != self.entry && routine.is_some_and(|routine| routine.address == address)
    }

    fn console_call(&self, address: u32, registers: &Registers) -> Result<Option<Ending>, Stuck> {
        let Value::Constant(number) = registers[Call::NUMBER_REGISTER] else {
            return Err(Reason::UnknownConsoleCall.at(address));
        };
        let effect = match Call::from_number(number) {
            Some(Call::Log) => return Ok(None),
            Some(Call::Exit | Call::Fault) | None => return Ok(Some((Effect::Stop, Vec::new()))),
            Some(Call::Frame) => Effect::EndFrame,
            Some(Call::Copy | Call::Fill) => {
                Effect::Transfer(match registers[Call::SIZE_REGISTER] {
                    Value::Constant(bytes) => Some(bytes),
                    _ => None,
                })
            }
        };
        Ok(Some((effect, vec![(Target::Next, registers.clone())])))
    }
}

fn jump_target(base: u32, offset: i32) -> u32 {
    base.wrapping_add_signed(offset) & !1
}

/// Orders the blocks that `entry` reaches, and turns their successors into positions.
fn in_reverse_postorder(mut unvisited: BTreeMap<u32, Block>, entry: u32) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut path = Vec::from_iter(unvisited.remove(&entry).map(|block| (block, 0)));
    while let Some((block, next)) = path.pop() {
        let Some(successor) = block.successors.get(next) else {
            blocks.push(block);
            continue;
        };
        let successor = unvisited.remove(successor);
        path.push((block, next + 1));
        path.extend(successor.map(|block| (block, 0)));
    }
    blocks.reverse();
    let positions: BTreeMap<_, _> = blocks.iter().map(|block| block.start).zip(0..).collect();
    for successor in blocks.iter_mut().flat_map(|block| &mut block.successors) {
        *successor = positions[successor];
    }
    blocks
}

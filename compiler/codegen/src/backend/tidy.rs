//! Work on machine code before its registers are allocated.

use super::machine::*;
use crate::analysis::{Graph, Loops};
use crate::edit::Renaming;
use crate::ir::{BlockId, Value};
use std::collections::BTreeMap;
use vblank_rom::isa::{AluOp, Instruction, Reg};

/// Drops the steps that selection looked through. Uses come later than definitions, so one
/// backward sweep finds them all.
pub fn sweep(routine: &mut Routine) {
    let mut used = vec![false; routine.value_count as usize];
    for block in routine.blocks.iter_mut().rev() {
        block
            .arguments
            .iter()
            .for_each(|value| used[value.index()] = true);
        block.steps.reverse();
        block.steps.retain(|step| {
            let pure = matches!(
                step.action,
                Action::Literal(_) | Action::Op(_) | Action::OpImm(..)
            );
            let needed = !pure || used[step.outputs[0].index()];
            if needed {
                step.reads().for_each(|value| used[value.index()] = true);
            }
            needed
        });
        block.steps.reverse();
    }
}

/// Puts off each `y = x + n` until `y` is needed, so that a loop's old and new cursors are not
/// live together and can share a register.
pub fn delay_increments(routine: &mut Routine) {
    for block in &mut routine.blocks {
        let steps = std::mem::take(&mut block.steps);
        let last = steps.len() - 1;
        let mut waiting: Vec<Step> = Vec::new();
        for (index, step) in steps.into_iter().enumerate() {
            let barrier = index == last || step.has_fixed_registers();
            let is_due = |early: &mut Step| barrier || step.inputs.contains(&early.outputs[0]);
            block.steps.extend(waiting.extract_if(.., is_due));
            match step.action {
                Action::OpImm(AluOp::Add, _) => waiting.push(step),
                _ => block.steps.push(step),
            }
        }
    }
}

/// Copies a value to or from a register of the calling convention if it is busier elsewhere.
/// Otherwise the allocator may settle a clash over that register with a move inside the loop.
pub fn shield_loops(routine: &mut Routine, frequencies: &[u64]) {
    let mut heat = vec![0; routine.value_count as usize];
    for (block, &frequency) in routine.blocks.iter().zip(frequencies) {
        let outputs = block
            .steps
            .iter()
            .flat_map(|step| &step.outputs)
            .chain(&block.parameters);
        for value in block.reads().chain(outputs.copied()) {
            heat[value.index()] = frequency.max(heat[value.index()]);
        }
    }
    let mut steps = routine.blocks.iter().flat_map(|block| &block.steps);
    let makes_calls =
        steps.any(|step| matches!(step.action, Action::Call(_) | Action::Console(..)));
    for (block, &frequency) in routine.blocks.iter_mut().zip(frequencies) {
        for mut step in std::mem::take(&mut block.steps) {
            let (fixed, location) = (step.has_fixed_registers(), step.location);
            let is_hot = |value: &&mut Value| fixed && heat[value.index()] / 4 > frequency;
            let mut replace = |value: &mut Value| {
                routine.value_count += 1;
                (
                    std::mem::replace(value, Value(routine.value_count - 1)),
                    *value,
                )
            };
            let copy = |from, to| Step::new(Action::OpImm(AluOp::Add, 0), &[to], &[from], location);
            let inputs = step.inputs.iter_mut().filter(is_hot).map(&mut replace);
            block.steps.extend(inputs.map(|(old, new)| copy(old, new)));
            let outputs = step
                .outputs
                .iter_mut()
                .filter(|value| makes_calls && is_hot(value));
            let after: Vec<_> = outputs
                .map(replace)
                .map(|(old, new)| copy(new, old))
                .collect();
            block.steps.push(step);
            block.steps.extend(after);
        }
    }
}

/// The most registers that each block needs at once, counting those that its callees use.
pub fn pressure(routine: &Routine, graph: &Graph, callees: &[Summary]) -> Vec<u32> {
    let mut seen = vec![u32::MAX; routine.value_count as usize];
    let live_out = live_out(routine, graph);
    let of_block = |((mark, block), live_out): ((u32, &Block), Vec<Value>)| {
        let mut live = 0;
        for value in live_out.iter().chain(&block.arguments) {
            live += u32::from(std::mem::replace(&mut seen[value.index()], mark) != mark);
        }
        let mut most = live;
        for step in block.steps.iter().rev() {
            live -= step
                .outputs
                .iter()
                .filter(|value| seen[value.index()] == mark)
                .count() as u32;
            most = most.max(match step.action {
                Action::Call(callee) => live + callees[callee.index()].clobbers.len(),
                Action::Console(..) => live + step.inputs.len() as u32 + 1,
                _ => live + step.outputs.len() as u32,
            });
            for value in step.reads() {
                live += u32::from(std::mem::replace(&mut seen[value.index()], mark) != mark);
            }
        }
        most.max(live)
    };
    (0..)
        .zip(&routine.blocks)
        .zip(live_out)
        .map(of_block)
        .collect()
}

fn live_out(routine: &Routine, graph: &Graph) -> Vec<Vec<Value>> {
    let mut homes = vec![0; routine.value_count as usize];
    let mut distant_uses = Vec::new();
    for (id, block) in (0..).zip(&routine.blocks) {
        let outputs = block.steps.iter().flat_map(|step| &step.outputs);
        outputs
            .chain(&block.parameters)
            .for_each(|value| homes[value.index()] = id);
        let distant = block.reads().filter(|value| homes[value.index()] != id);
        distant_uses.extend(distant.map(|value| (value, BlockId(id))));
    }
    distant_uses.sort_unstable();
    distant_uses.dedup();
    let mut live_out = vec![Vec::new(); routine.blocks.len()];
    let mut pending = Vec::new();
    for (value, block) in distant_uses {
        pending.push(block);
        while let Some(block) = pending.pop() {
            for &from in graph.predecessors(block) {
                if live_out[from.index()].last() != Some(&value) {
                    live_out[from.index()].push(value);
                    pending.extend((from.0 != homes[value.index()]).then_some(from));
                }
            }
        }
    }
    live_out
}

/// Makes each loop's literals before the loop, for as long as there are registers to spare.
pub fn hoist_literals(
    routine: &mut Routine,
    graph: &Graph,
    loops: &Loops,
    frequencies: &[u64],
    pressure: &mut [u32],
) {
    // What is handed over would need a move, which costs as much as it saves.
    let mut handed_over = vec![false; routine.value_count as usize];
    for block in &routine.blocks {
        let fixed = block.steps.iter().filter(|step| step.has_fixed_registers());
        let values = fixed
            .flat_map(Step::reads)
            .chain(block.arguments.iter().copied());
        values.for_each(|value| handed_over[value.index()] = true);
    }
    let movable = |step: &Step| match step.action {
        Action::Literal(literal) if !handed_over[step.outputs[0].index()] => Some(literal),
        _ => None,
    };
    let mut renaming = Renaming::default();
    for this in &loops.all {
        if routine.blocks[this.header.index()]
            .bound
            .is_none_or(|bound| bound.trips < 2)
        {
            continue;
        }
        let mut savings: BTreeMap<Literal, u64> = BTreeMap::new();
        for id in &this.blocks {
            for literal in routine.blocks[id.index()].steps.iter().filter_map(movable) {
                let saving = savings.entry(literal).or_default();
                *saving =
                    saving.saturating_add(frequencies[id.index()].saturating_mul(cost(literal)));
            }
        }
        let mut chosen: Vec<_> = savings.into_iter().collect();
        chosen.sort_by_key(|&(_, saving)| std::cmp::Reverse(saving));
        let busiest = this
            .blocks
            .iter()
            .map(|id| pressure[id.index()])
            .max()
            .unwrap_or(0);
        chosen.truncate((REGISTERS.len() as u32 - 1).saturating_sub(busiest) as usize);
        let mut hoisted: Vec<Step> = Vec::new();
        for id in &this.blocks {
            pressure[id.index()] += chosen.len() as u32;
            let is_chosen = |step: &mut Step| {
                movable(step).is_some_and(|literal| chosen.iter().any(|(it, _)| *it == literal))
            };
            for step in routine.blocks[id.index()].steps.extract_if(.., is_chosen) {
                match hoisted.iter().find(|first| first.action == step.action) {
                    Some(first) => renaming.set(step.outputs[0], first.outputs[0]),
                    None => hoisted.push(step),
                }
            }
        }
        let preheader = &mut routine.blocks[graph.dominator(this.header).index()].steps;
        let end = preheader.len() - 1;
        preheader.splice(end..end, hoisted);
    }
    for step in routine.blocks.iter_mut().flat_map(|block| &mut block.steps) {
        step.inputs
            .iter_mut()
            .for_each(|value| *value = renaming.get(*value));
    }
}

fn cost(literal: Literal) -> u64 {
    match literal {
        Literal::Number(number) => {
            Instruction::load_immediate(Reg::A0, number as u32).count() as u64
        }
        Literal::Slot(..) | Literal::Undefined => 1,
    }
}

//! Inlining. A call is replaced where it runs often for the size of its callee. A long-running
//! callee stays a routine, which costs little and keeps its name in budgets and profiles.

use super::cost;
use crate::analysis::{Graph, Loops};
use crate::ir::*;
use rustc_hash::FxHashMap;

/// No larger than the code that calls it.
const TINY: usize = 16;
const LARGEST_CALLER: usize = 4000;
/// Beside this many cycles a call's own cost is nothing.
const LONG_RUNNING: u64 = 1500;
/// Slots this large stay in memory, so inlined bodies, which never overlap in time, share them.
const SHARED_SLOT: u32 = 64;

/// How large and how dear an optimised function is.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub size: usize,
    pub cycles: u64,
}

impl Weight {
    pub fn of(function: &Function, callees: &[Self]) -> Self {
        let graph = Graph::of(function);
        let cycles = cost::paths(function, &graph, &Loops::new(&graph), callees).total;
        Self {
            size: cost::size(function),
            cycles,
        }
    }
}

/// For each block, the most times that it runs in one call.
fn block_runs(function: &Function) -> Vec<u64> {
    Loops::new(&Graph::of(function)).frequencies(|header| function[header].bound)
}

/// Roughly how often each function's busiest call site runs in a frame.
pub fn frequencies(module: &Module, callees_first: &[FunctionId]) -> Vec<u64> {
    let mut runs = vec![1_u64; module.functions.len()];
    for caller in callees_first.iter().rev() {
        let function = &module.functions[caller.index()];
        for (block, block_runs) in function.blocks.iter().zip(block_runs(function)) {
            for step in &block.instructions {
                if let Operation::Call(callee, _) = step.operation {
                    let here = runs[caller.index()].saturating_mul(block_runs);
                    runs[callee.index()] = runs[callee.index()].max(here);
                }
            }
        }
    }
    runs
}

fn is_worthwhile(callee: &Function, weight: Weight, runs: u64) -> bool {
    let limit = match runs {
        _ if weight.cycles > LONG_RUNNING => 0,
        0..4 => 24,
        4..32 => 60,
        32..256 => 150,
        256.. => 400,
    };
    let limit = if callee.inline == Inline::Hint {
        limit.max(300)
    } else {
        limit
    };
    callee.budget.is_none()
        && callee.inline != Inline::Never
        && weight.size <= limit + callee.parameters.len()
}

pub fn run(function: &mut Function, functions: &[Function], weights: &[Weight], frequency: u64) {
    let mut runs = block_runs(function);
    let mut size = cost::size(function);
    let mut shared = FxHashMap::default();
    let mut order: Vec<_> = function
        .block_ids()
        .filter(|&id| !function[id].stops())
        .collect();
    order.sort_by_key(|id| std::cmp::Reverse(runs[id.index()]));
    runs.iter_mut()
        .for_each(|runs| *runs = runs.saturating_mul(frequency));
    for id in order {
        // From the end, so that each instruction moves to a new block once at most.
        for position in (0..function[id].instructions.len()).rev() {
            let Operation::Call(callee, _) = function[id].instructions[position].operation else {
                continue;
            };
            let (body, weight) = (&functions[callee.index()], weights[callee.index()]);
            if is_worthwhile(body, weight, runs[id.index()])
                && (weight.size <= TINY || size < LARGEST_CALLER)
            {
                size += weight.size;
                splice(function, id, position, body, &mut shared);
            }
        }
    }
}

fn splice(
    function: &mut Function,
    id: BlockId,
    position: usize,
    callee: &Function,
    shared: &mut FxHashMap<(Slot, usize), SlotId>,
) {
    let (first_value, first_block) = (function.value_count, function.blocks.len() as u32 + 1);
    function.value_count += callee.value_count;
    let mut slots = Vec::new();
    for (index, &slot) in callee.slots.iter().enumerate() {
        slots.push(if slot.size < SHARED_SLOT {
            function.add_slot(slot)
        } else {
            let alike = callee.slots[..index]
                .iter()
                .filter(|&&earlier| earlier == slot)
                .count();
            *shared
                .entry((slot, alike))
                .or_insert_with(|| function.add_slot(slot))
        });
    }

    let block = &mut function[id];
    let instructions = block.instructions.split_off(position + 1);
    let Some(Instruction {
        operation: Operation::Call(_, arguments),
        results,
        location,
    }) = block.instructions.pop()
    else {
        unreachable!("the caller found a call here");
    };
    let exit = std::mem::replace(
        &mut block.exit,
        Exit::Jump(Edge {
            block: BlockId(first_block),
            arguments,
        }),
    );
    let exit_location = std::mem::replace(&mut block.exit_location, location);
    let after = function.add_block(Block {
        parameters: results,
        instructions,
        exit,
        exit_location,
        bound: None,
    });

    // The callee's own inlined calls are numbered on from this one.
    let call = function.add_inlined_call(location);
    let relocate = |location: &mut Location| {
        let inner = location.call.map_or(0, |inner| inner.0 + 1);
        location.call = Some(InlinedCallId(call.0 + inner));
    };
    for mut inner in callee.inlined_calls.iter().copied() {
        relocate(&mut inner);
        function.add_inlined_call(inner);
    }

    for mut block in callee.blocks.iter().cloned() {
        relocate(&mut block.exit_location);
        block.for_each_operand_mut(|value| value.0 += first_value);
        block
            .parameters
            .iter_mut()
            .for_each(|value| value.0 += first_value);
        for step in &mut block.instructions {
            relocate(&mut step.location);
            step.results
                .iter_mut()
                .for_each(|value| value.0 += first_value);
            if let Operation::SlotAddress(slot) = &mut step.operation {
                *slot = slots[slot.index()];
            }
        }
        block
            .exit
            .edges_mut()
            .for_each(|edge| edge.block.0 += first_block);
        if let Exit::Return(arguments) = block.exit {
            block.exit = Exit::Jump(Edge {
                block: after,
                arguments,
            });
        }
        function.add_block(block);
    }
}

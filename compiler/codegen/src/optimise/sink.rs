//! Moves work down to the branch that uses it, so that other paths do not pay for it.

use super::Context;
use crate::analysis::{Definitions, Graph, Loops};
use crate::ir::{BlockId, Function, Instruction, Operation};

/// How many blocks a load may be moved through.
const FARTHEST_LOAD: usize = 16;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (graph, definitions) = (context.graphs.of(function), Definitions::of(function));
    let loops = Loops::new(&graph);
    let has_effect = |step: &Instruction| step.operation.has_effect();
    let effectful: Vec<_> = function
        .blocks
        .iter()
        .map(|block| block.instructions.iter().any(has_effect))
        .collect();
    // The lowest block that dominates all of a value's uses. They all come later, so walking
    // backwards finds each in its final place.
    let mut needed_in: Vec<Option<BlockId>> = vec![None; function.value_count as usize];
    let mut arrivals: Vec<Vec<Instruction>> = vec![Vec::new(); function.blocks.len()];
    for &id in graph.order.iter().rev() {
        let note = |needed_in: &mut [Option<BlockId>], value: crate::ir::Value, block| {
            if !definitions.is_literal(value) {
                let known = &mut needed_in[value.index()];
                *known = Some(known.map_or(block, |other| graph.common_dominator(other, block)));
            }
        };
        function[id]
            .exit
            .operands()
            .for_each(|value| note(&mut needed_in, value, id));
        let (mut kept, mut effects_follow) = (Vec::new(), false);
        for step in std::mem::take(&mut function[id].instructions)
            .into_iter()
            .rev()
        {
            let mut home = step
                .results
                .first()
                .and_then(|result| needed_in[result.index()])
                .unwrap_or(id);
            let mut variables = 0;
            step.operation
                .for_each_operand(|value| variables += u32::from(!definitions.is_literal(value)));
            let is_load = matches!(step.operation, Operation::Load(..));
            let suits = |block| {
                let not_deeper = loops
                    .innermost(block)
                    .is_none_or(|index| loops.contains(index, id));
                // Past a join every path pays anyway, and two operands would be kept for one result.
                let gains = variables < 2 || graph.predecessors(block).len() == 1;
                not_deeper && gains && (!is_load || is_clear(&graph, &effectful, id, block))
            };
            if !(step.operation.is_pure() || (is_load && !effects_follow)) {
                home = id;
            }
            while home != id && !suits(home) {
                home = graph.dominator(home);
            }
            effects_follow |= has_effect(&step);
            step.operation
                .for_each_operand(|value| note(&mut needed_in, value, home));
            if home == id {
                &mut kept
            } else {
                &mut arrivals[home.index()]
            }
            .push(step);
        }
        kept.reverse();
        function[id].instructions = kept;
    }
    for (block, arrivals) in function.blocks.iter_mut().zip(arrivals) {
        block.instructions.splice(0..0, arrivals.into_iter().rev());
    }
    true
}

/// Whether there is one way from `from` to `to`, with no effects along it.
fn is_clear(graph: &Graph, effectful: &[bool], from: BlockId, mut to: BlockId) -> bool {
    for _ in 0..FARTHEST_LOAD {
        match *graph.predecessors(to) {
            [before] if before == from => return true,
            [before] if !effectful[before.index()] => to = before,
            _ => break,
        }
    }
    false
}

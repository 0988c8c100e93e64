//! Rough sizes and costs of IR, for the passes that must choose.

use super::inline::Weight;
use crate::analysis::{Graph, Loops, Paths};
use crate::ir::{Block, Exit, Function, Operation};
use vblank_rom::cycles;

fn is_free(operation: &Operation) -> bool {
    let compares = matches!(operation, Operation::Binary(operator, ..) if operator.compares());
    compares
        || operation.is_literal()
        || matches!(operation, Operation::Offset(..) | Operation::AtMost(..))
}

/// About how many instructions a block becomes.
pub fn block_size(block: &Block) -> usize {
    let sizes = block.instructions.iter().map(|step| match &step.operation {
        Operation::Call(_, arguments) => 1 + arguments.len(),
        Operation::Copy { .. } | Operation::Fill { .. } => 5,
        operation => usize::from(!is_free(operation)),
    });
    sizes.sum::<usize>()
        + usize::from(matches!(
            block.exit,
            Exit::Branch { .. } | Exit::Switch { .. }
        ))
}

pub fn size(function: &Function) -> usize {
    function.blocks.iter().map(block_size).sum()
}

/// About how many cycles a block takes.
pub fn block_cycles(block: &Block, callees: &[Weight]) -> u64 {
    let extras = block.instructions.iter().map(|step| match &step.operation {
        Operation::Call(callee, _) => callees[callee.index()].cycles,
        Operation::Copy { extent, .. } | Operation::Fill { extent, .. } => {
            cycles::block(extent.most).into()
        }
        Operation::Binary(operator, ..)
            if operator.machine_operation().is_some_and(|it| it.divides()) =>
        {
            (cycles::DIVIDE - cycles::BASIC).into()
        }
        _ => 0,
    });
    extras.fold(block_size(block) as u64, u64::saturating_add)
}

pub fn paths(function: &Function, graph: &Graph, loops: &Loops, callees: &[Weight]) -> Paths {
    Paths::new(
        graph,
        loops,
        |header| function[header].bound,
        |id| block_cycles(&function[id], callees),
    )
}

//! Makes a check that opens every trip, and gives the same answer on each, before the loop too.
//! `checks` then finds the one inside to be needless.

use super::Context;
use crate::analysis::Definitions;
use crate::edit;
use crate::ir::{Block, Edge, Exit, Function, Operation};

pub fn run(function: &mut Function, context: &Context) -> bool {
    if function.blocks.iter().all(|block| block.bound.is_none()) {
        return false;
    }
    let (graph, loops) = edit::loops_with_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let mut changed = false;
    for (index, this) in loops.all.iter().enumerate() {
        let header = &function[this.header];
        let Exit::Branch {
            condition,
            then,
            otherwise,
        } = &header.exit
        else {
            continue;
        };
        let faults = |edge: &Edge| {
            let block = &function[edge.block];
            matches!(block.exit, Exit::Fault(_))
                && block.instructions.is_empty()
                && block.parameters.is_empty()
        };
        // The fault comes sooner, which skips only stores, and nothing can see those afterwards.
        let unseen = |operation: &Operation| {
            !operation.has_effect() || matches!(operation, Operation::Store { .. })
        };
        if faults(then) == faults(otherwise)
            || loops.contains(index, definitions.block(*condition))
            || !header
                .instructions
                .iter()
                .all(|step| unseen(&step.operation))
        {
            continue;
        }
        let (mut guard, location) = (header.exit.clone(), header.exit_location);
        let preheader = graph.dominator(this.header);
        for edge in guard.edges_mut().filter(|edge| !faults(edge)) {
            function[preheader]
                .exit
                .edges()
                .for_each(|entry| edge.clone_from(entry));
        }
        let guard = function.add_block(Block::new(guard, location));
        function[preheader].exit = Exit::Jump(guard.into());
        changed = true;
    }
    changed
}

//! Cuts the loops that other passes have left with no way out.
//!
//! In code that never runs, promises can contradict each other and decide a loop's own test. If such
//! a loop has a bound, it never goes round, but the checker would not believe its bound.

use super::Context;
use crate::analysis::Loops;
use crate::ir::{Block, Exit, Function};

pub fn run(function: &mut Function, context: &Context) {
    let graph = context.graphs.of(function);
    let loops = Loops::new(&graph);
    for (index, this) in loops.all.iter().enumerate() {
        let mut successors = this.blocks.iter().flat_map(|&id| graph.successors(id));
        if function[this.header].bound.is_none() || successors.any(|&to| !loops.contains(index, to))
        {
            continue;
        }
        let never = function.add_block(Block::new(Exit::Unreachable, function.location));
        for &id in &this.blocks {
            let edges = function[id].exit.edges_mut();
            edges
                .filter(|edge| edge.block == this.header)
                .for_each(|edge| *edge = never.into());
        }
    }
}

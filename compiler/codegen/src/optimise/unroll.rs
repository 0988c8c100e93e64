//! Replaces a short loop that counts between constants with a copy of its body for each trip.

use super::{Context, cost};
use crate::analysis::{Arguments, Definitions, Graph, Loop};
use crate::edit;
use crate::ir::{Block, BlockId, Exit, Function};

const MOST_TRIPS: u32 = 8;
/// The most instructions that the copies may come to.
const LARGEST: usize = 128;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let short = |block: &Block| block.bound.is_some_and(|bound| bound.trips <= MOST_TRIPS);
    if !function.blocks.iter().any(short) {
        return false;
    }
    let (graph, loops) = edit::loops_with_preheaders(function, context.graphs);
    let (definitions, arguments) = (Definitions::of(function), Arguments::of(function, &graph));
    let mut regions = vec![None; function.blocks.len()];
    let mut chosen = Vec::new();
    for (index, this) in loops.all.iter().enumerate() {
        let Some(trips) = function[this.header].bound.map(|bound| bound.trips.max(1)) else {
            continue;
        };
        let size: usize = this
            .blocks
            .iter()
            .map(|&id| cost::block_size(&function[id]))
            .sum();
        let innermost = this
            .blocks
            .iter()
            .all(|&id| loops.innermost(id) == Some(index));
        let small = trips <= MOST_TRIPS && size * trips as usize <= LARGEST;
        if innermost
            && (trips == 1 || (small && counts(function, this, &graph, &definitions, &arguments)))
        {
            this.blocks
                .iter()
                .for_each(|id| regions[id.index()] = Some(index));
            chosen.push((this, trips));
        }
    }
    if chosen.is_empty() {
        return false;
    }
    edit::seal(function, &regions);
    for (this, trips) in chosen {
        unroll(function, this, trips);
    }
    true
}

/// Whether the loop ends by comparing a constant with a counter that starts at one.
fn counts(
    function: &Function,
    this: &Loop,
    graph: &Graph,
    definitions: &Definitions,
    arguments: &Arguments,
) -> bool {
    let is_known = |value| {
        let counter = definitions.split(value).0;
        let steps = matches!(*arguments.to(counter), [first, next]
            if definitions.constant(first).is_some() && definitions.split(next).0 == counter);
        definitions.constant(value).is_some()
            || (steps && definitions.block(counter) == this.header)
    };
    this.blocks.iter().any(|&id| {
        let Exit::Branch { condition, .. } = function[id].exit else {
            return false;
        };
        let leaves = graph
            .successors(id)
            .iter()
            .any(|to| !this.blocks.contains(to) && !function[*to].stops());
        leaves
            && (is_known(condition)
                || definitions
                    .binary(condition)
                    .is_some_and(|(_, a, b)| is_known(a) && is_known(b)))
    })
}

fn unroll(function: &mut Function, this: &Loop, trips: u32) {
    function[this.header].bound = None;
    let mut bodies = vec![this.blocks.clone()];
    for _ in 1..trips {
        let first = edit::duplicate(function, &this.blocks);
        bodies.push(
            (first.0..function.blocks.len() as u32)
                .map(BlockId)
                .collect(),
        );
    }
    // The bound says that the last copy never goes round again.
    let mut beyond = Block::new(Exit::Unreachable, function.location);
    beyond
        .parameters
        .resize_with(function[this.header].parameters.len(), || {
            function.new_value()
        });
    bodies.push(vec![function.add_block(beyond)]);
    for pair in bodies.windows(2) {
        for &id in &pair[0] {
            let back = function[id]
                .exit
                .edges_mut()
                .filter(|edge| edge.block == pair[0][0]);
            back.for_each(|edge| edge.block = pair[1][0]);
        }
    }
}

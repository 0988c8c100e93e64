//! Jump threading: where an edge decides the test in the block that it leads to, it gets a copy of
//! that block without the test. This is what makes an `Option` or a `bool` result vanish.
//!
//! A header is never copied, so flow stays reducible and no loop gains a trip.

use super::Context;
use crate::analysis::{Definitions, Graph};
use crate::edit;
use crate::ir::{Block, BlockId, Edge, Exit, Function, Operation, Value};
use rustc_hash::FxHashMap;

const LARGEST_BLOCK: usize = 12;
/// How many blocks back an earlier test of the same value is looked for.
const LOOK_BACK: usize = 4;

/// What one edge gets in place of its target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shortcut {
    /// A copy that goes on by this edge.
    Decided(usize),
    /// A copy of its own, in which later passes can see what the edge passes.
    Own(BlockId),
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (graph, definitions) = (context.graphs.of(function), Definitions::of(function));
    let mut plans = Vec::new();
    let mut regions = vec![None; function.blocks.len()];
    for &from in &graph.order {
        for (index, edge) in function[from].exit.edges().enumerate() {
            let (to, block) = (edge.block, &function[edge.block]);
            let is_call =
                |step: &crate::ir::Instruction| matches!(step.operation, Operation::Call(..));
            if graph.predecessors(to).len() > 1
                && !graph.is_header(to)
                && block.instructions.len() <= LARGEST_BLOCK
                && !block.instructions.iter().any(is_call)
            {
                let tests = earlier_tests(function, &graph, from, index);
                let found = match &block.exit {
                    Exit::Branch { .. } | Exit::Switch { .. } => {
                        shortcut(block, edge, from, &tests, &definitions)
                    }
                    Exit::Jump(onward)
                        if !graph.is_header(onward.block)
                            && decides_next(function, edge, onward, &definitions) =>
                    {
                        Some(Shortcut::Own(from))
                    }
                    _ => None,
                };
                if let Some(shortcut) = found {
                    plans.push((to, from, index, shortcut));
                    regions[to.index()] = Some(to.index());
                }
            }
        }
    }
    if plans.is_empty() {
        return false;
    }
    edit::seal(function, &regions);
    // Later blocks first, so that a copy inherits the shortcuts of its original's edges.
    plans.sort_by_key(|&(to, ..)| std::cmp::Reverse(graph.rank(to)));
    let mut copies = FxHashMap::default();
    for (to, from, index, shortcut) in plans {
        let copy = *copies.entry((to, shortcut)).or_insert_with(|| {
            let copy = edit::duplicate(function, &[to]);
            if let Shortcut::Decided(onward) = shortcut {
                let edge = function[copy].exit.edges().nth(onward).cloned();
                function[copy].exit = edge.map_or(Exit::Unreachable, Exit::Jump);
            }
            copy
        });
        if let Some(edge) = function[from].exit.edges_mut().nth(index) {
            edge.block = copy;
        }
    }
    true
}

/// The conditions that were tested on the only way to an edge, and how they came out.
fn earlier_tests(
    function: &Function,
    graph: &Graph,
    mut block: BlockId,
    mut edge: usize,
) -> Vec<(Value, bool)> {
    let mut tests = Vec::new();
    for _ in 0..LOOK_BACK {
        if let Exit::Branch { condition, .. } = function[block].exit {
            tests.push((condition, edge == 0));
        }
        let &[before] = graph.predecessors(block) else {
            break;
        };
        edge = usize::from(graph.successors(before)[0] != block);
        block = before;
    }
    tests
}

/// Whether an edge passes a constant, through a block that only goes on, to the next one's test.
fn decides_next(
    function: &Function,
    edge: &Edge,
    onward: &Edge,
    definitions: &Definitions,
) -> bool {
    let next = &function[onward.block];
    if !matches!(next.exit, Exit::Branch { .. } | Exit::Switch { .. })
        || next.instructions.len() > 2
    {
        return false;
    }
    let passed = |edge: &Edge, value| {
        let position = function[edge.block]
            .parameters
            .iter()
            .position(|&it| it == value)?;
        Some(edge.arguments[position])
    };
    let tested = next.exit.own_operands()[0];
    let subject = definitions
        .with_constant(tested)
        .map_or(tested, |(_, subject, _)| subject);
    let first = passed(onward, subject).and_then(|value| passed(edge, value));
    first.is_some_and(|value| definitions.constant(value).is_some())
}

fn shortcut(
    block: &Block,
    edge: &Edge,
    from: BlockId,
    tests: &[(Value, bool)],
    definitions: &Definitions,
) -> Option<Shortcut> {
    let given = |value| {
        block
            .parameters
            .iter()
            .position(|&it| it == value)
            .map_or(value, |at| edge.arguments[at])
    };
    let mut computed: Vec<(Value, i32)> = Vec::new();
    let number = |computed: &[(Value, i32)], value| {
        let own = computed
            .iter()
            .find(|(known, _)| *known == value)
            .map(|&(_, number)| number);
        own.or_else(|| definitions.constant(given(value)))
    };
    for step in &block.instructions {
        let result = match step.operation {
            Operation::Binary(operator, a, b) => number(&computed, a)
                .zip(number(&computed, b))
                .map(|(a, b)| operator.apply(a, b)),
            Operation::Extend(width, value) => number(&computed, value).map(|it| width.extend(it)),
            _ => None,
        };
        computed.extend(result.map(|number| (step.results[0], number)));
    }
    let tested = block.exit.own_operands()[0];
    let earlier = tests
        .iter()
        .find(|(condition, _)| *condition == given(tested));
    match (&block.exit, number(&computed, tested), earlier) {
        (Exit::Switch { cases, .. }, Some(index), _) => {
            Some(Shortcut::Decided(cases.len().min(index as u32 as usize)))
        }
        (Exit::Switch { .. }, ..) => None,
        (_, Some(number), _) => Some(Shortcut::Decided(usize::from(number == 0))),
        (_, _, Some(&(_, truth))) => Some(Shortcut::Decided(usize::from(!truth))),
        _ => {
            let (operator, ..) = definitions.binary(given(tested))?;
            (given(tested) != tested && operator.compares()).then_some(Shortcut::Own(from))
        }
    }
}

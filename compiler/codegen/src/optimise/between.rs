//! Joins `low <= x && x < high`, between constants, into one unsigned comparison.

use super::Context;
use crate::analysis::{Definitions, Interval};
use crate::edit;
use crate::ir::{Binary, Edge, Exit, Function, Value};
use vblank_rom::isa::fits_immediate;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (graph, definitions) = (context.graphs.of(function), Definitions::of(function));
    let mut changed = false;
    for &second in &graph.order {
        let &[first] = graph.predecessors(second) else {
            continue;
        };
        // Whatever else the block did would now be done for values that failed the first test.
        let [only] = &function[second].instructions[..] else {
            continue;
        };
        if only.results != function[second].exit.own_operands()
            || !only.operation.is_pure()
            || !function[second].parameters.is_empty()
        {
            continue;
        }
        let Some((value, sides)) = test(&function[first].exit, &definitions) else {
            continue;
        };
        let Some((again, later_sides)) = test(&function[second].exit, &definitions) else {
            continue;
        };
        let [(passed, onward), (_, failure)] = arranged(sides, |edge| edge.block == second);
        let [(later, success), (_, later_failure)] = arranged(later_sides, |edge| *edge != failure);
        let Some(both) = passed
            .meet(later)
            .filter(|_| value == again && failure == later_failure)
        else {
            continue;
        };
        if both.low == Interval::ANY.low || !fits_immediate((both.low as i32).wrapping_neg()) {
            continue;
        }
        let condition = edit::append(function, second, |writer| {
            let distance = writer.with_constant(Binary::Sub, value, both.low as i32);
            writer.with_constant(Binary::LeUnsigned, distance, (both.high - both.low) as i32)
        });
        function[first].exit = Exit::Jump(onward);
        function[second].exit = Exit::Branch {
            condition,
            then: success,
            otherwise: failure,
        };
        changed = true;
    }
    changed
}

type Sides = [(Interval, Edge); 2];

/// The value that an exit compares with a constant, and the interval that takes each edge.
fn test(exit: &Exit, definitions: &Definitions) -> Option<(Value, Sides)> {
    let Exit::Branch {
        condition,
        then,
        otherwise,
    } = exit
    else {
        return None;
    };
    let (Binary::Lt, a, b) = definitions.binary(*condition)? else {
        return None;
    };
    let (value, split, lower, upper) = match (definitions.constant(a), definitions.constant(b)) {
        (None, Some(limit)) => (a, i64::from(limit), then, otherwise),
        (Some(limit), None) => (b, i64::from(limit) + 1, otherwise, then),
        _ => return None,
    };
    let (below, above) = (
        Interval::new(Interval::ANY.low, split - 1),
        Interval::new(split, Interval::ANY.high),
    );
    Some((value, [(below, lower.clone()), (above, upper.clone())]))
}

fn arranged([a, b]: Sides, comes_first: impl Fn(&Edge) -> bool) -> Sides {
    if comes_first(&a.1) { [a, b] } else { [b, a] }
}

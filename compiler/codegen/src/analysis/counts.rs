//! The values that a loop's length comes from.

use super::{Arguments, Definitions, Graph, Loops};
use crate::ir::{Binary, BlockId, Exit, Function, Operation, Value};

/// How far back from a loop's test its count is looked for.
const DEEPEST: u32 = 8;

/// Where a loop's counter starts and stops.
pub struct Ends {
    pub header: BlockId,
    values: Vec<Value>,
}

impl Ends {
    /// For each loop, by the last test on every way round that compares a counter with something
    /// from before the loop.
    pub fn of_loops(function: &Function, graph: &Graph, definitions: &Definitions) -> Vec<Self> {
        let (loops, arguments) = (Loops::new(graph), Arguments::of(function, graph));
        let of_loop = |index: usize| {
            let header = loops.all[index].header;
            let is_inside = |block| loops.contains(index, block);
            let on_entry = |value| {
                let (base, _) = definitions.split(value);
                match definitions.block(base) {
                    _ if definitions.is_literal(base) => Some(base),
                    home if home == header => arguments.to(base).first().copied(),
                    home if is_inside(home) => None,
                    _ if is_inside(definitions.block(value)) => Some(base),
                    _ => Some(value),
                }
            };
            let tested_by = |block: BlockId| {
                let Exit::Branch { condition, .. } = function[block].exit else {
                    return None;
                };
                let sides = match definitions.binary(condition) {
                    Some((operator, a, b)) if operator.compares() => vec![a, b],
                    _ => vec![condition],
                };
                let stays = graph.successors(block).iter().all(|&to| is_inside(to));
                let values = sides.into_iter().map(on_entry).collect::<Option<_>>();
                values.filter(|_| !stays)
            };
            let latches = graph.predecessors(header).iter().copied();
            let last = (latches.filter(|&from| is_inside(from)))
                .reduce(|a, b| graph.common_dominator(a, b));
            let earlier = |&block: &BlockId| (block != header).then(|| graph.dominator(block));
            let values = std::iter::successors(last, earlier).find_map(tested_by)?;
            Some(Self { header, values })
        };
        (0..loops.all.len()).filter_map(of_loop).collect()
    }

    /// Visits the ends and what they are sums or multiples of, but not past a value that is taken.
    pub fn search(&self, definitions: &Definitions, mut take: impl FnMut(Value) -> bool) {
        use Binary::{Add, Mul, Shl, Sub};
        let mut pending = Vec::from_iter(self.values.iter().map(|&end| (end, 0)));
        while let Some((value, depth)) = pending.pop() {
            if definitions.is_literal(value) || take(value) || depth == DEEPEST {
                continue;
            }
            if let Some(
                operation @ (Operation::Binary(Add | Sub | Mul | Shl, ..)
                | Operation::Offset(..)
                | Operation::Element { .. }),
            ) = definitions.operation(value)
            {
                operation.for_each_operand(|operand| pending.push((operand, depth + 1)));
            }
        }
    }
}

//! Makes the code enforce the bounds that the checker cannot otherwise verify.
//!
//! This comes after the optimiser, which believes those bounds and so would delete the tests. No test
//! here can fail in a correct program: each only checks a promise that the IR already makes.

use crate::analysis::{Definitions, Ends, Graph, Interval, Ranges};
use crate::edit;
use crate::ir::{
    Binary, Block, BlockId, Edge, Exit, Function, Location, Object, Operation, Value, Width,
};
use std::collections::BTreeMap;

/// The fault of a test that fails.
pub const BROKEN_BOUND: &str = "a loop or a copy is longer than its proof allows";

/// What is done for one loop, from the cheapest to the dearest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    /// Before the loop, its count is tested against the most that it can be.
    Ceiling,
    /// And against the least.
    Interval,
    /// Each trip counts down, for two cycles and a register.
    Counter,
    /// Nothing has helped, so the ROM gives the bound on trust.
    Trust,
}

/// What is done for one function.
#[derive(Default)]
pub struct Enforcement {
    /// By header.
    loops: BTreeMap<BlockId, Measure>,
    /// Whether each copy or fill whose size is not a constant tests it.
    tests_sizes: bool,
}

impl Enforcement {
    /// Moves on to the next measure for a loop, if there is one.
    pub fn strengthen_loop(&mut self, header: BlockId) -> bool {
        let next = match self.loops.get(&header) {
            None => Measure::Ceiling,
            Some(Measure::Ceiling) => Measure::Interval,
            Some(Measure::Interval) => Measure::Counter,
            Some(Measure::Counter) => Measure::Trust,
            Some(Measure::Trust) => return false,
        };
        self.loops.insert(header, next);
        true
    }

    /// The same for copies and fills.
    pub fn strengthen_blocks(&mut self) -> bool {
        !std::mem::replace(&mut self.tests_sizes, true)
    }

    pub fn enforces(&self, header: BlockId) -> bool {
        self.loops.get(&header) != Some(&Measure::Trust)
    }

    /// Adds the tests to a function whose loops have preheaders. Its blocks keep their numbers.
    pub fn apply(&mut self, function: &mut Function, objects: &[Object]) {
        if !self.loops.is_empty() {
            self.apply_to_loops(function, objects);
        }
        if self.tests_sizes {
            test_sizes(function);
        }
    }

    fn apply_to_loops(&mut self, function: &mut Function, objects: &[Object]) {
        let graph = Graph::of(function);
        let mut counts = counts(function, &graph, objects, &self.loops);
        for (&header, measure) in &mut self.loops {
            let (Some(bound), preheader) = (function[header].bound, graph.dominator(header)) else {
                continue;
            };
            let counts = counts.remove(&header).unwrap_or_default();
            let is_futile = match measure {
                Measure::Ceiling => counts.is_empty(),
                Measure::Interval => counts.iter().all(|(_, range)| range.low == 0),
                Measure::Counter | Measure::Trust => false,
            };
            if is_futile {
                *measure = Measure::Counter;
            }
            if *measure == Measure::Counter {
                count_down(
                    function,
                    preheader,
                    header,
                    bound.trips.max(1),
                    bound.location,
                );
            } else if *measure != Measure::Trust {
                let end = function[preheader].instructions.len();
                for (count, range) in counts {
                    let low = if *measure == Measure::Interval {
                        range.low
                    } else {
                        0
                    };
                    let range = Interval::new(low, range.high);
                    require(function, preheader, end, count, range, bound.location);
                }
            }
        }
    }
}

/// For each of some loops, the values that its length comes from, and what they are promised to be.
fn counts(
    function: &mut Function,
    graph: &Graph,
    objects: &[Object],
    wanted: &BTreeMap<BlockId, Measure>,
) -> BTreeMap<BlockId, Vec<(Value, Interval)>> {
    let definitions = Definitions::of(function);
    let mut loops = Ends::of_loops(function, graph, &definitions);
    loops.retain(|ends| wanted.contains_key(&ends.header));

    // A copy at the end of the preheader has the range that its source has there. It makes no code.
    let mut copies = BTreeMap::new();
    for ends in &loops {
        ends.search(&definitions, |value| {
            let copy = edit::append(function, graph.dominator(ends.header), |writer| {
                writer.value(Operation::Extend(Width::Word, value))
            });
            copies.insert((ends.header, value), copy);
            false
        });
    }
    let ranges = Ranges::new(function, graph, &Definitions::of(function), objects);
    let counts_of = |ends: &Ends| {
        let trips = function[ends.header].bound.map_or(0, |bound| bound.trips);
        let mut found = Vec::new();
        ends.search(&definitions, |value| {
            let range = ranges.at(copies[&(ends.header, value)]).operands[0];
            let is_count = range.is_natural() && range.high - range.low <= trips.into();
            if is_count && !found.contains(&(value, range)) {
                found.push((value, range));
            }
            is_count
        });
        (ends.header, found)
    };
    loops.iter().map(counts_of).collect()
}

fn fault(function: &mut Function, location: Location) -> BlockId {
    function.add_block(Block::new(Exit::Fault(BROKEN_BOUND.into()), location))
}

/// Cuts a block before an instruction, and goes on to the rest only if a value is in a range.
fn require(
    function: &mut Function,
    id: BlockId,
    position: usize,
    value: Value,
    range: Interval,
    location: Location,
) {
    let block = &mut function[id];
    let exit = std::mem::replace(&mut block.exit, Exit::Unreachable);
    let rest = Block {
        instructions: block.instructions.split_off(position),
        ..Block::new(exit, std::mem::replace(&mut block.exit_location, location))
    };
    let condition = edit::append(function, id, |writer| {
        let above = match range.low {
            0 => value,
            low => writer.with_constant(Binary::Add, value, -low as i32),
        };
        writer.with_constant(Binary::LeUnsigned, above, (range.high - range.low) as i32)
    });
    function[id].exit = Exit::Branch {
        condition,
        then: function.add_block(rest).into(),
        otherwise: fault(function, location).into(),
    };
}

fn count_down(
    function: &mut Function,
    preheader: BlockId,
    header: BlockId,
    trips: u32,
    location: Location,
) {
    let (left, otherwise) = (function.new_value(), fault(function, location));
    function[header].parameters.push(left);
    for from in function.block_ids() {
        let mut exit = std::mem::replace(&mut function[from].exit, Exit::Unreachable);
        for edge in exit.edges_mut().filter(|edge| edge.block == header) {
            if from == preheader {
                let first = edit::append(function, from, |writer| writer.constant(trips as i32));
                edge.arguments.push(first);
                continue;
            }
            let latch = function.add_block(Block::new(Exit::Unreachable, location));
            let mut then = std::mem::replace(edge, Edge::from(latch));
            let condition = edit::append(function, latch, |it| {
                it.with_constant(Binary::Add, left, -1)
            });
            then.arguments.push(condition);
            function[latch].exit = Exit::Branch {
                condition,
                then,
                otherwise: otherwise.into(),
            };
        }
        function[from].exit = exit;
    }
}

fn test_sizes(function: &mut Function) {
    let definitions = Definitions::of(function);
    for id in function.block_ids() {
        for position in (0..function[id].instructions.len()).rev() {
            let step = &function[id].instructions[position];
            if let Operation::Copy { extent, .. } | Operation::Fill { extent, .. } = step.operation
                && definitions
                    .constant(extent.bytes)
                    .is_none_or(|bytes| bytes as u32 > extent.most)
            {
                let (range, location) = (Interval::new(0, extent.most.into()), step.location);
                require(function, id, position, extent.bytes, range, location);
            }
        }
    }
}

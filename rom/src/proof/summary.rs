//! The dearest paths through one routine, and its deepest stack.
//!
//! A run of a loop is some whole trips from its header back to it, then one more that leaves. So
//! each header is charged for all its whole trips, and with the closing edges gone the graph has no
//! cycles: the last trip is an ordinary path, which costs only as much as it runs.

use super::checker::{Checker, Summary};
use super::cost::{Cost, Event, Span};
use super::flow::{self, Block, Effect};
use super::obstacle::{Reason, Stuck};
use super::{counting, loops};
use crate::cycles;
use crate::registers::RegisterSet;

/// The fuel for adding one block to a path.
const BLOCK_FUEL: u64 = 4;

pub(super) fn summarise(checker: &mut Checker<'_>, entry: u32) -> Result<Summary, Stuck> {
    let blocks = flow::blocks(checker, entry)?;
    let loops = loops::find(&blocks, &mut checker.fuel)?;
    note_assumed_loops(checker, &blocks, &loops.bodies);
    let mut graph = Graph {
        blocks: &blocks,
        spans: Vec::new(),
        arrivals: vec![Span::default(); blocks.len()],
    };
    for (block, &depth) in blocks.iter().zip(&loops.depths) {
        graph.spans.push(block_span(checker, block, depth)?);
    }

    for body in &loops.bodies {
        let header = body[0];
        let address = blocks[header].start;
        let walk = graph.walk(checker, body)?;
        // A bound cannot be true of a loop that nothing can end.
        let can_end = walk.has_exit || walk.finished.head != Cost::Never;
        let trips = checker.trips(address).filter(|_| can_end).or_else(|| {
            // If every trip makes a frame call, their number changes no bound.
            let matters = walk.has_exit && walk.round.through != Cost::Never;
            let fuel = &mut checker.counting_fuel;
            matters.then(|| counting::trips(checker.rom, &blocks, &loops, body, fuel))?
        });
        let whole_trips = trips
            .map(|trips| trips.saturating_sub(1))
            .ok_or(Reason::UnboundedLoop.at(address));
        let repeats = checker
            .paths
            .repeat(walk.round, whole_trips, address, loops.depths[header]);
        graph.spans[header] = checker.paths.then(repeats, graph.spans[header]);
    }

    let walk = graph.walk(checker, &Vec::from_iter(0..blocks.len()))?;
    let mut summary = Summary {
        span: walk.returned.or(walk.finished),
        changes: blocks
            .iter()
            .fold(RegisterSet::NONE, |all, block| all | block.changes),
        stack: 0,
        deepest_callee: None,
    };
    for block in &blocks {
        if u64::from(block.deepest_stack) > summary.stack {
            (summary.stack, summary.deepest_callee) = (block.deepest_stack.into(), None);
        }
        if let Effect::Call { callee, stack, .. } = block.effect {
            let stack = u64::from(stack) + checker.summary(callee, block.last)?.stack;
            if stack > summary.stack {
                (summary.stack, summary.deepest_callee) = (stack, Some(callee));
            }
        }
    }
    Ok(summary)
}

/// In reverse postorder, the edges that enter a loop are the forward ones to its header.
fn note_assumed_loops(checker: &mut Checker<'_>, blocks: &[Block], bodies: &[Vec<usize>]) {
    for body in bodies {
        let header = blocks[body[0]].start;
        if let Some(trips) = checker.trips(header) {
            let assumed = checker.assumed_loops.entry(header).or_default();
            (assumed.header, assumed.trips) = (header, trips);
            assumed.opens_routine |= body[0] == 0;
        }
    }
    for (block, index) in blocks.iter().zip(0..) {
        for &successor in block.successors.iter().filter(|&&next| next > index) {
            let start = blocks[successor as usize].start;
            if let Some(assumed) = checker.assumed_loops.get_mut(&start) {
                assumed.entries.push(block.last);
            }
        }
    }
}

fn block_span(checker: &mut Checker<'_>, block: &Block, depth: u8) -> Result<Span, Stuck> {
    checker.spend_on_paths(BLOCK_FUEL, block.start)?;
    let effect = match block.effect {
        Effect::None | Effect::Return => Span::straight(Cost::FREE),
        Effect::Stop => Span {
            head: Cost::FREE,
            ..Span::default()
        },
        Effect::EndFrame => Span {
            head: Cost::FREE,
            tail: Cost::FREE,
            ..Span::default()
        },
        Effect::Transfer(None) => {
            Span::straight(Cost::Unbounded(Reason::UnboundedBlock.at(block.last)))
        }
        Effect::Transfer(Some(bytes)) => {
            let (event, cycles) = (Event::Transfer { bytes }, cycles::block(bytes).into());
            Span::straight(checker.paths.event(event, block.last, depth, cycles))
        }
        Effect::Call { callee, .. } => {
            checker
                .summary(callee, block.last)?
                .span
                .map(|cost| match cost {
                    Cost::Finite(cycles, inside) => checker.paths.event(
                        Event::Call { callee, inside },
                        block.last,
                        depth,
                        cycles,
                    ),
                    other => other,
                })
        }
    };
    let instructions = checker
        .paths
        .event(Event::Instructions, block.start, depth, block.cycles);
    Ok(checker.paths.then(Span::straight(instructions), effect))
}

struct Graph<'a> {
    blocks: &'a [Block],
    /// Each block's cost. A header's includes its loop's whole trips, once they are known.
    spans: Vec<Span>,
    /// The paths to each block during a walk.
    arrivals: Vec<Span>,
}

/// The paths from the first of some blocks that stay among them and follow no backward edge.
#[derive(Default)]
struct Walk {
    /// Those that lead back to the first block.
    round: Span,
    /// Those that return from the routine.
    returned: Span,
    /// Those that end in a frame call, an exit or a fault.
    finished: Span,
    /// Whether an edge leads to some other block.
    has_exit: bool,
}

impl Graph<'_> {
    /// Walks blocks that are in order, and that can be entered only by the first.
    fn walk(&mut self, checker: &mut Checker<'_>, members: &[usize]) -> Result<Walk, Stuck> {
        let mut walk = Walk::default();
        self.arrivals[members[0]] = Span::straight(Cost::FREE);
        for &index in members {
            let block = &self.blocks[index];
            checker.spend_on_paths(BLOCK_FUEL + block.successors.len() as u64, block.start)?;
            let span = checker
                .paths
                .then(std::mem::take(&mut self.arrivals[index]), self.spans[index]);
            walk.finished = walk.finished.or(span.finished());
            if matches!(
                block.effect,
                Effect::Return | Effect::Call { tail: true, .. }
            ) {
                walk.returned = walk.returned.or(span);
            }
            for successor in block.successors.iter().map(|&successor| successor as usize) {
                if successor == members[0] {
                    walk.round = walk.round.or(span);
                } else if members.binary_search(&successor).is_err() {
                    walk.has_exit = true;
                } else if successor > index {
                    self.arrivals[successor] = self.arrivals[successor].or(span);
                }
            }
        }
        Ok(walk)
    }
}

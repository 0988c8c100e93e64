//! The dearest paths through one routine, and its deepest stack.
//!
//! A run of a loop is some whole trips from its header back to it, then one more that leaves. So
//! each header is charged for all its whole trips, and with the closing edges gone the graph has no
//! cycles: the last trip is an ordinary path, which costs only as much as it runs.

use super::checker::{Checker, Grounds, Summary};
use super::claims::Ruling;
use super::cost::{Cost, Event, Span};
use super::flow::{self, Block, Effect};
use super::obstacle::{Reason, Stuck};
use super::rulings::Rulings;
use super::verdict::Limited;
use super::{loops, rulings};
use crate::cycles;
use crate::registers::{RegisterSet, Registers};

/// The fuel for adding one block to a path.
const BLOCK_FUEL: u64 = 4;

pub(super) fn summarise(
    checker: &mut Checker<'_>,
    entry: u32,
    at_entry: &Registers,
) -> Result<Summary, Stuck> {
    let blocks = flow::blocks(checker, entry, at_entry)?;
    let loops = loops::find(&blocks, &mut checker.fuel)?;
    let rulings = rulings::rule(checker, &blocks, &loops, at_entry)?;
    note_entries(checker, &blocks, &loops.bodies);
    let mut graph = Graph {
        blocks: &blocks,
        spans: Vec::new(),
        arrivals: vec![Span::default(); blocks.len()],
    };
    let mut callees = Vec::new();
    for (block, &depth) in blocks.iter().zip(&loops.depths) {
        graph
            .spans
            .push(block_span(checker, block, depth, &rulings, &mut callees)?);
    }

    for body in &loops.bodies {
        let header = body[0];
        let address = blocks[header].start;
        let walk = graph.walk(checker, body)?;
        // A bound cannot be true of a loop that nothing can end.
        let can_end = walk.has_exit || walk.finished.head != Cost::Never;
        let whole_trips = (rulings.most(Limited::Loop, address))
            .filter(|_| can_end)
            .map(|trips| trips.saturating_sub(1))
            .ok_or(Reason::UnboundedLoop.at(address));
        let repeats = checker
            .paths
            .repeat(walk.round, whole_trips, address, loops.depths[header]);
        graph.spans[header] = checker.paths.then(repeats, graph.spans[header]);
    }

    let walk = graph.walk(checker, &Vec::from_iter(0..blocks.len()))?;
    let assumes = |ruling: &Ruling| matches!(ruling, Ruling::Assumed(_));
    let mut summary = Summary {
        span: walk.returned.or(walk.finished),
        changes: changes(&blocks),
        stack: 0,
        deepest_callee: None,
        is_assumed: rulings.all.values().any(assumes) || callees.iter().any(|it| it.is_assumed),
        wants_arguments: rulings.wants_arguments || callees.iter().any(|it| it.wants_arguments),
        grounds: checker.grounds.len(),
    };
    let callees = callees.iter().map(|callee| callee.grounds).collect();
    checker.grounds.push(Grounds { rulings, callees });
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

/// The registers that may differ when a routine returns. What it does on the way to a fault is left out.
fn changes(blocks: &[Block]) -> RegisterSet {
    let (mut written, mut unrestored) = (RegisterSet::NONE, RegisterSet::NONE);
    let mut may_return = vec![true; blocks.len()];
    for (index, block) in blocks.iter().enumerate().rev() {
        let mut successors = block.successors.iter();
        may_return[index] = block.returns() || successors.any(|&to| may_return[to as usize]);
        if may_return[index] {
            written = written | block.changes;
        }
        if block.returns() {
            unrestored = unrestored | block.unrestored;
        }
    }
    written.without(RegisterSet::ALL.without(unrestored))
}

/// In reverse postorder, the edges that enter a loop are the forward ones to its header.
fn note_entries(checker: &mut Checker<'_>, blocks: &[Block], bodies: &[Vec<usize>]) {
    for body in bodies {
        let header = blocks[body[0]].start;
        if let Some(claimed) = checker.claimed_loops.get_mut(&header) {
            claimed.header = header;
            claimed.opens_routine |= body[0] == 0;
        }
    }
    for (block, index) in blocks.iter().zip(0..) {
        for &successor in block.successors.iter().filter(|&&next| next > index) {
            let start = blocks[successor as usize].start;
            if let Some(claimed) = checker.claimed_loops.get_mut(&start) {
                claimed.entries.insert(block.last);
            }
        }
    }
}

/// The paths through a block. If it makes a call, that adds a summary to `callees`.
fn block_span(
    checker: &mut Checker<'_>,
    block: &Block,
    depth: u8,
    rulings: &Rulings,
    callees: &mut Vec<Summary>,
) -> Result<Span, Stuck> {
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
        Effect::Transfer(_) => Span::straight(match rulings.most(Limited::Block, block.last) {
            Some(bytes) => {
                let (event, cycles) = (Event::Transfer { bytes }, cycles::block(bytes).into());
                checker.paths.event(event, block.last, depth, cycles)
            }
            None => Cost::Unbounded(Reason::UnboundedBlock.at(block.last)),
        }),
        Effect::Call { callee, .. } => {
            let summary = checker.summary_given(callee, block.arguments, block.last)?;
            callees.push(summary);
            summary.span.map(|cost| match cost {
                Cost::Finite(cycles, inside) => {
                    checker
                        .paths
                        .event(Event::Call { callee, inside }, block.last, depth, cycles)
                }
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
            if block.returns() {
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

//! Block layout.
//!
//! A branch costs the same whether or not it is taken, so all that a layout can waste is jumps.
//! Edges get to fall through in order of what a jump on them would add to the worst case. A loop
//! that tests at its top thereby ends up with its header at the bottom.

use super::emit::{Ending, Item, Piece};
use super::machine::{SCRATCH, Summary};
use crate::analysis::{Graph, Loops, Paths};
use crate::ir::BlockId;
use std::cmp::Reverse;
use vblank_rom::cycles;
use vblank_rom::isa::{Condition, Instruction, Reg};

/// The most instructions that are copied to save a jump.
const LONGEST_TAIL: usize = 5;

/// A function's pieces, whose jumps are now among their items.
pub struct Layout {
    pub pieces: Vec<Piece>,
    pub order: Vec<BlockId>,
    /// Roughly its worst case, in cycles.
    pub cost: u64,
}

pub fn lay_out(mut pieces: Vec<Piece>, callees: &[Summary]) -> Layout {
    skip_empty_pieces(&mut pieces);
    let graph = Graph::new(pieces.len(), |id| {
        pieces[id.index()].successors.iter().copied()
    });
    let loops = Loops::new(&graph);
    let bound = |header: BlockId| pieces[header.index()].bound;
    let paths = Paths::new(&graph, &loops, bound, |id| {
        cost(&pieces[id.index()], callees)
    });
    let order = chain(&pieces, &graph, &loops, &paths);
    let nexts = || order.iter().skip(1).copied().map(Some).chain([None]);
    let mut deciders = order.clone();
    for (decider, next) in deciders.iter_mut().zip(nexts()) {
        *decider = copy_tail(&mut pieces, &graph, *decider, next).unwrap_or(*decider);
    }
    for ((&id, next), decider) in order.iter().zip(nexts()).zip(deciders) {
        let piece = &mut pieces[id.index()];
        finish(piece, next, || {
            preference(&graph, &loops, &paths, decider)[0]
        });
        if !graph.is_header(id) {
            piece.bound = None;
        } else if piece.items.is_empty() {
            // Each header needs an address of its own, for its bound to name.
            let nothing = Instruction::addi(Reg::ZERO, Reg::ZERO, 0);
            piece
                .items
                .push((Item::Plain(nothing), piece.ending_location));
        }
    }
    Layout {
        pieces,
        order,
        cost: paths.total,
    }
}

/// Saves a jump to a short piece that returns or branches, by copying that piece. Says which.
fn copy_tail(
    pieces: &mut [Piece],
    graph: &Graph,
    id: BlockId,
    next: Option<BlockId>,
) -> Option<BlockId> {
    let (Ending::Jump, &[to]) = (
        pieces[id.index()].ending,
        &pieces[id.index()].successors[..],
    ) else {
        return None;
    };
    let [piece, tail] = pieces.get_disjoint_mut([id.index(), to.index()]).ok()?;
    let suits = matches!(tail.ending, Ending::Stop | Ending::Branch(..))
        && tail.successors == graph.successors(to);
    if next == Some(to) || !suits || graph.is_header(to) || tail.items.len() > LONGEST_TAIL {
        return None;
    }
    piece.items.extend_from_slice(&tail.items);
    piece.successors.clone_from(&tail.successors);
    (piece.ending, piece.ending_location) = (tail.ending, tail.ending_location);
    Some(to)
}

fn cost(piece: &Piece, callees: &[Summary]) -> u64 {
    let costs = piece.items.iter().map(|(item, _)| match *item {
        Item::Plain(instruction) => cycles::of(instruction).into(),
        Item::BlockCall(bytes) => cycles::block(bytes).into(),
        Item::Call(callee) => callees[callee.index()].cost,
        _ => 1,
    });
    let own = u64::from(piece.successors.len() > 1);
    if piece.cold {
        0
    } else {
        costs.fold(own, u64::saturating_add)
    }
}

/// Leads edges past the pieces that only jump, such as split edges that needed no moves.
fn skip_empty_pieces(pieces: &mut [Piece]) {
    let mut is_header = vec![false; pieces.len()];
    for (index, piece) in pieces.iter().enumerate() {
        let back = piece.successors.iter().filter(|to| to.index() <= index);
        back.for_each(|to| is_header[to.index()] = true);
    }
    let mut onward: Vec<_> = (0..pieces.len() as u32).map(BlockId).collect();
    for (index, piece) in pieces.iter_mut().enumerate().rev() {
        piece
            .successors
            .iter_mut()
            .for_each(|to| *to = onward[to.index()]);
        if matches!(piece.successors[..], [a, b] if a == b) {
            piece.successors.pop();
            piece.ending = Ending::Jump;
        }
        if piece.items.is_empty() && matches!(piece.ending, Ending::Jump) && !is_header[index] {
            onward[index] = piece.successors[0];
        }
    }
}

/// A branch's two edges, with the one that can less afford a jump first.
fn preference(graph: &Graph, loops: &Loops, paths: &Paths, id: BlockId) -> [usize; 2] {
    let key = |edge| {
        (
            leaves(loops, id, graph.successors(id)[edge]),
            paths.slack(id, edge),
        )
    };
    if key(0) <= key(1) { [0, 1] } else { [1, 0] }
}

fn leaves(loops: &Loops, from: BlockId, to: BlockId) -> bool {
    loops
        .innermost(from)
        .is_some_and(|index| !loops.contains(index, to))
}

fn chain(pieces: &[Piece], graph: &Graph, loops: &Loops, paths: &Paths) -> Vec<BlockId> {
    let frequencies = loops.frequencies(|header| pieces[header.index()].bound);
    let mut wishes = Vec::new();
    for &id in &graph.order {
        let piece = &pieces[id.index()];
        let frequency = Reverse(frequencies[id.index()]);
        match piece.ending {
            Ending::Jump => wishes.push(((frequency, paths.slack(id, 0), 0), id, 0)),
            Ending::Branch(..) => {
                // With no fall-through the jump goes on the second choice, so that sets the price.
                let [first, second] = preference(graph, loops, paths, id);
                let other = piece.successors[second];
                let price = match pieces[other.index()].cold {
                    true => u64::MAX - 1,
                    false if leaves(loops, id, other) => u64::MAX,
                    false => paths.slack(id, second),
                };
                for edge in [first, second] {
                    let to = piece.successors[edge];
                    if !pieces[to.index()].cold && !graph.is_back_edge(id, to) {
                        wishes.push(((frequency, price, 1), id, edge));
                    }
                }
            }
            Ending::Stop | Ending::Table { .. } => {}
        }
    }
    wishes.sort_by_key(|&(priority, ..)| priority);
    let mut next = vec![None; pieces.len()];
    let mut follows = vec![false; pieces.len()];
    // For the block at either end of a chain, the block at its other end.
    let mut far_end: Vec<_> = (0..pieces.len()).collect();
    for (_, from, edge) in wishes {
        let to = pieces[from.index()].successors[edge];
        let (head, tail) = (far_end[from.index()], far_end[to.index()]);
        if next[from.index()].is_none() && !follows[to.index()] && head != to.index() {
            (next[from.index()], follows[to.index()]) = (Some(to), true);
            (far_end[head], far_end[tail]) = (tail, head);
        }
    }
    let mut heads: Vec<_> = graph
        .order
        .iter()
        .copied()
        .filter(|id| !follows[id.index()])
        .collect();
    heads[1..].sort_by_key(|id| (pieces[id.index()].cold, *id));
    let whole = |head| std::iter::successors(Some(head), |id: &BlockId| next[id.index()]);
    heads.into_iter().flat_map(whole).collect()
}

fn finish(piece: &mut Piece, next: Option<BlockId>, preferred: impl Fn() -> usize) {
    let mut push = |item| piece.items.push((item, piece.ending_location));
    let last = match (piece.ending, &piece.successors[..]) {
        (Ending::Jump, &[to]) => Some(to),
        (Ending::Branch(condition, a, b), &[then, otherwise]) => {
            if next == Some(otherwise) || (next != Some(then) && preferred() == 0) {
                push(Item::Branch(condition, a, b, then));
                Some(otherwise)
            } else {
                push(Item::Branch(condition.negated(), a, b, otherwise));
                Some(then)
            }
        }
        (Ending::Table { index, temporary }, [cases @ .., otherwise]) => {
            Instruction::load_immediate(SCRATCH, cases.len() as u32)
                .map(Item::Plain)
                .for_each(&mut push);
            push(Item::Branch(Condition::Geu, index, SCRATCH, *otherwise));
            push(Item::Table { index, temporary });
            None
        }
        _ => None,
    };
    if let Some(to) = last.filter(|&to| next != Some(to)) {
        push(Item::Jump(to));
    }
}

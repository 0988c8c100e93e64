//! Makes a body's loops fit to be proven: each has one way in, and one with no bound is noted.
//!
//! The proof sees a frame at a time, so here a wait is the end of one path and the start of another.

use crate::diagnostic::Diagnostic;
use crate::ir::{Block, BlockId, Body, ExitKind};
use crate::program::Program;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use vblank_codegen::ir::Location;

/// A loop that has no bound.
pub struct Unbounded {
    /// Where it is.
    pub at: Location,
    /// What to tell an author whose frame it is in.
    pub problem: Diagnostic,
    /// Whether it has no way out, or may lack an `.await`. Such a loop is not let pass even in
    /// start-up, where the pads never change.
    pub may_hang: bool,
}

/// The blocks that can run next in the same frame.
fn successors(block: &Block) -> &[BlockId] {
    if block.exit.kind == ExitKind::Wait {
        &[]
    } else {
        &block.exit.targets
    }
}

/// The blocks that some steps lead to from `starts`, those included.
fn reach(
    starts: impl IntoIterator<Item = BlockId>,
    mut next: impl FnMut(BlockId) -> Vec<BlockId>,
) -> BTreeSet<BlockId> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(next(block));
        }
    }
    found
}

/// Whether a script's first step is sure not to be its last.
pub fn always_waits(body: &Body) -> bool {
    let first_step = reach([BlockId(0)], |block| {
        successors(&body.blocks[block.index()]).to_vec()
    });
    first_step
        .iter()
        .all(|block| body.blocks[block.index()].exit.kind != ExitKind::Return)
}

/// A loop that cannot go round within a frame is no loop to the proof, and needs no bound. A resume
/// must not enter any other but by its head, so it gets a copy of the rest of the trip.
pub fn close(body: &mut Body, program: &mut Program) {
    let written = body.blocks.len() as u32;
    let mut predecessors = vec![Vec::new(); body.blocks.len()];
    for (id, block) in (0..).map(BlockId).zip(&body.blocks) {
        successors(block)
            .iter()
            .for_each(|target| predecessors[target.index()].push(id));
    }
    // Inner loops first. A copy is reached only from a resume, so it is in no later loop.
    for first in (0..written).rev().map(BlockId) {
        let Some(head) = body.blocks[first.index()].head else {
            continue;
        };
        let earlier = |block: BlockId| {
            predecessors[block.index()]
                .iter()
                .copied()
                .filter(|from| (first.0..written).contains(&from.0))
        };
        let leading_back = reach(earlier(first), |block| {
            if block == first {
                Vec::new()
            } else {
                earlier(block).collect()
            }
        });
        if !leading_back.contains(&first) {
            body.blocks[first.index()].head = None;
            continue;
        }
        if head.trips.is_none() {
            let problem = match head.is_counted {
                true => program.error(
                    head.site,
                    "how often this loop runs is not known, so no frame with it can be proven",
                    "put `#[bound(N)]` before the loop or the statement, where N is the most times that it runs, or limit its count with `.min(N)`",
                ),
                false if !body.is_script => program.error(
                    head.site,
                    "this loop has no bound, so no frame with it can be proven",
                    "put `#[bound(N)]` before it, where N is the most times that it runs, or use `for` over a range",
                ),
                false => program.error(
                    head.site,
                    "this loop can go round without an `.await` that waits, so no frame with it can be proven",
                    "put `frame().await` on every path round it (`wait(n)` does not wait if `n` can be 0, nor \
                     does a `while` that can end at once), or put `#[bound(N)]` before it",
                ),
            };
            let leaves = |to: &BlockId| {
                !leading_back.contains(to)
                    && !matches!(body.blocks[to.index()].exit.kind, ExitKind::Fault(_))
            };
            let can_end = (leading_back.iter())
                .any(|block| body.blocks[block.index()].exit.targets.iter().any(leaves));
            program.unbounded.push(Unbounded {
                at: head.site.at,
                problem: *problem,
                may_hang: !head.is_counted && (body.is_script || !can_end),
            });
        }
        if body.is_script {
            copy_rest(body, first, &leading_back, &mut predecessors);
        }
    }
}

fn copy_rest(
    body: &mut Body,
    head: BlockId,
    leading_back: &BTreeSet<BlockId>,
    predecessors: &mut Vec<Vec<BlockId>>,
) {
    let onward = |block: BlockId| {
        let next = successors(&body.blocks[block.index()]).iter().copied();
        next.filter(|&next| next != head && leading_back.contains(&next))
            .collect()
    };
    let inside = reach([head], onward);
    let entries = |block: &BlockId| {
        predecessors[block.index()]
            .iter()
            .copied()
            .filter(|from| !inside.contains(from))
            .collect::<Vec<_>>()
    };
    let entered: Vec<_> = inside
        .iter()
        .copied()
        .filter(|&block| block != head && !entries(&block).is_empty())
        .collect();
    let outsiders: FxHashSet<_> = entered.iter().flat_map(entries).collect();
    let rest = reach(entered, onward);
    let copies: FxHashMap<_, _> = rest
        .iter()
        .copied()
        .zip((body.blocks.len() as u32..).map(BlockId))
        .collect();
    for block in &rest {
        body.blocks.push(body.blocks[block.index()].clone());
        predecessors[block.index()].retain(|from| !outsiders.contains(from));
    }
    predecessors.resize(body.blocks.len(), Vec::new());
    for &from in outsiders.iter().chain(copies.values()) {
        for target in &mut body.blocks[from.index()].exit.targets {
            *target = copies.get(target).copied().unwrap_or(*target);
            predecessors[target.index()].push(from);
        }
    }
}

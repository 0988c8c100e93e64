//! Where each local holds a value that may yet be used.

use crate::ir::{BlockId, Body, Local, Target};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

/// The moment before a statement, or with an index past the last, before a block's exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub block: BlockId,
    pub index: usize,
}

impl Point {
    pub fn start_of(block: BlockId) -> Self {
        Self { block, index: 0 }
    }
}

/// Each local is worked out when it is asked about, in time that follows the length of its life.
pub struct Liveness<'a> {
    body: &'a Body,
    predecessors: Vec<Vec<BlockId>>,
    /// Where each local is mentioned, in order, and whether it is overwritten whole there.
    mentions: Vec<Vec<(Point, bool)>>,
    live_in: Vec<OnceCell<FxHashSet<BlockId>>>,
}

impl<'a> Liveness<'a> {
    pub fn of(body: &'a Body) -> Self {
        let mut mentions = vec![Vec::new(); body.locals.len()];
        for (block, code) in (0..).map(BlockId).zip(&body.blocks) {
            for (index, statement) in code.statements.iter().enumerate() {
                let (written, changed) = match &statement.target {
                    Target::Place(place) if place.whole().is_none() => (None, Some(place)),
                    Target::Place(place) => (place.whole(), None),
                    _ => (statement.made(), None),
                };
                let used = statement
                    .operands
                    .iter()
                    .chain(changed)
                    .flat_map(|place| place.locals());
                for (local, is_written) in used
                    .map(|local| (local, false))
                    .chain(written.map(|local| (local, true)))
                {
                    mentions[local.index()].push((Point { block, index }, is_written));
                }
            }
            for local in code.exit.operand.iter().flat_map(|place| place.locals()) {
                mentions[local.index()].push((
                    Point {
                        block,
                        index: code.statements.len(),
                    },
                    false,
                ));
            }
        }
        Self {
            body,
            predecessors: body.predecessors(),
            mentions,
            live_in: vec![OnceCell::new(); body.locals.len()],
        }
    }

    /// A local's mentions in a block, from a point on.
    fn mentions_from(&self, local: Local, point: Point) -> impl Iterator<Item = bool> {
        let all = &self.mentions[local.index()];
        let later = all[all.partition_point(|(each, _)| *each < point)..].iter();
        later
            .take_while(move |(each, _)| each.block == point.block)
            .map(|(_, is_written)| *is_written)
    }

    /// The blocks at whose start a local is live.
    pub fn live_in(&self, local: Local) -> &FxHashSet<BlockId> {
        self.live_in[local.index()].get_or_init(|| {
            let by_block = self.mentions[local.index()].chunk_by(|a, b| a.0.block == b.0.block);
            let mut pending: Vec<_> = by_block
                .filter(|within| !within[0].1)
                .map(|within| within[0].0.block)
                .collect();
            let mut live = FxHashSet::default();
            while let Some(block) = pending.pop() {
                if live.insert(block) {
                    let is_untouched = |from: &&BlockId| {
                        self.mentions_from(local, Point::start_of(**from))
                            .next()
                            .is_none()
                    };
                    pending.extend(self.predecessors[block.index()].iter().filter(is_untouched));
                }
            }
            live
        })
    }

    pub fn is_live(&self, local: Local, point: Point) -> bool {
        match self.mentions_from(local, point).next() {
            Some(is_written) => !is_written,
            None => {
                let targets = &self.body.blocks[point.block.index()].exit.targets;
                targets
                    .iter()
                    .any(|target| self.live_in(local).contains(target))
            }
        }
    }

    /// The first and the last point at which a local is mentioned or live.
    pub fn extent(&self, local: Local) -> Option<(Point, Point)> {
        let starts = self.live_in(local).iter().copied();
        let ends = starts
            .clone()
            .flat_map(|block| &self.predecessors[block.index()]);
        let points = (self.mentions[local.index()].iter().map(|(point, _)| *point))
            .chain(starts.map(Point::start_of))
            .chain(ends.map(|&block| Point {
                block,
                index: usize::MAX,
            }));
        points.clone().min().zip(points.max())
    }
}

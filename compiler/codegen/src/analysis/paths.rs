//! An estimate of the dearest path, which tells the optimiser where a cycle matters.

use super::{Graph, Loops};
use crate::ir::{BlockId, LoopBound};

/// The dearest paths through a function, and through one trip of each of its loops.
pub struct Paths {
    /// The cost of the whole function.
    pub total: u64,
    /// For each block, the dearest way on by each edge, to the end of its innermost loop's trip.
    onward: Vec<Vec<u64>>,
    /// For each block, how far short of the dearest trip the dearest trip through it falls.
    slack: Vec<u64>,
}

impl Paths {
    pub fn new(
        graph: &Graph,
        loops: &Loops,
        bound: impl Fn(BlockId) -> Option<LoopBound>,
        cost: impl Fn(BlockId) -> u64,
    ) -> Self {
        let count = graph.block_count();
        let mut paths = Self {
            total: 0,
            onward: vec![Vec::new(); count],
            slack: vec![0; count],
        };
        let mut costs: Vec<_> = (0..count as u32).map(BlockId).map(cost).collect();
        let (mut before, mut after) = (vec![0_u64; count], vec![0_u64; count]);
        for region in (0..loops.all.len()).map(Some).chain([None]) {
            let blocks = region.map_or(&graph.order, |index| &loops.all[index].blocks);
            let stays = |from, to| {
                !graph.is_back_edge(from, to)
                    && region.is_none_or(|index| loops.contains(index, to))
            };
            for &block in blocks.iter().rev() {
                let onward = graph.successors(block).iter();
                let onward = onward.map(|&to| {
                    if stays(block, to) {
                        after[to.index()]
                    } else {
                        0
                    }
                });
                let dearest = onward.clone().max().unwrap_or(0);
                if loops.innermost(block) == region {
                    paths.onward[block.index()] = onward.collect();
                }
                after[block.index()] = dearest.saturating_add(costs[block.index()]);
                before[block.index()] = 0;
            }
            paths.total = after[blocks[0].index()];
            for &block in blocks {
                let spent = before[block.index()];
                if loops.innermost(block) == region {
                    let through = spent.saturating_add(after[block.index()]);
                    paths.slack[block.index()] = paths.total.saturating_sub(through);
                }
                // The loop around this one sees all its cost in the header.
                let spent = spent.saturating_add(std::mem::take(&mut costs[block.index()]));
                for &to in graph
                    .successors(block)
                    .iter()
                    .filter(|&&to| stays(block, to))
                {
                    before[to.index()] = before[to.index()].max(spent);
                }
            }
            let trips = bound(blocks[0]).map_or(1, |bound| bound.trips);
            costs[blocks[0].index()] = paths.total.saturating_mul(trips.into());
        }
        paths
    }

    /// The cost of what follows each of a block's edges, within its loop.
    pub fn onward(&self, block: BlockId) -> &[u64] {
        &self.onward[block.index()]
    }

    /// The cycles that could be added to an edge before its loop's dearest trip grew.
    pub fn slack(&self, block: BlockId, edge: usize) -> u64 {
        let onward = self.onward(block);
        let dearest = onward
            .iter()
            .max()
            .map_or(0, |&dearest| dearest - onward[edge]);
        self.slack[block.index()].saturating_add(dearest)
    }
}

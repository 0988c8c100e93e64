//! Natural loops and how they nest.

use super::Graph;
use crate::ir::{BlockId, LoopBound};

/// One natural loop.
pub struct Loop {
    pub header: BlockId,
    /// The index of the loop around it.
    pub parent: Option<usize>,
    /// All its blocks, inner loops' too, in reverse postorder.
    pub blocks: Vec<BlockId>,
}

/// Every loop of a function.
pub struct Loops {
    /// Inner loops come before the loops around them.
    pub all: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

impl Loops {
    pub fn new(graph: &Graph) -> Self {
        let mut loops = Self {
            all: Vec::new(),
            innermost: vec![None; graph.block_count()],
        };
        for &header in graph.order.iter().rev() {
            if graph.is_header(header) {
                loops.discover(graph, header);
            }
        }
        for &block in &graph.order {
            let mut around = loops.innermost(block);
            while let Some(index) = around {
                loops.all[index].blocks.push(block);
                around = loops.all[index].parent;
            }
        }
        loops
    }

    /// Walks back from the latches, and steps over the inner loops that are already known.
    fn discover(&mut self, graph: &Graph, header: BlockId) {
        let index = self.all.len();
        self.all.push(Loop {
            header,
            parent: None,
            blocks: Vec::new(),
        });
        self.innermost[header.index()] = Some(index);
        let mut pending = graph.predecessors(header).to_vec();
        pending.retain(|&from| graph.is_back_edge(from, header));
        while let Some(block) = pending.pop() {
            match self.around(block).last() {
                None => {
                    self.innermost[block.index()] = Some(index);
                    pending.extend(graph.predecessors(block));
                }
                Some(inner) if inner != index => {
                    self.all[inner].parent = Some(index);
                    pending.extend(graph.predecessors(self.all[inner].header));
                }
                Some(_) => {}
            }
        }
    }

    pub fn innermost(&self, block: BlockId) -> Option<usize> {
        self.innermost.get(block.index()).copied().flatten()
    }

    /// The loops that hold a block, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost(block), |&index| self.all[index].parent)
    }

    pub fn contains(&self, index: usize, block: BlockId) -> bool {
        self.around(block).any(|around| around == index)
    }

    /// The most times that each block runs in one call, counting the frame loop as one trip.
    pub fn frequencies(&self, bound: impl Fn(BlockId) -> Option<LoopBound>) -> Vec<u64> {
        let mut runs = vec![1_u64; self.all.len()];
        for (index, this) in self.all.iter().enumerate().rev() {
            let entries = this.parent.map_or(1, |parent| runs[parent]);
            let trips = bound(this.header).map_or(1, |bound| bound.trips.max(1));
            runs[index] = entries.saturating_mul(trips.into());
        }
        let of_block = |inner: &Option<usize>| inner.map_or(1, |index| runs[index]);
        self.innermost.iter().map(of_block).collect()
    }

    /// A reverse postorder in which each loop's blocks are together.
    pub fn nested_order(&self, graph: &Graph) -> Vec<BlockId> {
        let mut order = graph.order.clone();
        order.sort_by_cached_key(|&block| {
            let headers = self.around(block).map(|index| self.all[index].header);
            let mut key: Vec<_> = headers.map(|header| graph.rank(header)).collect();
            key.reverse();
            key.push(graph.rank(block));
            key
        });
        order
    }
}

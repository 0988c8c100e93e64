//! The control-flow graph and its dominator tree, for the IR and for machine code alike.

use crate::ir::{BlockId, Function};
use std::cell::RefCell;
use std::rc::Rc;

const UNREACHED: u32 = u32::MAX;

/// A list of blocks for each block, in one allocation.
#[derive(Default)]
struct Lists {
    starts: Vec<u32>,
    items: Vec<BlockId>,
}

impl Lists {
    /// Groups `(owner, item)` pairs by owner, and keeps their order.
    fn group(count: usize, pairs: &[(BlockId, BlockId)]) -> Self {
        let mut starts = vec![0; count + 2];
        for (owner, _) in pairs {
            starts[owner.index() + 2] += 1;
        }
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut items = vec![Function::ENTRY; pairs.len()];
        for &(owner, item) in pairs {
            let next = &mut starts[owner.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Self { starts, items }
    }

    fn of(&self, block: BlockId) -> &[BlockId] {
        &self.items[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }
}

/// A step of a walk round the dominator tree.
#[derive(Clone, Copy)]
pub enum Visit {
    /// Comes after the block's dominators, and after every forward edge into it.
    Enter(BlockId),
    /// Comes after all that the block dominates.
    Leave,
}

/// The blocks that the entry reaches, and how.
#[derive(Default)]
pub struct Graph {
    /// Reverse postorder: only the back edges of loops point earlier.
    pub order: Vec<BlockId>,
    /// A walk round the dominator tree.
    pub tour: Vec<Visit>,
    rank: Vec<u32>,
    successors: Lists,
    predecessors: Lists,
    dominator: Vec<BlockId>,
    /// Where `tour` enters and leaves each block.
    span: Vec<(u32, u32)>,
}

impl Graph {
    pub fn of(function: &Function) -> Self {
        Self::new(function.blocks.len(), |block| {
            function[block].exit.edges().map(|edge| edge.block)
        })
    }

    /// The graph of `count` blocks, of which the first is the entry.
    pub fn new<I: Iterator<Item = BlockId>>(
        count: usize,
        successors: impl Fn(BlockId) -> I,
    ) -> Self {
        let mut edges = Vec::with_capacity(count * 2);
        for from in (0..count as u32).map(BlockId) {
            successors(from).for_each(|to| edges.push((from, to)));
        }
        let mut graph = Self {
            successors: Lists::group(count, &edges),
            ..Self::default()
        };
        graph.find_order(count);
        edges.clear();
        for &from in &graph.order {
            edges.extend(graph.successors(from).iter().map(|&to| (to, from)));
        }
        graph.predecessors = Lists::group(count, &edges);
        graph.find_dominators(count);
        graph.find_tour(count);
        graph
    }

    fn find_order(&mut self, count: usize) {
        self.rank = vec![UNREACHED; count];
        self.rank[0] = 0;
        let mut stack = vec![(Function::ENTRY, 0)];
        while let Some((block, tried)) = stack.last_mut() {
            // Trying the last edge first puts `then` before `otherwise`.
            if let Some(&next) = self.successors.of(*block).iter().rev().nth(*tried) {
                *tried += 1;
                if std::mem::replace(&mut self.rank[next.index()], 0) == UNREACHED {
                    stack.push((next, 0));
                }
            } else {
                self.order.push(*block);
                stack.pop();
            }
        }
        self.order.reverse();
        for (rank, block) in self.order.iter().enumerate() {
            self.rank[block.index()] = rank as u32;
        }
    }

    /// One pass is enough if the graph is reducible, as a back edge changes no dominator. If it is
    /// not, some edge points earlier to a block that does not dominate it even here.
    fn find_dominators(&mut self, count: usize) {
        self.dominator = vec![Function::ENTRY; count];
        for &block in &self.order[1..] {
            let forward = self.predecessors(block).iter().rev().copied();
            let forward = forward.filter(|&from| !self.is_back_edge(from, block));
            if let Some(dominator) = forward.reduce(|a, b| self.common_dominator(a, b)) {
                self.dominator[block.index()] = dominator;
            }
        }
    }

    fn find_tour(&mut self, count: usize) {
        let links = self.order[1..]
            .iter()
            .map(|&block| (self.dominator(block), block));
        let children = Lists::group(count, &links.collect::<Vec<_>>());
        self.span = vec![(UNREACHED, 0); count];
        let mut stack = vec![(Function::ENTRY, false)];
        while let Some((block, entered)) = stack.pop() {
            let now = self.tour.len() as u32;
            if entered {
                self.span[block.index()].1 = now;
                self.tour.push(Visit::Leave);
            } else {
                self.span[block.index()].0 = now;
                self.tour.push(Visit::Enter(block));
                stack.push((block, true));
                stack.extend(children.of(block).iter().rev().map(|&child| (child, false)));
            }
        }
    }

    /// How many blocks there are, reached or not.
    pub fn block_count(&self) -> usize {
        self.rank.len()
    }

    /// The block's position in `order`.
    pub fn rank(&self, block: BlockId) -> u32 {
        self.rank[block.index()]
    }

    /// One for each edge out.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.successors.of(block)
    }

    /// One for each edge in, in `order`.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.rank(to) <= self.rank(from)
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        let latest = self.predecessors(block).last();
        latest.is_some_and(|&from| self.is_back_edge(from, block))
    }

    /// The nearest other block on every path to this one.
    pub fn dominator(&self, block: BlockId) -> BlockId {
        self.dominator[block.index()]
    }

    /// Whether every path to `below` passes through `above`. A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (enter, leave) = self.span[above.index()];
        (enter..leave).contains(&self.span[below.index()].0)
    }

    pub fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            if self.rank(a) > self.rank(b) {
                a = self.dominator(a);
            } else {
                b = self.dominator(b);
            }
        }
        a
    }
}

/// Remembers the last graph, since most passes leave a function's edges as they found them.
#[derive(Default)]
pub struct GraphCache(RefCell<Rc<Graph>>);

impl GraphCache {
    pub fn of(&self, function: &Function) -> Rc<Graph> {
        let mut graph = self.0.borrow_mut();
        let unchanged = |id| {
            function[id]
                .exit
                .edges()
                .map(|edge| &edge.block)
                .eq(graph.successors(id))
        };
        if graph.block_count() != function.blocks.len() || !function.block_ids().all(unchanged) {
            *graph = Rc::new(Graph::of(function));
        }
        Rc::clone(&graph)
    }
}

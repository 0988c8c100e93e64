//! What a branch says of the numbers that it compares, in the blocks that only it leads to.

use super::{Linker, Walk};
use crate::facts::{Fact, Span};
use crate::ir::{Arithmetic, BlockId, Body, ExitKind, Local, Operation, Place};
use vblank_tree::BinaryOp;

/// What is known of the edges that the walk has met, and the facts that they have narrowed.
pub struct Guards {
    /// For each block, the last one that every way to it goes through, and whether one edge alone
    /// leads to it.
    dominators: Vec<Option<(BlockId, bool)>>,
    /// Each block from which a local has been narrowed, with its facts before that.
    narrowed: Vec<(BlockId, Local, Option<Fact>)>,
}

impl Guards {
    pub fn new(body: &Body) -> Self {
        Self {
            dominators: vec![None; body.blocks.len()],
            narrowed: Vec::new(),
        }
    }

    fn above(&self, block: BlockId) -> BlockId {
        self.dominators[block.index()].map_or(BlockId(0), |(above, _)| above)
    }

    pub fn note_edge(&mut self, mut from: BlockId, to: BlockId) {
        if to <= from {
            return;
        }
        let earlier = self.dominators[to.index()];
        let mut other = earlier.map_or(from, |(other, _)| other);
        while other != from {
            (from, other) = (from.min(other), self.above(from.max(other)));
        }
        self.dominators[to.index()] = Some((from, earlier.is_none()));
    }
}

impl<'p, L: Linker<'p>> Walk<'_, L> {
    /// Forgets what does not hold in a block, and learns what does.
    pub(super) fn enter(&mut self, block: BlockId) {
        let mut above = self.guards.above(block);
        // All that is narrowed holds in the block before, and so in one that only that leads to.
        while above != self.point.block
            && let Some(&(from, ..)) = self.guards.narrowed.last()
        {
            while above > from {
                above = self.guards.above(above);
            }
            if above == from {
                break;
            }
            let (_, local, earlier) = self.guards.narrowed.pop().expect("it was just seen");
            self.facts[local.index()] = earlier;
        }
        if let Some((from, true)) = self.guards.dominators[block.index()] {
            let exit = &self.body.blocks[from.index()].exit;
            if let (ExitKind::Branch, Some(condition)) = (&exit.kind, &exit.operand) {
                self.assume(condition, exit.targets[0] == block, block);
            }
        }
    }

    fn assume(&mut self, condition: &Place, holds: bool, block: BlockId) {
        let Some((_, test)) = self.maker(condition) else {
            return;
        };
        let (op, a, b) = match (&test.operation, &test.operands[..]) {
            (Operation::Not, [inner]) => return self.assume(inner, !holds, block),
            (Operation::Arithmetic(Arithmetic::Operator(op, _)), [a, b]) => (*op, a, b),
            _ => return,
        };
        let (less, more, gap) = match (op, holds) {
            (BinaryOp::Lt, true) | (BinaryOp::Ge, false) => (a, b, 1),
            (BinaryOp::Le, true) | (BinaryOp::Gt, false) => (a, b, 0),
            (BinaryOp::Gt, true) | (BinaryOp::Le, false) => (b, a, 1),
            (BinaryOp::Ge, true) | (BinaryOp::Lt, false) => (b, a, 0),
            _ => return,
        };
        let (low, high) = (self.span(less), self.span(more));
        self.narrow(
            less,
            Span::new(low.low, low.high.min(high.high - gap)),
            block,
        );
        self.narrow(
            more,
            Span::new(high.low.max(low.low + gap), high.high),
            block,
        );
    }

    fn narrow(&mut self, number: &Place, span: Span, block: BlockId) {
        if let Some(local) = number.whole()
            && self.usage[local.index()].is_single()
            && span.low <= span.high
            && span != self.span(number)
        {
            let earlier = self.facts[local.index()].replace(Fact::Number(span));
            self.guards.narrowed.push((block, local, earlier));
        }
    }
}

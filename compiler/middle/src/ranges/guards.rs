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
    /// The blocks that every way to this one goes through, each with the length of `narrowed` before it.
    path: Vec<(BlockId, usize)>,
    /// The locals that have been narrowed on that path, with their earlier facts.
    narrowed: Vec<(Local, Option<Fact>)>,
}

impl Guards {
    pub fn new(body: &Body) -> Self {
        Self {
            dominators: vec![None; body.blocks.len()],
            path: vec![(BlockId(0), 0)],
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
        let (mut missing, mut above) = (Vec::new(), block);
        while let Some(&(last, length)) = self.guards.path.last().filter(|it| it.0 != above) {
            if last < above {
                missing.push(above);
                above = self.guards.above(above);
                continue;
            }
            self.guards.path.pop();
            for (local, earlier) in self.guards.narrowed.drain(length..).rev() {
                self.facts[local.index()] = earlier;
            }
        }
        for block in missing.into_iter().rev() {
            self.guards.path.push((block, self.guards.narrowed.len()));
            if let Some((from, true)) = self.guards.dominators[block.index()] {
                let exit = &self.body.blocks[from.index()].exit;
                if let (ExitKind::Branch, Some(condition)) = (&exit.kind, &exit.operand) {
                    self.assume(condition, exit.targets[0] == block);
                }
            }
        }
    }

    fn assume(&mut self, condition: &Place, holds: bool) {
        let Some((_, test)) = self.maker(condition) else {
            return;
        };
        let (op, a, b) = match (&test.operation, &test.operands[..]) {
            (Operation::Not, [inner]) => return self.assume(inner, !holds),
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
        self.narrow(less, Span::new(low.low, low.high.min(high.high - gap)));
        self.narrow(more, Span::new(high.low.max(low.low + gap), high.high));
    }

    fn narrow(&mut self, number: &Place, span: Span) {
        if let Some(local) = number.whole()
            && self.usage[local.index()].is_single()
            && span.low <= span.high
            && span != self.span(number)
        {
            let earlier = self.facts[local.index()].replace(Fact::Number(span));
            self.guards.narrowed.push((local, earlier));
        }
    }
}

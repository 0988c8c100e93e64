//! How far apart a range's ends are, where both are worked out from one number: `x - r..=x + r`.

use super::{Linker, Walk};
use crate::ir::{Arithmetic, Operation, Place, Target};
use vblank_tree::BinaryOp;

/// As many operations as anyone writes at one end of a range.
const DEEPEST: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum End {
    Start,
    Last,
}

impl<'a, 'p, L: Linker<'p>> Walk<'a, L> {
    /// The most by which `end` can be above `start`, if they are known to be related.
    pub(super) fn difference(&mut self, start: &'a Place, end: &'a Place) -> Option<i64> {
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        self.origins(start, End::Start, (0, DEEPEST), &mut starts);
        self.origins(end, End::Last, (0, DEEPEST), &mut ends);
        let pairs = starts.iter().flat_map(|a| ends.iter().map(move |b| (a, b)));
        let related = pairs.filter(|(a, b)| self.are_equal(a.0, b.0));
        related.map(|(a, b)| a.1 + b.1).min()
    }

    /// Lists numbers that a start is at most so far below, or an end so far above. Where the
    /// arithmetic wraps, it moves either one inward.
    fn origins(
        &mut self,
        number: &'a Place,
        end: End,
        (slack, depth): (i64, u32),
        found: &mut Vec<(&'a Place, i64)>,
    ) {
        found.push((number, slack));
        let Some((_, maker)) = self.maker(number).filter(|_| depth > 0) else {
            return;
        };
        let mut steps = Vec::new();
        match (&maker.operation, &maker.operands[..], end) {
            (Operation::Cast, [value], _) => {
                let (span, int) = (self.span(value), self.types().int(number.ty));
                steps.extend(
                    (int.is_some_and(|int| span.within(int) == span)).then_some((value, None)),
                );
            }
            (Operation::Arithmetic(op), [a, b], _) => match (op, end) {
                (Arithmetic::Max, End::Start) | (Arithmetic::Min, End::Last) => {
                    steps.extend([(a, None), (b, None)]);
                }
                (Arithmetic::Operator(BinaryOp::Sub, _) | Arithmetic::Beyond, End::Start) => {
                    steps.push((a, Some(b)));
                }
                (Arithmetic::Operator(BinaryOp::Add, _), End::Last) => {
                    steps.extend([(a, Some(b)), (b, Some(a))]);
                }
                _ => {}
            },
            _ => {}
        }
        for (origin, step) in steps {
            let step = step.map(|step| self.span(step));
            if step.is_none_or(|step| step.low >= 0) {
                let slack = slack + step.map_or(0, |step| step.high);
                self.origins(origin, end, (slack, depth - 1), found);
            }
        }
    }

    /// Whether two numbers are one local, or were read from one place with no change between.
    fn are_equal(&self, a: &Place, b: &Place) -> bool {
        if let Some(local) = a.whole().filter(|_| a.whole() == b.whole()) {
            return self.usage[local.index()].is_single();
        }
        let Some(((first, a), (second, b))) = self.maker(a).zip(self.maker(b)) else {
            return false;
        };
        let is_same_read = match (&a.operands[..], &b.operands[..]) {
            ([from], [too]) => {
                from.root().is_some() && (from.root(), &from.path) == (too.root(), &too.path)
            }
            _ => false,
        };
        let is_copy = a.operation == Operation::Copy && b.operation == Operation::Copy;
        if !is_same_read || !is_copy || first.block != second.block {
            return false;
        }
        let between = first.index.min(second.index)..first.index.max(second.index);
        self.body.blocks[first.block.index()].statements[between].iter().all(|it| {
            let is_pure = !it.operation.has_effect() || matches!(it.operation, Operation::Arithmetic(_));
            is_pure && matches!(it.target, Target::New(local) if self.usage[local.index()].makers == 1)
        })
    }
}

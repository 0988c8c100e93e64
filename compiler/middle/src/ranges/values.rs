//! The facts of what each operation gives.

use super::{Edit, Linker, Walk};
use crate::facts::{Fact, Span};
use crate::ir::{Arithmetic, Operation, Place, WhenFull};
use crate::types::{Int, Kind, Ty, Types};
use std::rc::Rc;
use vblank_data::Role;

/// A loop that might run more often than a frame has cycles has, to its author, no bound. Nor is a
/// larger number promised to the optimiser, or calls that differ only in that would not share code.
const MOST_TRIPS: i64 = vblank_rom::cycles::PER_FRAME as i64;

impl<'a, 'p, L: Linker<'p>> Walk<'a, L> {
    pub(super) fn value(&mut self, operation: &Operation, operands: &'a [Place], ty: Ty) -> Fact {
        match *operation {
            Operation::Copy | Operation::Borrow { mutable: false } => self.fact(&operands[0]),
            // What a `&mut &[T]` refers to can change its length, but a slice cannot.
            Operation::Borrow { .. } if self.types().is_slice(operands[0].ty) => {
                self.fact(&operands[0]).mutable()
            }
            Operation::Borrow { .. } => {
                let fact = self.fact(&operands[0]);
                self.of_any_progress(&fact, operands[0].ty)
            }
            Operation::Construct(variant) => match *self.types().kind(ty) {
                Kind::Enum(..) => Fact::variant(variant as usize, self.all(operands)),
                _ => Fact::record(self.all(operands)),
            },
            Operation::Array => Fact::of_elements(self.all(operands).into_iter()),
            Operation::Repeat => Fact::Elements(
                self.length(ty, &Fact::Unknown),
                Rc::new(self.fact(&operands[0])),
            ),
            Operation::Transmute if keeps_facts(operands[0].ty, ty, self.types()) => {
                self.fact(&operands[0])
            }
            Operation::Transmute => self.fact(&operands[0]).art(),
            _ => {
                let Some(int) = self.types().int(ty) else {
                    return Fact::Unknown;
                };
                self.number(operation, operands, int)
                    .map_or(Fact::Unknown, |span| Fact::number(span.within(int), int))
            }
        }
    }

    /// The span of a result of type `int`, before it wraps.
    fn number(&mut self, operation: &Operation, operands: &'a [Place], int: Int) -> Option<Span> {
        Some(match *operation {
            Operation::Cast => self.span(&operands[0]),
            Operation::Length => self.length_of(&operands[0]),
            Operation::Tag => {
                let kind = self.types().kind(operands[0].ty);
                kind.variants()
                    .iter()
                    .map(|each| Span::exactly(each.tag))
                    .reduce(Span::union)?
            }
            Operation::Not => {
                let (a, all_ones) = (self.span(&operands[0]), int.wrap(-1));
                let ones = if operands[0].ty == Ty::BOOL {
                    1
                } else {
                    all_ones
                };
                Span::new(ones - a.high, ones - a.low)
            }
            Operation::AtMost(most) => self.span(&operands[0]).intersect(Span::new(0, most.into())),
            Operation::Arithmetic(op) => {
                arithmetic(op, self.span(&operands[0]), self.span(&operands[1]), int)
            }
            Operation::Distance {
                inclusive,
                when_full,
            } => {
                let (start, end, extra) = (
                    self.span(&operands[0]),
                    self.span(&operands[1]),
                    i64::from(inclusive),
                );
                let mut counts = Span::new(end.low + extra, end.high + extra).beyond(start);
                if let Some(difference) = self.difference(&operands[0], &operands[1]) {
                    counts = counts.least(Span::exactly(difference + extra));
                }
                if when_full != WhenFull::Impossible && counts.high <= u32::MAX.into() {
                    self.edit(Edit::Settle(Operation::Distance {
                        inclusive,
                        when_full: WhenFull::Impossible,
                    }));
                }
                counts.least(Span::exactly(u32::MAX.into()))
            }
            Operation::Between {
                inclusive,
                is_promised,
            } => {
                let ends = Span::new(
                    self.span(&operands[1]).low,
                    self.span(&operands[2]).high - i64::from(!inclusive),
                );
                let span = self.span(&operands[0]).intersect(ends);
                let is_told = is_promised && span.low >= 0 && span.high <= MOST_TRIPS;
                self.edit(Edit::Reduce(if is_told {
                    Operation::AtMost(span.high as u32)
                } else {
                    Operation::Copy
                }));
                span
            }
            Operation::Trip => {
                let trips = self.span(&operands[1]).high.max(1);
                let is_stated = self.body.blocks[self.point.block.index()]
                    .head?
                    .trips
                    .is_some();
                if is_stated || trips <= MOST_TRIPS {
                    self.edit(Edit::Bound(trips as u32));
                    self.edit(Edit::Reduce(Operation::AtMost(trips as u32 - 1)));
                } else {
                    self.edit(Edit::Reduce(Operation::Copy));
                }
                Span::new(0, trips - 1)
            }
            Operation::Limit(bound) => {
                let counts = self.span(&operands[0]);
                if counts.high <= bound.into() {
                    self.edit(Edit::Settle(Operation::Copy));
                }
                counts.least(Span::exactly(bound.into()))
            }
            _ => return None,
        })
    }
}

fn arithmetic(op: Arithmetic, a: Span, b: Span, int: Int) -> Span {
    let steps = |count: i64, step: i64| (count as u64).div_ceil(step.max(1) as u64) as i64;
    match op {
        Arithmetic::Operator(op, _) if op.compares() => a.compare(op, b),
        Arithmetic::Operator(op, _) => a.apply(op, b, int),
        Arithmetic::Min => a.least(b),
        Arithmetic::Max => a.greatest(b),
        Arithmetic::MulHigh if int.signed => Span::of(int),
        Arithmetic::MulHigh => {
            Span::new(0, ((i128::from(a.high) * i128::from(b.high)) >> 32) as i64)
        }
        Arithmetic::AtMost => a.least(Span::exactly(b.high)),
        Arithmetic::Advance => Span::new(a.low + b.low, a.high + b.high).intersect(Span::of(int)),
        Arithmetic::Beyond => a.beyond(b),
        Arithmetic::DivCeil => Span::new(steps(a.low, b.high), steps(a.high, b.low)),
    }
}

/// Whether a value's facts hold of its bytes as another type.
fn keeps_facts(from: Ty, to: Ty, types: &Types) -> bool {
    // `a..=b` is read as `a..b`, and its ends must still be able to bound a loop.
    let is_borrowed_range = |ty| matches!(types.target(ty), Some((range, false)) if matches!(*types.kind(range), Kind::Record(_, Role::Range { .. })));
    types.is_unwrapping(from, to) || is_borrowed_range(from) && is_borrowed_range(to)
}

//! Indexed iterators: ranges, slices, and those adapters of them that can give any item at once.
//!
//! Each opens into a count and a way to get the item at a position, so the loop over it counts.

use super::{Builder, Flow};
use crate::ir::{Arithmetic, Operation, Place, WhenFull};
use crate::types::{Adapter, Indexed, Kind, Made, Ty};
use vblank_data::Role;
use vblank_tree::BinaryOp;

/// The numbers that are no `char`, and so are missing from a range of them.
const SURROGATES: std::ops::Range<u32> = 0xd800..0xe000;

/// An iterator that has been opened.
pub struct Cursor {
    /// How many items it has. If it never ends, that is as many as can be counted.
    pub count: Place,
    is_endless: bool,
    source: Source,
}

enum Source {
    /// `ty` is the items' type. The ends of a range of `char`s are counted without the surrogates.
    Numbers {
        ty: Ty,
        start: Place,
        end: Option<Place>,
        inclusive: bool,
    },
    /// `by_reference` says whether items are borrowed, and if so, mutably.
    Elements {
        elements: Place,
        by_reference: Option<bool>,
    },
    Copied(Box<Cursor>),
    Enumerated(Box<Cursor>),
    Reversed(Box<Cursor>),
    Zipped(Box<Cursor>, Box<Cursor>),
    Stepped(Box<Cursor>, Place),
    Skipped(Box<Cursor>, Place),
    Viewed(Box<Cursor>, Place),
}

impl Cursor {
    /// Whether the items of one that never ends depend on their positions, as `repeat`'s do not.
    fn counts(&self) -> bool {
        match &self.source {
            Source::Viewed(..) => false,
            Source::Copied(inner)
            | Source::Reversed(inner)
            | Source::Stepped(inner, _)
            | Source::Skipped(inner, _) => inner.counts(),
            Source::Zipped(first, second) => first.counts() || second.counts(),
            Source::Numbers { .. } | Source::Elements { .. } | Source::Enumerated(_) => true,
        }
    }
}

impl Builder<'_, '_> {
    pub(super) fn open(&mut self, whole: Place, when_full: WhenFull) -> Flow<Cursor> {
        let kind = self.program.types.kind(whole.ty);
        let adapter = match *kind {
            Kind::Made(_, Made::Iterator(Adapter::Indexed(adapter))) => adapter,
            Kind::Record(_, Role::Range { inclusive }) => {
                return self.open_range(&whole, inclusive, when_full);
            }
            _ => return self.open_elements(whole),
        };
        let mut cursor = self.open_adapter(&whole, adapter, when_full)?;
        let parts = kind.variants()[0].fields.len();
        let [taken, dropped] = [2, 1].map(|back| self.read(self.field(&whole, 0, parts - back)));
        if !cursor.is_endless {
            cursor.count = self.arithmetic(Arithmetic::Beyond, cursor.count, dropped);
        }
        Ok(self.skipped(cursor, taken))
    }

    fn skipped(&mut self, inner: Cursor, skipped: Place) -> Cursor {
        let mut count = inner.count.clone();
        if !inner.is_endless {
            count = self.arithmetic(Arithmetic::Beyond, count, skipped.clone());
        }
        Cursor {
            count,
            is_endless: inner.is_endless,
            source: Source::Skipped(inner.into(), skipped),
        }
    }

    fn open_adapter(
        &mut self,
        whole: &Place,
        adapter: Indexed,
        when_full: WhenFull,
    ) -> Flow<Cursor> {
        let when_full = match adapter {
            Indexed::Rev | Indexed::Skip | Indexed::StepBy => WhenFull::Fault,
            Indexed::Take => WhenFull::Saturate,
            _ => when_full,
        };
        let mut inner = self.open(self.field(whole, 0, 0), when_full)?;
        let argument = |this: &mut Self| this.read(this.field(whole, 0, 1));
        let (mut count, mut is_endless) = (inner.count.clone(), inner.is_endless);
        let source = match adapter {
            Indexed::Items => return Ok(inner),
            Indexed::Take => {
                let most = argument(self);
                (inner.count, inner.is_endless) =
                    (self.arithmetic(Arithmetic::Min, count, most), false);
                return Ok(inner);
            }
            Indexed::Skip => {
                let skipped = argument(self);
                return Ok(self.skipped(inner, skipped));
            }
            Indexed::Copied => Source::Copied(inner.into()),
            Indexed::Enumerate => Source::Enumerated(inner.into()),
            Indexed::Rev => Source::Reversed(inner.into()),
            Indexed::View => {
                let view = argument(self);
                Source::Viewed(inner.into(), self.variable(view))
            }
            Indexed::Zip => {
                let other = self.open(self.field(whole, 0, 1), when_full)?;
                count = self.arithmetic(Arithmetic::Min, count, other.count.clone());
                is_endless &= other.is_endless;
                Source::Zipped(inner.into(), other.into())
            }
            Indexed::StepBy => {
                let step = argument(self);
                if !is_endless {
                    count = self.arithmetic(Arithmetic::DivCeil, count, step.clone());
                }
                Source::Stepped(inner.into(), step)
            }
        };
        Ok(Cursor {
            count,
            is_endless,
            source,
        })
    }

    fn open_elements(&mut self, mut whole: Place) -> Flow<Cursor> {
        let by_reference = (self.program.types.target(whole.ty)).map(|(_, mutable)| mutable);
        if by_reference.is_some() && !whole.path.is_empty() {
            whole = self.read(whole);
        }
        let elements = self.elements(whole)?;
        Ok(Cursor {
            count: self.length(&elements),
            is_endless: false,
            source: Source::Elements {
                elements,
                by_reference,
            },
        })
    }

    fn open_range(&mut self, range: &Place, inclusive: bool, when_full: WhenFull) -> Flow<Cursor> {
        let start = self
            .range_end(range, "start")
            .expect("rustc checked that it can be iterated");
        let (ty, end) = (start.ty, self.range_end(range, "end"));
        let (start, end) = (
            self.ordinal(start)?,
            end.map(|end| self.ordinal(end)).transpose()?,
        );
        let count = match &end {
            Some(end) => {
                let when_full = if inclusive {
                    when_full
                } else {
                    WhenFull::Impossible
                };
                self.compute(
                    Ty::WORD,
                    Operation::Distance {
                        inclusive,
                        when_full,
                    },
                    vec![start.clone(), end.clone()],
                )
            }
            None => Place::number(Ty::WORD, u32::MAX),
        };
        Ok(Cursor {
            count,
            is_endless: end.is_none(),
            source: Source::Numbers {
                ty,
                start,
                end,
                inclusive,
            },
        })
    }

    /// A number, or a `char`'s position among all `char`s.
    fn ordinal(&mut self, end: Place) -> Flow<Place> {
        match *self.program.types.kind(end.ty) {
            Kind::Char => {
                let code = self.cast(end, Ty::WORD)?;
                self.across_surrogates(BinaryOp::Sub, code)
            }
            _ => self.number(end),
        }
    }

    fn across_surrogates(&mut self, op: BinaryOp, code: Place) -> Flow<Place> {
        let is_past = self.with_number(BinaryOp::Ge, code.clone(), SURROGATES.start);
        let is_past = self.cast(is_past, Ty::WORD)?;
        let gap = self.with_number(BinaryOp::Mul, is_past, SURROGATES.end - SURROGATES.start);
        Ok(self.binary(op, code, gap))
    }

    pub(super) fn copied(&mut self, reference: Place) -> Flow<Place> {
        self.dereference(reference).map(|place| self.read(place))
    }

    /// A position, which is known to be before an end.
    pub(super) fn below(&mut self, position: Place, end: Place) -> Place {
        let between = Operation::Between {
            inclusive: false,
            is_promised: false,
        };
        self.compute(
            Ty::WORD,
            between,
            vec![position, Place::number(Ty::WORD, 0), end],
        )
    }

    /// Rust works out the number after the one that `start..` gives, which may overflow.
    fn check_not_past_the_last(&mut self, ty: Ty, start: &Place, index: &Place) -> Flow<()> {
        let last = match self.program.types.int(ty) {
            _ if ty != start.ty => (char::MAX as u32 - SURROGATES.len() as u32).into(),
            Some(int) if self.program.is_checked => int.max(),
            _ => return Ok(()),
        };
        let distance = Operation::Distance {
            inclusive: false,
            when_full: WhenFull::Impossible,
        };
        let ends = vec![start.clone(), Place::number(start.ty, last)];
        let room = self.compute(Ty::WORD, distance, ends);
        let fits = self.binary(BinaryOp::Lt, index.clone(), room);
        self.check(fits, "a range with no end overflowed")
    }

    /// The item at a position.
    pub(super) fn item(&mut self, cursor: &Cursor, index: Place) -> Flow<Place> {
        let (inner, op, amount) = match &cursor.source {
            Source::Numbers {
                ty,
                start,
                end,
                inclusive,
            } => {
                let number = match end {
                    Some(end) => {
                        let number = self.arithmetic(Arithmetic::Advance, start.clone(), index);
                        let between = Operation::Between {
                            inclusive: *inclusive,
                            is_promised: true,
                        };
                        self.compute(start.ty, between, vec![number, start.clone(), end.clone()])
                    }
                    None => {
                        self.check_not_past_the_last(*ty, start, &index)?;
                        let steps = self.cast(index, start.ty)?;
                        self.binary(BinaryOp::Add, start.clone(), steps)
                    }
                };
                if number.ty == *ty {
                    return Ok(number);
                }
                let code = self.across_surrogates(BinaryOp::Add, number)?;
                return self.cast(code, *ty);
            }
            Source::Elements {
                elements,
                by_reference,
            } => {
                let place = self.element(elements, index);
                return Ok(match by_reference {
                    Some(mutable) => self.borrow(place, *mutable),
                    None => self.read(place),
                });
            }
            Source::Copied(inner) => {
                return self.item(inner, index).and_then(|item| self.copied(item));
            }
            Source::Enumerated(inner) => {
                let item = self.item(inner, index.clone())?;
                let position = self.below(index, inner.count.clone());
                return Ok(self.tuple(vec![position, item]));
            }
            Source::Viewed(inner, view) => {
                let index = if inner.is_endless {
                    Place::number(Ty::WORD, 0)
                } else {
                    index
                };
                let item = self.item(inner, index)?;
                return self.call_value(view.clone(), vec![item]);
            }
            Source::Zipped(first, second) => {
                let pair = vec![self.item(first, index.clone())?, self.item(second, index)?];
                return Ok(self.tuple(pair));
            }
            Source::Reversed(inner) => (
                inner,
                BinaryOp::Sub,
                self.with_number(BinaryOp::Sub, inner.count.clone(), 1),
            ),
            Source::Stepped(inner, step) => (inner, BinaryOp::Mul, step.clone()),
            Source::Skipped(inner, skipped) => (inner, BinaryOp::Add, skipped.clone()),
        };
        let may_overflow = self.program.is_checked && inner.is_endless && inner.counts();
        let index = self.arithmetic(Arithmetic::Operator(op, may_overflow), amount, index);
        self.item(inner, index)
    }
}

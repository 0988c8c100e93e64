//! Iterators. An adapter's value holds the iterator before it and its argument. A `for` opens the
//! chain into a count and a way to get the item at any position, so the loop over it counts.

use super::{Builder, Flow, Stop};
use crate::ir::{Arithmetic, BlockId, Operation, Place, WhenFull};
use crate::types::{Adapter, Kind, Made, Ty};
use vblank_data::Role;
use vblank_tree::BinaryOp;

/// The numbers that are no `char`, and so are missing from a range of them.
const SURROGATES: std::ops::Range<u32> = 0xd800..0xe000;

/// An iterator that has been opened.
pub struct Cursor {
    /// How many items the source has.
    pub count: Place,
    source: Source,
    /// What is then done to each, in order.
    stages: Vec<Stage>,
}

impl Cursor {
    /// Whether it never ends. Its count is then as large as can be, and stays so.
    fn is_endless(&self) -> bool {
        self.count.word() == Some(u32::MAX)
            && match &self.source {
                Source::Numbers { end, .. } => end.is_none(),
                Source::Elements { .. } | Source::Reversed(_) => false,
                Source::Zipped(first, second) => first.is_endless() && second.is_endless(),
                Source::Copied(inner)
                | Source::Enumerated(inner)
                | Source::Stepped(inner, _)
                | Source::Skipped(inner, _) => inner.is_endless(),
            }
    }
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
}

/// A step that must see the items one after another, with the variable that it keeps.
enum Stage {
    Map(Place),
    Filter(Place),
    Copy,
    Enumerate(Place),
}

impl Builder<'_, '_> {
    pub(super) fn part_way(&self) -> Stop {
        self.error(
            "cart code cannot keep an iterator that is part-way through",
            "write the range or the `iter()` here, and not in a variable",
        )
    }

    fn has_stages(&self, ty: Ty) -> bool {
        match &*self.program.types.kind(ty) {
            Kind::Made(_, Made::Iterator(Adapter::Map | Adapter::Filter)) => true,
            Kind::Made(parts, Made::Iterator(_)) => self.has_stages(parts.fields[0].ty),
            _ => false,
        }
    }

    fn is_iterator(&self, ty: Ty) -> bool {
        matches!(
            *self.program.types.kind(ty),
            Kind::Made(_, Made::Iterator(_)) | Kind::Record(_, Role::Range { .. })
        )
    }

    /// Applies the adapter called `name` to an iterator and an argument.
    pub(super) fn adapt(
        &mut self,
        adapter: Adapter,
        name: &str,
        mut parts: Vec<Place>,
    ) -> Flow<Place> {
        match adapter {
            Adapter::Items if self.is_iterator(parts[0].ty) => return Ok(parts.remove(0)),
            Adapter::Items
            | Adapter::Map
            | Adapter::Filter
            | Adapter::Copied
            | Adapter::Enumerate => {}
            _ if parts.iter().any(|part| self.has_stages(part.ty)) => {
                return Err(self.error(
                    format!("in cart code, `{name}` cannot follow `map` or `filter`"),
                    "do what they do in the body of a `for` loop",
                ));
            }
            Adapter::StepBy => {
                self.check(parts[1].clone(), "`step_by` was given a step of zero")?
            }
            _ => {}
        }
        let ty = self
            .program
            .types
            .iterator(adapter, parts.iter().map(|part| part.ty).collect());
        Ok(self.compute(ty, Operation::Construct(0), parts))
    }

    /// What `for` makes of a value.
    pub(super) fn open(&mut self, value: Place, when_full: WhenFull) -> Flow<Cursor> {
        let adapter = match *self.program.types.kind(value.ty) {
            Kind::Made(_, Made::Iterator(adapter)) => adapter,
            Kind::Record(_, Role::Range { inclusive }) => {
                return self.open_range(&value, inclusive, when_full);
            }
            _ => return self.open_elements(value),
        };
        let when_full = match adapter {
            Adapter::Rev | Adapter::Skip | Adapter::StepBy => WhenFull::Fault,
            Adapter::Take => WhenFull::Saturate,
            _ => when_full,
        };
        let inner = self.read(self.field(&value, 0, 0));
        let mut inner = self.open(inner, when_full)?;
        let argument = |this: &mut Self| this.read(this.field(&value, 0, 1));
        let (mut count, has_stages) = (inner.count.clone(), !inner.stages.is_empty());
        let source = match adapter {
            Adapter::Items => return Ok(inner),
            Adapter::Take => {
                let most = argument(self);
                inner.count = self.arithmetic(Arithmetic::Min, count, most);
                return Ok(inner);
            }
            Adapter::Map | Adapter::Filter => {
                let function = argument(self);
                let is_script = self.is_script(self.follow_references(function.clone()).ty)?;
                self.expect_script(is_script, false)?;
                let stage = if adapter == Adapter::Map {
                    Stage::Map
                } else {
                    Stage::Filter
                };
                inner.stages.push(stage(self.variable(function)));
                return Ok(inner);
            }
            Adapter::Copied | Adapter::Enumerate if has_stages => {
                inner.stages.push(match adapter {
                    Adapter::Copied => Stage::Copy,
                    _ => Stage::Enumerate(self.variable(Place::number(Ty::WORD, 0))),
                });
                return Ok(inner);
            }
            Adapter::Copied => Source::Copied(inner.into()),
            Adapter::Enumerate => Source::Enumerated(inner.into()),
            Adapter::Rev => Source::Reversed(inner.into()),
            Adapter::Zip => {
                let other = argument(self);
                let other = self.open(other, when_full)?;
                count = self.arithmetic(Arithmetic::Min, count, other.count.clone());
                Source::Zipped(inner.into(), other.into())
            }
            Adapter::Skip => {
                let skipped = argument(self);
                if !inner.is_endless() {
                    count = self.arithmetic(Arithmetic::Beyond, count, skipped.clone());
                }
                Source::Skipped(inner.into(), skipped)
            }
            Adapter::StepBy => {
                let step = argument(self);
                if !inner.is_endless() {
                    count = self.arithmetic(Arithmetic::DivCeil, count, step.clone());
                }
                Source::Stepped(inner.into(), step)
            }
        };
        Ok(Cursor {
            count,
            source,
            stages: Vec::new(),
        })
    }

    fn open_elements(&mut self, value: Place) -> Flow<Cursor> {
        if self.is_iterator(self.follow_references(value.clone()).ty) {
            return Err(self.part_way());
        }
        let by_reference = self
            .program
            .types
            .target(value.ty)
            .map(|(_, mutable)| mutable);
        let elements = self.elements(value)?;
        Ok(Cursor {
            count: self.length(&elements),
            source: Source::Elements {
                elements,
                by_reference,
            },
            stages: Vec::new(),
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
            source: Source::Numbers {
                ty,
                start,
                end,
                inclusive,
            },
            stages: Vec::new(),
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

    /// The item at a position. If it is filtered out, control goes to `skip`.
    pub(super) fn item(&mut self, cursor: &Cursor, index: Place, skip: BlockId) -> Flow<Place> {
        let mut item = self.source_item(cursor, index)?;
        for stage in &cursor.stages {
            match stage {
                Stage::Map(change) => item = self.call_value(change.clone(), vec![item])?,
                Stage::Filter(keep) => {
                    let borrowed = self.borrow(item.clone(), false);
                    let is_kept = self.call_value(keep.clone(), vec![borrowed])?;
                    self.require(is_kept, skip)?;
                }
                Stage::Copy => item = self.copied(item)?,
                Stage::Enumerate(counter) => {
                    let position = self.read(counter.clone());
                    let next = self.with_number(BinaryOp::Add, position.clone(), 1);
                    self.assign(counter.clone(), next);
                    item = self.numbered(cursor, position, item);
                }
            }
        }
        Ok(item)
    }

    fn copied(&mut self, reference: Place) -> Flow<Place> {
        self.dereference(reference).map(|place| self.read(place))
    }

    fn numbered(&mut self, cursor: &Cursor, position: Place, item: Place) -> Place {
        let operands = vec![position, Place::number(Ty::WORD, 0), cursor.count.clone()];
        let position = self.compute(
            Ty::WORD,
            Operation::Between {
                inclusive: false,
                is_promised: false,
            },
            operands,
        );
        self.tuple(vec![position, item])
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

    fn source_item(&mut self, cursor: &Cursor, index: Place) -> Flow<Place> {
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
                return self
                    .source_item(inner, index)
                    .and_then(|item| self.copied(item));
            }
            Source::Enumerated(inner) => {
                let item = self.source_item(inner, index.clone())?;
                return Ok(self.numbered(cursor, index, item));
            }
            Source::Zipped(first, second) => {
                let pair = vec![
                    self.source_item(first, index.clone())?,
                    self.source_item(second, index)?,
                ];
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
        let may_overflow = self.program.is_checked && inner.is_endless();
        let index = self.arithmetic(Arithmetic::Operator(op, may_overflow), amount, index);
        self.source_item(inner, index)
    }
}

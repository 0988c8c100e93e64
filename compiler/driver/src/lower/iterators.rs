//! Iterators. Each is a count and a way to get the item at any position, so a loop over one counts.

use super::places::Elements;
use super::value::{Held, Repr, Val};
use super::{Flow, Lowerer};
use crate::facts::{Fact, Span};
use crate::types::{Int, Kind, Ty};
use std::rc::Rc;
use vblank_codegen::ir::{Binary, BlockId, SlotId, Value};
use vblank_data::Role;

/// Numbers above this are not promised to the optimiser, or functions that differ only in such
/// promises would each get their own code.
const LARGEST_PROMISE: i64 = 1 << 16;

#[derive(Clone)]
pub struct Iter {
    /// How many items the source has.
    pub count: Held,
    pub counts: Span,
    source: Source,
    /// What is then done to each, in order.
    stages: Vec<Stage>,
}

#[derive(Clone)]
enum Source {
    Numbers {
        ty: Ty,
        first: Held,
        span: Span,
    },
    /// `by_reference` says whether items are borrowed, and if so, mutably.
    Elements {
        base: Held,
        elements: Elements,
        by_reference: Option<bool>,
    },
    Copied(Rc<Iter>),
    Enumerated(Rc<Iter>),
    Reversed(Rc<Iter>),
    Zipped(Rc<Iter>, Rc<Iter>),
    Stepped(Rc<Iter>, Held),
    Skipped(Rc<Iter>, Held),
}

/// A step that must see the items one after another.
#[derive(Clone)]
enum Stage {
    Map(Val),
    Filter(Val),
    Copy,
    Enumerate,
}

impl Lowerer<'_, '_> {
    /// What `for` makes of a value.
    pub(super) fn iterator(&mut self, value: Val) -> Flow<Rc<Iter>> {
        if let Repr::Iterator(iter) = value.repr {
            return Ok(iter);
        }
        if let Kind::Record(_, Role::Range { inclusive }) = *self.program.types.kind(value.ty) {
            return self.numbers(&value, inclusive);
        }
        let by_reference = self
            .program
            .types
            .target(value.ty)
            .map(|(_, mutable)| mutable);
        let elements = self.elements(&value)?;
        let (base, count, counts) = (
            self.hold(elements.base),
            self.hold(elements.length),
            elements.lengths,
        );
        Ok(Rc::new(Iter {
            count,
            counts,
            source: Source::Elements {
                base,
                elements,
                by_reference,
            },
            stages: Vec::new(),
        }))
    }

    fn numbers(&mut self, range: &Val, inclusive: bool) -> Flow<Rc<Iter>> {
        let start = self
            .range_end(range, "start")
            .expect("rustc checked that it can be iterated");
        let start = self.number(start)?;
        let (count, counts, last) = match self.range_end(range, "end") {
            None => (
                self.code.number(u32::MAX),
                Span::exactly(u32::MAX.into()),
                i64::MAX,
            ),
            Some(end) => {
                let (end, extra) = (self.number(end)?, i64::from(inclusive));
                let counts =
                    Span::new(end.span.low + extra, end.span.high + extra).beyond(start.span);
                let mut count = self.code.binary(Binary::Sub, end.word, start.word);
                if inclusive {
                    if counts.high > u32::MAX.into() {
                        let is_short = self.code.with_number(Binary::Ne, count, -1);
                        let is_empty = self.is_less(end.word, start.word, start.int);
                        let fits = self.code.binary(Binary::Or, is_short, is_empty);
                        self.check(fits, "a range of every 32-bit number cannot be counted")?;
                    }
                    count = self.code.with_number(Binary::Add, count, 1);
                }
                if start.int.signed || self.code.known(start.word) != Some(0) {
                    let (is_backwards, none) = (
                        self.is_less(end.word, start.word, start.int),
                        self.code.number(0),
                    );
                    count = self.code.select(is_backwards, none, count);
                }
                (
                    count,
                    counts.least(Span::exactly(u32::MAX.into())),
                    end.span.high + extra - 1,
                )
            }
        };
        let span = Span::new(start.span.low, last.max(start.span.low)).within(start.int);
        let source = Source::Numbers {
            ty: start.ty,
            first: self.hold(start.word),
            span,
        };
        Ok(Rc::new(Iter {
            count: self.hold(count),
            counts,
            source,
            stages: Vec::new(),
        }))
    }

    /// Applies the adapter called `name`.
    pub(super) fn adapt(&mut self, name: &str, inner: Val, argument: Option<Val>) -> Flow<Val> {
        let inner = self.iterator(inner)?;
        let mut iter = (*inner).clone();
        let has_stages = !inner.stages.is_empty();
        match (name, argument) {
            ("iter" | "iter_mut" | "into_iter", _) => {}
            ("map", Some(change)) => iter.stages.push(Stage::Map(change)),
            ("filter", Some(keep)) => iter.stages.push(Stage::Filter(keep)),
            ("copied", _) if has_stages => iter.stages.push(Stage::Copy),
            ("enumerate", _) if has_stages => iter.stages.push(Stage::Enumerate),
            _ if has_stages => return Err(self.misplaced(name)),
            ("copied", _) => iter.source = Source::Copied(inner),
            ("enumerate", _) => iter.source = Source::Enumerated(inner),
            ("rev", _) => iter.source = Source::Reversed(inner),
            ("zip", Some(other)) => {
                let other = self.iterator(other)?;
                if !other.stages.is_empty() {
                    return Err(self.misplaced(name));
                }
                self.shorten(&mut iter, other.count, other.counts);
                iter.source = Source::Zipped(inner, other);
            }
            (_, amount) => {
                let amount = self.number(amount.expect("the other adapters take a number"))?;
                let (held, count) = (self.hold(amount.word), self.fetch(inner.count));
                let count = match name {
                    "skip" => {
                        (iter.counts, iter.source) = (
                            iter.counts.beyond(amount.span),
                            Source::Skipped(inner, held),
                        );
                        let skipped = self.least(count, amount.word, Int::WORD);
                        self.code.binary(Binary::Sub, count, skipped)
                    }
                    "step_by" => {
                        self.check(amount.word, "`step_by` was given a step of zero")?;
                        let steps = |count: i64, step: i64| {
                            (count as u64).div_ceil(step.max(1) as u64) as i64
                        };
                        iter.counts = Span::new(
                            steps(iter.counts.low, amount.span.high),
                            steps(iter.counts.high, amount.span.low),
                        );
                        iter.source = Source::Stepped(inner, held);
                        let whole = self.code.binary(Binary::DivUnsigned, count, amount.word);
                        let rest = self.code.binary(Binary::RemUnsigned, count, amount.word);
                        let has_rest = self.code.with_number(Binary::Ne, rest, 0);
                        self.code.binary(Binary::Add, whole, has_rest)
                    }
                    _ => {
                        self.shorten(&mut iter, held, amount.span);
                        return Ok(Val::opaque(Repr::Iterator(Rc::new(iter))));
                    }
                };
                iter.count = self.hold(count);
            }
        }
        Ok(Val::opaque(Repr::Iterator(Rc::new(iter))))
    }

    fn misplaced(&self, name: &str) -> super::Stop {
        self.error(
            format!("in cart code, `{name}` cannot follow `map` or `filter`"),
            format!("put `{name}` before them"),
        )
    }

    fn shorten(&mut self, iter: &mut Iter, most: Held, mosts: Span) {
        let (count, most) = (self.fetch(iter.count), self.fetch(most));
        let count = self.least(count, most, Int::WORD);
        (iter.count, iter.counts) = (self.hold(count), iter.counts.least(mosts));
    }

    /// Makes the counters that a loop over an iterator needs: one for each `enumerate` stage.
    pub(super) fn start(&mut self, iter: &Iter) -> Vec<SlotId> {
        let counting = iter
            .stages
            .iter()
            .filter(|stage| matches!(stage, Stage::Enumerate));
        counting
            .map(|_| self.code.number(0))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|zero| self.variable(zero))
            .collect()
    }

    /// The item at a position. If it is filtered out, control goes to `skip`.
    pub(super) fn item(
        &mut self,
        iter: &Iter,
        index: Value,
        counters: &[SlotId],
        skip: BlockId,
    ) -> Flow<Val> {
        let (mut item, mut counters) = (self.source_item(iter, index)?, counters.iter());
        for stage in &iter.stages {
            match stage {
                Stage::Map(change) => item = self.call_value(change, vec![item])?,
                Stage::Filter(keep) => {
                    let borrowed = self.borrow(item.clone(), false);
                    let is_kept = self.call_value(keep, vec![borrowed])?;
                    let is_kept = self.word(&is_kept);
                    self.require(is_kept, skip)?;
                }
                Stage::Copy => item = self.copied(&item)?,
                Stage::Enumerate => {
                    let counter = *counters.next().expect("each has one");
                    let position = self.load_slot(counter);
                    let next = self.code.with_number(Binary::Add, position, 1);
                    self.store_slot(counter, next);
                    item = self.numbered(iter, position, item);
                }
            }
        }
        Ok(item)
    }

    fn copied(&mut self, reference: &Val) -> Flow<Val> {
        self.dereference(reference).map(|place| self.read(place))
    }

    fn numbered(&mut self, iter: &Iter, position: Value, item: Val) -> Val {
        let fact = Fact::number(Span::new(0, iter.counts.high - 1), Int::WORD);
        self.tuple(&[Val::word(Ty::WORD, position).knowing(fact), item])
    }

    fn source_item(&mut self, iter: &Iter, index: Value) -> Flow<Val> {
        let (inner, op, amount) = match &iter.source {
            Source::Numbers { ty, first, span } => {
                let (int, first) = (
                    self.program.types.int(*ty).expect("it was counted"),
                    self.fetch(*first),
                );
                let number = self.code.binary(Binary::Add, first, index);
                let number = match span {
                    _ if *span == Span::of(int) => self.code.extend(int.width(), number),
                    Span {
                        low: 0..,
                        high: ..LARGEST_PROMISE,
                    } => self.code.at_most(number, span.high),
                    _ => number,
                };
                return Ok(Val::word(*ty, number).knowing(Fact::number(*span, int)));
            }
            Source::Elements {
                base,
                elements,
                by_reference,
            } => {
                let elements = Elements {
                    base: self.fetch(*base),
                    ..elements.clone()
                };
                let place = self.element(&elements, index);
                return Ok(match by_reference {
                    Some(mutable) => self.borrow(place, *mutable),
                    None => self.read(place),
                });
            }
            Source::Copied(inner) => {
                return self
                    .source_item(inner, index)
                    .and_then(|item| self.copied(&item));
            }
            Source::Enumerated(inner) => {
                return self
                    .source_item(inner, index)
                    .map(|item| self.numbered(iter, index, item));
            }
            Source::Zipped(first, second) => {
                let pair = [
                    self.source_item(first, index)?,
                    self.source_item(second, index)?,
                ];
                return Ok(self.tuple(&pair));
            }
            Source::Reversed(inner) => {
                let count = self.fetch(inner.count);
                (
                    inner,
                    Binary::Sub,
                    self.code.with_number(Binary::Sub, count, 1),
                )
            }
            Source::Stepped(inner, step) => (inner, Binary::Mul, self.fetch(*step)),
            Source::Skipped(inner, skipped) => (inner, Binary::Add, self.fetch(*skipped)),
        };
        let index = self.code.binary(op, amount, index);
        self.source_item(inner, index)
    }
}

//! Iterators. An adapter's value holds the iterator before it, its argument, and how far it has got.
//!
//! There is one way to use an iterator: to *drive* it, which writes a loop over its source with each
//! adapter's work inside. So a chain is one counted loop. `next` is a loop that returns at once, and
//! it and most of the other methods are cart code in the kit.

use super::coercions::Wanted;
use super::{Builder, Flow, Stop, reached};
use crate::ir::{Arithmetic, BlockId, Operation, Place, WhenFull};
use crate::types::{Adapter, Indexed, Kind, Made, Ty};
use vblank_data::Role;
use vblank_tree::BinaryOp;

/// How an iterator is driven.
#[derive(Clone, Default)]
pub struct Pass {
    /// The author's `#[bound]`.
    pub stated: Option<u32>,
    /// No more items than this will be wanted.
    limit: Option<Place>,
    is_backwards: bool,
    /// Whether the iterator outlives the loop, and so must be told how far that got.
    is_kept: bool,
}

impl Pass {
    pub fn with_bound(stated: Option<u32>) -> Self {
        Self {
            stated,
            ..Self::default()
        }
    }

    fn unlimited(&self) -> Self {
        Self {
            limit: None,
            ..self.clone()
        }
    }
}

/// Writes what is done with an item. It is given the block that goes on to the next.
type Trip<'t, B> = &'t mut dyn FnMut(&mut B, Place, BlockId) -> Flow<()>;

fn zero() -> Place {
    Place::number(Ty::WORD, 0)
}

impl Builder<'_, '_> {
    pub(super) fn adapter(&self, ty: Ty) -> Option<Adapter> {
        match self.program.types.made(ty) {
            Some(Made::Iterator(adapter)) => Some(adapter),
            _ => None,
        }
    }

    fn is_range(&self, ty: Ty) -> bool {
        matches!(
            *self.program.types.kind(ty),
            Kind::Record(_, Role::Range { .. })
        )
    }

    fn is_iterator(&self, ty: Ty) -> bool {
        match self.program.types.target(ty) {
            Some((target, mutable)) => mutable && self.is_iterator(target),
            None => {
                self.adapter(ty).is_some()
                    || self.is_range(ty)
                    || self.program.types.next_of(ty).is_some()
            }
        }
    }

    /// Whether any of its items can be had at once, with no effect.
    pub(super) fn is_indexed(&self, ty: Ty) -> bool {
        self.is_range(ty) || matches!(self.adapter(ty), Some(Adapter::Indexed(_)))
    }

    fn make(&mut self, adapter: Adapter, mut parts: Vec<Place>) -> Place {
        let counters = match adapter {
            // How many have been taken from the front, and from the back.
            Adapter::Indexed(_) => 2,
            Adapter::Single | Adapter::Count | Adapter::Chain | Adapter::While { .. } => 1,
            _ => 0,
        };
        parts.extend(vec![zero(); counters]);
        let types = parts.iter().map(|part| part.ty).collect();
        let ty = self.program.types.iterator(adapter, types);
        self.compute(ty, Operation::Construct(0), parts)
    }

    /// `IntoIterator::into_iter`.
    pub(super) fn iterator(&mut self, value: Place) -> Flow<Place> {
        let target = self.follow_references(value.clone());
        let types = &self.program.types;
        let adapter = if self.is_iterator(value.ty) {
            return Ok(value);
        } else if types.element(target.ty).is_some() {
            Adapter::Indexed(Indexed::Items)
        } else if types.full_variant(target.ty).is_some() {
            Adapter::Single
        } else {
            return Err(self.error(
                format!("cart code cannot go through the items of `{}` here", types.name(value.ty)),
                "use `for`, or call its `iter()`; or if it has an `impl Iterator`, put `#[cart]` on that, and \
                 write it for every form of the type",
            ));
        };
        Ok(self.make(adapter, vec![value]))
    }

    /// Applies an adapter to an iterator and an argument. If all that it adapts is indexed, it is
    /// `indexed`. If not, and there is no `otherwise`, the kit's code stands in.
    pub(super) fn adapt(
        &mut self,
        (indexed, otherwise): (Option<Indexed>, Option<Adapter>),
        mut parts: Vec<Place>,
    ) -> Flow<Option<Place>> {
        let sources = match otherwise {
            Some(Adapter::Generate) => 0,
            Some(Adapter::Pair | Adapter::Chain) => 2,
            _ => 1,
        };
        for part in &mut parts[..sources] {
            *part = self.iterator(part.clone())?;
        }
        if let Some(indexed) = indexed
            && parts[..sources].iter().all(|it| self.is_indexed(it.ty))
        {
            if indexed == Indexed::StepBy {
                self.check(parts[1].clone(), "`step_by` was given a step of zero")?;
            }
            return Ok(Some(self.make(Adapter::Indexed(indexed), parts)));
        }
        let Some(adapter) = otherwise else {
            return Ok(None);
        };
        // A range's ends then never change, so what is known of them still bounds the loop.
        for part in &mut parts[..sources] {
            if self.is_range(part.ty) {
                *part = self.make(Adapter::Indexed(Indexed::Items), vec![part.clone()]);
            }
        }
        Ok(Some(self.make(adapter, parts)))
    }

    /// What `for` does with a value.
    pub(super) fn drive_value(&mut self, value: Place, pass: Pass, trip: Trip<Self>) -> Flow<()> {
        let target = self.follow_references(value.clone()).ty;
        if self.program.types.element(target).is_some() {
            return self.drive_indexed(&value, &pass, trip);
        }
        let iterator = self.iterator(value)?;
        self.drive(iterator, pass, trip)
    }

    /// A place that holds a part of an iterator, and that the loop may change.
    fn state(&mut self, part: Place, pass: &Pass) -> Place {
        if pass.is_kept {
            return part;
        }
        let value = self.read(part);
        self.variable(value)
    }

    fn closure_state(&mut self, part: Place, pass: &Pass) -> Flow<Place> {
        let is_script = self.is_script(self.follow_references(part.clone()).ty)?;
        self.expect_script(is_script, false)?;
        Ok(self.state(part, pass))
    }

    fn step_count(&mut self, counter: &Place, op: BinaryOp) {
        let count = self.read(counter.clone());
        let stepped = self.with_number(op, count, 1);
        self.assign(counter.clone(), stepped);
    }

    /// Carries on if a counter is zero, or for `Ne` if it is not.
    fn require_count(&mut self, counter: &Place, op: BinaryOp, otherwise: BlockId) -> Flow<()> {
        let count = self.read(counter.clone());
        let holds = self.with_number(op, count, 0);
        self.require(holds, otherwise)
    }

    fn raise(&mut self, flag: &Place, pass: &Pass) {
        if pass.is_kept {
            self.assign(flag.clone(), Place::number(Ty::WORD, 1));
        }
    }

    fn limited(&mut self, pass: &Pass, most: Place) -> Pass {
        let limit = match &pass.limit {
            Some(limit) => self.arithmetic(Arithmetic::Min, limit.clone(), most),
            None => most,
        };
        Pass {
            limit: Some(limit),
            ..pass.clone()
        }
    }

    fn not_backwards(&self) -> Stop {
        self.error(
            "cart code cannot go backwards through this iterator",
            "push its items into a `Pool`, and use `pool.iter().rev()`",
        )
    }

    /// Writes the loop over an iterator, and carries on once that has no more items.
    fn drive(&mut self, mut whole: Place, mut pass: Pass, trip: Trip<Self>) -> Flow<()> {
        while self.program.types.target(whole.ty).is_some() {
            let reference = self.read(whole);
            (whole, pass.is_kept) = (self.dereference(reference)?, true);
        }
        if self.is_indexed(whole.ty) {
            return self.drive_indexed(&whole, &pass, trip);
        }
        let Some(adapter) = self.adapter(whole.ty) else {
            let next = (self.program.types.next_of(whole.ty)).expect("it is an iterator");
            let iterator = self.state(whole, &pass);
            return self.drive_calls(&pass, trip, &mut |this| {
                let iterator = this.borrow(iterator.clone(), true);
                this.call_with(next, vec![iterator])
            });
        };
        let count = self.program.types.kind(whole.ty).variants()[0].fields.len();
        let parts = Vec::from_iter((0..count).map(|index| self.field(&whole, 0, index)));
        let inner = parts[0].clone();
        match adapter {
            Adapter::Indexed(_) => unreachable!("it was driven above"),
            Adapter::Generate => {
                let next = self.closure_state(inner, &pass)?;
                self.drive_calls(&pass, trip, &mut |this| {
                    this.call_value(next.clone(), Vec::new())
                })
            }
            Adapter::Single => self.until(|this, done| {
                this.require_count(&parts[1], BinaryOp::Eq, done)?;
                this.raise(&parts[1], &pass);
                let item = this.only_item(inner, done)?;
                trip(this, item, done)
            }),
            Adapter::Map => {
                let change = self.closure_state(parts[1].clone(), &pass)?;
                self.drive(inner, pass, &mut |this, item, skip| {
                    let item = this.call_value(change.clone(), vec![item])?;
                    trip(this, item, skip)
                })
            }
            Adapter::Copy => self.drive(inner, pass, &mut |this, item, skip| {
                let item = this.copied(item)?;
                trip(this, item, skip)
            }),
            Adapter::Filter => {
                let keep = self.closure_state(parts[1].clone(), &pass)?;
                self.drive(inner, pass.unlimited(), &mut |this, item, skip| {
                    this.require_item(&keep, &item, skip)?;
                    trip(this, item, skip)
                })
            }
            Adapter::Count => self.drive_counted(&parts, pass, trip),
            Adapter::Backwards => {
                pass.is_backwards ^= true;
                self.drive(inner, pass, trip)
            }
            Adapter::Chain if pass.is_backwards => {
                self.drive(parts[1].clone(), pass.clone(), trip)?;
                self.drive(inner, pass, trip)
            }
            Adapter::Chain => {
                self.until(|this, done| {
                    this.require_count(&parts[2], BinaryOp::Eq, done)?;
                    this.drive(inner, pass.clone(), trip)?;
                    this.raise(&parts[2], &pass);
                    Ok(())
                })?;
                self.drive(parts[1].clone(), pass, trip)
            }
            Adapter::Flatten => self.drive(inner, pass.unlimited(), &mut |this, items, _| {
                let target = this.follow_references(items.clone()).ty;
                if pass.is_kept && (this.is_iterator(target) || this.program.types.full_variant(target).is_none()) {
                    return Err(this.error(
                        "cart code cannot stop part-way through `flatten` or `flat_map`, and go on later",
                        "use it up in one expression, and not as the second half of a `zip`; or write a loop in a loop",
                    ));
                }
                let is_kept = false;
                this.drive_value(items, Pass { is_kept, ..pass.unlimited() }, trip)
            }),
            _ if pass.is_backwards => Err(self.not_backwards()),
            Adapter::Peek => self.until(|this, done| {
                this.until(|this, rest| {
                    let peeked = this.only_item(parts[1].clone(), rest)?;
                    if pass.is_kept {
                        let none = this.compute(parts[1].ty, Operation::Construct(0), Vec::new());
                        this.assign(parts[1].clone(), none);
                    }
                    let item = this.only_item(peeked, done)?;
                    trip(this, item, rest)
                })?;
                this.drive(inner, pass.clone(), trip)
            }),
            Adapter::Forwards => self.drive(inner, pass, trip),
            Adapter::While { is_fused } => self.until(|this, done| {
                let (keep, failed) = (this.closure_state(parts[1].clone(), &pass)?, this.block());
                this.require_count(&parts[2], BinaryOp::Eq, done)?;
                let ended = this.drive(inner, pass.clone(), &mut |this, item, skip| {
                    this.require_item(&keep, &item, failed)?;
                    trip(this, item, skip)
                });
                if reached(ended)?.is_some() {
                    this.jump(done);
                }
                this.enter(failed)?;
                if is_fused {
                    this.raise(&parts[2], &pass);
                }
                Ok(())
            }),
            Adapter::Limit => self.until(|this, done| {
                let most = this.read(parts[1].clone());
                let left = this.state(parts[1].clone(), &pass);
                this.require_count(&left, BinaryOp::Ne, done)?;
                let pass = this.limited(&pass, most);
                this.drive(inner, pass, &mut |this, item, _| {
                    this.step_count(&left, BinaryOp::Sub);
                    this.until(|this, skip| trip(this, item, skip))?;
                    this.require_count(&left, BinaryOp::Ne, done)
                })
            }),
            Adapter::Pair => self.until(|this, done| {
                // The first is asked once more, before the second is found to be empty.
                let mut first_pass = pass.clone();
                if let Some((most, _)) = this.size(parts[1].clone())? {
                    let below_all = Place::number(Ty::WORD, u32::MAX - 1);
                    let most = this.arithmetic(Arithmetic::Min, most, below_all);
                    let most = this.with_number(BinaryOp::Add, most, 1);
                    first_pass = this.limited(&pass, most);
                }
                let others = this.state(parts[1].clone(), &pass);
                this.drive(inner, first_pass, &mut |this, item, skip| {
                    let other = this.pull(&others, done)?;
                    let pair = this.tuple(vec![item, other]);
                    trip(this, pair, skip)
                })
            }),
        }
    }

    fn require_item(&mut self, keep: &Place, item: &Place, otherwise: BlockId) -> Flow<()> {
        let borrowed = self.borrow(item.clone(), false);
        let is_kept = self.call_value(keep.clone(), vec![borrowed])?;
        self.require(is_kept, otherwise)
    }

    /// What an `Option` or a `Result` holds, or a reference to that.
    fn only_item(&mut self, holder: Place, otherwise: BlockId) -> Flow<Place> {
        let (by_reference, holder) = (self.program.types.target(holder.ty), self.read(holder));
        let holder = self.follow_references(holder);
        let variant = self
            .program
            .types
            .full_variant(holder.ty)
            .expect("it is an `Option`");
        let tag = self.tag(&holder);
        let is_full = self.with_number(BinaryOp::Eq, tag, variant as i64);
        self.require(is_full, otherwise)?;
        let item = self.field(&holder, variant, 0);
        Ok(match by_reference {
            Some((_, mutable)) => self.borrow(item, mutable),
            None => self.read(item),
        })
    }

    /// Takes an iterator's next item, or else goes to `otherwise`.
    fn pull(&mut self, iterator: &Place, otherwise: BlockId) -> Flow<Place> {
        let (found, is_kept) = (self.new_join(Wanted::Anything), true);
        let pass = Pass {
            is_kept,
            ..Pass::default()
        };
        let ended = self.drive(iterator.clone(), pass, &mut |this, item, _| {
            this.send(found, Ok(item)).and(Err(Stop::Left))
        });
        if reached(ended)?.is_some() {
            self.jump(otherwise);
        }
        self.finish_join(found, Err(Stop::Left))
    }

    /// `enumerate`.
    fn drive_counted(&mut self, parts: &[Place], pass: Pass, trip: Trip<Self>) -> Flow<()> {
        let (size, first) = (self.size(parts[0].clone())?, self.read(parts[1].clone()));
        let end = (size.clone()).map(|(most, _)| self.binary(BinaryOp::Add, first, most));
        let is_backwards = pass.is_backwards;
        let counter = match (is_backwards, size, &end) {
            (false, ..) => self.state(parts[1].clone(), &pass),
            (true, Some((_, true)), Some(end)) => self.variable(end.clone()),
            _ => return Err(self.not_backwards()),
        };
        self.drive(parts[0].clone(), pass, &mut |this, item, skip| {
            if is_backwards {
                this.step_count(&counter, BinaryOp::Sub);
            }
            let mut position = this.read(counter.clone());
            if !is_backwards {
                this.step_count(&counter, BinaryOp::Add);
            }
            if let Some(end) = &end {
                position = this.below(position, end.clone());
            }
            let pair = this.tuple(vec![position, item]);
            trip(this, pair, skip)
        })
    }

    /// Drives what has only a `next`. Nothing but a limit or the author says how long that takes.
    fn drive_calls(
        &mut self,
        pass: &Pass,
        trip: Trip<Self>,
        next: &mut dyn FnMut(&mut Self) -> Flow<Place>,
    ) -> Flow<()> {
        if pass.is_backwards {
            return Err(self.not_backwards());
        }
        let count = (pass.limit.clone()).unwrap_or(Place::number(Ty::WORD, u32::MAX));
        // The last call gives `None`.
        let stated = pass.stated.or(self.program.stated);
        let calls = stated.map(|bound| bound + 1);
        self.until(|this, done| {
            this.counted(count, calls, |this, index, skip| {
                let found = next(this)?;
                let item = this.only_item(found, done)?;
                if let Some(bound) = stated {
                    let is_within = this.with_number(BinaryOp::Lt, index, bound);
                    this.check(is_within, &Operation::overrun(bound))?;
                }
                trip(this, item, skip)
            })
        })
    }

    fn drive_indexed(&mut self, whole: &Place, pass: &Pass, trip: Trip<Self>) -> Flow<()> {
        let when_full = match pass.is_backwards {
            true => WhenFull::Fault,
            false => WhenFull::Saturate,
        };
        let cursor = self.open(whole.clone(), when_full)?;
        let count = (self.limited(pass, cursor.count.clone()).limit).expect("it was just set");
        self.counted(count, pass.stated, |this, mut index, skip| {
            if pass.is_backwards {
                let last = this.with_number(BinaryOp::Sub, cursor.count.clone(), 1);
                index = this.binary(BinaryOp::Sub, last, index);
            }
            let item = this.item(&cursor, index)?;
            if pass.is_kept {
                this.advance(whole, &item, pass.is_backwards)?;
            }
            trip(this, item, skip)
        })
    }

    /// Notes in an indexed iterator that an item has been taken from one end.
    fn advance(&mut self, whole: &Place, item: &Place, is_backwards: bool) -> Flow<()> {
        let kind = self.program.types.kind(whole.ty);
        let Kind::Record(_, Role::Range { inclusive }) = *kind else {
            let index = kind.variants()[0].fields.len() - 2 + usize::from(is_backwards);
            self.step_count(&self.field(whole, 0, index), BinaryOp::Add);
            return Ok(());
        };
        if let Kind::Char = *self.program.types.kind(item.ty) {
            return Err(self.error(
                "cart code cannot keep a range of `char`s that is part-way through",
                "put `.skip(0)` after the range",
            ));
        }
        let (op, step) = match is_backwards {
            true => (BinaryOp::Sub, i64::from(inclusive)),
            false => (BinaryOp::Add, 1),
        };
        self.until(|this, done| {
            // Stepping past the type's last number would fill it again, so it is made `1..=0`.
            if inclusive {
                let [start, end] = [0, 1].map(|index| this.field(whole, 0, index));
                let (is_last, more) = (
                    this.binary(BinaryOp::Eq, start.clone(), end.clone()),
                    this.block(),
                );
                this.require(is_last, more)?;
                this.assign(start, Place::number(item.ty, 1));
                this.assign(end, Place::number(item.ty, 0));
                this.jump(done);
                this.enter(more)?;
            }
            let next = this.with_number(op, item.clone(), step);
            this.assign(this.field(whole, 0, is_backwards.into()), next);
            Ok(())
        })
    }

    /// The most items that an iterator has left, and whether it has just that many.
    pub(super) fn size(&mut self, iterator: Place) -> Flow<Option<(Place, bool)>> {
        let whole = self.follow_references(iterator);
        if self.is_indexed(whole.ty) {
            return Ok(Some((self.open(whole, WhenFull::Saturate)?.count, true)));
        }
        let Some(adapter) = self.adapter(whole.ty) else {
            return Ok(None);
        };
        let inner = match adapter {
            Adapter::Single => return Ok(Some((Place::number(Ty::WORD, 1), false))),
            Adapter::Generate | Adapter::Chain | Adapter::Flatten | Adapter::Peek => {
                return Ok(None);
            }
            _ => self.size(self.field(&whole, 0, 0))?,
        };
        let other = match adapter {
            Adapter::Limit => Some((self.read(self.field(&whole, 0, 1)), true)),
            Adapter::Pair => self.size(self.field(&whole, 0, 1))?,
            Adapter::Filter | Adapter::While { .. } | Adapter::Forwards => None,
            _ => return Ok(inner),
        };
        Ok(match (inner, other) {
            (Some((a, is_a_exact)), Some((b, is_b_exact))) => Some((
                self.arithmetic(Arithmetic::Min, a, b),
                is_a_exact && is_b_exact,
            )),
            (inner, other) => inner.or(other).map(|(most, _)| (most, false)),
        })
    }
}

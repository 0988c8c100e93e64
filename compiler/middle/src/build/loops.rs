//! Loops, and the bounds that their authors state.

use super::control::JoinId;
use super::iterators::Pass;
use super::{Builder, Flow, Label, Stop, reached};
use crate::ir::{BlockId, ExitKind, Head, Operation, Place};
use crate::types::Ty;
use vblank_data::operator::Body;
use vblank_tree::{BinaryOp, Loop, LoopKind, SlotId};

impl Builder<'_, '_> {
    /// The number in a `#[bound]` or a `#[budget]`.
    pub(super) fn stated(&mut self, slot: Option<SlotId>) -> Flow<Option<u32>> {
        let Some(slot) = slot else { return Ok(None) };
        let constant = self.constant(slot)?;
        let number = self
            .program
            .types
            .int(constant.ty)
            .zip(constant.word())
            .map(|(int, word)| int.number(word));
        let count = number
            .and_then(|number| u32::try_from(number).ok())
            .filter(|count| (1..u32::MAX).contains(count));
        count.map(Some).ok_or_else(|| {
            self.error(
                "a bound or a budget is a whole number above zero",
                "give it a constant that is",
            )
        })
    }

    /// Builds some code whose outermost loops have this bound, if they have none of their own.
    pub(super) fn with_bound<T>(
        &mut self,
        bound: Option<u32>,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.program.stated, bound);
        let result = build(self);
        self.program.stated = outer;
        result
    }

    pub(super) fn repetition(&mut self, repetition: &'static Loop) -> Flow<Place> {
        let bound = self.stated(repetition.bound)?;
        let end = self.join_of(if let LoopKind::Forever(ty) = repetition.kind {
            ty
        } else {
            None
        })?;
        let LoopKind::For(pattern, items, convert) = &repetition.kind else {
            let bound = bound.or(self.program.stated);
            self.with_bound(None, |this| this.open_ended(repetition, bound, end))?;
            return self.finish_join(end, Err(Stop::Left));
        };
        let mut items = self.value(items)?;
        if let Some(Body::Cart(callee)) = self.operator(*convert) {
            items = self.call_with(callee, vec![items])?;
        }
        let done = self.drive_value(items, Pass::with_bound(bound), &mut |this, item, next| {
            // A `chain` writes the body twice, and each copy has locals of its own.
            let outer = this.variables.clone();
            this.bind_pattern(pattern, item)?;
            let trip = this.labelled(repetition, end, next, |this| {
                this.value(&repetition.body).map(drop)
            });
            this.variables = outer;
            trip
        });
        self.finish_join(end, done.map(|()| Place::unit()))
    }

    fn labelled(
        &mut self,
        repetition: &Loop,
        end: JoinId,
        next: BlockId,
        trip: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        self.labels.push(Label {
            id: repetition.label,
            end,
            next_trip: Some(next),
        });
        let done = trip(self);
        self.labels.pop();
        done
    }

    /// Carries on in the block that each trip of a loop starts in, where nothing counts the trips.
    pub(super) fn enter_loop(&mut self, head: BlockId, trips: Option<u32>) -> Flow<()> {
        self.enter(head)?;
        self.current().head = Some(Head {
            trips,
            is_counted: false,
            site: self.site,
        });
        Ok(())
    }

    /// `loop` and `while`.
    fn open_ended(
        &mut self,
        repetition: &'static Loop,
        bound: Option<u32>,
        end: JoinId,
    ) -> Flow<()> {
        let is_while = matches!(repetition.kind, LoopKind::While(_));
        // A `loop` counts its returns to the top, and a `while` the runs of its body.
        let trips = bound.map(|bound| bound + u32::from(is_while));
        let counter = trips.map(|trips| self.variable(Place::number(Ty::WORD, trips - 1)));
        let count = |this: &mut Self| {
            let (Some(counter), Some(bound)) = (&counter, bound) else {
                return Ok(());
            };
            let left = this.read(counter.clone());
            this.check(left.clone(), &Operation::overrun(bound))?;
            let left = this.with_number(BinaryOp::Sub, left, 1);
            this.assign(counter.clone(), left);
            Ok(())
        };
        let (head, skipped, next, done) = (self.block(), self.block(), self.block(), self.block());
        self.jump(head);
        self.enter_loop(head, trips)?;
        let mut trip = || {
            if let LoopKind::While(condition) = &repetition.kind {
                self.labelled(repetition, end, skipped, |this| this.test(condition, done))?;
                count(self)?;
            }
            self.labelled(repetition, end, next, |this| {
                this.value(&repetition.body).map(drop)
            })
        };
        if reached(trip())?.is_some() {
            self.jump(next);
        }
        // A `continue` in the condition is a trip too.
        if reached(self.enter(skipped).and_then(|()| count(self)))?.is_some() {
            self.jump(next);
        }
        if reached(
            self.enter(next)
                .and_then(|()| if is_while { Ok(()) } else { count(self) }),
        )?
        .is_some()
        {
            self.jump(head);
        }
        let finished = self.enter(done).map(|()| Place::unit());
        self.send(end, finished)
    }

    /// Runs `trip` for each number below `count`, with the block that starts the next.
    pub(super) fn counted(
        &mut self,
        count: Place,
        stated: Option<u32>,
        trip: impl FnOnce(&mut Self, Place, BlockId) -> Flow<()>,
    ) -> Flow<()> {
        // A count that is a constant is not what the author meant to bound.
        let is_fixed = count.word().is_some_and(|count| count != u32::MAX);
        let stated = stated.or(self.program.stated.filter(|_| !is_fixed));
        let limit = match stated {
            Some(bound) => self.compute(Ty::WORD, Operation::Limit(bound), vec![count.clone()]),
            None => count.clone(),
        };
        let zero = Place::number(Ty::WORD, 0);
        let (counter, head, next, done) = (
            self.variable(zero.clone()),
            self.block(),
            self.block(),
            self.block(),
        );
        // Said on the way in for the back end to enforce, and on the way round for a resumed script.
        let promised = |this: &mut Self| {
            let between = Operation::Between {
                inclusive: true,
                is_promised: true,
            };
            this.compute(
                Ty::WORD,
                between,
                vec![limit.clone(), zero.clone(), limit.clone()],
            )
        };
        let entering = promised(self);
        self.exit(ExitKind::Enter, Some(entering), vec![head, done]);
        let trip = self.enter(head).and_then(|()| {
            self.current().head = Some(Head {
                trips: stated,
                is_counted: true,
                site: self.site,
            });
            let index = self.temporary(
                Ty::WORD,
                Operation::Trip,
                vec![counter.clone(), limit.clone()],
            );
            self.with_bound(None, |this| trip(this, index, next))
        });
        if reached(trip)?.is_some() {
            self.jump(next);
        }
        if self.enter(next).is_ok() {
            let index = self.with_number(BinaryOp::Add, counter.clone(), 1);
            self.assign(counter, index.clone());
            let limit = promised(self);
            let is_more = self.binary(BinaryOp::Lt, index, limit);
            self.exit(ExitKind::Branch, Some(is_more), vec![head, done]);
        }
        self.enter(done)?;
        if let Some(bound) = stated {
            self.effect(Operation::CheckLimit(bound), vec![count]);
        }
        Ok(())
    }
}

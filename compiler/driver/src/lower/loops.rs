//! Loops, and their bounds.

use super::joins::JoinId;
use super::value::Val;
use super::{Flow, Label, Lowerer, Stop, reached};
use crate::facts::Span;
use crate::types::Int;
use vblank_codegen::ir::{Binary, BlockId, LoopBound, Value};
use vblank_data::operator::Body;
use vblank_tree::{Loop, LoopKind, SlotId};

/// A loop that might run more often than a frame has cycles has, to its author, no bound.
const MOST_INFERRED_TRIPS: i64 = vblank_rom::cycles::PER_FRAME as i64;

fn overrun(bound: u32) -> String {
    format!("the loop passed its `#[bound({bound})]`")
}

impl Lowerer<'_, '_> {
    /// The number in a `#[bound]` or a `#[budget]`.
    pub(super) fn stated(&mut self, slot: Option<SlotId>) -> Flow<Option<u32>> {
        let Some(slot) = slot else { return Ok(None) };
        let constant = self.constant(slot)?;
        let span = self
            .program
            .types
            .int(constant.ty)
            .map(|int| constant.fact.span(int));
        let count = span
            .and_then(|span| u32::try_from(span.low).ok())
            .filter(|count| (1..u32::MAX).contains(count));
        count.map(Some).ok_or_else(|| {
            self.error(
                "a bound or a budget is a whole number above zero",
                "give it a constant that is",
            )
        })
    }

    pub(super) fn repetition(&mut self, repetition: &'static Loop) -> Flow<Val> {
        let bound = self.stated(repetition.bound)?;
        let end = self.join_of(if let LoopKind::Forever(ty) = repetition.kind {
            ty
        } else {
            None
        })?;
        let LoopKind::For(pattern, items, convert) = &repetition.kind else {
            self.open_ended(repetition, bound, end)?;
            return self.finish_join(end, Err(Stop::Left));
        };
        let mut items = self.value(items)?;
        if let Some(Body::Cart(callee)) = self.operator(*convert) {
            items = self.call_with(callee, vec![items])?;
        }
        let items = self.iterator(items)?;
        let counters = self.start(&items);
        let done = self.counted(items.count, items.counts, bound, |this, index, next| {
            let item = this.item(&items, index, &counters, next)?;
            this.bind_pattern(pattern, item)?;
            this.body(repetition, end, next)
        });
        self.finish_join(end, done.map(|()| Val::unit()))
    }

    fn body(&mut self, repetition: &'static Loop, end: JoinId, next: BlockId) -> Flow<()> {
        self.scope().labels.push(Label {
            id: repetition.label,
            end,
            next_trip: Some(next),
        });
        let done = self.perform(&repetition.body);
        self.scope().labels.pop();
        done
    }

    /// `loop` and `while`.
    fn open_ended(
        &mut self,
        repetition: &'static Loop,
        bound: Option<u32>,
        end: JoinId,
    ) -> Flow<()> {
        let is_while = matches!(repetition.kind, LoopKind::While(_));
        let counter = bound.map(|bound| {
            // A `loop` counts its returns to the top, and a `while` the runs of its body.
            let allowed = self.code.number(if is_while { bound } else { bound - 1 });
            (self.variable(allowed), bound)
        });
        let count = |this: &mut Self| {
            let Some((counter, bound)) = counter else {
                return Ok(());
            };
            let left = this.load_slot(counter);
            this.check(left, &overrun(bound))?;
            let left = this.code.with_number(Binary::Sub, left, 1);
            this.store_slot(counter, left);
            Ok(())
        };
        let (done, header, next) = (self.code.block(), self.code.block(), self.code.block());
        self.code.jump(header);
        self.code.switch_to(header);
        let mut trip = || {
            if let LoopKind::While(condition) = &repetition.kind {
                self.test(condition, done)?;
                count(self)?;
            }
            self.body(repetition, end, next)
        };
        if reached(trip())?.is_some() {
            self.code.jump(next);
        }
        if reached(
            self.enter(next)
                .and_then(|()| if is_while { Ok(()) } else { count(self) }),
        )?
        .is_some()
        {
            self.code.jump(header);
        }
        self.close_loop(header, bound.map(|bound| bound + u32::from(is_while)), |this| {
            this.error(
                "this loop can go round without an `.await` that waits, so no frame with it can be proven",
                "put `frame().await` on every path round it (`wait(n)` does not wait if `n` can be 0, nor \
                 does a `while` that can end at once), or put `#[bound(N)]` before it",
            )
        })?;
        let finished = self.enter(done).map(|()| Val::unit());
        self.send(end, finished)
    }

    /// Runs `body` for each number below `count`.
    pub(super) fn each_index(
        &mut self,
        count: Value,
        counts: Span,
        mut body: impl FnMut(&mut Self, Value) -> Flow<()>,
    ) -> Flow<()> {
        let count = self.hold(count);
        self.counted(count, counts, None, |this, index, _| body(this, index))
    }

    /// `body` is given the trip's number, and the block that starts the next.
    fn counted(
        &mut self,
        count: super::Held,
        counts: Span,
        stated: Option<u32>,
        body: impl FnOnce(&mut Self, Value, BlockId) -> Flow<()>,
    ) -> Flow<()> {
        if counts.high == 0 {
            return Ok(());
        }
        let stated = stated.filter(|&bound| i64::from(bound) < counts.high);
        let trips = stated.or((counts.high <= MOST_INFERRED_TRIPS).then_some(counts.high as u32));
        let mut limit = self.fetch(count);
        if let Some(bound) = stated {
            let bound = self.code.number(bound);
            limit = self.least(limit, bound, Int::WORD);
        }
        let held_limit = if stated.is_some() {
            self.hold(limit)
        } else {
            count
        };
        let zero = self.code.number(0);
        let (counter, done, header, next) = (
            self.variable(zero),
            self.code.block(),
            self.code.block(),
            self.code.block(),
        );
        // In a script it matters whether the body, and so an `.await` in it, is sure to run.
        if self.script.is_some() && counts.low > 0 {
            self.code.jump(header);
        } else {
            self.code.branch(limit, header, done);
        }
        let trip = self.enter(header).and_then(|()| {
            let index = self.load_slot(counter);
            let index = trips.map_or(index, |trips| {
                self.code.at_most(index, i64::from(trips) - 1)
            });
            body(self, index, next)
        });
        if reached(trip)?.is_some() {
            self.code.jump(next);
        }
        if self.enter(next).is_ok() {
            let (index, limit) = (self.load_slot(counter), self.fetch(held_limit));
            let index = self.code.with_number(Binary::Add, index, 1);
            self.store_slot(counter, index);
            let limit = trips.map_or(limit, |trips| self.code.at_most(limit, trips.into()));
            let is_more = self.code.binary(Binary::LtUnsigned, index, limit);
            self.code.branch(is_more, header, done);
        }
        self.close_loop(header, trips, |this| {
            this.error(
                "how often this loop runs is not known, so no frame with it can be proven",
                "put `#[bound(N)]` before it, where N is the most times that it runs, or limit its count with `.min(N)`",
            )
        })?;
        self.enter(done)?;
        let Some(bound) = stated else { return Ok(()) };
        let count = self.fetch(count);
        let is_within = self.code.with_number(Binary::LeUnsigned, count, bound);
        self.check(is_within, &overrun(bound))
    }

    /// Bounds a loop, whose blocks are those from its header on. One that cannot go round within a
    /// frame is no loop to the proof, and needs no bound.
    fn close_loop(
        &mut self,
        header: BlockId,
        trips: Option<u32>,
        unbounded: impl FnOnce(&Self) -> Stop,
    ) -> Flow<()> {
        if !self
            .code
            .reach(self.code.successors(header), header)
            .contains(&header)
        {
            return Ok(());
        }
        let bound = LoopBound {
            trips: trips.ok_or_else(|| unbounded(self))?,
            location: self.code.location,
        };
        self.code.function.blocks[header.index()].bound = Some(bound);
        // A resume must not enter the loop but by its header, so it gets a copy of the trip's rest.
        if let Some(script) = &mut self.script {
            let rest = self
                .code
                .reach(script.resumes.iter().copied(), BlockId(header.0 + 1));
            let copies = self.code.duplicate(&rest);
            script
                .resumes
                .iter_mut()
                .for_each(|resume| *resume = copies.get(resume).copied().unwrap_or(*resume));
        }
        Ok(())
    }
}

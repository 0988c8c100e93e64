//! Blocks, conditions, the ways out of them, and the joins where their paths meet.

use super::coercions::Wanted;
use super::patterns::borrows_mutably;
use super::{Builder, Flow, Label, Stop, reached};
use crate::ir::{BlockId, Local, Operation, Place, Target};
use crate::types::Ty;
use vblank_tree::{
    BinaryOp, Block, Expr, ExprKind, LabelId, Pattern, PatternKind, SlotId, Statement, UnaryOp,
};

#[derive(Clone, Copy)]
pub struct JoinId(usize);

impl JoinId {
    const RESULT: Self = Self(0);
}

/// Where several paths meet, each with a value.
pub struct Join {
    block: BlockId,
    /// What each value is coerced to.
    wanted: Wanted,
    /// Where the paths leave their values, once one has come.
    local: Option<Local>,
}

impl Builder<'_, '_> {
    pub(super) fn new_join(&mut self, wanted: Wanted) -> JoinId {
        let block = self.block();
        self.joins.push(Join {
            block,
            wanted,
            local: None,
        });
        JoinId(self.joins.len() - 1)
    }

    pub(super) fn join_of(&mut self, ty: Option<SlotId>) -> Flow<JoinId> {
        let wanted = self.wanted(ty)?;
        Ok(self.new_join(wanted))
    }

    /// Ends the current path at a join.
    fn arrive(&mut self, join: JoinId, value: Place) -> Flow<()> {
        let value = self.adjust(value, self.joins[join.0].wanted)?;
        let Join {
            block,
            wanted,
            local,
        } = &mut self.joins[join.0];
        *wanted = Wanted::Data(value.ty);
        let (block, local) = (
            *block,
            *local.get_or_insert_with(|| self.body.add_local(value.ty, None)),
        );
        self.push(Target::New(local), Operation::Copy, vec![value]);
        self.jump(block);
        Ok(())
    }

    /// Ends a path at a join, unless it has ended already.
    pub(super) fn send(&mut self, join: JoinId, path: Flow<Place>) -> Flow<()> {
        reached(self.despite_refusal(path))?.map_or(Ok(()), |value| self.arrive(join, value))
    }

    /// Carries on after a join, given its last path.
    pub(super) fn finish_join(&mut self, join: JoinId, last: Flow<Place>) -> Flow<Place> {
        let Join {
            block,
            wanted,
            local,
        } = self.joins[join.0];
        let Some(local) = local else {
            return self.adjust(last?, wanted);
        };
        self.send(join, last)?;
        self.enter(block)?;
        Ok(self.body.place(local))
    }

    /// Whether a test passes, as a `bool`. The test goes to the block that it is given if it fails.
    pub(super) fn truth_of(
        &mut self,
        test: impl FnOnce(&mut Self, BlockId) -> Flow<()>,
    ) -> Flow<Place> {
        let (join, failed) = (self.new_join(Wanted::Data(Ty::BOOL)), self.block());
        let passed = test(self, failed).map(|()| Place::number(Ty::BOOL, true));
        if !self.is_entered[failed.index()] {
            return passed;
        }
        self.send(join, passed)?;
        self.enter(failed)?;
        self.finish_join(join, Ok(Place::number(Ty::BOOL, false)))
    }

    pub(super) fn control(&mut self, expr: &'static Expr) -> Flow<Place> {
        match &expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Matches(..) => {
                self.truth_of(|this, no| this.test(expr, no))
            }
            ExprKind::Block(block) => self.statements(block),
            ExprKind::Labelled(id, block, ty) => {
                let end = self.join_of(*ty)?;
                self.labels.push(Label {
                    id: *id,
                    end,
                    next_trip: None,
                });
                let last = self.statements(block);
                self.labels.pop();
                self.finish_join(end, last)
            }
            ExprKind::If(condition, then, otherwise, ty) => {
                let (end, no) = (self.join_of(*ty)?, self.block());
                let mut last = self.test(condition, no).and_then(|()| self.value(then));
                if self.is_entered[no.index()] {
                    self.send(end, last)?;
                    last = self.enter(no).and_then(|()| self.optional(otherwise));
                }
                self.finish_join(end, last)
            }
            ExprKind::Match(subject, arms, ty) => self.choose(subject, arms, *ty),
            ExprKind::Loop(repetition) => self.repetition(repetition),
            ExprKind::Bounded(bound, value) => {
                let bound = self.stated(Some(*bound))?;
                self.with_bound(bound, |this| this.value(value))
            }
            ExprKind::Break(label, value) => {
                let (value, end) = (self.optional(value)?, self.label(*label).end);
                self.arrive(end, value).and(Err(Stop::Left))
            }
            ExprKind::Continue(label) => {
                self.jump(
                    self.label(*label)
                        .next_trip
                        .expect("rustc checked that it is a loop"),
                );
                Err(Stop::Left)
            }
            ExprKind::Return(value) => {
                let value = self.optional(value)?;
                self.arrive(JoinId::RESULT, value).and(Err(Stop::Left))
            }
            ExprKind::Try(option) => self.unwrap_or_return(option),
            _ => unreachable!("the other expressions are built before this"),
        }
    }

    fn optional(&mut self, expr: &'static Option<Box<Expr>>) -> Flow<Place> {
        expr.as_ref()
            .map_or(Ok(Place::unit()), |expr| self.value(expr))
    }

    fn label(&self, id: LabelId) -> &Label {
        self.labels
            .iter()
            .rfind(|label| label.id == id)
            .expect("the macro found the label")
    }

    /// Carries on if a condition holds, and else goes to `no`.
    pub(super) fn test(&mut self, condition: &'static Expr, no: BlockId) -> Flow<()> {
        self.at(condition.at, |this| match &condition.kind {
            ExprKind::And(first, second) => {
                this.test(first, no).and_then(|()| this.test(second, no))
            }
            ExprKind::Or(first, second) => {
                this.either([first, second], no, |this, each, no| this.test(each, no))
            }
            // As `assert!(a && b)` has it. What each side says then reaches the code that follows.
            ExprKind::Unary(UnaryOp::Not, inner, _)
                if matches!(inner.kind, ExprKind::And(..) | ExprKind::Or(..)) =>
            {
                let yes = this.block();
                if reached(this.test(inner, yes))?.is_some() {
                    this.jump(no);
                }
                this.enter(yes)
            }
            ExprKind::Matches(pattern, subject) => {
                let subject = this.place(subject, borrows_mutably(pattern))?;
                this.matches(pattern, subject, no)
            }
            _ => {
                let truth = this.value(condition)?;
                this.require(truth, no)
            }
        })
    }

    /// Carries on after the first of some tests that passes, and goes to `no` if none does.
    pub(super) fn either<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        no: BlockId,
        mut test: impl FnMut(&mut Self, T, BlockId) -> Flow<()>,
    ) -> Flow<()> {
        let yes = self.block();
        for case in cases {
            let next = self.block();
            if reached(test(self, case, next))?.is_some() {
                self.jump(yes);
            }
            if self.enter(next).is_err() {
                return self.enter(yes);
            }
        }
        self.jump(no);
        self.enter(yes)
    }

    fn statements(&mut self, block: &'static Block) -> Flow<Place> {
        let mut is_whole = true;
        for statement in &block.statements {
            let done = match statement {
                Statement::Do(expr) => self.value(expr).map(drop),
                Statement::Let {
                    pattern,
                    ty,
                    value,
                    otherwise,
                } => self.at(pattern.at, |this| match value {
                    Some(value) => this.initialise(pattern, *ty, value, otherwise.as_deref()),
                    None => this.declare_unset(pattern, *ty),
                }),
            };
            is_whole &= !matches!(done, Err(Stop::Error(_)));
            match done {
                Err(Stop::Left) => return Err(Stop::Left),
                done => drop(self.despite_refusal(done)),
            }
        }
        let value = self.optional(&block.tail)?;
        // What was refused may never return, and then the block need not have its type.
        is_whole
            .then_some(value)
            .ok_or_else(|| self.already_refused())
    }

    fn declare_unset(&mut self, pattern: &Pattern, ty: Option<SlotId>) -> Flow<()> {
        let (
            PatternKind::Bind {
                local,
                by_reference: None,
                also: None,
            },
            Some(ty),
        ) = (&pattern.kind, self.maybe_type(ty)?)
        else {
            return Err(self.error(
                "in cart code, a `let` with no value declares one name, for data",
                "write a `let` for each name, and give a closure or an iterator its value at once",
            ));
        };
        let local = self.declare(*local, ty);
        if self.mutable.contains(&local) {
            self.push(Target::New(local), Operation::Undefined, Vec::new());
        }
        Ok(())
    }

    fn initialise(
        &mut self,
        pattern: &'static Pattern,
        ty: Option<SlotId>,
        value: &'static Expr,
        otherwise: Option<&'static Expr>,
    ) -> Flow<()> {
        let wanted = self.wanted(ty)?;
        let subject = self.place(value, borrows_mutably(pattern))?;
        let subject = self.at(value.at, |this| this.adjust(subject, wanted))?;
        let Some(otherwise) = otherwise else {
            return self.bind_pattern(pattern, subject);
        };
        let (yes, no) = (self.block(), self.block());
        if reached(self.matches(pattern, subject, no))?.is_some() {
            self.jump(yes);
        }
        reached(self.enter(no).and_then(|()| self.value(otherwise)))?;
        self.enter(yes)
    }

    /// `?`, on an `Option` or a `Result`.
    fn unwrap_or_return(&mut self, value: &'static Expr) -> Flow<Place> {
        let value = self.value(value)?;
        let Some(result) = self.joins[JoinId::RESULT.0].wanted.data() else {
            return Err(self.error(
                "cart code has `?` only where the result is data",
                "use `let ... else`",
            ));
        };
        let result_kind = self.program.types.kind(result);
        let full = self.program.types.full_variant(value.ty);
        let failure = 1 - full.expect("no other data has `?`");
        let error = Vec::from_iter((failure == 1).then(|| self.field(&value, 1, 0)));
        let wanted = result_kind.variants()[failure]
            .fields
            .iter()
            .map(|it| it.ty);
        if !wanted.eq(error.iter().map(|it| it.ty)) {
            return Err(self.error(
                "in cart code, `?` does not convert the error",
                "put `.map_err(|error| Wanted::from(error))` before it",
            ));
        }
        let (tag, success) = (self.tag(&value), self.block());
        let has_failed = self.with_number(BinaryOp::Eq, tag, failure as i64);
        let failed = self.require(has_failed, success).map(|()| {
            let error = error.into_iter().map(|it| self.read(it)).collect();
            self.temporary(result, Operation::Construct(failure as u32), error)
        });
        self.send(JoinId::RESULT, failed)?;
        self.enter(success)?;
        Ok(self.read(self.field(&value, 1 - failure, 0)))
    }
}

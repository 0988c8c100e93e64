//! Blocks, conditions and the ways out of them.

use super::joins::JoinId;
use super::value::Val;
use super::{Binding, Flow, Label, Lowerer, Stop, reached};
use crate::types::{Kind, Ty};
use vblank_codegen::ir::{Binary, BlockId, Exit};
use vblank_tree::{Block, Expr, ExprKind, LabelId, Pattern, PatternKind, SlotId, Statement};

impl Lowerer<'_, '_> {
    pub(super) fn control(&mut self, expr: &'static Expr) -> Flow<Val> {
        match &expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Matches(..) => {
                self.truth_of(|this, no| this.test(expr, no))
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Labelled(id, block, ty) => {
                let end = self.join_of(*ty)?;
                self.scope().labels.push(Label {
                    id: *id,
                    end,
                    next_trip: None,
                });
                let last = self.block(block);
                self.scope().labels.pop();
                self.finish_join(end, last)
            }
            ExprKind::If(condition, then, otherwise, ty) => {
                let (end, no) = (self.join_of(*ty)?, self.code.block());
                let mut last = self.test(condition, no).and_then(|()| self.value(then));
                if self.code.is_entered(no) {
                    self.send(end, last)?;
                    self.code.switch_to(no);
                    last = self.optional(otherwise);
                }
                self.finish_join(end, last)
            }
            ExprKind::Match(subject, arms, ty) => self.choose(subject, arms, *ty),
            ExprKind::Loop(repetition) => self.repetition(repetition),
            ExprKind::Break(label, value) => {
                let (value, end) = (self.optional(value)?, self.label(*label).end);
                self.arrive(end, value).and(Err(Stop::Left))
            }
            ExprKind::Continue(label) => {
                let next = self
                    .label(*label)
                    .next_trip
                    .expect("rustc checked that it is a loop");
                self.leave(Exit::Jump(next.into()))
            }
            ExprKind::Return(value) => {
                let (value, end) = (self.optional(value)?, self.scope().end);
                self.arrive(end, value).and(Err(Stop::Left))
            }
            ExprKind::Try(option) => self.unwrap_or_return(option),
            _ => unreachable!("the other expressions are lowered before this"),
        }
    }

    pub(super) fn join_of(&mut self, ty: Option<SlotId>) -> Flow<JoinId> {
        let ty = self.maybe_type(ty)?;
        Ok(self.new_join(ty))
    }

    fn optional(&mut self, expr: &'static Option<Box<Expr>>) -> Flow<Val> {
        expr.as_ref()
            .map_or(Ok(Val::unit()), |expr| self.value(expr))
    }

    fn label(&mut self, id: LabelId) -> &Label {
        self.scope()
            .labels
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
            ExprKind::Matches(pattern, subject) => {
                let subject = this.place(subject, super::patterns::borrows_mutably(pattern))?;
                this.matches(pattern, subject, no)
            }
            _ => {
                let truth = this.value(condition)?;
                let truth = this.word(&truth);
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
        let yes = self.code.block();
        for case in cases {
            let next = self.code.block();
            if reached(test(self, case, next))?.is_some() {
                self.code.jump(yes);
            }
            if self.enter(next).is_err() {
                return self.enter(yes);
            }
        }
        self.code.jump(no);
        self.enter(yes)
    }

    fn block(&mut self, block: &'static Block) -> Flow<Val> {
        for statement in &block.statements {
            match statement {
                Statement::Do(expr) => self.perform(expr)?,
                Statement::Let {
                    pattern,
                    ty,
                    value: None,
                    ..
                } => self.at(pattern.at, |this| this.declare(pattern, *ty))?,
                Statement::Let {
                    pattern,
                    ty,
                    value: Some(value),
                    otherwise,
                } => {
                    self.at(pattern.at, |this| {
                        this.initialise(pattern, *ty, value, otherwise.as_ref())
                    })?;
                }
            }
        }
        self.optional(&block.tail)
    }

    /// Lowers an expression for its effects. Its slots are free again afterwards.
    pub(super) fn perform(&mut self, expr: &'static Expr) -> Flow<()> {
        let open = self.open_slots.len();
        let done = self.value(expr);
        self.open_slots.truncate(open);
        done.map(drop)
    }

    fn declare(&mut self, pattern: &Pattern, ty: Option<SlotId>) -> Flow<()> {
        let (PatternKind::Bind { local, .. }, Some(ty)) = (&pattern.kind, ty) else {
            return Err(self.error(
                "a `let` with no value declares one name in cart code",
                "write a `let` for each",
            ));
        };
        let ty = self.type_of(ty)?;
        let place = self.temporary(ty);
        self.frame().set(*local, Binding::Place(place));
        Ok(())
    }

    fn initialise(
        &mut self,
        pattern: &'static Pattern,
        ty: Option<SlotId>,
        value: &'static Expr,
        otherwise: Option<&'static Expr>,
    ) -> Flow<()> {
        let (ty, open) = (self.maybe_type(ty)?, self.open_slots.len());
        if let (
            PatternKind::Bind {
                local,
                by_reference: None,
                also: None,
            },
            None,
        ) = (&pattern.kind, otherwise)
        {
            let value = self.value_as(value, ty)?;
            // Only a reference can keep a temporary alive.
            let borrows = self
                .program
                .types
                .holds(value.ty, &|kind| matches!(kind, Kind::Reference(..)));
            if self.is_small(value.ty) && !borrows {
                self.open_slots.truncate(open);
            }
            return self.bind(*local, value);
        }
        let subject = self.place(value, super::patterns::borrows_mutably(pattern))?;
        let (subject, no) = (self.coerce(subject, ty)?, self.code.block());
        let Some(otherwise) = otherwise else {
            return self.matches(pattern, subject, no);
        };
        let yes = self.code.block();
        if reached(self.matches(pattern, subject, no))?.is_some() {
            self.code.jump(yes);
        }
        reached(self.enter(no).and_then(|()| self.perform(otherwise)))?;
        self.enter(yes)
    }

    fn unwrap_or_return(&mut self, option: &'static Expr) -> Flow<Val> {
        let (option, end) = (self.value(option)?, self.scope().end);
        let result = self
            .join_type(end)
            .ok_or_else(|| self.unsupported("use `?` and return", Ty::OPAQUE))?;
        let (tag, some, none) = (self.tag(&option), self.code.block(), self.code.block());
        let is_some = self.code.with_number(Binary::Ne, tag, 0);
        self.code.branch(is_some, some, none);
        let nothing = self.enter(none).map(|()| self.assemble(result, 0, &[]));
        self.send(end, nothing)?;
        self.enter(some)?;
        let inner = self.field(&option, 1, 0);
        Ok(self.read(inner))
    }
}

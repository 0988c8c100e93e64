//! Where several paths meet, each with a value.

use super::value::{Repr, Val};
use super::{Flow, Lowerer, reached};
use crate::types::Ty;
use vblank_codegen::ir::{BlockId, Edge};

#[derive(Clone, Copy)]
pub struct JoinId(usize);

pub struct Join {
    block: BlockId,
    /// What each value is coerced to.
    pub ty: Option<Ty>,
    /// Where the paths leave their values, once one has come.
    merged: Option<Val>,
}

impl Lowerer<'_, '_> {
    pub(super) fn new_join(&mut self, ty: Option<Ty>) -> JoinId {
        self.joins.push(Join {
            block: self.code.block(),
            ty,
            merged: None,
        });
        JoinId(self.joins.len() - 1)
    }

    pub(super) fn join_type(&self, join: JoinId) -> Option<Ty> {
        self.joins[join.0].ty
    }

    /// Ends the current path at a join.
    pub(super) fn arrive(&mut self, join: JoinId, value: Val) -> Flow<()> {
        let value = self.coerce(value, self.join_type(join))?;
        if value.is_opaque() {
            let message = "which closure or iterator this is depends on a branch";
            return Err(self.error(
                message,
                "move the branch inside the closure, or round the whole loop",
            ));
        }
        let (block, layout) = (
            self.joins[join.0].block,
            self.program.types.layout(value.ty),
        );
        let merged = match (self.joins[join.0].merged.take(), &layout.leaves) {
            (Some(merged), _) => Val {
                fact: merged.fact.union(&value.fact),
                ..merged
            },
            (None, Some(leaves)) => {
                let words = leaves
                    .iter()
                    .map(|_| self.code.block_parameter(block))
                    .collect();
                Val {
                    repr: Repr::Words(words),
                    ..value.clone()
                }
            }
            (None, None) => Val {
                repr: Repr::Slot(self.code.slot(layout.size, layout.align)),
                ..value.clone()
            },
        };
        let mut arguments = Vec::new();
        match merged.repr {
            Repr::Words(_) => arguments = self.words(&value),
            _ => self.assign(&merged, &value),
        }
        self.joins[join.0] = Join {
            block,
            ty: Some(value.ty),
            merged: Some(merged),
        };
        self.code.jump(Edge { block, arguments });
        Ok(())
    }

    /// Ends a path at a join, unless it has ended already.
    pub(super) fn send(&mut self, join: JoinId, path: Flow<Val>) -> Flow<()> {
        reached(path)?.map_or(Ok(()), |value| self.arrive(join, value))
    }

    /// Carries on after a join, given its last path.
    pub(super) fn finish_join(&mut self, join: JoinId, last: Flow<Val>) -> Flow<Val> {
        if self.joins[join.0].merged.is_none() {
            return self.coerce(last?, self.join_type(join));
        }
        self.send(join, last)?;
        let merged = self.joins[join.0].merged.take().expect("a path has come");
        if let Repr::Slot(slot) = merged.repr {
            self.open_slots.push(slot);
        }
        self.code.switch_to(self.joins[join.0].block);
        Ok(merged)
    }

    /// Whether a test passes, as a `bool`. The test goes to the block that it is given if it fails.
    pub(super) fn truth_of(
        &mut self,
        test: impl FnOnce(&mut Self, BlockId) -> Flow<()>,
    ) -> Flow<Val> {
        let (join, failed) = (self.new_join(Some(Ty::BOOL)), self.code.block());
        let passed = test(self, failed).map(|()| self.truth(true));
        if !self.code.is_entered(failed) {
            return passed;
        }
        self.send(join, passed)?;
        self.code.switch_to(failed);
        let failed = self.truth(false);
        self.finish_join(join, Ok(failed))
    }

    pub(super) fn truth(&mut self, truth: bool) -> Val {
        Val::word(Ty::BOOL, self.code.number(truth))
    }
}

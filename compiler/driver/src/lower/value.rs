//! What an expression lowers to.

use super::Frame;
use super::iterators::Iter;
use crate::facts::Fact;
use crate::types::Ty;
use std::rc::Rc;
use vblank_codegen::ir::{SlotId, Value};
use vblank_data::Constant;
use vblank_data::twin::Callee;
use vblank_tree::Closure;

/// A value, or a place that holds one.
#[derive(Clone)]
pub struct Val {
    pub ty: Ty,
    pub fact: Fact,
    pub repr: Repr,
}

#[derive(Clone)]
pub enum Repr {
    /// One IR value for each leaf of the type.
    Words(Vec<Value>),
    /// Worked out by the host.
    Constant(Rc<Constant>),
    /// A whole stack slot. As a value, and not a place, it is the slot's only user.
    Slot(SlotId),
    /// Memory at an address, with a length if it is a slice. It is always a place.
    Memory(Value, Option<Value>),
    Function(Callee),
    /// The flag is set if it owns copies of its captures, so that a copy of it needs its own.
    Closure(&'static Closure, Rc<Frame>, bool),
    Iterator(Rc<Iter>),
}

/// A word that is kept for later, which in a script may be in a later frame.
#[derive(Clone, Copy)]
pub enum Held {
    Number(i32),
    Value(Value),
    Slot(SlotId),
}

impl Val {
    pub fn new(ty: Ty, repr: Repr) -> Self {
        Self {
            ty,
            fact: Fact::Unknown,
            repr,
        }
    }

    pub fn unit() -> Self {
        Self::new(Ty::UNIT, Repr::Words(Vec::new()))
    }

    pub fn word(ty: Ty, word: Value) -> Self {
        Self::new(ty, Repr::Words(vec![word]))
    }

    pub fn opaque(repr: Repr) -> Self {
        Self::new(Ty::OPAQUE, repr)
    }

    pub fn is_opaque(&self) -> bool {
        self.ty == Ty::OPAQUE
    }

    pub fn knowing(self, fact: Fact) -> Self {
        Self { fact, ..self }
    }
}

//! Places. Every operand is one: a constant is a place in the ROM.

use super::Local;
use crate::types::{Ty, Types};
use std::rc::Rc;
use vblank_data::Constant;

/// A value that is known when the ROM is built.
#[derive(Clone)]
pub struct Known {
    pub ty: Ty,
    pub value: Rc<Constant>,
}

#[derive(Clone)]
pub enum Base {
    Local(Local),
    Constant(Known),
}

/// An index, which has been checked. A local that serves as one never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Local(Local),
    Number(u32),
}

/// One step from a place to a part of it, or to what it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projection {
    Deref,
    Field {
        variant: u32,
        index: u32,
    },
    Index(Position),
    /// The elements from one position up to another.
    Slice(Position, Position),
}

#[derive(Clone)]
pub struct Place {
    pub base: Base,
    pub path: Vec<Projection>,
    /// The type at the end of the path.
    pub ty: Ty,
}

impl Projection {
    /// The type that it leads to from `ty`, if it applies.
    pub fn ty(self, ty: Ty, types: &Types) -> Option<Ty> {
        match self {
            Self::Deref => types.target(ty).map(|(target, _)| target),
            Self::Field { variant, index } => {
                let kind = types.kind(ty);
                Some(
                    kind.variants()
                        .get(variant as usize)?
                        .fields
                        .get(index as usize)?
                        .ty,
                )
            }
            Self::Index(_) => types.element(ty).map(|(element, _)| element),
            Self::Slice(..) => types.slice_of(ty),
        }
    }

    pub fn positions_mut(&mut self) -> impl Iterator<Item = &mut Position> {
        let positions = match self {
            Self::Index(index) => [Some(index), None],
            Self::Slice(start, end) => [Some(start), Some(end)],
            _ => [None, None],
        };
        positions.into_iter().flatten()
    }

    /// The locals that it reads.
    pub fn locals(self) -> impl Iterator<Item = Local> {
        let positions = match self {
            Self::Index(index) => [Some(index), None],
            Self::Slice(start, end) => [Some(start), Some(end)],
            _ => [None, None],
        };
        positions.into_iter().filter_map(|position| match position {
            Some(Position::Local(local)) => Some(local),
            _ => None,
        })
    }
}

impl Place {
    pub fn local(local: Local, ty: Ty) -> Self {
        Self {
            base: Base::Local(local),
            path: Vec::new(),
            ty,
        }
    }

    pub fn constant(ty: Ty, value: impl Into<Rc<Constant>>) -> Self {
        Self {
            base: Base::Constant(Known {
                ty,
                value: value.into(),
            }),
            path: Vec::new(),
            ty,
        }
    }

    /// An integer, `bool` or `char`.
    pub fn number(ty: Ty, number: impl Into<i64>) -> Self {
        Self::constant(ty, Constant::Word(number.into() as u32))
    }

    pub fn unit() -> Self {
        Self::constant(Ty::UNIT, Constant::Zero)
    }

    pub fn project(mut self, projection: Projection, types: &Types) -> Self {
        self.ty = projection
            .ty(self.ty, types)
            .expect("the step suits the type");
        self.path.push(projection);
        self
    }

    /// The same place, with `base` in place of its own base and the first `steps` of its path.
    pub fn rebase(&mut self, base: &Self, steps: usize) {
        self.base = base.base.clone();
        self.path.splice(..steps, base.path.iter().copied());
    }

    /// The local that it starts from.
    pub fn root(&self) -> Option<Local> {
        match self.base {
            Base::Local(local) => Some(local),
            Base::Constant(_) => None,
        }
    }

    /// The local that it is the whole of.
    pub fn whole(&self) -> Option<Local> {
        self.root().filter(|_| self.path.is_empty())
    }

    /// The local whose own slot it lies in.
    pub fn within(&self) -> Option<Local> {
        self.root().filter(|_| !self.is_indirect())
    }

    pub fn is_indirect(&self) -> bool {
        self.path.contains(&Projection::Deref)
    }

    /// The constant that it is the whole of.
    pub fn known(&self) -> Option<&Rc<Constant>> {
        match &self.base {
            Base::Constant(known) if self.path.is_empty() => Some(&known.value),
            _ => None,
        }
    }

    /// Its value, if it is a constant integer, `bool` or `char`.
    pub fn word(&self) -> Option<u32> {
        match **self.known()? {
            Constant::Word(word) => Some(word),
            _ => None,
        }
    }

    /// What stands for it as an index, if it is a constant or a whole local.
    pub fn position(&self) -> Option<Position> {
        self.word()
            .map(Position::Number)
            .or(self.whole().map(Position::Local))
    }

    /// Every local that it mentions.
    pub fn locals(&self) -> impl Iterator<Item = Local> {
        self.root()
            .into_iter()
            .chain(self.path.iter().flat_map(|step| step.locals()))
    }
}

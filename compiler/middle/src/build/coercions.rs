//! Rust's coercions, and the references that it adds to a method's receiver or takes from it.

use super::{Builder, Flow};
use crate::definitions::Definition;
use crate::ir::{Place, Position, Projection};
use crate::types::Ty;
use vblank_data::twin::Inferred;
use vblank_tree::SlotId;

/// What rustc says of the type that a value must have.
#[derive(Clone, Copy)]
pub enum Wanted {
    Data(Ty),
    /// Of any other type there is only its name, which tells how many references it starts with.
    Named(&'static str),
    Anything,
}

impl From<Option<Ty>> for Wanted {
    fn from(ty: Option<Ty>) -> Self {
        ty.map_or(Self::Anything, Self::Data)
    }
}

impl Wanted {
    pub fn data(self) -> Option<Ty> {
        match self {
            Self::Data(ty) => Some(ty),
            _ => None,
        }
    }

    /// How many references a type that is not data starts with, and whether the first is `&mut`.
    pub fn references(self) -> Option<(usize, bool)> {
        let Self::Named(name) = self else { return None };
        let inner = |name: &&'static str| {
            let rest = name.strip_prefix('&')?.trim_start_matches("'_ ");
            Some(rest.strip_prefix("mut ").unwrap_or(rest))
        };
        let count = std::iter::successors(Some(name), inner).count() - 1;
        Some((count, name.replace("'_ ", "").starts_with("&mut ")))
    }

    /// Those of the parts of a tuple that is not data.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let list = match self {
            Self::Named(name) => name.strip_prefix('(').and_then(|it| it.strip_suffix(')')),
            _ => None,
        };
        let (mut depth, mut last) = (0, ' ');
        let is_between = move |letter: char| {
            let is_arrow = std::mem::replace(&mut last, letter) == '-';
            depth +=
                i32::from("(<[".contains(letter)) - i32::from(")>]".contains(letter) && !is_arrow);
            depth == 0 && letter == ','
        };
        let names = list.into_iter().flat_map(move |it| it.split(is_between));
        (names.map(|name| Self::Named(name.trim()))).chain(std::iter::repeat(Self::Anything))
    }
}

impl Builder<'_, '_> {
    pub(super) fn wanted_in(&mut self, definition: &Definition, slot: SlotId) -> Flow<Wanted> {
        Ok(
            match (self.type_in(definition, slot)?, definition.slot(slot)) {
                (None, Inferred::NotData(name)) => Wanted::Named(name),
                (ty, _) => ty.into(),
            },
        )
    }

    pub(super) fn wanted(&mut self, slot: impl Into<Option<SlotId>>) -> Flow<Wanted> {
        let definition = self.definition.clone();
        (slot.into()).map_or(Ok(Wanted::Anything), |slot| {
            self.wanted_in(&definition, slot)
        })
    }

    /// How many references a type starts with.
    pub(super) fn depth(&self, ty: Ty) -> usize {
        let target = |ty: &Ty| Some(self.program.types.target(*ty)?.0);
        std::iter::successors(Some(ty), target).count() - 1
    }

    /// Makes a method's receiver from a place, as rustc's auto-referencing does.
    pub(super) fn receiver(&mut self, mut place: Place, wanted: Wanted) -> Flow<Place> {
        let Wanted::Data(wanted) = wanted else {
            let Some((depth, mutable)) = wanted.references() else {
                return Ok(match self.program.types.is_slice(place.ty) {
                    true => self.borrow(place, false),
                    false => self.read(place),
                });
            };
            while self.depth(place.ty) > depth.saturating_sub(1) {
                place = self.dereference(place)?;
            }
            return Ok(match depth > 0 {
                true => self.borrow(place, mutable),
                false => self.read(place),
            });
        };
        while place.ty != wanted {
            if let Some(borrowed) = self.borrow_as(&place, wanted) {
                return Ok(borrowed);
            }
            if self.program.types.made(place.ty).is_some() {
                return Err(self.unsupported("call this method on", place.ty));
            }
            place = self.dereference(place)?;
        }
        Ok(self.read(place))
    }

    /// Applies Rust's coercions, to a type that may not be data.
    pub(super) fn adjust(&mut self, value: Place, wanted: Wanted) -> Flow<Place> {
        match wanted.references() {
            Some((depth @ 1.., _)) if depth < self.depth(value.ty) => self.receiver(value, wanted),
            _ => self.coerce(value, wanted.data()),
        }
    }

    /// Borrows a place as `wanted`, if that is a reference to it or to its elements.
    fn borrow_as(&mut self, place: &Place, wanted: Ty) -> Option<Place> {
        let types = &self.program.types;
        let (target, mutable) = types.target(wanted)?;
        if place.ty == target {
            return Some(self.borrow(place.clone(), mutable));
        }
        let count = types
            .element(place.ty)?
            .1
            .filter(|_| types.slice_of(place.ty) == Some(target))?;
        let all = Projection::Slice(Position::Number(0), Position::Number(count));
        Some(self.borrow(self.project(place.clone(), all), mutable))
    }

    /// Applies Rust's coercions between references.
    pub(super) fn coerce(&mut self, value: Place, wanted: Option<Ty>) -> Flow<Place> {
        let types = &self.program.types;
        match wanted {
            None => Ok(value),
            Some(wanted) if wanted == value.ty => Ok(value),
            Some(wanted) if types.target(wanted).is_some() && types.target(value.ty).is_some() => {
                let target = self.dereference(value)?;
                self.receiver(target, Wanted::Data(wanted))
            }
            Some(wanted) if types.pointer_parameters(wanted).is_some() => {
                self.point_to(&value, wanted)
            }
            Some(wanted) if self.adapter(wanted).is_some() => Err(self.error(
                "these iterators are one type to Rust, but are made in different ways",
                "choose between the slices or the ranges, and make the iterator after that",
            )),
            Some(wanted) if types.made(wanted).is_some() => Err(self.error(
                "which closure this is depends on a branch",
                "move the branch inside one closure",
            )),
            Some(wanted) => Err(self.unsupported("convert this to", wanted)),
        }
    }
}

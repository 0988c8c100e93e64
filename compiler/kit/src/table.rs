//! Tables that are worked out when the ROM is built.

use crate::asset::{Asset, Recipe};
use crate::cart;
use crate::hardware::transmute;
use std::ops::Index;
use vblank_data::{Constant, Data, Encoder, Form, Type};

/// A list of any [`Data`](trait@Data) in the ROM, made by plain Rust:
/// `asset!(SQUARES: Table<u32> = (0..100).map(|n| n * n).collect::<Vec<_>>());`.
pub struct Table<T: 'static>(Option<&'static Recipe<Vec<T>>>);

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<T> {}

/// An empty table.
impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Asset for Table<T> {
    type Source = Vec<T>;
}

impl<T> Table<T> {
    #[doc(hidden)]
    pub const fn from_recipe(recipe: &'static Recipe<Vec<T>>) -> Self {
        Self(Some(recipe))
    }
}

impl<T: Data> Data for Table<T> {
    fn __form() -> Form {
        Form::Handle(Type::of::<&[T]>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        match self.0 {
            Some(recipe) => {
                recipe.encode(encoder, |items, encoder| items.as_slice().__encode(encoder))
            }
            None => <&[T]>::__blank().__encode(encoder),
        }
    }

    fn __blank() -> Self {
        Self(None)
    }
}

#[cart]
impl<T> Table<T> {
    /// The items. A loop over those of a table that is named directly needs no `#[bound]`.
    #[track_caller]
    pub fn items(self) -> &'static [T] {
        transmute(self)
    }
}

#[cart]
impl<T> Index<usize> for Table<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, index: usize) -> &T {
        &self.items()[index]
    }
}

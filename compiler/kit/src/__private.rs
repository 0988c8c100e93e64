//! What the macros' expansions call. It may change in any release.

pub use crate::asset::{Asset, Recipe};
pub use crate::describe::{Described, Undescribed, describe};
pub use crate::format::{Log, put_text};
pub use crate::hardware::is_checked_build;
pub use crate::radix::{MayHaveRadix, Radix};
pub use crate::script::list_script;
pub use crate::video::glyphs::Literals;
pub use crate::{__choose as choose, __twins as twins};
pub use vblank_assets::declare_palette;
pub use vblank_data::comparison::{Unwritten, Written, comparing};
pub use vblank_data::named::Named;
pub use vblank_data::operator::{Body, Operator, Presumed, op};
pub use vblank_data::pointer::answer_if_asked;
pub use vblank_data::twin::*;
pub use vblank_data::{Constant, Data, Encoder, Field, Form, Role, Type, Variant, Watch};
pub use vblank_macros::{unless_audited, write_shown};

#[cfg(feature = "rom")]
pub use crate::mirrors::{functions as core_functions, wide::wide_operator};

/// The traits that a twin needs in scope.
#[cfg(feature = "rom")]
pub mod mirrors {
    pub use crate::mirrors::traits::*;
    pub use vblank_data::comparison::Unwritten as _;
    pub use vblank_data::named::NamedFunction as _;
    pub use vblank_data::twin::Otherwise as _;
}

/// What a twin takes the name of a macro to mean.
pub mod known_macros {
    pub use crate::{log, text};
    pub use ::core;
    pub use ::std::{assert, assert_eq, assert_ne, cfg, matches, panic};
    pub use ::std::{debug_assert, debug_assert_eq, debug_assert_ne};
    pub use ::std::{todo, unimplemented, unreachable, write};
}

/// Does for the handles that have a `#[cart] impl PartialEq` what `#[derive(Data)]` would.
macro_rules! compared_handles {
    ($($handle:ty),*) => {$(
        #[cfg(feature = "rom")]
        impl Operator<op::PartialEq, Self> for $handle {
            fn __body() -> Body {
                <Self as Written<op::PartialEq>>::__body()
            }
        }
    )*};
}

compared_handles!(crate::Animation, crate::Image, crate::Tile);

/// Marks a cart function, by the place of its name, in the code that the audit has rustc list.
pub const fn is_cart(_line: u32, _column: u32) {}

/// Builds only for two values of one type, such as two names of one function.
pub fn same<T>(_: &T, _: &T) {}

/// Whether an enum's numbers all fit a `u32`, or all fit an `i32`.
pub const fn fit_one_word(mut numbers: &[i128]) -> bool {
    let (mut unsigned, mut signed) = (true, true);
    while let [number, rest @ ..] = numbers {
        unsigned &= *number == *number as u32 as i128;
        signed &= *number == *number as i32 as i128;
        numbers = rest;
    }
    unsigned || signed
}

/// Gives back what a script awaited, once rustc has seen its `&mut` parameters borrowed anew.
pub fn lend_again<T, Lent>(awaited: T, _: Lent) -> T {
    awaited
}

// A feature of the macro crate would not unify as this crate's does, so the choice is made here.

/// Keeps the second of two versions if ROMs can be built, and else the first.
#[cfg(feature = "rom")]
#[doc(hidden)]
#[macro_export]
macro_rules! __choose {
    ($plain:tt { $($full:tt)* }) => { $($full)* };
}

/// Keeps the second of two versions if ROMs can be built, and else the first.
#[cfg(not(feature = "rom"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __choose {
    ({ $($plain:tt)* } $full:tt) => { $($plain)* };
}

/// Keeps twins only if ROMs can be built.
#[cfg(feature = "rom")]
#[doc(hidden)]
#[macro_export]
macro_rules! __twins {
    ($($twins:tt)*) => { $($twins)* };
}

/// Keeps twins only if ROMs can be built.
#[cfg(not(feature = "rom"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __twins {
    ($($twins:tt)*) => {};
}

//! What the macros' expansions call. It may change in any release.

pub use crate::asset::{Asset, Recipe};
pub use crate::format::{Log, put_text};
pub use crate::hardware::is_checked_build;
pub use crate::{__choose as choose, __twins as twins};
pub use vblank_assets::declare_palette;
pub use vblank_data::operator::{Body, Operator, op};
pub use vblank_data::twin::*;
pub use vblank_data::{Constant, Data, Encoder, Field, Form, Role, Type, Variant, Watch};

#[cfg(feature = "rom")]
pub use crate::mirrors::functions as core_functions;

/// The traits that a twin needs in scope.
#[cfg(feature = "rom")]
pub mod mirrors {
    pub use crate::mirrors::traits::*;
    pub use vblank_data::twin::Otherwise as _;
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

//! `TryFrom` and `TryInto` between integers, and their bytes.

use crate::cart;
use crate::hardware::{convert, transmute};
use std::num::TryFromIntError;

/// What every type has, and no module.
pub trait AnyType: Sized {
    /// Gives the value back.
    fn __of_this_type(value: Self) -> Self {
        value
    }
}

impl<T> AnyType for T {}

/// One of the console's integer types.
#[diagnostic::on_unimplemented(
    message = "cart code has `try_from` and `try_into` only between integers, and `{Self}` is not one",
    note = "cast a `char` with `as u32` first, and make an array of a slice with `array::from_fn`"
)]
pub trait Integer {}

macro_rules! integers {
    ($($int:ty)*) => { $(impl Integer for $int {})* };
}

integers!(u8 i8 u16 i16 u32 i32 u64 i64 usize isize);

// In the manual: integers

#[cart(mirror(TryMirror))]
impl<T: Integer + Default + PartialOrd> T {
    fn try_from<S: Integer + Default + PartialOrd>(number: S) -> Result<T, TryFromIntError> {
        let made: T = convert(number);
        if convert::<T, S>(made) == number && (made < T::default()) == (number < S::default()) {
            Ok(made)
        } else {
            Err(transmute(()))
        }
    }

    fn try_into<S: Integer + Default + PartialOrd>(self) -> Result<S, TryFromIntError> {
        S::try_from(self)
    }
}

/// `usize` has none, as the host's has more of them than the console's.
macro_rules! bytes {
    ($($mirror:ident $int:ident $count:literal;)*) => {$(
        #[cart(mirror($mirror))]
        impl $int {
            fn to_le_bytes(self) -> [u8; $count] {
                array::from_fn(|at| (self >> (8 * at)) as u8)
            }

            fn to_be_bytes(self) -> [u8; $count] {
                array::from_fn(|at| (self >> (8 * ($count - 1 - at))) as u8)
            }

            fn from_le_bytes(bytes: [u8; $count]) -> $int {
                (0..$count).fold(0, |all: $int, at: usize| all | (bytes[at] as $int) << (8 * at))
            }

            fn from_be_bytes(bytes: [u8; $count]) -> $int {
                (0..$count).fold(0, |all: $int, at: usize| all | (bytes[$count - 1 - at] as $int) << (8 * at))
            }

            fn swap_bytes(self) -> $int {
                $int::from_le_bytes(self.to_be_bytes())
            }
        }
    )*};
}

bytes! {
    U16Bytes u16 2; I16Bytes i16 2;
    U32Bytes u32 4; I32Bytes i32 4;
    U64Bytes u64 8; I64Bytes i64 8;
}

//! Cart code for the methods of `core`'s types.
//!
//! A call of `x.abs()` runs `core`'s method natively, and on the console its mirror here. The two
//! must agree, and the compiler's tests compare them. Only twins see these traits.

mod conversions;
pub mod functions;
mod integers;
mod iterators;
mod options;
mod results;
mod slices;
mod sorting;
mod text;
mod values;
pub mod wide;

/// Every mirror, for a twin to import.
pub mod traits {
    pub use super::conversions::{
        AnyType, I16Bytes, I32Bytes, I64Bytes, TryMirror, U16Bytes, U32Bytes, U64Bytes,
    };
    pub use super::functions::{ArrayFunctions, CmpFunctions, IterFunctions, MemFunctions};
    pub use super::integers::*;
    pub use super::iterators::*;
    pub use super::options::*;
    pub use super::results::*;
    pub use super::slices::{ArrayMirror, SliceMirror};
    pub use super::sorting::*;
    pub use super::text::{AsciiByteMirror, AsciiCharMirror, CharMirror, StrMirror};
    pub use super::values::*;
}

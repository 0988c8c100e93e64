//! Cart code for the methods of `core`'s types.
//!
//! A call of `x.abs()` runs `core`'s method natively, and on the console its mirror here. The two
//! must agree, and the compiler's tests compare them. Only twins see these traits.

pub mod functions;
mod integers;
mod iterators;
mod options;
mod slices;
mod values;

/// Every mirror, for a twin to import.
pub mod traits {
    pub use super::integers::*;
    pub use super::iterators::*;
    pub use super::options::*;
    pub use super::slices::*;
    pub use super::values::*;
}

//! Changes to a function that several passes make.

mod blocks;
mod values;
mod writer;

pub use blocks::*;
pub use values::*;
pub use writer::*;

//! The budget checker.

mod registers;

pub(crate) use registers::{Registers, Value};

//! Translates a ROM's code to x86-64, all at once and an instruction at a time.
//!
//! A [`Translation`] does only what is ordinary. It stops before a console call other than the
//! log's, before anything that would fault, and before a block that the cycles would not cover,
//! with every register and count exact. The console's one-instruction interpreter does the rest.
//!
//! `translation.rs` has all of the `unsafe`, and the argument for it.

mod arithmetic;
mod frame;
mod plan;
mod translate;
mod translation;
mod x86;

pub use plan::{Probe, Probes};
pub use translation::{CALL_SITES, Machine, Translation};

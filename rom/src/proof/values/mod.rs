//! Works out from the code alone how often a loop can run, and how large a block can be.
//!
//! [`tracer`] writes each register and spilled word as a [`linear`] sum of unknowns, and keeps the
//! tests that each path has passed. In a loop, one unknown counts the trips so far, so a counter or
//! a stepping pointer is its first value plus a multiple of that. [`solver`] then finds the trip on
//! which a test that every way round must pass is sure to fail.

mod linear;
mod range;
mod solver;
mod trace;
mod tracer;

pub(super) use solver::Solver;
pub(super) use tracer::trace;

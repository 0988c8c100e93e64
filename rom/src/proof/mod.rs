//! The budget checker. It reads finished machine code, so no compiler pass can spoil a proof.
//!
//! For each routine, callees first: [`flow`] rebuilds the control-flow graph while following what
//! the registers hold, [`loops`] finds its loops, [`counting`] bounds those that the ROM does not,
//! and [`summary`] takes the dearest paths through them in the algebra of [`cost`]. Then [`path`]
//! turns the winning path into steps for a report.

mod checker;
mod cost;
mod counting;
mod flow;
mod loops;
mod obstacle;
mod path;
mod prove;
mod report;
mod summary;
mod verdict;

pub use obstacle::{Obstacle, Reason};
pub use path::{Step, StepKind};
pub use prove::prove;
pub use verdict::{AssumedLoop, Bound, Failure, Proof, RoutineProof, StackUse, Subject};

//! The budget checker. It reads finished machine code, so no compiler pass can spoil a proof.
//!
//! For each routine, callees first: [`flow`] rebuilds the control-flow graph while following what
//! the registers hold, and [`loops`] finds its loops. [`rulings`] sets what [`values`] and
//! [`counting`] derive of each loop and block against the ROM's [`claims`]. [`summary`] takes the
//! dearest paths in the algebra of [`cost`], and [`path`] turns the winner into steps for a report.

mod checker;
mod claims;
mod cost;
mod counting;
mod flow;
mod loops;
mod obstacle;
mod path;
mod prove;
mod report;
mod rulings;
mod summary;
mod values;
mod verdict;

pub use obstacle::{Obstacle, Reason};
pub use path::{Step, StepKind};
pub use prove::prove;
pub use verdict::{
    Bound, ClaimedLoop, Failure, FalseClaim, Limited, Proof, RoutineProof, StackUse, Subject, Tally,
};

//! Collections of fixed capacity, whose loops the compiler can bound.

mod census;
mod list;
mod queue;
mod roster;

pub use list::Pool;
pub use queue::SpawnQueue;
pub use roster::{Id, Roster};

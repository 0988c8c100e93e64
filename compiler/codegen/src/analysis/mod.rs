//! Facts about code, worked out afresh by whichever pass needs them.

mod calls;
mod definitions;
mod graph;
mod loops;
mod paths;

pub use calls::{callees, callees_first};
pub use definitions::Definitions;
pub use graph::{Graph, Visit};
pub use loops::{Loop, Loops};
pub use paths::Paths;

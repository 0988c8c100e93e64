//! Facts about code, worked out afresh by whichever pass needs them.

mod calls;
mod counts;
mod definitions;
mod facts;
mod graph;
mod induction;
mod interval;
mod loops;
mod memory;
mod paths;
mod places;
mod ranges;

pub use calls::{callees, callees_first};
pub use counts::Ends;
pub use definitions::Definitions;
pub use graph::{Graph, GraphCache, Visit};
pub use induction::{Arguments, Induction};
pub use interval::{Interval, Orders};
pub use loops::{Loop, Loops};
pub use memory::{Effects, Memory, Touch};
pub use paths::Paths;
pub use places::Span;
pub use ranges::{Known, Ranges};

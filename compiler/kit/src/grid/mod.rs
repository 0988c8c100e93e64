//! Grids, and searches of them.
//!
//! A search keeps its results, and the room that it works in, in a value of the game's state. Each
//! can be run in one call; or begun, and then advanced by some steps in every frame until it is
//! done. A frame is charged for the steps that it allows.
//!
//! ```
//! use vblank_kit::grid::{Cell, Grid, Moves, Route};
//!
//! let mut walls = Grid::<bool, 8, 8>::filled(false);
//! walls[Cell::new(1, 0)] = true;
//! let mut route = Route::<8, 8>::default();
//! let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
//! let cost = route.find(from, to, Moves::Sides, |cell| (!walls[cell]).then_some(1));
//! assert_eq!((cost, route.step_from(from)), (Some(4), Some(Cell::new(0, 1))));
//! ```

mod cells;
mod distances;
mod flood;
mod heap;
mod line;
mod point;
mod queue;
mod route;
mod sight;

pub use cells::Grid;
pub use distances::Distances;
pub use flood::Flood;
pub use heap::Heap;
pub use line::SightLine;
pub use point::{Cell, Moves};
pub use queue::Queue;
pub use route::Route;
pub use sight::Sight;

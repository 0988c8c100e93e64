//! Vector art that comes out as pixel art.
//!
//! A [`Figure`] is a stack of [`Shape`]s, each with a [`Paint`], placed by [`Joint`]s. Units are
//! pixels, y runs down, and angles are degrees clockwise from the right.

mod figure;
mod joint;
mod mask;
mod paint;
mod path;
mod shape;

pub use figure::Figure;
pub(crate) use joint::sin_cos;
pub use joint::{Joint, Point, pose_at, wave};
pub use paint::Paint;
pub use shape::Shape;

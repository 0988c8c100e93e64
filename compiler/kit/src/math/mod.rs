//! Numbers for games: fixed point, vectors, angles, boxes, easing and chance.
//!
//! All of it is integer arithmetic, so it gives the same results on the console and in a native
//! test. A scene that is mirrored, or turned a quarter, gives the same results mirrored or turned.

mod angle;
mod ease;
mod fixed;
mod operators;
mod random;
mod rect;
mod show;
mod tables;
mod vector;
mod wide;

pub use angle::Angle;
pub use ease::Ease;
pub use fixed::{Fx, Scalar, fx};
pub use random::{Rng, Span};
pub use rect::Rect;
pub use vector::{Vec2, vec2, xy};
pub(crate) use wide::Wide;
pub use wide::widening_mul;

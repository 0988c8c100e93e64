//! Whether things touch, and how boxes move among tiles.
//!
//! Whether shapes hit is exact, for shapes that lie within 30,000 pixels of each other.

mod beam;
mod circle;
mod contact;
mod mover;
mod pairs;
mod platform;
mod polygon;
mod ray;
mod slope;
mod swept;
mod targets;
mod tiles;

pub use beam::Beam;
pub use circle::Circle;
pub use contact::{Convex, Impact};
pub use mover::{Contacts, Mover};
pub use pairs::{Arrival, Touch};
pub use platform::Platform;
pub use polygon::Polygon;
pub use slope::Slope;
pub use swept::Swept;
pub use targets::TargetGrid;
pub use tiles::{Terrain, TileGrid};

use crate::cart;
use crate::math::Rect;

/// A test for overlap, between any two of [`Circle`], [`Rect`], [`Beam`] and [`Polygon`].
///
/// ```
/// # use vblank_kit::prelude::*;
/// let (shot, wall) = (Circle::new(xy(0, 20), 1), Rect::new(50, 0, 1, 40));
/// assert!(!shot.hits(wall) && shot.swept(xy(80, 0)).hits(wall));
/// ```
#[cart]
pub trait Hits<Other> {
    /// Whether the two overlap. Shapes that only touch do not.
    fn hits(self, other: Other) -> bool;
}

#[cart]
impl Hits<Rect> for Rect {
    #[inline(always)]
    fn hits(self, other: Rect) -> bool {
        self.left() < other.right()
            && other.left() < self.right()
            && self.top() < other.bottom()
            && other.top() < self.bottom()
            && (self.has_area() || other.has_area())
    }
}

/// Gives a test its operands the other way round.
macro_rules! either_way {
    ($([$($generics:tt)*] $first:ty, $second:ty;)*) => {$(
        #[cart]
        impl<$($generics)*> Hits<$second> for $first {
            #[track_caller]
            fn hits(self, other: $second) -> bool {
                other.hits(self)
            }
        }
    )*};
}

either_way! {
    [] Rect, Circle;
    [] Rect, Beam;
    [] Rect, Swept;
    [] Circle, Beam;
    [const N: usize] Rect, Polygon<N>;
    [const N: usize] Circle, Polygon<N>;
    [const N: usize] Beam, Polygon<N>;
}

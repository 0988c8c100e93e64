//! Circles.

use super::{Beam, Hits};
use crate::math::{Fx, Rect, Scalar, Vec2};
use crate::{Data, cart};

/// A disc.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circle {
    /// Its centre.
    pub center: Vec2,
    /// Its radius, which must not be negative. With 0 it is a point.
    pub radius: Fx,
}

#[cart]
impl Circle {
    /// The circle with this centre and radius.
    #[inline(always)]
    pub fn new(center: Vec2, radius: impl Scalar) -> Circle {
        let radius = radius.to_fx();
        Circle { center, radius }
    }

    /// Whether the point is inside, and not on the rim.
    #[inline(always)]
    pub fn contains(self, point: Vec2) -> bool {
        self.center.near(point, self.radius)
    }

    /// All that the circle passes over as it moves. Test this for a fast shot, and it cannot jump
    /// a thin target.
    #[inline(always)]
    pub fn swept(self, by: Vec2) -> Beam {
        Beam::new(self.center, self.center + by, self.radius)
    }
}

#[cart]
impl Hits<Circle> for Circle {
    #[inline(always)]
    fn hits(self, other: Circle) -> bool {
        let reach = combined(self.radius, other.radius);
        self.center.within(other.center, reach.to_bits() as u32)
    }
}

#[cart]
impl Hits<Rect> for Circle {
    #[inline(always)]
    fn hits(self, other: Rect) -> bool {
        self.center.within(
            other.clamp(self.center),
            reach(self.radius).to_bits() as u32,
        )
    }
}

/// A radius to test distances against: never 0, so that a point hits what it is inside.
#[cart]
#[inline(always)]
pub(super) fn reach(radius: Fx) -> Fx {
    Fx::from_bits(radius.to_bits() + (radius == Fx::ZERO) as i32)
}

/// The sum of two radii, or the most that an `Fx` holds, which reaches everything.
#[cart]
#[inline(always)]
pub(super) fn combined(a: Fx, b: Fx) -> Fx {
    let sum = a.to_bits().wrapping_add(b.to_bits());
    if sum < 0 { Fx::MAX } else { Fx::from_bits(sum) }
}

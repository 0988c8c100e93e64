//! Points and movements in the plane.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::operators::operators;
use super::{Angle, Fx, Scalar, Wide};
use crate::{Data, cart};

/// A position or a velocity, in pixels. x points right and y points down.
///
/// Lengths and distances are worked out in 64 bits, so they are right for any two points up to
/// 30,000 pixels apart.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec2 {
    /// How far right.
    pub x: Fx,
    /// How far down.
    pub y: Fx,
}

/// A vector of whole pixels.
#[cart]
#[inline(always)]
pub const fn xy(x: i32, y: i32) -> Vec2 {
    Vec2::new(Fx::int(x), Fx::int(y))
}

/// A vector whose parts are each an `i32` or an [`Fx`]. In a constant, use [`Vec2::new`].
#[cart]
#[inline(always)]
pub fn vec2(x: impl Scalar, y: impl Scalar) -> Vec2 {
    Vec2::new(x.to_fx(), y.to_fx())
}

impl Vec2 {
    /// The origin, or no movement.
    pub const ZERO: Vec2 = xy(0, 0);
    /// One pixel left.
    pub const LEFT: Vec2 = xy(-1, 0);
    /// One pixel right.
    pub const RIGHT: Vec2 = xy(1, 0);
    /// One pixel up.
    pub const UP: Vec2 = xy(0, -1);
    /// One pixel down.
    pub const DOWN: Vec2 = xy(0, 1);
}

#[cart]
impl Vec2 {
    /// The vector with these parts.
    #[inline(always)]
    pub const fn new(x: Fx, y: Fx) -> Vec2 {
        Vec2 { x, y }
    }

    /// The vector with this direction and length.
    #[inline(always)]
    pub fn polar(angle: Angle, length: impl Scalar) -> Vec2 {
        angle.direction() * length.to_fx()
    }

    /// Whether `other` is less than `distance` away. It is exact, and far cheaper than
    /// [`distance`](Self::distance).
    #[inline(always)]
    pub fn near(self, other: Vec2, distance: impl Scalar) -> bool {
        let reach = distance.to_fx().to_bits();
        let across = self.x.to_bits().wrapping_sub(other.x.to_bits());
        let down = self.y.to_bits().wrapping_sub(other.y.to_bits());
        // x² + y² < r², with one product fewer.
        let room = Wide::product(reach.wrapping_sub(down), reach.wrapping_add(down));
        Wide::product(across, across).is_below(room)
    }

    /// The length, rounded down, or [`Fx::MAX`] if it is more than that.
    pub fn length(self) -> Fx {
        Fx::from_bits(self.wide_dot(self).sqrt().min(0x7fff_ffff) as i32)
    }

    /// How far away `other` is.
    #[inline(always)]
    pub fn distance(self, other: Vec2) -> Fx {
        (other - self).length()
    }

    /// Which way this points. Zero points right.
    #[inline(always)]
    pub fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// Which way `other` lies from here.
    #[inline(always)]
    pub fn angle_to(self, other: Vec2) -> Angle {
        (other - self).angle()
    }

    /// The same direction with a length of 1. Zero stays zero.
    pub fn normalized(self) -> Vec2 {
        self / self.length().max(Fx::EPSILON)
    }

    /// The same direction with another length. Zero stays zero.
    #[inline(always)]
    pub fn with_length(self, length: impl Scalar) -> Vec2 {
        self.normalized() * length.to_fx()
    }

    /// This, shortened to `length` if it is longer.
    pub fn limited(self, length: impl Scalar) -> Vec2 {
        if self.near(Vec2::ZERO, length) {
            self
        } else {
            self.with_length(length)
        }
    }

    /// This, moved straight toward `target` by `step`, and stopping there.
    pub fn toward(self, target: Vec2, step: impl Scalar) -> Vec2 {
        if self.near(target, step.to_fx() + Fx::EPSILON) {
            target
        } else {
            self + (target - self).with_length(step)
        }
    }

    /// This where `share` is 0, `other` where it is 1, and in proportion elsewhere.
    #[inline(always)]
    pub fn lerp(self, other: Vec2, share: Fx) -> Vec2 {
        self + (other - self) * share
    }

    /// This, turned clockwise about the origin.
    pub fn rotated(self, angle: Angle) -> Vec2 {
        let turn = angle.direction();
        // Rounded to nearest, or a velocity that is turned every frame would drift up and left.
        let half = Wide::product(1, 0x8000);
        Vec2 {
            x: Fx::from_bits(
                self.wide_cross(Vec2::new(turn.y, turn.x))
                    .plus(half)
                    .middle(),
            ),
            y: Fx::from_bits(self.wide_dot(Vec2::new(turn.y, turn.x)).plus(half).middle()),
        }
    }

    /// This, turned a quarter turn clockwise.
    #[inline(always)]
    pub fn perpendicular(self) -> Vec2 {
        Vec2::new(-self.y, self.x)
    }

    /// The dot product. It must fit an [`Fx`], as it does when one vector is a direction.
    #[inline(always)]
    pub fn dot(self, other: Vec2) -> Fx {
        Fx::from_bits(self.wide_dot(other).middle())
    }

    /// The top left corner of the pixel that this lies in.
    #[inline(always)]
    pub const fn floor(self) -> Vec2 {
        xy(self.x.floor(), self.y.floor())
    }

    /// The dot product, exactly.
    #[inline(always)]
    pub(crate) fn wide_dot(self, other: Vec2) -> Wide {
        Wide::product(self.x.to_bits(), other.x.to_bits())
            .plus(Wide::product(self.y.to_bits(), other.y.to_bits()))
    }

    /// The cross product, exactly. It is positive if `other` points clockwise of this.
    #[inline(always)]
    pub(crate) fn wide_cross(self, other: Vec2) -> Wide {
        Wide::product(self.x.to_bits(), other.y.to_bits())
            .minus(Wide::product(self.y.to_bits(), other.x.to_bits()))
    }
}

#[cart]
impl Neg for Vec2 {
    type Output = Vec2;
    #[inline(always)]
    fn neg(self) -> Vec2 {
        Vec2::new(-self.x, -self.y)
    }
}

operators! { Vec2:
    Add add, AddAssign add_assign: (a, b: Vec2) => Vec2::new(a.x + b.x, a.y + b.y);
    Sub sub, SubAssign sub_assign: (a, b: Vec2) => Vec2::new(a.x - b.x, a.y - b.y);
    Mul mul, MulAssign mul_assign: (a, b: Fx) => Vec2::new(a.x * b, a.y * b);
    Div div, DivAssign div_assign: (a, b: Fx) => Vec2::new(a.x / b, a.y / b);
    Mul mul, MulAssign mul_assign: (a, b: i32) => Vec2::new(a.x * b, a.y * b);
    Div div, DivAssign div_assign: (a, b: i32) => Vec2::new(a.x / b, a.y / b);
}

operators! { Fx => Vec2: Mul mul: (a, b: Vec2) => b * a; }
operators! { i32 => Vec2: Mul mul: (a, b: Vec2) => b * a; }

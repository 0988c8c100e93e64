//! Points and movements in the plane.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::operators::operators;
use super::{Angle, Fx, Scalar, Wide};
use crate::{Data, cart};

/// A position or a velocity, in pixels. x points right and y points down.
///
/// Lengths and distances are worked out in 64 bits, so they are right for any two points up to
/// 30,000 pixels apart.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let (ship, dock) = (xy(10, 10), xy(70, 90));
/// assert_eq!(ship.distance(dock), 100);
/// assert_eq!(ship.toward(dock, 5), xy(13, 14));
/// assert!(ship.near(dock, 101));
/// ```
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
        self.within(other, distance.to_fx_limit().max(0).to_bits() as u32)
    }

    /// [`near`](Self::near), for a reach in 65,536ths that is under 2³¹.
    #[inline(always)]
    pub(crate) fn within(self, other: Vec2, reach: u32) -> bool {
        let (across, down) = (gap(self.x, other.x), gap(self.y, other.y));
        // x² + y² < r², with one product fewer.
        down < reach
            && Wide::unsigned_product(across, across)
                .is_below_unsigned(Wide::unsigned_product(reach - down, reach + down))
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
    #[inline(always)]
    pub fn normalized(self) -> Vec2 {
        self.with_length(1)
    }

    /// The same direction with another length. Zero stays zero.
    #[inline(always)]
    pub fn with_length(self, length: impl Scalar) -> Vec2 {
        self.resized(length.to_fx(), false)
    }

    /// This, shortened to `length` if it is longer. A negative length counts as 0.
    pub fn limited(self, length: impl Scalar) -> Vec2 {
        let length = length.to_fx_limit().max(0);
        if self.near(Vec2::ZERO, length) {
            self
        } else {
            self.with_length(length)
        }
    }

    /// This, moved straight toward `target` by `step`, and stopping there. The step's sign is
    /// ignored. A way that is `n` steps long takes no more than `n`.
    pub fn toward(self, target: Vec2, step: impl Scalar) -> Vec2 {
        let step = step.to_fx_limit().max(-Fx::MAX).abs();
        if self.near(target, step) {
            target
        } else {
            self + (target - self).resized(step, true)
        }
    }

    /// The same direction with this length, each part rounded toward zero or else `outward`.
    pub(crate) fn resized(self, length: Fx, outward: bool) -> Vec2 {
        let (run, rise) = (gap(self.x, Fx::ZERO), gap(self.y, Fx::ZERO));
        if run | rise == 0 {
            return Vec2::ZERO;
        }
        // Enlarged first, so that the root is good to 30 bits however short the vector is.
        let shift = (run | rise).leading_zeros().saturating_sub(1) & 31;
        let (run, rise) = (run << shift, rise << shift);
        let squared = Wide::unsigned_product(run, run).plus(Wide::unsigned_product(rise, rise));
        let whole = squared.sqrt();
        let part = |size: u32, sign: Fx| {
            let (size, rest) = Wide::unsigned_product(size, gap(length, Fx::ZERO)).over(whole);
            let size = (size + (outward & (rest != 0)) as u32) as i32;
            let sign = (sign.to_bits() ^ length.to_bits()) >> 31;
            Fx::from_bits((size ^ sign).wrapping_sub(sign))
        };
        Vec2::new(part(run, self.x), part(rise, self.y))
    }

    /// This where `share` is 0, `other` where it is 1, and in proportion elsewhere.
    #[inline(always)]
    pub fn lerp(self, other: Vec2, share: Fx) -> Vec2 {
        self + (other - self) * share
    }

    /// This, turned clockwise about the origin.
    pub fn rotated(self, angle: Angle) -> Vec2 {
        let turn = angle.direction();
        let swapped = Vec2::new(turn.y, turn.x);
        // Rounded to nearest, or a velocity that is turned every frame would dwindle.
        Vec2 {
            x: Fx::from_bits(self.wide_cross(swapped).rounded(16)),
            y: Fx::from_bits(self.wide_dot(swapped).rounded(16)),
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
        Fx::from_bits(self.wide_dot(other).truncated())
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

/// How many 65,536ths apart two numbers are.
#[cart]
#[inline(always)]
fn gap(a: Fx, b: Fx) -> u32 {
    if a < b {
        b.to_bits().wrapping_sub(a.to_bits()) as u32
    } else {
        a.to_bits().wrapping_sub(b.to_bits()) as u32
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

//! Angles, with sine and arctangent.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::operators::operators;
use super::tables::{ARCS, ARCTANGENTS};
use super::wide::fraction_of;
use super::{Fx, Vec2};
use crate::{Data, cart};

/// A direction or a turn, in 65,536ths of a circle.
///
/// Zero points right, and angles grow clockwise on the screen, where y points down. Arithmetic
/// wraps round the circle and never overflows, so a whole turn is the same as none. Times an
/// [`Fx`], it is a share of the shorter way round, and a half turn counts as clockwise.
///
/// ```
/// # use vblank_kit::prelude::*;
/// assert_eq!(Angle::degrees(180.0) * fx(0.5), Angle::DOWN);
/// assert_eq!((Angle::UP + Angle::QUARTER).direction(), Vec2::RIGHT);
/// ```
#[derive(Data, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Angle(u16);

impl Angle {
    /// No turn.
    pub const ZERO: Angle = Angle(0);
    /// A quarter turn clockwise.
    pub const QUARTER: Angle = Angle(0x4000);
    /// A half turn.
    pub const HALF: Angle = Angle(0x8000);
    /// Toward the right of the screen.
    pub const RIGHT: Angle = Angle(0);
    /// Toward the bottom of the screen.
    pub const DOWN: Angle = Angle(0x4000);
    /// Toward the left of the screen.
    pub const LEFT: Angle = Angle(0x8000);
    /// Toward the top of the screen.
    pub const UP: Angle = Angle(0xc000);

    /// The nearest angle to so many degrees, worked out when the ROM is built.
    pub const fn degrees(degrees: f64) -> Angle {
        Angle((degrees / 360.0 * 65_536.0).round() as i64 as u16)
    }

    /// The angle in degrees, from 0 to under 360, for tests and build-time code.
    pub const fn to_degrees(self) -> f64 {
        self.0 as f64 * 360.0 / 65_536.0
    }
}

#[cart]
impl Angle {
    /// `parts` of a circle that is cut into `whole`, as in `Angle::turns(i, 12)`. `whole` is from 1
    /// to 32,768.
    #[track_caller]
    pub const fn turns(parts: i32, whole: i32) -> Angle {
        Angle((parts % whole * 65_536 / whole) as u16)
    }

    /// The angle of this many 65,536ths of a turn.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Angle {
        Angle(bits)
    }

    /// The number of 65,536ths of a turn.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The 65,536ths of a turn by the shorter way: negative if that is anticlockwise. A half turn
    /// is 32,768.
    #[inline(always)]
    pub const fn signed(self) -> i32 {
        -(self.0.wrapping_neg() as i16 as i32)
    }

    /// The sine, within 1/32,768.
    #[inline(always)]
    pub fn sin(self) -> Fx {
        self.direction().y
    }

    /// The cosine, within 1/32,768.
    #[inline(always)]
    pub fn cos(self) -> Fx {
        self.direction().x
    }

    /// The vector of length 1 that points this way.
    #[inline(always)]
    pub fn direction(self) -> Vec2 {
        Angle::direction_of(self.0 as u32)
    }

    /// The direction of so many 65,536ths of a turn, however many whole turns they hold.
    #[inline(always)]
    pub(crate) fn direction_of(bits: u32) -> Vec2 {
        let (arc, part) = (&ARCS[(bits << 16 >> 22) as usize], (bits & 63) as i32);
        Vec2 {
            x: Fx::from_bits((arc[0] + arc[1] * part) >> 6),
            y: Fx::from_bits((arc[2] + arc[3] * part) >> 6),
        }
    }

    /// The direction of the point (`x`, `y`) from the origin, within one step. It is zero for the
    /// origin itself.
    pub fn atan2(y: Fx, x: Fx) -> Angle {
        let (run, rise) = (x.to_bits().unsigned_abs(), y.to_bits().unsigned_abs());
        let steep = rise > run;
        let (short, long) = if steep { (run, rise) } else { (rise, run) };
        if long == 0 {
            return Angle::ZERO;
        }
        let slope = fraction_of(short, long).min(65_536);
        let (step, part) = ((slope >> 9) as usize, (slope & 511) as i32);
        let below = ARCTANGENTS[step];
        let eighth = (below + (((ARCTANGENTS[step + 1] - below) * part) >> 9) + 128) >> 8;
        let quarter = if steep { 0x4000 - eighth } else { eighth };
        let half = if x < Fx::ZERO {
            0x8000 - quarter
        } else {
            quarter
        };
        Angle((if y < Fx::ZERO { -half } else { half }) as u16)
    }

    /// This, turned the shorter way toward `target` by `step`, and stopping there. The step's
    /// own direction is ignored. From exactly opposite, it turns clockwise.
    #[inline(always)]
    pub fn toward(self, target: Angle, step: Angle) -> Angle {
        let most = (step.0 as i16 as i32).abs();
        self + Angle((target - self).signed().min(most).max(-most) as u16)
    }

    /// This where `share` is 0 and `other` where it is 1, turning the shorter way.
    #[inline(always)]
    pub fn lerp(self, other: Angle, share: Fx) -> Angle {
        self + (other - self) * share
    }

    /// Which of `count` evenly spaced directions is nearest, counting clockwise from the right:
    /// the frame to show of a sprite that is drawn facing `count` ways.
    #[track_caller]
    pub fn sector(self, count: usize) -> usize {
        ((self.0 as usize * count + 0x8000) >> 16) % count
    }

    /// A share of a turn is a share of the shorter way round.
    #[inline(always)]
    fn scaled(self, share: Fx) -> Angle {
        let product = self.signed().wrapping_mul(share.to_bits());
        // Halves go away from zero, so that left and right turns round alike.
        let half = 0x8000 + ((self.signed() ^ share.to_bits()) >> 31);
        Angle((product.wrapping_add(half) >> 16) as u16)
    }
}

#[cart]
impl Neg for Angle {
    type Output = Angle;
    #[inline(always)]
    fn neg(self) -> Angle {
        Angle(self.0.wrapping_neg())
    }
}

operators! { Angle:
    Add add, AddAssign add_assign: (a, b: Angle) => Angle(a.0.wrapping_add(b.0));
    Sub sub, SubAssign sub_assign: (a, b: Angle) => Angle(a.0.wrapping_sub(b.0));
    Mul mul, MulAssign mul_assign: (a, b: i32) => Angle(a.0.wrapping_mul(b as u16));
    Mul mul, MulAssign mul_assign: (a, b: Fx) => a.scaled(b);
}

impl fmt::Debug for Angle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.3}°", self.to_degrees())
    }
}

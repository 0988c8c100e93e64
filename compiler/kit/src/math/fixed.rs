//! Fixed-point numbers.

use core::cmp::Ordering;
use core::fmt;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::operators::operators;
use super::wide::{Wide, scaled_quotient};
use crate::hardware::is_checked_build;
use crate::{Data, cart};

/// A number with 16 bits of fraction: from −32,768 to just under 32,768, in steps of 1/65,536.
///
/// Write one as `fx(1.25)`. Arithmetic and comparisons take an `i32` of any size on either side.
/// Products and quotients round toward zero, so left and right behave alike. A result out of range
/// wraps.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let speed = fx(1.25) * 2 + 1;
/// assert_eq!((speed.floor(), speed.fraction()), (3, Fx::HALF));
/// assert!(speed < 100_000);
/// ```
#[derive(Data, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[data(fixed = 16)]
pub struct Fx(i32);

/// The nearest [`Fx`] to a float, worked out when the ROM is built.
///
/// # Panics
/// If the number is out of range, which fails the build.
#[track_caller]
pub const fn fx(value: f64) -> Fx {
    let bits = (value * 65_536.0).round();
    assert!(
        bits >= i32::MIN as f64 && bits <= i32::MAX as f64,
        "an Fx holds -32768 to 32767.99998: use an integer for a larger number"
    );
    Fx(bits as i32)
}

impl Fx {
    /// 0.
    pub const ZERO: Fx = Fx(0);
    /// 0.5.
    pub const HALF: Fx = Fx(1 << 15);
    /// 1.
    pub const ONE: Fx = Fx(1 << 16);
    /// The smallest step, 1/65,536.
    pub const EPSILON: Fx = Fx(1);
    /// −32,768.
    pub const MIN: Fx = Fx(i32::MIN);
    /// One step under 32,768.
    pub const MAX: Fx = Fx(i32::MAX);

    /// The exact value as a float, for tests and build-time code.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / 65_536.0
    }
}

#[cart]
impl Fx {
    /// A whole number.
    #[inline(always)]
    pub const fn int(whole: i32) -> Fx {
        Fx(whole * 65_536)
    }

    /// `numerator ÷ denominator`. They may be any size if the result is in range.
    #[track_caller]
    pub fn ratio(numerator: i32, denominator: i32) -> Fx {
        let size = scaled_quotient(numerator.unsigned_abs(), denominator.unsigned_abs()) as i32;
        let sign = (numerator ^ denominator) >> 31;
        Fx((size ^ sign).wrapping_sub(sign))
    }

    /// The number with this many 65,536ths.
    #[inline(always)]
    pub const fn from_bits(bits: i32) -> Fx {
        Fx(bits)
    }

    /// The number of 65,536ths.
    #[inline(always)]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The greatest whole number that is not more than this: the pixel that it lies in.
    #[inline(always)]
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The least whole number that is not less than this.
    #[inline(always)]
    pub const fn ceil(self) -> i32 {
        (self.0 >> 16) + (self.0 & 0xffff != 0) as i32
    }

    /// The nearest whole number. Halves go up.
    #[inline(always)]
    pub const fn round(self) -> i32 {
        ((self.0 >> 15) + 1) >> 1
    }

    /// What is left after [`floor`](Self::floor): 0 or more, and less than 1.
    #[inline(always)]
    pub const fn fraction(self) -> Fx {
        Fx(self.0 & 0xffff)
    }

    /// The size, without the sign.
    #[inline(always)]
    pub const fn abs(self) -> Fx {
        Fx(self.0.abs())
    }

    /// −1, 0 or 1.
    #[inline(always)]
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// The lesser of the two.
    #[inline(always)]
    pub fn min(self, other: impl Scalar) -> Fx {
        Fx(self.0.min(other.to_fx_limit().0))
    }

    /// The greater of the two.
    #[inline(always)]
    pub fn max(self, other: impl Scalar) -> Fx {
        Fx(self.0.max(other.to_fx_limit().0))
    }

    /// The nearest number from `least` to `most`. Faults if `least` is the greater.
    #[track_caller]
    pub fn clamp(self, least: impl Scalar, most: impl Scalar) -> Fx {
        Fx(self.0.clamp(least.to_fx_limit().0, most.to_fx_limit().0))
    }

    /// This, moved toward `target` by `step`, and stopping there. The step's sign is ignored.
    #[inline(always)]
    pub fn toward(self, target: impl Scalar, step: impl Scalar) -> Fx {
        self.stepped(target.to_fx_limit(), step.to_fx_limit().0.unsigned_abs())
    }

    /// [`toward`](Self::toward), by so many 65,536ths.
    #[inline(always)]
    pub(crate) fn stepped(self, target: Fx, step: u32) -> Fx {
        // The gap between any two fits an unsigned word.
        if target.0 >= self.0 {
            if target.0.wrapping_sub(self.0) as u32 > step {
                return Fx(self.0.wrapping_add(step as i32));
            }
        } else if self.0.wrapping_sub(target.0) as u32 > step {
            return Fx(self.0.wrapping_sub(step as i32));
        }
        target
    }

    /// This where `share` is 0, `other` where it is 1, and in proportion elsewhere.
    #[inline(always)]
    pub fn lerp(self, other: impl Scalar, share: Fx) -> Fx {
        self + (other.to_fx() - self) * share
    }

    /// The square root, rounded down. Faults if this is negative.
    #[track_caller]
    pub fn sqrt(self) -> Fx {
        assert!(self.0 >= 0, "square root of a negative number");
        Fx(Wide::product(self.0, 65_536).sqrt() as i32)
    }

    /// The sum wherever it is in range, though `whole` itself may not be.
    #[track_caller]
    fn plus_whole(self, whole: i32) -> Fx {
        if is_checked_build() {
            Fx::int(self.floor() + whole) + self.fraction()
        } else {
            Fx(self.0.wrapping_add(whole << 16))
        }
    }

    /// `whole ÷ self`, likewise.
    #[track_caller]
    fn divides_whole(self, whole: i32) -> Fx {
        let divisor = self.0.unsigned_abs();
        let dividend = Wide::shifted_up(whole.unsigned_abs() % divisor);
        let size = dividend.over(divisor).0 as i32;
        let sign = (whole ^ self.0) >> 31;
        Fx((size ^ sign).wrapping_sub(sign))
    }
}

/// Whether an [`Fx`] can hold this number.
#[cart]
#[inline(always)]
fn fits(whole: i32) -> bool {
    whole as i16 as i32 == whole
}

/// A length or a speed, which may be written as an `i32` or as an [`Fx`].
#[cart]
pub trait Scalar: Copy {
    /// The same number in fixed point.
    fn to_fx(self) -> Fx;

    /// The nearest number that an [`Fx`] can hold: for a limit or a reach, where one that is too
    /// large to hold means the same as the largest.
    #[inline(always)]
    fn to_fx_limit(self) -> Fx {
        self.to_fx()
    }
}

#[cart]
impl Scalar for Fx {
    #[inline(always)]
    fn to_fx(self) -> Fx {
        self
    }
}

#[cart]
impl Scalar for i32 {
    #[inline(always)]
    fn to_fx(self) -> Fx {
        Fx::int(self)
    }

    #[inline(always)]
    fn to_fx_limit(self) -> Fx {
        if fits(self) {
            Fx(self << 16)
        } else {
            Fx((self >> 31) ^ i32::MAX)
        }
    }
}

#[cart]
impl From<i32> for Fx {
    #[inline(always)]
    fn from(whole: i32) -> Fx {
        Fx::int(whole)
    }
}

#[cart]
impl Neg for Fx {
    type Output = Fx;
    #[inline(always)]
    fn neg(self) -> Fx {
        Fx(-self.0)
    }
}

operators! { Fx:
    Add add, AddAssign add_assign: (a, b: Fx) => Fx(a.0 + b.0);
    Sub sub, SubAssign sub_assign: (a, b: Fx) => Fx(a.0 - b.0);
    Mul mul, MulAssign mul_assign: (a, b: Fx) => Fx(Wide::product(a.0, b.0).truncated());
    Div div, DivAssign div_assign: (a, b: Fx) => Fx::ratio(a.0, b.0);
    Rem rem, RemAssign rem_assign: (a, b: Fx) => Fx(a.0 % b.0);
    Add add, AddAssign add_assign: (a, b: i32) => a.plus_whole(b);
    Sub sub, SubAssign sub_assign: (a, b: i32) => a.plus_whole(-b);
    Mul mul, MulAssign mul_assign: (a, b: i32) => Fx(a.0 * b);
    Div div, DivAssign div_assign: (a, b: i32) => Fx(a.0 / b);
    Rem rem, RemAssign rem_assign: (a, b: i32) => if b.unsigned_abs() <= 32_768 { a % Fx(b << 16) } else { a };
}

operators! { i32 => Fx:
    Add add: (a, b: Fx) => b.plus_whole(a);
    Sub sub: (a, b: Fx) => (-b).plus_whole(a);
    Mul mul: (a, b: Fx) => b * a;
    Div div: (a, b: Fx) => b.divides_whole(a);
}

/// Two words that compare as the number and the integer do.
#[cart]
#[inline(always)]
fn comparable(number: Fx, whole: i32) -> (i32, i32) {
    if fits(whole) {
        (number.0, whole << 16)
    } else {
        (0, whole)
    }
}

/// Lets an `i32` stand on one side of a comparison with an `Fx`.
macro_rules! comparisons {
    ($left:ident, $right:ident, |$a:ident, $b:ident| $words:expr) => {
        comparisons! { $left, $right, $a, $b, $words, lt <, le <=, gt >, ge >= }
    };
    ($left:ident, $right:ident, $a:ident, $b:ident, $words:expr, $($method:ident $sign:tt),*) => {
        #[cart]
        impl PartialEq<$right> for $left {
            #[inline(always)]
            fn eq(&self, other: &$right) -> bool {
                let ($a, $b) = (*self, *other);
                let words = $words;
                words.0 == words.1
            }
        }

        #[cart]
        impl PartialOrd<$right> for $left {
            #[inline(always)]
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                let ($a, $b) = (*self, *other);
                let words = $words;
                Some(words.0.cmp(&words.1))
            }
            $(
                #[inline(always)]
                fn $method(&self, other: &$right) -> bool {
                    let ($a, $b) = (*self, *other);
                    let words = $words;
                    words.0 $sign words.1
                }
            )*
        }
    };
}

comparisons!(Fx, i32, |a, b| comparable(a, b));
comparisons!(i32, Fx, |a, b| (comparable(b, a).1, comparable(b, a).0));

impl fmt::Debug for Fx {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f64(), out)
    }
}

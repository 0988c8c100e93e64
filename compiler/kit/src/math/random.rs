//! Seeded random numbers.

use core::ops::{Range, RangeInclusive};

use super::{Angle, Fx, Rect, Vec2};
use crate::hardware::mul_high_unsigned;
use crate::{Data, cart};

/// A stream of random numbers, which repeats after 2³² draws. The same seed always gives the same
/// stream, and the default is that of seed 0.
///
/// Keep one for the rules, and another from [`Rng::decoration`] for what is only seen, so that
/// adding a sparkle does not change how a replay plays out.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let mut dice = Rng::new(7);
/// let roll = dice.range(1..=6);
/// assert_eq!(roll, Rng::new(7).range(1..=6));
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rng {
    state: u32,
}

/// 2³² over the golden ratio. It is odd, so adding it visits every state.
const STRIDE: u32 = 0x9e37_79b9;

#[cart]
impl Rng {
    /// The stream for this seed. `Rng::new(seed())` differs at each power-on.
    pub const fn new(seed: u32) -> Rng {
        Rng {
            state: Rng::scramble(seed),
        }
    }

    /// A second stream for this seed, half the period away from the one that `new` gives.
    pub const fn decoration(seed: u32) -> Rng {
        Rng {
            state: Rng::scramble(seed) ^ 0x8000_0000,
        }
    }

    /// 32 random bits. Every other method takes one such draw, unless it says otherwise.
    pub fn bits(&mut self) -> u32 {
        self.state = self.state.wrapping_add(STRIDE);
        Rng::scramble(self.state)
    }

    /// A number in the range: `range(8..120)`, `range(4..=8)` or `range(fx(0.5)..fx(2.0))`. Faults
    /// if the range is empty. An integer from a constant range can bound a loop.
    #[track_caller]
    pub fn range<T: Data>(&mut self, range: impl Span<T>) -> T {
        range.choose(self.bits())
    }

    /// True once in `times`, on average. Faults if `times` is 0.
    #[track_caller]
    pub fn one_in(&mut self, times: u32) -> bool {
        self.range(0..times) == 0
    }

    /// True `percent` times in a hundred, on average.
    #[inline(always)]
    pub fn percent(&mut self, percent: u32) -> bool {
        mul_high_unsigned(self.bits(), 100) < percent
    }

    /// −1 or 1.
    #[inline(always)]
    pub fn sign(&mut self) -> i32 {
        (self.bits() as i32 >> 31) | 1
    }

    /// Any direction.
    #[inline(always)]
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits((self.bits() >> 16) as u16)
    }

    /// A turn of up to `most` either way: an error to add to an aim.
    pub fn wobble(&mut self, most: Angle) -> Angle {
        let choices = most.to_bits() as u32 * 2 + 1;
        Angle::from_bits(mul_high_unsigned(self.bits(), choices) as u16) - most
    }

    /// A point in the box, from two draws.
    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        let across = mul_high_unsigned(self.bits(), area.size.x.to_bits() as u32);
        let down = mul_high_unsigned(self.bits(), area.size.y.to_bits() as u32);
        area.pos + Vec2::new(Fx::from_bits(across as i32), Fx::from_bits(down as i32))
    }

    /// One of the choices. Faults if there are none.
    #[track_caller]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.range(0..choices.len())]
    }

    /// Puts the items in a random order, with a draw for each but the first.
    #[track_caller]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            let other = self.range(0..last + 1);
            items.swap(last, other);
        }
    }

    /// MurmurHash3's finaliser: a one-to-one map in which every bit affects every other.
    #[inline(always)]
    const fn scramble(bits: u32) -> u32 {
        let once = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
        let twice = (once ^ (once >> 13)).wrapping_mul(0xc2b2_ae35);
        twice ^ (twice >> 16)
    }
}

/// A range that [`Rng::range`] can choose from: `a..b` or `a..=b`, of integers or of [`Fx`].
#[cart]
pub trait Span<T> {
    /// The member that 32 random bits select.
    fn choose(self, bits: u32) -> T;
}

#[cart]
impl<T: Uniform> Span<T> for Range<T> {
    #[track_caller]
    fn choose(self, bits: u32) -> T {
        self.start.choose_up_to(self.end, false, bits)
    }
}

#[cart]
impl<T: Uniform> Span<T> for RangeInclusive<T> {
    #[track_caller]
    fn choose(self, bits: u32) -> T {
        (*self.start()).choose_up_to(*self.end(), true, bits)
    }
}

/// A type whose ranges are [`Span`]s.
#[cart]
pub trait Uniform: Copy + PartialOrd {
    /// The number from this one to `end` that the bits select.
    fn choose_up_to(self, end: Self, inclusive: bool, bits: u32) -> Self;
}

macro_rules! uniform_integers {
    ($($integer:ident)*) => {$(
        #[cart]
        impl Uniform for $integer {
            #[track_caller]
            #[allow(clippy::unnecessary_cast, reason = "one of the types is u32")]
            fn choose_up_to(self, end: $integer, inclusive: bool, bits: u32) -> $integer {
                assert!(
                    self < end || (inclusive && self == end),
                    "cannot choose a random number from an empty range"
                );
                let last = if inclusive { end } else { end - 1 };
                let count = (last as u32).wrapping_sub(self as u32).wrapping_add(1);
                let offset = if count == 0 { bits } else { mul_high_unsigned(bits, count) };
                // The limits change nothing, but they tell the compiler the result's range.
                self.wrapping_add(offset as $integer).max(self).min(last)
            }
        }
    )*};
}

uniform_integers!(i8 u8 i16 u16 i32 u32 usize);

#[cart]
impl Uniform for Fx {
    #[track_caller]
    fn choose_up_to(self, end: Fx, inclusive: bool, bits: u32) -> Fx {
        Fx::from_bits(self.to_bits().choose_up_to(end.to_bits(), inclusive, bits))
    }
}

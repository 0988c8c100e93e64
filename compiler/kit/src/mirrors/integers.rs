//! The methods of integers.

use crate::cart;
use crate::hardware::{at_most, mul_high, mul_high_unsigned};

/// `usize` and `isize` have 32 bits on the console, so their limits come from `$console`.
macro_rules! integer {
    ($mirror:ident, $int:ident, $unsigned:ident, $console:ident { $($more:tt)* }) => {
        #[cart(mirror($mirror))]
        impl $int {
            #[intrinsic]
            fn wrapping_add(self, other: Self) -> Self {}

            #[intrinsic]
            fn wrapping_sub(self, other: Self) -> Self {}

            #[intrinsic]
            fn wrapping_mul(self, other: Self) -> Self {}

            fn wrapping_neg(self) -> Self {
                (0 as $int).wrapping_sub(self)
            }

            fn wrapping_shl(self, amount: u32) -> Self {
                self << (amount % $console::BITS)
            }

            fn wrapping_shr(self, amount: u32) -> Self {
                self >> (amount % $console::BITS)
            }

            fn overflowing_add(self, other: Self) -> (Self, bool) {
                let sum = self.wrapping_add(other);
                (sum, (sum < self) != (other < 0))
            }

            fn overflowing_sub(self, other: Self) -> (Self, bool) {
                let difference = self.wrapping_sub(other);
                (difference, (difference > self) != (other < 0))
            }

            fn overflowing_mul(self, other: Self) -> (Self, bool) {
                let product = self.wrapping_mul(other);
                let overflows = if const { $console::BITS < 32 } {
                    (self as i32).wrapping_mul(other as i32) != product as i32
                } else if const { $console::MIN == 0 } {
                    mul_high_unsigned(self as u32, other as u32) != 0
                } else {
                    mul_high(self as i32, other as i32) != product as i32 >> 31
                };
                (product, overflows)
            }

            fn checked_add(self, other: Self) -> Option<Self> {
                let (result, overflows) = self.overflowing_add(other);
                (!overflows).then_some(result)
            }

            fn checked_sub(self, other: Self) -> Option<Self> {
                let (result, overflows) = self.overflowing_sub(other);
                (!overflows).then_some(result)
            }

            fn checked_mul(self, other: Self) -> Option<Self> {
                let (result, overflows) = self.overflowing_mul(other);
                (!overflows).then_some(result)
            }

            fn checked_div(self, other: Self) -> Option<Self> {
                let overflows = const { $console::MIN != 0 } && self == $console::MIN as $int && other == !0;
                if other == 0 || overflows { None } else { Some(self / other) }
            }

            fn saturating_add(self, other: Self) -> Self {
                let (result, overflows) = self.overflowing_add(other);
                if !overflows { result } else if other < 0 { $console::MIN as $int } else { $console::MAX as $int }
            }

            fn saturating_mul(self, other: Self) -> Self {
                let (result, overflows) = self.overflowing_mul(other);
                let is_negative = (self < 0) != (other < 0);
                if !overflows { result } else if is_negative { $console::MIN as $int } else { $console::MAX as $int }
            }

            fn abs_diff(self, other: Self) -> $unsigned {
                (self.max(other) as $unsigned).wrapping_sub(self.min(other) as $unsigned)
            }

            fn pow(self, exponent: u32) -> Self {
                let (mut power, mut square): (Self, Self) = (1, self);
                for bit in 0..exponent.min(32) {
                    if (exponent >> bit) & 1 != 0 {
                        power *= square;
                    }
                    if exponent >> bit <= 1 {
                        break;
                    }
                    square *= square;
                }
                power
            }

            fn rotate_left(self, amount: u32) -> Self {
                let bits = self as $unsigned;
                (bits.wrapping_shl(amount) | bits.wrapping_shr(amount.wrapping_neg())) as $int
            }

            fn rotate_right(self, amount: u32) -> Self {
                self.rotate_left(amount.wrapping_neg())
            }

            fn count_ones(self) -> u32 {
                count_ones(self as $unsigned as u32)
            }

            fn leading_zeros(self) -> u32 {
                $console::BITS - count_ones(smear(self as $unsigned as u32)).min($console::BITS)
            }

            fn trailing_zeros(self) -> u32 {
                (!self & self.wrapping_sub(1)).count_ones()
            }

            $($more)*
        }
    };
}

macro_rules! integers {
    ($($signed_mirror:ident $signed:ident $signed_console:ident, $mirror:ident $int:ident $console:ident;)*) => {$(
        integer!($mirror, $int, $int, $console {
            fn saturating_sub(self, other: Self) -> Self {
                if self > other { self.wrapping_sub(other).min(self) } else { 0 }
            }

            fn rem_euclid(self, other: Self) -> Self {
                self % other
            }

            fn div_euclid(self, other: Self) -> Self {
                self / other
            }

            fn div_ceil(self, other: Self) -> Self {
                self / other + (self % other != 0) as $int
            }

            fn is_multiple_of(self, other: Self) -> bool {
                if other == 0 { self == 0 } else { self % other == 0 }
            }

            fn is_power_of_two(self) -> bool {
                self != 0 && self & (self - 1) == 0
            }

            fn wrapping_add_signed(self, other: $signed) -> Self {
                self.wrapping_add(other as $int)
            }

            fn saturating_add_signed(self, other: $signed) -> Self {
                if other < 0 { self.saturating_sub(other.unsigned_abs()) } else { self.saturating_add(other as $int) }
            }

            fn cast_signed(self) -> $signed {
                self as $signed
            }

            fn ilog2(self) -> u32 {
                assert!(self != 0, "`ilog2` was called on zero");
                $console::BITS - 1 - self.leading_zeros()
            }

            fn isqrt(self) -> Self {
                let mut root = 0;
                for bit in (0..$console::BITS / 2).rev() {
                    let trial: u32 = root | 1 << bit;
                    if trial * trial <= self as u32 {
                        root = trial;
                    }
                }
                root as $int
            }
        });

        integer!($signed_mirror, $signed, $int, $signed_console {
            fn saturating_sub(self, other: Self) -> Self {
                let (result, overflows) = self.overflowing_sub(other);
                let limit = if other < 0 { $signed_console::MAX } else { $signed_console::MIN };
                if overflows { limit as $signed } else { result }
            }

            fn abs(self) -> Self {
                if self < 0 { -self } else { self }
            }

            fn wrapping_abs(self) -> Self {
                self.unsigned_abs() as $signed
            }

            fn unsigned_abs(self) -> $int {
                (if self < 0 { self.wrapping_neg() } else { self }) as $int
            }

            fn signum(self) -> Self {
                (self > 0) as $signed - (self < 0) as $signed
            }

            fn is_negative(self) -> bool {
                self < 0
            }

            fn is_positive(self) -> bool {
                self > 0
            }

            fn rem_euclid(self, other: Self) -> Self {
                let (rest, size) = (self % other, other.unsigned_abs());
                let rest = if rest < 0 { (rest as $int).wrapping_add(size) } else { rest as $int };
                at_most(rest as usize, size.wrapping_sub(1) as usize) as $signed
            }

            fn div_euclid(self, other: Self) -> Self {
                if self % other < 0 { self / other - other.signum() } else { self / other }
            }

            fn cast_unsigned(self) -> $int {
                self as $int
            }

            fn isqrt(self) -> Self {
                assert!(self >= 0, "`isqrt` was called on a negative number");
                (self as $int).isqrt() as $signed
            }
        });
    )*};
}

integers! {
    I8Mirror i8 i8, U8Mirror u8 u8;
    I16Mirror i16 i16, U16Mirror u16 u16;
    I32Mirror i32 i32, U32Mirror u32 u32;
    IsizeMirror isize i32, UsizeMirror usize u32;
}

/// Sets every bit below the highest that is set.
#[cart]
#[allow(dead_code, reason = "only twins call it")]
fn smear(mut bits: u32) -> u32 {
    bits |= bits >> 1;
    bits |= bits >> 2;
    bits |= bits >> 4;
    bits |= bits >> 8;
    bits | bits >> 16
}

/// Adds the bits in pairs, then in fours, then all four bytes at once.
#[cart]
#[allow(dead_code, reason = "only twins call it")]
fn count_ones(bits: u32) -> u32 {
    let pairs = bits - ((bits >> 1) & 0x5555_5555);
    let fours = (pairs & 0x3333_3333) + ((pairs >> 2) & 0x3333_3333);
    let bytes = (fours + (fours >> 4)) & 0x0f0f_0f0f;
    at_most((bytes.wrapping_mul(0x0101_0101) >> 24) as usize, 32) as u32
}

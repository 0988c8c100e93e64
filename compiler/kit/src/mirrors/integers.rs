//! The methods of integers.

use super::wide::mul_overflows;
use crate::cart;
use crate::hardware::{at_most, mul_high, mul_high_unsigned};

// In the manual: integers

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
                } else if const { $console::BITS == 64 } {
                    mul_overflows(self as u64, other as u64, const { $console::MIN != 0 })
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

            fn checked_rem(self, other: Self) -> Option<Self> {
                Some(self - self.checked_div(other)? * other)
            }

            fn checked_neg(self) -> Option<Self> {
                (0 as $int).checked_sub(self)
            }

            fn checked_shl(self, amount: u32) -> Option<Self> {
                (amount < $console::BITS).then_some(self.wrapping_shl(amount))
            }

            fn checked_shr(self, amount: u32) -> Option<Self> {
                (amount < $console::BITS).then_some(self.wrapping_shr(amount))
            }

            fn midpoint(self, other: Self) -> Self {
                let down = (self & other) + ((self ^ other) >> 1);
                down + (down < 0) as $int * ((self ^ other) & 1)
            }

            fn ilog10(self) -> u32 {
                assert!(self > 0, "`ilog10` was called on a number that is not above zero");
                let (mut power, mut digits): ($unsigned, u32) = (1, 0);
                for _ in 0..const { ($console::MAX as u64).ilog10() } {
                    power *= 10;
                    digits += (power <= self as $unsigned) as u32;
                }
                digits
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
                let low = count_ones(self as $unsigned as u32);
                if const { $console::BITS == 64 } { low + count_ones((self as u64 >> 32) as u32) } else { low }
            }

            fn count_zeros(self) -> u32 {
                (!self).count_ones()
            }

            fn leading_zeros(self) -> u32 {
                let mut length = count_ones(smear(self as $unsigned as u32));
                if const { $console::BITS == 64 } && self as u64 >> 32 != 0 {
                    length = 32 + count_ones(smear((self as u64 >> 32) as u32));
                }
                $console::BITS - length.min($console::BITS)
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
            #[intrinsic(for_words)]
            fn saturating_sub(self, other: Self) -> Self {
                if self > other { self - other } else { 0 }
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

            fn next_power_of_two(self) -> Self {
                if self <= 1 { 1 } else { (!(0 as $int) >> (self - 1).leading_zeros()) + 1 }
            }

            fn next_multiple_of(self, other: Self) -> Self {
                self + (other - self % other) % other
            }

            fn checked_add_signed(self, other: $signed) -> Option<Self> {
                if other < 0 { self.checked_sub(other.unsigned_abs()) } else { self.checked_add(other as $int) }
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
                let mut root: $int = 0;
                for bit in (0..$console::BITS / 2).rev() {
                    let trial = root | (1 as $int) << bit;
                    if trial * trial <= self {
                        root = trial;
                    }
                }
                root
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
                let size = (if self < 0 { self.wrapping_neg() } else { self }) as $int;
                if const { $console::BITS == 64 } {
                    return size;
                }
                // This is never run. Its range is the result's.
                let most = (self.max(0) as $int).max(self.min(0).wrapping_neg() as $int);
                at_most(size as usize, most as usize) as $int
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
                if const { $console::BITS == 64 } {
                    return rest as $signed;
                }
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
    I64Mirror i64 i64, U64Mirror u64 u64;
    IsizeMirror isize i32, UsizeMirror usize u32;
}

// In the manual: nothing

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

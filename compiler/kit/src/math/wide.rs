//! 64-bit arithmetic in pairs of words, for the products and quotients that outgrow 32 bits.

use crate::hardware::{mul_high, mul_high_unsigned};
use crate::{Data, cart};

/// The whole 64-bit product of two integers, as its low word and then its high word.
#[cart]
#[inline(always)]
pub fn widening_mul(a: i32, b: i32) -> (u32, i32) {
    let product = Wide::product(a, b);
    (product.low, product.high)
}

/// A signed 64-bit integer.
#[derive(Data, Clone, Copy, Default)]
pub(crate) struct Wide {
    high: i32,
    low: u32,
}

#[cart]
impl Wide {
    #[inline(always)]
    pub(crate) fn product(a: i32, b: i32) -> Wide {
        Wide {
            high: mul_high(a, b),
            low: a.wrapping_mul(b) as u32,
        }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Wide) -> Wide {
        let low = self.low.wrapping_add(other.low);
        let carry = (low < other.low) as i32;
        let high = self.high.wrapping_add(other.high).wrapping_add(carry);
        Wide { high, low }
    }

    #[inline(always)]
    pub(crate) fn minus(self, other: Wide) -> Wide {
        let borrow = (self.low < other.low) as i32;
        Wide {
            high: self.high.wrapping_sub(other.high).wrapping_sub(borrow),
            low: self.low.wrapping_sub(other.low),
        }
    }

    /// Whether this is less than `other`. This must not be within a word of `i64::MIN`.
    #[inline(always)]
    pub(crate) fn is_below(self, other: Wide) -> bool {
        self.high.wrapping_sub((self.low < other.low) as i32) < other.high
    }

    /// Whether this is less than `other`, with both taken as unsigned. `other` must be under 2⁶³.
    #[inline(always)]
    pub(crate) fn is_below_unsigned(self, other: Wide) -> bool {
        (self.high as u32) < other.high as u32 + (self.low < other.low) as u32
    }

    #[inline(always)]
    pub(crate) fn is_negative(self) -> bool {
        self.high < 0
    }

    #[inline(always)]
    pub(crate) fn is_positive(self) -> bool {
        Wide { high: 0, low: 0 }.is_below(self)
    }

    /// This over 65,536, rounded toward zero: the product of two 16.16 numbers, as one.
    #[inline(always)]
    pub(crate) fn truncated(self) -> i32 {
        let floor = (self.high << 16) | (self.low >> 16) as i32;
        if self.high < 0 {
            floor.wrapping_add((self.low << 16 != 0) as i32)
        } else {
            floor
        }
    }

    /// This over 2 to the power `bits`, which is from 1 to 31, to the nearest. Halves go away from
    /// zero, so a number and its negative round alike.
    #[inline(always)]
    pub(crate) fn rounded(self, bits: u32) -> i32 {
        let half = (1 << (bits - 1)) - self.is_negative() as u32;
        let sum = self.plus(Wide::word(half));
        (sum.high << (32 - bits)) | (sum.low >> bits) as i32
    }

    /// The quotient and remainder of these bits taken as unsigned. The quotient must fit a word.
    pub(crate) fn over(self, divisor: u32) -> (u32, u32) {
        let shift = divisor.leading_zeros() & 31;
        let divisor = divisor << shift;
        let high = ((self.high as u32) << shift) | (self.low >> 1 >> (31 - shift));
        let low = self.low << shift;
        let (upper, rest) = divide_digit(high, low >> 16, divisor);
        let (lower, rest) = divide_digit(rest, low & 0xffff, divisor);
        ((upper << 16) | lower, rest >> shift)
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Wide {
        let sign = self.high >> 31;
        let ones = Wide {
            high: sign,
            low: sign as u32,
        };
        let flipped = Wide {
            high: self.high ^ sign,
            low: self.low ^ ones.low,
        };
        flipped.minus(ones)
    }

    /// Whether `a × b < c × d`, exactly. None of them may be negative.
    pub(crate) fn product_is_below(a: Wide, b: Wide, c: Wide, d: Wide) -> bool {
        let (left_top, left_middle, left_bottom) = a.times(b);
        let (right_top, right_middle, right_bottom) = c.times(d);
        let borrow = (left_middle < right_middle)
            | ((left_middle == right_middle) & (left_bottom < right_bottom));
        left_top
            .minus(Wide::word(borrow as u32))
            .is_below(right_top)
    }

    /// The 128-bit product of two numbers that are not negative: its top half, then two words.
    #[inline(always)]
    fn times(self, other: Wide) -> (Wide, u32, u32) {
        let bottom = Wide::unsigned_product(self.low, other.low);
        // Each high word is under 2³¹, so this sum fits in 64 unsigned bits.
        let middle = Wide::unsigned_product(self.high as u32, other.low)
            .plus(Wide::unsigned_product(self.low, other.high as u32))
            .plus(Wide::word(bottom.high as u32));
        let top = Wide::product(self.high, other.high).plus(Wide::word(middle.high as u32));
        (top, middle.low, bottom.low)
    }

    #[inline(always)]
    pub(crate) fn unsigned_product(a: u32, b: u32) -> Wide {
        Wide {
            high: mul_high_unsigned(a, b) as i32,
            low: a.wrapping_mul(b),
        }
    }

    /// `high × 2³²`.
    #[inline(always)]
    pub(crate) fn shifted_up(high: u32) -> Wide {
        Wide {
            high: high as i32,
            low: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn word(low: u32) -> Wide {
        Wide { high: 0, low }
    }

    /// The square root, rounded down, of these bits taken as unsigned.
    pub(crate) fn sqrt(self) -> u32 {
        // Scale by a power of four until one of the top two bits is set.
        let (top, rest, words) = if self.high == 0 {
            (self.low, 0, 16)
        } else {
            (self.high as u32, self.low, 0)
        };
        if top == 0 {
            return 0;
        }
        let shift = top.leading_zeros() & 30;
        let high = (top << shift) | (rest >> 1 >> (31 - shift));
        let low = rest << shift;

        // The top half of the root: a straight line is within 8%, and Newton squares the error.
        let guess = (high >> 18) * 3 + 21_000;
        let closer = (guess + high / guess) >> 1;
        let near = ((closer + high / closer) >> 1).min(0xffff);
        let upper = near - (near * near > high) as u32;

        // The bottom half, by one step of long division, which can be one too many.
        let left_over = ((high - upper * upper) << 15) | (low >> 17);
        let root = (upper << 16) | (left_over / upper).min(0xffff);
        let square = Wide::unsigned_product(root, root);
        let high = high as i32;
        let over = Wide { high, low }.minus(square).is_negative();
        (root - over as u32) >> (words + shift / 2)
    }
}

/// The low word of `dividend × 65,536 ÷ divisor`, rounded down.
#[cart]
#[track_caller]
pub(crate) fn scaled_quotient(dividend: u32, divisor: u32) -> u32 {
    let whole = dividend / divisor;
    (whole << 16) | fraction_of(dividend - whole * divisor, divisor)
}

/// `part × 65,536 ÷ whole`, rounded down, where `part <= whole` and `whole` is not 0.
#[cart]
pub(crate) fn fraction_of(part: u32, whole: u32) -> u32 {
    let shift = whole.leading_zeros() & 31;
    divide_digit(part << shift, 0, whole << shift).0
}

/// One step of long division in 16-bit digits: the quotient and remainder of `part × 65,536 + next`.
/// The divisor's top bit is set, so the digit that its top half gives is too great by two at most.
#[cart]
#[inline(always)]
fn divide_digit(part: u32, next: u32, whole: u32) -> (u32, u32) {
    let top = whole >> 16;
    let guess = part / top;
    let have = ((part - guess * top) << 16) | next;
    let lack = (guess * (whole & 0xffff)).saturating_sub(have);
    let digit = guess - (lack > 0) as u32 - (lack > whole) as u32;
    let rest = ((part << 16) | next).wrapping_sub(digit.wrapping_mul(whole));
    (digit, rest)
}

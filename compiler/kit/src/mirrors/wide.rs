//! The arithmetic of `u64` and `i64`. The compiler calls one of these for each operator, with the
//! operands' bits, whether they are signed, and whether overflow is a fault.

#![allow(dead_code, reason = "only twins call these")]

use crate::cart;
use crate::hardware::{mul_high_unsigned, transmute};
use vblank_data::twin::{Callee, named, slot};

/// The function for the operator of this name.
pub fn wide_operator(name: &str) -> Callee {
    macro_rules! choose {
        ($($name:literal $function:ident)*) => {
            match name {
                $($name => {
                    let twin = slot();
                    named(twin, $function::__twin);
                    Callee::of(twin)
                })*
                _ => unreachable!("`{name}` is no arithmetic"),
            }
        };
    }
    choose!("Add" add "Sub" sub "Mul" mul "Div" div "Rem" rem "BitAnd" and "BitOr" or "BitXor" xor "Shl" shl "Shr" shr)
}

#[cart]
mod operators {
    use super::*;

    /// Its high word and its low one.
    #[track_caller]
    pub fn words(number: u64) -> (u32, u32) {
        transmute(number)
    }

    #[track_caller]
    pub fn from_words(high: u32, low: u32) -> u64 {
        transmute((high, low))
    }

    #[track_caller]
    fn is_negative(number: u64) -> bool {
        (words(number).0 as i32) < 0
    }

    #[track_caller]
    fn negated_if(is_negated: bool, number: u64) -> u64 {
        if is_negated {
            0_u64.wrapping_sub(number)
        } else {
            number
        }
    }

    #[track_caller]
    pub fn add(a: u64, b: u64, is_signed: bool, is_checked: bool) -> u64 {
        let ((a_high, a_low), (b_high, b_low)) = (words(a), words(b));
        let low = a_low.wrapping_add(b_low);
        let sum = from_words(
            a_high
                .wrapping_add(b_high)
                .wrapping_add((low < a_low) as u32),
            low,
        );
        if is_checked {
            let overflows = if is_signed {
                is_negative((a ^ sum) & (b ^ sum))
            } else {
                sum < a
            };
            assert!(!overflows, "arithmetic overflow");
        }
        sum
    }

    #[track_caller]
    pub fn sub(a: u64, b: u64, is_signed: bool, is_checked: bool) -> u64 {
        let ((a_high, a_low), (b_high, b_low)) = (words(a), words(b));
        let high = a_high
            .wrapping_sub(b_high)
            .wrapping_sub((a_low < b_low) as u32);
        let difference = from_words(high, a_low.wrapping_sub(b_low));
        if is_checked {
            let overflows = if is_signed {
                is_negative((a ^ b) & (a ^ difference))
            } else {
                a < b
            };
            assert!(!overflows, "arithmetic overflow");
        }
        difference
    }

    #[track_caller]
    fn product(a: u64, b: u64) -> u64 {
        let ((a_high, a_low), (b_high, b_low)) = (words(a), words(b));
        let across = a_high
            .wrapping_mul(b_low)
            .wrapping_add(a_low.wrapping_mul(b_high));
        from_words(
            mul_high_unsigned(a_low, b_low).wrapping_add(across),
            a_low.wrapping_mul(b_low),
        )
    }

    #[track_caller]
    pub fn mul(a: u64, b: u64, is_signed: bool, is_checked: bool) -> u64 {
        if is_checked {
            assert!(!mul_overflows(a, b, is_signed), "arithmetic overflow");
        }
        product(a, b)
    }

    pub fn mul_overflows(a: u64, b: u64, is_signed: bool) -> bool {
        let (is_a_negative, is_b_negative) =
            (is_signed && is_negative(a), is_signed && is_negative(b));
        let (a, b) = (negated_if(is_a_negative, a), negated_if(is_b_negative, b));
        let ((high, low), (other_high, other)) = (words(a.max(b)), words(a.min(b)));
        let (across, size) = (high.wrapping_mul(other), product(a, b));
        let most =
            from_words(0x7fff_ffff, u32::MAX).wrapping_add((is_a_negative != is_b_negative) as u64);
        other_high != 0
            || mul_high_unsigned(high, other) != 0
            || across.wrapping_add(mul_high_unsigned(low, other)) < across
            || is_signed && size > most
    }

    /// The quotient and the remainder, by long division.
    #[inline(never)]
    fn divide(a: u64, b: u64, is_signed: bool) -> (u64, u64) {
        assert!(b != 0, "division by zero");
        assert!(
            !(is_signed && a == from_words(1 << 31, 0) && b == u64::MAX),
            "arithmetic overflow"
        );
        let (is_a_negative, is_b_negative) =
            (is_signed && is_negative(a), is_signed && is_negative(b));
        // The quotient's bits come in at the bottom as the dividend's leave at the top.
        let (mut quotient, divisor, mut rest) = (
            negated_if(is_a_negative, a),
            negated_if(is_b_negative, b),
            0_u64,
        );
        for _ in 0..64 {
            rest = rest << 1 | quotient >> 63;
            quotient <<= 1;
            if rest >= divisor {
                rest = rest.wrapping_sub(divisor);
                quotient |= 1;
            }
        }
        (
            negated_if(is_a_negative != is_b_negative, quotient),
            negated_if(is_a_negative, rest),
        )
    }

    #[track_caller]
    pub fn div(a: u64, b: u64, is_signed: bool, _: bool) -> u64 {
        divide(a, b, is_signed).0
    }

    #[track_caller]
    pub fn rem(a: u64, b: u64, is_signed: bool, _: bool) -> u64 {
        divide(a, b, is_signed).1
    }

    #[track_caller]
    pub fn and(a: u64, b: u64, _: bool, _: bool) -> u64 {
        from_words(words(a).0 & words(b).0, a as u32 & b as u32)
    }

    #[track_caller]
    pub fn or(a: u64, b: u64, _: bool, _: bool) -> u64 {
        from_words(words(a).0 | words(b).0, a as u32 | b as u32)
    }

    #[track_caller]
    pub fn xor(a: u64, b: u64, _: bool, _: bool) -> u64 {
        from_words(words(a).0 ^ words(b).0, a as u32 ^ b as u32)
    }

    #[track_caller]
    pub fn shl(a: u64, amount: u64, _: bool, is_checked: bool) -> u64 {
        assert!(!is_checked || amount < 64, "arithmetic overflow");
        let ((high, low), bits) = (words(a), amount as u32 & 31);
        match amount as u32 & 32 {
            0 => from_words(high << bits | low >> 1 >> (bits ^ 31), low << bits),
            _ => from_words(low << bits, 0),
        }
    }

    #[track_caller]
    pub fn shr(a: u64, amount: u64, is_signed: bool, is_checked: bool) -> u64 {
        assert!(!is_checked || amount < 64, "arithmetic overflow");
        let ((high, low), bits) = (words(a), amount as u32 & 31);
        let (above, moved) = match is_signed {
            true => ((high as i32 >> 31) as u32, (high as i32 >> bits) as u32),
            false => (0, high >> bits),
        };
        match amount as u32 & 32 {
            0 => from_words(moved, low >> bits | high << 1 << (bits ^ 31)),
            _ => from_words(above, moved),
        }
    }
}

pub(super) use operators::mul_overflows;
use operators::*;

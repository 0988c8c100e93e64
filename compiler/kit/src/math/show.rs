//! Numbers and vectors in `text!` and `log!`.

use super::{Fx, Vec2};
use crate::cart;
use crate::format::{Format, Show, Sink, end_number, put_number, put_text};
use crate::hardware::mul_high_unsigned;

const POWERS_OF_TEN: [u32; 10] = [
    1,
    10,
    100,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
    1_000_000_000,
];

/// As Rust shows a float, but to two places unless the format says otherwise.
#[cart]
impl Show for Fx {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        let places = format.precision.unwrap_or(2) as usize;
        assert!(places <= 9, "an Fx can be shown to nine places at most");
        let (size, scale) = (self.to_bits().unsigned_abs(), POWERS_OF_TEN[places]);
        let (whole, fraction) = (size >> 16, size << 16);
        let below = mul_high_unsigned(fraction, scale);
        // A tie goes to the even digit.
        let odd = (if places == 0 { whole } else { below }) & 1;
        let rounded = below + (fraction.wrapping_mul(scale) > 0x8000_0000 - odd) as u32;
        let trailing = places + (places > 0) as usize;
        let length = put_number(
            out,
            whole + rounded / scale,
            self.to_bits() < 0,
            trailing,
            format,
        );
        if places > 0 {
            out.put(b'.');
            for place in (0..places.min(9)).rev() {
                format.put_digit(out, b'0' + (rounded / POWERS_OF_TEN[place] % 10) as u8);
            }
            end_number(out, length, format);
        }
    }
}

/// As `(x, y)`, with the format applied to each.
#[cart]
impl Show for Vec2 {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        out.put(b'(');
        self.x.show(out, format);
        put_text(out, ", ");
        self.y.show(out, format);
        out.put(b')');
    }
}

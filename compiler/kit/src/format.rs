//! Turns values into text for `text!` and `log!`.

use crate::hardware::log_byte;
use crate::{Data, cart};

/// Where formatted text goes, a byte at a time.
#[cart]
pub trait Sink {
    /// Takes the next byte of UTF-8.
    fn put(&mut self, byte: u8);
}

/// A value that `text!` and `log!` can show.
#[cart]
pub trait Show {
    /// Writes the value, usually by showing its parts.
    fn show(&self, out: &mut impl Sink, format: Format);
}

/// What follows the colon in `{:05}`.
#[derive(Data, Clone, Copy, Debug)]
pub struct Format {
    pub(crate) width: u8,
    pub(crate) precision: Option<u8>,
    radix: u8,
    /// The most digits that a word has in this radix, which bounds the loops over them.
    digits: u8,
    left: bool,
    right: bool,
    plus: bool,
    zero: bool,
    upper: bool,
}

impl Format {
    /// The format of `{}`.
    pub const PLAIN: Self = Self::from_macro(0, None, 10, [false; 5]);

    #[doc(hidden)]
    pub const fn from_macro(width: u8, precision: Option<u8>, radix: u8, flags: [bool; 5]) -> Self {
        let [left, right, plus, zero, upper] = flags;
        let digits = u32::MAX.ilog(radix as u32) as u8 + 1;
        Self {
            width,
            precision,
            radix,
            digits,
            left,
            right,
            plus,
            zero,
            upper,
        }
    }
}

/// The debug log.
#[derive(Data, Clone, Copy)]
pub struct Log;

impl Log {
    /// What `log!` writes to.
    pub const LINE: Self = Self;
}

#[cart]
impl Log {
    /// Adds a line.
    #[track_caller]
    pub fn write(mut self, line: impl Fn(&mut Self)) {
        line(&mut self);
        log_byte(b'\n');
    }
}

#[cart]
impl Sink for Log {
    #[inline(always)]
    fn put(&mut self, byte: u8) {
        log_byte(byte);
    }
}

/// Writes a literal part of a format string.
#[cart]
#[track_caller]
pub fn put_text(out: &mut impl Sink, text: &str) {
    for byte in text.bytes() {
        out.put(byte);
    }
}

/// Writes as many of `byte` as bring `length` up to `width`.
#[cart]
#[inline(always)]
fn pad_out(out: &mut impl Sink, byte: u8, length: usize, width: u8) {
    for column in 0..width as usize {
        if column >= length {
            out.put(byte);
        }
    }
}

/// Writes a number, which `trailing` more bytes will follow, and gives their length together.
#[cart]
pub(crate) fn put_number(
    out: &mut impl Sink,
    magnitude: u32,
    is_negative: bool,
    trailing: usize,
    format: Format,
) -> usize {
    let (radix, most) = (format.radix as u32, format.digits as usize);
    let mut digits = [0; 32];
    let (mut count, mut rest) = (0, magnitude);
    for digit in digits.iter_mut().take(most) {
        let value = (rest % radix) as u8;
        let ten = if format.upper { b'A' } else { b'a' };
        *digit = if value < 10 {
            b'0' + value
        } else {
            ten + (value - 10)
        };
        count += 1;
        rest /= radix;
        if rest == 0 {
            break;
        }
    }
    let is_signed = is_negative || format.plus;
    let length = count + is_signed as usize + trailing;
    if !format.zero && !format.left {
        pad_out(out, b' ', length, format.width);
    }
    if is_signed {
        out.put(if is_negative { b'-' } else { b'+' });
    }
    if format.zero {
        pad_out(out, b'0', length, format.width);
    }
    for index in (0..count.min(most)).rev() {
        out.put(digits[index]);
    }
    if trailing == 0 {
        end_number(out, length, format);
    }
    length
}

/// Writes the spaces after a number that is aligned to the left.
#[cart]
#[inline(always)]
pub(crate) fn end_number(out: &mut impl Sink, length: usize, format: Format) {
    if !format.zero && format.left {
        pad_out(out, b' ', length, format.width);
    }
}

macro_rules! show_integers {
    ($($signed:ident $unsigned:ident,)*) => {$(
        #[cart]
        impl Show for $unsigned {
            #[track_caller]
            fn show(&self, out: &mut impl Sink, format: Format) {
                put_number(out, *self as u32, false, 0, format);
            }
        }

        #[cart]
        impl Show for $signed {
            #[track_caller]
            fn show(&self, out: &mut impl Sink, format: Format) {
                // As in Rust, only decimal has a minus sign; the others show the bits.
                let is_negative = *self < 0 && format.radix == 10;
                let magnitude = if is_negative { self.unsigned_abs() } else { *self as $unsigned };
                put_number(out, magnitude as u32, is_negative, 0, format);
            }
        }
    )*};
}

show_integers!(i8 u8, i16 u16, i32 u32, isize usize,);

/// Writes a 64-bit number in decimal, as three words of up to nine digits.
#[cart]
fn put_wide(out: &mut impl Sink, magnitude: u64, is_negative: bool, format: Format) {
    const GROUP: u64 = 1_000_000_000;
    const NINE_DIGITS: Format = Format::from_macro(9, None, 10, [false, false, false, true, false]);
    let above = magnitude / GROUP;
    let top = above / GROUP;
    let groups = [top, above - top * GROUP, magnitude - above * GROUP].map(|group| group as u32);
    let first = (top == 0) as usize + (above == 0) as usize;
    let length = put_number(out, groups[first], is_negative, (2 - first) * 9, format);
    for &group in &groups[first + 1..] {
        put_number(out, group, false, 0, NINE_DIGITS);
    }
    if first < 2 {
        end_number(out, length, format);
    }
}

#[cart]
impl Show for u64 {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        put_wide(out, *self, false, format);
    }
}

#[cart]
impl Show for i64 {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        put_wide(out, self.unsigned_abs(), *self < 0, format);
    }
}

#[cart]
impl Show for &str {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        let mut letters = 0;
        if format.width > 0 {
            for byte in self.bytes() {
                letters += (byte & 0xc0 != 0x80) as usize;
            }
        }
        if let Some(most) = format.precision {
            letters = letters.min(most as usize);
        }
        if format.right {
            pad_out(out, b' ', letters, format.width);
        }
        let mut begun = 0;
        for byte in self.bytes() {
            if let Some(most) = format.precision {
                begun += (byte & 0xc0 != 0x80) as usize;
                if begun > most as usize {
                    break;
                }
            }
            out.put(byte);
        }
        if !format.right {
            pad_out(out, b' ', letters, format.width);
        }
    }
}

#[cart]
impl Show for bool {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        Show::show(&if *self { "true" } else { "false" }, out, format);
    }
}

#[cart]
impl Show for char {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        match format.precision {
            Some(0) => pad_out(out, b' ', 0, format.width),
            _ => put_letter(out, *self, format),
        }
    }
}

#[cart]
fn put_letter(out: &mut impl Sink, letter: char, format: Format) {
    let code = letter as u32;
    let more = (code >= 0x80) as u32 + (code >= 0x800) as u32 + (code >= 0x1_0000) as u32;
    if format.right {
        pad_out(out, b' ', 1, format.width);
    }
    out.put([0, 0xc0, 0xe0, 0xf0][more as usize] | (code >> (6 * more)) as u8);
    for index in (0..more).rev() {
        out.put(0x80 | (code >> (6 * index)) as u8 & 0x3f);
    }
    if !format.right {
        pad_out(out, b' ', 1, format.width);
    }
}

#[cart]
impl<T: Show> Show for &T {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        T::show(self, out, format);
    }
}

#[cart]
impl<T: Show> Show for &mut T {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        T::show(self, out, format);
    }
}

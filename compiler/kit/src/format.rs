//! Turns values into text for `text!` and `log!`.

use crate::hardware::log_byte;
use crate::{Data, cart};

/// Where formatted text goes, a byte at a time.
#[cart]
pub trait Sink {
    /// Takes the next byte of UTF-8.
    fn put(&mut self, byte: u8);

    /// Takes a digit, the sign or a space of a number that is padded. A pen gives them all one width.
    fn put_figure(&mut self, byte: u8) {
        self.put(byte);
    }

    /// What `write!` calls.
    #[doc(hidden)]
    #[track_caller]
    fn write_formatted(&mut self, pieces: impl Fn(&mut Self))
    where
        Self: Sized,
    {
        pieces(self);
    }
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
    /// The most bytes of a text that are looked at, which bounds the loops over them.
    most_bytes: u32,
    radix: u8,
    /// The most digits that a word has in this radix, which bounds the loops over them.
    digits: u8,
    fill: char,
    /// How many halves of the padding go in front, if the format says.
    halves_before: Option<u8>,
    plus: bool,
    zero: bool,
    upper: bool,
}

impl Format {
    /// The format of `{}`.
    pub const PLAIN: Self = Self::from_macro(0, None, 10, ' ', None, [false; 3]);

    #[doc(hidden)]
    pub const fn from_macro(
        width: u8,
        precision: Option<u8>,
        radix: u8,
        fill: char,
        halves_before: Option<u8>,
        [plus, zero, upper]: [bool; 3],
    ) -> Self {
        let digits = u32::MAX.ilog(radix as u32) as u8 + 1;
        let most_bytes = match precision {
            Some(letters) => 4 * letters as u32,
            None => u32::MAX,
        };
        Self {
            most_bytes,
            width,
            precision,
            radix,
            digits,
            fill,
            halves_before,
            plus,
            zero,
            upper,
        }
    }

    pub(crate) const fn with_most_bytes(self, most_bytes: u32) -> Self {
        Self { most_bytes, ..self }
    }

    pub(crate) const fn with_precision(mut self, places: u8) -> Self {
        self.precision = Some(places);
        self
    }
}

/// What is being padded.
#[derive(Data, Clone, Copy, PartialEq)]
enum Padded {
    Text,
    Number,
}

#[cart]
impl Format {
    /// Writes the padding that goes before, or after, something of this length.
    #[inline(always)]
    fn pad(self, out: &mut impl Sink, what: Padded, length: usize, is_after: bool) {
        let halves = self.halves_before.unwrap_or(2 * what as u8) as usize;
        // These are known as the game is compiled, so a side with no padding costs nothing.
        if halves == 2 * is_after as usize {
            return;
        }
        let spare = (self.width as usize).saturating_sub(length);
        let before = spare * halves / 2;
        for _ in 0..(if is_after { spare - before } else { before }).min(self.width as usize) {
            if self.fill != ' ' {
                put_letter(out, self.fill);
            } else if what == Padded::Number {
                out.put_figure(b' ');
            } else {
                out.put(b' ');
            }
        }
    }

    /// Writes a digit or a sign. Those of a number that is padded with spaces line up in columns.
    #[inline(always)]
    pub(crate) fn put_digit(self, out: &mut impl Sink, byte: u8) {
        if self.width > 0 && !self.zero {
            out.put_figure(byte);
        } else {
            out.put(byte);
        }
    }
}

/// The debug log.
#[derive(Data, Clone, Copy)]
pub struct Log {}

impl Log {
    /// What `log!` writes to.
    pub const LINE: Self = Log {};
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
    if !format.zero {
        format.pad(out, Padded::Number, length, false);
    }
    if is_signed {
        format.put_digit(out, if is_negative { b'-' } else { b'+' });
    }
    if format.zero {
        for _ in 0..(format.width as usize).saturating_sub(length) {
            out.put(b'0');
        }
    }
    for index in (0..count.min(most)).rev() {
        format.put_digit(out, digits[index]);
    }
    if trailing == 0 {
        end_number(out, length, format);
    }
    length
}

/// Writes the padding after a number.
#[cart]
#[inline(always)]
pub(crate) fn end_number(out: &mut impl Sink, length: usize, format: Format) {
    if !format.zero {
        format.pad(out, Padded::Number, length, true);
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

/// Writes a 64-bit number in groups of digits: three of up to nine in decimal, or else its two words.
#[cart]
fn put_wide(out: &mut impl Sink, magnitude: u64, is_negative: bool, format: Format) {
    const GROUP: u64 = 1_000_000_000;
    let (groups, width) = if format.radix == 10 {
        let above = magnitude / GROUP;
        let top = above / GROUP;
        ([top, above - top * GROUP, magnitude - above * GROUP], 9)
    } else {
        ([0, magnitude >> 32, magnitude], format.digits)
    };
    let groups = groups.map(|group| group as u32);
    let first = (groups[0] == 0) as usize + (groups[0] | groups[1] == 0) as usize;
    let trailing = (2 - first) * width as usize;
    let length = put_number(out, groups[first], is_negative, trailing, format);
    let (plus, zero) = (false, true);
    for &group in &groups[first + 1..] {
        put_number(
            out,
            group,
            false,
            0,
            Format {
                width,
                plus,
                zero,
                ..format
            },
        );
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
        let is_negative = *self < 0 && format.radix == 10;
        let magnitude = if is_negative {
            self.unsigned_abs()
        } else {
            *self as u64
        };
        put_wide(out, magnitude, is_negative, format);
    }
}

#[cart]
impl Show for &str {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        put_utf8(out, self.as_bytes(), format);
    }
}

#[cart]
#[track_caller]
pub(crate) fn put_utf8(out: &mut impl Sink, bytes: &[u8], format: Format) {
    let bytes = &bytes[..bytes.len().min(format.most_bytes as usize)];
    let mut letters = 0;
    if format.width > 0 {
        for byte in bytes {
            letters += (byte & 0xc0 != 0x80) as usize;
        }
    }
    if let Some(most) = format.precision {
        letters = letters.min(most as usize);
    }
    format.pad(out, Padded::Text, letters, false);
    let mut begun = 0;
    for &byte in bytes {
        if let Some(most) = format.precision {
            begun += (byte & 0xc0 != 0x80) as usize;
            if begun > most as usize {
                break;
            }
        }
        out.put(byte);
    }
    format.pad(out, Padded::Text, letters, true);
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
        let length = (format.precision != Some(0)) as usize;
        format.pad(out, Padded::Text, length, false);
        if length > 0 {
            put_letter(out, *self);
        }
        format.pad(out, Padded::Text, length, true);
    }
}

#[cart]
pub(crate) fn put_letter(out: &mut impl Sink, letter: char) {
    let code = letter as u32;
    let more = (code >= 0x80) as u32 + (code >= 0x800) as u32 + (code >= 0x1_0000) as u32;
    out.put([0, 0xc0, 0xe0, 0xf0][more as usize] | (code >> (6 * more)) as u8);
    for index in (0..more).rev() {
        out.put(0x80 | (code >> (6 * index)) as u8 & 0x3f);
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

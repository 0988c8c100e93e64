//! `{:?}` in `log!`.

use core::fmt::Debug;

use crate::format::{Format, Log, Show, put_letter, put_text};
use crate::hardware::{log_byte, log_parts};
use crate::{Data, Fx, cart};

/// Logs any value as `#[derive(Debug)]` would.
#[cart]
#[track_caller]
pub fn describe<T: Data>(value: &T) {
    log_parts(value, signed, unsigned, wide, fixed, letter, quoted);
}

#[cart]
#[inline(never)]
fn signed(number: i32) {
    number.show(&mut Log {}, Format::PLAIN);
}

#[cart]
#[inline(never)]
fn unsigned(number: u32) {
    number.show(&mut Log {}, Format::PLAIN);
}

#[cart]
#[inline(never)]
fn wide(bits: u64, is_signed: bool) {
    let is_negative = is_signed && (bits as i64) < 0;
    if is_negative {
        log_byte(b'-');
    }
    let magnitude = if is_negative {
        bits.wrapping_neg()
    } else {
        bits
    };
    magnitude.show(&mut Log {}, Format::PLAIN);
}

#[cart]
#[inline(never)]
fn fixed(number: Fx) {
    number.show(&mut Log {}, const { Format::PLAIN.with_precision(4) });
}

#[cart]
#[inline(never)]
fn letter(letter: char) {
    log_byte(b'\'');
    if letter.is_ascii() {
        escape(letter as u8, b'\'');
    } else {
        put_letter(&mut Log {}, letter);
    }
    log_byte(b'\'');
}

#[cart]
#[inline(never)]
fn quoted(text: &str) {
    log_byte(b'"');
    text.bytes().for_each(|byte| escape(byte, b'"'));
    log_byte(b'"');
}

#[cart]
fn escape(byte: u8, quote: u8) {
    match byte {
        b'\n' => put_text(&mut Log {}, "\\n"),
        b'\r' => put_text(&mut Log {}, "\\r"),
        b'\t' => put_text(&mut Log {}, "\\t"),
        0 => put_text(&mut Log {}, "\\0"),
        _ => {
            if byte == quote || byte == b'\\' {
                log_byte(b'\\');
            }
            log_byte(byte);
        }
    }
}

/// What `{:?}` prints natively: a value's `Debug`, or else its type's name.
pub struct Described<'a, T>(pub &'a T);

impl<T: Debug> Described<'_, T> {
    /// It is chosen before its namesake wherever the impl's bound holds.
    pub fn print(self) {
        print!("{:?}", self.0);
    }
}

/// For a type with no `Debug`.
pub trait Undescribed {
    /// Prints the type's name.
    fn print(self);
}

impl<T> Undescribed for Described<'_, T> {
    fn print(self) {
        print!("{}", core::any::type_name::<T>());
    }
}

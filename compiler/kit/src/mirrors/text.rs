//! The methods of `str` and `char`, and those of `u8` that take it for a letter.

use crate::cart;
use crate::hardware::transmute;
use std::cmp::Ordering;
use std::str::{Bytes, CharIndices, Chars, Lines, SplitWhitespace};

/// What text can be searched for.
#[cart]
#[diagnostic::on_unimplemented(
    message = "cart code searches text for a `char` or a `&str`, and not for a `{Self}`",
    note = "use `chars()` or `char_indices()`, with `any`, `find` or `position`"
)]
pub trait Pattern: Copy {
    /// Its length in bytes.
    fn length(self) -> usize;

    /// Whether it is at a place in a text where a letter starts, and that has room for it.
    fn is_at(self, text: &[u8], at: usize) -> bool;
}

#[cart]
impl Pattern for char {
    #[inline(always)]
    fn length(self) -> usize {
        self.len_utf8()
    }

    #[inline(always)]
    fn is_at(self, text: &[u8], at: usize) -> bool {
        if self.is_ascii() {
            text[at] == self as u8
        } else {
            letter_at(text, at) == self
        }
    }
}

#[cart]
impl Pattern for &str {
    #[inline(always)]
    fn length(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn is_at(self, text: &[u8], at: usize) -> bool {
        self.as_bytes() == &text[at..at + self.len()]
    }
}

/// The letter that starts at a place in UTF-8.
#[cart]
#[inline]
#[allow(dead_code, reason = "only twins call it")]
fn letter_at(text: &[u8], at: usize) -> char {
    let first = text[at] as u32;
    if first < 0x80 {
        return transmute(first);
    }
    let with = |code: u32, next: usize| code << 6 | text[at + next] as u32 & 0x3f;
    transmute(match first {
        ..0xe0 => with(first & 0x1f, 1),
        0xe0..0xf0 => with(with(first & 0x0f, 1), 2),
        _ => with(with(with(first & 0x07, 1), 2), 3),
    })
}

// In the manual: `str`

#[cart(mirror(StrMirror))]
impl str {
    #[intrinsic]
    fn as_bytes(&self) -> &[u8] {}

    fn len(&self) -> usize {
        self.as_bytes().len()
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn is_ascii(&self) -> bool {
        self.bytes().all(|byte| byte.is_ascii())
    }

    fn is_char_boundary(&self, at: usize) -> bool {
        self.as_bytes()
            .get(at)
            .map_or(at == self.len(), |byte| byte & 0xc0 != 0x80)
    }

    fn cmp(&self, other: &str) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }

    fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.len() == other.len()
            && self
                .bytes()
                .zip(other.bytes())
                .all(|(a, b)| a.eq_ignore_ascii_case(&b))
    }

    fn split_at(&self, middle: usize) -> (&str, &str) {
        (&self[..middle], &self[middle..])
    }

    fn bytes(&self) -> Bytes<'_> {
        self.as_bytes().iter().copied()._as()
    }

    fn char_indices(&self) -> CharIndices<'_> {
        let bytes = self.as_bytes();
        let starts = (0..bytes.len()).filter(move |&at| bytes[at] & 0xc0 != 0x80);
        starts.map(move |at| (at, letter_at(bytes, at)))._as()
    }

    fn chars(&self) -> Chars<'_> {
        self.char_indices().map(|(_, letter)| letter)._as()
    }

    fn _has_at<P: Pattern>(&self, at: usize, pattern: P) -> bool {
        self.is_char_boundary(at)
            && pattern.length() <= self.len() - at
            && pattern.is_at(self.as_bytes(), at)
    }

    fn starts_with<P: Pattern>(&self, pattern: P) -> bool {
        self._has_at(0, pattern)
    }

    fn ends_with<P: Pattern>(&self, pattern: P) -> bool {
        self._has_at(self.len().wrapping_sub(pattern.length()), pattern)
    }

    fn strip_prefix<P: Pattern>(&self, pattern: P) -> Option<&str> {
        self.starts_with(pattern).then(|| &self[pattern.length()..])
    }

    fn strip_suffix<P: Pattern>(&self, pattern: P) -> Option<&str> {
        self.ends_with(pattern)
            .then(|| &self[..self.len() - pattern.length()])
    }

    fn find<P: Pattern>(&self, pattern: P) -> Option<usize> {
        (0..=self.len()).find(|&at| self._has_at(at, pattern))
    }

    fn rfind<P: Pattern>(&self, pattern: P) -> Option<usize> {
        (0..=self.len()).rev().find(|&at| self._has_at(at, pattern))
    }

    fn contains<P: Pattern>(&self, pattern: P) -> bool {
        self.find(pattern).is_some()
    }

    fn split_once<P: Pattern>(&self, pattern: P) -> Option<(&str, &str)> {
        let at = self.find(pattern)?;
        Some((&self[..at], &self[at + pattern.length()..]))
    }

    fn split<P: Pattern>(&self, pattern: P) -> impl Iterator<Item = &str> {
        let mut start = 0;
        let piece_before = move |at: usize| {
            let is_last = at > self.len();
            if !is_last && (at < start || !self._has_at(at, pattern)) {
                return None;
            }
            let piece = &self[start..at.min(self.len())];
            start = at + pattern.length();
            Some(piece)
        };
        (0..self.len() + 2).filter_map(piece_before)._forwards()
    }

    fn lines(&self) -> Lines<'_> {
        let mut start = 0;
        let line_before = move |at: usize| match self.as_bytes().get(at) {
            Some(b'\n') => {
                let line = &self[start..at];
                start = at + 1;
                Some(line.strip_suffix('\r').unwrap_or(line))
            }
            None if start < at => Some(&self[start..]),
            _ => None,
        };
        (0..=self.len()).filter_map(line_before)._forwards()._as()
    }

    fn split_whitespace(&self) -> SplitWhitespace<'_> {
        let mut start = 0;
        let word_before = move |at: usize| {
            let letter = match self.as_bytes().get(at) {
                Some(0x80..0xc0) => return None,
                Some(_) => letter_at(self.as_bytes(), at),
                None => ' ',
            };
            if !letter.is_whitespace() {
                return None;
            }
            let word = &self[start..at];
            start = at + letter.len_utf8();
            (!word.is_empty()).then_some(word)
        };
        (0..=self.len()).filter_map(word_before)._forwards()._as()
    }

    fn trim_start(&self) -> &str {
        let first = self
            .char_indices()
            .find(|(_, letter)| !letter.is_whitespace());
        &self[first.map_or(self.len(), |(at, _)| at)..]
    }

    fn trim_end(&self) -> &str {
        let last = self
            .char_indices()
            .rfind(|(_, letter)| !letter.is_whitespace());
        &self[..last.map_or(0, |(at, letter)| at + letter.len_utf8())]
    }

    fn trim(&self) -> &str {
        self.trim_start().trim_end()
    }
}

// In the manual: `char` and `u8`

macro_rules! ascii {
    ($($mirror:ident $letter:ident,)*) => {$(
        #[cart(mirror($mirror))]
        impl $letter {
            fn is_ascii(&self) -> bool {
                (*self as u32) < 0x80
            }

            fn is_ascii_digit(&self) -> bool {
                matches!(*self as u32, 0x30..=0x39)
            }

            fn is_ascii_uppercase(&self) -> bool {
                matches!(*self as u32, 0x41..=0x5a)
            }

            fn is_ascii_lowercase(&self) -> bool {
                matches!(*self as u32, 0x61..=0x7a)
            }

            fn is_ascii_alphabetic(&self) -> bool {
                matches!(*self as u32 | 0x20, 0x61..=0x7a)
            }

            fn is_ascii_alphanumeric(&self) -> bool {
                self.is_ascii_alphabetic() || self.is_ascii_digit()
            }

            fn is_ascii_graphic(&self) -> bool {
                matches!(*self as u32, 0x21..=0x7e)
            }

            fn is_ascii_punctuation(&self) -> bool {
                self.is_ascii_graphic() && !self.is_ascii_alphanumeric()
            }

            fn is_ascii_whitespace(&self) -> bool {
                matches!(*self as u32, 0x09 | 0x0a | 0x0c | 0x0d | 0x20)
            }

            fn to_ascii_uppercase(&self) -> Self {
                if self.is_ascii_lowercase() { (*self as u8 ^ 0x20) as $letter } else { *self }
            }

            fn to_ascii_lowercase(&self) -> Self {
                if self.is_ascii_uppercase() { (*self as u8 ^ 0x20) as $letter } else { *self }
            }

            fn eq_ignore_ascii_case(&self, other: &Self) -> bool {
                self.to_ascii_lowercase() == other.to_ascii_lowercase()
            }
        }
    )*};
}

ascii!(AsciiByteMirror u8, AsciiCharMirror char,);

// In the manual: `char`

#[cart(mirror(CharMirror))]
impl char {
    fn from_u32(code: u32) -> Option<char> {
        matches!(code, ..0xd800 | 0xe000..0x11_0000).then(|| transmute(code))
    }

    fn from_digit(digit: u32, radix: u32) -> Option<char> {
        assert!(radix <= 36, "`from_digit` was given a radix above 36");
        (digit < radix).then(|| (digit as u8 + if digit < 10 { b'0' } else { b'a' - 10 }) as char)
    }

    fn to_digit(self, radix: u32) -> Option<u32> {
        assert!(radix >= 2 && radix <= 36, "a radix is from 2 to 36");
        let digit = match self.to_ascii_lowercase() {
            digit @ '0'..='9' => digit as u32 - '0' as u32,
            letter @ 'a'..='z' => letter as u32 - 'a' as u32 + 10,
            _ => return None,
        };
        (digit < radix).then_some(digit)
    }

    fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    fn len_utf8(self) -> usize {
        let code = self as u32;
        1 + (code >= 0x80) as usize + (code >= 0x800) as usize + (code >= 0x1_0000) as usize
    }

    fn is_whitespace(self) -> bool {
        matches!(
            self as u32,
            0x09..=0x0d | 0x20 | 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000
        )
    }
}

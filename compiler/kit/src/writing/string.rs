//! A string with a fixed capacity.

use core::fmt;

use crate::format::{Format, Show, Sink, put_letter};
use crate::hardware::{at_most, text_in, unchecked_mut};
use crate::{Data, cart};

/// A string of up to `N` bytes of UTF-8, which can be kept in a game's state and in a save.
///
/// In cart code, `write!` adds to one, with the formats of `text!`. What does not fit is cut off
/// between two characters, and then `write!` gives `false`.
///
/// ```
/// use vblank_kit::{prelude::*, writing::Text};
///
/// #[cart]
/// fn label(level: u32) -> Text<8> {
///     let mut label = Text::new();
///     write!(label, "ÉTAGE {level}");
///     label
/// }
///
/// assert_eq!(label(3).as_str(), "ÉTAGE 3");
/// ```
#[derive(Data, Clone, Copy)]
#[data(list)]
pub struct Text<const N: usize> {
    /// Never more than `N`, nor inside a character.
    len: usize,
    bytes: [u8; N],
}

impl<const N: usize> Default for Text<N> {
    fn default() -> Self {
        Text::new()
    }
}

impl<const N: usize> fmt::Display for Text<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl<const N: usize> Eq for Text<N> {}

/// For `write!` outside cart code, which fails if the text is cut.
impl<const N: usize> fmt::Write for Text<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text).then_some(()).ok_or(fmt::Error)
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), out)
    }
}

#[cart]
impl<const N: usize> Text<N> {
    /// An empty one.
    #[inline(always)]
    pub const fn new() -> Self {
        Text {
            len: 0,
            bytes: [0; N],
        }
    }

    /// As much as fits of a text, a number or anything else that can be shown.
    #[track_caller]
    pub fn of(value: impl Show) -> Self {
        let mut text = Self::new();
        text.write_formatted(|out| value.show(out, Format::PLAIN));
        text
    }

    /// Its length in bytes.
    #[inline(always)]
    pub fn len(&self) -> usize {
        at_most(self.len, N)
    }

    /// Whether it has no characters.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// What it holds, for the methods of `str`.
    #[inline(always)]
    pub fn as_str(&self) -> &str {
        text_in(&self.bytes, self.len())
    }

    /// Empties it.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a character and gives `true`, if there is room for it.
    pub fn push(&mut self, letter: char) -> bool {
        self.write_formatted(|out| put_letter(out, letter))
    }

    /// Adds as much of a text as fits, and says whether all did.
    #[track_caller]
    pub fn push_str(&mut self, text: &str) -> bool {
        self.write_formatted(|out| text.show(out, Format::PLAIN))
    }

    /// Takes the last character off.
    pub fn pop(&mut self) -> Option<char> {
        let last = self.as_str().chars().next_back()?;
        self.len = self.len.saturating_sub(last.len_utf8());
        Some(last)
    }

    /// What `write!` calls.
    #[doc(hidden)]
    #[track_caller]
    pub fn write_formatted(&mut self, pieces: impl Fn(&mut Filler<'_, N>)) -> bool {
        let mut filler = Filler {
            text: self,
            begun: 0,
            code: 0,
            missing: 0,
            is_cut: false,
        };
        pieces(&mut filler);
        !filler.is_cut && filler.missing == 0
    }
}

#[cart]
impl<const N: usize> PartialEq for Text<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bytes[..self.len()] == other.bytes[..other.len()]
    }
}

#[cart]
impl<const N: usize> Show for Text<N> {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        crate::format::put_utf8(out, &self.bytes[..self.len()], format);
    }
}

/// What a [`Text`] is written through. It keeps only whole characters, and stops at the first
/// that does not fit or is not UTF-8.
#[derive(Data)]
pub struct Filler<'a, const N: usize> {
    text: &'a mut Text<N>,
    /// The bytes so far of the character that is coming, their bits, and how many it lacks.
    begun: usize,
    code: u32,
    missing: u32,
    is_cut: bool,
}

#[cart]
impl<const N: usize> Sink for Filler<'_, N> {
    fn put(&mut self, byte: u8) {
        let (at, is_later) = (self.text.len + self.begun, byte & 0xc0 == 0x80);
        self.is_cut |= at >= N || is_later != (self.missing > 0) || byte >= 0xf8;
        if self.is_cut {
            return;
        }
        *unchecked_mut(&mut self.text.bytes, at) = byte;
        self.begun += 1;
        if is_later {
            self.code = self.code << 6 | byte as u32 & 0x3f;
            self.missing -= 1;
        } else {
            self.missing = (byte >= 0xc0) as u32 + (byte >= 0xe0) as u32 + (byte >= 0xf0) as u32;
            self.code = byte as u32 & 0x7f >> self.missing;
        }
        if self.missing == 0 {
            let length = char::from_u32(self.code).map_or(0, |letter| letter.len_utf8());
            self.is_cut = length != self.begun;
            self.text.len += if self.is_cut { 0 } else { length };
            self.begun = 0;
        }
    }
}

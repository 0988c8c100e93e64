//! Fonts.

use vblank_assets::Typeface;
use vblank_rom::art::{BRANCH_WORDS, GLYPH_TABLE, GLYPHS};

use crate::asset::Recipe;
use crate::hardware::{read, transmute};
use crate::{Data, cart};

/// A font for a [`Pen`](super::Pen).
#[derive(Clone, Copy)]
pub struct Font(pub(super) &'static Recipe<Typeface>);

crate::asset!(SMALL_FONT: Font = Typeface::small());
crate::asset!(LARGE_FONT: Font = Typeface::large());

impl Font {
    /// Capitals 5 pixels high, for the 128×128 screen.
    pub const SMALL: Font = SMALL_FONT;
    /// Bold letters with capitals 8 pixels high, for the 320×224 screen.
    pub const LARGE: Font = LARGE_FONT;
}

impl Default for Font {
    fn default() -> Self {
        Font::SMALL
    }
}

/// Laid out by `vblank_assets::Block`.
#[derive(Data)]
pub(crate) struct FontRecord {
    pub glyphs: [Glyph; GLYPHS],
    pub spacing: i32,
    pub line_height: i32,
    /// Its place in the table of fonts' other glyphs.
    pub number: u32,
    /// The width of its widest digit.
    pub figure_width: i32,
}

/// For the low bits of a byte of UTF-8: the address of a glyph, or of the next branch plus one.
type Branch = [u32; BRANCH_WORDS];

#[derive(Data)]
pub(crate) struct Glyph {
    /// The address of its image, or 0 for a space.
    pub body: u32,
    /// The same image, a pixel fatter all round.
    pub rim: u32,
    pub width: i32,
}

#[cart]
impl FontRecord {
    /// Where its characters beyond ASCII are looked up.
    #[inline(always)]
    fn first_branch(&self) -> &'static Branch {
        let entry: &'static u32 = transmute(read::<u32>(GLYPH_TABLE) + 4 * self.number);
        transmute(*entry)
    }
}

/// Finds a font's glyphs for UTF-8, a byte at a time.
#[derive(Data)]
pub(crate) struct Reader {
    pub font: &'static FontRecord,
    /// In the middle of a character, the address of the branch for its next byte, plus one.
    branch: u32,
}

#[cart]
impl Reader {
    #[inline(always)]
    pub fn new(font: Font) -> Reader {
        let font = font.record();
        Reader { font, branch: 0 }
    }

    /// The glyph of the character that this byte ends, if it ends one.
    #[inline(always)]
    pub fn glyph(&mut self, byte: u8) -> Option<&'static Glyph> {
        if byte < 0x80 {
            return Some(&self.font.glyphs[byte as usize]);
        }
        self.beyond_ascii(byte)
    }

    /// The same, for a byte of 0x80 or more.
    #[inline(always)]
    pub fn beyond_ascii(&mut self, byte: u8) -> Option<&'static Glyph> {
        let bits = (byte & 0x3f) as usize;
        if byte >= 0xc0 {
            self.branch = self.font.first_branch()[bits];
            return None;
        }
        // A byte that is not in the middle of a character adds nothing.
        if self.branch & 1 == 0 {
            return None;
        }
        let branch: &'static Branch = transmute(self.branch - 1);
        self.branch = branch[bits];
        if self.branch & 1 != 0 {
            return None;
        }
        Some(transmute(self.branch))
    }

    /// The width of a character of a padded number, and what that lacks of the widest digit's.
    #[inline(always)]
    pub fn figure(&self, byte: u8) -> (i32, i32) {
        let width = self.font.glyphs[byte as usize % GLYPHS].width;
        (width, self.font.figure_width - width)
    }
}

#[cart]
impl Font {
    #[inline(always)]
    pub(super) fn record(self) -> &'static FontRecord {
        transmute(self)
    }

    /// Pixels from one line of text to the next.
    #[inline(always)]
    pub fn line_height(self) -> i32 {
        self.record().line_height
    }
}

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
pub(super) struct FontRecord {
    pub glyphs: [Glyph; GLYPHS],
    pub spacing: i32,
    pub line_height: i32,
    /// Its place in the table of fonts' other glyphs.
    pub number: u32,
}

/// For the low bits of a byte of UTF-8: the address of a glyph, or of the next branch plus one.
pub(super) type Branch = [u32; BRANCH_WORDS];

#[derive(Data)]
pub(super) struct Glyph {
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
    pub(super) fn first_branch(&self) -> &'static Branch {
        let entry: &'static u32 = transmute(read::<u32>(GLYPH_TABLE) + 4 * self.number);
        transmute(*entry)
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

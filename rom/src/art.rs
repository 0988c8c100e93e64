//! Art as the kit lays it out in a ROM, for the tools that show it.
//!
//! Each asset is one block that starts with its record. A list is a pointer and then a count. A
//! record may grow at its end; if tools are to read a changed layout, its kind needs a new name.
//!
//! | record | fields |
//! |---|---|
//! | sheet | list of image descriptors, list of tags |
//! | tag | list of slots, milliseconds a slot, whether it loops (a word), name (a list of bytes) |
//! | slot | image, `u16` step, `u16` frame number |
//! | glyph | image or 0, outline image, width |
//! | font | a glyph for each ASCII code, spacing, line height, its number among the ROM's fonts, its widest digit's width |
//! | glyphs | the first branch of a font's other characters |
//! | branch | for the low six bits of a byte of UTF-8: a glyph, or the next branch plus one |
//! | map | list of cells, tiles, `u16` columns, `u16` rows, `u8` tile size, `u8` editable, a layer's extras, and what only the kit reads |
//! | bitmap | list of pixels, in rows as long as the bitmap's |

/// What the ROM's list of assets calls each kind of art.
pub mod kind {
    /// Frames and tags.
    pub const SHEET: &str = "sheet";
    /// A font's ASCII characters.
    pub const FONT: &str = "font";
    /// Its other characters.
    pub const GLYPHS: &str = "glyphs";
    /// Cells and tiles.
    pub const MAP: &str = "map";
    /// A picture for the bitmap.
    pub const BITMAP: &str = "bitmap";
}

/// The bytes of a list.
pub const LIST_SIZE: usize = 8;
/// The bytes of a tag.
pub const TAG_SIZE: usize = 24;
/// The bytes of a slot.
pub const SLOT_SIZE: usize = 8;
/// The bytes of a glyph.
pub const GLYPH_SIZE: usize = 12;
/// Where a map's extras are. An older map has its cells there.
pub const MAP_EXTRAS: usize = 20;
/// A font's own glyphs. The last is the box that stands for a character that it lacks.
pub const GLYPHS: usize = 128;
/// Where a font's spacing is.
pub const FONT_SPACING: usize = GLYPHS * GLYPH_SIZE;
/// Where a font's line height is.
pub const FONT_LINE_HEIGHT: usize = FONT_SPACING + 4;
/// Where a font's number is.
pub const FONT_NUMBER: usize = FONT_LINE_HEIGHT + 4;
/// Where the width of a font's widest digit is.
pub const FONT_FIGURE_WIDTH: usize = FONT_NUMBER + 4;
/// A word of video memory that the console never reads. In it the kit keeps the address of a
/// pointer to each font's glyphs, which are laid out only once all of a game's text is known.
pub const GLYPH_TABLE: u32 = crate::video::BITMAP_SHOWN + 4;
/// The words of a branch.
pub const BRANCH_WORDS: usize = 64;

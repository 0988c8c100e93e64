//! Art as it lies in a ROM.
//!
//! Each asset is one block that starts with its record. The kit's cart code reads these records
//! through structs of the same layout, and [`overview`] reads them back into pictures. A list is a
//! pointer and then a count. A change to a layout needs a new name for its kind.
//!
//! | record | fields |
//! |---|---|
//! | sheet | list of image descriptors, list of tags |
//! | tag | list of slots, milliseconds a slot, whether it loops (a word), name (a list of bytes) |
//! | slot | image, `u16` step, `u16` frame number |
//! | font | 128 of (image or 0, outline image, width), spacing, line height |
//! | map | list of cells, tiles, `u16` columns, `u16` rows, `u8` tile size, `u8` editable |
//! | bitmap | list of pixels, in rows as long as the bitmap's |

mod overview;
mod pages;
mod write;

pub use overview::{Page, overview};
pub use write::{Block, EDITABLE_CELLS, GLYPHS};

const SHEET: &str = "sheet";
const FONT: &str = "font";
const MAP: &str = "map";
const BITMAP: &str = "bitmap";

const SHEET_SIZE: usize = 16;
const TAG_SIZE: usize = 24;
const SLOT_SIZE: usize = 8;
const GLYPH_SIZE: usize = 12;
const MAP_SIZE: usize = 20;
const LIST_SIZE: usize = 8;

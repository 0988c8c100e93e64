//! Art as it lies in a ROM. [`vblank_rom::art`] has the layouts, and the kit's cart code reads them
//! through structs that match.

mod font;
mod map;
mod write;

pub use map::EDITABLE_CELLS;
use vblank_rom::art::kind::{BITMAP, SHEET};
use vblank_rom::art::{LIST_SIZE, SLOT_SIZE, TAG_SIZE};
pub use write::Block;

const SHEET_SIZE: usize = 16;

pub(crate) fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

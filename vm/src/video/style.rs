//! A style word, taken apart.

use super::span::Ink;
use vblank_rom::video::style as bits;

#[derive(Clone, Copy)]
pub(super) struct Style(pub u32);

impl Style {
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    pub fn kind(self) -> u32 {
        self.0 & bits::KIND_MASK
    }

    pub fn blend(self) -> u32 {
        self.0 & bits::BLEND_MASK
    }

    pub fn priority(self) -> u32 {
        (self.0 & bits::PRIORITY_MASK) >> bits::PRIORITY_SHIFT
    }

    pub fn view(self) -> usize {
        ((self.0 & bits::VIEW_MASK) >> bits::VIEW_SHIFT) as usize
    }

    /// The ink for pixels that have a palette offset of their own as well.
    pub fn ink(self, offset: u8) -> Ink {
        if self.has(bits::FLASH) {
            let add = (self.0 >> bits::FLASH_COLOUR_SHIFT) as u8;
            Ink { keep: 0, add }
        } else {
            let add = ((self.0 & bits::COLOUR_MASK) as u8).wrapping_add(offset);
            Ink { keep: 0xff, add }
        }
    }
}

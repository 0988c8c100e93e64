//! Images that are neither scaled nor turned.

use super::canvas::{PITCH, Target, place};
use super::geometry::Area;
use super::scene::Item;
use super::span::{Ink, SPAN, Span, mask};
use crate::memory::Memory;
use fearless_simd::prelude::*;
use vblank_rom::video::style as bits;

/// Rows of pixels to copy to the screen with no scale or turn.
pub(super) struct Block<'a> {
    /// From the top left pixel on.
    pub pixels: &'a [u8],
    pub stride: usize,
    /// Where all of it would go.
    pub extent: Area,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Block<'_> {
    /// Draws the part that is in `area`, which is on the screen and within the extent.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, area: Area, ink: Ink, target: &mut impl Target<S>) {
        let (extent, stride) = (self.extent, self.stride as isize);
        let (row, step) = match self.flip_y {
            true => (extent.bottom - 1 - area.top, -stride),
            false => (area.top - extent.top, stride),
        };
        let simd = target.simd();
        // A column of spans at a time, so that the mask and the flip are settled outside the loop.
        for x in (area.left..area.right).step_by(SPAN) {
            let count = (area.right - x).min(SPAN as i32);
            // A flipped span is read from the left too, so its pixels end up in the last lanes.
            let (column, lanes) = match self.flip_x {
                true => (extent.right - x - count, SPAN as i32 - count..SPAN as i32),
                false => (x - extent.left, 0..count),
            };
            let mut from = row as usize * self.stride + column as usize;
            let mut at = place(x - lanes.start, area.top);
            let mask = mask(simd, lanes);
            for _ in area.top..area.bottom {
                let pixels = self.span(simd, from);
                let pixels = if self.flip_x {
                    pixels.reverse()
                } else {
                    pixels
                };
                target.put::<SPAN>(at, pixels & mask, ink);
                (from, at) = (from.wrapping_add_signed(step), at.wrapping_add(PITCH));
            }
        }
    }

    /// A whole span, though the row may end sooner: the mask will hide what follows it.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, from: usize) -> Span<S> {
        match self.pixels.get(from..from.wrapping_add(SPAN)) {
            Some(pixels) => Span::from_slice(simd, pixels),
            None => Span::load_array(simd, padded(&self.pixels[from..])),
        }
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; SPAN] {
    let mut span = [0; SPAN];
    span[..bytes.len()].copy_from_slice(bytes);
    span
}

#[inline(always)]
pub(super) fn draw<S: Simd>(item: &Item, memory: &Memory, target: &mut impl Target<S>) {
    let Item { image, style, .. } = *item;
    let pixels = memory.bytes_from(image.pixels);
    let block = Block {
        pixels,
        stride: image.stride.into(),
        extent: image.extent(style).moved(item.origin.x, item.origin.y),
        flip_x: style.has(bits::FLIP_X),
        flip_y: style.has(bits::FLIP_Y),
    };
    block.draw(item.area, style.ink(0), target);
}

/// Draws an image whose rows are one span apart, the way up that it is stored, and says whether it
/// was one. Thousands of such sprites cost more in setting up than in pixels, so this does little.
#[inline(always)]
pub(super) fn draw_column<S: Simd>(
    item: &Item,
    memory: &Memory,
    target: &mut impl Target<S>,
) -> bool {
    let Item {
        image,
        style,
        area,
        origin,
        ..
    } = *item;
    if usize::from(image.stride) != SPAN
        || area.width() > SPAN as i32
        || style.has(bits::FLIP_X | bits::FLIP_Y | bits::TRANSFORM)
    {
        return false;
    }
    let column = area.left - origin.x + i32::from(image.pivot_x);
    let row = area.top - origin.y + i32::from(image.pivot_y);
    let pixels = memory.bytes_from(image.pixels + (row * SPAN as i32 + column) as u32);
    let Some(rows) = pixels.as_chunks::<SPAN>().0.get(..area.height() as usize) else {
        return false;
    };
    target.put_rows(
        place(area.left, area.top),
        rows,
        mask(target.simd(), 0..area.width()),
        style.ink(0),
    );
    true
}

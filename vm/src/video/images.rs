//! Sprites that are images: plain, flipped, or scaled and turned.

use super::canvas::{Ink, PITCH, SPAN, Span, Target, mask, place};
use super::descriptor::Transform;
use super::geometry::Area;
use super::scene::{Item, Scene};
use crate::memory::{Memory, Record};
use vblank_rom::video::{sprite, style as bits};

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
    pub fn draw(&self, area: Area, ink: Ink, target: &mut impl Target) {
        let (extent, stride) = (self.extent, self.stride as isize);
        let (row, step) = match self.flip_y {
            true => (extent.bottom - 1 - area.top, -stride),
            false => (area.top - extent.top, stride),
        };
        // A column of spans at a time, so that the mask and the flip are settled outside the loop.
        let mut x = area.left;
        while x < area.right {
            let count = (area.right - x).min(SPAN as i32);
            let mask = mask(0..count);
            let column = match self.flip_x {
                true => extent.right - x - count,
                false => x - extent.left,
            };
            let mut from = row as usize * self.stride + column as usize;
            let mut at = place(x, area.top);
            if self.flip_x {
                let unused_bits = 8 * (SPAN as i32 - count);
                for _ in area.top..area.bottom {
                    let pixels = u128::from_le_bytes(self.span(from).to_array()) << unused_bits;
                    target.put::<SPAN>(at, Span::from_array(pixels.to_be_bytes()), ink);
                    (from, at) = (from.wrapping_add_signed(step), at.wrapping_add(PITCH));
                }
            } else {
                for _ in area.top..area.bottom {
                    target.put::<SPAN>(at, self.span(from) & mask, ink);
                    (from, at) = (from.wrapping_add_signed(step), at.wrapping_add(PITCH));
                }
            }
            x += SPAN as i32;
        }
    }

    /// A whole span, though the row may end sooner: the mask will hide what follows it.
    #[inline(always)]
    fn span(&self, from: usize) -> Span {
        match self.pixels.get(from..from.wrapping_add(SPAN)) {
            Some(pixels) => Span::from_array(pixels.try_into().expect("the slice is this long")),
            None => padded(&self.pixels[from..]),
        }
    }
}

#[cold]
fn padded(bytes: &[u8]) -> Span {
    let mut span = [0; SPAN];
    span[..bytes.len()].copy_from_slice(bytes);
    Span::from_array(span)
}

#[inline]
pub(super) fn draw(item: &Item, scene: &Scene, memory: &Memory, target: &mut impl Target) {
    let Item { image, style, .. } = *item;
    let pixels = memory.bytes_from(image.pixels);
    if style.has(bits::TRANSFORM) {
        return draw_transformed(item, scene.entry(item), pixels, target);
    }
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
pub(super) fn draw_column(item: &Item, memory: &Memory, target: &mut impl Target) -> bool {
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
        mask(0..area.width()),
        style.ink(0),
    );
    true
}

/// One coordinate of the image, as a linear function of the place on the screen.
struct Axis {
    /// At the centre of the area's top left pixel.
    start: i64,
    per_column: i64,
    per_line: i64,
}

impl Axis {
    const FRACTION_BITS: u32 = 17;

    /// `steps` are in 65,536ths of a pixel, and `edges` are the flipped image's.
    fn new(item: &Item, steps: [i64; 2], edges: [i32; 2], flipped: bool) -> Self {
        let x = i64::from(item.area.left - item.origin.x);
        let y = i64::from(item.area.top - item.origin.y);
        let from_pivot = (2 * x + 1) * steps[0] + (2 * y + 1) * steps[1];
        let [near, far] = edges.map(|edge| i64::from(edge) << Self::FRACTION_BITS);
        let (start, direction) = match flipped {
            true => (far - 1 - from_pivot, -2),
            false => (from_pivot - near, 2),
        };
        Self {
            start,
            per_column: direction * steps[0],
            per_line: direction * steps[1],
        }
    }
}

#[inline(never)]
fn draw_transformed(item: &Item, entry: Record, pixels: &[u8], target: &mut impl Target) {
    let Item {
        image, style, area, ..
    } = *item;
    let (turn, extent) = (Transform::read(entry), image.extent(style));
    let one = i64::from(sprite::SCALE_ONE);
    let across = Axis::new(
        item,
        [turn.cosine, turn.sine].map(|part| part * one / turn.scale_x),
        [extent.left, extent.right],
        style.has(bits::FLIP_X),
    );
    let down = Axis::new(
        item,
        [-turn.sine, turn.cosine].map(|part| part * one / turn.scale_y),
        [extent.top, extent.bottom],
        style.has(bits::FLIP_Y),
    );
    let [width, height, stride] = [image.width, image.height, image.stride].map(u64::from);
    for (line, y) in (0..).zip(area.top..area.bottom) {
        let mut u = across.start + line * across.per_line;
        let mut v = down.start + line * down.per_line;
        for x in (area.left..area.right).step_by(SPAN) {
            let mut span = [0; SPAN];
            for pixel in span.iter_mut().take((area.right - x) as usize) {
                // A negative coordinate becomes a huge one.
                let [column, row] = [u, v].map(|part| (part >> Axis::FRACTION_BITS) as u64);
                if column < width && row < height {
                    *pixel = pixels[(row * stride + column) as usize];
                }
                u = u.wrapping_add(across.per_column);
                v = v.wrapping_add(down.per_column);
            }
            target.put::<SPAN>(place(x, y), Span::from_array(span), style.ink(0));
        }
    }
}

//! An image in memory, and where an entry puts it.

use super::geometry::Area;
use super::sine::sine_and_cosine;
use super::style::Style;
use crate::memory::{Memory, Record};
use vblank_rom::video::{MAX_IMAGE_SIDE, image, sprite, style as bits};

/// An image descriptor whose pixels are all in memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Image {
    pub pixels: u32,
    pub width: u16,
    pub height: u16,
    pub stride: u16,
    pub pivot_x: i16,
    pub pivot_y: i16,
}

impl Image {
    /// `None` if it is not valid.
    #[inline(always)]
    pub fn read(address: u32, memory: &Memory) -> Option<Self> {
        let record = Record(memory.bytes(address, image::STRIDE + 2)?);
        let image = Self {
            pixels: record.word(image::PIXELS),
            width: record.unsigned(image::WIDTH) as u16,
            height: record.unsigned(image::HEIGHT) as u16,
            stride: record.unsigned(image::STRIDE) as u16,
            pivot_x: record.signed(image::PIVOT_X) as i16,
            pivot_y: record.signed(image::PIVOT_Y) as i16,
        };
        let [width, height, stride] = [image.width, image.height, image.stride].map(u32::from);
        if width.max(height) > MAX_IMAGE_SIDE {
            return None;
        }
        if width > 0 && height > 0 {
            memory.bytes(image.pixels, (height - 1) * stride + width)?;
        }
        Some(image)
    }

    /// Where it lies about its pivot, once flipped.
    #[inline(always)]
    pub fn extent(self, style: Style) -> Area {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let start = |flip, pivot: i16, size: i32| match style.has(flip) {
            true => i32::from(pivot) - size,
            false => -i32::from(pivot),
        };
        let left = start(bits::FLIP_X, self.pivot_x, width);
        let top = start(bits::FLIP_Y, self.pivot_y, height);
        Area::new(left, top, width, height)
    }
}

/// A scale, in 256ths, and then a turn, in 65,536ths.
pub(super) struct Transform {
    pub sine: i64,
    pub cosine: i64,
    pub scale_x: i64,
    pub scale_y: i64,
}

impl Transform {
    pub fn read(entry: Record) -> Self {
        let (sine, cosine) = sine_and_cosine(entry.unsigned(sprite::ANGLE) as u16);
        Self {
            sine,
            cosine,
            scale_x: entry.unsigned(sprite::SCALE_X).into(),
            scale_y: entry.unsigned(sprite::SCALE_Y).into(),
        }
    }

    pub fn bounds(&self, extent: Area) -> Area {
        const BITS: u32 = 24;
        if extent.is_empty() || self.scale_x == 0 || self.scale_y == 0 {
            return Area::default();
        }
        let across = [extent.left, extent.right].map(|x| i64::from(x) * self.scale_x);
        let down = [extent.top, extent.bottom].map(|y| i64::from(y) * self.scale_y);
        // The least of the four corners, rounded down, and the greatest, rounded up.
        let reach = |per_x: i64, per_y: i64| {
            let ([a, b], [c, d]) = (across.map(|x| x * per_x), down.map(|y| y * per_y));
            let (least, most) = (a.min(b) + c.min(d), a.max(b) + c.max(d));
            ((least >> BITS) as i32, -(-most >> BITS) as i32)
        };
        let (left, right) = reach(self.cosine, -self.sine);
        let (top, bottom) = reach(self.sine, self.cosine);
        Area {
            left,
            top,
            right,
            bottom,
        }
    }
}

/// The bounding box of an entry's image, about its pivot.
#[inline(always)]
pub(super) fn bounds(image: Image, entry: Record, style: Style) -> Area {
    if style.has(bits::TRANSFORM) {
        Transform::read(entry).bounds(image.extent(style))
    } else {
        image.extent(style)
    }
}

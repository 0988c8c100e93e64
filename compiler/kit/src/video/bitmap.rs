//! The bitmap layer.

use vblank_assets::Picture;
use vblank_rom::video;

use super::color::entry;
use super::sprites::whole_pixels;
use super::{Color, Style};
use crate::asset::Recipe;
use crate::hardware::{copy_to, fill, read, transmute, write};
use crate::math::Rect;
use crate::{Data, cart};

const WIDTH: i32 = video::BITMAP_STRIDE as i32;
const HEIGHT: i32 = video::MAX_HEIGHT as i32;
const PIXELS: usize = (WIDTH * HEIGHT) as usize;

/// A picture to load into the bitmap layer; and, through its functions, that layer itself.
#[derive(Clone, Copy, Default)]
pub struct Bitmap(pub(super) Option<&'static Recipe<Picture>>);

/// Laid out by `vblank_assets::Block`.
#[derive(Data)]
struct BitmapRecord {
    pixels: &'static [u8],
}

#[cart]
#[inline(always)]
fn pixel_address(x: i32, y: i32) -> Option<u32> {
    if x as u32 >= WIDTH as u32 || y as u32 >= HEIGHT as u32 {
        return None;
    }
    Some(video::BITMAP + (y * WIDTH + x) as u32)
}

#[cart]
impl Bitmap {
    /// Replaces the whole layer with this picture, at the top left.
    pub fn load(self) {
        let record: &'static BitmapRecord = transmute(self);
        fill(video::BITMAP, 0, PIXELS as u32);
        copy_to(
            video::BITMAP,
            &record.pixels[..record.pixels.len().min(PIXELS)],
        );
    }

    /// Shows the layer, with a style's priority, viewport, blend, flash and palette offset.
    pub fn show(style: Style) {
        write(video::BITMAP_STYLE, style.bits);
        write(video::BITMAP_SHOWN, true);
    }

    /// Hides the layer, and keeps its pixels.
    pub fn hide() {
        write(video::BITMAP_SHOWN, false);
    }

    /// Sets every pixel.
    pub fn clear(color: Color) {
        fill(video::BITMAP, entry(color), PIXELS as u32);
    }

    /// Sets the pixels of a rectangle.
    pub fn fill(rect: Rect, color: Color) {
        let (x, y, width, height) = whole_pixels(rect);
        let (left, top) = (x.clamp(0, WIDTH), y.clamp(0, HEIGHT));
        let count = ((x + width).min(WIDTH) - left).clamp(0, WIDTH) as u32;
        for row in 0..((y + height).min(HEIGHT) - top).clamp(0, HEIGHT) {
            let start = (top + row) * WIDTH + left;
            fill(video::BITMAP + start as u32, entry(color), count);
        }
    }

    /// Sets one pixel.
    #[inline(always)]
    pub fn set(x: i32, y: i32, color: Color) {
        if let Some(address) = pixel_address(x, y) {
            write(address, entry(color));
        }
    }

    /// One pixel. Outside the layer is clear.
    #[inline(always)]
    pub fn get(x: i32, y: i32) -> Color {
        match pixel_address(x, y) {
            Some(address) => transmute(read::<u8>(address)),
            None => Color::CLEAR,
        }
    }
}

//! Pictures as editors hold them, with an alpha for each pixel.

use crate::picture::MOST_PIXELS;
use crate::{Color, Picture};

/// Red, green, blue, and an alpha by which they are not multiplied.
pub(super) type Pixel = [u8; 4];

/// Reads outside it are clear.
#[derive(Clone, Default)]
pub(super) struct Rgba {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<Pixel>,
}

impl Rgba {
    pub fn clear(width: i32, height: i32) -> Rgba {
        let pixels = vec![[0; 4]; width as usize * height as usize];
        Rgba {
            width,
            height,
            pixels,
        }
    }

    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> Pixel) -> Rgba {
        let pixels = (0..width * height)
            .map(|i| pixel(i % width, i / width))
            .collect();
        Rgba {
            width,
            height,
            pixels,
        }
    }

    pub fn get(&self, x: i32, y: i32) -> Pixel {
        match x >= 0 && x < self.width && y >= 0 && y < self.height {
            true => self.pixels[(y * self.width + x) as usize],
            false => [0; 4],
        }
    }

    /// Pixels that are less than half opaque become clear.
    pub fn picture(&self) -> Picture {
        Picture::from_fn(self.width, self.height, |x, y| match self.get(x, y) {
            [red, green, blue, 128..=255] => Color::new(red, green, blue),
            _ => Color::CLEAR,
        })
    }
}

/// The product of two 255ths, to the nearest.
pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Refuses a size that a header claims, before any memory is spent on it.
pub(super) fn check_pixels(
    name: &str,
    width: u32,
    height: u32,
    count: usize,
) -> Result<(), String> {
    if (u64::from(width) * u64::from(height)).saturating_mul(count as u64) <= MOST_PIXELS {
        return Ok(());
    }
    let frames = match count {
        1 => String::new(),
        _ => format!(" in each of {count} frames"),
    };
    Err(format!(
        "{name} is {width}×{height}{frames}, which is more than the {MOST_PIXELS} pixels that a \
         whole ROM holds; make it smaller"
    ))
}

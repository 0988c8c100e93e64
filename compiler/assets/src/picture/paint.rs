//! Painting on a picture.

use crate::{Color, Picture, Ramp, Shape};

/// Whether the pixel (x, y) is on in an ordered dither that covers `amount`, from 0 to 1.
pub fn dither(x: i32, y: i32, amount: f64) -> bool {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f64::from(BAYER[y as usize % 4][x as usize % 4]) + 0.5) / 16.0 < amount
}

/// A number from 0 up to 1 that looks random, but is always the same for the same arguments.
pub fn noise(x: i32, y: i32, seed: u32) -> f64 {
    let mut bits = u64::from(x as u32) << 32 | u64::from(y as u32);
    for salt in [u64::from(seed), 1, 2] {
        bits = (bits ^ bits >> 31)
            .wrapping_add(salt + 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (bits >> 32) as f64 / 4_294_967_296.0
}

impl Ramp {
    /// The shade for the pixel (x, y) at `level`, from 0 (darkest) to 1 (lightest): flat bands,
    /// with a strip of dithering where two meet.
    pub fn dithered(self, x: i32, y: i32, level: f64) -> Color {
        let scaled = level.clamp(0.0, 1.0) * (self.colors().len() - 1) as f64;
        let step = scaled as usize;
        let into_next = (scaled - step as f64 - 0.5) * 2.5 + 0.5;
        self.at(step + usize::from(dither(x, y, into_next)))
    }
}

impl Picture {
    /// Bands of a ramp from its first shade at the top to its last at the bottom.
    #[track_caller]
    pub fn gradient(width: i32, height: i32, ramp: Ramp) -> Picture {
        Picture::from_fn(width, height, |x, y| {
            ramp.dithered(x, y, (f64::from(y) + 0.5) / f64::from(height))
        })
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, x: i32, y: i32, wide: i32, high: i32, color: Color) -> &mut Self {
        for y in y.max(0)..(y + high).min(self.height) {
            for x in x.max(0)..(x + wide).min(self.width) {
                self.set(x, y, color);
            }
        }
        self
    }

    /// Fills a shape with one colour. [`Color::CLEAR`] erases.
    pub fn fill(&mut self, shape: Shape, color: Color) -> &mut Self {
        self.fill_with(shape, |_, _, _| color)
    }

    /// Replaces each pixel inside a shape by `change(x, y, color)`.
    pub fn fill_with(
        &mut self,
        shape: Shape,
        mut change: impl FnMut(i32, i32, Color) -> Color,
    ) -> &mut Self {
        for (x, y) in shape.mask(self.width, self.height).pixels() {
            if self.index(x, y).is_some() {
                self.set(x, y, change(x, y, self.get(x, y)));
            }
        }
        self
    }

    /// Draws another picture over this one, with its top left at (x, y).
    pub fn stamp(&mut self, other: &Picture, x: i32, y: i32) -> &mut Self {
        for (i, &color) in (0..).zip(&other.pixels) {
            if !color.is_clear() {
                self.set(x + i % other.width, y + i / other.width, color);
            }
        }
        self
    }

    /// Draws another picture over this one, and again wherever it would wrap round an edge, for
    /// tiles and backgrounds that repeat.
    pub fn stamp_wrapped(&mut self, other: &Picture, x: i32, y: i32) -> &mut Self {
        let (width, height) = (self.width.max(1), self.height.max(1));
        for (i, &color) in (0..).zip(&other.pixels) {
            if !color.is_clear() {
                let (x, y) = (x + i % other.width, y + i / other.width);
                self.set(x.rem_euclid(width), y.rem_euclid(height), color);
            }
        }
        self
    }

    /// A copy with another picture drawn over it, with its top left at (x, y).
    pub fn with(&self, other: &Picture, x: i32, y: i32) -> Picture {
        let mut copy = self.clone();
        copy.stamp(other, x, y);
        copy
    }

    /// Pictures laid out in rows of `columns`, on a ground of one colour.
    pub fn gallery(pictures: &[Picture], columns: usize, ground: Color) -> Picture {
        const GAP: i32 = 2;
        let columns = columns.clamp(1, pictures.len().max(1));
        let rows = pictures.len().div_ceil(columns) as i32;
        let across = pictures.iter().map(Picture::width).max().unwrap_or(0) + GAP;
        let down = pictures.iter().map(Picture::height).max().unwrap_or(0) + GAP;
        let columns = columns as i32;
        let mut page = Picture::filled(across * columns + GAP, down * rows + GAP, ground);
        for (i, picture) in (0..).zip(pictures) {
            page.stamp(
                picture,
                GAP + i % columns * across,
                GAP + i / columns * down,
            );
        }
        page
    }
}

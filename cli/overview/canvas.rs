//! Pictures that pages are put together from.

/// The most pixels in a picture: as many as a whole ROM has bytes.
pub const MOST_PIXELS: u64 = 16 << 20;

/// Stands for no colour. The others are `0xRRGGBB`.
pub const CLEAR: u32 = u32::MAX;

/// A rectangle of colours. Reads outside it are clear, and writes outside it are ignored.
#[derive(Clone, PartialEq)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub fn filled(width: i32, height: i32, color: u32) -> Canvas {
        let pixels = vec![color; (width * height) as usize];
        Canvas {
            width,
            height,
            pixels,
        }
    }

    pub fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> u32) -> Canvas {
        let pixels = (0..width * height)
            .map(|i| color(i % width, i / width))
            .collect();
        Canvas {
            width,
            height,
            pixels,
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        (x >= 0 && x < self.width && y >= 0 && y < self.height)
            .then(|| (y * self.width + x) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> u32 {
        self.index(x, y).map_or(CLEAR, |i| self.pixels[i])
    }

    pub fn set(&mut self, x: i32, y: i32, color: u32) {
        if color != CLEAR
            && let Some(i) = self.index(x, y)
        {
            self.pixels[i] = color;
        }
    }

    /// Draws `other` with its top left at (x, y).
    pub fn stamp(&mut self, other: &Canvas, x: i32, y: i32) {
        for (i, &color) in (0..).zip(&other.pixels) {
            self.set(x + i % other.width, y + i / other.width, color);
        }
    }

    /// A copy on a ground of one colour, with a margin of that.
    pub fn mounted(&self, margin: i32, ground: u32) -> Canvas {
        let mut whole = Canvas::filled(self.width + 2 * margin, self.height + 2 * margin, ground);
        whole.stamp(self, margin, margin);
        whole
    }
}

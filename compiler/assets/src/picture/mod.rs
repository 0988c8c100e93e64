//! Pictures: grids of colours, which every other kind of art is made of.

mod effects;
mod grid;
mod paint;

use std::fmt;
use std::sync::Arc;

pub use grid::Legend;
pub(crate) use grid::rows;
pub use paint::{dither, noise};

use crate::{Color, reject};

/// The most pixels in a picture: as many as a whole ROM has bytes.
pub(crate) const MOST_PIXELS: u64 = 16 << 20;

pub(crate) const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
pub(crate) const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// A rectangle of colours. Reads outside it are clear, and writes outside it are ignored.
///
/// Methods named for an action (`set`, `fill`, `stamp`) change the picture. The others (`mirrored`,
/// `outlined`) give a new one.
#[derive(Clone)]
pub struct Picture {
    width: i32,
    height: i32,
    pixels: Vec<Color>,
    source: Option<Source>,
}

/// Where a picture's top left pixel lies in the file that it came from.
#[derive(Clone)]
struct Source {
    name: Arc<str>,
    x: i32,
    y: i32,
}

impl Picture {
    /// A clear picture.
    #[track_caller]
    pub fn new(width: i32, height: i32) -> Picture {
        Picture::filled(width, height, Color::CLEAR)
    }

    /// A picture of one colour.
    #[track_caller]
    pub fn filled(width: i32, height: i32, color: Color) -> Picture {
        if width < 0 || height < 0 || width as u64 * height as u64 > MOST_PIXELS {
            reject(format!(
                "a picture cannot be {width}×{height}; use a size from 0 to {MOST_PIXELS} pixels"
            ));
        }
        Picture {
            width,
            height,
            pixels: vec![color; (width * height) as usize],
            source: None,
        }
    }

    /// A picture whose pixel at (x, y) is `color(x, y)`.
    #[track_caller]
    pub fn from_fn(width: i32, height: i32, mut color: impl FnMut(i32, i32) -> Color) -> Picture {
        let mut picture = Picture::new(width, height);
        for (i, pixel) in (0..).zip(&mut picture.pixels) {
            *pixel = color(i % width, i / width);
        }
        picture
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The pixels, row by row from the top left.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    /// The colour at (x, y).
    pub fn get(&self, x: i32, y: i32) -> Color {
        self.index(x, y).map_or(Color::CLEAR, |i| self.pixels[i])
    }

    /// Whether there is a colour at (x, y).
    pub fn covers(&self, x: i32, y: i32) -> bool {
        !self.get(x, y).is_clear()
    }

    /// Sets the colour at (x, y).
    pub fn set(&mut self, x: i32, y: i32, color: Color) -> &mut Self {
        if let Some(i) = self.index(x, y) {
            self.pixels[i] = color;
        }
        self
    }

    /// The part whose top left is (x, y).
    #[track_caller]
    pub fn cropped(&self, x: i32, y: i32, width: i32, height: i32) -> Picture {
        let mut part = Picture::from_fn(width, height, |dx, dy| self.get(x + dx, y + dy));
        part.source = self.source.clone().map(|source| Source {
            x: source.x + x,
            y: source.y + y,
            ..source
        });
        part
    }

    /// With a clear margin all round, to make room for an outline or a shadow.
    #[track_caller]
    pub fn padded(&self, margin: i32) -> Picture {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        self.cropped(-margin, -margin, width, height)
    }

    /// The smallest rectangle that holds every colour, as (x, y, width, height).
    pub fn bounds(&self) -> (i32, i32, i32, i32) {
        let (mut left, mut top, mut right, mut bottom) = (self.width, self.height, 0, 0);
        for (i, _) in (0..).zip(&self.pixels).filter(|(_, c)| !c.is_clear()) {
            let (x, y) = (i % self.width, i / self.width);
            (left, top) = (left.min(x), top.min(y));
            (right, bottom) = (right.max(x + 1), bottom.max(y + 1));
        }
        if right == 0 {
            return (0, 0, 0, 0);
        }
        (left, top, right - left, bottom - top)
    }

    /// Without its clear margins.
    pub fn trimmed(&self) -> Picture {
        let (x, y, width, height) = self.bounds();
        self.cropped(x, y, width, height)
    }

    /// Left and right exchanged.
    pub fn mirrored(&self) -> Picture {
        self.map(|x, y, _| self.get(self.width - 1 - x, y))
    }

    /// Top and bottom exchanged.
    pub fn flipped(&self) -> Picture {
        self.map(|x, y, _| self.get(x, self.height - 1 - y))
    }

    /// Rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Picture {
        Picture::from_fn(self.height, self.width, |x, y| self.get(y, x))
    }

    /// Turned clockwise by whole quarter turns.
    pub fn quarter_turned(&self, quarters: i32) -> Picture {
        match quarters.rem_euclid(4) {
            0 => self.clone(),
            1 => self.transposed().mirrored(),
            2 => self.mirrored().flipped(),
            _ => self.transposed().flipped(),
        }
    }

    /// With its mirror image on the right, so that only half of a face need be typed.
    pub fn symmetric(&self) -> Picture {
        let width = self.width * 2;
        Picture::from_fn(width, self.height, |x, y| self.get(x.min(width - 1 - x), y))
    }

    /// Each pixel as a square of `factor` pixels.
    #[track_caller]
    pub fn scaled(&self, factor: i32) -> Picture {
        self.resized(self.width * factor, self.height * factor)
    }

    /// Stretched or squashed to a new size, by the nearest pixel.
    #[track_caller]
    pub fn resized(&self, width: i32, height: i32) -> Picture {
        let nearest = |at: i32, new: i32, old: i32| {
            (i64::from(2 * at + 1) * i64::from(old) / i64::from(2 * new)) as i32
        };
        Picture::from_fn(width, height, |x, y| {
            let x = nearest(x, width, self.width);
            self.get(x, nearest(y, height, self.height))
        })
    }

    /// Repeated to fill a new size.
    #[track_caller]
    pub fn repeated(&self, width: i32, height: i32) -> Picture {
        let (across, down) = (self.width.max(1), self.height.max(1));
        Picture::from_fn(width, height, |x, y| self.get(x % across, y % down))
    }

    /// Each pixel replaced by `change(x, y, color)`.
    pub fn map(&self, mut change: impl FnMut(i32, i32, Color) -> Color) -> Picture {
        Picture::from_fn(self.width, self.height, |x, y| change(x, y, self.get(x, y)))
    }

    pub(crate) fn with_source(self, name: &str) -> Picture {
        self.with_source_at(name, 0, 0)
    }

    pub(crate) fn with_source_at(mut self, name: &str, x: i32, y: i32) -> Picture {
        let name = name.into();
        self.source = Some(Source { name, x, y });
        self
    }

    /// What to call the picture in a message.
    pub(crate) fn name(&self) -> &str {
        self.source.as_ref().map_or("the picture", |s| &s.name)
    }

    /// Where the author can find the pixel (x, y).
    pub(crate) fn place(&self, x: i32, y: i32) -> String {
        match &self.source {
            Some(source) => format!("({}, {}) of {}", source.x + x, source.y + y, source.name),
            None => format!("({x}, {y})"),
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        (self.width, self.height, &self.pixels) == (other.width, other.height, &other.pixels)
    }
}

impl Eq for Picture {}

impl std::hash::Hash for Picture {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.width, self.height, &self.pixels).hash(state);
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Picture {}×{}", self.width, self.height)?;
        (self.pixels.chunks(self.width.max(1) as usize)).try_for_each(|row| writeln!(f, "{row:?}"))
    }
}

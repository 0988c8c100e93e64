//! Pictures, in memory and as PNG files.

use std::{io::Cursor, path::Path};

use image::{ImageFormat, ImageReader, Limits, RgbImage};
use vblank_vm::Console;

use crate::{Error, Format, read_file, write_output};

const MAX_PNG_BYTES: usize = 16 << 20;
const MAX_PNG_SIDE: u32 = 4096;

/// A copy of the screen. Pixels are `0xRRGGBB`, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    /// The last frame that `console` finished.
    pub fn of(console: &mut Console) -> Self {
        Self::new(console.size().0, console.picture().to_vec())
    }

    /// A picture of these pixels. Panics unless they make whole rows.
    pub fn new(width: usize, pixels: Vec<u32>) -> Self {
        assert!(
            width > 0 && pixels.len().is_multiple_of(width),
            "the pixels must make whole rows"
        );
        Self { width, pixels }
    }

    /// Reads a PNG file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let bytes = read_file(path, MAX_PNG_BYTES)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(MAX_PNG_SIDE), Some(MAX_PNG_SIDE));
        reader.limits(limits);
        let image = reader
            .decode()
            .map_err(|cause| Error::at(path, format_args!("this is not a usable PNG: {cause}")))?;
        let image = image.into_rgb8();
        let pixels = image
            .pixels()
            .map(|&image::Rgb([r, g, b])| u32::from_be_bytes([0, r, g, b]));
        Ok(Self::new(image.width() as usize, pixels.collect()))
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// One pixel. Panics if it is outside the picture.
    #[track_caller]
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        let (width, height) = self.size();
        assert!(
            x < width && y < height,
            "({x}, {y}) is outside the {width}×{height} picture"
        );
        self.pixels[y * width + x]
    }

    /// A part of it. Panics if that is empty or reaches outside.
    #[track_caller]
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |column, row| self.pixel(x + column, y + row))
    }

    /// The picture with each pixel as a square of `scale` by `scale`.
    pub fn scaled(&self, scale: usize) -> Self {
        let ((width, height), scale) = (self.size(), scale.max(1));
        Self::from_fn(width * scale, height * scale, |x, y| {
            self.pixel(x / scale, y / scale)
        })
    }

    /// Several pictures as one, in rows of `columns`, to look at a whole sequence at once.
    pub fn sheet(pictures: &[Self], columns: usize) -> Self {
        const GAP: usize = 4;
        const BETWEEN: u32 = 0x40_4040;
        let columns = columns.clamp(1, pictures.len().max(1));
        let width = pictures
            .iter()
            .map(|picture| picture.size().0)
            .max()
            .unwrap_or(1)
            + GAP;
        let height = pictures
            .iter()
            .map(|picture| picture.size().1)
            .max()
            .unwrap_or(1)
            + GAP;
        let rows = pictures.len().div_ceil(columns).max(1);
        Self::from_fn(columns * width - GAP, rows * height - GAP, |x, y| {
            let picture = pictures.get(y / height * columns + x / width);
            picture
                .and_then(|picture| picture.get(x % width, y % height))
                .unwrap_or(BETWEEN)
        })
    }

    /// Where it differs from `other`, from the top left.
    pub fn differing_pixels<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        let (width, height) = self.size();
        let places = (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
        places.filter(|&(x, y)| self.get(x, y) != other.get(x, y))
    }

    /// The picture dimmed, with the pixels that differ from `other` in magenta.
    pub fn difference(&self, other: &Self) -> Self {
        let (width, height) = self.size();
        Self::from_fn(width, height, |x, y| match self.pixel(x, y) {
            same if Some(same) == other.get(x, y) => same >> 2 & 0x3f_3f3f,
            _ => 0xff_00ff,
        })
    }

    /// The contents of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let (width, height) = self.size();
        let image = RgbImage::from_fn(width as u32, height as u32, |x, y| {
            let [_, r, g, b] = self.pixel(x as usize, y as usize).to_be_bytes();
            image::Rgb([r, g, b])
        });
        let mut bytes = Cursor::new(Vec::new());
        image
            .write_to(&mut bytes, ImageFormat::Png)
            .expect("a picture that is not empty encodes");
        bytes.into_inner()
    }

    /// Writes a PNG file, making its folder if need be. It replaces only a PNG that Vblank wrote
    /// and nobody has changed.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_output(path.as_ref(), Format::Png, &self.png())
    }

    fn get(&self, x: usize, y: usize) -> Option<u32> {
        self.pixels
            .get(y * self.width + x)
            .copied()
            .filter(|_| x < self.width)
    }

    fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u32) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self::new(width, pixels)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (width, height) = self.size();
        write!(f, "Picture({width}×{height})")
    }
}

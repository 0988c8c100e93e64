//! PNG and BMP files.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::picture::MOST_PIXELS;
use crate::recipe::read;
use crate::{Color, Picture, reject};

/// Reads a PNG or BMP file. Pixels that are less than half opaque become clear.
#[track_caller]
pub fn load_picture(path: impl AsRef<Path>) -> Picture {
    match try_load(path.as_ref()) {
        Ok(picture) => picture,
        Err(problem) => reject(problem),
    }
}

pub(super) fn try_load(path: &Path) -> Result<Picture, String> {
    let (bytes, name) = (read(path)?, path.display().to_string());
    // The contents decide, since files are often misnamed.
    let format = match image::guess_format(&bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Bmp)) => format,
        Ok(other) => {
            let kind = format!("{other:?}").to_uppercase();
            return Err(format!("{name} is a {kind} file; save it as PNG or BMP"));
        }
        Err(_) => return Err(format!("{name} is not a PNG or BMP file; save it as one")),
    };
    let damaged = |error| format!("{name} is damaged or cut short ({error}); save it again");
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_pixels(&name, width, height, 1)?;
    let rgba = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    Ok(from_rgba(width, height, &rgba.into_rgba8()).with_source(&name))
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

pub(super) fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Picture {
    let pixels = bytes.as_chunks().0;
    Picture::from_fn(width as i32, height as i32, |x, y| {
        match pixels[(y * width as i32 + x) as usize] {
            [red, green, blue, 128..=255] => Color::new(red, green, blue),
            _ => Color::CLEAR,
        }
    })
}

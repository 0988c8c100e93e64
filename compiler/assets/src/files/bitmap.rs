//! PNG and BMP files.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};

use super::rgba::{Rgba, check_pixels};
use crate::Picture;
use crate::recipe::read;

pub(super) fn load(path: &Path) -> Result<Rgba, String> {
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
    Ok(Rgba {
        width: width as i32,
        height: height as i32,
        pixels: rgba.into_rgba8().as_chunks().0.to_vec(),
    })
}

pub(super) fn to_png(picture: &Picture) -> Result<Vec<u8>, String> {
    let rgba: Vec<u8> = (picture.pixels().iter())
        .flat_map(|color| {
            let [red, green, blue] = color.channels();
            [red, green, blue, if color.is_clear() { 0 } else { 255 }]
        })
        .collect();
    let (mut png, width, height) = (Vec::new(), picture.width() as u32, picture.height() as u32);
    let written =
        PngEncoder::new(&mut png).write_image(&rgba, width, height, ExtendedColorType::Rgba8);
    written.map(|()| png).map_err(|error| error.to_string())
}

//! Art from other programs' files. Each importer is compiled only with its cargo feature.

mod allowance;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "pictures")]
mod bitmap;
#[cfg(feature = "fonts")]
mod fonts;
mod rgba;
mod tiled;

use std::path::Path;

pub use self::tiled::{Object, TiledMap, tiled};
use crate::recipe::or_reject;
use crate::{Frames, Picture, Typeface};

/// The result of an importer's call, or if its feature is off, the error that says so.
macro_rules! import {
    ($feature:literal, $path:expr, $call:expr) => {{
        #[cfg(feature = $feature)]
        let outcome = $call;
        #[cfg(not(feature = $feature))]
        let outcome = Err(format!(
            // The `vblank` command acts on these words.
            "{} needs the kit's `{}` feature; add it to vblank-kit's `features` in Cargo.toml",
            $path.display(),
            $feature
        ));
        outcome
    }};
}
pub(crate) use import;

/// Reads a PNG or BMP file. Pixels that are less than half opaque become clear.
#[track_caller]
pub fn load_picture(path: impl AsRef<Path>) -> Picture {
    let path = path.as_ref();
    let read: rgba::Rgba = or_reject(import!("pictures", path, bitmap::load(path)));
    read.picture().with_source(&path.display().to_string())
}

/// Reads an Aseprite file: its visible layers, its tags with their frame times, its slices, and the
/// pivots of the first slice that has them.
#[track_caller]
pub fn aseprite(path: impl AsRef<Path>) -> Frames {
    or_reject(import!(
        "aseprite",
        path.as_ref(),
        aseprite::load(path.as_ref(), None)
    ))
}

/// As [`aseprite()`], for one layer or group, hidden or not, and without its own opacity and blend
/// mode. Write `"group/layer"` if a name is shared.
#[track_caller]
pub fn aseprite_layer(path: impl AsRef<Path>, layer: &str) -> Frames {
    or_reject(import!(
        "aseprite",
        path.as_ref(),
        aseprite::load(path.as_ref(), Some(layer))
    ))
}

/// Reads a BDF font, in white.
#[track_caller]
pub fn load_bdf(path: impl AsRef<Path>) -> Typeface {
    or_reject(import!("fonts", path.as_ref(), fonts::bdf(path.as_ref())))
}

/// Reads a TTF or OTF font at a size in pixels, in white and without smoothing.
#[track_caller]
pub fn load_font(path: impl AsRef<Path>, size: u32) -> Typeface {
    or_reject(import!(
        "fonts",
        path.as_ref(),
        fonts::outlines(path.as_ref(), size)
    ))
}

impl Picture {
    /// Writes a PNG file, to look at while drawing. It needs the kit's `pictures` feature.
    pub fn save(&self, path: impl AsRef<Path>) -> std::io::Result<()> {
        std::fs::write(path, self.to_png()?)
    }

    /// The bytes of a PNG file. An empty picture has none.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let png = import!("pictures", Path::new("a PNG file"), bitmap::to_png(self));
        png.map_err(std::io::Error::other)
    }
}

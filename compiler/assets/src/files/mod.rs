//! Art from other programs' files. Each importer is compiled only with its cargo feature.

mod allowance;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "pictures")]
mod bitmap;
mod rgba;
mod tiled;

use std::path::Path;

pub use self::tiled::{Object, TiledMap, tiled};
use crate::recipe::or_reject;
use crate::{Frames, Picture};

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

/// Reads an Aseprite file: its visible layers, its tags with their frame times, and the pivot of
/// its first slice that has one.
#[track_caller]
pub fn aseprite(path: impl AsRef<Path>) -> Frames {
    or_reject(import!(
        "aseprite",
        path.as_ref(),
        aseprite::load(path.as_ref())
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

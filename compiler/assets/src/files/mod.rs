//! Art from other programs' files.

mod aseprite;
mod bitmap;
mod tiled;

pub use self::tiled::{Object, TiledMap, tiled};
pub use aseprite::aseprite;
pub use bitmap::load_picture;

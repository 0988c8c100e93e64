//! Art from other programs' files.

mod bitmap;

pub use bitmap::load_picture;

//! Pictures, fonts and maps for Vblank games, made when a ROM is built.
//!
//! Everything starts as a [`Picture`]: typed as a grid, drawn as a [`Figure`], or read from a file.
//! [`Frames`] make a sprite sheet of pictures, a [`Typeface`] a font, and a [`TileMap`] a map. Games
//! reach all of it through `vblank-kit`, which puts the results in the ROM.

// What only the importers use is left in when they are left out.
#![cfg_attr(
    not(all(feature = "aseprite", feature = "fonts", feature = "tiled")),
    allow(dead_code, unused_imports, unused_variables)
)]

mod color;
mod data;
mod files;
mod font;
mod frames;
mod map;
mod palette;
mod picture;
mod recipe;
mod records;
mod vector;

pub use color::{Color, Ramp, rgb};
pub use data::declare_palette;
pub use files::{
    Object, TiledMap, aseprite, aseprite_layer, load_bdf, load_font, load_picture, tiled,
};
pub use font::Typeface;
pub use frames::{Frames, Tag, poses};
pub use map::{Around, TileMap, Tiles};
pub use palette::{Palette, PaletteBuilder};
pub use picture::{Legend, Picture, dither, noise};
pub use recipe::{Error, Made, Search, make, read, reject};
pub use records::{Block, EDITABLE_CELLS};
pub use vector::{Figure, Joint, Paint, Point, Shape, pose_at, wave};

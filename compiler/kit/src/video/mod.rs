//! Drawing: handles to art in the ROM, and the cart code that shows it.
//!
//! On the host a handle names a recipe. On the console it is the address of what that recipe made;
//! `encoding` turns the one into the other as the ROM is built.

mod bitmap;
pub(crate) mod color;
pub(crate) mod encoding;
pub(crate) mod font;
pub(crate) mod glyphs;
mod layer;
mod map;
pub(crate) mod pen;
mod sheet;
mod slice;
mod sprites;
mod style;
mod tile_shapes;
pub(crate) mod turning;

pub use bitmap::Bitmap;
pub use color::{
    Shades, blend_ramp, cycle_ramp, fade_to, screen_size, set_backdrop, set_backdrop_lines,
    set_color, tint_ramp,
};
pub use font::Font;
pub use layer::Layer;
pub use map::{Map, Placed, Tile};
pub use pen::{Pen, Typesetter};
pub use sheet::{Animation, Drawable, Image, Sheet};
pub use slice::SheetSlice;
pub(crate) use sprites::Pose;
pub use sprites::{Batch, draw, draw_line, draw_rect};
pub use style::{Style, Viewport};
pub use vblank_assets::{
    Around, Color, Figure, Frames, Joint, Legend, Object, Paint, Palette, Picture, Point, Ramp,
    Shape, TileMap, TiledMap, Tiles, Typeface, aseprite, aseprite_layer, dither, load_bdf,
    load_font, load_picture, noise, pose_at, poses, reject, rgb, tiled, wave,
};

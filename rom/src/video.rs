//! The video hardware: where everything is in video memory, and what its bits mean.
//!
//! At each frame call the picture is made afresh from this state. It starts as the backdrop. Then
//! for each priority from 0 to 7 come the bitmap, tile layers 0, 1 and 2, and the sprite table's
//! entries in table order, each covering what came before. Zeroed memory is a valid state that
//! shows nothing. Numbers are little-endian. A pixel is a palette index, and index 0 is transparent
//! (before any palette offset is added, which wraps at 256).
//!
//! Each record has a module that holds its size and the offsets of its fields.
//! `docs/hardware.md` gives the exact arithmetic.

use crate::memory;

const VIDEO: u32 = memory::VIDEO.start;

/// `u32`: how many sprite table entries are in use. The console zeroes it as the game resumes from
/// a frame call. Any excess over [`MAX_SPRITES`] is reported as dropped.
pub const SPRITE_COUNT: u32 = VIDEO;
/// `u32`: how many of [`POINTS`] are in use. The console only zeroes it, with [`SPRITE_COUNT`].
pub const POINT_COUNT: u32 = VIDEO + 0x04;
/// `u16`: the screen's width in pixels, written by the console at power-on.
pub const SCREEN_WIDTH: u32 = VIDEO + 0x08;
/// `u16`: the screen's height in pixels, written by the console at power-on.
pub const SCREEN_HEIGHT: u32 = VIDEO + 0x0a;
/// `u8`: the palette index of the backdrop. Index 0 is a colour like any other here.
pub const BACKDROP: u32 = VIDEO + 0x0c;
/// `u32`: 0, or the address of one palette index per screen line, used instead of [`BACKDROP`].
pub const BACKDROP_LINES: u32 = VIDEO + 0x10;
/// `u32`: the bitmap's [`style`], of which the palette offset, flash, blend, priority and view apply.
pub const BITMAP_STYLE: u32 = VIDEO + 0x14;
/// `u8`: the bitmap is shown unless this is 0.
pub const BITMAP_SHOWN: u32 = VIDEO + 0x18;
/// [`FADE_COUNT`] records laid out as in [`fade`].
pub const FADES: u32 = VIDEO + 0x20;
/// [`LAYER_COUNT`] records laid out as in [`layer`].
pub const LAYERS: u32 = VIDEO + 0x40;
/// [`VIEW_COUNT`] records laid out as in [`view`].
pub const VIEWS: u32 = VIDEO + 0x100;
/// [`PALETTE_COLOURS`] words of `0x00RRGGBB`. The top byte is ignored.
pub const PALETTE: u32 = VIDEO + 0x400;
/// Room for one line-scroll table per layer, [`LINE_SCROLL_SIZE`] bytes apart.
pub const LINE_SCROLL: u32 = VIDEO + 0x800;
/// Room for [`MAX_POINTS`] polygon corners, each two `i16`s.
pub const POINTS: u32 = VIDEO + 0x2000;
/// The bitmap: [`MAX_HEIGHT`] rows of [`BITMAP_STRIDE`] pixels, in either screen mode.
pub const BITMAP: u32 = VIDEO + 0x6000;
/// The sprite table: [`MAX_SPRITES`] entries laid out as in [`sprite`].
pub const SPRITES: u32 = VIDEO + 0x1_8000;
/// Room for maps that the game changes, [`CELLS_SIZE`] bytes to divide as it likes.
pub const CELLS: u32 = VIDEO + 0x3_8000;

/// The width of the larger screen mode.
pub const MAX_WIDTH: u32 = 320;
/// The height of the larger screen mode.
pub const MAX_HEIGHT: u32 = 224;
/// Entries in the palette.
pub const PALETTE_COLOURS: u32 = 256;
/// Palette fades.
pub const FADE_COUNT: u32 = 4;
/// Tile layers.
pub const LAYER_COUNT: u32 = 3;
/// Views.
pub const VIEW_COUNT: u32 = 8;
/// Priorities. Higher ones are in front.
pub const PRIORITY_COUNT: u32 = 8;
/// Entries in the sprite table, which holds shapes too.
pub const MAX_SPRITES: u32 = 4096;
/// The greatest width or height of an image.
pub const MAX_IMAGE_SIDE: u32 = 256;
/// The most corners that one polygon has.
pub const MAX_POLYGON_POINTS: u32 = 64;
/// Corners that fit at [`POINTS`].
pub const MAX_POINTS: u32 = 4096;
/// Bytes in a polygon's corner or a line-scroll entry: `x` then `y`, both `i16`.
pub const POINT_SIZE: u32 = 4;
/// Bytes from one row of the bitmap to the next.
pub const BITMAP_STRIDE: u32 = MAX_WIDTH;
/// Bytes set aside for each table at [`LINE_SCROLL`].
pub const LINE_SCROLL_SIZE: u32 = 0x400;
/// Bytes at [`CELLS`]: 73,728 cells.
pub const CELLS_SIZE: u32 = memory::VIDEO.end() - CELLS;

/// The most pixels that the sprite table can fill in a frame. An entry costs the area of its
/// clipped bounding box; but if those do not all fit, a line, a polygon or a turned image costs only
/// what it covers. Entries are admitted in table order while they fit, decoration last, and no
/// decoration is admitted if anything else was refused. Layers and the bitmap are free.
pub const FILL_LIMIT: u32 = 3_000_000;
/// What each edge of a polygon, or of a line (which has four), adds to each row's fill cost.
pub const EDGE_FILL: u32 = 4;

const _: () = {
    assert!(FADES + FADE_COUNT * fade::SIZE <= LAYERS);
    assert!(LAYERS + LAYER_COUNT * layer::SIZE <= VIEWS);
    assert!(VIEWS + VIEW_COUNT * view::SIZE <= PALETTE);
    assert!(PALETTE + PALETTE_COLOURS * 4 <= LINE_SCROLL);
    assert!(MAX_HEIGHT * POINT_SIZE <= LINE_SCROLL_SIZE);
    assert!(LINE_SCROLL + LAYER_COUNT * LINE_SCROLL_SIZE <= POINTS);
    assert!(POINTS + MAX_POINTS * POINT_SIZE <= BITMAP);
    assert!(BITMAP + MAX_HEIGHT * BITMAP_STRIDE <= SPRITES);
    assert!(SPRITES + MAX_SPRITES * sprite::SIZE <= CELLS);
};

/// An entry of the sprite table: an image or a shape.
///
/// A plain sprite is four stores: `X`, `Y`, `STYLE` and `SOURCE`. The other fields are read only
/// when the style asks for them, so they may hold leftovers from earlier frames.
pub mod sprite {
    /// Bytes in an entry.
    pub const SIZE: u32 = 32;
    /// `i16`: where an image's pivot, a rectangle's top left, a line's start or a polygon's origin goes.
    pub const X: u32 = 0;
    /// `i16`: see [`X`].
    pub const Y: u32 = 2;
    /// `u32`: the [`style`](super::style).
    pub const STYLE: u32 = 4;
    /// `u32`: the address of an [`image`](super::image), or of a polygon's corners, which are
    /// relative to `X` and `Y` and go round either way.
    pub const SOURCE: u32 = 8;
    /// `u16`, with `TRANSFORM`: the clockwise turn about the pivot, in 65,536ths. The low four bits
    /// are ignored.
    pub const ANGLE: u32 = 12;
    /// `u16`: a line's thickness in pixels.
    pub const THICKNESS: u32 = 14;
    /// `u16`: a polygon's number of corners.
    pub const CORNERS: u32 = 14;
    /// `u16`, with `TRANSFORM`: the scale along the image's own x axis, where [`SCALE_ONE`] is 1.
    pub const SCALE_X: u32 = 16;
    /// `u16`, with `TRANSFORM`: the scale along the image's own y axis.
    pub const SCALE_Y: u32 = 18;
    /// `i16`: a rectangle's width. Zero or less draws nothing.
    pub const WIDTH: u32 = 20;
    /// `i16`: a rectangle's height.
    pub const HEIGHT: u32 = 22;
    /// `i16`: a line's last pixel, in the same coordinates as its first.
    pub const END_X: u32 = 20;
    /// `i16`: see [`END_X`].
    pub const END_Y: u32 = 22;
    /// `i16`, with `CLIP`: the left of the clip rectangle, in the same coordinates as `X`.
    pub const CLIP_X: u32 = 24;
    /// `i16`, with `CLIP`: the top of the clip rectangle.
    pub const CLIP_Y: u32 = 26;
    /// `i16`, with `CLIP`: the clip rectangle's width.
    pub const CLIP_WIDTH: u32 = 28;
    /// `i16`, with `CLIP`: the clip rectangle's height.
    pub const CLIP_HEIGHT: u32 = 30;
    /// The scale at which an image keeps its size.
    pub const SCALE_ONE: u32 = 256;
}

/// The bits of a style word. Zero is an opaque image at priority 0 in view 0.
pub mod style {
    /// An image's or layer's palette offset; a shape's palette index.
    pub const COLOUR_MASK: u32 = 0xff;
    /// Where the palette index that [`FLASH`] paints with starts.
    pub const FLASH_COLOUR_SHIFT: u32 = 8;
    /// The palette index that [`FLASH`] paints with.
    pub const FLASH_COLOUR_MASK: u32 = 0xff << FLASH_COLOUR_SHIFT;
    /// Mirrors an image left to right about its pivot, before any turn.
    pub const FLIP_X: u32 = 1 << 16;
    /// Mirrors an image top to bottom about its pivot, before any turn.
    pub const FLIP_Y: u32 = 1 << 17;
    /// Scales an image and then turns it, by the entry's scales and angle.
    pub const TRANSFORM: u32 = 1 << 18;
    /// Keeps the entry within its own clip rectangle, as well as within its view.
    pub const CLIP: u32 = 1 << 19;
    /// Paints every pixel that is not transparent in the flash colour.
    pub const FLASH: u32 = 1 << 20;
    /// Marks the entry as among the first to be dropped at the fill limit.
    pub const DECORATION: u32 = 1 << 21;
    /// Where the blend mode starts.
    pub const BLEND_SHIFT: u32 = 22;
    /// The blend mode. Each works on red, green and blue apart, after the palette and its fades.
    pub const BLEND_MASK: u32 = 3 << BLEND_SHIFT;
    /// `new`
    pub const BLEND_OPAQUE: u32 = 0;
    /// `(old + new) / 2`, rounded down.
    pub const BLEND_HALF: u32 = 1 << BLEND_SHIFT;
    /// `min(old + new, 255)`
    pub const BLEND_ADD: u32 = 2 << BLEND_SHIFT;
    /// `max(old - new, 0)`
    pub const BLEND_SUBTRACT: u32 = 3 << BLEND_SHIFT;
    /// Where the priority starts.
    pub const PRIORITY_SHIFT: u32 = 24;
    /// The priority, from 0 at the back to 7 in front.
    pub const PRIORITY_MASK: u32 = 7 << PRIORITY_SHIFT;
    /// Where the view's number starts.
    pub const VIEW_SHIFT: u32 = 27;
    /// Which [`view`](super::view) moves and clips it.
    pub const VIEW_MASK: u32 = 7 << VIEW_SHIFT;
    /// Where the kind starts.
    pub const KIND_SHIFT: u32 = 30;
    /// What a sprite table entry draws.
    pub const KIND_MASK: u32 = 3 << KIND_SHIFT;
    /// An image.
    pub const KIND_IMAGE: u32 = 0;
    /// A filled rectangle.
    pub const KIND_RECTANGLE: u32 = 1 << KIND_SHIFT;
    /// A line with square-cut ends, both of which are drawn.
    pub const KIND_LINE: u32 = 2 << KIND_SHIFT;
    /// A filled convex polygon.
    pub const KIND_POLYGON: u32 = 3 << KIND_SHIFT;
}

/// An image descriptor. It and its pixels may be anywhere in memory, and are usually in ROM.
pub mod image {
    /// Bytes in a descriptor. The last two are unused.
    pub const SIZE: u32 = 16;
    /// `u32`: the address of the top left pixel.
    pub const PIXELS: u32 = 0;
    /// `u16`: the width, up to [`MAX_IMAGE_SIDE`](super::MAX_IMAGE_SIDE).
    pub const WIDTH: u32 = 4;
    /// `u16`: the height, with the same limit.
    pub const HEIGHT: u32 = 6;
    /// `i16`: the pivot, in pixels from the left edge. It may lie outside the image.
    pub const PIVOT_X: u32 = 8;
    /// `i16`: the pivot, in pixels from the top edge.
    pub const PIVOT_Y: u32 = 10;
    /// `u16`: bytes from one row to the next: the width, unless the image is part of a larger one.
    pub const STRIDE: u32 = 12;
}

/// A view: a camera and a window, shared by everything whose style names it.
pub mod view {
    /// Bytes in a view. The last four are unused.
    pub const SIZE: u32 = 16;
    /// `i16`: the camera, which is subtracted from every x to give a place on the screen.
    pub const X: u32 = 0;
    /// `i16`: the camera's y.
    pub const Y: u32 = 2;
    /// `u16`: how many columns at the left of the screen are outside the window.
    pub const MARGIN_LEFT: u32 = 4;
    /// `u16`: how many lines at the top are outside it.
    pub const MARGIN_TOP: u32 = 6;
    /// `u16`: how many columns at the right are outside it.
    pub const MARGIN_RIGHT: u32 = 8;
    /// `u16`: how many lines at the bottom are outside it.
    pub const MARGIN_BOTTOM: u32 = 10;
}

/// A tile layer. Screen pixel `p` shows map pixel `p + camera + scroll + line scroll`.
pub mod layer {
    /// Bytes in a layer.
    pub const SIZE: u32 = 32;
    /// `u32`: the address of the map, `COLUMNS × ROWS` [`cell`](super::cell)s, row by row.
    pub const CELLS: u32 = 0;
    /// `u32`: the address of tile 1. Each tile is `TILE_SIZE²` pixels, row by row, and the next follows.
    pub const TILES: u32 = 4;
    /// `u16`: the map's width in cells.
    pub const COLUMNS: u32 = 8;
    /// `u16`: the map's height in cells.
    pub const ROWS: u32 = 10;
    /// `u8`: a tile's side, 4, 8 or 16. Any other value hides the layer.
    pub const TILE_SIZE: u32 = 12;
    /// `u8`: [`WRAP_X`] and [`WRAP_Y`]. Past an edge that does not wrap, the layer is transparent.
    pub const WRAP: u32 = 13;
    /// `u16`: [`TURNED_MARK`] if `LINE_SCROLL` is the address of a [`turn`](super::turn) for each
    /// screen line, which alone says what the line shows.
    pub const TURNED: u32 = 14;
    /// `i16`: the scroll.
    pub const SCROLL_X: u32 = 16;
    /// `i16`: see [`SCROLL_X`].
    pub const SCROLL_Y: u32 = 18;
    /// `u32`: 0, or the address of an `i16` x and y for each screen line, added to the scroll.
    pub const LINE_SCROLL: u32 = 20;
    /// `u32`: a [`style`](super::style), of which the palette offset, flash, blend, priority and view apply.
    pub const STYLE: u32 = 24;
    /// `u32`: 0, or the address of its [`extras`](super::extras).
    pub const EXTRAS: u32 = 28;
    /// The map repeats to the left and right.
    pub const WRAP_X: u8 = 1;
    /// The map repeats above and below.
    pub const WRAP_Y: u8 = 2;
    /// What tells a turned layer from whatever an older ROM left there.
    pub const TURNED_MARK: u16 = 0x4e54;
}

/// One screen line of a turned layer. Its pixel `n` shows the map at `(X, Y) + n × (STEP_X, STEP_Y)`,
/// in 65536ths of a pixel. A line whose steps are both 0 is clear.
pub mod turn {
    /// Bytes in a turn.
    pub const SIZE: u32 = 16;
    /// `i32`: where the line starts.
    pub const X: u32 = 0;
    /// `i32`: see [`X`].
    pub const Y: u32 = 4;
    /// `i32`: from each pixel to the next.
    pub const STEP_X: u32 = 8;
    /// `i32`: see [`STEP_X`].
    pub const STEP_Y: u32 = 12;
    /// The most pixels across or down a turned layer's map. A larger one is hidden.
    pub const MOST_SIDE: u32 = 32767;
}

/// The bits of a map cell, a `u32`. The three flips are Tiled's, in Tiled's places.
pub mod cell {
    /// Bytes in a cell.
    pub const SIZE: u32 = 4;
    /// The tile's number, from 1. Zero is an empty cell.
    pub const TILE_MASK: u32 = 0xffff;
    /// Where the palette offset starts.
    pub const OFFSET_SHIFT: u32 = 16;
    /// The palette offset, added to the layer's.
    pub const OFFSET_MASK: u32 = 0xff << OFFSET_SHIFT;
    /// Where the game's own bits start.
    pub const USER_SHIFT: u32 = 24;
    /// Five bits that the console never reads, for such things as "solid".
    pub const USER_MASK: u32 = 0x1f << USER_SHIFT;
    /// Swaps the tile's x and y, before the other flips.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// Mirrors the tile top to bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Mirrors the tile left to right.
    pub const FLIP_X: u32 = 1 << 31;
}

/// What a layer may have besides: cells of several tiles, parallax, and tiles that are animated.
pub mod extras {
    /// Bytes in the extras.
    pub const SIZE: u32 = 24;
    /// `u32`: [`MARKED`], or else the layer has no extras.
    pub const MARK: u32 = 0;
    /// `u8`: how many tiles wide a cell is. A cell's tiles follow each other, row by row.
    pub const SPAN_X: u32 = 4;
    /// `u8`: how many tiles high a cell is.
    pub const SPAN_Y: u32 = 5;
    /// `u8`: unless this is 0, the origin is matched with the screen's middle, not its top left.
    pub const CENTERED: u32 = 6;
    /// `i32`: how far the layer moves for each pixel that the camera does, in 65536ths.
    pub const PARALLAX_X: u32 = 8;
    /// `i32`: see [`PARALLAX_X`].
    pub const PARALLAX_Y: u32 = 12;
    /// `i16`: the point of the map that parallax does not displace.
    pub const ORIGIN_X: u32 = 16;
    /// `i16`: see [`ORIGIN_X`].
    pub const ORIGIN_Y: u32 = 18;
    /// `u32`: 0, or the address of a word for each number that a cell can hold, from 0. Each is 0,
    /// or the address of an [`animation`](super::animation).
    pub const ANIMATIONS: u32 = 20;
    /// What tells extras from whatever an older ROM left in a layer's last word.
    pub const MARKED: u32 = 0x5254_5845;
}

/// The looks that an animated tile goes round, by the frame count.
pub mod animation {
    /// `u16`: the milliseconds of each slot.
    pub const MILLIS: u32 = 0;
    /// `u16`: how many slots there are.
    pub const COUNT: u32 = 2;
    /// `u16`s: the number that the cell shows in each slot.
    pub const SLOTS: u32 = 4;
}

/// A palette fade. Fades apply in order to a copy of the palette, which itself never changes.
/// Each channel becomes `(colour × (255 - amount) + target × amount + 127) / 255`.
pub mod fade {
    /// Bytes in a fade.
    pub const SIZE: u32 = 8;
    /// `u32`: a colour, `0x00RRGGBB`; or with [`TO_TABLE`], the address of one for each index from
    /// `FIRST` to `LAST`.
    pub const TARGET: u32 = 0;
    /// `u8`: the first palette index that fades.
    pub const FIRST: u32 = 4;
    /// `u8`: the last palette index that fades.
    pub const LAST: u32 = 5;
    /// `u8`: from 0, no change, to 255, all target.
    pub const AMOUNT: u32 = 6;
    /// `u8`: `TARGET` is an address unless this is 0.
    pub const TO_TABLE: u32 = 7;
}

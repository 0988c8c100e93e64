//! Maps and their tiles.

use vblank_assets::{Object, TileMap};
use vblank_rom::video::{cell, extras};

use crate::asset::Recipe;
use crate::hardware::transmute;
use crate::math::{Rect, Vec2, xy};
use crate::{Data, cart};

/// Tiles and cells, for a [`Layer`](super::Layer) to show.
#[derive(Clone, Copy, Default)]
pub struct Map(pub(super) Option<&'static Recipe<TileMap>>);

/// What a cell holds: a tile of its map, with flips, a palette offset and flags.
#[derive(Clone, Copy, Default)]
pub struct Tile(pub(super) Option<(Map, &'static str)>);

/// Laid out by `vblank_assets::Block`.
#[derive(Data)]
pub(super) struct MapRecord {
    pub cells: &'static [u32],
    pub tiles: u32,
    pub columns: u16,
    pub rows: u16,
    pub tile_size: u8,
    pub editable: bool,
    pub extras: [u32; (extras::SIZE / 4) as usize],
    pub cell_width: u16,
    pub cell_height: u16,
    pub shapes: &'static [TileShape],
}

/// A tile's collision shapes.
#[derive(Data)]
pub(super) struct TileShape {
    /// The flags at each pixel. There are none for a tile without shapes.
    pub flags: &'static [u8],
    pub left: u16,
    pub right: u16,
    pub top: u16,
    pub bottom: u16,
}

impl Map {
    /// The tile with this symbol, name or Tiled class, for a constant. The build fails if there is none.
    pub const fn named(self, name: &'static str) -> Tile {
        Tile(Some((self, name)))
    }
}

#[cart]
impl Map {
    #[inline(always)]
    pub(super) fn record(self) -> &'static MapRecord {
        transmute(self)
    }

    /// The width in cells.
    #[inline(always)]
    pub fn columns(self) -> i32 {
        self.record().columns as i32
    }

    /// The height in cells.
    #[inline(always)]
    pub fn rows(self) -> i32 {
        self.record().rows as i32
    }

    /// A tile's width in pixels.
    #[inline(always)]
    pub fn tile_size(self) -> i32 {
        self.record().cell_width as i32
    }

    /// A tile's height in pixels.
    #[inline(always)]
    pub fn tile_height(self) -> i32 {
        self.record().cell_height as i32
    }

    /// The width and height in pixels.
    pub fn size(self) -> Vec2 {
        xy(
            self.columns() * self.tile_size(),
            self.rows() * self.tile_height(),
        )
    }

    /// What a cell held when the map was built. Outside the map is [`Tile::EMPTY`].
    #[inline(always)]
    pub fn tile(self, column: i32, row: i32) -> Tile {
        if column as u32 >= self.columns() as u32 || row as u32 >= self.rows() as u32 {
            return Tile::from_bits(0);
        }
        Tile::from_bits(self.record().cells[(row * self.columns() + column) as usize])
    }

    /// The flags that a cell had when the map was built, or 0 outside the map.
    #[inline(always)]
    pub fn flags(self, column: i32, row: i32) -> u8 {
        self.tile(column, row).flags()
    }
}

impl Tile {
    /// Nothing, with no flags.
    pub const EMPTY: Tile = Tile(None);
}

#[cart]
impl Tile {
    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Tile {
        transmute(bits)
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        transmute(self)
    }

    #[inline(always)]
    fn with(self, mask: u32, bits: u32) -> Tile {
        Tile::from_bits(self.bits() & !mask | bits & mask)
    }

    /// Its five flag bits.
    #[inline(always)]
    pub fn flags(self) -> u8 {
        ((self.bits() & cell::USER_MASK) >> cell::USER_SHIFT) as u8
    }

    /// With other flags, of which the low five bits count.
    #[inline(always)]
    pub fn with_flags(self, flags: u8) -> Tile {
        self.with(cell::USER_MASK, (flags as u32) << cell::USER_SHIFT)
    }

    /// Mirrored left to right, if `flipped`.
    #[inline(always)]
    pub fn flip_x(self, flipped: bool) -> Tile {
        self.with(cell::FLIP_X, flipped as u32 * cell::FLIP_X)
    }

    /// Mirrored top to bottom, if `flipped`.
    #[inline(always)]
    pub fn flip_y(self, flipped: bool) -> Tile {
        self.with(cell::FLIP_Y, flipped as u32 * cell::FLIP_Y)
    }

    /// With `offset` added to every pixel's palette entry.
    #[inline(always)]
    pub fn palette_offset(self, offset: u8) -> Tile {
        self.with(cell::OFFSET_MASK, (offset as u32) << cell::OFFSET_SHIFT)
    }
}

#[cart]
impl PartialEq for Tile {
    #[inline(always)]
    fn eq(&self, other: &Tile) -> bool {
        self.bits() == other.bits()
    }
}

/// Where a Tiled object is, in the kit's types, for the recipes that make tables of them.
pub trait Placed {
    /// The box round it, as the editor shows it.
    fn rect(&self) -> Rect;

    /// The corners of its polyline or polygon.
    fn path(&self) -> Vec<Vec2>;

    /// The top left of its box.
    fn position(&self) -> Vec2 {
        self.rect().pos
    }

    /// The middle of its box.
    fn center(&self) -> Vec2 {
        self.rect().center()
    }

    /// The middle of its box's bottom edge.
    fn feet(&self) -> Vec2 {
        self.rect().feet()
    }
}

/// Refuses a place that fixed point cannot hold.
#[track_caller]
fn within_reach(object: &Object, x: i32, y: i32) -> Vec2 {
    if i16::try_from(x).is_err() || i16::try_from(y).is_err() {
        object.reject("it is over 32767 pixels from the map's top left; move it nearer");
    }
    xy(x, y)
}

impl Placed for Object {
    #[track_caller]
    fn rect(&self) -> Rect {
        let (x, y, width, height) = self.bounds();
        let pos = within_reach(self, x, y);
        within_reach(self, x.saturating_add(width), y.saturating_add(height));
        let size = within_reach(self, width, height);
        Rect { pos, size }
    }

    #[track_caller]
    fn path(&self) -> Vec<Vec2> {
        let corners = self.points().iter();
        corners.map(|&(x, y)| within_reach(self, x, y)).collect()
    }
}

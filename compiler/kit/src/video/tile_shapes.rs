//! The collision shapes of a map's tiles.

use vblank_data::{Constant, Data, Encoder, Form, Problem, Type};
use vblank_rom::video::cell;

use super::map::TileShape;
use super::{Layer, Map, Tile};
use crate::cart;
use crate::hardware::transmute;
use crate::math::{Rect, Vec2};

/// The mask of a cell's tile number. Encoding it is how the build learns that shapes are read.
#[derive(Clone, Copy)]
struct NumberMask;

const NUMBER_MASK: NumberMask = NumberMask;

#[derive(Default)]
struct AreRead(bool);

impl Data for NumberMask {
    fn __form() -> Form {
        Form::Handle(Type::of::<u32>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        encoder.shared::<AreRead>().0 = true;
        Constant::Word(cell::TILE_MASK)
    }

    fn __blank() -> Self {
        NumberMask
    }
}

/// Fails the build if no cart code turns out to read any tile's shapes.
pub(super) fn refuse_if_unread(encoder: &mut Encoder, problem: Problem) {
    encoder.finally(|encoder| {
        if !encoder.shared::<AreRead>().0 {
            encoder.errors.push(problem);
        }
    });
}

#[cart]
impl Map {
    /// The flags at a point: those of its cell, but only inside the tile's collision shapes if it
    /// has any.
    pub fn flags_at(self, point: Vec2) -> u8 {
        let (column, row) = self.cell_at(point);
        self.flags_in(self.tile(column, row), column, row, point)
    }

    /// The box round the collision shapes of a cell, or the whole cell if its tile has none.
    pub fn shape_box(self, column: i32, row: i32) -> Rect {
        self.box_of(self.tile(column, row), column, row)
    }

    #[inline(always)]
    fn cell_at(self, point: Vec2) -> (i32, i32) {
        // A point above or left of the map wraps round to a cell far beyond it.
        let column = point.x.floor() as u32 / self.tile_size() as u32;
        (
            column as i32,
            (point.y.floor() as u32 / self.tile_height() as u32) as i32,
        )
    }

    #[inline(always)]
    fn shape_of(self, tile: Tile) -> Option<&'static TileShape> {
        let mask: u32 = transmute(NUMBER_MASK);
        let (shapes, number) = (self.record().shapes, (tile.bits() & mask) as usize);
        if number >= shapes.len() || shapes[number].flags.is_empty() {
            return None;
        }
        Some(&shapes[number])
    }

    fn flags_in(self, tile: Tile, column: i32, row: i32, point: Vec2) -> u8 {
        let Some(shape) = self.shape_of(tile) else {
            return tile.flags();
        };
        let (width, height) = (self.tile_size(), self.tile_height());
        let (mut x, mut y) = (
            point.x.floor() - column * width,
            point.y.floor() - row * height,
        );
        if tile.bits() & cell::FLIP_X != 0 {
            x = width - 1 - x;
        }
        if tile.bits() & cell::FLIP_Y != 0 {
            y = height - 1 - y;
        }
        shape.flags[(y * width + x) as usize] & tile.flags()
    }

    fn box_of(self, tile: Tile, column: i32, row: i32) -> Rect {
        let (width, height) = (self.tile_size(), self.tile_height());
        let Some(shape) = self.shape_of(tile) else {
            return Rect::new(column * width, row * height, width, height);
        };
        let (left, right) = (shape.left as i32, shape.right as i32);
        let (top, bottom) = (shape.top as i32, shape.bottom as i32);
        let x = if tile.bits() & cell::FLIP_X != 0 {
            width - right
        } else {
            left
        };
        let y = if tile.bits() & cell::FLIP_Y != 0 {
            height - bottom
        } else {
            top
        };
        Rect::new(
            column * width + x,
            row * height + y,
            right - left,
            bottom - top,
        )
    }
}

#[cart]
impl Layer {
    /// As [`Map::flags_at`], for what the layer holds now.
    pub fn flags_at(self, point: Vec2) -> u8 {
        let Some(map) = self.map() else {
            return 0;
        };
        let (column, row) = map.cell_at(point);
        map.flags_in(self.tile(column, row), column, row, point)
    }

    /// As [`Map::shape_box`], for what the layer holds now.
    pub fn shape_box(self, column: i32, row: i32) -> Rect {
        match self.map() {
            Some(map) => map.box_of(self.tile(column, row), column, row),
            None => Rect::new(0, 0, 0, 0),
        }
    }
}

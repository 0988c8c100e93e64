//! Laying a map out for the ROM.

use vblank_rom::art::{MAP_EXTRAS, kind};
use vblank_rom::video::{self, cell, extras};

use super::Block;
use crate::map::IN_SHAPE;
use crate::{PaletteBuilder, TileMap};

/// How many cells of editable maps video memory holds.
pub const EDITABLE_CELLS: usize = (video::CELLS_SIZE / cell::SIZE) as usize;

/// After the extras come a cell's `u16` width and height, and a list of shapes by tile number.
const CELL_SIZE_AT: usize = MAP_EXTRAS + extras::SIZE as usize;
const SHAPES_AT: usize = CELL_SIZE_AT + 4;
const MAP_SIZE: usize = SHAPES_AT + 8;
/// A list of each pixel's flags, which is empty for a plain tile, and a box of four `u16`s.
const SHAPE_SIZE: usize = 16;

const fn extra(field: u32) -> usize {
    MAP_EXTRAS + field as usize
}

impl Block {
    /// Lays out a map and its tiles.
    pub fn map(name: &str, map: &TileMap, palette: &mut PaletteBuilder) -> Result<Block, String> {
        let (columns, rows, count) = (map.columns(), map.rows(), map.cells().len());
        let across = columns as i64 * map.tile_size() as i64;
        let down = rows as i64 * map.tile_height() as i64;
        if across.max(down) > i16::MAX.into() {
            return Err(format!(
                "the map {name} is {across}×{down} pixels, and a position cannot pass 32767; split \
                 it into several maps"
            ));
        }
        if map.is_editable() && count > EDITABLE_CELLS {
            return Err(format!(
                "video memory is full: the editable map {name} is {columns}×{rows}, or {count} \
                 cells, and there is room for {EDITABLE_CELLS}; shrink it, use larger tiles, or \
                 leave it in the ROM by dropping `.editable()`"
            ));
        }
        let mut block = Block::new(kind::MAP, MAP_SIZE);
        let cells: Vec<u8> = map.cells().iter().flat_map(|c| c.to_le_bytes()).collect();
        let cells = block.append(&cells);
        block.set_list(0, cells, count);

        // Each of the map's tiles is composed of the largest of the console's that divide it.
        let (width, height) = (map.tile_size() as usize, map.tile_height() as usize);
        let divides = |side: &usize| width % side == 0 && height % side == 0;
        let side = [16, 8].into_iter().find(divides).unwrap_or(4);
        let span = [width / side, height / side];
        if map.has_blended {
            palette.note_blended(name);
        }
        let mut pixels = Vec::new();
        for tile in palette.index(name, map.tiles())? {
            for part in 0..span[0] * span[1] {
                let corner = (part / span[0] * width + part % span[0]) * side;
                (0..side).for_each(|line| pixels.extend(&tile[corner + line * width..][..side]));
            }
        }
        let tiles = block.append(&pixels);
        block.pointers.push((8, tiles));
        block.set(12, (columns as u16).to_le_bytes());
        block.set(14, (rows as u16).to_le_bytes());
        block.set(16, [side as u8, map.is_editable().into()]);
        block.set(CELL_SIZE_AT, (width as u16).to_le_bytes());
        block.set(CELL_SIZE_AT + 2, (height as u16).to_le_bytes());
        block.set_extras(map, span.map(|tiles| tiles as u8));
        block.set_shapes(map);
        Ok(block)
    }

    fn set_extras(&mut self, map: &TileMap, span: [u8; 2]) {
        let is_animated = map.traits.iter().any(|traits| !traits.slots.is_empty());
        if span == [1, 1] && map.parallax.is_none() && !is_animated {
            return;
        }
        self.set(extra(extras::MARK), extras::MARKED.to_le_bytes());
        self.set(extra(extras::SPAN_X), span);
        let factor = map.parallax.map_or([1.0; 2], |parallax| parallax.factor);
        for (field, factor) in [extras::PARALLAX_X, extras::PARALLAX_Y]
            .into_iter()
            .zip(factor)
        {
            self.set(
                extra(field),
                ((factor * 65536.0).round() as i32).to_le_bytes(),
            );
        }
        if let Some([x, y]) = map.parallax.and_then(|parallax| parallax.origin) {
            self.set(extra(extras::CENTERED), [1]);
            self.set(extra(extras::ORIGIN_X), x.to_le_bytes());
            self.set(extra(extras::ORIGIN_Y), y.to_le_bytes());
        }
        if is_animated {
            let table = self.append(&vec![0; 4 * (1 + map.traits.len())]);
            self.pointers.push((extra(extras::ANIMATIONS), table));
            for (number, traits) in (1..).zip(&map.traits).filter(|it| !it.1.slots.is_empty()) {
                let head = [traits.slot_millis, traits.slots.len() as u16];
                let halves = head.iter().chain(&traits.slots);
                let start =
                    self.append(&halves.flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
                self.pointers.push((table + 4 * number, start));
            }
        }
    }

    fn set_shapes(&mut self, map: &TileMap) {
        if !map.has_shapes() {
            return;
        }
        let (count, width) = (1 + map.traits.len(), map.tile_size() as usize);
        let table = self.append(&vec![0; SHAPE_SIZE * count]);
        self.set_list(SHAPES_AT, table, count);
        for (number, traits) in (1..).zip(&map.traits).filter(|it| !it.1.shape.is_empty()) {
            let (at, start) = (table + SHAPE_SIZE * number, self.append(&traits.shape));
            self.set_list(at, start, traits.shape.len());
            let inside = (0..)
                .zip(&traits.shape)
                .filter(|&(_, flags)| flags & IN_SHAPE != 0);
            for (field, along) in [
                (
                    8,
                    inside.clone().map(|(i, _)| i % width).collect::<Vec<_>>(),
                ),
                (12, inside.map(|(i, _)| i / width).collect()),
            ] {
                let first = along.iter().min().map_or(0, |&first| first);
                let end = along.iter().max().map_or(0, |last| last + 1);
                self.set(at + field, (first as u16).to_le_bytes());
                self.set(at + field + 2, (end as u16).to_le_bytes());
            }
        }
    }
}

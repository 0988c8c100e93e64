//! The three tile layers.

use vblank_assets::EDITABLE_CELLS;
use vblank_rom::art::MAP_EXTRAS;
use vblank_rom::video::{self, cell, layer};

use super::{Map, Style, Tile};
use crate::hardware::{address_of, copy_to, largest_editable_map, read, transmute, write};
use crate::math::Vec2;
use crate::{Data, cart};

/// Of the bytes for editable maps, less those for turned layers' tables.
const THIRD: u32 = (super::turning::TABLES - video::CELLS) / video::LAYER_COUNT;

/// A tile layer. What is set on it lasts until it is changed.
#[derive(Data, Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub(super) number: u32,
}

impl Layer {
    /// Layer 0.
    pub const BACK: Layer = Layer { number: 0 };
    /// Layer 1, which covers layer 0 at the same priority.
    pub const MIDDLE: Layer = Layer { number: 1 };
    /// Layer 2, which covers both at the same priority.
    pub const FRONT: Layer = Layer { number: 2 };
    /// All three, from the back.
    pub const ALL: [Layer; 3] = [Layer::BACK, Layer::MIDDLE, Layer::FRONT];
}

#[cart]
impl Layer {
    #[inline(always)]
    pub(super) fn field(self, offset: u32) -> u32 {
        video::LAYERS + self.number * layer::SIZE + offset
    }

    /// Shows a map, unscrolled and not repeating. An editable map starts afresh.
    pub fn show(self, map: Map, style: Style) {
        self.hide();
        let map = map.record();
        let mut cells = address_of(&map.cells[0]);
        if map.editable {
            let count = map.cells.len().min(EDITABLE_CELLS);
            // In most games every map fits a third of the room, and no search is charged for.
            cells = match largest_editable_map([]) <= THIRD / cell::SIZE {
                true => video::CELLS + self.number * THIRD,
                false => find_room(count as u32 * cell::SIZE),
            };
            copy_to(cells, &map.cells[..count]);
        }
        write(self.field(layer::CELLS), cells);
        write(self.field(layer::TILES), map.tiles);
        write(self.field(layer::COLUMNS), map.columns);
        write(self.field(layer::ROWS), map.rows);
        write(self.field(layer::TILE_SIZE), map.tile_size);
        write(self.field(layer::EXTRAS), address_of(&map.extras));
        self.set_style(style);
    }

    /// Empties the layer.
    pub fn hide(self) {
        write(self.field(0), [0u32; (layer::SIZE / 4) as usize]);
    }

    /// Changes the priority, viewport, blend, flash and palette offset.
    #[inline(always)]
    pub fn set_style(self, style: Style) {
        write(self.field(layer::STYLE), style.bits);
    }

    /// Makes the map repeat across, down, both or neither.
    pub fn repeat(self, across: bool, down: bool) {
        let bits = (across as u8 * layer::WRAP_X) | (down as u8 * layer::WRAP_Y);
        write(self.field(layer::WRAP), bits);
    }

    /// Puts this point of the map at the viewport's origin.
    pub fn scroll(self, to: Vec2) {
        write(self.field(layer::SCROLL_X), to.x.floor() as i16);
        write(self.field(layer::SCROLL_Y), to.y.floor() as i16);
    }

    /// Adds `offset(line)` to the scroll on each line of the screen: ripples, or bands of parallax.
    #[track_caller]
    pub fn scroll_lines(self, mut offset: impl FnMut(i32) -> Vec2) {
        let table = video::LINE_SCROLL + self.number * video::LINE_SCROLL_SIZE;
        write(self.field(layer::LINE_SCROLL), table);
        write(self.field(layer::TURNED), 0u16);
        for line in 0..(read::<u16>(video::SCREEN_HEIGHT) as u32).min(video::MAX_HEIGHT) {
            let by = offset(line as i32);
            let pair = [by.x.floor() as i16, by.y.floor() as i16];
            write(table + line * video::POINT_SIZE, pair);
        }
    }

    /// Undoes [`Layer::scroll_lines`], and any turning.
    pub fn straighten(self) {
        write(self.field(layer::LINE_SCROLL), 0u32);
        write(self.field(layer::TURNED), 0u16);
    }

    /// The width of its map in cells.
    #[inline(always)]
    pub fn columns(self) -> i32 {
        read::<u16>(self.field(layer::COLUMNS)) as i32
    }

    /// The height of its map in cells.
    #[inline(always)]
    pub fn rows(self) -> i32 {
        read::<u16>(self.field(layer::ROWS)) as i32
    }

    /// The width of its tiles in pixels.
    #[inline(always)]
    pub fn tile_size(self) -> i32 {
        match self.map() {
            Some(map) => map.tile_size(),
            None => 0,
        }
    }

    /// The map that it was last given, whose record holds its extras.
    #[inline(always)]
    pub(super) fn map(self) -> Option<Map> {
        match read::<u32>(self.field(layer::EXTRAS)) {
            0 => None,
            extras => Some(transmute(extras - MAP_EXTRAS as u32)),
        }
    }

    #[inline(always)]
    fn cell_address(self, column: i32, row: i32) -> Option<u32> {
        let (column, row, columns) = (column as u32, row as u32, self.columns() as u32);
        if column >= columns || row >= self.rows() as u32 {
            return None;
        }
        Some(read::<u32>(self.field(layer::CELLS)) + (row * columns + column) * cell::SIZE)
    }

    /// What is in a cell now. Outside the map is [`Tile::EMPTY`].
    #[inline(always)]
    pub fn tile(self, column: i32, row: i32) -> Tile {
        match self.cell_address(column, row) {
            Some(address) => Tile::from_bits(read::<u32>(address)),
            None => Tile::from_bits(0),
        }
    }

    /// The flags of what is in a cell now, or 0 outside the map.
    #[inline(always)]
    pub fn flags(self, column: i32, row: i32) -> u8 {
        self.tile(column, row).flags()
    }

    /// Changes a cell of an editable map to one of that map's tiles. Outside the map it does nothing.
    #[track_caller]
    pub fn set(self, column: i32, row: i32, tile: Tile) {
        if let Some(address) = self.cell_address(column, row) {
            assert!(
                address < video::CELLS + video::CELLS_SIZE,
                "this map is read-only: add .editable() to its recipe"
            );
            write(address, tile.bits());
        }
    }

    /// Where its cells start and end in video memory. A map in ROM takes none.
    pub(super) fn room_taken(self) -> (u32, u32) {
        let start = read::<u32>(self.field(layer::CELLS));
        if start.wrapping_sub(video::CELLS) >= video::CELLS_SIZE {
            return (video::CELLS, video::CELLS);
        }
        let cells = (self.columns() * self.rows()) as u32;
        (start, start + cells * cell::SIZE)
    }
}

/// The first gap in video memory that holds `size` bytes of cells. Every gap starts where a layer's
/// cells end, or at the very start, which is where those of the layer being replaced now "end".
#[cart]
fn find_room(size: u32) -> u32 {
    let back = Layer::BACK.room_taken();
    let middle = Layer::MIDDLE.room_taken();
    let front = Layer::FRONT.room_taken();
    let taken = [back, middle, front];
    let limit = match Layer::ALL.iter().any(|each| each.is_turned()) {
        true => super::turning::TABLES,
        false => video::CELLS + video::CELLS_SIZE,
    };
    let mut best = u32::MAX;
    for (_, start) in taken {
        let end = start + size;
        let free = taken.iter().all(|other| other.1 <= start || end <= other.0);
        if free && end <= limit {
            best = best.min(start);
        }
    }
    if best == u32::MAX {
        crate::log!(
            "this map has {} cells; BACK holds {}, MIDDLE {} and FRONT {}, of {}",
            size / cell::SIZE,
            (back.1 - back.0) / cell::SIZE,
            (middle.1 - middle.0) / cell::SIZE,
            (front.1 - front.0) / cell::SIZE,
            (limit - video::CELLS) / cell::SIZE
        );
        panic!("video memory is full of editable maps (see the log): hide a layer first");
    }
    best
}

//! The bitmap and the tile layers.

use super::canvas::{Ink, PITCH, Span, Target, mask, place, span_of};
use super::extras::Extras;
use super::geometry::{Area, Point};
use super::images::Block;
use super::scene::{Scene, View};
use super::style::Style;
use crate::memory::{Memory, Record};
use std::array;
use std::ops::Range;
use vblank_rom::video::{BITMAP, BITMAP_STRIDE, MAX_HEIGHT, POINT_SIZE, cell, layer};

#[inline(never)]
pub(super) fn draw_bitmap(style: Style, scene: &Scene, memory: &Memory, target: &mut impl Target) {
    let View { camera, window } = scene.view(style);
    let bitmap = Block {
        pixels: memory.bytes_from(BITMAP),
        stride: BITMAP_STRIDE as usize,
        extent: Area::new(
            -camera.x,
            -camera.y,
            BITMAP_STRIDE as i32,
            MAX_HEIGHT as i32,
        ),
        flip_x: false,
        flip_y: false,
    };
    let area = bitmap.extent.within(window);
    if !area.is_empty() {
        bitmap.draw(area, style.ink(0), target);
    }
}

#[inline(never)]
pub(super) fn draw_tiles(record: Record, scene: &Scene, memory: &Memory, target: &mut impl Target) {
    let style = Style(record.word(layer::STYLE));
    let View { camera, window } = scene.view(style);
    let extras = Extras::at(record.word(layer::EXTRAS), memory);
    let (camera, span) = match &extras {
        Some(extras) => (extras.camera(camera, scene.screen), extras.span),
        None => (camera, Point { x: 1, y: 1 }),
    };
    let layer = Layer {
        extras,
        span,
        cells: memory.bytes_from(record.word(layer::CELLS)).as_chunks().0,
        tiles: memory.bytes_from(record.word(layer::TILES)),
        line_scroll: Record(memory.bytes_from(record.word(layer::LINE_SCROLL))),
        columns: record.unsigned(layer::COLUMNS) * span.x,
        rows: record.unsigned(layer::ROWS) * span.y,
        wrap: record.byte(layer::WRAP),
        scroll: Point {
            x: camera.x + record.signed(layer::SCROLL_X),
            y: camera.y + record.signed(layer::SCROLL_Y),
        },
        window,
        style,
    };
    if layer.columns == 0 || layer.rows == 0 || window.is_empty() {
        return;
    }
    match record.byte(layer::TILE_SIZE) {
        4 => layer.draw::<4>(target),
        8 => layer.draw::<8>(target),
        16 => layer.draw::<16>(target),
        _ => {}
    }
}

struct Layer<'a> {
    cells: &'a [[u8; cell::SIZE as usize]],
    tiles: &'a [u8],
    /// Empty if there is none, as address 0 is unmapped.
    line_scroll: Record<'a>,
    extras: Option<Extras<'a>>,
    /// The tiles across and down a cell.
    span: Point,
    /// Of tiles, as are the rows.
    columns: i32,
    rows: i32,
    wrap: u8,
    scroll: Point,
    window: Area,
    style: Style,
}

/// Lines of the screen that scroll together and show one row of cells.
struct Band {
    top: i32,
    /// The map's x at the window's left edge.
    map_x: i32,
    row: i32,
    /// The lines of each tile that show.
    lines: Range<usize>,
}

impl Layer<'_> {
    fn draw<const N: usize>(&self, target: &mut impl Target) {
        let (size, window) = (N as i32, self.window);
        let scroll_of = |y: i32| {
            let at = y as u32 * POINT_SIZE;
            (self.line_scroll.signed(at), self.line_scroll.signed(at + 2))
        };
        let mut top = window.top;
        while top < window.bottom {
            let scroll = scroll_of(top);
            let map_y = top + self.scroll.y + scroll.1;
            let line = map_y.rem_euclid(size);
            let below = top + 1..window.bottom.min(top + size - line);
            let height = 1 + below.take_while(|&y| scroll_of(y) == scroll).count();
            let mut row = map_y.div_euclid(size);
            if self.wrap & layer::WRAP_Y != 0 {
                row = row.rem_euclid(self.rows);
            }
            if (0..self.rows).contains(&row) {
                let band = Band {
                    top,
                    map_x: window.left + self.scroll.x + scroll.0,
                    row,
                    lines: line as usize..line as usize + height,
                };
                self.draw_band::<N>(&band, target);
            }
            top += height as i32;
        }
    }

    fn draw_band<const N: usize>(&self, band: &Band, target: &mut impl Target) {
        let (size, window) = (N as i32, self.window);
        let wraps = self.wrap & layer::WRAP_X != 0;
        let row_cells = (self.columns / self.span.x) as usize;
        let row_start = (band.row / self.span.y) as usize * row_cells;
        let cells = self.cells.get(row_start..).unwrap_or_default();
        let cells = &cells[..cells.len().min(row_cells)];
        let tile_lines = self.tiles.as_chunks::<N>().0;
        let tiles = tile_lines.as_chunks::<N>().0;
        let mut column = band.map_x.div_euclid(size);
        if wraps {
            column = column.rem_euclid(self.columns);
        }
        for x in (window.left - band.map_x.rem_euclid(size)..window.right).step_by(N) {
            let (cell, number) = match &self.extras {
                Some(extras) => (extras.tile(cells, column, band.row)).unwrap_or((0, usize::MAX)),
                None => {
                    // A negative column becomes a huge index, and so does the empty tile.
                    let found = cells.get(column as usize);
                    let cell = found.map_or(0, |bytes| u32::from_le_bytes(*bytes));
                    (cell, ((cell & cell::TILE_MASK) as usize).wrapping_sub(1))
                }
            };
            if let Some(tile) = tiles.get(number) {
                let mask = mask(window.left - x..window.right - x);
                let ink = self.style.ink((cell >> cell::OFFSET_SHIFT) as u8);
                let at = place(x, band.top);
                draw_tile(tile, cell, band.lines.clone(), (at, mask, ink), target);
            }
            column += 1;
            if wraps && column == self.columns {
                column = 0;
            }
        }
    }
}

#[inline(always)]
fn draw_tile<const N: usize>(
    tile: &[[u8; N]; N],
    cell: u32,
    lines: Range<usize>,
    (at, mask, ink): (usize, Span, Ink),
    target: &mut impl Target,
) {
    let places = (0..N).map(|line| at.wrapping_add(line * PITCH));
    if cell & (cell::FLIP_X | cell::FLIP_Y | cell::FLIP_DIAGONAL) == 0 {
        return target.put_rows(at, &tile[lines], mask, ink);
    }
    for (line, at) in lines.zip(places) {
        let flipped = cell & cell::FLIP_Y != 0;
        let line = if flipped { N - 1 - line } else { line };
        let mut pixels = match cell & cell::FLIP_DIAGONAL {
            0 => tile[line],
            _ => array::from_fn(|lane| tile[lane][line]),
        };
        if cell & cell::FLIP_X != 0 {
            pixels.reverse();
        }
        target.put::<N>(at, span_of(&pixels) & mask, ink);
    }
}

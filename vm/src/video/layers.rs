//! The bitmap and the tile layers.

use super::canvas::{PITCH, Target, place};
use super::extras::Extras;
use super::geometry::{Area, Point};
use super::images::Block;
use super::scene::{Scene, View};
use super::span::{Ink, Span, mask, span_of};
use super::style::Style;
use crate::memory::{Memory, Record};
use fearless_simd::prelude::*;
use std::array;
use std::hint::black_box;
use std::ops::Range;
use vblank_rom::video::{BITMAP, BITMAP_STRIDE, MAX_HEIGHT, MAX_WIDTH, POINT_SIZE, cell, layer};

const FLIPS: u32 = cell::FLIP_X | cell::FLIP_Y | cell::FLIP_DIAGONAL;

#[inline(always)]
pub(super) fn draw_bitmap<S: Simd>(
    style: Style,
    scene: &Scene,
    memory: &Memory,
    target: &mut impl Target<S>,
) {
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

#[inline(always)]
pub(super) fn draw_tiles<S: Simd>(
    record: Record,
    scene: &Scene,
    memory: &Memory,
    target: &mut impl Target<S>,
) {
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
        size @ (4 | 8 | 16) if record.unsigned(layer::TURNED) == layer::TURNED_MARK.into() => {
            layer.draw_turned(size.into(), target)
        }
        4 => layer.draw::<S, 4>(target),
        8 => layer.draw::<S, 8>(target),
        16 => layer.draw::<S, 16>(target),
        _ => {}
    }
}

pub(super) struct Layer<'a> {
    pub cells: &'a [[u8; cell::SIZE as usize]],
    pub tiles: &'a [u8],
    /// Empty if there is none, as address 0 is unmapped.
    pub line_scroll: Record<'a>,
    pub extras: Option<Extras<'a>>,
    /// The tiles across and down a cell.
    pub span: Point,
    /// Of tiles, as are the rows.
    pub columns: i32,
    pub rows: i32,
    pub wrap: u8,
    pub scroll: Point,
    pub window: Area,
    pub style: Style,
}

/// Lines of the screen that scroll together and show one row of cells.
struct Band {
    /// The map's x at the window's left edge.
    map_x: i32,
    row: i32,
    /// The lines of each tile that show.
    lines: Range<usize>,
}

/// A tile that shows in a band.
#[derive(Clone, Copy, Default)]
struct Shown {
    x: i32,
    cell: u32,
    /// From 0.
    number: usize,
}

/// Room for the smallest tiles, with a part of one at each end.
const MOST_SHOWN: usize = MAX_WIDTH as usize / 4 + 2;
type Row = [Shown; MOST_SHOWN];

impl Layer<'_> {
    #[inline(always)]
    fn draw<S: Simd, const N: usize>(&self, target: &mut impl Target<S>) {
        let (window, style) = (self.window, self.style);
        let tiles = self.tiles.as_chunks::<N>().0.as_chunks::<N>().0;
        let mut row = [Shown::default(); _];
        let mut top = window.top;
        while top < window.bottom {
            let band = self.band::<N>(top);
            let is_plain = style.ink(0).changes_nothing() && band.lines.len() == N;
            let shown = self.shown::<N>(&band, &mut row);
            // Every line may show other tiles. Reading them first lets the cache misses overlap.
            if band.lines.len() < N {
                let found = shown.iter().filter_map(|it| tiles.get(it.number));
                black_box(found.fold(0, |all, tile| all ^ tile[0][0] ^ tile[N - 1][N - 1]));
            }
            for &Shown { x, cell, number } in shown {
                let Some(tile) = tiles.get(number) else {
                    continue;
                };
                let (at, lanes) = (place(x, top), window.left - x..window.right - x);
                let is_whole = lanes.start <= 0 && lanes.end >= N as i32;
                if is_plain && is_whole && cell & (FLIPS | cell::OFFSET_MASK) == 0 {
                    target.put_rows(at, tile, Span::splat(target.simd(), 0xff), Ink::PLAIN);
                } else {
                    let ink = style.ink((cell >> cell::OFFSET_SHIFT) as u8);
                    let mask = mask(target.simd(), lanes);
                    draw_tile(tile, cell, band.lines.clone(), (at, mask, ink), target);
                }
            }
            top += band.lines.len() as i32;
        }
    }

    #[inline(never)]
    fn band<const N: usize>(&self, top: i32) -> Band {
        let (size, window) = (N as i32, self.window);
        let scroll_of = |y: i32| {
            let at = y as u32 * POINT_SIZE;
            (self.line_scroll.signed(at), self.line_scroll.signed(at + 2))
        };
        let scroll = scroll_of(top);
        let map_y = top + self.scroll.y + scroll.1;
        let line = map_y.rem_euclid(size);
        let below = top + 1..window.bottom.min(top + size - line);
        let height = 1 + match self.line_scroll.0 {
            [] => below.len(),
            _ => below.take_while(|&y| scroll_of(y) == scroll).count(),
        };
        let mut row = map_y.div_euclid(size);
        if self.wrap & layer::WRAP_Y != 0 {
            row = row.rem_euclid(self.rows);
        }
        Band {
            map_x: window.left + self.scroll.x + scroll.0,
            row,
            lines: line as usize..line as usize + height,
        }
    }

    /// The tiles of a band that are not empty. Listing them first spares the host a guess at each.
    #[inline(never)]
    fn shown<'r, const N: usize>(&self, band: &Band, row: &'r mut Row) -> &'r [Shown] {
        if !(0..self.rows).contains(&band.row) {
            return &[];
        }
        let (size, window) = (N as i32, self.window);
        let row_cells = (self.columns / self.span.x) as usize;
        let row_start = (band.row / self.span.y) as usize * row_cells;
        let cells = self.cells.get(row_start..).unwrap_or_default();
        let cells = &cells[..cells.len().min(row_cells)];
        let (mut column, mut wraps_at) = (band.map_x.div_euclid(size), i32::MIN);
        if self.wrap & layer::WRAP_X != 0 {
            (column, wraps_at) = (column.rem_euclid(self.columns), self.columns);
        }
        let (mut x, mut count) = (window.left - band.map_x.rem_euclid(size), 0);
        while x < window.right {
            let (cell, number) = match &self.extras {
                Some(extras) => (extras.tile(cells, column, band.row)).unwrap_or((0, usize::MAX)),
                None => {
                    // A negative column becomes a huge index, and so does the empty tile.
                    let found = cells.get(column as usize);
                    let cell = found.map_or(0, |bytes| u32::from_le_bytes(*bytes));
                    (cell, ((cell & cell::TILE_MASK) as usize).wrapping_sub(1))
                }
            };
            row[count] = Shown { x, cell, number };
            count += usize::from(number != usize::MAX);
            column = if column + 1 == wraps_at {
                0
            } else {
                column + 1
            };
            x += size;
        }
        match &self.extras {
            Some(extras) => number_tiles(&mut row[..count], extras),
            None => &row[..count],
        }
    }
}

/// Turns the number of each tile within its cell to that among all tiles, and drops the empty ones.
fn number_tiles<'r>(row: &'r mut [Shown], extras: &Extras) -> &'r [Shown] {
    let cells = &mut [0; MOST_SHOWN][..row.len()];
    for (cell, shown) in cells.iter_mut().zip(&*row) {
        *cell = shown.cell;
    }
    extras.animate::<MOST_SHOWN>(cells);
    let (cell_tiles, mut count) = ((extras.span.x * extras.span.y) as usize, 0);
    for (index, cell) in cells.iter().enumerate() {
        let (look, shown) = ((cell & cell::TILE_MASK) as usize, row[index]);
        let number = look.saturating_sub(1) * cell_tiles + shown.number;
        row[count] = Shown { number, ..shown };
        count += usize::from(look != 0);
    }
    &row[..count]
}

#[inline(always)]
fn draw_tile<S: Simd, const N: usize>(
    tile: &[[u8; N]; N],
    cell: u32,
    lines: Range<usize>,
    (at, mask, ink): (usize, Span<S>, Ink),
    target: &mut impl Target<S>,
) {
    let places = (0..N).map(|line| at.wrapping_add(line * PITCH));
    if cell & FLIPS == 0 {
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
        target.put::<N>(at, span_of(target.simd(), &pixels) & mask, ink);
    }
}

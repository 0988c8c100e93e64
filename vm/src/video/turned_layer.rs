//! Tile layers that are turned and scaled, line by line.

use super::canvas::{Target, place};
use super::layers::Layer;
use super::span::{Ink, SPAN, Span, mask, span_of};
use fearless_simd::{prelude::*, u32x16};
use vblank_rom::video::{cell, layer, turn};

const FRACTION_BITS: u32 = 16;

/// One coordinate of the map, for a span's pixels.
struct Axis<S: Simd> {
    places: u32x16<S>,
    /// From one span to the next.
    stride: u32,
    /// Where it starts over, or 0 where that is 2³².
    period: u32,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(simd: S, [start, step]: [u32; 2], column: i32, period: u32) -> Self {
        let reduced = |place: i64| place.checked_rem_euclid(period.into()).unwrap_or(place) as u32;
        let (start, step) = (i64::from(start as i32), i64::from(step as i32));
        let (mut places, short_step) = (
            [reduced(start + step * i64::from(column)); SPAN],
            reduced(step),
        );
        for lane in 1..SPAN {
            let sum = places[lane - 1].wrapping_add(short_step);
            places[lane] = sum.min(sum.wrapping_sub(period));
        }
        Self {
            places: u32x16::load_array(simd, places),
            stride: reduced(step * SPAN as i64),
            period,
        }
    }

    /// The pixels of this span, and then moves to the next.
    #[inline(always)]
    fn take(&mut self) -> u32x16<S> {
        let (pixels, sums) = (self.places >> FRACTION_BITS, self.places + self.stride);
        self.places = sums.min(sums - self.period);
        pixels
    }
}

/// Divides numbers under 2¹³ by one under 2⁸, and gives the remainders too.
#[inline(always)]
fn divide<S: Simd>(numbers: u32x16<S>, divisor: u32, reciprocal: u32) -> [u32x16<S>; 2] {
    if divisor == 1 {
        return [numbers, u32x16::splat(numbers.simd, 0)];
    }
    let estimate = (numbers * reciprocal) >> RECIPROCAL_BITS;
    let is_short = (numbers - estimate * divisor).simd_ge(divisor);
    let quotients = is_short.select(estimate + 1, estimate);
    [quotients, numbers - quotients * divisor]
}

const RECIPROCAL_BITS: u32 = 18;

impl Layer<'_> {
    /// Draws it with tiles that are `size` pixels a side.
    #[inline(always)]
    pub(super) fn draw_turned<S: Simd>(&self, size: u32, target: &mut impl Target<S>) {
        let (simd, window, shift) = (target.simd(), self.window, size.ilog2());
        let sides = [self.columns, self.rows].map(|tiles| tiles as u32 * size);
        if sides.iter().any(|&side| side > turn::MOST_SIDE) {
            return;
        }
        let period =
            |side: u32, flag: u8| (u32::from(self.wrap & flag != 0) * side) << FRACTION_BITS;
        let periods = [
            period(sides[0], layer::WRAP_X),
            period(sides[1], layer::WRAP_Y),
        ];
        let (span_x, span_y) = (self.span.x as u32, self.span.y as u32);
        let [by_x, by_y] = [span_x, span_y].map(|span| (1 << RECIPROCAL_BITS) / span);
        let (row_cells, ink) = (self.columns as u32 / span_x, self.style.ink(0));
        let tile_count = (self.tiles.len() >> (2 * shift)) as u32;
        let lost = u32x16::splat(simd, u32::MAX);

        for line in window.top..window.bottom {
            let field = |offset| self.line_scroll.word(line as u32 * turn::SIZE + offset);
            let [x, y, step_x, step_y] = [turn::X, turn::Y, turn::STEP_X, turn::STEP_Y].map(field);
            if step_x == 0 && step_y == 0 {
                continue;
            }
            let mut across = Axis::new(simd, [x, step_x], window.left, periods[0]);
            let mut down = Axis::new(simd, [y, step_y], window.left, periods[1]);
            for left in (window.left..window.right).step_by(SPAN) {
                let (x, y) = (across.take(), down.take());
                let is_inside = x.simd_lt(sides[0]) & y.simd_lt(sides[1]);
                let [column, tile_x] = divide((x & turn::MOST_SIDE) >> shift, span_x, by_x);
                let [row, tile_y] = divide((y & turn::MOST_SIDE) >> shift, span_y, by_y);
                let indices = is_inside.select(row * row_cells + column, lost);
                let cells = u32x16::load_array(simd, self.cells_at(indices.to_array()));

                // A flip mirrors the whole cell, and then the tile's place in it and the pixel's.
                let has = |flag: u32| (cells & flag).simd_eq(flag);
                let mirrored = |flag: u32, tile: u32x16<S>, pixel: u32x16<S>, span: u32| {
                    let place = tile << shift | pixel & (size - 1);
                    has(flag).select((place ^ u32::MAX) + span * size, place)
                };
                let u = mirrored(cell::FLIP_X, tile_x, x, span_x);
                let v = mirrored(cell::FLIP_Y, tile_y, y, span_y);
                // The tiles of a cell that is not square keep their places.
                let swapped = if span_x == span_y { u32::MAX } else { size - 1 };
                let change =
                    has(cell::FLIP_DIAGONAL).select((u ^ v) & swapped, u32x16::splat(simd, 0));
                let (u, v) = (u ^ change, v ^ change);

                let look = cells & cell::TILE_MASK;
                let tile = (look - 1) * (span_x * span_y) + (v >> shift) * span_x + (u >> shift);
                let offsets = (tile << shift | v & (size - 1)) << shift | u & (size - 1);
                let is_drawn = look.simd_gt(0) & tile.simd_lt(tile_count);
                let offsets = is_drawn.select(offsets, lost).to_array();
                let [pixels, shifts] = self.pixels_at(offsets, cells.to_array());
                let pixels = span_of(simd, &pixels) & mask(simd, 0..window.right - left);
                put(
                    place(left, line),
                    pixels,
                    span_of(simd, &shifts),
                    ink,
                    target,
                );
            }
        }
    }

    /// Each cell, with the number that it shows now. Out of line, as it is fastest with no vectors.
    #[inline(never)]
    fn cells_at(&self, indices: [u32; SPAN]) -> [u32; SPAN] {
        let mut cells = [0; SPAN];
        for (cell, index) in cells.iter_mut().zip(indices) {
            *cell = (self.cells.get(index as usize)).map_or(0, |bytes| u32::from_le_bytes(*bytes));
        }
        if let Some(extras) = self.extras.as_ref().filter(|it| it.is_animated()) {
            for (cell, index) in cells.iter_mut().zip(indices) {
                if (index as usize) < self.cells.len() {
                    *cell = *cell & !cell::TILE_MASK | extras.look(*cell & cell::TILE_MASK);
                }
            }
        }
        cells
    }

    /// Each pixel, and its cell's palette offset.
    #[inline(never)]
    fn pixels_at(&self, offsets: [u32; SPAN], cells: [u32; SPAN]) -> [[u8; SPAN]; 2] {
        let [mut pixels, mut shifts] = [[0; SPAN]; 2];
        for lane in 0..SPAN {
            pixels[lane] = self.tiles.get(offsets[lane] as usize).copied().unwrap_or(0);
            shifts[lane] = (cells[lane] >> cell::OFFSET_SHIFT) as u8;
        }
        [pixels, shifts]
    }
}

/// Draws pixels that each have a palette offset. One that comes to 0 is still not transparent.
#[inline(always)]
fn put<S: Simd>(
    at: usize,
    pixels: Span<S>,
    shifts: Span<S>,
    ink: Ink,
    target: &mut impl Target<S>,
) {
    let (is_opaque, sums, clear) = (
        pixels.simd_gt(0),
        pixels + shifts,
        Span::splat(pixels.simd, 0),
    );
    target.put::<SPAN>(at, is_opaque.select(sums, clear), ink);
    let is_lost = is_opaque & sums.simd_eq(0);
    if is_lost.any_true() {
        let ink = Ink { keep: 0, ..ink };
        target.put::<SPAN>(at, is_lost.select(pixels, clear), ink);
    }
}

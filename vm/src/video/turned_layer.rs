//! Tile layers that are turned and scaled, line by line.

use super::batch::{Batch, gather};
use super::canvas::{Target, place};
use super::layers::Layer;
use super::span::{Ink, SPAN, Span, mask, span_of};
use fearless_simd::{mask32x16, prelude::*, u32x16};
use vblank_rom::video::{MAX_WIDTH, cell, layer, turn};

const FRACTION_BITS: u32 = 16;
const LINE: usize = MAX_WIDTH as usize;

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
    /// Draws it with tiles that are `size` pixels a side. Each line is a [batch](super::batch).
    #[inline(always)]
    pub(super) fn draw_turned<S: Simd>(&self, size: u32, target: &mut impl Target<S>) {
        let (simd, window, shift) = (target.simd(), self.window, size.ilog2());
        let sides = [self.columns, self.rows].map(|tiles| tiles as u32 * size);
        let (cell_count, tile_count) = (self.cells.len(), self.tiles.len() >> (2 * shift));
        if sides.iter().any(|&side| side > turn::MOST_SIDE) || cell_count == 0 || tile_count == 0 {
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
        let (width, zero) = (window.width() as usize, u32x16::splat(simd, 0));
        let spans = width.div_ceil(SPAN);
        // For each pixel of a line: its cell's index and bits, and its place in that cell.
        let (mut indices, mut cells) = ([[0; SPAN]; LINE / SPAN], [[0; 4]; LINE]);
        let mut places = [(zero, zero, zero.simd_eq(0)); LINE / SPAN];
        let (mut batch, mut shifts) = (Batch::new(), [[0; SPAN]; LINE / SPAN]);

        for line in window.top..window.bottom {
            let field = |offset| self.line_scroll.word(line as u32 * turn::SIZE + offset);
            let [x, y, step_x, step_y] = [turn::X, turn::Y, turn::STEP_X, turn::STEP_Y].map(field);
            if step_x == 0 && step_y == 0 {
                continue;
            }
            let mut across = Axis::new(simd, [x, step_x], window.left, periods[0]);
            let mut down = Axis::new(simd, [y, step_y], window.left, periods[1]);
            for (indices, place) in indices[..spans].iter_mut().zip(&mut places) {
                let (x, y) = (across.take(), down.take());
                let [column, tile_x] = divide((x & turn::MOST_SIDE) >> shift, span_x, by_x);
                let [row, tile_y] = divide((y & turn::MOST_SIDE) >> shift, span_y, by_y);
                let index = row * row_cells + column;
                let is_inside =
                    x.simd_lt(sides[0]) & y.simd_lt(sides[1]) & index.simd_lt(cell_count as u32);
                is_inside.select(index, zero).store_array(indices);
                let (u, v) = (
                    tile_x << shift | x & (size - 1),
                    tile_y << shift | y & (size - 1),
                );
                *place = (u, v, is_inside);
            }

            gather(self.cells, indices[..spans].as_flattened(), &mut cells);
            let mut cells = cells.map(u32::from_le_bytes);
            if let Some(extras) = &self.extras {
                extras.animate::<LINE>(&mut cells[..width]);
            }

            for (number, cells) in cells.as_chunks().0[..spans].iter().enumerate() {
                shifts[number] = cells.map(|cell| (cell >> cell::OFFSET_SHIFT) as u8);
                let (cells, (u, v, is_inside)) =
                    (u32x16::load_array_ref(simd, cells), places[number]);
                // A flip mirrors the whole cell, and so the tile's place in it and the pixel's.
                let u = has(cells, cell::FLIP_X).select((u ^ u32::MAX) + span_x * size, u);
                let v = has(cells, cell::FLIP_Y).select((v ^ u32::MAX) + span_y * size, v);
                // The tiles of a cell that is not square keep their places.
                let swapped = if span_x == span_y { u32::MAX } else { size - 1 };
                let change = has(cells, cell::FLIP_DIAGONAL).select((u ^ v) & swapped, zero);
                let (u, v) = (u ^ change, v ^ change);

                let look = cells & cell::TILE_MASK;
                let tile = (look - 1) * (span_x * span_y) + (v >> shift) * span_x + (u >> shift);
                let offsets = (tile << shift | v & (size - 1)) << shift | u & (size - 1);
                let is_drawn = is_inside & look.simd_gt(0) & tile.simd_lt(tile_count as u32);
                batch.aim(number * SPAN, offsets, is_drawn);
            }

            let pixels = batch.fetch(simd, self.tiles, width).as_chunks::<SPAN>().0;
            let lefts = (window.left..window.right).step_by(SPAN);
            for (left, (pixels, shifts)) in lefts.zip(pixels.iter().zip(&shifts)) {
                let pixels = span_of(simd, pixels) & mask(simd, 0..window.right - left);
                put(
                    place(left, line),
                    pixels,
                    span_of(simd, shifts),
                    ink,
                    target,
                );
            }
        }
    }
}

#[inline(always)]
fn has<S: Simd>(cells: u32x16<S>, flag: u32) -> mask32x16<S> {
    (cells & flag).simd_eq(flag)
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

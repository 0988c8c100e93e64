//! Images that are scaled and turned. They are drawn in upright strips, each only on the lines where
//! it crosses the image, so the time follows the pixels and not their box.

use super::batch::Batch;
use super::canvas::{MOST_PACKED, Strip, Target, place};
use super::descriptor::Transform;
use super::geometry::OBLONG_EDGES;
use super::scene::Item;
use super::span::SPAN;
use crate::memory::{Memory, Record};
use fearless_simd::{prelude::*, u32x16};
use std::ops::Range;
use vblank_rom::video::{MAX_WIDTH, sprite, style as bits};

/// Past this, a batch has no room for another vector and the span after it.
const FULL: usize = MOST_PACKED - 2 * SPAN;

/// The area of the scaled image, and its edges.
pub(super) fn cover(item: &Item, entry: Record) -> (u64, u32) {
    let scaled = |side: u16, field| {
        (u64::from(side) * entry.unsigned(field) as u64).div_ceil(sprite::SCALE_ONE.into())
    };
    let sides = [
        scaled(item.image.width, sprite::SCALE_X),
        scaled(item.image.height, sprite::SCALE_Y),
    ];
    (item.area.cover(sides), OBLONG_EDGES)
}

/// One coordinate of the image, as a linear function of the place on the screen.
#[derive(Clone, Copy)]
struct Axis {
    /// At the centre of the area's top left pixel.
    start: i64,
    /// No more than 2^25 either way, as is `per_line`.
    per_column: i64,
    per_line: i64,
    /// The first value past the image.
    end: i64,
}

impl Axis {
    const FRACTION_BITS: u32 = 17;

    /// `steps` are in 65,536ths of a pixel, and `edges` are the flipped image's.
    fn new(item: &Item, steps: [i64; 2], edges: [i32; 2], flipped: bool) -> Self {
        let x = i64::from(item.area.left - item.origin.x);
        let y = i64::from(item.area.top - item.origin.y);
        let from_pivot = (2 * x + 1) * steps[0] + (2 * y + 1) * steps[1];
        let [near, far] = edges.map(|edge| i64::from(edge) << Self::FRACTION_BITS);
        let (start, direction) = match flipped {
            true => (far - 1 - from_pivot, -2),
            false => (from_pivot - near, 2),
        };
        Self {
            start,
            per_column: direction * steps[0],
            per_line: direction * steps[1],
            end: far - near,
        }
    }

    /// The image's columns, and then its rows.
    #[inline(always)]
    fn both(item: &Item, entry: Record) -> [Self; 2] {
        let (turn, extent) = (Transform::read(entry), item.image.extent(item.style));
        let one = i64::from(sprite::SCALE_ONE);
        let across = Self::new(
            item,
            [turn.cosine, turn.sine].map(|part| part * one / turn.scale_x),
            [extent.left, extent.right],
            item.style.has(bits::FLIP_X),
        );
        let down = Self::new(
            item,
            [-turn.sine, turn.cosine].map(|part| part * one / turn.scale_y),
            [extent.top, extent.bottom],
            item.style.has(bits::FLIP_Y),
        );
        [across, down]
    }

    /// Those of the lines on which a strip is not wholly to one side of the image.
    #[inline(always)]
    fn narrow(self, lines: Range<i64>, columns: &Range<i64>) -> Range<i64> {
        let [a, b] = [columns.start, columns.end - 1].map(|x| self.start + x * self.per_column);
        // The lines wanted are those where `line × per_line` is from `least` to `most`.
        let (least, most) = (-a.max(b), self.end - 1 - a.min(b));
        let (least, most) = match self.per_line {
            0 if least <= 0 && most >= 0 => return lines,
            0 => return 0..0,
            1.. => (least, most),
            _ => (-most, -least),
        };
        // Division rounds towards 0, which is wrong only for lines above the area.
        let step = self.per_line.abs();
        lines.start.max((least + step - 1) / step)..lines.end.min((most + step) / step)
    }

    /// Its values at the first pixels of a strip, row after row. On lines that have been
    /// [narrowed](Self::narrow) they are within 2^30 of the image, so none wraps round to it.
    #[inline(always)]
    fn lanes<S: Simd>(self, [columns, lines]: [u32x16<S>; 2], column: i64, line: i64) -> u32x16<S> {
        let first = self.start + column * self.per_column + line * self.per_line;
        columns * self.per_column as u32 + lines * self.per_line as u32 + first as u32
    }
}

/// The column and the line of each of a strip's first pixels, by its width less 1.
static LANES: [[[u32; SPAN]; 2]; SPAN] = {
    let mut table = [[[0; SPAN]; 2]; SPAN];
    let mut cell = 0;
    while cell < SPAN * SPAN {
        let (width, lane) = (cell / SPAN + 1, cell % SPAN);
        table[width - 1][0][lane] = (lane % width) as u32;
        table[width - 1][1][lane] = (lane / width) as u32;
        cell += 1;
    }
    table
};

#[inline(always)]
pub(super) fn draw<S: Simd>(
    item: &Item,
    entry: Record,
    memory: &Memory,
    target: &mut impl Target<S>,
) {
    let Item { image, area, .. } = *item;
    let (simd, ink) = (target.simd(), item.style.ink(0));
    let ([across, down], source) = (Axis::both(item, entry), memory.bytes_from(image.pixels));
    let (mut batch, mut packed) = (Batch::new(), 0);
    let (mut strips, mut count) = ([Strip::default(); MAX_WIDTH as usize / SPAN], 0);
    for left in (0..i64::from(area.width())).step_by(SPAN) {
        let columns = left..(left + SPAN as i64).min(area.width().into());
        let mut lines = down.narrow(across.narrow(0..area.height().into(), &columns), &columns);
        if lines.is_empty() {
            continue;
        }
        let width = (columns.end - left) as usize;
        let [lane_columns, lane_lines] = &LANES[width - 1];
        let lanes = [
            u32x16::load_array_ref(simd, lane_columns),
            u32x16::load_array_ref(simd, lane_lines),
        ];
        let mut x = across.lanes(lanes, left, lines.start);
        let mut y = down.lanes(lanes, left, lines.start);
        // Each vector takes as many whole rows as fit in it.
        let rows = SPAN / width;
        let [step_x, step_y] = [across, down].map(|axis| (axis.per_line * rows as i64) as u32);
        while !lines.is_empty() {
            let (start, wanted) = (packed, (lines.end - lines.start) as usize);
            let mut height = 0;
            while height < wanted && packed <= FULL {
                let (column, row) = (x >> Axis::FRACTION_BITS, y >> Axis::FRACTION_BITS);
                let is_drawn =
                    column.simd_lt(u32::from(image.width)) & row.simd_lt(u32::from(image.height));
                batch.aim(packed, row * u32::from(image.stride) + column, is_drawn);
                (x, y) = (x + step_x, y + step_y);
                (packed, height) = (packed + rows * width, height + rows);
            }
            strips[count] = Strip {
                at: place(area.left + left as i32, area.top + lines.start as i32) as u32,
                start: start as u16,
                width: width as u8,
                height: height.min(wanted) as u8,
            };
            (packed, count) = (strips[count].end(), count + 1);
            lines.start += height as i64;
            if packed > FULL {
                target.put_strips(&strips[..count], batch.fetch(simd, source, packed), ink);
                (packed, count) = (0, 0);
            }
        }
    }
    target.put_strips(&strips[..count], batch.fetch(simd, source, packed), ink);
}

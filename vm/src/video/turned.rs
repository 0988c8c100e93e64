//! Images that are scaled and turned. Each line is drawn only where it crosses the image, so the
//! time follows the pixels and not their box.

use super::canvas::{Target, place};
use super::descriptor::Transform;
use super::geometry::OBLONG_EDGES;
use super::scene::Item;
use super::span::{Ink, SPAN, Span, span_of};
use crate::memory::{Memory, Record};
use fearless_simd::{mask8x16, prelude::*, u32x4, u32x16};
use std::ops::Range;
use vblank_rom::video::{sprite, style as bits};

/// An area no wider than this is drawn with short vectors. Thousands of them fit in the fill limit.
const SLIVER: usize = 4;
/// The most spans in a batch.
const BATCH: usize = 32;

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

    /// The whole coordinates of the pixels from a column and line of the area. Any that is outside
    /// the image comes out as 256 or more.
    #[inline(always)]
    fn along<S: Simd, V: SimdInt<S, Element = u32>>(self, lanes: V, column: i64, line: i64) -> V {
        // From this far out, a span's steps neither reach the image nor wrap round to it.
        const FAR: i64 = 1 << 30;
        let first = self.start + column * self.per_column + line * self.per_line;
        (lanes * self.per_column as u32 + first.clamp(-FAR, FAR) as u32) >> Self::FRACTION_BITS
    }
}

/// The band of the screen in which an axis is within the image.
struct Band {
    axis: Axis,
    /// The columns of its sides on the area's first line, and how they move with each line.
    sides: [i64; 2],
    slope: i64,
}

impl Band {
    /// Enough that rounding moves a side by less than a column over the whole screen.
    const FRACTION_BITS: u32 = 12;

    fn of(axis: Axis) -> Self {
        let columns = |value: i64| (value << Self::FRACTION_BITS).checked_div(axis.per_column);
        let [near, far] = [0, axis.end].map(|edge| columns(edge - axis.start).unwrap_or(0));
        Self {
            axis,
            sides: [near.min(far), near.max(far)],
            slope: columns(-axis.per_line).unwrap_or(0),
        }
    }

    /// What is left of some columns of a line, with up to two too many at each end.
    #[inline(always)]
    fn narrow(&self, columns: Range<i64>, line: i64) -> Range<i64> {
        let axis = self.axis;
        if axis.per_column == 0 {
            let is_within = (0..axis.end).contains(&(axis.start + line * axis.per_line));
            return if is_within { columns } else { 0..0 };
        }
        let [left, right] = (self.sides).map(|at| (at + line * self.slope) >> Self::FRACTION_BITS);
        columns.start.max(left)..columns.end.min(right + 2)
    }
}

/// Spans of `N` pixels that wait to be drawn. Finding, fetching and drawing one is a long chain of
/// steps, and the host overlaps many only if each kind of step has a short loop of its own.
struct Batch<S: Simd, const N: usize> {
    /// Into the pixels, or 0 where there is nothing to draw.
    offsets: [[u32; N]; BATCH],
    /// Each one's place on the canvas, and which of its pixels are drawn.
    places: [(usize, mask8x16<S>); BATCH],
}

impl<S: Simd, const N: usize> Batch<S, N> {
    #[inline(always)]
    fn draw(&self, count: usize, pixels: &[u8], ink: Ink, target: &mut impl Target<S>) {
        let (simd, mut spans) = (target.simd(), [[0; N]; BATCH]);
        fetch(
            pixels,
            self.offsets[..count].as_flattened(),
            spans.as_flattened_mut(),
        );
        for (span, &(at, is_drawn)) in spans.iter().zip(&self.places[..count]) {
            let pixels = is_drawn.select(span_of(simd, span), Span::splat(simd, 0));
            target.put::<N>(at, pixels, ink);
        }
    }
}

/// Out of line, since it is fastest with no vectors.
#[inline(never)]
fn fetch(pixels: &[u8], offsets: &[u32], fetched: &mut [u8]) {
    let groups = fetched.as_chunks_mut::<SLIVER>().0.iter_mut();
    for (fetched, offsets) in groups.zip(offsets.as_chunks::<SLIVER>().0) {
        for (pixel, &offset) in fetched.iter_mut().zip(offsets) {
            *pixel = pixels[offset as usize];
        }
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(
    item: &Item,
    entry: Record,
    memory: &Memory,
    target: &mut impl Target<S>,
) {
    let (axes, pixels) = (
        Axis::both(item, entry),
        memory.bytes_from(item.image.pixels),
    );
    if item.area.width() <= SLIVER as i32 {
        draw_spans::<S, u32x4<S>, SLIVER>(item, axes, pixels, target);
    } else {
        draw_spans::<S, u32x16<S>, SPAN>(item, axes, pixels, target);
    }
}

/// `V` has `N` lanes.
#[inline(always)]
fn draw_spans<S: Simd, V: SimdInt<S, Element = u32>, const N: usize>(
    item: &Item,
    axes: [Axis; 2],
    pixels: &[u8],
    target: &mut impl Target<S>,
) {
    let Item { image, area, .. } = *item;
    let (simd, ink) = (target.simd(), item.style.ink(0));
    let lanes = V::from_fn(simd, |lane| lane as u32);
    // One span a line costs less than finding where to put it.
    let bands = (N == SPAN && area.width() > SPAN as i32).then(|| axes.map(Band::of));
    let mut batch = Batch {
        offsets: [[0; N]; BATCH],
        places: [(0, mask8x16::splat(simd, false)); BATCH],
    };
    let mut count = 0;
    for line in 0..area.height().into() {
        let mut columns = 0..area.width().into();
        if let Some([across, down]) = &bands {
            columns = down.narrow(across.narrow(columns, line), line);
        }
        while !columns.is_empty() {
            if count >= BATCH {
                batch.draw(std::mem::take(&mut count), pixels, ink, target);
            }
            let x = axes[0].along(lanes, columns.start, line);
            let y = axes[1].along(lanes, columns.start, line);
            let is_drawn = x.simd_lt(u32::from(image.width))
                & y.simd_lt(u32::from(image.height))
                & lanes.simd_lt((columns.end - columns.start) as u32);
            let offsets = is_drawn.select(y * u32::from(image.stride) + x, V::splat(simd, 0));
            offsets.store_slice(&mut batch.offsets[count]);
            batch.places[count] = (
                place(area.left + columns.start as i32, area.top + line as i32),
                mask8x16::from_bitmask(simd, is_drawn.to_bitmask()),
            );
            (count, columns.start) = (count + 1, columns.start + N as i64);
        }
    }
    batch.draw(count, pixels, ink, target);
}

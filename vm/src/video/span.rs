//! The unit of drawing: a few pixels in a row, as one vector.

use fearless_simd::{prelude::*, u8x16};
use std::ops::Range;

/// The widest span.
pub(super) const SPAN: usize = 16;

/// Up to [`SPAN`] pixels in a row. A span is clipped by making pixels transparent.
pub(super) type Span<S> = u8x16<S>;

/// A span of these pixels, and then transparent ones.
#[inline(always)]
pub(super) fn span_of<S: Simd, const N: usize>(simd: S, pixels: &[u8; N]) -> Span<S> {
    let mut all = [0; SPAN];
    all[..N].copy_from_slice(pixels);
    Span::load_array(simd, all)
}

/// All ones in these lanes. The range may reach past either end.
#[inline(always)]
pub(super) fn mask<S: Simd>(simd: S, lanes: Range<i32>) -> Span<S> {
    lanes_before(simd, lanes.end) & !lanes_before(simd, lanes.start)
}

#[inline(always)]
fn lanes_before<S: Simd>(simd: S, lane: i32) -> Span<S> {
    const EDGE: &[u8] = [[0xff; SPAN], [0; SPAN]].as_flattened();
    let start = SPAN - lane.clamp(0, SPAN as i32) as usize;
    Span::from_slice(simd, &EDGE[start..][..SPAN])
}

/// How a pixel that is not transparent becomes a palette index: `(pixel & keep) + add`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ink {
    pub keep: u8,
    pub add: u8,
}

impl Ink {
    pub const PLAIN: Self = Self { keep: 0xff, add: 0 };

    pub fn changes_nothing(self) -> bool {
        self == Self::PLAIN
    }

    #[inline(always)]
    pub fn apply<S: Simd>(self, pixels: Span<S>) -> Span<S> {
        (pixels & self.keep) + self.add
    }
}

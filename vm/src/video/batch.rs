//! Pixels from scattered places. Finding, fetching and drawing one is a long chain of steps, and the
//! host overlaps many chains, and their cache misses, only if each kind of step has a loop of its own.

use super::canvas::MOST_PACKED;
use super::span::{SPAN, Span};
use fearless_simd::{mask8x16, mask32x16, prelude::*, u32x16};

#[repr(C, align(64))]
pub(super) struct Batch {
    /// Into the source, and 0 where there is nothing to draw.
    offsets: [u32; MOST_PACKED],
    /// All ones where there is something.
    masks: [u8; MOST_PACKED],
    pixels: [u8; MOST_PACKED],
}

impl Batch {
    /// A batch is for one source, so that offsets that are left over stay within it.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            offsets: [0; _],
            masks: [0; _],
            pixels: [0; _],
        }
    }

    /// Says where the pixels from `at` on come from.
    #[inline(always)]
    pub fn aim<S: Simd>(&mut self, at: usize, offsets: u32x16<S>, is_drawn: mask32x16<S>) {
        let simd = offsets.simd;
        let offsets = is_drawn.select(offsets, u32x16::splat(simd, 0));
        offsets.store_slice(&mut self.offsets[at..at + SPAN]);
        let mask = mask8x16::from(is_drawn).select(Span::splat(simd, 0xff), Span::splat(simd, 0));
        mask.store_slice(&mut self.masks[at..at + SPAN]);
    }

    /// Only the first `count` pixels mean anything. The source must not be empty.
    #[inline(always)]
    pub fn fetch(&mut self, simd: impl Simd, source: &[u8], count: usize) -> &[u8; MOST_PACKED] {
        let count = count.next_multiple_of(SPAN);
        gather(source, &self.offsets[..count], &mut self.pixels);
        let spans = self.pixels[..count].as_chunks_mut().0.iter_mut();
        for (span, mask) in spans.zip(self.masks.as_chunks().0) {
            (Span::load_array_ref(simd, span) & Span::load_array_ref(simd, mask)).store_array(span);
        }
        &self.pixels
    }
}

/// Takes whole spans of indices. Out of line, since it is fastest with no vectors.
#[inline(never)]
pub(super) fn gather<T: Copy>(source: &[T], indices: &[u32], gathered: &mut [T]) {
    let spans = gathered.as_chunks_mut::<SPAN>().0.iter_mut();
    for (span, indices) in spans.zip(indices.as_chunks::<SPAN>().0) {
        for (item, &index) in span.iter_mut().zip(indices) {
            *item = source[index as usize];
        }
    }
}

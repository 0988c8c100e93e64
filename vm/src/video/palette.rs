//! From palette indices to colours.
//!
//! 512-bit vectors can hold a channel of the whole palette in four registers, and pick from it by
//! a shuffle. Narrower ones do better to load each colour.

use super::span::{SPAN, Span};
use fearless_simd::{mask8x64, prelude::*, u8x64, u16x32, u32x16};
use std::array;
use vblank_rom::video::PALETTE_COLOURS;

/// `0x00RRGGBB` for each index.
pub(super) type Colours = [u32; PALETTE_COLOURS as usize];

/// How many indices [`Palette::look_up`] takes at a time.
pub(super) const GROUP: usize = 64;

pub(super) struct Palette<S: Simd> {
    pub simd: S,
    pub colours: Colours,
    /// Blue, green and red.
    channels: [[u8x64<S>; 4]; 3],
}

impl<S: Simd> Palette<S> {
    pub const SHUFFLES: bool = S::u8s::LEN >= GROUP;

    #[inline(always)]
    pub fn new(simd: S, colours: Colours) -> Self {
        let mut channels = [[u8x64::splat(simd, 0); 4]; 3];
        if Self::SHUFFLES {
            for (byte, channel) in channels.iter_mut().enumerate() {
                for (part, colours) in channel.iter_mut().zip(colours.as_chunks::<GROUP>().0) {
                    for (value, colour) in part.iter_mut().zip(colours) {
                        *value = (colour >> (8 * byte)) as u8;
                    }
                }
            }
        }
        Self {
            simd,
            colours,
            channels,
        }
    }

    #[inline(always)]
    fn channel(&self, byte: usize, indices: u8x64<S>) -> u8x64<S> {
        let ([a, b, c, d], within) = (self.channels[byte], indices & 127);
        (indices.simd_lt(128)).select(
            a.concat_swizzle_dyn(b, within),
            c.concat_swizzle_dyn(d, within),
        )
    }

    /// The colours of a span, for
    /// vectors that [shuffle](Self::SHUFFLES).
    #[inline(always)]
    pub fn spread(&self, indices: Span<S>) -> u8x64<S> {
        const FIRST_BYTES: u64 = 0x1111_1111_1111_1111;
        let (indices, mut colours) = (quadrupled(indices), u8x64::splat(self.simd, 0));
        for byte in 0..3 {
            let lanes = mask8x64::from_bitmask(self.simd, FIRST_BYTES << byte);
            colours = lanes.select(self.channel(byte, indices), colours);
        }
        colours
    }

    #[inline(always)]
    pub fn look_up(&self, indices: &[u8; GROUP], colours: &mut [u32; GROUP]) {
        if !Self::SHUFFLES {
            for (colour, &index) in colours.iter_mut().zip(indices) {
                *colour = self.colours[usize::from(index)];
            }
            return;
        }
        let indices = u8x64::load_array_ref(self.simd, indices);
        let low = self
            .channel(0, indices)
            .interleave(self.channel(1, indices));
        let high = self
            .channel(2, indices)
            .interleave(u8x64::splat(self.simd, 0));
        let halves = [(low.0, high.0), (low.1, high.1)];
        for (colours, (low, high)) in colours.chunks_exact_mut(2 * SPAN).zip(halves) {
            let (first, second) = low
                .bitcast::<u16x32<S>>()
                .interleave(high.bitcast::<u16x32<S>>());
            first
                .bitcast::<u32x16<S>>()
                .store_slice(&mut colours[..SPAN]);
            second
                .bitcast::<u32x16<S>>()
                .store_slice(&mut colours[SPAN..]);
        }
    }
}

/// Each pixel of a span, in all four bytes of its colour.
#[inline(always)]
pub(super) fn quadrupled<S: Simd>(pixels: Span<S>) -> u8x64<S> {
    let lanes: [u8; GROUP] = array::from_fn(|byte| byte as u8 / 4);
    u8x64::block_splat(pixels).swizzle_dyn_within_blocks(u8x64::load_array(pixels.simd, lanes))
}

//! XXH3, for a picture or a frame of sound. The crates that have it stop short of the widest
//! vectors, and this hash is a large share of checking a replay.

use crate::engine::{Vectors, with_vectors};
use fearless_simd::{prelude::*, u8x64, u32x16, u64x8};
use xxhash_rust::const_xxh3::const_custom_default_secret;

const STRIPE_BYTES: usize = 64;
/// The sums are scrambled after each block.
const BLOCK_STRIPES: usize = 16;
const SECRET: [u8; 192] = const_custom_default_secret(0);
// Where in the secret the last stripe, a scramble and the merge take their keys.
const LAST_KEY: usize = 121;
const SCRAMBLE_KEY: usize = 128;
const MERGE_KEY: usize = 11;
const PRIMES_32: [u64; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];
const PRIMES_64: [u64; 5] = [
    0x9e37_79b1_85eb_ca87,
    0xc2b2_ae3d_27d4_eb4f,
    0x1656_67b1_9e37_79f9,
    0x85eb_ca77_c2b2_ae63,
    0x27d4_eb2f_1656_67c5,
];
const AVALANCHE: u64 = 0x1656_6791_9e37_79f9;

/// The 64-bit hash of the little-endian bytes of some words. There must be a whole number of
/// stripes of them, and at least four.
pub(super) fn hash<T>(vectors: Vectors, items: &[T], word: impl Fn(&T) -> u32) -> u64 {
    let (stripes, rest) = items.as_chunks::<{ STRIPE_BYTES / 4 }>();
    assert!(stripes.len() >= 4 && rest.is_empty());
    let sums = with_vectors!(vectors, simd => sums(simd, stripes, &word));
    let keys = SECRET[MERGE_KEY..].as_chunks().0;
    let keyed = |lane: usize| u128::from(sums[lane] ^ u64::from_le_bytes(keys[lane]));
    let start = (4 * items.len() as u64).wrapping_mul(PRIMES_64[0]);
    let merged = (0..sums.len()).step_by(2).fold(start, |merged, lane| {
        let product = keyed(lane) * keyed(lane + 1);
        merged.wrapping_add(product as u64 ^ (product >> 64) as u64)
    });
    let mixed = (merged ^ merged >> 37).wrapping_mul(AVALANCHE);
    mixed ^ mixed >> 32
}

#[inline(always)]
fn sums<S: Simd, T>(simd: S, stripes: &[[T; 16]], word: impl Fn(&T) -> u32) -> [u64; 8] {
    let ([a, b, c], [d, e, f, g, h]) = (PRIMES_32, PRIMES_64);
    let mut sums = u64x8::load_array(simd, [c, d, e, f, g, b, h, a]);
    let (last, others) = stripes.split_last().expect("there are some");
    for block in others.chunks(BLOCK_STRIPES) {
        for (number, stripe) in block.iter().enumerate() {
            sums += mixed(key(simd, 8 * number), stripe, &word);
        }
        if block.len() == BLOCK_STRIPES {
            sums = (sums ^ sums >> 47 ^ key(simd, SCRAMBLE_KEY)) * PRIMES_32[0];
        }
    }
    (sums + mixed(key(simd, LAST_KEY), last, &word)).to_array()
}

#[inline(always)]
fn key<S: Simd>(simd: S, at: usize) -> u64x8<S> {
    u8x64::from_slice(simd, &SECRET[at..][..STRIPE_BYTES]).bitcast()
}

/// What a stripe adds to the sums.
#[inline(always)]
fn mixed<S: Simd, T>(key: u64x8<S>, stripe: &[T; 16], word: impl Fn(&T) -> u32) -> u64x8<S> {
    let data: u64x8<S> = u32x16::from_fn(key.simd, |lane| word(&stripe[lane])).bitcast();
    let keyed = data ^ key;
    (keyed & 0xffff_ffff) * (keyed >> 32) + data.slide_within_blocks::<1>(data)
}

#[cfg(test)]
mod tests {
    use crate::Vectors;

    #[test]
    fn every_width_and_length_agrees_with_xxhash_rust() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for stripes in 4..70 {
            let words = Vec::from_iter((0..16 * stripes).map(|_| rng.u32(..)));
            let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
            let hashes = Vectors::ALL.map(|vectors| super::hash(vectors, &words, |&word| word));
            assert_eq!(hashes, [xxhash_rust::xxh3::xxh3_64(&bytes); 3], "{stripes}");
        }
    }
}

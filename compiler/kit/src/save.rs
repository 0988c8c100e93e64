//! Keeping a value in save RAM from one power-on to the next. docs/saves.md is the manual.

use vblank_rom::memory::SAVE;
use vblank_rom::save::{
    self, CHECKSUM_FACTOR, CHECKSUM_ROTATION, CHECKSUM_SEED, FIRST_MAGIC, MAGIC,
};

use crate::hardware::{read, read_checked, save_hash, shape_hash, size_of, write};
use crate::{Data, cart};

const MAGIC_AT: u32 = SAVE.start;
const CHECKSUM_AT: u32 = SAVE.start + save::CHECKSUM;
const VERSION_AT: u32 = SAVE.start + save::VERSION;
const LAYOUT_AT: u32 = SAVE.start + save::LAYOUT;
const WORDS_AT: u32 = SAVE.start + save::WORDS;
const VALUE_AT: u32 = SAVE.start + save::VALUE;
/// The words of the header that the checksum covers.
const COVERED_WORDS: u32 = (save::VALUE - save::VERSION) / 4;

/// A type that a game saves. It may hold no handle, script or reference, and up to 8,172 bytes.
pub trait Saved: Data {
    /// The version of its layout. Raise it whenever the fields, or what they mean, change.
    const VERSION: u32;
}

/// The saved value, if there is one that is whole and was stored as this version of this type.
///
/// Anything else is left as it is, so a game can go on to try an older type and migrate it.
#[cart]
pub fn load_save<T: Saved>() -> Option<T> {
    let words = words_of::<T>();
    let (magic, layout) = (read::<u32>(MAGIC_AT), read::<u32>(LAYOUT_AT));
    let matches = (magic == MAGIC && layout == save_hash::<T>()
        || magic == FIRST_MAGIC && layout == shape_hash::<T>())
        && read::<u32>(VERSION_AT) == const { T::VERSION }
        && read::<u32>(WORDS_AT) == words;
    if matches && read::<u32>(CHECKSUM_AT) == checksum(words) {
        read_checked::<T>(VALUE_AT)
    } else {
        None
    }
}

/// Replaces the save. The player first sets aside one that is damaged or of another version.
#[cart]
pub fn store_save<T: Saved>(value: T) {
    let words = words_of::<T>();
    write(VALUE_AT, value);
    write(MAGIC_AT, MAGIC);
    write(VERSION_AT, const { T::VERSION });
    write(LAYOUT_AT, save_hash::<T>());
    write(WORDS_AT, words);
    write(CHECKSUM_AT, checksum(words));
}

#[cart]
#[inline(always)]
fn words_of<T: Saved>() -> u32 {
    (size_of::<T>() as u32).div_ceil(4)
}

#[cart]
#[inline(always)]
fn checksum(words: u32) -> u32 {
    let mut sum = CHECKSUM_SEED;
    for index in 0..COVERED_WORDS + words {
        let word = read::<u32>(VERSION_AT + 4 * index);
        sum = (sum ^ word)
            .wrapping_mul(CHECKSUM_FACTOR)
            .rotate_left(CHECKSUM_ROTATION);
    }
    sum
}

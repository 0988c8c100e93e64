//! The three hashes of a frame, and their record over a run. All of this is frozen.

use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

use super::xxh3;
use crate::{Console, watch};

/// One of the three things that a replay pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// The values of the watches: the game's rules.
    Watches,
    /// Every pixel.
    Picture,
    /// Every sample.
    Sound,
}

impl Channel {
    /// Every channel, in the order of the hash file.
    pub const ALL: [Self; 3] = [Self::Watches, Self::Picture, Self::Sound];

    /// Its name in files and on the command line.
    pub const fn name(self) -> &'static str {
        ["watches", "picture", "sound"][self as usize]
    }

    /// This channel's hash of the frame that `console` last finished.
    pub fn hash(self, console: &mut Console) -> u64 {
        let vectors = console.engine.vectors;
        match self {
            Self::Watches => watch::hash(console),
            Self::Picture => xxh3::hash(vectors, console.picture(), |&pixel| pixel),
            Self::Sound => xxh3::hash(vectors, console.samples(), |&[left, right]| {
                u32::from(left.cast_unsigned()) | u32::from(right.cast_unsigned()) << 16
            }),
        }
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The short form of a frame's hash. Marks say where two runs part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub u32);

impl Mark {
    /// How many bits it has.
    pub const BITS: u32 = 18;

    /// The top of a hash.
    pub fn of(hash: u64) -> Self {
        Self((hash >> (u64::BITS - Self::BITS)) as u32)
    }
}

/// A full-width hash of all the frames of a run, which says whether two runs part at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// How many frames it covers.
    pub frames: u64,
    pub(super) whole: u128,
}

impl Track {
    /// Adds the next frame's hash.
    pub fn push(&mut self, hash: u64) {
        let mut link = [0; 24];
        link[..16].copy_from_slice(&self.whole.to_le_bytes());
        link[16..].copy_from_slice(&hash.to_le_bytes());
        self.whole = xxh3_128(&link);
        self.frames += 1;
    }
}

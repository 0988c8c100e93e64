//! The three hashes of a frame, and their record over a run. All of this is frozen.

use std::fmt;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::{Console, watch};

/// How many bits of each frame's hash a [`Track`] keeps.
pub(super) const MARK_BITS: u32 = 18;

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
        match self {
            Self::Watches => watch::hash(console),
            Self::Picture => hash_words(console.picture(), |&pixel| pixel),
            Self::Sound => hash_words(console.samples(), |&[left, right]| {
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

/// Hashes words as little-endian bytes, through a buffer that stays in the nearest cache.
fn hash_words<T>(items: &[T], word: impl Fn(&T) -> u32) -> u64 {
    let mut hasher = Xxh3Default::new();
    let mut buffer = [[0; 4]; 2048];
    for part in items.chunks(buffer.len()) {
        for (bytes, item) in buffer.iter_mut().zip(part) {
            *bytes = word(item).to_le_bytes();
        }
        hasher.update(buffer[..part.len()].as_flattened());
    }
    hasher.digest()
}

/// One channel's record of a run: a short mark for each frame, which says where two runs part,
/// and a full-width hash of them all, which says whether they do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    pub(super) marks: Vec<u32>,
    pub(super) whole: u128,
}

/// How two tracks of a channel differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// They first differ at this frame, counted from 1.
    At(u64),
    /// They agree as far as the shorter one goes.
    Length,
    /// They differ in some frame whose marks happen to agree, as one pair in 262,144 does.
    Somewhere,
}

impl Track {
    /// Adds the next frame's hash.
    pub fn push(&mut self, hash: u64) {
        let mut link = [0; 24];
        link[..16].copy_from_slice(&self.whole.to_le_bytes());
        link[16..].copy_from_slice(&hash.to_le_bytes());
        self.whole = xxh3_128(&link);
        self.marks.push(mark(hash));
    }

    /// How many frames it covers.
    pub fn frames(&self) -> u64 {
        self.marks.len() as u64
    }

    /// Whether it has another hash than `hash` for `frame`, counted from 1.
    pub fn contradicts(&self, frame: u64, hash: u64) -> bool {
        let recorded = usize::try_from(frame.wrapping_sub(1))
            .ok()
            .and_then(|index| self.marks.get(index));
        recorded.is_some_and(|&recorded| recorded != mark(hash))
    }

    /// How it differs from `other`, if it does.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        match self
            .marks
            .iter()
            .zip(&other.marks)
            .position(|(ours, theirs)| ours != theirs)
        {
            Some(index) => Some(Difference::At(index as u64 + 1)),
            None if self.frames() != other.frames() => Some(Difference::Length),
            None => (self.whole != other.whole).then_some(Difference::Somewhere),
        }
    }
}

fn mark(hash: u64) -> u32 {
    (hash >> (64 - MARK_BITS)) as u32
}

/// The contents of a hash file. `Display` writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hashes {
    /// The content hash of the ROM that last changed it, in hexadecimal.
    pub rom: Option<String>,
    tracks: [Option<Track>; 3],
}

impl Hashes {
    /// A channel's track, if it has been blessed.
    pub fn track(&self, channel: Channel) -> Option<&Track> {
        self.tracks[channel as usize].as_ref()
    }

    /// Replaces a channel's track.
    pub fn set_track(&mut self, channel: Channel, track: Track) {
        self.tracks[channel as usize] = Some(track);
    }

    /// Adds the frame that `console` last finished to every channel, and returns its hashes in
    /// the order of [`Channel::ALL`].
    pub fn push_frame(&mut self, console: &mut Console) -> [u64; 3] {
        Channel::ALL.map(|channel| {
            let hash = channel.hash(console);
            self.tracks[channel as usize]
                .get_or_insert_default()
                .push(hash);
            hash
        })
    }
}

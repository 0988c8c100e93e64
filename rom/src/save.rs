//! The header that the kit puts at the start of save RAM, and what a host must do about it.
//!
//! A game needs no way to tell the host that it could not read a save. The host sees the header
//! of the save that it has and of the one that is to replace it, and that is enough.

use std::fmt;

use crate::{Manifest, without_tag};

/// The first word of a save in this format: `VBS2`. The digit is the format's version.
pub const MAGIC: u32 = u32::from_le_bytes(*b"VBS2");
/// The first word of a save in version 1, whose [`LAYOUT`] leaves out the names of fields.
pub const FIRST_MAGIC: u32 = u32::from_le_bytes(*b"VBS1");
/// The offset of the u32 checksum, which covers every word from [`VERSION`] to the value's end.
pub const CHECKSUM: u32 = 4;
/// The offset of the u32 version that the game gave its layout.
pub const VERSION: u32 = 8;
/// The offset of a u32 hash of that layout, which catches a change made without a new version.
pub const LAYOUT: u32 = 12;
/// The offset of the value's u32 length in words.
pub const WORDS: u32 = 16;
/// The offset of the value.
pub const VALUE: u32 = 20;
/// The largest value.
pub const MOST_BYTES: u32 = crate::memory::SAVE.size - VALUE;

/// The checksum of no words. Each word makes it `((sum ^ word) * FACTOR).rotate_left(ROTATION)`.
pub const CHECKSUM_SEED: u32 = 0x811c_9dc5;
/// See [`CHECKSUM_SEED`]. It is odd, so a change to any one word changes the checksum.
pub const CHECKSUM_FACTOR: u32 = 0x9e37_79b1;
/// See [`CHECKSUM_SEED`].
pub const CHECKSUM_ROTATION: u32 = 13;

/// Why a host must keep a copy of a save before it writes the next one over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetAside {
    /// The old save has no header, or fails its checksum.
    Unreadable,
    /// The game now writes another version. It may have migrated the old save, or not.
    OtherVersion {
        /// The version of the old save.
        old: u32,
        /// The version of the new one.
        new: u32,
    },
    /// The game changed what it saves and kept the version.
    OtherLayout,
    /// The header is of another version, so the two layouts cannot be compared.
    OtherHeader,
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => {
                f.write_str("it is damaged, or in a format that this game does not use")
            }
            Self::OtherVersion { old, new } => {
                write!(
                    f,
                    "it is version {old} and the game now writes version {new}"
                )
            }
            Self::OtherLayout => f.write_str("the game has changed what it saves"),
            Self::OtherHeader => f.write_str("it was made with another release of Vblank"),
        }
    }
}

/// Whether writing the save RAM `new` over `old` could lose something that the game did not read.
pub fn reason_to_set_aside(old: &[u8], new: &[u8]) -> Option<SetAside> {
    if old == new || old.iter().all(|&byte| byte == 0) {
        return None;
    }
    // A game that writes no header manages its save RAM in its own way.
    let new = Header::read(new)?;
    match Header::read(old) {
        None => Some(SetAside::Unreadable),
        Some(old) if old.version != new.version => Some(SetAside::OtherVersion {
            old: old.version,
            new: new.version,
        }),
        Some(old) if old.magic != new.magic => Some(SetAside::OtherHeader),
        Some(old) => (old != new).then_some(SetAside::OtherLayout),
    }
}

/// What a host notes beside the files that it keeps under a game's id, for [`filing_name`].
pub fn owner(game: &Manifest) -> String {
    format!("{}\n{}\n", game.title, game.author)
}

/// The name under which a host keeps a game's files, given the [`owner`] of those under its id.
///
/// That is the id, unless another game has it. Two authors may well type the same id, so one
/// without a tag also needs the owner's author or, where either game names none, its title. The id
/// `game` needs both, since the first release gave it to every name that was not in Latin letters.
pub fn filing_name(game: &Manifest, owner_of_id: Option<&str>) -> String {
    let is_owner = owner_of_id.is_none_or(|owner| {
        let mut lines = owner.lines();
        let [title, author] = [(); 2].map(|()| lines.next().unwrap_or_default());
        if author.is_empty() || game.author.is_empty() {
            title == game.title
        } else {
            author == game.author && (game.id != "game" || title == game.title)
        }
    });
    if is_owner || without_tag(&game.id) != game.id {
        return game.id.clone();
    }
    let hash = xxhash_rust::xxh3::xxh3_64(owner(game).as_bytes());
    format!("{}~{:08x}", game.id, hash as u32)
}

#[derive(PartialEq)]
struct Header {
    magic: u32,
    version: u32,
    layout: u32,
    words: u32,
}

impl Header {
    /// The header of a save that is whole.
    fn read(save: &[u8]) -> Option<Self> {
        let (words, _) = save.as_chunks::<4>();
        let word = |offset: u32| {
            words
                .get(offset as usize / 4)
                .copied()
                .map(u32::from_le_bytes)
        };
        let header = Self {
            magic: word(0).filter(|magic| [FIRST_MAGIC, MAGIC].contains(magic))?,
            version: word(VERSION)?,
            layout: word(LAYOUT)?,
            words: word(WORDS)?,
        };
        let end = header.words.checked_add(VALUE / 4)?;
        let covered = words.get(VERSION as usize / 4..end as usize)?;
        (word(CHECKSUM)? == checksum(covered)).then_some(header)
    }
}

fn checksum(words: &[[u8; 4]]) -> u32 {
    words.iter().fold(CHECKSUM_SEED, |sum, &word| {
        (sum ^ u32::from_le_bytes(word))
            .wrapping_mul(CHECKSUM_FACTOR)
            .rotate_left(CHECKSUM_ROTATION)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(version: u32, layout: u32, value: u32) -> Vec<u8> {
        let covered = [version, layout, 1, value].map(u32::to_le_bytes);
        let start = [MAGIC, checksum(&covered)].map(u32::to_le_bytes);
        [start.as_flattened(), covered.as_flattened(), &[0; 8]].concat()
    }

    #[test]
    fn an_ordinary_save_replaces_the_last() {
        assert_eq!(
            reason_to_set_aside(&save(1, 7, 100), &save(1, 7, 200)),
            None
        );
        assert_eq!(reason_to_set_aside(&[0; 32], &save(1, 7, 200)), None);
        assert_eq!(
            reason_to_set_aside(b"a C game's own", b"a C game's next"),
            None
        );
    }

    #[test]
    fn another_version_or_layout_is_kept() {
        let new = save(2, 7, 0);
        for old in [1, 3] {
            let reason = reason_to_set_aside(&save(old, 7, 5), &new);
            assert_eq!(reason, Some(SetAside::OtherVersion { old, new: 2 }));
        }
        assert_eq!(
            reason_to_set_aside(&save(2, 8, 5), &new),
            Some(SetAside::OtherLayout)
        );
    }

    #[test]
    fn an_id_is_shared_only_by_builds_of_one_game() {
        let game = |id: &str, title: &str, author: &str| Manifest {
            title: title.into(),
            author: author.into(),
            ..Manifest::new(id)
        };
        for (id, first, second, is_same) in [
            ("game", ["гонки", ""], ["迷路", ""], false),
            ("game", ["гонки", "Ann"], ["迷路", "Ann"], false),
            ("snake", ["Snake", "Ann"], ["Snake", "Bo"], false),
            ("snake", ["Snake", ""], ["Snake", "Ann"], true),
            ("snake", ["Snake", "Ann"], ["Snakes!", "Ann"], true),
            ("snake-0badf00d", ["Snake", ""], ["Worm", "Bo"], true),
        ] {
            let [first, second] = [first, second].map(|[title, by]| game(id, title, by));
            assert_eq!(filing_name(&first, None), id);
            assert_eq!(filing_name(&second, Some(&owner(&first))) == id, is_same);
        }
    }

    #[test]
    fn a_save_with_any_bit_wrong_is_kept() {
        for bit in 0..24 * 8 {
            let mut old = save(1, 7, 100);
            old[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(
                reason_to_set_aside(&old, &save(1, 7, 0)),
                Some(SetAside::Unreadable)
            );
        }
    }
}

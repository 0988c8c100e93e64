//! Why a file is not a usable ROM.

use crate::text::Grouped;

/// Why a ROM cannot be read or written. Each message is one line, to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    /// The file has no bytes.
    #[error("the file is empty; build or download the ROM again")]
    Empty,
    /// The file ends before something that it describes.
    #[error("the file is cut off after {} bytes; build or download the ROM again", Grouped(*.0 as u64))]
    CutOff(usize),
    /// The file is something else, which this describes.
    #[error("not a Vblank ROM: {0}; `vblank build` makes one")]
    Foreign(&'static str),
    /// The ROM is in a later format than this crate knows.
    #[error("the ROM is in format version {0}, and this Vblank reads up to version {known}; update Vblank", known = crate::FORMAT_VERSION)]
    Newer(u32),
    /// The program was compiled for a RISC-V machine that has more than the console does.
    #[error(
        "the program is built for {0}, which the console lacks; compile and link with `-march=rv32im -mabi=ilp32`"
    )]
    WrongArchitecture(String),
    /// The program was linked for another memory map, and has a segment at this address.
    #[error(
        "the program loads at {0:#x}, where the console has no memory for it; link with `-nostartfiles -T vblank.ld`, as the Makefile from `vblank new --lang c` does"
    )]
    WrongLayout(u32),
    /// The program has no Vblank note.
    #[error(
        "the program has no Vblank note; include vblank.h, use `VB_GAME` in one source file, and link with `-T vblank.ld`"
    )]
    NoNote,
    /// Something is past one of the [limits](crate::limits).
    #[error("the ROM has too many {what}: the limit is {}", Grouped(*limit as u64))]
    OverLimit {
        /// What is counted.
        what: &'static str,
        /// The most that there may be.
        limit: usize,
    },
    /// The program is larger than a memory. The message names the largest things in it.
    #[error("{0}")]
    DoesNotFit(String),
    /// The manifest holds something that is not allowed.
    #[error("{0}")]
    BadManifest(String),
    /// The file contradicts itself.
    #[error("the ROM is damaged: {0}; build or download it again")]
    Damaged(String),
}

impl RomError {
    pub(crate) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(crate::printable(&how.to_string()).into_owned())
    }

    pub(crate) fn check_limit(count: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if count > limit {
            return Err(Self::OverLimit { what, limit });
        }
        Ok(())
    }
}

//! The memory map.
//!
//! Work RAM, video memory, the registers and save RAM follow one another with no gap, and the ROM
//! follows them, so one range test checks any access. Everything else is unmapped. The stack is at
//! the bottom of work RAM and grows down off it, so an overflow faults and damages nothing. No
//! register has side effects: devices use their memory only during the frame call.

/// A range of addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The first address.
    pub start: u32,
    /// The size in bytes.
    pub size: u32,
}

impl Region {
    /// The first address past the region.
    pub const fn end(self) -> u32 {
        self.start + self.size
    }

    /// Whether the address is in the region.
    pub const fn contains(self, address: u32) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    /// Whether `size` bytes from `address` are all in the region.
    pub const fn holds(self, address: u32, size: u32) -> bool {
        address >= self.start && address as u64 + size as u64 <= self.end() as u64
    }

    const fn then(self, size: u32) -> Self {
        let start = self.end();
        Self { start, size }
    }

    const fn through(self, last: Self) -> Self {
        Self {
            start: self.start,
            size: last.end() - self.start,
        }
    }
}

const KIB: u32 = 1024;

/// Work RAM: the stack, then the game's data.
pub const RAM: Region = Region {
    start: 0x0010_0000,
    size: 512 * KIB,
};
/// Video memory, with the picture's registers in its first page.
pub const VIDEO: Region = RAM.then(512 * KIB);
/// The pads, the pointer, the seed and the frame number.
pub const SYSTEM_REGISTERS: Region = VIDEO.then(4 * KIB);
/// The sound's registers.
pub const SOUND_REGISTERS: Region = SYSTEM_REGISTERS.then(4 * KIB);
/// Memory that lasts from one power-on to the next.
pub const SAVE: Region = SOUND_REGISTERS.then(8 * KIB);
/// Code and constant data. Only this can be run, and it cannot be written.
pub const ROM: Region = SAVE.then(16 * KIB * KIB);

/// The system and sound registers.
pub const REGISTERS: Region = SYSTEM_REGISTERS.through(SOUND_REGISTERS);
/// Everything that a game can write.
pub const WRITABLE: Region = RAM.through(SAVE);
/// What a ROM's segments may fill at power-on, besides the ROM itself.
pub const PRELOADED: Region = RAM.through(REGISTERS);

/// How many pads there are.
pub const PAD_COUNT: usize = 4;
/// One word for each pad: the buttons held in this frame, as [`Pad::bits`](crate::Pad::bits).
pub const PADS: u32 = SYSTEM_REGISTERS.start;
/// One word for each pad: the buttons held in the frame before.
pub const PADS_BEFORE: u32 = PADS + 4 * PAD_COUNT as u32;
/// One word: the seed given at power-on.
pub const SEED: u32 = PADS_BEFORE + 4 * PAD_COUNT as u32;
/// One word: how many frame calls the game has made.
pub const FRAME: u32 = SEED + 4;
/// The [`pointer`](mod@pointer) in this frame. The console writes it only for a ROM that declares one.
pub const POINTER: u32 = FRAME + 4;
/// The same for the frame before.
pub const POINTER_BEFORE: u32 = POINTER + pointer::SIZE;

/// The pointer's record.
pub mod pointer {
    /// Bytes in the record. The last is unused.
    pub const SIZE: u32 = 8;
    /// `i16`: its column of the screen, or the last that it was over.
    pub const X: u32 = 0;
    /// `i16`: its line, likewise.
    pub const Y: u32 = 2;
    /// `u8`: the [buttons](crate::PointerButton) that are down.
    pub const BUTTONS: u32 = 4;
    /// `i8`: the notches that the wheel has turned since the frame before, down the page if positive.
    pub const WHEEL: u32 = 5;
    /// `u8`: 1 while it is over the picture, and otherwise 0.
    pub const IS_OVER: u32 = 6;
}

const _: () = assert!(SYSTEM_REGISTERS.holds(POINTER_BEFORE, pointer::SIZE));
const _: () = assert!(RAM.start > RAM.size, "a stack frame could leap the guard");

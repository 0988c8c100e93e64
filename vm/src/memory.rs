//! The address space: one writable block, and the ROM after it.

use vblank_rom::Rom;
use vblank_rom::memory::{ROM, WRITABLE};

/// Everything that a game can write.
pub(crate) type Writable = [u8; WRITABLE.size as usize];

/// All of the console's memory.
#[derive(Clone)]
pub(crate) struct Memory {
    pub writable: Box<Writable>,
    rom: Rom,
}

impl Memory {
    /// Memory as the ROM's segments fill it.
    pub fn new(rom: &Rom) -> Self {
        let mut writable = vec![0; WRITABLE.size as usize];
        for segment in rom.segments() {
            if WRITABLE.contains(segment.address) {
                let target = &mut writable[writable_offset(segment.address)..];
                target[..segment.bytes.len()].copy_from_slice(&segment.bytes);
            }
        }
        Self {
            writable: writable.try_into().expect("it was made this size"),
            rom: rom.clone(),
        }
    }

    /// The bytes from an address to the end of the writable block or the ROM: none if unmapped.
    #[inline]
    pub fn bytes_from(&self, address: u32) -> &[u8] {
        let bytes = match address.checked_sub(ROM.start) {
            Some(offset) => self.rom.memory().get(offset as usize..),
            None => self.writable.get(writable_offset(address)..),
        };
        bytes.unwrap_or_default()
    }

    #[inline]
    pub fn bytes(&self, address: u32, size: u32) -> Option<&[u8]> {
        self.bytes_from(address).get(..size as usize)
    }

    #[inline]
    pub fn bytes_mut(&mut self, address: u32, size: u32) -> Option<&mut [u8]> {
        let rest = self.writable.get_mut(writable_offset(address)..)?;
        rest.get_mut(..size as usize)
    }

    /// A device's own memory, which is always mapped.
    #[inline]
    pub fn device(&self, address: u32, size: u32) -> &[u8] {
        &self.writable[writable_offset(address)..][..size as usize]
    }

    /// Writes a device's own memory.
    pub fn set_device(&mut self, address: u32, bytes: &[u8]) {
        self.writable[writable_offset(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Copies as if through a buffer. Both ranges have been checked.
    pub fn copy(&mut self, to: u32, from: u32, size: u32) {
        let (to, size) = (writable_offset(to), size as usize);
        if let Some(offset) = from.checked_sub(ROM.start) {
            self.writable[to..][..size]
                .copy_from_slice(&self.rom.memory()[offset as usize..][..size]);
        } else {
            let from = writable_offset(from);
            self.writable.copy_within(from..from + size, to);
        }
    }
}

/// An address below the block wraps to a huge offset, so one comparison tests both ends.
#[inline(always)]
pub(crate) fn writable_offset(address: u32) -> usize {
    address.wrapping_sub(WRITABLE.start) as usize
}

/// The little-endian fields of a device's record. A field past its end reads as zero.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    #[inline(always)]
    fn field<const N: usize>(self, offset: u32) -> [u8; N] {
        let rest = self.0.get(offset as usize..).unwrap_or_default();
        rest.first_chunk().copied().unwrap_or([0; N])
    }

    #[inline(always)]
    pub fn byte(self, offset: u32) -> u8 {
        u8::from_le_bytes(self.field(offset))
    }

    /// A `u16`, widened for arithmetic.
    #[inline(always)]
    pub fn unsigned(self, offset: u32) -> i32 {
        u16::from_le_bytes(self.field(offset)).into()
    }

    /// An `i16`, widened for arithmetic.
    #[inline(always)]
    pub fn signed(self, offset: u32) -> i32 {
        i16::from_le_bytes(self.field(offset)).into()
    }

    #[inline(always)]
    pub fn word(self, offset: u32) -> u32 {
        u32::from_le_bytes(self.field(offset))
    }
}

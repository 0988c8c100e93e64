//! Reading scores and samples, which may be anywhere, or nowhere.

/// The console's memory as the sound unit sees it: what is unmapped reads as zero.
#[derive(Clone, Copy)]
pub struct Memory<'a, 'm>(pub &'a dyn Fn(u32) -> &'m [u8]);

impl<'m> Memory<'_, 'm> {
    pub fn bytes(self, base: u32, offset: u32) -> &'m [u8] {
        self.0(base.wrapping_add(offset))
    }

    pub fn byte(self, base: u32, offset: u32) -> u8 {
        self.bytes(base, offset).first().copied().unwrap_or(0)
    }

    pub fn word(self, base: u32, offset: u32) -> u32 {
        self.bytes(base, offset)
            .first_chunk()
            .copied()
            .map_or(0, u32::from_le_bytes)
    }
}

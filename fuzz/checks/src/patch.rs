//! An input as a list of small writes. Any bytes are such a list, and a change to one write leaves
//! the others alone, so a few kilobytes can stand for a console's megabyte.

/// Some bytes, and where they go. Each target has its own list of areas.
#[derive(Clone, Copy)]
pub struct Patch<'a, Area> {
    pub area: Area,
    pub offset: u16,
    pub bytes: &'a [u8],
}

impl<Area> Patch<'_, Area> {
    /// The first four bytes as a number. Missing ones are zero.
    pub fn word(&self) -> u32 {
        let first = self.bytes.iter().take(4).rev();
        first.fold(0, |word, &byte| word << 8 | u32::from(byte))
    }

    /// Writes the bytes at their offset, lengthening the target by whole words if need be.
    pub fn grow_into(&self, target: &mut Vec<u8>) {
        let start = usize::from(self.offset);
        let end = start + self.bytes.len();
        target.resize(target.len().max(end.next_multiple_of(4)), 0);
        target[start..end].copy_from_slice(self.bytes);
    }
}

/// Each patch is an area's number, a 16-bit offset, a length and that many bytes.
pub fn read<'a, Area: Copy>(mut input: &'a [u8], areas: &[Area]) -> Vec<Patch<'a, Area>> {
    let mut patches = Vec::new();
    while let Some((&[area, low, high, length], rest)) = input.split_first_chunk() {
        let bytes;
        (bytes, input) = rest.split_at(rest.len().min(length.into()));
        patches.push(Patch {
            area: areas[usize::from(area) % areas.len()],
            offset: u16::from_le_bytes([low, high]),
            bytes,
        });
    }
    patches
}

/// Makes a seed.
pub struct Writer<Area: 'static> {
    areas: &'static [Area],
    pub input: Vec<u8>,
}

impl<Area: PartialEq> Writer<Area> {
    pub fn new(areas: &'static [Area]) -> Self {
        let input = Vec::new();
        Self { areas, input }
    }

    pub fn put(&mut self, area: Area, offset: u32, bytes: &[u8]) {
        const LONGEST: usize = 240;
        let number = self.areas.iter().position(|each| *each == area);
        let number = number.expect("the area is listed") as u8;
        for (offset, piece) in (offset..).step_by(LONGEST).zip(bytes.chunks(LONGEST)) {
            let [low, high] = u16::try_from(offset).expect("it is near").to_le_bytes();
            self.input.extend([number, low, high, piece.len() as u8]);
            self.input.extend(piece);
        }
    }
}

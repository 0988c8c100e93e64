//! Values that the host has worked out.

use std::rc::Rc;

/// A value, to be laid out as its type says.
#[derive(Clone, Debug)]
pub enum Constant {
    /// An integer, `bool` or `char`, extended to a word.
    Word(u32),
    /// The fields of a struct or tuple, in order.
    Fields(Vec<Constant>),
    /// A variant, by its position in the enum, and its fields.
    Variant(usize, Vec<Constant>),
    /// The elements of an array.
    Elements(Vec<Constant>),
    /// A reference to a value. A slice or a string refers to [`Constant::Elements`].
    Reference(Rc<Constant>),
    /// The address of raw bytes in the ROM, for a `u32` or a reference to a sized type.
    Address(Rc<Blob>),
    /// The address of the byte at an offset into a blob, for a `u32`.
    AddressIn(Rc<Blob>, u32),
    /// All zero bytes.
    Zero,
}

/// Bytes for the ROM in a layout of the hardware's, such as an image or a track.
#[derive(Clone, Debug, Default)]
pub struct Blob {
    /// Its symbol, which also names it when the ROM is full.
    pub name: String,
    /// Its contents, which will be word-aligned.
    pub bytes: Vec<u8>,
    /// Offsets of words to which another blob's address is added.
    pub pointers: Vec<(u32, Rc<Blob>)>,
    /// Offsets of words to which this blob's own address is added.
    pub own_pointers: Vec<u32>,
    /// If it holds images, a size that each of them fits in.
    pub largest_image: Option<ImageSize>,
    /// If it is a map, the most items that any list in it has.
    pub longest_list: Option<u32>,
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ImageSize {
    /// Across.
    pub width: u16,
    /// Down.
    pub height: u16,
}

impl ImageSize {
    /// The least size that both fit in.
    pub fn union(self, other: Self) -> Self {
        Self {
            width: self.width.max(other.width),
            height: self.height.max(other.height),
        }
    }
}

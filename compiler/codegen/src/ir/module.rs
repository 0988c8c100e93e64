//! A whole program: its functions and its data.

use super::{FileId, Function, FunctionId, ObjectId};

/// A whole program.
#[derive(Clone, Debug)]
pub struct Module {
    /// Every function. Those that the entry does not reach are left out of the ROM.
    pub functions: Vec<Function>,
    /// Every piece of data. Those that nothing refers to are left out, unless they are kept.
    pub objects: Vec<Object>,
    /// Source paths, as a crate's name and a path within it.
    pub files: Vec<String>,
    /// Those of the files that are the kit's, and not the author's.
    pub kit_files: Vec<FileId>,
    /// Where the console starts. It takes nothing and never returns.
    pub entry: FunctionId,
}

/// A piece of data with an address.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// Its symbol, which also names it when memory is full.
    pub name: String,
    /// Which memory holds it.
    pub home: Home,
    /// Its alignment in bytes: 1, 2 or 4.
    pub align: u32,
    /// Its contents at power-on.
    pub bytes: Vec<u8>,
    /// Words of `bytes` that hold addresses.
    pub pointers: Vec<Pointer>,
    /// Whether it has an address even if no code refers to it.
    pub keep: bool,
}

/// Where an [`Object`] lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    /// Read-only, so a load from it may be folded.
    Rom,
    /// Work RAM.
    Ram,
    /// This address in video memory or among the registers.
    Device(u32),
}

/// A word of an [`Object`] to which another object's address is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    /// The word's offset in its object.
    pub offset: u32,
    /// The object that it points into.
    pub target: ObjectId,
}

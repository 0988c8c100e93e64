//! A linked program, ready to be written as a ROM.

use crate::Manifest;
use crate::isa::Instruction;
use crate::memory;

/// A linked program, ready for [`write`](crate::write).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RomImage {
    /// The address of the first instruction to run.
    pub entry: u32,
    /// What memory holds at power-on. The rest is zero.
    pub segments: Vec<Segment>,
    /// The names of routines and data.
    pub symbols: Vec<Symbol>,
    /// The source of each instruction.
    pub lines: Lines,
    /// Where each function of the source begins, whether or not it became a routine.
    pub source_functions: Vec<SourceFunction>,
    /// What the ROM says about itself.
    pub manifest: Manifest,
}

impl RomImage {
    /// A program that is just these instructions, run from the start of the ROM.
    pub fn from_code(id: &str, code: impl IntoIterator<Item = Instruction>) -> Self {
        Self {
            entry: memory::ROM.start,
            segments: vec![Segment::code(memory::ROM.start, code)],
            symbols: Vec::new(),
            lines: Lines::default(),
            source_functions: Vec::new(),
            manifest: Manifest::new(id),
        }
    }
}

/// Bytes that are at an address at power-on: in the ROM, work RAM, video memory or the registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where they start.
    pub address: u32,
    /// What they are.
    pub bytes: Vec<u8>,
    /// Whether they can be run. Code is in the ROM.
    pub executable: bool,
}

impl Segment {
    /// A segment of instructions.
    pub fn code(address: u32, code: impl IntoIterator<Item = Instruction>) -> Self {
        let words = code.into_iter().map(Instruction::encode);
        Self {
            address,
            bytes: words.flat_map(u32::to_le_bytes).collect(),
            executable: true,
        }
    }

    /// A segment of data.
    pub fn data(address: u32, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            address,
            bytes: bytes.into(),
            executable: false,
        }
    }
}

/// The name of a routine or a piece of data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name, which need not be unique.
    pub name: String,
    /// Where it starts.
    pub address: u32,
    /// Its size in bytes.
    pub size: u32,
    /// What it names.
    pub kind: SymbolKind,
}

/// What a [`Symbol`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolKind {
    /// A routine.
    Function,
    /// Data.
    Object,
}

/// The source of each instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    /// Source paths.
    pub files: Vec<String>,
    /// In order of address. A row lasts until the next address. Of several at one address the last
    /// is the code's source, and the others are lines that run with it, such as an inlined call.
    pub rows: Vec<LineRow>,
}

/// The source of the instructions from an address on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRow {
    /// The first of them.
    pub address: u32,
    /// An index into [`Lines::files`].
    pub file: u32,
    /// The line, from 1, or 0 for code that has no source.
    pub line: u32,
    /// The column, from 1, or 0 if it is not known.
    pub column: u32,
}

/// A function as the author wrote it. It owns the lines from here to the next in its file, which
/// is how code that was inlined keeps its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceFunction {
    /// An index into [`Lines::files`].
    pub file: u32,
    /// The line of its name, from 1.
    pub line: u32,
    /// The column, from 1, or 0 if it is not known.
    pub column: u32,
    /// Its name.
    pub name: String,
}

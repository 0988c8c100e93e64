//! A ROM that has been read and found sound.

use crate::elf::{self, LineSections};
use crate::isa::{INSTRUCTION_BYTES, Instruction};
use crate::memory::{self, Region};
use crate::{
    Lines, Manifest, Place, RomError, RomImage, Segment, SourceFunction, Symbol, SymbolKind,
};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A validated ROM. It is cheap to clone, and all its text is safe to print on a terminal.
#[derive(Clone)]
pub struct Rom(Arc<Contents>);

struct Contents {
    bytes: Vec<u8>,
    entry: u32,
    manifest: Manifest,
    segments: Vec<Segment>,
    code: Region,
    memory: Vec<u8>,
    symbols: Vec<Symbol>,
    /// Indices of the symbols that are routines, in order of address.
    functions: Vec<usize>,
    line_sections: LineSections,
    // Most runs need neither of these.
    lines: OnceLock<Lines>,
    hash: OnceLock<ContentHash>,
}

impl Rom {
    /// Reads and validates the bytes of a ROM file.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Result<Self, RomError> {
        let bytes = bytes.into();
        let file = elf::read(&bytes)?;
        let mut memory = Vec::new();
        for segment in &file.segments {
            if let Some(offset) = segment.address.checked_sub(memory::ROM.start) {
                memory.resize(offset as usize, 0);
                memory.extend(&segment.bytes);
            }
        }
        memory.resize(memory.len().next_multiple_of(4), 0);
        let is_function = |&index: &usize| file.symbols[index].kind == SymbolKind::Function;
        Ok(Self(Arc::new(Contents {
            functions: (0..file.symbols.len()).filter(is_function).collect(),
            bytes,
            entry: file.entry,
            manifest: file.manifest,
            segments: file.segments,
            code: file.code,
            memory,
            symbols: file.symbols,
            line_sections: file.line_sections,
            lines: OnceLock::new(),
            hash: OnceLock::new(),
        })))
    }

    /// Writes an image as a ROM file, and reads that back.
    pub fn from_image(image: &RomImage) -> Result<Self, RomError> {
        Self::parse(elf::write(image)?)
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The name by which save states and recordings know this file.
    pub fn hash(&self) -> ContentHash {
        let compute = || ContentHash(xxhash_rust::xxh3::xxh3_128(self.bytes()));
        *self.0.hash.get_or_init(compute)
    }

    /// The address of the first instruction to run.
    pub fn entry(&self) -> u32 {
        self.0.entry
    }

    /// What the ROM says about itself.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// What memory holds at power-on, in order of address. No two segments overlap, and each is
    /// within [`memory::PRELOADED`] or [`memory::ROM`].
    pub fn segments(&self) -> &[Segment] {
        &self.0.segments
    }

    /// Read-only memory, from the start of [`memory::ROM`] to the last word that is mapped.
    #[inline(always)]
    pub fn memory(&self) -> &[u8] {
        &self.0.memory
    }

    /// The addresses that can be run: a whole number of aligned words.
    pub fn code(&self) -> Region {
        self.0.code
    }

    /// Bytes of read-only memory, if all are mapped.
    pub fn read(&self, address: u32, size: u32) -> Option<&[u8]> {
        let offset = address.checked_sub(memory::ROM.start)?;
        self.memory().get(offset as usize..)?.get(..size as usize)
    }

    /// An aligned word of read-only memory.
    pub fn word_at(&self, address: u32) -> Option<u32> {
        let word = self.read(address, 4)?.try_into().ok()?;
        address.is_multiple_of(4).then(|| u32::from_le_bytes(word))
    }

    /// The instruction at an address, or `None` if running that address is a fault.
    pub fn instruction_at(&self, address: u32) -> Option<Instruction> {
        let word = self.word_at(address)?;
        Instruction::decode(word).filter(|_| self.code().holds(address, INSTRUCTION_BYTES))
    }

    /// Every routine and piece of data that has a name, in order of address.
    pub fn symbols(&self) -> &[Symbol] {
        &self.0.symbols
    }

    /// The first symbol with this name.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols().iter().find(|symbol| symbol.name == name)
    }

    /// The symbols that are routines, in order of address.
    pub fn functions(&self) -> impl Iterator<Item = &Symbol> {
        self.0.functions.iter().map(|&index| &self.0.symbols[index])
    }

    /// The routine that holds an address.
    pub fn function_at(&self, address: u32) -> Option<&Symbol> {
        let Contents {
            functions, symbols, ..
        } = &*self.0;
        let after = functions.partition_point(|&index| symbols[index].address <= address);
        let symbol = &symbols[*functions[..after].last()?];
        (address - symbol.address < symbol.size.max(1)).then_some(symbol)
    }

    /// The source of each instruction, as far as the ROM says.
    pub fn lines(&self) -> &Lines {
        let read = || self.0.line_sections.read(self.bytes(), self.code());
        self.0.lines.get_or_init(read)
    }

    /// The source's functions, in order of place, as far as the ROM says. They are read afresh.
    pub fn source_functions(&self) -> Vec<SourceFunction> {
        let sections = &self.0.line_sections;
        sections.read_functions(self.bytes(), self.code())
    }

    /// The source of the instruction at an address.
    pub fn place_at(&self, address: u32) -> Option<Place> {
        let Lines { files, rows } = self.lines();
        let row = rows[..rows.partition_point(|row| row.address <= address)].last()?;
        (row.line != 0).then(|| Place {
            file: files[row.file as usize].clone(),
            line: row.line,
            column: row.column,
        })
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rom({}, {})", self.manifest().id, self.hash())
    }
}

/// The 128-bit XXH3 of a ROM file. It is written as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContentHash(pub u128);

impl ContentHash {
    /// The hash that is written like this.
    pub fn from_hex(text: &str) -> Option<Self> {
        let is_hash = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(text, 16)
            .ok()
            .filter(|_| is_hash)
            .map(Self)
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

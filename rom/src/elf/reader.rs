//! Reads a ROM file, trusting nothing in it.

use super::validate::{self, Placement};
use super::{LineSections, architecture, note};
use crate::memory::Region;
use crate::text::lossy_name;
use crate::{Manifest, RomError, Segment, Symbol, SymbolKind, limits};
use goblin::container::{Container, Ctx, Endian};
use goblin::elf::program_header::{PT_DYNAMIC, PT_INTERP, PT_LOAD};
use goblin::elf::section_header::{SHF_COMPRESSED, SHT_NOBITS, SHT_NOTE, SHT_NULL, SHT_SYMTAB};
use goblin::elf::sym::{STT_FUNC, STT_OBJECT};
use goblin::elf::{Elf, Header, ProgramHeader, SectionHeader, Symtab};
use goblin::elf32;
use std::ops::Range;

const CONTEXT: Ctx = Ctx {
    container: Container::Little,
    le: Endian::Little,
};

/// What a sound ROM file holds.
pub(crate) struct Parsed {
    pub entry: u32,
    pub manifest: Manifest,
    pub segments: Vec<Segment>,
    pub code: Region,
    pub symbols: Vec<Symbol>,
    pub line_sections: LineSections,
}

/// Reads and validates a ROM file.
pub(crate) fn read(bytes: &[u8]) -> Result<Parsed, RomError> {
    let header = read_header(bytes)?;
    architecture::check_header(&header)?;
    let file = File::open(bytes, &header)?;
    if let Some(attributes) = file.sections_of(architecture::ATTRIBUTES_SECTION).next() {
        architecture::check_attributes(file.contents(attributes))?;
    }

    let notes: Vec<_> = file
        .sections_of(SHT_NOTE)
        .map(|section| file.contents(section))
        .collect();
    let note_bytes = notes
        .iter()
        .fold(0_usize, |sum, notes| sum.saturating_add(notes.len()));
    RomError::check_limit(note_bytes, limits::NOTE_BYTES, "bytes of notes")?;
    let manifest = note::decode(&notes)?;

    let placements: Vec<_> = file.loads.iter().map(placement).collect();
    validate::memory_map(&placements)?;
    let manifest = manifest.ok_or(RomError::NoNote)?;
    validate::manifest(&manifest)?;
    let entry = header.e_entry as u32;
    let code = validate::layout(&placements, entry, &manifest)?;

    Ok(Parsed {
        entry,
        manifest,
        segments: file
            .loads
            .iter()
            .map(|load| file.segment(load))
            .collect::<Result<_, _>>()?,
        code,
        symbols: file.symbols()?,
        line_sections: LineSections::find(|name| file.section_named(name, header.e_shstrndx)),
    })
}

fn read_header(bytes: &[u8]) -> Result<Header, RomError> {
    if bytes.is_empty() {
        return Err(RomError::Empty);
    }
    if bytes
        .iter()
        .zip(elf32::header::ELFMAG)
        .any(|(byte, magic)| byte != magic)
    {
        return Err(RomError::Foreign("it is not an ELF file"));
    }
    RomError::check_limit(bytes.len(), limits::FILE_BYTES, "bytes")?;
    // No ROM is as short as the longer kind of header.
    if bytes.len() < goblin::elf64::header::SIZEOF_EHDR {
        return Err(RomError::CutOff(bytes.len()));
    }
    Elf::parse_header(bytes).map_err(|_| RomError::damaged("its ELF header makes no sense"))
}

fn placement(load: &ProgramHeader) -> Placement {
    Placement {
        address: load.p_vaddr as u32,
        size: load.p_memsz as u32,
        executable: load.is_executable(),
    }
}

/// An ELF32 file whose segments and sections all lie within its bytes.
struct File<'a> {
    bytes: &'a [u8],
    /// The segments that fill memory, in order of address.
    loads: Vec<ProgramHeader>,
    sections: Vec<SectionHeader>,
}

impl<'a> File<'a> {
    fn open(bytes: &'a [u8], header: &Header) -> Result<Self, RomError> {
        let within = |offset: u64, size: u64| match offset + size <= bytes.len() as u64 {
            true => Ok(offset as usize),
            false => Err(RomError::CutOff(bytes.len())),
        };
        let table = |offset, count: u16, entry_size: usize, what| {
            RomError::check_limit(count.into(), limits::SEGMENTS, what)?;
            within(offset, u64::from(count) * entry_size as u64)
        };

        let offset = table(
            header.e_phoff,
            header.e_phnum,
            elf32::program_header::SIZEOF_PHDR,
            "segments",
        )?;
        let mut loads = ProgramHeader::parse(bytes, offset, header.e_phnum.into(), CONTEXT)
            .map_err(RomError::damaged)?;
        if loads
            .iter()
            .any(|load| matches!(load.p_type, PT_DYNAMIC | PT_INTERP))
        {
            return Err(RomError::Foreign("it needs shared libraries"));
        }
        loads.retain(|load| load.p_type == PT_LOAD && load.p_memsz > 0);
        loads.sort_by_key(|load| load.p_vaddr);
        for load in loads.iter().filter(|load| load.p_filesz > 0) {
            within(load.p_offset, load.p_filesz)?;
        }

        let offset = table(
            header.e_shoff,
            header.e_shnum,
            elf32::section_header::SIZEOF_SHDR,
            "sections",
        )?;
        // Given a count of 0, goblin would take another from the first section, past our limit.
        let mut sections = match header.e_shnum {
            0 => Vec::new(),
            count => SectionHeader::parse(bytes, offset, count.into(), CONTEXT)
                .map_err(RomError::damaged)?,
        };
        for section in &mut sections {
            if matches!(section.sh_type, SHT_NULL | SHT_NOBITS) {
                (section.sh_offset, section.sh_size) = (0, 0);
            }
            within(section.sh_offset, section.sh_size)?;
        }
        Ok(Self {
            bytes,
            loads,
            sections,
        })
    }

    fn sections_of(&self, kind: u32) -> impl Iterator<Item = &SectionHeader> {
        self.sections
            .iter()
            .filter(move |section| section.sh_type == kind)
    }

    fn contents(&self, section: &SectionHeader) -> &'a [u8] {
        &self.bytes[file_range(section)]
    }

    /// The string table in the section with this index, from an offset on.
    fn strings(&self, table: usize, offset: usize) -> &'a [u8] {
        let table = self.sections.get(table).map(|table| self.contents(table));
        table
            .and_then(|table| table.get(offset..))
            .unwrap_or_default()
    }

    fn section_named(&self, name: &str, names: u16) -> Option<Range<usize>> {
        let has_name = |section: &&SectionHeader| {
            lossy_name(self.strings(names.into(), section.sh_name)) == name
        };
        let section = self.sections.iter().find(has_name)?;
        (section.sh_flags & u64::from(SHF_COMPRESSED) == 0).then(|| file_range(section))
    }

    fn segment(&self, load: &ProgramHeader) -> Result<Segment, RomError> {
        let Placement {
            address,
            size,
            executable,
        } = placement(load);
        if load.p_filesz > load.p_memsz {
            return Err(RomError::damaged(format!(
                "the segment at {address:#x} has more bytes than its size"
            )));
        }
        let mut bytes = self
            .bytes
            .get(load.file_range())
            .unwrap_or_default()
            .to_vec();
        bytes.resize(size as usize, 0);
        Ok(Segment {
            address,
            bytes,
            executable,
        })
    }

    fn symbols(&self) -> Result<Vec<Symbol>, RomError> {
        let Some(section) = self.sections_of(SHT_SYMTAB).next() else {
            return Ok(Vec::new());
        };
        let contents = self.contents(section);
        let count = contents.len() / elf32::sym::SIZEOF_SYM;
        RomError::check_limit(count, limits::SYMBOLS, "symbols")?;
        let mut symbols = Vec::new();
        let mut name_bytes = 0;
        for symbol in &Symtab::parse(contents, 0, count, CONTEXT).map_err(RomError::damaged)? {
            let kind = match symbol.st_type() {
                STT_FUNC => SymbolKind::Function,
                STT_OBJECT => SymbolKind::Object,
                _ => continue,
            };
            let name = lossy_name(self.strings(section.sh_link as usize, symbol.st_name));
            name_bytes += name.len();
            RomError::check_limit(
                name_bytes,
                limits::SYMBOL_NAME_BYTES,
                "bytes of symbol names",
            )?;
            symbols.push(Symbol {
                name,
                address: symbol.st_value as u32,
                size: symbol.st_size as u32,
                kind,
            });
        }
        symbols.sort_by_key(|symbol| (symbol.address, symbol.size));
        Ok(symbols)
    }
}

fn file_range(section: &SectionHeader) -> Range<usize> {
    section.sh_offset as usize..(section.sh_offset + section.sh_size) as usize
}

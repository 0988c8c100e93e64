//! Writes a ROM file. The same image always gives the same bytes.

use super::validate::{self, Placement};
use super::{dwarf, fit, note};
use crate::{RomError, RomImage, Segment, SymbolKind, limits, memory, printable};
use object::Endianness;
use object::elf;
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, Sym, Writer};
use std::borrow::Cow;

/// Every section starts on a word, plus however far its address is past one.
const ALIGNMENT: u64 = 4;

/// Writes an image as the bytes of a ROM file.
pub fn write(image: &RomImage) -> Result<Vec<u8>, RomError> {
    fit::check(image)?;
    validate::manifest(&image.manifest)?;
    let mut segments: Vec<_> = image
        .segments
        .iter()
        .filter(|segment| !segment.bytes.is_empty())
        .collect();
    segments.sort_by_key(|segment| segment.address);
    let placements: Vec<_> = segments
        .iter()
        .map(|segment| Placement {
            address: segment.address,
            size: u32::try_from(segment.bytes.len()).unwrap_or(u32::MAX),
            executable: segment.executable,
        })
        .collect();
    let code = validate::layout(&placements, image.entry, &image.manifest)?;

    let notes = note::encode(&image.manifest);
    RomError::check_limit(notes.len(), limits::NOTE_BYTES, "bytes of notes")?;
    let debugging = dwarf::sections(image, code)?;
    let mut sections: Vec<_> = segments.into_iter().map(Section::loaded).collect();
    sections.push(Section {
        name: ".note.vblank",
        kind: elf::SHT_NOTE,
        contents: &notes,
        segment: None,
    });
    for (name, contents) in &debugging {
        sections.push(Section {
            name,
            kind: elf::SHT_PROGBITS,
            contents,
            segment: None,
        });
    }
    let bytes = lay_out(image, &sections).map_err(RomError::damaged)?;
    RomError::check_limit(bytes.len(), limits::FILE_BYTES, "bytes")?;
    Ok(bytes)
}

struct Section<'a> {
    name: &'a str,
    kind: elf::SectionType,
    contents: &'a [u8],
    /// The segment that it fills, if it is loaded.
    segment: Option<&'a Segment>,
}

impl<'a> Section<'a> {
    fn loaded(segment: &'a Segment) -> Self {
        let mut contents = segment.bytes.as_slice();
        let name = match segment.address {
            _ if segment.executable => ".text",
            address if memory::ROM.contains(address) => ".rodata",
            address => {
                // Writable memory starts as zeros, so the file need not end with any.
                while let [rest @ .., _, 0] = contents {
                    contents = &contents[..=rest.len()];
                }
                if memory::RAM.contains(address) {
                    ".data"
                } else {
                    ".device"
                }
            }
        };
        Self {
            name,
            kind: elf::SHT_PROGBITS,
            contents,
            segment: Some(segment),
        }
    }

    fn address(&self) -> u64 {
        self.segment.map_or(0, |segment| segment.address.into())
    }

    fn holds(&self, address: u32) -> bool {
        self.segment.is_some_and(|segment| {
            (address.wrapping_sub(segment.address) as usize) < self.contents.len()
        })
    }

    fn flags(&self) -> (elf::SectionFlags, elf::ProgramFlags) {
        match self.segment {
            None => Default::default(),
            Some(segment) if segment.executable => {
                (elf::SHF_ALLOC | elf::SHF_EXECINSTR, elf::PF_R | elf::PF_X)
            }
            Some(segment) if memory::ROM.contains(segment.address) => (elf::SHF_ALLOC, elf::PF_R),
            Some(_) => (elf::SHF_ALLOC | elf::SHF_WRITE, elf::PF_R | elf::PF_W),
        }
    }

    fn program_header(&self, offset: u64) -> Option<ProgramHeader> {
        Some(ProgramHeader {
            p_type: elf::PT_LOAD,
            p_flags: self.flags().1,
            p_offset: offset,
            p_vaddr: self.address(),
            p_paddr: self.address(),
            p_filesz: self.contents.len() as u64,
            p_memsz: self.segment?.bytes.len() as u64,
            p_align: ALIGNMENT,
        })
    }

    fn header(&self, name: u32, offset: u64) -> SectionHeader {
        SectionHeader {
            sh_name: name,
            sh_type: self.kind,
            sh_flags: self.flags().0,
            sh_addr: self.address(),
            sh_offset: offset,
            sh_size: self.contents.len() as u64,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: if offset.is_multiple_of(ALIGNMENT) {
                ALIGNMENT
            } else {
                1
            },
            sh_entsize: 0,
        }
    }
}

/// `object` writes in two passes: one reserves room for each part, and one fills it in that order.
fn lay_out(image: &RomImage, sections: &[Section<'_>]) -> object::write::Result<Vec<u8>> {
    let names: Vec<Cow<'_, str>> = image
        .symbols
        .iter()
        .map(|symbol| printable(&symbol.name))
        .collect();
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Endianness::Little, false, &mut bytes);

    writer.reserve_file_header();
    writer.reserve_program_headers(sections.iter().flat_map(|section| section.segment).count() as u32);
    writer.reserve_null_section_index();
    let mut reserved = Vec::new();
    for section in sections {
        let skew = section.address() % ALIGNMENT;
        let offset = writer.reserve(skew + section.contents.len() as u64, ALIGNMENT) + skew;
        let name = writer.add_section_name(section.name.as_bytes());
        reserved.push((section, writer.reserve_section_index(), name, offset));
    }
    writer.reserve_null_symbol_index();
    let mut symbols = Vec::new();
    for (symbol, name) in image.symbols.iter().zip(&names) {
        let home = reserved
            .iter()
            .find(|(section, ..)| section.holds(symbol.address))
            .map(|home| home.1);
        writer.reserve_symbol_index(home);
        symbols.push((
            symbol,
            (!name.is_empty()).then(|| writer.add_string(name.as_bytes())),
            home,
        ));
    }
    writer.require_strtab();
    writer.reserve_symtab_section_index();
    writer.reserve_symtab();
    writer.reserve_strtab_section_index();
    writer.reserve_strtab()?;
    writer.reserve_shstrtab_section_index();
    writer.reserve_shstrtab()?;
    writer.reserve_section_headers();

    writer.write_file_header(&FileHeader {
        os_abi: elf::ELFOSABI_NONE,
        abi_version: 0,
        e_type: elf::ET_EXEC,
        e_machine: elf::EM_RISCV,
        e_entry: image.entry.into(),
        e_flags: Default::default(),
    })?;
    writer.write_align_program_headers();
    for header in reserved
        .iter()
        .flat_map(|&(section, _, _, offset)| section.program_header(offset))
    {
        writer.write_program_header(&header);
    }
    for &(section, _, _, offset) in &reserved {
        writer.pad_until(offset);
        writer.write(section.contents);
    }
    writer.write_null_symbol();
    for (symbol, name, home) in symbols {
        let kind = match symbol.kind {
            SymbolKind::Function => elf::STT_FUNC,
            SymbolKind::Object => elf::STT_OBJECT,
        };
        writer.write_symbol(&Sym {
            section: home.map(|index| index.0),
            st_name: writer.string_offset(name),
            st_info: elf::SymbolInfo::new(elf::STB_GLOBAL, kind),
            st_other: Default::default(),
            st_shndx: elf::SHN_ABS,
            st_value: symbol.address.into(),
            st_size: symbol.size.into(),
        });
    }
    writer.write_strtab();
    writer.write_shstrtab();
    writer.write_null_section_header();
    for &(section, _, name, offset) in &reserved {
        writer
            .write_section_header(&section.header(writer.section_name_offset(Some(name)), offset));
    }
    writer.write_symtab_section_header(1);
    writer.write_strtab_section_header();
    writer.write_shstrtab_section_header();
    Ok(bytes)
}

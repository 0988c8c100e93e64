//! Writes the DWARF that lets gdb and objdump show routines, source lines and backtraces.

use super::unwind;
use crate::memory::Region;
use crate::{RomError, RomImage, Symbol, SymbolKind, printable};
use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, FileId, LineProgram, LineString, Sections,
};
use gimli::{Encoding, Format, LineEncoding, LittleEndian};

const ENCODING: Encoding = Encoding {
    format: Format::Dwarf32,
    version: 4,
    address_size: 4,
};

/// The name and contents of each debugging section.
pub(super) fn sections(
    image: &RomImage,
    code: Region,
) -> Result<Vec<(&'static str, Vec<u8>)>, RomError> {
    let is_routine = |symbol: &&Symbol| {
        symbol.kind == SymbolKind::Function
            && symbol.size > 0
            && code.holds(symbol.address, symbol.size)
    };
    let functions: Vec<_> = image.symbols.iter().filter(is_routine).collect();

    let mut dwarf = DwarfUnit::new(ENCODING);
    let files;
    (dwarf.unit.line_program, files) = line_program(image, code)?;
    let root = dwarf.unit.root();
    let unit = dwarf.unit.get_mut(root);
    unit.set(
        gimli::DW_AT_language,
        AttributeValue::Language(gimli::DW_LANG_Rust),
    );
    for (attribute, value) in name_and_range(&image.manifest.id, code.start, code.size) {
        unit.set(attribute, value);
    }
    for function in &functions {
        let entry = dwarf.unit.add(root, gimli::DW_TAG_subprogram);
        let entry = dwarf.unit.get_mut(entry);
        entry.set(gimli::DW_AT_external, AttributeValue::FlagPresent);
        for (attribute, value) in name_and_range(&function.name, function.address, function.size) {
            entry.set(attribute, value);
        }
    }
    for function in &image.source_functions {
        let Some(&file) = files.get(function.file as usize) else {
            continue;
        };
        let entry = dwarf.unit.add(root, gimli::DW_TAG_subprogram);
        let entry = dwarf.unit.get_mut(entry);
        let name = printable(&function.name).as_bytes().into();
        let number = |number: u32| AttributeValue::Udata(number.into());
        entry.set(gimli::DW_AT_name, AttributeValue::String(name));
        entry.set(
            gimli::DW_AT_decl_file,
            AttributeValue::FileIndex(Some(file)),
        );
        entry.set(gimli::DW_AT_decl_line, number(function.line));
        entry.set(gimli::DW_AT_decl_column, number(function.column));
        entry.set(
            gimli::DW_AT_inline,
            AttributeValue::Inline(gimli::DW_INL_inlined),
        );
    }

    let mut sections = Sections::new(EndianVec::new(LittleEndian));
    dwarf.write(&mut sections).map_err(RomError::damaged)?;
    unwind::table(image, &functions)
        .write_debug_frame(&mut sections.debug_frame)
        .map_err(RomError::damaged)?;
    let mut written = Vec::new();
    sections.for_each_mut(|id, section| {
        if !section.slice().is_empty() {
            written.push((id.name(), section.take()));
        }
        Ok::<_, RomError>(())
    })?;
    Ok(written)
}

fn name_and_range(name: &str, address: u32, size: u32) -> [(gimli::DwAt, AttributeValue); 3] {
    [
        (
            gimli::DW_AT_name,
            AttributeValue::String(printable(name).as_bytes().into()),
        ),
        (
            gimli::DW_AT_low_pc,
            AttributeValue::Address(Address::Constant(address.into())),
        ),
        (gimli::DW_AT_high_pc, AttributeValue::Udata(size.into())),
    ]
}

fn line_program(image: &RomImage, code: Region) -> Result<(LineProgram, Vec<FileId>), RomError> {
    // A name in a line table must not be empty.
    let text = |text: &str| match text {
        "" => LineString::String(b"?".into()),
        _ => LineString::String(printable(text).as_bytes().into()),
    };
    let mut rows: Vec<_> = image
        .lines
        .rows
        .iter()
        .filter(|row| code.contains(row.address))
        .collect();
    if rows.is_empty() {
        return Ok((LineProgram::none(), Vec::new()));
    }
    rows.sort_by_key(|row| row.address);

    let mut program = LineProgram::new(
        ENCODING,
        LineEncoding::default(),
        text("."),
        None,
        text(&image.manifest.id),
        None,
    );
    let directory = program.default_directory();
    let files: Vec<_> = image
        .lines
        .files
        .iter()
        .map(|path| program.add_file(text(path), directory, None))
        .collect();
    program.begin_sequence(Some(Address::Constant(code.start.into())));
    for source in rows {
        let file = files.get(source.file as usize);
        let row = program.row();
        row.address_offset = (source.address - code.start).into();
        row.file =
            *file.ok_or_else(|| RomError::damaged("a line is in a file that is not listed"))?;
        row.line = source.line.into();
        row.column = source.column.into();
        program.generate_row();
    }
    program.end_sequence(code.size.into());
    Ok((program, files))
}

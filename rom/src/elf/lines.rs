//! Reads DWARF line tables and where functions begin, ours or a C compiler's. Damage here only loses lines.

use crate::memory::Region;
use crate::text::lossy_name;
use crate::{LineRow, Lines, SourceFunction, limits};
use gimli::{
    AttributeValue, DebugAbbrev, DebugInfo, DebugLine, DebugLineOffset, EndianSlice,
    LineProgramHeader, LittleEndian,
};
use std::collections::BTreeMap;
use std::ops::Range;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// A table's list of files is expanded in memory, at about a hundred bytes for each byte.
const MOST_HEADER_BYTES: u32 = 256 * 1024;
const MOST_FILES: usize = 8192;
/// The attributes that may be read in search of functions.
const MOST_ATTRIBUTES: usize = 1 << 24;
/// Each unit's abbreviations are read afresh, so these two bound that work.
const MOST_UNITS: usize = 2048;
const MOST_ABBREVIATION_BYTES: usize = 512 * 1024;
const MOST_FUNCTIONS: usize = 1 << 16;
const MOST_ROWS: usize = limits::CODE_BYTES;

/// Where in a ROM file the line tables and their strings are.
pub(crate) struct LineSections {
    tables: Range<usize>,
    line_strings: Range<usize>,
    strings: Range<usize>,
    units: Range<usize>,
    abbreviations: Range<usize>,
}

impl LineSections {
    pub(super) fn find(section_named: impl Fn(&str) -> Option<Range<usize>>) -> Self {
        let section = |name| section_named(name).unwrap_or_default();
        Self {
            tables: section(".debug_line"),
            line_strings: section(".debug_line_str"),
            strings: section(".debug_str"),
            units: section(".debug_info"),
            abbreviations: section(".debug_abbrev"),
        }
    }

    fn read_tables<'a>(&self, file: &'a [u8], code: Region) -> Reader<'a> {
        let mut reader = Reader {
            line_strings: &file[self.line_strings.clone()],
            strings: &file[self.strings.clone()],
            code,
            lines: Lines::default(),
            file_numbers: BTreeMap::new(),
        };
        let tables = &file[self.tables.clone()];
        let mut offset = 0;
        if tables.len() <= limits::LINE_TABLE_BYTES {
            while let Some(size) = reader.read_table(&tables[offset..], offset) {
                offset += size;
            }
        }
        reader
    }

    /// The functions of the source files that have code in `file`, in order.
    pub fn read_functions(&self, file: &[u8], code: Region) -> Vec<SourceFunction> {
        let mut found = Vec::new();
        if self.abbreviations.len() <= MOST_ABBREVIATION_BYTES {
            self.read_tables(file, code).read_functions(
                DebugInfo::new(&file[self.units.clone()], LittleEndian),
                DebugAbbrev::new(&file[self.abbreviations.clone()], LittleEndian),
                &mut found,
            );
        }
        found.sort();
        found
    }

    /// The lines of the code in `file`.
    pub fn read(&self, file: &[u8], code: Region) -> Lines {
        // The end of one sequence must not hide the start of the next.
        let mut lines = self.read_tables(file, code).lines;
        lines.rows.sort_by_key(|row| (row.address, row.line != 0));
        lines
    }
}

struct Reader<'a> {
    line_strings: &'a [u8],
    strings: &'a [u8],
    code: Region,
    lines: Lines,
    /// The index in `lines` of each file, by its table's offset and its number there.
    file_numbers: BTreeMap<(usize, u64), u32>,
}

impl<'a> Reader<'a> {
    /// Adds the rows of the first table in these bytes, and gives its size.
    fn read_table(&mut self, tables: &'a [u8], offset: usize) -> Option<usize> {
        if header_length(tables)? > MOST_HEADER_BYTES {
            return None;
        }
        let section = DebugLine::new(tables, LittleEndian);
        let program = section.program(DebugLineOffset(0), 4, None, None).ok()?;
        let size = 4 + program.header().unit_length();
        let mut rows = program.rows();
        // A linker moves the sequences of code that it has dropped to address 0.
        let mut sequence_is_live = None;
        let mut sequence_start = self.lines.rows.len();
        while let Some((header, row)) = rows.next_row().ok()? {
            let address = row.address() as u32;
            if *sequence_is_live.get_or_insert(self.code.contains(address)) {
                let file = match self.file_numbers.get(&(offset, row.file_index())) {
                    Some(&file) => file,
                    None => self.add_file(header, row.file_index())?,
                };
                self.file_numbers.insert((offset, row.file_index()), file);
                let line = row
                    .line()
                    .filter(|_| !row.end_sequence())
                    .map_or(0, |line| line.get() as u32);
                let column = match row.column() {
                    gimli::ColumnType::Column(column) => column.get() as u32,
                    gimli::ColumnType::LeftEdge => 0,
                };
                let rows = &mut self.lines.rows;
                let is_empty = |last: &LineRow| line == 0 && last.address == address;
                while rows[sequence_start..].last().is_some_and(is_empty) {
                    rows.pop();
                }
                if rows.len() == MOST_ROWS {
                    return None;
                }
                rows.push(LineRow {
                    address,
                    file,
                    line,
                    column,
                });
            }
            if row.end_sequence() {
                (sequence_is_live, sequence_start) = (None, self.lines.rows.len());
            }
        }
        Some(size)
    }

    fn read_functions(
        &self,
        units: DebugInfo<Bytes<'a>>,
        abbreviations: DebugAbbrev<Bytes<'a>>,
        found: &mut Vec<SourceFunction>,
    ) -> Option<()> {
        let (mut units, mut fuel) = (units.units(), MOST_ATTRIBUTES);
        for _ in 0..MOST_UNITS {
            let unit = units.next().ok()??;
            let abbreviations = unit.abbreviations(&abbreviations).ok()?;
            let mut entries = unit.entries_raw(&abbreviations, None).ok()?;
            let mut table = 0;
            while !entries.is_empty() && found.len() < MOST_FUNCTIONS {
                let Some(kind) = entries.read_abbreviation().ok()? else {
                    continue;
                };
                fuel = fuel.checked_sub(kind.attributes().len())?;
                let (mut name, mut file, mut line, mut column) = (None, None, 0, 0);
                let mut is_definition = kind.tag() == gimli::DW_TAG_subprogram;
                for &specification in kind.attributes() {
                    let attribute = entries.read_attribute(specification).ok()?;
                    let number = attribute.udata_value().unwrap_or(0);
                    match (attribute.name(), attribute.value()) {
                        (_, AttributeValue::DebugLineRef(offset)) => table = offset.0,
                        (gimli::DW_AT_name, text) => name = Some(text),
                        (gimli::DW_AT_decl_file, _) => {
                            file = self.file_numbers.get(&(table, number))
                        }
                        (gimli::DW_AT_decl_line, _) => line = number as u32,
                        (gimli::DW_AT_decl_column, _) => column = number as u32,
                        (gimli::DW_AT_declaration, _) => is_definition = false,
                        _ => {}
                    }
                }
                if let (true, Some(&file), Some(name)) = (is_definition, file, name) {
                    found.extend(self.text(name).map(|name| SourceFunction {
                        file,
                        line,
                        column,
                        name,
                    }));
                }
            }
        }
        Some(())
    }

    fn add_file(&mut self, header: &LineProgramHeader<Bytes<'a>>, index: u64) -> Option<u32> {
        let entry = header
            .file(index)
            .filter(|_| self.lines.files.len() < MOST_FILES)?;
        let mut path = self.text(entry.path_name())?;
        // Directory 0 is where the compiler ran, and paths read better without it.
        if entry.directory_index() != 0 && !path.starts_with('/') {
            path = format!("{}/{path}", self.text(entry.directory(header)?)?);
        }
        self.lines.files.push(path);
        Some(self.lines.files.len() as u32 - 1)
    }

    fn text(&self, value: AttributeValue<Bytes<'a>>) -> Option<String> {
        Some(lossy_name(match value {
            AttributeValue::String(text) => text.slice(),
            AttributeValue::DebugLineStrRef(offset) => self.line_strings.get(offset.0..)?,
            AttributeValue::DebugStrRef(offset) => self.strings.get(offset.0..)?,
            _ => return None,
        }))
    }
}

/// The length of a table's header, unless the table is in the 64-bit format.
fn header_length(table: &[u8]) -> Option<u32> {
    let word_at = |offset: usize| Some(u32::from_le_bytes(*table.get(offset..)?.first_chunk()?));
    let (length, version) = (word_at(0)?, word_at(4)? as u16);
    word_at(if version >= 5 { 8 } else { 6 }).filter(|_| length != u32::MAX)
}

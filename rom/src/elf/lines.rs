//! Reads DWARF line tables, ours or a C compiler's. Damage here only loses lines.

use crate::memory::Region;
use crate::text::lossy_name;
use crate::{LineRow, Lines, limits};
use gimli::{
    AttributeValue, DebugLine, DebugLineOffset, EndianSlice, LineProgramHeader, LittleEndian,
};
use std::collections::BTreeMap;
use std::ops::Range;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// A table's list of files is expanded in memory, at about a hundred bytes for each byte.
const MOST_HEADER_BYTES: u32 = 256 * 1024;
const MOST_FILES: usize = 8192;
const MOST_ROWS: usize = limits::CODE_BYTES;

/// Where in a ROM file the line tables and their strings are.
pub(crate) struct LineSections {
    tables: Range<usize>,
    line_strings: Range<usize>,
    strings: Range<usize>,
}

impl LineSections {
    pub(super) fn find(section_named: impl Fn(&str) -> Option<Range<usize>>) -> Self {
        let [tables, line_strings, strings] = [".debug_line", ".debug_line_str", ".debug_str"]
            .map(|name| section_named(name).unwrap_or_default());
        Self {
            tables,
            line_strings,
            strings,
        }
    }

    /// The lines of the code in `file`.
    pub fn read(&self, file: &[u8], code: Region) -> Lines {
        let mut reader = Reader {
            line_strings: &file[self.line_strings.clone()],
            strings: &file[self.strings.clone()],
            code,
            lines: Lines::default(),
        };
        let mut tables = &file[self.tables.clone()];
        if tables.len() <= limits::LINE_TABLE_BYTES {
            while let Some(size) = reader.read_table(tables) {
                tables = &tables[size..];
            }
        }
        // Of the rows at one address the last counts, but the end of one sequence must not hide
        // the start of the next.
        let mut lines = reader.lines;
        lines.rows.sort_by_key(|row| (row.address, row.line != 0));
        lines.rows.reverse();
        lines.rows.dedup_by_key(|row| row.address);
        lines.rows.reverse();
        lines
    }
}

struct Reader<'a> {
    line_strings: &'a [u8],
    strings: &'a [u8],
    code: Region,
    lines: Lines,
}

impl<'a> Reader<'a> {
    /// Adds the rows of the first table in these bytes, and gives its size.
    fn read_table(&mut self, tables: &'a [u8]) -> Option<usize> {
        if header_length(tables)? > MOST_HEADER_BYTES {
            return None;
        }
        let section = DebugLine::new(tables, LittleEndian);
        let program = section.program(DebugLineOffset(0), 4, None, None).ok()?;
        let size = 4 + program.header().unit_length();
        let mut files = BTreeMap::new();
        let mut rows = program.rows();
        // A linker moves the sequences of code that it has dropped to address 0.
        let mut sequence_is_live = None;
        let mut sequence_start = self.lines.rows.len();
        while let Some((header, row)) = rows.next_row().ok()? {
            let address = row.address() as u32;
            if *sequence_is_live.get_or_insert(self.code.contains(address)) {
                let file = match files.get(&row.file_index()) {
                    Some(&file) => file,
                    None => self.add_file(header, row.file_index())?,
                };
                files.insert(row.file_index(), file);
                let line = row
                    .line()
                    .filter(|_| !row.end_sequence())
                    .map_or(0, |line| line.get() as u32);
                let column = match row.column() {
                    gimli::ColumnType::Column(column) => column.get() as u32,
                    gimli::ColumnType::LeftEdge => 0,
                };
                let rows = &mut self.lines.rows;
                if rows[sequence_start..]
                    .last()
                    .is_some_and(|last| last.address == address)
                {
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

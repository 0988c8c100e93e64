//! How large a ROM may be. A file past a limit is refused before anything is allocated for it.

const MIB: usize = 1024 * 1024;

/// The bytes in a ROM file, with its symbols and debugging information.
pub const FILE_BYTES: usize = 48 * MIB;
/// The bytes of code.
pub const CODE_BYTES: usize = 4 * MIB;
/// ELF segments, and ELF sections.
pub const SEGMENTS: usize = 4096;
/// ELF symbols.
pub const SYMBOLS: usize = 262_144;
/// The bytes in all symbols' names together.
pub const SYMBOL_NAME_BYTES: usize = 16 * MIB;
/// The bytes in all notes together.
pub const NOTE_BYTES: usize = 8 * MIB;
/// The bytes of DWARF line tables. Larger ones are ignored, and the ROM still runs.
pub const LINE_TABLE_BYTES: usize = 8 * MIB;
/// The characters in an id.
pub const ID_LENGTH: usize = 64;
/// The characters in a title or an author.
pub const TITLE_LENGTH: usize = 128;
/// The bytes in any other name or path. A symbol's name is cut to this.
pub const NAME_BYTES: usize = 1024;
/// The assets that a ROM lists for tools.
pub const ASSETS: usize = 4096;
/// Watches.
pub const WATCHES: usize = 4096;
/// How deeply shapes may nest.
pub const SHAPE_DEPTH: usize = 64;
/// The values in all watches together, which are hashed in every frame. Each element of an array
/// counts, and a long name or an enum of many variants counts as several.
pub const WATCHED_VALUES: usize = MIB;
/// The values in the state, counted likewise.
pub const STATE_VALUES: usize = 4 * MIB;
/// Routines that have a budget. The budget checker also reports on this many that have none.
pub const PROOF_ROUTINES: usize = 16_384;
/// How deeply calls, or a routine's loops, may nest and still be proven.
pub const PROOF_DEPTH: usize = 128;

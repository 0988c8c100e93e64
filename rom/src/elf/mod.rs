//! The ROM file: a static ELF32 executable with Vblank notes. `docs/formats.md` describes it.

mod architecture;
mod dwarf;
mod fit;
mod lines;
mod note;
mod reader;
mod shape_note;
mod unwind;
mod validate;
mod wire;
mod writer;

pub(crate) use lines::LineSections;
pub use note::FORMAT_VERSION;
pub(crate) use reader::read;
pub use writer::write;

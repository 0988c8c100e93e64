//! The Vblank contract: instructions, cycle costs, memory map, ROM file and budget checker.
//!
//! The console and the compiler both depend on this crate and not on each other, so each hardware
//! fact is written once, here.

pub mod art;
pub mod cycles;
pub mod isa;
pub mod limits;
pub mod memory;
pub mod save;
pub mod sound;
pub mod video;

mod call;
mod elf;
mod error;
mod image;
mod labels;
mod manifest;
mod names;
mod pad;
mod pointer;
mod proof;
mod registers;
mod rom;
mod screen;
mod shape;
mod text;
mod text_file;

pub use call::{Call, PUSH_MARK};
pub use elf::{FORMAT_VERSION, write};
pub use error::RomError;
pub use image::{LineRow, Lines, RomImage, Segment, SourceFunction, Symbol, SymbolKind};
pub use labels::{check_id, check_start, without_tag};
pub use manifest::{
    AssetEntry, BlockSize, Budget, FrameProof, LoopBound, LoopMark, Manifest, Place, SpriteBound,
    SpriteStep,
};
pub use names::{nearest, slip_for};
pub use pad::{Button, Pad};
pub use pointer::{Pointer, PointerButton};
pub use proof::{
    Bound, ClaimedLoop, Failure, FalseClaim, Limited, Obstacle, Proof, Reason, RoutineProof,
    StackUse, Step, StepKind, Subject, Tally, prove,
};
pub use rom::{ContentHash, Rom};
pub use screen::Screen;
pub use shape::{Field, Shape, Variant, Watch};
pub use text::{Grouped, printable, steers_terminal};
pub use text_file::decode_text;

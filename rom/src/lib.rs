//! The Vblank contract: instructions, cycle costs, memory map, ROM file and budget checker.
//!
//! The console and the compiler both depend on this crate and not on each other, so each hardware
//! fact is written once, here.

pub mod cycles;
pub mod isa;
pub mod memory;
pub mod save;
pub mod sound;
pub mod video;

mod call;
mod image;
mod manifest;
mod pad;
mod screen;
mod shape;

pub use call::Call;
pub use image::{LineRow, Lines, RomImage, Segment, Symbol, SymbolKind};
pub use manifest::{AssetEntry, BlockSize, Budget, FrameProof, LoopBound, Manifest, Place};
pub use pad::{Button, Pad};
pub use screen::Screen;
pub use shape::{Field, Shape, Variant, Watch};

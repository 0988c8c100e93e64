//! The Vblank contract: instructions, cycle costs, memory map, ROM file and budget checker.

pub mod video;

//! Runs Vblank ROMs without a window, for tests.

mod files;

pub use files::{Error, read_file, write_file};

//! Runs Vblank ROMs without a window, for tests.

mod files;
mod sound_report;

pub use files::{Error, read_file, write_file};
pub use sound_report::{SoundReport, write_sound_assets};

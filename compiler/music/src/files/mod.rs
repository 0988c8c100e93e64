//! Sound from other programs' files. Each importer is compiled only with its cargo feature.

#[cfg(feature = "modules")]
mod module;
#[cfg(feature = "recordings")]
mod recorded;
#[cfg(feature = "recordings")]
mod riff;

use std::fmt;

use crate::{Recording, Score};

/// Why a file cannot be taken.
#[derive(Clone, Debug)]
pub struct FileError {
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub remedy: String,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.remedy)
    }
}

impl std::error::Error for FileError {}

fn refuse<T>(message: impl Into<String>, remedy: impl Into<String>) -> Result<T, FileError> {
    Err(FileError {
        message: message.into(),
        remedy: remedy.into(),
    })
}

/// The result of an importer's call, or if its feature is off, the error that says so.
macro_rules! import {
    ($feature:literal, $inputs:expr, $call:expr) => {{
        #[cfg(feature = $feature)]
        let outcome = $call;
        #[cfg(not(feature = $feature))]
        let outcome = {
            _ = $inputs;
            // The `vblank` command acts on these words.
            refuse(
                concat!("this file needs the kit's `", $feature, "` feature"),
                "add it to vblank-kit's `features` in Cargo.toml",
            )
        };
        outcome
    }};
}

/// Reads a WAV, Ogg Vorbis or FLAC file with its loop, and mixes its channels to one.
pub fn read_recording(file: &[u8]) -> Result<Recording, FileError> {
    read_recorded(file, true)
}

/// As [`read_recording`], but all of it plays once, whatever loop it has.
pub fn read_recording_without_loop(file: &[u8]) -> Result<Recording, FileError> {
    read_recorded(file, false)
}

pub(crate) fn read_recorded(file: &[u8], keeps_loop: bool) -> Result<Recording, FileError> {
    import!(
        "recordings",
        (file, keeps_loop),
        recorded::read(file, keeps_loop)
    )
}

/// How to play a tracker's module.
#[derive(Clone, Debug, Default)]
pub struct ModuleOptions {
    /// The channels to leave out, from 1.
    pub without_channels: Vec<usize>,
    /// The effects to leave out, as a tracker shows them without their values: `9`, `E0` or `Z`.
    pub without_effects: Vec<String>,
    /// Whether it ends instead of looping.
    pub once: bool,
    /// Its volume, if not 100.
    pub volume_percent: Option<u32>,
}

/// Plays an XM or MOD file into a score.
pub fn read_module(file: &[u8], options: &ModuleOptions) -> Result<Score, FileError> {
    import!("modules", (file, options), module::read(file, options))
}

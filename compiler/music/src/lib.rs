//! Music, effects and samples for Vblank games, made when a ROM is built.
//!
//! [`compile`] turns the notation of docs/sound.md into a [`Score`] that the console plays: `sheet`
//! reads the lines, `phrase` reads the notes in them, `perform` plays out patterns and repeats,
//! `bake` works out the registers of every frame, and `score` packs them.
//!
//! Everything beyond plain arithmetic goes through `libm`, so every host makes the same bytes.

// What only the importers use is left in when they are left out.
#![cfg_attr(
    not(all(feature = "modules", feature = "recordings")),
    allow(dead_code)
)]

mod bake;
mod bank;
mod chord;
mod clock;
mod cursor;
mod diagnostic;
mod directive;
mod files;
mod instrument;
mod perform;
mod phrase;
mod recording;
mod score;
mod sheet;

pub use diagnostic::Diagnostic;
pub use files::{
    FileError, ModuleOptions, read_module, read_recording, read_recording_without_loop,
};
pub use recording::Recording;
pub use score::Score;

/// What a text is for, which settles its defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It loops unless it says `once`, and its first channel never lends its voice.
    Music,
    /// It plays once unless it says `loop`.
    Effect,
}

/// Gives the bytes of a file that a text names, or says why it cannot.
pub type Files<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// Compiles a text to a score, with any warnings about it.
pub fn compile(
    text: &str,
    role: Role,
    files: Files,
) -> Result<(Score, Vec<Diagnostic>), Diagnostic> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let (score, warnings) = sheet::read(text, bank::instruments(), files)
        .and_then(|sheet| score::arrange(&sheet, role))
        .map_err(|problem| problem.locate(text))?;
    Ok((
        score,
        warnings
            .into_iter()
            .map(|warning| warning.locate(text))
            .collect(),
    ))
}

/// The names of the bank's instruments and drums, in alphabetical order.
pub fn bank_names() -> Vec<String> {
    bank::instruments().into_keys().collect()
}

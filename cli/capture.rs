//! Runs a game with no window, and keeps what was asked for.

use std::path::Path;

use vblank_media::{Error, GifWriter, LogText, Picture, WavWriter};
use vblank_vm::{Console, Controls, Fault, Outcome};

/// The files that a run should write.
#[derive(Clone, Copy, Debug, Default)]
pub struct Captures<'a> {
    /// A PNG of the last frame.
    pub screenshot: Option<&'a Path>,
    /// A GIF of the run.
    pub gif: Option<&'a Path>,
    /// A WAV of the run.
    pub wav: Option<&'a Path>,
    /// How many frames pass before the GIF and the WAV begin.
    pub skip: u64,
    /// How much to enlarge the PNG and the GIF.
    pub scale: usize,
}

/// Runs a frame for each of `inputs`, or until the game stops, and says how the last one ended.
/// `log` is given the game's debug log as it comes, with control codes escaped.
pub fn run(
    console: &mut Console,
    inputs: impl Iterator<Item = Controls>,
    captures: Captures<'_>,
    mut log: impl FnMut(&str),
    mut after_frame: impl FnMut(&Console),
) -> Result<Result<Outcome, Fault>, Error> {
    let mut gif = captures
        .gif
        .map(|path| GifWriter::create(path, console.size(), captures.scale))
        .transpose()?;
    let mut wav = captures.wav.map(WavWriter::create).transpose()?;
    let mut text = LogText::default();
    let mut ending = Ok(Outcome::Frame);
    for (frame, controls) in (0..).zip(inputs) {
        ending = console.run_frame(controls);
        log(&text.push(&console.take_log()));
        after_frame(console);
        if ending != Ok(Outcome::Frame) {
            break;
        }
        if frame >= captures.skip {
            gif.iter_mut()
                .try_for_each(|gif| gif.push(console.picture()))?;
            wav.iter_mut()
                .try_for_each(|wav| wav.push(console.samples()))?;
        }
    }
    log(&text.finish());
    gif.map(GifWriter::finish).transpose()?;
    wav.map(WavWriter::finish).transpose()?;
    if let Some(path) = captures.screenshot {
        Picture::of(console).scaled(captures.scale).save(path)?;
    }
    Ok(ending)
}

//! The sound half of `vblank assets`: each of a ROM's scores as a WAV and a piano roll, measured.

mod recital;
mod roll;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use vblank_rom::Rom;
use vblank_rom::sound::asset_kind;

use recital::{FRAMES_PER_SECOND, Recital};
use vblank_media::{Error, Format, WavWriter, write_output};

/// Tunes further apart than this make a player reach for the volume.
const MOST_LOUDNESS_SPREAD_DB: f64 = 6.0;
/// A few bytes of score can claim twenty minutes, and an hour of WAV is 700 MB.
const MOST_MINUTES: usize = 60;

/// What [`write_sound_assets`] measured.
#[derive(Clone, Debug, Default)]
pub struct SoundReport {
    /// One line for each score: its length, loudness and files.
    pub lines: Vec<String>,
    /// Uneven channels, clipping, clicks at a loop, and uneven loudness.
    pub warnings: Vec<String>,
}

/// Writes `NAME.wav` and `NAME.roll.png` into `folder` for the ROM's music, effects and samples.
///
/// What loops is played once through and then a few seconds more, so that the join can be heard.
pub fn write_sound_assets(rom: &Rom, folder: &Path) -> Result<SoundReport, Error> {
    let mut report = SoundReport::default();
    let (mut stems, mut tunes) = (BTreeSet::new(), Vec::new());
    let kinds = [asset_kind::MUSIC, asset_kind::EFFECT, asset_kind::SAMPLE];
    let scores = (rom.manifest().assets.iter()).filter(|asset| kinds.contains(&&*asset.kind));
    let lengths = (scores.clone()).map(|asset| Recital::length(rom, asset.address));
    let minutes = lengths.sum::<usize>().div_ceil(60 * FRAMES_PER_SECOND);
    if minutes > MOST_MINUTES {
        let problem = format_args!(
            "no sound was written: this ROM lists {minutes} minutes, and the limit is {MOST_MINUTES}"
        );
        return Err(Error::at(folder, problem));
    }
    for asset in scores {
        let (name, kind) = (&asset.name, asset.kind.as_str());
        let recital = Recital::of(rom, asset.address);
        let stem = unused_stem(name, &mut stems);
        let [wav, png] = ["wav", "roll.png"].map(|ending| folder.join(format!("{stem}.{ending}")));
        let mut file = WavWriter::create(&wav)?;
        file.push(&recital.samples)?;
        file.finish()?;
        let mut roll = std::io::Cursor::new(Vec::new());
        (roll::draw(&recital).write_to(&mut roll, image::ImageFormat::Png))
            .map_err(|cause| Error::cannot_write(&png, cause))?;
        write_output(&png, Format::Png, roll.get_ref())?;
        let loudness = recital.loudness_db();
        report.lines.push(format!(
            "{name}: {kind}, {}, loudness {loudness:.1} dB, peak {:.1} dB: {stem}.wav, {stem}.roll.png",
            recital.outline(),
            recital.peak_db(),
        ));
        report.warnings.extend(
            recital
                .warnings()
                .iter()
                .map(|warning| format!("{name}: {warning}")),
        );
        if kind == asset_kind::MUSIC && loudness.is_finite() {
            tunes.push((loudness, name));
        }
    }
    tunes.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let [(softest, soft), .., (loudest, loud)] = tunes[..]
        && loudest - softest > MOST_LOUDNESS_SPREAD_DB
    {
        let spread = loudest - softest;
        report.warnings.push(format!(
            "{loud} is {spread:.1} dB louder than {soft}: even them with `volume`, or for a module, \
             `tracker_module(path).volume(percent)`"
        ));
    }
    Ok(report)
}

/// A file name for an asset, whose own name may hold anything and need not be unique.
pub fn unused_stem(name: &str, used: &mut BTreeSet<String>) -> String {
    let safe = name.chars().map(|c| {
        if c.is_ascii_alphanumeric() {
            c.to_ascii_lowercase()
        } else {
            '_'
        }
    });
    let base: String = safe.take(64).collect();
    let (mut stem, mut number) = (base.clone(), 1);
    while !used.insert(stem.clone()) {
        number += 1;
        stem = format!("{base}-{number}");
    }
    stem
}

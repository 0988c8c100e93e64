//! The instruments and drums that every text can use.

mod drums;
mod tones;

use std::cell::LazyCell;
use std::rc::Rc;

use vblank_rom::sound::wave;

use crate::Recording;
use crate::instrument::Instrument;
use crate::sheet::{self, Instruments};

/// A recording's name, and how it is made.
type Source = (&'static str, fn() -> Recording);

/// Every wave and recording, as bank.txt shapes it.
pub fn instruments() -> Instruments {
    // A game has dozens of texts, and a recording is slow to make.
    thread_local!(static BANK: Instruments = read_bank());
    BANK.with(Instruments::clone)
}

fn read_bank() -> Instruments {
    let waves = [
        ("pulse", wave::PULSE),
        ("triangle", wave::TRIANGLE),
        ("saw", wave::SAW),
        ("noise", wave::NOISE),
    ];
    let waves = waves.map(|(name, wave)| (name, Instrument::plain(wave, None)));
    let recordings = tones::SOURCES
        .iter()
        .chain(&drums::SOURCES)
        .map(|&(name, make)| {
            let make: Box<dyn FnOnce() -> Recording> = Box::new(make);
            (
                name,
                Instrument::plain(wave::SAMPLE, Some(Rc::new(LazyCell::new(make)))),
            )
        });
    let plain = waves
        .into_iter()
        .chain(recordings)
        .map(|(name, plain)| (name.to_owned(), Rc::new(plain)));
    let sheet = sheet::read(include_str!("bank.txt"), plain.collect(), &mut |path| {
        Err(path.to_owned())
    });
    sheet.expect("the bank is valid notation").instruments
}

/// A recording of `samples`, scaled so that its peak is just under full.
fn normalised(samples: &[f64], rate: u32) -> Recording {
    let peak = samples
        .iter()
        .fold(0.0, |peak: f64, sample| peak.max(sample.abs()));
    Recording::new(
        &samples
            .iter()
            .map(|sample| 0.98 * sample / peak)
            .collect::<Vec<_>>(),
        rate,
    )
}

/// Falls from 1 by a factor of e in every `time`.
fn fall(seconds: f64, time: f64) -> f64 {
    libm::exp(-seconds / time)
}

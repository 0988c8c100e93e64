//! Instruments: a wave or a recording, and the settings that shape it.

use std::cell::LazyCell;
use std::rc::Rc;

use vblank_rom::sound::{FRAME_TICKS, HIGHEST_NOTE, Voice, envelope_ticks, filter};

use crate::Recording;
use crate::clock::FRAMES_PER_SECOND;
use crate::cursor::Cursor;
use crate::diagnostic::Result;

/// A recording that is made only if a note is played on it.
pub type Sample = Rc<LazyCell<Recording, Box<dyn FnOnce() -> Recording>>>;

/// Each setting is in the unit that [`SETTINGS`] reads it in, and docs/sound.md lists.
#[derive(Clone, Default)]
pub struct Instrument {
    pub wave: u8,
    pub sample: Option<Sample>,
    pub level: f64,
    attack: f64,
    decay: f64,
    sustain: f64,
    pub release: f64,
    duty: f64,
    pwm: f64,
    pwm_rate: f64,
    transpose: f64,
    vibrato: f64,
    vibrato_rate: f64,
    vibrato_delay: f64,
    bend: f64,
    bend_time: f64,
    pub glide: f64,
    pub arpeggio_frames: f64,
    filter: u8,
    cutoff: f64,
    resonance: f64,
    sweep: f64,
    sweep_time: f64,
    echo: f64,
}

type Setter = fn(&mut Instrument, f64);

/// Each setting's name, least and greatest value, and effect.
const SETTINGS: [(&str, f64, f64, Setter); 23] = [
    ("level", 0.0, 400.0, |i, percent| i.level = percent),
    ("attack", 0.0, 8_000.0, |i, ms| i.attack = ms),
    ("decay", 0.0, 8_000.0, |i, ms| i.decay = ms),
    ("sustain", 0.0, 100.0, |i, percent| i.sustain = percent),
    ("release", 0.0, 8_000.0, |i, ms| i.release = ms),
    ("duty", 1.0, 99.0, |i, percent| i.duty = percent),
    ("pwm", 0.0, 49.0, |i, percent| i.pwm = percent),
    ("pwm_rate", 0.0, 30.0, |i, hertz| i.pwm_rate = hertz),
    ("transpose", -96.0, 96.0, |i, semitones| {
        i.transpose = semitones
    }),
    ("vibrato", 0.0, 2_400.0, |i, cents| i.vibrato = cents),
    ("vibrato_rate", 0.0, 25.0, |i, hertz| i.vibrato_rate = hertz),
    ("vibrato_delay", 0.0, 8_000.0, |i, ms| i.vibrato_delay = ms),
    ("bend", -96.0, 96.0, |i, semitones| i.bend = semitones),
    ("bend_time", 1.0, 8_000.0, |i, ms| i.bend_time = ms),
    ("glide", 0.0, 8_000.0, |i, ms| i.glide = ms),
    ("arpeggio", 1.0, 60.0, |i, frames| {
        i.arpeggio_frames = frames
    }),
    ("lowpass", 0.0, 16_000.0, |i, hertz| {
        i.set_filter(filter::LOW_PASS, hertz)
    }),
    ("highpass", 0.0, 16_000.0, |i, hertz| {
        i.set_filter(filter::HIGH_PASS, hertz)
    }),
    ("bandpass", 0.0, 16_000.0, |i, hertz| {
        i.set_filter(filter::BAND_PASS, hertz)
    }),
    ("resonance", 0.0, 100.0, |i, percent| i.resonance = percent),
    ("sweep", -96.0, 96.0, |i, semitones| i.sweep = semitones),
    ("sweep_time", 1.0, 8_000.0, |i, ms| i.sweep_time = ms),
    ("echo", 0.0, 100.0, |i, percent| i.echo = percent),
];

/// One `name=value`.
#[derive(Clone, Copy)]
pub struct Setting(Setter, f64);

impl Setting {
    pub fn read(cursor: &mut Cursor) -> Result<Self> {
        let (start, whole) = (cursor.at, cursor.ahead());
        let name = cursor.word();
        let span = cursor.since(start);
        if !cursor.eat('=') {
            return Err(whole.problem(
                "this is not a setting",
                "write it with no spaces, like `decay=200`",
            ));
        }
        let Some(&(_, least, most, setter)) = SETTINGS.iter().find(|setting| setting.0 == name)
        else {
            return Err(span.unknown("setting", name, SETTINGS.iter().map(|setting| setting.0)));
        };
        let value = cursor.decimal(name, least..=most)?;
        if cursor.peek().is_some_and(|c| c.is_alphabetic() || c == '%') {
            return Err(cursor
                .ahead()
                .problem("a setting is a bare number", "leave out the unit"));
        }
        Ok(Self(setter, value))
    }

    pub fn apply(self, instrument: &mut Instrument) {
        self.0(instrument, self.1);
    }
}

impl Instrument {
    /// A wave that is simply on while its note lasts.
    pub fn plain(wave: u8, sample: Option<Sample>) -> Self {
        Self {
            wave,
            sample,
            level: 100.0,
            decay: 400.0,
            sustain: 100.0,
            release: 30.0,
            duty: 50.0,
            pwm_rate: 0.7,
            vibrato_rate: 5.5,
            bend_time: 100.0,
            arpeggio_frames: 2.0,
            sweep_time: 300.0,
            ..Self::default()
        }
    }

    fn set_filter(&mut self, filter: u8, hertz: f64) {
        self.filter = if hertz == 0.0 { 0 } else { filter };
        self.cutoff = 69.0 + 12.0 * libm::log2(hertz.max(1.0) / 440.0);
    }

    /// The registers that do not move during a note.
    pub fn fixed_registers(&self) -> Voice {
        Voice {
            wave: self.wave,
            attack: envelope_register(self.attack),
            decay: envelope_register(self.decay),
            sustain: percent_register(self.sustain),
            release: envelope_register(self.release),
            filter: self.filter,
            resonance: percent_register(self.resonance),
            echo: percent_register(self.echo),
            ..Voice::default()
        }
    }

    /// The duty register, `ms` after the strike.
    pub fn duty(&self, ms: f64) -> u8 {
        percent_register((self.duty + self.pwm * wobble(self.pwm_rate, ms)).clamp(1.0, 99.0))
    }

    /// The cutoff register, `ms` after the strike.
    pub fn cutoff(&self, ms: f64) -> u8 {
        let cutoff = self.cutoff + self.sweep * remaining(ms, self.sweep_time);
        libm::round(cutoff.min(HIGHEST_NOTE.into())) as u8
    }

    /// The semitones added to the written note, `ms` after the strike.
    pub fn detune(&self, ms: f64) -> f64 {
        // A vibrato that waits also swells, over as long again.
        let swell = if self.vibrato_delay == 0.0 {
            1.0
        } else {
            (ms / self.vibrato_delay - 1.0).clamp(0.0, 1.0)
        };
        let vibrato = self.vibrato / 100.0 * swell * wobble(self.vibrato_rate, ms);
        self.transpose + vibrato + self.bend * remaining(ms, self.bend_time)
    }
}

fn wobble(hertz: f64, ms: f64) -> f64 {
    libm::sin(std::f64::consts::TAU * hertz * ms / 1_000.0)
}

/// Falls from 1 to 0 in `time`, fast at first.
fn remaining(ms: f64, time: f64) -> f64 {
    let left = (1.0 - ms / time).max(0.0);
    left * left
}

fn percent_register(percent: f64) -> u8 {
    libm::round(percent * 255.0 / 100.0) as u8
}

/// The shortest time that is at least `ms`.
fn envelope_register(ms: f64) -> u8 {
    let ticks = ms / 1_000.0 * FRAMES_PER_SECOND * FRAME_TICKS as f64;
    (0..u8::MAX)
        .find(|&value| f64::from(envelope_ticks(value)) >= ticks)
        .unwrap_or(u8::MAX)
}

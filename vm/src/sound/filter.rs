//! A two-pole state-variable filter. It integrates by trapezoids, so it is stable at every setting.

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{SEMITONE, Voice, filter};

use super::{Tick, pitch};

/// Fraction bits of a coefficient.
const BITS: u32 = 22;
const ONE: i64 = 1 << BITS;
/// Fraction bits of the state, without which a low cutoff would stall short of its input.
const EXTRA: u32 = 8;

/// What a voice's filter registers come to.
pub struct Tuning {
    mode: u8,
    damping: i64,
    gains: [i64; 3],
}

impl Tuning {
    /// `None` if the voice is not filtered.
    pub fn of(voice: &Voice) -> Option<Self> {
        if !(filter::LOW_PASS..=filter::BAND_PASS).contains(&voice.filter) {
            return None;
        }
        let step = pitch::phase_step(u16::from(voice.cutoff) * SEMITONE as u16);
        let angle = (i64::from(step) * 355 / 113) >> (32 - BITS);
        let square = (angle * angle) >> BITS;
        // A Padé approximant, within 0.1% up to the highest cutoff.
        let tangent = angle * (15 * ONE - square) / (15 * ONE - 6 * square);
        // From √2, which is flat, down to a fifth.
        let damping = ONE * (1448 - 39 * i64::from(voice.resonance) / 8) / 1024;
        let first = ONE * ONE / (ONE + ((tangent * (tangent + damping)) >> BITS));
        let second = (tangent * first) >> BITS;
        Some(Self {
            mode: voice.filter,
            damping,
            gains: [first, second, (tangent * second) >> BITS],
        })
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Filter {
    band: i32,
    low: i32,
}

impl Filter {
    pub fn apply(&mut self, tuning: &Tuning, tick: &mut Tick) {
        match tuning.mode {
            filter::LOW_PASS => self.run(tuning, tick, |_, _, low| low),
            filter::BAND_PASS => self.run(tuning, tick, |_, band, _| band),
            _ => self.run(tuning, tick, |input, band, low| {
                input - (tuning.damping.wrapping_mul(band) >> BITS) - low
            }),
        }
    }

    /// `output` is given the input, its band and its low part.
    fn run(&mut self, tuning: &Tuning, tick: &mut Tick, output: impl Fn(i64, i64, i64) -> i64) {
        let [first, second, third] = tuning.gains;
        let (mut band_state, mut low_state) = (i64::from(self.band), i64::from(self.low));
        for sample in tick {
            let input = i64::from(*sample) << EXTRA;
            let rest = input - low_state;
            let band = (first * band_state + second * rest) >> BITS;
            let low = low_state + ((second * band_state + third * rest) >> BITS);
            band_state = 2 * band - band_state;
            low_state = 2 * low - low_state;
            *sample = (output(input, band, low) >> EXTRA).clamp(-32_767, 32_767) as i16;
        }
        (self.band, self.low) = (band_state as i32, low_state as i32);
    }
}

//! The five waves.

use fearless_simd::{i16x32, i32x16, prelude::*, u32x16};
use serde::{Deserialize, Serialize};
use vblank_rom::sound::{Voice, sample, wave};

use super::{Memory, TICK_SAMPLES, Tick, pitch};

const AMPLITUDE: i32 = 1 << 14;
/// A tick is worked out as two vectors.
const LANES: usize = TICK_SAMPLES / 2;

/// What a voice's wave registers come to.
pub enum Wave<'m> {
    Silent,
    Pulse { step: u32, width: u32 },
    Triangle { step: u32 },
    Saw { step: u32 },
    Noise { step: u32 },
    Sample(Recording<'m>),
}

pub struct Recording<'m> {
    data: &'m [[u8; 2]],
    loop_start: usize,
    step: u64,
}

impl<'m> Wave<'m> {
    pub fn of(voice: &Voice, memory: Memory<'_, 'm>) -> Self {
        let step = pitch::phase_step(voice.pitch);
        match voice.wave {
            wave::PULSE => Self::Pulse {
                step,
                width: u32::from(voice.duty) << 24,
            },
            wave::TRIANGLE => Self::Triangle { step },
            wave::SAW => Self::Saw { step },
            wave::NOISE => Self::Noise {
                step: step.saturating_mul(16),
            },
            wave::SAMPLE => {
                let (data, _) = memory.bytes(voice.sample, sample::DATA).as_chunks();
                let length = memory.word(voice.sample, sample::LENGTH) as usize;
                Self::Sample(Recording {
                    data: &data[..length.min(data.len())],
                    loop_start: memory.word(voice.sample, sample::LOOP_START) as usize,
                    step: pitch::sample_step(voice.pitch, memory.word(voice.sample, sample::RATE)),
                })
            }
            _ => Self::Silent,
        }
    }
}

impl Recording<'_> {
    /// The sample that plays `index` samples in, once the loop is followed.
    fn follow(&self, index: usize) -> Option<usize> {
        if index < self.data.len() {
            return Some(index);
        }
        let period = self.data.len().saturating_sub(self.loop_start);
        (period > 0).then(|| self.loop_start + (index - self.loop_start) % period)
    }

    fn at(&self, index: usize) -> [u8; 2] {
        self.follow(index).map_or([0; 2], |index| self.data[index])
    }

    /// For each place in a tick, the sample before it in the low half, and the one after it in the
    /// high half. Out of line, since it is fastest with no vectors.
    #[inline(never)]
    fn fetch(&self, mut position: u64, pairs: &mut [u32; TICK_SAMPLES]) {
        for pair in pairs {
            let index = (position >> 32) as usize;
            *pair = match self.data.get(index..index.wrapping_add(2)) {
                Some(&[[a, b], [c, d]]) => u32::from_le_bytes([a, b, c, d]),
                _ => self.pair_past_end(index),
            };
            position = position.wrapping_add(self.step);
        }
    }

    #[cold]
    fn pair_past_end(&self, index: usize) -> u32 {
        let ([a, b], [c, d]) = (self.at(index), self.at(index.saturating_add(1)));
        u32::from_le_bytes([a, b, c, d])
    }
}

/// Where a wave has got to.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Oscillator {
    /// The part of a cycle, or of the way to the next sample.
    phase: u32,
    /// The sample that a recording is at, or the noise generator's state.
    place: u32,
}

impl Oscillator {
    /// Fills `tick`, and says whether there is more to come.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, wave: &Wave, tick: &mut Tick) -> bool {
        match *wave {
            Wave::Silent => tick.fill(0),
            // The difference of two saws has no offset, whatever its width.
            Wave::Pulse { step, width } => {
                let phase = self.cycle(step);
                *tick = saw(simd, phase.wrapping_sub(width), step);
                for (sample, other) in tick.iter_mut().zip(saw(simd, phase, step)) {
                    *sample = sample.wrapping_sub(other);
                }
            }
            Wave::Saw { step } => *tick = saw(simd, self.cycle(step) ^ (1 << 31), step),
            Wave::Triangle { step } => {
                let [early, late] = phases(simd, self.cycle(step).wrapping_add(1 << 30), step);
                let (early, late) = (early.cast_signed() >> 16, late.cast_signed() >> 16);
                *tick = (early.abs() - AMPLITUDE)
                    .narrow(late.abs() - AMPLITUDE)
                    .to_array();
            }
            Wave::Noise { step } => self.noise(step, tick),
            Wave::Sample(ref recording) => return self.play(simd, recording, tick),
        }
        true
    }

    /// Lets a tick go by unheard, and says whether there is more to come.
    pub fn skip(&mut self, wave: &Wave) -> bool {
        match wave {
            Wave::Sample(recording) => self.advance(recording),
            _ => true,
        }
    }

    /// Moves on by a tick, and gives the phase of its first sample.
    fn cycle(&mut self, step: u32) -> u32 {
        let next = (self.phase).wrapping_add(step.wrapping_mul(TICK_SAMPLES as u32));
        std::mem::replace(&mut self.phase, next)
    }

    fn noise(&mut self, step: u32, tick: &mut Tick) {
        for sample in tick {
            let (phase, carried) = self.phase.overflowing_add(step);
            let next = self
                .place
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
            (self.phase, self.place) = (phase, if carried { next } else { self.place });
            *sample = (self.place as i32 >> 17) as i16;
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, recording: &Recording, tick: &mut Tick) -> bool {
        let mut pairs = [0; TICK_SAMPLES];
        recording.fetch(self.position(), &mut pairs);
        let [early, late] = phases(simd, self.phase, recording.step as u32);
        *tick = (between(&pairs[..LANES], early))
            .narrow(between(&pairs[LANES..], late))
            .to_array();
        self.advance(recording)
    }

    fn advance(&mut self, recording: &Recording) -> bool {
        let position = self
            .position()
            .wrapping_add(recording.step * TICK_SAMPLES as u64);
        let place = recording.follow((position >> 32) as usize);
        (self.phase, self.place) = (
            position as u32,
            place.unwrap_or(recording.data.len()) as u32,
        );
        place.is_some()
    }

    fn position(self) -> u64 {
        u64::from(self.place) << 32 | u64::from(self.phase)
    }
}

/// The phase of each sample of a tick.
#[inline(always)]
fn phases<S: Simd>(simd: S, first: u32, step: u32) -> [u32x16<S>; 2] {
    let early = u32x16::from_fn(simd, |lane| lane as u32) * step + first;
    [early, early + step.wrapping_mul(LANES as u32)]
}

/// The values that are these parts of the way through some [pairs](Recording::fetch) of samples.
#[inline(always)]
fn between<S: Simd>(pairs: &[u32], phases: u32x16<S>) -> i32x16<S> {
    let pairs = u32x16::from_slice(phases.simd, pairs).cast_signed();
    let (here, next) = (pairs << 16 >> 16, pairs >> 16);
    here + (((next - here) * (phases >> 17).cast_signed()) >> 15)
}

/// A tick of a saw that falls at phase 0.
#[inline(always)]
fn saw<S: Simd>(simd: S, first: u32, step: u32) -> Tick {
    let [early, late] = phases(simd, first, step);
    let ramps = (early >> 17).narrow(late >> 17) - AMPLITUDE as u16;
    let mut tick = ramps.bitcast::<i16x32<S>>().to_array();
    let mut near_fall = (early + step).simd_lt(step.wrapping_mul(2)).to_bitmask()
        | (late + step).simd_lt(step.wrapping_mul(2)).to_bitmask() << LANES;
    while near_fall != 0 {
        let index = near_fall.trailing_zeros();
        let phase = first.wrapping_add(step.wrapping_mul(index));
        tick[index as usize] = rounded(tick[index as usize].into(), phase, step) as i16;
        near_fall &= near_fall - 1;
    }
    tick
}

/// A saw's fall is rounded over a sample each way by a parabola, which removes most of what would
/// otherwise fold back from above 24 kHz as a discord.
#[inline(always)]
fn rounded(ramp: i32, phase: u32, step: u32) -> i32 {
    let distance = (phase as i32).unsigned_abs();
    let nearness = ((u64::from(step - distance) << 14) / u64::from(step)) as i32;
    ramp - ramp.signum() * ((nearness * nearness) >> 14)
}

//! The five waves.

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{Voice, sample, wave};

use super::{Memory, TICK_SAMPLES, Tick, pitch};

const AMPLITUDE: i32 = 1 << 14;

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

    fn at(&self, index: usize) -> i32 {
        self.follow(index)
            .map_or(0, |index| i16::from_le_bytes(self.data[index]).into())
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
    pub fn render(&mut self, wave: &Wave, tick: &mut Tick) -> bool {
        match *wave {
            Wave::Silent => tick.fill(0),
            // The difference of two saws has no offset, whatever its width.
            Wave::Pulse { step, width } => self.cycle(step, tick, |phase| {
                saw(phase.wrapping_sub(width), step).wrapping_sub(saw(phase, step))
            }),
            Wave::Saw { step } => self.cycle(step, tick, |phase| saw(phase ^ (1 << 31), step)),
            Wave::Triangle { step } => self.cycle(step, tick, |phase| {
                (phase.wrapping_add(1 << 30) as i32 >> 16)
                    .wrapping_abs()
                    .wrapping_sub(AMPLITUDE)
            }),
            Wave::Noise { step } => self.noise(step, tick),
            Wave::Sample(ref recording) => return self.play(recording, tick),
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

    fn cycle(&mut self, step: u32, tick: &mut Tick, shape: impl Fn(u32) -> i32) {
        for sample in tick {
            *sample = shape(self.phase) as i16;
            self.phase = self.phase.wrapping_add(step);
        }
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

    fn play(&mut self, recording: &Recording, tick: &mut Tick) -> bool {
        let mut position = self.position();
        for sample in tick {
            let index = (position >> 32) as usize;
            let (here, next) = match recording.data.get(index..) {
                Some(&[here, next, ..]) => (
                    i16::from_le_bytes(here).into(),
                    i16::from_le_bytes(next).into(),
                ),
                _ => (recording.at(index), recording.at(index.saturating_add(1))),
            };
            let fraction = (position as u32 >> 17) as i32;
            *sample = here.wrapping_add((next - here).wrapping_mul(fraction) >> 15) as i16;
            position = position.wrapping_add(recording.step);
        }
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

/// A saw that falls at phase 0. The fall is rounded over a sample each way by a parabola, which
/// removes most of what would otherwise fold back from above 24 kHz as a discord.
#[inline(always)]
fn saw(phase: u32, step: u32) -> i32 {
    let ramp = ((phase >> 17) as i32).wrapping_sub(AMPLITUDE);
    if phase.wrapping_add(step) >= step.wrapping_mul(2) {
        return ramp;
    }
    let distance = (phase as i32).unsigned_abs();
    let nearness = ((u64::from(step - distance) << 14) / u64::from(step)) as i32;
    ramp - ramp.signum() * ((nearness * nearness) >> 14)
}

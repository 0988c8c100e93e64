//! Summing the voices, the echo, and the limiter.

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{ECHO_DELAY_MS, FRAME_SAMPLES, LIMITER_KNEE, SAMPLE_RATE};

use super::{TICK_SAMPLES, Tick};
use crate::engine::Vectors;

/// How much of a voice goes left, right and to the echo, where 2^15 is all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gains([i16; 3]);

impl Gains {
    /// Panning turns the far side down, and leaves the near one alone.
    pub fn new(gain: i32, pan: i8, echo: u8) -> Self {
        let side = |away: i32| gain * (127 - away.clamp(0, 127)) / 127;
        let pan = i32::from(pan);
        Self([side(pan), side(-pan), (gain * i32::from(echo)) >> 8].map(|gain| gain as i16))
    }
}

/// Where a frame's voices are mixed.
#[repr(C, align(64))]
pub struct Bus {
    /// In the order of [`Gains`].
    sums: [[i32; FRAME_SAMPLES]; 3],
    pub vectors: Vectors,
}

impl Bus {
    pub fn new(vectors: Vectors) -> Self {
        let sums = [[0; FRAME_SAMPLES]; 3];
        Self { sums, vectors }
    }

    /// Adds a tick at half its size, ramping from one set of gains to the next.
    #[inline(always)]
    pub fn add(&mut self, tick: usize, samples: &Tick, from: Gains, to: Gains) {
        for ((sums, from), to) in self.sums.iter_mut().zip(from.0).zip(to.0) {
            if from == 0 && to == 0 {
                continue;
            }
            // All in 16 bits and wrapping, so that the host does a whole vector of samples at a time.
            let slope = to.wrapping_sub(from) / TICK_SAMPLES as i16;
            let mut scaled = *samples;
            for (index, sample) in scaled.iter_mut().enumerate() {
                let gain = from.wrapping_add(slope.wrapping_mul(index as i16));
                *sample = (i32::from(*sample).wrapping_mul(gain.into()) >> 16) as i16;
            }
            for (sum, sample) in sums.as_chunks_mut::<TICK_SAMPLES>().0[tick]
                .iter_mut()
                .zip(scaled)
            {
                *sum = sum.wrapping_add(sample.into());
            }
        }
    }

    #[inline(always)]
    pub fn finish(&self, out: &mut [[i16; 2]; FRAME_SAMPLES]) {
        let [left, right, _] = &self.sums;
        // Nearly every frame is under the knee, and then needs no test for each sample.
        let sums = self.sums[..2].as_flattened().iter();
        let is_loud = sums.fold(false, |loud, sum| {
            loud | !(-LIMITER_KNEE..=LIMITER_KNEE).contains(sum)
        });
        let pairs = out.iter_mut().zip(left.iter().zip(right));
        if is_loud {
            pairs.for_each(|(out, (&left, &right))| *out = [limit(left), limit(right)]);
        } else {
            for (out, (&left, &right)) in pairs {
                *out = [left as i16, right as i16];
            }
        }
    }
}

/// Bends what is over the knee along a curve that approaches full scale and never reaches it.
fn limit(sum: i32) -> i16 {
    const ROOM: i32 = i16::MAX as i32 - LIMITER_KNEE;
    if (-LIMITER_KNEE..=LIMITER_KNEE).contains(&sum) {
        return sum as i16;
    }
    let over = sum.abs() - LIMITER_KNEE;
    (sum.signum() * (LIMITER_KNEE + ROOM - ROOM * ROOM / (ROOM + over))) as i16
}

/// The echo runs at half rate: it is meant to be dull, and it is most of a snapshot.
const STEPS: usize = FRAME_SAMPLES / 2;
const STEPS_PER_MS: usize = SAMPLE_RATE as usize / 2 / 1000;
/// The right ear hears each echo this much after the left, which spreads it.
const SPREAD: usize = 9 * STEPS_PER_MS;
const LINE: usize = 256 * ECHO_DELAY_MS as usize * STEPS_PER_MS + SPREAD;
/// Within this many steps, nothing that goes into the line comes out, so they are done together.
const STRETCH: usize = 40;
const _: () =
    assert!(STRETCH <= ECHO_DELAY_MS as usize * STEPS_PER_MS && STEPS.is_multiple_of(STRETCH));

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Echo {
    /// What was heard, as a ring; empty while there is nothing to repeat.
    line: Vec<i16>,
    head: u16,
    /// The delay in use, which follows the register by way of a frame's fade out and in.
    delay: u8,
    open: bool,
    /// The state of the low-pass that dulls each repeat.
    dulled: i16,
    last: [i16; 2],
    quiet_frames: u8,
}

impl Echo {
    pub fn is_whole(&self) -> bool {
        (self.line.is_empty() || self.line.len() == LINE) && usize::from(self.head) < LINE
    }

    #[inline(always)]
    pub fn run_frame(&mut self, delay: u8, feedback: u8, bus: &mut Bus) {
        if self.line.is_empty() {
            if delay == 0 || bus.sums[2].iter().all(|&sum| sum == 0) {
                return;
            }
            *self = Self {
                line: vec![0; LINE],
                ..Self::default()
            };
        }
        let was_open = self.open;
        if !was_open {
            self.delay = delay;
        }
        self.open = delay == self.delay && delay != 0;
        let heard = self.repeat(was_open, feedback, bus);
        self.quiet_frames = if heard {
            0
        } else {
            self.quiet_frames.saturating_add(1)
        };
        if self.delay == 0 || usize::from(self.quiet_frames) * STEPS > LINE {
            *self = Self::default();
        }
    }

    /// Says whether anything went into the line.
    #[inline(always)]
    fn repeat(&mut self, was_open: bool, feedback: u8, bus: &mut Bus) -> bool {
        let lag = usize::from(self.delay) * ECHO_DELAY_MS as usize * STEPS_PER_MS;
        let slope = i32::from(self.open) - i32::from(was_open);
        let mut heard = false;
        for first in (0..STEPS).step_by(STRETCH) {
            let mut taps = [self.tap(lag), self.tap(lag + SPREAD)];
            for (ear, taps) in taps.iter_mut().enumerate() {
                if !(was_open && self.open) {
                    for (step, tap) in (first as i32..).zip(taps.iter_mut()) {
                        let openness = i32::from(was_open) * STEPS as i32 + slope * step;
                        *tap = (i32::from(*tap) * openness / STEPS as i32) as i16;
                    }
                }
                let mut before = [self.last[ear]; STRETCH];
                before[1..].copy_from_slice(&taps[..STRETCH - 1]);
                self.last[ear] = taps[STRETCH - 1];
                let sums = &mut bus.sums[ear].as_chunks_mut().0[first..][..STRETCH];
                for (step, [early, late]) in sums.iter_mut().enumerate() {
                    *early += (i32::from(before[step]) + i32::from(taps[step])) / 2;
                    *late += i32::from(taps[step]);
                }
            }
            let (mut inputs, sent) = ([0; STRETCH], bus.sums[2].as_chunks().0);
            for (step, [early, late]) in sent[first..][..STRETCH].iter().enumerate() {
                // Division rounds toward zero, so the repeats always die away completely.
                let again = i32::from(taps[0][step]) * i32::from(feedback) / 256;
                inputs[step] = 3 * ((early + late) / 2 + again);
            }
            heard |= self.record(&inputs);
        }
        heard
    }

    /// The stretch of the line that begins this far behind its head.
    #[inline(always)]
    fn tap(&self, lag: usize) -> [i16; STRETCH] {
        let (wrapped, ahead) = self
            .line
            .split_at((usize::from(self.head) + LINE - lag) % LINE);
        ahead.first_chunk().copied().unwrap_or_else(|| {
            std::array::from_fn(|step| match step.checked_sub(ahead.len()) {
                Some(past) => wrapped[past],
                None => ahead[step],
            })
        })
    }

    /// Dulls a stretch into the line, and says whether any of it was heard.
    fn record(&mut self, inputs: &[i32; STRETCH]) -> bool {
        let (mut head, mut dulled, mut heard) = (usize::from(self.head), self.dulled, false);
        for input in inputs {
            dulled = limit((input + i32::from(dulled)) / 4);
            self.line[head] = dulled;
            heard |= dulled != 0;
            head = if head + 1 == LINE { 0 } else { head + 1 };
        }
        (self.head, self.dulled) = (head as u16, dulled);
        heard
    }
}

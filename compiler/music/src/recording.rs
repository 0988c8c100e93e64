//! Recorded or synthesised sound, as the console plays it.

use std::f64::consts::PI;

use vblank_rom::sound::{NO_LOOP, SAMPLE_RATE, sample};

/// Below this rate, the straight lines that the console draws between samples are heard as grit.
const LOWEST_RATE: u32 = 22_050;

/// How far the resampler's filter reaches each way, in samples.
const LOBES: f64 = 12.0;

/// Mono 16-bit sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    samples: Vec<i16>,
    rate: u32,
    loop_start: Option<usize>,
}

/// The part of a sound that repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loop {
    pub start: usize,
    /// The first sample after it.
    pub end: usize,
    /// Whether it goes to and fro.
    pub bounces: bool,
    /// How often it is played, or 0 for ever.
    pub times: usize,
}

impl Loop {
    /// The sound as a voice can play it: one that never ends stops after a forward loop.
    pub fn unroll<T: Copy>(self, samples: &[T]) -> Vec<T> {
        let (part, mut unrolled) = (
            &samples[self.start..self.end],
            samples[..self.start].to_vec(),
        );
        for pass in 0..self.passes() {
            match self.bounces && pass % 2 == 1 {
                true => unrolled.extend(part.iter().rev()),
                false => unrolled.extend(part),
            }
        }
        if self.times > 0 {
            unrolled.extend(&samples[self.end..]);
        }
        unrolled
    }

    fn passes(self) -> usize {
        if self.times == 0 {
            1 + usize::from(self.bounces)
        } else {
            self.times
        }
    }

    /// No less than the length of that, for a sound of `length`.
    pub fn unrolled_length(self, length: usize) -> usize {
        (self.end - self.start)
            .saturating_mul(self.passes() - 1)
            .saturating_add(length)
    }
}

impl Recording {
    /// Takes samples as they are.
    pub(crate) fn exact(samples: Vec<i16>, rate: u32, loop_start: Option<usize>) -> Self {
        Self {
            samples,
            rate,
            loop_start,
        }
    }

    /// As [`Recording::new`], for a sound with a loop.
    pub(crate) fn with_loop(samples: &[f64], rate: u32, looped: Loop) -> Self {
        let mut unrolled = looped.unroll(samples);
        if looped.times > 0 {
            return Self::new(&unrolled, rate);
        }
        // A loop is a whole number of samples at any rate, so the rate gives way to keep its pitch.
        let length = unrolled.len() - looped.start;
        let ratio = f64::from(Self::rate_for(rate)) / f64::from(rate);
        let kept = libm::round(length as f64 * ratio).max(1.0);
        let (stride, mut start) = (length as f64 / kept, looped.start);
        if stride != 1.0 {
            // The loop starts a little later, where the filter sees only the loop on both sides.
            let reach = (2.0 * LOBES * stride.max(1.0)) as usize;
            (0..2 * reach).for_each(|index| unrolled.push(unrolled[looped.start + index]));
            start = ((looped.start + reach) as f64 / stride) as usize;
            unrolled = resample(&unrolled, stride);
            unrolled.truncate(start + kept as usize);
        }
        let rate = libm::round(f64::from(rate) / stride) as u32;
        Self::exact(unrolled.iter().map(quantise).collect(), rate, Some(start))
    }

    /// The sample that it goes back to after its last, if it loops.
    pub fn loop_start(&self) -> Option<usize> {
        self.loop_start
    }

    /// Takes samples between -1 and 1, and brings them to a rate that the console plays well.
    pub(crate) fn new(samples: &[f64], rate: u32) -> Self {
        let kept = Self::rate_for(rate);
        let samples = if kept == rate {
            samples.iter().map(quantise).collect()
        } else {
            resample(samples, f64::from(rate) / f64::from(kept))
                .iter()
                .map(quantise)
                .collect()
        };
        Self {
            samples,
            rate: kept,
            loop_start: None,
        }
    }

    /// The rate at which a recording made at `rate` is kept.
    pub(crate) fn rate_for(rate: u32) -> u32 {
        (rate * LOWEST_RATE.div_ceil(rate)).min(SAMPLE_RATE)
    }

    pub(crate) fn looping_from(self, milliseconds: f64) -> Self {
        let start = libm::round(milliseconds * f64::from(self.rate) / 1_000.0) as usize;
        self.looping_from_sample(start)
    }

    pub(crate) fn looping_from_sample(self, start: usize) -> Self {
        Self {
            loop_start: Some(start),
            ..self
        }
    }

    /// The samples.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub(crate) fn milliseconds(&self) -> f64 {
        self.samples.len() as f64 * 1_000.0 / f64::from(self.rate)
    }

    pub(crate) fn byte_count(&self) -> usize {
        sample::DATA as usize + 2 * self.samples.len()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; sample::DATA as usize];
        for (offset, value) in [
            (sample::LENGTH, self.samples.len() as u32),
            (
                sample::LOOP_START,
                self.loop_start.map_or(NO_LOOP, |start| start as u32),
            ),
            (sample::RATE, self.rate),
        ] {
            bytes[offset as usize..][..4].copy_from_slice(&value.to_le_bytes());
        }
        bytes.extend(self.samples.iter().flat_map(|sample| sample.to_le_bytes()));
        bytes
    }
}

fn quantise(sample: &f64) -> i16 {
    libm::round(sample * 32_768.0) as i16
}

/// Takes a sample every `stride` of the input's, through a windowed sinc that removes whatever the
/// lower of the two rates cannot hold.
fn resample(input: &[f64], stride: f64) -> Vec<f64> {
    const POINTS_PER_LOBE: f64 = 1_024.0;
    let kernel: Vec<f64> = (0..=(LOBES * POINTS_PER_LOBE) as u32)
        .map(|point| PI * (f64::from(point) + 0.5) / POINTS_PER_LOBE)
        .map(|x| libm::sin(x) / x * (0.5 + 0.5 * libm::cos(x / LOBES)))
        .collect();
    let lobe = stride.max(1.0) / 0.92;
    let sample_at = |centre: f64| {
        let first = libm::ceil(centre - LOBES * lobe) as usize;
        let last = ((centre + LOBES * lobe) as usize).min(input.len() - 1);
        let weight = |index: usize| {
            kernel[((index as f64 - centre).abs() / lobe * POINTS_PER_LOBE) as usize]
        };
        (first..=last)
            .map(|index| input[index] * weight(index))
            .sum::<f64>()
            / lobe
    };
    let count = libm::ceil(input.len() as f64 / stride) as usize;
    (0..count)
        .map(|index| sample_at(index as f64 * stride))
        .collect()
}

//! Converts the console's sound to the rate of a device that will not take 48 kHz.

use super::{SAMPLE_RATE, Stereo};

/// A streaming cubic (Catmull-Rom) resampler. At the console's own rate it changes nothing.
#[derive(Debug)]
pub struct Resampler {
    rate: u32,
    recent: [Stereo; 4],
    /// How far the next output lies past `recent[1]`, in `rate`ths of an input sample.
    phase: u32,
}

impl Resampler {
    pub fn new(rate: u32) -> Self {
        Self {
            rate,
            recent: [[0; 2]; 4],
            phase: 0,
        }
    }

    pub fn convert(&mut self, input: &[Stereo]) -> Vec<Stereo> {
        if self.rate == SAMPLE_RATE {
            return input.to_vec();
        }
        let mut output = Vec::new();
        for &sample in input {
            self.recent.rotate_left(1);
            self.recent[3] = sample;
            while self.phase < self.rate {
                let t = self.phase as f32 / self.rate as f32;
                output.push([0, 1].map(|side| cubic(self.recent.map(|s| f32::from(s[side])), t)));
                self.phase += SAMPLE_RATE;
            }
            self.phase -= self.rate;
        }
        output
    }
}

/// The curve through four points, `t` of the way from the second to the third.
fn cubic([a, b, c, d]: [f32; 4], t: f32) -> i16 {
    let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
    (b + 0.5 * t * (c - a + t * bend)).round() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_and_length_across_frames() {
        let tone = |seconds: f64| 10_000.0 * (seconds * 440.0 * std::f64::consts::TAU).sin();
        let second: Vec<Stereo> = (0..48_000)
            .map(|n| [tone(f64::from(n) / 48_000.0) as i16, 0])
            .collect();
        for rate in [22_050, 44_100, 96_000] {
            let mut resampler = Resampler::new(rate);
            let frames = second.chunks(800);
            let output: Vec<Stereo> = frames.flat_map(|f| resampler.convert(f)).collect();
            assert_eq!(output.len(), rate as usize);
            for (n, [left, right]) in output.into_iter().enumerate().skip(10) {
                let expected = tone(n as f64 / f64::from(rate) - 2.0 / 48_000.0);
                assert!((f64::from(left) - expected).abs() < 3.0 && right == 0);
            }
        }
    }
}

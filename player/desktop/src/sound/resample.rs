//! Converts the console's sound to the rate of a device that will not take 48 kHz.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, PolynomialDegree, Resampler as _};
use vblank_rom::sound::FRAME_SAMPLES;

use super::{SAMPLE_RATE, Stereo};

/// Takes sound a frame at a time. At the console's own rate it changes nothing.
pub struct Resampler(Option<Async<f32>>);

impl Resampler {
    pub fn new(rate: u32) -> Self {
        let ratio = f64::from(rate) / f64::from(SAMPLE_RATE);
        let (cubic, fixed) = (PolynomialDegree::Cubic, FixedAsync::Input);
        let resampler = Async::new_poly(ratio, 1.0, cubic, FRAME_SAMPLES, 2, fixed);
        Self(resampler.ok().filter(|_| rate != SAMPLE_RATE))
    }

    pub fn convert(&mut self, frame: &[Stereo]) -> Vec<Stereo> {
        let Some(resampler) = &mut self.0 else {
            return frame.to_vec();
        };
        let input = Vec::from_iter(frame.as_flattened().iter().copied().map(f32::from));
        let input = InterleavedSlice::new(&input, 2, frame.len()).expect("it has two sides");
        let output = resampler.process(&input, None).expect("it is one frame");
        let output = output.take_data();
        let pairs = output.as_chunks().0.iter();
        Vec::from_iter(pairs.map(|pair: &[f32; 2]| pair.map(|side| side.round() as i16)))
    }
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
            assert!(output.len().abs_diff(rate as usize) <= 8);
            // Each sample of a sine follows from the two before it, wherever the wave began.
            let step = 2.0 * (440.0 * std::f64::consts::TAU / f64::from(rate)).cos();
            for three in output[10..].windows(3) {
                let [a, b, c] = [0, 1, 2].map(|n| f64::from(three[n][0]));
                assert!((step * b - a - c).abs() < 4.0 && three[0][1] == 0);
            }
            assert!(output.iter().any(|&[left, _]| left > 9_990));
        }
    }
}

//! The bank's drums, made of falling sines and filtered noise.

use std::f64::consts::TAU;

use libm::{sin, tanh};
use vblank_rom::sound::SAMPLE_RATE;

use super::{Source, fall, normalised};
use crate::Recording;

pub const SOURCES: [Source; 11] = [
    ("kick", || {
        drum(0.26, [1_000.0, 5_000.0], |t, hiss| {
            tanh(1.8 * skin(t, 52.0, 130.0, 0.022) * fall(t, 0.07)) + 0.8 * hiss * fall(t, 0.004)
        })
    }),
    ("snare", || {
        drum(0.26, [900.0, 7_000.0], |t, hiss| {
            tanh(skin(t, 185.0, 90.0, 0.012) * fall(t, 0.035) + 2.4 * hiss * fall(t, 0.055))
        })
    }),
    ("hat", || {
        drum(0.08, [7_000.0, 13_000.0], |t, hiss| {
            (hiss + 0.08 * metal(t)) * fall(t, 0.016)
        })
    }),
    ("open_hat", || {
        drum(0.4, [6_500.0, 13_000.0], |t, hiss| {
            (hiss + 0.08 * metal(t)) * fall(t, 0.1)
        })
    }),
    ("clap", || {
        drum(0.24, [900.0, 2_600.0], |t, hiss| {
            hiss * if t < 0.03 {
                fall(t % 0.01, 0.004)
            } else {
                fall(t - 0.03, 0.045)
            }
        })
    }),
    ("rim", || {
        drum(0.06, [2_000.0, 6_000.0], |t, hiss| {
            (ring(t, &[480.0, 1_720.0]) + hiss) * fall(t, 0.008)
        })
    }),
    ("tom", || {
        drum(0.36, [500.0, 3_000.0], |t, hiss| {
            skin(t, 130.0, 70.0, 0.05) * fall(t, 0.09) + hiss * fall(t, 0.015)
        })
    }),
    ("crash", || {
        drum(1.3, [3_000.0, 9_000.0], |t, hiss| {
            (hiss + 0.07 * metal(t)) * (fall(t, 0.36) + 0.5 * fall(t, 0.04))
        })
    }),
    ("ride", || {
        drum(0.7, [6_000.0, 11_000.0], |t, hiss| {
            (0.6 * hiss + 0.2 * metal(t)) * (fall(t, 0.2) + fall(t, 0.012))
        })
    }),
    ("shaker", || {
        drum(0.11, [4_500.0, 9_000.0], |t, hiss| {
            hiss * (fall(t, 0.024) - fall(t, 0.01))
        })
    }),
    ("cowbell", || {
        drum(0.28, [1_000.0, 4_000.0], |t, _| {
            tanh(3.0 * ring(t, &[562.0, 838.0])) * (fall(t, 0.07) + fall(t, 0.01))
        })
    }),
];

/// `shape` is given the seconds since the hit, and noise that lies in `band`.
fn drum(seconds: f64, band: [f64; 2], shape: fn(f64, f64) -> f64) -> Recording {
    let rate = f64::from(SAMPLE_RATE);
    let [low, high] = band.map(|hertz| 1.0 - libm::exp(-TAU * hertz / rate));
    let (mut seed, mut poles) = (1u32, [0.0; 3]);
    let sample = |index: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = f64::from(seed as i32) / f64::from(i32::MAX);
        poles[0] += high * (white - poles[0]);
        poles[1] += low * (poles[0] - poles[1]);
        poles[2] += low * (poles[0] - poles[1] - poles[2]);
        let t = f64::from(index) / rate;
        // The last third fades, so that the recording ends in silence.
        let fade = (3.0 * (1.0 - t / seconds)).min(1.0);
        shape(t, poles[0] - poles[1] - poles[2]) * fade
    };
    normalised(
        &(0..(seconds * rate) as u32).map(sample).collect::<Vec<_>>(),
        SAMPLE_RATE,
    )
}

/// A drumhead at `hertz`, which starts `stretch` higher and relaxes in `time`.
fn skin(t: f64, hertz: f64, stretch: f64, time: f64) -> f64 {
    sin(TAU * (hertz * t + stretch * time * (1.0 - fall(t, time))))
}

fn ring(t: f64, modes: &[f64]) -> f64 {
    modes.iter().map(|hertz| sin(TAU * hertz * t)).sum::<f64>() / modes.len() as f64
}

/// Modes that share no fundamental, as a cymbal's do not.
fn metal(t: f64) -> f64 {
    ring(t, &[3_170.0, 4_390.0, 5_210.0, 6_830.0, 7_590.0, 9_310.0])
}

//! The bank's pitched recordings. Each is a middle C whose tone changes and then settles into a
//! loop; the instrument's envelope does the rest.

use std::f64::consts::TAU;

use libm::{sin, tanh};

use super::{Source, fall, normalised};
use crate::Recording;

/// Samples in a cycle.
const CYCLE: usize = 128;
/// The rate at which such a cycle is middle C.
const RATE: u32 = 33_488;

pub const SOURCES: [Source; 12] = [
    ("sine", || settling(0, |x, _| sin(x))),
    ("flute", || {
        settling(30, |x, t| {
            partials(x, &[1.0, 0.22 + 0.3 * fall(t, 0.03), 0.12, 0.03])
        })
    }),
    ("organ", || {
        settling(0, |x, _| {
            partials(x, &[1.0, 0.7, 0.55, 0.35, 0.0, 0.22, 0.0, 0.18])
        })
    }),
    ("piano", || settling(160, string(0.125, 1.0, 1.3))),
    ("harp", || settling(90, string(0.3, 1.4, 0.35))),
    ("epiano", || settling(130, epiano)),
    ("bell", || {
        settling(160, |x, t| {
            sin(x + (0.25 + 1.5 * fall(t, 0.22)) * sin(3.5 * x))
        })
    }),
    ("marimba", || {
        settling(50, |x, t| {
            sin(x) + 0.6 * fall(t, 0.035) * sin(4.0 * x) + 0.25 * fall(t, 0.008) * sin(10.0 * x)
        })
    }),
    ("bass", || {
        settling(30, |x, t| {
            sin(x + (1.1 + 1.7 * fall(t, 0.022)) * sin(x)) + 0.5 * sin(x)
        })
    }),
    ("guitar", || {
        settling(90, |x, t| {
            tanh((1.6 + 1.2 * fall(t, 0.1)) * partials(x, &[1.0, 0.7, 0.5, 0.2]))
        })
    }),
    ("strings", || {
        ensemble(&[1.0, 0.55, 0.4, 0.3, 0.24, 0.18, 0.14, 0.1, 0.07, 0.05, 0.03])
    }),
    ("choir", || {
        ensemble(&[
            1.0, 0.6, 0.65, 0.3, 0.06, 0.02, 0.02, 0.03, 0.06, 0.07, 0.03,
        ])
    }),
];

/// `shape` is given an angle and the seconds since the strike. After `cycles`, time stands still
/// for a loop of two cycles, which lets a partial be at a half-number.
fn settling(cycles: usize, shape: impl Fn(f64, f64) -> f64) -> Recording {
    let settled = cycles * CYCLE;
    let sample = |index: usize| {
        shape(
            angle(index % (2 * CYCLE)),
            index.min(settled) as f64 / f64::from(RATE),
        )
    };
    normalised(
        &(0..settled + 2 * CYCLE).map(sample).collect::<Vec<_>>(),
        RATE,
    )
    .looping_from_sample(settled)
}

/// Three players, one a little sharp and one a little flat, who come round together at the loop.
fn ensemble(levels: &[f64]) -> Recording {
    const CYCLES: usize = 240;
    let sample = |index: usize| {
        let (x, drift) = (angle(index), angle(index) / CYCLES as f64);
        partials(x, levels)
            + 0.35 * partials(x + drift + 1.0, levels)
            + 0.35 * partials(x - drift + 2.5, levels)
    };
    normalised(&(0..CYCLES * CYCLE).map(sample).collect::<Vec<_>>(), RATE).looping_from_sample(0)
}

fn angle(index: usize) -> f64 {
    TAU * index as f64 / CYCLE as f64
}

fn partials(x: f64, levels: &[f64]) -> f64 {
    (1..)
        .zip(levels)
        .map(|(number, level)| level * sin(f64::from(number) * x))
        .sum()
}

/// A string that is struck at `place` along its length. `dullness` is how fast the partials weaken
/// with their number, and the second lasts for `time`; higher ones die sooner.
fn string(place: f64, dullness: f64, time: f64) -> impl Fn(f64, f64) -> f64 {
    let level = |n: f64| sin(n * place * TAU / 2.0) / libm::pow(n, dullness + 0.4);
    let levels = Vec::from_iter((1..=12).map(f64::from).map(|n| (n, level(n))));
    move |x, t| {
        let partial = |&(n, level): &(f64, f64)| level * fall(t * (n - 1.0), time) * sin(n * x);
        levels.iter().map(partial).sum()
    }
}

fn epiano(x: f64, t: f64) -> f64 {
    let tine = 0.12 * fall(t, 0.04) * sin(9.0 * x);
    sin(x + (0.45 + 1.2 * fall(t, 0.2)) * sin(x)) + tine
}

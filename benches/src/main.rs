//! Vblank beside its peers. `docs/performance.md` says how to run this and what it measures.
//!
//! With no arguments it prints ratios from interleaved runs, and fails if a target is missed. With
//! `--bench`, criterion measures each contestant first, and takes its usual arguments.

mod interpreters;
mod lua;
mod race;
mod sdl;
mod sprites;
mod worst;

use race::{Contestant, Race};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut races = interpreters::races();
    races.extend([sprites::race(), worst::race()]);
    if std::env::args().any(|argument| argument == "--bench") {
        let mut criterion = criterion::Criterion::default().configure_from_args();
        races.iter_mut().for_each(|race| race.bench(&mut criterion));
    }
    let times: Vec<_> = races.iter_mut().map(Race::run).collect();
    let [workloads @ .., sprites, worst] = &times[..] else {
        unreachable!("two races were added");
    };
    let bullets = &workloads[0];
    let logs = workloads
        .iter()
        .map(|times| (times["vblank"] / times["wasmi"]).ln());
    let mean = (logs.sum::<f64>() / workloads.len() as f64).exp();
    let slowest = worst.values().copied().fold(0.0, f64::max);
    let results = [
        (
            "bullets, vblank / native",
            bullets["vblank"] / bullets["native"],
            16.0,
        ),
        ("geometric mean, vblank / wasmi", mean, 1.0),
        (
            "bullets, vblank / lua",
            bullets["vblank"] / bullets["lua"],
            1.0 / 3.0,
        ),
        (
            "sprites, vblank / sdl2",
            sprites["vblank"] / sprites["sdl2"],
            0.5,
        ),
        ("worst frame, in ms", slowest * 1e3, 50.0),
    ];
    println!();
    let mut status = ExitCode::SUCCESS;
    for (name, figure, most) in results {
        let verdict = if figure <= most { "met" } else { "MISSED" };
        println!("{name:<32}{figure:>7.2}   at most {most:<5.2}  {verdict}");
        if figure > most {
            status = ExitCode::FAILURE;
        }
    }
    status
}

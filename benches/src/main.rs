//! Vblank's speed, row by row. `docs/performance.md` says how to run this and what it measures.

mod bullets;
mod command;
mod compiling;
mod figure;
mod first;
mod games;
mod growth;
mod lua;
mod processor;
mod race;
mod sdl;
mod sprites;
mod web;
mod worst;

use command::Vblank;
use criterion::Criterion;
use figure::Figure;
use race::{Contestant, Race};
use std::process::ExitCode;
use std::time::Duration;

/// What the rows share.
struct Bench {
    /// With `--bench`, it measures each contestant of a race first.
    criterion: Option<Criterion>,
    vblank: Vblank,
}

/// A row's figures, or why it has none. One game's failure leaves the others their figures.
type Measured = Result<Vec<Result<Figure, String>>, String>;
type Row = fn(&mut Bench) -> Measured;

const ROWS: [(&str, Row); 12] = [
    ("processor", processor::against_peers),
    ("lua", bullets::against_lua),
    ("sprites", sprites::against_sdl),
    ("worst", worst::frames),
    ("games", games::replays),
    ("test", first::replays),
    ("fuzz", first::fuzzing),
    ("start", command::first_frame),
    ("web", web::throttled),
    ("build", compiling::largest_game),
    ("scaling", compiling::scaling),
    ("growth", growth::of_one_function),
];

fn main() -> ExitCode {
    let mut wanted: Vec<_> = std::env::args().skip(1).collect();
    let uses_criterion = wanted.extract_if(.., |word| word == "--bench").count() > 0;
    let names = ROWS.map(|(name, _)| name);
    if let Some(word) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        let names = names.join(" ");
        eprintln!("error: `{word}` is not a row; give `--bench`, or any of: {names}");
        return ExitCode::from(2);
    }
    if let Err(error) = std::fs::create_dir_all(command::scratch()) {
        eprintln!("error: {}: {error}", command::scratch().display());
        return ExitCode::from(2);
    }
    let criterion = || {
        Criterion::default()
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1))
            .sample_size(20)
    };
    let mut bench = Bench {
        criterion: uses_criterion.then(criterion),
        vblank: Vblank::default(),
    };
    let rows = ROWS
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    let results: Vec<_> = rows.map(|(name, row)| (name, row(&mut bench))).collect();
    println!();
    let mut all_met = true;
    for (name, result) in results {
        for line in result.unwrap_or_else(|problem| vec![Err(problem)]) {
            all_met &= line.as_ref().is_ok_and(Figure::is_met);
            match line {
                Ok(figure) => println!("{name:<10}{figure}"),
                Err(problem) => println!("{name:<10}NOT MEASURED: {problem}"),
            }
        }
    }
    ExitCode::from(u8::from(!all_met))
}

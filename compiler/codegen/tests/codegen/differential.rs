//! Random programs: interpreted, unoptimised and optimised runs agree, and keep to their proofs.

use crate::oracle::{INPUTS, build, flaw, interpreted, options};
use crate::random::program;
use std::ops::Range;
use vblank_codegen::{Ending, Options, PASSES};

/// A quick slice, unless `VBLANK_PROGRAMS` gives another, as in `1000..9000`.
fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("VBLANK_PROGRAMS") else {
        return 0..100;
    };
    let range = text
        .split_once("..")
        .and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.expect("VBLANK_PROGRAMS is a range, such as 0..5000")
}

fn check(seed: u64, options: &Options) {
    let source = program(seed);
    let built = std::panic::catch_unwind(|| build(&source, options));
    let built = built.unwrap_or_else(|_| panic!("program {seed} did not build with {options:?}"));
    if let Some(flaw) = flaw(&source, &built) {
        panic!("{}\nprogram {seed} with {options:?}: {flaw}", built.module);
    }
}

#[test]
fn unoptimised_programs_agree_with_the_interpreter() {
    seeds().for_each(|seed| check(seed, &options(false)));
}

#[test]
fn optimised_programs_agree_with_the_interpreter() {
    seeds().for_each(|seed| check(seed, &options(true)));
}

#[test]
fn any_pass_can_be_skipped() {
    for seed in seeds() {
        let skip_pass = Some(PASSES[seed as usize % PASSES.len()].into());
        check(
            seed,
            &Options {
                optimise: true,
                skip_pass,
            },
        );
    }
}

#[test]
fn most_programs_finish_and_some_fault() {
    let endings: Vec<_> = (0..60)
        .map(|seed| interpreted(&program(seed), INPUTS[0]).ending)
        .collect();
    let finished = endings
        .iter()
        .filter(|ending| **ending == Ending::OutOfFrames)
        .count();
    let faulted = endings
        .iter()
        .filter(|ending| matches!(ending, Ending::Fault(_)))
        .count();
    assert!(
        finished >= 45 && faulted >= 1 && finished + faulted == endings.len(),
        "{endings:?}"
    );
}

#[test]
fn the_programs_give_every_pass_something_to_do() {
    let mut idle = PASSES.to_vec();
    for source in (0..100).map(program) {
        let usual = build(&source, &options(true)).program.image;
        idle.retain(|&pass| {
            let skip_pass = Some(pass.into());
            build(
                &source,
                &Options {
                    optimise: true,
                    skip_pass,
                },
            )
            .program
            .image
                == usual
        });
        if idle.is_empty() {
            return;
        }
    }
    panic!("no program needed {idle:?}");
}

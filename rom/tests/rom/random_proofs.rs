//! Runs random programs on the console, and compares what they take with what was proven.

use std::collections::BTreeMap;
use vblank_rom::isa::{Instruction, Reg};
use vblank_rom::{Bound, Pad, Rom, prove};
use vblank_test_support::random_programs::{Style, program};
use vblank_vm::{Console, PowerOn};

/// How many programs each test tries. `VBLANK_PROGRAMS` asks for a soak.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("VBLANK_PROGRAMS").map_or(300, |count| count.parse().unwrap())
}

/// The most that was seen or can be, by name: `frame`, `start-up`, `stack`, and each routine.
type Figures = BTreeMap<String, u64>;

fn proven(rom: &Rom) -> Figures {
    let proof = prove(rom);
    let whole = [
        ("frame", &proof.frame),
        ("start-up", &proof.startup),
        ("stack", &proof.stack),
    ];
    let routines = proof
        .routines
        .iter()
        .map(|routine| (routine.name.as_str(), &routine.bound));
    let figure = |bound: &Bound| bound.proven().unwrap_or_else(|| panic!("{bound:?}"));
    routines
        .chain(whole)
        .map(|(name, bound)| (name.into(), figure(bound)))
        .collect()
}

fn measured(rom: &Rom, seed: u32, frames: u64) -> Figures {
    let mut figures = Figures::new();
    let mut note = |name: &str, figure: u64| match figures.get_mut(name) {
        Some(most) => *most = figure.max(*most),
        None => drop(figures.insert(name.into(), figure)),
    };
    let mut console = Console::new(rom, PowerOn { seed, save: None });
    // Each routine under way, with the cycle of this frame at which it began.
    let mut calls: Vec<(&str, u64)> = Vec::new();
    while console.frame() < frames {
        let instruction = rom.instruction_at(console.pc()).unwrap();
        let stretch = if console.frame() == 0 {
            "start-up"
        } else {
            "frame"
        };
        let outcome = console.step([Pad::NONE; 4]);
        let ended_frame = matches!(outcome, Ok(Some(_)));
        let now = if ended_frame {
            console.frame_stats().cycles
        } else {
            console.cycles_in_frame()
        };
        note(
            "stack",
            (rom.manifest().stack_top() - console.registers()[Reg::SP.index()]).into(),
        );
        if outcome != Ok(None) {
            note(stretch, now);
            calls
                .iter_mut()
                .for_each(|(name, start)| note(name, now - std::mem::take(start)));
        }
        match instruction {
            _ if outcome.is_err() => break,
            Instruction::Jal { rd: Reg::RA, .. } => {
                calls.push((&rom.function_at(console.pc()).unwrap().name, now))
            }
            Instruction::RET => calls
                .pop()
                .into_iter()
                .for_each(|(name, start)| note(name, now - start)),
            _ => {}
        }
    }
    figures
}

#[test]
fn no_run_passes_its_bound() {
    let (mut frames, mut reached) = (0, 0);
    for seed in seeds() {
        let rom = Rom::from_image(&program(seed, Style::Anything)).unwrap();
        let proven = proven(&rom);
        for (name, figure) in (0..2).flat_map(|run| measured(&rom, seed as u32 * 2 + run, 20)) {
            assert!(
                figure <= proven[&name],
                "program {seed}: {name} took {figure} of {proven:?}"
            );
            frames += u32::from(name == "frame");
            reached += u32::from(name == "frame" && figure == proven[&name]);
        }
    }
    // Bounds that no run came near would pass the test above however wrong the checker was.
    assert!(
        reached * 4 > frames,
        "only {reached} of {frames} runs met their bound"
    );
}

#[test]
fn bounds_are_exact_on_branch_free_code() {
    for seed in seeds() {
        let rom = Rom::from_image(&program(seed, Style::BranchFree)).unwrap();
        let proven = proven(&rom);
        let measured = measured(&rom, 1, 2);
        assert!(
            measured.len() >= 4,
            "program {seed} ran too little: {measured:?}"
        );
        for (name, figure) in measured {
            assert_eq!(figure, proven[&name], "program {seed}: {name}");
        }
    }
}

#[test]
fn a_halved_loop_bound_is_refused_and_changes_no_figure() {
    let mut tried = 0;
    for seed in 0..40 {
        let mut image = program(seed, Style::BranchFree);
        let before = proven(&Rom::from_image(&image).unwrap());
        let last_called = image.symbols[image.symbols.len() - 2].address;
        let mut bounds = image.manifest.loop_bounds.iter_mut();
        if let Some(bound) = bounds.find(|bound| bound.header >= last_called && bound.trips > 1) {
            bound.trips /= 2;
            let rom = Rom::from_image(&image).unwrap();
            assert_eq!(prove(&rom).false_claims.len(), 1, "program {seed}");
            assert_eq!(proven(&rom), before, "program {seed}");
            tried += 1;
        }
    }
    assert!(tried >= 10);
}

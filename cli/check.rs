//! `vblank check`

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use vblank_project::Options;
use vblank_rom::{Bound, FrameProof, Grouped, Place, Proof, Step, StepKind, cycles, prove};

use crate::{
    failure::{Failure, Outcome},
    game::Game,
    output::say,
};

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    #[arg(default_value = ".")]
    game: PathBuf,
    /// List every routine, and not only those that have a budget
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    // A project that breaks a budget must still be built, for the ROM to be checked.
    let options = Options {
        allow_unproven: true,
        ..Options::default()
    };
    let proof = prove(&Game::find(&args.game)?.rom(&options)?);
    if args.json {
        say(to_json(&proof));
    } else {
        print(&proof, args.all);
    }
    let failures: Vec<_> = proof
        .failures()
        .iter()
        .map(|failure| format!("error: {failure}"))
        .collect();
    if failures.is_empty() {
        return Ok(());
    }
    let remedy = match proof.false_claims[..] {
        [] => {
            "help: make the dearest steps cheaper or fewer, or raise the limit; see docs/budgets.md"
        }
        _ => "help: correct the bound in the source, or build the ROM again; see docs/budgets.md",
    };
    Err(Failure::failed(format_args!(
        "{}\n{remedy}",
        failures.join("\n")
    )))
}

fn print(proof: &Proof, all: bool) {
    say(proof);
    // With no bound for the whole, the parts are all there is to show.
    if all || proof.frame.figure().is_none() {
        say("\nCycles by routine:");
        say(format_args!(
            "{:>13}  start-up{}",
            proof.startup,
            why_not(&proof.startup)
        ));
        let mut routines: Vec<_> = proof.routines.iter().collect();
        // Names that start with an underscore belong to C's libraries.
        routines.retain(|routine| all || !routine.name.starts_with('_'));
        routines.sort_by_key(|routine| std::cmp::Reverse(routine.bound.figure()));
        for routine in routines {
            say(format_args!(
                "{:>13}  {}{}",
                routine.bound,
                routine.name,
                why_not(&routine.bound)
            ));
        }
    }
    let frame_fits = proof
        .frame
        .figure()
        .is_some_and(|bound| bound <= cycles::PER_FRAME.into());
    if !proof.frame_path.is_empty() && (frame_fits || proof.frame_proof == FrameProof::Waived) {
        say("\nThe dearest frame:");
        for step in &proof.frame_path {
            say(format_args!(
                "{:>13}  {}{step}",
                Grouped(step.cycles),
                "  ".repeat(step.depth)
            ));
        }
    }
    say(format_args!("\n{}", Proof::SCOPE));
}

fn why_not(bound: &Bound) -> String {
    match bound {
        Bound::Proven(_) => String::new(),
        Bound::Assumed(_) => ": assumed".into(),
        Bound::NotProven(obstacle) => format!(": {obstacle}"),
    }
}

fn to_json(proof: &Proof) -> Json {
    let routines = proof.routines.iter().map(|routine| {
        json!({
            "name": routine.name,
            "address": routine.address,
            "place": place(routine.place.as_ref()),
            "bound": routine.bound.figure(),
            "assumed": routine.bound.is_assumed(),
            "budget": routine.budget,
            "obstacle": obstacle(&routine.bound),
            "path": path(&routine.path),
        })
    });
    json!({
        "proven": proof.is_proven(),
        "waived": proof.frame_proof == FrameProof::Waived,
        "frame_bound": proof.frame.figure(),
        "frame_assumed": proof.frame.is_assumed(),
        "loops_verified": proof.loops.verified.len(),
        "loops_assumed": proof.loops.assumed.len(),
        "blocks_verified": proof.blocks.verified.len(),
        "blocks_assumed": proof.blocks.assumed.len(),
        "frame_budget": cycles::PER_FRAME,
        "frame_obstacle": obstacle(&proof.frame),
        "frame_path": path(&proof.frame_path),
        "startup_bound": proof.startup.figure(),
        "stack_bound": proof.stack.figure(),
        "sprite_bound": proof.sprites.as_ref().map(|bound| bound.most),
        "fill_bound": proof.sprites.as_ref().map(|bound| bound.fill),
        "sprites_of_unknown_size": proof.sprites.as_ref().map(|bound| bound.of_unknown_size),
        "stack_size": proof.stack_size,
        "stack_obstacle": obstacle(&proof.stack),
        "routines": routines.collect::<Json>(),
        "failures": proof.failures().iter().map(|failure| failure.headline()).collect::<Json>(),
    })
}

fn place(place: Option<&Place>) -> Json {
    place
        .map(|place| json!({ "file": place.file, "line": place.line }))
        .into()
}

fn obstacle(bound: &Bound) -> Json {
    let describe = bound.obstacle().map(|obstacle| {
        json!({
            "reason": obstacle.reason.to_string(),
            "routine": obstacle.routine,
            "address": obstacle.address,
            "place": place(obstacle.place.as_ref()),
        })
    });
    describe.into()
}

fn path(steps: &[Step]) -> Json {
    let describe = |step: &Step| {
        let (kind, routine) = match &step.kind {
            StepKind::Call(routine) => ("call", Some(routine)),
            StepKind::Loop => ("loop", None),
            StepKind::Transfer(_) => ("transfer", None),
        };
        json!({
            "depth": step.depth,
            "kind": kind,
            "routine": routine,
            "times": step.times,
            "each": step.each,
            "cycles": step.cycles,
            "place": place(step.place.as_ref()),
        })
    };
    steps.iter().map(describe).collect()
}

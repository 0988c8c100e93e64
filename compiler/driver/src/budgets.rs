//! Turns a claim that the checker could not prove into an error in the author's source.

use vblank_codegen::ir::Location;
use vblank_middle::{Diagnostic, Sources, Unbounded};
use vblank_rom::{Bound, Failure, Place, Proof, Reason, Rom, Subject};

/// The most steps of the dearest path that are shown in the source. The note lists them all.
const SHOWN_STEPS: usize = 4;

/// The trips of a loop whose count has only its type's range.
const FULL_COUNTS: [(u64, &str); 4] = [(127, "i8"), (255, "u8"), (32_767, "i16"), (65_535, "u16")];

fn locate(place: &Place, sources: &Sources) -> Option<Location> {
    let file = sources.find(&place.file)?;
    Some(Location::new(file, place.line, place.column))
}

/// A warning, if the back end could not make every loop one that the checker verifies.
pub fn unverified(proof: &Proof, rom: &Rom, sources: &Sources) -> Option<Diagnostic> {
    let mut bounds = rom.manifest().loop_bounds.iter();
    let bound = bounds.find(|bound| proof.loops.assumed.contains(&bound.header))?;
    let mut diagnostic =
        Diagnostic::new("the game is not proven, as a loop's bound cannot be verified");
    let location = bound
        .place
        .as_ref()
        .and_then(|place| locate(place, sources));
    (diagnostic.labels).extend(location.map(|location| (location, String::new())));
    Some(diagnostic.help("move the loop to a small function of its own, with `#[inline(never)]`"))
}

/// What the compiler said of the loop at which the checker stopped.
pub fn unbounded_loop(
    failure: &Failure,
    loops: &[Unbounded],
    sources: &Sources,
) -> Option<Diagnostic> {
    let Bound::NotProven(obstacle) = failure.bound else {
        return None;
    };
    // The checker has the place of the loop's first instruction, which may be inside its body.
    let stop = (obstacle.place.as_ref()).and_then(|place| locate(place, sources));
    let nearest = loops.iter().min_by_key(|Unbounded { at, .. }| match stop {
        Some(stop) if stop.file == at.file => stop.line.wrapping_sub(at.line),
        _ => u32::MAX,
    });
    Some(nearest?.problem.clone()).filter(|_| obstacle.reason == Reason::UnboundedLoop)
}

pub fn explain(failure: &Failure, sources: &Sources) -> Diagnostic {
    let locate = |place: &Place| locate(place, sources);
    let mut diagnostic = Diagnostic::new(failure.headline());
    if let Subject::Routine(routine) = failure.subject {
        let location = routine.place.as_ref().and_then(locate);
        diagnostic
            .labels
            .extend(location.map(|location| (location, String::new())));
    }
    let mut steps: Vec<_> = (failure.path.iter())
        .filter_map(|step| Some((step, locate(step.place.as_ref()?)?)))
        .filter(|(_, location)| !sources.is_kit(location.file))
        .collect();
    // Loops first: they are what an author can shorten.
    steps.sort_by_key(|(step, _)| (step.times <= 1, std::cmp::Reverse(step.cycles)));
    diagnostic
        .labels
        .extend(steps.iter().take(SHOWN_STEPS).map(|(step, location)| {
            let of_type = FULL_COUNTS.iter().find(|it| it.0 == step.times);
            let remark = of_type.map(|it| {
                format!(
                    ", as many as a `{}` can count; if it is fewer, say so with `.min(N)`",
                    it.1
                )
            });
            (*location, step.label() + &remark.unwrap_or_default())
        }));
    let whole = failure.to_string();
    diagnostic.note = whole
        .split_once('\n')
        .map(|(_, path)| format!("the dearest path:\n{}", path.trim_end()));
    diagnostic.help(match failure.subject {
        Subject::Routine(_) => {
            "shrink a pool or a bound, move rare work out of the loop, or raise the budget"
        }
        Subject::Frame => {
            "shrink a pool or a bound, move rare work out of the loop, or spread it over frames; \
             `frame_proof = \"waived\"` in `#[cart(main)]` builds the game unproven"
        }
        Subject::Claim(_) => "this is a bug in the compiler; please report it",
        Subject::Stack(_) => "keep large values in the game's root, and pass them by reference",
    })
}

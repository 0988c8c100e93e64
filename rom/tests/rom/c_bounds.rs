//! Cycle bounds for C: pragmas, `VB_BOUND`, and the library's routines.

use crate::c_programs::{first_frame, load, make, project, run};
use vblank_rom::{Bound, Pad, Proof, Reason, Rom, prove};
use vblank_vm::{Breach, Console, Outcome, PowerOn, Profile};

fn bound<'a>(proof: &'a Proof, name: &str) -> &'a Bound {
    let routine = proof.routines.iter().find(|routine| routine.name == name);
    &routine
        .unwrap_or_else(|| panic!("there is no `{name}`"))
        .bound
}

/// A game whose frames each call `work`, which has this body.
fn game(body: &str) -> String {
    format!(
        "volatile int limit = 5, total;\n\
         __attribute__((noipa)) void work(void) {{\n{body}\n}}\n\
         int main(void) {{ for (;;) {{ work(); vb_frame(); }} }}"
    )
}

fn breach(rom: &Rom) -> Option<Breach> {
    let mut console = Console::new(rom, PowerOn::default());
    console.hold_to(&prove(rom));
    console.run_frame([Pad::NONE; 4]).unwrap();
    console.take_breach()
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn benchmark_routines_get_bounds_that_no_run_passes() {
    let source = include_str!("c/routines.c");
    let declarations = source
        .lines()
        .filter_map(|line| line.strip_prefix("ROUTINE "));
    let names =
        Vec::from_iter(declarations.filter_map(|it| it.split('(').next()?.rsplit(' ').next()));
    assert!(names.len() >= 25);
    for level in ["-O2", "-Os"] {
        let folder = project(Some(source));
        run(folder.path(), &format!("make CFLAGS={level}"));
        let rom = load(&folder).unwrap();
        let proof = prove(&rom);
        assert!(
            proof.frame.is_assumed() && proof.failures().is_empty(),
            "{level}: {proof}"
        );
        let (mut console, mut profile) =
            (Console::new(&rom, PowerOn::default()), Profile::new(&rom));
        console.hold_to(&proof);
        for _ in 0..40 {
            console
                .run_frame_observed([Pad::NONE; 4], &mut profile)
                .unwrap();
            assert_eq!(console.take_breach(), None, "{level}");
        }
        assert!(Some(console.totals().peak_cycles) <= proof.frame.figure());
        let costs = profile.routines();
        for name in &names {
            let address = rom.symbol(name).unwrap().address;
            let most = costs
                .iter()
                .find(|it| it.address == address)
                .unwrap()
                .dearest_call;
            let bound = bound(&proof, name);
            println!("{level} {name}: {most} of {bound:?}");
            assert!(
                Some(most) <= bound.figure(),
                "{level} {name}: {most}, {bound:?}"
            );
            if name.starts_with("fixed_") {
                let is_close = bound.proven().is_some_and(|it| it * 100 <= most * 105);
                assert!(is_close, "{level} {name}: {most}, {bound:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn vb_bound_is_verified_and_enforced_on_each_kind_of_loop() {
    for shape in [
        "VB_BOUND(N) while (total < limit) total++;",
        "VB_BOUND(N) for (int i = 0;\n i < (limit + (')' == 0)); i++) { if (i & 1) continue; total++; }",
        "VB_BOUND(N)\ndo total++; while (total < limit);",
        "if (limit) VB_BOUND(2) for (int i = 3; i < limit; i++) { total = 0; VB_BOUND(N) while (total < limit) total++; } else total = 9;",
    ] {
        let [enough, short] = ["(5)", "(4)"].map(|trips| game(&shape.replace("(N)", trips)));
        let folder = project(Some(&enough));
        run(folder.path(), "make CFLAGS=-Og");
        assert!(
            prove(&load(&folder).unwrap()).frame.proven().is_some(),
            "{shape}"
        );
        let proof = prove(&make(Some(&enough)));
        assert!(
            proof.frame.proven().is_some_and(|it| it < 150),
            "{shape}: {proof}"
        );
        assert_eq!(first_frame(&enough).0, Ok(Outcome::Frame), "{shape}");
        let fault = first_frame(&short).0.unwrap_err();
        assert_eq!(fault.cause.to_string(), "the loop passed its VB_BOUND");
    }
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn a_pragma_is_assumed_and_runs_are_held_to_it() {
    let with = |most: u32, test: &str| {
        let body = format!(
            "#pragma loopbound min 0 max {most}\nfor (int i = 0; i < {test}; i++) total++;"
        );
        make(Some(&game(&body)))
    };
    let rom = with(5, "limit");
    let proof = prove(&rom);
    assert!(proof.frame.is_assumed() && proof.loops.assumed.len() == 1);
    assert_eq!(breach(&rom), None);
    assert!(matches!(
        breach(&with(4, "limit")),
        Some(Breach::Loop {
            trips: 5,
            most: 4,
            ..
        })
    ));
    assert!(prove(&with(50, "50")).frame.proven().is_some());
    let error = prove(&with(49, "50")).failures()[0].to_string();
    assert!(
        error.ends_with("within 49 trips, but its code allows 50"),
        "{error}"
    );
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn the_pragma_of_an_unrolled_loop_does_not_bound_the_loop_around_it() {
    let body = "while (total < limit) {\n_Pragma(\"loopbound min 2 max 2\") for (int i = 0; i < 2; i++) total++; }";
    let proof = prove(&make(Some(&game(body))));
    assert_eq!(
        proof.frame.obstacle().unwrap().reason,
        Reason::UnboundedLoop
    );
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn a_counter_that_a_pointer_can_reach_is_not_verified() {
    let body = "void (meddle)(int *); for (int i = 0; i < 50; i++) meddle(&i);";
    let meddle =
        "\n__attribute__((noipa)) void meddle(int *counter) { *counter -= total++ < limit; }";
    let proof = prove(&make(Some(&(game(body) + meddle))));
    assert_eq!(
        proof.frame.obstacle().unwrap().reason,
        Reason::UnboundedLoop
    );
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn the_string_functions_give_the_standards_results_up_to_their_limit() {
    let (outcome, log) = first_frame(include_str!("c/strings.c"));
    assert_eq!(
        log,
        "5 3 abcde 2 5 1 | -1 0 1 0 -1 1 | 4 1 ab 0 0 x | 1000\n"
    );
    let cause = outcome.unwrap_err().cause.to_string();
    assert!(cause.contains("LONGEST_STRING"), "{cause}");
}

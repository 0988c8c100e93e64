//! `vblank check` and `vblank inspect`.

use serde_json::{Value, json};
use vblank_rom::{FrameProof, RomImage, isa::Instruction};

use crate::{
    small_rom::{image, saved},
    support::vblank,
};

fn check_json(image: &RomImage) -> (i32, Value) {
    let ran = vblank(saved(image).path(), &["check", "game.rom", "--json"]);
    (ran.status, serde_json::from_str(&ran.stdout).unwrap())
}

#[test]
fn check_gives_the_bound_that_run_measures() {
    let (status, report) = check_json(&image(4002));
    assert_eq!(
        (status, &report["proven"], &report["stack_bound"]),
        (0, &json!(true), &json!(32))
    );
    let routine = &report["routines"][2];
    assert_eq!(
        [&routine["name"], &routine["bound"], &routine["budget"]],
        [&json!("World::move_bullets"), &json!(4002), &json!(4002)]
    );
    let ran = vblank(
        saved(&image(4002)).path(),
        &["run", "game.rom", "--frames", "3", "--json"],
    );
    let measured: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        [&report["frame_bound"], &measured["peak_cycles"]],
        [&json!(4012); 2]
    );
}

#[test]
fn a_broken_budget_fails_with_its_dearest_path() {
    let ran = vblank(saved(&image(4001)).path(), &["check", "game.rom"]);
    assert_eq!(ran.status, 1);
    let error = "error: `World::move_bullets` can take 4,002 cycles, and its budget is 4,001\n  2,000 × 2 cycles, small/src/game.rs:12\n";
    assert!(ran.stderr.starts_with(error), "{ran:?}");
    assert_eq!(check_json(&image(4001)).1["proven"], false);
}

#[test]
fn a_loop_with_no_bound_fails_unless_the_proof_is_waived() {
    let mut image = image(0);
    image.manifest.budgets.clear();
    image.manifest.loop_bounds.clear();
    // Replaces the instruction that gives the loop its count.
    image.segments[0].bytes[40..44].copy_from_slice(&Instruction::Fence.encode().to_le_bytes());
    let (status, report) = check_json(&image);
    assert_eq!((status, &report["frame_bound"]), (1, &Value::Null));
    assert_eq!(report["frame_obstacle"]["place"]["line"], 12);
    image.manifest.frame_proof = FrameProof::Waived;
    let (status, report) = check_json(&image);
    assert_eq!((status, &report["proven"]), (0, &json!(false)));
}

#[test]
fn inspect_shows_contents_and_code() {
    let folder = saved(&image(4002));
    let summary = vblank(folder.path(), &["inspect", "game.rom"]).stdout;
    assert!(
        summary.contains("screen    320x224\n") && summary.contains("of which 56 are code"),
        "{summary}"
    );
    let listing = vblank(folder.path(), &["inspect", "game.rom", "-d", "bullets"]).stdout;
    assert!(
        listing.contains(
            "  ; small/src/game.rs:12\n  ; loop, at most 2,000 times\n  0020402c  addi t0, t0, -1\n"
        ),
        "{listing}"
    );
    assert!(!listing.contains("step"));
    let ran = vblank(folder.path(), &["inspect", "game.rom", "-d", "stop"]);
    assert!(ran.status == 2 && ran.stderr.contains("`step`"), "{ran:?}");
}

#[test]
fn a_file_that_is_no_rom_gets_one_line_and_status_2() {
    let folder = saved(&image(4002));
    let rom = std::fs::read(folder.path().join("game.rom")).unwrap();
    for (name, bytes) in [
        ("empty.rom", &[][..]),
        ("cut.rom", &rom[..200]),
        ("foreign.rom", b"PK\x03\x04"),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    for (file, problem) in [
        ("missing.rom", "no such file"),
        ("empty.rom", "is empty"),
        ("cut.rom", "cut off"),
        ("foreign.rom", "not a Vblank ROM"),
    ] {
        for command in ["check", "inspect", "debug"] {
            let ran = vblank(folder.path(), &[command, file]);
            assert_eq!((ran.status, ran.stderr.lines().count()), (2, 1), "{ran:?}");
            assert!(
                ran.stderr.contains(file) && ran.stderr.contains(problem),
                "{ran:?}"
            );
        }
    }
}

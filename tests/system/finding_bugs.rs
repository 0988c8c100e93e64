//! `vblank diff`, `profile` and `fuzz`.

use vblank_harness::{FuzzOptions, Picture, Rom, fuzz, profile};
use vblank_vm::{Console, Controls, PowerOn};

use crate::support::{
    Scratch,
    toy::{Bug, Toy},
    volley,
};

fn folder(new: Toy) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("old.rom", Toy::default().rom())
        .write("new.rom", new.rom());
    scratch.write(
        "a.replay",
        "vblank-replay 1\ngame toy\n10\n45 right\n1 up b\n",
    );
    scratch
}

#[test]
fn diff_shows_where_each_channel_parts() {
    let scratch = folder(Toy {
        speed: 3,
        note_at: Some(20),
        ..Toy::default()
    });
    scratch
        .vblank("diff old.rom old.rom a.replay")
        .exits(0)
        .prints("no difference in 56 frames");
    (scratch.vblank("diff old.rom new.rom a.replay").exits(1))
        .prints("frame 11: first difference in the watches and the picture\n  x: 1 -> 3\n")
        .prints("frame 20: first difference in the sound\n");
    let both = Picture::open(&scratch.path("vblank-report/diff-frame-11.png")).unwrap();
    let white_from = |panel: usize| (0..9).find(|x| both.pixel(2 * (panel * 132 + x), 0) != 0);
    assert_eq!((white_from(0), white_from(1)), (Some(1), Some(3)));

    let scratch = folder(Toy {
        bug: Some(Bug::Fault),
        ..Toy::default()
    });
    scratch
        .vblank("diff old.rom new.rom a.replay")
        .exits(1)
        .prints("frame 56: the old build goes on, and the new one faults");
}

#[test]
fn a_profile_accounts_for_every_cycle() {
    let mut console = Console::new(
        &Rom::parse(Toy::default().rom()).unwrap(),
        PowerOn::default(),
    );
    let report = profile(&mut console, [Controls::NONE; 11].into_iter());
    let own = report
        .functions
        .iter()
        .map(|function| function.cost.own_cycles);
    assert_eq!(own.sum::<u64>(), report.frames.iter().sum::<u64>());
    let step = &report.functions[0];
    assert_eq!((step.name.as_str(), step.cost.calls), ("step", 10));
    assert!(step.cost.dearest_call > 0 && Some(step.cost.dearest_call) <= step.bound);

    let scratch = folder(Toy {
        bug: Some(Bug::Lag),
        ..Toy::default()
    });
    scratch
        .vblank("profile new.rom --replay a.replay --chart c.png")
        .exits(0)
        .prints("step")
        .prints("in frame 56");
    let chart = Picture::open(&scratch.path("c.png")).unwrap();
    assert_ne!(
        chart.pixel(915, 201),
        chart.pixel(500, 201),
        "the last frame should stand out"
    );
}

#[test]
fn fuzz_finds_a_planted_fault_and_shrinks_it_to_what_it_needs() {
    let scratch = folder(Toy {
        bug: Some(Bug::Fault),
        ..Toy::default()
    });
    scratch
        .vblank("fuzz old.rom --frames 3000 --game-frames 1000")
        .exits(0)
        .prints("no fault and no lag in 3,000 frames");
    scratch
        .vblank("fuzz new.rom -o find.replay")
        .exits(1)
        .says("in step");
    let summary = scratch
        .vblank("run new.rom --replay find.replay --json")
        .exits(1)
        .json();
    let text = scratch.read("find.replay");
    assert!(summary["frames"].as_u64() <= Some(40), "{text}");
    assert!(
        !text.contains('|') && !text.contains("left") && !text.contains("down"),
        "{text}"
    );

    scratch.vblank("fuzz new.rom -o again.replay").exits(1);
    assert_eq!(scratch.read("again.replay"), text);
    scratch
        .vblank("fuzz new.rom --after a.replay -o late.replay")
        .exits(1);
    scratch
        .vblank("run new.rom --replay late.replay")
        .exits(1)
        .says("in step");
}

#[test]
fn fuzz_finds_lag() {
    let rom = Rom::parse(
        Toy {
            bug: Some(Bug::Lag),
            ..Toy::default()
        }
        .rom(),
    )
    .unwrap();
    let find = fuzz(&rom, &FuzzOptions::default(), &|_| {})
        .unwrap()
        .unwrap();
    assert!(
        find.complaint.contains("lags") && find.replay.frames() <= 41,
        "{find:?}"
    );
}

#[test]
fn the_search_for_the_dearest_frame_keeps_it_and_lists_the_slack() {
    let scratch = Scratch::new();
    let rom = volley::built(volley::old::cartridge(), Default::default());
    scratch.write("volley.rom", &rom);
    // The pool of twenty gains a bullet a frame, so these games end with it far from full.
    let ran = scratch.vblank("fuzz volley.rom --dearest --frames 7 --game-frames 4 -o a.replay");
    let ran = ran
        .exits(0)
        .prints("4         20  vblank/tests/system/support/volley/game.rs:33");
    let played = scratch.vblank("run volley.rom --replay a.replay --json");
    let peak = played.json()["peak_cycles"].as_u64().unwrap();
    ran.prints(&format!("takes {} cycles", vblank_rom::Grouped(peak)));

    // Only the variations can go on to the thirtieth frame, which does extra work.
    let options = FuzzOptions {
        frames: 400,
        game_frames: 10,
        ..FuzzOptions::default()
    };
    let found = vblank_harness::dearest(&Rom::parse(rom).unwrap(), &options, &|_| {});
    assert_eq!(found.unwrap().unwrap().replay.frames(), 30);
}

//! What `test`, `diff` and `profile` say of the cause.

use vblank_harness::{Rom, profile_frames};
use vblank_kit::BuildOptions;
use vblank_rom::prove;
use vblank_vm::{Console, Controls, PowerOn};

use crate::support::{
    Ran, Scratch,
    toy::{Bug, HEAD, Toy},
    volley::{self, built, starting},
};

/// Blesses one toy, and tests another.
fn retested(old: Toy, new: Toy) -> Ran {
    old.blessed("30\n40 right\n")
        .write("toy.rom", new.rom())
        .vblank("test")
}

fn watching(more_watches: &'static [&'static str], speed: i32) -> Toy {
    Toy {
        more_watches,
        speed,
        ..Toy::default()
    }
}

#[test]
fn a_failure_names_the_watch_that_differs() {
    (retested(watching(&["ticks"], 1), watching(&["ticks"], 2)).exits(1))
        .says("frame 31: first difference in the watches and the picture\n")
        .says("  `x` differs\n");
    let many = &["ticks", "seed", "scene", "target", "ghosts", "bullets"];
    (retested(watching(many, 1), watching(many, 2)).exits(1)).says("  `x` differs by frame 33\n");
    let renamed = |speed| Toy {
        watch: "place",
        speed,
        ..Toy::default()
    };
    retested(Toy::default(), renamed(1)).exits(0);
    retested(Toy::default(), renamed(2))
        .exits(1)
        .says("  `place` differs\n");
}

#[test]
fn a_watch_that_is_added_or_removed_is_reported_as_that() {
    let same = "the others are as they were";
    (retested(watching(&[], 1), watching(&["ticks", "ghosts"], 1)).exits(1))
        .says("added `ticks`, `ghosts[].x` and `ghosts[].y`")
        .says(same)
        .never_says("frame 1")
        .never_says("difference");
    (retested(watching(&["ticks"], 1), watching(&["seed"], 1)).exits(1))
        .says("added `seed`; removed `ticks`")
        .says(same);
    (retested(watching(&["ticks"], 1), watching(&[], 2)).exits(1))
        .says("removed `ticks`")
        .says("of the others, `x` differs by frame 31")
        .never_says(same);
}

#[test]
fn blessing_gives_a_first_version_hash_file_its_names() {
    let scratch = Toy::default().blessed("3 right\n");
    let new = scratch.read("a.hashes");
    let old = new[..new.find("\nturns").unwrap()].replace("hashes 2", "hashes 1");
    let old = old.lines().filter(|line| !line.starts_with("watch "));
    scratch.write(
        "a.hashes",
        Vec::from_iter(old).join("\n") + "\nend of hashes",
    );
    scratch.vblank("test").exits(0);
    scratch.write("new.rom", watching(&[], 2).rom());
    scratch
        .vblank("test --game new.rom")
        .exits(1)
        .says("do not say which");
    scratch
        .vblank("test --bless")
        .exits(0)
        .says("blessed: the names of the watches");
    assert_eq!(scratch.read("a.hashes"), new);
}

#[test]
fn the_whole_runs_hash_catches_what_the_marks_miss() {
    let scratch = Toy::default().blessed("1\n2 right\n");
    scratch.write(
        "a.hashes",
        scratch
            .read("a.hashes")
            .replace("watches 3 8c", "watches 3 9c"),
    );
    scratch
        .vblank("test")
        .exits(1)
        .says("the whole run's hash of the watches differs");
}

#[test]
fn diff_finds_an_unwatched_value_at_its_first_frame() {
    let scratch = Scratch::new();
    scratch
        .write("toy.rom", starting(None))
        .write("a.replay", format!("{HEAD}80"));
    scratch.write(
        "new.rom",
        built(volley::new::cartridge(), BuildOptions::default()),
    );
    (scratch.vblank("diff toy.rom new.rom a.replay").exits(1))
        .prints("frame 13: first difference in the state\n")
        .prints("  bullets[12].speed: 2.5 -> 2.6\n")
        .prints("frame 51: first difference in the watches\n  grazes: 0 -> 1\n");
}

#[test]
fn diff_takes_a_new_watch_for_no_difference() {
    let scratch = Toy::default().beside("5\n5 right\n");
    for (speed, status, message) in [
        (1, 0, "no difference"),
        (2, 1, "frame 6: first difference in the watches"),
    ] {
        scratch.write("new.rom", watching(&["ticks"], speed).rom());
        scratch
            .vblank("diff toy.rom new.rom a.replay")
            .exits(status)
            .prints(message);
    }
}

#[test]
fn diff_tells_of_lag_and_of_a_fault_in_both_builds() {
    let scratch = Toy::default().beside("50 right\n2 up b\n");
    scratch.write("slow.rom", Toy::with(Bug::Lag).rom());
    scratch.write("bad.rom", Toy::with(Bug::Fault).rom());
    (scratch.vblank("diff toy.rom slow.rom a.replay").exits(1)).prints("the lag");
    (scratch.vblank("diff bad.rom bad.rom a.replay").exits(0))
        .prints("in frame 51, each build faults");
}

#[test]
fn a_profile_of_one_frame_names_what_was_inlined() {
    let rom = Rom::parse(starting(None)).unwrap();
    assert!(rom.functions().all(|routine| routine.name != "churn"));
    let churning = |frames| {
        let mut console = Console::new(&rom, PowerOn::default());
        let report = profile_frames(&mut console, std::iter::repeat(Controls::NONE), frames);
        let own = report.functions.iter().map(|it| it.cost.own_cycles);
        assert_eq!(own.sum::<u64>(), report.frames.iter().sum::<u64>());
        let churn = report.functions.iter().find(|it| it.name == "churn");
        churn.map(|it| it.cost.own_cycles)
    };
    assert!(churning(30..=30) > Some(100));
    assert_eq!(churning(1..=40), churning(30..=30));
    assert_eq!((churning(29..=29), churning(31..=40)), (None, None));

    let scratch = Scratch::new();
    scratch.write("a.rom", rom.bytes());
    (scratch
        .vblank("profile a.rom --frame 28-31 --chart c.png")
        .exits(0))
    .prints("churn (inlined)")
    .prints("Over frames 28 to 31")
    .prints("in frame 30")
    .prints("        20           20              -  bullets");
    scratch
        .vblank("profile a.rom --frame 9 --frames 5")
        .exits(2)
        .says("ends before frame 9");
    scratch.vblank("profile a.rom --frame 9-3").exits(2);
}

#[test]
fn any_rom_tells_how_full_its_pools_get_and_pays_nothing_for_it() {
    let (scratch, rom) = (Scratch::new(), Rom::parse(starting(None)).unwrap());
    let ran = scratch
        .write("a.rom", rom.bytes())
        .vblank("run a.rom --frames 7 --json");
    let bullets = serde_json::json!({ "name": "bullets", "capacity": 20, "highest_fill": 7, "refused_pushes": null });
    assert_eq!(ran.json()["pools"][0], bullets);

    let counting = BuildOptions {
        count_pushes: true,
        ..BuildOptions::default()
    };
    let counting = Rom::parse(built(volley::old::cartridge(), counting)).unwrap();
    let reports = |rom: &Rom| rom.functions().any(|it| it.name.contains("report_push"));
    assert!(reports(&counting) && !reports(&rom));
}

#[test]
fn a_checked_build_runs_though_its_checks_pass_its_budget() {
    let checked = BuildOptions {
        checked: true,
        ..BuildOptions::default()
    };
    let rom = Rom::parse(built(volley::old::cartridge(), checked)).unwrap();
    assert!(!prove(&rom).failures().is_empty());
    let scratch = Scratch::new();
    scratch
        .write("toy.rom", rom.bytes())
        .write("a.replay", format!("{HEAD}30\nexpect age == 30"));
    scratch.vblank("test").exits(0);
    scratch.vblank("fuzz toy.rom").exits(1).says("overflow");
}

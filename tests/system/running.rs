//! `vblank run`, `build` and `completions`, and `vblank` alone.

use std::fs;

use serde_json::json;
use vblank_harness::Picture;

use crate::support::{
    Scratch,
    toy::{Bug, Toy},
};

fn with(toy: Toy) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("toy.rom", toy.rom());
    scratch.write(
        "a.replay",
        "vblank-replay 1\ngame toy\nseed 9\n50 right\n1 up b\n",
    );
    scratch
}

#[test]
fn a_run_writes_its_picture_film_and_sound() {
    let scratch = with(Toy::default());
    let command = "run toy.rom --replay a.replay --frames 60 --skip 30 --scale 2 --json \
                   --screenshot out/a.png --gif a.gif --wav a.wav";
    let summary = scratch.vblank(command).exits(0).json();
    for (key, value) in [
        ("frames", json!(60)),
        ("lag_frames", json!(0)),
        ("dropped_sprites", json!(0)),
        ("watches", json!({ "x": 50 })),
        ("fault", json!(null)),
    ] {
        assert_eq!(summary.get(key), Some(&value));
    }
    assert!(summary["peak_cycles"].as_u64() > Some(30));
    let other = scratch.vblank("run toy.rom --frames 60 --json").json();
    assert_ne!(summary["picture_hash"], other["picture_hash"]);

    let picture = Picture::open(&scratch.path("out/a.png")).unwrap();
    assert_eq!(
        (picture.size(), picture.pixel(99, 0), picture.pixel(100, 0)),
        ((256, 256), 0, 0xff_ffff)
    );
    let mut gif = gif::Decoder::new(fs::File::open(scratch.path("a.gif")).unwrap()).unwrap();
    let delays: Vec<_> =
        std::iter::from_fn(|| Some(gif.read_next_frame().unwrap()?.delay)).collect();
    assert_eq!(
        (gif.width(), delays.len(), delays.iter().sum()),
        (256, 15, 50)
    );
    let wav = hound::WavReader::open(scratch.path("a.wav")).unwrap();
    assert_eq!(wav.duration(), 30 * 800);
}

#[test]
fn the_log_is_printed_without_control_codes_and_the_status_is_passed_on() {
    let log = "héllo\t\u{1b}[2J\r\n".as_bytes();
    let scratch = with(Toy {
        log,
        exit_at: Some((3, 42)),
        ..Toy::default()
    });
    assert_eq!(
        scratch.vblank("run toy.rom").exits(42).stdout,
        "héllo\t\\u{1b}[2J\n"
    );
    assert_eq!(
        scratch.vblank("run toy.rom --json").says("héllo").json()["exit_status"],
        42
    );
    with(Toy {
        exit_at: Some((1, 256)),
        ..Toy::default()
    })
    .vblank("run toy.rom")
    .exits(1);
}

#[test]
fn a_fault_and_lag_are_reported() {
    let scratch = with(Toy {
        bug: Some(Bug::Fault),
        ..Toy::default()
    });
    let summary = scratch
        .vblank("run toy.rom --replay a.replay --json")
        .exits(1)
        .says("in step")
        .json();
    assert_eq!(
        (&summary["frames"], &summary["fault"]["function"]),
        (&json!(50), &json!("step"))
    );
    let scratch = with(Toy {
        bug: Some(Bug::Lag),
        ..Toy::default()
    });
    scratch
        .vblank("run toy.rom --replay a.replay")
        .exits(0)
        .says("1 lag frame,");
    scratch
        .vblank("run toy.rom --replay a.replay --watchdog 1")
        .exits(1);
}

#[test]
fn build_writes_the_rom_and_prints_its_budgets() {
    let scratch = with(Toy::default());
    scratch
        .vblank("build toy.rom -o out/copy.rom")
        .exits(0)
        .prints(" bytes")
        .prints("frame");
    assert_eq!(
        fs::read(scratch.path("out/copy.rom")).unwrap(),
        Toy::default().rom()
    );
    scratch
        .vblank("build toy.rom --checked")
        .exits(2)
        .says("give a project folder");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Scratch::new()
            .vblank(&format!("completions {shell}"))
            .exits(0)
            .prints("screenshot");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_bare_command_shows_how_to_run_a_game() {
    Scratch::new().vblank("").exits(0).prints("vblank run ");
}

#[test]
fn the_manual_lists_every_subcommand() {
    let help = Scratch::new().vblank("--help").exits(0).stdout;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = commands
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(names.contains(&"run"), "{help}");
    for name in names {
        assert!(
            include_str!("../../docs/command.md").contains(&format!("`vblank {name} ")),
            "{name}"
        );
    }
}

/// That game counts in save RAM the frames in which A is held.
#[test]
fn a_named_save_goes_from_one_run_to_the_next_and_replaces_nothing_else() {
    let scratch = Scratch::new();
    let replay = |save: &str| format!("vblank-replay 1\ngame count.rom\n{save}\n3 a\n");
    scratch.write(
        "count.rom",
        vblank_test_support::cart::rom("count", 1).bytes(),
    );
    scratch
        .write("a.replay", replay(""))
        .write("saved.replay", replay("save AQ=="));
    scratch
        .vblank("run count.rom --frames 5 --save s.save")
        .exits(0);
    assert!(!scratch.path("s.save").exists(), "the game saved nothing");
    for count in [3, 6] {
        scratch
            .vblank("run --replay a.replay --save s.save")
            .exits(0);
        assert_eq!(
            fs::read(scratch.path("s.save")).unwrap()[..13],
            [b"VBLKSAVE\x01\0\0\0", &[count][..]].concat()
        );
    }
    scratch
        .vblank("run --replay saved.replay --save s.save")
        .exits(2)
        .says("a save of its own");
    scratch
        .vblank("run --replay a.replay --save a.replay")
        .exits(2)
        .says("a.replay: this is not a Vblank save");
    assert_eq!(scratch.read("a.replay"), replay(""));
}

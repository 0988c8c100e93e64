//! `vblank test`

use vblank_harness::{Button, Buttons, Picture};
use vblank_vm::{Console, PowerOn, replay::Replay};

use crate::support::{
    Scratch,
    toy::{Bug, HEAD, Toy},
};

fn with_replay(body: &str) -> Scratch {
    Toy::default().beside(body)
}

fn blessed(body: &str) -> Scratch {
    let scratch = Toy::default().blessed(body);
    scratch.vblank("test").exits(0).says("1 replay passed");
    scratch
}

#[test]
fn a_change_of_speed_a_pixel_or_a_note_is_caught_at_its_frame() {
    let scratch = blessed("30\n40 right\n");
    for (toy, message) in [
        (
            Toy {
                speed: 2,
                ..Toy::default()
            },
            "frame 31: first difference in the watches and the picture\n",
        ),
        (
            Toy {
                blip_at: Some(47),
                ..Toy::default()
            },
            "frame 47: first difference in the picture\n",
        ),
        (
            Toy {
                note_at: Some(62),
                ..Toy::default()
            },
            "frame 62: first difference in the sound\n",
        ),
    ] {
        let ran = scratch
            .write("toy.rom", toy.rom())
            .vblank("test")
            .exits(1)
            .says(message);
        assert_eq!(
            ran.says("this build of the game differs")
                .stderr
                .matches("first difference")
                .count(),
            1
        );
    }
    scratch.write(
        "toy.rom",
        Toy {
            log: b"another build",
            ..Toy::default()
        }
        .rom(),
    );
    scratch.vblank("test").exits(0).never_says("differs");
    assert!(
        !scratch.path("vblank-report/a.html").exists(),
        "an old report should go"
    );
}

/// These figures come from the C library of xxHash, given the bytes that the manual describes.
#[test]
fn what_is_hashed_is_frozen() {
    let hashes = blessed("1\n2 right\n").read("a.hashes");
    assert!(
        hashes.contains("watches 3 8c1292c22d1adff4b188bf335408335c"),
        "{hashes}"
    );
    assert!(
        hashes.contains("picture 3 21d024e0d22d64ef4cf5a60d730f2d9a"),
        "{hashes}"
    );
}

#[test]
fn blessing_the_picture_does_not_hide_a_change_in_the_rules() {
    let scratch = blessed("10\n10 right\n");
    scratch.write(
        "toy.rom",
        Toy {
            speed: 2,
            blip_at: Some(3),
            ..Toy::default()
        }
        .rom(),
    );
    scratch
        .vblank("test --bless=picture")
        .exits(1)
        .says("blessed: the picture, which changed from frame 3");
    scratch
        .vblank("test")
        .exits(1)
        .says("frame 11: first difference in the watches\n")
        .never_says("picture");
    scratch
        .vblank("test --bless=watches,sound a.replay")
        .exits(0);
    scratch
        .vblank("test --bless")
        .exits(0)
        .never_says("blessed");
}

#[test]
fn a_replay_that_grows_or_shrinks_fails() {
    let scratch = blessed("10\n");
    for frames in [9, 11] {
        let ran = scratch
            .write("a.replay", format!("{HEAD}{frames}"))
            .vblank("test")
            .exits(1);
        ran.says(&format!(
            "the run has {frames} frames, but its hashes cover 10"
        ))
        .never_says("build");
    }
}

#[test]
fn a_replay_must_check_something() {
    with_replay("10\n")
        .vblank("test")
        .exits(2)
        .says("a.replay: this checks nothing");
    with_replay("10 right\nexpect x == 10\n")
        .vblank("test")
        .exits(0);
    Scratch::new()
        .vblank("test")
        .exits(2)
        .says("no .replay files");
}

#[test]
fn nothing_is_blessed_from_a_run_that_goes_wrong() {
    let scratch = with_replay("5 right\nsnapshot s\nexpect x > 5\n");
    scratch
        .vblank("test --bless")
        .exits(1)
        .says("frame 5: line 5 expects x > 5, but `x` is 5");
    scratch.write("a.replay", format!("{HEAD}50 right up b"));
    scratch.write(
        "toy.rom",
        Toy {
            bug: Some(Bug::Fault),
            ..Toy::default()
        }
        .rom(),
    );
    scratch
        .vblank("test --bless")
        .exits(1)
        .says("frame 40: fault in frame 40, in step");
    scratch.write(
        "toy.rom",
        Toy {
            exit_at: Some((4, 3)),
            ..Toy::default()
        }
        .rom(),
    );
    scratch
        .vblank("test --bless")
        .exits(1)
        .says("frame 4: the game exited with status 3");
    assert!(!scratch.path("a.hashes").exists() && !scratch.path("a.s.png").exists());
}

#[test]
fn a_run_that_passes_what_the_proof_assumes_fails() {
    let scratch = blessed("3\n");
    scratch.write(
        "toy.rom",
        Toy {
            claimed_trips: 4,
            ..Toy::default()
        }
        .rom(),
    );
    scratch
        .vblank("test")
        .exits(1)
        .says("ran 5 times, but the proof assumes at most 4");
}

#[test]
fn a_wrong_watch_gets_a_caret() {
    let message = "a.replay:4:8: `tiks` is not a watch of this game; did you mean `ticks`?\n  \
                   4 | expect tiks > 1\n    |        ^^^^\n";
    with_replay("10\nexpect tiks > 1\n")
        .vblank("test")
        .exits(2)
        .says(message);
}

#[test]
fn a_replay_for_another_game_is_refused_by_name() {
    let scratch = with_replay("");
    scratch.write(
        "a.replay",
        "vblank-replay 1\ngame chess\n1\nexpect x == 0\n",
    );
    for command in ["test --game toy.rom", "run toy.rom --replay a.replay"] {
        scratch
            .vblank(command)
            .exits(2)
            .says("a.replay: this replay is for `chess`, not for `toy`");
    }
    scratch
        .vblank("test")
        .exits(2)
        .says("`chess` is not a bundled game");
}

#[test]
fn a_changed_snapshot_is_reported_with_three_pictures_and_no_markup() {
    let scratch = blessed("2 right\n5 a\nsnapshot end\n");
    assert_eq!(
        Picture::open(&scratch.path("a.end.png"))
            .unwrap()
            .pixel(2, 0),
        0xff_ffff
    );
    std::fs::remove_file(scratch.path("a.hashes")).unwrap();
    scratch.write("a.replay", scratch.read("a.replay") + "allow unhashed\n");
    scratch.write(
        "toy.rom",
        Toy {
            blip_at: Some(7),
            watch: "<b>",
            ..Toy::default()
        }
        .rom(),
    );
    scratch
        .vblank("test")
        .exits(1)
        .says("frame 7: snapshot `end` differs in 1 pixel, first at (100, 50)");
    let report = scratch.read("vblank-report/a.html");
    assert_eq!(report.matches("src=\"data:image/png").count(), 3);
    assert!(report.contains("<td>&lt;b&gt;</td><td>2</td>") && !report.contains("<b>"));
    assert!(report.contains("<tr class=\"marked\"><td>3–7</td><td>a</td>"));
}

#[test]
fn filters_shards_and_junit_cover_the_right_replays() {
    let scratch = with_replay("1\nexpect x == 0\n");
    scratch.write("b.replay", format!("{HEAD}1\nexpect x < 0\n"));
    scratch.write(
        "deep/C.Replay.txt",
        "vblank-replay 1\ngame ..\\toy.rom\n1\nexpect x == 0\n",
    );
    scratch
        .write("target/d.replay", "not to be found")
        .write("target/CACHEDIR.TAG", "");
    scratch
        .vblank("test --shard 1/2")
        .exits(0)
        .says("2 replays passed");
    scratch
        .vblank("test --shard 2/2")
        .exits(1)
        .says("b.replay")
        .never_says("a.replay");
    scratch.vblank("test --shard 3/2").exits(2);
    scratch
        .vblank("test --filter DEEP")
        .exits(0)
        .says("1 replay passed");
    scratch.vblank("test --filter nothing").exits(2);
    scratch
        .vblank("test --junit out/junit.xml")
        .exits(1)
        .says("1 of 3 replays did not pass");
    let xml = scratch.read("out/junit.xml");
    assert!(
        xml.contains("tests=\"3\" failures=\"1\" errors=\"0\"") && xml.contains("x &lt; 0"),
        "{xml}"
    );
}

#[test]
fn a_mid_game_start_plays_on_the_rom_kept_beside_it() {
    let (scratch, bytes) = (Scratch::new(), Toy::default().rom());
    let mut console = Console::new(
        &vblank_rom::Rom::parse(bytes.clone()).unwrap(),
        PowerOn::default(),
    );
    for _ in 0..20 {
        console.run_frame(Button::Right.pads()).unwrap();
    }
    scratch.write(
        "mid.replay",
        format!(
            "{}5 right\nexpect x == 25\n",
            Replay::from_console(&console)
        ),
    );
    scratch.write("mid.rom", bytes).vblank("test").exits(0);
    scratch.write(
        "new.rom",
        Toy {
            speed: 2,
            ..Toy::default()
        }
        .rom(),
    );
    scratch
        .vblank("test --game new.rom")
        .exits(2)
        .says("its mid-game start cannot be loaded");
}

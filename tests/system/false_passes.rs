//! Broken games and lost checks that `vblank test` must not pass.

use std::fs;

use vblank_harness::{Harness, Picture, check_replays_with};
use vblank_kit::BuildOptions;

use crate::support::{
    Scratch,
    toy::{Bug, HEAD, Toy},
    volley,
};

/// The toy's bug shows in frames 51 and 52 alone.
const BUG: &str = "50 right\n2 up b\n8\nexpect x == 50\n";

#[test]
fn an_exit_before_the_input_ends_fails_unless_it_is_allowed() {
    let exiting = |frame| Toy {
        exit_at: Some((frame, 0)),
        ..Toy::default()
    };
    for (frame, frames) in [(1, 1), (1, 9), (8, 9)] {
        let body = format!("{frames}\nexpect x == 0\n");
        let scratch = exiting(frame).beside(&body);
        (scratch.vblank("test --bless").exits(1))
            .says(&format!(
                "status 0 after {} of the replay's {frames}",
                frame - 1
            ))
            .says("add the line `allow exit`");
        assert!(!scratch.path("a.hashes").exists());
        exiting(frame)
            .blessed(&format!("allow exit\n{body}"))
            .vblank("test")
            .exits(0);
    }
    exiting(9)
        .beside("9\nexpect x == 0\n")
        .vblank("test")
        .exits(0);
}

#[test]
fn lag_and_dropped_sprites_fail_unless_they_are_allowed() {
    for (bug, message, word, other) in [
        (Bug::Lag, "frame 51: a frame lags", "lag", "drops"),
        (
            Bug::Drop,
            "frame 51: the console drops 4,098 sprites",
            "drops",
            "lag",
        ),
    ] {
        let scratch = Toy::with(bug).beside(&format!("allow {other}\n{BUG}"));
        (scratch.vblank("test").exits(1).says(message))
            .says("it happens in 2 of 60 frames")
            .says(&format!("add the line `allow {word}`"));
        scratch.write("a.replay", format!("{HEAD}Allow {word}, exit\n{BUG}"));
        scratch.vblank("test").exits(0);
    }
}

mod clutter {
    use vblank_kit::prelude::*;

    asset!(SHEET: Image = Picture::filled(256, 200, rgb(0xff60a0)));

    #[derive(Data, Default)]
    struct Game {
        #[watch]
        age: u32,
    }

    #[cart(main, id = "clutter")]
    async fn run(game: &mut Game) {
        loop {
            game.age += 1;
            for _ in 0..100 {
                match pad(0).held(Button::A) {
                    true => draw(SHEET, xy(160, 112)),
                    false => Style::SCREEN.decoration().draw(SHEET, xy(160, 112)),
                };
            }
            frame().await;
        }
    }
}

#[test]
fn only_decoration_may_go_over_the_fill_limit() {
    let scratch = Scratch::new();
    scratch.write(
        "toy.rom",
        volley::built(clutter::cartridge(), BuildOptions::default()),
    );
    let ran = scratch.vblank("run toy.rom --frames 2 --json").json();
    assert!(ran["dropped_sprites"].as_u64() > Some(0));
    for (buttons, status) in [("", 0), ("a", 1)] {
        scratch.write("a.replay", format!("{HEAD}2 {buttons}\nexpect age == 2"));
        scratch.vblank("test").exits(status);
    }
}

#[test]
fn every_frame_is_held_to_every_bound_and_budget() {
    let dawdler = |budget| Toy {
        budget: Some(budget),
        ..Toy::with(Bug::Dawdle)
    };
    let overrun = Toy {
        budget: None,
        ..Toy::with(Bug::Overrun)
    };
    for (toy, message) in [
        (overrun, "ran 6 times, but the proof assumes at most 5"),
        (dawdler(200), "cycles, over its budget of 200"),
    ] {
        let scratch = toy.beside("50 right\n1 up b\n9\nexpect x == 50\n");
        scratch
            .vblank("test")
            .exits(1)
            .says("frame 5")
            .says(message);
        let again = "test find.replay --game toy.rom";
        scratch
            .vblank("fuzz toy.rom -o find.replay")
            .exits(1)
            .says(again);
        scratch.vblank(again).exits(1).says(message);
    }
    dawdler(400)
        .beside(BUG)
        .vblank("test --every-frame")
        .exits(0);
}

#[test]
fn fuzz_finds_dropped_sprites() {
    let scratch = Toy::with(Bug::Drop).beside("allow drops\n1\n");
    scratch
        .vblank("fuzz toy.rom")
        .exits(1)
        .says("drops 4,098 sprites");
    scratch
        .vblank("fuzz toy.rom --after a.replay --frames 3000")
        .exits(0);
}

#[test]
fn a_replay_names_its_start_and_plays_on_no_other() {
    let (scratch, late) = (Scratch::new(), volley::starting(Some("late".into())));
    scratch
        .write("late.rom", &late)
        .write("plain.rom", volley::starting(None));
    Harness::boot(&late)
        .run(2)
        .expect("grazes == 100")
        .save_replay(scratch.path("late.replay"));
    assert!(
        scratch
            .read("late.replay")
            .starts_with("vblank-replay 2\ngame volley\nstart late\n")
    );
    (scratch.vblank("test --bless --game plain.rom").exits(2))
        .says("begins at `late`, and this ROM does not");
    scratch.vblank("test --bless --game late.rom").exits(0);

    scratch.write(
        "plain.replay",
        "vblank-replay 1\ngame volley\n2\nexpect age == 2\n",
    );
    (scratch
        .vblank("test plain.replay --bless --game late.rom")
        .exits(2))
    .says("add the line `start late`");
    check_replays_with(volley::starting, scratch.path(""));
}

macro_rules! watching {
    ($name:ident, $ty:ty) => {
        mod $name {
            use vblank_kit::prelude::*;

            #[derive(Data, Default)]
            struct Hero {
                #[watch]
                item: $ty,
            }

            #[derive(Data, Default)]
            struct Game {
                heroes: [Hero; 2],
            }

            #[cart(main, id = "opaque")]
            async fn run(_game: &mut Game) {}
        }
    };
}
watching!(text, &'static str);
watching!(image, Image);
watching!(images, [Option<Image>; 2]);

#[test]
fn a_watch_that_could_check_nothing_is_refused() {
    for game in [text::cartridge(), image::cartridge(), images::cartridge()] {
        let error = game
            .build(&BuildOptions::default())
            .unwrap_err()
            .to_string();
        assert!(error.contains("`Hero::item` cannot be watched"), "{error}");
    }
}

const FAILING: &str = "vblank-replay 1\ngame toy\n1\nexpect x == 1\n";

#[test]
fn only_build_folders_and_hidden_ones_are_passed_over() {
    let scratch = Toy::default().beside("1\nexpect x == 0\n");
    for folder in ["Target", "target", "crate/target", ".git", "vblank-report"] {
        scratch.write(&format!("{folder}/b.replay"), FAILING);
    }
    scratch.write("crate/Cargo.toml", "");
    // On some hosts the first two are one folder.
    let count = 1 + usize::from(
        scratch.path("target").canonicalize().ok() != scratch.path("Target").canonicalize().ok(),
    );
    (scratch.vblank("test --game toy.rom").exits(1))
        .says(&format!("{count} of {} replays did not", count + 1));
}

#[test]
#[cfg(unix)]
fn links_are_followed_once_and_a_broken_one_fails() {
    let scratch = Toy::default().beside("1\n");
    scratch.write("shared/b.replay", FAILING);
    scratch
        .shell(
            "mkdir suite && cd suite && ln -s ../shared one && ln -s ../shared two && ln -s . self",
        )
        .exits(0);
    scratch
        .vblank("test suite --game toy.rom")
        .exits(1)
        .says("1 of 1 replay did not");
    fs::remove_dir_all(scratch.path("shared")).unwrap();
    scratch
        .vblank("test suite --game toy.rom")
        .exits(2)
        .says("one: this link leads nowhere");
}

#[test]
fn a_hash_file_with_no_replay_fails() {
    let scratch = Toy::default().blessed("2\n");
    scratch.write("requirements.hashes", "another program's");
    scratch.vblank("test").exits(0);
    scratch.write("gone.hashes", scratch.read("a.hashes"));
    scratch
        .vblank("test")
        .exits(2)
        .says("gone.replay: no such file, though gone.hashes is");
}

#[test]
fn a_blessed_replay_fails_without_its_hashes() {
    let text = format!("{HEAD}2\nexpect x == 0");
    let wide = format!("\u{feff}{text}\n").replace('\n', "\r\n");
    let wide = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        Vec::from(text.as_str()),
        wide,
        format!("{text}\r\n\x1a").into(),
    ] {
        let scratch = Toy::default().beside("");
        scratch
            .write("a.replay", &bytes)
            .vblank("test --bless")
            .exits(0);
        let blessed = fs::read(scratch.path("a.replay")).unwrap();
        assert!(blessed.starts_with(bytes.strip_suffix(b"\x1a").unwrap_or(&bytes)));
        fs::remove_file(scratch.path("a.hashes")).unwrap();
        scratch
            .vblank("test")
            .exits(1)
            .says("a.hashes is gone")
            .says("`allow unhashed`");
        scratch.vblank("test --bless=picture").exits(1);
        scratch.vblank("test --bless").exits(0);
        assert_eq!(fs::read(scratch.path("a.replay")).unwrap(), blessed);
    }
    let scratch = Toy::default().blessed("allow unhashed\n2\nsnapshot end\n");
    assert!(scratch.path("a.end.png").exists() && !scratch.path("a.hashes").exists());
    scratch.vblank("test").exits(0);
    // Its snapshot shows that this one was blessed, though no comment does.
    scratch.write("a.replay", format!("{HEAD}2\nsnapshot end\n"));
    scratch.vblank("test").exits(1).says("a.hashes is gone");
}

#[test]
fn a_bot_keeps_what_blessing_added_and_spares_what_a_person_made() {
    let (scratch, mut game) = (
        Toy::default().beside("2\n"),
        Harness::boot(&Toy::default().rom()),
    );
    // The first release's bots wrote no seal, and one that writes the same again loses nothing.
    scratch.write("a.replay", game.run(2).replay().to_string());
    game.save_replay(scratch.path("a.replay"));
    scratch.write("a.replay", scratch.read("a.replay") + "allow lag\n");
    scratch.vblank("test --bless --game toy.rom").exits(0);
    game.run(1).save_replay(scratch.path("a.replay"));
    let text = scratch.read("a.replay");
    assert!(
        text.contains("allow lag\n3\n") && text.contains("# blessed"),
        "{text}"
    );
    for kept in [
        format!("{HEAD}rom 0f\n2\n"),
        format!("{HEAD}2 left\n"),
        format!("{text}expect x == 0\n"),
        text.replace("allow lag", "allow lag # on the title screen"),
        "a shopping list".into(),
    ] {
        scratch.write("a.replay", &kept);
        let save = std::panic::AssertUnwindSafe(|| game.save_replay(scratch.path("a.replay")));
        assert!(std::panic::catch_unwind(save).is_err());
        assert_eq!(scratch.read("a.replay"), kept);
    }
}

#[test]
fn a_first_blessing_covers_every_channel() {
    let scratch = Toy::default().beside("5 right\n");
    scratch.vblank("test --bless=sound").exits(0);
    let faster = Toy {
        speed: 2,
        ..Toy::default()
    };
    (scratch
        .write("toy.rom", faster.rom())
        .vblank("test")
        .exits(1))
    .says("first difference in the watches");
}

#[test]
#[cfg(unix)]
fn a_link_that_has_lost_its_hashes_fails() {
    let scratch = Toy::default().beside("5\nexpect x == 0\n");
    std::os::unix::fs::symlink("a.replay", scratch.path("b.replay")).unwrap();
    scratch.vblank("test b.replay --bless").exits(0);
    scratch.vblank("test b.replay").exits(0);
    fs::remove_file(scratch.path("b.hashes")).unwrap();
    scratch
        .vblank("test b.replay")
        .exits(1)
        .says("b.hashes is gone");
}

#[test]
fn wrong_arguments_leave_no_green_junit_file() {
    let scratch = Toy::default().beside("1\nexpect x == 0\n");
    for arguments in ["--shard 5/4 --junit out.xml", "--junit=out.xml --blss"] {
        scratch.vblank("test --junit out.xml").exits(0);
        scratch.vblank(&format!("test {arguments}")).exits(2);
        assert!(!scratch.path("out.xml").exists());
    }
}

#[test]
fn a_run_that_stops_early_leaves_a_red_junit_file() {
    let scratch = Toy::default().beside("1\nexpect x == 0\n");
    for arguments in ["--game gone.rom", "--filter nothing", "gone"] {
        scratch.vblank("test --junit out.xml").exits(0);
        assert!(
            scratch
                .read("out.xml")
                .contains("failures=\"0\" errors=\"0\"")
        );
        scratch
            .vblank(&format!("test --junit out.xml {arguments}"))
            .exits(2);
        assert!(scratch.read("out.xml").contains("errors=\"1\""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_is_a_failure() {
    let scratch = Scratch::new();
    scratch.write(
        "toy.rom",
        Toy {
            log: b"hello",
            ..Toy::default()
        }
        .rom(),
    );
    for command in [
        "run --frames 2 --json",
        "run --frames 2",
        "check --json",
        "inspect",
        "profile --frames 2",
    ] {
        let ran = scratch.shell(&format!("vblank {command} toy.rom > /dev/full"));
        ran.exits(2).says("standard output cannot be written");
    }
}

#[test]
fn no_two_replays_share_a_report() {
    let scratch = Toy::default().beside("1\nexpect x == 0\n");
    let names = [
        "a/b.replay",
        "a-b.replay",
        "a/b.replay.txt",
        "x/1/2/3/b.replay",
        "y/1/2/3/b.replay",
        "é.replay",
        "è.replay",
    ];
    for name in names {
        scratch.write(name, FAILING);
    }
    scratch.vblank("test --game toy.rom").exits(1);
    assert_eq!(
        scratch.path("vblank-report").read_dir().unwrap().count(),
        names.len()
    );
    assert!(scratch.path("vblank-report/a-b.html").exists());
}

#[test]
fn no_output_replaces_what_a_person_made() {
    let scratch = Toy::default().blessed("2 right\nsnapshot end\n");
    let mine = [
        "site/a.html",
        "site/diff-frame-1.png",
        "level.tmx",
        "lcov.info",
        "typed.txt",
        "a.end.png",
    ];
    scratch.write(
        "new.rom",
        Toy {
            speed: 2,
            ..Toy::with(Bug::Fault)
        }
        .rom(),
    );
    scratch
        .write("site/a.html", "<?xml mine")
        .vblank("test --reports site")
        .exits(0);
    for name in &mine[1..] {
        scratch.write(name, "<?xml mine");
    }
    for (command, status) in [
        ("test --junit level.tmx", 2),
        ("test --coverage lcov.info", 2),
        ("test --bless --game new.rom", 2),
        ("fuzz new.rom -o typed.txt", 2),
        ("profile toy.rom --chart a.end.png", 2),
        ("diff toy.rom new.rom a.replay -o site", 2),
    ] {
        scratch
            .vblank(command)
            .exits(status)
            .says("remove it first");
    }
    scratch.write("a.replay", format!("{HEAD}1\n"));
    scratch
        .vblank("test --reports site")
        .exits(1)
        .says("no report: ");
    for name in mine {
        assert_eq!(scratch.read(name), "<?xml mine", "{name}");
    }
}

#[test]
fn blessing_replaces_a_snapshot_that_has_no_seal() {
    let scratch = Toy::default().blessed("2 right\nsnapshot end\n");
    let old = Picture::open(&scratch.path("a.end.png")).unwrap();
    scratch.write("a.end.png", old.png());
    scratch.write(
        "toy.rom",
        Toy {
            speed: 2,
            ..Toy::default()
        }
        .rom(),
    );
    scratch.vblank("test --bless").exits(0);
    assert_ne!(Picture::open(&scratch.path("a.end.png")).unwrap(), old);
}

#[test]
#[cfg(unix)]
fn nothing_is_written_through_a_link() {
    let scratch = Toy::default().beside("1\nsnapshot end\n");
    scratch.write("diary", "mine");
    scratch
        .shell("mkdir vblank-report && ln -s ../diary vblank-report/a.html")
        .exits(0);
    scratch.vblank("test").exits(1).says("no report: ");
    scratch
        .shell("ln -s diary a.end.png && vblank test --bless")
        .exits(2)
        .says("this is a link");
    assert_eq!(scratch.read("diary"), "mine");
}

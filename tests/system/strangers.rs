//! A stranger's text chooses no path, steers no terminal and puts no markup in a report.

use vblank_rom::{Rom, steers_terminal};

use crate::support::{
    Ran, Scratch,
    toy::{Bug, HEAD, Toy},
};

const MARKUP: &str = "<blink>";
const CODES: &str = "\x1b]0;<blink>\x07\u{9b}2J\u{202e}\r";

#[track_caller]
fn assert_calm(ran: &Ran) {
    let steers = |character| character != '\n' && steers_terminal(character);
    let calm = !ran.stdout.contains(steers) && !ran.stderr.contains(steers);
    assert!(calm, "{ran:?}");
}

/// Overwrites every copy of a text, as the ROM writer would refuse to.
fn overwrite(rom: &mut [u8], old: &str, new: &str) {
    let places = (0..rom.len()).filter(|&at| rom[at..].starts_with(old.as_bytes()));
    let places: Vec<_> = places.collect();
    assert!(!places.is_empty(), "no {old}");
    for at in places {
        rom[at..][..old.len()].copy_from_slice(new.as_bytes());
    }
}

#[test]
fn no_command_passes_on_a_roms_control_codes_or_markup() {
    let toy = Toy {
        log: CODES.as_bytes(),
        watch: MARKUP,
        speed: 40,
        bug: Some(Bug::Fault),
        ..Toy::default()
    };
    let mut rom = toy.rom();
    for function in ["step", "main"] {
        overwrite(&mut rom, function, "\x1b<q>");
    }
    assert!(Rom::parse(rom.as_slice()).is_ok());
    let scratch = Scratch::new();
    scratch.write("toy.rom", rom);
    scratch.write(
        "a.replay",
        "vblank-replay 1\ngame toy.rom\n2 right\n2 up b\nexpect ticks == 4\n",
    );
    for (command, shown) in [
        ("run toy.rom", r"\u{1b}]0;"),
        ("run toy.rom --replay a.replay", r"\u{1b}<q>"),
        ("run toy.rom --json", r"\u{1b}]0;"),
        ("inspect toy.rom", r"\u{1b}<q>"),
        ("profile toy.rom", r"\u{1b}<q>"),
        ("check toy.rom --json", r"\u{1b}<q>"),
        ("test a.replay --junit out.xml", r"\u{1b}<q>"),
    ] {
        let ran = scratch.vblank(command);
        assert_calm(&ran);
        let all = format!("{}{}", ran.stdout, ran.stderr);
        assert!(all.contains(shown), "{command}: {all}");
    }
    for report in ["out.xml", "vblank-report/a.html"].map(|name| scratch.read(name)) {
        assert!(report.contains("&lt;q&gt;"), "{report}");
        assert!(!report.contains("<q>") && !report.contains(MARKUP));
    }
}

#[test]
fn an_id_that_is_a_path_is_refused_before_anything_is_written() {
    let mut rom = Toy {
        id: "up-and-out",
        ..Toy::default()
    }
    .rom();
    overwrite(&mut rom, "up-and-out", "../../\x1bout");
    let scratch = Scratch::new();
    scratch.write("a.rom", rom);
    for command in ["play", "fuzz", "export --exe game", "assets -o out"] {
        let ran = scratch.vblank(&format!("{command} a.rom"));
        assert_calm(&ran.exits(2).says("is not allowed"));
    }
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_replays_game_line_steers_no_terminal() {
    let scratch = Scratch::new();
    for game in ["\x1b[2J\u{202e}", "\x1b[2J\u{202e}.rom"] {
        scratch.write("a.replay", format!("vblank-replay 1\ngame {game}\n1\n"));
        for command in ["test", "run maze --replay a.replay --frames 1"] {
            assert_calm(&scratch.vblank(command));
        }
        scratch.vblank("test").exits(2).says(r"\u{1b}[2");
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_steers_no_terminal() {
    let scratch = Toy::default().beside("1\nexpect x == 0\n");
    let name = format!("{CODES}\nok     forged");
    for (number, body) in [
        "1\nsnapshot s",
        "1\nexpect x == 0",
        "1 strat",
        "1\nexpect y == 0",
    ]
    .iter()
    .enumerate()
    {
        scratch.write(&format!("{name}{number}.replay"), format!("{HEAD}{body}"));
    }
    for command in ["test --junit out.xml", "test --bless"] {
        assert_calm(
            &scratch
                .vblank(command)
                .exits(2)
                .says(r"\u{1b}]0;")
                .never_says("\nok     forged"),
        );
    }
    assert!(!scratch.read("out.xml").contains(['\x1b', '\x07']));
}

#[test]
#[cfg(unix)]
fn a_project_is_built_only_if_it_is_named_or_stood_in() {
    let scratch = Toy::default().beside("");
    // This `make` leaves a sign in each folder that it is run in.
    let rom = scratch.path("toy.rom");
    scratch.write(
        "bin/make",
        format!("#!/bin/sh\ntouch built; cp '{}' game.rom\n", rom.display()),
    );
    // So does this `cargo`, if it is asked anything about the crate with a build script.
    let sign = scratch.path("rusty/built");
    let cargo = format!("#!/bin/sh\ncase \"$PWD $*\" in *rusty*) touch {sign:?};; esac; exit 1\n");
    scratch
        .write("bin/cargo", cargo)
        .write("rusty/build.rs", "fn main() {}");
    let manifest = "[package]\nname = \"toy\"\n[dependencies]\nvblank-kit = \"0.1\"\n";
    scratch.write("rusty/Cargo.toml", manifest);
    scratch.shell("chmod +x bin/*").exits(0);
    for folder in ["sent", "website", "mine", "mine/sent", "sent/decoy"] {
        let makefile = if folder.ends_with("decoy") {
            "all:"
        } else {
            "game.rom:"
        };
        scratch.write(&format!("{folder}/Makefile"), makefile);
    }
    let replay = |game| format!("vblank-replay 1\ngame {game}\n1\nexpect x == 0\n");
    for name in [
        "sent/toy",
        "sent/deep/toy",
        "sent/decoy/toy",
        "mine/sent/toy",
        "rusty/toy",
    ] {
        scratch.write(&format!("{name}.replay"), replay("toy"));
    }
    scratch.write("loose/web.replay", replay("../website"));
    scratch.write("mine/web.replay", replay("../website"));
    scratch.write(
        "sent/.maze.replay",
        "vblank-replay 1\ngame maze\n1\nexpect score == 0\n",
    );
    for (folder, arguments, status, built) in [
        (".", "sent/toy.replay", 2, ""),
        (".", "rusty/toy.replay", 2, ""),
        (".", "sent/deep", 2, ""),
        (".", "sent/decoy", 2, ""),
        (".", "sent/.maze.replay", 0, ""),
        (".", "loose", 2, ""),
        (".", "", 2, ""),
        ("mine", "web.replay", 2, ""),
        (
            "mine",
            "sent/toy.replay ../sent/toy.replay",
            0,
            "./mine/built\n",
        ),
        ("sent/deep", "", 0, "./sent/built\n"),
        (".", "sent", 0, "./sent/built\n"),
        (".", "loose --game website", 0, "./website/built\n"),
    ] {
        let ran = scratch.shell(&format!(
            "PATH=\"$PWD/bin:$PATH\"; unset CARGO; cd {folder} && vblank test {arguments}"
        ));
        assert!(status == 0 || ran.stderr.contains("--game"), "{ran:?}");
        ran.exits(status);
        let signs = scratch.shell("find . -name built -print -delete").stdout;
        assert_eq!(signs, built, "{folder}: {arguments}");
    }
}

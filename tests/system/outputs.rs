//! An output replaces only what Vblank wrote and nobody has changed.

use std::{collections::BTreeSet, fs};

use vblank_harness::Picture;
use vblank_rom::{LineRow, Rom};

use crate::support::{Scratch, desktop::cart};

const REPLAY: &str = "vblank-replay 1\ngame game.rom\n5\nexpect colour == 0\n";

/// A command that ends in each flag that names an output, its value, and a file that it writes.
const OUTPUTS: &[[&str; 3]] = &[
    ["build game.rom --output", "a.rom", "a.rom"],
    ["run game.rom --frames 2 --screenshot", "a.png", "a.png"],
    ["run game.rom --frames 2 --gif", "a.gif", "a.gif"],
    ["run game.rom --frames 2 --wav", "a.wav", "a.wav"],
    ["profile game.rom --frames 2 --chart", "b.png", "b.png"],
    ["fuzz game.rom --output", "out/b.replay", "out/b.replay"],
    ["test t.replay --junit", "a.xml", "a.xml"],
    ["test t.replay --coverage", "a.info", "a.info"],
    ["test t.replay --reports", "site", "site/t.html"],
    [
        "diff game.rom other.rom t.replay --output",
        "diffs",
        "diffs/diff-frame-1.png",
    ],
    ["assets circus.rom --output", "art", "art/honk.wav"],
    ["export game.rom --exe", "a.exe", "a.exe"],
    ["export game.rom --web", "web", "web/style.css"],
    ["play game.rom --record", "out/c.replay", "out/c.replay"],
];
/// The other flags that take a path. `--save` reads its file first, and refuses any but a save.
const INPUTS: [&str; 5] = ["--save", "--replay", "--state", "--after", "--game"];

fn folder() -> Scratch {
    let scratch = Scratch::new();
    for (name, build) in [("game.rom", 1), ("other.rom", 2)] {
        let mut image = cart::image("game", build);
        image.lines.files.push("main.c".into());
        image.lines.rows.push(LineRow {
            address: image.entry,
            file: 0,
            line: 1,
            column: 0,
        });
        scratch.write(name, Rom::from_image(&image).unwrap().bytes());
    }
    scratch.write("main.c", "int main;\n");
    scratch.write("circus.rom", include_bytes!("../compat/circus.rom"));
    scratch.write("t.replay", REPLAY);
    scratch
}

/// Something of the same format, as another program or a person would make it.
fn a_persons(name: &str) -> Vec<u8> {
    match name.rsplit('.').next().unwrap() {
        "png" => Picture::new(1, vec![7]).png(),
        "gif" => b"GIF89a, and the rest of one".into(),
        "wav" => b"RIFF\x04\0\0\0AVI ".into(),
        "xml" => b"<?xml version=\"1.0\"?>\n<map/>\n".into(),
        "replay" => b"vblank-replay 1\ngame game\n36000 left\n".into(),
        "rom" | "exe" => b"\x7fELF\x01, but no game".into(),
        _ => b"my own work\n".into(),
    }
}

#[test]
fn the_list_of_outputs_has_every_flag_that_names_a_path() {
    let scratch = Scratch::new();
    let help = scratch.vblank("help").stdout;
    let commands = help
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut flags = BTreeSet::new();
    for command in commands.filter(|it| it.starts_with(char::is_alphabetic) && *it != "help") {
        let help = scratch.vblank(&format!("{command} --help")).stdout;
        let options = help
            .lines()
            .filter(|line| line.trim_start().starts_with('-'));
        for line in options {
            let words = Vec::from_iter(
                line.split_whitespace()
                    .skip_while(|it| !it.starts_with("--")),
            );
            if let [flag, "<FILE>" | "<DIR>" | "<PNG>", ..] = words[..]
                && !INPUTS.contains(&flag)
            {
                flags.insert(format!("{command} {flag}"));
            }
        }
    }
    let listed = OUTPUTS.iter().map(|[command, ..]| {
        let words = Vec::from_iter(command.split(' '));
        format!("{} {}", words[0], words[words.len() - 1])
    });
    assert_eq!(flags, listed.collect());
}

#[test]
fn no_flag_replaces_a_file_that_a_person_made_or_the_target_of_a_link() {
    let scratch = folder();
    for [command, value, file] in OUTPUTS {
        let run = || {
            let ran = scratch.vblank(&format!("{command} {value}"));
            assert!(ran.status != 0, "{command}");
            ran.says(file.rsplit('/').next().unwrap());
        };
        scratch.write(file, a_persons(file));
        run();
        assert!(
            fs::read(scratch.path(file)).unwrap() == a_persons(file),
            "{command}"
        );
        #[cfg(unix)]
        {
            fs::rename(scratch.path(file), scratch.path("target")).unwrap();
            std::os::unix::fs::symlink(scratch.path("target"), scratch.path(file)).unwrap();
            run();
            assert!(scratch.path(file).is_symlink(), "{command}");
            assert!(
                fs::read(scratch.path(file)).unwrap() == a_persons(file),
                "{command}"
            );
        }
    }
}

#[test]
fn a_command_can_be_repeated_until_its_output_is_changed() {
    let scratch = folder();
    // The last three need a build or a display, and `shipping.rs` repeats the exports.
    for [command, value, file] in &OUTPUTS[..OUTPUTS.len() - 3] {
        let run = || scratch.vblank(&format!("{command} {value}"));
        let first = run().never_says("choose another").status;
        assert!(first != 2 && scratch.path(file).exists(), "{command}");
        // Another build gives other bytes.
        let [a, b] = ["game.rom", "other.rom"].map(|it| fs::read(scratch.path(it)).unwrap());
        scratch.write("game.rom", b).write("other.rom", a);
        run().exits(first).never_says("choose another");

        let mut edited = fs::read(scratch.path(file)).unwrap();
        edited[0] ^= 1;
        scratch.write(file, &edited);
        run();
        assert!(fs::read(scratch.path(file)).unwrap() == edited, "{command}");
    }
}

#[test]
fn a_picture_has_a_name_of_its_own_format_and_always_opens() {
    let scratch = folder();
    scratch
        .vblank("run game.rom --screenshot x.jpg")
        .exits(2)
        .says("end the name with .png");
    scratch
        .vblank("run game.rom --frames 0 --gif x.gif")
        .exits(0);
    let mut gif = gif::Decoder::new(fs::File::open(scratch.path("x.gif")).unwrap()).unwrap();
    assert!(gif.read_next_frame().unwrap().is_some());
}

#[test]
fn a_path_that_cannot_be_written_is_noticed_before_play() {
    let ran = folder().vblank("play game.rom --record t.replay/in/a/file.replay");
    ran.exits(2).says("cannot be written").never_says("display");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_older_file() {
    use crate::support::Ran;
    let scratch = folder();
    for (flag, file) in [("--gif", "a.gif"), ("--wav", "a.wav")] {
        scratch
            .vblank(&format!("run game.rom --frames 2 {flag} {file}"))
            .exits(0);
        let older = fs::read(scratch.path(file)).unwrap();
        let script = format!(r#"trap "" XFSZ; ulimit -f 16; "$0" run game.rom {flag} {file}"#);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_vblank")]);
        Ran::of(shell.current_dir(scratch.path("")))
            .exits(2)
            .says("cannot be written");
        assert!(fs::read(scratch.path(file)).unwrap() == older);
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 7);
}

//! A file that is not what it should be gets one clear line and status 2, within 512 MiB.

use std::fs::File;

use vblank_rom::{
    AssetEntry, Field, RomImage, Segment, Shape, Variant, Watch, isa::Instruction, memory, sound,
};

use crate::support::{Scratch, toy::Toy};

#[track_caller]
fn refuses(scratch: &Scratch, command: &str, message: &str) {
    let ran = scratch.capped_vblank(command).exits(2).says(message);
    assert_eq!(
        (ran.stderr.lines().count(), ran.stdout.as_str()),
        (1, ""),
        "{}",
        ran.stderr
    );
}

fn folder() -> Scratch {
    let (scratch, rom) = (Scratch::new(), Toy::default().rom());
    scratch
        .write("toy.rom", &rom)
        .write("cut.rom", &rom[..rom.len() / 2])
        .write("empty", "");
    scratch
        .write("notes.txt", "Buy milk.\n")
        .write("folder/file", "");
    File::create(scratch.path("huge"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    scratch
}

#[test]
fn a_bad_rom_is_refused() {
    let scratch = folder();
    for name in [
        "missing.rom",
        "empty",
        "cut.rom",
        "notes.txt",
        "folder",
        "huge",
    ] {
        for command in ["run", "build", "profile", "fuzz"] {
            refuses(
                &scratch,
                &format!("{command} {name}"),
                &format!("error: {name}: "),
            );
        }
    }
}

#[test]
fn a_rom_that_claims_too_much_is_refused() {
    // Places in an ELF32 file's header, and in its first segment's.
    for (offset, width, message) in [
        (44, 2, "segments"),
        (48, 2, "sections"),
        (52 + 16, 4, "a.rom: "),
        (52 + 20, 4, "there is room for"),
    ] {
        let mut rom = Toy::default().rom();
        rom[offset..][..width].fill(0x7f);
        for command in ["run", "check", "inspect"] {
            let scratch = Scratch::new();
            refuses(
                scratch.write("a.rom", &rom),
                &format!("{command} a.rom"),
                message,
            );
        }
    }
}

#[test]
fn a_rom_that_lists_hours_of_sound_gets_no_files() {
    let address = memory::ROM.start + 0x100;
    let mut image = RomImage::from_code("din", [Instruction::Ebreak]);
    image.segments.push(Segment::data(address, [0x7f; 64]));
    let endless = AssetEntry {
        name: "DIN".into(),
        kind: sound::asset_kind::MUSIC.into(),
        address,
        size: 64,
    };
    image.manifest.assets = vec![endless; 4097];
    let error = vblank_rom::write(&image).unwrap_err().to_string();
    assert!(error.contains("assets"), "{error}");
    image.manifest.assets.truncate(3);
    let scratch = Scratch::new();
    scratch.write("din.rom", vblank_rom::write(&image).unwrap());
    refuses(&scratch, "assets din.rom -o out", "the limit is 60");
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_replay_past_a_count_is_refused() {
    let scratch = folder();
    for (lines, message) in [
        ("1 a\n1\n".repeat(100_000) + "4984001", "24 hours"),
        ("expect x == 1\n".repeat(100_001), "at most 100000"),
        ("save AAAA\n".repeat(3000), "larger than the console's"),
    ] {
        scratch.write("a.replay", format!("vblank-replay 1\ngame toy\n{lines}"));
        let ran = scratch.capped_vblank("run toy.rom --replay a.replay");
        ran.exits(2).says(message);
    }
}

#[test]
fn a_file_of_any_other_kind_that_is_too_large_is_refused() {
    let scratch = folder();
    refuses(
        &scratch,
        "play toy.rom --state huge",
        "the limit is 128 MiB",
    );
    scratch.write("a.replay", "vblank-replay 1\ngame toy.rom\n1\nsnapshot s\n");
    let mut name = "huge";
    for (next, limit) in [("a.s.png", 16), ("a.hashes", 64)] {
        std::fs::rename(scratch.path(name), scratch.path(next)).unwrap();
        let message = format!("{next}: this is too large: the limit is {limit} MiB");
        refuses(&scratch, "test a.replay", &message);
        name = next;
    }
}

#[test]
fn a_bad_replay_is_refused() {
    let scratch = folder();
    scratch
        .write("cut", "vblank-replay 1\ngame toy\n")
        .write("cut-more", "vblank-rep");
    scratch.write("newer", "vblank-replay 3\ngame toy\n1\n");
    scratch.write("long", format!("vblank-replay 1\n1 {}", "a ".repeat(9999)));
    for (name, message) in [
        ("missing", "no such file"),
        ("empty", "this is empty"),
        ("notes.txt", "this is not a replay"),
        ("toy.rom", "this is not a replay"),
        ("cut-more", "this is not a replay"),
        ("cut", "this replay has no frames"),
        ("newer", "this is a version 3 replay"),
        ("long", "line 2 is longer than"),
        ("huge", "this is too large"),
    ] {
        for command in ["run toy.rom --replay", "test", "diff toy.rom toy.rom"] {
            refuses(
                &scratch,
                &format!("{command} {name}"),
                &format!("error: {name}: {message}"),
            );
        }
    }
}

#[test]
fn a_bad_hash_file_or_snapshot_is_refused_and_kept() {
    let scratch = folder();
    scratch
        .write("a.replay", "vblank-replay 1\ngame toy.rom\n1\nsnapshot s\n")
        .write("a.s.png", "PNG?");
    refuses(
        &scratch,
        "test a.replay",
        "a.s.png: this is not a usable PNG",
    );
    for (text, message) in [
        (
            "vblank-hashes 3\n",
            "a.hashes: this is a version 3 hash file",
        ),
        (
            "vblank-hashes 1\n<<<<<<< HEAD\n",
            "a.hashes: line 2 is damaged",
        ),
        (
            "vblank-hashes 1\nsound 99999999999 0\n",
            "a.hashes: line 2 is damaged",
        ),
    ] {
        refuses(
            scratch.write("a.hashes", text),
            "test a.replay --bless",
            message,
        );
        assert_eq!(scratch.read("a.hashes"), text);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let scratch = folder();
    for flag in ["--screenshot", "--gif", "--wav"] {
        let ran = scratch.vblank(&format!("run toy.rom --frames 1 {flag} folder"));
        ran.exits(2).says("folder: cannot be written");
    }
}

#[test]
fn watches_of_any_size_or_depth_take_bounded_memory_and_time() {
    let only = |name: &str, shape| {
        vec![Field {
            name: name.into(),
            offset: 0,
            shape,
        }]
    };
    let element = Shape::Struct {
        fields: only("n", Shape::Bool),
    };
    let wide = Shape::Array {
        count: 400_000,
        stride: 1,
        element: element.into(),
    };
    let deep = (0..50).fold(Shape::Bool, |inner, _| {
        let variant = Variant {
            name: "Some".into(),
            tag: 0,
            fields: only("0", inner),
        };
        Shape::Enum {
            tag_bytes: 1,
            variants: vec![variant],
        }
    });
    let mut image = RomImage::from_code("odd", [Instruction::Ebreak]);
    for (name, shape) in [("deep", deep), ("wide", wide)] {
        let address = image.manifest.stack_top();
        image.manifest.watches.push(Watch {
            name: name.into(),
            address,
            shape,
        });
    }
    let scratch = Scratch::new();
    scratch.write("odd.rom", vblank_rom::write(&image).unwrap());
    let ran = scratch
        .capped_vblank("run odd.rom --json")
        .exits(1)
        .prints("\"wide\":null");
    assert!(ran.stdout.len() < 2000);
    scratch.write(
        "a.replay",
        "vblank-replay 1\ngame odd.rom\n1\nexpect deep.nothing == 1\n",
    );
    scratch
        .vblank("test")
        .exits(2)
        .says("has no field `nothing`");
}

#[test]
fn a_reader_that_has_gone_is_no_failure() {
    let (scratch, (reader, writer)) = (Scratch::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut run = crate::support::command(&scratch.path(""), &["run", "maze", "--frames", "1"]);
    assert!(run.stderr(writer).status().unwrap().success());
}

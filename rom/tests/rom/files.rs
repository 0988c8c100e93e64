//! Writing and reading ROM files, sound and damaged.

use vblank_rom::isa::Instruction;
use vblank_rom::memory::{RAM, ROM, SAVE};
use vblank_rom::{ContentHash, Field, Grouped, Rom, RomError, RomImage, Segment};
use vblank_rom::{Shape, Variant, check_id, limits, printable, write};
use vblank_test_support::assembler::CODE;
use vblank_test_support::full_image::{DATA, array, full_image, object, watch};

const BYTE: Shape = Shape::Int {
    bytes: 1,
    signed: false,
};

fn refusal(change: impl FnOnce(&mut RomImage)) -> String {
    let mut image = full_image();
    change(&mut image);
    write(&image).unwrap_err().to_string()
}

/// Reads the full image's file with bytes replaced, at an offset from the first sight of a marker.
fn patched(marker: &[u8], offset: usize, patch: &[u8]) -> Result<Rom, RomError> {
    let mut bytes = write(&full_image()).unwrap();
    let start = bytes
        .windows(marker.len())
        .position(|window| window == marker)
        .unwrap();
    bytes[start + offset..][..patch.len()].copy_from_slice(patch);
    Rom::parse(bytes)
}

#[test]
fn everything_that_is_written_is_read_back() {
    let mut image = full_image();
    let rom = Rom::from_image(&image).unwrap();
    image.segments.retain(|segment| !segment.bytes.is_empty());
    image.segments.sort_by_key(|segment| segment.address);
    assert_eq!(rom.entry(), image.entry);
    assert_eq!(rom.manifest(), &image.manifest);
    assert_eq!(rom.segments(), image.segments);
    assert_eq!(rom.symbols(), image.symbols);
    assert_eq!(rom.function_at(image.entry + 4).unwrap().name, "main");
    assert_eq!(rom.place_at(CODE + 8).unwrap().to_string(), "bullets.rs:3");
    assert_eq!(
        (rom.place_at(CODE - 4), rom.place_at(rom.code().end())),
        (None, None)
    );
    assert_eq!(
        (
            rom.function_at(rom.code().end()),
            rom.instruction_at(CODE - 4)
        ),
        (None, None)
    );
    assert_eq!(
        ContentHash::from_hex(&rom.hash().to_string()),
        Some(rom.hash())
    );
    assert_eq!(rom.bytes(), write(&full_image()).unwrap());
}

#[test]
fn the_header_note_is_as_the_manual_says() {
    let mut image = RomImage::from_code("maze", [Instruction::Ebreak]);
    image.manifest.title = "Maze".into();
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let note = [
        &words(&[7, 31, 0x5642_0001]),
        &b"Vblank\0\0"[..],
        &words(&[2, 320, 224, 32768, 1]),
        b"maze\0Maze\0\0\0",
    ]
    .concat();
    assert!(
        write(&image)
            .unwrap()
            .windows(note.len())
            .any(|window| window == note)
    );
}

#[test]
fn a_newer_version_is_refused_by_name_and_a_new_type_of_note_is_skipped() {
    assert_eq!(
        patched(b"Vblank\0", 8, &[3]).unwrap_err().to_string(),
        "the ROM is in format version 3, and this Vblank reads up to version 2; update Vblank"
    );
    let rom = patched(&0x5642_0007_u32.to_le_bytes(), 0, &[0x7f]).unwrap();
    assert!(rom.manifest().assets.is_empty());
}

#[test]
fn empty_foreign_and_cut_off_files_are_told_apart() {
    assert_eq!(Rom::parse([]).unwrap_err(), RomError::Empty);
    assert!(matches!(
        Rom::parse(*b"vblank-replay 1\n"),
        Err(RomError::Foreign(_))
    ));
    assert!(matches!(
        patched(b"\x7fELF", 18, &[62]),
        Err(RomError::Foreign(_))
    ));
    let bytes = write(&full_image()).unwrap();
    for length in 1..bytes.len() {
        assert_eq!(
            Rom::parse(&bytes[..length]).unwrap_err(),
            RomError::CutOff(length)
        );
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused() {
    let (first_segment_size, segment_count) = (52 + 20, 44);
    assert!(matches!(
        patched(b"\x7fELF", first_segment_size, &[0xff; 4]),
        Err(RomError::DoesNotFit(_))
    ));
    assert!(matches!(
        patched(b"\x7fELF", segment_count, &[0xff; 2]),
        Err(RomError::OverLimit { .. })
    ));
}

#[test]
fn ids_cannot_choose_a_path() {
    let long = "x".repeat(limits::ID_LENGTH + 1);
    for id in [
        "", "..", "../x", "a/b", "a\\b", "c:", "-rf", "Maze", "a b", "é", "a.rom", "nul", "com1",
        "a\n", &long,
    ] {
        assert!(check_id(id).is_err(), "{id:?}");
    }
    for id in ["maze", "2048", "my-game_2", "console", "com10"] {
        assert_eq!(check_id(id), Ok(()));
    }
    assert!(matches!(
        patched(b"test\0Caf", 0, b"../x"),
        Err(RomError::BadManifest(_))
    ));
}

#[test]
fn no_text_in_a_rom_reaches_a_terminal_as_a_control_code() {
    assert_eq!(
        patched("Café".as_bytes(), 0, b"\x1b[H")
            .unwrap_err()
            .to_string(),
        r#"the title "\u{1b}[Hé ☆" is not allowed; remove its control codes and line breaks"#
    );
    for name in ["A & B", "boss.life", "speeds", "Some", "SHIP", "sheet"] {
        assert!(
            matches!(
                patched(name.as_bytes(), 0, b"\x1b"),
                Err(RomError::BadManifest(_))
            ),
            "{name}"
        );
    }
    assert_eq!(printable("a\u{9b}\u{202e}é\n"), r"a\u{9b}\u{202e}é\n");
}

#[test]
fn a_game_that_does_not_fit_says_what_fills_it() {
    let too_many_bullets = |image: &mut RomImage| {
        image.symbols.extend([
            object("bullets", DATA + 8, 600_000),
            object("tail", DATA + 600_008, 70),
        ])
    };
    assert_eq!(
        refusal(too_many_bullets),
        "the game needs 632,846 bytes of work RAM, which has 524,288; the largest parts are bullets (600,000), \
         the stack (32,768), tail (70), game (8); shrink pools and arrays, or make constant data a table in the ROM"
    );
    let message = refusal(|image| {
        image
            .symbols
            .push(object("MOVIE", ROM.start + 0x10_0000, ROM.size))
    });
    assert!(
        message.contains("of the ROM, which has 16,777,216; the largest parts are MOVIE"),
        "{message}"
    );
}

#[test]
fn segments_keep_to_their_memory() {
    let with = |segment| refusal(|image| image.segments.push(segment));
    assert!(with(Segment::data(RAM.start, [1])).contains("overlaps the stack"));
    assert!(with(Segment::data(DATA + 7, [1])).contains("overlaps another"));
    assert!(with(Segment::data(SAVE.start, [1])).contains("no memory for it"));
    assert!(with(Segment::code(DATA + 64, [Instruction::RET])).contains("no memory for it"));
    assert!(refusal(|image| image.entry += 2).contains("is not an instruction"));
}

#[test]
fn watches_can_be_read_in_bounded_time() {
    let with = |shape| refusal(|image| image.manifest.watches.push(watch("bad", shape)));
    assert!(with(array(3, u32::MAX, BYTE)).contains("is not in RAM"));
    let variant = Variant {
        name: "V".into(),
        tag: 0,
        fields: Vec::new(),
    };
    let crowded = Shape::Enum {
        tag_bytes: 1,
        variants: vec![variant; 10_000],
    };
    assert!(with(array(10_000, 1, crowded)).contains("too many watched values"));
    let fields = vec![Field {
        name: "x".repeat(1000),
        offset: 0,
        shape: BYTE,
    }];
    assert!(with(array(100_000, 1, Shape::Struct { fields })).contains("too many watched values"));
    assert!(with(array(u32::MAX, 0, BYTE)).contains("too many watched values"));
    assert!(
        with((0..limits::SHAPE_DEPTH).fold(BYTE, |inner, _| array(1, 0, inner))).contains("nested")
    );
    assert!(
        with(Shape::Int {
            bytes: 8,
            signed: true
        })
        .contains("1, 2 or 4 bytes")
    );
}

#[test]
fn numbers_are_grouped() {
    let grouped = [0, 999, 1000, 65_536, 1_000_000].map(|number| Grouped(number).to_string());
    assert_eq!(grouped, ["0", "999", "1,000", "65,536", "1,000,000"]);
}

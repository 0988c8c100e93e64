//! Writing and reading ROM files, sound and damaged.

use crate::assembler::CODE;
use crate::random_programs::{Style, program};
use vblank_rom::isa::Instruction;
use vblank_rom::memory::{RAM, ROM, SAVE, VIDEO};
use vblank_rom::{
    AssetEntry, Budget, ContentHash, Field, Grouped, Rom, RomError, RomImage, Screen, Segment,
};
use vblank_rom::{
    Shape, Symbol, SymbolKind, Variant, Watch, check_id, limits, printable, prove, write,
};

const DATA: u32 = RAM.start + 0x8000;
const BYTE: Shape = Shape::Int {
    bytes: 1,
    signed: false,
};

fn object(name: &str, address: u32, size: u32) -> Symbol {
    Symbol {
        name: name.into(),
        address,
        size,
        kind: SymbolKind::Object,
    }
}

fn watch(name: &str, shape: Shape) -> Watch {
    Watch {
        name: name.into(),
        address: DATA,
        shape,
    }
}

fn array(count: u32, stride: u32, element: Shape) -> Shape {
    Shape::Array {
        count,
        stride,
        element: element.into(),
    }
}

/// An image that uses every part of the format.
fn full_image() -> RomImage {
    let mut image = program(7, Style::Anything);
    image
        .segments
        .push(Segment::data(DATA, [1, 2, 3, 0, 0, 0, 0, 0]));
    image
        .segments
        .push(Segment::data(VIDEO.start + 0x401, [0, 0, 9]));
    image.symbols.insert(0, object("game", DATA, 8));
    let field = |name: &str, offset, shape| Field {
        name: name.into(),
        offset,
        shape,
    };
    let variants = vec![Variant {
        name: "Some".into(),
        tag: 1,
        fields: vec![field("0", 1, Shape::Bool)],
    }];
    let element = Shape::Enum {
        tag_bytes: 1,
        variants,
    }
    .into();
    let fields = vec![
        field(
            "pool",
            0,
            Shape::List {
                length_offset: 0,
                items_offset: 4,
                capacity: 3,
                stride: 2,
                element,
            },
        ),
        field(
            "speeds",
            12,
            array(2, 4, Shape::Fixed { fraction_bits: 16 }),
        ),
        field("brain", 20, Shape::Opaque),
    ];
    let manifest = &mut image.manifest;
    manifest.title = "Café ☆".into();
    manifest.author = "A & B".into();
    manifest.screen = Screen::Square;
    manifest.watches.push(watch(
        "boss.life",
        Shape::Int {
            bytes: 2,
            signed: true,
        },
    ));
    manifest.state = Some(watch("game", Shape::Struct { fields }));
    manifest.budgets.push(Budget {
        routine: CODE,
        cycles: 99,
    });
    manifest.assets.push(AssetEntry {
        name: "SHIP".into(),
        kind: "sheet".into(),
        address: ROM.start,
        size: 4,
    });
    image
}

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
        &words(&[1, 320, 224, 32768, 1]),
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
        patched(b"Vblank\0", 8, &[2]).unwrap_err().to_string(),
        "the ROM is in format version 2, and this Vblank reads up to version 1; update Vblank"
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

/// Damages a file in many ways. Each must be refused in one line, or load and be proven safely.
pub fn survives_damage(sound: &[u8], cases: u64) {
    let mut accepted = 0;
    for seed in 0..cases {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut bytes = sound.to_vec();
        for _ in 0..rng.usize(1..8) {
            let place = rng.usize(..bytes.len() - 4);
            match rng.u8(..4) {
                0 => bytes[place & !3..][..4].fill([0, 0xff][rng.usize(..2)]),
                1 => bytes[place] = rng.u8(..),
                _ => bytes[place] ^= 1 << rng.u8(..8),
            }
        }
        let text = match Rom::parse(bytes) {
            Err(error) => error.to_string(),
            Ok(rom) => {
                accepted += 1;
                let proof = prove(&rom);
                let failures: String = proof.failures().iter().map(ToString::to_string).collect();
                format!("{proof}{failures}{}", rom.lines().files.concat()).replace('\n', "")
            }
        };
        assert!(!text.contains(char::is_control), "case {seed}: {text:?}");
    }
    assert!(
        accepted > cases / 10 && accepted < cases,
        "{accepted} of {cases} loaded"
    );
}

#[test]
fn damage_never_panics() {
    let cases = std::env::var("VBLANK_PROGRAMS").map_or(4000, |count| count.parse().unwrap());
    survives_damage(&write(&full_image()).unwrap(), cases);
}

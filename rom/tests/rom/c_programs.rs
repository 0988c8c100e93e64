//! The C template with the real gcc, and our own files with the real binutils.

use crate::c_header::TEMPLATE;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;
use vblank_rom::memory::SOUND_REGISTERS;
use vblank_rom::sound::{VOICE_REGISTERS, VOICE_STRIDE, Voice};
use vblank_rom::{Button, Pad, Rom, RomError, Screen, Shape, prove};
use vblank_test_support::assembler::Assembler;
use vblank_vm::{Cause, Console, Fault, Outcome, PowerOn};

/// Runs a command that has no quoting, and gives its output. It must not even warn.
pub fn run(folder: &Path, command: &str) -> String {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap())
        .args(words)
        .current_dir(folder)
        .output();
    let output = output.unwrap_or_else(|error| panic!("{command}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && errors.is_empty(),
        "{command}: {errors}"
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The template, with its own `main.c` or this one.
pub fn project(main: Option<&str>) -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("mon jeu é")
        .tempdir()
        .unwrap();
    for entry in fs::read_dir(TEMPLATE)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        let text = fs::read_to_string(entry.path())
            .unwrap()
            .replace("{{id}}", "catch")
            .replace("{{title}}", "Catch");
        fs::write(folder.path().join(entry.file_name()), text).unwrap();
    }
    if let Some(main) = main {
        let source = format!(
            "#include \"vblank.h\"\nVB_GAME(\"test\", \"Test\", \"\", 320, 224);\n{main}\n"
        );
        fs::write(folder.path().join("main.c"), source).unwrap();
    }
    folder
}

pub fn load(folder: &TempDir) -> Result<Rom, RomError> {
    Rom::parse(fs::read(folder.path().join("game.rom")).unwrap())
}

pub fn make(main: Option<&str>) -> Rom {
    let folder = project(main);
    run(folder.path(), "make");
    load(&folder).unwrap()
}

/// How a program's first frame ends, and its log.
pub fn first_frame(main: &str) -> (Result<Outcome, Fault>, String) {
    let mut console = Console::new(&make(Some(main)), PowerOn::default());
    let outcome = console.run_frame([Pad::NONE; 4]);
    (outcome, String::from_utf8(console.take_log()).unwrap())
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn the_starter_plays_and_is_the_same_in_any_folder() {
    let rom = make(None);
    assert_eq!(rom.hash(), make(None).hash());
    let manifest = rom.manifest();
    assert_eq!(
        (&*manifest.id, &*manifest.title, manifest.screen),
        ("catch", "Catch", Screen::Square)
    );
    let names: Vec<_> = manifest.watches.iter().map(|watch| &watch.name).collect();
    assert_eq!(names, ["score", "ship.x", "ship.y"]);
    let watch = |name| {
        manifest
            .watches
            .iter()
            .find(|watch| watch.name == name)
            .unwrap()
    };
    assert_eq!(
        watch("ship.y").shape,
        Shape::Int {
            bytes: 2,
            signed: true
        }
    );
    assert_eq!(
        watch("score").shape,
        Shape::Int {
            bytes: 4,
            signed: false
        }
    );

    let mut console = Console::new(&rom, PowerOn::default());
    for _ in 0..20 {
        console.run_frame([Pad::from(Button::Up); 4]).unwrap();
    }
    assert_eq!(
        console.peek(watch("score").address, 4),
        Some(&[10, 0, 0, 0][..])
    );
    assert_eq!(console.take_log(), b"score 10\n");
    assert_eq!(
        console.picture()[64 * 128 + 64],
        0xd8_dce8,
        "the ship's hull"
    );
    assert!(console.samples().iter().any(|sample| sample[0].abs() > 500));

    let proof = prove(&rom);
    assert!(proof.is_proven(), "{proof}");
    let steer = proof
        .routines
        .iter()
        .find(|routine| routine.budget.is_some())
        .unwrap();
    assert_eq!((&*steer.name, steer.budget), ("steer", Some(100)));
    vblank_checks::ROM.try_damaged(&[rom.bytes().to_vec()], 300);
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn the_c_library_works() {
    let (outcome, log) = first_frame(include_str!("c/library.c"));
    assert_eq!(
        log,
        "constructed\n42 2.50 heap 0 0\nerrno 1 7 0\nfull 1\nat exit\n"
    );
    assert_eq!(outcome, Ok(Outcome::Exit(3)));
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn the_headers_records_match_the_hardware() {
    let mut console = Console::new(&make(Some(include_str!("c/records.c"))), PowerOn::default());
    assert_eq!(console.run_frame([Pad::NONE; 4]), Ok(Outcome::Exit(0)));
    let voice = Voice {
        wave: 1,
        duty: 2,
        pitch: 3,
        volume: 4,
        pan: -5,
        attack: 6,
        decay: 7,
        sustain: 8,
        release: 9,
        filter: 10,
        cutoff: 11,
        resonance: 12,
        echo: 13,
        key: 14,
        delay: 15,
        sample: 16,
    };
    let address = SOUND_REGISTERS.start + VOICE_REGISTERS + VOICE_STRIDE;
    assert_eq!(
        console.peek(address, Voice::BYTES as u32),
        Some(&voice.to_bytes()[..])
    );
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn runaway_recursion_and_failed_assertions_are_faults() {
    let source = "int down(int n) { volatile int pad[9]; pad[0] = n; return n ? down(n + 1) + pad[0] : 0; }\n\
                  int main(void) { return down(1); }";
    let fault = first_frame(source).0.unwrap_err();
    assert_eq!(fault.cause, Cause::StackOverflow);
    assert_eq!(
        (fault.place.file.as_deref(), fault.place.line),
        (Some("main.c"), Some(3))
    );
    let fault = first_frame("#include <assert.h>\nint main(void) { assert(vb_seed == 9); }")
        .0
        .unwrap_err();
    assert_eq!(
        fault.cause.to_string(),
        "assertion failed at main.c:4: vb_seed == 9"
    );
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn a_game_with_a_switch_and_fixed_loops_is_proven_exactly() {
    for level in ["-Og", "-O2", "-Os"] {
        let folder = project(Some(include_str!("c/switch.c")));
        run(
            folder.path(),
            &format!("make CFLAGS={level} CC=riscv64-unknown-elf-gcc\t-DVB_FRAME_PROOF=1"),
        );
        let rom = load(&folder).unwrap();
        let proof = prove(&rom);
        assert!(proof.is_proven(), "{level}: {proof}");
        let mut console = Console::new(&rom, PowerOn::default());
        for buttons in (0..16).chain(0..16) {
            console.run_frame([Pad::from_bits(buttons); 4]).unwrap();
        }
        assert_eq!(
            proof.frame.proven(),
            Some(console.totals().peak_cycles),
            "{level}"
        );
    }
}

#[test]
#[ignore = "needs the RISC-V gcc and picolibc"]
fn the_wrong_flags_are_refused_with_the_right_ones() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("bare.c"),
        "void _start(void) { for (;;) {} }",
    )
    .unwrap();
    let mend = "`-march=rv32im -mabi=ilp32`";
    for (flags, cause, remedy) in [
        ("-march=rv64im -mabi=lp64", "RV64", mend),
        ("-march=rv32imc -mabi=ilp32", "compressed", mend),
        ("-march=rv32imf -mabi=ilp32f", "floating-point", mend),
        ("-march=rv32imf -mabi=ilp32", "floating-point", mend),
        ("-march=rv32im_zbb -mabi=ilp32", "`zbb`", mend),
        (
            "-march=rv32im -mabi=ilp32",
            "loads at 0x10000",
            "-T vblank.ld",
        ),
        (
            "-march=rv32im -mabi=ilp32 --specs=picolibc.specs -Wl,-e,_start",
            "loads at 0x10000000",
            "-T vblank.ld",
        ),
        (
            "-march=rv32im -mabi=ilp32 -Wl,-Ttext-segment=0x204000",
            "no Vblank note",
            "VB_GAME",
        ),
        (
            "-march=rv32im -mabi=ilp32 -c",
            "object file",
            "vblank build",
        ),
    ] {
        run(
            folder.path(),
            &format!("riscv64-unknown-elf-gcc -nostdlib {flags} bare.c -o game.rom"),
        );
        let message = load(&folder).unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains(remedy),
            "{flags}: {message}"
        );
    }
}

#[test]
#[ignore = "needs the RISC-V binutils"]
fn binutils_show_our_routines_lines_and_frames() {
    let mut code = Assembler::default();
    let leaf = code.routine("World::move_bullets");
    code.enter(48).leave(48).ret().routine("main");
    code.call(leaf);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.rom"), code.rom().bytes()).unwrap();
    let listing = run(folder.path(), "riscv64-unknown-elf-objdump -dl game.rom");
    assert!(
        listing.contains("<World::move_bullets>:") && listing.contains("bullets.rs:6\n"),
        "{listing}"
    );
    let dump = run(
        folder.path(),
        "riscv64-unknown-elf-readelf -a --debug-dump=info,frames-interp game.rom",
    );
    let dump = dump.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        dump.contains("00208008 sp+48 c-48") && dump.contains("00208010 sp+0 s"),
        "{dump}"
    );
}

#[test]
#[ignore = "needs make, the RISC-V gcc and picolibc"]
fn naming_the_pointer_declares_it_and_a_layer_can_be_turned() {
    assert!(!make(None).manifest().uses_pointer);
    let rom = make(Some(
        "static VbTurn turns[VB_MAX_HEIGHT];
        static const uint8_t tile[16] = {1, 2};
        static const uint32_t cell = 1;
        int main(void) {
            vb_palette[2] = vb_pointer.x << 16 | vb_pointer.buttons << 8 | (uint8_t)vb_pointer.wheel;
            turns[vb_pointer.y + vb_pointer_before.is_over].step_x = 0x8000;
            vb_layers[0] = (VbLayer){&cell, tile, 1, 1, 4, .turned = VB_LAYER_TURNED_MARK, .turns = turns};
            vb_frame();
        }",
    ));
    let mut console = Console::new(&rom, PowerOn::default());
    let controls = vblank_vm::Controls::parse("@7,9 right-click wheel -1").unwrap();
    console.run_frame(controls).unwrap();
    assert_eq!(
        console.picture()[9 * 320..][..5],
        [0, 0, 0x07_02ff, 0x07_02ff, 0]
    );
}

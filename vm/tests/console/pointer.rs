//! The pointer's registers, and its text in a replay.

use vblank_rom::memory::{POINTER, pointer};
use vblank_rom::{Call, Rom, Screen};
use vblank_test_support::small_programs::program;
use vblank_vm::replay::Replay;
use vblank_vm::{Console, Controls, PowerOn};

fn rom(uses_pointer: bool) -> Rom {
    let mut image = program().forever(|code| code.call(Call::Frame)).image();
    image.manifest.id = "game".into();
    (image.manifest.uses_pointer, image.manifest.screen) = (uses_pointer, Screen::Square);
    Rom::from_image(&image).unwrap()
}

/// This frame's record and the last's, after each of these frames.
fn registers(console: &mut Console, frames: &[&str]) -> Vec<u8> {
    for text in frames {
        console.run_frame(Controls::parse(text).unwrap()).unwrap();
    }
    console.peek(POINTER, 2 * pointer::SIZE).unwrap().into()
}

#[test]
fn only_a_rom_that_declares_a_pointer_is_told_of_it() {
    let frames = ["@5,6 click middle-click wheel -2", "a"];
    let mut console = Console::new(&rom(true), PowerOn::default());
    let (away, before) = ([5, 0, 6, 0, 0, 0, 0, 0], [5, 0, 6, 0, 5, 254, 1, 0]);
    assert_eq!(registers(&mut console, &frames), [away, before].concat());
    assert_eq!(
        registers(&mut console, &["@319,223"])[..4],
        [127, 0, 127, 0]
    );

    let mut console = Console::new(&rom(false), PowerOn::default());
    console.poke(POINTER, &[9; 16]).unwrap();
    assert_eq!(registers(&mut console, &frames), [9; 16]);
}

fn replay(lines: &str) -> Result<Replay, String> {
    let text = format!("vblank-replay 2\ngame game\n{lines}\n");
    Replay::parse(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn it_is_read_however_it_is_typed_and_only_it_needs_version_2() {
    let written = "vblank-replay 2\ngame game\n3 a | b @12,0 click right-click wheel 7\n";
    for typed in [
        "3 a | b @12,0 click right-click wheel 7",
        "3 A|B@ 12, 0 WHEEL +7 Right-Click+click",
    ] {
        assert_eq!(replay(typed).unwrap().to_string(), written);
    }
    assert_eq!(
        replay("3@1,2").unwrap().to_string(),
        replay("3 @1,2").unwrap().to_string()
    );
    assert!(
        replay("3 a")
            .unwrap()
            .to_string()
            .starts_with("vblank-replay 1\n")
    );
}

#[test]
fn a_mistake_is_refused_with_its_place_and_its_remedy() {
    for (line, complaint) in [
        ("1 click", "3:3: say where the pointer is first"),
        ("1 @5", "3:5: in `@X,Y`, Y is a whole number from 0 to 223"),
        (
            "1 @-1,5",
            "3:4: in `@X,Y`, X is a whole number from 0 to 319",
        ),
        ("1 @1.5,5", "3:4: in `@X,Y`, X"),
        ("1 @1,5 left", "3:8: put a pad's buttons before the `@`"),
        ("1 @1,5 | a", "3:8: put every pad before the `@`"),
        (
            "1 @1,5 clik",
            "3:8: the pointer has no `clik`; did you mean `click`?",
        ),
        (
            "1 @1,5 wheel 8",
            "3:14: in `wheel N`, N is a whole number from -7 to 7",
        ),
        ("1 @1,5 wheel 1 wheel 1", "3:16: a line has one `wheel`"),
    ] {
        let error = replay(line).unwrap_err();
        assert!(error.starts_with(complaint), "{error}");
    }
    let refusal = |line, rom| replay(line).unwrap().start(&rom).unwrap_err().to_string();
    assert!(refusal("1 @1,5", rom(false)).contains("`game` reads no pointer"));
    assert!(refusal("1 @128,5", rom(true)).contains("off `game`'s 128x128 screen"));
}

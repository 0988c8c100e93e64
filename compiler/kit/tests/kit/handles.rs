//! What art's handles tell a build: their errors, their files and their ROM data.

use vblank_kit::__private::Encoder;
use vblank_kit::prelude::*;

const RED: Color = rgb(0xff0000);
const ROOM: &str = "tests/kit/art/room.tmx";

fn dot() -> Picture {
    Picture::filled(4, 4, RED)
}

fn encoded(value: impl Data) -> Encoder {
    let mut encoder = Encoder::default();
    value.__encode(&mut encoder);
    encoder.finish();
    encoder
}

#[track_caller]
fn assert_fails(value: impl Data, message: &str) {
    let errors = encoded(value).errors;
    assert!(
        errors.len() == 1 && errors[0].message.contains(message),
        "{errors:?}"
    );
}

asset!(PAIR: Sheet = Frames::from([dot(), dot()]).tag("walk", 100, [1, 0]));
asset!(LEVEL: Map = Tiles::new(4).tile("gem", dot()).map("."));

#[test]
fn a_sheet_is_stored_once_and_brings_its_palette() {
    let encoder = encoded((PAIR, PAIR.tag("walk"), PAIR.numbered(1), RED));
    assert_eq!((encoder.errors.len(), encoder.assets.len()), (0, 1));
    assert_eq!(
        encoder.device_memory[0].1.bytes,
        [0, 0, 0, 0, 0, 0, 0xff, 0]
    );
}

#[test]
fn wrong_names_and_numbers_fail_the_build() {
    asset!(TWO: Image = [dot(), dot()]);
    asset!(WIDE: Sheet = Picture::filled(300, 1, RED));
    assert_fails(PAIR.tag("run"), "PAIR has no tag \"run\"; it has \"walk\"");
    assert_fails(PAIR.still("Walk"), "did you mean \"walk\"?");
    assert_fails(PAIR.numbered(2), "PAIR has no frame 2");
    assert_fails(LEVEL.named("gum"), "LEVEL has no tile \"gum\"");
    assert_fails(TWO, "TWO has 2 frames; declare it as a Sheet");
    assert_fails((WIDE, WIDE.numbered(0)), "frame 0 of WIDE is 300×1");
    asset!(LONG: Map = Tiles::new(16).map_from_fn(2100, 1, |_, _| '.'));
    assert_fails(
        LONG,
        "LONG is 33600×16 pixels, and a position cannot pass 32767",
    );
    assert_fails(Ramp::of(0x808080), "not in the game's palette");
}

#[derive(Data, Debug, PartialEq)]
enum Spawn {
    Door(Rect),
    Guard { from: Vec2, to: Vec2 },
}

fn spawn(object: &Object) -> Spawn {
    match object.class() {
        "door" => Spawn::Door(object.rect()),
        "guard" => Spawn::Guard {
            from: object.path()[0],
            to: object.path()[1],
        },
        _ => object.unknown(),
    }
}

#[test]
fn tiled_objects_become_a_table_or_an_error() {
    asset!(SPAWNS: Table<Spawn> = tiled(ROOM).read_objects(spawn));
    asset!(KEYLESS: Table<u8> = tiled(ROOM).read_objects::<u8>(|door| door.reject("it has no key")));
    let guard = Spawn::Guard {
        from: xy(10, 48),
        to: xy(50, 48),
    };
    let door = Spawn::Door(Rect::new(96, 16, 16, 32));
    assert_eq!(tiled(ROOM).read_objects(spawn), [door, guard]);
    let encoder = encoded(SPAWNS);
    assert!(encoder.errors.is_empty() && encoder.files[0].ends_with(ROOM));
    assert_fails(
        KEYLESS,
        "room.tmx, layer \"cast\", object 1 (door, at 96, 16): it has no key",
    );
}

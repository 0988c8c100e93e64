//! The harness, as a game's own tests use it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use vblank_harness::{Button, Channel, Harness, PowerOn, Rom, check_replays};
use vblank_rom::{RomImage, Shape, Watch, isa::Instruction, memory};
use vblank_vm::Console;

use crate::support::{
    Scratch,
    toy::{Bug, Toy},
};

fn toy() -> Harness {
    Harness::boot(&Toy::default().rom())
}

/// The message with which `test` fails.
fn failure<T>(test: impl FnOnce() -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(test))
        .err()
        .expect("it should have failed");
    *panic.downcast().unwrap()
}

#[test]
fn input_reaches_the_game_on_the_right_frames() {
    let mut game = toy();
    game.run(3).press(Button::Right, 10).run(2).tap("right");
    assert_eq!(
        (game.int("x"), game.int("ticks"), game.frame()),
        (11, 17, 17)
    );
    game.hold("right | b");
    assert_eq!(game.run_until(100, |game| game.int("x") == 20), 9);
    assert_eq!(game.int("second_pad"), i64::from(Button::B.mask()));
    assert!(
        failure(|| game.run_until(5, |game| game.int("x") < 0)).contains("5 frames, with x = 25")
    );
}

#[test]
fn pixels_sprites_and_sound_are_the_last_frames() {
    let mut game = toy();
    game.press("right", 10);
    assert_eq!(
        [9, 10, 13, 14].map(|x| game.pixel(x, 0)),
        [0, 0xff_ffff, 0xff_ffff, 0]
    );
    let sprites = game.sprites();
    assert_eq!(
        (sprites.len(), sprites[0].x, sprites[0].size),
        (1, 10, (4, 4))
    );
    assert!(game.loudness() > 100);
    let large = game.picture().scaled(3);
    assert_eq!(
        (large.size(), large.pixel(29, 11), large.pixel(30, 11)),
        ((384, 384), 0, 0xff_ffff)
    );
}

#[test]
fn every_shape_can_be_set_and_read() {
    let mut game = toy();
    game.set("lives", -3)
        .set("alive", true)
        .set("scene", "GameOver")
        .set("ghosts[2].y", -1.25);
    game.set("bullets.len", 2)
        .set("bullets[1].x", 0.1)
        .set("target", "Some")
        .set("target.y", 7);
    assert_eq!(
        (game.int("lives"), game.flag("alive"), game.variant("scene")),
        (-3, true, "GameOver")
    );
    assert_eq!(game.point("ghosts[2]"), (0.0, -1.25));
    let xs: Vec<_> = game
        .items("bullets")
        .map(|bullet| bullet.number("x"))
        .collect();
    assert_eq!(xs, [0.0, 6554.0 / 65536.0]);
    assert_eq!(
        game.value("bullets").to_string(),
        "[{ x: 0.0, y: 0.0 }, { x: 0.1, y: 0.0 }]"
    );
    assert_eq!(game.value("target").to_string(), "Some({ x: 0.0, y: 7.0 })");
    assert_eq!((game.count("ghosts"), game.int("ghosts.len")), (4, 4));
    game.expect("bullets[1].x == 0.1")
        .expect("SCENE > play")
        .expect("lives<0")
        .expect("target.0.y = 7");

    game.set("target", "None");
    assert!(game.get("target.y").is_none() && game.get("bullets[2]").is_none());
    assert_eq!(game.set("target", "Some").point("target"), (0.0, 0.0));
}

#[test]
fn a_wrong_path_or_value_says_what_would_be_right() {
    let mut game = toy();
    for (path, message) in [
        (
            "livs",
            "`livs` is not a watch of this game; did you mean `lives`?",
        ),
        (
            "ghosts[1].xx",
            "`ghosts[1]` has no field `xx`; did you mean `x`?",
        ),
        ("target.yy", "`target` has no field `yy`; did you mean `y`?"),
        ("target.y", "`target` is None, which has no `y`"),
        ("ghosts[4]", "`ghosts` has room for 4, counted from 0"),
        ("bullets[0]", "`bullets` holds 0, so it has no item 0"),
        (
            "bullets.x",
            "`bullets` is a pool; follow it with `.len` or `[0]`",
        ),
        (
            "ghosts[1",
            "`ghosts[1` is not a path; write one like `ghosts[2].pos.x`",
        ),
        ("scene", "`scene` is an enum, not an integer"),
    ] {
        assert_eq!(failure(|| game.int(path)), message);
    }
    for (path, value, message) in [
        ("lives", "128", "`lives` cannot hold 128"),
        ("bullets.len", "9", "`bullets.len` cannot hold 9"),
        ("ghosts.len", "2", "`ghosts.len` cannot change"),
        (
            "lives",
            "1.5",
            "`lives` is an integer, so it takes a whole number",
        ),
        (
            "scene",
            "Over",
            "`scene` has no variant `Over`; did you mean `GameOver`?",
        ),
    ] {
        assert_eq!(failure(|| game.set(path, value).frame()), message);
    }
}

#[test]
fn a_fault_fails_the_test() {
    let mut game = Harness::boot(
        &Toy {
            bug: Some(Bug::Fault),
            ..Toy::default()
        }
        .rom(),
    );
    let message = failure(|| game.hold("right up b").run(100).frame());
    assert!(
        message.contains("in step") && message.contains("x = 40"),
        "{message}"
    );
}

#[test]
fn a_clone_is_independent_and_a_restart_keeps_only_the_save() {
    let mut game = toy();
    game.press("right", 5);
    assert_eq!(game.clone().press("right", 5).int("x"), 10);
    assert_eq!((game.int("x"), game.replay().frames()), (5, 5));
    let mut again = game.restarted();
    again.step();
    assert_eq!((again.int("x"), again.int("boots")), (0, 1));
}

#[test]
fn a_bots_run_becomes_a_replay_that_carries_its_seed_and_save() {
    let (scratch, rom) = (Scratch::new(), Toy::default().rom());
    let mut game = Harness::boot_with(
        &rom,
        PowerOn {
            seed: 7,
            save: Some(vec![41, 0, 0, 0]),
        },
    );
    game.run(2)
        .comment("go")
        .press("right a", 3)
        .press("| up", 1);
    game.expect("boots==41")
        .expect("seed == 7")
        .save_replay(scratch.path("bot.replay"));
    let text = "vblank-replay 1\ngame toy\nseed 7\nsave KQ==\n2\n# go\n3 right a\n1 | up\n\
                expect boots == 41\nexpect seed == 7\n\
                # a harness replaces this file unless you change it: 5dcdec870d46ca77\n";
    assert_eq!(scratch.read("bot.replay"), text);
    check_replays(&rom, scratch.path(""));
    scratch
        .write("toy.rom", &rom)
        .vblank("test --game toy.rom")
        .exits(0);
    assert!(
        !scratch.path("data").exists(),
        "a replay must not touch the real save"
    );
    assert_eq!(toy().play(scratch.path("bot.replay")).int("x"), 3);

    assert!(failure(|| game.expect("x > 3").frame()).contains("but `x` is 3"));
    assert!(failure(|| game.set("x", 99).replay().frames()).contains("`x` was set by hand"));
}

#[test]
fn the_watch_hash_is_of_values_alone() {
    let hash = |name: &str, offset: u32, shape: Shape, bytes: &[u8]| {
        let address = memory::RAM.start + 0x1_0000 + offset;
        let mut image = RomImage::from_code("toy", [Instruction::Ebreak]);
        image.manifest.watches.push(Watch {
            name: name.into(),
            address,
            shape,
        });
        let mut console = Console::new(&Rom::from_image(&image).unwrap(), PowerOn::default());
        console.poke(address, bytes).unwrap();
        Channel::Watches.hash(&mut console)
    };
    let int = |bytes| Shape::Int {
        bytes,
        signed: true,
    };
    assert_eq!(
        hash("a", 0, int(1), &[0xfe]),
        hash("b", 8, int(2), &[0xfe, 0xff])
    );
    assert_ne!(hash("a", 0, int(1), &[1]), hash("a", 0, int(1), &[2]));
    let pool = |bytes| {
        let shape = Shape::List {
            length_offset: 0,
            items_offset: 4,
            capacity: 2,
            stride: 2,
            element: int(1).into(),
        };
        hash("pool", 0, shape, bytes)
    };
    assert_eq!(pool(&[1, 0, 0, 0, 5, 0, 0]), pool(&[1, 0, 0, 0, 5, 9, 9]));
    assert_ne!(pool(&[1, 0, 0, 0, 5, 0, 0]), pool(&[2, 0, 0, 0, 5, 0, 0]));
}

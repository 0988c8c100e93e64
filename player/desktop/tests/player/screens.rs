//! The player's own screens. To look at them, name a folder in `VBLANK_SCREENS`, and to see them
//! over a real game, its ROM in `VBLANK_SCREENS_ROM`.

use std::env;

use vblank_player::Rebuild;
use vblank_rom::{Field, Shape, Watch};

use super::*;

/// Draws the window at awkward sizes, and checks that it is not as any earlier screen was.
fn look(desk: &Desk, name: &str, seen: &mut Vec<Image>) {
    for (width, height) in [(1, 1), (1, 700), (700, 1), (37, 23), (319, 223)] {
        desk.window(width, height);
    }
    let window = desk.window(960, 672);
    assert!(!seen.contains(&window), "{name} shows nothing new");
    if let Some(folder) = env::var_os("VBLANK_SCREENS") {
        let picture = vblank_media::Picture::new(window.width, window.pixels.clone());
        picture
            .save(PathBuf::from(folder).join(format!("{name}.png")))
            .unwrap();
    }
    seen.push(window);
}

#[test]
fn every_screen_draws_at_any_size() {
    let (mut desk, seen) = (Desk::new(), &mut Vec::new());
    if let Some(path) = env::var_os("VBLANK_SCREENS_ROM") {
        desk.restart(
            Rom::parse(fs::read(path).unwrap()).unwrap(),
            Launch::default(),
        );
        desk.run(60).hold(Key::Enter, 2).run(240);
    }
    look(desk.run(160), "game", seen);
    look(desk.tap(Key::F1), "help", seen);
    desk.tap(Key::F1)
        .tap(Key::F2)
        .tap(Key::F4)
        .tap(Key::K)
        .hold(Key::Left, 1);
    look(desk.tap(Key::P).tap(Key::F6), "overlay", seen);
    for viewer in [
        "palette", "tiles-0", "tiles-1", "tiles-2", "sprites", "memory", "voices",
    ] {
        look(desk.tap(Key::F3).tap(Key::Left), viewer, seen);
    }
    desk.tap(Key::F3).tap(Key::F5).tap(Key::F5).tap(Key::F7);
    look(desk.tap(Key::Escape).run(200), "menu", seen);
    look(desk.pick(1), "states", seen);
    look(desk.tap(Key::Escape).pick(5).run(60), "games", seen);
    look(desk.pick(2), "folder", seen);
    look(
        desk.tap(Key::Escape).tap(Key::Escape).pick(1),
        "options",
        seen,
    );
    look(desk.tap(Key::Escape).pick(1), "controls", seen);
    look(desk.pick(0), "bindings", seen);
    look(desk.pick(4), "prompt", seen);
    look(desk.tap(Key::P), "clash", seen);

    let replay = Replay::parse(b"vblank-replay 1\ngame game\n30 a\n1 l r\n60").ok();
    desk.restart(
        cart::rom("game", 1000),
        Launch {
            replay,
            ..Launch::default()
        },
    );
    look(desk.run(20), "replay", seen);
    let message = "error: cart code has no floats\n  --> src/lib.rs:12:17\n   |\n12 |     let speed = 1.5;\n   |                 ^^^ write `fx(1.5)`";
    desk.player.rebuilt(Rebuild::Failed(message.into()));
    look(&desk, "build-error", seen);
    look(desk.tap(Key::Escape).run(20), "fault", seen);

    let rom = cart::rom("game", 7);
    desk.restart(rom.clone(), Launch::default());
    desk.hold(Key::Left, 90).player.leave();
    look(
        desk.restart(rom, Launch::default()).run(9),
        "kept-place",
        seen,
    );
    look(
        desk.resize(960, 672).menu().tap(Key::Down),
        "kept-place-menu",
        seen,
    );
}

#[test]
fn the_memory_viewer_goes_into_a_field_and_follows_its_value() {
    let byte = || Shape::Int {
        bytes: 1,
        signed: false,
    };
    let field = |name: &str, offset, shape| Field {
        name: name.into(),
        offset,
        shape,
    };
    let colour = Shape::Struct {
        fields: vec![field("blue", 0, byte()), field("green", 1, byte())],
    };
    let mut image = cart::image("game", 1);
    image.manifest.state = Some(Watch {
        name: "game".into(),
        address: video::PALETTE,
        shape: Shape::Struct {
            fields: vec![field("backdrop", 0, colour)],
        },
    });
    let mut desk = Desk::new();
    desk.restart(Rom::from_image(&image).unwrap(), Launch::default());
    (0..6).for_each(|_| _ = desk.run(200).tap(Key::F3));
    // The first two rows. Inside, they are the two fields, and a step changes only the first.
    let rows = |desk: &Desk| {
        let window = desk.window(480, 336).pixels;
        [40, 53].map(|top| window[top * 480..][..13 * 480].to_vec())
    };
    let outside = rows(&desk);
    let inside = rows(desk.tap(Key::Right));
    let stepped = rows(desk.tap(Key::N).run(1));
    assert!(inside[1] != outside[1] && stepped[0] != inside[0] && stepped[1] == inside[1]);
    assert!(rows(desk.tap(Key::Left))[1] == outside[1]);
}

#[test]
fn the_viewers_show_what_is_in_video_memory() {
    let mut desk = Desk::new();
    desk.run(1);
    // The last entry of the palette, which is also the last pixel of the tile and of the sprite.
    let shown = [(); 5].map(|()| {
        desk.tap(Key::F3)
            .window(480, 336)
            .pixels
            .contains(&0xff_ff80)
    });
    assert_eq!(shown, [true, true, false, false, true]);
}

//! Input, and the ways in which time can pass.

use vblank_player::{GamepadControl, GamepadInfo, Rebuild};
use vblank_rom::Button;

use super::*;

#[test]
fn a_tap_shorter_than_a_frame_counts_once() {
    let mut desk = Desk::new();
    assert_eq!(desk.tap(Key::X).run(1).pad(0), Button::A.into());
    assert_eq!(desk.run(1).pad(0), Pad::NONE);
}

#[test]
fn losing_focus_releases_the_keys() {
    let mut desk = Desk::new();
    desk.key(Key::Left, true).key(Key::Tab, true).run(1);
    desk.player.handle(Event::FocusLost);
    assert_eq!((desk.run(1).pad(0), desk.frame()), (Pad::NONE, 5));
}

#[test]
fn gamepads_take_free_pads_and_let_go_when_unplugged() {
    let mut desk = Desk::new();
    let plug = |id| Event::GamepadConnected {
        id,
        gamepad: GamepadInfo::default(),
    };
    let press = |id| Event::Gamepad {
        id,
        control: GamepadControl::East,
        down: true,
    };
    for event in [
        plug(7),
        plug(8),
        press(7),
        press(8),
        Event::GamepadDisconnected { id: 7 },
    ] {
        desk.player.handle(event);
    }
    assert_eq!(
        [desk.run(1).pad(0), desk.pad(1)],
        [Pad::NONE, Button::B.into()]
    );
    [plug(9), press(9)]
        .into_iter()
        .for_each(|event| desk.player.handle(event));
    assert_eq!(desk.run(1).pad(0), Button::B.into());
}

#[test]
fn a_gamepad_that_comes_back_gets_its_old_place() {
    let mut desk = Desk::new();
    let gamepads = [("xbox", "a"), ("sony", "a"), ("sony", "b")];
    for (first_id, order) in [(0, [0, 1, 2]), (10, [2, 1, 0]), (20, [1, 0, 2])] {
        for pad in order {
            let (id, (model, serial)) = (first_id + pad, gamepads[pad]);
            let gamepad = GamepadInfo {
                model: model.into(),
                serial: serial.into(),
                ..GamepadInfo::default()
            };
            desk.player.handle(Event::GamepadConnected { id, gamepad });
            let (control, down) = (GamepadControl::East, true);
            desk.player.handle(Event::Gamepad { id, control, down });
            assert_eq!(desk.run(1).pad(pad as u32), Button::B.into());
        }
        (first_id..first_id + 3)
            .for_each(|id| desk.player.handle(Event::GamepadDisconnected { id }));
    }
}

#[test]
fn alt_and_enter_ask_for_fullscreen_and_do_not_press_start() {
    let mut desk = Desk::new();
    desk.key(Key::LeftAlt, true).key(Key::Enter, true).run(1);
    let asked = desk.player.take_fullscreen_request();
    assert_eq!((asked, desk.pad(0)), (Some(true), Pad::NONE));
    desk.player.handle(Event::Fullscreen(true));
    let asked = desk.tap(Key::F11).player.take_fullscreen_request();
    assert_eq!(asked, Some(false));
    desk.restart(cart::rom("game", 1), Launch::default());
    assert_eq!(desk.player.take_fullscreen_request(), Some(true));
}

#[test]
fn pause_step_slow_motion_fast_forward_and_reset() {
    let mut desk = Desk::new();
    // A held key repeats, which must not toggle.
    assert_eq!(desk.run(2).key(Key::P, true).tap(Key::P).run(5).frame(), 2);
    assert_eq!(desk.tap(Key::N).run(5).frame(), 3);
    assert_eq!(desk.tap(Key::P).tap(Key::O).run(8).frame(), 5);
    assert_eq!(desk.tap(Key::O).hold(Key::Tab, 3).frame(), 17);
    assert_eq!(desk.tap(Key::F8).run(1).frame(), 1);
}

#[test]
fn rewinding_retraces_each_frame_and_the_recording_with_it() {
    let mut desk = Desk::new();
    let colours: Vec<_> = (0..40)
        .map(|n| desk.hold([Key::Left, Key::C][n / 7 % 2], 1).colour())
        .collect();
    for &colour in colours[9..39].iter().rev() {
        assert_eq!(desk.hold(Key::Backspace, 1).colour(), colour);
    }
    desk.hold(Key::Up, 20).tap(Key::F9);
    let text = desk.replay("replays/game-1.replay").to_string();
    assert!(text.ends_with("\n7 left\n3 b\n20 up\n"), "{text}");
    // No snapshot of the abandoned future is used.
    assert_eq!(desk.hold(Key::Backspace, 2).colour(), colours[9] + 18 * 2);
}

#[test]
fn rewinding_reaches_back_over_a_minute_and_its_memory_stops_growing() {
    let mut desk = Desk::new();
    let full = desk.hold(Key::Tab, 1000).player.rewind_bytes();
    assert!(desk.hold(Key::Tab, 100).player.rewind_bytes() < full + full / 100);
    desk.tap(Key::F9);
    let replay = Some(desk.replay("replays/game-1.replay"));
    desk.restart(
        cart::rom("game", 1),
        Launch {
            replay,
            ..Launch::default()
        },
    );
    assert_eq!(desk.tap(Key::Up).tap(Key::Up).settle().colour(), 4400);
    assert_eq!(desk.tap(Key::Down).settle().colour(), 800);
}

#[test]
fn a_replay_can_be_taken_over_and_leaves_the_real_save_alone() {
    let mut desk = Desk::new();
    let save = desk.hold(Key::X, 3).read("saves/game.save");
    let replay = Replay::parse(b"vblank-replay 1\ngame game\n400 a").ok();
    desk.restart(
        cart::rom("game", 1),
        Launch {
            replay,
            ..Launch::default()
        },
    );
    assert_eq!(desk.run(5).tap(Key::Right).settle().saved_count(), 305);
    desk.tap(Key::T)
        .hold(Key::X, 2)
        .run(3)
        .tap(Key::F5)
        .tap(Key::F7)
        .hold(Key::X, 1)
        .tap(Key::F9);
    let text = desk.replay("replays/game-1.replay").to_string();
    assert!(text.ends_with("\n307 a\n3\n1 a\n"), "{text}");
    assert!(desk.read("saves/game.save") == save);
}

#[test]
fn a_fault_keeps_a_replay_that_leads_to_it_and_can_be_rewound() {
    let mut desk = Desk::new();
    desk.run(9)
        .key(Key::E, true)
        .hold(Key::R, 5)
        .key(Key::E, false);
    assert!(desk.messages().contains("error: fault in frame 10"));
    let file = fs::read_dir(desk.path("replays"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let replay = Replay::parse(&fs::read(file.path()).unwrap()).unwrap();
    let mut console = replay.start(&cart::rom("game", 1)).unwrap();
    let fault = replay
        .inputs()
        .find_map(|pads| console.run_frame(pads).err());
    assert_eq!(fault.as_ref(), desk.player.fault());
    assert_eq!(desk.hold(Key::Backspace, 3).run(10).frame(), 17);
}

#[test]
fn a_rebuild_comes_back_to_the_same_moment_and_a_failed_one_changes_nothing() {
    let mut desk = Desk::new();
    desk.hold(Key::Left, 50)
        .player
        .rebuilt(Rebuild::Failed("error: no".into()));
    assert_eq!(desk.run(10).frame(), 60);
    desk.player.rebuilt(Rebuild::Done(cart::rom("game", 100)));
    assert_eq!(
        (desk.settle().frame(), desk.colour()),
        (60, 60 * 100 + 50 * 4)
    );
}

#[test]
fn the_menu_holds_the_game_and_keeps_its_presses_from_the_next() {
    let mut desk = Desk::new();
    assert_eq!(
        desk.run(3)
            .tap(Key::Escape)
            .run(3)
            .tap(Key::Escape)
            .run(1)
            .frame(),
        4
    );
    desk.tap(Key::Escape)
        .pick(4)
        .tap(Key::Down)
        .key(Key::Enter, true)
        .run(2);
    assert_eq!((desk.player.title(), desk.frame()), ("other", 2));
    assert_eq!(desk.pad(0), Pad::NONE);
}

#[test]
fn volume_and_mute_apply_and_are_remembered() {
    let mut desk = Desk::new();
    let sound = desk.run(5).player.tick();
    assert!(sound == desk.player.console().unwrap().samples() && sound != [[0; 2]; 800]);
    (0..5).for_each(|_| _ = desk.tap(Key::PageDown));
    let quieter = desk
        .restart(cart::rom("game", 1), Launch::default())
        .run(5)
        .player
        .tick();
    assert!(quieter == Vec::from_iter(sound.iter().map(|sample| sample.map(|side| side / 4))));
    assert!(desk.tap(Key::M).player.tick() == [[0; 2]; 800]);
    let settings = String::from_utf8(desk.read("settings.toml")).unwrap();
    assert!(settings.contains("volume = 50 # from 0 to 100\nmute = true\n"));
}

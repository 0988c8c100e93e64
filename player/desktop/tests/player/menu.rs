//! The menu, by keys, gamepad and mouse.

use std::time::{Duration, SystemTime};

use vblank_player::{GamepadControl, GamepadInfo, Source};
use vblank_rom::isa::{Condition, Instruction, Reg, StoreWidth};
use vblank_rom::{Button, Call, PointerButton, RomImage, Segment};

use super::*;

const MODEL: &str = "03000000341200007856000011010000";

impl Desk {
    pub(super) fn menu(&mut self) -> &mut Self {
        self.tap(Key::Escape)
    }

    /// Leaves the player, and starts it at its list of games.
    pub(super) fn come_back(&mut self, library: &[Rom]) -> &mut Self {
        self.player.leave();
        self.player = Player::new(DataFolder::at(self.folder.path()), library.into());
        self
    }

    fn plug_in(&mut self) -> &mut Self {
        let gamepad = GamepadInfo {
            model: MODEL.into(),
            ..GamepadInfo::default()
        };
        self.player
            .handle(Event::GamepadConnected { id: 0, gamepad });
        self
    }

    fn set(&mut self, control: GamepadControl, down: bool) -> &mut Self {
        self.player.handle(Event::Gamepad {
            id: 0,
            control,
            down,
        });
        self
    }

    fn push(&mut self, controls: &[GamepadControl]) -> &mut Self {
        (controls.iter()).for_each(|&it| _ = self.set(it, true).set(it, false));
        self
    }

    /// As a backend tells it, whose own guess is that everything is Start.
    fn report(&mut self, changes: &[(Source, bool)]) -> &mut Self {
        for &(source, down) in changes {
            self.player.handle(Event::GamepadSource {
                id: 0,
                source,
                down,
            });
            self.set(GamepadControl::Start, down);
        }
        self
    }

    pub(super) fn settings(&mut self) -> String {
        String::from_utf8(self.read("settings.toml")).unwrap()
    }
}

#[test]
fn an_overwrite_is_undone_and_redone_and_a_state_keeps_its_age() {
    let mut desk = Desk::new();
    let first = desk.run(5).tap(Key::F5).read("states/game-1.state");
    let (path, then) = (
        desk.path("states/game-1.state"),
        SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30),
    );
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(then).unwrap();
    let second = desk
        .run(5)
        .menu()
        .pick(1)
        .pick(0)
        .read("states/game-1.state");
    assert!(desk.menu().pick(3).read("states/game-1.state") == first && first != second);
    assert_eq!(path.metadata().unwrap().modified().unwrap(), then);
    assert!(desk.pick(0).read("states/game-1.state") == second);
}

#[test]
fn a_load_and_a_reset_are_undone_and_redone() {
    let mut desk = Desk::new();
    desk.run(5).tap(Key::F5).hold(Key::X, 20).tap(Key::K);
    assert_eq!(desk.menu().pick(2).pick(0).run(1).frame(), 6);
    assert_eq!(desk.menu().pick(4).hold(Key::X, 1).frame(), 26);
    assert_eq!(desk.menu().pick(4).frame(), 6);
    assert_eq!(
        desk.menu()
            .pick(4)
            .tap(Key::K)
            .replay("replays/game-1.replay")
            .frames(),
        26
    );
    assert_eq!(desk.menu().pick(3).run(2).frame(), 2);
    assert_eq!(desk.menu().pick(4).hold(Key::X, 1).frame(), 27);
    assert_eq!(desk.read("saves/game.save")[12], 22);
}

#[test]
fn a_slot_shows_the_picture_of_its_state() {
    let mut desk = Desk::new();
    let colour = desk.hold(Key::Left, 50).tap(Key::F5).colour();
    let window = desk.run(200).menu().pick(2).window(960, 672);
    assert_eq!(window.pixels[100 * 960 + 40], colour);
}

#[test]
fn a_game_is_offered_where_it_was_left_unless_it_has_saved_since() {
    let (mut desk, library) = (Desk::new(), [cart::rom("game", 1)]);
    desk.hold(Key::X, 30).come_back(&library);
    assert_eq!(desk.pick(0).pick(0).hold(Key::X, 1).frame(), 31);
    assert!(!desk.messages().contains("warning"));
    // Starting it and pressing nothing does not lose the place.
    desk.come_back(&library).pick(0).pick(1).run(3);
    assert_eq!((desk.frame(), desk.saved_count()), (3, 31));
    assert_eq!(desk.come_back(&library).pick(0).pick(0).frame(), 31);
    // As after a crash.
    desk.hold(Key::X, 9).player.finish();
    desk.player = Player::new(DataFolder::at(desk.folder.path()), library.into());
    assert_eq!((desk.pick(0).frame(), desk.saved_count()), (0, 40));
}

#[test]
fn a_rom_and_a_replay_are_opened_from_a_folder_and_a_bad_one_is_named() {
    let mut desk = Desk::new();
    fs::create_dir_all(desk.path("replays/more")).unwrap();
    for (name, bytes) in [
        ("a.replay", &b"vblank-replay 1\ngame third\n7 a"[..]),
        ("b.rom", b"not a ROM"),
        ("c.txt", b""),
        ("more/third.ROM", cart::rom("third", 3).bytes()),
    ] {
        fs::write(desk.path("replays").join(name), bytes).unwrap();
    }
    desk.menu().pick(4).pick(3);
    assert!(
        desk.pick(2)
            .messages()
            .contains("its game, `third`, was not found")
    );
    assert!(desk.pick(1).messages().contains("b.rom: "));
    assert_eq!(desk.pick(-2).pick(1).player.title(), "third");
    desk.player.finish();
    assert_eq!(desk.menu().pick(4).pick(2).pick(2).run(20).saved_count(), 7);
}

#[test]
fn a_game_that_opens_on_black_gets_a_thumbnail_all_the_same() {
    // After 200 frames it gives its bitmap a colour.
    let mut code = vec![Instruction::addi(Reg::S0, Reg::ZERO, 200)];
    code.extend(Instruction::load_immediate(Reg::A7, Call::Frame.number()));
    code.extend([Instruction::Ecall, Instruction::addi(Reg::S0, Reg::S0, -1)]);
    let back = |code: &[Instruction]| -4 * (code.len() as i32 - 1);
    code.push(Instruction::Branch {
        condition: Condition::Ne,
        rs1: Reg::S0,
        rs2: Reg::ZERO,
        offset: back(&code),
    });
    code.extend(Instruction::load_immediate(Reg::T0, video::PALETTE + 4));
    code.extend(Instruction::load_immediate(Reg::T1, 0xab_cdef));
    code.push(Instruction::Store {
        width: StoreWidth::Word,
        rs1: Reg::T0,
        rs2: Reg::T1,
        offset: 0,
    });
    code.push(Instruction::Jal {
        rd: Reg::ZERO,
        offset: back(&code),
    });
    let mut image = RomImage::from_code("late", code);
    let upper_half = Segment::data(video::BITMAP, vec![1; 320 * 112]);
    (image.segments).extend([Segment::data(video::BITMAP_SHOWN, vec![1]), upper_half]);
    let mut desk = Desk::new();
    desk.come_back(&[cart::rom("game", 1), Rom::from_image(&image).unwrap()]);
    assert!(desk.run(60).window(960, 672).pixels.contains(&0xab_cdef));
}

#[test]
fn a_key_that_is_taken_must_be_pressed_twice_and_any_pad_can_have_keys() {
    let mut desk = Desk::new();
    let defaults = desk.settings();
    // Up on pad 4. Escape, and waiting, change nothing.
    desk.menu()
        .pick(-2)
        .pick(3)
        .pick(0)
        .tap(Key::P)
        .tap(Key::Escape);
    assert_eq!(desk.pick(0).run(600).tap(Key::J).settings(), defaults);
    desk.pick(0)
        .tap(Key::X)
        .tap(Key::P)
        .tap(Key::P)
        .pick(1)
        .tap(Key::J);
    desk.restart(cart::rom("game", 1), Launch::default());
    desk.key(Key::P, true).key(Key::X, true).hold(Key::J, 1);
    let both = Pad::NONE.with(Button::Up).with(Button::Down);
    assert_eq!([desk.pad(0), desk.pad(3)], [Button::A.into(), both]);
    assert!(desk.settings().contains("\npause = []\n") && desk.messages().is_empty());

    desk.menu()
        .pick(-2)
        .pick(3)
        .tap(Key::Delete)
        .menu()
        .pick(2)
        .pick(-1);
    let settings = desk.settings();
    assert_eq!(
        settings,
        defaults + "\n[keyboard-4]\nup = []\ndown = \"J\"\n"
    );
}

#[test]
fn a_gamepad_alone_opens_the_menu_rebinds_itself_and_quits() {
    use GamepadControl::*;
    let mut desk = Desk::new();
    desk.plug_in().set(Select, true).set(Start, true).run(60);
    desk.set(Select, false).set(Start, false);
    assert_eq!(desk.frame(), 44);
    // Keys and gamepads, gamepad buttons, up.
    desk.push(&[
        DpadUp, DpadUp, South, DpadUp, DpadUp, DpadUp, DpadUp, South, South, R3,
    ]);
    assert!(desk.settings().contains("[gamepad]\nup = \"R3\"\n"));
    assert!(desk.push(&[East, East, DpadDown, South]).player.has_quit());
}

#[test]
fn a_held_direction_repeats() {
    let mut desk = Desk::new();
    // One row, and two more, to Reset.
    desk.run(9).menu().hold(Key::Down, 30).run(30);
    assert_eq!(desk.tap(Key::Enter).frame(), 0);
}

#[test]
fn an_unknown_gamepad_is_mapped_in_the_menu_and_stays_so() {
    let mut desk = Desk::new();
    let tap = |source| [(source, true), (source, false)];
    desk.plug_in().menu().pick(-2).pick(-1);
    for source in [
        Source::Low(1),
        Source::High(1),
        Source::Hat(0, 8),
        Source::Hat(0, 2),
    ] {
        desk.report(&tap(source));
    }
    (0..8).for_each(|number| _ = desk.report(&tap(Source::Button(9 - number))));
    // No Home. The trigger rests at its axis's low end, and is a button as well.
    desk.report(&tap(Source::Button(9)));
    let (low, high, button) = (Source::Low(2), Source::High(2), Source::Button(0));
    desk.report(&[
        (low, false),
        (high, true),
        (button, true),
        (button, false),
        (high, false),
        (low, true),
    ]);
    (0..5).for_each(|_| _ = desk.tap(Key::Enter));
    let expected = format!(
        "[gamepad-mappings]\n{MODEL} = \"dpup:-a1,dpdown:+a1,dpleft:h0.8,dpright:h0.2,a:b9,b:b8,x:b7,\
         y:b6,leftshoulder:b5,rightshoulder:b4,back:b3,start:b2,lefttrigger:+a2,\"\n"
    );
    assert!(desk.settings().ends_with(&expected), "{}", desk.settings());
    desk.restart(cart::rom("game", 1), Launch::default())
        .plug_in();
    assert_eq!(
        desk.report(&tap(Source::Button(7))).run(1).pad(0),
        Button::X.into()
    );
    assert!(!desk.menu().pick(-2).pick(-1).settings().contains(MODEL));
}

#[test]
fn a_mapping_that_could_not_work_the_menu_is_refused() {
    // For so many steps there is a new button, and the rest are skipped.
    for (buttons, lack) in [
        (1, "down"),
        (4, "the lowest"),
        (5, "the rightmost"),
        (11, "Select and Start"),
    ] {
        let mut desk = Desk::new();
        desk.plug_in().menu().pick(-2).pick(-1);
        for step in 0..19 {
            let source = Source::Button(step.min(buttons - 1));
            for down in [true, false] {
                (desk.player).handle(Event::GamepadSource {
                    id: 0,
                    source,
                    down,
                });
            }
        }
        assert!(
            desk.messages().contains(&format!("the menu needs {lack}")),
            "{lack}"
        );
        assert!(!desk.settings().contains(MODEL));
    }
}

#[test]
fn a_stick_that_is_held_as_the_prompt_opens_is_mapped_that_way_too() {
    let mut desk = Desk::new();
    desk.plug_in().menu().pick(-2).pick(-1);
    desk.report(&[(Source::High(1), false)]);
    let stick = [Source::Low(1), Source::High(1)].into_iter();
    for source in stick.chain((0..10).map(Source::Button)) {
        desk.report(&[(source, true), (source, false)]);
    }
    (0..7).for_each(|_| _ = desk.tap(Key::Enter));
    assert!(desk.settings().contains("\"dpup:-a1,dpdown:+a1,dpleft:b0,"));
}

#[test]
fn escape_opens_the_menu_when_that_has_lost_its_key() {
    let mut desk = Desk::new();
    desk.menu().pick(-2).pick(5).pick(0).tap(Key::H);
    desk.menu().pick(-5).pick(0).tap(Key::H).tap(Key::H);
    assert!(desk.settings().contains("[hotkeys]\nmenu = []"));
    desk.restart(cart::rom("game", 1), Launch::default());
    assert!(desk.menu().pick(-1).player.has_quit());
}

#[test]
fn fullscreen_that_the_desktop_refuses_is_not_asked_for_at_the_next_start() {
    let mut desk = Desk::new();
    desk.player.handle(Event::Fullscreen(true));
    desk.restart(cart::rom("game", 1), Launch::default());
    assert_eq!(desk.player.take_fullscreen_request(), Some(true));
    desk.player.refuse_fullscreen("Ask the desktop");
    assert_eq!(desk.messages(), "Ask the desktop");
    desk.restart(cart::rom("game", 1), Launch::default());
    assert_eq!(desk.player.take_fullscreen_request(), None);
}

#[test]
fn the_mouse_opens_the_menu_changes_an_option_and_goes_back() {
    let mut desk = Desk::new();
    let row = |index: i32| 2 * (48 + 19 * index);
    desk.resize(960, 672).point(9, 9).point(30, 30);
    assert_eq!(desk.click(PointerButton::Left).run(3).frame(), 0);
    desk.point(100, row(5)).click(PointerButton::Left);
    desk.point(100, row(1)).click(PointerButton::Left);
    assert!(desk.settings().contains("scaling = \"fill\""));
    desk.click(PointerButton::Right).point(100, 20);
    assert_eq!(desk.click(PointerButton::Left).run(3).frame(), 3);
    assert!(desk.player.shows_cursor() && !desk.run(120).player.shows_cursor());
}

#[test]
fn flashes_are_dampened_on_screen_and_not_in_the_game() {
    let mut desk = Desk::new();
    desk.restart(cart::rom("game", 128), Launch::default());
    let jumps = |desk: &mut Desk| {
        let blues = [(); 2].map(|()| desk.run(1).window(320, 224).pixels[0] as u8);
        blues[0].abs_diff(blues[1])
    };
    assert_eq!(jumps(&mut desk), 128);
    desk.menu().pick(-3).pick(2).menu().menu();
    assert!(jumps(&mut desk) <= 5 && desk.colour() == 4 * 128);
}

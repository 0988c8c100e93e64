//! Each gamepad as its driver in the kernel describes it, and the events that the driver sends.
//! The numbers are those of `input-event-codes.h`.

use std::ops::RangeInclusive;

use evdev::AbsoluteAxisCode;
use vblank_rom::{Button, Pad, memory};
use vblank_test_support::cart;

use super::model::Axis;
use super::*;
use crate::{DataFolder, Launch, Player};

const KEY: u16 = 1;
const ABS: u16 = 3;
const USB: u16 = 3;
const BLUETOOTH: u16 = 5;

/// An event's type and code, and its values when pressed and when released.
type Stroke = (u16, u16, [i32; 2]);

const HAT: [Stroke; 4] = [
    (ABS, 0x11, [-1, 0]),
    (ABS, 0x11, [1, 0]),
    (ABS, 0x10, [-1, 0]),
    (ABS, 0x10, [1, 0]),
];

fn model(id: [u16; 4], keys: &[u16], axes: &[(&[u16], RangeInclusive<i32>, i32)]) -> Model {
    let mut axes = Vec::from_iter(axes.iter().flat_map(|(codes, range, resting)| {
        codes.iter().map(move |&code| Axis {
            code: AbsoluteAxisCode(code),
            range: range.clone(),
            resting: *resting,
            is_analogue: *range != (-1..=1),
        })
    }));
    axes.sort_by_key(|axis| axis.code.0);
    let [bus, vendor, product, version] = id;
    Model {
        bus,
        vendor,
        product,
        version,
        keys: keys.iter().copied().map(KeyCode).collect(),
        axes,
        ..Model::default()
    }
}

/// `xpad.c`: `xpad_common_btn`, `xpad360_btn`, `xpad_abs`, `xpad_abs_pad` and `xpad_abs_triggers`.
fn xbox(product: u16) -> Model {
    let keys = [
        0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e,
    ];
    let axes: [(&[u16], _, _); 3] = [
        (&[0, 1, 3, 4], -32768..=32767, 0),
        (&[2, 5], 0..=255, 0),
        (&[0x10, 0x11], -1..=1, 0),
    ];
    model([USB, 0x045e, product, 0x0114], &keys, &axes)
}

/// `hid-input.c` gives the buttons of a gamepad with no driver one code after another.
fn generic(id: [u16; 4], codes: RangeInclusive<u16>) -> Model {
    let axes: [(&[u16], _, _); 2] = [(&[0, 1, 2, 5], 0..=255, 128), (&[0x10, 0x11], -1..=1, 0)];
    model(id, &Vec::from_iter(codes), &axes)
}

/// Presses up, down, left and right, and then the buttons in the south, east, west and north, the
/// shoulders, Start and Select. The game must see its own twelve in their order.
#[track_caller]
fn assert_twelve(model: Model, own_lines: &str, dpad: [Stroke; 4], buttons: [u16; 8]) {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(DataFolder::at(folder.path()), Vec::new());
    (player.launch(cart::rom("game", 1), Launch::default())).unwrap();
    let (mut events, (database, problems)) = (Vec::new(), Database::with(own_lines));
    let mut translator = Translator::new(0, model, &database, &mut events);
    let mut seen = Vec::new();
    let buttons = buttons.map(|code| (KEY, code, [1, 0]));
    for (kind, code, values) in dpad.into_iter().chain(buttons) {
        for value in values {
            translator.translate(InputEvent::new(kind, code, value), &mut events);
            events.drain(..).for_each(|event| player.handle(event));
            player.tick();
            let bits = player.console().unwrap().peek(memory::PADS, 2).unwrap();
            seen.push(Pad::from_bits(u16::from_le_bytes([bits[0], bits[1]])));
        }
    }
    let expected = Button::ALL.map(|button| [button.into(), Pad::NONE]);
    assert_eq!((&seen[..], problems), (expected.as_flattened(), vec![]));
}

#[test]
fn an_xbox_pad_gives_the_twelve_buttons() {
    // `BTN_X`, 0x133, is in the west.
    let buttons = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13b, 0x13a];
    for product in [0x028e, 0x02ea, 0x0b12] {
        assert_twelve(xbox(product), "", HAT, buttons);
    }
    let stick = [(1, -32768), (1, 32767), (0, -32768), (0, 32767)];
    let stick = stick.map(|(code, value)| (ABS, code, [value, 0]));
    assert_twelve(xbox(0x028e), "", stick, buttons);

    // With `MAP_DPAD_TO_BUTTONS`, the D-pad is `BTN_TRIGGER_HAPPY1` to `4`.
    let mut wireless = xbox(0x0719);
    wireless.axes.truncate(6);
    wireless.keys.extend((0x2c0..=0x2c3).map(KeyCode));
    let dpad = [0x2c2, 0x2c3, 0x2c0, 0x2c1].map(|code| (KEY, code, [1, 0]));
    assert_twelve(wireless, "", dpad, buttons);
}

/// `hid-playstation.c`: `ps_gamepad_buttons`. It sets the version's top bit. The Edge is not in SDL's table.
#[test]
fn a_dualsense_gives_the_twelve_buttons() {
    let keys = Vec::from_iter((0x130..=0x13e).filter(|it| ![0x132, 0x135].contains(it)));
    let axes: [(&[u16], _, _); 3] = [
        (&[0, 1, 3, 4], 0..=255, 128),
        (&[2, 5], 0..=255, 0),
        (&[0x10, 0x11], -1..=1, 0),
    ];
    // Square is `BTN_WEST`, 0x134.
    let buttons = [0x130, 0x131, 0x134, 0x133, 0x136, 0x137, 0x13b, 0x13a];
    for id in [
        [USB, 0x054c, 0x0ce6, 0x8111],
        [BLUETOOTH, 0x054c, 0x0ce6, 0x8100],
        [USB, 0x054c, 0x0ce6, 0x8222],
        [USB, 0x054c, 0x0df2, 0x8111],
    ] {
        assert_twelve(model(id, &keys, &axes), "", HAT, buttons);
    }
}

/// `hid-nintendo.c`: `procon_button_mappings`. Capture is `BTN_Z`, which moves the later numbers on.
#[test]
fn a_switch_pro_gives_the_twelve_buttons() {
    let keys = Vec::from_iter((0x130..=0x13e).filter(|&it| it != 0x132));
    let axes: [(&[u16], _, _); 2] = [
        (&[0, 1, 3, 4], -32767..=32767, 0),
        (&[0x10, 0x11], -1..=1, 0),
    ];
    // B, A, Y, X, L, R, Plus and Minus.
    let buttons = [0x130, 0x131, 0x134, 0x133, 0x136, 0x137, 0x13b, 0x13a];
    for (bus, version) in [(USB, 0x8111), (BLUETOOTH, 0x8001), (USB, 0x8222)] {
        let pro = model([bus, 0x057e, 0x2009, version], &keys, &axes);
        assert_twelve(pro, "", HAT, buttons);
    }
}

#[test]
fn a_generic_pad_gives_the_twelve_buttons() {
    // Its ninth and tenth buttons, Select and Start, arrive as `BTN_TL2` and `BTN_TR2`.
    let gamepad = generic([USB, 0x1234, 0x5678, 0x0111], 0x130..=0x13c);
    let buttons = [0x131, 0x132, 0x130, 0x133, 0x134, 0x135, 0x139, 0x138];
    assert_twelve(gamepad, "", HAT, buttons);

    let joystick = generic([USB, 0x1234, 0x5678, 0x0110], 0x120..=0x12b);
    let buttons = [0x122, 0x121, 0x123, 0x120, 0x124, 0x125, 0x129, 0x128];
    assert_twelve(joystick, "", HAT, buttons);

    // The common copy of a SNES pad, whose D-pad is two axes.
    let mut snes = generic([USB, 0x0079, 0x0011, 0x0110], 0x120..=0x129);
    snes.axes.truncate(2);
    let dpad = [(1, 0), (1, 255), (0, 0), (0, 255)].map(|(code, end)| (ABS, code, [end, 127]));
    assert_twelve(snes, "", dpad, buttons);
}

#[test]
fn a_mapping_in_the_environment_comes_first_and_a_bad_one_is_named() {
    let lines = "# Mine\n030000005e0400008e02000014010000,Mine,a:b3,b:b2,x:b1,y:b0,leftshoulder:b5,\
        rightshoulder:b4,start:b6,back:b7,dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2,platform:Linux,\n\
        030000005e0400008e02000014010000,Other,a:b0,platform:Windows,\n\
        030034125e0400008e02000014010000,Of another name,a:b0,";
    let buttons = [0x134, 0x133, 0x131, 0x130, 0x137, 0x136, 0x13a, 0x13b];
    assert_twelve(xbox(0x028e), lines, HAT, buttons);
    let (_, problems) = Database::with("\n0300,Short,a:b0");
    let expected = "Line 2 of SDL_GAMECONTROLLERCONFIG is not used: it should begin with 32 \
        hexadecimal digits";
    assert_eq!(problems, [expected]);
}

fn heard(model: Model, raw: &[(u16, i32)]) -> String {
    let mut events = Vec::new();
    let mut translator = Translator::new(0, model, &Database::with("").0, &mut events);
    for &(code, value) in raw {
        translator.translate(InputEvent::new(ABS, code, value), &mut events);
    }
    let words = events.iter().filter_map(|event| match event {
        Event::Gamepad { control, down, .. } => {
            Some(format!("{}{control:?}", if *down { '+' } else { '-' }))
        }
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn an_axis_does_not_chatter_and_a_right_stick_is_not_taken_for_a_trigger() {
    let generic = || generic([USB, 1, 1, 1], 0x130..=0x13c);
    let moves = [127, 0, 60, 70, 60, 128, 255].map(|value| (1, value));
    assert_eq!(heard(generic(), &moves), "+StickUp -StickUp +StickDown");
    assert_eq!(heard(generic(), &[(2, 255)]), "");
    assert_eq!(heard(xbox(0x028e), &[(2, 255), (2, 0)]), "+L2 -L2");
}

//! A mapping for a gamepad that is not in SDL's table.

use evdev::{AbsoluteAxisCode as Axis, KeyCode};

use super::model::Model;
use crate::input::GamepadControl::{self, *};
use crate::input::{Mapping, Source};

const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub fn mapping(model: &Model) -> Mapping {
    let mut pairs = if model.names_its_buttons() {
        named_buttons(model)
    } else {
        numbered_buttons(model)
    };
    let ends = |code| model.axis(code).map(|_| model.ends(code));
    for (code, directions) in [
        (Axis::ABS_X, [StickLeft, StickRight]),
        (Axis::ABS_Y, [StickUp, StickDown]),
        (Axis::ABS_HAT0X, [DpadLeft, DpadRight]),
        (Axis::ABS_HAT0Y, [DpadUp, DpadDown]),
    ] {
        pairs.extend(ends(code).into_iter().flatten().zip(directions));
    }
    // Z and RZ are the triggers where the right stick has axes of its own; elsewhere they are it.
    let triggers = match model.axis(Axis::ABS_RY) {
        Some(_) => [Axis::ABS_Z, Axis::ABS_RZ],
        None => [Axis::ABS_BRAKE, Axis::ABS_GAS],
    };
    for (code, control) in triggers.into_iter().zip([L2, R2]) {
        let has_no_button = pairs.iter().all(|&(_, it)| it != control);
        pairs.extend(
            ends(code)
                .filter(|_| has_no_button)
                .map(|[_, high]| (high, control)),
        );
    }
    Mapping(pairs)
}

fn named_buttons(model: &Model) -> Vec<(Source, GamepadControl)> {
    // The kernel's `BTN_X` is its `BTN_NORTH`. Sony's and Nintendo's drivers mean the place by it,
    // and the others mean an Xbox pad's X, which is in the west.
    let [x, y] = match model.vendor {
        SONY | NINTENDO => [North, West],
        _ => [West, North],
    };
    let mut codes = vec![
        (KeyCode::BTN_SOUTH, South),
        (KeyCode::BTN_EAST, East),
        (KeyCode::BTN_NORTH, x),
        (KeyCode::BTN_WEST, y),
        (KeyCode::BTN_TL, L1),
        (KeyCode::BTN_TR, R1),
        (KeyCode::BTN_TL2, L2),
        (KeyCode::BTN_TR2, R2),
        (KeyCode::BTN_SELECT, Select),
        (KeyCode::BTN_START, Start),
        (KeyCode::BTN_MODE, Home),
        (KeyCode::BTN_THUMBL, L3),
        (KeyCode::BTN_THUMBR, R3),
        (KeyCode::BTN_DPAD_LEFT, DpadLeft),
        (KeyCode::BTN_DPAD_RIGHT, DpadRight),
        (KeyCode::BTN_DPAD_UP, DpadUp),
        (KeyCode::BTN_DPAD_DOWN, DpadDown),
    ];
    if model.axis(Axis::ABS_HAT0X).is_none() {
        let extra = (KeyCode::BTN_TRIGGER_HAPPY1.0..).map(KeyCode);
        codes.extend(extra.zip([DpadLeft, DpadRight, DpadUp, DpadDown]));
    }
    let codes = codes.into_iter();
    Vec::from_iter(codes.filter_map(|(code, control)| Some((model.button(code)?, control))))
}

/// The orders that are commonest among those that call themselves gamepads, and joysticks.
fn numbered_buttons(model: &Model) -> Vec<(Source, GamepadControl)> {
    let face = if model.has(KeyCode::BTN_SOUTH) {
        [West, South, East, North]
    } else {
        [North, East, South, West]
    };
    let rest: &[_] = match model.keys.len() {
        ..=8 => &[L1, R1, Select, Start],
        _ => &[L1, R1, L2, R2, Select, Start, L3, R3, Home],
    };
    let controls = face.iter().chain(rest).copied();
    (0..).map(Source::Button).zip(controls).collect()
}

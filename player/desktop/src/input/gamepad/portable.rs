//! Gamepads through `gilrs`, on Windows and macOS. It carries SDL's mappings, and reads
//! `SDL_GAMECONTROLLERCONFIG`.

use std::collections::HashMap;

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, MappingSource};

use super::{Axes, GamepadInfo, Source, hexadecimal};
use crate::input::{Event, GamepadControl};

/// All the gamepads that are plugged in.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    connected: HashMap<usize, Axes>,
}

impl Gamepads {
    /// Starts to look for gamepads, and says what stands in the way.
    pub fn new() -> (Self, Vec<String>) {
        let gilrs = Gilrs::new().map_err(|error| format!("Playing without gamepads: {error}"));
        let problems = Vec::from_iter(gilrs.as_ref().err().cloned());
        let (gilrs, connected) = (gilrs.ok(), HashMap::new());
        (Self { gilrs, connected }, problems)
    }

    /// Adds what has happened since the last call.
    pub fn poll(&mut self, out: &mut Vec<Event>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let id = usize::from(event.id);
            // A gamepad that was there from the start may never say that it has connected.
            let axes = self.connected.entry(id).or_insert_with(|| {
                let gamepad = describe(gilrs, event.id);
                out.push(Event::GamepadConnected { id, gamepad });
                Axes::default()
            });
            let mut send = |source, control: Option<GamepadControl>, down| {
                out.push(Event::GamepadSource { id, source, down });
                out.extend(control.map(|control| Event::Gamepad { id, control, down }));
            };
            match event.event {
                EventType::ButtonPressed(which, code) | EventType::ButtonReleased(which, code) => {
                    let down = matches!(event.event, EventType::ButtonPressed(..));
                    send(Source::Button(code.into_u32()), button(which), down);
                }
                EventType::AxisChanged(axis, position, code) => {
                    let ends = Source::ends_of(code.into_u32());
                    for (end, down) in axes.moved(ends, position) {
                        let control = directions(axis).map(|it| it[usize::from(end == ends[1])]);
                        send(end, control, down);
                    }
                }
                EventType::Disconnected => {
                    self.connected.remove(&id);
                    out.push(Event::GamepadDisconnected { id });
                }
                _ => {}
            }
        }
    }
}

fn describe(gilrs: &Gilrs, id: GamepadId) -> GamepadInfo {
    let gamepad = gilrs.gamepad(id);
    GamepadInfo {
        name: gamepad.name().to_owned(),
        model: hexadecimal(gamepad.uuid()),
        // gilrs gives a gamepad that comes back the id that it had.
        serial: id.to_string(),
        is_guessed: gamepad.mapping_source() == MappingSource::None,
    }
}

/// What an axis's low and high ends are.
fn directions(axis: Axis) -> Option<[GamepadControl; 2]> {
    use GamepadControl::*;
    Some(match axis {
        Axis::LeftStickX => [StickLeft, StickRight],
        Axis::LeftStickY => [StickDown, StickUp],
        Axis::DPadX => [DpadLeft, DpadRight],
        Axis::DPadY => [DpadDown, DpadUp],
        _ => return None,
    })
}

fn button(button: Button) -> Option<GamepadControl> {
    Some(match button {
        Button::South => GamepadControl::South,
        Button::East => GamepadControl::East,
        Button::North => GamepadControl::North,
        Button::West => GamepadControl::West,
        Button::LeftTrigger => GamepadControl::L1,
        Button::RightTrigger => GamepadControl::R1,
        Button::LeftTrigger2 => GamepadControl::L2,
        Button::RightTrigger2 => GamepadControl::R2,
        Button::LeftThumb => GamepadControl::L3,
        Button::RightThumb => GamepadControl::R3,
        Button::Select => GamepadControl::Select,
        Button::Start => GamepadControl::Start,
        Button::Mode => GamepadControl::Home,
        Button::DPadUp => GamepadControl::DpadUp,
        Button::DPadDown => GamepadControl::DpadDown,
        Button::DPadLeft => GamepadControl::DpadLeft,
        Button::DPadRight => GamepadControl::DpadRight,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}

//! Gamepads through `gilrs`, on Windows and macOS.

use std::collections::HashMap;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{Axes, DPAD_X, DPAD_Y, STICK_X, STICK_Y};
use crate::input::{Event, GamepadControl};

/// All the gamepads that are plugged in.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    connected: HashMap<usize, Axes>,
}

impl Gamepads {
    /// Starts to look for gamepads. Where the system cannot, there are simply none.
    pub fn new() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            connected: HashMap::new(),
        }
    }

    /// Adds what has happened since the last call.
    pub fn poll(&mut self, out: &mut Vec<Event>) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let id = usize::from(event.id);
            // A gamepad that was there from the start may never say that it has connected.
            let axes = self.connected.entry(id).or_insert_with(|| {
                let name = gilrs.gamepad(event.id).name().to_owned();
                out.push(Event::GamepadConnected { id, name });
                Axes::default()
            });
            match event.event {
                EventType::ButtonPressed(which, _) | EventType::ButtonReleased(which, _) => {
                    let down = matches!(event.event, EventType::ButtonPressed(..));
                    out.extend(button(which).map(|control| Event::Gamepad { id, control, down }));
                }
                EventType::AxisChanged(axis, position, _) => match axis {
                    Axis::LeftStickX => axes.moved(id, STICK_X, position, out),
                    Axis::LeftStickY => axes.moved(id, STICK_Y, -position, out),
                    Axis::DPadX => axes.moved(id, DPAD_X, position, out),
                    Axis::DPadY => axes.moved(id, DPAD_Y, -position, out),
                    _ => {}
                },
                EventType::Disconnected => {
                    self.connected.remove(&id);
                    out.push(Event::GamepadDisconnected { id });
                }
                _ => {}
            }
        }
    }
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

//! Gamepads, plugged in at any time. Each platform's backend turns them into [`Event`]s.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub use linux::Gamepads;
#[cfg(not(target_os = "linux"))]
pub use portable::Gamepads;

use super::{Event, GamepadControl};

/// How far a stick must lean to press a direction, and how far it must come back to let go. The
/// gap keeps a stick that rests on the edge from chattering.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.35;

/// The pair of directions that an axis stands for, the negative one first.
type Directions = [GamepadControl; 2];

const STICK_X: Directions = [GamepadControl::StickLeft, GamepadControl::StickRight];
const STICK_Y: Directions = [GamepadControl::StickUp, GamepadControl::StickDown];
const DPAD_X: Directions = [GamepadControl::DpadLeft, GamepadControl::DpadRight];
const DPAD_Y: Directions = [GamepadControl::DpadUp, GamepadControl::DpadDown];

/// Turns one gamepad's axes into presses and releases.
#[derive(Debug, Default)]
struct Axes {
    leaning: Vec<GamepadControl>,
}

impl Axes {
    /// Takes an axis's position, from -1 (left or up) to 1.
    fn moved(&mut self, id: usize, directions: Directions, position: f32, out: &mut Vec<Event>) {
        self.lean(id, directions[0], -position, out);
        self.lean(id, directions[1], position, out);
    }

    fn lean(&mut self, id: usize, control: GamepadControl, amount: f32, out: &mut Vec<Event>) {
        let was_down = self.leaning.contains(&control);
        let down = amount > if was_down { RELEASE_AT } else { PRESS_AT };
        if down != was_down {
            self.leaning.retain(|&other| other != control);
            self.leaning.extend(down.then_some(control));
            out.push(Event::Gamepad { id, control, down });
        }
    }
}

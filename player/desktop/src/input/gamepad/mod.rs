//! Gamepads, plugged in at any time. Each platform's backend turns them into [`Event`]s.

#[cfg(target_os = "linux")]
mod linux;
mod mapping;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub use linux::Gamepads;
pub use mapping::{Mapping, Source};
#[cfg(not(target_os = "linux"))]
pub use portable::Gamepads;

/// How far a stick must lean to press a direction, and how far it must come back to let go. The
/// gap keeps a stick that rests on the edge from chattering.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.35;

/// What a gamepad says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GamepadInfo {
    /// What to call it.
    pub name: String,
    /// SDL's GUID for its model, in hexadecimal.
    pub model: String,
    /// What tells it from another of that model, as far as anything does.
    pub serial: String,
    /// Whether which button is which is only a guess.
    pub is_guessed: bool,
}

fn hexadecimal(guid: [u8; 16]) -> String {
    format!("{:032x}", u128::from_be_bytes(guid))
}

/// Turns one gamepad's axes into presses and releases.
#[derive(Debug, Default)]
struct Axes {
    leaning: Vec<Source>,
}

impl Axes {
    /// Takes the position, from -1 to 1, of an axis with these ends. Returns each end that is
    /// released or pressed, in that order.
    fn moved(&mut self, ends: [Source; 2], position: f32) -> Vec<(Source, bool)> {
        let mut changes = Vec::new();
        for (end, amount) in ends.into_iter().zip([-position, position]) {
            let was_down = self.leaning.contains(&end);
            let down = amount > if was_down { RELEASE_AT } else { PRESS_AT };
            if down != was_down {
                self.leaning.retain(|&other| other != end);
                self.leaning.extend(down.then_some(end));
                changes.push((end, down));
            }
        }
        changes.sort_by_key(|&(_, down)| down);
        changes
    }
}

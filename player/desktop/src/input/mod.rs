//! From keys and gamepads to the console's pads and the player's actions.

mod control;
mod gamepad;

use minifb::Key;
use vblank_rom::memory::PAD_COUNT;
use vblank_rom::{Button, Pad};
use vblank_vm::Pads;

pub use control::{Action, Control, GamepadControl};
pub use gamepad::Gamepads;

/// Something that the person playing did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    missing_docs,
    reason = "`id` tells gamepads apart, and `down` is false for a release"
)]
pub enum Event {
    /// A key was pressed, repeated or released.
    Key { key: Key, down: bool },
    /// A gamepad's control was pressed or released.
    Gamepad {
        id: usize,
        control: GamepadControl,
        down: bool,
    },
    /// A gamepad was plugged in.
    GamepadConnected { id: usize, name: String },
    /// A gamepad was unplugged.
    GamepadDisconnected { id: usize },
    /// The window will not hear of the release of any key that is down.
    FocusLost,
}

/// What a control is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A button of the pad with this index. A gamepad adds its own seat to the index.
    Button(usize, Button),
    Action(Action),
}

/// What each control does.
pub type Bindings = Vec<(Control, Target)>;

/// A control that is down, or has been since the pads were last taken.
#[derive(Debug)]
struct Press {
    control: Control,
    gamepad: Option<usize>,
    target: Target,
    down: bool,
    /// No frame has seen it yet, so it counts even if it is over.
    unseen: bool,
    /// It was meant for a menu, so the game is not to see it.
    spent: bool,
}

/// The state of every control.
#[derive(Debug)]
pub struct Input {
    pub bindings: Bindings,
    presses: Vec<Press>,
    /// The gamepad that is each pad.
    seats: [Option<usize>; PAD_COUNT],
}

impl Input {
    pub fn new(bindings: Bindings) -> Self {
        Self {
            bindings,
            presses: Vec::new(),
            seats: [None; PAD_COUNT],
        }
    }

    /// Takes a press or a release, and returns what has been newly pressed.
    pub fn set(&mut self, control: Control, gamepad: Option<usize>, down: bool) -> Option<Target> {
        let same = |p: &&mut Press| p.down && p.control == control && p.gamepad == gamepad;
        if let Some(press) = self.presses.iter_mut().find(same) {
            press.down = down;
            return None;
        }
        let &(_, mut target) = self
            .bindings
            .iter()
            .find(|(bound, _)| down && *bound == control)?;
        if let (Target::Button(pad, _), Some(_)) = (&mut target, gamepad) {
            *pad += self.seats.iter().position(|&seat| seat == gamepad)?;
        }
        self.presses.retain(|p| p.down || p.target != target);
        self.presses.push(Press {
            control,
            gamepad,
            target,
            down,
            unseen: true,
            spent: false,
        });
        Some(target)
    }

    /// Gives a gamepad the first free pad, and returns that pad's index.
    pub fn seat(&mut self, gamepad: usize) -> Option<usize> {
        let seat = self.seats.iter().position(Option::is_none)?;
        self.seats[seat] = Some(gamepad);
        Some(seat)
    }

    /// Lets go of all that a gamepad holds, and returns the index of the pad that it was.
    pub fn unseat(&mut self, gamepad: usize) -> Option<usize> {
        self.presses.retain(|press| press.gamepad != Some(gamepad));
        let seat = self.seats.iter().position(|&seat| seat == Some(gamepad))?;
        self.seats[seat] = None;
        Some(seat)
    }

    pub fn release_keys(&mut self) {
        self.presses.retain(|press| press.gamepad.is_some());
    }

    /// Keeps from the game every button that has been pressed so far.
    pub fn spend(&mut self) {
        self.presses.iter_mut().for_each(|press| press.spent = true);
    }

    /// Whether an action's control is down.
    pub fn holds(&self, action: Action) -> bool {
        self.presses
            .iter()
            .any(|press| press.down && press.target == Target::Action(action))
    }

    /// The pads for a frame: what is held, and what was tapped since the last.
    pub fn take_pads(&mut self) -> Pads {
        let mut pads = [Pad::NONE; PAD_COUNT];
        self.presses.retain_mut(|press| {
            let counts = (std::mem::take(&mut press.unseen) || press.down) && !press.spent;
            if let (true, Target::Button(pad, button)) = (counts, press.target) {
                pads[pad] = pads[pad].with(button);
            }
            press.down
        });
        pads
    }

    /// The names of the keys that are bound to something.
    pub fn keys_for(&self, target: Target) -> Vec<String> {
        let keys = self
            .bindings
            .iter()
            .filter(|(control, bound)| *bound == target && matches!(control, Control::Key(_)));
        keys.map(|(control, _)| control.name()).collect()
    }

    /// The key to name in a hint about an action.
    pub fn key_for(&self, action: Action) -> String {
        let keys = self.keys_for(Target::Action(action));
        keys.into_iter()
            .next()
            .unwrap_or_else(|| "unbound".to_owned())
    }
}

//! From keys and gamepads to the console's pads and the player's actions.

mod control;
mod event;
mod gamepad;
mod layout;
mod mouse;
mod seats;

use minifb::Key;
use vblank_rom::memory::PAD_COUNT;
use vblank_rom::{Button, Pad, Pointer};
use vblank_vm::{Controls, Pads};

pub use control::{Action, Control, GamepadControl};
pub use event::{Event, NOTCH};
pub use gamepad::{GamepadInfo, Gamepads, Mapping, Source};
pub use layout::{Layout, TypingKey};
use mouse::Mouse;
pub use mouse::View;
use seats::Seats;

/// What a control is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A button of the pad with this index. A gamepad adds its own seat to the index.
    Button(usize, Button),
    Action(Action),
}

impl Target {
    /// What to call it on screen.
    pub fn label(self) -> String {
        match self {
            Self::Button(_, button) => {
                let (first, rest) = button.name().split_at(1);
                first.to_uppercase() + rest
            }
            Self::Action(action) => Action::ALL[action as usize].2.to_owned(),
        }
    }
}

/// What each control does.
pub type Bindings = Vec<(Control, Target)>;

/// A control that is down, or has been since the pads were last taken.
#[derive(Debug)]
struct Press {
    control: Control,
    gamepad: Option<usize>,
    target: Option<Target>,
    down: bool,
    /// No frame has seen it yet, so it counts even if it is over.
    unseen: bool,
    /// It was meant for a menu, so the game is not to see it.
    spent: bool,
}

/// The state of every control.
#[derive(Debug, Default)]
pub struct Input {
    pub bindings: Bindings,
    pub layout: Layout,
    pub seats: Seats,
    pub mouse: Mouse,
    presses: Vec<Press>,
}

impl Input {
    /// Takes a press or a release, and says whether it is a new press.
    pub fn set(&mut self, control: Control, gamepad: Option<usize>, down: bool) -> bool {
        let same = |p: &&mut Press| p.down && p.control == control && p.gamepad == gamepad;
        if let Some(press) = self.presses.iter_mut().find(same) {
            press.down = down;
            return false;
        }
        let target = match (self.target_of(control), gamepad) {
            (Some(Target::Button(_, button)), Some(id)) => {
                (self.seats.find(id)).map(|(pad, _)| Target::Button(pad, button))
            }
            (target, _) => target,
        };
        if down {
            self.presses.retain(|p| p.down || p.target != target);
            self.presses.push(Press {
                control,
                gamepad,
                target,
                down,
                unseen: true,
                spent: false,
            });
        }
        down
    }

    pub fn target_of(&self, control: Control) -> Option<Target> {
        Some(self.bindings.iter().find(|(it, _)| *it == control)?.1)
    }

    /// Lets go of all that a gamepad holds, or else the keyboard.
    pub fn release(&mut self, gamepad: Option<usize>) {
        self.presses.retain(|press| press.gamepad != gamepad);
    }

    pub fn release_gamepads(&mut self) {
        self.presses.retain(|press| press.gamepad.is_none());
    }

    /// Keeps from the game all that has been pressed so far.
    pub fn spend(&mut self) {
        self.presses.iter_mut().for_each(|press| press.spent = true);
        self.mouse.spend();
    }

    pub fn is_down(&self, control: Control, gamepad: Option<usize>) -> bool {
        (self.presses.iter()).any(|it| it.down && it.control == control && it.gamepad == gamepad)
    }

    /// Whether Alt is down as a modifier, and not as something that it is bound to.
    pub fn holds_alt(&self) -> bool {
        let mut alts = [Key::LeftAlt, Key::RightAlt].map(Control::Key).into_iter();
        alts.any(|alt| self.is_down(alt, None) && self.target_of(alt).is_none())
    }

    /// Whether an action's control is down.
    pub fn holds(&self, action: Action) -> bool {
        self.presses
            .iter()
            .any(|press| press.down && press.target == Some(Target::Action(action)))
    }

    /// A frame's input: what is held, and what was tapped since the last. Only a view has a pointer.
    pub fn take_controls(&mut self, view: Option<View>) -> Controls {
        Controls {
            pads: self.take_pads(),
            pointer: view.map_or(Pointer::AWAY, |view| self.mouse.take_pointer(view)),
        }
    }

    /// Only what is still held will count when the game goes on.
    pub fn forget_taps(&mut self) {
        self.take_pads();
        self.mouse.forget_taps();
    }

    fn take_pads(&mut self) -> Pads {
        let mut pads = [Pad::NONE; PAD_COUNT];
        self.presses.retain_mut(|press| {
            let counts = (std::mem::take(&mut press.unseen) || press.down) && !press.spent;
            if let (true, Some(Target::Button(pad, button))) = (counts, press.target) {
                pads[pad] = pads[pad].with(button);
            }
            press.down
        });
        pads
    }

    /// What to call a control on screen.
    pub fn label(&self, control: Control) -> String {
        match control {
            Control::Key(key) => self.layout.label(key).map(String::from),
            Control::Gamepad(_) => None,
        }
        .unwrap_or_else(|| control.name())
    }

    /// What is printed on the keys that are bound to something. The menu falls back on Escape.
    pub fn keys_for(&self, target: Target) -> Vec<String> {
        let keys = self
            .bindings
            .iter()
            .filter(|(control, bound)| *bound == target && !control.is_on_gamepad());
        let mut keys = Vec::from_iter(keys.map(|&(control, _)| self.label(control)));
        let escape = Control::Key(Key::Escape);
        if keys.is_empty()
            && target == Target::Action(Action::Menu)
            && self.target_of(escape).is_none()
        {
            keys.push(self.label(escape));
        }
        keys
    }

    /// The key to name in a hint about an action.
    pub fn key_for(&self, action: Action) -> String {
        let keys = self.keys_for(Target::Action(action));
        keys.into_iter()
            .next()
            .unwrap_or_else(|| "unbound".to_owned())
    }
}

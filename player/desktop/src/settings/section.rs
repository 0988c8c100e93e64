//! The groups of bindings, as the settings file and the menu have them.

use vblank_rom::Button;

use crate::input::{Action, Control, Target};

/// What keys, or gamepads, do for one pad or for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// For the pad with this index.
    Keyboard(usize),
    Gamepad,
    Hotkeys,
    GamepadHotkeys,
}

impl Section {
    pub const ALL: [Self; 7] = [
        Self::Keyboard(0),
        Self::Keyboard(1),
        Self::Keyboard(2),
        Self::Keyboard(3),
        Self::Gamepad,
        Self::Hotkeys,
        Self::GamepadHotkeys,
    ];

    /// Its heading in the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard(pad) => ["keyboard", "keyboard-2", "keyboard-3", "keyboard-4"][pad],
            Self::Gamepad => "gamepad",
            Self::Hotkeys => "hotkeys",
            Self::GamepadHotkeys => "gamepad-hotkeys",
        }
    }

    pub fn is_for_gamepads(self) -> bool {
        matches!(self, Self::Gamepad | Self::GamepadHotkeys)
    }

    /// What it can bind, with the names in the file.
    pub fn targets(self) -> Vec<(&'static str, Target)> {
        let buttons = |pad| Button::ALL.map(|it| (it.name(), Target::Button(pad, it)));
        match self {
            Self::Keyboard(pad) => buttons(pad).into(),
            Self::Gamepad => buttons(0).into(),
            _ => (Action::ALL.map(|(action, name, _)| (name, Target::Action(action)))).into(),
        }
    }

    /// Whether a control is of the kind that it binds.
    pub fn takes(self, control: Control) -> bool {
        control.is_on_gamepad() == self.is_for_gamepads()
    }
}

//! Pads and their buttons.

use std::fmt;

/// A button. Its discriminant is its bit's position in a pad register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is the button of that name")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Start,
    Select,
}

impl Button {
    /// Every button, lowest bit first.
    pub const ALL: [Self; 12] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select]
    };

    /// Its bit in a pad register.
    pub const fn mask(self) -> u16 {
        1 << self as u16
    }

    /// Its name in a replay.
    pub const fn name(self) -> &'static str {
        [
            "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select",
        ][self as usize]
    }

    /// The button with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The buttons that are held on one pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pad(u16);

impl Pad {
    /// Nothing held.
    pub const NONE: Self = Self(0);

    /// The pad with these bits. Bits that are no button are dropped.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & ((1 << Button::ALL.len()) - 1))
    }

    /// What the pad's register holds.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the button is held.
    pub const fn holds(self, button: Button) -> bool {
        self.0 & button.mask() != 0
    }

    /// The pad with this button held too.
    #[must_use]
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | button.mask())
    }

    /// The pad with this button let go.
    #[must_use]
    pub const fn without(self, button: Button) -> Self {
        Self(self.0 & !button.mask())
    }

    /// The buttons that are held, lowest bit first.
    pub fn buttons(self) -> impl Iterator<Item = Button> {
        Button::ALL
            .into_iter()
            .filter(move |&button| self.holds(button))
    }
}

impl From<Button> for Pad {
    fn from(button: Button) -> Self {
        Self::NONE.with(button)
    }
}

impl FromIterator<Button> for Pad {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl std::ops::BitOr for Pad {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

//! The ways to say which buttons are held.

use vblank_rom::{Button, Pad};
use vblank_vm::{Controls, Pads};

/// Buttons to hold: a [`Button`], an array of them or a [`Pad`], on the first pad; four pads; or
/// text as in a replay, such as `"left a"`, `"left | right"` or `"@120,80 click"`. `""` is nothing.
pub trait Buttons {
    /// What each pad holds.
    fn pads(self) -> Pads;

    /// The same, with what the pointer does.
    fn controls(self) -> Controls
    where
        Self: Sized,
    {
        self.pads().into()
    }
}

impl Buttons for Controls {
    fn pads(self) -> Pads {
        self.pads
    }

    fn controls(self) -> Controls {
        self
    }
}

impl Buttons for Pads {
    fn pads(self) -> Pads {
        self
    }
}

impl Buttons for Pad {
    fn pads(self) -> Pads {
        [self, Pad::NONE, Pad::NONE, Pad::NONE]
    }
}

impl Buttons for Button {
    fn pads(self) -> Pads {
        Pad::from(self).pads()
    }
}

impl<const N: usize> Buttons for [Button; N] {
    fn pads(self) -> Pads {
        Pad::from_iter(self).pads()
    }
}

impl Buttons for &str {
    #[track_caller]
    fn pads(self) -> Pads {
        self.controls().pads
    }

    #[track_caller]
    fn controls(self) -> Controls {
        crate::or_fail(Controls::parse(self))
    }
}

//! The ways to say which buttons are held.

use vblank_rom::{Button, Pad};
use vblank_vm::replay::{Pads, parse_pads};

/// Buttons to hold: a [`Button`], an array of them or a [`Pad`], on the first pad; four pads; or
/// text as in a replay, such as `"left a"` or `"left | right"`. `""` is nothing.
pub trait Buttons {
    /// What each pad holds.
    fn pads(self) -> Pads;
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
        crate::or_fail(parse_pads(self))
    }
}

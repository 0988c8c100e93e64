//! The pads, and the seed.

use crate::hardware::read;
use crate::{Data, Vec2, cart, xy};
use vblank_rom::memory::{PADS, PADS_BEFORE, SEED};

macro_rules! buttons {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// One of a pad's twelve buttons.
        #[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        pub enum Button {
            $($(#[$doc])* $name = vblank_rom::Button::$name.mask(),)*
        }
    };
}

buttons! {
    /// Up on the D-pad.
    Up,
    /// Down on the D-pad.
    Down,
    /// Left on the D-pad.
    Left,
    /// Right on the D-pad.
    Right,
    /// A.
    A,
    /// B.
    B,
    /// X.
    X,
    /// Y.
    Y,
    /// The left shoulder.
    L,
    /// The right shoulder.
    R,
    /// Start.
    Start,
    /// Select.
    Select,
}

/// A pad's buttons in this frame and in the one before. By default it has none down.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    pub(super) now: u16,
    pub(super) before: u16,
}

/// One of the four pads, from 0.
#[cart]
#[track_caller]
pub fn pad(player: usize) -> Pad {
    assert!(player < 4, "there are four pads, numbered 0 to 3");
    let offset = player as u32 * 4;
    Pad {
        now: read(PADS + offset),
        before: read(PADS_BEFORE + offset),
    }
}

/// All four pads as one, on which a button is pressed when it is on any.
#[cart]
pub(crate) fn every_pad() -> Pad {
    let (mut now, mut pressed) = (0, 0);
    for player in 0..4 {
        let pad = pad(player);
        (now, pressed) = (now | pad.now, pressed | pad.now & !pad.before);
    }
    let before = now & !pressed;
    Pad { now, before }
}

/// The number that the console was given at power-on. A replay gives it the same one again.
#[cart]
#[inline(always)]
pub fn seed() -> u32 {
    read(SEED)
}

#[cart]
impl Pad {
    /// Whether the button is down.
    #[inline(always)]
    pub fn held(self, button: Button) -> bool {
        self.now & button as u16 != 0
    }

    /// Whether the button went down in this frame.
    #[inline(always)]
    pub fn pressed(self, button: Button) -> bool {
        self.now & !self.before & button as u16 != 0
    }

    /// Whether the button came up in this frame.
    #[inline(always)]
    pub fn released(self, button: Button) -> bool {
        !self.now & self.before & button as u16 != 0
    }

    /// Whether any button went down in this frame.
    #[inline(always)]
    pub fn any_pressed(self) -> bool {
        self.now & !self.before != 0
    }

    /// -1 for left, 1 for right, and 0 for both or neither.
    #[inline]
    pub fn horizontal(self) -> i32 {
        self.held(Button::Right) as i32 - self.held(Button::Left) as i32
    }

    /// -1 for up, 1 for down, and 0 for both or neither.
    #[inline]
    pub fn vertical(self) -> i32 {
        self.held(Button::Down) as i32 - self.held(Button::Up) as i32
    }

    /// The D-pad, as -1, 0 or 1 on each axis.
    #[inline]
    pub fn direction(self) -> Vec2 {
        xy(self.horizontal(), self.vertical())
    }

    /// This pad a frame later, with no button down yet. With [`Pad::with`], it lets an attract demo
    /// drive the code that a player drives.
    #[inline(always)]
    pub fn next_frame(self) -> Self {
        Self {
            now: 0,
            before: self.now,
        }
    }

    /// This pad with one more button down, if `is_down`.
    #[inline(always)]
    pub fn with(self, button: Button, is_down: bool) -> Self {
        Self {
            now: self.now | (button as u16 * is_down as u16),
            ..self
        }
    }
}

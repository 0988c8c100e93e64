//! The mouse, or a finger.

use crate::hardware::{declare_pointer, read};
use crate::{Data, Rect, Vec2, cart, xy};
use vblank_rom::PointerButton;
use vblank_rom::memory::{POINTER, POINTER_BEFORE, pointer as field};

/// One of the pointer's buttons.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Click {
    /// A mouse's main button, or a touch.
    Left = PointerButton::Left.mask(),
    /// A mouse's other button. A touch screen has none.
    Right = PointerButton::Right.mask(),
    /// A press of the wheel.
    Middle = PointerButton::Middle.mask(),
}

/// A mouse or a finger, in this frame and in the one before. By default it is away.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    now: Reading,
    before: Reading,
}

#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Reading {
    x: i16,
    y: i16,
    buttons: u8,
    wheel: i8,
    is_over: bool,
}

/// The pointer. A game that calls this anywhere is given one, and its replays record it.
///
/// ```
/// use vblank_kit::input::{Click, pointer};
/// use vblank_kit::prelude::*;
///
/// #[cart]
/// fn drag(piece: &mut Vec2) {
///     if pointer().held(Click::Left) {
///         *piece += pointer().motion();
///     }
/// }
/// ```
#[cart]
#[inline(always)]
pub fn pointer() -> Pointer {
    declare_pointer();
    Pointer::if_declared()
}

#[cart]
#[inline(always)]
fn reading(at: u32) -> Reading {
    Reading {
        x: read(at + field::X),
        y: read(at + field::Y),
        buttons: read(at + field::BUTTONS),
        wheel: read(at + field::WHEEL),
        is_over: read::<u8>(at + field::IS_OVER) != 0,
    }
}

#[cart]
impl Pointer {
    /// For the kit's menus, which follow a pointer without asking for one.
    #[inline(always)]
    pub(crate) fn if_declared() -> Pointer {
        Pointer {
            now: reading(POINTER),
            before: reading(POINTER_BEFORE),
        }
    }

    /// Its column of the screen, or the last that it was over.
    #[inline(always)]
    pub fn x(self) -> i32 {
        self.now.x as i32
    }

    /// Its line of the screen, or the last that it was over.
    #[inline(always)]
    pub fn y(self) -> i32 {
        self.now.y as i32
    }

    /// Both together.
    #[inline(always)]
    pub fn position(self) -> Vec2 {
        xy(self.x(), self.y())
    }

    /// Whether it is over the picture. A finger is only while it touches.
    #[inline(always)]
    pub fn is_over(self) -> bool {
        self.now.is_over
    }

    /// Whether it is over this part of the screen.
    #[inline]
    pub fn is_in(self, area: Rect) -> bool {
        self.is_over() && area.contains(self.position())
    }

    /// How far it has moved since the frame before. Arriving is no motion.
    #[inline]
    pub fn motion(self) -> Vec2 {
        match self.before.is_over {
            true => self.position() - xy(self.before.x as i32, self.before.y as i32),
            false => Vec2::ZERO,
        }
    }

    /// Whether it has moved or arrived in this frame.
    #[inline]
    pub fn has_moved(self) -> bool {
        self.is_over() && (!self.before.is_over || self.motion() != Vec2::ZERO)
    }

    /// Whether the button is down.
    #[inline(always)]
    pub fn held(self, button: Click) -> bool {
        self.now.buttons & button as u8 != 0
    }

    /// Whether the button went down in this frame.
    #[inline(always)]
    pub fn pressed(self, button: Click) -> bool {
        self.now.buttons & !self.before.buttons & button as u8 != 0
    }

    /// Whether the button came up in this frame.
    #[inline(always)]
    pub fn released(self, button: Click) -> bool {
        !self.now.buttons & self.before.buttons & button as u8 != 0
    }

    /// The notches that the wheel has turned since the frame before: down the page if positive.
    #[inline(always)]
    pub fn wheel(self) -> i32 {
        self.now.wheel as i32
    }
}

//! The pointer: a mouse, a pen or a finger.

use crate::Screen;

/// One of the pointer's buttons. Its discriminant is its bit's position in the register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerButton {
    /// A mouse's main button, or a touch.
    Left,
    /// A mouse's other button.
    Right,
    /// A press of the wheel.
    Middle,
}

impl PointerButton {
    /// Every button, lowest bit first.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    /// Its bit in [`pointer::BUTTONS`](crate::memory::pointer::BUTTONS).
    pub const fn mask(self) -> u8 {
        1 << self as u8
    }

    /// Its name in a replay.
    pub const fn name(self) -> &'static str {
        ["click", "right-click", "middle-click"][self as usize]
    }
}

/// What the pointer does in one frame. One that is [away](Self::AWAY) has no button down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pointer {
    // Packed, so that it makes a replay's line no larger: 9 bits of x, the buttons and the wheel.
    across: u16,
    y: u8,
    is_over: bool,
}

const X_MASK: u16 = (1 << BUTTONS_SHIFT) - 1;
const BUTTONS_SHIFT: u32 = 9;
const WHEEL_SHIFT: u32 = 12;

impl Pointer {
    /// Not over the picture, as a finger is between touches.
    pub const AWAY: Self = Self {
        across: 0,
        y: 0,
        is_over: false,
    };
    /// The most notches that the wheel turns in a frame, either way.
    pub const MOST_NOTCHES: i32 = 7;

    /// At the pixel of a screen that is nearest to (x, y), with no button down.
    pub fn on(screen: Screen, x: i32, y: i32) -> Self {
        Self {
            across: x.clamp(0, screen.width() as i32 - 1) as u16,
            y: y.clamp(0, screen.height() as i32 - 1) as u8,
            is_over: true,
        }
    }

    /// Its pixel, unless it is away.
    pub fn position(self) -> Option<(i32, i32)> {
        (self.is_over).then_some(((self.across & X_MASK).into(), self.y.into()))
    }

    /// The [masks](PointerButton::mask) of the buttons that are down.
    pub fn buttons(self) -> u8 {
        (self.across >> BUTTONS_SHIFT) as u8 & ((1 << PointerButton::ALL.len()) - 1)
    }

    /// Whether the button is down.
    pub fn holds(self, button: PointerButton) -> bool {
        self.buttons() & button.mask() != 0
    }

    /// The notches that the wheel turns: down the page if positive.
    pub fn wheel(self) -> i32 {
        (self.across as i16 >> WHEEL_SHIFT).into()
    }

    /// With this button down or up.
    #[must_use]
    pub fn with(self, button: PointerButton, is_down: bool) -> Self {
        let mask = u16::from(button.mask()) << BUTTONS_SHIFT;
        self.with_bits(mask, mask * u16::from(is_down))
    }

    /// With the wheel turning, by at most [`MOST_NOTCHES`](Self::MOST_NOTCHES).
    #[must_use]
    pub fn turning(self, notches: i32) -> Self {
        let notches = notches.clamp(-Self::MOST_NOTCHES, Self::MOST_NOTCHES);
        self.with_bits(u16::MAX << WHEEL_SHIFT, (notches as u16) << WHEEL_SHIFT)
    }

    fn with_bits(mut self, mask: u16, bits: u16) -> Self {
        if self.is_over {
            self.across = self.across & !mask | bits;
        }
        self
    }
}

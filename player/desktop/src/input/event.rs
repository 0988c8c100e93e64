//! What the window and the gamepads tell the player.

use minifb::Key;
use vblank_rom::PointerButton;

use super::{GamepadControl, GamepadInfo, Layout, Source};

/// How far the wheel turns in a notch. A touchpad gives parts of one.
pub const NOTCH: i32 = 120;

/// Something that the person playing did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    missing_docs,
    reason = "`id` tells gamepads apart, and `down` is false for a release"
)]
pub enum Event {
    /// A key was pressed, repeated or released. It is named after what a US keyboard has in its place.
    Key { key: Key, down: bool },
    /// The keyboard's layout has become known, or has changed.
    Layout(Layout),
    /// The mouse is at this pixel of the window, or in a drag perhaps outside it.
    MouseMoved { x: i32, y: i32 },
    /// The mouse is no longer over the window.
    MouseLeft,
    /// A button of the mouse was pressed or released.
    MouseButton { button: PointerButton, down: bool },
    /// The wheel turned by this many 120ths of a notch: down the page if positive.
    Wheel(i32),
    /// A gamepad's control was pressed or released, going by what is known of its model.
    Gamepad {
        id: usize,
        control: GamepadControl,
        down: bool,
    },
    /// The same as the gamepad itself tells it, for a mapping that the user makes. It comes first.
    GamepadSource {
        id: usize,
        source: Source,
        down: bool,
    },
    /// A gamepad was plugged in.
    GamepadConnected { id: usize, gamepad: GamepadInfo },
    /// A gamepad was unplugged.
    GamepadDisconnected { id: usize },
    /// The window will not hear of the release of any key that is down.
    FocusLost,
    /// The window is now this many pixels.
    Resized { width: usize, height: usize },
    /// The window has gone fullscreen, or come back.
    Fullscreen(bool),
}

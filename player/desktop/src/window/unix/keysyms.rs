//! From what X11 and Wayland say of a key to which key it is.

use minifb::Key;
use xkeysym::Keysym;

use crate::input::{Layout, TypingKey};

/// What both add to the kernel's number for a key.
pub const KEYCODE_OFFSET: u32 = 8;

/// A key that types goes by its place. Any other goes by its meaning, so that someone who has made
/// Caps Lock their Escape has it so here too. `keysym` is unshifted, in the first layout.
pub fn key(keycode: u32, keysym: Keysym) -> Option<Key> {
    let by_place = || TypingKey::all().find(|it| it.scan_code + KEYCODE_OFFSET == keycode);
    named(keysym).or_else(|| Some(by_place()?.key))
}

/// The layout in which each keycode has this unshifted keysym.
pub fn layout(keysym_of: impl Fn(u32) -> Keysym) -> Layout {
    Layout::from_fn(|key| match keysym_of(key.scan_code + KEYCODE_OFFSET) {
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_tilde => Some('~'),
        keysym => keysym.key_char(),
    })
}

fn named(keysym: Keysym) -> Option<Key> {
    use Key::*;
    let function_keys = [
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15,
    ];
    Some(match keysym {
        Keysym::Up => Up,
        Keysym::Down => Down,
        Keysym::Left => Left,
        Keysym::Right => Right,
        Keysym::Home => Home,
        Keysym::End => End,
        Keysym::Page_Up => PageUp,
        Keysym::Page_Down => PageDown,
        Keysym::Insert => Insert,
        Keysym::Delete => Delete,
        Keysym::space => Space,
        Keysym::Tab => Tab,
        Keysym::Return => Enter,
        Keysym::Escape => Escape,
        Keysym::BackSpace => Backspace,
        Keysym::Pause => Pause,
        Keysym::Menu => Menu,
        Keysym::Num_Lock => NumLock,
        Keysym::Caps_Lock => CapsLock,
        Keysym::Scroll_Lock => ScrollLock,
        Keysym::Shift_L => LeftShift,
        Keysym::Shift_R => RightShift,
        Keysym::Control_L => LeftCtrl,
        Keysym::Control_R => RightCtrl,
        Keysym::Alt_L => LeftAlt,
        Keysym::Alt_R | Keysym::ISO_Level3_Shift => RightAlt,
        Keysym::Super_L => LeftSuper,
        Keysym::Super_R => RightSuper,
        Keysym::KP_0 | Keysym::KP_Insert => NumPad0,
        Keysym::KP_1 | Keysym::KP_End => NumPad1,
        Keysym::KP_2 | Keysym::KP_Down => NumPad2,
        Keysym::KP_3 | Keysym::KP_Next => NumPad3,
        Keysym::KP_4 | Keysym::KP_Left => NumPad4,
        Keysym::KP_5 | Keysym::KP_Begin => NumPad5,
        Keysym::KP_6 | Keysym::KP_Right => NumPad6,
        Keysym::KP_7 | Keysym::KP_Home => NumPad7,
        Keysym::KP_8 | Keysym::KP_Up => NumPad8,
        Keysym::KP_9 | Keysym::KP_Prior => NumPad9,
        Keysym::KP_Decimal | Keysym::KP_Delete => NumPadDot,
        Keysym::KP_Divide => NumPadSlash,
        Keysym::KP_Multiply => NumPadAsterisk,
        Keysym::KP_Subtract => NumPadMinus,
        Keysym::KP_Add => NumPadPlus,
        Keysym::KP_Enter => NumPadEnter,
        _ => *function_keys.get(keysym.raw().checked_sub(Keysym::F1.raw())? as usize)?,
    })
}

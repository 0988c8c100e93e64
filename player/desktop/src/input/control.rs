//! The things that can be pressed, what they can be bound to, and their names in the settings.

use minifb::Key;

/// A button or a direction of a gamepad, named by its place, since the labels differ by maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum GamepadControl {
    South,
    East,
    West,
    North,
    L1,
    R1,
    L2,
    R2,
    L3,
    R3,
    Select,
    Start,
    Home,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
}

/// A key, or a control of any gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Key(Key),
    Gamepad(GamepadControl),
}

impl Control {
    /// Every key that the window reports.
    pub fn keys() -> Vec<Self> {
        use Key::*;
        #[rustfmt::skip]
        let keys = [
            A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
            Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
            F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15,
            Up, Down, Left, Right, Home, End, PageUp, PageDown, Insert, Delete,
            Space, Tab, Enter, Escape, Backspace, Pause, Menu, NumLock, CapsLock, ScrollLock,
            Apostrophe, Backquote, Backslash, Comma, Equal, Minus, Period, Semicolon, Slash,
            LeftBracket, RightBracket, LeftShift, RightShift, LeftCtrl, RightCtrl,
            LeftAlt, RightAlt, LeftSuper, RightSuper,
            NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8,
            NumPad9, NumPadDot, NumPadSlash, NumPadAsterisk, NumPadMinus, NumPadPlus, NumPadEnter,
        ];
        keys.map(Self::Key).into()
    }

    /// Every control of a gamepad.
    pub fn gamepad() -> Vec<Self> {
        use GamepadControl::*;
        #[rustfmt::skip]
        let controls = [
            South, East, West, North, L1, R1, L2, R2, L3, R3, Select, Start, Home,
            DpadUp, DpadDown, DpadLeft, DpadRight, StickUp, StickDown, StickLeft, StickRight,
        ];
        controls.map(Self::Gamepad).into()
    }

    pub fn is_on_gamepad(self) -> bool {
        matches!(self, Self::Gamepad(_))
    }

    /// Its name in the settings.
    pub fn name(self) -> String {
        match self {
            Self::Key(key) => format!("{key:?}").replace("Key", ""),
            Self::Gamepad(control) => format!("{control:?}"),
        }
    }
}

/// Something that the player does, as opposed to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Menu,
    Help,
    Fullscreen,
    Pause,
    Step,
    SlowMotion,
    FastForward,
    Rewind,
    Reset,
    SaveState,
    NextSlot,
    LoadState,
    KeepReplay,
    Record,
    TakeOver,
    Screenshot,
    Clip,
    Overlay,
    Viewer,
    InputDisplay,
    Mute,
    VolumeUp,
    VolumeDown,
}

impl Action {
    /// Each action, with its name in the settings and its line in the help.
    pub const ALL: [(Self, &str, &str); 23] = [
        (Self::Menu, "menu", "Menu, or back"),
        (Self::Help, "help", "This help"),
        (Self::Fullscreen, "fullscreen", "Fullscreen"),
        (Self::Pause, "pause", "Pause"),
        (Self::Step, "step", "Step one frame"),
        (Self::SlowMotion, "slow-motion", "Slow motion"),
        (Self::FastForward, "fast-forward", "Fast-forward"),
        (Self::Rewind, "rewind", "Rewind"),
        (Self::Reset, "reset", "Reset"),
        (Self::SaveState, "save-state", "Save state"),
        (Self::NextSlot, "next-slot", "Next slot"),
        (Self::LoadState, "load-state", "Load state"),
        (Self::KeepReplay, "keep-replay", "Keep a replay"),
        (Self::Record, "record", "Record from here"),
        (Self::TakeOver, "take-over", "Take over replay"),
        (Self::Screenshot, "screenshot", "Screenshot"),
        (Self::Clip, "clip", "GIF clip"),
        (Self::Overlay, "overlay", "Cycles, watches"),
        (Self::Viewer, "viewer", "Viewers"),
        (Self::InputDisplay, "input-display", "Show the input"),
        (Self::Mute, "mute", "Mute"),
        (Self::VolumeUp, "volume-up", "Louder"),
        (Self::VolumeDown, "volume-down", "Quieter"),
    ];
}

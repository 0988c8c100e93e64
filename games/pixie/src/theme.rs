//! How the kit's menus look and sound here.

use crate::art::colors::{INK, YELLOW};
use crate::art::lettering::{CARD, MORE, POINTER};
use crate::sounds::{CANCEL, CONFIRM, CURSOR};
use vblank_kit::prelude::*;
use vblank_kit::shell::Shell;
use vblank_kit::ui::{Theme, Transition, Words};

pub const THEME: Theme = Theme {
    panel: CARD,
    highlight: YELLOW.at(3),
    shadow: INK,
    cursor: POINTER,
    more: MORE,
    moved: Some(CURSOR),
    chosen: Some(CONFIRM),
    cancelled: Some(CANCEL),
    letter: None,
    words: Words {
        resume: "Fight on",
        quit: "Give up",
        ..Words::ENGLISH
    },
    ..Theme::DEFAULT
};

/// The middle of the title's menus.
pub const MENU: Vec2 = xy(92, 134);

pub const FADE: Transition = Transition {
    color: INK,
    frames: 12,
    ..Transition::FADE
};

pub const SHELL: Shell = Shell {
    title_at: Some(MENU),
    idle_frames: 12 * 60,
    demo_frames: 26 * 60,
    ..Shell::new(&THEME)
};

//! How the kit's menus look and sound here.

use crate::art::colors::{GOLD, INK, PETAL};
use crate::art::panel::{CARD, POINTER};
use crate::sounds::{CONFIRM, CURSOR};
use vblank_kit::prelude::*;
use vblank_kit::shell::Shell;
use vblank_kit::ui::{Theme, Transition, Words};

pub const THEME: Theme = headed("Best scores");
const EASY: Theme = headed("Best on Easy");
const NORMAL: Theme = headed("Best on Normal");
const HARD: Theme = headed("Best on Hard");

pub const FADE: Transition = Transition {
    color: INK,
    frames: 14,
    ..Transition::FADE
};

pub const MENU_MIDDLE: Vec2 = xy(109, 110);
pub const SHELL: Shell = Shell {
    title_at: Some(MENU_MIDDLE),
    pause_at: Some(MENU_MIDDLE),
    ..Shell::new(&THEME)
};
/// It pauses over the portrait, so that she can see what she will come back to.
pub const IN_FLIGHT: Shell = Shell {
    pause_at: Some(xy(271, 182)),
    ..SHELL
};
/// One for each difficulty's table of scores.
pub const TABLES: [Shell; 3] = [Shell::new(&EASY), Shell::new(&NORMAL), Shell::new(&HARD)];

const fn headed(scores: &'static str) -> Theme {
    Theme {
        panel: CARD,
        ink: PETAL.at(3),
        highlight: GOLD.at(3),
        shadow: INK,
        cursor: POINTER,
        moved: Some(CURSOR),
        chosen: Some(CONFIRM),
        letter: None,
        words: Words {
            scores,
            demo: "Press Start",
            initials: "Sign your card",
            ..Words::ENGLISH
        },
        ..Theme::DEFAULT
    }
}

//! The look of the shell, and the list of levels.

use crate::art::colors::{GOLD, INK, LINEN};
use crate::art::lettering::{CURSOR, LACQUER, MORE};
use crate::levels::{LETTERS_IN_A_NAME, LEVEL_COUNT, LEVELS};
use crate::records::Records;
use crate::{panel, sounds};
use vblank_kit::prelude::*;
use vblank_kit::shell::Shell;
use vblank_kit::ui::{Menu, Theme, Words};
use vblank_kit::writing::Text;

/// The room beside a level's name for its time and its cranes.
pub const RECORD_WIDTH: i32 = 108;

pub const THEME: Theme = Theme {
    panel: LACQUER,
    ink: LINEN.at(2),
    highlight: GOLD.at(3),
    shadow: INK,
    cursor: CURSOR,
    more: MORE,
    moved: Some(sounds::CURSOR),
    chosen: Some(sounds::CONFIRM),
    cancelled: Some(sounds::KNOCK),
    letter: None,
    words: Words {
        resume: "Play on",
        quit: "Give up",
        ..Words::ENGLISH
    },
    ..Theme::DEFAULT
};

pub const SHELL: Shell = Shell {
    title_at: Some(xy(208, 142)),
    pause_at: Some(xy(160, 94)),
    idle_frames: 12 * 60,
    demo_frames: 20 * 60,
    ..Shell::new(&THEME)
};

/// The levels that have been reached, each with its best time and its cranes.
#[cart]
pub fn show_levels(menu: &mut Menu, records: &Records) {
    let mut names: Pool<Text<LETTERS_IN_A_NAME>, LEVEL_COUNT> = Pool::default();
    for level in LEVELS
        .items()
        .iter()
        .take(records.furthest.min(LEVEL_COUNT))
    {
        names.push(Text::of(level.name));
    }
    menu.draw(names.as_slice());
    for index in 0..LEVEL_COUNT {
        if let Some(row) = menu.area_of(index) {
            let (right, top) = (row.right().floor(), row.top().floor());
            panel::show_time(THEME.pen(right - 48, top + 2), records.times[index]);
            panel::show_cranes(xy(right - 35, top + 6), records.cranes[index]);
        }
    }
}

//! The look of the menus: gold on ink, like the pets' collars.

use super::colors::{GOLD, INK, JADE, PAPER, STONE, SUN};
use crate::audio;
use vblank_kit::prelude::*;
use vblank_kit::ui::{NineSlice, Panel, Theme};

const KEY: Legend = Legend::new()
    .color('#', INK)
    .color('s', STONE.at(1))
    .ramp("ABCDE", GOLD)
    .ramp("fghij", JADE);

const FRAME: &str = "
    ADDA###ADDA
    DjiCCCCCjiB
    DihBBBBBihB
    ACBs###sCBA
    #CB#####CB#
    #CB#####CB#
    #CB#####CB#
    ACBs###sCBA
    DjiCCCCCjiB
    DihBBBBBihB
    ABBA###ABBA";

const DAGGER: &str = "
    ..D.....
    BBDjjjj.
    BBCiiiij
    ..C.....";

asset!(pub PANEL: Panel = NineSlice::new(Picture::grid(FRAME, KEY), 4));
asset!(CURSOR: Image = Picture::grid(DAGGER, KEY).pivot(8, 2));
asset!(pub RANK_FONT: Font = Typeface::large()
    .each(|glyph| glyph.doubled().doubled().gilded(GOLD).outlined(INK)));

pub const THEME: Theme = Theme {
    panel: PANEL,
    ink: PAPER,
    highlight: SUN,
    shadow: INK,
    cursor: CURSOR,
    moved: Some(audio::TICK),
    chosen: Some(audio::CHIME),
    letter: None,
    ..Theme::DEFAULT
};

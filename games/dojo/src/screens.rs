//! The title, the ending, and the cards that are laid over a level.

use crate::art::colors::{GOLD, INK, LINEN, RED};
use crate::art::fighters::{HERO, HERO_LARGE, SENSEI, STUDENT};
use crate::art::lettering::{BANNERS, CLIFF, CURSOR, LOGO};
use crate::levels::{GROUND, LEVELS};
use crate::scenes::Records;
use crate::stage::Stage;
use crate::themes::THEMES;
use vblank_kit::prelude::*;

const CARDS: Style = Style::SCREEN.priority(6);
const GILT: Color = GOLD.at(3);
const NAME_FRAMES: u32 = 130;

#[cart]
fn center(y: i32) -> Pen {
    Pen::at(160, y).centered().outline(INK)
}

/// A dark band across the screen, edged in gold.
#[cart]
fn band(top: i32, height: i32) {
    let rect = Rect::new(-2, top, 324, height);
    CARDS.rect(rect, INK);
    CARDS.border(rect.grown(-1), const { GOLD.at(1) });
}

#[cart]
fn landscape(theme: usize, age: u32) {
    GROUND.hide();
    THEMES[theme].show(xy((age / 2 % 12288) as i32, 0), Fx::HALF, age);
}

#[cart]
pub fn title(records: Records, continues: bool, age: u32) {
    landscape(3, age);
    CARDS.draw(CLIFF, xy(0, 132));
    CARDS.draw(HERO_LARGE.tag("idle"), xy(56, 150));
    CARDS.draw(LOGO, xy(208, 54));
    let pen = Pen::at(150, 114).outline(INK);
    let dim = const { LINEN.at(2) };
    text!(pen.color(if continues { dim } else { GILT }), "New game");
    if records.can_continue() {
        let pen = pen.moved(0, 14).color(if continues { GILT } else { dim });
        text!(pen, "Continue: level {}", records.furthest);
        let name = LEVELS.items()[records.furthest - 1].name;
        text!(pen.moved(1, 14).font(Font::SMALL), "{}", name);
    }
    let nudge = (age / 16 % 2) as i32;
    CARDS.draw(CURSOR, xy(138 + nudge, 118 + continues as i32 * 14));
    if age & 32 == 0 {
        text!(center(164).moved(48, 0), "PRESS START");
    }
    band(181, 45);
    let (keys, deeds) = (Pen::at(16, 187).color(GILT), Pen::at(46, 187));
    text!(keys, "PAD\nA\nB");
    text!(deeds, "run, duck\njump\nstrike");
    text!(keys.moved(136, 0), "DOWN+A\nDOWN+B\nBEST");
    text!(
        deeds.moved(164, 0),
        "drop through\nsweep\n{:06}",
        records.best
    );
}

#[cart]
pub fn demo(age: u32) {
    if age & 32 == 0 {
        text!(center(204), "DEMO - PRESS START");
    }
}

/// It slides in at the foot of the screen, and out again.
#[cart]
pub fn level_name(stage: &Stage) {
    let clock = stage.world.clock;
    if clock < NAME_FRAMES {
        let top = 224 - (clock.min(NAME_FRAMES - clock) * 2).min(34) as i32;
        band(top, 31);
        text!(center(top + 5).color(GILT), "LEVEL {}", stage.number);
        text!(center(top + 17), "{}", stage.level().name);
    }
}

#[cart]
pub fn paused() {
    band(70, 66);
    CARDS.draw(BANNERS.still("paused"), xy(160, 88));
    text!(center(106), "START: play on\nSELECT: give up");
}

#[cart]
pub fn cleared(bonus: (u32, u32)) {
    band(34, 62);
    CARDS.draw(BANNERS.still("cleared"), xy(160, 51));
    text!(Pen::at(104, 67).color(GILT), "Health\nTime");
    text!(
        Pen::at(216, 67).right_aligned(),
        "+{}\n+{}",
        bonus.0,
        bonus.1
    );
}

#[cart]
pub fn game_over(score: u32, best: u32) {
    band(60, 88);
    CARDS.draw(BANNERS.still("game over"), xy(160, 80));
    let pen = center(98).color(const { RED.at(4) });
    text!(pen, "Fall seven times, stand up eight.");
    results(118, score, best);
}

#[cart]
fn results(y: i32, score: u32, best: u32) {
    text!(Pen::at(112, y).color(GILT), "Score\nBest");
    text!(Pen::at(208, y).right_aligned(), "{}\n{}", score, best);
}

/// Back at the gate, the school bows to him.
#[cart]
pub fn ending(score: u32, best: u32, age: u32) {
    const FLOOR: i32 = 158;
    landscape(0, age);
    CARDS.draw(BANNERS.still("master"), xy(160, 26));
    text!(
        center(48),
        "The shogun lays down his sword.\nAt dawn the school opens its gate,\nand bows to its new master."
    );
    band(FLOOR, 68);
    let walked = age.min(100) as i32;
    let bows = age.saturating_sub(120) % 240;
    let pose = if walked < 100 {
        HERO.tag("run").at(age)
    } else {
        HERO.tag("bow").at(bows)
    };
    CARDS.draw(pose, xy(walked * 3 / 2 - 40, FLOOR));
    let school = CARDS.flip_x(true);
    school.draw(SENSEI.tag("bow").at(bows), xy(170, FLOOR));
    for n in 0..5 {
        let pose = STUDENT.tag("bow").at(bows.saturating_sub(n * 6));
        school.draw(pose, xy(200 + n as i32 * 20, FLOOR));
    }
    results(170, score, best);
    if age & 32 == 0 {
        text!(center(204), "PRESS START");
    }
}

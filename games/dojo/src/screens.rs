//! The title, the ending, and the cards that are laid over a level.

use crate::art::colors::{GOLD, INK, RED};
use crate::art::fighters::{HERO, HERO_LARGE, SENSEI, STUDENT};
use crate::art::fixtures::CRANE;
use crate::art::lettering::{BANNERS, CLIFF, LOGO};
use crate::levels::{GROUND, LEVEL_COUNT};
use crate::loot::CRANES_IN_A_LEVEL;
use crate::panel;
use crate::records::Records;
use crate::stage::Stage;
use crate::themes::THEMES;
use vblank_kit::prelude::*;

const CARDS: Style = Style::SCREEN.priority(6);
const GILT: Color = GOLD.at(3);
const NAME_FRAMES: u32 = 130;

/// What a level was worth.
#[derive(Data, Clone, Copy, Default)]
pub struct Tally {
    pub health_points: u32,
    pub time_points: u32,
    /// In frames. A level that began at a shrine has none.
    pub time: Option<u32>,
    pub is_best: bool,
}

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

/// The hero on his cliff, behind the title and its pages.
#[cart]
pub fn vista(age: u32) {
    landscape(3, age);
    CARDS.draw(CLIFF, xy(0, 132));
    CARDS.draw(HERO_LARGE.tag("idle"), xy(56, 150));
}

#[cart]
pub fn title(age: u32) {
    vista(age);
    CARDS.draw(LOGO, xy(208, 54));
    band(181, 45);
    let (keys, deeds) = (Pen::at(16, 187).color(GILT), Pen::at(32, 187));
    text!(keys, "A\nB\nX");
    text!(deeds, "jump\nstrike\nguard, parry");
    text!(keys.moved(132, 0), "A, then B\nDown + B\nDown + X");
    text!(deeds.moved(188, 0), "flying kick\nsweep\nlow guard");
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
pub fn cleared(tally: Tally, cranes: u32) {
    band(30, 76);
    CARDS.draw(BANNERS.still("cleared"), xy(160, 47));
    let time = if tally.is_best { "Best time!" } else { "Time" };
    text!(Pen::at(72, 63).color(GILT), "Health\n{}\nCranes", time);
    let points = Pen::at(248, 63).right_aligned();
    text!(points, "+{}\n+{}", tally.health_points, tally.time_points);
    panel::show_time(Pen::at(196, 75), tally.time);
    panel::show_cranes(xy(214, 92), cranes);
}

#[cart]
pub fn game_over() {
    band(40, 54);
    CARDS.draw(BANNERS.still("game over"), xy(160, 58));
    let pen = center(76).color(const { RED.at(4) });
    text!(pen, "Fall seven times, stand up eight.");
}

/// Back at the gate, the school bows to him.
#[cart]
pub fn ending(score: u32, records: &Records, age: u32) {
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
    let (found, all) = (
        records.cranes_found(),
        (LEVEL_COUNT * CRANES_IN_A_LEVEL) as u32,
    );
    text!(Pen::at(104, 168).color(GILT), "Score\nCranes");
    text!(
        Pen::at(216, 168).right_aligned(),
        "{}\n{} of {}",
        score,
        found,
        all
    );
    if found == all {
        text!(center(90).color(GILT), "Every crane has come home.");
        for n in 0..all {
            let place = xy(
                ((n * 37 + age) % 352) as i32 - 16,
                108 + (n * n % 5) as i32 * 4,
            );
            CARDS.draw(CRANE.tag("flap").at(age + n * 7), place);
        }
    }
    if age & 32 == 0 {
        text!(center(204), "PRESS START");
    }
}

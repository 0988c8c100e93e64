//! Health, keys, cranes, the time and the score, along the top of the screen, and a boss's bar.

use crate::art::colors::{GOLD, INK, RED};
use crate::art::fixtures::{CRANE_TALLY, KEY};
use crate::art::lettering::HEARTS;
use crate::foes::Phase;
use crate::hero::{FULL_HEALTH, Stance};
use crate::loot::CRANES_IN_A_LEVEL;
use crate::mazes;
use crate::roster::Kind;
use crate::solids::MOST_DOORS;
use crate::stage::Stage;
use vblank_kit::prelude::*;

const PANEL: Style = Style::SCREEN.priority(7);
/// Pixels of a boss's bar for each point of his health.
const NOTCH: i32 = 16;

#[cart]
pub fn show(stage: &Stage) {
    let world = &stage.world;
    let throbs = world.hero.health <= 2 && world.clock & 16 != 0;
    for n in 0..FULL_HEALTH {
        let is_full = n < world.hero.health;
        let lift = (is_full && throbs) as i32;
        PANEL.draw(HEARTS.frame(is_full as usize), xy(13 + n * 13, 13 - lift));
    }
    for n in 0..stage.locks.keys_carried().min(MOST_DOORS) {
        PANEL.draw(KEY.frame(0), xy(146 + n as i32 * 14, 13));
    }
    show_cranes(xy(98, 12), world.cranes);
    mazes::show_plan(stage);
    let pen = Pen::at(312, 8).right_aligned().outline(INK);
    text!(pen, "{:06}", world.score);
    let gilt = pen.color(const { GOLD.at(3) });
    if !stage.was_resumed && world.hero.stance != Stance::Bow {
        show_time(gilt.moved(-54, 0), Some(world.clock));
    }
    if let Some(boss) = stage.boss() {
        let full = boss.body.kind.breed().health.unwrap_or(0);
        let bar = Rect::new(160 - full * NOTCH / 2, 208, full * NOTCH + 1, 8);
        PANEL.rect(bar.grown(1), INK);
        PANEL.border(bar.grown(1), const { GOLD.at(2) });
        for n in 0..boss.body.health.clamp(0, 16) {
            let notch = Rect::new(1 + n * NOTCH, 1, NOTCH - 1, 6).moved(bar.pos);
            PANEL.rect(notch, const { RED.at(2) });
        }
        let name = match boss.body.phase {
            _ if boss.body.kind == Kind::Sensei => "THE SENSEI",
            Phase::Steel => "THE SHOGUN: STEEL",
            Phase::Thunder => "THE SHOGUN: THUNDER",
            Phase::Fury => "THE SHOGUN: FURY",
        };
        text!(gilt.moved(-152, 187).centered(), "{}", name);
    }
}

/// In minutes, seconds and tenths, ending at the pen.
#[cart]
pub fn show_time(pen: Pen, frames: Option<u32>) {
    let pen = pen.right_aligned();
    if let Some(frames) = frames {
        let (minutes, seconds) = ((frames / 3600).min(99), frames / 60 % 60);
        text!(pen, "{}:{:02}.{}", minutes, seconds, frames / 6 % 10);
    } else {
        text!(pen, "-");
    }
}

/// `first` is the middle of the first.
#[cart]
pub fn show_cranes(first: Vec2, found: u32) {
    for n in 0..CRANES_IN_A_LEVEL {
        let look = CRANE_TALLY.frame((found >> n & 1) as usize);
        PANEL.draw(look, first + xy(n as i32 * 14, 0));
    }
}

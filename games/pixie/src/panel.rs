//! The gauges, the score, the banners and the advice.

use crate::art::colors::{BLUE, GOLD, GREEN, INK, IRON, RED, VIOLET};
use crate::art::geography::SHRINE_FOOT;
use crate::art::heroine::{FEATHER, HEART, POTION};
use crate::art::lettering::CARD;
use crate::art::signs::BADGES;
use crate::boss::{Boss, Phase, QUEEN_VITALS, WEAK_SPOT_VITALS};
use crate::dash::REST_FRAMES;
use crate::fight::Fight;
use crate::hero::{FULL_HEALTH, Hero, WING_FRAMES};
use crate::layers::NOTICES;
use crate::pointers::{self, point_to};
use crate::veil::PUSH_FRAMES;
use crate::wand::{SURGE_FRAMES, Wand};
use vblank_kit::prelude::*;

const HEALTH_BAR: Rect = Rect::new(17, 6, 72, 7);
const WING_BAR: Rect = Rect::new(17, 17, 48, 3);
const POTION_ICON: Vec2 = xy(100, 12);
const BOSS_BAR: Rect = Rect::new(70, 216, 180, 4);
const SURGE_BAR: Rect = Rect::new(6, 218, 48, 2);
const DASH_BAR: Rect = Rect::new(278, 218, 36, 2);
/// In place of the advice, and clear of whatever it announces.
const BANNER: Vec2 = xy(160, 198);
/// What to shoot is said until it has lost this much.
const LESSON: i32 = 600;

#[cart]
pub fn show(fight: &Fight, is_advising: bool) {
    let (world, boss) = (&fight.world, &fight.boss);
    show_gauges(&world.hero, world.clock);
    show_weapon(&world.wand);
    text!(
        Pen::at(315, 5).style(NOTICES).right_aligned().outline(INK),
        "{:06}",
        world.score
    );
    if boss.is_fighting() {
        show_boss_bar(boss);
        let seconds = fight.frames / 60;
        let pen = Pen::at(315, 17)
            .style(NOTICES)
            .font(Font::SMALL)
            .right_aligned();
        text!(pen.outline(INK), "{}:{:02}", seconds / 60, seconds % 60);
        if is_advising && !fight.banner_timer.is_running() {
            show_advice(fight);
        }
        pointers::show(boss, world);
        if is_advising && world.veil.pushed > 0 {
            CARD.draw(Rect::new(56, 36, 208, 48), NOTICES);
            text!(
                Pen::at(160, 43).style(NOTICES).centered(),
                "The Hallow ends here.\nPush on to flee the fight."
            );
            gauge(
                Rect::new(70, 72, 180, 3),
                world.veil.pushed,
                PUSH_FRAMES,
                RED,
            );
        }
    } else if boss.phase == Phase::Absent {
        point_to(SHRINE_FOOT, world, BADGES.still("shrine"), false);
        if is_advising && !fight.is_at_shrine() && !fight.banner_timer.is_running() {
            let pen = Pen::at(160, 208).centered().outline(INK);
            text!(pen, "Go to the shrine");
        }
    }
    let left = fight.banner_timer.left() as i32;
    if left > 0 {
        let height = Fx::ratio(left, 8).min(1);
        NOTICES.stretch(1, height).draw(fight.banner, BANNER);
    }
}

/// A bar in a frame, filled to `part` of `whole`.
#[cart]
fn gauge(bar: Rect, part: i32, whole: i32, ramp: Ramp) {
    NOTICES.rect(bar.grown(2), INK);
    NOTICES.border(bar.grown(1), const { GOLD.at(2) });
    let width = (bar.size.x.floor() * part + whole - 1) / whole;
    let band = |down: Fx, height: Fx| Rect {
        pos: bar.pos + vec2(0, down),
        size: vec2(width, height),
    };
    NOTICES.rect(band(Fx::ZERO, bar.size.y), ramp.shade(2));
    NOTICES.rect(band(Fx::ZERO, Fx::ONE), ramp.shade(3));
    NOTICES.rect(band(bar.size.y - 1, Fx::ONE), ramp.shade(1));
}

#[cart]
fn show_gauges(hero: &Hero, clock: u32) {
    let small = Pen::at(0, 0)
        .style(NOTICES)
        .font(Font::SMALL)
        .outline(INK)
        .centered();
    gauge(HEALTH_BAR, hero.health, FULL_HEALTH, RED);
    text!(small.moved(53, 7), "{}", hero.health);
    gauge(WING_BAR, hero.wings, WING_FRAMES, BLUE);
    let rested = (REST_FRAMES - hero.dash.rest.left()) as i32;
    gauge(DASH_BAR, rested, REST_FRAMES as i32, BLUE);
    text!(small.moved(296, 209), "R: DASH");
    let is_urgent = hero.health < FULL_HEALTH / 2 && clock & 16 == 0;
    NOTICES.flash_if(is_urgent).draw(HEART, xy(9, 9));
    NOTICES.draw(FEATHER, xy(9, 20));
    if hero.potion.is_running() {
        NOTICES
            .flash(const { IRON.at(1) })
            .draw(POTION, POTION_ICON);
        let seconds = hero.potion.left().div_ceil(60);
        text!(small.moved(100, 11), "{}", seconds);
    } else {
        NOTICES.draw(POTION, POTION_ICON - xy(0, 2 * is_urgent as i32));
        text!(small.moved(110, 13).color(const { GREEN.at(3) }), "X");
    }
}

#[cart]
fn show_weapon(wand: &Wand) {
    let name = ["STARS", "THORNS", "COMET"][wand.weapon as usize];
    text!(
        Pen::at(5, 209)
            .style(NOTICES)
            .font(Font::SMALL)
            .outline(INK),
        "L: {}",
        name
    );
    gauge(
        SURGE_BAR,
        wand.surge.left() as i32,
        SURGE_FRAMES as i32,
        GREEN,
    );
}

/// Each line is shown only while there is need of it.
#[cart]
fn show_advice(fight: &Fight) {
    let (boss, hero) = (&fight.boss, &fight.world.hero);
    let (life, whole) = life_left(boss);
    let advice = if boss.shriek.is_coming_to(hero.pos()) && hero.dash.close_calls < 2 {
        "R: DASH THROUGH THE SHRIEK"
    } else if boss.crystals.is_ticking() {
        "BREAK THE CRYSTAL GIANT!"
    } else if boss.horn.is_in_use() {
        "FLY ROUND THE HORN, CLOCKWISE"
    } else if boss.scythes.endangers(hero.pos()) {
        "GET OUT OF THE RING"
    } else if life > whole - LESSON {
        boss.by_phase("SHOOT THE GEM ON THE TONGUE", "SHOOT THE QUEEN")
    } else {
        return;
    };
    let pen = Pen::at(160, 207).font(Font::SMALL).style(NOTICES);
    let backing = vec2(pen.measure(advice).x + 8, 9);
    NOTICES.rect(Rect::around(vec2(160, fx(209.5)), backing), INK);
    text!(pen.centered(), "{}", advice);
}

/// What this phase's target has, and what it had.
#[cart]
fn life_left(boss: &Boss) -> (i32, i32) {
    boss.by_phase(
        (boss.weak_spot.life, WEAK_SPOT_VITALS.life),
        (boss.queen.life, QUEEN_VITALS.life),
    )
}

#[cart]
fn show_boss_bar(boss: &Boss) {
    let (life, whole) = life_left(boss);
    gauge(BOSS_BAR, life, whole, boss.by_phase(BLUE, VIOLET));
    let width = |life: i32| (BOSS_BAR.size.x.floor() * life.min(whole) + whole - 1) / whole;
    let draining = Rect {
        pos: BOSS_BAR.pos + xy(width(life), 0),
        size: vec2(
            width(life + boss.lately_lost) - width(life),
            BOSS_BAR.size.y,
        ),
    };
    NOTICES.rect(draining, Color::WHITE);
}

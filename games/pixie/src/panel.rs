//! The gauges, the score, the banners and the arrows at the screen's edge.

use crate::art::colors::{BLUE, GOLD, GREEN, INK, IRON, RED, VIOLET, YELLOW};
use crate::art::geography::SHRINE_FOOT;
use crate::art::heroine::{ARROW, FEATHER, HEART, POTION};
use crate::boss::{Boss, Phase, QUEEN_VITALS, WEAK_SPOT_VITALS};
use crate::effects::in_hue;
use crate::fight::Fight;
use crate::hero::{FULL_HEALTH, Hero, WING_FRAMES};
use crate::land::is_in_hallow;
use crate::layers::FRONT;
use crate::world::{SCREEN, World};
use vblank_kit::prelude::*;

const HEALTH_BAR: Rect = Rect::new(17, 6, 72, 7);
const WING_BAR: Rect = Rect::new(17, 17, 48, 3);
const POTION_ICON: Vec2 = xy(100, 12);
const BOSS_BAR: Rect = Rect::new(70, 213, 180, 5);
/// In place of the advice, and clear of whatever it announces.
const BANNER: Vec2 = xy(160, 198);
/// The arrows go round this, which is below the gauges and above the advice.
const ARROW_TRACK: Rect = Rect::new(12, 34, 296, 160);
/// She is warned when the Hallow's edge is this near.
const EDGE_WARNING: Vec2 = xy(200, 0);

#[cart]
pub fn show(fight: &Fight) {
    let (world, boss) = (&fight.world, &fight.boss);
    show_gauges(&world.hero, world.clock);
    text!(
        Pen::at(315, 5).right_aligned().outline(INK),
        "{:06}",
        world.score
    );
    if boss.is_fighting() {
        show_boss_bar(boss);
        if !fight.banner_timer.is_running() {
            show_advice(boss, world);
        }
        point_to(boss.rig.head.pos, world, 0);
        if let Some(giant) = boss.crystals.ticking() {
            point_to(giant, world, 4);
        }
    } else if boss.phase == Phase::Absent {
        point_to(SHRINE_FOOT, world, 2);
        if !fight.is_at_shrine() && !fight.banner_timer.is_running() {
            let pen = Pen::at(160, 208).centered().outline(INK);
            text!(pen, "Go to the shrine");
        }
    }
    let left = fight.banner_timer.left() as i32;
    if left > 0 {
        let height = Fx::ratio(left, 8).min(1);
        FRONT.stretch(1, height).draw(fight.banner, BANNER);
    }
}

/// A bar in a frame, filled to `part` of `whole`.
#[cart]
fn gauge(bar: Rect, part: i32, whole: i32, ramp: Ramp) {
    FRONT.rect(bar.grown(2), INK);
    FRONT.border(bar.grown(1), const { GOLD.at(2) });
    let width = (bar.size.x.floor() * part + whole - 1) / whole;
    let band = |down: Fx, height: Fx| Rect {
        pos: bar.pos + vec2(0, down),
        size: vec2(width, height),
    };
    FRONT.rect(band(Fx::ZERO, bar.size.y), ramp.shade(2));
    FRONT.rect(band(Fx::ZERO, Fx::ONE), ramp.shade(3));
    FRONT.rect(band(bar.size.y - 1, Fx::ONE), ramp.shade(1));
}

#[cart]
fn show_gauges(hero: &Hero, clock: u32) {
    let small = Pen::at(0, 0).font(Font::SMALL).outline(INK).centered();
    gauge(HEALTH_BAR, hero.health, FULL_HEALTH, RED);
    text!(small.moved(53, 7), "{}", hero.health);
    gauge(WING_BAR, hero.wings, WING_FRAMES, BLUE);
    let is_urgent = hero.health < FULL_HEALTH / 2 && clock & 16 == 0;
    FRONT.flash_if(is_urgent).draw(HEART, xy(9, 9));
    FRONT.draw(FEATHER, xy(9, 20));
    if hero.potion.is_running() {
        FRONT.flash(const { IRON.at(1) }).draw(POTION, POTION_ICON);
        let seconds = hero.potion.left().div_ceil(60);
        text!(small.moved(100, 11), "{}", seconds);
    } else {
        FRONT.draw(POTION, POTION_ICON - xy(0, 2 * is_urgent as i32));
        text!(small.moved(110, 13).color(const { GREEN.at(3) }), "X");
    }
}

#[cart]
fn show_advice(boss: &Boss, world: &World) {
    let pen = Pen::at(160, 204).font(Font::SMALL).centered().outline(INK);
    let alarm = pen.color(if world.clock & 16 == 0 {
        const { YELLOW.at(2) }
    } else {
        const { RED.at(3) }
    });
    let hero = world.hero.pos();
    if !is_in_hallow(hero - EDGE_WARNING) || !is_in_hallow(hero + EDGE_WARNING) {
        text!(alarm, "TURN BACK: SHE WILL NOT LEAVE THE HALLOW");
    } else if boss.crystals.ticking().is_some() {
        text!(alarm, "BREAK THE CRYSTAL GIANT!");
    } else if boss.horn.is_in_use() {
        text!(pen, "FLY ROUND THE HORN, CLOCKWISE");
    } else if boss.scythes.is_in_use() {
        text!(pen, "GET OUT OF THE RING");
    } else if boss.phase == Phase::First {
        text!(pen, "SHOOT THE GEM ON THE TONGUE");
    } else {
        text!(pen, "SHOOT THE QUEEN");
    }
}

#[cart]
fn show_boss_bar(boss: &Boss) {
    if boss.phase == Phase::First {
        gauge(BOSS_BAR, boss.weak_spot.life, WEAK_SPOT_VITALS.life, VIOLET);
    } else {
        gauge(BOSS_BAR, boss.queen.life, QUEEN_VITALS.life, YELLOW);
    }
}

/// An arrow at the screen's edge, if a place is beyond it.
#[cart]
fn point_to(place: Vec2, world: &World, hue: u32) {
    let place = world.camera.to_screen(place);
    if !SCREEN.grown(16).contains(place) {
        let pos = ARROW_TRACK.clamp(place);
        in_hue(FRONT, hue)
            .rotate(pos.angle_to(place))
            .draw(ARROW, pos);
    }
}

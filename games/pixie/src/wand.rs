//! The heroine's wand, which shoots stars in eight directions.

use crate::art::heroine::STAR;
use crate::land::is_solid;
use crate::layers::HEROINE;
use crate::sounds::{HIT, SHOOT};
use crate::vitals::Vitals;
use crate::world::World;
use vblank_kit::prelude::*;

const DAMAGE: i32 = 64;
/// The speed that a star gives to something that resists no knockback.
const PUSH: i32 = 2;
const RELOAD_FRAMES: u32 = 8;
const SPEED: i32 = 8;
const RADIUS: i32 = 5;
const LIFETIME: u32 = 26;
const LENGTH: i32 = 10;
/// In choosing a target, a pixel by which a star would miss counts as this many of distance.
const MISS_WEIGHT: i32 = 4;

#[derive(Data, Clone, Copy)]
struct Star {
    motion: Motion,
    age: u32,
}

/// A direction to shoot in, and how poor a choice it is.
#[derive(Data, Clone, Copy)]
struct Sighting {
    aim: Angle,
    cost: Fx,
}

#[derive(Data, Default)]
pub struct Wand {
    /// Where it points, while it is in use.
    pub aim: Option<Angle>,
    reload: Timer,
    /// The best target of the last frame.
    best: Option<Sighting>,
    stars: Pool<Star, 4>,
}

#[cart]
fn nearest_of_eight(direction: Vec2) -> Angle {
    Angle::turns(direction.angle().sector(8) as i32, 8)
}

#[cart]
impl Wand {
    pub fn show(&self) {
        for star in &self.stars {
            let style = HEROINE.rotate(star.motion.vel.angle());
            style.draw(STAR.tag("fly").at(star.age), star.motion.pos);
        }
    }
}

#[cart]
impl World {
    /// B shoots at the likeliest target, and Y where the pad points.
    pub fn use_wand(&mut self, held: Pad) {
        let wand = &mut self.wand;
        let pointed = if held.direction() != Vec2::ZERO {
            nearest_of_eight(held.direction())
        } else if self.hero.faces_left {
            Angle::LEFT
        } else {
            Angle::RIGHT
        };
        let sighted = wand.best.take().map_or(pointed, |best| best.aim);
        wand.aim = if held.held(Button::Y) {
            Some(pointed)
        } else {
            held.held(Button::B).then_some(sighted)
        };
        wand.reload.tick();
        if let Some(aim) = wand.aim
            && !wand.reload.is_running()
        {
            let motion = Flight::new(self.hero.pos(), aim, SPEED)
                .ahead(LENGTH)
                .motion();
            wand.stars.push(Star { motion, age: 0 });
            wand.reload.start(RELOAD_FRAMES);
            play(SHOOT);
        }
    }

    pub fn move_stars(&mut self) {
        self.wand.stars.retain(|star| {
            star.motion.advance();
            star.age += 1;
            star.age < LIFETIME && !is_solid(star.motion.pos)
        });
    }

    /// Lays something open to the wand for this frame, and gives the knockback of any star that
    /// hits it. The wand prefers it as if it were `lure` pixels nearer.
    pub fn expose(&mut self, target: Circle, vitals: &mut Vitals, lure: i32) -> Vec2 {
        self.sight(target, lure);
        vitals.recover();
        let hits = |star: &Star| Circle::new(star.motion.pos, RADIUS).hits(target);
        let Some(index) = self.wand.stars.iter().position(hits) else {
            return Vec2::ZERO;
        };
        let star = self.wand.stars.remove(index).motion;
        let lost = vitals.suffer(DAMAGE);
        self.effects
            .number(star.pos - xy(0, 10), lost, Color::WHITE);
        self.effects.confetti(star.pos, 1);
        play(HIT);
        vitals.knockback(star.vel * PUSH / SPEED)
    }

    fn sight(&mut self, target: Circle, lure: i32) {
        let offset = target.center - self.hero.pos();
        let aim = nearest_of_eight(offset);
        let along = aim.direction();
        let miss = (along.perpendicular().dot(offset).abs() - target.radius).max(0);
        let cost = along.dot(offset) + miss * MISS_WEIGHT - lure;
        if self.wand.best.is_none_or(|best| cost < best.cost) {
            self.wand.best = Some(Sighting { aim, cost });
        }
    }
}

//! Hisami's shots. They pierce, so nothing uses them up: a target asks what is passing through it.

use crate::art::bullets::{HYPER_SHOT, VINE_SHOT};
use crate::art::colors::RAVEN;
use crate::art::effects::SPARK;
use crate::layers::{ENEMIES, SHOTS};
use crate::sounds::{HIT, SHOOT};
use crate::world::World;
use vblank_kit::prelude::*;

/// She fires, and a target can be hit, once in this many frames.
pub const BEAT: u32 = 4;

/// A vine flies its own length in a beat.
const VINE_SPEED: i32 = 8;
const VINE_REACH: Vec2 = xy(13, 16);

const PETALS: i32 = 7;
const PETAL_GAP: Angle = Angle::degrees(13.0);
const PETAL_SPEED: i32 = 9;
const PETAL_REACH: i32 = 10;
const PETAL_FIELD: Rect = Rect::new(-24, -24, 264, 272);

/// A hit from nearer than this shakes out another heart.
const POINT_BLANK: i32 = 72;
const HIT_POINTS: u32 = 10;

const CHIPS: Burst = Burst {
    count: 2,
    speed: (fx(2.0), fx(4.0)),
    life: (8, 14),
    ..Burst::SPARKS
};

#[derive(Data, Clone, Copy)]
struct Petal {
    motion: Motion,
    angle: Angle,
}

#[derive(Data, Default)]
pub struct Shots {
    vines: Pool<Vec2, 8>,
    petals: Pool<Petal, 64>,
}

#[cart]
impl Shots {
    pub fn fire(&mut self, from: Vec2, is_hyper: bool, clock: u32) {
        if !clock.is_multiple_of(BEAT) {
            return;
        }
        play(SHOOT);
        if is_hyper {
            let sway = Angle::degrees(6.0) * Angle::turns((clock % 40) as i32, 40).sin();
            let aim = Flight::new(from, Angle::UP + sway, PETAL_SPEED);
            aim.spread(PETALS, PETAL_GAP, |shot| {
                self.petals.push(Petal {
                    motion: shot.ahead(12).motion(),
                    angle: shot.angle,
                })
            });
        } else {
            self.vines.push(from - xy(0, 12));
        }
    }

    pub fn update(&mut self) {
        self.vines.retain(|vine| {
            vine.y -= VINE_SPEED;
            vine.y > -VINE_REACH.y
        });
        self.petals.retain(|petal| {
            petal.motion.advance();
            PETAL_FIELD.contains(petal.motion.pos)
        });
    }

    /// The damage that the shots now touching a target do: 1 for a vine, and 2 or 3 for petals.
    #[budget(4_000)]
    fn damage_to(&self, target: Circle) -> i32 {
        let reach = target.radius + PETAL_REACH;
        let petals = self
            .petals
            .iter()
            .filter(|petal| petal.motion.pos.near(target.center, reach))
            .count();
        if petals > 0 {
            return if petals > 3 { 3 } else { 2 };
        }
        let band = Rect::around(target.center, VINE_REACH * 2).grown(target.radius);
        self.vines.iter().any(|vine| band.contains(*vine)) as i32
    }

    pub fn show(&self) {
        let style = SHOTS.translucent();
        for vine in &self.vines {
            style.draw(VINE_SHOT, *vine);
        }
        for petal in &self.petals {
            style.rotate(petal.angle).draw(HYPER_SHOT, petal.motion.pos);
        }
    }
}

#[cart]
impl World {
    /// Lets the shots hit a target, which scores and sheds hearts. Gives the damage, or 0.
    pub fn strike(&mut self, target: Circle) -> i32 {
        if !self.clock.is_multiple_of(BEAT) || target.center.y < 0 {
            return 0;
        }
        let damage = self.shots.damage_to(target);
        if damage > 0 {
            let is_close = self.hero.pos.near(target.center, POINT_BLANK);
            self.shed(target.center, 1 + is_close as i32 + (damage > 1) as i32);
            self.tally.earn(HIT_POINTS * damage as u32);
            self.effects.emit(target.center, CHIPS, SPARK);
            play(HIT);
        }
        damage
    }
}

/// Draws an enemy. One that has just been hit is jolted, and only a little lighter, because a
/// white flash on every beat would strobe.
#[cart]
pub fn show_target(image: Image, pos: Vec2, flinch: Timer) {
    let jolted = pos - xy(0, flinch.left() as i32 / 3);
    ENEMIES.draw(image, jolted);
    if flinch.left() > BEAT / 2 {
        ENEMIES
            .additive()
            .flash(const { RAVEN.at(1) })
            .draw(image, jolted);
    }
}

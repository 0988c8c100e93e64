//! The heroine's wand, which has three weapons and shoots in eight directions.

use crate::art::heroine::{ORB, SHOTS};
use crate::land::is_solid;
use crate::layers::SPELLS;
use crate::sounds::{COMET, CURSOR, HIT, SCATTER, SHOOT};
use crate::vitals::Vitals;
use crate::world::World;
use vblank_kit::prelude::*;

/// The speed that a shot gives to something that resists no knockback.
const PUSH: i32 = 2;
const SPEED: i32 = 8;
const LENGTH: i32 = 10;
const THORNS: i32 = 5;
const THORN_GAP: Angle = Angle::degrees(7.0);
const CHARGING_FRAMES: i32 = 64;
/// After a close call, shots do half as much again for this long.
pub const SURGE_FRAMES: u32 = 120;
/// In choosing a target, a pixel by which a shot would miss counts as this many of distance.
const MISS_WEIGHT: i32 = 4;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Weapon {
    /// Steady and far, but armour takes a third of each.
    #[default]
    Stars,
    /// The most harm, but only from within reach of the head.
    Thorns,
    /// It passes through minions, but slows her as it charges, and a dash spills the charge.
    Comet,
}

#[derive(Data, Clone, Copy)]
struct Figures {
    damage: i32,
    radius: i32,
    reload_frames: u32,
    lifetime: u32,
}

/// In the order of `Weapon`.
const FIGURES: [Figures; 3] = [
    Figures {
        damage: 64,
        radius: 5,
        reload_frames: 10,
        lifetime: 26,
    },
    Figures {
        damage: 56,
        radius: 4,
        reload_frames: 26,
        lifetime: 8,
    },
    Figures {
        damage: 260,
        radius: 9,
        reload_frames: 0,
        lifetime: 36,
    },
];

#[derive(Data, Clone, Copy)]
struct Shot {
    motion: Motion,
    weapon: Weapon,
    damage: i32,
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
    pub weapon: Weapon,
    /// Where it points, while it is in use.
    pub aim: Option<Angle>,
    reload: Timer,
    /// The frames for which a comet has gathered.
    pub charge: i32,
    pub surge: Timer,
    /// The best target of the last frame.
    best: Option<Sighting>,
    shots: Pool<Shot, 9>,
}

#[cart]
fn nearest_of_eight(direction: Vec2) -> Angle {
    Angle::turns(direction.angle().sector(8) as i32, 8)
}

#[cart]
impl Wand {
    pub fn change_weapon(&mut self) {
        self.weapon = match self.weapon {
            Weapon::Stars => Weapon::Thorns,
            Weapon::Thorns => Weapon::Comet,
            Weapon::Comet => Weapon::Stars,
        };
        self.charge = 0;
        play(CURSOR);
    }

    fn fire(&mut self, flight: Flight) {
        let (weapon, figures) = (self.weapon, FIGURES[self.weapon as usize]);
        let damage = figures.damage * (2 + self.surge.is_running() as i32) / 2;
        let count = if weapon == Weapon::Thorns { THORNS } else { 1 };
        flight.spread(count, THORN_GAP, |flight| {
            let motion = flight.ahead(LENGTH).motion();
            self.shots.push(Shot {
                motion,
                weapon,
                damage,
                age: 0,
            })
        });
        self.reload.start(figures.reload_frames);
        self.charge = 0;
        match weapon {
            Weapon::Stars => play(SHOOT),
            Weapon::Thorns => play(SCATTER),
            Weapon::Comet => play(COMET),
        }
    }

    pub fn show(&self, hero: Vec2) {
        for shot in &self.shots {
            let is_surging = shot.damage > FIGURES[shot.weapon as usize].damage;
            let size = if is_surging { fx(1.5) } else { Fx::ONE };
            let style = SPELLS.scale(size).rotate(shot.motion.vel.angle());
            style.draw(SHOTS.frame(shot.weapon as usize), shot.motion.pos);
        }
        if let Some(aim) = self.aim
            && self.charge > 0
        {
            let style = SPELLS.scale(Fx::ratio(self.charge, CHARGING_FRAMES));
            style.draw(ORB, hero + Vec2::polar(aim, LENGTH + 8));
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
        wand.aim = if self.hero.dash.is_moving() {
            None
        } else if held.held(Button::Y) {
            Some(pointed)
        } else {
            held.held(Button::B).then_some(sighted)
        };
        wand.reload.tick();
        wand.surge.tick();
        let Some(aim) = wand.aim else {
            wand.charge = 0;
            return;
        };
        let is_ready = if wand.weapon == Weapon::Comet {
            wand.charge += 1;
            wand.charge >= CHARGING_FRAMES
        } else {
            !wand.reload.is_running()
        };
        if is_ready {
            wand.fire(Flight::new(self.hero.pos(), aim, SPEED));
        }
    }

    pub fn move_shots(&mut self) {
        self.wand.shots.retain(|shot| {
            shot.motion.advance();
            shot.age += 1;
            shot.age < FIGURES[shot.weapon as usize].lifetime && !is_solid(shot.motion.pos)
        });
    }

    /// Lays something open to the wand for this frame, and gives the knockback of the shots that
    /// hit it. The wand prefers it as if it were `lure` pixels nearer.
    pub fn expose(&mut self, target: Circle, vitals: &mut Vitals, lure: i32) -> Vec2 {
        self.sight(target, lure);
        vitals.recover();
        let mut blow = Vec2::ZERO;
        self.wand.shots.retain(|shot| {
            let pierces = shot.weapon == Weapon::Comet;
            let body = Circle::new(shot.motion.pos, FIGURES[shot.weapon as usize].radius);
            if !body.hits(target) || (pierces && !vitals.admit_comet()) {
                return true;
            }
            vitals.suffer(shot.damage);
            blow = shot.motion.vel;
            pierces
        });
        if blow == Vec2::ZERO {
            return blow;
        }
        self.effects.chips(target.center - blow, 1);
        play(HIT);
        vitals.knockback(blow * PUSH / SPEED)
    }

    fn sight(&mut self, target: Circle, lure: i32) {
        let offset = target.center - self.hero.pos();
        let aim = nearest_of_eight(offset);
        let along = aim.direction();
        let miss = (along.perpendicular().dot(offset).abs() - target.radius).max(0);
        // No minion can stand in a comet's way, so it is the less distracted by them.
        let keenness = if self.wand.weapon == Weapon::Comet {
            3
        } else {
            1
        };
        let cost = along.dot(offset) + miss * MISS_WEIGHT - lure * keenness;
        if self.wand.best.is_none_or(|best| cost < best.cost) {
            self.wand.best = Some(Sighting { aim, cost });
        }
    }
}

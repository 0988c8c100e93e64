//! The arena, and everything in it but the foe.

use crate::arena::ARENA;
use crate::art::{hero::BOLT, magic::HERO_DUST, magic::HERO_FLARES};
use crate::audio;
use crate::element::{Element, School};
use crate::flare::Flares;
use crate::hero::Hero;
use crate::shot::{Missile, Shots};
use vblank_kit::prelude::*;
use vblank_kit::shooter::Quarry;

const BOLT_SPEED: i32 = 6;
const BOLT_DAMAGE: u32 = 1;
const SWORD_DAMAGE: u32 = 5;
const CHARGED_SWORD_DAMAGE: u32 = 15;
const POINTS_PER_DAMAGE: u32 = 10;
/// How long everything stands still when a sword or a body strikes.
const HIT_STOP_FRAMES: u32 = 3;

const CHIPS: Burst = Burst {
    count: 3,
    life: (8, 14),
    ..Burst::SPARKS
};
const SHOWER: Burst = Burst {
    count: 14,
    speed: (fx(1.0), fx(4.0)),
    life: (16, 32),
    ..Burst::SPARKS
};
const TRAIL: Burst = Burst {
    count: 1,
    speed: (fx(0.2), fx(1.5)),
    life: (20, 36),
    ..Burst::SPARKS
};

#[derive(Data, Default)]
pub struct World {
    #[watch("score")]
    pub score: u32,
    #[watch("element")]
    pub element: Element,
    /// How many wizards have fallen. Each makes the others' shots faster.
    pub rank: u32,
    pub hero: Hero,
    pub bolts: Pool<Flight, 16>,
    pub shots: Shots,
    pub dust: Particles<Sheet, 96>,
    pub flares: Flares,
    pub hit_stop: HitStop,
    pub camera: Camera,
    pub dice: Rng,
}

#[cart]
impl World {
    pub fn school(&self) -> &'static School {
        self.element.school()
    }

    /// Empties the arena, and puts a rested hero in it.
    pub fn reset(&mut self) {
        self.hero = Hero::new();
        self.bolts.clear();
        self.shots.clear();
        self.dust.clear();
        self.flares.clear();
        self.hit_stop = HitStop::default();
    }

    /// Moves everything on by a frame. The hero aims at `foe`.
    pub fn update(&mut self, input: Pad, foe: Vec2) {
        if self.hero.update(input, foe) {
            let bolt = Flight::new(self.hero.pos, self.hero.facing, BOLT_SPEED);
            self.bolts.push(bolt.ahead(4));
            play(audio::SHOOT);
        }
        self.bolts.retain(|bolt| {
            bolt.advance();
            ARENA.contains(bolt.pos)
        });
        if self.hero.is_striking() {
            self.parry(foe);
        }
        self.move_shots();
        self.dust.update();
        self.flares.update();
        self.camera.update();
    }

    /// Sends back, as bolts, the shots that the sword meets.
    fn parry(&mut self, foe: Vec2) {
        let sweep = self.hero.sweep();
        self.shots.burst(|shot| {
            let is_met = shot.hitbox().hits(sweep);
            if is_met {
                self.bolts.push(Flight::aimed(shot.pos, foe, BOLT_SPEED));
                play(audio::GLANCE);
            }
            is_met
        });
    }

    fn move_shots(&mut self) {
        let hero = Quarry::new(self.hero.hitbox(), 0).shielded(!self.hero.can_be_hurt());
        if self.shots.advance(hero) {
            self.hurt_hero();
        }
    }

    pub fn launch(&mut self, flight: Flight, missile: Missile) {
        let haste = flight.speed * self.rank as i32 / 16;
        self.shots
            .fire(flight.with_speed(flight.speed + haste), missile);
    }

    /// Bursts every shot where it is.
    pub fn dispel(&mut self) {
        self.shots.burst(|_| true);
    }

    /// Hurts the hero if she is in a foe's hit box.
    pub fn trample(&mut self, hitbox: Rect) {
        if self.hero.can_be_hurt() && self.hero.hitbox().hits(hitbox) {
            self.hurt_hero();
            self.hit_stop.hold(2 * HIT_STOP_FRAMES);
        }
    }

    /// Charges the hero's sword if she is dodging through the ball.
    pub fn reward_daring(&mut self, ball: Rect) {
        if self.hero.is_dodging() && !self.hero.is_charged && self.hero.hitbox().hits(ball) {
            self.hero.is_charged = true;
            self.flares.light(HERO_FLARES.tag("shock"), self.hero.pos);
            play(audio::CHARGE);
        }
    }

    fn hurt_hero(&mut self) {
        self.hero.lose_heart();
        self.dust.emit(self.hero.pos, SHOWER, HERO_DUST);
        self.camera.shake(4, 16);
        play(audio::OUCH);
    }

    /// Spends the hero's attacks that reach a foe's hit box, and gives the life that they take from
    /// it. They glance off a foe that is not open.
    pub fn strike(&mut self, hitbox: Rect, is_open: bool, life: u32) -> u32 {
        let mut damage = 0;
        let mut wound = hitbox.clamp(self.hero.pos);
        self.bolts.strike(
            &mut [hitbox],
            // The way that it has just come.
            |bolt, hitbox| {
                Rect::around(bolt.pos, Vec2::ZERO)
                    .swept(-bolt.vel())
                    .hits(*hitbox)
            },
            |bolt, _| {
                damage += BOLT_DAMAGE;
                wound = bolt.pos;
            },
        );
        let is_cut = self.hero.is_striking() && self.hero.sweep().hits(hitbox);
        if damage == 0 && !is_cut {
            return 0;
        }
        if !is_open {
            self.dust.emit(wound, CHIPS, HERO_DUST);
            play(audio::GLANCE);
            return 0;
        }
        let dust = self.school().dust;
        self.dust.emit(wound, CHIPS, dust);
        if is_cut {
            damage += self.cleave(wound);
        } else {
            play(audio::HIT);
        }
        let taken = damage.min(life);
        self.score += taken * POINTS_PER_DAMAGE;
        if is_cut && taken < life {
            self.hit_stop.hold(HIT_STOP_FRAMES);
        }
        taken
    }

    /// Lands a blow with the sword, and gives its damage.
    fn cleave(&mut self, wound: Vec2) -> u32 {
        play(audio::CLEAVE);
        if !self.hero.is_charged {
            self.camera.shake(2, 6);
            return SWORD_DAMAGE;
        }
        self.hero.is_charged = false;
        self.flares.light(HERO_FLARES.tag("shock"), wound);
        self.camera.shake(4, 14);
        CHARGED_SWORD_DAMAGE
    }

    /// Throws out a ring and a shower of the element.
    pub fn shock(&mut self, pos: Vec2) {
        let ring = self.school().flares.shock;
        self.flares.light(ring, pos);
        self.shower(pos);
    }

    /// Throws out a shower of the element's dust.
    pub fn shower(&mut self, pos: Vec2) {
        let dust = self.school().dust;
        self.dust.emit(pos, SHOWER, dust);
    }

    /// Leaves one speck of it.
    pub fn speck(&mut self, pos: Vec2) {
        let dust = self.school().dust;
        self.dust.emit(pos, TRAIL, dust);
    }

    pub fn show(&self, clock: u32) {
        Viewport::WORLD.look_from(self.camera.origin());
        let air = Style::WORLD.priority(3);
        for bolt in &self.bolts {
            air.rotate(bolt.angle).draw(BOLT, bolt.pos);
        }
        for speck in self.dust.iter() {
            air.draw(speck.look.frame(speck.stage(4)), speck.pos);
        }
        self.flares.show(air);
        self.hero.show(clock);
        self.shots.show();
    }
}

/// A foe's white flash when it is hurt. It rests between flashes, so that steady fire cannot strobe.
#[derive(Data, Clone, Copy, Default)]
pub struct Wince(Timer);

const WINCE_PERIOD: u32 = 24;

#[cart]
impl Wince {
    pub fn update(&mut self, is_hurt: bool) {
        self.0.tick();
        if is_hurt && !self.0.is_running() {
            self.0.start(WINCE_PERIOD);
        }
    }

    pub fn is_flashing(self) -> bool {
        self.0.left() > WINCE_PERIOD - 4
    }
}

//! The arena, and everything in it but the foe.

use crate::arena::ABOVE_STATUS;
use crate::art::colors::STONE;
use crate::art::{hero::BOLT, magic::HERO_DUST, magic::HERO_FLARES};
use crate::audio;
use crate::bolt::Bolt;
use crate::element::{Element, School};
use crate::flare::Flares;
use crate::ground::{Fixture, Ground};
use crate::hero::Hero;
use crate::shot::{Missile, Shots};
use crate::spot::{Eruption, Spot};
use crate::sweep::{Force, Sweep};
use vblank_kit::prelude::*;
use vblank_kit::shooter::Quarry;

const HEARTS: u32 = 5;
const GENTLE_HEARTS: u32 = 8;
/// A charged blow counts as this many.
const CHARGED_BLOWS: u32 = 3;
const PROP_DAMAGE: u32 = 10;
const POINTS_PER_DAMAGE: u32 = 10;
/// How long everything stands still when a sword or a body strikes.
const HIT_STOP_FRAMES: u32 = 3;
/// How long the element gathers before the first shot of a volley.
const GATHER_FRAMES: u32 = 30;
/// A shot cannot be sent back until it is this far from the foe.
const PARRY_CLEARANCE: i32 = 18;

/// Shots start this far out, so that each can be seen.
const PARTING_RADIUS: i32 = 24;

const AIM_STRAY: Angle = Angle::degrees(6.0);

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

/// What the hero's attacks do to a foe. At 0, they glance off.
#[derive(Data, Clone, Copy)]
pub struct Weakness {
    pub sword: u32,
    pub bolt: u32,
    pub returned_shot: u32,
}

#[derive(Data, Default)]
pub struct World {
    #[watch("score")]
    pub score: u32,
    #[watch("element")]
    pub element: Element,
    /// More hearts, for half the points.
    pub is_gentle: bool,
    /// How many wizards have fallen. Each makes the others' shots faster.
    pub victories: u32,
    pub hero: Hero,
    pub bolts: Pool<Bolt, 24>,
    pub shots: Shots,
    pub spots: Pool<Spot, 32>,
    pub sweeps: Pool<Sweep, 6>,
    pub ground: Ground,
    /// Where a volley is coming from. It glows from before the first shot until the last.
    pub muzzle: Option<Vec2>,
    pub dust: Particles<Sheet, 96>,
    pub flares: Flares,
    pub hit_stop: HitStop,
    pub camera: Camera,
    pub dice: Rng,
}

/// Lights the muzzle, and waits until a volley from there has been fairly warned of.
#[cart]
pub async fn gather(world: &mut World, from: Vec2) {
    world.muzzle = Some(from);
    wait(GATHER_FRAMES).await;
}

#[cart]
impl World {
    pub fn school(&self) -> &'static School {
        self.element.school()
    }

    pub fn full_health(&self) -> u32 {
        if self.is_gentle {
            GENTLE_HEARTS
        } else {
            HEARTS
        }
    }

    /// What some points are worth on this setting.
    pub fn worth(&self, points: u32) -> u32 {
        if self.is_gentle { points / 2 } else { points }
    }

    /// Empties the arena, and puts a rested hero in it.
    pub fn reset(&mut self) {
        self.hero = Hero::new(self.full_health());
        self.dispel();
        self.bolts.clear();
        self.shots.clear();
        self.dust.clear();
        self.flares.clear();
        self.hit_stop = HitStop::default();
    }

    /// Moves everything on by a frame. The hero aims at `foe`.
    pub fn update(&mut self, input: Pad, foe: Vec2, weakness: Weakness) {
        if self.hero.update(input, foe) {
            self.bolts
                .push(Bolt::new(self.hero.pos, foe, weakness.bolt, BOLT));
            play(audio::SHOOT);
        }
        self.ground.update();
        if !self.hero.is_dodging() && self.hero.health > 0 {
            let shove = self.ground.shove(self.hero.hitbox());
            self.hero.step(shove);
        }
        self.bolts.retain(|bolt| bolt.advance());
        if self.hero.is_parrying() {
            self.parry(foe, weakness.returned_shot);
            self.clear_ground(foe);
        }
        self.move_shots();
        self.move_spots();
        self.move_sweeps();
        self.dust.update();
        self.flares.update();
        self.camera.update();
    }

    /// Sends back, as bolts, the shots that the sword meets.
    fn parry(&mut self, foe: Vec2, damage: u32) {
        let reach = self.hero.reach();
        self.shots.burst(|shot| {
            let is_met = shot.hitbox().hits(reach) && !shot.pos.near(foe, PARRY_CLEARANCE);
            if is_met {
                self.bolts.push(Bolt::new(shot.pos, foe, damage, BOLT));
                play(audio::GLANCE);
            }
            is_met
        });
    }

    /// Knocks rocks and rods at the foe, and turns flames into bolts for the quiver.
    fn clear_ground(&mut self, foe: Vec2) {
        let reach = self.hero.surroundings();
        self.ground.props.retain(|prop| {
            let is_met = prop.body().hits(reach);
            if is_met {
                self.bolts
                    .push(Bolt::new(prop.pos, foe, PROP_DAMAGE, prop.image()));
                play(audio::HURL);
            }
            !is_met
        });
        self.spots.retain(|spot| {
            let is_met = spot.kind == Eruption::Flame && spot.touches(reach);
            if is_met {
                self.hero.restock();
                self.dust.emit(spot.pos, CHIPS, HERO_DUST);
                play(audio::GLANCE);
            }
            !is_met
        });
    }

    fn move_shots(&mut self) {
        let hero = Quarry::new(self.hero.hitbox(), 0).shielded(!self.hero.can_be_hurt());
        if self.shots.advance(hero) {
            self.hurt_hero();
        }
    }

    fn move_spots(&mut self) {
        let (body, mut is_touched) = (self.hero.hitbox(), false);
        self.spots.retain(|spot| {
            let lasts = spot.advance();
            is_touched |= lasts && spot.touches(body);
            if !lasts && spot.kind == Eruption::Rockfall {
                self.ground.plant(Fixture::Rock, spot.pos);
            }
            lasts
        });
        if is_touched && self.hero.can_be_hurt() {
            self.hurt_hero();
        }
    }

    fn move_sweeps(&mut self) {
        let body = self.hero.hitbox();
        self.sweeps.retain(|sweep| sweep.advance(body.center));
        if self.sweeps.iter().any(|sweep| sweep.touches(body)) {
            self.reward_daring();
            if self.hero.can_be_hurt() {
                self.hurt_hero();
            }
        }
    }

    /// A shot at the hero from the muzzle, with the sound of firing it.
    pub fn take_aim(&mut self, speed: Fx) -> Flight {
        play(self.school().report);
        let from = self.muzzle.expect("a volley starts with `gather`");
        Flight::aimed(from, self.hero.pos, speed).turned(self.dice.wobble(AIM_STRAY))
    }

    /// Launches a shot from a little way out, clear of its neighbours and of the foe's middle.
    pub fn launch(&mut self, flight: Flight, missile: Missile) {
        let flight = flight.ahead(PARTING_RADIUS);
        let haste = flight.speed * self.victories as i32 / 16;
        self.shots
            .fire(flight.with_speed(flight.speed + haste), missile);
    }

    pub fn erupt(&mut self, kind: Eruption, pos: Vec2) {
        if kind == Eruption::Flame {
            for spot in self.spots.iter_mut() {
                if spot.rekindle(pos) {
                    return;
                }
            }
        }
        self.spots.push(Spot::new(kind, pos));
    }

    /// Starts the element's great attack, which only a roll gets past.
    pub fn surge(&mut self, from: Vec2) {
        let sweep = match self.element {
            Element::Water => {
                let way = self
                    .dice
                    .pick(&[Vec2::RIGHT, Vec2::LEFT, Vec2::DOWN, Vec2::UP]);
                self.ground.flood(way);
                Sweep::tide(way)
            }
            Element::Earth => Sweep::quake(from),
            Element::Fire => Sweep::noose(self.hero.pos),
            Element::Energy => Sweep::overload(self.hero.pos),
        };
        self.sweeps.push(sweep);
        play(audio::ALARM);
    }

    /// Ends all of the foe's magic.
    pub fn dispel(&mut self) {
        self.shots.burst(|_| true);
        self.spots.clear();
        self.sweeps.clear();
        self.ground = Ground::default();
        self.muzzle = None;
    }

    /// Hurts the hero if she is in a foe's hit box.
    pub fn trample(&mut self, hitbox: Rect) {
        if self.hero.can_be_hurt() && self.hero.hitbox().hits(hitbox) {
            self.hurt_hero();
            self.hit_stop.hold(2 * HIT_STOP_FRAMES);
        }
    }

    /// Charges the sword of a hero who is in harm's way, if she is rolling through it.
    pub fn reward_daring(&mut self) {
        if self.hero.is_dodging() && !self.hero.is_charged {
            self.hero.is_charged = true;
            self.hero.has_dared = true;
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
    /// it. They glance off a foe that has no weakness just now.
    pub fn strike(&mut self, hitbox: Rect, weakness: Option<Weakness>, life: u32) -> u32 {
        let is_cut = self.hero.is_striking() && self.hero.reach().hits(hitbox);
        let (mut damage, mut is_met) = (0, is_cut);
        let mut wound = hitbox.clamp(self.hero.pos);
        self.bolts.retain(|bolt| {
            let has_met = bolt.has_met(hitbox);
            if has_met {
                damage += bolt.damage;
                wound = bolt.flight.pos;
                is_met = true;
            }
            !has_met
        });
        if !is_met {
            return 0;
        }
        let Some(weakness) = weakness.filter(|_| damage > 0 || is_cut) else {
            self.dust.emit(wound, CHIPS, HERO_DUST);
            play(audio::GLANCE);
            return 0;
        };
        let dust = self.school().dust;
        self.dust.emit(wound, CHIPS, dust);
        if is_cut {
            damage += weakness.sword * self.cleave(wound);
        } else if damage >= PROP_DAMAGE {
            self.shock(wound);
            play(audio::THUD);
        } else {
            play(audio::HIT);
        }
        let taken = damage.min(life);
        self.score += self.worth(taken * POINTS_PER_DAMAGE);
        if is_cut && taken < life {
            self.hit_stop.hold(HIT_STOP_FRAMES);
        }
        taken
    }

    /// Lands a blow with the sword, and gives the number that it counts as.
    fn cleave(&mut self, wound: Vec2) -> u32 {
        play(audio::CLEAVE);
        self.hero.restock();
        if !self.hero.is_charged {
            self.camera.shake(1, 5);
            return 1;
        }
        self.hero.is_charged = false;
        self.flares.light(HERO_FLARES.tag("shock"), wound);
        self.camera.shake(4, 14);
        CHARGED_BLOWS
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
        let is_arcing = self.sweeps.iter().any(|sweep| sweep.kind == Force::Arc);
        let air = Style::WORLD.priority(3).clip(ABOVE_STATUS);
        for speck in self.dust.iter() {
            air.draw(speck.look.frame(speck.stage(4)), speck.pos);
        }
        self.ground.show(is_arcing);
        for bolt in &self.bolts {
            bolt.show(air);
        }
        self.flares.show(air);
        if let Some(muzzle) = self.muzzle {
            air.draw(self.school().flares.gather.at(clock), muzzle);
        }
        for sweep in &self.sweeps {
            sweep.show();
        }
        // A line or a ring can be read with a piece hidden, so spots go over them.
        for spot in &self.spots {
            spot.show(self.hero.pos);
        }
        self.hero.show(clock);
        self.shots.show();
    }
}

/// A foe's glow when it is hurt. It rests between glows, so that steady blows cannot strobe.
#[derive(Data, Clone, Copy, Default)]
pub struct Wince(Timer);

const WINCE_PERIOD: u32 = 20;
const WINCE_FRAMES: u32 = 4;

#[cart]
impl Wince {
    pub fn update(&mut self, is_hurt: bool) {
        self.0.tick();
        if is_hurt && !self.0.is_running() {
            self.0.start(WINCE_PERIOD);
        }
    }

    pub fn is_showing(self) -> bool {
        self.0.left() > WINCE_PERIOD - WINCE_FRAMES
    }

    /// Draws a foe, lit but with its features kept if it has just been hurt.
    pub fn draw(self, style: Style, image: Image, pos: Vec2) {
        style.draw(image, pos);
        if self.is_showing() {
            style
                .flash(const { STONE.at(1) })
                .additive()
                .draw(image, pos);
        }
    }
}

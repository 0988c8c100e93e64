//! Pixie Chompers, which come in bursts, hover round the heroine and shoot badly.

use super::crowd::overlap;
use super::lasers::{Lasers, laser};
use crate::art::attacks::LASER;
use crate::art::minions::CHOMPER;
use crate::art::signs::GLINT;
use crate::layers::DANGERS;
use crate::sounds::{HATCH, POP, ZAP};
use crate::vitals::Vitals;
use crate::world::{World, sway};
use vblank_kit::prelude::*;
use vblank_kit::shooter::Leg;

const VITALS: Vitals = Vitals::new(480, 10, 60);
const CONTACT_DAMAGE: i32 = 80;
const LASER_DAMAGE: u8 = 100;
const SHOT: &[Leg] = &laser(LASER, LASER_DAMAGE);
const RADIUS: i32 = 7;
const POINTS: u32 = 50;
const MOST_CHOMPERS: usize = 4;
/// 0.95 seconds.
const SPAWN_FRAMES: u32 = 57;

/// It grows for this long, and does not bite until it has been in sight for as long.
const GROWING_FRAMES: u32 = 30;
const HOVER_DISTANCE: i32 = 84;
/// Each takes its own direction from the heroine, and one in which the wand can point.
const STATIONS: [Angle; MOST_CHOMPERS] = [
    Angle::degrees(-135.0),
    Angle::degrees(-45.0),
    Angle::degrees(-172.0),
    Angle::degrees(-8.0),
];
/// A little more than its width.
const SPACING: i32 = 34;
const PARTING_PASSES: u32 = 2;
const TOP_SPEED: Fx = fx(0.8);
const THRUST: Fx = fx(0.04);
/// Its jaws glow for this long before it fires.
const WARNING_FRAMES: u32 = 36;
const LASER_SPEED: Fx = fx(1.8);
const WORST_AIM: Angle = Angle::degrees(28.0);

#[derive(Data, Clone, Copy)]
struct Chomper {
    motion: Motion,
    vitals: Vitals,
    /// The direction from the heroine in which it likes to hover.
    station: Angle,
    reload: Timer,
    age: u32,
    frames_in_sight: u32,
}

#[derive(Data, Default)]
pub struct Brood {
    live: Pool<Chomper, MOST_CHOMPERS>,
    /// Runs until the next is due.
    timer: Timer,
    /// How many of this burst are still to come.
    left: u32,
}

#[cart]
impl Chomper {
    fn update(&mut self, world: &mut World, lasers: &mut Lasers) {
        let hero = world.hero.pos();
        self.age += 1;
        let bob = vec2(0, sway(self.age, 110) * 14);
        let goal = hero + Vec2::polar(self.station, HOVER_DISTANCE) + bob;
        let wanted = ((goal - self.motion.pos) / 24).limited(TOP_SPEED);
        self.motion.vel = self.motion.vel.toward(wanted, THRUST);
        self.motion.advance();

        let body = Circle::new(self.motion.pos, RADIUS);
        self.motion.vel += world.expose(body, &mut self.vitals, 0);
        if world.is_in_sight(body.center) {
            self.frames_in_sight += 1;
        } else if self.reload.left() <= WARNING_FRAMES {
            // It fires only after a warning that could be seen.
            self.reload.start(WARNING_FRAMES + 1);
        }
        if self.frames_in_sight > GROWING_FRAMES {
            world.threaten(body, CONTACT_DAMAGE);
        }
        if self.reload.tick() {
            let shot = Flight::aimed(body.center, hero, LASER_SPEED);
            lasers.fire(shot.turned(world.dice.wobble(WORST_AIM)), SHOT);
            self.reload.start(world.dice.range(200..380));
            play(ZAP);
        }
    }
}

#[cart]
impl Brood {
    /// Plans the next burst, for after a `delay` and her own wait.
    pub fn rest(&mut self, world: &mut World, is_second_phase: bool, delay: u32) {
        let (frames, count) = if is_second_phase {
            (world.dice.range(30..=120), world.dice.range(6..=10))
        } else {
            (world.dice.range(60..=180), world.dice.range(4..=8))
        };
        self.timer.start(delay + frames);
        self.left = count;
    }

    pub fn breed(&mut self, world: &mut World, queen: Vec2, is_second_phase: bool) {
        if !self.timer.tick() {
            return;
        }
        if self.live.len() < world.mode.pick(3, MOST_CHOMPERS) {
            let station = self.vacant_station();
            self.live.push(Chomper {
                motion: Flight::new(queen, station, 2).motion(),
                vitals: VITALS,
                station,
                reload: Timer::new(world.dice.range(120..300)),
                age: 0,
                frames_in_sight: 0,
            });
            play(HATCH);
        }
        self.left -= 1;
        if self.left == 0 {
            self.rest(world, is_second_phase, 0);
        } else {
            self.timer.start(SPAWN_FRAMES);
        }
    }

    pub fn count(&self) -> i32 {
        self.live.len() as i32
    }

    fn vacant_station(&self) -> Angle {
        for station in STATIONS {
            if self.live.iter().all(|chomper| chomper.station != station) {
                return station;
            }
        }
        Angle::UP
    }

    /// Pushes apart each pair that is too close. A hatchling makes room for itself gradually.
    fn part(&mut self) {
        for later in 1..self.live.len() {
            for earlier in 0..later {
                let (one, other) = (&self.live[earlier], &self.live[later]);
                let spacing = (one.age.min(other.age) * 2).min(SPACING as u32) as i32;
                if let Some(push) = overlap(one.motion.pos, other.motion.pos, spacing) {
                    self.live[earlier].motion.pos -= push / 2;
                    self.live[later].motion.pos += push / 2;
                }
            }
        }
    }

    pub fn update(&mut self, world: &mut World, lasers: &mut Lasers) {
        self.live.retain(|chomper| {
            chomper.update(world, lasers);
            if !chomper.vitals.is_alive() {
                world.score += POINTS;
                world.effects.chips(chomper.motion.pos, 8);
                world.effects.smoke(chomper.motion.pos);
                if world.dice.one_in(2) {
                    world.drop_heart(chomper.motion.pos);
                }
                play(POP);
            }
            chomper.vitals.is_alive()
        });
        for _ in 0..PARTING_PASSES {
            self.part();
        }
    }

    pub fn show(&self, hero: Vec2) {
        for chomper in &self.live {
            let pose = if chomper.reload.left() < WARNING_FRAMES {
                CHOMPER.tag("glow")
            } else {
                CHOMPER.tag("chomp")
            };
            let mut style = DANGERS.flip_x(hero.x < chomper.motion.pos.x);
            if chomper.age < GROWING_FRAMES {
                style = style.scale(Fx::ratio(chomper.age as i32, GROWING_FRAMES as i32));
            }
            chomper
                .vitals
                .draw(style, pose.at(chomper.age), chomper.motion.pos);
        }
        for chomper in &self.live {
            if chomper.reload.left() < WARNING_FRAMES {
                let jaws = vec2((hero.x - chomper.motion.pos.x).signum() * 15, 0);
                let size = Fx::ONE - Fx::ratio(chomper.reload.left() as i32, 180);
                DANGERS.scale(size).draw(GLINT, chomper.motion.pos + jaws);
            }
        }
    }
}

//! Pixie Chompers, which come in bursts, hover round the heroine and shoot badly.

use super::crowd::{Crowd, overlap};
use super::lasers::{Lasers, laser};
use super::notice::{LONGEST_STEP, NOTICE_FRAMES, Notice};
use crate::art::attacks::LASER;
use crate::art::minions::CHOMPER;
use crate::layers::DANGERS;
use crate::pointers::show_halo;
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
const PARTING_PASSES: u32 = 3;
/// Its laser starts this far out, clear of its jaws.
const MUZZLE: i32 = 26;
const TOP_SPEED: Fx = fx(0.8);
const THRUST: Fx = fx(0.04);
/// A halo closes on it for this long before it fires.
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
    notice: Notice,
    /// Where it was as the frame began.
    from: Vec2,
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
        self.from = self.motion.pos;
        let bob = vec2(0, sway(self.age, 110) * 14);
        let goal = hero + Vec2::polar(self.station, HOVER_DISTANCE) + bob;
        let wanted = ((goal - self.motion.pos) / 24).limited(TOP_SPEED);
        self.motion.vel = self.motion.vel.toward(wanted, THRUST);
        self.motion.advance();

        let body = Circle::new(self.motion.pos, RADIUS);
        self.motion.vel += world.expose(body, &mut self.vitals, 0);
        if !self.notice.is_shown() && self.reload.left() <= WARNING_FRAMES {
            // It fires only after a warning that could be seen.
            self.reload.start(WARNING_FRAMES + 1);
        }
        if self.reload.tick() {
            let shot = Flight::aimed(body.center, hero, LASER_SPEED);
            let shot = shot.turned(world.dice.wobble(WORST_AIM));
            lasers.fire(shot.ahead(MUZZLE), SHOT);
            self.reload.start(world.dice.range(200..380));
            play(ZAP);
        }
    }

    fn bite(&mut self, world: &mut World) {
        let pos = self.motion.pos;
        self.notice
            .update(pos.near(self.from, LONGEST_STEP) && world.is_in_sight(pos));
        if self.notice.is_served() {
            world.threaten(Circle::new(pos, RADIUS), CONTACT_DAMAGE);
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
                motion: Flight::new(world.stage().clamp(queen), station, 2).motion(),
                vitals: VITALS,
                station,
                reload: Timer::new(world.dice.range(120..300)),
                age: 0,
                notice: Notice::default(),
                from: queen,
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

    pub fn is_near(&self, place: Vec2, distance: i32) -> bool {
        self.live
            .iter()
            .any(|one| one.motion.pos.near(place, distance))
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

    pub fn update(&mut self, world: &mut World, lasers: &mut Lasers, crowd: &Crowd) {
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
        let stage = world.stage();
        for _ in 0..PARTING_PASSES {
            self.part();
            for chomper in &mut self.live {
                let pos = chomper.motion.pos;
                let way_out = crowd.way_out(pos, SPACING / 2).unwrap_or(Vec2::ZERO);
                chomper.motion.pos = stage.clamp(pos + way_out);
            }
        }
        for chomper in &mut self.live {
            chomper.bite(world);
        }
    }

    pub fn show(&self, hero: Vec2) {
        for chomper in &self.live {
            let pose = if chomper.reload.left() < WARNING_FRAMES {
                CHOMPER.tag("glow")
            } else {
                CHOMPER.tag("chomp")
            };
            let mut style = chomper
                .notice
                .shade(DANGERS.flip_x(hero.x < chomper.motion.pos.x));
            if chomper.age < NOTICE_FRAMES {
                let grown = Fx::ratio(chomper.age as i32, NOTICE_FRAMES as i32);
                style = style.scale(Fx::HALF.lerp(Fx::ONE, grown));
            }
            chomper
                .vitals
                .draw(style, pose.at(chomper.age), chomper.motion.pos);
        }
    }

    pub fn show_signs(&self) {
        for chomper in &self.live {
            if chomper.reload.left() < WARNING_FRAMES {
                show_halo(chomper.motion.pos, SPACING / 2, chomper.reload.left());
            } else if !chomper.notice.is_served() {
                // A ghost is hard to see against the Queen, from whom it hatches.
                show_halo(
                    chomper.motion.pos,
                    SPACING / 2,
                    chomper.notice.frames_left(),
                );
            }
        }
    }
}

//! Jollinesses: lumps of unicorn that sprout from the ruined tongue, and lunge on their veins.

use super::crowd::{Crowd, overlap};
use super::notice::{LONGEST_STEP, NOTICE_FRAMES, Notice};
use crate::art::colors::INK;
use crate::art::minions::JOLLINESS;
use crate::effects::bright_hue;
use crate::layers::{BOSS, DANGERS};
use crate::pointers::show_halo;
use crate::sounds::{GIGGLE, SQUELCH};
use crate::vitals::Vitals;
use crate::world::{World, sway};
use vblank_kit::prelude::*;

const VITALS: Vitals = Vitals::new(500, 10, 30);
const DAMAGE: i32 = 150;
const RADIUS: i32 = 6;
const POINTS: u32 = 30;
/// Killing one only makes more, so the wand leaves them until they are close.
const LURE: i32 = -40;
const FIRST_CROP: i32 = 5;
const MOST: usize = 12;
const REGROWING_FRAMES: u32 = 90;
/// One bud in this many is twins.
const TWINS: u32 = 7;

const VEIN_LENGTH: i32 = 72;
const VEIN_PIECES: i32 = 6;
const HUDDLE_DISTANCE: i32 = 20;
/// A little more than its width.
const SPACING: i32 = 26;
/// Parting one pair can crowd another, so all are gone over this many times in a frame.
const PARTING_PASSES: u32 = 7;
/// How fast it leans in from the edge of the screen.
const LEANING_SPEED: i32 = 3;
const WARNING_FRAMES: u32 = 32;
/// It takes aim this long before it lunges, so moving at the warning is enough.
const AIMING_FRAMES: u32 = 24;
const LUNGE_FRAMES: u32 = 30;
const LUNGE_SPEED: Fx = fx(4.5);

#[derive(Data, Clone, Copy)]
struct Jolliness {
    motion: Motion,
    vitals: Vitals,
    /// The direction from the tongue in which it rests.
    perch: Angle,
    /// Runs until its next lunge.
    patience: Timer,
    mark: Vec2,
    lunge: Timer,
    age: u32,
    notice: Notice,
    /// Where it was as the frame began.
    from: Vec2,
}

#[derive(Data, Default)]
pub struct Jollinesses {
    live: Pool<Jolliness, MOST>,
    /// One for each that has died and is not yet replaced.
    buds: Pool<Timer, MOST>,
    sprouted: i32,
}

#[cart]
impl Jolliness {
    fn update(&mut self, world: &mut World, tongue: Vec2, cowers: bool) {
        self.age += 1;
        self.from = self.motion.pos;
        // It lunges only after a warning that could be seen.
        if cowers || !self.notice.is_shown() {
            self.patience = Timer::new(self.patience.left().max(WARNING_FRAMES + 2));
        }
        self.lunge.tick();
        if self.patience.left() >= AIMING_FRAMES {
            self.mark = world.hero.pos();
        }
        if self.patience.tick() {
            self.motion = Flight::aimed(self.motion.pos, self.mark, LUNGE_SPEED).motion();
            self.lunge.start(LUNGE_FRAMES);
            let mercy = world.mode.pick(120, 0);
            self.patience.start(mercy + world.dice.range(380..620));
            play(GIGGLE);
        } else if !self.lunge.is_running() {
            self.perch += Angle::degrees(0.6);
            let distance = if cowers {
                HUDDLE_DISTANCE * 3 / 4
            } else {
                HUDDLE_DISTANCE
            };
            let home = tongue + Vec2::polar(self.perch, distance);
            self.motion.vel += (home - self.motion.pos) / 48;
            self.motion.drag(fx(0.2));
        }
        self.motion.advance();
        if world.camera.view.grown(SPACING).contains(tongue) {
            let pos = self.motion.pos;
            self.motion.pos = pos.toward(world.stage().clamp(pos), LEANING_SPEED);
        }
        self.tether(tongue);
    }

    fn tether(&mut self, tongue: Vec2) {
        self.motion.pos = tongue + (self.motion.pos - tongue).limited(VEIN_LENGTH);
    }

    /// A sprout makes room for itself gradually.
    fn room(&self) -> i32 {
        self.age.min(SPACING as u32 / 2) as i32
    }

    fn trade_blows(&mut self, world: &mut World) {
        let body = Circle::new(self.motion.pos, RADIUS);
        self.motion.vel += world.expose(body, &mut self.vitals, LURE);
        let is_followed = body.center.near(self.from, LONGEST_STEP);
        self.notice
            .update(is_followed && world.is_in_sight(body.center));
        if !self.notice.is_shown() {
            self.lunge.stop();
        }
        if self.notice.is_served() {
            world.threaten(body, DAMAGE);
        }
    }

    /// The vein wriggles while it is slack.
    fn show_vein(&self, tongue: Vec2, clock: u32) {
        let reach = self.motion.pos - tongue;
        let slack = (Fx::int(VEIN_LENGTH) - reach.length()) / 10;
        let across = Vec2::polar(reach.angle() + Angle::QUARTER, slack);
        let mut from = tongue;
        for piece in 1..=VEIN_PIECES {
            let wriggle = across * sway(self.age + piece as u32 * 10, 40);
            let to = tongue + reach * piece / VEIN_PIECES + wriggle;
            BOSS.line(from, to, 3, INK);
            BOSS.line(from, to, 1, bright_hue(piece as u32 + clock / 6));
            from = to;
        }
    }

    fn show(&self) {
        let pose = if self.lunge.is_running() {
            JOLLINESS.tag("lunge")
        } else if self.patience.left() < WARNING_FRAMES {
            JOLLINESS.tag("seethe")
        } else {
            JOLLINESS.tag("smile")
        };
        let mut style = self.notice.shade(DANGERS);
        if self.age < NOTICE_FRAMES {
            style = style.scale(Ease::Out.after(self.age as i32, NOTICE_FRAMES as i32));
        }
        self.vitals.draw(style, pose.at(self.age), self.motion.pos);
    }
}

#[cart]
impl Jollinesses {
    pub fn sprout_first_crop(&mut self, world: &mut World, tongue: Vec2) {
        for _ in 0..FIRST_CROP {
            self.sprout(world, tongue);
        }
    }

    fn sprout(&mut self, world: &mut World, tongue: Vec2) {
        self.sprouted += 1;
        self.live.push(Jolliness {
            motion: Motion::new(tongue, Vec2::ZERO),
            vitals: VITALS,
            // The golden angle spreads any number of them evenly.
            perch: Angle::degrees(137.5) * self.sprouted,
            patience: Timer::new(world.dice.range(100..260)),
            mark: tongue,
            lunge: Timer::new(0),
            age: 0,
            notice: Notice::default(),
            from: tongue,
        });
    }

    /// Pushes apart each pair that is too close, and says whether there was one.
    fn part(&mut self, tongue: Vec2, is_first_pass: bool) -> bool {
        let mut was_crowded = false;
        let count = self.live.len();
        for first in 0..count {
            // Looking halfway round the pool meets every pair, and halves the proven bound.
            for ahead in 1..=count / 2 {
                let second = (first + ahead) % count;
                let (one, other) = (&self.live[first], &self.live[second]);
                let spacing = one.room() + other.room();
                if let Some(push) = overlap(one.motion.pos, other.motion.pos, spacing) {
                    // One that lunges keeps its course, unless the other cannot give way.
                    let bias = one.lunge.is_running() as i32 - other.lunge.is_running() as i32;
                    let share = push * (1 + bias * is_first_pass as i32) / 2;
                    self.live[first].motion.pos += share - push;
                    self.live[second].motion.pos += share;
                    was_crowded = true;
                }
            }
        }
        for jolliness in &mut self.live {
            jolliness.tether(tongue);
        }
        was_crowded
    }

    pub fn is_near(&self, place: Vec2, distance: i32) -> bool {
        self.live
            .iter()
            .any(|one| one.motion.pos.near(place, distance))
    }

    /// Adds the one circle that holds them all.
    pub fn join(&self, crowd: &mut Crowd) {
        if self.live.is_empty() {
            return;
        }
        let (mut middle, mut radius) = (Vec2::ZERO, Fx::ZERO);
        for one in &self.live {
            middle += one.motion.pos / self.live.len() as i32;
        }
        for one in &self.live {
            radius = radius.max(one.motion.pos.distance(middle));
        }
        crowd.add(middle, radius + SPACING / 3);
    }

    /// They keep to the tongue while `cowers`.
    pub fn update(&mut self, world: &mut World, tongue: Vec2, cowers: bool, crowd: &Crowd) {
        for jolliness in &mut self.live {
            jolliness.update(world, tongue, cowers);
            if !jolliness.lunge.is_running() {
                for _ in 0..2 {
                    let way_out = crowd.way_out(jolliness.motion.pos, SPACING / 2);
                    jolliness.motion.pos += way_out.unwrap_or(Vec2::ZERO);
                }
            }
        }
        for pass in 0..PARTING_PASSES {
            if !self.part(tongue, pass == 0) {
                break;
            }
        }
        for jolliness in &mut self.live {
            jolliness.trade_blows(world);
        }
        let dead = self.live.iter().position(|one| !one.vitals.is_alive());
        if let Some(index) = dead {
            let pos = self.live.remove(index).motion.pos;
            self.buds.push(Timer::new(REGROWING_FRAMES));
            world.score += POINTS;
            world.effects.gore(pos, 12);
            play(SQUELCH);
        }

        // One dies in a frame at most, so one bud ripens at most.
        let buds = self.buds.len();
        self.buds.retain(|bud| !bud.tick());
        if self.buds.len() < buds {
            self.sprout(world, tongue);
            if world.dice.one_in(TWINS) {
                self.sprout(world, tongue);
            }
        }
    }

    pub fn show(&self, tongue: Vec2, clock: u32) {
        for jolliness in &self.live {
            jolliness.show_vein(tongue, clock);
            jolliness.show();
        }
    }

    pub fn show_signs(&self) {
        for jolliness in &self.live {
            if jolliness.patience.left() < WARNING_FRAMES {
                show_halo(jolliness.motion.pos, SPACING / 2, jolliness.patience.left());
            }
        }
    }
}

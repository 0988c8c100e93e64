//! The Crystal Giant: a bomb with a face, which turns the land to crystal and breaks into pieces.

use super::crowd::{Crowd, overlap};
use super::notice::{LONGEST_STEP, NOTICE_FRAMES, Notice};
use crate::art::minions::{GIANT, PIECE};
use crate::boss::{Boss, swell};
use crate::land::{BLOCK, is_solid};
use crate::layers::{DANGERS, LOOMING};
use crate::sounds::{BURP, GO_OFF, SHATTER, THUD, TICK};
use crate::vitals::Vitals;
use crate::world::World;
use vblank_kit::prelude::*;

const VITALS: Vitals = Vitals::new(1_000, 30, 100);
const MELEE_DAMAGE: i32 = 500;
const RADIUS: i32 = 30;
/// From its centre to its soles.
const LEGS: i32 = 46;
const POINTS: u32 = 2_000;
const LURE: i32 = 120;
const WARNING_FRAMES: i32 = 60;
const SIZE_IN_MOUTH: Fx = fx(0.25);
/// It swells to its full size in this time, and is harmless until then.
const GROWING_FRAMES: u32 = 50;
const GRAVITY: Fx = fx(0.3);
const TOP_SPEED: i32 = 7;
const FUSE_FRAMES: u32 = 8 * 60;
const SLOWEST_PULSE: Angle = Angle::degrees(3.0);
/// Three a second, which is as fast as anything this large should flash.
const FASTEST_PULSE: Angle = Angle::degrees(18.0);

const PIECE_VITALS: Vitals = Vitals::new(1, 0, 0);
const PIECE_DAMAGE: i32 = 1_000;
const PIECE_RADIUS: i32 = 4;
/// They are easier to hit than to be hit by.
const PIECE_TARGET_RADIUS: i32 = 9;
const PIECE_LURE: i32 = 200;
/// They fan out harmlessly for this long before they home.
const SCATTER_FRAMES: u32 = 50;
const PIECE_LIFETIME: u32 = 6 * 60;
const PIECE_SPEED: Fx = fx(1.9);
/// They keep this far apart, so that each can be seen and shot.
const PIECE_SPACING: i32 = 18;
const PIECE_TURN: Angle = Angle::degrees(5.0);

#[derive(Data, Clone, Copy)]
struct Giant {
    motion: Motion,
    vitals: Vitals,
    age: u32,
    /// Frames since it landed.
    burnt: u32,
    pulse: Angle,
    notice: Notice,
}

#[derive(Data, Clone, Copy)]
struct Piece {
    flight: Flight,
    vitals: Vitals,
    age: u32,
    notice: Notice,
}

#[derive(Data, Default)]
pub struct Crystals {
    giants: Pool<Giant, 1>,
    pieces: Pool<Piece, 7>,
    destroyed: u32,
    gone_off: u32,
}

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    play(BURP);
    swell(me, world, GIANT.frame(1), SIZE_IN_MOUTH, WARNING_FRAMES).await;
    // The head passes through rock, but no star could reach a giant that was left in it.
    while is_solid(me.mouth()) {
        me.swelling = SIZE_IN_MOUTH;
        frame().await;
    }
    me.swelling = Fx::ZERO;
    me.crystals.giants.push(Giant {
        motion: Motion::new(me.mouth(), vec2(fx(0.4) * me.facing(), -6)),
        vitals: VITALS,
        age: 0,
        burnt: 0,
        pulse: Angle::ZERO,
        notice: Notice::default(),
    });
    world.effects.puff(me.mouth());
}

#[cart]
impl Giant {
    fn update(&mut self, world: &mut World) {
        self.age += 1;
        let from = self.motion.pos;
        if self.burnt == 0 {
            self.fall(world);
        } else {
            self.burnt += 1;
            let before = self.pulse.to_bits();
            let haste = Ease::In.after(self.burnt as i32, FUSE_FRAMES as i32);
            self.pulse += SLOWEST_PULSE.lerp(FASTEST_PULSE, haste);
            if self.pulse.to_bits() < before {
                play(TICK);
            }
        }
        let body = Circle::new(self.motion.pos, RADIUS);
        world.expose(body, &mut self.vitals, LURE);
        let is_shown = world.is_in_sight(body.center) && body.center.near(from, LONGEST_STEP);
        self.notice
            .update(is_shown && self.age + NOTICE_FRAMES > GROWING_FRAMES);
        if self.notice.is_served() {
            world.threaten(body, MELEE_DAMAGE);
        }
    }

    fn fall(&mut self, world: &mut World) {
        self.motion.fall(GRAVITY, TOP_SPEED);
        if self.motion.vel.y < 0 && is_solid(self.motion.pos + self.motion.vel) {
            self.motion.vel = Vec2::ZERO;
        }
        self.motion.advance();
        let feet = self.motion.pos + xy(0, LEGS);
        if self.motion.vel.y > 0 && is_solid(feet) {
            // It may have been burped so low that its legs grew into the ground.
            let buried = (1..=LEGS / BLOCK).take_while(|&up| is_solid(feet - xy(0, up * BLOCK)));
            let ground = (feet.y.floor() / BLOCK - buried.count() as i32) * BLOCK;
            self.motion.pos.y = Fx::int(ground - LEGS);
            self.motion.vel = Vec2::ZERO;
            self.burnt = 1;
            world.effects.puff(feet);
            world.camera.shake(6, 24);
            play(THUD);
        }
    }
}

#[cart]
impl Piece {
    /// Says whether it is still there.
    fn update(&mut self, world: &mut World) -> bool {
        self.age += 1;
        if self.age < SCATTER_FRAMES {
            self.flight.accelerate(0, fx(0.04));
        } else {
            self.flight.home(world.hero.pos(), PIECE_TURN);
            self.flight.accelerate(PIECE_SPEED, fx(0.04));
        }
        let is_shown = world.is_in_sight(self.flight.pos);
        self.notice
            .update(is_shown && self.age + NOTICE_FRAMES >= SCATTER_FRAMES);
        if self.notice.is_served() {
            world.threaten(Circle::new(self.flight.pos, PIECE_RADIUS), PIECE_DAMAGE);
        }
        self.flight.advance();
        let target = Circle::new(self.flight.pos, PIECE_TARGET_RADIUS);
        world.expose(target, &mut self.vitals, PIECE_LURE);
        let remains = self.vitals.is_alive() && self.age < PIECE_LIFETIME;
        if !remains {
            world.effects.confetti(self.flight.pos, 5);
        }
        remains
    }
}

#[cart]
impl Crystals {
    pub fn is_ticking(&self) -> bool {
        !self.giants.is_empty()
    }

    /// Where a giant is waiting to go off, or else where the first of its pieces is.
    pub fn most_urgent(&self) -> Option<Vec2> {
        let piece = self.pieces.first().map(|piece| piece.flight.pos);
        self.giants.first().map(|giant| giant.motion.pos).or(piece)
    }

    pub fn join(&self, crowd: &mut Crowd) {
        for giant in &self.giants {
            crowd.add(giant.motion.pos, RADIUS);
        }
    }

    fn part_pieces(&mut self) {
        for later in 1..self.pieces.len() {
            for earlier in 0..later {
                let (one, other) = (&self.pieces[earlier], &self.pieces[later]);
                let spacing = (one.age as i32 / 2).min(PIECE_SPACING);
                if let Some(push) = overlap(one.flight.pos, other.flight.pos, spacing) {
                    self.pieces[earlier].flight.pos -= push / 2;
                    self.pieces[later].flight.pos += push / 2;
                }
            }
        }
    }

    pub fn update(&mut self, world: &mut World) {
        self.part_pieces();
        self.pieces.retain(|piece| piece.update(world));
        let Some(giant) = self.giants.get_mut(0) else {
            return;
        };
        giant.update(world);
        let pos = giant.motion.pos;
        if !giant.vitals.is_alive() {
            self.destroyed += 1;
            world.score += POINTS;
            world.drop_heart(pos);
            play(SHATTER);
        } else if giant.burnt > FUSE_FRAMES {
            self.go_off(world, pos);
        } else {
            return;
        }
        self.giants.clear();
        world.effects.confetti(pos, 30);
    }

    fn go_off(&mut self, world: &mut World, pos: Vec2) {
        self.gone_off += 1;
        let count = world.dice.range(5..8);
        let upward = Flight::new(pos, Angle::UP, fx(2.2));
        upward.spread(count, Angle::degrees(26.0), |flight| {
            self.pieces.push(Piece {
                flight,
                vitals: PIECE_VITALS,
                age: 0,
                notice: Notice::default(),
            })
        });
        world.land.crystallise_from(pos);
        world.effects.blast(pos);
        world.camera.shake(7, 60);
        play(GO_OFF);
    }

    pub fn show_giants(&self) {
        for giant in &self.giants {
            let size = SIZE_IN_MOUTH.lerp(
                Fx::ONE,
                Ease::Out.after(giant.age as i32, GROWING_FRAMES as i32),
            );
            let brightness = (giant.pulse.sin() + 1).round();
            giant.vitals.draw(
                giant.notice.shade(LOOMING.scale(size)),
                GIANT.frame(brightness as usize),
                giant.motion.pos,
            );
        }
    }

    pub fn show_pieces(&self) {
        for piece in &self.pieces {
            let style = piece.notice.shade(DANGERS.rotate(piece.flight.angle));
            style.draw(PIECE, piece.flight.pos);
        }
    }
}

//! The Rainbow Charge: the head vomits a rainbow, which arches over toward the heroine.

use super::crowd::Crowd;
use crate::art::attacks::{RAINBOW_BALL, RAINBOW_SLICE};
use crate::boss::{Boss, swell};
use crate::layers::DANGERS;
use crate::sounds::{RETCH, VOMIT};
use crate::world::World;
use vblank_kit::prelude::*;

const DAMAGE: i32 = 300;
const RADIUS: i32 = 6;
const WARNING_FRAMES: i32 = 50;
const SPEED: Fx = fx(2.5);
const RISE: Angle = Angle::degrees(65.0);
const TURN: Angle = Angle::degrees(2.2);
/// It steers for this long, and then flies straight on.
const STEERING_FRAMES: u32 = 64;
const LIFETIME: u32 = 150;
/// The rainbow is the path of its tip over this many frames.
const SLICES: usize = 44;

#[derive(Data, Default)]
pub struct Charge {
    tip: Flight,
    /// Runs while the tip flies.
    life: Timer,
    /// Oldest first.
    trail: Pool<Flight, SLICES>,
}

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    play(RETCH);
    swell(me, world, RAINBOW_BALL, fx(1.4), WARNING_FRAMES).await;
    let angle = if me.faces_left {
        Angle::LEFT + RISE
    } else {
        Angle::RIGHT - RISE
    };
    me.charge.tip = Flight::new(me.mouth(), angle, SPEED);
    me.charge.life.start(LIFETIME);
    world.effects.gore(me.mouth(), 10);
    play(VOMIT);
}

#[cart]
impl Charge {
    pub fn update(&mut self, world: &mut World) {
        if self.trail.is_full() || !(self.life.is_running() || self.trail.is_empty()) {
            world.effects.glint(self.trail.remove(0).pos);
        }
        if self.life.is_running() {
            if self.life.left() > LIFETIME - STEERING_FRAMES {
                self.tip.home(world.hero.pos(), TURN);
            }
            self.tip.advance();
            self.trail.push(self.tip);
            self.life.tick();
        }
        for slice in &self.trail {
            world.threaten(Circle::new(slice.pos, RADIUS), DAMAGE);
        }
    }

    pub fn is_near(&self, place: Vec2, distance: i32) -> bool {
        self.life.is_running() && self.tip.pos.near(place, distance)
    }

    pub fn join(&self, crowd: &mut Crowd) {
        if self.life.is_running() {
            crowd.add(self.tip.pos, 2 * RADIUS);
        }
    }

    pub fn show_trail(&self) {
        for (index, slice) in self.trail.iter().enumerate() {
            let taper = Fx::ratio(index as i32 + 3, 10).min(1);
            let style = DANGERS.stretch(1, taper).rotate(slice.angle);
            style.draw(RAINBOW_SLICE, slice.pos);
        }
    }

    pub fn show_tip(&self) {
        if self.life.is_running() {
            DANGERS.draw(RAINBOW_BALL, self.tip.pos);
        }
    }
}

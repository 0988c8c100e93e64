//! The yellow lasers that both the Chompers and the Queen fire.

use crate::land::IN_VIEW;
use crate::layers::DANGERS;
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Barrage, Leg, Quarry};

const RADIUS: Fx = fx(3.0);
/// Only its middle hurts.
const LENGTH: Fx = fx(6.0);
const LIFETIME: u16 = 150;
const MOST: usize = 20;
/// It bursts this near to another small threat, before either hides the other.
const CLEARANCE: i32 = 18;

/// The course of a laser that does so much damage.
pub const fn laser(image: Image, damage: u8) -> [Leg; 1] {
    [Leg::long(image, RADIUS, LENGTH)
        .lasting(LIFETIME)
        .tagged(damage)]
}

#[derive(Data, Default)]
pub struct Lasers {
    flying: Barrage<MOST>,
}

#[cart]
impl Lasers {
    pub fn fire(&mut self, flight: Flight, laser: &'static [Leg]) {
        self.flying.fire(flight, laser);
    }

    pub fn are_clear_of(&self, pos: Vec2, distance: i32) -> bool {
        let room = Circle::new(pos, distance);
        self.flying.iter().all(|laser| !room.contains(laser.pos))
    }

    pub fn update(&mut self, world: &mut World) {
        let (hero, mut first) = (Quarry::new(world.hero.hitbox(), 0), None);
        self.flying.advance_with(IN_VIEW, hero, |laser| {
            first = first.or(Some((laser.tag(), laser.pos)));
        });
        if let Some((damage, from)) = first {
            world.hurt(damage as i32, from);
        }
    }

    /// Bursts those that could not be made out: at the screen's edge, or on top of something.
    pub fn thin_out(&mut self, world: &mut World, is_taken: impl Fn(Vec2, i32) -> bool) {
        let mut older: Pool<Vec2, MOST> = Pool::default();
        let mut last_burst = None;
        self.flying.cancel(|laser| {
            let bursts = !world.is_in_sight(laser.pos)
                || is_taken(laser.pos, CLEARANCE)
                || older.iter().any(|pos| pos.near(laser.pos, CLEARANCE));
            if bursts {
                last_burst = Some(laser.pos);
            } else {
                older.push(laser.pos);
            }
            bursts
        });
        if let Some(pos) = last_burst {
            world.effects.smoke(pos);
        }
    }

    pub fn show(&self) {
        self.flying.draw(DANGERS);
    }
}

//! The yellow lasers that both the Chompers and the Queen fire.

use crate::art::attacks::LASER;
use crate::layers::DANGERS;
use crate::world::World;
use vblank_kit::prelude::*;

const RADIUS: i32 = 2;
const LIFETIME: u32 = 150;

#[derive(Data, Clone, Copy)]
struct Laser {
    flight: Flight,
    damage: i32,
    age: u32,
}

#[derive(Data, Default)]
pub struct Lasers {
    live: Pool<Laser, 32>,
}

#[cart]
impl Lasers {
    pub fn fire(&mut self, flight: Flight, damage: i32) {
        self.live.push(Laser {
            flight,
            damage,
            age: 0,
        });
    }

    pub fn update(&mut self, world: &mut World) {
        self.live.retain(|laser| {
            laser.flight.advance();
            laser.age += 1;
            let has_hit = world.threaten(Circle::new(laser.flight.pos, RADIUS), laser.damage);
            !has_hit && laser.age < LIFETIME
        });
    }

    pub fn show(&self) {
        for laser in &self.live {
            let style = DANGERS.rotate(laser.flight.angle);
            style.draw(LASER, laser.flight.pos);
        }
    }
}

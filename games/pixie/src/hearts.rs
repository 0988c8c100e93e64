//! Hearts, which minions drop and which drift to the heroine.

use crate::art::heroine::HEART;
use crate::land::is_solid;
use crate::layers::MINIONS;
use crate::sounds::HEAL;
use crate::world::World;
use vblank_kit::prelude::*;

const HEALING: i32 = 40;
const LIFETIME: u32 = 8 * 60;
const PULL_RANGE: i32 = 64;

#[derive(Data, Clone, Copy)]
pub struct Heart {
    pos: Vec2,
    age: u32,
}

#[cart]
impl World {
    pub fn drop_heart(&mut self, pos: Vec2) {
        self.hearts.push(Heart { pos, age: 0 });
    }

    pub fn update_hearts(&mut self) {
        let hero = self.hero.pos();
        let mut caught = 0;
        self.hearts.retain(|heart| {
            heart.age += 1;
            if heart.pos.near(hero, PULL_RANGE) {
                heart.pos = heart.pos.toward(hero, 3);
            } else if !is_solid(heart.pos + xy(0, 6)) {
                heart.pos.y += fx(0.5);
            }
            let is_caught = heart.pos.near(hero, 8);
            caught += is_caught as i32;
            !is_caught && heart.age < LIFETIME
        });
        if caught > 0 && self.hero.is_alive() {
            self.heal(caught * HEALING);
            play(HEAL);
        }
    }

    pub fn show_hearts(&self) {
        for heart in &self.hearts {
            if heart.age < LIFETIME - 90 || heart.age & 4 == 0 {
                MINIONS.draw(HEART, heart.pos);
            }
        }
    }
}

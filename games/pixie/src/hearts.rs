//! Hearts, which minions drop and which drift to the heroine.

use crate::art::heroine::HEART;
use crate::land::{IN_VIEW, is_solid};
use crate::layers::EFFECTS;
use crate::sounds::HEAL;
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Magnet, Pickup};

const HEALING: i32 = 60;
const LIFETIME: u32 = 8 * 60;
const DRIFT: Magnet = Magnet {
    gravity: fx(0.5),
    top_speed: fx(0.5),
    pull_radius: fx(64.0),
    pull_speed: fx(3.0),
    ..Magnet::GENTLE
};

#[derive(Data, Clone, Copy)]
pub struct Heart {
    age: u32,
}

#[cart]
impl World {
    pub fn drop_heart(&mut self, pos: Vec2) {
        self.hearts
            .push(Pickup::tossed(pos, Vec2::ZERO, Heart { age: 0 }));
    }

    pub fn update_hearts(&mut self) {
        let mut caught = 0;
        self.hearts
            .gather(IN_VIEW, Some(self.hero.pos()), DRIFT, |_| caught += 1);
        self.hearts.retain(|heart| {
            // The ground takes back its fall.
            if is_solid(heart.pos + xy(0, 5)) {
                heart.pos -= heart.vel;
            }
            heart.kind.age += 1;
            heart.kind.age < LIFETIME
        });
        if caught > 0 && self.hero.is_alive() {
            self.heal(caught * HEALING);
            play(HEAL);
        }
    }

    pub fn show_hearts(&self) {
        for heart in &self.hearts {
            if heart.kind.age < LIFETIME - 90 || heart.kind.age & 4 == 0 {
                EFFECTS.draw(HEART, heart.pos);
            }
        }
    }
}

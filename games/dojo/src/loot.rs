//! Coins, rice balls, and the jars that hide them.

use crate::art::fixtures::LOOT;
use crate::hero::FULL_HEALTH;
use crate::layers::BEHIND;
use crate::sounds::{COIN, SMASH, TREASURE};
use crate::specks::{CHIP, DEBRIS, PUFF, SPARK};
use crate::world::World;
use vblank_kit::prelude::*;

pub const MOST_LOOT: usize = 160;
const COIN_POINTS: u32 = 100;
const RICE_HEALTH: i32 = 2;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Prize {
    Coin,
    Rice,
}

#[derive(Data, Clone, Copy)]
pub struct Loot {
    pub center: Vec2,
    pub prize: Prize,
    pub is_in_jar: bool,
}

#[cart]
impl Loot {
    /// Says whether it is still there.
    pub fn update(&mut self, blow: Option<Rect>, world: &mut World) -> bool {
        let rect = Rect::around(self.center, xy(14, 16));
        if self.is_in_jar {
            if blow.is_some_and(|blow| blow.hits(rect)) {
                self.is_in_jar = false;
                world.splash(self.center, DEBRIS, CHIP);
                play(SMASH);
            }
            return true;
        }
        if !rect.hits(world.hero.mover.rect) || world.hero.health == 0 {
            return true;
        }
        world.splash(self.center, PUFF, SPARK);
        world.score += COIN_POINTS;
        if self.prize == Prize::Rice {
            world.hero.health = (world.hero.health + RICE_HEALTH).min(FULL_HEALTH);
            play(TREASURE);
        } else {
            play(COIN);
        }
        false
    }

    pub fn show(&self, clock: u32) {
        let look = match self.prize {
            _ if self.is_in_jar => LOOT.tag("jar"),
            Prize::Coin => LOOT.tag("coin"),
            Prize::Rice => LOOT.tag("rice"),
        };
        // A row of coins turns in a wave.
        let age = clock + self.center.x.floor() as u32 / 3;
        BEHIND.draw(look.at(age), self.center);
    }
}

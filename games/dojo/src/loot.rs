//! Coins, rice balls, the jars that hide them, and paper cranes.

use crate::art::fixtures::{CRANE, LOOT};
use crate::hero::FULL_HEALTH;
use crate::layers::BEHIND;
use crate::sounds::{COIN, KINDLE, SMASH, TREASURE};
use crate::specks::{CHIP, DEBRIS, PUFF, SPARK};
use crate::world::World;
use vblank_kit::prelude::*;

pub const MOST_LOOT: usize = 160;
pub const CRANES_IN_A_LEVEL: usize = 3;
const CRANE_POINTS: u32 = 1000;
const COIN_POINTS: u32 = 100;
const RICE_HEALTH: i32 = 2;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Prize {
    Coin,
    Rice,
    /// With its bit among the level's cranes.
    Crane(u32),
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
        if let Prize::Crane(bit) = self.prize {
            world.cranes |= bit;
            world.score += CRANE_POINTS;
            play(KINDLE);
            return false;
        }
        world.score += COIN_POINTS;
        if self.prize == Prize::Rice {
            world.hero.health = (world.hero.health + RICE_HEALTH).min(FULL_HEALTH);
            play(TREASURE);
        } else {
            play(COIN);
        }
        false
    }

    /// A crane that was found in an earlier run is faint.
    pub fn show(&self, clock: u32, cranes: u32) {
        let look = match self.prize {
            _ if self.is_in_jar => LOOT.tag("jar"),
            Prize::Coin => LOOT.tag("coin"),
            Prize::Rice => LOOT.tag("rice"),
            Prize::Crane(_) => CRANE.tag("flap"),
        };
        let is_known = matches!(self.prize, Prize::Crane(bit) if cranes & bit != 0);
        let style = if is_known {
            BEHIND.translucent()
        } else {
            BEHIND
        };
        // A row of coins turns in a wave.
        let age = clock + self.center.x.floor() as u32 / 3;
        style.draw(look.at(age), self.center);
    }
}

//! Lasers: the bosses', and the geysers that Hell sends up during some waves.

use crate::art::colors::GLOW_FIRE;
use crate::layers::BULLETS;
use crate::sounds::{BURN, LOCK_ON};
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Laser, Touches};

pub const MOST_LASERS: usize = 8;
/// Every laser shows as a thin line for this long before it burns.
pub const WARNING_FRAMES: u16 = 54;
/// A laser that she stays beside is grazed once in this many frames.
const GRAZE_FRAMES: u32 = 4;

const GEYSER_FRAMES: u16 = 36;
const FIRST_GEYSER: u32 = 20;

#[derive(Data, Clone, Copy)]
pub enum Geysers {
    None,
    /// One at a time, from under her.
    Hunting,
    /// Four at once, and then four in their gaps.
    Fence,
    /// One after another, across the field.
    March,
}

#[cart]
impl World {
    /// Starts the geysers that are due at this age of a wave.
    pub fn erupt(&mut self, geysers: Geysers, age: u32) {
        let period = match geysers {
            Geysers::None => return,
            Geysers::Hunting => self.difficulty.pick(130, 90, 70),
            Geysers::Fence => self.difficulty.pick(170, 120, 100),
            Geysers::March => self.difficulty.pick(44, 30, 22),
        };
        if age % period != FIRST_GEYSER {
            return;
        }
        let turn = (age / period) as i32;
        match geysers {
            Geysers::Fence => {
                for post in 0..4 {
                    self.geyser(16 + post * 52 + turn % 2 * 26);
                }
            }
            Geysers::March => self.geyser(18 + turn % 6 * 36),
            _ => self.geyser(self.hero.pos.x.floor()),
        }
    }

    fn geyser(&mut self, x: i32) {
        let laser = Laser::new(xy(x, 230), Angle::UP, 240, 3);
        self.shine(laser.timed(WARNING_FRAMES, GEYSER_FRAMES));
    }

    pub fn shine(&mut self, laser: Laser) {
        self.lasers.push(laser);
        play(LOCK_ON);
    }

    pub fn update_lasers(&mut self) {
        let (heroine, mut touches) = (self.hero.quarry(), Touches::default());
        self.lasers.retain(|laser| {
            let was_burning = laser.is_burning();
            touches += laser.update(heroine);
            if laser.is_burning() && !was_burning {
                play(BURN);
            }
            !laser.is_done()
        });
        if !self.clock.is_multiple_of(GRAZE_FRAMES) {
            touches.grazes = 0;
        }
        self.touch_hero(touches);
    }

    pub fn show_lasers(&self) {
        let color = if self.clock & 4 == 0 {
            const { GLOW_FIRE.at(1) }
        } else {
            const { GLOW_FIRE.at(2) }
        };
        for laser in &self.lasers {
            laser.draw(BULLETS, color);
        }
    }
}

//! Life, defence and knockback, which work alike for everything that can be hurt.

use vblank_kit::prelude::*;

const FLASH_FRAMES: u32 = 3;
/// However often it is hit, it flashes three times a second at most.
const FLASH_PERIOD: u32 = 20;

#[derive(Data, Clone, Copy, Default)]
pub struct Vitals {
    pub life: i32,
    defence: i32,
    /// The percentage of any knockback that it resists.
    steadiness: i32,
    flash: Timer,
}

#[cart]
impl Vitals {
    pub const fn new(life: i32, defence: i32, steadiness: i32) -> Vitals {
        Vitals {
            life,
            defence,
            steadiness,
            flash: Timer::new(0),
        }
    }

    /// Takes a hit, and gives the life that it cost.
    pub fn suffer(&mut self, damage: i32) -> i32 {
        let lost = after_defence(damage, self.defence);
        self.life = (self.life - lost).max(0);
        if !self.flash.is_running() {
            self.flash.start(FLASH_PERIOD);
        }
        lost
    }

    /// What is left of a push.
    pub fn knockback(&self, push: Vec2) -> Vec2 {
        push * (100 - self.steadiness) / 100
    }

    pub fn recover(&mut self) {
        self.flash.tick();
    }

    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    pub fn is_flashing(&self) -> bool {
        self.flash.left() > FLASH_PERIOD - FLASH_FRAMES
    }
}

/// The damage less half the defence, rounded down, and at least 1.
#[cart]
pub fn after_defence(damage: i32, defence: i32) -> i32 {
    ((damage * 2 - defence) / 2).max(1)
}

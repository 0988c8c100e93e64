//! Life, defence and knockback, which work alike for everything that can be hurt.

use vblank_kit::prelude::*;

const FLASH_FRAMES: u32 = 3;
/// However often it is hit, it flashes three times a second at most.
const FLASH_PERIOD: u32 = 20;

/// A comet has passed through anything in this time, and so hits it only once.
const PIERCING_FRAMES: u32 = 16;

#[derive(Data, Clone, Copy, Default)]
pub struct Vitals {
    pub life: i32,
    defence: i32,
    /// The percentage of any knockback that it resists.
    steadiness: i32,
    flash: Timer,
    pierced: Timer,
}

#[cart]
impl Vitals {
    pub const fn new(life: i32, defence: i32, steadiness: i32) -> Vitals {
        Vitals {
            life,
            defence,
            steadiness,
            flash: Timer::new(0),
            pierced: Timer::new(0),
        }
    }

    pub fn suffer(&mut self, damage: i32) {
        self.life = (self.life - after_defence(damage, self.defence)).max(0);
        if !self.flash.is_running() {
            self.flash.start(FLASH_PERIOD);
        }
    }

    /// Says whether a comet that touches it has only now arrived.
    pub fn admit_comet(&mut self) -> bool {
        let is_new = !self.pierced.is_running();
        self.pierced.start(PIERCING_FRAMES);
        is_new
    }

    /// What is left of a push.
    pub fn knockback(&self, push: Vec2) -> Vec2 {
        push * (100 - self.steadiness) / 100
    }

    pub fn recover(&mut self) {
        self.flash.tick();
        self.pierced.tick();
    }

    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    /// Draws its owner. A hit gives it a white edge: paler, it would pass for a harmless ghost.
    #[inline(always)]
    pub fn draw(&self, style: Style, image: Image, pos: Vec2) {
        if self.flash.left() > FLASH_PERIOD - FLASH_FRAMES {
            for side in [xy(-2, -1), xy(2, 1)] {
                style.flash(Color::WHITE).draw(image, pos + side);
            }
        }
        style.draw(image, pos);
    }
}

/// The damage less half the defence, rounded down, and at least 1.
#[cart]
pub fn after_defence(damage: i32, defence: i32) -> i32 {
    ((damage * 2 - defence) / 2).max(1)
}

//! The hearts that hits shake loose.

use crate::art::effects::HEART;
use crate::layers::HEARTS;
use crate::sounds::CATCH;
use crate::tally::BAR;
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Magnet, Pickup};

pub const MOST_HEARTS: usize = 512;
/// The most that one call sheds.
const SHOWER: i32 = 48;

const HEART_FIELD: Rect = Rect::new(-8, -64, 232, 294);
const MAGNET: Magnet = Magnet {
    gravity: fx(0.05),
    top_speed: fx(1.6),
    drag: fx(0.025),
    pull_radius: fx(28.0),
    pull_speed: fx(4.0),
    catch_radius: fx(10.0),
};

#[cart]
impl World {
    /// Throws up hearts. They spread as they fall, so the nearer she is, the more she catches.
    #[inline(always)]
    pub fn shed(&mut self, from: Vec2, count: i32) {
        for _ in 0..count.min(SHOWER) {
            self.shed_one(from);
        }
    }

    fn shed_one(&mut self, from: Vec2) {
        let across = self.dice.range(fx(-1.7)..fx(1.7));
        let down = self.dice.range(fx(-1.4)..fx(0.8));
        self.hearts
            .push(Pickup::tossed(from, vec2(across, down), ()));
    }

    #[budget(60_000)]
    pub fn move_hearts(&mut self) {
        let catcher = (!self.hero.away.is_running()).then_some(self.hero.pos);
        let mut caught = 0;
        self.hearts
            .gather(HEART_FIELD, catcher, MAGNET, |_| caught += 1);
        if caught > 0 {
            self.tally.catch(caught);
            // The chime climbs an octave as a bar fills.
            CATCH.play_with(255, 0, (self.tally.meter % BAR * 12 / BAR) as i32);
        }
    }

    #[budget(25_000)]
    pub fn show_hearts(&self) {
        // It turns as it falls.
        self.hearts.draw_pickups(HEARTS, |heart| {
            HEART.frame((heart.pos.y.floor() >> 3 & 3) as usize)
        });
    }
}

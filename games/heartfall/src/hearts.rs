//! The hearts that hits shake loose.

use crate::art::effects::HEART;
use crate::sounds::CATCH;
use crate::tally::BAR;
use crate::world::{HEARTS, World};
use vblank_kit::prelude::*;

pub const MOST_HEARTS: usize = 512;
/// The most that one call sheds.
const SHOWER: i32 = 48;

const HEART_FIELD: Rect = Rect::new(-8, -64, 232, 294);
const GRAVITY: Fx = fx(0.05);
const TOP_SPEED: Fx = fx(1.6);
const DRAG: Fx = fx(0.025);
const PULL_RADIUS: i32 = 28;
const PULL: Fx = fx(0.2);
const CATCH_RADIUS: i32 = 12;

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
        self.hearts.push(Motion::new(from, vec2(across, down)));
    }

    #[budget(60_000)]
    pub fn move_hearts(&mut self) {
        let hero = self.hero.pos;
        let reach = if self.hero.away.is_running() {
            0
        } else {
            PULL_RADIUS
        };
        let mut caught = 0;
        self.hearts.retain(|heart| {
            heart.vel.x -= heart.vel.x * DRAG;
            heart.fall(GRAVITY, TOP_SPEED);
            heart.advance();
            if heart.pos.near(hero, reach) {
                heart.pos = heart.pos.lerp(hero, PULL);
                if heart.pos.near(hero, CATCH_RADIUS) {
                    caught += 1;
                    return false;
                }
            }
            HEART_FIELD.contains(heart.pos)
        });
        if caught > 0 {
            self.tally.catch(caught);
            // The chime climbs an octave as a bar fills.
            CATCH.play_with(255, 0, (self.tally.meter % BAR * 12 / BAR) as i32);
        }
    }

    #[budget(25_000)]
    pub fn show_hearts(&self) {
        let mut batch = Batch::open(HEARTS);
        for heart in &self.hearts {
            // It turns as it falls.
            batch.put(
                HEART.frame((heart.pos.y.floor() >> 3 & 3) as usize),
                heart.pos,
            );
        }
        batch.close();
    }
}

//! The veil at the Hallow's edge. It holds the heroine in a fight until she has shown that she
//! means to leave.

use crate::effects::bright_hue;
use crate::land::{BLOCK, is_in_hallow};
use crate::layers::BOSS;
use crate::world::{World, sway};
use vblank_kit::prelude::*;

/// It gives way after she has pushed at it for this long.
pub const PUSH_FRAMES: i32 = 180;
/// She is stopped this far short of the forest.
const REACH: i32 = 12;
/// In blocks.
const SIGHT: i32 = 36;

#[derive(Data, Default)]
pub struct Veil {
    pub is_drawn: bool,
    pub pushed: i32,
}

#[cart]
impl Veil {
    /// Says whether it stops her from moving across at this speed.
    pub fn holds(&mut self, pos: Vec2, speed: Fx) -> bool {
        let ahead = pos + vec2(speed.signum() * REACH, 0);
        if self.is_drawn && !is_in_hallow(ahead) {
            self.pushed = (self.pushed + 1).min(PUSH_FRAMES);
            self.pushed < PUSH_FRAMES
        } else {
            self.pushed = (self.pushed - 4).max(0);
            false
        }
    }
}

#[cart]
impl World {
    pub fn show_veil(&self) {
        let hero = self.hero.pos();
        let block = xy(hero.x.floor() / BLOCK * BLOCK + BLOCK / 2, hero.y.floor());
        for side in [-1, 1] {
            let across = |blocks: i32| block + xy(side * blocks * BLOCK, 0);
            let Some(edge) = (0..SIGHT).find(|&blocks| !is_in_hallow(across(blocks))) else {
                continue;
            };
            let top = vec2(across(edge).x, self.camera.origin().y);
            for band in 0..6 {
                let ripple = sway(self.clock + band as u32 * 9, 70) * 2;
                let from = top + vec2(ripple + side * (band * 4 - 6), 0);
                let color = bright_hue(band as u32);
                BOSS.translucent().line(from, from + xy(0, 224), 3, color);
            }
        }
    }
}

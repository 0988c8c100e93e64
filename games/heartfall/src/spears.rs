//! Zanmu's spears. A line warns of each; then it drops, and stands in the ground.

use crate::art::bullets::{CRATER, SPEAR};
use crate::art::colors::RED;
use crate::art::effects::SPARK;
use crate::layers::{BULLETS, HEROINE};
use crate::sounds::THUD;
use crate::world::World;
use vblank_kit::prelude::*;

pub const SPEAR_WARNING_FRAMES: u32 = 50;
const STAND_FRAMES: u32 = 2 * 60;
const SPEED: i32 = 9;
/// What hurts, up from its tip.
const SHAFT: Vec2 = xy(3, 64);

#[derive(Data, Clone, Copy)]
pub struct Spear {
    tip: Vec2,
    /// Where its tip will stop.
    ground: Fx,
    warning: Timer,
    standing: Timer,
}

#[cart]
impl World {
    pub fn drop_spear(&mut self, target: Vec2) {
        self.spears.push(Spear {
            tip: vec2(target.x, -4),
            ground: target.y,
            warning: Timer::new(SPEAR_WARNING_FRAMES),
            standing: Timer::default(),
        });
    }

    pub fn update_spears(&mut self) {
        let mut landing = None;
        self.spears.retain(|spear| {
            spear.warning.tick();
            if spear.warning.is_running() || spear.standing.is_running() {
                return !spear.standing.tick();
            }
            spear.tip.y = spear.tip.y.toward(spear.ground, SPEED);
            if spear.tip.y == spear.ground {
                spear.standing.start(STAND_FRAMES);
                landing = Some(spear.tip);
            }
            true
        });
        // Outside the loop, so that the proof charges for one burst.
        if let Some(tip) = landing {
            self.effects.emit(tip, Burst::SPARKS, SPARK);
            self.camera.shake(1, 4);
            play(THUD);
        }
        let target = self.hero.hit_box();
        if self
            .spears
            .iter()
            .any(|spear| target.hits(Rect::standing(spear.tip, SHAFT)))
        {
            self.hurt_hero();
        }
    }

    pub fn show_spears(&self) {
        for spear in &self.spears {
            if spear.tip.y < spear.ground {
                let width = if spear.warning.left() > SPEAR_WARNING_FRAMES / 2 {
                    1
                } else {
                    3
                };
                let foot = vec2(spear.tip.x, spear.ground);
                HEROINE
                    .translucent()
                    .line(spear.tip, foot, width, const { RED.at(3) });
            } else {
                HEROINE.draw(CRATER, spear.tip);
            }
            BULLETS.draw(SPEAR.tag("gleam").at(self.clock), spear.tip);
        }
    }
}

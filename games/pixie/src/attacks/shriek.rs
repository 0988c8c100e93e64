//! The shriek: a ring of sound with no gap in it, which only a dash gets through.

use crate::art::colors::{INK, PINK};
use crate::art::signs::CHEVRON;
use crate::layers::DANGERS;
use crate::sounds::{GASP, SHRIEK};
use crate::world::World;
use vblank_kit::prelude::*;

const DAMAGE: i32 = 200;
const BREATH_FRAMES: u32 = 48;
const FIRST_RADIUS: i32 = 24;
const LAST_RADIUS: i32 = 520;
/// It gains a pixel a frame for each so many of its radius, so that it cannot be outflown.
const HASTE: i32 = 128;
/// From the ring's middle line to the heroine's centre.
const REACH: i32 = 6;
const SIDES: i32 = 40;
const CHEVRONS: i32 = 16;
/// They close in to here, which is outside the horn and the mane.
const CHEVRON_RADIUS: i32 = 74;

#[derive(Data, Default)]
pub struct Shriek {
    /// Runs while the head draws breath.
    pub breath: Timer,
    center: Vec2,
    /// It is 0 while there is no ring.
    radius: Fx,
}

#[cart]
impl Shriek {
    pub fn begin(&mut self) {
        self.breath.start(BREATH_FRAMES);
        play(GASP);
    }

    /// Whether it has yet to reach a place.
    pub fn is_coming_to(&self, place: Vec2) -> bool {
        self.breath.is_running() || (self.radius > 0 && !place.near(self.center, self.radius))
    }

    /// How far the ring is from a place, either way.
    pub fn gap_to(&self, place: Vec2) -> Fx {
        (place.distance(self.center) - self.radius).abs()
    }

    pub fn update(&mut self, world: &mut World, head: Vec2) {
        if self.breath.tick() {
            self.center = head;
            self.radius = Fx::int(FIRST_RADIUS);
            world.camera.shake(2, 12);
            play(SHRIEK);
        } else if self.radius > LAST_RADIUS {
            self.radius = Fx::ZERO;
        } else if self.radius > 0 {
            self.radius += world.mode.pick(fx(2.0), fx(2.5)) + self.radius / HASTE;
            if self.gap_to(world.hero.pos()) < REACH {
                world.hurt(DAMAGE, self.center);
            }
        }
    }

    pub fn show(&self, head: Vec2) {
        if self.breath.is_running() {
            let radius = CHEVRON_RADIUS + self.breath.left() as i32 / 2;
            for chevron in 0..CHEVRONS {
                let inward = Angle::turns(chevron, CHEVRONS);
                let pos = head - Vec2::polar(inward, radius);
                DANGERS.rotate(inward).draw(CHEVRON, pos);
            }
        }
        if self.radius > 0 {
            self.show_ring(8, INK);
            self.show_ring(6, const { PINK.at(2) });
            self.show_ring(2, Color::WHITE);
        }
    }

    fn show_ring(&self, thickness: i32, color: Color) {
        let mut from = self.center + vec2(self.radius, 0);
        for side in 1..=SIDES {
            let to = self.center + Vec2::polar(Angle::turns(side, SIDES), self.radius);
            DANGERS.line(from, to, thickness, color);
            from = to;
        }
    }
}

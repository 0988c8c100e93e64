//! What everything in a stage can touch: the hero, the score, the camera, and all that flies.

use crate::arrows::Arrow;
use crate::hero::{Hero, Stance};
use crate::layers::IN_FRONT;
use crate::scale::side;
use crate::sounds::{FALL, OUCH};
use crate::specks::{ONE, SPARK, STAR};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default)]
struct Splash {
    pos: Vec2,
    burst: Option<Burst>,
    look: Animation,
}

#[derive(Data, Default)]
pub struct World {
    pub hero: Hero,
    #[watch("score")]
    pub score: u32,
    /// Frames of play in this level. Every machine keeps time by it.
    pub clock: u32,
    pub camera: Camera,
    pub hit_stop: HitStop,
    pub arrows: Pool<Arrow, 12>,
    /// How many thugs have lined up on the hero's left and right in this frame.
    pub queues: [i32; 2],
    splashes: SpawnQueue<Splash, 16>,
    specks: Particles<Animation, 96>,
}

#[cart]
impl World {
    /// Throws out particles. They are queued, so the proof charges for a few bursts a frame, and
    /// not for one from everything in the level.
    pub fn splash(&mut self, pos: Vec2, burst: Burst, look: Animation) {
        let burst = Some(burst);
        self.splashes.push(Splash { pos, burst, look });
    }

    pub fn move_specks(&mut self) {
        self.splashes.release(6, |splash| {
            if let Some(burst) = splash.burst {
                let count = burst.count.min(8);
                (self.specks).emit(splash.pos, Burst { count, ..burst }, splash.look);
            }
            true
        });
        self.specks.update();
    }

    pub fn show_specks(&self) {
        for speck in self.specks.iter() {
            let age = speck.age as u32 * speck.look.ticks() / speck.life as u32;
            IN_FRONT.draw(speck.look.at(age), speck.pos);
        }
    }

    /// Whether any of `rect` is on the screen, or nearly.
    pub fn sees(&self, rect: Rect) -> bool {
        self.camera.view.grown(48).hits(rect)
    }

    /// Hurts the hero if `blow` touches him, and says whether it did.
    pub fn strike_hero(&mut self, blow: Rect, from: Vec2, damage: i32) -> bool {
        let lands = self.hero.can_be_hurt() && blow.hits(self.hero.hurt_box());
        if lands {
            self.hero.reel(damage, side(from, self.hero.feet()));
            self.splash(self.hero.mover.rect.center(), ONE, STAR);
            self.camera.shake(3, 12);
            self.hit_stop.hold(5);
            play(OUCH);
        }
        lands
    }

    pub fn kill_hero(&mut self) {
        if self.hero.stance != Stance::Dead {
            self.hero.reel(self.hero.health, 0);
            self.splash(self.hero.feet(), Burst::SPARKS, SPARK);
            self.camera.shake(4, 20);
            play(FALL);
        }
    }
}

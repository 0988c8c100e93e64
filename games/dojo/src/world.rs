//! What everything in a stage can touch: the hero, the score, the camera, and all that flies.

use crate::arrows::Arrow;
use crate::blows::{Line, Outcome};
use crate::hero::{Hero, Stance};
use crate::layers::IN_FRONT;
use crate::scale::side;
use crate::sounds::{BLOCK, FALL, OUCH, PARRY};
use crate::specks::{ONE, PUFF, RING, SPARK, STAR};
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
    /// Runs while one enemy has the floor, and the others wait.
    pub bout: Timer,
    pub dice: Rng,
    /// A bit for each of the level's cranes that has ever been found.
    pub cranes: u32,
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

    /// Throws a blow that he may guard against.
    pub fn attack_hero(&mut self, blow: Rect, from: Vec2, damage: i32, line: Line) -> Outcome {
        if !blow.hits(self.hero.hurt_box()) {
            return Outcome::Missed;
        }
        let outcome = self.hero.meet(line, from);
        let hands = self.hero.hurt_box().center() + xy(self.hero.facing * 10, -4);
        if outcome == Outcome::Parried {
            self.splash(hands, ONE, RING);
            self.hit_stop.hold(7);
            play(PARRY);
        } else if outcome == Outcome::Blocked {
            self.splash(hands, PUFF, SPARK);
            self.hit_stop.hold(2);
            play(BLOCK);
        } else {
            self.strike_hero(blow, from, damage);
        }
        outcome
    }

    /// Hurts the hero if `blow` touches him, and says whether it did.
    pub fn strike_hero(&mut self, blow: Rect, from: Vec2, damage: i32) -> bool {
        let lands = self.hero.can_be_hurt() && blow.hits(self.hero.hurt_box());
        if lands {
            self.hero.reel(damage, side(from, self.hero.feet()));
            self.splash(self.hero.hurt_box().clamp(from - xy(0, 20)), ONE, STAR);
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

//! What everything in a stage can touch: the hero, the score, the camera, and all that flies.

use crate::arrows::Arrow;
use crate::art::effects::SPECKS;
use crate::foes::MOST_FOES;
use crate::hero::{Hero, Stance};
use crate::locks::MOST_DOORS;
use crate::machines::MOST_MACHINES;
use crate::scale::side;
use crate::slabs::MOST_SLABS;
use crate::sounds::{FALL, OUCH};
use vblank_kit::prelude::*;

pub const BEHIND: Style = Style::WORLD.priority(2);
pub const ACTORS: Style = Style::WORLD.priority(3);
pub const IN_FRONT: Style = Style::WORLD.priority(4);

/// Whatever the hero can stand on or run into in this frame, beside tiles.
pub type Solids = Pool<Platform, { MOST_MACHINES + MOST_SLABS + MOST_DOORS + MOST_FOES }>;

pub const SPARK: Animation = SPECKS.tag("spark");
pub const DUST: Animation = SPECKS.tag("dust");
pub const CHIP: Animation = SPECKS.tag("chip");
pub const STAR: Animation = SPECKS.tag("star");

pub const ONE: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, Fx::ZERO),
    life: (10, 10),
    ..Burst::SPARKS
};
pub const PUFF: Burst = Burst {
    count: 4,
    speed: (fx(0.3), fx(1.0)),
    stray: Angle::degrees(90.0),
    ..Burst::SPARKS
};
pub const DEBRIS: Burst = Burst {
    speed: (fx(1.5), fx(3.5)),
    life: (24, 36),
    stray: Angle::degrees(60.0),
    gravity: fx(0.2),
    drag: fx(0.02),
    ..Burst::SPARKS
};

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

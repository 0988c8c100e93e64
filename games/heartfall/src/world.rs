//! All that an enemy's script can see and change.

use crate::backdrop::Backdrop;
use crate::bodies::Body;
use crate::bullets::{Danmaku, MOST_BULLETS};
use crate::difficulty::Difficulty;
use crate::hearts::MOST_HEARTS;
use crate::hero::Hero;
use crate::shots::Shots;
use crate::spears::Spear;
use crate::tally::Tally;
use crate::wisps::{MOST_WISPS, Wisp};
use vblank_kit::prelude::*;

pub const FIELD: Rect = Rect::new(0, 0, 216, 224);

// The layers, from the back. The backdrop is behind them all.
pub const HEARTS: Style = Style::WORLD.priority(1);
pub const SHOTS: Style = Style::WORLD.priority(2);
pub const ENEMIES: Style = Style::WORLD.priority(3);
pub const HEROINE: Style = Style::WORLD.priority(4);
pub const BULLETS: Style = Style::WORLD.priority(5);
pub const MARKS: Style = Style::WORLD.priority(6);
pub const FRONT: Style = Style::SCREEN.priority(7);

/// One effect that stays where it is put.
pub const BLAST: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, Fx::ZERO),
    life: (24, 24),
    ..Burst::SPARKS
};

const NOTICE_FRAMES: u32 = 100;

/// Words over the field.
#[derive(Data, Default)]
pub struct Notice {
    words: Image,
    timer: Timer,
}

#[cart]
impl Notice {
    pub fn post(&mut self, words: Image) {
        self.words = words;
        self.timer.start(NOTICE_FRAMES);
    }
}

#[derive(Data, Default)]
pub struct World {
    /// Frames since the stage began.
    pub clock: u32,
    pub difficulty: Difficulty,
    pub dice: Rng,
    pub hero: Hero,
    pub tally: Tally,
    /// No wisps come while this is set.
    pub is_dangerous: bool,
    /// Every bullet goes at the end of this frame.
    pub is_sweeping: bool,
    pub notice: Notice,
    pub camera: Camera,
    pub backdrop: Backdrop,
    pub shots: Shots,
    pub wisps: Pool<Wisp, MOST_WISPS>,
    pub bodies: Pool<Body, 6>,
    pub spears: Pool<Spear, 16>,
    /// Each plays its sheet once over its life.
    pub effects: Particles<Sheet, 192>,
    pub hearts: Pool<Motion, MOST_HEARTS>,
    pub bullets: Pool<Danmaku, MOST_BULLETS>,
}

#[cart]
impl World {
    pub fn update_scenery(&mut self) {
        self.effects.update();
        self.camera.update();
        self.backdrop.update();
        self.notice.timer.tick();
    }

    pub fn show_effects(&self) {
        let mut batch = Batch::open(HEROINE);
        for effect in self.effects.iter() {
            batch.put(
                effect.look.frame(effect.stage(effect.look.frame_count())),
                effect.pos,
            );
        }
        batch.close();
        // A notice slides in from the right and out to the left, and never hides a bullet.
        let left = self.notice.timer.left() as i32;
        if left > 0 {
            let slide = (left + 10 - NOTICE_FRAMES as i32).max(0) + (left - 10).min(0);
            HEROINE.draw(self.notice.words, xy(108 + slide * 18, 104));
        }
    }
}

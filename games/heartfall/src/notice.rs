//! Words that slide across the field.

use crate::layers::HEROINE;
use vblank_kit::prelude::*;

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

    pub fn update(&mut self) {
        self.timer.tick();
    }

    /// It slides in from the right and out to the left, and never hides a bullet.
    pub fn show(&self) {
        let left = self.timer.left() as i32;
        if left > 0 {
            let slide = (left + 10 - NOTICE_FRAMES as i32).max(0) + (left - 10).min(0);
            HEROINE.draw(self.words, xy(108 + slide * 18, 104));
        }
    }
}

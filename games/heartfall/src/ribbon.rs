//! The ribbon along the top of the field. All words in play go there, in front of the bullets and
//! above anywhere that Hisami can fly.

use crate::art::colors::GOLD;
use crate::art::panel::{RIBBON, RIBBON_HEIGHT};
use crate::layers::FRONT;
use vblank_kit::prelude::*;

const NOTICE_FRAMES: i32 = 100;
const SLIDE_SPEED: i32 = 3;

/// News that the ribbon comes down to give.
#[derive(Data, Default)]
pub struct Notice {
    words: Image,
    /// What the news is worth, or 0.
    points: u32,
    timer: Timer,
    /// How many pixels of the ribbon show.
    drop: i32,
}

#[cart]
impl Notice {
    pub fn post(&mut self, words: Image) {
        self.post_points(words, 0);
    }

    pub fn post_points(&mut self, words: Image, points: u32) {
        self.words = words;
        self.points = points;
        self.timer.start(NOTICE_FRAMES as u32);
    }

    pub fn update(&mut self) {
        self.timer.tick();
        let step = if self.timer.is_running() {
            SLIDE_SPEED
        } else {
            -SLIDE_SPEED
        };
        self.drop = (self.drop + step).clamp(0, RIBBON_HEIGHT);
    }

    pub fn show(&self, is_dangerous: bool) {
        if self.drop == 0 {
            return;
        }
        let top = self.drop - RIBBON_HEIGHT;
        show_ribbon(top, is_dangerous);
        if self.points == 0 {
            FRONT.draw(self.words, xy(108, top + 9));
        } else {
            FRONT.draw(self.words, xy(76, top + 9));
            let pen = Pen::at(132, top + 4).color(const { GOLD.at(4) });
            text!(pen, "+{}", self.points);
        }
    }
}

#[cart]
pub fn show_ribbon(top: i32, is_dangerous: bool) {
    FRONT.draw(RIBBON.frame(is_dangerous as usize), xy(0, top));
}

//! The score, the lives, and the lovely meter that pays for hypers.

use crate::art::lettering::EXTRA_LIFE;
use crate::notice::Notice;
use crate::sounds::{BAR_FULL, ONE_UP};
use vblank_kit::prelude::*;

/// One bar of the meter, which holds two.
pub const BAR: u32 = 400;
const HEART_FILL: u32 = 4;
/// Hyper shakes out many more hearts, so each fills less.
const HYPER_HEART_FILL: u32 = 2;

pub const HYPER_FRAMES: u32 = 6 * 60;
/// A hyper continues the chain if it starts this soon after the last one ends.
const CHAIN_GRACE_FRAMES: u32 = 2 * 60;
const GREATEST_MULTIPLIER: u32 = 8;

const HEART_POINTS: u32 = 100;
const FIRST_LIFE_POINTS: u32 = 60_000;
const MOST_POINTS: u32 = 99_999_999;

#[derive(Data, Default)]
pub struct Tally {
    #[watch("score")]
    pub score: u32,
    #[watch("lives")]
    pub lives: u32,
    #[watch("meter")]
    pub meter: u32,
    pub hyper: Timer,
    grace: Timer,
    /// How many hypers have followed one another.
    pub chain: u32,
    pub longest_chain: u32,
    pub hearts: u32,
    pub juggles: u32,
    pub lives_earned: u32,
    pub lives_lost: u32,
}

#[cart]
impl Tally {
    pub fn multiplier(&self) -> u32 {
        (1 + self.chain).min(GREATEST_MULTIPLIER)
    }

    /// Scores points, times the multiplier.
    pub fn earn(&mut self, points: u32) {
        self.score = (self.score + points * self.multiplier()).min(MOST_POINTS);
    }

    pub fn catch(&mut self, hearts: u32) {
        let fill = if self.hyper.is_running() {
            HYPER_HEART_FILL
        } else {
            HEART_FILL
        };
        let bars = self.meter / BAR;
        self.meter = (self.meter + hearts * fill).min(2 * BAR);
        if self.meter / BAR > bars {
            play(BAR_FULL);
        }
        self.hearts += hearts;
        self.earn(hearts * HEART_POINTS);
    }

    /// Enters hyper if the meter can pay for it, and says whether it could.
    pub fn try_hyper(&mut self) -> bool {
        if self.meter < BAR {
            return false;
        }
        self.meter -= BAR;
        self.hyper.start(HYPER_FRAMES);
        self.grace.start(HYPER_FRAMES + CHAIN_GRACE_FRAMES);
        self.chain += 1;
        self.longest_chain = self.longest_chain.max(self.chain);
        true
    }

    pub fn run_down(&mut self) {
        self.hyper.tick();
        if self.grace.tick() {
            self.chain = 0;
        }
    }

    pub fn lose_life(&mut self) {
        self.lives = self.lives.saturating_sub(1);
        self.lives_lost += 1;
        self.hyper.stop();
        self.chain = 0;
    }

    /// Each extra life is further off than the last: they come at 1, 3, 6, 10… times the first.
    pub fn award_lives(&mut self, notice: &mut Notice) {
        let next = self.lives_earned + 1;
        if self.score >= FIRST_LIFE_POINTS * (next * (next + 1) / 2) {
            self.lives_earned = next;
            self.lives += 1;
            notice.post(EXTRA_LIFE);
            play(ONE_UP);
        }
    }
}

//! The score, the lives, and the lovely meter that pays for hypers.

use crate::sounds::{BAR_FULL, ONE_UP};
use vblank_kit::prelude::*;

/// One bar of the meter, which holds two.
pub const BAR: u32 = 400;
const HEART_FILL: u32 = 4;
/// Hyper shakes out many more hearts, so each fills less, and less again in a long chain.
const HYPER_HEART_FILL: u32 = 2;
const LONG_CHAIN: u32 = 3;
const LONG_CHAIN_HEART_FILL: u32 = 1;
const GRAZE_FILL: u32 = 3;

pub const HYPER_FRAMES: u32 = 6 * 60;
/// A hyper continues the chain if it starts this soon after the last one ends.
const CHAIN_GRACE_FRAMES: u32 = 2 * 60;
const GREATEST_MULTIPLIER: u32 = 8;

const HEART_POINTS: u32 = 200;
const GRAZE_POINTS: u32 = 500;
const FIRST_LIFE_POINTS: u32 = 200_000;
/// An extra life beyond these fills a bar instead.
const MOST_LIVES: u32 = 6;
const CHEER_FRAMES: u32 = 90;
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
    pub grazes: u32,
    /// The part of the score that is the bosses' bonuses.
    pub bonuses: u32,
    pub continues: u32,
    /// Runs just after an extra life.
    pub cheer: Timer,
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
        self.add(points * self.multiplier());
    }

    pub fn add(&mut self, points: u32) {
        self.score = (self.score + points).min(MOST_POINTS);
    }

    pub fn catch(&mut self, hearts: u32) {
        let each = if !self.hyper.is_running() {
            HEART_FILL
        } else if self.chain < LONG_CHAIN {
            HYPER_HEART_FILL
        } else {
            LONG_CHAIN_HEART_FILL
        };
        self.fill(hearts * each);
        self.hearts += hearts;
        self.earn(hearts * HEART_POINTS);
    }

    pub fn graze(&mut self, grazes: u32) {
        self.fill(grazes * GRAZE_FILL);
        self.grazes += grazes;
        self.earn(grazes * GRAZE_POINTS);
    }

    fn fill(&mut self, amount: u32) {
        let bars = self.meter / BAR;
        self.meter = (self.meter + amount).min(2 * BAR);
        if self.meter / BAR > bars {
            play(BAR_FULL);
        }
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
        self.cheer.tick();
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

    /// Each extra life is further off than the last: they come at 1, 4, 9, 16… times the first.
    pub fn award_lives(&mut self) {
        let next = self.lives_earned + 1;
        if self.score < FIRST_LIFE_POINTS * next * next {
            return;
        }
        self.lives_earned = next;
        if self.lives < MOST_LIVES {
            self.lives += 1;
            self.cheer.start(CHEER_FRAMES);
            play(ONE_UP);
        } else {
            self.fill(BAR);
        }
    }

    /// A continue costs the score.
    pub fn start_again(&mut self, lives: u32) {
        (self.score, self.bonuses, self.lives_earned) = (0, 0, 0);
        self.lives = lives;
        self.continues += 1;
    }
}

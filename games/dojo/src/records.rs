//! What is saved.

use crate::levels::LEVEL_COUNT;
use crate::shrines::Bookmark;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, ScoreTable, Volumes};

pub type Scores = ScoreTable<5>;

#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    pub volumes: Volumes,
    pub scores: Scores,
    /// The last that were given.
    pub initials: Initials,
    /// The line of the table that is waiting for its initials.
    pub unsigned: Option<usize>,
    /// The furthest level reached.
    pub furthest: usize,
    /// Where "Continue" begins: a level, and the last shrine lit in it.
    pub level: usize,
    pub bookmark: Option<Bookmark>,
    /// Each level's best time in frames, from its start to its exit in one life.
    pub times: [Option<u32>; LEVEL_COUNT],
    /// For each level, a bit for each crane that has been found.
    pub cranes: [u32; LEVEL_COUNT],
}

impl Saved for Records {
    const VERSION: u32 = 2;
}

#[derive(Data, Clone, Copy)]
struct RecordsV1 {
    best: u32,
    furthest: usize,
    bookmark: Option<Bookmark>,
}

impl Saved for RecordsV1 {
    const VERSION: u32 = 1;
}

#[cart]
impl Records {
    pub fn load() -> Records {
        let mut records = Records::default();
        if let Some(saved) = load_save::<Records>() {
            records = saved;
        } else if let Some(old) = load_save::<RecordsV1>() {
            records.post(Scores::default(), old.best);
            records.furthest = old.furthest;
            records.level = old.furthest;
            records.bookmark = old.bookmark;
        }
        records.furthest = records.furthest.clamp(1, LEVEL_COUNT);
        records.level = records.level.clamp(1, records.furthest);
        records
    }

    /// Whether continuing would begin anywhere but where a new game does.
    pub fn can_continue(&self) -> bool {
        self.level > 1 || self.bookmark.is_some()
    }

    /// Makes the table what it was `before` a run, with that run's score so far.
    pub fn post(&mut self, before: Scores, score: u32) {
        let initials = if self.initials.is_empty() {
            Initials::of("---")
        } else {
            self.initials
        };
        self.scores = before;
        self.unsigned = self.scores.add(initials, score).or(self.unsigned);
    }

    pub fn sign(&mut self, initials: Initials) {
        let before = core::mem::take(&mut self.scores);
        for (place, line) in before.lines().iter().enumerate() {
            let is_theirs = self.unsigned == Some(place);
            let name = if is_theirs { initials } else { line.initials };
            self.scores.add(name, line.points);
        }
        self.initials = initials;
        self.unsigned = None;
    }

    pub fn cranes_found(&self) -> u32 {
        self.cranes.iter().map(|bits| bits.count_ones()).sum()
    }
}

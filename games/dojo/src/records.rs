//! What is saved.

use crate::levels::LEVEL_COUNT;
use crate::shrines::Bookmark;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, ScoreTable, Volumes};

pub type Scores = ScoreTable<5>;

/// What a line of the table has for initials until it is signed.
const NOBODY: &str = "---";

#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    pub volumes: Volumes,
    pub scores: Scores,
    /// The last that were given.
    pub initials: Initials,
    /// The latest of the lines of the table that are waiting for initials.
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
            // Some saves have the last initials on the waiting line, or do not know that one waits.
            records.name_unsigned(Initials::of(NOBODY));
            let lines = records.scores.lines();
            let first = (lines.iter()).position(|line| line.initials == Initials::of(NOBODY));
            records.unsigned = records.unsigned.or(first);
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

    /// Whether a place in a level is as far on as where "Continue" begins.
    pub fn is_caught_up(&self, level: usize, bookmark: Option<Bookmark>) -> bool {
        if level != self.level {
            return level > self.level;
        }
        self.bookmark
            .is_none_or(|kept| bookmark.is_some_and(|mark| mark.has_reached(kept)))
    }

    /// Makes the table what it was `before` a run, with that run's score so far.
    pub fn post(&mut self, before: Scores, score: u32) {
        self.scores = before;
        self.unsigned = self
            .scores
            .add(Initials::of(NOBODY), score)
            .or(self.unsigned);
    }

    /// Signs every line that is waiting.
    pub fn sign(&mut self, initials: Initials) {
        self.name_unsigned(initials);
        self.initials = initials;
        self.unsigned = None;
    }

    fn name_unsigned(&mut self, initials: Initials) {
        let before = core::mem::take(&mut self.scores);
        for (place, line) in before.lines().iter().enumerate() {
            let is_theirs = self.unsigned == Some(place) || line.initials == Initials::of(NOBODY);
            let name = if is_theirs { initials } else { line.initials };
            self.scores.add(name, line.points);
        }
    }

    pub fn cranes_found(&self) -> u32 {
        self.cranes.iter().map(|bits| bits.count_ones()).sum()
    }
}

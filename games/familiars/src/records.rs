//! What is saved.

use crate::Game;
use crate::rank::Rank;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, Records};

#[derive(Data, Clone, Copy, Default)]
pub struct Progress {
    pub records: Records,
    /// How many of each element's stages have been reached.
    pub reached: [u8; 4],
    /// The best rank for each element's whole fight, on the normal setting.
    pub ranks: [Option<Rank>; 4],
}

impl Saved for Progress {
    const VERSION: u32 = 2;
}

#[derive(Data, Clone, Copy)]
struct RecordsV1 {
    best: u32,
}

impl Saved for RecordsV1 {
    const VERSION: u32 = 1;
}

const NOBODY: &str = "---";

#[cart]
impl Progress {
    pub fn load() -> Progress {
        if let Some(progress) = load_save::<Progress>() {
            return progress;
        }
        let mut progress = Progress::default();
        if let Some(old) = load_save::<RecordsV1>() {
            progress.records.scores.add(Initials::of(NOBODY), old.best);
        }
        progress
    }
}

#[cart]
impl Game {
    /// Saves this quest's line of the table, so that switching off does not lose it.
    pub(crate) fn keep_score(&mut self) {
        self.quest_best = self.quest_best.max(self.world.score);
        let records = &mut self.progress.records;
        let initials = if records.initials.is_empty() {
            Initials::of(NOBODY)
        } else {
            records.initials
        };
        records.scores = self.earlier_scores;
        records.scores.add(initials, self.quest_best);
        store_save(self.progress);
    }

    /// Opens the stage that is being fought for practice.
    pub(crate) fn keep_stage(&mut self) {
        let (element, count) = (self.world.element as usize, self.stage() as u8 + 1);
        if count > self.progress.reached[element] {
            self.progress.reached[element] = count;
            store_save(self.progress);
        }
    }

    pub(crate) fn keep_rank(&mut self, rank: Rank) {
        let best = &mut self.progress.ranks[self.world.element as usize];
        if !self.world.is_gentle && best.is_none_or(|best| (rank as u8) < best as u8) {
            *best = Some(rank);
        }
    }
}

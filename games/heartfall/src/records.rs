//! What is saved.

use crate::difficulty::Difficulty;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, ScoreTable, Volumes};

#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    pub volumes: Volumes,
    /// One for each difficulty.
    tables: [ScoreTable<5>; 3],
    /// These two are offered again next time.
    pub initials: Initials,
    pub difficulty: Difficulty,
}

impl Saved for Records {
    const VERSION: u32 = 2;
}

/// The first release saved only the best score on each difficulty.
#[derive(Data, Clone, Copy)]
struct RecordsV1 {
    best: [u32; 3],
}

impl Saved for RecordsV1 {
    const VERSION: u32 = 1;
}

#[cart]
impl Records {
    pub fn load() -> Records {
        if let Some(records) = load_save::<Records>() {
            return records;
        }
        let mut records = Records::default();
        if let Some(old) = load_save::<RecordsV1>() {
            for level in 0..3 {
                records.tables[level].add(Initials::of("---"), old.best[level]);
            }
        }
        records
    }

    pub fn table(&self, difficulty: Difficulty) -> ScoreTable<5> {
        self.tables[difficulty as usize]
    }

    /// Saves the chosen difficulty's table as it was `before` this game, with this game's score.
    pub fn enter(&mut self, before: ScoreTable<5>, score: u32) {
        let initials = if self.initials.is_empty() {
            Initials::of("---")
        } else {
            self.initials
        };
        let table = &mut self.tables[self.difficulty as usize];
        *table = before;
        table.add(initials, score);
        store_save(*self);
    }
}

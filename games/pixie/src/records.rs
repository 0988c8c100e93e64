//! What is saved, and the rank that a win earns.

use crate::boss::WEAK_SPOT_VITALS;
use crate::fight::Bout;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, ScoreTable, Volumes};

/// The most seconds that earn an S, an A, a B and a C in a whole fight.
const PARS: [u32; 4] = [200, 300, 420, 560];
/// So much damage taken counts as a second.
pub const DAMAGE_A_SECOND: u32 = 10;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Rank {
    S,
    A,
    B,
    C,
    D,
    #[default]
    Unranked,
}

/// The most seconds that earn a rank from S to C. One phase is allowed its share of them.
#[cart]
pub fn par(rank: usize, bout: Bout) -> u32 {
    let fifths = match bout {
        Bout::Whole => 5,
        Bout::FirstPhase => 3,
        Bout::SecondPhase => 2,
    };
    PARS[rank] * fifths / 5
}

#[cart]
impl Rank {
    pub fn of(seconds: u32, damage: u32, bout: Bout) -> Rank {
        let taken = seconds + damage / DAMAGE_A_SECOND;
        let missed = (0..PARS.len())
            .filter(|&rank| taken > par(rank, bout))
            .count();
        [Rank::S, Rank::A, Rank::B, Rank::C, Rank::D][missed]
    }

    pub fn letter(self) -> &'static str {
        ["S", "A", "B", "C", "D", "-"][self as usize]
    }
}

#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    pub volumes: Volumes,
    /// For Easy and for Normal, as are `ranks`.
    pub tables: [ScoreTable<5>; 2],
    pub ranks: [Rank; 2],
    pub initials: Initials,
    /// It may be practised once it has been reached.
    pub has_reached_second_phase: bool,
}

impl Saved for Records {
    const VERSION: u32 = 2;
}

/// The best score in each mode.
#[derive(Data, Clone, Copy, Default)]
struct RecordsV1 {
    best: [u32; 2],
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
        let old = load_save::<RecordsV1>().unwrap_or_default();
        let mut records = Records::default();
        for mode in 0..2 {
            records.add(mode, old.best[mode]);
            records.has_reached_second_phase |= old.best[mode] >= WEAK_SPOT_VITALS.life as u32;
        }
        records
    }

    /// Enters a score under the initials that were last given, and gives its line.
    pub fn add(&mut self, mode: usize, score: u32) -> Option<usize> {
        let initials = if self.initials.is_empty() {
            Initials::of("---")
        } else {
            self.initials
        };
        self.tables[mode].add(initials, score)
    }
}

//! What is kept from one power-on to the next: the best scores, the switches and the volumes.

use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, ScoreTable, Volumes};

use crate::Game;
use crate::players::PLAYERS;

/// The positions of each switch.
pub const POSITIONS: u8 = 4;
const LIVES: [u32; POSITIONS as usize] = [1, 2, 3, 5];
const BONUSES: [Option<u32>; POSITIONS as usize] = [Some(10_000), Some(15_000), Some(20_000), None];
pub const PLACES: usize = 5;
/// Stands for initials that were never given.
const NOBODY: &str = "---";

#[derive(Data, Clone, Copy)]
pub struct Records {
    pub scores: ScoreTable<PLACES>,
    /// What each player last signed as.
    pub initials: [Initials; PLAYERS],
    pub volumes: Volumes,
    pub lives_switch: u8,
    pub bonus_switch: u8,
}

impl Saved for Records {
    const VERSION: u32 = 2;
}

#[derive(Data, Clone, Copy)]
struct RecordsV1 {
    best: u32,
    lives_switch: u8,
    bonus_switch: u8,
}

impl Saved for RecordsV1 {
    const VERSION: u32 = 1;
}

/// Three lives, and another at 10,000.
impl Default for Records {
    fn default() -> Records {
        Records {
            scores: ScoreTable::default(),
            initials: [Initials::new(); PLAYERS],
            volumes: Volumes::default(),
            lives_switch: 2,
            bonus_switch: 0,
        }
    }
}

#[cart]
impl Records {
    pub fn load() -> Records {
        if let Some(records) = load_save::<Records>() {
            return records;
        }
        let mut records = Records::default();
        if let Some(old) = load_save::<RecordsV1>() {
            records.scores.add(Initials::of(NOBODY), old.best);
            records.lives_switch = old.lives_switch;
            records.bonus_switch = old.bonus_switch;
        }
        records
    }

    pub fn starting_lives(&self) -> u32 {
        LIVES[(self.lives_switch % POSITIONS) as usize]
    }

    pub fn bonus_score(&self) -> Option<u32> {
        BONUSES[(self.bonus_switch % POSITIONS) as usize]
    }
}

#[cart]
impl Game {
    /// Saves the table as it was before this game, with the players' scores so far.
    pub fn store_scores(&mut self) {
        self.records.scores = self.scores_to_beat;
        for player in 0..PLAYERS {
            let mut initials = self.records.initials[player];
            if initials.is_empty() {
                initials.push_str(NOBODY);
            }
            let points = self.score_of(player);
            self.records.scores.add(initials, points);
        }
        store_save(self.records);
    }

    pub fn store_volumes(&mut self, volumes: Volumes) {
        self.records.volumes = volumes;
        store_save(self.records);
    }

    /// The line of the table that a player's score takes. The first player wins a tie.
    pub fn place_of(&self, player: usize) -> Option<usize> {
        let (own, rival) = (self.score_of(player), self.score_of(1 - player));
        let is_behind = rival > own || (rival == own && player == 1);
        let place = self.scores_to_beat.place_of(own)? + is_behind as usize;
        (place < PLACES).then_some(place)
    }
}

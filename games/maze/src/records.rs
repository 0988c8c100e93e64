//! What is kept from one power-on to the next: the high score and the switches.

use vblank_kit::prelude::*;

use crate::Game;

/// The positions of each switch.
pub const POSITIONS: u8 = 4;
const LIVES: [u32; POSITIONS as usize] = [1, 2, 3, 5];
const BONUSES: [Option<u32>; POSITIONS as usize] = [Some(10_000), Some(15_000), Some(20_000), None];

#[derive(Data, Clone, Copy)]
pub struct Records {
    pub best: u32,
    pub lives_switch: u8,
    pub bonus_switch: u8,
}

impl Saved for Records {
    const VERSION: u32 = 1;
}

/// Three lives, and another at 10,000.
impl Default for Records {
    fn default() -> Records {
        Records {
            best: 0,
            lives_switch: 2,
            bonus_switch: 0,
        }
    }
}

#[cart]
impl Records {
    pub fn starting_lives(self) -> u32 {
        LIVES[(self.lives_switch % POSITIONS) as usize]
    }

    pub fn bonus_score(self) -> Option<u32> {
        BONUSES[(self.bonus_switch % POSITIONS) as usize]
    }
}

#[cart]
impl Game {
    pub fn load_records(&mut self) {
        self.records = load_save::<Records>().unwrap_or_default();
        self.stored_best = self.records.best;
    }

    pub fn store_records(&mut self) {
        store_save(self.records);
        self.stored_best = self.records.best;
    }

    pub fn store_new_best(&mut self) {
        if self.records.best > self.stored_best {
            self.store_records();
        }
    }
}

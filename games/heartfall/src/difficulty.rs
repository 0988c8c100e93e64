//! The three difficulties.

use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Difficulty {
    #[default]
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
}

#[cart]
impl Difficulty {
    /// One of three figures. A loop that counts up to it is proven for the greatest.
    #[inline(always)]
    pub fn pick<T: Copy>(self, easy: T, normal: T, hard: T) -> T {
        match self {
            Difficulty::Easy => easy,
            Difficulty::Normal => normal,
            Difficulty::Hard => hard,
        }
    }

    /// How many lives she begins with.
    pub fn lives(self) -> u32 {
        self.pick(5, 3, 3)
    }
}

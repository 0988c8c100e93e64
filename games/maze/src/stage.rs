//! The figures that change from stage to stage.

use vblank_kit::prelude::*;

use crate::SECOND;

/// A stage's number, from 1.
#[derive(Data, Clone, Copy, Default)]
pub struct Stage(pub u32);

/// In percent of 1.25 units a frame.
#[derive(Data, Clone, Copy)]
pub struct Speeds {
    pub muncher: u32,
    /// The muncher's, while the ghosts are blue.
    pub hunting: u32,
    pub ghost: u32,
    pub tunnel: u32,
    pub blue: u32,
}

const GENTLE: Speeds = Speeds {
    muncher: 80,
    hunting: 90,
    ghost: 75,
    tunnel: 40,
    blue: 50,
};
const BRISK: Speeds = Speeds {
    muncher: 90,
    hunting: 95,
    ghost: 85,
    tunnel: 45,
    blue: 55,
};
const FULL: Speeds = Speeds {
    muncher: 100,
    hunting: 100,
    ghost: 95,
    tunnel: 50,
    blue: 60,
};
const OUTRUN: Speeds = Speeds {
    muncher: 90,
    ..FULL
};

/// From stage 1. The last holds for all later stages.
const BLUE_SECONDS: [u8; 19] = [6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0];

/// The frames of each scatter and chase before the chase that never ends.
const FIRST_WAVES: [u32; 7] = waves(7, 20 * SECOND, 5 * SECOND);
const EARLY_WAVES: [u32; 7] = waves(7, 1033 * SECOND, 1);
const LATE_WAVES: [u32; 7] = waves(5, 1037 * SECOND, 1);

const fn waves(scatter_seconds: u32, third_chase: u32, last_scatter: u32) -> [u32; 7] {
    let (scatter, chase) = (scatter_seconds * SECOND, 20 * SECOND);
    [
        scatter,
        chase,
        scatter,
        chase,
        5 * SECOND,
        third_chase,
        last_scatter,
    ]
}

#[cart]
impl Stage {
    pub fn speeds(self) -> Speeds {
        match self.0 {
            0..=1 => GENTLE,
            2..=4 => BRISK,
            5..=20 => FULL,
            _ => OUTRUN,
        }
    }

    pub fn blue_frames(self) -> u32 {
        BLUE_SECONDS[self.0.clamp(1, 19) as usize - 1] as u32 * SECOND
    }

    pub fn flashes(self) -> u32 {
        if self.blue_frames() == SECOND { 3 } else { 5 }
    }

    /// Which of the eight fruits it has.
    pub fn fruit(self) -> usize {
        match self.0 {
            0..=1 => 0,
            later => later.div_ceil(2).min(7) as usize,
        }
    }

    /// How long a wave lasts, if it ends.
    pub fn wave_frames(self, wave: usize) -> Option<u32> {
        if wave >= FIRST_WAVES.len() {
            return None;
        }
        Some(match self.0 {
            0..=1 => FIRST_WAVES[wave],
            2..=4 => EARLY_WAVES[wave],
            _ => LATE_WAVES[wave],
        })
    }

    /// The dots that each ghost waits for in the box.
    pub fn dots_to_leave(self) -> [u32; 4] {
        match self.0 {
            0..=1 => [0, 0, 30, 60],
            2 => [0, 0, 0, 50],
            _ => [0; 4],
        }
    }

    /// The frames with no dot eaten that free a ghost.
    pub fn patience(self) -> u32 {
        if self.0 < 5 { 4 * SECOND } else { 3 * SECOND }
    }

    /// The dots left at which Blinky starts to hurry.
    pub fn hurry_threshold(self) -> u32 {
        match self.0 {
            0..=1 => 20,
            2 => 30,
            3..=5 => 40,
            6..=8 => 50,
            9..=11 => 60,
            12..=14 => 80,
            15..=18 => 100,
            _ => 120,
        }
    }
}

//! The fruit that appears below the box.

use vblank_kit::prelude::*;

use crate::SECOND;
use crate::board::Spot;

pub const FRUIT_SPOT: Spot = Spot::midway(17);
/// By kind.
pub const FRUIT_POINTS: [u32; 8] = [100, 300, 500, 700, 1000, 2000, 3000, 5000];

#[derive(Data, Clone, Copy, Default)]
pub struct Fruit {
    /// Frames until it goes. There is none at 0.
    pub left: u32,
}

#[cart]
impl Fruit {
    /// Brings it out if this is the dot for it.
    pub fn count_dot(&mut self, eaten: u32, dice: &mut Rng) {
        if matches!(eaten, 70 | 170) {
            self.left = 9 * SECOND + dice.range(0..SECOND);
        }
    }

    /// Counts a frame, and says whether a mouth at this spot has just taken it.
    pub fn tick(&mut self, mouth: Spot) -> bool {
        let taken = self.left > 0 && mouth.touches(FRUIT_SPOT);
        self.left = if taken {
            0
        } else {
            self.left.saturating_sub(1)
        };
        taken
    }
}

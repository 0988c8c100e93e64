//! The clock that switches the ghosts between scatter and chase.

use vblank_kit::prelude::*;

use crate::stage::Stage;

#[derive(Data, Clone, Copy, Default)]
pub struct Waves {
    /// Even waves scatter, and odd ones chase.
    number: usize,
    age: u32,
}

#[cart]
impl Waves {
    pub fn is_scatter(self) -> bool {
        self.number.is_multiple_of(2)
    }

    /// Counts a frame, and says whether that began a new wave.
    pub fn tick(&mut self, stage: Stage) -> bool {
        let Some(frames) = stage.wave_frames(self.number) else {
            return false;
        };
        self.age += 1;
        if self.age < frames {
            return false;
        }
        self.number += 1;
        self.age = 0;
        true
    }
}

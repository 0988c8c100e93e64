//! Lets the ghosts out of the box, one at a time.

use vblank_kit::prelude::*;

use crate::ghost::{CLYDE, Ghost, Mode};
use crate::stage::Stage;

/// The dots since a death that free each ghost.
const SHARED_DOTS: [u32; 4] = [0, 7, 17, 32];

#[derive(Data, Clone, Copy, Default)]
pub struct Gate {
    /// Dots eaten since the last ghost was freed, or after a death, since that.
    dots: u32,
    /// Frames since a dot was eaten or a ghost was freed for the lack of one.
    idle: u32,
    /// Holds from a death until Clyde is out.
    pub after_death: bool,
}

#[cart]
impl Gate {
    pub fn new(after_death: bool) -> Gate {
        Gate {
            dots: 0,
            idle: 0,
            after_death,
        }
    }

    pub fn count_dot(&mut self) {
        self.dots += 1;
        self.idle = 0;
    }

    pub fn tick(&mut self, ghosts: &mut [Ghost; 4], stage: Stage) {
        let Some(next) = ghosts.iter().position(|ghost| ghost.mode == Mode::Waiting) else {
            self.after_death = self.after_death && ghosts[CLYDE].mode == Mode::Leaving;
            return;
        };
        let needed = if self.after_death {
            SHARED_DOTS
        } else {
            stage.dots_to_leave()
        };
        self.idle += 1;
        if self.idle >= stage.patience() {
            self.idle = 0;
        } else if self.dots < needed[next] {
            return;
        }
        ghosts[next].mode = Mode::Leaving;
        if !self.after_death {
            self.dots = 0;
        }
    }
}

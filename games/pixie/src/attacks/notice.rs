//! The rule that no body hurts until the heroine has had time to see it.

use vblank_kit::prelude::*;

/// Half a second.
pub const NOTICE_FRAMES: u32 = 30;
/// The eye loses what is thrown further than this in a frame, as by the head turning round.
pub const LONGEST_STEP: i32 = 14;

/// For how long something has been shown without a break.
#[derive(Data, Clone, Copy, Default)]
pub struct Notice {
    frames: u32,
}

#[cart]
impl Notice {
    pub fn update(&mut self, is_shown: bool) {
        self.frames = if is_shown { self.frames + 1 } else { 0 };
    }

    pub fn is_shown(self) -> bool {
        self.frames > 0
    }

    pub fn frames_left(self) -> u32 {
        NOTICE_FRAMES.saturating_sub(self.frames)
    }

    /// Whether it may hurt.
    pub fn is_served(self) -> bool {
        self.frames > NOTICE_FRAMES
    }

    /// What cannot hurt yet is a ghost.
    pub fn shade(self, style: Style) -> Style {
        if self.is_served() {
            style
        } else {
            style.translucent()
        }
    }
}

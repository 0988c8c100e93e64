//! Counting frames down.

use crate::{Data, cart};

/// A countdown: for a cooldown, a moment's safety or a buffered press. The default has run out.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer(u32);

#[cart]
impl Timer {
    /// A timer that runs out after this many ticks.
    #[inline(always)]
    pub const fn new(frames: u32) -> Timer {
        Timer(frames)
    }

    /// Starts it again with this many ticks to go.
    #[inline(always)]
    pub fn start(&mut self, frames: u32) {
        self.0 = frames;
    }

    /// Stops it, with no tick saying that it ran out.
    #[inline(always)]
    pub fn stop(&mut self) {
        self.0 = 0;
    }

    /// Lets a frame pass, and says whether that was its last.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        let last = self.0 == 1;
        self.0 -= (self.0 > 0) as u32;
        last
    }

    /// Whether it has ticks to go.
    #[inline(always)]
    pub const fn is_running(self) -> bool {
        self.0 > 0
    }

    /// How many ticks it has to go.
    #[inline(always)]
    pub const fn left(self) -> u32 {
        self.0
    }
}

/// The few frames' pause that gives a hit its weight.
///
/// Guard the rules with `if !game.hit_stop.holds() { .. }`, and go on drawing.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitStop(Timer);

#[cart]
impl HitStop {
    /// Holds the next `frames` frames. Pauses do not add up: the longer one counts.
    #[inline(always)]
    pub fn hold(&mut self, frames: u32) {
        self.0.start(self.0.left().max(frames));
    }

    /// Lets a frame pass, and says whether the game should stand still in it.
    #[inline(always)]
    pub fn holds(&mut self) -> bool {
        let held = self.0.is_running();
        self.0.tick();
        held
    }
}

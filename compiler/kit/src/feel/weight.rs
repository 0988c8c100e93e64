//! Something heavy on a tether.

use crate::math::{Fx, Scalar, Vec2, fx};
use crate::{Data, cart};

/// A wrecking ball: it falls, swings, and is dragged after whatever it hangs from.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    /// Where it is.
    pub pos: Vec2,
    /// How far it moved in the last frame. Add to it to give it a push.
    pub vel: Vec2,
    /// The downward speed that it gains in a frame: 1/4 to begin with.
    pub gravity: Fx,
    /// The share of its speed that it loses in a frame: 1/64 to begin with.
    pub drag: Fx,
}

/// A swing this small and this slow is over. Left alone, it would flicker between two pixels.
const RESTING_DISTANCE: Fx = fx(0.25);
const RESTING_SPEED: Fx = fx(1.0 / 64.0);

impl Default for Weight {
    fn default() -> Self {
        Weight::new(Vec2::ZERO)
    }
}

#[cart]
impl Weight {
    /// A weight at rest here.
    #[inline(always)]
    pub const fn new(pos: Vec2) -> Weight {
        Weight {
            pos,
            vel: Vec2::ZERO,
            gravity: fx(0.25),
            drag: fx(1.0 / 64.0),
        }
    }

    /// Moves on by a frame, never further than `length` from `anchor`.
    pub fn swing(&mut self, anchor: Vec2, length: impl Scalar) {
        let mut flown = self.pos + self.vel * (Fx::ONE - self.drag);
        flown.y += self.gravity;
        let held = anchor + (flown - anchor).limited(length);
        self.vel = held - self.pos;
        self.pos = held;

        let rest = anchor + Vec2::new(Fx::ZERO, length.to_fx() * self.gravity.signum());
        if held.near(rest, RESTING_DISTANCE) && self.vel.near(Vec2::ZERO, RESTING_SPEED) {
            self.pos = rest;
            self.vel = Vec2::ZERO;
        }
    }
}

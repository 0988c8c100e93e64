//! Shots over time.

use super::Flight;
use crate::math::Angle;
use crate::{Data, cart};

/// A gun that fires by itself, in a stream or a spiral. The default has nothing to fire.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Emitter {
    /// The next shot. Change it to move or aim the gun.
    pub shot: Flight,
    /// How far the gun turns after each shot.
    pub turn: Angle,
    period: u16,
    frames_to_wait: u16,
    shots_left: u16,
    endless: bool,
}

#[cart]
impl Emitter {
    /// Fires this shot at once, and again every `period` frames. A period of 0 counts as 1.
    #[inline(always)]
    pub fn stream(shot: Flight, period: u16) -> Emitter {
        Emitter::spiral(shot, period, Angle::ZERO)
    }

    /// A stream that turns after each shot.
    #[inline(always)]
    pub fn spiral(shot: Flight, period: u16, turn: Angle) -> Emitter {
        Emitter {
            shot,
            turn,
            period: period.max(1),
            frames_to_wait: 0,
            shots_left: 0,
            endless: true,
        }
    }

    /// The same gun, which stops after this many shots.
    #[inline(always)]
    pub fn shots(self, count: u16) -> Emitter {
        Emitter {
            shots_left: count,
            endless: false,
            ..self
        }
    }

    /// Whether it has fired its last shot.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        !self.endless && self.shots_left == 0
    }

    /// Lets a frame pass, and calls `fire` if a shot is due.
    #[track_caller]
    pub fn update<R>(&mut self, mut fire: impl FnMut(Flight) -> R) {
        if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
        } else if !self.is_done() {
            fire(self.shot);
            self.shot.angle += self.turn;
            self.frames_to_wait = self.period - 1;
            self.shots_left = self.shots_left.saturating_sub(1);
        }
    }
}

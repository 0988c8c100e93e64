//! Easing: how a movement spends its time.

use super::{Fx, fx};
use crate::{Data, cart};

/// The shape of a change from 0 to 1.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starting slowly.
    In,
    /// Ending slowly.
    Out,
    /// Starting and ending slowly.
    InOut,
    /// Drawing back by a tenth before it sets off.
    WindUp,
    /// Passing the end by a tenth, and settling back.
    Overshoot,
}

#[cart]
impl Ease {
    /// How much of the change is done when `time` of its duration has gone: exactly 0 up to 0, and
    /// exactly 1 from 1 on.
    pub fn at(self, time: Fx) -> Fx {
        let gone = time.max(0).min(1);
        let left = 1 - gone;
        match self {
            Ease::Linear => gone,
            Ease::In => gone * gone,
            Ease::Out => 1 - left * left,
            Ease::InOut => gone * (gone * (3 - gone * 2)),
            Ease::WindUp => gone * gone * (gone - left * fx(1.7)),
            Ease::Overshoot => 1 - left * left * (left - gone * fx(1.7)),
        }
    }

    /// How much of the change is done after `frame` of its `frames`. With no frames it is all done.
    pub fn after(self, frame: i32, frames: i32) -> Fx {
        if frame >= frames {
            Fx::ONE
        } else if frame <= 0 {
            Fx::ZERO
        } else {
            self.at(Fx::ratio(frame, frames))
        }
    }
}

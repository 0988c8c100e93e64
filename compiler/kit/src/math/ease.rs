//! Easing: how a movement spends its time.

use super::{Fx, Wide};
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

/// Easings are worked out with this many bits of fraction, so that their error does not show when
/// they are multiplied by a distance.
const BITS: u32 = 30;
const WHOLE: i32 = 1 << BITS;
/// How hard `WindUp` and `Overshoot` pull back.
const PULL: i32 = (1.7 * WHOLE as f64) as i32;

#[cart]
#[inline(always)]
fn times(a: i32, b: i32) -> i32 {
    Wide::product(a, b).rounded(BITS)
}

#[cart]
impl Ease {
    /// How much of the change is done when `time` of its duration has gone: exactly 0 up to 0, and
    /// exactly 1 from 1 on.
    pub fn at(self, time: Fx) -> Fx {
        let gone = time.max(0).min(1).to_bits() << (BITS - 16);
        Fx::from_bits(times(self.curve(gone), Fx::ONE.to_bits()))
    }

    /// How much of the change is done after `frame` of its `frames`. With no frames it is all done.
    pub fn after(self, frame: i32, frames: i32) -> Fx {
        self.between(Fx::ZERO, Fx::ONE, frame, frames)
    }

    /// Where a change from `start` to `end` is after `frame` of its `frames`. It is more exact than
    /// a `lerp` by [`after`](Self::after): 60 pixels in 60 frames are a whole pixel in each.
    #[inline(always)]
    pub fn between(self, start: Fx, end: Fx, frame: i32, frames: i32) -> Fx {
        Ease::blend(start, end, self.progress(frame, frames))
    }

    /// [`after`](Self::after), in finer steps, for [`blend`](Self::blend).
    pub(crate) fn progress(self, frame: i32, frames: i32) -> i32 {
        if frame >= frames {
            WHOLE
        } else if frame <= 0 {
            0
        } else {
            let doubled = Wide::unsigned_product(frame as u32, 2 << BITS).over(frames as u32);
            self.curve(((doubled.0 + 1) >> 1) as i32)
        }
    }

    #[inline(always)]
    pub(crate) fn blend(start: Fx, end: Fx, progress: i32) -> Fx {
        start + Fx::from_bits(times((end - start).to_bits(), progress))
    }

    fn curve(self, gone: i32) -> i32 {
        let left = WHOLE - gone;
        // Those that end slowly are those that start slowly, run backward.
        let is_reversed = matches!(self, Ease::Out | Ease::Overshoot);
        let (near, far) = if is_reversed {
            (left, gone)
        } else {
            (gone, left)
        };
        let square = times(near, near);
        let done = match self {
            Ease::Linear => near,
            Ease::In | Ease::Out => square,
            Ease::InOut => square + 2 * times(square, far),
            Ease::WindUp | Ease::Overshoot => times(square, near - times(far, PULL)),
        };
        if is_reversed { WHOLE - done } else { done }
    }
}

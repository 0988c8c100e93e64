//! Every item of one pool against every item of another.

use super::Impact;
use crate::math::Fx;
use crate::pool::Pool;
use crate::{Data, cart};

/// What a test for [`Pool::strike`] gives: an `Option<Impact>`, or a `bool` for things that are
/// tested only where they stand.
#[cart]
pub trait Touch {
    /// How much of the move is made before they touch, if they do.
    fn touch_time(self) -> Option<Fx>;
}

#[cart]
impl Touch for bool {
    #[inline(always)]
    fn touch_time(self) -> Option<Fx> {
        self.then_some(Fx::ZERO)
    }
}

#[cart]
impl Touch for Option<Impact> {
    #[inline(always)]
    fn touch_time(self) -> Option<Fx> {
        self.map(|impact| impact.time)
    }
}

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// Shots against targets. Each shot that `touches` a target is handed to `hit` with the one that
    /// it reaches first, and removed. Of those reached at once, the first in the list is hit. So for
    /// shots that move, give their `impact`: a `bool` cannot say which target is in front.
    ///
    /// The proof charges `touches` for every pair, but `hit` only once for each shot. For many boxes,
    /// [`sweep`](Self::sweep) is far cheaper.
    #[track_caller]
    pub fn strike<U, R: Touch>(
        &mut self,
        targets: &mut [U],
        mut touches: impl FnMut(&T, &U) -> R,
        mut hit: impl FnMut(&T, &mut U),
    ) {
        self.retain(|shot| {
            let (mut first, mut soonest) = (0, Fx::MAX);
            for (index, target) in targets.iter().enumerate() {
                if let Some(time) = touches(shot, target).touch_time()
                    && time < soonest
                {
                    first = index;
                    soonest = time;
                    if time == Fx::ZERO {
                        break;
                    }
                }
            }
            if soonest != Fx::MAX {
                hit(shot, &mut targets[first]);
            }
            soonest == Fx::MAX
        });
    }

    /// Shots that go through their targets. Every pair that `touches` is handed to `hit`, and no
    /// shot is removed.
    ///
    /// The proof charges both for every pair, so keep `hit` small: count the hit, and act later.
    #[track_caller]
    pub fn pierce<U>(
        &mut self,
        targets: &mut [U],
        mut touches: impl FnMut(&T, &U) -> bool,
        mut hit: impl FnMut(&mut T, &mut U),
    ) {
        for shot in self.iter_mut() {
            for target in targets.iter_mut() {
                if touches(shot, target) {
                    hit(shot, target);
                }
            }
        }
    }
}

//! Every item of one pool against every item of another.

use super::Impact;
use crate::math::Wide;
use crate::pool::Pool;
use crate::{Data, cart};

/// When a shot reaches a target, in a form that can only be put in order with that shot's other
/// arrivals, and so needs no division. [`Swept::arrival`](super::Swept::arrival) makes one.
#[derive(Data, Clone, Copy)]
pub struct Arrival(pub(super) Wide);

/// What a test for [`Pool::strike`] gives: an `Option<Arrival>`, an `Option<Impact>`, or a `bool` for
/// things that are tested only where they stand.
#[cart]
pub trait Touch {
    /// When they touch, if they do.
    fn arrival(self) -> Option<Arrival>;
}

#[cart]
impl Touch for bool {
    #[inline(always)]
    fn arrival(self) -> Option<Arrival> {
        self.then_some(Arrival(Wide::word(0)))
    }
}

#[cart]
impl Touch for Option<Arrival> {
    #[inline(always)]
    fn arrival(self) -> Option<Arrival> {
        self
    }
}

#[cart]
impl Touch for Option<Impact> {
    #[inline(always)]
    fn arrival(self) -> Option<Arrival> {
        self.map(|impact| Arrival(Wide::word(impact.time.to_bits() as u32)))
    }
}

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// Shots against targets. Each shot that `touches` a target is handed to `hit` with the one that
    /// it reaches first, and removed. Of those reached at once, the first in the list is hit. So for
    /// shots that move, give their [`arrival`](super::Swept::arrival), or for other shapes than boxes
    /// their `impact`: a `bool` cannot say which target is in front.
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
            let (mut first, mut soonest) = (targets.len(), Wide::product(i32::MAX, i32::MAX));
            for (index, target) in targets.iter().enumerate() {
                let Some(Arrival(time)) = touches(shot, target).arrival() else {
                    continue;
                };
                if !time.is_positive() {
                    first = index;
                    break;
                }
                if time.is_below(soonest) {
                    first = index;
                    soonest = time;
                }
            }
            let Some(target) = targets.get_mut(first) else {
                return true;
            };
            hit(shot, target);
            false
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

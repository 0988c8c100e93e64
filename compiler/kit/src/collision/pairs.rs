//! Every item of one pool against every item of another.

use crate::pool::Pool;
use crate::{Data, cart};

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// Shots against targets. Each shot that `touches` a target is handed to `hit` with the first
    /// such target, and removed.
    ///
    /// The proof charges `touches` for every pair, but `hit` only once for each shot.
    #[track_caller]
    pub fn strike<U>(
        &mut self,
        targets: &mut [U],
        mut touches: impl FnMut(&T, &U) -> bool,
        mut hit: impl FnMut(&T, &mut U),
    ) {
        self.retain(|shot| {
            for target in targets.iter_mut() {
                if touches(shot, target) {
                    hit(shot, target);
                    return false;
                }
            }
            true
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

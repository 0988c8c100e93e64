//! Things waiting to be spawned.

use super::Pool;
use crate::hardware::vacate;
use crate::{Data, cart};

/// Up to `N` things waiting to join the game, first come first served.
///
/// A loop over a pool cannot add to that pool, so it adds to one of these, which is released after
/// the loop. The cap on a release also keeps the proof from assuming that everything spawns at
/// once.
#[derive(Data, Clone, Copy)]
pub struct SpawnQueue<T, const N: usize> {
    waiting: Pool<T, N>,
}

impl<T: Data, const N: usize> Default for SpawnQueue<T, N> {
    fn default() -> Self {
        SpawnQueue {
            waiting: Pool::default(),
        }
    }
}

#[cart]
impl<T: Data, const N: usize> SpawnQueue<T, N> {
    /// How many are waiting.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether none are waiting.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds one and gives `true`. A full queue stays as it is, and gives `false`.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> bool {
        self.waiting.push(item)
    }

    /// Forgets all that are waiting.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// Hands the oldest to `spawn`, `cap` of them at most. The rest wait for the next release.
    #[track_caller]
    pub fn release<R>(&mut self, cap: usize, mut spawn: impl FnMut(T) -> R) {
        let count = self.waiting.len().min(cap);
        for item in self.waiting.as_mut_slice()[..count].iter_mut() {
            spawn(vacate(item));
        }
        let mut seen = 0;
        self.waiting.retain(|_| {
            seen += 1;
            seen > count
        });
    }
}

//! Least first.

use crate::{Data, Pool, cart};

/// Up to `N` items, which leave least first. Wrap them in `Reverse` for the greatest first.
///
/// Equal items leave in no particular order, though in the same one on every run.
#[derive(Data, Clone, Copy)]
pub struct Heap<T, const N: usize> {
    /// No item is less than the one at half its place.
    items: Pool<T, N>,
}

impl<T: Data, const N: usize> Default for Heap<T, N> {
    fn default() -> Self {
        Heap {
            items: Pool::default(),
        }
    }
}

#[cart]
impl<T: Data + PartialOrd, const N: usize> Heap<T, N> {
    /// How many items there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Removes every item.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// The least item.
    #[inline(always)]
    pub fn peek(&self) -> Option<&T> {
        self.items.first()
    }

    /// Adds an item and gives `true`. A full heap stays as it is, and gives `false`.
    pub fn push(&mut self, item: T) -> bool {
        let mut at = self.len();
        if !self.items.push(item) {
            return false;
        }
        let items = self.items.as_mut_slice();
        for _ in 0..const { (N | 1).ilog2() } {
            let parent = at.saturating_sub(1) / 2;
            if items[at] < items[parent] {
                items.swap(at, parent);
                at = parent;
            } else {
                break;
            }
        }
        true
    }

    /// Takes the least item.
    pub fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let (least, mut at) = (self.items.swap_remove(0), 0);
        let items = self.items.as_mut_slice();
        for _ in 0..const { (N | 1).ilog2() } {
            let mut child = 2 * at + 1;
            if child + 1 < items.len() && items[child + 1] < items[child] {
                child += 1;
            }
            if child < items.len() && items[child] < items[at] {
                items.swap(at, child);
                at = child;
            } else {
                break;
            }
        }
        Some(least)
    }
}

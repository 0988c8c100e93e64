//! First in, first out.

use crate::hardware::vacate;
use crate::{Data, cart};

/// Up to `N` items, which join at the back and leave from the front, each in the same time.
#[derive(Data, Clone, Copy)]
pub struct Queue<T, const N: usize> {
    /// Less than `N`, unless that is 0.
    start: usize,
    len: usize,
    items: [T; N],
}

impl<T: Data, const N: usize> Default for Queue<T, N> {
    fn default() -> Self {
        Queue {
            start: 0,
            len: 0,
            items: core::array::from_fn(|_| T::__blank()),
        }
    }
}

#[cart]
impl<T: Data, const N: usize> Queue<T, N> {
    /// How many items there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        // Not a promise, as a save may hold anything.
        self.len.min(N)
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether there is no room for another.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= N
    }

    /// Removes every item.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    fn place_of(&self, index: usize) -> usize {
        let place = self.start + index;
        if place >= N { place - N } else { place }
    }

    /// Adds an item at the back and gives `true`. A full queue stays as it is, and gives `false`.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> bool {
        if self.is_full() {
            return false;
        }
        let place = self.place_of(self.len);
        self.items[place] = item;
        self.len += 1;
        true
    }

    /// Takes the item at the front.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let item = vacate(&mut self.items[self.start]);
        (self.start, self.len) = (self.place_of(1), self.len - 1);
        Some(item)
    }

    /// The item that is `index` places from the front, if there is one.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        match index < self.len() {
            true => Some(&self.items[self.place_of(index)]),
            false => None,
        }
    }

    /// The item that would leave next.
    #[inline(always)]
    pub fn front(&self) -> Option<&T> {
        self.get(0)
    }

    /// The item that came last.
    #[inline(always)]
    pub fn back(&self) -> Option<&T> {
        self.get(self.len().wrapping_sub(1))
    }

    /// Each item, from the front.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).map(move |index| &self.items[self.place_of(index)])
    }
}

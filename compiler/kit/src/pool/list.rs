//! The pool: a list with room for so many items.

use core::cmp::Ordering;
use core::fmt;
use core::ops::{Index, IndexMut};
use core::slice::{Iter, IterMut};

use super::census::{IS_COUNTING, report_push};
use crate::hardware::{at_most, unchecked_mut, vacate};
use crate::{Data, cart};

/// A list of up to `N` items, in the order that they were added.
///
/// A loop over a pool is proven as if the pool were full. The items need be neither `Default` nor
/// `Copy`.
#[derive(Data, Clone, Copy)]
#[data(list)]
pub struct Pool<T, const N: usize> {
    /// Never more than `N`. The items past it are never looked at.
    len: usize,
    items: [T; N],
}

impl<T: Data, const N: usize> Default for Pool<T, N> {
    fn default() -> Self {
        Pool {
            len: 0,
            items: core::array::from_fn(|_| T::__blank()),
        }
    }
}

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// How many items there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        at_most(self.len, N)
    }

    /// Whether there are no items.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether there is no room for another item.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= N
    }

    /// How many more items there is room for.
    #[inline(always)]
    pub fn room(&self) -> usize {
        N - self.len()
    }

    /// Adds an item at the end and gives `true`. A full pool stays as it is, and gives `false`.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> bool {
        if IS_COUNTING.0 {
            report_push(&self.len, N);
        }
        let len = self.len;
        if len >= N {
            return false;
        }
        *unchecked_mut(&mut self.items, len) = item;
        self.len = len + 1;
        true
    }

    /// Puts an item at `index`, moves the later ones up, and gives `true`. A full pool stays as it
    /// is, and gives `false`. Faults if `index` is past the end.
    #[track_caller]
    pub fn insert(&mut self, index: usize, item: T) -> bool {
        assert!(index <= self.len, "this place is past the pool's end");
        let has_room = self.push(item);
        if has_room {
            self.as_mut_slice()[index..].rotate_right(1);
        }
        has_room
    }

    /// Adds items at the end until one does not fit, and says whether all did.
    #[track_caller]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> bool {
        for item in items {
            if !self.push(item) {
                return false;
            }
        }
        true
    }

    /// Takes the last item out.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(vacate(unchecked_mut(&mut self.items, self.len)))
    }

    /// Takes an item out, and moves the later ones down. Faults if there is no such item.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        let removed = vacate(&mut self.as_mut_slice()[index]);
        for later in index + 1..self.len() {
            let item = vacate(unchecked_mut(&mut self.items, later));
            *unchecked_mut(&mut self.items, later - 1) = item;
        }
        self.len -= 1;
        removed
    }

    /// Takes an item out, and puts the last in its place. Faults if there is no such item.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T {
        let removed = vacate(&mut self.as_mut_slice()[index]);
        self.len -= 1;
        let last = vacate(unchecked_mut(&mut self.items, self.len));
        *unchecked_mut(&mut self.items, index) = last;
        removed
    }

    /// Removes every item.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Removes all but the first `len` items.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Lets `keep` change each item in turn, and removes those for which it gives `false`. The
    /// rest stay in order.
    #[track_caller]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            // Through a local, so that a small item is loaded once and stored once.
            let mut item = vacate(unchecked_mut(&mut self.items, index));
            if keep(&mut item) {
                *unchecked_mut(&mut self.items, kept) = item;
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// A place that the caller knows to be under `N`, for a pass that `retain` cannot make.
    #[inline(always)]
    pub(crate) fn place(&mut self, index: usize) -> &mut T {
        unchecked_mut(&mut self.items, index)
    }

    /// The item at `index`, if there is one.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.as_slice().get(index)
    }

    /// The item at `index` to change, if there is one.
    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.as_mut_slice().get_mut(index)
    }

    /// The oldest item.
    #[inline(always)]
    pub fn first(&self) -> Option<&T> {
        self.as_slice().first()
    }

    /// The newest item.
    #[inline(always)]
    pub fn last(&self) -> Option<&T> {
        self.as_slice().last()
    }

    /// The newest item, to change.
    #[inline(always)]
    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.as_mut_slice().last_mut()
    }

    /// Whether any item equals this one.
    #[track_caller]
    pub fn contains(&self, item: &T) -> bool
    where
        T: PartialEq,
    {
        self.as_slice().contains(item)
    }

    /// Puts the items in order. Equal ones keep theirs.
    #[track_caller]
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        self.as_mut_slice().sort();
    }

    /// The same, in the order of their keys.
    #[track_caller]
    pub fn sort_by_key<K: Data + Ord>(&mut self, key_of: impl FnMut(&T) -> K) {
        self.as_mut_slice().sort_by_key(key_of);
    }

    /// The same, in the order that `compare` gives.
    #[track_caller]
    pub fn sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        self.as_mut_slice().sort_by(compare);
    }

    /// The items.
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.items[..self.len()]
    }

    /// The items, to change.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        let len = self.len();
        &mut self.items[..len]
    }

    /// Each item, oldest first.
    #[inline(always)]
    pub fn iter(&self) -> Iter<'_, T> {
        self.as_slice().iter()
    }

    /// Each item to change, oldest first.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.as_mut_slice().iter_mut()
    }
}

/// Gives a collection with `as_slice` and `as_mut_slice` its indexing, `for` loops and `Debug`.
macro_rules! like_a_slice {
    ($collection:ident) => {
        #[cart]
        impl<T: Data, const N: usize> Index<usize> for $collection<T, N> {
            type Output = T;
            #[track_caller]
            fn index(&self, index: usize) -> &T {
                &self.as_slice()[index]
            }
        }

        #[cart]
        impl<T: Data, const N: usize> IndexMut<usize> for $collection<T, N> {
            #[track_caller]
            fn index_mut(&mut self, index: usize) -> &mut T {
                &mut self.as_mut_slice()[index]
            }
        }

        #[cart]
        impl<'a, T: Data, const N: usize> IntoIterator for &'a $collection<T, N> {
            type Item = &'a T;
            type IntoIter = Iter<'a, T>;
            #[inline(always)]
            fn into_iter(self) -> Iter<'a, T> {
                self.as_slice().iter()
            }
        }

        #[cart]
        impl<'a, T: Data, const N: usize> IntoIterator for &'a mut $collection<T, N> {
            type Item = &'a mut T;
            type IntoIter = IterMut<'a, T>;
            #[inline(always)]
            fn into_iter(self) -> IterMut<'a, T> {
                self.as_mut_slice().iter_mut()
            }
        }

        impl<T: Data + fmt::Debug, const N: usize> fmt::Debug for $collection<T, N> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.as_slice().fmt(out)
            }
        }
    };
}

pub(super) use like_a_slice;

like_a_slice!(Pool);

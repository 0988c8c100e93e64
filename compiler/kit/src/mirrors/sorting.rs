//! Sorting and searching slices.
//!
//! Every sort is a binary insertion sort. That is stable and needs no room, and a block copy moves
//! the items so cheaply that it beats the others' proven cost at the sizes that a game sorts.

use crate::cart;
use std::cmp::Ordering;

// In the manual: slices and arrays

#[cart(mirror(SortingMirror))]
impl<T> [T] {
    fn _partition_point<P: FnMut(&T) -> bool>(&self, halvings: usize, is_before: P) -> usize {
        let (mut low, mut high) = (0, self.len());
        for _ in 0..halvings {
            if low == high {
                break;
            }
            let middle = low.wrapping_add(high) / 2;
            if is_before(&self[middle]) {
                low = middle.wrapping_add(1);
            } else {
                high = middle;
            }
        }
        low.min(self.len())
    }

    fn _sort<F: FnMut(&T, &T) -> bool>(&mut self, is_less: F) {
        let halvings = bit_length(self.len());
        for index in 1..self.len() {
            let item = self[index];
            let at = self[..index]._partition_point(halvings, |other| !is_less(&item, other));
            self[at + 1..=index].copy_from_slice(&self[at..index]);
            self[at] = item;
        }
    }

    fn sort(&mut self)
    where
        T: Ord,
    {
        self._sort(|a, b| *a < *b);
    }

    fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        self._sort(|a, b| compare(a, b).is_lt());
    }

    fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key_of: F) {
        self._sort(|a, b| key_of(a) < key_of(b));
    }

    fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        self.sort();
    }

    fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        self.sort_by(compare);
    }

    fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key_of: F) {
        self.sort_by_key(key_of);
    }

    fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        self.windows(2).all(|pair| pair[0] <= pair[1])
    }

    fn partition_point<P: FnMut(&T) -> bool>(&self, is_before: P) -> usize {
        self._partition_point(bit_length(self.len()), is_before)
    }

    fn binary_search_by<'a, F: FnMut(&'a T) -> Ordering>(
        &'a self,
        compare: F,
    ) -> Result<usize, usize>
    where
        T: 'a,
    {
        let end = self.partition_point(|item| compare(item).is_le());
        if end > 0 && compare(&self[end - 1]).is_eq() {
            Ok(end - 1)
        } else {
            Err(end)
        }
    }

    fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| item.cmp(wanted))
    }

    fn binary_search_by_key<'a, K: Ord, F: FnMut(&'a T) -> K>(
        &'a self,
        wanted: &K,
        key_of: F,
    ) -> Result<usize, usize>
    where
        T: 'a,
    {
        self.binary_search_by(|item| key_of(item).cmp(wanted))
    }
}

// In the manual: nothing

/// How often a length can be halved. It is a sum of comparisons so that its range follows the
/// length's, and bounds a search by it.
#[cart]
#[inline(always)]
#[allow(dead_code, reason = "only twins call it")]
fn bit_length(length: usize) -> usize {
    let four = |n: usize| (n > 0) as usize + (n > 1) as usize + (n > 3) as usize + (n > 7) as usize;
    let twelve = |n: usize| four(n) + four(n >> 4) + four(n >> 8);
    twelve(length) + twelve(length >> 12) + (length >> 24 > 0) as usize * 8
}

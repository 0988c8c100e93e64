//! The methods of slices, which arrays have too.

use crate::{Data, cart};
use std::cmp::Ordering;
use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use std::slice::{
    Chunks, ChunksExact, ChunksExactMut, ChunksMut, Iter, IterMut, SliceIndex, Windows,
};

// In the manual: slices and arrays

#[cart(mirror(SliceMirror))]
impl<T> [T] {
    #[intrinsic]
    fn len(&self) -> usize {}

    #[intrinsic]
    fn iter(&self) -> Iter<'_, T> {}

    #[intrinsic]
    fn iter_mut(&mut self) -> IterMut<'_, T> {}

    #[intrinsic]
    fn copy_from_slice(&mut self, source: &[T]) {}

    /// `&self[start..][..length]`, with a promise that it is there.
    #[intrinsic]
    fn _part(&self, start: usize, length: usize) -> &[T] {}

    #[intrinsic]
    fn _part_mut(&mut self, start: usize, length: usize) -> &mut [T] {}

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn as_slice(&self) -> &[T] {
        self
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    fn get<'a, At: Within + SliceIndex<[T]>>(&'a self, index: At) -> Option<&'a At::Output>
    where
        &'a At::Output: Data,
    {
        if index.is_within(self.len()) {
            Some(&self[index])
        } else {
            None
        }
    }

    fn get_mut<'a, At: Within + SliceIndex<[T]>>(
        &'a mut self,
        index: At,
    ) -> Option<&'a mut At::Output>
    where
        &'a mut At::Output: Data,
    {
        if index.is_within(self.len()) {
            Some(&mut self[index])
        } else {
            None
        }
    }

    fn first(&self) -> Option<&T> {
        self.get(0)
    }

    fn first_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }

    fn last(&self) -> Option<&T> {
        self.get(self.len().wrapping_sub(1))
    }

    fn last_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.len().wrapping_sub(1))
    }

    fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        (&self[..middle], &self[middle..])
    }

    fn split_at_mut(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        (&mut self[..middle], &mut self[middle..])
    }

    fn split_first(&self) -> Option<(&T, &[T])> {
        if let [first, rest @ ..] = self {
            Some((first, rest))
        } else {
            None
        }
    }

    fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [first, rest @ ..] = self {
            Some((first, rest))
        } else {
            None
        }
    }

    fn split_last(&self) -> Option<(&T, &[T])> {
        if let [rest @ .., last] = self {
            Some((last, rest))
        } else {
            None
        }
    }

    fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [rest @ .., last] = self {
            Some((last, rest))
        } else {
            None
        }
    }

    fn windows(&self, size: usize) -> Windows<'_, T> {
        assert!(size != 0, "`windows` was given a size of zero");
        (0..self.len().saturating_sub(size - 1))
            ._view(move |at| self._part(at, size))
            ._as()
    }

    fn chunks(&self, size: usize) -> Chunks<'_, T> {
        assert!(size != 0, "`chunks` was given a size of zero");
        let chunk = move |at: usize| self._part(at, size.min(self.len() - at));
        (0..self.len()).step_by(size)._view(chunk)._as()
    }

    fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
        assert!(size != 0, "`chunks_mut` was given a size of zero");
        let length = self.len();
        let chunk = move |at: usize| self._part_mut(at, size.min(length - at));
        (0..length).step_by(size)._view(chunk)._as()
    }

    fn chunks_exact(&self, size: usize) -> ChunksExact<'_, T> {
        (0..self.len() / size)
            ._view(move |at| self._part(at * size, size))
            ._as()
    }

    fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<'_, T> {
        (0..self.len() / size)
            ._view(move |at| self._part_mut(at * size, size))
            ._as()
    }

    fn rotate_left(&mut self, middle: usize) {
        self[..middle].reverse();
        self[middle..].reverse();
        self.reverse();
    }

    fn rotate_right(&mut self, count: usize) {
        self.rotate_left(self.len().wrapping_sub(count));
    }

    fn copy_within<At: Within + SliceIndex<[T], Output = [T]>>(&mut self, source: At, to: usize) {
        let source = &self[source];
        self[to..][..source.len()].copy_from_slice(source);
    }

    fn clone_from_slice(&mut self, source: &[T]) {
        self.copy_from_slice(source);
    }

    fn fill_with<F: FnMut() -> T>(&mut self, make: F) {
        for item in self.iter_mut() {
            *item = make();
        }
    }

    fn starts_with(&self, start: &[T]) -> bool
    where
        T: PartialEq,
    {
        start.len() <= self.len() && *start == self[..start.len()]
    }

    fn ends_with(&self, end: &[T]) -> bool
    where
        T: PartialEq,
    {
        end.len() <= self.len() && *end == self[self.len() - end.len()..]
    }

    fn cmp(&self, other: &[T]) -> Ordering
    where
        T: Ord,
    {
        (&self).cmp(&other)
    }

    fn swap(&mut self, a: usize, b: usize) {
        (self[a], self[b]) = (self[b], self[a]);
    }

    fn reverse(&mut self) {
        for index in 0..self.len() / 2 {
            self.swap(index, self.len() - 1 - index);
        }
    }

    fn fill(&mut self, value: T) {
        for item in self.iter_mut() {
            *item = value;
        }
    }

    fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|item| *item == *wanted)
    }
}

#[cart(mirror(ArrayMirror))]
impl<T, const N: usize> [T; N] {
    fn map<F: FnMut(T) -> U, U>(self, change: F) -> [U; N] {
        array::from_fn(|at| change(self[at]))
    }
}

// In the manual: nothing

/// What a slice is indexed by.
#[cart]
pub trait Within {
    /// Whether it lies in a slice of this length.
    fn is_within(&self, length: usize) -> bool;
}

macro_rules! within {
    ($($index:ty: |$it:ident, $length:ident| $test:expr;)*) => {$(
        #[cart]
        impl Within for $index {
            #[track_caller]
            fn is_within(&self, $length: usize) -> bool {
                let $it = self;
                $test
            }
        }
    )*};
}

within! {
    usize: |it, length| *it < length;
    Range<usize>: |it, length| it.start <= it.end && it.end <= length;
    RangeInclusive<usize>: |it, length| *it.end() < length && *it.start() <= *it.end() + 1;
    RangeFrom<usize>: |it, length| it.start <= length;
    RangeTo<usize>: |it, length| it.end <= length;
    RangeToInclusive<usize>: |it, length| it.end < length;
    RangeFull: |_it, _length| true;
}

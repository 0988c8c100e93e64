//! The methods of slices and strings, which arrays have too.

use crate::cart;
use crate::hardware::transmute;
use std::slice::{Iter, IterMut};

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

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn as_slice(&self) -> &[T] {
        self
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    fn get(&self, index: usize) -> Option<&T> {
        if index < self.len() {
            Some(&self[index])
        } else {
            None
        }
    }

    fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < self.len() {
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

    fn swap(&mut self, a: usize, b: usize) {
        (self[a], self[b]) = (self[b], self[a]);
    }

    fn reverse(&mut self) {
        for index in 0..self.len() / 2 {
            self.swap(index, self.len() - 1 - index);
        }
    }

    fn fill(&mut self, value: T)
    where
        T: Copy,
    {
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

#[cart(mirror(StrMirror))]
impl str {
    fn as_bytes(&self) -> &[u8] {
        transmute(self)
    }

    fn len(&self) -> usize {
        self.as_bytes().len()
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn bytes(&self) -> std::iter::Copied<Iter<'_, u8>> {
        self.as_bytes().iter().copied()
    }
}

//! The methods of iterators. An iterator exists only in the compiler, which turns it into a loop.

use crate::{Data, cart};
use std::iter::{Copied, Enumerate, Filter, Map, Rev, Skip, StepBy, Take, Zip};
use std::ops::Add;

#[cart(mirror(IntoIteratorMirror))]
impl<I: IntoIterator> I {
    #[intrinsic]
    fn into_iter(self) -> I::IntoIter {}
}

#[cart(mirror(IteratorMirror))]
impl<I: Iterator> I {
    #[intrinsic]
    fn enumerate(self) -> Enumerate<I> {}

    #[intrinsic]
    fn rev(self) -> Rev<I> {}

    #[intrinsic]
    fn zip<U: IntoIterator>(self, other: U) -> Zip<I, U::IntoIter> {}

    #[intrinsic]
    fn step_by(self, step: usize) -> StepBy<I> {}

    #[intrinsic]
    fn take(self, count: usize) -> Take<I> {}

    #[intrinsic]
    fn skip(self, count: usize) -> Skip<I> {}

    #[intrinsic]
    fn copied(self) -> Copied<I> {}

    #[intrinsic]
    fn map<B, F: FnMut(I::Item) -> B>(self, change: F) -> Map<I, F> {}

    #[intrinsic]
    fn filter<P: FnMut(&I::Item) -> bool>(self, keep: P) -> Filter<I, P> {}

    #[intrinsic(searches)]
    fn any<F: FnMut(I::Item) -> bool>(self, test: F) -> bool {
        for item in self {
            if test(item) {
                return true;
            }
        }
        false
    }

    #[intrinsic(searches)]
    fn all<F: FnMut(I::Item) -> bool>(self, test: F) -> bool {
        !self.any(|item| !test(item))
    }

    #[intrinsic(searches)]
    fn find<P: FnMut(&I::Item) -> bool>(self, test: P) -> Option<I::Item>
    where
        I::Item: Data,
    {
        for item in self {
            if test(&item) {
                return Some(item);
            }
        }
        None
    }

    #[intrinsic(searches)]
    fn position<P: FnMut(I::Item) -> bool>(self, test: P) -> Option<usize> {
        for (index, item) in self.enumerate() {
            if test(item) {
                return Some(index);
            }
        }
        None
    }

    fn fold<B, F: FnMut(B, I::Item) -> B>(self, first: B, step: F) -> B {
        let mut total = first;
        for item in self {
            total = step(total, item);
        }
        total
    }

    fn for_each<F: FnMut(I::Item)>(self, visit: F) {
        for item in self {
            visit(item);
        }
    }

    fn count(self) -> usize {
        self.fold(0, |count, _| count + 1)
    }

    fn sum<S: Default + std::iter::Sum<I::Item> + Add<I::Item, Output = S>>(self) -> S {
        self.fold(S::default(), |total, item| total + item)
    }

    fn min_by_key<B: Ord, F: FnMut(&I::Item) -> B>(self, key_of: F) -> Option<I::Item>
    where
        I::Item: Data,
    {
        let best = self.fold(None, |best: Option<(B, I::Item)>, item| {
            let key = key_of(&item);
            if best.as_ref().is_none_or(|best| key < best.0) {
                Some((key, item))
            } else {
                best
            }
        });
        Some(best?.1)
    }

    fn max_by_key<B: Ord, F: FnMut(&I::Item) -> B>(self, key_of: F) -> Option<I::Item>
    where
        I::Item: Data,
    {
        let best = self.fold(None, |best: Option<(B, I::Item)>, item| {
            let key = key_of(&item);
            if best.as_ref().is_none_or(|best| key >= best.0) {
                Some((key, item))
            } else {
                best
            }
        });
        Some(best?.1)
    }
}

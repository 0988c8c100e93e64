//! The methods of iterators. An iterator exists only in the compiler, which turns it into a loop.
//!
//! Those that take `&mut self` in Rust take `self` here: it is the iterator, or a `&mut` to one that
//! is used again. Those whose names start with `_` are for the mirrors alone.

use crate::{Data, cart};
use std::cmp::Ordering;
use std::iter::{
    Chain, Cloned, Copied, Enumerate, Filter, FilterMap, FlatMap, Flatten, Inspect, Map, MapWhile,
    Peekable, Product, Rev, Scan, Skip, SkipWhile, StepBy, Sum, Take, TakeWhile, Zip,
};
use std::ops::{Add, Mul};

// In the manual: iterators

#[cart(mirror(IntoIteratorMirror))]
impl<C: IntoIterator> C {
    #[intrinsic]
    fn into_iter(self) -> C::IntoIter {}
}

#[cart(mirror(ExactSizeMirror))]
impl<I: ExactSizeIterator> I {
    #[intrinsic]
    fn len(&self) -> usize {}
}

#[cart(mirror(AdapterMirror))]
impl<I: Iterator> I {
    /// The same iterator, under the type that Rust's method gives.
    #[intrinsic]
    fn _as<Other: Iterator>(self) -> Other {}

    /// `map` on a range, by a closure that has no effect, so that `skip` need not run it.
    #[intrinsic]
    fn _view<B, F: FnMut(I::Item) -> B>(self, view: F) -> Map<I, F> {}

    /// Refuses to be reversed, as one whose closure counts the items must.
    #[intrinsic]
    fn _forwards(self) -> I {}

    /// `take_while`, but it goes on if it is asked again.
    #[intrinsic]
    fn _pause_unless<P: FnMut(&I::Item) -> bool>(self, keep: P) -> TakeWhile<I, P> {}

    /// `peekable`, with room for what it has looked at.
    #[intrinsic]
    fn _holding(self, peeked: Option<Option<I::Item>>) -> Peekable<I> {}

    #[intrinsic]
    fn enumerate(self) -> Enumerate<I> {}

    #[intrinsic]
    fn rev(self) -> Rev<I> {}

    #[intrinsic]
    fn zip<U: IntoIterator>(self, other: U) -> Zip<I, U::IntoIter> {}

    #[intrinsic]
    fn chain<U: IntoIterator<Item = I::Item>>(self, other: U) -> Chain<I, U::IntoIter> {}

    #[intrinsic]
    fn take(self, count: usize) -> Take<I> {}

    #[intrinsic]
    fn copied(self) -> Copied<I> {}

    #[intrinsic]
    fn cloned(self) -> Cloned<I> {}

    #[intrinsic]
    fn map<B: ?Sized, F: FnMut(I::Item) -> B>(self, change: F) -> Map<I, F> {}

    #[intrinsic]
    fn filter<P: FnMut(&I::Item) -> bool>(self, keep: P) -> Filter<I, P> {}

    #[intrinsic]
    fn take_while<P: FnMut(&I::Item) -> bool>(self, keep: P) -> TakeWhile<I, P> {}

    #[intrinsic]
    fn flatten(self) -> Flatten<I>
    where
        I::Item: IntoIterator,
    {
    }

    #[intrinsic(if_indexed)]
    fn skip(self, mut count: usize) -> Skip<I> {
        let is_past = move |_: &I::Item| {
            let is_past = count == 0;
            count = count.saturating_sub(1);
            is_past
        };
        self.filter(is_past)._forwards()._as()
    }

    #[intrinsic(if_indexed)]
    fn step_by(self, step: usize) -> StepBy<I> {
        assert!(step != 0, "`step_by` was given a step of zero");
        let mut left: usize = 0;
        let is_due = move |_: &I::Item| {
            let is_due = left == 0;
            left = (if is_due { step } else { left }).wrapping_sub(1);
            is_due
        };
        self.filter(is_due)._forwards()._as()
    }

    fn skip_while<P: FnMut(&I::Item) -> bool>(self, mut skips: P) -> SkipWhile<I, P> {
        let mut has_begun = false;
        let is_kept = move |item: &I::Item| {
            has_begun = has_begun || !skips(item);
            has_begun
        };
        self.filter(is_kept)._forwards()._as()
    }

    fn filter_map<B, F: FnMut(I::Item) -> Option<B>>(self, change: F) -> FilterMap<I, F> {
        self.map(change).flatten()._as()
    }

    fn flat_map<U: IntoIterator, F: FnMut(I::Item) -> U>(self, items_of: F) -> FlatMap<I, U, F> {
        self.map(items_of).flatten()._as()
    }

    fn map_while<B, F: FnMut(I::Item) -> Option<B>>(self, change: F) -> MapWhile<I, F> {
        self.map(change)
            ._pause_unless(|it| it.is_some())
            .flatten()
            ._as()
    }

    fn scan<S, B, F: FnMut(&mut S, I::Item) -> Option<B>>(
        self,
        mut state: S,
        mut step: F,
    ) -> Scan<I, S, F> {
        self.map_while(move |item| step(&mut state, item))._as()
    }

    fn inspect<F: FnMut(&I::Item)>(self, mut look: F) -> Inspect<I, F> {
        let look_at = move |item: I::Item| {
            look(&item);
            item
        };
        self.map(look_at)._as()
    }

    fn by_ref(&mut self) -> &mut Self {
        self
    }
}

#[cart(mirror(IteratorMirror))]
impl<I: Iterator> I {
    fn any<F: FnMut(I::Item) -> bool>(self, test: F) -> bool {
        for item in self {
            if test(item) {
                return true;
            }
        }
        false
    }

    fn all<F: FnMut(I::Item) -> bool>(self, test: F) -> bool {
        !self.any(|item| !test(item))
    }

    fn position<P: FnMut(I::Item) -> bool>(self, test: P) -> Option<usize> {
        for (index, item) in self.enumerate() {
            if test(item) {
                return Some(index);
            }
        }
        None
    }

    fn rposition<P: FnMut(I::Item) -> bool>(self, test: P) -> Option<usize>
    where
        I: DoubleEndedIterator + ExactSizeIterator,
    {
        for (index, item) in self.enumerate().rev() {
            if test(item) {
                return Some(index);
            }
        }
        None
    }

    fn find_map<B, F: FnMut(I::Item) -> Option<B>>(self, change: F) -> Option<B> {
        self.filter_map(change).next()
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

    fn sum<S: Default + Sum<I::Item> + Add<I::Item, Output = S>>(self) -> S {
        self.fold(S::default(), |total, item| total + item)
    }

    fn product<S: From<bool> + Product<I::Item> + Mul<I::Item, Output = S>>(self) -> S {
        self.fold(S::from(true), |total, item| total * item)
    }
}

// These give an item, which must therefore be data.
#[cart(mirror(ItemMirror))]
impl<I: Iterator> I
where
    I::Item: Data,
{
    fn peekable(self) -> Peekable<I> {
        self._holding(None)
    }

    fn next(self) -> Option<I::Item> {
        for item in self {
            return Some(item);
        }
        None
    }

    fn next_back(self) -> Option<I::Item>
    where
        I: DoubleEndedIterator,
    {
        self.rev().next()
    }

    fn nth(self, index: usize) -> Option<I::Item> {
        self.skip(index).next()
    }

    fn nth_back(self, index: usize) -> Option<I::Item>
    where
        I: DoubleEndedIterator,
    {
        self.rev().nth(index)
    }

    fn last(self) -> Option<I::Item> {
        self.fold(None, |_, item| Some(item))
    }

    fn find<P: FnMut(&I::Item) -> bool>(self, test: P) -> Option<I::Item> {
        self.filter(test).next()
    }

    fn rfind<P: FnMut(&I::Item) -> bool>(self, test: P) -> Option<I::Item>
    where
        I: DoubleEndedIterator,
    {
        self.rev().find(test)
    }

    fn reduce<F: FnMut(I::Item, I::Item) -> I::Item>(self, join: F) -> Option<I::Item> {
        self.fold(None, |all, item| match all {
            Some(all) => Some(join(all, item)),
            None => Some(item),
        })
    }

    fn min(self) -> Option<I::Item>
    where
        I::Item: Ord,
    {
        self.reduce(|a, b| a.min(b))
    }

    fn max(self) -> Option<I::Item>
    where
        I::Item: Ord,
    {
        self.reduce(|a, b| a.max(b))
    }

    fn min_by<F: FnMut(&I::Item, &I::Item) -> Ordering>(self, compare: F) -> Option<I::Item> {
        self.reduce(|a, b| if compare(&a, &b).is_gt() { b } else { a })
    }

    fn max_by<F: FnMut(&I::Item, &I::Item) -> Ordering>(self, compare: F) -> Option<I::Item> {
        self.reduce(|a, b| if compare(&a, &b).is_gt() { a } else { b })
    }

    fn min_by_key<B: Ord, F: FnMut(&I::Item) -> B>(self, key_of: F) -> Option<I::Item> {
        let best = self.fold(None, |best: Option<(B, I::Item)>, item| {
            let key = key_of(&item);
            Some(match best {
                Some(best) if key >= best.0 => best,
                _ => (key, item),
            })
        });
        Some(best?.1)
    }

    fn max_by_key<B: Ord, F: FnMut(&I::Item) -> B>(self, key_of: F) -> Option<I::Item> {
        let best = self.fold(None, |best: Option<(B, I::Item)>, item| {
            let key = key_of(&item);
            Some(match best {
                Some(best) if key < best.0 => best,
                _ => (key, item),
            })
        });
        Some(best?.1)
    }
}

/// A `Peekable`. Like every mirror of an iterator's methods, its own are written for an `I`.
pub trait Peeks: Iterator {}
impl<I: Iterator> Peeks for Peekable<I> {}

#[cart(mirror(PeekableMirror))]
impl<I: Iterator + Peeks> I
where
    I::Item: Data,
{
    /// The iterator that it adapts, under its own type.
    #[intrinsic]
    fn _source(&mut self) -> &mut I {}

    #[intrinsic]
    fn _peeked(&mut self) -> &mut Option<Option<I::Item>> {}

    fn peek_mut(&mut self) -> Option<&mut I::Item> {
        let peeked = self._peeked();
        if peeked.is_none() {
            *peeked = Some(self._source().next());
        }
        peeked.as_mut()?.as_mut()
    }

    fn peek(&mut self) -> Option<&I::Item> {
        Some(&*self.peek_mut()?)
    }

    fn next_if<F: FnOnce(&I::Item) -> bool>(&mut self, test: F) -> Option<I::Item> {
        if test(self.peek()?) {
            self._peeked().take()?
        } else {
            None
        }
    }

    fn next_if_eq(&mut self, wanted: &I::Item) -> Option<I::Item>
    where
        I::Item: PartialEq,
    {
        self.next_if(|item| *item == *wanted)
    }
}

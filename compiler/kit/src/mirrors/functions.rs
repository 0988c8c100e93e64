//! The free functions of `core`. A twin finds each through a type that has its module's name.

use crate::cart;
use crate::hardware::{undefined, vacate};
use std::iter::{Empty, FromFn, Once, Repeat, RepeatN, Successors, Zip};

/// `core::array`.
pub struct Array;
/// `core::cmp`.
pub struct Cmp;
/// `core::iter`.
pub struct Iter;
/// `core::mem`.
pub struct Mem;

// In the manual: `array::`

#[cart(mirror(ArrayFunctions))]
impl Array {
    fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(item_at: F) -> [T; N] {
        let mut items: [T; N] = undefined();
        for index in 0..N {
            items[index] = item_at(index);
        }
        items
    }
}

// In the manual: `cmp::`

#[cart(mirror(CmpFunctions))]
impl Cmp {
    fn min<T: Ord>(a: T, b: T) -> T {
        a.min(b)
    }

    fn max<T: Ord>(a: T, b: T) -> T {
        a.max(b)
    }
}

// In the manual: `iter::`

#[cart(mirror(IterFunctions))]
impl Iter {
    #[intrinsic]
    fn from_fn<T, F: FnMut() -> Option<T>>(next: F) -> FromFn<F> {}

    fn empty<T>() -> Empty<T> {
        None::<T>.into_iter()._as()
    }

    fn once<T>(item: T) -> Once<T> {
        Some(item).into_iter()._as()
    }

    fn repeat<T: Clone>(item: T) -> Repeat<T> {
        (0_usize..)._view(move |_| item.clone())._as()
    }

    fn repeat_n<T: Clone>(item: T, count: usize) -> RepeatN<T> {
        (0..count)._view(move |_| item.clone())._as()
    }

    fn successors<T, F: FnMut(&T) -> Option<T>>(
        mut next: Option<T>,
        mut after: F,
    ) -> Successors<T, F> {
        let step = move || {
            let item = next?;
            next = after(&item);
            Some(item)
        };
        iter::from_fn(step)._as()
    }

    fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Zip<A::IntoIter, B::IntoIter> {
        a.into_iter().zip(b)
    }
}

// In the manual: `mem::`

#[cart(mirror(MemFunctions))]
impl Mem {
    fn replace<T>(place: &mut T, value: T) -> T {
        let old = vacate(place);
        *place = value;
        old
    }

    fn swap<T>(a: &mut T, b: &mut T) {
        *b = mem::replace(a, vacate(b));
    }

    fn take<T: Default>(place: &mut T) -> T {
        mem::replace(place, T::default())
    }
}

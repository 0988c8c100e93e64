//! The methods that many types share, and those of `bool` and of ranges.

use crate::cart;
use crate::hardware::transmute;
use std::cmp::Ordering;
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

// In the manual: any type that derives the trait

// The compiler supplies `min`, `max` and `clamp` for integers, so that it knows the range of their results.
#[cart(mirror(OrdMirror))]
impl<T: Ord> T {
    #[intrinsic(for_integers)]
    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[intrinsic(for_integers)]
    fn max(self, other: Self) -> Self {
        if other < self { self } else { other }
    }

    fn cmp(&self, other: &Self) -> Ordering {
        transmute((*self > *other) as i8 - (*self < *other) as i8)
    }

    #[intrinsic(for_integers)]
    fn clamp(self, min: Self, max: Self) -> Self {
        assert!(min <= max, "`clamp` was given a minimum above its maximum");
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

#[cart(mirror(PartialOrdMirror))]
impl<T: PartialOrd> T {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (*self <= *other, *self >= *other) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        }
    }
}

// `?Sized` keeps `Data` from being asked of it, so that it serves iterators too.
#[cart(mirror(CloneMirror))]
impl<T: Clone + ?Sized> T {
    #[intrinsic]
    fn clone(&self) -> Self {}
}

// In the manual: `bool`

#[cart(mirror(BoolMirror))]
impl bool {
    fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }

    fn then<T, F: FnOnce() -> T>(self, value: F) -> Option<T> {
        if self { Some(value()) } else { None }
    }
}

// In the manual: ranges

#[cart(mirror(RangeMirror))]
impl<T: PartialOrd> Range<T> {
    fn contains(&self, item: &T) -> bool {
        self.start <= *item && *item < self.end
    }

    fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }
}

#[cart(mirror(RangeInclusiveMirror))]
impl<T: PartialOrd> RangeInclusive<T> {
    fn start(&self) -> &T {
        &transmute::<&Self, &Range<T>>(self).start
    }

    fn end(&self) -> &T {
        &transmute::<&Self, &Range<T>>(self).end
    }

    fn contains(&self, item: &T) -> bool {
        *self.start() <= *item && *item <= *self.end()
    }

    fn is_empty(&self) -> bool {
        !(*self.start() <= *self.end())
    }
}

#[cart(mirror(RangeFromMirror))]
impl<T: PartialOrd> RangeFrom<T> {
    fn contains(&self, item: &T) -> bool {
        self.start <= *item
    }
}

#[cart(mirror(RangeToMirror))]
impl<T: PartialOrd> RangeTo<T> {
    fn contains(&self, item: &T) -> bool {
        *item < self.end
    }
}

#[cart(mirror(RangeToInclusiveMirror))]
impl<T: PartialOrd> RangeToInclusive<T> {
    fn contains(&self, item: &T) -> bool {
        *item <= self.end
    }
}

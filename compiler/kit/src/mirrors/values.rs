//! The methods that many types share, and those of `bool` and of ranges.

use crate::cart;
use crate::hardware::transmute;
use std::ops::{Range, RangeInclusive};

// The compiler supplies these three for integers, so that it knows the range of their results.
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

    fn clamp(self, min: Self, max: Self) -> Self {
        assert!(min <= max, "`clamp` was given a minimum above its maximum");
        self.max(min).min(max)
    }
}

#[cart(mirror(CopyMirror))]
impl<T: Copy> T {
    // The compiler refuses a reference, which is what a twin finds for a type that is only `Clone`.
    #[intrinsic(for_values)]
    fn clone(&self) -> Self {
        *self
    }
}

#[cart(mirror(BoolMirror))]
impl bool {
    fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }

    fn then<T, F: FnOnce() -> T>(self, value: F) -> Option<T> {
        if self { Some(value()) } else { None }
    }
}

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

//! The free functions of `core::mem` and `core::cmp`.

use crate::hardware::vacate;
use crate::{Data, cart};

/// `mem::replace`.
#[cart]
#[track_caller]
pub fn replace<T: Data>(place: &mut T, value: T) -> T {
    let old = vacate(place);
    *place = value;
    old
}

/// `mem::swap`.
#[cart]
#[track_caller]
pub fn swap<T: Data>(a: &mut T, b: &mut T) {
    *b = replace(a, vacate(b));
}

/// `mem::take`.
#[cart]
#[track_caller]
pub fn take<T: Data + Default>(place: &mut T) -> T {
    replace(place, T::default())
}

/// `cmp::min`.
#[cart]
#[track_caller]
pub fn min<T: Ord>(a: T, b: T) -> T {
    a.min(b)
}

/// `cmp::max`.
#[cart]
#[track_caller]
pub fn max<T: Ord>(a: T, b: T) -> T {
    a.max(b)
}

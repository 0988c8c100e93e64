//! The methods of `Option`.

use crate::cart;
use std::option::{Iter, IterMut};

// In the manual: `Option`

#[cart(mirror(OptionMirror))]
impl<T> Option<T> {
    fn is_some(&self) -> bool {
        matches!(self, Some(_))
    }

    fn is_none(&self) -> bool {
        matches!(self, None)
    }

    fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool {
        if let Some(value) = self {
            test(value)
        } else {
            false
        }
    }

    fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool {
        if let Some(value) = self {
            test(value)
        } else {
            true
        }
    }

    fn unwrap(self) -> T {
        if let Some(value) = self {
            value
        } else {
            panic!("`unwrap` was called on `None`")
        }
    }

    fn expect(self, message: &str) -> T {
        if let Some(value) = self {
            return value;
        }
        log!("{message}");
        panic!("`expect` was called on `None`")
    }

    fn unwrap_or(self, default: T) -> T {
        if let Some(value) = self {
            value
        } else {
            default
        }
    }

    fn unwrap_or_else<F: FnOnce() -> T>(self, default: F) -> T {
        if let Some(value) = self {
            value
        } else {
            default()
        }
    }

    fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.unwrap_or(T::default())
    }

    fn map<U, F: FnOnce(T) -> U>(self, change: F) -> Option<U> {
        Some(change(self?))
    }

    fn map_or<U, F: FnOnce(T) -> U>(self, default: U, change: F) -> U {
        if let Some(value) = self {
            change(value)
        } else {
            default
        }
    }

    fn and_then<U, F: FnOnce(T) -> Option<U>>(self, next: F) -> Option<U> {
        next(self?)
    }

    fn filter<F: FnOnce(&T) -> bool>(self, keep: F) -> Self {
        let value = self?;
        if keep(&value) { Some(value) } else { None }
    }

    fn or(self, other: Self) -> Self {
        if self.is_some() { self } else { other }
    }

    fn or_else<F: FnOnce() -> Self>(self, other: F) -> Self {
        if self.is_some() { self } else { other() }
    }

    fn and<U>(self, other: Option<U>) -> Option<U> {
        if self.is_some() { other } else { None }
    }

    fn xor(self, other: Self) -> Self {
        if self.is_some() == other.is_some() {
            None
        } else {
            self.or(other)
        }
    }

    fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }

    fn map_or_else<U, D: FnOnce() -> U, F: FnOnce(T) -> U>(self, default: D, change: F) -> U {
        if let Some(value) = self {
            change(value)
        } else {
            default()
        }
    }

    fn ok_or<E>(self, error: E) -> Result<T, E> {
        self.ok_or_else(move || error)
    }

    fn ok_or_else<E, F: FnOnce() -> E>(self, error: F) -> Result<T, E> {
        if let Some(value) = self {
            Ok(value)
        } else {
            Err(error())
        }
    }

    fn insert(&mut self, value: T) -> &mut T {
        *self = Some(value);
        self.as_mut().unwrap()
    }

    fn get_or_insert(&mut self, value: T) -> &mut T {
        self.get_or_insert_with(move || value)
    }

    fn get_or_insert_with<F: FnOnce() -> T>(&mut self, make: F) -> &mut T {
        if self.is_none() {
            *self = Some(make());
        }
        self.as_mut().unwrap()
    }

    fn take_if<P: FnOnce(&mut T) -> bool>(&mut self, test: P) -> Self {
        if self.as_mut().is_some_and(test) {
            self.take()
        } else {
            None
        }
    }

    #[intrinsic]
    fn iter(&self) -> Iter<'_, T> {}

    #[intrinsic]
    fn iter_mut(&mut self) -> IterMut<'_, T> {}

    fn as_ref(&self) -> Option<&T> {
        if let Some(value) = self {
            Some(value)
        } else {
            None
        }
    }

    fn as_mut(&mut self) -> Option<&mut T> {
        if let Some(value) = self {
            Some(value)
        } else {
            None
        }
    }

    fn take(&mut self) -> Self {
        mem::replace(self, None)
    }

    fn replace(&mut self, value: T) -> Self {
        mem::replace(self, Some(value))
    }
}

#[cart(mirror(OptionReferenceMirror))]
impl<T> Option<&T> {
    fn copied(self) -> Option<T> {
        Some(*self?)
    }

    fn cloned(self) -> Option<T> {
        self.copied()
    }
}

#[cart(mirror(OptionMutableMirror))]
impl<T> Option<&mut T> {
    fn copied(self) -> Option<T> {
        Some(*self?)
    }
}

#[cart(mirror(NestedOptionMirror))]
impl<T> Option<Option<T>> {
    fn flatten(self) -> Option<T> {
        self?
    }
}

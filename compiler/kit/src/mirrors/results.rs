//! The methods of `Result` and `Ordering`.

use crate::cart;
use std::cmp::Ordering;

// In the manual: `Result`

#[cart(mirror(ResultMirror))]
impl<T, E> Result<T, E> {
    fn is_ok(&self) -> bool {
        matches!(self, Ok(_))
    }

    fn is_err(&self) -> bool {
        matches!(self, Err(_))
    }

    fn ok(self) -> Option<T> {
        if let Ok(value) = self {
            Some(value)
        } else {
            None
        }
    }

    fn err(self) -> Option<E> {
        if let Err(error) = self {
            Some(error)
        } else {
            None
        }
    }

    fn is_ok_and(self, test: impl FnOnce(T) -> bool) -> bool {
        self.ok().is_some_and(test)
    }

    fn unwrap(self) -> T {
        if let Ok(value) = self {
            value
        } else {
            panic!("`unwrap` was called on an `Err`")
        }
    }

    fn expect(self, message: &str) -> T {
        if let Ok(value) = self {
            return value;
        }
        log!("{message}");
        panic!("`expect` was called on an `Err`")
    }

    fn unwrap_or(self, default: T) -> T {
        self.ok().unwrap_or(default)
    }

    fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.ok().unwrap_or_default()
    }

    fn unwrap_or_else<F: FnOnce(E) -> T>(self, default: F) -> T {
        match self {
            Ok(value) => value,
            Err(error) => default(error),
        }
    }

    fn map<U, F: FnOnce(T) -> U>(self, change: F) -> Result<U, E> {
        Ok(change(self?))
    }

    fn map_err<U, F: FnOnce(E) -> U>(self, change: F) -> Result<T, U> {
        self.or_else(|error| Err(change(error)))
    }

    fn map_or<U, F: FnOnce(T) -> U>(self, default: U, change: F) -> U {
        self.ok().map_or(default, change)
    }

    fn and_then<U, F: FnOnce(T) -> Result<U, E>>(self, next: F) -> Result<U, E> {
        next(self?)
    }

    fn or_else<U, F: FnOnce(E) -> Result<T, U>>(self, other: F) -> Result<T, U> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => other(error),
        }
    }

    fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }
}

// In the manual: `Ordering`

#[cart(mirror(OrderingMirror))]
impl Ordering {
    fn is_eq(self) -> bool {
        self as i8 == 0
    }

    fn is_ne(self) -> bool {
        self as i8 != 0
    }

    fn is_lt(self) -> bool {
        (self as i8) < 0
    }

    fn is_le(self) -> bool {
        self as i8 <= 0
    }

    fn is_gt(self) -> bool {
        self as i8 > 0
    }

    fn is_ge(self) -> bool {
        self as i8 >= 0
    }

    fn reverse(self) -> Ordering {
        0.cmp(&(self as i8))
    }

    fn then(self, other: Ordering) -> Ordering {
        if self.is_eq() { other } else { self }
    }

    fn then_with<F: FnOnce() -> Ordering>(self, other: F) -> Ordering {
        if self.is_eq() { other() } else { self }
    }
}

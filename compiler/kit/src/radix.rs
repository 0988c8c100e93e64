//! Has rustc refuse `{:x}` and `{:b}` for the values whose `Show` has no radix.

use crate::{Fx, Vec2};
use std::marker::PhantomData;

/// The type of a value that is shown in a radix.
pub struct Radix<T>(PhantomData<T>);

/// A type whose `Show` has no radix.
pub trait Radixless {}

impl Radixless for str {}
impl Radixless for bool {}
impl Radixless for char {}
impl Radixless for Fx {}
impl Radixless for Vec2 {}
impl<T: Radixless + ?Sized> Radixless for &T {}
impl<T: Radixless + ?Sized> Radixless for &mut T {}

/// What no type is.
#[diagnostic::on_unimplemented(
    message = "only an integer can be shown with `x`, `X` or `b`, and this is a `{Self}`",
    label = "use `{{}}`, or cast the value"
)]
pub trait Refused {}

impl<T> Radix<T> {
    /// The type of this value.
    pub fn of(_: &T) -> Self {
        Self(PhantomData)
    }
}

impl<T: Radixless> Radix<T> {
    /// Fails to build. It is chosen before its namesake wherever the impl's bound holds.
    pub fn check(self, _: &impl Refused) {}
}

/// Lets every other type pass.
pub trait MayHaveRadix: Sized {
    /// Does nothing.
    fn check<T>(self, _: &T) {}
}

impl<T> MayHaveRadix for Radix<T> {}

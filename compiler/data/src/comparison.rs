//! How a type is compared: by its `#[cart] impl` if it has one, and else field by field.
//!
//! Nothing in Rust's type system tells a derived `PartialEq` from one in plain Rust. So every
//! `Data` type is taken to have the derived one, and the audit refuses a game where it has not.

use crate::operator::{Body, Operator};
use crate::twin::{Inferred, Slot};
use std::marker::PhantomData;

/// A `#[cart] impl` of the comparison `Op` between two values of `Self`.
pub trait Written<Op> {
    /// The code.
    fn __body() -> Body;
}

/// A comparison of an `A` with a `B`. Each of its methods is chosen wherever its bounds hold, and
/// otherwise falls back on its namesake in [`Unwritten`].
pub struct Comparing<Op, A: ?Sized, B: ?Sized>(PhantomData<(Op, Slot<A, B>)>);

/// The comparison of a slot's two types.
pub fn comparing<Op, A: ?Sized, B: ?Sized>(_: Op, _: Slot<A, B>) -> Comparing<Op, A, B> {
    Comparing(PhantomData)
}

impl<Op, A: Written<Op>> Comparing<Op, A, A> {
    /// The type's own impl.
    pub fn written(self) -> Option<Body> {
        Some(A::__body())
    }

    /// Reader: a comparison that has to be cart code.
    pub fn required(self) -> Inferred {
        Inferred::Operator(Some(A::__body))
    }
}

impl<Op, A: Operator<Op, A>> Comparing<Op, A, A> {
    /// The comparison of a field.
    pub fn of_field(self) -> fn() -> Body {
        A::__body
    }
}

/// The methods of [`Comparing`] for what is not there.
pub trait Unwritten<Op, A: ?Sized, B: ?Sized>: Sized {
    /// The type has no impl of its own in cart code.
    fn written(self) -> Option<Body> {
        None
    }

    /// Reader: a comparison that has to be cart code.
    fn required(self) -> Inferred
    where
        A: Operator<Op, B>,
    {
        Inferred::Operator(Some(A::__body))
    }

    /// Cart code cannot compare the field.
    fn of_field(self) -> fn() -> Body {
        || Body::Missing(std::any::type_name::<A>())
    }
}

impl<Op, A: ?Sized, B: ?Sized> Unwritten<Op, A, B> for Comparing<Op, A, B> {}

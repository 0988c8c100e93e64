//! How the compiler finds the code behind an operator.

use crate::twin::Callee;
use std::cmp::{Ordering, Reverse};
use std::marker::PhantomData;
use std::num::TryFromIntError;
use std::ops::Range;
use std::slice::SliceIndex;

/// What an operator does for a pair of types.
#[derive(Clone, Debug)]
pub enum Body {
    /// What the language defines for integers, `bool`, `char`, arrays and slices.
    Builtin,
    /// The same for text, as its bytes. It is cut only between letters.
    Text,
    /// A `#[cart] impl`.
    Cart(Callee),
    /// A derived comparison, with that of each field of each variant in order. An array, a slice or
    /// a reference has one: that of what it holds.
    Derived(Vec<fn() -> Body>, Option<Presumed>),
    /// A `#[cart] impl PartialOrd`: its `lt`, `le`, `gt` and `ge`, and the name of its type.
    Ordering(Vec<Callee>, &'static str),
    /// Cart code cannot compare a field of the type with this name. The audit refuses it.
    Missing(&'static str),
}

/// An impl that is taken to be derived, which the audit then checks.
#[derive(Clone, Copy, Debug)]
pub struct Presumed {
    /// `PartialEq` or `PartialOrd`.
    pub of_trait: &'static str,
    /// The type's name.
    pub ty: &'static str,
}

/// Marks `Self`, with `Rhs` on its right, as having the operator `Op` in cart code.
#[diagnostic::on_unimplemented(
    message = "this operation on `{Self}` is not cart code",
    label = "its trait is implemented in plain Rust",
    note = "if the impl is yours, put `#[cart]` on it; if it is Rust's, write the operation out"
)]
pub trait Operator<Op, Rhs: ?Sized> {
    /// The code.
    fn __body() -> Body;
}

/// One marker for each operator's trait, under the trait's name.
pub mod op {
    macro_rules! markers {
        ($($name:ident)*; $($other:ident)*) => {
            $(
                #[doc = concat!("`", stringify!($name), "`.")]
                pub struct $name;
                impl super::Arithmetic for $name {}
            )*
            $(
                #[doc = concat!("`", stringify!($other), "`.")]
                pub struct $other;
            )*
        };
    }

    markers! {
        Add Sub Mul Div Rem BitAnd BitOr BitXor Shl Shr Neg Not
        AddAssign SubAssign MulAssign DivAssign RemAssign
        BitAndAssign BitOrAssign BitXorAssign ShlAssign ShrAssign;
        PartialEq PartialOrd Index IndexMut From Into IntoIterator Iterator
    }
}

/// An operator that the language defines for primitives.
pub trait Arithmetic {}

/// An operator that compares.
pub trait Comparison {}
impl Comparison for op::PartialEq {}
impl Comparison for op::PartialOrd {}

/// A right operand of built-in arithmetic. A unary operator has `()`.
pub trait Primitive {}
impl Primitive for () {}

macro_rules! body {
    ($body:expr => $([$($generics:tt)*] $op:ty: $left:ty, $right:ty;)*) => {$(
        impl<$($generics)*> Operator<$op, $right> for $left {
            fn __body() -> Body {
                $body
            }
        }
    )*};
}

macro_rules! primitives {
    ($($ty:ty: $($source:ty)*;)*) => {$(
        impl Primitive for $ty {}
        impl Primitive for &$ty {}
        body! { Body::Builtin =>
            [Op: Arithmetic, B: Primitive] Op: $ty, B;
            [Op: Arithmetic, B: Primitive] Op: &$ty, B;
            [] op::PartialEq: $ty, $ty;
            [] op::PartialOrd: $ty, $ty;
            $([] op::From: $ty, $source;)*
        }
    )*};
}

primitives! {
    bool: ;
    char: u8;
    u8: bool;
    i8: bool;
    u16: bool u8;
    i16: bool u8 i8;
    u32: bool char u8 u16;
    i32: bool u8 i8 u16 i16;
    u64: bool char u8 u16 u32;
    i64: bool u8 i8 u16 i16 u32 i32;
    usize: bool u8 u16;
    isize: bool u8 i8 i16;
}

body! { Body::Builtin =>
    [T] op::From: T, T;
    [T, I: SliceIndex<[T]>, const N: usize] op::Index: [T; N], I;
    [T, I: SliceIndex<[T]>] op::Index: [T], I;
    [T, I: SliceIndex<[T]>, const N: usize] op::IndexMut: [T; N], I;
    [T, I: SliceIndex<[T]>] op::IndexMut: [T], I;
}
body! { Body::Text =>
    [Op: Comparison] Op: str, str;
    [I] op::Index: str, I;
}
body! { Body::Derived(vec![A::__body, B::__body], None) =>
    [Op: Comparison, A: Operator<Op, A>, B: Operator<Op, B>] Op: Result<A, B>, Result<A, B>;
}
body! { Body::Derived(vec![A::__body, A::__body], None) =>
    [A: Operator<op::PartialEq, A>] op::PartialEq: Range<A>, Range<A>;
}
body! { Body::Derived(vec![<() as Operator<op::PartialEq, ()>>::__body], None) =>
    [] op::PartialEq: TryFromIntError, TryFromIntError;
}
body! { Body::Derived(Vec::new(), None) =>
    [Op: Comparison] Op: (), ();
    [Op: Comparison] Op: Ordering, Ordering;
    [Op: Comparison, T] Op: PhantomData<T>, PhantomData<T>;
}
body! { <B as Operator<op::From, A>>::__body() => [A, B: Operator<op::From, A>] op::Into: A, B; }
body! { A::__body() =>
    [A: Operator<op::Index, I> + ?Sized, I] op::Index: &A, I;
    [A: Operator<op::Index, I> + ?Sized, I] op::Index: &mut A, I;
    [A: Operator<op::IndexMut, I> + ?Sized, I] op::IndexMut: &mut A, I;
}
body! { Body::Derived(vec![A::__body], None) =>
    [A: Operator<op::PartialEq, B> + ?Sized, B: ?Sized] op::PartialEq: &A, &B;
    [A: Operator<op::PartialOrd, B> + ?Sized, B: ?Sized] op::PartialOrd: &A, &B;
    [A: Operator<op::PartialEq, B> + ?Sized, B: ?Sized] op::PartialEq: &mut A, &mut B;
    [A: Operator<op::PartialEq, B> + ?Sized, B: ?Sized] op::PartialEq: &mut A, &B;
    [A: Operator<op::PartialEq, B> + ?Sized, B: ?Sized] op::PartialEq: &A, &mut B;
    [A: Operator<op::PartialOrd, B> + ?Sized, B: ?Sized] op::PartialOrd: &mut A, &mut B;
    [Op: Comparison, A: Operator<Op, A>, const N: usize] Op: [A; N], [A; N];
    [Op: Comparison, A: Operator<Op, A>] Op: [A], [A];
    [A: Operator<op::PartialEq, A>, const N: usize] op::PartialEq: [A; N], [A];
    [A: Operator<op::PartialEq, A>, const N: usize] op::PartialEq: [A], [A; N];
    [A: Operator<op::PartialEq, A>, const N: usize] op::PartialEq: [A; N], &[A];
    [A: Operator<op::PartialEq, A>, const N: usize] op::PartialEq: &[A], [A; N];
    [A: Operator<op::PartialEq, A>, const N: usize] op::PartialEq: [A; N], &mut [A];
    [A: Operator<op::PartialEq, A>, const N: usize] op::PartialEq: &mut [A], [A; N];
    [Op: Comparison, A: Operator<Op, A>] Op: Reverse<A>, Reverse<A>;
    [Op: Comparison, A: Operator<Op, A>] Op: Option<A>, Option<A>;
}

macro_rules! tuples {
    ($(($($name:ident)*))*) => {$(
        body! { Body::Derived(vec![$($name::__body),*], None) =>
            [Op: Comparison, $($name: Operator<Op, $name>),*] Op: ($($name,)*), ($($name,)*);
        }
    )*};
}

tuples!((A)(A B)(A B C)(A B C D)(A B C D E)(A B C D E F)(A B C D E F G)(A B C D E F G H));

//! Descriptions of types.

use crate::Data;
use crate::operator::Body;
use std::any::TypeId;

/// A [`Data`] type. Its form is made on demand, because a type may refer to itself.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// Tells it from every other type, lifetimes aside.
    pub id: TypeId,
    /// Its name as rustc gives it.
    pub name: &'static str,
    /// Whether Rust would run code when a value of it goes away.
    pub needs_drop: bool,
    /// Whether it is a struct or an enum with a lifetime.
    pub borrows: bool,
    /// For `Option` and `Result`, the variant whose payload is an item to `for`.
    pub full_variant: Option<usize>,
    /// Its `Iterator::next`, if that is cart code.
    pub next: Option<fn() -> Body>,
    /// What it is made of.
    pub form: fn() -> Form,
}

impl Type {
    /// Describes `T`.
    pub fn of<T: Data>() -> Self {
        Self {
            id: typeid::of::<T>(),
            name: std::any::type_name::<T>(),
            needs_drop: std::mem::needs_drop::<T>(),
            borrows: T::__BORROWS,
            full_variant: T::__FULL_VARIANT,
            next: T::__NEXT,
            form: T::__form,
        }
    }
}

/// What a type is made of.
#[derive(Clone, Debug)]
pub enum Form {
    /// An integer.
    Int {
        /// Its size on the console.
        bytes: u32,
        /// Whether it can be negative.
        signed: bool,
    },
    /// `bool`.
    Bool,
    /// `char`.
    Char,
    /// `&T`, or `&mut T` if the flag is set.
    Reference(Type, bool),
    /// `&[T]`, or `&mut [T]` if the flag is set.
    Slice(Type, bool),
    /// `&str`.
    Str,
    /// `[T; N]`.
    Array(Type, usize),
    /// A tuple.
    Tuple(Vec<Type>),
    /// A struct.
    Struct(Vec<Field>, Role),
    /// An enum.
    Enum(Vec<Variant>),
    /// A type that the console holds as this other one. Its values encode as the other's do.
    Handle(Type),
    /// A function pointer: its parameters and its result.
    Pointer(Vec<Type>, Type),
    /// A suspended script. Its size depends on the scripts that the game starts in it.
    Script,
}

/// What a struct means to the compiler and to tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing special.
    Plain,
    /// One `i32` with this many bits after the point.
    Fixed(u32),
    /// A length and an array, of which only that many items count.
    List,
    /// `u64` or `i64`: its high word, and then its low one.
    Wide,
    /// `Reverse`, whose order is the opposite of its field's.
    Reversed,
    /// One of Rust's ranges, with a `start`, an `end`, both or neither.
    Range {
        /// Whether `end` is part of it.
        inclusive: bool,
    },
}

/// A field of a struct or a variant.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name, or its number in a tuple struct.
    pub name: &'static str,
    /// Its type.
    pub ty: Type,
    /// Whether replays hash it.
    pub watch: Watch,
}

impl Field {
    /// A field that is not watched.
    pub fn new<T: Data>(name: &'static str) -> Self {
        Self {
            name,
            ty: Type::of::<T>(),
            watch: Watch::No,
        }
    }
}

/// Whether a field is a watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// It is not, though it may hold some.
    No,
    /// It is, under its path from the root.
    ByPath,
    /// It is, under this name.
    Named(&'static str),
}

/// A variant of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name.
    pub name: &'static str,
    /// Its discriminant.
    pub tag: i64,
    /// Its payload.
    pub fields: Vec<Field>,
}

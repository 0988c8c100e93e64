//! What a twin calls.
//!
//! Beside each cart function, `#[cart]` writes a *twin* with the same parameters. The twin holds
//! the function's untyped tree, and a copy of its body that is type-checked but never run. In that
//! copy, *probes* tie each part whose type matters to a [`Slot`], so rustc must infer the slot's
//! type. *Readers* then run, and report it.

use crate::operator::{Body, Operator, op};
use crate::{Constant, Data, Encoder, Problem, Type};
use std::any::TypeId;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll};

/// A source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// The crate's name and the path within it, the same on every host.
    pub name: &'static str,
    /// The crate's folder on this host.
    pub folder: &'static str,
}

/// One instance of a cart function.
pub struct Definition {
    /// The files that it is written in.
    pub sources: &'static [Source],
    /// Its encoded tree.
    pub tree: &'static [u8],
    /// Its encoded `Origin`, which the audit reads.
    pub origin: &'static [u8],
    /// The path of its module.
    pub module: &'static str,
    /// How its crate was compiled, for the audit. The kit's functions do not say.
    pub compilation: &'static str,
    /// What rustc inferred, for each slot that the tree names.
    pub slots: Vec<Inferred>,
}

/// What a slot turned out to hold.
pub enum Inferred {
    /// A type.
    Type(Type),
    /// A type that is not [`Data`], by name. Closures and iterators are such types.
    NotData(&'static str),
    /// A value that the host worked out.
    Constant(Type, Constant),
    /// A struct or a variant that is named as a function: its type, and which variant.
    Constructor(Type, usize),
    /// A function.
    Callee(Callee),
    /// An operator, if cart code has it.
    Operator(Option<fn() -> Body>),
    /// Whether a type, as the source knows it, has some property.
    Answer(bool),
}

/// A cart function, with its generics chosen.
#[derive(Clone, Copy, Debug)]
pub struct Callee {
    /// Tells it from every other instance.
    pub id: TypeId,
    /// Gives its definition, and encodes the constants in it.
    pub define: fn(&mut Encoder) -> Definition,
    /// Where it is passed as a value, the item that rustc took its name for.
    pub named_as: &'static str,
    /// There, the item that rustc took its twin's name for.
    pub found_as: &'static str,
    /// Whether that item's path is the twin's own, as it is unless one of the two is generic, a
    /// trait's, a mirror or only a namesake.
    pub is_as_named: bool,
}

/// The closure that a twin returns the type of.
pub trait Twin: Fn(&mut Encoder) -> Definition + Copy {}
impl<F: Fn(&mut Encoder) -> Definition + Copy> Twin for F {}

impl Callee {
    /// The function that a twin's closure defines.
    #[allow(unsafe_code)]
    pub fn of<F: Twin>(_: Slot<F>) -> Self {
        const { assert!(size_of::<F>() == 0, "a twin captures no data") };
        Self {
            id: typeid::of::<F>(),
            // SAFETY: `F` has no bytes, so there are none to get wrong, and it is a closure that
            // the macro wrote, which captures only slots: those hold no invariant.
            define: |encoder| (unsafe { std::mem::zeroed::<F>() })(encoder),
            named_as: "",
            found_as: "",
            is_as_named: false,
        }
    }
}

/// Holds nothing. It exists so that rustc must infer `A`, and for an operator, `B`.
pub struct Slot<A: ?Sized, B: ?Sized = ()>(PhantomData<fn(&A, &B)>);

impl<A: ?Sized, B: ?Sized> Clone for Slot<A, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: ?Sized, B: ?Sized> Copy for Slot<A, B> {}

/// What a twin returns: the function's result `R`, and the closure `F` that defines it.
pub struct Call<R, F>(PhantomData<(R, F)>);

/// What the twin of an `async fn` has for a result.
pub struct Pending<R>(PhantomData<R>);

impl<R> Future for Pending<R> {
    type Output = R;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<R> {
        any()
    }
}

/// What the twin of a function has for a result of `impl Iterator<Item = T>`.
pub struct Items<T>(PhantomData<T>);

impl<T> Iterator for Items<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        any()
    }
}

impl<T> DoubleEndedIterator for Items<T> {
    fn next_back(&mut self) -> Option<T> {
        any()
    }
}

impl<T> ExactSizeIterator for Items<T> {}

impl<T> Clone for Items<T> {
    fn clone(&self) -> Self {
        any()
    }
}

/// Makes a slot for the type that such a function really returns.
pub fn items<T, A: Iterator<Item = T>>() -> Slot<A> {
    slot()
}

/// Makes a slot for one type.
pub fn slot<A: ?Sized>() -> Slot<A> {
    Slot(PhantomData)
}

/// Makes a slot for an operator's two types.
pub fn pair<A: ?Sized, B: ?Sized>() -> Slot<A, B> {
    Slot(PhantomData)
}

/// Makes a slot for the type of a parameter that cannot be named.
pub fn witness<A>(_: &A) -> Slot<A> {
    slot()
}

/// Makes a twin's result.
pub fn call<R, F: Fn(&mut Encoder) -> Definition + Copy>(_: F) -> Call<R, F> {
    Call(PhantomData)
}

/// Probe: a value of any type. Inlined, it would hide the calls after it from the audit.
#[inline(never)]
pub fn any<T>() -> T {
    unreachable!("probes are never run")
}

/// Probe: a body whose result has the slot's type.
pub fn returning<A>(_: Slot<A>, _: impl FnOnce() -> A) {}

/// Probe: a value of the slot's type.
pub fn any_of<A>(_: Slot<A>) -> A {
    any()
}

/// Probe: a constant's value.
pub fn get<T>(_: &T) -> T {
    any()
}

/// Probe: a value whose type is the slot's first.
pub fn see<A, B: ?Sized>(_: Slot<A, B>, value: A) -> A {
    value
}

/// Probe: a value whose type is the slot's second.
pub fn right<A: ?Sized, B>(_: Slot<A, B>, value: B) -> B {
    value
}

/// Probe: a place whose type is the slot's first.
pub fn left_place<'a, A: ?Sized, B: ?Sized>(_: Slot<A, B>, _: &A) -> &'a mut A {
    any()
}

/// Probe: a place whose type is the slot's second.
pub fn right_place<'a, A: ?Sized, B: ?Sized>(_: Slot<A, B>, _: &B) -> &'a mut B {
    any()
}

/// An array of `T`s, or the slice that a reference to it has become.
pub trait Elements<T> {}
impl<T> Elements<T> for [T] {}
impl<T, const N: usize> Elements<T> for [T; N] {}

/// Probe: `&[a, b, c]`. Where a slice is expected, that tells its elements their type.
pub fn listed<const N: usize, T, R: Elements<T> + ?Sized>(_: Slot<[T; N]>, items: &R) -> &R {
    items
}

/// Probe: the result of a call.
pub fn returned<R, F>(_: Slot<F>, _: Call<R, F>) -> R {
    any()
}

/// Probe: the result of an `.await`.
pub fn awaited<F: Future>(_: F) -> F::Output {
    any()
}

/// A twin, as a value.
pub trait TwinFn<Arguments, F> {}

/// A function that takes these types.
pub trait Takes<Arguments> {}

macro_rules! twin_fns {
    ($(($($argument:ident)*))*) => {$(
        impl<T: FnOnce($($argument),*) -> R, R, $($argument),*> Takes<($($argument,)*)> for T {}

        impl<T, R, F, $($argument),*> TwinFn<($($argument,)*), F> for T
        where
            T: FnOnce($($argument),*) -> Call<R, F>,
        {
        }
    )*};
}

twin_fns!(()(A)(A B)(A B C)(A B C D)(A B C D E)(A B C D E G));

/// Probe: a twin that is named, and not called.
pub fn named<Arguments, F, Item>(_: Slot<F, Item>, _: impl TwinFn<Arguments, F>) {}

/// Probe: an array of one constant.
pub fn repeated<T, const N: usize>(_: T, _: [(); N]) -> [T; N] {
    any()
}

/// Probe: a function and its twin, whose generics are then inferred alike.
pub fn paired<Arguments, F, Own: TwinFn<Arguments, F>, Item: Takes<Arguments>>(
    _: Slot<F, (Own, Item)>,
    _: Own,
    function: Item,
) -> Item {
    function
}

/// Reader: a type that has to be data.
pub fn type_of<A: Data>(_: Slot<A>) -> Inferred {
    Inferred::Type(Type::of::<A>())
}

/// Reader: a constant. An error in it that has no place of its own gets the caller's.
#[track_caller]
pub fn constant<T: Data>(value: &T, encoder: &mut Encoder) -> Inferred {
    if encoder.skips_constants {
        return Inferred::Constant(Type::of::<T>(), Constant::Zero);
    }
    let (caller, earlier) = (std::panic::Location::caller(), encoder.errors.len());
    let constant = value.__encode(encoder);
    for problem in &mut encoder.errors[earlier..] {
        let place = || (caller.file().into(), caller.line(), caller.column());
        problem.place.get_or_insert_with(place);
    }
    Inferred::Constant(Type::of::<T>(), constant)
}

/// Probe: a default.
pub fn made<T>(_: fn() -> T) -> T {
    any()
}

/// Gives a closure that makes a default a type that can be named.
pub fn maker<T>(make: fn() -> T) -> fn() -> T {
    make
}

/// Reader: a default. The host makes it on its stack, so one that is far too large is not made.
#[track_caller]
pub fn default<T: Data>(make: fn() -> T, encoder: &mut Encoder) -> Inferred {
    #[track_caller]
    #[inline(never)]
    fn make_it<T: Data>(make: fn() -> T, encoder: &mut Encoder) -> Option<Inferred> {
        // A type with a `Drop` is refused later, and that must not run meanwhile.
        let made = std::mem::ManuallyDrop::new(std::panic::catch_unwind(make).ok()?);
        Some(constant(&*made, encoder))
    }
    let name = std::any::type_name::<T>();
    let message = if size_of::<T>() > vblank_rom::memory::ROM.size as usize {
        "this value is larger than the console's memory: make it smaller".into()
    } else if let Some(made) = make_it(make, encoder) {
        return made;
    } else {
        format!(
            "the `default()` of `{name}` panicked. It runs when the ROM is built, whether or not \
             the game comes to use it: have it give a value"
        )
    };
    let caller = std::panic::Location::caller();
    let place = Some((caller.file().into(), caller.line(), caller.column()));
    encoder.errors.push(Problem { message, place });
    Inferred::Constant(Type::of::<T>(), Constant::Zero)
}

/// Reader: a function.
pub fn callee<F: Twin>(slot: Slot<F>) -> Inferred {
    Inferred::Callee(Callee::of(slot))
}

/// Reader: a function that is named, and not called.
pub fn function<F: Twin, Own, Item>(_: Slot<F, (Own, Item)>) -> Inferred {
    let named_as = std::any::type_name::<Item>();
    let rest = std::any::type_name::<F>().strip_prefix(named_as);
    Inferred::Callee(Callee {
        named_as,
        found_as: std::any::type_name::<Own>(),
        is_as_named: matches!(rest, Some("::__twin::{{closure}}" | "__twin::{{closure}}")),
        ..Callee::of(slot::<F>())
    })
}

/// Reader: an enum whose variant of this name must be the one that `is_written` matches.
#[track_caller]
pub fn variant<A: Data>(
    slot: Slot<A>,
    name: &str,
    is_written: fn(&A) -> bool,
    encoder: &mut Encoder,
) -> Inferred {
    // A type with a `Drop` is refused later, and that must not run meanwhile.
    let named = A::__variant(name).map(std::mem::ManuallyDrop::new);
    if named.is_some_and(|named| !is_written(&named)) {
        let caller = std::panic::Location::caller();
        encoder.errors.push(Problem {
            message: format!(
                "`{name}` is another variant here than its enum's own `{name}`: cart code cannot \
                 rename a variant with `use`, so write `Enum::Variant`"
            ),
            place: Some((caller.file().into(), caller.line(), caller.column())),
        });
    }
    type_of(slot)
}

/// Reader: an operator that has to be cart code.
pub fn operator<Op, A: Operator<Op, B> + ?Sized, B: ?Sized>(_: Op, _: Slot<A, B>) -> Inferred {
    Inferred::Operator(Some(A::__body))
}

// An inherent method is chosen before a trait's wherever its bounds hold, so each of these readers
// falls back on its namesake in `Otherwise`.

impl<A: Data> Slot<A> {
    /// Reader: a type that may be a closure's or an iterator's.
    pub fn maybe_data(self) -> Inferred {
        type_of(self)
    }
}

impl<A: Operator<op::IndexMut, B> + ?Sized, B> Slot<A, B> {
    /// Reader: `IndexMut`, where there is one.
    pub fn maybe_index_mut(self) -> Inferred {
        Inferred::Operator(Some(A::__body))
    }
}

impl<A: Operator<op::IntoIterator, ()>> Slot<A> {
    /// Reader: `IntoIterator`, where cart code implements it.
    pub fn maybe_into_iterator(self) -> Inferred {
        Inferred::Operator(Some(A::__body))
    }
}

impl<A: Operator<op::Iterator, ()>> Slot<A> {
    /// [`Data::__NEXT`], where cart code implements `Iterator`.
    pub const __NEXT: Option<fn() -> Body> = Some(A::__body);
}

impl<A: Copy> Slot<A> {
    /// Reader: whether a type is `Copy`.
    pub fn is_copy(self) -> Inferred {
        Inferred::Answer(true)
    }
}

/// A type for which the language defines `+=` itself.
pub trait Scalar {}

macro_rules! scalars {
    ($($ty:ty)*) => { $(impl Scalar for $ty {})* };
}

scalars!(bool u8 i8 u16 i16 u32 i32 u64 i64 usize isize);

impl<A: Scalar, B: Scalar> Slot<A, B> {
    /// Reader: whether both types are scalars.
    pub fn are_scalars(self) -> Inferred {
        Inferred::Answer(true)
    }
}

/// A type that the language itself indexes by a `usize`.
pub trait Indexed {}
impl<T> Indexed for [T] {}
impl<T, const N: usize> Indexed for [T; N] {}
impl<T: Indexed + ?Sized> Indexed for &T {}
impl<T: Indexed + ?Sized> Indexed for &mut T {}

impl<A: Indexed + ?Sized> Slot<A, usize> {
    /// Reader: whether an index calls no `Index::index`.
    pub fn is_built_in_index(self) -> Inferred {
        Inferred::Answer(true)
    }
}

/// The readers for what is not there.
pub trait Otherwise: Sized {
    /// There is no `Iterator` in cart code.
    const __NEXT: Option<fn() -> Body> = None;

    /// Reader: a type that is not data.
    fn maybe_data(self) -> Inferred;

    /// Reader: a type is not `Copy`.
    #[allow(
        clippy::wrong_self_convention,
        reason = "it stands in for the slot's own method"
    )]
    fn is_copy(self) -> Inferred {
        Inferred::Answer(false)
    }

    /// Reader: a type is not a scalar.
    fn are_scalars(self) -> Inferred {
        Inferred::Answer(false)
    }

    /// Reader: an index is a call.
    #[allow(
        clippy::wrong_self_convention,
        reason = "it stands in for the slot's own method"
    )]
    fn is_built_in_index(self) -> Inferred {
        Inferred::Answer(false)
    }

    /// Reader: there is no `IndexMut`.
    fn maybe_index_mut(self) -> Inferred {
        Inferred::Operator(None)
    }

    /// Reader: there is no `IntoIterator` in cart code.
    fn maybe_into_iterator(self) -> Inferred {
        Inferred::Operator(None)
    }
}

impl<A: ?Sized, B: ?Sized> Otherwise for Slot<A, B> {
    fn maybe_data(self) -> Inferred {
        Inferred::NotData(std::any::type_name::<A>())
    }
}

/// Gives a closure the signature of a twin's.
pub fn definer<F: Fn(&mut Encoder) -> Definition + Copy>(closure: F) -> F {
    closure
}

/// What `#[cart(main)]` says of a game.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its id.
    pub id: &'static str,
    /// Its title.
    pub title: &'static str,
    /// Its author.
    pub author: &'static str,
    /// Whether it has the 128×128 screen.
    pub is_small: bool,
    /// Whether its author does without the frame proof.
    pub is_waived: bool,
    /// Its main script.
    pub main: Callee,
    /// How many main scripts its crate has before it.
    pub number: u32,
    /// How its crate was compiled, for the audit.
    pub compilation: &'static str,
    /// The names of its starting points.
    pub starts: &'static [&'static str],
    /// The type of its state.
    pub root_type: fn() -> Type,
    /// Its state at power-on, or at one of the starting points.
    pub root: fn(Option<usize>, &mut Encoder) -> Constant,
    /// Runs before anything is encoded.
    pub prepare: fn(&mut Encoder),
}

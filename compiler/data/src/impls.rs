//! [`Data`] for the language's own types.

use crate::operator::Body;
use crate::{Constant, Data, Encoder, Field, Form, Role, Type, Variant};
use std::any::TypeId;
use std::cell::RefCell;
use std::cmp::{Ordering, Reverse};
use std::marker::PhantomData;
use std::num::TryFromIntError;
use std::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

macro_rules! integers {
    ($($int:ty as $console:ty),*) => {$(
        impl Data for $int {
            fn __form() -> Form {
                Form::Int { bytes: <$console>::BITS / 8, signed: <$console>::MIN != 0 }
            }

            fn __encode(&self, encoder: &mut Encoder) -> Constant {
                match <$console>::try_from(i128::try_from(*self).unwrap_or(i128::MAX)) {
                    Ok(value) => Constant::Word(i64::from(value) as u32),
                    Err(_) => encoder.error(format!(
                        "{self} does not fit the console's 32-bit `{}`; use a smaller number, \
                         or a `{}`",
                        stringify!($int),
                        stringify!($console),
                    )),
                }
            }

            fn __blank() -> Self {
                0
            }
        }
    )*};
}

integers!(
    u8 as u8, i8 as i8, u16 as u16, i16 as i16, u32 as u32, i32 as i32
);
integers!(usize as u32, isize as i32);

/// Writes one impl from its three bodies.
macro_rules! data {
    ([$($generics:tt)*] $ty:ty, $form:expr, |$value:pat_param, $encoder:pat_param| $encode:expr, $blank:expr $(, $variant:expr)? $(; $constant:item)?) => {
        impl<$($generics)*> Data for $ty {
            $($constant)?

            fn __form() -> Form {
                $form
            }

            fn __encode(&self, $encoder: &mut Encoder) -> Constant {
                let $value = self;
                $encode
            }

            fn __blank() -> Self {
                $blank
            }

            $(fn __variant(name: &str) -> Option<Self> {
                $variant(name)
            })?
        }
    };
}

fn elements<T: Data>(items: &[T], encoder: &mut Encoder) -> Constant {
    // Encoding takes many times the room of the value, so a hopeless one is not begun.
    let most = vblank_rom::memory::ROM.size as usize;
    let may_be_large = size_of_val(items).max(items.len()) > most;
    if may_be_large && (least_bytes(Type::of::<T>()).max(1)).saturating_mul(items.len()) > most {
        return encoder.error(format!(
            "this holds an array of {} items, which alone is more than the ROM's {} MiB; \
             make it smaller",
            vblank_rom::Grouped(items.len() as u64),
            most >> 20,
        ));
    }
    Constant::Elements(items.iter().map(|item| item.__encode(encoder)).collect())
}

/// A value of this type takes no less on the console.
fn least_bytes(ty: Type) -> usize {
    let sum = |fields: &[Field]| fields.iter().map(|field| least_bytes(field.ty)).sum();
    match (ty.form)() {
        Form::Int { bytes, .. } => bytes as usize,
        Form::Array(element, count) => least_bytes(element).saturating_mul(count),
        Form::Tuple(parts) => parts.into_iter().map(least_bytes).sum(),
        Form::Struct(fields, _) => sum(&fields),
        Form::Enum(all) => all.iter().map(|it| 1 + sum(&it.fields)).max().unwrap_or(0),
        _ => 1,
    }
}

/// What a blank reference refers to.
fn blank_target<'a, T: Data>() -> &'a T {
    thread_local!(static OPEN: RefCell<Vec<TypeId>> = const { RefCell::new(Vec::new()) });
    let (id, name) = (typeid::of::<T>(), std::any::type_name::<T>());
    if OPEN.with_borrow(|open| open.contains(&id)) {
        OPEN.take();
        panic!("a blank `{name}` refers to another: put first a variant that leads to none");
    }
    OPEN.with_borrow_mut(|open| open.push(id));
    let target = Box::leak(Box::new(T::__blank()));
    OPEN.with_borrow_mut(Vec::pop);
    target
}

fn not_constant(encoder: &mut Encoder) -> Constant {
    encoder.error("a `&mut` cannot be stored in the ROM; store the value itself")
}

data!([] bool, Form::Bool, |value, _| Constant::Word(u32::from(*value)), false);
data!(
    [] char,
    Form::Char,
    |&character, encoder| {
        encoder.characters.extend(Some(character).filter(|it| !it.is_ascii()));
        Constant::Word(character.into())
    },
    ' '
);
data!([](), Form::Tuple(Vec::new()), |(), _| Constant::Zero, {});
data!([T] PhantomData<T>, Form::Struct(Vec::new(), Role::Plain), |_, _| Constant::Zero, Self);
data!(
    [T: Data, const N: usize] [T; N],
    Form::Array(Type::of::<T>(), N),
    |items, encoder| elements(items, encoder),
    std::array::from_fn(|_| T::__blank())
);
data!(
    [T: Data] &T,
    Form::Reference(Type::of::<T>(), false),
    |target, encoder| encoder.reference(|encoder| T::__encode(target, encoder)),
    blank_target(),
    |name| Some(&*Box::leak(Box::new(T::__variant(name)?)))
);
data!(
    [T: Data] &mut T,
    Form::Reference(Type::of::<T>(), true),
    |_, encoder| not_constant(encoder),
    Box::leak(Box::new(T::__blank())),
    |name| Some(Box::leak(Box::new(T::__variant(name)?)));
    const __NEXT: Option<fn() -> Body> = T::__NEXT;
);
data!(
    [T: Data] &[T],
    Form::Slice(Type::of::<T>(), false),
    |items, encoder| encoder.reference(|encoder| elements(items, encoder)),
    &[]
);
data!(
    [T: Data] &mut [T],
    Form::Slice(Type::of::<T>(), true),
    |_, encoder| not_constant(encoder),
    &mut []
);
data!(
    [] & str,
    Form::Str,
    |text, encoder| {
        encoder.longest_text = encoder.longest_text.max(text.len());
        encoder
            .characters
            .extend(text.chars().filter(|it| !it.is_ascii()));
        encoder.reference(|encoder| elements(text.as_bytes(), encoder))
    },
    ""
);
data!(
    [T: Data] Option<T>,
    Form::Enum(vec![
        Variant { name: "None", tag: 0, fields: Vec::new() },
        Variant { name: "Some", tag: 1, fields: vec![Field::new::<T>("0")] },
    ]),
    |option, encoder| match option {
        None => Constant::Variant(0, Vec::new()),
        Some(value) => Constant::Variant(1, vec![value.__encode(encoder)]),
    },
    None,
    |name| Some((name != "None").then(T::__blank));
    const __FULL_VARIANT: Option<usize> = Some(1);
);

data!(
    [T: Data, E: Data] Result<T, E>,
    Form::Enum(vec![
        Variant { name: "Ok", tag: 0, fields: vec![Field::new::<T>("0")] },
        Variant { name: "Err", tag: 1, fields: vec![Field::new::<E>("0")] },
    ]),
    |result, encoder| match result {
        Ok(value) => Constant::Variant(0, vec![value.__encode(encoder)]),
        Err(error) => Constant::Variant(1, vec![error.__encode(encoder)]),
    },
    Ok(T::__blank()),
    |name| Some(if name == "Ok" { Ok(T::__blank()) } else { Err(E::__blank()) });
    const __FULL_VARIANT: Option<usize> = Some(0);
);

const ORDERINGS: [(&str, Ordering); 3] = [
    ("Less", Ordering::Less),
    ("Equal", Ordering::Equal),
    ("Greater", Ordering::Greater),
];

data!(
    [] Ordering,
    Form::Enum(ORDERINGS.map(|(name, it)| Variant { name, tag: it as i64, fields: Vec::new() }).into()),
    |&order, _| Constant::Variant((order as i8 + 1) as usize, Vec::new()),
    Ordering::Equal,
    |name| Some(ORDERINGS.iter().find(|it| it.0 == name)?.1)
);
data!(
    [T: Data] Reverse<T>,
    Form::Struct(vec![Field::new::<T>("0")], Role::Reversed),
    |reversed, encoder| Constant::Fields(vec![reversed.0.__encode(encoder)]),
    Reverse(T::__blank())
);
data!(
    [] TryFromIntError,
    Form::Struct(vec![Field::new::<()>("0")], Role::Plain),
    |_, _| Constant::Zero,
    u8::try_from(-1).unwrap_err()
);

macro_rules! wide_integers {
    ($($int:ty: $high:ty),*) => {$(
        data!(
            [] $int,
            Form::Struct(vec![Field::new::<$high>("high"), Field::new::<u32>("low")], Role::Wide),
            |&number, _| Constant::Fields([number >> 32, number].map(|it| Constant::Word(it as u32)).into()),
            0
        );
    )*};
}

wide_integers!(u64: u32, i64: i32);

macro_rules! tuples {
    ($(($($index:tt $name:ident),*))*) => {$(
        data!(
            [$($name: Data),*] ($($name,)*),
            Form::Tuple(vec![$(Type::of::<$name>()),*]),
            |tuple, encoder| Constant::Fields(vec![$(tuple.$index.__encode(encoder)),*]),
            ($($name::__blank(),)*)
        );
    )*};
}

tuples! {
    (0 A)
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H)
}

macro_rules! ranges {
    ($($range:ident { $($end:ident),* } inclusive: $inclusive:expr;)*) => {$(
        data!(
            [T: Data] $range<T>,
            Form::Struct(
                vec![$(Field::new::<T>(stringify!($end))),*],
                Role::Range { inclusive: $inclusive },
            ),
            |range, encoder| Constant::Fields(vec![$(range.$end.__encode(encoder)),*]),
            Self { $($end: T::__blank()),* }
        );
    )*};
}

ranges! {
    Range { start, end } inclusive: false;
    RangeFrom { start } inclusive: false;
    RangeTo { end } inclusive: false;
    RangeToInclusive { end } inclusive: true;
}

data!(
    [] RangeFull,
    Form::Struct(Vec::new(), Role::Range { inclusive: false }),
    |_, _| Constant::Zero,
    ..
);
data!(
    [T: Data] RangeInclusive<T>,
    Form::Struct(
        vec![Field::new::<T>("start"), Field::new::<T>("end")],
        Role::Range { inclusive: true },
    ),
    |range, encoder| {
        if let Bound::Excluded(_) = range.end_bound() {
            return encoder.error("this range has been iterated to its end, which the console's ranges do not record; write an empty one, such as `1..=0`");
        }
        Constant::Fields(vec![range.start().__encode(encoder), range.end().__encode(encoder)])
    },
    T::__blank()..=T::__blank()
);

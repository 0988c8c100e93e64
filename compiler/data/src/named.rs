//! Reads a name such as `Some` or `Gold`, which is either a value or a function that makes one.

use crate::twin::{Inferred, constant};
use crate::{Constant, Data, Encoder, Type};

/// What such a name stands for.
pub struct Named<'a, T>(pub &'a T);

impl<T: Data> Named<'_, T> {
    /// Reader: a value. It is chosen before its namesake in [`NamedFunction`] wherever it can be.
    #[track_caller]
    pub fn read(self, encoder: &mut Encoder) -> Inferred {
        constant(self.0, encoder)
    }
}

/// The reader for a name that is no value.
pub trait NamedFunction<T> {
    /// Reader: a struct or a variant, as a function.
    fn read<Fields>(self, encoder: &mut Encoder) -> Inferred
    where
        T: Constructor<Fields>;
}

impl<T> NamedFunction<T> for Named<'_, T> {
    fn read<Fields>(self, encoder: &mut Encoder) -> Inferred
    where
        T: Constructor<Fields>,
    {
        // Neither Rust nor the kit has a function with a capital, and the audit finds the author's.
        let name = std::any::type_name::<T>().trim_end_matches("::{{constructor}}");
        if size_of::<T>() != 0 || !is_capitalised(name) {
            encoder.error(format!(
                "`{name}` is named as a struct or a variant is: give it a name in lower case"
            ));
            return Inferred::Constant(Type::of::<()>(), Constant::Zero);
        }
        // Whatever name `use` has given it, it is the variant that it makes.
        let sample = std::mem::ManuallyDrop::new(self.0.sample());
        let variant = match sample.__encode(&mut Encoder::without_constants()) {
            Constant::Variant(index, _) => index,
            _ => 0,
        };
        Inferred::Constructor(Type::of::<T::Made>(), variant)
    }
}

/// A name in which no constant `char` can be taken for a bracket.
pub fn without_letters(name: &str) -> String {
    name.replace("'<'", "'_'").replace("'>'", "'_'")
}

/// A type's name with no `<...>` or `->`.
pub fn without_generics(name: &str) -> String {
    let mut depth = 0;
    let is_outside = |letter: &char| {
        depth += i32::from(*letter == '<');
        let is_outside = depth == 0;
        depth -= i32::from(*letter == '>');
        is_outside
    };
    without_letters(name)
        .replace("->", "")
        .chars()
        .filter(is_outside)
        .collect()
}

/// Whether the last name in a path, generics aside, starts with a capital.
fn is_capitalised(path: &str) -> bool {
    let bare = without_generics(path);
    let last = bare.rsplit("::").next().unwrap_or_default();
    last.trim_start_matches('_').starts_with(char::is_uppercase)
}

/// A function from these fields to a value.
#[diagnostic::on_unimplemented(
    message = "cart code cannot hold a `{Self}`",
    label = "not `Data`",
    note = "if the type is yours, add `#[derive(Data)]` to it"
)]
pub trait Constructor<Fields> {
    /// What it makes.
    type Made: Data;

    /// Any value that it makes.
    fn sample(&self) -> Self::Made;
}

macro_rules! constructors {
    ($(($($field:ident)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Fn($($field),*) -> R, R: Data, $($field: Data),*> Constructor<($($field,)*)> for T {
            type Made = R;

            fn sample(&self) -> R {
                self($($field::__blank()),*)
            }
        }
    )*};
}

constructors!((A)(A B)(A B C)(A B C D));

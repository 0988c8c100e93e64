//! How Rust types and values are described to the Vblank compiler.
//!
//! [`Data`] gives a type's [`Form`] and turns its values into [`Constant`]s. [`twin`] is what the
//! code that `#[cart]` writes calls, to tell the compiler what rustc inferred. Games reach all of
//! it through `vblank-kit`; nothing here is a promise to them but the name `Data`.

pub mod comparison;
mod constant;
mod encoder;
mod form;
mod impls;
pub mod named;
pub mod operator;
// To rustc, `fn(A)` and `fn(&A)` differ only by a lifetime.
#[allow(coherence_leak_check)]
pub mod pointer;
pub mod twin;

pub use constant::{Blob, Constant, ImageSize};
pub use encoder::{Encoder, ListedAsset, Problem};
pub use form::{Field, Form, Role, Type, Variant, Watch};

/// A type that cart code can hold. Derive it.
#[diagnostic::on_unimplemented(
    message = "cart code cannot hold a `{Self}`",
    label = "not `Data`",
    note = "if the type is yours, add `#[derive(Data)]` to it",
    note = "the console has no heap or floats: use `Pool` or an array for `Vec`, \
            `Fx` for `f32` and `f64`, and `&'static str` for `String`"
)]
pub trait Data: Sized {
    /// Whether it is a struct or an enum with a lifetime.
    #[doc(hidden)]
    const __BORROWS: bool = false;

    /// For `Option` and `Result`, the variant whose payload is an item to `for`.
    #[doc(hidden)]
    const __FULL_VARIANT: Option<usize> = None;

    /// Its `Iterator::next`, if that is cart code.
    #[doc(hidden)]
    const __NEXT: Option<fn() -> operator::Body> = None;

    /// What the type is made of.
    #[doc(hidden)]
    fn __form() -> Form;

    /// The value as the ROM will hold it.
    #[doc(hidden)]
    fn __encode(&self, encoder: &mut Encoder) -> Constant;

    /// Any valid value, to fill room that is not in use.
    #[doc(hidden)]
    fn __blank() -> Self;

    /// Any value of the variant with this name, if the type has one.
    #[doc(hidden)]
    fn __variant(_name: &str) -> Option<Self> {
        None
    }
}

//! What a name's spelling says about it, and the names that the macros make.
//!
//! A macro cannot resolve a path, so it relies on Rust's naming conventions, which `#[cart]` makes
//! rustc enforce.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

const PRIMITIVES: [&str; 13] = [
    "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "isize", "bool", "char", "str",
];

/// The module that expansions call into.
pub fn private() -> TokenStream {
    quote!(::vblank_kit::__private)
}

/// Whether a name is that of a type, variant or constant, and not of a local or function.
pub fn is_capitalised(name: &Ident) -> bool {
    let name = name.unraw().to_string();
    name.trim_start_matches('_').starts_with(char::is_uppercase)
}

/// Whether a name is in capitals throughout, as a constant's is.
pub fn is_constant(name: &Ident) -> bool {
    is_capitalised(name) && !name.to_string().contains(char::is_lowercase)
}

/// Whether a path segment is a type or trait, and not a module.
pub fn is_type(name: &Ident) -> bool {
    is_capitalised(name) || is_primitive(name)
}

/// Whether a name is that of one of the language's own types.
pub fn is_primitive(name: &Ident) -> bool {
    PRIMITIVES.iter().any(|primitive| name == primitive)
}

/// Whether two locals or labels are one. A macro's `x` is not its caller's `x`.
pub fn is_same(a: &Ident, b: &Ident) -> bool {
    // A span shows its hygiene only when it is printed.
    let show = |span: proc_macro2::Span| format!("{span:?}");
    a.unraw() == b.unraw() && show(a.span().located_at(b.span())) == show(b.span())
}

/// The twin of a method or associated function.
pub fn twin_of(name: &Ident) -> Ident {
    format_ident!("{}__twin", name.unraw(), span = name.span())
}

/// The last name in a path.
pub fn last(path: &syn::Path) -> &Ident {
    &path.segments.last().expect("a path has a segment").ident
}

/// A field's name or number.
pub fn member(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(name) => name.unraw().to_string(),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

/// A type as the first part of a routine's name.
pub fn owner(ty: &syn::Type) -> String {
    match ty {
        syn::Type::Path(path) => last(&path.path).to_string(),
        syn::Type::Reference(reference) => owner(&reference.elem),
        syn::Type::Group(group) => owner(&group.elem),
        syn::Type::Slice(_) | syn::Type::Array(_) => "slice".to_owned(),
        _ => "tuple".to_owned(),
    }
}

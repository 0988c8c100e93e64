//! The macros of the Vblank DSL. Games use them through `vblank-kit`, which documents them.
//!
//! `#[cart]` keeps the author's code, so that rustc checks it and tests can run it, and writes a
//! *twin* beside each function: see `vblank_data::twin`.

mod bounds;
mod compilation;
mod conditions;
mod derive;
mod entry;
mod format;
mod grouping;
mod items;
mod kept;
mod listed;
mod literals;
mod names;
mod operators;
mod origin;
mod pointed;
mod source;
mod stated;
mod twin;
mod widths;

use format::Use;
use grouping::made_visible;
use proc_macro::TokenStream;

fn finish(result: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    result.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Marks a function, impl block, trait or inline module as code for the console.
#[proc_macro_attribute]
pub fn cart(arguments: TokenStream, item: TokenStream) -> TokenStream {
    finish(items::expand(made_visible(arguments), made_visible(item)))
}

/// Lets cart code hold a struct or an enum.
#[proc_macro_derive(Data, attributes(watch, data))]
pub fn derive_data(item: TokenStream) -> TokenStream {
    finish(syn::parse2(made_visible(item)).and_then(|item| derive::expand(&item)))
}

/// Gives back an asset's recipe, but not to the audit, which it would only slow.
#[doc(hidden)]
#[proc_macro]
pub fn unless_audited(recipe: TokenStream) -> TokenStream {
    match compilation::is_audit() {
        true => quote::quote!(loop {}).into(),
        false => recipe,
    }
}

/// Draws formatted text: `text!(x, y, "SCORE {:05}", score)`, or `text!(pen, "...")`.
#[proc_macro]
pub fn text(input: TokenStream) -> TokenStream {
    finish(format::text(made_visible(input), Use::Kept, &|_| None))
}

/// What `write!` is in cart code, where values are shown by `Show`.
#[doc(hidden)]
#[proc_macro]
pub fn write_shown(input: TokenStream) -> TokenStream {
    finish(format::write(made_visible(input), Use::Kept))
}

/// Adds a formatted line to the debug log: `log!("x is {x}")`.
#[proc_macro]
pub fn log(input: TokenStream) -> TokenStream {
    finish(format::log(made_visible(input), Use::Kept))
}

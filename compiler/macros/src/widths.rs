//! `usize::MAX` and its kin, which are not on the console what they are on the host.

use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Expr, parse_quote_spanned};

/// The console's value for a path, if it is one of these. It builds only if the path is Rust's.
pub fn on_console(expr: &Expr) -> Option<Expr> {
    let Expr::Path(syn::ExprPath {
        qself: None, path, ..
    }) = expr
    else {
        return None;
    };
    let [ty, name] = Vec::from_iter(path.segments.iter().map(|it| &it.ident))[..] else {
        return None;
    };
    let span = path.span();
    let value = match (ty.to_string().as_str(), name.to_string().as_str()) {
        ("usize", "MAX") => quote_spanned!(span=> 0xffff_ffff_usize),
        ("isize", "MAX") => quote_spanned!(span=> 0x7fff_ffff_isize),
        ("isize", "MIN") => quote_spanned!(span=> -0x8000_0000_isize),
        ("usize" | "isize", "BITS") => quote_spanned!(span=> 32_u32),
        _ => return None,
    };
    Some(
        parse_quote_spanned!(span=> const { let _: #ty = <::core::primitive::#ty>::pow(1, 1); #value }),
    )
}

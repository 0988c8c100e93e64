//! Notes, for the audit, where a twin calls what.

use crate::compilation;
use crate::source::{files, position};
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use std::cell::RefCell;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use vblank_tree::SlotId;
use vblank_tree::origin::{Kind, Origin, Site};

thread_local! {
    /// Those of the twin that is being written.
    static SITES: RefCell<Vec<Site>> = const { RefCell::new(Vec::new()) };
}

fn note(site: Site) {
    SITES.with_borrow_mut(|sites| sites.push(site));
}

/// The last name in a call's path, since a macro can start many calls with one `$ty`.
pub fn place_of(function: &syn::Expr) -> Span {
    match function {
        syn::Expr::Path(path) => crate::names::last(&path.path).span(),
        _ => function.span(),
    }
}

/// Notes a call, by the span of its function's name.
pub fn note_call(callee: SlotId, span: Span) {
    note(Site::Call(position(span), callee));
}

/// Notes a `from` or an `into`, by the span of that name.
pub fn note_conversion(span: Span) {
    note(Site::Conversion(position(span)));
}

/// Notes a function that is named and not called.
pub fn note_value(callee: SlotId) {
    note(Site::Value(callee));
}

/// Notes each call in a value that the host works out. rustc lists none in a `const { }`.
pub fn note_host(value: &syn::Expr) {
    struct Calls;
    impl Visit<'_> for Calls {
        fn visit_expr(&mut self, expr: &syn::Expr) {
            match expr {
                syn::Expr::Const(_) => return,
                syn::Expr::Call(call) => note(Site::Host(position(place_of(&call.func)))),
                syn::Expr::MethodCall(call) => note(Site::Host(position(call.method.span()))),
                _ => {}
            }
            visit::visit_expr(self, expr);
        }
    }
    Calls.visit_expr(value);
}

/// The fields of a `Definition` that the audit reads. They use up the notes.
pub fn fields(name: &syn::Ident, kind: &Kind) -> TokenStream {
    let compilation = compilation::text();
    let mut origin = Origin {
        name: name.unraw().to_string(),
        kind: kind.clone(),
        at: position(name.span()),
        files: files(),
        sites: SITES.take(),
    };
    if compilation::is_kit() {
        (origin.files, origin.sites) = Default::default();
    }
    let origin = Literal::byte_string(&origin.to_bytes());
    quote!(origin: #origin, module: ::core::module_path!(), compilation: #compilation)
}

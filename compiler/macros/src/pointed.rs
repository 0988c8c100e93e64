//! Lets the host tell which cart function a pointer leads to: see `vblank_data::pointer`.

use crate::names::{is_capitalised, private, twin_of};
use crate::{bounds, compilation};
use proc_macro2::Span;
use quote::quote;
use syn::{ImplItem, Item, Stmt, UseTree, parse_quote};

/// As many as a pointer that is `Data` has.
const MOST_PARAMETERS: usize = 4;

/// Has each function in an item answer the host, if a pointer to it can be `Data`.
pub fn add_answers(item: &mut Item) {
    let private = private();
    match item {
        _ if compilation::is_kit() => {}
        Item::Fn(it) if can_answer(&it.attrs, &it.sig) && !may_hide(&it.block, &it.sig.ident) => {
            let mut name = it.sig.ident.clone();
            // So that no parameter hides it.
            name.set_span(Span::mixed_site());
            let call = quote!(#private::answer_if_asked(#name as *const (), #name::__twin););
            (it.block.stmts).insert(0, parse_quote!(#private::twins!(#call);));
        }
        Item::Impl(block) if block.trait_.is_none() && block.generics.params.is_empty() => {
            for item in &mut block.items {
                if let ImplItem::Fn(it) = item
                    && can_answer(&it.attrs, &it.sig)
                {
                    let (name, twin) = (&it.sig.ident, twin_of(&it.sig.ident));
                    let call =
                        quote!(#private::answer_if_asked(Self::#name as *const (), Self::#twin););
                    (it.block.stmts).insert(0, parse_quote!(#private::twins!(#call);));
                }
            }
        }
        _ => {}
    }
}

fn can_answer(attributes: &[syn::Attribute], signature: &syn::Signature) -> bool {
    let is_generic = |input: &syn::FnArg| match input {
        syn::FnArg::Typed(typed) => bounds::complete_impl_traits(&mut typed.ty.clone()),
        syn::FnArg::Receiver(_) => false,
    };
    signature.constness.is_none()
        && signature.asyncness.is_none()
        && signature.generics.lifetimes().count() == signature.generics.params.len()
        && signature.inputs.len() <= MOST_PARAMETERS
        && !signature.inputs.iter().any(is_generic)
        && !attributes
            .iter()
            .any(|it| it.path().is_ident("track_caller"))
}

/// Whether an item in a function's body could take the function's own name.
fn may_hide(body: &syn::Block, name: &syn::Ident) -> bool {
    fn may_import(tree: &UseTree, name: &syn::Ident, is_in_type: bool) -> bool {
        match tree {
            UseTree::Path(it) => may_import(&it.tree, name, is_capitalised(&it.ident)),
            UseTree::Name(it) => it.ident == *name || it.ident == "self",
            UseTree::Rename(it) => it.rename == *name,
            UseTree::Glob(_) => !is_in_type,
            UseTree::Group(all) => all.items.iter().any(|it| may_import(it, name, is_in_type)),
        }
    }
    body.stmts.iter().any(|statement| match statement {
        Stmt::Item(Item::Fn(inner)) => inner.sig.ident == *name,
        Stmt::Item(Item::Use(import)) => may_import(&import.tree, name, false),
        _ => false,
    })
}

//! The copy of the author's code that rustc checks and tests run.

use crate::stated;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, FnArg, Ident, Pat, parse_quote};

/// Removes the attributes that only `#[cart]` knows, and makes rustc check scripts' borrows.
#[derive(Default)]
pub struct Keeper {
    /// The `&mut` parameters of the script that is being visited.
    lent: Vec<Ident>,
}

/// Whether a parameter of this type is lent to a script anew on each resume.
pub fn is_lent(ty: &syn::Type) -> bool {
    match ty {
        syn::Type::Group(inner) => is_lent(&inner.elem),
        syn::Type::Reference(reference) => reference.mutability.is_some(),
        _ => false,
    }
}

fn name_of(pattern: &Pat) -> Option<Ident> {
    match pattern {
        Pat::Ident(binding) => Some(binding.ident.clone()),
        Pat::Type(typed) if is_lent(&typed.ty) => name_of(&typed.pat),
        _ => None,
    }
}

/// A macro's arguments, with the kit's `write!` for Rust's.
fn with_kits_write(tokens: TokenStream) -> TokenStream {
    let (tokens, private) = (Vec::from_iter(tokens), crate::names::private());
    let is_sign = |at: usize, sign| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if it.as_char() == sign);
    let replaced = tokens.iter().enumerate().map(|(at, token)| match token {
        TokenTree::Ident(name)
            if name == "write"
                && is_sign(at + 1, '!')
                && matches!(tokens.get(at + 2), Some(TokenTree::Group(_)))
                && !is_sign(at.wrapping_sub(2), ':') =>
        {
            quote_spanned!(name.span()=> #private::write_shown)
        }
        TokenTree::Group(group) => {
            let mut inner = Group::new(group.delimiter(), with_kits_write(group.stream()));
            inner.set_span(group.span());
            TokenTree::Group(inner).into()
        }
        _ => token.clone().into(),
    });
    replaced.collect()
}

impl Keeper {
    fn keep(&mut self, attributes: &mut Vec<Attribute>, signature: &syn::Signature) {
        // Many only panic natively. Inlined into an optimised kit, that would hide the calls after
        // it from the audit.
        let is_intrinsic = attributes.iter().any(|it| it.path().is_ident("intrinsic"));
        if is_intrinsic && signature.asyncness.is_none() {
            attributes.retain(|it| !it.path().is_ident("inline"));
            attributes.push(parse_quote!(#[inline(never)]));
        }
        let ours = ["budget", "intrinsic", "cart"];
        attributes.retain(|each| !ours.iter().any(|name| each.path().is_ident(name)));
        if signature.asyncness.is_some() {
            attributes.retain(|each| !each.path().is_ident("track_caller"));
        }
        // The twin tells locals from constants by their letter case.
        attributes.push(parse_quote!(#[deny(nonstandard_style)]));
        let lent = signature.inputs.iter().filter_map(|input| match input {
            FnArg::Receiver(this) => is_lent(&this.ty).then(|| this.self_token.into()),
            FnArg::Typed(typed) => name_of(&typed.pat).filter(|_| is_lent(&typed.ty)),
        });
        self.lent = lent.collect();
    }
}

impl VisitMut for Keeper {
    fn visit_item_fn_mut(&mut self, item: &mut syn::ItemFn) {
        // It may be inside another.
        let outer = std::mem::take(&mut self.lent);
        self.keep(&mut item.attrs, &item.sig);
        self.visit_block_mut(&mut item.block);
        self.lent = outer;
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        for mut statement in std::mem::take(&mut block.stmts) {
            if let Some(Ok(trips @ Expr::Path(_))) =
                stated::take(&mut statement).map(|it| it.parse_args())
            {
                block.stmts.push(parse_quote!(let _ = #trips;));
            }
            self.visit_stmt_mut(&mut statement);
            block.stmts.push(statement);
        }
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut syn::ImplItemFn) {
        self.keep(&mut item.attrs, &item.sig);
        self.visit_block_mut(&mut item.block);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut syn::TraitItemFn) {
        self.keep(&mut item.attrs, &item.sig);
        visit_mut::visit_trait_item_fn_mut(self, item);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let (name, private) = (crate::names::last(&call.path), crate::names::private());
        if name == "write" {
            let span = name.span();
            call.path = syn::parse_quote_spanned!(span=> #private::write_shown);
        }
        // Rebuilding a group loses the places of its brackets, by which the audit finds calls.
        if call.path.is_ident("stringify") || !call.tokens.to_string().contains("write") {
            return;
        }
        call.tokens = with_kits_write(std::mem::take(&mut call.tokens));
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        let lent = closure.inputs.iter().filter_map(name_of).collect();
        let outer = std::mem::replace(&mut self.lent, lent);
        self.visit_expr_mut(&mut closure.body);
        self.lent = outer;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Loop(syn::ExprLoop { attrs, body, .. })
            | Expr::While(syn::ExprWhile { attrs, body, .. })
            | Expr::ForLoop(syn::ExprForLoop { attrs, body, .. }) => {
                for bound in attrs.extract_if(.., |each| each.path().is_ident("bound")) {
                    // Keeps a constant that only the bound uses from counting as dead code.
                    if let Ok(trips @ Expr::Path(_)) = bound.parse_args() {
                        body.stmts.insert(0, parse_quote!(let _ = #trips;));
                    }
                }
            }
            // What a script is lent may move between frames. Borrowing it again after each
            // `.await` makes rustc refuse any borrow of it that is held across one.
            Expr::Await(wait) if !self.lent.is_empty() => {
                let span = wait.await_token.span;
                let lent = self.lent.iter().map(|name| {
                    let name = Ident::new(&name.to_string(), name.span().located_at(span));
                    quote_spanned!(span=> &mut *#name)
                });
                let private = crate::names::private();
                *expr = parse_quote!(#private::lend_again(#wait, (#(#lent,)*)));
            }
            _ => {}
        }
    }
}

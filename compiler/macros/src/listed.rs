//! Prepares the author's code for the audit, which reads rustc's list of its calls.

use crate::names::last;
use crate::source::position;
use crate::{twin, widths};
use proc_macro2::{Group, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Token, parse_quote, parse_quote_spanned};

/// Marks each cart function as one, and pins each call to the place that its twin noted.
#[derive(Default)]
pub struct Marker {
    /// Whether it is inside a call that the host works out.
    is_on_host: bool,
}

fn mark(signature: &syn::Signature, block: &mut syn::Block) {
    let span = signature.ident.span();
    let (line, column) = (position(span).line, position(span).column);
    let call = parse_quote_spanned!(span=> ::vblank_kit::__private::is_cart(#line, #column););
    block.stmts.insert(0, call);
}

/// rustc places a call by its first and last tokens, which a macro may take from different places.
fn brackets(span: Span) -> syn::token::Paren {
    let mut group = Group::new(proc_macro2::Delimiter::Parenthesis, TokenStream::new());
    group.set_span(span);
    syn::token::Paren(group.delim_span())
}

fn is_call(expr: &Expr) -> bool {
    match expr {
        Expr::Group(group) => is_call(&group.expr),
        _ => matches!(expr, Expr::Call(_)),
    }
}

impl Marker {
    fn expression(&mut self, input: ParseStream) -> syn::Result<Expr> {
        let mut expr = input.parse()?;
        self.visit_expr_mut(&mut expr);
        Ok(expr)
    }

    fn matches(&mut self, input: ParseStream) -> syn::Result<TokenStream> {
        let (value, _): (_, Token![,]) = (self.expression(input)?, input.parse()?);
        let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
        let word: Option<Token![if]> = input.parse()?;
        let guard = word.map(|_| self.expression(input)).transpose()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(quote!(#value, #pattern #word #guard))
    }
}

impl VisitMut for Marker {
    fn visit_item_fn_mut(&mut self, item: &mut syn::ItemFn) {
        self.visit_block_mut(&mut item.block);
        mark(&item.sig, &mut item.block);
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut syn::ImplItemFn) {
        self.visit_block_mut(&mut item.block);
        mark(&item.sig, &mut item.block);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut syn::TraitItemFn) {
        if let Some(block) = &mut item.default {
            self.visit_block_mut(block);
            mark(&item.sig, block);
        }
    }

    // These are worked out on the host, and must show as they are.
    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}

    fn visit_expr_repeat_mut(&mut self, repeat: &mut syn::ExprRepeat) {
        self.visit_expr_mut(&mut repeat.expr);
    }

    // An item in a body is the host's, unless it is a function.
    fn visit_stmt_mut(&mut self, statement: &mut syn::Stmt) {
        if !matches!(statement, syn::Stmt::Item(item) if !matches!(item, syn::Item::Fn(_))) {
            visit_mut::visit_stmt_mut(self, statement);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(value) = widths::on_console(expr).filter(|_| !self.is_on_host) {
            return *expr = value;
        }
        match expr {
            Expr::Const(_) => return,
            _ if !self.is_on_host && twin::runs_on_host(expr) => {
                return Marker { is_on_host: true }.visit_expr_mut(expr);
            }
            // Whether a build is checked is not known yet, so both branches must be listed.
            Expr::Macro(call) => match crate::conditions::on_console(&call.mac) {
                Ok(Some(test)) => return *expr = test,
                _ => self.visit_macro_mut(&mut call.mac),
            },
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        match expr {
            // rustc would place the call at the bracket.
            Expr::Paren(outer) if is_call(&outer.expr) => *expr = (*outer.expr).clone(),
            Expr::MethodCall(call) => call.paren_token = brackets(call.method.span()),
            Expr::Call(call) if matches!(*call.func, Expr::Path(_)) => {
                let (function, span) = (&call.func, crate::origin::place_of(&call.func));
                *call.func = Expr::Verbatim(quote_spanned!(span=> (#function)));
                call.paren_token = brackets(span);
            }
            _ => {}
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let name = last(&call.path).to_string();
        let tokens = if name == "matches" {
            call.parse_body_with(|input: ParseStream| self.matches(input))
        } else if crate::conditions::is_expanded(&name) {
            let list = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
            list.map(|mut list| {
                list.iter_mut().for_each(|it| self.visit_expr_mut(it));
                list.into_token_stream()
            })
        } else {
            return;
        };
        call.tokens = tokens.unwrap_or_else(|_| call.tokens.clone());
        if let Some(always) = name.strip_prefix("debug_") {
            let always = format_ident!("{always}");
            call.path = parse_quote!(::core::#always);
        }
    }
}

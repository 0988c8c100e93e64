//! Keeps the grouping of an expression that a `macro_rules!` has put in as `$e`.
//!
//! It arrives in invisible brackets, which rustc ignores in what a procedural macro gives back. So
//! `2 * $e` would make `2 * 3 + 1` of `3 + 1`.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parser;
use syn::{Expr, Pat};

/// The same code, with real brackets wherever invisible ones may matter.
pub fn made_visible(tokens: proc_macro::TokenStream) -> TokenStream {
    let tokens = TokenStream::from(tokens);
    bracket(tokens.clone()).unwrap_or(tokens)
}

/// `None` if nothing changes, since a group that is made anew loses its brackets' places.
fn bracket(tokens: TokenStream) -> Option<TokenStream> {
    let (mut tokens, mut has_changed) = (Vec::from_iter(tokens), false);
    let mut unwrapped = Vec::new();
    for index in 0..tokens.len() {
        let TokenTree::Group(group) = &tokens[index] else {
            continue;
        };
        // Another macro would see the brackets, and what is not opened here keeps its grouping.
        if let [.., TokenTree::Ident(name), TokenTree::Punct(mark)] = &tokens[..index]
            && mark.as_char() == '!'
            && group.delimiter() != Delimiter::None
            && syn::parse2::<syn::Ident>(name.to_token_stream()).is_ok()
            && !crate::conditions::is_expanded(&name.to_string())
        {
            continue;
        }
        // syn takes these for the start of a longer expression.
        let is_one = |stream: TokenStream| {
            syn::parse2::<syn::Block>(stream.clone()).is_ok()
                || syn::parse2::<syn::Lifetime>(stream).is_ok()
        };
        if group.delimiter() == Delimiter::None && is_one(group.stream()) {
            let inner = bracket(group.stream()).unwrap_or_else(|| group.stream());
            unwrapped.push((index, inner.into_iter().map(as_the_macros)));
            continue;
        }
        let (delimiter, span, inner) = (group.delimiter(), group.span(), bracket(group.stream()));
        let next = tokens.get(index + 1);
        // In `a as $t << 1`, the `<` would begin the type's arguments.
        let is_cast = matches!((&tokens[..index], next), ([.., TokenTree::Ident(word)], Some(TokenTree::Punct(mark))) if word == "as" && mark.as_char() == '<');
        let (delimiter, span) =
            if delimiter == Delimiter::None && (is_cast || is_loose(group, next)) {
                // As the macro's own brackets, they get no warning if they are needless.
                (Delimiter::Parenthesis, Span::call_site().located_at(span))
            } else if inner.is_some() {
                (delimiter, span)
            } else {
                continue;
            };
        let mut made = Group::new(delimiter, inner.unwrap_or_else(|| group.stream()));
        made.set_span(span);
        (tokens[index], has_changed) = (made.into(), true);
    }
    has_changed |= !unwrapped.is_empty();
    for (index, inner) in unwrapped.into_iter().rev() {
        tokens.splice(index..=index, inner);
    }
    has_changed.then(|| tokens.into_iter().collect())
}

/// Makes a pair of braces the macro's own, so that they get no warning if they are needless.
fn as_the_macros(mut token: TokenTree) -> TokenTree {
    if let TokenTree::Group(braces) = &mut token {
        braces.set_span(Span::call_site().located_at(braces.span()));
    }
    token
}

/// Whether an operator beside the group could bind more tightly than one in it.
fn is_loose(group: &Group, next: Option<&TokenTree>) -> bool {
    match syn::parse2(group.stream()) {
        // It may be the rest of a pattern.
        Ok(Expr::Range(syn::ExprRange {
            start: None,
            end: None,
            ..
        })) => next.is_some_and(is_postfix),
        Ok(
            Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Range(_)
            | Expr::Closure(_)
            | Expr::Struct(_)
            | Expr::Return(_)
            | Expr::Break(_),
        ) => true,
        // `a.b()` is the call of a method, and `a = b` may be an attribute.
        Ok(Expr::Field(_) | Expr::Assign(_)) => next.is_some_and(is_postfix),
        // `-1` may be a pattern's limit and `&T` a type, where brackets do harm.
        Ok(Expr::Unary(_) | Expr::Reference(_) | Expr::Lit(_)) => {
            let starts_with_sign =
                matches!(group.stream().into_iter().next(), Some(TokenTree::Punct(_)));
            starts_with_sign && next.is_some_and(is_postfix)
        }
        Ok(_) => false,
        Err(_) => matches!(Pat::parse_multi.parse2(group.stream()), Ok(Pat::Or(_))),
    }
}

fn is_postfix(token: &TokenTree) -> bool {
    match token {
        TokenTree::Punct(mark) => {
            mark.as_char() == '?' || mark.as_char() == '.' && mark.spacing() == Spacing::Alone
        }
        TokenTree::Group(group) => {
            matches!(
                group.delimiter(),
                Delimiter::Bracket | Delimiter::Parenthesis
            )
        }
        _ => false,
    }
}

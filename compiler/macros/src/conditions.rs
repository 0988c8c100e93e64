//! What rustc acts on after `#[cart]` has run: attributes, `cfg!` and other macros.
//!
//! A twin is made from the code as it is written, so anything that would change that code later is
//! refused, unless it is known here.

use crate::names::{last, private};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Error, Ident, Meta, Result, Token};

/// The attributes, and the tools' namespaces, that change no result.
const INERT: &str = "allow cold deny deprecated doc expect forbid inline must_use warn \
                     automatically_derived clippy diagnostic rustfmt rust_analyzer";

/// What a function may have besides. Its twin has the same `cfg`.
const OF_FUNCTIONS: &str = "budget cart cfg intrinsic track_caller";

/// The macros that the twin expands by itself, since they may hold cart code.
const EXPANDED: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne \
                        log matches panic text todo unimplemented unreachable write";

fn is_among(list: &str, name: &Ident) -> bool {
    list.split(' ').any(|it| name == it)
}

/// Whether the twin expands the macro of this name by itself.
pub fn is_expanded(name: &str) -> bool {
    EXPANDED.split(' ').any(|it| name == it)
}

fn parts(meta: &Meta) -> Result<Punctuated<Meta, Token![,]>> {
    (meta.require_list()?).parse_args_with(Punctuated::parse_terminated)
}

fn check_inert(meta: &Meta) -> Result<()> {
    let name = &meta.path().segments[0].ident;
    if name == "cfg_attr" {
        return parts(meta)?.iter().skip(1).try_for_each(check_inert);
    }
    let message = match name.to_string().as_str() {
        _ if is_among(INERT, name) => return Ok(()),
        "cfg" => "cart code has no `#[cfg]` inside a function: use `if cfg!(...)`".into(),
        "bound" => "`#[bound(N)]` goes straight before a loop or a statement".into(),
        _ => format!(
            "`#[cart]` cannot tell what `#[{name}]` does to this code: remove it, or if it is a \
             macro, put it above `#[cart]`"
        ),
    };
    Err(Error::new_spanned(meta.path(), message))
}

/// Checks the attributes of a function, an impl block or a trait.
pub fn check_item(attributes: &[Attribute]) -> Result<()> {
    let is_known =
        |it: &&Attribute| it.path().is_ident("cfg") || is_among(OF_FUNCTIONS, last(it.path()));
    let mut others = attributes.iter().filter(|it| !is_known(it));
    others.try_for_each(|attribute| check_inert(&attribute.meta))
}

/// Checks a function's code. It gives statements that build only if each macro that the twin
/// expands is the one that rustc does.
pub fn check_code(signature: &syn::Signature, body: &syn::Block) -> Result<TokenStream> {
    let mut screen = Screen::default();
    screen.visit_signature(signature);
    screen.visit_block(body);
    let Screen { error, uses, .. } = screen;
    // rustc refuses a name that a glob import and an outer scope give different meanings.
    error.map_or(Ok(quote!(#(#uses)*)), Err)
}

#[derive(Default)]
struct Screen {
    error: Option<Error>,
    seen: Vec<String>,
    uses: Vec<TokenStream>,
}

impl Screen {
    fn require(&mut self, result: Result<()>) {
        self.error = self.error.take().or(result.err());
    }

    fn macro_path(&mut self, path: &syn::Path) {
        let (first, name) = (&path.segments[0].ident, last(path));
        let key = path.to_token_stream().to_string();
        if !(is_among(EXPANDED, name) || name == "cfg") || self.seen.contains(&key) {
            return;
        }
        self.seen.push(key);
        let is_of_core = path.segments.len() == 2 && first == "core";
        self.uses.push(match path.get_ident() {
            Some(_) if name == "cfg" => {
                quote!({ use __k::known_macros::*; let _ = #name!(all()); })
            }
            Some(_) => quote!({ use __k::known_macros::*; use #name as _; }),
            // Its `panic!` is a second macro that does the same.
            None if is_of_core => quote!({ use __k::known_macros::*; use #first as _; }),
            None => quote!({ use #path; { use __k::known_macros::*; use #name as _; } }),
        });
    }

    /// A macro's arguments have no one syntax, so they are searched as tokens.
    fn tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is_sign = |token: &TokenTree, sign| token.to_string() == sign;
        for (at, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else {
                continue;
            };
            match &tokens[..at] {
                [.., TokenTree::Ident(word)] if word == "const" => continue,
                [.., sign @ TokenTree::Punct(_)]
                    if is_sign(sign, "#") && group.delimiter() == Delimiter::Bracket =>
                {
                    let meta = syn::parse2::<Meta>(group.stream());
                    if !meta.as_ref().is_ok_and(|it| it.path().is_ident("bound")) {
                        self.require(meta.and_then(|meta| check_inert(&meta)));
                    }
                }
                [path @ .., TokenTree::Ident(_), sign @ TokenTree::Punct(_)]
                    if is_sign(sign, "!") =>
                {
                    let mut start = path.len();
                    while let [before @ .., a, b] = &path[..start]
                        && is_sign(a, ":")
                        && is_sign(b, ":")
                    {
                        let has_name = matches!(before.last(), Some(TokenTree::Ident(_)));
                        start = before.len() - usize::from(has_name);
                    }
                    let path = tokens[start..at - 1].iter().cloned().collect();
                    syn::parse2(path).iter().for_each(|it| self.macro_path(it));
                }
                _ => {}
            }
            self.tokens(group.stream());
        }
    }
}

impl Visit<'_> for Screen {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        // rustc refuses one that is not on a loop.
        if !attribute.path().is_ident("bound") {
            self.require(check_inert(&attribute.meta));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.macro_path(&call.path);
        self.tokens(call.tokens.clone());
    }

    // These are the host's, and the twin has them as they are written.
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_expr_const(&mut self, block: &syn::ExprConst) {
        block.attrs.iter().for_each(|it| self.visit_attribute(it));
    }

    fn visit_type_macro(&mut self, ty: &syn::TypeMacro) {
        visit::visit_path(self, &ty.mac.path);
    }
}

/// What `cfg!` says on the console, if it asks for more than the host can answer.
pub fn on_console(call: &syn::Macro) -> Result<Option<syn::Expr>> {
    fn translate(tokens: TokenStream, asks: &mut bool) -> Result<TokenStream> {
        let Ok(meta) = syn::parse2::<Meta>(tokens.clone()) else {
            return Ok(quote!(::core::cfg!(#tokens)));
        };
        let (name, span, private) = (
            last(meta.path()).unraw().to_string(),
            meta.span(),
            private(),
        );
        let mut parts = || -> Result<Vec<_>> {
            let parts = parts(&meta)?.into_iter();
            (parts.map(|it| translate(it.into_token_stream(), asks))).collect()
        };
        Ok(match name.as_str() {
            "all" => parts().map(|parts| quote_spanned!(span=> (true #(&& #parts)*)))?,
            "any" => parts().map(|parts| quote_spanned!(span=> (false #(|| #parts)*)))?,
            "not" => parts().map(|parts| quote_spanned!(span=> (#(! #parts)*)))?,
            "debug_assertions" if matches!(meta, Meta::Path(_)) => {
                *asks = true;
                quote_spanned!(span=> #private::is_checked_build())
            }
            _ if name.starts_with("target_")
                || is_among("panic unix windows", &last(meta.path()).unraw()) =>
            {
                let message = format!(
                    "`{name}` describes the computer that builds the ROM, and a ROM is the same on \
                     all of them: use a feature or a constant"
                );
                return Err(Error::new_spanned(meta, message));
            }
            _ => quote_spanned!(span=> ::core::cfg!(#meta)),
        })
    }
    if last(&call.path) != "cfg" {
        return Ok(None);
    }
    let mut tokens: Vec<_> = call.tokens.clone().into_iter().collect();
    tokens.pop_if(|last| last.to_string() == ",");
    let mut asks = false;
    let test = translate(tokens.into_iter().collect(), &mut asks)?;
    asks.then(|| syn::parse2(test)).transpose()
}

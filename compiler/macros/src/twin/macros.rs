//! The macros that cart code may call. `#[cart]` runs before they expand, so it expands them itself.

use super::translator::{Translated, Translator, Use, node};
use crate::format;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Error, Expr, Result, Token};
use vblank_tree::ExprKind;

impl Translator {
    pub fn macro_call(&mut self, call: &syn::Macro, usage: Use) -> Result<Translated> {
        let (name, span) = (crate::names::last(&call.path).to_string(), call.path.span());
        let input = call.tokens.clone();
        if let Some(test) = crate::conditions::on_console(call)? {
            return self.expression(&test, usage);
        }
        let expanded = match name.as_str() {
            "text" => format::text(input, format::Use::Twin, &|name| self.held_by(name))?,
            "log" => format::log(input, format::Use::Twin)?,
            "write" => format::write(input, format::Use::Twin)?,
            "matches" => call.parse_body_with(matches)?,
            "assert" | "assert_eq" | "assert_ne" => assertion(&name, call)?,
            "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                let check = assertion(&name["debug_".len()..], call)?;
                quote_spanned!(span=> if ::vblank_kit::__private::is_checked_build() { #check })
            }
            "panic" | "unreachable" | "unimplemented" | "todo" => {
                match format::arguments(input)?.as_slice() {
                    // The values go to the log, since a fault's message is fixed text.
                    [text, ..]
                        if format::string(text).is_some_and(|text| text.value().contains('{')) =>
                    {
                        let fixed =
                            format::string(text).map(|text| text.value().replace(['{', '}'], "_"));
                        let input = &call.tokens;
                        quote_spanned!(span=> { log!(#input); panic!(#fixed) })
                    }
                    [text, _, ..] => {
                        let message = "expected a string literal with a `{}` for each value";
                        return Err(Error::new_spanned(text, message));
                    }
                    arguments => {
                        let text = arguments
                            .first()
                            .and_then(format::string)
                            .map(syn::LitStr::value);
                        let message = text.unwrap_or_else(|| format!("reached `{name}!`"));
                        return Ok((node(ExprKind::Fault(message), span), quote!(loop {})));
                    }
                }
            }
            "cfg" | "line" | "column" | "concat" | "stringify" | "env" | "include_str"
            | "include_bytes" => {
                // It may be an author's own, which `const` lets do nothing but give a value.
                if self.calls_local(&syn::parse_quote!(#call))
                    && name != "stringify"
                    && name != "cfg"
                {
                    return Err(Error::new(
                        span,
                        format!(
                            "`{name}!` takes no variable: rename yours, and use a function here"
                        ),
                    ));
                }
                return Ok(self.constant(&quote_spanned!(span=> const { #call })));
            }
            "vec" | "format" => return Err(Error::new(span, super::screen::HEAP)),
            "print" | "println" | "eprint" | "eprintln" | "dbg" => {
                return Err(Error::new(
                    span,
                    "cart code prints with `log!`, and draws text with `text!`",
                ));
            }
            _ => {
                let message = format!(
                    "`#[cart]` cannot see inside `{name}!`: use a function, or wrap a constant in `const {{ }}`"
                );
                return Err(Error::new(span, message));
            }
        };
        self.expression(&syn::parse2(expanded)?, usage)
    }
}

fn matches(input: ParseStream) -> Result<TokenStream> {
    let (value, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
    let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
    let guard = input
        .parse::<Option<Token![if]>>()?
        .map(|_| input.parse::<Expr>())
        .transpose()?
        .into_iter();
    input.parse::<Option<Token![,]>>()?;
    Ok(quote_spanned!(value.span()=> match (#value) { #pattern #(if #guard)* => true, _ => false }))
}

fn assertion(name: &str, call: &syn::Macro) -> Result<TokenStream> {
    let span = call.path.span();
    let arguments = format::arguments(call.tokens.clone())?;
    let (test, shown, message) = match (name, arguments.as_slice()) {
        ("assert", [test, message @ ..]) => (quote!(#test), quote!(#test), message),
        ("assert_eq", [a, b, message @ ..]) => (
            quote_spanned!(span=> (#a) == (#b)),
            quote!(#a == #b),
            message,
        ),
        ("assert_ne", [a, b, message @ ..]) => (
            quote_spanned!(span=> (#a) != (#b)),
            quote!(#a != #b),
            message,
        ),
        _ => {
            return Err(Error::new(
                span,
                format!("`{name}!` needs something to check"),
            ));
        }
    };
    let fixed = format!("assertion failed: {shown}")
        .replace('{', "(")
        .replace('}', ")");
    let message = if message.is_empty() {
        quote!(#fixed)
    } else {
        quote!(#(#message),*)
    };
    Ok(quote_spanned!(span=> if !(#test) { panic!(#message); }))
}

//! `text!`, `log!` and `write!`: format strings, turned into calls of cart code.

use crate::literals::{self, Locals, Shown};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident, LitStr, Result, Token};

/// A macro's comma-separated arguments.
pub fn arguments(input: TokenStream) -> Result<Vec<Expr>> {
    Ok(Punctuated::<Expr, Token![,]>::parse_terminated
        .parse2(input)?
        .into_iter()
        .collect())
}

/// The text of a string literal.
pub fn string(expr: &Expr) -> Option<&LitStr> {
    match expr {
        Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Str(text),
            ..
        }) => Some(text),
        Expr::Group(group) => string(&group.expr),
        _ => None,
    }
}

/// Which copy of the author's code an expansion is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// The one that rustc checks, which need not be cart code.
    Kept,
    Twin,
}

pub fn text(input: TokenStream, usage: Use, locals: Locals<'_>) -> Result<TokenStream> {
    let arguments = arguments(input.clone())?;
    match arguments.as_slice() {
        [pen, format, values @ ..] if string(format).is_some() => {
            let target = literals::noted(quote!(#pen), Shown::by(pen, locals), format, values);
            expand(Target::Pen(target), format, values, usage)
        }
        [x, y, format, values @ ..] => {
            let pen = quote_spanned!(x.span()=> ::vblank_kit::Pen::at(#x, #y));
            expand(
                Target::Pen(literals::noted(pen, Shown::BuiltIn, format, values)),
                format,
                values,
                usage,
            )
        }
        _ => Err(Error::new_spanned(
            input,
            "write `text!(x, y, \"...\")` or `text!(pen, \"...\")`",
        )),
    }
}

pub fn log(input: TokenStream, usage: Use) -> Result<TokenStream> {
    match arguments(input.clone())?.as_slice() {
        [format, values @ ..] => {
            let log = quote_spanned!(format.span()=> ::vblank_kit::__private::Log::LINE);
            expand(
                Target::Log(literals::noted(log, Shown::Logged, format, values)),
                format,
                values,
                usage,
            )
        }
        [] => Err(Error::new_spanned(input, "write `log!(\"...\")`")),
    }
}

pub fn write(input: TokenStream, usage: Use) -> Result<TokenStream> {
    match arguments(input.clone())?.as_slice() {
        [sink, format, values @ ..] => expand(Target::Sink(sink), format, values, usage),
        _ => Err(Error::new_spanned(input, "write `write!(text, \"...\")`")),
    }
}

/// Where formatted text goes.
enum Target<'a> {
    Pen(TokenStream),
    Log(TokenStream),
    Sink(&'a Expr),
}

pub enum Piece {
    Text(String),
    /// What is between a pair of braces.
    Hole(String),
}

pub fn pieces(format: &LitStr) -> Result<Vec<Piece>> {
    let value = format.value();
    let (mut pieces, mut text, mut rest) = (Vec::new(), String::new(), value.as_str());
    while let Some(at) = rest.find(['{', '}']) {
        text.push_str(&rest[..at]);
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            text.push_str(brace);
            rest = after;
        } else if let ("{", Some((hole, after))) = (brace, after.split_once('}')) {
            pieces.extend([
                Piece::Text(std::mem::take(&mut text)),
                Piece::Hole(hole.to_owned()),
            ]);
            rest = after;
        } else {
            let message =
                format!("this `{brace}` has no partner: write `{brace}{brace}` to show one");
            return Err(Error::new(format.span(), message));
        }
    }
    pieces.push(Piece::Text(text + rest));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Ok(pieces)
}

/// A `Format` for what follows the colon in `{:05}`.
fn specification(text: &str, span: Span) -> Result<TokenStream> {
    let halves_before = |sign: Option<char>| "<^>".find(sign?).map(|halves| halves as u8);
    let mut letters = text.chars();
    let (first, after_first) = (letters.next(), letters.as_str());
    let (fill, halves, mut rest) = match (first, halves_before(letters.next())) {
        (Some(fill), Some(halves)) => (fill, Some(halves), letters.as_str()),
        _ if halves_before(first).is_some() => (' ', halves_before(first), after_first),
        _ => (' ', None, text),
    };
    let mut take = |prefix: char| {
        rest.strip_prefix(prefix)
            .map(|after| rest = after)
            .is_some()
    };
    let (plus, zero) = (take('+'), take('0'));
    let kind = rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let numbers = &rest[..rest.len() - kind.len()];
    let (width, precision) = numbers
        .split_once('.')
        .map_or((numbers, None), |(a, b)| (a, Some(b)));
    let unknown = || {
        let message = format!(
            "cart code cannot format with `{{:{text}}}`. It has a fill with `<`, `^` or `>`; \
             `+`, `0`, a width, a precision, `x`, `X` and `b`; and in `log!`, a plain `{{:?}}`"
        );
        Error::new(span, message)
    };
    let width: u8 = if width.is_empty() {
        0
    } else {
        width.parse().map_err(|_| unknown())?
    };
    let precision = precision.map(str::parse::<u8>).transpose();
    let [precision, halves] = [precision.map_err(|_| unknown())?, halves].map(|it| match it {
        Some(number) => quote!(::core::option::Option::Some(#number)),
        None => quote!(::core::option::Option::None),
    });
    let (radix, upper): (u8, bool) = match kind {
        "" => (10, false),
        "x" | "X" => (16, kind == "X"),
        "b" => (2, false),
        _ => return Err(unknown()),
    };
    Ok(quote_spanned!(span=> const {
        ::vblank_kit::Format::from_macro(#width, #precision, #radix, #fill, #halves, [#plus, #zero, #upper])
    }))
}

/// A value, and the name that it is given, as in `x = pos.x`.
fn labelled(value: &Expr) -> (Option<&Ident>, Expr) {
    if let Expr::Assign(named) = value
        && let Expr::Path(name) = &*named.left
        && let Some(name) = name.path.get_ident()
    {
        return (Some(name), (*named.right).clone());
    }
    (None, value.clone())
}

fn expand(target: Target<'_>, format: &Expr, values: &[Expr], usage: Use) -> Result<TokenStream> {
    let format = string(format).ok_or_else(|| {
        Error::new_spanned(
            format,
            "expected a string literal: show other text with \"{}\"",
        )
    })?;
    let span = format.span();
    let hidden = Span::mixed_site().located_at(span);
    let (out, pen) = (Ident::new("__out", hidden), Ident::new("__pen", hidden));
    let (labels, mut values): (Vec<_>, Vec<_>) = values.iter().map(labelled).unzip();
    let (given, mut next) = (values.len(), 0);
    let mut used = vec![false; given];
    let mut steps = Vec::new();
    for piece in pieces(format)? {
        let hole = match piece {
            Piece::Text(text) => {
                let text = LitStr::new(&text, span);
                steps.push(quote_spanned!(span=> ::vblank_kit::__private::put_text(#out, #text);));
                continue;
            }
            Piece::Hole(hole) => hole,
        };
        let (name, style) = hole.split_once(':').unwrap_or((&hole, ""));
        let name = name.trim();
        let prefix = if name == "self" { "" } else { "r#" };
        let is_label = |label: &Option<&Ident>| label.is_some_and(|it| it.unraw() == name);
        let index = if let Some(index) = labels.iter().position(is_label) {
            used[index] = true;
            index
        } else if !name.contains(['#', '/'])
            && let Ok(mut name) = Ident::parse_any.parse_str(&format!("{prefix}{name}"))
        {
            name.set_span(span);
            values.push(syn::parse_quote!(#name));
            values.len() - 1
        } else {
            let index = if name.is_empty() {
                next
            } else {
                name.parse().unwrap_or(usize::MAX)
            };
            next += usize::from(name.is_empty());
            let message = format!("there is no value for `{{{hole}}}`: add one after the string");
            *used
                .get_mut(index)
                .ok_or_else(|| Error::new(span, message))? = true;
            index
        };
        let value = format_ident!("__value{index}", span = hidden);
        if let ("?", Target::Log(_)) = (style, &target) {
            steps.push(quote_spanned!(span=> ::vblank_kit::__private::describe(#value);));
            if usage == Use::Kept {
                steps.push(quote_spanned!(span=> {
                    #[allow(unused_imports)]
                    use ::vblank_kit::__private::Undescribed as _;
                    let _ = &#out;
                    ::vblank_kit::__private::Described(#value).print();
                }));
            }
            continue;
        }
        let has_radix = style.ends_with(['x', 'X', 'b']);
        let style = specification(style, span)?;
        if has_radix && usage == Use::Kept {
            steps.push(quote_spanned!(span=> {
                #[allow(unused_imports)]
                use ::vblank_kit::__private::MayHaveRadix as _;
                ::vblank_kit::__private::Radix::of(#value).check(#value);
            }));
        }
        steps.push(quote_spanned!(span=> ::vblank_kit::Show::show(#value, #out, #style);));
    }
    if let Some(unused) = used.iter().position(|used| !used) {
        return Err(Error::new_spanned(
            &values[unused],
            "this value is not shown: add a `{}` for it",
        ));
    }
    let parameter = if steps.is_empty() {
        quote!(_)
    } else {
        quote!(#out)
    };
    let pieces = quote_spanned!(hidden=> |#parameter| { #(#steps)* });
    // Unlike a `let`, a `match` keeps the temporaries that a value may borrow from.
    let with_values = |last: TokenStream| {
        values
            .iter()
            .enumerate()
            .rfold(last, |rest, (index, value)| {
                let name = format_ident!("__value{index}", span = hidden);
                quote_spanned!(hidden=> match &(#value) { #name => #rest })
            })
    };
    Ok(match target {
        Target::Pen(target) | Target::Log(target) => {
            let written = with_values(quote_spanned!(hidden=> #pen.write(#pieces)));
            quote_spanned!(hidden=> { let #pen = #target; #written })
        }
        Target::Sink(sink) => {
            with_values(quote_spanned!(hidden=> (#sink).write_formatted(#pieces)))
        }
    })
}

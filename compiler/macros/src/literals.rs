//! Tells the build what a `text!` will draw, so that it can check the font for those characters.
//!
//! Nothing here changes what the code does: a font that is not recognised only weakens the check.

use crate::format::{Piece, pieces, string};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Lit};

/// The methods of a pen that keep its font.
const KEEP_FONT: [&str; 8] = [
    "moved",
    "color",
    "outline",
    "shadow",
    "centered",
    "right_aligned",
    "priority",
    "style",
];

#[derive(Clone)]
pub enum Shown {
    Logged,
    BuiltIn,
    /// In the font that this constant is.
    In(TokenStream),
    InSomeFont,
}

/// What a local was given, for a `let` that cannot change.
#[derive(Clone)]
pub struct Held {
    as_pen: Shown,
    as_font: Shown,
}

/// Finds what the local of some name holds.
pub type Locals<'a> = &'a dyn Fn(&Ident) -> Option<Held>;

impl Held {
    pub fn of(value: &Expr, locals: Locals<'_>) -> Held {
        Held {
            as_pen: Shown::by(value, locals),
            as_font: Shown::with_font(value, locals),
        }
    }
}

/// The names in a path, last first.
fn names(expr: &Expr) -> Vec<String> {
    match expr {
        Expr::Path(path) => (path.path.segments.iter().rev())
            .map(|it| it.ident.to_string())
            .collect(),
        _ => Vec::new(),
    }
}

impl Shown {
    pub fn by(pen: &Expr, locals: Locals<'_>) -> Shown {
        match pen {
            Expr::Group(group) => Shown::by(&group.expr, locals),
            Expr::Path(path) => (path.path.get_ident().and_then(locals))
                .map_or(Shown::InSomeFont, |held| held.as_pen),
            Expr::MethodCall(call) if KEEP_FONT.iter().any(|name| call.method == name) => {
                Shown::by(&call.receiver, locals)
            }
            Expr::MethodCall(call) if call.method == "font" && call.args.len() == 1 => {
                Shown::with_font(&call.args[0], locals)
            }
            Expr::Call(call) => match &names(&call.func)[..] {
                [method, owner, ..]
                    if owner == "Pen" && (method == "at" || method == "at_point") =>
                {
                    Shown::BuiltIn
                }
                _ => Shown::InSomeFont,
            },
            _ => Shown::InSomeFont,
        }
    }

    fn with_font(font: &Expr, locals: Locals<'_>) -> Shown {
        let is_constant =
            |name: &String| name.starts_with(char::is_uppercase) && *name == name.to_uppercase();
        match font {
            Expr::Group(group) => Shown::with_font(&group.expr, locals),
            Expr::Path(_) if names(font).first().is_some_and(is_constant) => {
                Shown::In(quote!(#font))
            }
            Expr::Path(path) => (path.path.get_ident().and_then(locals))
                .map_or(Shown::InSomeFont, |held| held.as_font),
            _ => Shown::InSomeFont,
        }
    }
}

/// `target`, after a constant that holds the literals.
pub fn noted(target: TokenStream, shown: Shown, format: &Expr, values: &[Expr]) -> TokenStream {
    let mut text = String::new();
    for piece in string(format)
        .and_then(|it| pieces(it).ok())
        .unwrap_or_default()
    {
        if let Piece::Text(piece) = piece {
            text += &piece;
        }
    }
    for value in values {
        match value {
            Expr::Lit(syn::ExprLit {
                lit: Lit::Char(character),
                ..
            }) => text.push(character.value()),
            _ => text.extend(string(value).map(syn::LitStr::value)),
        }
    }
    let is_drawn = !matches!(shown, Shown::Logged);
    let font = match shown {
        Shown::In(font) if !text.is_empty() => quote!(::core::option::Option::Some(&#font)),
        // The built-in fonts have these.
        _ if text.chars().all(|it| matches!(it, ' '..='~' | '\n')) => return target,
        // They have the same characters as each other, too.
        Shown::BuiltIn => quote!(::core::option::Option::Some(&::vblank_kit::Font::LARGE)),
        _ => quote!(::core::option::Option::None),
    };
    quote_spanned!(format.span()=> {
        let _ = const {
            ::vblank_kit::__private::Literals {
                text: #text,
                is_drawn: #is_drawn,
                font: #font,
                place: (::core::file!(), ::core::line!(), ::core::column!()),
            }
        };
        #target
    })
}

//! Refuses what cart code cannot have, wherever its spelling gives it away.

use crate::names::last;
use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Error, Result};

pub const FLOAT: &str =
    "the console has no floats: use fixed point, as in `fx(1.25)`, whose type is `Fx`";
pub const HEAP: &str = "the console has no heap: use an array or a `Pool`, which has a fixed capacity, \
                        and `text!` for text";
const WIDE: &str = "the console's integers have 64 bits at most: use `i64` or `u64`";
const DYN: &str = "cart code has no `dyn`, because a proof must know what each call calls: \
                   use an enum, or a generic parameter";
const POINTER: &str = "cart code has no raw pointers: use a reference or an index";
const ATOMIC: &str = "cart code has no atomics, and its statics never change: \
                      keep this value in the game's root, as a plain field";

/// Why cart code cannot have the type of this name.
pub fn refusal(name: &syn::Ident) -> Option<&'static str> {
    match name.to_string().as_str() {
        "f32" | "f64" => Some(FLOAT),
        "u128" | "i128" => Some(WIDE),
        "Vec" | "String" | "Box" | "Rc" | "Arc" | "VecDeque" | "HashMap" | "HashSet"
        | "BTreeMap" | "BTreeSet" => Some(HEAP),
        _ => None,
    }
}

/// Adds a refusal to those that will be reported together.
pub fn add(all: &mut Option<Error>, error: Error) {
    match all {
        Some(all) => all.combine(error),
        None => *all = Some(error),
    }
}

/// Refuses a name that could hide one of the twin's own.
fn add_if_reserved(all: &mut Option<Error>, name: &syn::Ident) {
    if name.unraw().to_string().starts_with("__") && !crate::compilation::is_kit() {
        let message = "`#[cart]` keeps the names that start with `__` for itself: rename this";
        add(all, Error::new(name.span(), message));
    }
}

#[derive(Default)]
struct Screen(Option<Error>);

impl Visit<'_> for Screen {
    fn visit_type(&mut self, ty: &syn::Type) {
        let problem = match ty {
            syn::Type::Path(path) => refusal(last(&path.path)),
            syn::Type::TraitObject(_) => Some(DYN),
            syn::Type::Ptr(_) => Some(POINTER),
            _ => None,
        };
        match problem {
            Some(message) => add(&mut self.0, Error::new_spanned(ty, message)),
            None => visit::visit_type(self, ty),
        }
    }

    // Each method of an atomic takes one of these.
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        let orders = ["Relaxed", "Acquire", "Release", "AcqRel", "SeqCst"];
        let mut names = path.path.segments.iter().rev().map(|it| &it.ident);
        match (names.next(), names.next()) {
            (Some(name), Some(owner))
                if owner == "Ordering" && orders.iter().any(|it| name == it) =>
            {
                add(&mut self.0, Error::new_spanned(path, ATOMIC));
            }
            _ => visit::visit_expr_path(self, path),
        }
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        add_if_reserved(&mut self.0, &binding.ident);
        visit::visit_pat_ident(self, binding);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        for token in tokens.clone() {
            match token {
                TokenTree::Ident(name) => add_if_reserved(&mut self.0, &name),
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                _ => {}
            }
        }
    }

    // What the host works out may use all of Rust.
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_expr(&mut self, expr: &syn::Expr) {
        if !super::calls::runs_on_host(expr) {
            visit::visit_expr(self, expr);
        }
    }
}

pub fn body(block: &syn::Block) -> Option<Error> {
    let mut screen = Screen::default();
    screen.visit_block(block);
    screen.0
}

pub fn signature(signature: &syn::Signature) -> Result<()> {
    if let Some(word) = signature.unsafety {
        return Err(Error::new_spanned(
            word,
            "cart code is safe Rust: remove `unsafe`",
        ));
    }
    if let syn::ReturnType::Type(_, ty) = &signature.output {
        let message = match **ty {
            syn::Type::Never(_) => Some("a cart function cannot return `!`: leave the result out"),
            syn::Type::ImplTrait(_) if crate::bounds::item_of(ty).is_none() => {
                Some("a cart function returns a type by its name, or an `impl Iterator<Item = T>`")
            }
            _ => None,
        };
        message.map_or(Ok(()), |message| Err(Error::new_spanned(ty, message)))?;
    }
    for input in signature
        .inputs
        .iter()
        .filter(|_| signature.asyncness.is_some())
    {
        let (syn::FnArg::Receiver(syn::Receiver { ty, .. })
        | syn::FnArg::Typed(syn::PatType { ty, .. })) = input;
        if !crate::kept::is_lent(ty) && borrows(ty) {
            let message = "a script keeps its parameters from frame to frame, so it cannot keep this \
                           borrow: take a plain `&mut`, which is lent anew each frame, a `&'static`, \
                           or the value itself";
            return Err(Error::new_spanned(input, message));
        }
    }
    let mut screen = Screen::default();
    screen.visit_signature(signature);
    screen.0.map_or(Ok(()), Err)
}

/// Whether a type holds a reference that is not `&'static`.
fn borrows(ty: &syn::Type) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn visit_type_reference(&mut self, ty: &'a syn::TypeReference) {
            self.0 |= ty
                .lifetime
                .as_ref()
                .is_none_or(|lifetime| lifetime.ident != "static");
        }

        fn visit_lifetime(&mut self, lifetime: &'a syn::Lifetime) {
            self.0 |= lifetime.ident != "static";
        }

        fn visit_type_impl_trait(&mut self, _: &'a syn::TypeImplTrait) {}
    }
    let mut finder = Finder(false);
    finder.visit_type(ty);
    finder.0
}

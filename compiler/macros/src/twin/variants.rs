//! Has rustc confirm what the names in a pattern or a constructor are.
//!
//! The tree knows a variant by the last name in its path, and a binding by its letter case. A `use`
//! can make either wrong.

use super::translator::Translator;
use crate::names::{is_capitalised, is_constant, is_type, last};
use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Ident, Pat, parse_quote};

/// Whether a `use` or a constant could have given the path's last name to another variant.
fn is_doubtful(path: &syn::Path) -> bool {
    !path.is_ident("Self") && !crate::compilation::is_kit()
}

/// The name of the struct or variant that a pattern matches, and a pattern for any value of that.
fn head(pattern: &Pat) -> Option<(Ident, TokenStream)> {
    let (path, is_unit) = match pattern {
        Pat::Ident(name) if is_capitalised(&name.ident) => (name.ident.clone().into(), true),
        Pat::Path(it) if it.qself.is_none() => (it.path.clone(), true),
        Pat::Struct(it) if it.qself.is_none() => (it.path.clone(), false),
        Pat::TupleStruct(it) if it.qself.is_none() => (it.path.clone(), false),
        _ => return None,
    };
    let fields = (!is_unit).then(|| match pattern {
        Pat::Struct(_) => quote!({ .. }),
        _ => quote!((..)),
    });
    let is_by_name = !(is_unit && is_constant(last(&path)));
    (is_by_name && is_doubtful(&path)).then(|| (last(&path).clone(), quote!(#path #fields)))
}

fn heads(pattern: &Pat) -> Vec<(Ident, TokenStream)> {
    struct Finder(Vec<(Ident, TokenStream)>);
    impl syn::visit::Visit<'_> for Finder {
        fn visit_pat(&mut self, pattern: &Pat) {
            self.0.extend(head(pattern));
            syn::visit::visit_pat(self, pattern);
        }
    }
    let mut finder = Finder(Vec::new());
    syn::visit::Visit::visit_pat(&mut finder, pattern);
    finder.0
}

/// Binds `__part` to the first part of a pattern with this head.
struct Isolate(Option<String>);

impl VisitMut for Isolate {
    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        let is_wanted = |head: (Ident, TokenStream)| Some(head.1.to_string()) == self.0;
        if head(pattern).is_some_and(is_wanted) {
            self.0 = None;
            *pattern = parse_quote!(__part @ #pattern);
        } else if let Pat::Or(or) = pattern
            && let Some(case) = (or.cases.iter()).find(|it| heads(it).into_iter().any(is_wanted))
        {
            *pattern = case.clone();
            self.visit_pat_mut(pattern);
        } else {
            visit_mut::visit_pat_mut(self, pattern);
        }
    }
}

/// Leaves out a pattern's bindings, which could not borrow what `__part` does.
struct Unbind;

impl VisitMut for Unbind {
    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        visit_mut::visit_pat_mut(self, pattern);
        if let Pat::Ident(binding) = pattern
            && !is_capitalised(&binding.ident)
        {
            *pattern = binding.subpat.take().map_or(parse_quote!(_), |it| *it.1);
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token = Some(Default::default());
        self.visit_pat_mut(&mut field.pat);
    }
}

/// Writes each binding as `name @ _`, which rustc refuses if the name is a variant's or a constant's.
struct Bindings;

impl VisitMut for Bindings {
    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        visit_mut::visit_pat_ident_mut(self, binding);
        if !is_capitalised(&binding.ident) && binding.subpat.is_none() {
            binding.subpat = Some((Default::default(), parse_quote!(_)));
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token = Some(Default::default());
        self.visit_pat_mut(&mut field.pat);
    }
}

/// A pattern that can fail, as the probe has it.
pub fn refutable(pattern: &Pat) -> Pat {
    let mut pattern = pattern.clone();
    Bindings.visit_pat_mut(&mut pattern);
    pattern
}

/// Whether a pattern has a `|`. If not, and it cannot fail, its names choose nothing.
pub fn has_cases(pattern: &Pat) -> bool {
    pattern.to_token_stream().to_string().contains('|')
}

impl Translator {
    /// Whether a head has yet to be checked. A body's imports are at its top, so once is enough.
    fn is_new(&mut self, head: &TokenStream) -> bool {
        self.checked_variants.insert(head.to_string())
    }

    fn check_variant(&mut self, setup: TokenStream, ty: &Ident, name: &Ident, head: &TokenStream) {
        let (text, encoder) = (name.unraw().to_string(), quote!(__encoder));
        let test = quote!(|it| match *it { #head => true, _ => false });
        let check = quote_spanned!(name.span()=> __k::variant(#ty, #text, #test, #encoder));
        self.read(quote!({ #setup #check }));
    }

    /// Checks the path of a value of the type in a slot. The brackets after a path say whether Rust
    /// looks for it among types or among values.
    pub fn check_constructor(&mut self, path: &syn::Path, brackets: Delimiter, ty: &Ident) {
        let fields = Group::new(brackets, quote!(..));
        let head = quote!(#path #fields);
        if is_doubtful(path) && self.is_new(&head) {
            self.check_variant(TokenStream::new(), ty, last(path), &head);
        }
    }

    /// Checks the patterns that a value is matched with, and gives the value's new probe.
    pub fn check_patterns<'a>(
        &mut self,
        patterns: impl IntoIterator<Item = &'a Pat>,
        probe: TokenStream,
    ) -> TokenStream {
        let mut subject = None;
        for pattern in patterns {
            for (name, head) in heads(pattern) {
                if !self.is_new(&head) {
                    continue;
                }
                let whole = subject.get_or_insert_with(|| self.maybe_type_slot().1);
                let mut isolated = pattern.clone();
                Unbind.visit_pat_mut(&mut isolated);
                Isolate(Some(head.to_string())).visit_pat_mut(&mut isolated);
                let ty: Ident = parse_quote!(__type);
                // A type's constant may have another type at each use, so it must be a variant.
                let path = syn::parse2::<syn::Path>(head.clone()).ok();
                let is_of_type = |path: &syn::Path| {
                    path.segments
                        .iter()
                        .rev()
                        .nth(1)
                        .is_some_and(|it| is_type(&it.ident))
                };
                let variant = path
                    .filter(is_of_type)
                    .map(|path| quote!(if let #path { .. } = __part {}));
                let setup = quote! {
                    let #ty = __k::slot();
                    if false {
                        loop {}
                        if let #isolated = *__k::left_place(#whole, __k::any()) { #variant __k::see(#ty, __part); }
                    }
                };
                self.check_variant(setup, &ty, &name, &head);
            }
        }
        match subject {
            Some(whole) => quote!((*__k::left_place(#whole, &(#probe)))),
            None => probe,
        }
    }
}

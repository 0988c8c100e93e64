//! The bounds that a twin needs beyond those that the author wrote.

use crate::names::{last, private};
use crate::operators::is_operator;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Token, TypeParamBound, parse_quote};

type Bounds = Punctuated<TypeParamBound, Token![+]>;

/// Traits of things that exist only while a ROM is built.
const NOT_DATA: [&str; 10] = [
    "Fn",
    "FnMut",
    "FnOnce",
    "AsyncFn",
    "AsyncFnMut",
    "AsyncFnOnce",
    "Iterator",
    "IntoIterator",
    "DoubleEndedIterator",
    "ExactSizeIterator",
];

fn traits(bounds: &Bounds) -> impl Iterator<Item = &syn::TraitBound> {
    bounds.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(bound),
        _ => None,
    })
}

fn rules_out_data(bounds: &Bounds) -> bool {
    traits(bounds).any(|bound| {
        matches!(bound.modifier, syn::TraitBoundModifier::Maybe(_))
            || NOT_DATA.iter().any(|name| last(&bound.path) == name)
    })
}

/// The first generic argument in a path, as in `Mul<i32>`.
pub fn first_argument(path: &syn::Path) -> Option<&syn::Type> {
    let syn::PathArguments::AngleBracketed(arguments) = &path.segments.last()?.arguments else {
        return None;
    };
    match arguments.args.first()? {
        syn::GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}

/// For each operator that `bounds` asks of `subject`, asks for its cart code too.
fn mirror_operators(bounds: &mut Bounds, subject: Option<&syn::Type>) {
    // These could turn a call to another impl, so the audit must see what Rust does without them.
    if crate::compilation::is_audit() {
        return;
    }
    let private = private();
    let mut added: Vec<TypeParamBound> = Vec::new();
    for bound in traits(bounds) {
        let name = last(&bound.path).to_string();
        let operators = match name.as_str() {
            "Eq" => vec!["PartialEq"],
            "Ord" | "PartialOrd" => vec!["PartialEq", "PartialOrd"],
            "IndexMut" => vec!["Index", "IndexMut"],
            "IntoIterator" | "Iterator" => Vec::new(),
            name if name == "Into" || is_operator(name) => vec![name],
            _ => Vec::new(),
        };
        let right = match first_argument(&bound.path).or(subject) {
            _ if name == "Neg" || name == "Not" => quote!(()),
            Some(ty) => quote!(#ty),
            None => continue,
        };
        for operator in operators {
            let operator = format_ident!("{operator}");
            let lifetimes = &bound.lifetimes;
            added
                .push(parse_quote!(#lifetimes #private::Operator<#private::op::#operator, #right>));
        }
    }
    bounds.extend(added);
}

/// Completes the bounds of one type: a parameter, an associated type or a trait's `Self`.
pub fn complete(bounds: &mut Bounds, subject: Option<&syn::Type>) {
    mirror_operators(bounds, subject);
    if rules_out_data(bounds) {
        // A probe's closure captures slots, which are not `'static` though the real captures are.
        let is_kept = |bound: &TypeParamBound| !matches!(bound, TypeParamBound::Lifetime(_));
        *bounds = std::mem::take(bounds).into_iter().filter(is_kept).collect();
    } else {
        let private = private();
        bounds.push(parse_quote!(#private::Data));
    }
}

/// Completes the bounds of every type parameter.
pub fn complete_generics(generics: &mut syn::Generics) {
    let mut exempt = Vec::new();
    for predicate in generics
        .where_clause
        .iter_mut()
        .flat_map(|clause| &mut clause.predicates)
    {
        if let syn::WherePredicate::Type(predicate) = predicate {
            mirror_operators(&mut predicate.bounds, Some(&predicate.bounded_ty));
            if rules_out_data(&predicate.bounds) {
                exempt.push(crate::names::owner(&predicate.bounded_ty));
            }
        }
    }
    for parameter in generics.type_params_mut() {
        let name = &parameter.ident;
        if !exempt.contains(&name.to_string()) {
            complete(&mut parameter.bounds, Some(&parse_quote!(#name)));
        }
    }
}

/// Completes an impl's bounds. One for all types would then lose closures and iterators to another
/// impl, so the audit must see it as it is written.
pub fn complete_impl(block: &mut syn::ItemImpl) {
    fn may_be_any(ty: &syn::Type, generics: &syn::Generics) -> bool {
        match ty {
            syn::Type::Group(inner) => may_be_any(&inner.elem, generics),
            syn::Type::Paren(inner) => may_be_any(&inner.elem, generics),
            syn::Type::Reference(inner) => may_be_any(&inner.elem, generics),
            syn::Type::Tuple(parts) => parts.elems.iter().any(|it| may_be_any(it, generics)),
            syn::Type::Path(ty) => generics.type_params().any(|it| ty.path.is_ident(&it.ident)),
            _ => false,
        }
    }
    if !(crate::compilation::is_audit() && may_be_any(&block.self_ty, &block.generics)) {
        complete_generics(&mut block.generics);
    }
}

/// Completes the bounds of a trait, its parameters and its types.
pub fn complete_trait(definition: &mut syn::ItemTrait) {
    complete_generics(&mut definition.generics);
    complete(&mut definition.supertraits, Some(&parse_quote!(Self)));
    for item in &mut definition.items {
        if let syn::TraitItem::Type(associated) = item {
            let name = &associated.ident;
            complete(&mut associated.bounds, Some(&parse_quote!(Self::#name)));
        }
    }
}

/// The `T` of an `impl Iterator<Item = T>`.
pub fn item_of(ty: &syn::Type) -> Option<&syn::Type> {
    let ty = match ty {
        syn::Type::Group(inner) => return item_of(&inner.elem),
        syn::Type::ImplTrait(ty) => ty,
        _ => return None,
    };
    let iterators = ["Iterator", "DoubleEndedIterator", "ExactSizeIterator"];
    let bounds =
        traits(&ty.bounds).filter(|it| iterators.iter().any(|name| last(&it.path) == name));
    let mut arguments = bounds.flat_map(|it| match &it.path.segments.last()?.arguments {
        syn::PathArguments::AngleBracketed(list) => list.args.first(),
        _ => None,
    });
    arguments.find_map(|argument| match argument {
        syn::GenericArgument::AssocType(item) => Some(&item.ty),
        _ => None,
    })
}

/// Completes each `impl Trait` in a type, and says whether there was one.
pub fn complete_impl_traits(ty: &mut syn::Type) -> bool {
    struct Completer(bool);
    impl VisitMut for Completer {
        fn visit_type_impl_trait_mut(&mut self, ty: &mut syn::TypeImplTrait) {
            self.0 = true;
            complete(&mut ty.bounds, None);
        }

        fn visit_type_reference_mut(&mut self, ty: &mut syn::TypeReference) {
            self.visit_type_mut(&mut ty.elem);
            if let syn::Type::ImplTrait(inner) = &*ty.elem {
                *ty.elem = parse_quote!((#inner));
            }
        }
    }
    let mut completer = Completer(false);
    completer.visit_type_mut(ty);
    completer.0
}

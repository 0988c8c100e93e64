//! `#[cart]` on impls of the operator traits.
//!
//! These traits are not ours, so they cannot hold twins. Each twin goes in a private trait, and an
//! `Operator` impl points at it.

use crate::names::{self, private};
use crate::{bounds, twin};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Error, ImplItem, ItemImpl, Result};
use vblank_tree::origin::Kind;

const ARITHMETIC: [&str; 10] = [
    "Add", "Sub", "Mul", "Div", "Rem", "BitAnd", "BitOr", "BitXor", "Shl", "Shr",
];
const OTHERS: [&str; 9] = [
    "Neg",
    "Not",
    "PartialEq",
    "PartialOrd",
    "Index",
    "IndexMut",
    "From",
    "IntoIterator",
    "Iterator",
];

/// Whether cart code reaches this trait through syntax, and not through its methods' names.
pub fn is_operator(name: &str) -> bool {
    OTHERS.contains(&name) || ARITHMETIC.contains(&name.strip_suffix("Assign").unwrap_or(name))
}

/// Writes `Self::Output` and its like in full, since the twin is outside their impl.
struct Qualify<'a>(&'a syn::Path, &'a ItemImpl);

impl Qualify<'_> {
    /// Writes `Self` for a `Self::Output` that is the same type.
    fn shorten(&self, path: &mut syn::Path) {
        let text = |it: &dyn ToTokens| it.to_token_stream().to_string();
        let is_self = |item: &ImplItem| {
            matches!(item, ImplItem::Type(syn::ImplItemType { ident, ty, .. })
                if text(path) == text(&quote!(Self::#ident))
                    && ["Self".into(), text(&self.1.self_ty)].contains(&text(ty)))
        };
        if self.1.items.iter().any(is_self) {
            path.segments = path.segments.first().cloned().into_iter().collect();
        }
    }
}

impl VisitMut for Qualify<'_> {
    fn visit_expr_path_mut(&mut self, value: &mut syn::ExprPath) {
        syn::visit_mut::visit_expr_path_mut(self, value);
        if let [this, name, member] = Vec::from_iter(&value.path.segments)[..]
            && this.ident == "Self"
        {
            let mut ty = syn::parse_quote!(#this::#name);
            self.visit_type_path_mut(&mut ty);
            *value = syn::parse_quote!(<#ty>::#member);
        }
    }

    // A struct's literal or pattern cannot have the qualified name, and this one may be a variant's.
    fn visit_expr_struct_mut(&mut self, literal: &mut syn::ExprStruct) {
        syn::visit_mut::visit_expr_struct_mut(self, literal);
        self.shorten(&mut literal.path);
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut syn::PatStruct) {
        syn::visit_mut::visit_pat_struct_mut(self, pattern);
        self.shorten(&mut pattern.path);
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        syn::visit_mut::visit_type_path_mut(self, ty);
        let segments = &ty.path.segments;
        if ty.qself.is_none() && segments.len() == 2 && segments[0].ident == "Self" {
            let (path, name) = (self.0, &segments[1]);
            *ty = if names::last(path) == "IndexMut" {
                let index = bounds::first_argument(path);
                syn::parse_quote!(<Self as ::core::ops::Index<#index>>::#name)
            } else {
                syn::parse_quote!(<Self as #path>::#name)
            };
        }
    }
}

pub fn expand(item: &ItemImpl, path: &syn::Path) -> Result<TokenStream> {
    let private = private();
    let operator = names::last(path);
    let wanted: &[&str] = match operator.to_string().as_str() {
        "PartialOrd" => &["lt", "le", "gt", "ge"],
        "PartialEq" => &["eq"],
        _ => &[],
    };
    let mut methods: Vec<_> = (item.items.iter())
        .filter_map(|item| {
            if let ImplItem::Fn(method) = item {
                Some(method)
            } else {
                None
            }
        })
        .filter(|method| operator != "Iterator" || method.sig.ident != "size_hint")
        .collect();
    if let Some(method) = methods
        .iter()
        .find(|it| operator == "Iterator" && it.sig.ident != "next")
    {
        return Err(Error::new_spanned(
            &method.sig.ident,
            "remove this: `next` is enough",
        ));
    }
    let mut attributes = methods.iter().flat_map(|method| &method.attrs);
    if let Some(condition) = attributes.find(|it| it.path().is_ident("cfg")) {
        let message = "an operator's method has no `#[cfg]`: put it on the impl, above `#[cart]`";
        return Err(Error::new_spanned(condition, message));
    }
    if !wanted.is_empty() {
        if let Some(method) = methods.iter().find(|method| method.sig.ident == "ne") {
            return Err(Error::new_spanned(
                &method.sig.ident,
                "remove `ne`: `eq` is enough",
            ));
        }
        let find = |name: &&str| {
            methods
                .iter()
                .copied()
                .find(|method| method.sig.ident == name)
        };
        methods = wanted
            .iter()
            .map(find)
            .collect::<Option<_>>()
            .ok_or_else(|| {
                let message = format!(
                    "derive `{operator}`, or write `{}` here",
                    wanted.join("`, `")
                );
                Error::new_spanned(path, message)
            })?;
    }
    let own_method = match operator.to_string().to_lowercase().as_str() {
        "iterator" => "next".to_owned(),
        name => name.replace("iterator", "iter"),
    };
    let is_foreign =
        |it: &&&syn::ImplItemFn| it.sig.ident.to_string().replace('_', "") != own_method;
    if let Some(method) = methods
        .iter()
        .find(is_foreign)
        .filter(|_| wanted.is_empty())
    {
        let message = format!(
            "this is not the method of Rust's `{operator}`: give the trait another name than that"
        );
        return Err(Error::new_spanned(&method.sig.ident, message));
    }
    let mut generics = item.generics.clone();
    bounds::complete_generics(&mut generics);
    let (parameters, arguments, clause) = generics.split_for_impl();
    let ty = &item.self_ty;
    let (mut declarations, mut definitions, mut callees) = (Vec::new(), Vec::new(), Vec::new());
    let first_method = methods.first().map(|method| &method.sig.ident);
    for method in methods {
        let mut method = method.clone();
        Qualify(path, item).visit_impl_item_fn_mut(&mut method);
        let name = format_ident!("{}__operator", method.sig.ident);
        let owner = names::owner(ty);
        let parts = twin::Parts::new(&method.attrs, &method.sig, Kind::OfTrait(owner));
        let define = parts.definer(&method.block)?;
        declarations.push(quote!(fn #name() -> #private::Callee;));
        definitions.push(quote!(fn #name() -> #private::Callee {
            #private::Callee::of(#private::witness(&#private::definer(#define)))
        }));
        callees.push(quote!(<Self as __Twins #arguments>::#name()));
    }
    let body = match callees.as_slice() {
        [callee] => quote!(Cart(#callee)),
        _ => quote!(Ordering(
            ::std::vec![#(#callees),*],
            ::core::any::type_name::<Self>()
        )),
    };
    let is_unary = ["Neg", "Not", "IntoIterator", "Iterator"]
        .iter()
        .any(|name| operator == name);
    let right = match bounds::first_argument(path) {
        _ if is_unary => quote!(()),
        Some(ty) => ty.to_token_stream(),
        None => quote!(Self),
    };
    let is_alike = ["Self".into(), quote!(#ty).to_string()].contains(&right.to_string());
    let marker = match !wanted.is_empty() && is_alike {
        // It outranks the derived comparison.
        true => quote!(Written<#private::op::#operator>),
        false => quote!(Operator<#private::op::#operator, #right>),
    };
    // rustc has to agree that it is Rust's trait.
    let module = match operator.to_string().as_str() {
        "PartialEq" | "PartialOrd" => quote!(cmp),
        "From" => quote!(convert),
        "IntoIterator" | "Iterator" => quote!(iter),
        _ => quote!(ops),
    };
    let rusts = path.segments.last();
    let check = first_method.map(|method| {
        quote!(#private::same(&<Self as #path>::#method, &<Self as ::core::#module::#rusts>::#method);)
    });
    if crate::compilation::is_audit() {
        let body = quote!(fn __body() -> #private::Body { #private::any() });
        return Ok(quote!(impl #parameters #private::#marker for #ty #clause { #body }));
    }
    let (allow, bare) = (twin::allow(), bare_parameters(&generics));
    Ok(quote! {
        #allow
        const _: () = {
            trait __Twins<#(#bare),*> { #(#declarations)* }
            impl #parameters __Twins #arguments for #ty #clause { #(#definitions)* }
            impl #parameters #private::#marker for #ty #clause {
                fn __body() -> #private::Body { #check #private::Body::#body }
            }
        };
    })
}

/// Generic parameters without their bounds.
fn bare_parameters(generics: &syn::Generics) -> Vec<TokenStream> {
    let bare = |parameter: &syn::GenericParam| match parameter {
        syn::GenericParam::Lifetime(each) => each.lifetime.to_token_stream(),
        syn::GenericParam::Type(each) => each.ident.to_token_stream(),
        syn::GenericParam::Const(each) => each.to_token_stream(),
    };
    generics.params.iter().map(bare).collect()
}

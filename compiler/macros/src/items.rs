//! `#[cart]` on each kind of item.

use crate::kept::Keeper;
use crate::listed::Marker;
use crate::names::{self, private};
use crate::twin::{self, Parts};
use crate::{bounds, compilation, conditions, entry, operators, pointed};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Error, Ident, ImplItem, Item, Result, TraitItem, parse_quote};
use vblank_tree::origin::Kind;

/// Traits whose impls would run without the compiler's knowing, each with what to do.
const REFUSED: [(&str, &str); 5] = [
    (
        "Drop",
        "cart code runs no destructors: call a method of your own instead",
    ),
    (
        "Deref",
        "cart code has no `Deref`: add a method that returns the reference",
    ),
    (
        "DerefMut",
        "cart code has no `DerefMut`: add a method that returns the reference",
    ),
    (
        "DoubleEndedIterator",
        "cart code goes only forwards through an iterator of your own: give it a second one",
    ),
    (
        "Default",
        "remove `#[cart]`: `default()` runs when the ROM is built, as plain Rust",
    ),
];

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let item: Item = syn::parse2(item)?;
    let expanded = match (arguments.clone().into_iter().next(), &item) {
        (None, _) => expand_item(&item),
        (Some(word), Item::Impl(block)) if word.to_string() == "mirror" => {
            let argument: syn::MetaList = syn::parse2(arguments)?;
            return mirror(&argument.parse_args()?, block);
        }
        (Some(_), _) => entry::expand(arguments, &item)
            .and_then(|entry| expand_item(&item).map(|item| quote!(#item #entry))),
    };
    // The item stays even so, or every use of it would be an error too.
    Ok(expanded.unwrap_or_else(|error| {
        let (item, error) = (kept(&item), error.into_compile_error());
        quote!(#error #item)
    }))
}

fn kept(item: &Item) -> Item {
    let mut item = item.clone();
    Keeper::default().visit_item_mut(&mut item);
    if compilation::is_audit() {
        Marker::default().visit_item_mut(&mut item);
    }
    item
}

fn expand_item(item: &Item) -> Result<TokenStream> {
    let private = private();
    let answering = || {
        let mut plain = kept(item);
        pointed::add_answers(&mut plain);
        plain
    };
    match item {
        // The audit needs twins only where a trait asks for them.
        Item::Fn(_) | Item::Impl(syn::ItemImpl { trait_: None, .. }) if compilation::is_audit() => {
            Ok(kept(item).into_token_stream())
        }
        Item::Fn(function) => {
            let (plain, twin) = (answering(), free_twin(function)?);
            Ok(quote!(#plain #private::twins! { #twin }))
        }
        Item::Impl(block) => expand_impl(block, &answering()),
        Item::Trait(definition) => {
            conditions::check_item(&definition.attrs)?;
            let plain = kept(item);
            let full = trait_with_twins(definition, plain.clone())?;
            Ok(quote!(#private::choose! { { #plain } { #full } }))
        }
        Item::Mod(module) if module.content.is_some() => {
            let mut module = module.clone();
            for item in module.content.iter_mut().flat_map(|(_, items)| items) {
                if let Item::Fn(syn::ItemFn { attrs, .. })
                | Item::Impl(syn::ItemImpl { attrs, .. })
                | Item::Trait(syn::ItemTrait { attrs, .. }) = item
                    && !attrs.iter().any(|it| names::last(it.path()) == "cart")
                {
                    // Each is expanded by itself, after rustc has acted on its `cfg`.
                    attrs.push(parse_quote!(#[::vblank_kit::cart]));
                }
            }
            Ok(quote!(#module))
        }
        _ => Err(Error::new_spanned(
            item,
            "`#[cart]` goes on a function, an impl block, a trait or an inline module. \
             A struct or an enum takes `#[derive(Data)]`, and a constant needs nothing",
        )),
    }
}

/// A free function's twin hangs on a struct of the same name, so that one `use` imports both.
fn free_twin(function: &syn::ItemFn) -> Result<TokenStream> {
    let (vis, name, allow) = (&function.vis, &function.sig.ident, twin::allow());
    let parts = Parts::new(&function.attrs, &function.sig, Kind::Free);
    let twin = parts.twin(&parse_quote!(__twin), Some(&function.block))?;
    Ok(quote! {
        #[doc(hidden)] #allow #vis struct #name {}
        #allow impl #name { #twin }
    })
}

/// The twins of an impl block's methods.
fn method_twins(block: &syn::ItemImpl, with_bodies: bool) -> Result<Vec<ImplItem>> {
    let owner = names::owner(&block.self_ty);
    // A mirror of a trait's methods is written for a type parameter.
    let is_of_trait = block.generics.type_params().any(|it| it.ident == owner);
    let is_of_module = compilation::is_kit() && twin::is_module_of_core(&owner);
    let kind = match is_of_trait || block.trait_.is_some() {
        _ if is_of_module => Kind::Free,
        true => Kind::OfTrait(owner),
        false => Kind::Inherent(owner),
    };
    let methods = block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) => Some(method),
        _ => None,
    });
    let twins = methods.map(|method| {
        let parts = Parts::new(&method.attrs, &method.sig, kind.clone()).visible(&method.vis);
        let body = with_bodies.then_some(&method.block);
        parts
            .twin(&names::twin_of(&method.sig.ident), body)
            .map(ImplItem::Verbatim)
    });
    twins.collect()
}

fn expand_impl(block: &syn::ItemImpl, plain: &Item) -> Result<TokenStream> {
    let private = private();
    conditions::check_item(&block.attrs)?;
    let Item::Impl(mut full) = plain.clone() else {
        unreachable!("an impl stays an impl")
    };
    bounds::complete_impl(&mut full);
    let Some((_, path, _)) = &block.trait_ else {
        full.items = method_twins(block, true)?;
        return Ok(quote!(#plain #private::twins! { #full }));
    };
    let name = names::last(path);
    if let Some((_, remedy)) = REFUSED.iter().find(|(refused, _)| name == refused) {
        return Err(Error::new_spanned(path, remedy));
    }
    if operators::is_operator(&name.to_string()) {
        let twins = operators::expand(block, path)?;
        return Ok(quote!(#plain #private::twins! { #twins }));
    }
    full.items.extend(method_twins(block, true)?);
    full.items.push(parse_quote!(
        const IMPL_IS_MARKED_CART: () = ();
    ));
    Ok(quote!(#private::choose! { { #plain } { #full } }))
}

fn trait_with_twins(definition: &syn::ItemTrait, plain: Item) -> Result<syn::ItemTrait> {
    let Item::Trait(mut full) = plain else {
        unreachable!("a trait stays a trait")
    };
    match compilation::is_audit() {
        true => full.supertraits.push(parse_quote!(::core::marker::Sized)),
        false => bounds::complete_trait(&mut full),
    }
    let owner = definition.ident.to_string();
    for item in &definition.items {
        if let TraitItem::Fn(method) = item {
            let parts = Parts::new(&method.attrs, &method.sig, Kind::Provided(owner.clone()));
            let twin = parts.visible(&syn::Visibility::Inherited);
            let twin = twin.twin(&names::twin_of(&method.sig.ident), method.default.as_ref())?;
            full.items.push(TraitItem::Verbatim(twin));
        }
    }
    // Without it, a plain impl could replace a provided method and leave that method's twin behind.
    full.items.push(parse_quote!(
        #[doc(hidden)]
        const IMPL_IS_MARKED_CART: ();
    ));
    Ok(full)
}

/// Gives twins to the methods of a type of `core`, through an extension trait called `name`.
fn mirror(name: &Ident, block: &syn::ItemImpl) -> Result<TokenStream> {
    let mut block = block.clone();
    for item in &mut block.items {
        if let ImplItem::Fn(method) = item {
            method.attrs.push(parse_quote!(#[track_caller]));
        }
    }
    let (declarations, definitions) = (method_twins(&block, false)?, method_twins(&block, true)?);
    bounds::complete_generics(&mut block.generics);
    let (parameters, arguments, clause) = block.generics.split_for_impl();
    let (ty, allow) = (&block.self_ty, twin::allow());
    let is_sized = !matches!(**ty, syn::Type::Slice(_)) && names::owner(ty) != "str";
    let sized = is_sized.then(|| quote!(: Sized));
    Ok(quote! {
        #allow pub trait #name #parameters #sized #clause { #(#declarations)* }
        #allow impl #parameters #name #arguments for #ty #clause { #(#definitions)* }
    })
}

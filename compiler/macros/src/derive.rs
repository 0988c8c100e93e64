//! `#[derive(Data)]`.

use crate::names::{self, private};
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, Error, Fields, Result, parse_quote};

pub fn expand(item: &DeriveInput) -> Result<TokenStream> {
    let private = private();
    let (form, encode, blank) = match &item.data {
        syn::Data::Struct(data) => {
            let (fields, role) = (describe(&data.fields)?, role(&item.attrs)?);
            let (pattern, parts) = take_apart(&data.fields);
            (
                quote!(#private::Form::Struct(#fields, #role)),
                quote!(let Self #pattern = self; #private::Constant::Fields(#parts)),
                blank(quote!(Self), &data.fields),
            )
        }
        syn::Data::Enum(data) => expand_enum(item, data)?,
        syn::Data::Union(data) => {
            return Err(Error::new(
                data.union_token.span,
                "a union cannot be `Data`: use an enum",
            ));
        }
    };
    let mut generics = item.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#private::Data));
    }
    let name = &item.ident;
    let (parameters, arguments, clause) = generics.split_for_impl();
    let (comparisons, extras) = (comparisons(item), variant_by_name(item));
    let ([form, encode, blank], extras) = match crate::compilation::is_audit() {
        true => ([(); 3].map(|()| quote!(loop {})), None),
        false => ([form, encode, blank], extras),
    };
    let check = check_discriminants(item);
    let borrows = item.generics.lifetimes().next().map(|_| {
        quote!(
            const __BORROWS: bool = true;
        )
    });
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #private::Data for #name #arguments #clause {
            fn __form() -> #private::Form { #form }
            #[allow(unused_variables)]
            fn __encode(&self, encoder: &mut #private::Encoder) -> #private::Constant { #encode }
            fn __blank() -> Self { #blank }
            #extras
            #borrows
            #private::twins! {
                #[allow(unused_imports)]
                const __NEXT: ::core::option::Option<fn() -> #private::Body> = {
                    use #private::Otherwise as _;
                    <#private::Slot<Self>>::__NEXT
                };
            }
        }
        #check
        #private::twins! { #comparisons }
    })
}

fn expand_enum(
    item: &DeriveInput,
    data: &syn::DataEnum,
) -> Result<(TokenStream, TokenStream, TokenStream)> {
    let private = private();
    // A blank that refers to another of its own type would never be finished.
    let risk = |variant: &&syn::Variant| {
        let types = variant.fields.iter().map(|field| &field.ty);
        let text = quote!(#(#types)*).to_string();
        let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
        let names_itself = words.any(|word| word == "Self" || item.ident == word);
        text.contains('&').then_some(names_itself)
    };
    let Some(simplest) = data.variants.iter().min_by_key(risk) else {
        return Err(Error::new_spanned(
            &item.ident,
            "a `Data` enum needs a variant: add one",
        ));
    };
    let is_plain = data
        .variants
        .iter()
        .all(|variant| matches!(variant.fields, Fields::Unit));
    let (mut variants, mut arms) = (Vec::new(), Vec::new());
    for (index, variant) in data.variants.iter().enumerate() {
        let name = &variant.ident;
        if let (false, Some((_, value))) = (is_plain, &variant.discriminant) {
            let message = "an enum with payloads cannot number its variants: remove the number";
            return Err(Error::new_spanned(value, message));
        }
        // Cart code would take it for a function, and there may be one of that name.
        if !names::is_capitalised(name) {
            let message = "a variant of a `Data` enum starts with a capital: rename it";
            return Err(Error::new_spanned(name, message));
        }
        let tag = if is_plain {
            quote!(Self::#name as i64)
        } else {
            quote!(#index as i64)
        };
        let (text, fields) = (name.unraw().to_string(), describe(&variant.fields)?);
        variants.push(quote!(#private::Variant { name: #text, tag: #tag, fields: #fields }));
        let (pattern, parts) = take_apart(&variant.fields);
        arms.push(quote!(Self::#name #pattern => #private::Constant::Variant(#index, #parts)));
    }
    let name = &simplest.ident;
    Ok((
        quote!(#private::Form::Enum(::std::vec![#(#variants),*])),
        quote!(match self { #(#arms,)* }),
        blank(quote!(Self::#name), &simplest.fields),
    ))
}

fn describe(fields: &Fields) -> Result<TokenStream> {
    let private = private();
    let mut described = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let mut watch = quote!(No);
        for attribute in field
            .attrs
            .iter()
            .filter(|each| each.path().is_ident("watch"))
        {
            watch = if let syn::Meta::Path(_) = attribute.meta {
                quote!(ByPath)
            } else {
                let name: syn::LitStr = attribute.parse_args()?;
                name.parse::<syn::Ident>().map_err(|_| {
                    Error::new(
                        name.span(),
                        "a watch's name is one word, as in `#[watch(\"score\")]`",
                    )
                })?;
                quote!(Named(#name))
            };
        }
        let (name, ty) = (names::member(&member), &field.ty);
        described.push(quote! {
            #private::Field { name: #name, ty: #private::Type::of::<#ty>(), watch: #private::Watch::#watch }
        });
    }
    Ok(quote!(::std::vec![#(#described),*]))
}

/// A pattern that binds every field, and a list of their encodings.
fn take_apart(fields: &Fields) -> (TokenStream, TokenStream) {
    let private = private();
    let members = fields.members();
    let names: Vec<_> = (0..fields.len())
        .map(|index| format_ident!("field{index}"))
        .collect();
    let parts = fields.iter().zip(&names).map(|(field, name)| {
        let ty = &field.ty;
        quote!(<#ty as #private::Data>::__encode(#name, encoder))
    });
    (
        quote!({ #(#members: #names),* }),
        quote!(::std::vec![#(#parts),*]),
    )
}

fn blank(path: TokenStream, fields: &Fields) -> TokenStream {
    let private = private();
    let (members, types) = (fields.members(), fields.iter().map(|field| &field.ty));
    quote!(#path { #(#members: <#types as #private::Data>::__blank()),* })
}

fn role(attributes: &[syn::Attribute]) -> Result<TokenStream> {
    let mut role = quote!(Plain);
    for attribute in attributes
        .iter()
        .filter(|each| each.path().is_ident("data"))
    {
        attribute.parse_nested_meta(|meta| {
            role = if meta.path.is_ident("list") {
                quote!(List)
            } else if meta.path.is_ident("fixed") {
                let bits: syn::LitInt = meta.value()?.parse()?;
                quote!(Fixed(#bits))
            } else {
                return Err(meta.error("expected `list` or `fixed = BITS`"));
            };
            Ok(())
        })?;
    }
    let private = private();
    Ok(quote!(#private::Role::#role))
}

/// `Data::__variant`, for an enum.
fn variant_by_name(item: &DeriveInput) -> Option<TokenStream> {
    let syn::Data::Enum(data) = &item.data else {
        return None;
    };
    let arms = data
        .variants
        .iter()
        .map(|syn::Variant { ident, fields, .. }| {
            let (name, value) = (
                ident.unraw().to_string(),
                blank(quote!(Self::#ident), fields),
            );
            quote!(#name => ::core::option::Option::Some(#value),)
        });
    Some(quote! {
        fn __variant(name: &::core::primitive::str) -> ::core::option::Option<Self> {
            match name { #(#arms)* _ => ::core::option::Option::None }
        }
    })
}

/// Has rustc refuse an enum whose numbers one word cannot tell apart.
fn check_discriminants(item: &DeriveInput) -> Option<TokenStream> {
    let syn::Data::Enum(data) = &item.data else {
        return None;
    };
    let (_, number) = data
        .variants
        .iter()
        .find_map(|it| it.discriminant.as_ref())?;
    let (name, variants) = (&item.ident, data.variants.iter().map(|it| &it.ident));
    let private = private();
    Some(quote_spanned! {number.span()=>
        const _: () = ::core::assert!(
            #private::fit_one_word(&[#(#name::#variants as i128),*]),
            "an enum's numbers have 32 bits at most: number the variants within `u32` or `i32`"
        );
    })
}

/// Whether the tokens name any of the type's parameters.
fn is_generic(tokens: TokenStream, generics: &syn::Generics) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => is_generic(group.stream(), generics),
        TokenTree::Ident(name) => generics.type_params().any(|it| it.ident == name),
        _ => false,
    })
}

/// How the type is compared, if it can be: see `vblank_data::comparison`.
fn comparisons(item: &DeriveInput) -> TokenStream {
    let private = private();
    let types: Vec<&syn::Type> = match &item.data {
        syn::Data::Struct(data) => data.fields.iter().map(|it| &it.ty).collect(),
        syn::Data::Enum(data) => (data.variants.iter())
            .flat_map(|variant| variant.fields.iter().map(|it| &it.ty))
            .collect(),
        syn::Data::Union(_) => Vec::new(),
    };
    let mut impls = TokenStream::new();
    for operator in [quote!(PartialEq), quote!(PartialOrd)] {
        let (op, mut generics) = (quote!(#private::op::#operator), item.generics.clone());
        for parameter in generics.type_params_mut() {
            parameter.bounds.push(parse_quote!(#private::Data));
        }
        for ty in (types.iter()).filter(|ty| is_generic(quote!(#ty), &item.generics)) {
            // With `for<>`, a bound that does not hold is an error only where it is needed.
            let bound =
                parse_quote!(for<'any> #ty: #private::Operator<#op, #ty> + ::core::cmp::#operator);
            generics.make_where_clause().predicates.push(bound);
        }
        let name = &item.ident;
        let (parameters, arguments, clause) = generics.split_for_impl();
        let body = match crate::compilation::is_audit() {
            true => quote!(#private::any()),
            false => quote! {
                use #private::{Unwritten as _, comparing, pair};
                match comparing(#op, pair::<Self, Self>()).written() {
                    ::core::option::Option::Some(body) => body,
                    _ => #private::Body::Derived(::std::vec![
                        #(comparing(#op, pair::<#types, #types>()).of_field()),*
                    ], ::core::option::Option::Some(#private::Presumed {
                        of_trait: ::core::stringify!(#operator),
                        ty: ::core::any::type_name::<Self>(),
                    })),
                }
            },
        };
        impls.extend(quote! {
            #[automatically_derived]
            impl #parameters #private::Operator<#op, Self> for #name #arguments #clause {
                #[inline]
                #[allow(unused_imports)]
                fn __body() -> #private::Body { #body }
            }
        });
    }
    impls
}

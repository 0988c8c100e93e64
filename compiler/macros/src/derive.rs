//! `#[derive(Data)]`.

use crate::names::{self, private};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Error, Fields, Result, parse_quote};

pub fn expand(item: &DeriveInput) -> Result<TokenStream> {
    if let Some(lifetime) = item.generics.lifetimes().next() {
        let message = "a `Data` type cannot borrow: its references must be `&'static`. \
                       Store an index, or pass the reference as a parameter";
        return Err(Error::new_spanned(lifetime, message));
    }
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
    let comparisons = comparisons(item);
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #private::Data for #name #arguments #clause {
            fn form() -> #private::Form { #form }
            #[allow(unused_variables)]
            fn encode(&self, encoder: &mut #private::Encoder) -> #private::Constant { #encode }
            fn blank() -> Self { #blank }
        }
        #private::twins! { #comparisons }
    })
}

fn expand_enum(
    item: &DeriveInput,
    data: &syn::DataEnum,
) -> Result<(TokenStream, TokenStream, TokenStream)> {
    let private = private();
    let Some(first) = data.variants.first() else {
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
        let tag = if is_plain {
            quote!(Self::#name as i64)
        } else {
            quote!(#index as i64)
        };
        let (text, fields) = (name.to_string(), describe(&variant.fields)?);
        variants.push(quote!(#private::Variant { name: #text, tag: #tag, fields: #fields }));
        let (pattern, parts) = take_apart(&variant.fields);
        arms.push(quote!(Self::#name #pattern => #private::Constant::Variant(#index, #parts)));
    }
    let name = &first.ident;
    Ok((
        quote!(#private::Form::Enum(::std::vec![#(#variants),*])),
        quote!(match self { #(#arms,)* }),
        blank(quote!(Self::#name), &first.fields),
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
        quote!(<#ty as #private::Data>::encode(#name, encoder))
    });
    (
        quote!({ #(#members: #names),* }),
        quote!(::std::vec![#(#parts),*]),
    )
}

fn blank(path: TokenStream, fields: &Fields) -> TokenStream {
    let private = private();
    let (members, types) = (fields.members(), fields.iter().map(|field| &field.ty));
    quote!(#path { #(#members: <#types as #private::Data>::blank()),* })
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

/// Tells the compiler which comparisons are derived, and so go field by field.
fn comparisons(item: &DeriveInput) -> TokenStream {
    let private = private();
    let fields: Vec<&syn::Field> = match &item.data {
        syn::Data::Struct(data) => data.fields.iter().collect(),
        syn::Data::Enum(data) => data.variants.iter().flat_map(|each| &each.fields).collect(),
        syn::Data::Union(_) => Vec::new(),
    };
    let derived = crate::source::derived_traits();
    let mut impls = TokenStream::new();
    for operator in ["PartialEq", "PartialOrd"] {
        if !derived.iter().any(|name| name == operator) {
            continue;
        }
        let operator = format_ident!("{operator}");
        let mut generics = item.generics.clone();
        let mut bodies = Vec::new();
        for syn::Field { ty, .. } in &fields {
            let bound = quote!(#private::Operator<#private::op::#operator, #ty>);
            // With `for<>`, a bound that does not hold is an error only where it is needed.
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(for<'any> #ty: #bound));
            bodies.push(quote_spanned!(ty.span()=> <#ty as #bound>::body));
        }
        let name = &item.ident;
        let (parameters, arguments, clause) = generics.split_for_impl();
        impls.extend(quote! {
            #[automatically_derived]
            impl #parameters #private::Operator<#private::op::#operator, Self> for #name #arguments
            #clause {
                fn body() -> #private::Body {
                    #private::Body::Derived(::std::vec![#(#bodies),*])
                }
            }
        });
    }
    impls
}

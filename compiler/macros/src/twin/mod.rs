//! Writes a function's twin: its tree, and the probe from which rustc infers the tree's slots.

mod batches;
mod calls;
mod control;
mod expression;
mod macros;
mod operations;
mod pattern;
mod screen;
mod translator;
mod variants;

pub use calls::{is_module_of_core, runs_on_host};

use crate::names::{is_capitalised, private};
use crate::source::{position, take_sources};
use crate::{bounds, compilation, conditions, kept, origin};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Error, FnArg, Ident, Result, ReturnType, Signature, parse_quote};
use translator::{Translator, Use};
use vblank_tree::origin::Kind;
use vblank_tree::{Function, Inline, SlotId};

/// Silences lints in code that nobody reads.
pub fn allow() -> TokenStream {
    quote! {
        #[allow(
            warnings, unused, nonstandard_style, missing_docs, private_bounds, private_interfaces,
            overflowing_literals, clippy::all, clippy::pedantic
        )]
    }
}

/// The `&` and `&mut` that a type starts with. A witness leaves them out, and their lifetimes too.
fn references(mut ty: &syn::Type) -> Vec<TokenStream> {
    let mut found = Vec::new();
    while let syn::Type::Reference(syn::TypeReference {
        mutability, elem, ..
    }) = ty
    {
        found.push(quote!(&#mutability));
        ty = elem;
    }
    found
}

/// What a twin is made from, but for the body.
pub struct Parts<'a> {
    attributes: &'a [Attribute],
    signature: &'a Signature,
    kind: Kind,
    visibility: TokenStream,
}

impl<'a> Parts<'a> {
    pub fn new(attributes: &'a [Attribute], signature: &'a Signature, kind: Kind) -> Self {
        Self {
            attributes,
            signature,
            kind,
            visibility: quote!(pub),
        }
    }

    /// Gives the twin its method's visibility, so that both resolve alike.
    pub fn visible(self, visibility: &syn::Visibility) -> Self {
        Self {
            visibility: quote!(#visibility),
            ..self
        }
    }

    fn attribute(&self, name: &str) -> Option<&'a Attribute> {
        self.attributes
            .iter()
            .find(|each| each.path().is_ident(name))
    }

    fn result(&self) -> syn::Type {
        match &self.signature.output {
            ReturnType::Default => parse_quote!(()),
            ReturnType::Type(_, ty) => (**ty).clone(),
        }
    }

    /// The twin, or with no body, its declaration.
    pub fn twin(&self, name: &Ident, body: Option<&syn::Block>) -> Result<TokenStream> {
        screen::signature(self.signature)?;
        let private = private();
        let mut generics = self.signature.generics.clone();
        bounds::complete_generics(&mut generics);
        let (mut inputs, mut witnesses) = (Vec::new(), Vec::new());
        for (index, input) in self.signature.inputs.iter().enumerate() {
            match input {
                FnArg::Receiver(receiver) => {
                    let mut receiver = receiver.clone();
                    receiver.mutability =
                        receiver.mutability.filter(|_| receiver.reference.is_some());
                    inputs.push(quote!(#receiver));
                }
                FnArg::Typed(typed) => {
                    let (name, mut ty) = (format_ident!("__parameter{index}"), (*typed.ty).clone());
                    if bounds::complete_impl_traits(&mut ty) {
                        let stars = references(&ty).into_iter().map(|_| quote!(*));
                        witnesses.push(quote!(let #name = #private::witness(& #(#stars)* #name);));
                    }
                    inputs.push(quote!(#name: #ty));
                }
            }
        }
        let mut result = self.result();
        if let Some(item) = bounds::item_of(&result) {
            result = parse_quote!(#private::Items<#item>);
        }
        if self.signature.asyncness.is_some() {
            result = parse_quote!(#private::Pending<#result>);
        }
        let body = match body.map(|body| self.definer(body)).transpose()? {
            Some(definer) => quote!({ #(#witnesses)* #private::call(#definer) }),
            None => quote!(;),
        };
        let conditions = self
            .attributes
            .iter()
            .filter(|each| each.path().is_ident("cfg"));
        let (allow, visibility, clause) = (allow(), &self.visibility, &generics.where_clause);
        Ok(quote! {
            #(#conditions)* #[doc(hidden)] #allow
            #visibility fn #name #generics (#(#inputs),*)
                -> #private::Call<#result, impl #private::Twin> #clause #body
        })
    }

    /// The closure that gives the function's `Definition`.
    pub fn definer(&self, body: &syn::Block) -> Result<TokenStream> {
        let private = private();
        if compilation::is_audit() {
            return Ok(quote!(|_: &mut #private::Encoder| #private::any()));
        }
        conditions::check_item(self.attributes)?;
        let intrinsic = self.attribute("intrinsic");
        // An intrinsic's body is only what it does natively, unless it says that it is cart code.
        let is_native = intrinsic.is_some_and(|each| matches!(each.meta, syn::Meta::Path(_)));
        let empty = parse_quote!({ ::core::unreachable!() });
        let body = if is_native { &empty } else { body };
        let macros = conditions::check_code(self.signature, body)?;

        let mut translator = Translator {
            refusals: screen::body(body),
            ..Translator::default()
        };
        let (parameters, [types, bindings]) = self.parameters(&mut translator)?;
        translator.check_parameters(body)?;
        let result_type = self.result();
        let result_type = match bounds::item_of(&result_type) {
            Some(item) => quote!(__k::items::<#item, _>()),
            None => quote!(__k::slot::<#result_type>()),
        };
        let (result, result_slot) = translator.maybe_type_slot();
        let (tree, probe) = translator.block_expression(body, Use::Value)?;
        translator.refusals.take().map_or(Ok(()), Err)?;
        let budget = self
            .attribute("budget")
            .map(Attribute::parse_args)
            .transpose()?;
        let budget = budget.map(|cycles| translator.count_slot(&cycles));
        let name = self.signature.ident.to_string();
        let function = Function {
            intrinsic: intrinsic.map(|_| name.clone()),
            name: match &self.kind {
                Kind::Free => name,
                Kind::Inherent(owner) | Kind::OfTrait(owner) | Kind::Provided(owner) => {
                    format!("{owner}::{name}")
                }
            },
            at: position(self.signature.ident.span()),
            generic_parameters: self.generic_parameters(&mut translator),
            parameters,
            result,
            body: tree,
            locals: std::mem::take(&mut translator.locals),
            is_script: self.signature.asyncness.is_some(),
            inline: self.inline()?,
            budget,
        };
        let origin = origin::fields(&self.signature.ident, &self.kind);
        let sources = take_sources();
        let tree = Literal::byte_string(&function.to_bytes());
        let Translator {
            items,
            declarations,
            unplaced,
            after_probe,
            readers,
            ..
        } = &translator;
        let unplaced = unplaced
            .iter()
            .map(|(name, empty)| quote!(let #name = #empty;));
        Ok(quote! {
            move |__encoder: &mut #private::Encoder| {
                use #private::{self as __k, mirrors::*};
                // The body's items must not hide a name in the signature.
                let __result = #result_type;
                #(#types)*
                {
                    #(#items)*
                    #macros
                    #(#declarations)*
                    #(#unplaced)*
                    // What follows `loop {}` is type-checked, but neither borrow-checked nor compiled.
                    if false {
                        loop {}
                        __k::see(#result_slot, __k::any_of(__result));
                        __k::returning(__result, || { loop {} #(#bindings)* #probe });
                    }
                    #(#after_probe)*
                    __k::Definition { sources: &[#(#sources),*], tree: #tree, #origin, slots: ::std::vec![#(#readers),*] }
                }
            }
        })
    }

    /// Each parameter, with a statement that names its type and one that binds it in the probe.
    fn parameters(
        &self,
        translator: &mut Translator,
    ) -> Result<(Vec<translator::Parameter>, [Vec<TokenStream>; 2])> {
        let (mut parameters, mut types, mut bindings) = (Vec::new(), Vec::new(), Vec::new());
        for (index, input) in self.signature.inputs.iter().enumerate() {
            let (pattern, mut ty) = match input {
                FnArg::Receiver(receiver) => {
                    let name = translator::self_name(receiver.self_token.span);
                    let mutable = receiver.mutability.filter(|_| receiver.reference.is_none());
                    (parse_quote!(#mutable #name), (*receiver.ty).clone())
                }
                FnArg::Typed(typed) => ((*typed.pat).clone(), (*typed.ty).clone()),
            };
            let is_lent = self.signature.asyncness.is_some() && kept::is_lent(&ty);
            let (tree, slot) = translator.parameter(&pattern, is_lent)?;
            let value = if bounds::complete_impl_traits(&mut ty) {
                let name = format_ident!("__parameter{index}");
                let borrows = references(&ty);
                quote!(#(#borrows)* __k::any_of(#name))
            } else {
                let name = format_ident!("__type{index}");
                types.push(quote!(let #name = __k::slot::<#ty>();));
                quote!(__k::any_of(#name))
            };
            parameters.push(tree);
            bindings.push(quote!(let #pattern = __k::see(#slot, #value);));
        }
        Ok((parameters, [types, bindings]))
    }

    /// Each parameter that could be a closure or a reference to one, and whether that is `Copy`.
    fn generic_parameters(&self, translator: &mut Translator) -> Vec<(usize, SlotId)> {
        let ask = |(index, input): (usize, &FnArg)| {
            let mut ty = match input {
                FnArg::Receiver(receiver) => &*receiver.ty,
                FnArg::Typed(typed) => &*typed.ty,
            };
            let slot = loop {
                ty = match ty {
                    syn::Type::Reference(it) => &it.elem,
                    syn::Type::Paren(it) => &it.elem,
                    syn::Type::Group(it) => &it.elem,
                    syn::Type::ImplTrait(_) => {
                        break format_ident!("__parameter{index}").into_token_stream();
                    }
                    syn::Type::Path(it) if it.path.get_ident().is_some_and(is_capitalised) => {
                        break quote!(__k::slot::<#it>());
                    }
                    _ => return None,
                };
            };
            Some((index, translator.read(quote!(#slot.is_copy()))))
        };
        self.signature
            .inputs
            .iter()
            .enumerate()
            .filter_map(ask)
            .collect()
    }

    fn inline(&self) -> Result<Inline> {
        if self.attribute("track_caller").is_some() {
            return Ok(Inline::AsCaller);
        }
        let Some(inline) = self.attribute("inline") else {
            return Ok(Inline::Auto);
        };
        if let syn::Meta::Path(_) = inline.meta {
            return Ok(Inline::Hint);
        }
        match inline.parse_args::<Ident>()?.to_string().as_str() {
            "always" => Ok(Inline::Always),
            "never" => Ok(Inline::Never),
            _ => Err(Error::new_spanned(inline, "expected `always` or `never`")),
        }
    }
}

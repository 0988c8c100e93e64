//! `#[cart(main, ...)]`: a game's entry point.

use crate::compilation;
use crate::names::private;
use proc_macro2::TokenStream;
use quote::quote;
use std::sync::atomic::{AtomicU32, Ordering};
use syn::parse::Parser;
use syn::{Error, Item, LitStr, Result};
use vblank_tree::origin::ROOT_PREFIX;

const USAGE: &str =
    "a game starts at `#[cart(main, id = \"my-game\")] async fn run(game: &mut Game)`";

#[derive(Default)]
struct Settings {
    is_main: bool,
    id: Option<LitStr>,
    title: Option<LitStr>,
    author: Option<LitStr>,
    is_small: bool,
    is_waived: bool,
    palette: Option<syn::Expr>,
    starts: Vec<(String, syn::Expr)>,
}

impl Settings {
    fn read(&mut self, meta: &syn::meta::ParseNestedMeta) -> Result<()> {
        let key = meta
            .path
            .get_ident()
            .map(ToString::to_string)
            .unwrap_or_default();
        // Whether the value is the second of two.
        let choice = |first: &str, second: &str| {
            let value: LitStr = meta.value()?.parse()?;
            let known = [first, second]
                .iter()
                .position(|each| *each == value.value());
            let message = format!("`{key}` is \"{first}\" or \"{second}\"");
            known
                .map(|index| index == 1)
                .ok_or_else(|| Error::new(value.span(), message))
        };
        match key.as_str() {
            "main" => self.is_main = true,
            "id" => self.id = Some(meta.value()?.parse()?),
            "title" => self.title = Some(meta.value()?.parse()?),
            "author" => self.author = Some(meta.value()?.parse()?),
            "screen" => self.is_small = choice("320x224", "128x128")?,
            "frame_proof" => self.is_waived = choice("required", "waived")?,
            "palette" => self.palette = Some(meta.value()?.parse()?),
            "starts" => meta.parse_nested_meta(|start| {
                let name = start.path.require_ident()?.to_string();
                self.starts.push((name, start.value()?.parse()?));
                Ok(())
            })?,
            _ => {
                return Err(meta.error(
                    "expected `main`, `id`, `title`, `author`, `screen`, `palette`, `starts` or \
                     `frame_proof`",
                ));
            }
        }
        Ok(())
    }
}

/// Writes the crate's `cartridge()`.
pub fn expand(arguments: TokenStream, item: &Item) -> Result<TokenStream> {
    let mut settings = Settings::default();
    syn::meta::parser(|meta| settings.read(&meta)).parse2(arguments.clone())?;
    let (Item::Fn(function), true, Some(id)) = (item, settings.is_main, &settings.id) else {
        return Err(Error::new_spanned(arguments, USAGE));
    };
    let signature = &function.sig;
    let root = match signature.inputs.first() {
        Some(syn::FnArg::Typed(input)) if crate::kept::is_lent(&input.ty) => Some(&*input.ty),
        _ => None,
    };
    let (Some(syn::Type::Reference(root)), 1, Some(_)) =
        (root, signature.inputs.len(), signature.asyncness)
    else {
        return Err(Error::new_spanned(signature, USAGE));
    };
    let (private, root, name) = (private(), &root.elem, &signature.ident);
    // A crate of tests has many main scripts. The audit meets them in the same order.
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let (number, compilation) = (COUNT.fetch_add(1, Ordering::Relaxed), compilation::text());
    if compilation::is_audit() {
        let symbol = format!("{ROOT_PREFIX}{number}");
        return Ok(quote! {
            #[unsafe(export_name = #symbol)]
            pub fn cartridge() -> ::vblank_kit::Cartridge {
                #private::list_script(|| #name(#private::any()));
                #private::any()
            }
        });
    }
    let title = settings.title.as_ref().unwrap_or(id);
    let author = settings
        .author
        .as_ref()
        .map(LitStr::value)
        .unwrap_or_default();
    let Settings {
        is_small,
        is_waived,
        ..
    } = settings;
    let palette: Vec<_> = settings.palette.iter().collect();
    let (start_names, starts): (Vec<_>, Vec<_>) = settings.starts.iter().cloned().unzip();
    Ok(quote! {
        // Named here so that rustc checks them, and counts them as used, with twins or without.
        const _: () = {
            let _ = (#name, <#root as ::core::default::Default>::default, #private::Type::of::<#root>);
            #(let _ = #palette;)*
            #(let _: fn(&mut #root) = #starts;)*
        };
        #private::twins! {
            /// The game, ready to be built into a ROM.
            pub fn cartridge() -> ::vblank_kit::Cartridge {
                let main = #private::slot();
                if false {
                    #private::named(main, #name::__twin);
                }
                ::vblank_kit::Cartridge::new(#private::Entry {
                    id: #id,
                    title: #title,
                    author: #author,
                    is_small: #is_small,
                    is_waived: #is_waived,
                    main: #private::Callee::of(main),
                    number: #number,
                    compilation: #compilation,
                    starts: &[#(#start_names),*],
                    root_type: #private::Type::of::<#root>,
                    root: |start, encoder| {
                        let starts: &[fn(&mut #root)] = &[#(#starts),*];
                        let mut root = <#root as ::core::default::Default>::default();
                        if let ::core::option::Option::Some(start) = start {
                            starts[start](&mut root);
                        }
                        #private::Data::__encode(&root, encoder)
                    },
                    prepare: |encoder| {
                        encoder.wide_operator = ::core::option::Option::Some(#private::wide_operator);
                        #(#private::declare_palette(encoder, #palette);)*
                    },
                })
            }
        }
    })
}

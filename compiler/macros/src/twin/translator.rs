//! The state of one function's translation: its slots, its locals and its labels.

use crate::literals::Held;
use crate::names::is_same;
use crate::origin;
use crate::source::position;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use std::collections::{HashMap, HashSet};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Ident, Result};
use vblank_tree::{Expr, ExprKind, LabelId, Local, LocalId, Pattern, PatternKind, SlotId};

/// An expression's tree and its probe.
pub type Translated = (Expr, TokenStream);

/// A parameter's pattern and its type.
pub type Parameter = (Pattern, SlotId);

/// How an expression's value is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Not at all.
    Statement,
    /// Perhaps by moving or copying it.
    Value,
    /// Only where it is, as when it is borrowed, assigned or called.
    InPlace,
}

/// A loop or labelled block that is open.
pub struct Label {
    pub id: LabelId,
    pub name: Option<Ident>,
    pub is_loop: bool,
}

/// A closure that is open.
pub struct Captures {
    /// Locals before this one are declared outside it.
    pub first_local: u32,
    pub used: Vec<LocalId>,
}

#[derive(Default)]
pub struct Translator {
    /// Constants and imports from the body, which the slots' declarations may name.
    pub items: Vec<TokenStream>,
    pub declarations: Vec<TokenStream>,
    /// The slots that wait for a type, and that nothing declares yet.
    pub unplaced: Vec<(Ident, TokenStream)>,
    /// What declares the slots of batches again, for their readers.
    pub after_probe: Vec<TokenStream>,
    pub readers: Vec<TokenStream>,
    /// What is wrong with the statements so far.
    pub refusals: Option<Error>,
    pub locals: Vec<Local>,
    /// The locals in scope, innermost last.
    pub scope: Vec<(Ident, LocalId)>,
    /// By the numbers of locals, for `text!` to find its pen's font.
    pub held: HashMap<u32, Held>,
    /// The parameters that the enclosing script is lent.
    pub lent: Vec<Ident>,
    pub labels: Vec<Label>,
    pub label_count: u32,
    pub closures: Vec<Captures>,
    /// Whether a call, an operator or the like stands between the expression and its `let`.
    pub in_call: bool,
    /// How many blocks are open.
    pub depth: u32,
    /// The imported names of structs and variants that rustc is asked about already.
    pub checked_variants: HashSet<String>,
}

/// What the probe calls `self`, which it cannot capture.
pub fn self_name(span: Span) -> Ident {
    Ident::new("__self", span)
}

pub fn node(kind: ExprKind, span: Span) -> Expr {
    Expr {
        kind,
        at: position(span),
    }
}

impl Translator {
    /// Adds a reader for a slot that is declared already.
    pub fn read(&mut self, reader: TokenStream) -> SlotId {
        self.readers.push(reader);
        SlotId(self.readers.len() as u32 - 1)
    }

    /// Declares a slot. Errors about it point at `span`.
    fn slot(
        &mut self,
        span: Span,
        value: TokenStream,
        reader: impl FnOnce(&Ident) -> TokenStream,
    ) -> (SlotId, Ident) {
        let name = format_ident!(
            "__slot{}",
            self.readers.len(),
            span = Span::call_site().located_at(span)
        );
        self.unplaced.push((name.clone(), value));
        (self.read(reader(&name)), name)
    }

    pub fn type_slot(&mut self, span: Span) -> (SlotId, Ident) {
        self.slot(
            span,
            quote!(__k::slot()),
            |name| quote!(__k::type_of(#name)),
        )
    }

    /// A slot for a type that may be a closure's or an iterator's.
    pub fn maybe_type_slot(&mut self) -> (SlotId, Ident) {
        self.slot(
            Span::call_site(),
            quote!(__k::slot()),
            |name| quote!(#name.maybe_data()),
        )
    }

    pub fn iterator_slot(&mut self) -> (SlotId, Ident) {
        self.slot(
            Span::call_site(),
            quote!(__k::slot()),
            |name| quote!(#name.maybe_into_iterator()),
        )
    }

    /// A slot for whether a type is `Copy`.
    pub fn copy_slot(&mut self) -> (SlotId, Ident) {
        self.slot(
            Span::call_site(),
            quote!(__k::slot()),
            |name| quote!(#name.is_copy()),
        )
    }

    pub fn callee_slot(&mut self, span: Span) -> (SlotId, Ident) {
        let slot = self.slot(span, quote!(__k::slot()), |name| quote!(__k::callee(#name)));
        origin::note_call(slot.0, span);
        slot
    }

    /// A slot for a function that is named and not called: its twin, and then the function itself.
    pub fn function_slot(&mut self, span: Span) -> (SlotId, Ident) {
        let slot = self.slot(
            span,
            quote!(__k::pair()),
            |name| quote!(__k::function(#name)),
        );
        origin::note_value(slot.0);
        slot
    }

    pub fn operator_slot(&mut self, operator: &str, span: Span) -> (SlotId, Ident) {
        let is_unary = matches!(operator, "Neg" | "Not");
        let value = if is_unary {
            quote!(__k::slot())
        } else {
            quote!(__k::pair())
        };
        let compares = matches!(operator, "PartialEq" | "PartialOrd");
        let operator = format_ident!("{operator}", span = Span::call_site().located_at(span));
        self.slot(span, value, |name| match compares {
            true => {
                quote_spanned!(name.span()=> __k::comparing(__k::op::#operator, #name).required())
            }
            false => quote!(__k::operator(__k::op::#operator, #name)),
        })
    }

    /// A slot for a value that the host works out.
    pub fn constant_slot(&mut self, value: &dyn ToTokens) -> (SlotId, Ident) {
        self.host_slot(value, quote!(&(#value)), "constant")
    }

    fn host_slot(
        &mut self,
        value: &dyn ToTokens,
        held: TokenStream,
        reader: &str,
    ) -> (SlotId, Ident) {
        // The call has the value's span, so that the reader knows where the author wrote it.
        let (encoder, reader) = (quote!(__encoder), Ident::new(reader, value.span()));
        let reader = |name: &Ident| match reader == "Named" {
            true => quote_spanned!(value.span()=> __k::Named(#name).read(#encoder)),
            false => quote_spanned!(value.span()=> __k::#reader(#name, #encoder)),
        };
        let slot = self.slot(value.span(), held, reader);
        // It has its value, which the reader needs.
        let declared = self
            .unplaced
            .pop()
            .map(|(name, value)| quote!(let #name = #value;));
        self.declarations.extend(declared);
        slot
    }

    /// A slot for the number in a `#[bound]` or a `#[budget]`.
    pub fn count_slot(&mut self, count: &syn::Expr) -> SlotId {
        self.constant_slot(&quote_spanned!(count.span()=> const { #count }))
            .0
    }

    pub fn constant(&mut self, value: &dyn ToTokens) -> Translated {
        self.host_constant(value, "constant")
    }

    /// A name that may be a struct's or a variant's, and so a function.
    pub fn named(&mut self, path: &dyn ToTokens) -> Translated {
        self.host_constant(path, "Named")
    }

    fn host_constant(&mut self, value: &dyn ToTokens, reader: &str) -> Translated {
        let (slot, name) = self.host_slot(value, quote!(&(#value)), reader);
        let span = name.span();
        (
            node(ExprKind::Constant(slot), value.span()),
            // The binding keeps the type that the context expects, such as a slice, out of the call.
            quote_spanned!(span=> ({ let __value = __k::get(#name); __value })),
        )
    }

    /// `T::default()`, which is not made until its size is known.
    pub fn default_value(&mut self, value: &dyn ToTokens) -> Translated {
        let (slot, name) = self.host_slot(value, quote!(__k::maker(|| #value)), "default");
        (
            node(ExprKind::Constant(slot), value.span()),
            quote!(({ let __value = __k::made(#name); __value })),
        )
    }

    /// Gives a value that comes from several branches a type slot, unless it is not used.
    pub fn join(&mut self, usage: Use, probe: TokenStream) -> (Option<SlotId>, TokenStream) {
        if usage == Use::Statement {
            return (None, probe);
        }
        let (slot, name) = self.maybe_type_slot();
        (Some(slot), quote!(__k::see(#name, #probe)))
    }

    pub fn declare(&mut self, name: &Ident, mutable: bool) -> Result<LocalId> {
        if self.lent.iter().any(|lent| is_same(lent, name)) {
            let message =
                format!("`{name}` is lent to this script on each frame: choose another name");
            return Err(Error::new(name.span(), message));
        }
        let id = LocalId(self.locals.len() as u32);
        self.locals.push(Local {
            name: name.to_string(),
            mutable,
        });
        self.scope.push((name.clone(), id));
        Ok(id)
    }

    pub fn held_by(&self, name: &Ident) -> Option<Held> {
        let (_, local) = self.scope.iter().rfind(|(it, _)| is_same(it, name))?;
        self.held.get(&local.0).cloned()
    }

    /// Finds a local, and notes it as a capture of each closure that it is outside.
    pub fn find(&mut self, name: &Ident) -> Option<LocalId> {
        let at = self.scope.iter().rposition(|(it, _)| is_same(it, name))?;
        let (found, id) = (&self.scope[at].0, self.scope[at].1);
        // Hygiene has more rules than `is_same`, so rustc confirms each namesake that is passed over.
        for (passed, _) in self.scope[at + 1..]
            .iter()
            .filter(|it| it.0.unraw() == name.unraw())
        {
            let check = quote!(const _: fn(u8, ()) -> u8 = |#found, #passed| #name;);
            self.items.push(check);
        }
        for closure in &mut self.closures {
            if id.0 < closure.first_local && !closure.used.contains(&id) {
                closure.used.push(id);
            }
        }
        Some(id)
    }

    /// Has rustc confirm that no item at the top of a body hides one of the locals so far.
    pub fn check_parameters(&mut self, body: &syn::Block) -> Result<()> {
        let mut imports = Vec::new();
        for statement in &body.stmts {
            let name = match statement {
                syn::Stmt::Item(syn::Item::Const(item)) => &item.ident,
                syn::Stmt::Item(syn::Item::Static(item)) => &item.ident,
                syn::Stmt::Item(syn::Item::Fn(item)) => &item.sig.ident,
                syn::Stmt::Item(syn::Item::Use(item)) => {
                    imports.push(item);
                    continue;
                }
                _ => continue,
            };
            if self.scope.iter().any(|it| it.0.unraw() == name.unraw()) {
                return Err(Error::new(
                    name.span(),
                    "this hides a parameter: rename one",
                ));
            }
        }
        if !imports.is_empty() {
            let names: Vec<_> = self.scope.iter().map(|it| &it.0).collect();
            self.items.push(quote! {
                const _: () = {
                    struct ParameterThatNoUseHides;
                    fn check(#(#names: ParameterThatNoUseHides),*) {
                        #(#imports)*
                        #(let _: ParameterThatNoUseHides = #names;)*
                    }
                };
            });
        }
        Ok(())
    }

    /// Runs `translate`, then forgets the locals that it declared.
    pub fn scoped<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.scope.len();
        let result = translate(self);
        self.scope.truncate(depth);
        result
    }

    /// Declares a parameter, and gives the name of its type's slot too.
    pub fn parameter(&mut self, pattern: &syn::Pat, is_lent: bool) -> Result<(Parameter, Ident)> {
        if super::variants::has_cases(pattern) {
            let message =
                "a parameter in cart code has no `|`: name it, and take it apart with `let`";
            return Err(Error::new_spanned(pattern, message));
        }
        let tree = self.pattern(pattern)?;
        match (&tree.kind, self.scope.last()) {
            (PatternKind::Anything, _) => {}
            _ if !is_lent => {}
            (
                PatternKind::Bind {
                    local,
                    by_reference: None,
                    also: None,
                },
                Some((name, _)),
            ) if !self.locals[local.0 as usize].mutable => {
                self.lent.push(name.clone());
            }
            _ => {
                let message = "a script is lent this anew on each frame: give it a plain name";
                return Err(Error::new_spanned(pattern, message));
            }
        }
        let (slot, name) = self.maybe_type_slot();
        Ok(((tree, slot), name))
    }
}

//! Expressions: the dispatch, and those that name or build a value.

use super::screen;
use super::translator::{Translated, Translator, Use, node, self_name};
use crate::names::{self, is_capitalised, is_constant, last};
use proc_macro2::{Delimiter, Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Expr, Result};
use vblank_tree::{ExprKind, LocalId};

impl Translator {
    /// Translates a part of a larger expression. Its probe is safe to put anywhere.
    pub fn operand(&mut self, expr: &Expr) -> Result<(Box<vblank_tree::Expr>, TokenStream)> {
        let (tree, probe) = self.expression(expr, Use::Value)?;
        Ok((Box::new(tree), quote!((#probe))))
    }

    /// Translates a part that is neither moved nor copied, if it names a place.
    pub fn place(&mut self, expr: &Expr) -> Result<(Box<vblank_tree::Expr>, TokenStream)> {
        let (tree, probe) = self.expression(expr, Use::InPlace)?;
        Ok((Box::new(tree), quote!((#probe))))
    }

    /// How a closure captures a `mut` local from outside it can depend on whether it is `Copy`.
    fn ask_if_captured(&mut self, (tree, probe): Translated, usage: Use, span: Span) -> Translated {
        let mut root = &tree.kind;
        while let ExprKind::Field(base, _) = root {
            root = &base.kind;
        }
        let first_local = self
            .closures
            .last()
            .map_or(0, |closure| closure.first_local);
        let is_outer =
            |local: &LocalId| local.0 < first_local && self.locals[local.0 as usize].mutable;
        if usage == Use::InPlace || !matches!(root, ExprKind::Local(local) if is_outer(local)) {
            return (tree, probe);
        }
        let (is_copy, slot) = self.copy_slot();
        (
            node(ExprKind::Captured(Box::new(tree), is_copy), span),
            quote!((*__k::left_place(#slot, &#probe))),
        )
    }

    pub fn operands<'a>(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
    ) -> Result<(Vec<vblank_tree::Expr>, Vec<TokenStream>)> {
        exprs
            .into_iter()
            .map(|expr| self.expression(expr, Use::Value))
            .collect()
    }

    pub fn expression(&mut self, expr: &Expr, usage: Use) -> Result<Translated> {
        use Expr::{Block, Closure, Group, If, Match, Paren, Reference, Tuple};
        let outer = self.in_call;
        self.in_call |= !matches!(
            expr,
            Block(_)
                | Closure(_)
                | Group(_)
                | If(_)
                | Match(_)
                | Paren(_)
                | Reference(_)
                | Tuple(_)
        );
        let translated = self.by_kind(expr, usage);
        self.in_call = outer;
        translated
    }

    fn by_kind(&mut self, expr: &Expr, usage: Use) -> Result<Translated> {
        if super::calls::runs_on_host(expr) && !self.calls_local(expr) {
            return Ok(self.host_value(expr));
        }
        if let Some(value) = crate::widths::on_console(expr) {
            return Ok(self.constant(&value));
        }
        let refuse = |message: &str| Err(Error::new_spanned(expr, message));
        match expr {
            Expr::Paren(inner) => self.expression(&inner.expr, usage),
            Expr::Group(inner) => self.expression(&inner.expr, usage),
            Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Float(_),
                ..
            }) => refuse(screen::FLOAT),
            Expr::Lit(literal) => Ok(self.constant(literal)),
            Expr::Path(path) => self
                .path(path)
                .map(|named| self.ask_if_captured(named, usage, path.span())),
            Expr::Field(field) => {
                let ((base, probe), member) = (self.place(&field.base)?, &field.member);
                let kind = ExprKind::Field(base, names::member(member));
                Ok(self.ask_if_captured(
                    (node(kind, member.span()), quote!(#probe.#member)),
                    usage,
                    member.span(),
                ))
            }
            Expr::Reference(borrow) => {
                if let (None, Expr::Array(array)) = (borrow.mutability, &*borrow.expr) {
                    return self.borrowed_array(array, borrow.and_token.span);
                }
                let ((place, probe), mutable) = (self.place(&borrow.expr)?, borrow.mutability);
                let kind = ExprKind::Borrow(place, mutable.is_some());
                Ok((node(kind, borrow.and_token.span), quote!(&#mutable #probe)))
            }
            Expr::Tuple(tuple) => {
                let (fields, probes) = self.operands(&tuple.elems)?;
                Ok(self.construct(
                    None,
                    numbered(fields),
                    None,
                    quote!((#(#probes,)*)),
                    tuple.span(),
                ))
            }
            Expr::Struct(item) => self.struct_literal(item),
            Expr::Range(range) => self.range(range),
            Expr::Array(array) => {
                let ((elements, probes), (ty, slot)) =
                    (self.operands(&array.elems)?, self.type_slot(array.span()));
                Ok((
                    node(ExprKind::Array(elements, ty), array.span()),
                    quote!(__k::see(#slot, [#(#probes),*])),
                ))
            }
            Expr::Repeat(repeat) => {
                let ((element, probe), (ty, slot)) =
                    (self.operand(&repeat.expr)?, self.type_slot(repeat.span()));
                let length = &repeat.len;
                // A constant need not be `Copy`, but its probe is no constant.
                let array = match element.kind {
                    ExprKind::Constant(_) => quote!(__k::repeated(#probe, [(); #length])),
                    _ => quote!([#probe; #length]),
                };
                Ok((
                    node(ExprKind::Repeat(element, ty), repeat.span()),
                    quote!(__k::see(#slot, #array)),
                ))
            }
            Expr::Index(index) => self.index(index),
            Expr::Unary(unary) => self.unary(unary),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Assign(assign) => self.assign(assign, usage),
            Expr::Cast(cast) => self.cast(cast),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Closure(closure) => self.closure(closure),
            Expr::Await(wait) => self.wait(wait),
            Expr::Macro(call) => self.macro_call(&call.mac, usage),
            Expr::Unsafe(_) => refuse(
                "cart code is safe Rust, and has no `static mut`: keep state in the game's root",
            ),
            Expr::Async(_) => {
                refuse("cart code has no `async` blocks: use an `async fn` or an `async` closure")
            }
            _ => self.control(expr, usage),
        }
    }

    fn borrowed_array(&mut self, array: &syn::ExprArray, span: Span) -> Result<Translated> {
        let ((elements, probes), (ty, slot)) =
            (self.operands(&array.elems)?, self.type_slot(array.span()));
        let (count, array) = (
            probes.len(),
            node(ExprKind::Array(elements, ty), array.span()),
        );
        Ok((
            node(ExprKind::Borrow(Box::new(array), false), span),
            quote!(__k::listed::<#count, _, _>(#slot, &[#(#probes),*])),
        ))
    }

    fn path(&mut self, path: &syn::ExprPath) -> Result<Translated> {
        let name = match path.path.get_ident().filter(|_| path.qself.is_none()) {
            Some(name) if name == "self" => Some(self_name(name.span())),
            name => name.cloned(),
        };
        if let Some(local) = name.as_ref().and_then(|name| self.find(name)) {
            return Ok((node(ExprKind::Local(local), path.span()), quote!(#name)));
        }
        // A conversion has no twin to name, but can be called.
        let names = Vec::from_iter(path.path.segments.iter().map(|it| &it.ident));
        if matches!(names[..], [owner, name] if names::is_primitive(owner) && name == "from") {
            return self.closure(&syn::parse_quote_spanned!(path.span()=> |__from| #path(__from)));
        }
        let twin = super::calls::twin_path(path)?;
        match last(&path.path) {
            name if is_constant(name) && name.to_string().len() > 1 => {
                return Ok(self.constant(path));
            }
            name if is_capitalised(name) => return Ok(self.named(path)),
            _ => {}
        }
        let (callee, slot) = self.function_slot(path.span());
        Ok((
            node(ExprKind::Function(callee), path.span()),
            // The tuple keeps a pointer that the context expects out of the call.
            quote!((__k::paired(#slot, #twin, #path),).0),
        ))
    }

    pub fn construct(
        &mut self,
        path: Option<(&syn::Path, Delimiter)>,
        fields: Vec<(String, vblank_tree::Expr)>,
        rest: Option<Box<vblank_tree::Expr>>,
        probe: TokenStream,
        span: Span,
    ) -> Translated {
        // A tuple may hold closures and iterators.
        let is_tuple = path.is_none() && fields.first().is_some_and(|it| it.0 == "0");
        let (ty, slot) = if is_tuple {
            self.maybe_type_slot()
        } else {
            self.type_slot(span)
        };
        let name = path.map_or_else(String::new, |(path, brackets)| {
            self.check_constructor(path, brackets, &slot);
            last(path).unraw().to_string()
        });
        (
            node(
                ExprKind::Construct {
                    ty,
                    name,
                    fields,
                    rest,
                },
                span,
            ),
            quote!(__k::see(#slot, #probe)),
        )
    }

    fn struct_literal(&mut self, item: &syn::ExprStruct) -> Result<Translated> {
        let (values, probes) = self.operands(item.fields.iter().map(|field| &field.expr))?;
        let members: Vec<_> = item.fields.iter().map(|field| &field.member).collect();
        let fields = members
            .iter()
            .map(|member| names::member(member))
            .zip(values)
            .collect();
        let (rest, rest_probe) = item
            .rest
            .as_ref()
            .map(|rest| self.operand(rest))
            .transpose()?
            .unzip();
        let (path, dots) = (&item.path, item.dot2_token);
        let probe = quote!(#path { #(#members: #probes,)* #dots #rest_probe });
        Ok(self.construct(
            Some((path, Delimiter::Brace)),
            fields,
            rest,
            probe,
            path.span(),
        ))
    }

    fn range(&mut self, range: &syn::ExprRange) -> Result<Translated> {
        let (mut fields, mut probes) = (Vec::new(), Vec::new());
        for (name, end) in [("start", &range.start), ("end", &range.end)] {
            let (tree, probe) = end
                .as_ref()
                .map(|end| self.operand(end))
                .transpose()?
                .unzip();
            fields.extend(tree.map(|tree| (name.to_owned(), *tree)));
            probes.push(probe);
        }
        let (start, limits, end) = (&probes[0], range.limits, &probes[1]);
        Ok(self.construct(
            None,
            fields,
            None,
            quote!(#start #limits #end),
            range.span(),
        ))
    }
}

/// Names values as a tuple's fields are named.
pub fn numbered(values: Vec<vblank_tree::Expr>) -> Vec<(String, vblank_tree::Expr)> {
    (0..)
        .map(|index: usize| index.to_string())
        .zip(values)
        .collect()
}

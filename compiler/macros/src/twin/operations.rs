//! Operators. The probe keeps each as it is, and its slot records both operands' types.

use super::translator::{Translated, Translator, Use, node};
use proc_macro2::Span;
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::{BinOp, Error, Expr, Result, UnOp, parse_quote_spanned};
use vblank_tree::{BinaryOp, ExprKind, UnaryOp};

/// An operator, and whether it assigns.
fn classify(operator: BinOp) -> Option<(BinaryOp, bool)> {
    Some(match operator {
        BinOp::Add(_) => (BinaryOp::Add, false),
        BinOp::Sub(_) => (BinaryOp::Sub, false),
        BinOp::Mul(_) => (BinaryOp::Mul, false),
        BinOp::Div(_) => (BinaryOp::Div, false),
        BinOp::Rem(_) => (BinaryOp::Rem, false),
        BinOp::BitAnd(_) => (BinaryOp::BitAnd, false),
        BinOp::BitOr(_) => (BinaryOp::BitOr, false),
        BinOp::BitXor(_) => (BinaryOp::BitXor, false),
        BinOp::Shl(_) => (BinaryOp::Shl, false),
        BinOp::Shr(_) => (BinaryOp::Shr, false),
        BinOp::Eq(_) => (BinaryOp::Eq, false),
        BinOp::Ne(_) => (BinaryOp::Ne, false),
        BinOp::Lt(_) => (BinaryOp::Lt, false),
        BinOp::Le(_) => (BinaryOp::Le, false),
        BinOp::Gt(_) => (BinaryOp::Gt, false),
        BinOp::Ge(_) => (BinaryOp::Ge, false),
        BinOp::AddAssign(_) => (BinaryOp::Add, true),
        BinOp::SubAssign(_) => (BinaryOp::Sub, true),
        BinOp::MulAssign(_) => (BinaryOp::Mul, true),
        BinOp::DivAssign(_) => (BinaryOp::Div, true),
        BinOp::RemAssign(_) => (BinaryOp::Rem, true),
        BinOp::BitAndAssign(_) => (BinaryOp::BitAnd, true),
        BinOp::BitOrAssign(_) => (BinaryOp::BitOr, true),
        BinOp::BitXorAssign(_) => (BinaryOp::BitXor, true),
        BinOp::ShlAssign(_) => (BinaryOp::Shl, true),
        BinOp::ShrAssign(_) => (BinaryOp::Shr, true),
        _ => return None,
    })
}

fn integer(expr: &Expr) -> Option<&syn::LitInt> {
    match expr {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
            integer(expr)
        }
        Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Int(number),
            ..
        }) => Some(number),
        _ => None,
    }
}

fn is_untyped_integer(expr: &Expr) -> bool {
    integer(expr).is_some_and(|number| number.suffix().is_empty())
}

/// Where a block ends in an integer with no suffix, or in what may hide one.
fn untyped_tail(expr: &Expr, is_in_block: bool) -> Option<Span> {
    let of_macro = |call: &syn::Macro| {
        let name = crate::names::last(&call.path).to_string();
        (name != "cfg" && !crate::conditions::is_expanded(&name)).then(|| call.span())
    };
    match expr {
        Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Int(number),
            ..
        }) => (is_in_block && number.suffix().is_empty()).then(|| number.span()),
        Expr::Macro(call) => of_macro(&call.mac),
        Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => untyped_tail(expr, is_in_block),
        Expr::Block(syn::ExprBlock { block, .. })
        | Expr::Const(syn::ExprConst { block, .. })
        | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => match block.stmts.last()? {
            syn::Stmt::Expr(tail, None) => untyped_tail(tail, true),
            syn::Stmt::Macro(tail) => of_macro(&tail.mac),
            _ => None,
        },
        _ => None,
    }
}

/// An integer under `-` and `!`, with the type that a cast of the whole gives it.
fn typed_by_cast(expr: &Expr, ty: &syn::Type) -> Option<Expr> {
    match expr {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
            typed_by_cast(expr, ty)
        }
        Expr::Unary(syn::ExprUnary {
            op, expr: inner, ..
        }) => match op {
            UnOp::Neg(_) if is_untyped_integer(inner) => {
                Some(parse_quote_spanned!(expr.span()=> #expr as #ty))
            }
            UnOp::Neg(_) | UnOp::Not(_) => {
                typed_by_cast(inner, ty).map(|inner| parse_quote_spanned!(op.span()=> #op(#inner)))
            }
            _ => None,
        },
        _ => is_untyped_integer(expr).then(|| parse_quote_spanned!(expr.span()=> #expr as #ty)),
    }
}

impl Translator {
    pub fn unary(&mut self, unary: &syn::ExprUnary) -> Result<Translated> {
        let (token, span) = (unary.op, unary.op.span());
        let operator = match token {
            UnOp::Neg(_) if integer(&unary.expr).is_some() => return Ok(self.constant(unary)),
            UnOp::Neg(_) => UnaryOp::Neg,
            UnOp::Not(_) => UnaryOp::Not,
            _ => {
                let (reference, probe) = self.place(&unary.expr)?;
                return Ok((
                    node(ExprKind::Dereference(reference), span),
                    quote!(*#probe),
                ));
            }
        };
        let (operand, probe) = self.operand(&unary.expr)?;
        let (body, slot) = self.operator_slot(&format!("{operator:?}"), span);
        Ok((
            node(ExprKind::Unary(operator, operand, body), span),
            // The tuple keeps the result's expected type from the operand, which may be a reference.
            quote!(#token (__k::see(#slot, #probe),).0),
        ))
    }

    pub fn binary(&mut self, binary: &syn::ExprBinary) -> Result<Translated> {
        let (token, span) = (binary.op, binary.op.span());
        let Some((operator, assigns)) = classify(token) else {
            // A `let` in a chain must not be in brackets.
            let (left, left_probe) = self.condition(&binary.left)?;
            let (right, right_probe) = self.condition(&binary.right)?;
            let make = if let BinOp::And(_) = token {
                ExprKind::And
            } else {
                ExprKind::Or
            };
            return Ok((
                node(make(left, right), span),
                quote!(#left_probe #token #right_probe),
            ));
        };
        let (left, a) = if assigns || operator.compares() {
            self.place(&binary.left)
        } else {
            self.operand(&binary.left)
        }?;
        let (right, b) = self.operand(&binary.right)?;
        let name = match operator {
            BinaryOp::Eq | BinaryOp::Ne => "PartialEq".to_owned(),
            _ if operator.compares() => "PartialOrd".to_owned(),
            _ if assigns => format!("{operator:?}Assign"),
            _ => format!("{operator:?}"),
        };
        let (body, slot) = self.operator_slot(&name, span);
        let probe = if operator.compares() {
            quote!(*__k::left_place(#slot, &#a) #token *__k::right_place(#slot, &#b))
        } else if assigns {
            quote!(*__k::left_place(#slot, &#a) #token __k::right(#slot, #b))
        } else {
            quote!(__k::see(#slot, #a) #token __k::right(#slot, #b))
        };
        if !assigns {
            return Ok((
                node(ExprKind::Binary(operator, left, right, body), span),
                probe,
            ));
        }
        let are_scalars = (!matches!(*binary.right, Expr::Lit(_)))
            .then(|| self.read(quote!(#slot.are_scalars())));
        let kind = ExprKind::Update {
            op: operator,
            place: left,
            value: right,
            body,
            are_scalars,
        };
        Ok((node(kind, span), probe))
    }

    pub fn index(&mut self, index: &syn::ExprIndex) -> Result<Translated> {
        let span = index.bracket_token.span.open();
        let ((base, a), (position, b)) = (self.place(&index.expr)?, self.operand(&index.index)?);
        let (shared, slot) = self.operator_slot("Index", span);
        let unique = self.read(quote!(#slot.maybe_index_mut()));
        let is_built_in = (!matches!(*index.index, Expr::Lit(_) | Expr::Path(_)))
            .then(|| self.read(quote!(#slot.is_built_in_index())));
        let probe = quote!((*__k::left_place(#slot, &#a))[__k::right(#slot, #b)]);
        Ok((
            node(
                ExprKind::Index(base, position, [shared, unique], is_built_in),
                span,
            ),
            probe,
        ))
    }

    pub fn assign(&mut self, assign: &syn::ExprAssign, usage: Use) -> Result<Translated> {
        let (value, span) = (&assign.right, assign.eq_token.span);
        let rewritten: Expr = match &*assign.left {
            Expr::Infer(_) => parse_quote_spanned!(span=> { let _ = #value; }),
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                let mut bare = assign.clone();
                bare.left.clone_from(expr);
                Expr::Assign(bare)
            }
            Expr::Tuple(tuple) => {
                let depth = self.scope.len();
                let (mut parts, mut assignments) = (Vec::new(), Vec::new());
                for (at, place) in tuple.elems.iter().enumerate() {
                    if let Expr::Range(_) = place {
                        parts.push(quote!(..));
                    } else {
                        let name = format_ident!("__part{depth}_{at}");
                        assignments.push(quote::quote_spanned!(span=> #place = #name;));
                        parts.push(quote!(#name));
                    }
                }
                parse_quote_spanned!(span=> { let (#(#parts,)*) = #value; #(#assignments)* })
            }
            Expr::Array(_) | Expr::Struct(_) | Expr::Call(_) => {
                let message =
                    "cart code assigns to a place or a tuple of places: take this apart with `let`";
                return Err(Error::new_spanned(&assign.left, message));
            }
            place => {
                let ((place, a), (value, b)) =
                    (self.place(place)?, self.expression(value, Use::Value)?);
                return Ok((
                    node(ExprKind::Assign(place, Box::new(value)), span),
                    quote!(#a = #b),
                ));
            }
        };
        self.expression(&rewritten, usage)
    }

    pub fn cast(&mut self, cast: &syn::ExprCast) -> Result<Translated> {
        // The cast gives such a literal its type, which a probe would hide.
        match typed_by_cast(&cast.expr, &cast.ty) {
            Some(Expr::Cast(_)) => return Ok(self.constant(cast)),
            Some(typed) => return self.expression(&typed, Use::Value),
            None => {}
        }
        let may_be_number = !matches!(*cast.ty, syn::Type::Reference(_));
        if let Some(span) = untyped_tail(&cast.expr, false).filter(|_| may_be_number) {
            let message = "the cast gives this number its type from outside its block: write the type, \
                           as in `1_u8`, or put the cast inside a `const { }` with it";
            return Err(Error::new(span, message));
        }
        let ((value, probe), target) = (self.operand(&cast.expr)?, &cast.ty);
        let (ty, slot) = self.type_slot(target.span());
        Ok((
            node(ExprKind::Cast(value, ty), cast.as_token.span),
            quote!(__k::see(#slot, #probe as #target)),
        ))
    }
}

//! Blocks, branches and loops.

use super::translator::{Label, Translated, Translator, Use, node};
use super::variants::{has_cases, refutable};
use crate::literals::Held;
use crate::names::{is_same, last};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Error, Expr, Result, Stmt};
use vblank_tree::{Arm, Block, ExprKind, LabelId, Loop, LoopKind, PatternKind, Statement};

type Boxed = (Box<vblank_tree::Expr>, TokenStream);

impl Translator {
    pub fn control(&mut self, expr: &Expr, usage: Use) -> Result<Translated> {
        // These give a value, even where a place would do.
        let usage = if usage == Use::InPlace {
            Use::Value
        } else {
            usage
        };
        match expr {
            Expr::Block(syn::ExprBlock {
                label: None, block, ..
            }) => self.block_expression(block, usage),
            Expr::Block(syn::ExprBlock { label, block, .. }) => {
                let id = self.open_label(label.as_ref(), false);
                let (tree, probe) = self.block(block, usage)?;
                self.labels.pop();
                let (ty, probe) = self.join(usage, quote!(#label #probe));
                Ok((node(ExprKind::Labelled(id, tree, ty), expr.span()), probe))
            }
            Expr::If(branch) => self.branch(branch, usage),
            Expr::Match(choice) => self.choice(choice, usage),
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => {
                self.scoped(|this| this.repetition(expr, usage))
            }
            Expr::Break(syn::ExprBreak {
                label, expr: value, ..
            }) => {
                let (id, (value, probe)) = (
                    self.target(label.as_ref(), expr.span())?,
                    self.optional(value)?,
                );
                Ok((
                    node(ExprKind::Break(id, value), expr.span()),
                    quote!(break #label #probe),
                ))
            }
            Expr::Continue(syn::ExprContinue { label, .. }) => {
                let id = self.target(label.as_ref(), expr.span())?;
                Ok((
                    node(ExprKind::Continue(id), expr.span()),
                    quote!(continue #label),
                ))
            }
            Expr::Return(syn::ExprReturn { expr: value, .. }) => {
                let (value, probe) = self.optional(value)?;
                Ok((
                    node(ExprKind::Return(value), expr.span()),
                    quote!(return #probe),
                ))
            }
            Expr::Try(attempt) => {
                let (option, probe) = self.operand(&attempt.expr)?;
                Ok((
                    node(ExprKind::Try(option), attempt.question_token.span),
                    quote!(#probe?),
                ))
            }
            _ => Err(Error::new_spanned(
                expr,
                "cart code cannot have this expression: see docs/language.md",
            )),
        }
    }

    fn optional(
        &mut self,
        value: &Option<Box<Expr>>,
    ) -> Result<(Option<Box<vblank_tree::Expr>>, Option<TokenStream>)> {
        Ok(value
            .as_ref()
            .map(|value| self.operand(value))
            .transpose()?
            .unzip())
    }

    pub fn block_expression(&mut self, block: &syn::Block, usage: Use) -> Result<Translated> {
        let (tree, probe) = self.block(block, usage)?;
        Ok((
            node(ExprKind::Block(tree), block.brace_token.span.close()),
            probe,
        ))
    }

    fn block(&mut self, block: &syn::Block, usage: Use) -> Result<(Block, TokenStream)> {
        self.depth += 1;
        let (mut tree, mut probes) = (
            Block {
                statements: Vec::new(),
                tail: None,
            },
            Vec::new(),
        );
        let mut slots = Vec::new();
        self.scoped(|this| {
            for (index, statement) in block.stmts.iter().enumerate() {
                let (is_last, first) = (index + 1 == block.stmts.len(), this.unplaced.len());
                match this.bounded(statement, is_last.then_some(usage), &mut tree) {
                    Ok(probe) => probes.push(probe),
                    Err(refusal) => super::screen::add(&mut this.refusals, refusal),
                }
                slots.push(first..this.unplaced.len());
            }
        });
        self.depth -= 1;
        let openings = self.batch(&slots);
        Ok((tree, quote!({ #(#openings #probes)* })))
    }

    /// A statement, with any `#[bound]` on it.
    fn bounded(
        &mut self,
        statement: &Stmt,
        tail: Option<Use>,
        block: &mut Block,
    ) -> Result<TokenStream> {
        let Some(bound) = crate::stated::of(statement) else {
            return self.statement(statement, tail, block);
        };
        let slot = self.count_slot(&bound.parse_args()?);
        let probe = self.statement(statement, tail, block)?;
        let value = match (block.tail.as_deref_mut(), block.statements.last_mut()) {
            (Some(value), _)
            | (
                _,
                Some(
                    Statement::Do(value)
                    | Statement::Let {
                        value: Some(value), ..
                    },
                ),
            ) => value,
            _ => {
                return Err(Error::new_spanned(
                    bound,
                    "this statement runs no loop: remove the `#[bound]`",
                ));
            }
        };
        bound_loops_in(value, slot);
        Ok(probe)
    }

    /// `tail` is how the block's value is used, if this statement may give it.
    fn statement(
        &mut self,
        statement: &Stmt,
        tail: Option<Use>,
        block: &mut Block,
    ) -> Result<TokenStream> {
        let call;
        let (expr, semicolon) = match statement {
            Stmt::Local(local) => return self.binding(local, block),
            Stmt::Item(
                item @ (syn::Item::Const(_)
                | syn::Item::Static(_)
                | syn::Item::Use(_)
                | syn::Item::Fn(_)),
            ) => {
                if self.depth > 1 {
                    return Err(Error::new_spanned(
                        item,
                        "move this out of the block, to the top of its function",
                    ));
                }
                let is_unmarked = matches!(item, syn::Item::Fn(it) if !it.attrs.iter().any(|it| last(it.path()) == "cart"));
                let mark = is_unmarked.then(|| quote!(#[::vblank_kit::cart]));
                self.items.push(quote!(#mark #item));
                return Ok(TokenStream::new());
            }
            Stmt::Item(item) => {
                return Err(Error::new_spanned(
                    item,
                    "move this out of the cart function",
                ));
            }
            Stmt::Expr(Expr::Verbatim(nothing), _) if nothing.is_empty() => {
                return Ok(TokenStream::new());
            }
            Stmt::Expr(expr, semicolon) => (expr, semicolon),
            Stmt::Macro(statement) => {
                call = Expr::Macro(syn::ExprMacro {
                    attrs: statement.attrs.clone(),
                    mac: statement.mac.clone(),
                });
                (&call, &statement.semi_token)
            }
        };
        if let (Some(usage), None) = (tail, semicolon) {
            let (tree, probe) = self.expression(expr, usage)?;
            block.tail = Some(Box::new(tree));
            return Ok(quote!((#probe)));
        }
        let (tree, probe) = self.expression(expr, Use::Statement)?;
        block.statements.push(Statement::Do(tree));
        Ok(quote!((#probe);))
    }

    fn binding(&mut self, local: &syn::Local, block: &mut Block) -> Result<TokenStream> {
        let (pattern, written) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
            pattern => (pattern, None),
        };
        let init = local.init.as_ref();
        let in_call = std::mem::take(&mut self.in_call);
        let (value, probe) = init
            .map(|init| self.expression(&init.expr, Use::Value))
            .transpose()?
            .unzip();
        self.in_call = in_call;
        let otherwise = init.and_then(|init| init.diverge.as_ref());
        let otherwise = otherwise.map(|(_, block)| self.expression(block, Use::Statement));
        let (otherwise, otherwise_probe) = otherwise.transpose()?.unzip();
        let (ty, probe) = match (probe, written) {
            (Some(probe), None) => (None, quote!((#probe))),
            (probe, written) => {
                let (ty, slot) = self.maybe_type_slot();
                let written = written.map_or(quote!(_), |ty| quote!(#ty));
                let probe = probe.unwrap_or(quote!(__k::any()));
                (Some(ty), quote!(__k::see::<#written, ()>(#slot, #probe)))
            }
        };
        let held = init.map(|init| Held::of(&init.expr, &|name| self.held_by(name)));
        let tree = self.pattern(pattern)?;
        if let PatternKind::Bind { local, .. } = tree.kind
            && !self.locals[local.0 as usize].mutable
        {
            self.held.extend(held.map(|held| (local.0, held)));
        }
        block.statements.push(Statement::Let {
            pattern: tree,
            ty,
            value,
            otherwise: otherwise.map(Box::new),
        });
        let probe = self.check_patterns([pattern], probe);
        let pattern = match otherwise_probe.is_some() || has_cases(pattern) {
            true => refutable(pattern),
            false => pattern.clone(),
        };
        let otherwise = otherwise_probe.into_iter();
        Ok(quote!(let #pattern = #probe #(else #otherwise)*;))
    }

    /// A condition, in which `let` may bind names for what follows.
    pub fn condition(&mut self, expr: &Expr) -> Result<Boxed> {
        match expr {
            Expr::Let(test) => {
                let ((value, probe), pattern) = (self.operand(&test.expr)?, &test.pat);
                let kind = ExprKind::Matches(self.pattern(pattern)?, value);
                let (probe, pattern) =
                    (self.check_patterns([&**pattern], probe), refutable(pattern));
                Ok((
                    Box::new(node(kind, test.let_token.span)),
                    quote!(let #pattern = #probe),
                ))
            }
            Expr::Binary(
                chain @ syn::ExprBinary {
                    op: syn::BinOp::And(_),
                    ..
                },
            ) => self
                .binary(chain)
                .map(|(tree, probe)| (Box::new(tree), probe)),
            _ => self.operand(expr),
        }
    }

    fn branch(&mut self, branch: &syn::ExprIf, usage: Use) -> Result<Translated> {
        let usage = if branch.else_branch.is_none() {
            Use::Statement
        } else {
            usage
        };
        let ((condition, test), (then, then_probe)) = self.scoped(|this| {
            Ok::<_, Error>((
                this.condition(&branch.cond)?,
                this.block_expression(&branch.then_branch, usage)?,
            ))
        })?;
        let otherwise = branch
            .else_branch
            .as_ref()
            .map(|(_, block)| self.expression(block, usage));
        let (otherwise, otherwise_probe) = otherwise.transpose()?.unzip();
        let otherwise_probe = otherwise_probe.into_iter();
        let (ty, probe) = self.join(
            usage,
            quote!(if #test #then_probe #(else { #otherwise_probe })*),
        );
        let kind = ExprKind::If(condition, Box::new(then), otherwise.map(Box::new), ty);
        Ok((node(kind, branch.if_token.span), probe))
    }

    fn choice(&mut self, choice: &syn::ExprMatch, usage: Use) -> Result<Translated> {
        let (subject, subject_probe) = self.operand(&choice.expr)?;
        let patterns = choice.arms.iter().map(|arm| &arm.pat);
        let subject_probe = self.check_patterns(patterns, subject_probe);
        let (mut arms, mut probes, mut slots) = (Vec::new(), Vec::new(), Vec::new());
        for arm in &choice.arms {
            self.scoped(|this| {
                let (pattern, written) = (this.pattern(&arm.pat)?, refutable(&arm.pat));
                let (guard, test) = arm
                    .guard
                    .as_ref()
                    .map(|(_, test)| this.condition(test))
                    .transpose()?
                    .unzip();
                let first = this.unplaced.len();
                let ((body, probe), test) = (this.expression(&arm.body, usage)?, test.into_iter());
                slots.push(first..this.unplaced.len());
                arms.push(Arm {
                    pattern,
                    guard: guard.map(|guard| *guard),
                    body,
                });
                probes.push((quote!(#written #(if #test)*), probe));
                Ok::<_, Error>(())
            })?;
        }
        let probes = probes.into_iter().zip(self.batch(&slots));
        let probes = probes.map(|((head, body), opening)| quote!(#head => { #opening (#body) }));
        let (ty, probe) = self.join(usage, quote!(match #subject_probe { #(#probes)* }));
        Ok((
            node(ExprKind::Match(subject, arms, ty), choice.match_token.span),
            probe,
        ))
    }

    fn repetition(&mut self, expr: &Expr, usage: Use) -> Result<Translated> {
        let (mut id, mut opening) = (None, None);
        let (attributes, label, body, span, mut kind, head) = match expr {
            Expr::While(each) => {
                // The loop's label is in scope in its condition.
                id = Some(self.open_label(each.label.as_ref(), true));
                let (condition, test) = self.condition(&each.cond)?;
                let kind = LoopKind::While(*condition);
                (
                    &each.attrs,
                    &each.label,
                    &each.body,
                    each.while_token.span,
                    kind,
                    quote!(while #test),
                )
            }
            Expr::ForLoop(each) => {
                let ((items, probe), (convert, slot)) =
                    (self.operand(&each.expr)?, self.iterator_slot());
                let kind = LoopKind::For(self.pattern(&each.pat)?, *items, convert);
                let mut pattern = (*each.pat).clone();
                if has_cases(&pattern) {
                    let item = self.check_patterns([&pattern], quote!(__item));
                    let cases =
                        refutable(&std::mem::replace(&mut pattern, syn::parse_quote!(__item)));
                    opening = Some(quote!(let (#cases) = #item;));
                }
                let head = quote!(for #pattern in __k::see(#slot, #probe));
                (
                    &each.attrs,
                    &each.label,
                    &each.body,
                    each.for_token.span,
                    kind,
                    head,
                )
            }
            Expr::Loop(each) => (
                &each.attrs,
                &each.label,
                &each.body,
                each.loop_token.span,
                LoopKind::Forever(None),
                quote!(loop),
            ),
            _ => unreachable!("only loops come here"),
        };
        let bound = attributes.iter().find(|each| each.path().is_ident("bound"));
        let bound = bound
            .map(syn::Attribute::parse_args)
            .transpose()?
            .map(|trips| self.count_slot(&trips));
        let id = id.unwrap_or_else(|| self.open_label(label.as_ref(), true));
        let (body, body_probe) = self.block_expression(body, Use::Statement)?;
        self.labels.pop();
        let mut probe = match opening {
            Some(opening) => quote!(#label #head { #opening #body_probe }),
            None => quote!(#label #head #body_probe),
        };
        if let LoopKind::Forever(ty) = &mut kind {
            (*ty, probe) = self.join(usage, probe);
        }
        Ok((
            node(
                ExprKind::Loop(Box::new(Loop {
                    label: id,
                    kind,
                    body,
                    bound,
                })),
                span,
            ),
            probe,
        ))
    }

    fn open_label(&mut self, label: Option<&syn::Label>, is_loop: bool) -> LabelId {
        let id = LabelId(self.label_count);
        self.label_count += 1;
        self.labels.push(Label {
            id,
            name: label.map(|label| label.name.ident.clone()),
            is_loop,
        });
        id
    }

    fn target(&self, name: Option<&syn::Lifetime>, span: Span) -> Result<LabelId> {
        let fits = |label: &&Label| {
            name.map_or(label.is_loop, |name| {
                label
                    .name
                    .as_ref()
                    .is_some_and(|it| is_same(it, &name.ident))
            })
        };
        let label = self.labels.iter().rev().find(fits);
        label
            .map(|label| label.id)
            .ok_or_else(|| Error::new(span, "there is no such loop here"))
    }
}

/// A place must stay a place, so the bound goes on the values that it is found from.
fn bound_loops_in(value: &mut vblank_tree::Expr, bound: vblank_tree::SlotId) {
    match &mut value.kind {
        ExprKind::Local(_) | ExprKind::Captured(..) => {}
        ExprKind::Field(base, _) | ExprKind::Dereference(base) => bound_loops_in(base, bound),
        ExprKind::Index(base, index, ..) => {
            bound_loops_in(base, bound);
            bound_loops_in(index, bound);
        }
        kind => {
            let kind = std::mem::replace(kind, ExprKind::Fault(String::new()));
            let inner = vblank_tree::Expr { kind, at: value.at };
            value.kind = ExprKind::Bounded(bound, Box::new(inner));
        }
    }
}

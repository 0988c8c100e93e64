//! Patterns. The probe keeps them as they are written.

use super::translator::Translator;
use crate::names::{self, is_capitalised, is_constant, last};
use crate::source::position;
use quote::quote;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Lit, Pat, Result};
use vblank_tree::{Pattern, PatternKind};

impl Translator {
    pub fn pattern(&mut self, pattern: &Pat) -> Result<Pattern> {
        self.pattern_from(pattern, self.scope.len())
    }

    /// `first` is where the whole pattern's names start in the scope: those of `a | b` repeat.
    fn pattern_from(&mut self, pattern: &Pat, first: usize) -> Result<Pattern> {
        let kind = match pattern {
            Pat::Wild(_) => PatternKind::Anything,
            Pat::Paren(inner) => return self.pattern_from(&inner.pat, first),
            Pat::Ident(name) if is_capitalised(&name.ident) => {
                self.path_pattern(&name.ident, pattern)
            }
            // `<Enum as Trait>::Name` is a constant, whatever variants there are.
            Pat::Path(path) if path.qself.is_some() => {
                PatternKind::Constant(self.constant_slot(pattern).0)
            }
            Pat::Path(path) => self.path_pattern(last(&path.path), pattern),
            Pat::Ident(binding) => {
                let by_reference = binding.by_ref.map(|_| binding.mutability.is_some());
                let mutable = binding.mutability.is_some() && by_reference.is_none();
                let local = match self.scope[first..]
                    .iter()
                    .find(|(name, _)| names::is_same(name, &binding.ident))
                {
                    Some((_, local)) => *local,
                    None => self.declare(&binding.ident, mutable)?,
                };
                let also = binding
                    .subpat
                    .as_ref()
                    .map(|(_, also)| self.pattern_from(also, first));
                PatternKind::Bind {
                    local,
                    by_reference,
                    also: also.transpose()?.map(Box::new),
                }
            }
            Pat::Lit(literal) => self.literal(literal)?,
            Pat::Range(range) => {
                let (start, end) = (self.range_end(&range.start)?, self.range_end(&range.end)?);
                PatternKind::Range(
                    start,
                    end,
                    matches!(range.limits, syn::RangeLimits::Closed(_)),
                )
            }
            Pat::Reference(inner) => {
                PatternKind::Reference(Box::new(self.pattern_from(&inner.pat, first)?))
            }
            Pat::Or(or) => {
                let cases = or.cases.iter().map(|case| self.pattern_from(case, first));
                PatternKind::Either(cases.collect::<Result<_>>()?)
            }
            Pat::Struct(item) => {
                let mut fields = Vec::new();
                for field in &item.fields {
                    // rustc's lint lets this one through.
                    if let (None, syn::Member::Named(name)) = (field.colon_token, &field.member)
                        && names::is_capitalised(name)
                    {
                        let message =
                            format!("a local's name is in lower case: write `{name}: value`");
                        return Err(Error::new(name.span(), message));
                    }
                    fields.push((
                        names::member(&field.member),
                        self.pattern_from(&field.pat, first)?,
                    ));
                }
                PatternKind::Named(last(&item.path).unraw().to_string(), fields)
            }
            Pat::TupleStruct(item) => self.ordered(Some(last(&item.path)), &item.elems, first)?,
            Pat::Tuple(tuple) => self.ordered(None, &tuple.elems, first)?,
            Pat::Slice(slice) => self.ordered(None, &slice.elems, first)?,
            _ => {
                let message =
                    "cart code cannot have this pattern: match a part of the value, or index it";
                return Err(Error::new_spanned(pattern, message));
            }
        };
        Ok(Pattern {
            kind,
            at: position(pattern.span()),
        })
    }

    fn path_pattern(&mut self, name: &syn::Ident, whole: &Pat) -> PatternKind {
        if is_constant(name) {
            PatternKind::Constant(self.constant_slot(whole).0)
        } else {
            PatternKind::Ordered {
                name: Some(name.unraw().to_string()),
                parts: Vec::new(),
                gap: None,
                rest: None,
            }
        }
    }

    fn range_end(&mut self, end: &Option<Box<syn::Expr>>) -> Result<Option<Box<Pattern>>> {
        let Some(end) = end else { return Ok(None) };
        let kind = match &**end {
            syn::Expr::Lit(literal) => self.literal(literal)?,
            other => PatternKind::Constant(self.constant_slot(other).0),
        };
        Ok(Some(Box::new(Pattern {
            kind,
            at: position(end.span()),
        })))
    }

    fn ordered<'a>(
        &mut self,
        name: Option<&syn::Ident>,
        elements: impl IntoIterator<Item = &'a Pat>,
        first: usize,
    ) -> Result<PatternKind> {
        let (mut parts, mut gap, mut rest) = (Vec::new(), None, None);
        for element in elements {
            match element {
                Pat::Rest(_) => gap = Some(parts.len()),
                Pat::Ident(
                    binding @ syn::PatIdent {
                        subpat: Some((_, also)),
                        ..
                    },
                ) if matches!(**also, Pat::Rest(_)) => {
                    let name = Pat::Ident(syn::PatIdent {
                        subpat: None,
                        ..binding.clone()
                    });
                    (gap, rest) = (
                        Some(parts.len()),
                        Some(Box::new(self.pattern_from(&name, first)?)),
                    );
                }
                _ => parts.push(self.pattern_from(element, first)?),
            }
        }
        Ok(PatternKind::Ordered {
            name: name.map(|name| name.unraw().to_string()),
            parts,
            gap,
            rest,
        })
    }

    fn literal(&mut self, literal: &syn::ExprLit) -> Result<PatternKind> {
        let number = match &literal.lit {
            // Only a `u64` is too large.
            Lit::Int(number) => match number.base10_parse() {
                Ok(number) => number,
                Err(_) => {
                    return Ok(PatternKind::Constant(
                        self.constant_slot(&quote!(#literal as u64)).0,
                    ));
                }
            },
            Lit::Bool(truth) => truth.value.into(),
            Lit::Byte(byte) => byte.value().into(),
            Lit::Char(letter) => u32::from(letter.value()).into(),
            Lit::Float(_) => return Err(Error::new(literal.span(), super::screen::FLOAT)),
            _ => return Ok(PatternKind::Constant(self.constant_slot(literal).0)),
        };
        Ok(PatternKind::Number(number))
    }
}

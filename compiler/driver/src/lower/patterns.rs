//! Tests a place against a pattern, and binds the pattern's names.

use super::value::{Repr, Val};
use super::{Binding, Flow, Lowerer};
use crate::facts::Fact;
use crate::types::Kind;
use vblank_codegen::ir::{Binary, BlockId, Value};
use vblank_data::Constant;
use vblank_data::operator::Body;
use vblank_tree::{BinaryOp, LocalId, Pattern, PatternKind};

/// A pattern's parts.
pub fn children(pattern: &Pattern) -> Vec<&Pattern> {
    match &pattern.kind {
        PatternKind::Bind { also, .. } => also.as_deref().into_iter().collect(),
        PatternKind::Reference(inner) => vec![inner],
        PatternKind::Either(parts) | PatternKind::Ordered { parts, .. } => parts.iter().collect(),
        PatternKind::Named(_, fields) => fields.iter().map(|(_, field)| field).collect(),
        _ => Vec::new(),
    }
}

/// Whether a pattern or any part of it passes a test.
pub fn has(pattern: &Pattern, test: &impl Fn(&Pattern) -> bool) -> bool {
    test(pattern) || children(pattern).into_iter().any(|child| has(child, test))
}

pub fn borrows_mutably(pattern: &Pattern) -> bool {
    has(pattern, &|part| {
        matches!(
            part.kind,
            PatternKind::Bind {
                by_reference: Some(true),
                ..
            }
        )
    })
}

/// The state of one pattern's match.
pub struct Matching {
    /// Where to go if it fails.
    no: BlockId,
    /// Set once a reference has been looked through: names then bind by reference, mutably or not.
    by_reference: Option<bool>,
    /// Whether the outermost variant or number is known to match.
    is_selected: bool,
    /// Within `a | b`, the names that have a slot, which the other side must share.
    shared: Option<Vec<LocalId>>,
}

impl Matching {
    pub fn new(no: BlockId, is_selected: bool) -> Self {
        Self {
            no,
            by_reference: None,
            is_selected,
            shared: None,
        }
    }
}

impl Lowerer<'_, '_> {
    /// Gives a name to a value that nothing else holds.
    pub(super) fn bind(&mut self, local: LocalId, value: Val) -> Flow<()> {
        let is_mutable = self.frame().definition.tree.locals[local.0 as usize].mutable;
        if is_mutable && matches!(value.repr, Repr::Iterator(_)) {
            let message = "cart code cannot keep an iterator that is part-way through";
            return Err(self.error(
                message,
                "remove `mut`, and use the iterator up in one `for` or one chain of calls",
            ));
        }
        let place = match value.repr {
            Repr::Words(_) | Repr::Constant(_) | Repr::Memory(..) if is_mutable => {
                self.copy_to_stack(&value)
            }
            Repr::Words(_) | Repr::Memory(..) if self.scope().is_script => self.keep(value),
            _ => value,
        };
        let place = if is_mutable {
            place.knowing(Fact::Unknown)
        } else {
            place
        };
        self.frame().set(local, Binding::Place(place));
        Ok(())
    }

    /// A value in a form that outlasts a frame.
    pub(super) fn keep(&mut self, value: Val) -> Val {
        let number = match &value.repr {
            Repr::Words(words) if self.program.types.int(value.ty).is_some() => {
                self.code.known(words[0])
            }
            Repr::Words(_) | Repr::Memory(..) => None,
            _ => return value,
        };
        match number {
            Some(number) => Val {
                repr: Repr::Constant(Constant::Word(number as u32).into()),
                ..value
            },
            None => self.copy_to_stack(&value),
        }
    }

    /// Binds a pattern that cannot fail to a value that nothing else holds.
    pub(super) fn bind_pattern(&mut self, pattern: &'static Pattern, value: Val) -> Flow<()> {
        if let PatternKind::Bind {
            local,
            by_reference: None,
            also: None,
        } = pattern.kind
        {
            return self.bind(local, value);
        }
        let never = self.code.block();
        self.matches(pattern, value, never)
    }

    /// Carries on if a place matches, and else goes to `no`.
    pub(super) fn matches(
        &mut self,
        pattern: &'static Pattern,
        subject: Val,
        no: BlockId,
    ) -> Flow<()> {
        self.match_top(pattern, subject, Matching::new(no, false))
    }

    pub(super) fn match_top(
        &mut self,
        pattern: &'static Pattern,
        subject: Val,
        mut matching: Matching,
    ) -> Flow<()> {
        let subject = if borrows_mutably(pattern) {
            self.writable(subject)
        } else {
            subject
        };
        self.match_part(pattern, subject, &mut matching)
    }

    fn match_part(
        &mut self,
        pattern: &'static Pattern,
        subject: Val,
        matching: &mut Matching,
    ) -> Flow<()> {
        let (no, by_reference) = (matching.no, matching.by_reference);
        let matched = self.at(pattern.at, |this| {
            this.match_kind(pattern, subject, matching)
        });
        (matching.no, matching.by_reference) = (no, by_reference);
        matched
    }

    fn match_kind(
        &mut self,
        pattern: &'static Pattern,
        mut subject: Val,
        matching: &mut Matching,
    ) -> Flow<()> {
        let is_selected = std::mem::take(&mut matching.is_selected);
        match &pattern.kind {
            PatternKind::Anything => return Ok(()),
            PatternKind::Bind {
                local,
                by_reference,
                also,
            } => {
                if let Some(also) = also {
                    self.match_part(also, subject.clone(), matching)?;
                }
                let value = match by_reference.or(matching.by_reference) {
                    Some(mutable) => self.borrow(subject, mutable),
                    None => self.read(subject),
                };
                return self.bind_part(*local, value, matching);
            }
            PatternKind::Reference(inner) => {
                matching.by_reference = None;
                let target = self.dereference(&subject)?;
                return self.match_part(inner, target, matching);
            }
            PatternKind::Either(cases) => {
                let is_outermost = matching.shared.is_none();
                matching.shared.get_or_insert_default();
                let matched = self.either(cases, matching.no, |this, case, no| {
                    matching.no = no;
                    this.match_part(case, subject.clone(), matching)
                });
                matching.shared.take_if(|_| is_outermost);
                return matched;
            }
            _ => {}
        }
        while let Some((_, mutable)) = self.program.types.target(subject.ty) {
            matching.by_reference = Some(mutable && matching.by_reference != Some(false));
            subject = self.dereference(&subject)?;
        }
        match &pattern.kind {
            PatternKind::Named(name, fields) => {
                let variant = self.select_variant(&subject, name, is_selected, matching.no)?;
                fields.iter().try_for_each(|(name, field)| {
                    let index = self.field_index(subject.ty, variant, name)?;
                    let part = self.field(&subject, variant, index);
                    self.match_part(field, part, matching)
                })
            }
            PatternKind::Ordered { parts, gap, .. }
                if self.program.types.element(subject.ty).is_some() =>
            {
                self.match_elements(parts, *gap, &subject, matching)
            }
            PatternKind::Ordered { name, parts, gap } => {
                let variant = self.select_variant(
                    &subject,
                    name.as_deref().unwrap_or_default(),
                    is_selected,
                    matching.no,
                )?;
                let skipped = self.program.types.kind(subject.ty).variants()[variant]
                    .fields
                    .len()
                    - parts.len();
                if gap.is_none() && skipped != 0 {
                    return Err(self.error(
                        "this constant is named as a variant is",
                        "write its name in capitals",
                    ));
                }
                parts.iter().enumerate().try_for_each(|(index, part)| {
                    let index = if gap.is_some_and(|gap| index >= gap) {
                        index + skipped
                    } else {
                        index
                    };
                    let field = self.field(&subject, variant, index);
                    self.match_part(part, field, matching)
                })
            }
            _ if is_selected => Ok(()),
            PatternKind::Range(start, end, inclusive) => {
                let number = self.number(subject)?;
                let below = if *inclusive {
                    BinaryOp::Le
                } else {
                    BinaryOp::Lt
                };
                for (limit, op) in [(start, BinaryOp::Ge), (end, below)] {
                    let Some(limit) = limit else { continue };
                    let limit = self.pattern_word(limit)?;
                    let is_within = self.compare_words(op, number.word, limit, number.int);
                    self.require(is_within, matching.no)?;
                }
                Ok(())
            }
            PatternKind::Constant(slot) => {
                let constant = self.constant(*slot)?;
                let constant = self.follow_references(constant)?;
                let is_equal = self.compare(BinaryOp::Eq, subject, constant, &Body::Builtin)?;
                self.require(is_equal, matching.no)
            }
            _ => {
                let (word, wanted) = (self.word(&subject), self.pattern_word(pattern)?);
                let is_equal = self.code.binary(Binary::Eq, word, wanted);
                self.require(is_equal, matching.no)
            }
        }
    }

    fn pattern_word(&mut self, pattern: &Pattern) -> Flow<Value> {
        match pattern.kind {
            PatternKind::Number(number) => Ok(self.code.number(number)),
            PatternKind::Constant(slot) => self.constant(slot).map(|constant| self.word(&constant)),
            _ => unreachable!("a range ends in a number or a constant"),
        }
    }

    fn bind_part(&mut self, local: LocalId, value: Val, matching: &mut Matching) -> Flow<()> {
        let Some(shared) = &mut matching.shared else {
            return self.bind(local, value);
        };
        if !shared.contains(&local) {
            shared.push(local);
            let place = self.temporary(value.ty);
            self.frame().set(local, Binding::Place(place));
        }
        let place = self.bound_value(&self.frame().get(local).expect("bound above"));
        self.assign(&place, &value);
        Ok(())
    }

    fn select_variant(
        &mut self,
        subject: &Val,
        name: &str,
        is_selected: bool,
        no: BlockId,
    ) -> Flow<usize> {
        let variant = self.variant_index(subject.ty, name)?;
        if let (Kind::Enum(variants, _), false) =
            (&*self.program.types.kind(subject.ty), is_selected)
        {
            let tag = self.tag(subject);
            let is_this = self
                .code
                .with_number(Binary::Eq, tag, variants[variant].tag);
            self.require(is_this, no)?;
        }
        Ok(variant)
    }

    fn match_elements(
        &mut self,
        parts: &'static [Pattern],
        gap: Option<usize>,
        subject: &Val,
        matching: &mut Matching,
    ) -> Flow<()> {
        let (elements, count) = (
            self.elements(subject)?,
            self.code.number(parts.len() as i64),
        );
        let is_long_enough = self.code.binary(
            if gap.is_some() {
                Binary::LeUnsigned
            } else {
                Binary::Eq
            },
            count,
            elements.length,
        );
        self.require(is_long_enough, matching.no)?;
        parts.iter().enumerate().try_for_each(|(index, part)| {
            let index = match gap {
                Some(gap) if index >= gap => self.code.with_number(
                    Binary::Sub,
                    elements.length,
                    (parts.len() - index) as i64,
                ),
                _ => self.code.number(index as i64),
            };
            let element = self.element(&elements, index);
            self.match_part(part, element, matching)
        })
    }
}

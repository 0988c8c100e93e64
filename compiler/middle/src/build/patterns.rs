//! Tests a place against a pattern, and binds the pattern's names.

use super::matches::are_apart;
use super::{Builder, Flow};
use crate::ir::{BlockId, Local, Operation, Place, Target};
use crate::types::{Kind, Ty};
use vblank_data::operator::Body;
use vblank_tree::{BinaryOp, LocalId, Pattern, PatternKind};

/// A pattern's parts, in the order written.
pub fn children(pattern: &Pattern) -> Vec<&Pattern> {
    match &pattern.kind {
        PatternKind::Bind { also, .. } => also.as_deref().into_iter().collect(),
        PatternKind::Reference(inner) => vec![inner],
        PatternKind::Either(parts) => parts.iter().collect(),
        PatternKind::Ordered { parts, rest, .. } => parts.iter().chain(rest.as_deref()).collect(),
        PatternKind::Named(_, fields) => fields.iter().map(|(_, field)| field).collect(),
        _ => Vec::new(),
    }
}

pub fn borrows_mutably(pattern: &Pattern) -> bool {
    matches!(
        pattern.kind,
        PatternKind::Bind {
            by_reference: Some(true),
            ..
        }
    ) || children(pattern).into_iter().any(borrows_mutably)
}

/// For some `a | b` patterns, the one side of each to try.
pub type Sides = Vec<(&'static Pattern, usize)>;

/// The state of one pattern's match.
#[derive(Clone, Copy)]
pub struct Matching<'a> {
    /// Where to go if it fails.
    pub no: BlockId,
    /// Set once a reference has been looked through: names then bind by reference, mutably or not.
    pub by_reference: Option<bool>,
    /// Whether the outermost variant or number is known to match.
    pub is_selected: bool,
    pub sides: &'a [(&'static Pattern, usize)],
}

impl Builder<'_, '_> {
    /// The local of a name. The sides of an `a | b` share it.
    pub(super) fn declare(&mut self, name: LocalId, ty: Ty) -> Local {
        if let Some(&local) = self
            .variables
            .get(&name.0)
            .filter(|local| self.body.locals[local.index()].ty == ty)
        {
            return local;
        }
        let declared = &self.definition.tree.locals[name.0 as usize];
        let local = self.body.add_local(ty, Some(&declared.name));
        self.variables.insert(name.0, local);
        self.mutable.extend(declared.mutable.then_some(local));
        local
    }

    /// Binds a pattern that cannot fail.
    pub(super) fn bind_pattern(&mut self, pattern: &'static Pattern, subject: Place) -> Flow<()> {
        let is_value = subject
            .root()
            .is_none_or(|root| self.body.locals[root.index()].name.is_none());
        let subject = if is_value && subject.path.is_empty() && borrows_mutably(pattern) {
            self.variable(subject)
        } else {
            subject
        };
        let never = self.block();
        self.matches(pattern, subject, never)
    }

    /// Carries on if a place matches, and else goes to `no`.
    pub(super) fn matches(
        &mut self,
        pattern: &'static Pattern,
        subject: Place,
        no: BlockId,
    ) -> Flow<()> {
        self.match_part(
            pattern,
            subject,
            Matching {
                no,
                by_reference: None,
                is_selected: false,
                sides: &[],
            },
        )
    }

    pub(super) fn match_part(
        &mut self,
        pattern: &'static Pattern,
        subject: Place,
        matching: Matching,
    ) -> Flow<()> {
        self.at(pattern.at, |this| {
            this.match_kind(pattern, subject, matching)
        })
    }

    fn match_kind(
        &mut self,
        pattern: &'static Pattern,
        mut subject: Place,
        mut matching: Matching,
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
                // Before the 2024 edition, `mut` binds by value even beyond a reference.
                let is_mut = self.definition.tree.locals[local.0 as usize].mutable;
                let value = match by_reference.or(matching.by_reference.filter(|_| !is_mut)) {
                    Some(mutable) => self.borrow(subject, mutable),
                    None => self.read(subject),
                };
                let local = self.declare(*local, value.ty);
                self.push(Target::New(local), Operation::Copy, vec![value]);
                return Ok(());
            }
            PatternKind::Reference(inner) => {
                let target = self.dereference(subject)?;
                return self.match_part(
                    inner,
                    target,
                    Matching {
                        by_reference: None,
                        ..matching
                    },
                );
            }
            PatternKind::Either(cases) => {
                if let Some(&(_, side)) = matching
                    .sides
                    .iter()
                    .find(|(each, _)| std::ptr::eq(*each, pattern))
                {
                    return self.match_part(&cases[side], subject, matching);
                }
                let whole = self.follow_references(subject.clone()).ty;
                if are_apart(cases)
                    && !self.is_wide(whole)
                    && self.program.types.kind(whole).variants().len() == 1
                {
                    return Err(self.error(
                        "these are one struct under different names",
                        "write the same name on each side of the `|`",
                    ));
                }
                return self.either(cases, matching.no, |this, case, no| {
                    this.match_part(case, subject.clone(), Matching { no, ..matching })
                });
            }
            _ => {}
        }
        while let Some((_, mutable)) = self.program.types.target(subject.ty) {
            matching.by_reference = Some(mutable && matching.by_reference != Some(false));
            subject = self.dereference(subject)?;
        }
        match &pattern.kind {
            PatternKind::Named(name, fields) => {
                let variant = self.select_variant(&subject, name, is_selected, matching.no)?;
                fields.iter().try_for_each(|(name, field)| {
                    let index = self.field_index(subject.ty, variant, name)?;
                    self.match_part(field, self.field(&subject, variant, index), matching)
                })
            }
            PatternKind::Ordered {
                name,
                parts,
                gap,
                rest,
            } if self.program.types.element(subject.ty).is_some() => {
                if name.is_some() {
                    return Err(self.misnamed_constant());
                }
                self.match_elements(parts, *gap, &subject, matching)?;
                let Some((rest, before)) = rest.as_deref().zip(*gap) else {
                    return Ok(());
                };
                let middle = self.middle(
                    &subject,
                    before,
                    parts.len() - before,
                    matching.by_reference == Some(true) || borrows_mutably(rest),
                )?;
                self.match_part(rest, middle, matching)
            }
            PatternKind::Ordered {
                name, parts, gap, ..
            } => {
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
                    return Err(self.misnamed_constant());
                }
                parts.iter().enumerate().try_for_each(|(index, part)| {
                    let index = if gap.is_some_and(|gap| index >= gap) {
                        index + skipped
                    } else {
                        index
                    };
                    self.match_part(part, self.field(&subject, variant, index), matching)
                })
            }
            _ if is_selected => Ok(()),
            PatternKind::Range(start, end, inclusive) => {
                let number = self.read(subject);
                let below = if *inclusive {
                    BinaryOp::Le
                } else {
                    BinaryOp::Lt
                };
                for (limit, op) in [(start, BinaryOp::Ge), (end, below)] {
                    let Some(limit) = limit else { continue };
                    let limit = self.pattern_value(limit, number.ty)?;
                    let is_within = self.compare(op, number.clone(), limit, &Body::Builtin)?;
                    self.require(is_within, matching.no)?;
                }
                Ok(())
            }
            _ => {
                let wanted = self.pattern_value(pattern, subject.ty)?;
                let is_equal = self.compare(
                    BinaryOp::Eq,
                    subject,
                    self.follow_references(wanted),
                    &Body::Builtin,
                )?;
                self.require(is_equal, matching.no)
            }
        }
    }

    fn misnamed_constant(&self) -> super::Stop {
        self.error(
            "this constant is named as a variant is",
            "write its name in capitals",
        )
    }

    fn pattern_value(&mut self, pattern: &Pattern, ty: Ty) -> Flow<Place> {
        match pattern.kind {
            PatternKind::Number(number) => match self.program.types.int(ty) {
                Some(int) if int.wrap(number.into()) != number => Err(self.error(
                    format!("{number} does not fit this pattern's type on the console"),
                    "write a number that the type holds; `usize` and `isize` have 32 bits",
                )),
                _ => Ok(self.literal(ty, number)),
            },
            PatternKind::Constant(slot) => self.constant(slot),
            _ => unreachable!("the other patterns have no value"),
        }
    }

    fn select_variant(
        &mut self,
        subject: &Place,
        name: &str,
        is_selected: bool,
        no: BlockId,
    ) -> Flow<usize> {
        let variant = self.variant_index(subject.ty, name)?;
        if let (Kind::Enum(variants, _), false) =
            (&*self.program.types.kind(subject.ty), is_selected)
            && variants.len() > 1
        {
            let tag = self.tag(subject);
            let is_this = self.with_number(BinaryOp::Eq, tag, variants[variant].tag);
            self.require(is_this, no)?;
        }
        Ok(variant)
    }

    /// What `..` stands for, with so many elements before it and after it.
    fn middle(&mut self, whole: &Place, before: usize, after: usize, mutable: bool) -> Flow<Place> {
        let (start, length) = (Place::number(Ty::WORD, before as i64), self.length(whole));
        let end = self.with_number(BinaryOp::Sub, length, after as i64);
        let part = self.part_of(whole, start, end);
        let Some((element, Some(count))) = self.program.types.element(whole.ty) else {
            return Ok(part);
        };
        let array = self
            .program
            .types
            .array(element, count - (before + after) as u32);
        let (ty, slice) = (
            self.program.types.reference(array, mutable),
            self.borrow(part, mutable),
        );
        let reference = self.temporary(ty, Operation::Transmute, vec![slice]);
        self.dereference(reference)
    }

    fn match_elements(
        &mut self,
        parts: &'static [Pattern],
        gap: Option<usize>,
        subject: &Place,
        matching: Matching,
    ) -> Flow<()> {
        let length = self.length(subject);
        let test = if gap.is_some() {
            BinaryOp::Ge
        } else {
            BinaryOp::Eq
        };
        let is_long_enough = self.with_number(test, length.clone(), parts.len() as i64);
        self.require(is_long_enough, matching.no)?;
        parts.iter().enumerate().try_for_each(|(index, part)| {
            let index = match gap {
                Some(gap) if index >= gap => {
                    self.with_number(BinaryOp::Sub, length.clone(), (parts.len() - index) as i64)
                }
                _ => Place::number(Ty::WORD, index as i64),
            };
            let element = self.element(subject, index);
            self.match_part(part, element, matching)
        })
    }
}

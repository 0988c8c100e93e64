//! `match`. Where the arms pick among many variants or numbers, a jump table finds the right one, so
//! that the last arm costs no more than the first.

use super::patterns::{Matching, borrows_mutably, children, has};
use super::value::Val;
use super::{Flow, Lowerer, Stop};
use crate::types::Kind;
use vblank_codegen::ir::{Binary, BlockId, Exit};
use vblank_data::Constant;
use vblank_tree::{Arm, Expr, Pattern, PatternKind, SlotId};

/// With fewer, tests one after another are as cheap as a table.
const FEWEST_CASES: usize = 4;
const LARGEST_TABLE: i64 = 256;

/// For each arm, the tags or numbers that it can match, or `None` if that is all of them.
type Keys = Vec<Option<Vec<i64>>>;

/// Whether a pattern's tag or number is all that it tests, and it binds nothing.
fn is_bare(pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Either(cases) => cases.iter().all(is_bare),
        PatternKind::Bind { .. } => false,
        _ => children(pattern)
            .iter()
            .all(|child| matches!(child.kind, PatternKind::Anything)),
    }
}

/// Whether a guard could hold for one side of an `a | b` that matches, and not for another.
fn is_ambiguous(pattern: &Pattern) -> bool {
    let PatternKind::Either(cases) = &pattern.kind else {
        return false;
    };
    let names: Vec<_> = (cases.iter())
        .map(|case| match &case.kind {
            PatternKind::Named(name, _)
            | PatternKind::Ordered {
                name: Some(name), ..
            } => Some(name),
            _ => None,
        })
        .collect();
    let overlap = (0..names.len())
        .any(|index| names[index].is_none() || names[..index].contains(&names[index]));
    overlap
        && has(pattern, &|part| {
            matches!(part.kind, PatternKind::Bind { .. })
        })
}

impl Lowerer<'_, '_> {
    pub(super) fn choose(
        &mut self,
        subject: &'static Expr,
        arms: &'static [Arm],
        ty: Option<SlotId>,
    ) -> Flow<Val> {
        let subject = self.place(
            subject,
            arms.iter().any(|arm| borrows_mutably(&arm.pattern)),
        )?;
        let (end, target) = (self.join_of(ty)?, self.follow_references(subject.clone())?);
        let keys = self.table_keys(&target, arms);
        // The last is for no arm, which rustc has shown cannot happen.
        let starts: Vec<_> = (0..=arms.len()).map(|_| self.code.block()).collect();
        self.find_arm(&target, keys.as_ref(), &starts, 0);
        for (index, arm) in arms.iter().enumerate() {
            let (no, open) = (self.code.block(), self.open_slots.len());
            let path = self
                .enter(starts[index])
                .and_then(|()| self.arm(arm, subject.clone(), keys.is_some(), no));
            let borrows = |value: &Val| {
                self.program
                    .types
                    .holds(value.ty, &|kind| matches!(kind, Kind::Reference(..)))
            };
            let keeps_slots = path.as_ref().is_ok_and(borrows);
            self.send(end, path)?;
            if !keeps_slots {
                self.open_slots.truncate(open);
            }
            if self.enter(no).is_ok() {
                self.find_arm(&target, keys.as_ref(), &starts, index + 1);
            }
        }
        self.finish_join(end, Err(Stop::Left))
    }

    fn arm(
        &mut self,
        arm: &'static Arm,
        subject: Val,
        is_selected: bool,
        no: BlockId,
    ) -> Flow<Val> {
        if !(is_selected && is_bare(&arm.pattern)) {
            self.match_top(&arm.pattern, subject, Matching::new(no, is_selected))?;
        }
        if let Some(guard) = &arm.guard {
            if has(&arm.pattern, &is_ambiguous) {
                let message = "this guard follows a `|` whose sides could both match, with different values for its names";
                return Err(self.at(guard.at, |this| {
                    this.error(message, "write an arm for each side")
                }));
            }
            self.test(guard, no)?;
        }
        self.value(&arm.body)
    }

    /// Goes to the first arm, from `first` on, that might match.
    fn find_arm(&mut self, target: &Val, keys: Option<&Keys>, starts: &[BlockId], first: usize) {
        let Some(keys) = keys else {
            return self.code.jump(starts[first]);
        };
        let arm_for = |key: Option<i64>| {
            let takes = |arm: &usize| {
                keys[*arm]
                    .as_ref()
                    .is_none_or(|keys| key.is_some_and(|key| keys.contains(&key)))
            };
            starts[(first..keys.len()).find(takes).unwrap_or(keys.len())].into()
        };
        let listed = keys[first..].iter().flatten().flatten().copied();
        let (Some(low), Some(high)) = (listed.clone().min(), listed.max()) else {
            return self.code.jump(arm_for(None));
        };
        let tag = self.tag(target);
        let index = self.code.with_number(Binary::Sub, tag, low);
        match self.code.known(index) {
            Some(index) => self.code.jump(arm_for(Some(low + i64::from(index)))),
            None => {
                let cases = (low..=high).map(|key| arm_for(Some(key))).collect();
                self.code.exit(Exit::Switch {
                    index,
                    cases,
                    otherwise: arm_for(None),
                });
            }
        }
    }

    /// The arms' keys, if they are worth a table.
    fn table_keys(&self, target: &Val, arms: &[Arm]) -> Option<Keys> {
        let keys_of = |arm: &Arm| match arm.pattern.kind {
            PatternKind::Anything | PatternKind::Bind { also: None, .. } => Some(None),
            _ => self.keys(target, &arm.pattern).map(Some),
        };
        let keys: Keys = arms.iter().map(keys_of).collect::<Option<_>>()?;
        let listed = keys.iter().flatten().flatten().copied();
        let spread = listed.clone().max()? - listed.clone().min()?;
        (listed.count() >= FEWEST_CASES && spread < LARGEST_TABLE).then_some(keys)
    }

    fn keys(&self, target: &Val, pattern: &Pattern) -> Option<Vec<i64>> {
        let (kind, int) = (
            self.program.types.kind(target.ty),
            self.program.types.int(target.ty),
        );
        let key = match (&pattern.kind, &*kind) {
            (PatternKind::Either(cases), _) => {
                return cases
                    .iter()
                    .map(|case| self.keys(target, case))
                    .collect::<Option<Vec<_>>>()
                    .map(|keys| keys.concat());
            }
            (
                PatternKind::Named(name, _)
                | PatternKind::Ordered {
                    name: Some(name), ..
                },
                Kind::Enum(variants, _),
            ) => variants.iter().find(|each| each.name == name)?.tag,
            (PatternKind::Number(number), _) => *number,
            (PatternKind::Constant(slot), _) => {
                match &**self.frame().definition.constant(*slot).1 {
                    Constant::Word(word) => int?.number(*word),
                    Constant::Variant(index, fields) if fields.is_empty() => {
                        kind.variants()[*index].tag
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(vec![key])
    }
}

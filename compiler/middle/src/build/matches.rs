//! `match`. Where the arms pick among many variants or numbers, a jump table finds the right one, so
//! that the last arm costs no more than the first.

use super::patterns::{Matching, Sides, borrows_mutably, children};
use super::{Builder, Flow, Stop};
use crate::ir::{BlockId, ExitKind, Operation, Place, Target};
use crate::types::Kind;
use std::collections::{BTreeMap, BTreeSet};
use vblank_data::Constant;
use vblank_tree::{Arm, Expr, Pattern, PatternKind, SlotId};

/// With fewer, tests one after another are as cheap as a table.
const FEWEST_CASES: usize = 4;
/// A longer table is made only if a quarter of it is used.
const LONGEST_SPARSE_TABLE: usize = 256;
/// The most ways to match that a guard is written out for.
const MOST_WAYS: usize = 256;

/// Which arms can match which tags or numbers.
struct Table {
    /// For each arm, its keys, or `None` if it takes them all.
    keys: Vec<Option<Vec<i64>>>,
    /// The arms that list each key, in order.
    listing: BTreeMap<i64, Vec<usize>>,
    /// The arms that take all keys, in order.
    general: Vec<usize>,
}

impl Table {
    /// The first arm from `first` on that might match a key, or one that no arm lists.
    fn arm_for(&self, key: Option<i64>, first: usize) -> usize {
        let lists = key
            .and_then(|key| self.listing.get(&key))
            .into_iter()
            .chain([&self.general]);
        let next = lists.filter_map(|arms| arms.get(arms.partition_point(|&arm| arm < first)));
        next.copied().min().unwrap_or(self.keys.len())
    }
}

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

/// Whether no value matches two of these.
pub(super) fn are_apart(cases: &[Pattern]) -> bool {
    let mut seen = BTreeSet::new();
    cases.iter().all(|case| match &case.kind {
        PatternKind::Number(number) => seen.insert(Ok(*number)),
        PatternKind::Named(name, _)
        | PatternKind::Ordered {
            name: Some(name), ..
        } => seen.insert(Err(name)),
        _ => false,
    })
}

fn binds(pattern: &Pattern) -> bool {
    matches!(pattern.kind, PatternKind::Bind { .. }) || children(pattern).into_iter().any(binds)
}

/// Whether a guard would see the same whichever order these parts' ways are combined in, or rustc
/// goes from left to right. It does for `|`s that are side by side, and not for others.
fn is_order_known(whole: &Pattern, parts: &[Vec<Sides>]) -> bool {
    let pairs = children(whole).into_iter().zip(parts);
    let choices = Vec::from_iter(pairs.filter(|(_, ways)| ways.len() > 1));
    let all_sides = || choices.iter().flat_map(|(_, ways)| ways.iter().flatten());
    let is_level = |(part, ways): &(&Pattern, &Vec<Sides>)| {
        (ways.iter().flatten()).all(|(either, _)| std::ptr::eq(*either, *part))
    };
    let has_gap = matches!(whole.kind, PatternKind::Ordered { gap: Some(_), .. });
    choices.len() < 2
        || !all_sides().any(|(either, _)| binds(either))
        || choices.iter().all(is_level) && !has_gap
}

/// The ways that a pattern can match, in the order that Rust tries a guard on them. If they cannot
/// be listed, it gives why, and the remedy.
fn ways(pattern: &'static Pattern) -> Result<Vec<Sides>, (String, &'static str)> {
    let parts = children(pattern)
        .into_iter()
        .map(ways)
        .collect::<Result<Vec<_>, _>>()?;
    let mut found = vec![Sides::new()];
    match &pattern.kind {
        PatternKind::Either(cases)
            if are_apart(cases) && parts.iter().flatten().all(Vec::is_empty) => {}
        PatternKind::Either(_) => {
            let sides = parts.into_iter().enumerate().flat_map(|(side, ways)| {
                ways.into_iter()
                    .map(move |way| [way, vec![(pattern, side)]].concat())
            });
            found = sides.collect();
        }
        _ if !is_order_known(pattern, &parts) => {
            return Err((
                "the order in which Rust tries this guard on the sides of these `|`s is not specified".into(),
                "write an arm for each side of one of them",
            ));
        }
        _ => {
            for part in parts {
                found = found
                    .iter()
                    .flat_map(|way| part.iter().map(|more| [&way[..], more].concat()))
                    .take(MOST_WAYS + 1)
                    .collect();
            }
        }
    }
    if found.len() > MOST_WAYS {
        return Err((
            format!("this guard would be tried for each of more than {MOST_WAYS} ways to match"),
            "test it in the arm's body, or use ranges in place of `|`",
        ));
    }
    Ok(found)
}

impl Builder<'_, '_> {
    pub(super) fn choose(
        &mut self,
        subject: &'static Expr,
        arms: &'static [Arm],
        ty: Option<SlotId>,
    ) -> Flow<Place> {
        let subject = self.place(
            subject,
            arms.iter().any(|arm| borrows_mutably(&arm.pattern)),
        )?;
        let (end, target) = (self.join_of(ty)?, self.follow_references(subject.clone()));
        let table = self.table(&target, arms);
        // The last is for no arm, which rustc has shown cannot happen.
        let starts: Vec<_> = (0..=arms.len()).map(|_| self.block()).collect();
        self.find_arm(&target, table.as_ref(), &starts, 0);
        for (index, arm) in arms.iter().enumerate() {
            let no = self.block();
            let path = self
                .enter(starts[index])
                .and_then(|()| self.arm(arm, &subject, table.is_some(), no));
            self.send(end, path)?;
            if self.enter(no).is_ok() {
                self.find_arm(&target, table.as_ref(), &starts, index + 1);
            }
        }
        self.finish_join(end, Err(Stop::Left))
    }

    fn arm(
        &mut self,
        arm: &'static Arm,
        subject: &Place,
        is_selected: bool,
        no: BlockId,
    ) -> Flow<Place> {
        let ways = if arm.guard.is_some() {
            ways(&arm.pattern)
        } else {
            Ok(vec![Sides::new()])
        };
        let ways = ways
            .map_err(|(message, help)| self.at(arm.pattern.at, |this| this.error(message, help)))?;
        let attempt = |this: &mut Self, sides: &Sides, no| {
            if !(is_selected && sides.is_empty() && is_bare(&arm.pattern)) {
                this.match_part(
                    &arm.pattern,
                    subject.clone(),
                    Matching {
                        no,
                        by_reference: None,
                        is_selected,
                        sides,
                    },
                )?;
            }
            arm.guard
                .as_ref()
                .map_or(Ok(()), |guard| this.test(guard, no))
        };
        match &ways[..] {
            [only] => attempt(self, only, no)?,
            _ => {
                let first = self.body.locals.len();
                self.either(&ways, no, attempt)?;
                // Each copy of the guard has made closures of its own types, so the arm has none.
                let (locals, types) = (&self.body.locals, &self.program.types);
                self.variables
                    .retain(|_, it| it.index() < first || !types.holds_made(locals[it.index()].ty));
            }
        }
        if arm.guard.is_some() {
            self.bind_anew(&arm.pattern)?;
        }
        self.value(&arm.body)
    }

    /// To a guard, a name stands for the matched place itself. So what it has borrowed must not see
    /// the arm change the name.
    fn bind_anew(&mut self, pattern: &Pattern) -> Flow<()> {
        if let PatternKind::Bind { local, .. } = pattern.kind
            && self.definition.tree.locals[local.0 as usize].mutable
        {
            let seen = self.named(local)?;
            self.variables.remove(&local.0);
            let own = self.declare(local, seen.ty);
            self.push(Target::New(own), Operation::Copy, vec![seen]);
        }
        children(pattern)
            .into_iter()
            .try_for_each(|part| self.bind_anew(part))
    }

    /// Goes to the first arm, from `first` on, that might match. The one before it has failed.
    fn find_arm(
        &mut self,
        target: &Place,
        table: Option<&Table>,
        starts: &[BlockId],
        first: usize,
    ) {
        let Some(table) = table else {
            return self.jump(starts[first]);
        };
        let possible = first
            .checked_sub(1)
            .and_then(|failed| table.keys[failed].as_ref());
        let (low, high) = match possible {
            Some(keys) => (keys.iter().min(), keys.iter().max()),
            None => (
                table.listing.keys().next(),
                table.listing.keys().next_back(),
            ),
        };
        let keys = *low.expect("there is a key")..=*high.expect("there is a key");
        let mut targets: Vec<_> = keys
            .clone()
            .map(|key| starts[table.arm_for(Some(key), first)])
            .collect();
        targets.push(if possible.is_some() {
            targets[0]
        } else {
            starts[table.arm_for(None, first)]
        });
        if targets.iter().all(|&each| each == targets[0]) {
            return self.jump(targets[0]);
        }
        let tag = self.tag(target);
        self.exit(ExitKind::Switch(*keys.start()), Some(tag), targets);
    }

    /// The arms' keys, if they are worth a table.
    fn table(&self, target: &Place, arms: &[Arm]) -> Option<Table> {
        let keys_of = |arm: &Arm| match arm.pattern.kind {
            PatternKind::Anything | PatternKind::Bind { also: None, .. } => Some(None),
            _ => self.keys(target, &arm.pattern).map(Some),
        };
        let keys: Vec<_> = arms.iter().map(keys_of).collect::<Option<_>>()?;
        let (mut listing, mut general) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (arm, keys) in keys.iter().enumerate() {
            general.extend(keys.is_none().then_some(arm));
            keys.iter()
                .flatten()
                .for_each(|&key| listing.entry(key).or_default().push(arm));
        }
        let spread = listing.keys().next_back()? - listing.keys().next()?;
        let is_short = spread < LONGEST_SPARSE_TABLE.max(4 * listing.len()) as i64;
        let count = listing.values().map(Vec::len).sum::<usize>();
        (count >= FEWEST_CASES && is_short).then_some(Table {
            keys,
            listing,
            general,
        })
    }

    fn keys(&self, target: &Place, pattern: &Pattern) -> Option<Vec<i64>> {
        let (kind, int) = (
            self.program.types.kind(target.ty),
            self.program.types.int(target.ty),
        );
        let key = match (&pattern.kind, &*kind) {
            (PatternKind::Either(cases), _) => {
                let keys = cases.iter().map(|case| self.keys(target, case));
                return keys.collect::<Option<Vec<_>>>().map(|keys| keys.concat());
            }
            (
                PatternKind::Named(name, _)
                | PatternKind::Ordered {
                    name: Some(name), ..
                },
                Kind::Enum(variants, _),
            ) => {
                let variant = variants.iter().find(|each| each.name == name)?;
                // This is a constant with a variant's name, which is refused when it is tested.
                let is_short = matches!(&pattern.kind, PatternKind::Ordered { parts, gap: None, .. } if parts.len() != variant.fields.len());
                (!is_short).then_some(variant.tag)?
            }
            (PatternKind::Number(number), _) => {
                Some(*number).filter(|&it| int.is_some_and(|int| int.wrap(it.into()) == it))?
            }
            (PatternKind::Constant(slot), _) => match &**self.definition.constant(*slot).1 {
                Constant::Word(word) => int?.number(*word),
                Constant::Variant(index, fields) if fields.is_empty() => {
                    kind.variants().get(*index)?.tag
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(vec![key])
    }
}

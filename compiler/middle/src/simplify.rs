//! Sees through the temporaries, references and environments that building and inlining leave, so
//! that ranges reach the loops that need them and a script keeps only what it must.
//!
//! One statement makes a local before any use of it, so while the local is in use, whatever that
//! statement read has not been made anew. What never changes may therefore be read later instead.

use crate::fold;
use crate::ir::{
    Arithmetic, BlockId, Body, Exit, ExitKind, Local, Operation, Place, Position, Projection, Slot,
    Statement, Usage,
};
use crate::types::{Kind, Types};
use std::collections::BTreeSet;
use vblank_tree::BinaryOp;

/// Each sees through one more closure within a closure. What is left is still correct.
const MOST_ROUNDS: usize = 12;

/// What a local is known to be.
#[derive(Clone)]
enum Meaning {
    /// Another name for this place.
    Same(Place),
    /// A reference to this place.
    Address(Place),
    /// This variant, with those of its fields that can still be read where they came from.
    Parts(u32, Vec<Option<Place>>),
}

struct Round<'a> {
    types: &'a Types,
    is_script: bool,
    parameters: usize,
    /// References whose index is to be worked out again at each use.
    relent: &'a BTreeSet<Local>,
    usage: Vec<Usage>,
    meanings: Vec<Option<Meaning>>,
    /// The locals that another's meaning leads to, and whose uses therefore cannot be counted.
    is_shared: Vec<bool>,
    /// The innermost loop round the statements that make each local, if they agree.
    made_in: Vec<Option<Option<BlockId>>>,
}

pub fn run(body: &mut Body, types: &Types, relent: &BTreeSet<Local>) {
    body.prune();
    for _ in 0..MOST_ROUNDS {
        let has_decided = substitute(body, types, relent);
        body.prune();
        if !(drop_unused(body) | has_decided) {
            break;
        }
    }
    compact(body);
}

/// The head of the innermost loop that each block lies in.
pub fn innermost_loops(body: &Body) -> Vec<BlockId> {
    let mut ends = vec![None; body.blocks.len()];
    for (id, block) in (0..).map(BlockId).zip(&body.blocks) {
        block
            .exit
            .targets
            .iter()
            .filter(|&&head| head <= id)
            .for_each(|head| ends[head.index()] = Some(id));
    }
    let mut open: Vec<(BlockId, BlockId)> = Vec::new();
    let innermost = |(id, end): (BlockId, Option<BlockId>)| {
        open.retain(|&(_, last)| last >= id);
        open.extend(end.map(|last| (id, last)));
        open.last().map_or(BlockId(0), |&(head, _)| head)
    };
    (0..).map(BlockId).zip(ends).map(innermost).collect()
}

/// Says whether it decided a branch.
fn substitute(body: &mut Body, types: &Types, relent: &BTreeSet<Local>) -> bool {
    let count = body.locals.len();
    let mut round = Round {
        types,
        is_script: body.is_script,
        parameters: body.parameters,
        relent,
        usage: body.usage(),
        meanings: vec![None; count],
        is_shared: vec![false; count],
        made_in: vec![None; count],
    };
    let (loops, mut has_decided) = (innermost_loops(body), false);
    let mut is_reached = vec![false; body.blocks.len()];
    is_reached[0] = true;
    for (index, block) in body.blocks.iter_mut().enumerate() {
        if !is_reached[index] {
            continue;
        }
        for mut statement in std::mem::take(&mut block.statements) {
            round.rewrite(&mut statement, &body.locals);
            if let (Operation::Check(message), Some(truth)) = (
                &statement.operation,
                statement.operands.first().and_then(Place::word),
            ) {
                if truth == 0 {
                    block.exit =
                        Exit::new(ExitKind::Fault(message.clone()), Vec::new(), statement.site);
                    has_decided = true;
                    break;
                }
                continue;
            }
            if let Some(local) = statement.made() {
                round.learn(local, &statement, loops[index], &body.locals);
            }
            block.statements.push(statement);
        }
        block
            .exit
            .operand
            .iter_mut()
            .for_each(|operand| round.read(operand));
        has_decided |= fold::exit(&mut block.exit, types);
        block
            .exit
            .targets
            .iter()
            .for_each(|target| is_reached[target.index()] = true);
    }
    has_decided
}

impl Round<'_> {
    fn resolve(&self, place: &mut Place) {
        for position in place.path.iter_mut().flat_map(Projection::positions_mut) {
            if let Position::Local(local) = *position
                && let Some(Meaning::Same(same)) = &self.meanings[local.index()]
            {
                *position = same.position().unwrap_or(*position);
            }
        }
        while let Some(local) = place.root() {
            match (&self.meanings[local.index()], place.path.first()) {
                (Some(Meaning::Same(same)), _) => place.rebase(same, 0),
                (Some(Meaning::Address(target)), Some(Projection::Deref)) => {
                    place.rebase(target, 1)
                }
                (
                    Some(Meaning::Parts(which, fields)),
                    Some(&Projection::Field { variant, index }),
                ) if *which == variant
                    && self.usage[local.index()].changed_fields & Usage::fields_under(place)
                        == 0 =>
                {
                    let Some(field) = &fields[index as usize] else {
                        break;
                    };
                    place.rebase(field, 1);
                }
                _ => break,
            }
        }
    }

    fn read(&self, operand: &mut Place) {
        self.resolve(operand);
        if !operand.path.is_empty()
            && !self.types.is_slice(operand.ty)
            && let Some(constant) = fold::read(operand, self.types)
        {
            *operand = constant;
        }
    }

    fn rewrite(&self, statement: &mut Statement, locals: &[Slot]) {
        statement.places_mut().for_each(|place| self.resolve(place));
        if !matches!(
            statement.operation,
            Operation::Borrow { .. } | Operation::Tag | Operation::Length
        ) {
            statement
                .operands
                .iter_mut()
                .for_each(|operand| self.read(operand));
        }
        let Some(ty) = statement.made().map(|local| locals[local.index()].ty) else {
            return;
        };
        // An iterator that has not been used is no items from its start.
        if let Operation::Arithmetic(
            op @ (Arithmetic::Beyond | Arithmetic::Operator(BinaryOp::Add, _)),
        ) = statement.operation
            && let Some(zero) = (statement.operands.iter()).rposition(|it| it.word() == Some(0))
            && (zero == 1 || op != Arithmetic::Beyond)
        {
            statement.operands.remove(zero);
            statement.operation = Operation::Copy;
        }
        let whole = statement
            .operands
            .first()
            .and_then(Place::whole)
            .filter(|local| !self.usage[local.index()].changes());
        let constant = match (
            &statement.operation,
            whole.and_then(|local| self.meanings[local.index()].as_ref()),
        ) {
            (Operation::Tag, Some(Meaning::Parts(variant, _))) => Some(Place::number(
                ty,
                self.types.kind(statement.operands[0].ty).variants()[*variant as usize].tag,
            )),
            // As a constant, it would have to write zeros for the payload that it lacks.
            (Operation::Construct(_), _) if statement.operands.is_empty() => None,
            (operation, _) => fold::operation(operation, &statement.operands, ty, self.types),
        };
        if let Some(constant) = constant {
            (statement.operation, statement.operands) = (Operation::Copy, vec![constant]);
        }
    }

    /// Whether a place is a constant, or a whole local that never changes.
    fn is_steady(&self, place: &Place) -> bool {
        place.known().is_some()
            || place
                .whole()
                .is_some_and(|local| !self.usage[local.index()].changes())
    }

    /// Whether a place is the same memory at any later point, and as cheap to name there.
    fn is_fixed(&self, place: &Place, reference: Local, locals: &[Slot]) -> bool {
        let Some(root) = place.root() else {
            return false;
        };
        let mut ty = locals[root.index()].ty;
        place.path.iter().enumerate().all(|(index, &step)| {
            let whole = ty;
            ty = step.ty(ty, self.types).expect("the step suits the type");
            match step {
                Projection::Deref => index == 0 && !self.usage[root.index()].changes(),
                // Between two steps of a script, other code may change the variant of what it is lent.
                Projection::Field { .. } => {
                    !(self.is_script
                        && place.is_indirect()
                        && matches!(*self.types.kind(whole), Kind::Enum(..)))
                }
                _ => self.relent.contains(&reference) || step.locals().next().is_none(),
            }
        })
    }

    fn learn(&mut self, local: Local, statement: &Statement, within: BlockId, locals: &[Slot]) {
        let made_in = &mut self.made_in[local.index()];
        *made_in = Some(
            made_in
                .unwrap_or(Some(within))
                .filter(|&earlier| earlier == within),
        );
        let (usage, operands) = (self.usage[local.index()], &statement.operands);
        if usage.makers != 1 {
            return;
        }
        self.meanings[local.index()] = match statement.operation {
            Operation::Copy => {
                // A temporary that has no other use, and is made afresh for this one, can be taken over.
                let is_spare = |source: Local| {
                    source.index() >= self.parameters
                        && !self.is_shared[source.index()]
                        && self.usage[source.index()].uses == 1
                        && self.made_in[source.index()] == Some(Some(within))
                };
                let source = operands[0].whole();
                if !(source.is_some_and(is_spare)
                    || !usage.changes() && self.is_steady(&operands[0]))
                {
                    return;
                }
                if let Some(source) = source {
                    let merged = &mut self.usage[source.index()];
                    merged.uses = (merged.uses + usage.uses).saturating_sub(1);
                    merged.changed_fields |= usage.changed_fields;
                    self.meanings[source.index()].take_if(|meaning| {
                        usage.changes() && matches!(meaning, Meaning::Address(_))
                    });
                }
                Some(Meaning::Same(operands[0].clone()))
            }
            Operation::Borrow { .. }
                if !usage.changes() && self.is_fixed(&operands[0], local, locals) =>
            {
                Some(Meaning::Address(operands[0].clone()))
            }
            Operation::Construct(variant) => {
                let fields = operands
                    .iter()
                    .map(|field| self.is_steady(field).then(|| field.clone()));
                Some(Meaning::Parts(variant, fields.collect()))
            }
            _ => return,
        };
        if statement.operation != Operation::Copy {
            operands
                .iter()
                .flat_map(Place::locals)
                .for_each(|used| self.is_shared[used.index()] = true);
        }
    }
}

/// Says whether it dropped a borrow, which may have been all that let a local change.
fn drop_unused(body: &mut Body) -> bool {
    let (mut usage, mut has_freed) = (body.usage(), false);
    for block in body.blocks.iter_mut().rev() {
        block.statements.reverse();
        block.statements.retain(|statement| {
            let is_unused = statement
                .made()
                .is_some_and(|local| usage[local.index()].uses == 0);
            if is_unused && !statement.operation.has_effect() {
                statement
                    .operands
                    .iter()
                    .flat_map(Place::locals)
                    .for_each(|local| usage[local.index()].uses -= 1);
                has_freed |= statement
                    .changed()
                    .is_some_and(|place| place.within().is_some());
                return false;
            }
            true
        });
        block.statements.reverse();
    }
    has_freed
}

/// Drops the locals that nothing mentions.
fn compact(body: &mut Body) {
    let (usage, mut renamed) = (body.usage(), Vec::new());
    for (slot, usage) in std::mem::take(&mut body.locals).into_iter().zip(usage) {
        renamed.push(Local(body.locals.len() as u32));
        body.locals
            .extend((usage.makers + usage.uses > 0).then_some(slot));
    }
    body.blocks
        .iter_mut()
        .for_each(|block| block.rename(|local| renamed[local.index()]));
}

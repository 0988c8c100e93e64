//! What is still known of a local that changes.

use crate::facts::Fact;
use crate::ir::{BlockId, Body, Place, Target};
use crate::program::Program;
use crate::simplify::innermost_loops;
use crate::types::{Adapter, Made, Ty};

/// For each local, whether it is only ever assigned whole, and in the loop that makes it. No trip
/// then sees what another assigned, so it holds one of the values that the walk has met.
pub fn assigned_in_order(body: &Body) -> Vec<bool> {
    let mut is_in_order = vec![true; body.locals.len()];
    let mut made_in = vec![None; body.locals.len()];
    made_in[..body.parameters].fill(Some(BlockId(0)));
    for (block, within) in body.blocks.iter().zip(innermost_loops(body)) {
        for statement in &block.statements {
            let changed = statement.changed().and_then(Place::within);
            let is_whole =
                matches!(&statement.target, Target::Place(place) if place.path.is_empty());
            for local in changed.into_iter().chain(statement.made()) {
                let is_same_loop = *made_in[local.index()].get_or_insert(within) == within;
                is_in_order[local.index()] &= is_same_loop && (is_whole || Some(local) != changed);
            }
        }
    }
    is_in_order
}

/// The facts of an iterator that hold however far it gets: those of what it goes through.
pub fn of_any_progress(fact: &Fact, ty: Ty, program: &Program) -> Fact {
    let types = &program.types;
    if program.assigned.contains(&ty) {
        return Fact::Unknown;
    }
    if let Some((target, true)) = types.target(ty) {
        return of_any_progress(fact, target, program);
    }
    let Some(Made::Iterator(adapter)) = types.made(ty) else {
        return Fact::Unknown;
    };
    let kind = types.kind(ty);
    let fields = &kind.variants()[0].fields;
    let parts = fields
        .iter()
        .enumerate()
        .map(|(index, field)| match adapter {
            Adapter::Indexed(_) if index + 2 < fields.len() => fact.field(0, index),
            _ => of_any_progress(&fact.field(0, index), field.ty, program),
        });
    Fact::record(parts.collect())
}

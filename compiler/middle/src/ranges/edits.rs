//! What ranges change in a body.

use crate::ir::{Body, Exit, ExitKind, Operation};
use crate::liveness::Point;
use crate::types::Ty;

/// One way in which the facts settle a body's code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Edit {
    /// The statement becomes this operation, on the same operands.
    Settle(Operation),
    /// The statement becomes this operation, on its first operand alone.
    Reduce(Operation),
    /// The statement does nothing.
    Drop,
    /// The statement never returns.
    Stop,
    /// The statement makes a task, whose state has this type.
    Retype(Ty),
    /// The block's loop runs at most this often.
    Bound(u32),
    /// The block's exit goes to this one of its targets.
    Decide(usize),
}

/// A body as its edits leave it.
pub fn apply(body: &Body, edits: &[(Point, Edit)]) -> Body {
    let mut body = body.clone();
    // From the end, so that those still to come keep their indices.
    for (Point { block, index }, edit) in edits.iter().rev().cloned() {
        let block = &mut body.blocks[block.index()];
        match edit {
            Edit::Settle(operation) => block.statements[index].operation = operation,
            Edit::Reduce(operation) => {
                block.statements[index].operation = operation;
                block.statements[index].operands.truncate(1);
            }
            Edit::Drop => drop(block.statements.remove(index)),
            Edit::Stop => {
                block.statements.truncate(index + 1);
                block.exit = Exit::new(
                    ExitKind::Unreachable,
                    Vec::new(),
                    block.statements[index].site,
                );
            }
            Edit::Retype(ty) => {
                body.locals[block.statements[index]
                    .made()
                    .expect("it makes a task")
                    .index()]
                .ty = ty
            }
            Edit::Bound(trips) => block
                .head
                .iter_mut()
                .for_each(|head| head.trips = Some(trips)),
            Edit::Decide(target) => block.exit.decide(target),
        }
    }
    body.prune();
    body
}

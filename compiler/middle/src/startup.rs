//! Sets the main script's first work apart, so that no frame is charged for it.
//!
//! A wait is put after the last statement that is sure to run before any frame. The console's entry
//! runs the script up to that wait with a routine of its own, and makes no frame call there.

use crate::ir::{Block, BlockId, Body, Exit, ExitKind, Operation, Statement};
use crate::types::Types;

/// Making a value of this many bytes takes a few cycles.
const LARGEST_CHEAP_VALUE: u32 = 32;

/// The body with that wait in it, if enough comes before the wait to matter.
pub fn set_apart(body: &Body, types: &Types) -> Option<Body> {
    let at = last_before_any_wait(body)?;
    let is_large = |ty| types.layout(ty).size > LARGEST_CHEAP_VALUE;
    let is_work = |it: &Statement| {
        let made = it.made().map(|local| body.locals[local.index()].ty);
        let assigned = it.places().nth(it.operands.len()).map(|place| place.ty);
        matches!(it.operation, Operation::Call(..) | Operation::Transfer(..))
            || (made.into_iter().chain(assigned)).any(is_large)
    };
    let does_work = |block: &Block| block.head.is_some() || block.statements.iter().any(is_work);
    if !body.blocks[..=at].iter().any(does_work) {
        return None;
    }
    let mut body = body.clone();
    for target in body.blocks.iter_mut().flat_map(|it| &mut it.exit.targets) {
        target.0 += u32::from(target.index() > at);
    }
    let site = body.blocks[at].exit.site;
    let wait = Exit::new(ExitKind::Wait, vec![BlockId(at as u32 + 1)], site);
    let exit = std::mem::replace(&mut body.blocks[at].exit, wait);
    body.blocks.insert(
        at + 1,
        Block {
            exit,
            ..Block::new(site)
        },
    );
    Some(body)
}

/// The last block that is in no loop, and that every way to a wait goes through.
fn last_before_any_wait(body: &Body) -> Option<usize> {
    let blocks = &body.blocks;
    let first_wait = blocks
        .iter()
        .position(|it| it.exit.kind == ExitKind::Wait)?;
    // An edge rules out the blocks between its ends, unless the script then ends at once.
    let mut edges_over = vec![0_i32; blocks.len() + 1];
    for (from, block) in blocks.iter().enumerate() {
        for to in block.exit.targets.iter().map(|it| it.index()) {
            let over = if to <= from {
                to..from + 1
            } else {
                from + 1..to
            };
            if !blocks[to].exit.targets.is_empty() {
                edges_over[over.start] += 1;
                edges_over[over.end] -= 1;
            }
        }
    }
    let mut open = 0;
    let clear = (0..=first_wait).filter(|&at| {
        open += edges_over[at];
        open == 0 && !blocks[at].exit.targets.is_empty()
    });
    clear.fold(None, |_, at| Some(at))
}

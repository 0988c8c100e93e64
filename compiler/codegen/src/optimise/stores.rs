//! Removes a store that is always overwritten before anything can read it.

use super::Context;
use crate::analysis::{Definitions, Span, Touch};
use crate::edit;
use crate::ir::{Exit, Function, Operation};

const MOST_REMEMBERED: usize = 24;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let graph = edit::add_preheaders(function, context.graphs);
    let memory = context.memory(function, &graph, &Definitions::of(function));
    // What is sure to be written before it is read. Nothing stands for everything: after a fault,
    // memory does not matter.
    let mut at_start: Vec<Option<Vec<Span>>> = vec![Some(Vec::new()); function.blocks.len()];
    let mut changed = false;
    for &id in graph.order.iter().rev() {
        let block = &mut function[id];
        if matches!(block.exit, Exit::Fault(_))
            && block.instructions.iter().all(|it| it.operation.is_pure())
        {
            at_start[id.index()] = None;
            continue;
        }
        let mut onward = graph
            .successors(id)
            .iter()
            .filter_map(|to| at_start[to.index()].as_ref());
        let mut doomed = onward.next().cloned().unwrap_or_default();
        for others in onward {
            doomed.retain_mut(|span| {
                let same = others.iter().find(|other| other.key() == span.key());
                same.map(|other| *span = span.or(other)).is_some()
            });
        }
        block.instructions.reverse();
        block.instructions.retain(|step| {
            if let Operation::Store {
                access, address, ..
            } = step.operation
            {
                let span = memory.span(address, access);
                if doomed.iter().any(|later| later.key() == span.key()) {
                    changed = true;
                    return false;
                }
                doomed.drain(..doomed.len().saturating_sub(MOST_REMEMBERED));
                doomed.push(span);
            }
            memory.for_each_touch(&step.operation, |touch| match touch {
                Touch::Read(read) => doomed.retain(|span| !memory.conflict(span, &read)),
                Touch::ReadAll => doomed.clear(),
                Touch::Write(_) => {}
            });
            true
        });
        block.instructions.reverse();
        at_start[id.index()] = Some(doomed);
    }
    changed
}

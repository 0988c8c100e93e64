//! Removes what no effect depends on, including values that only feed themselves round a loop.

use super::Context;
use crate::analysis::Arguments;
use crate::edit;
use crate::ir::{Function, Operation};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let graph = context.graphs.of(function);
    let arguments = Arguments::of(function, &graph);
    let mut sources = vec![None; function.value_count as usize];
    let mut pending = Vec::new();
    for block in graph.order.iter().map(|&id| &function[id]) {
        for step in &block.instructions {
            if step.operation.has_effect() {
                step.operation.for_each_operand(|value| pending.push(value));
            } else {
                sources[step.results[0].index()] = Some(&step.operation);
            }
        }
        pending.extend(block.exit.own_operands());
    }
    let mut live = vec![false; sources.len()];
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut live[value.index()], true) {
            match sources[value.index()] {
                Some(operation) => operation.for_each_operand(|operand| pending.push(operand)),
                None => pending.extend(arguments.to(value)),
            }
        }
    }
    edit::reorder(function, &graph.order);
    edit::retain_parameters(function, |parameter| live[parameter.index()]);
    let mut emptied = false;
    for block in function
        .blocks
        .iter_mut()
        .filter(|block| !block.instructions.is_empty())
    {
        block.instructions.retain(|step| match step.operation {
            // A promise lasts as long as the value that it is about.
            Operation::AtMost(value, _) => live[value.index()],
            _ => step.operation.has_effect() || live[step.results[0].index()],
        });
        emptied |= block.instructions.is_empty();
    }
    emptied
}

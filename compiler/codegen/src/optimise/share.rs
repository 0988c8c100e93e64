//! Common subexpressions, and loop counters that move in step.

use super::Context;
use crate::analysis::{Arguments, Definitions, Graph, Visit};
use crate::edit::{self, Renaming};
use crate::ir::{BlockId, Function, Operation, Value};
use rustc_hash::FxHashMap;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let graph = context.graphs.of(function);
    let mut renaming = Renaming::default();
    merge_counters(function, &graph, &mut renaming);
    let mut known: FxHashMap<Operation, (Value, BlockId)> = FxHashMap::default();
    for &visit in &graph.tour {
        let Visit::Enter(id) = visit else { continue };
        function[id].instructions.retain_mut(|step| {
            if !step.operation.is_pure() && !matches!(step.operation, Operation::AtMost(..)) {
                return true;
            }
            step.operation
                .for_each_operand_mut(|value| *value = renaming.get(*value));
            let key = match step.operation {
                Operation::Binary(operator, a, b) if operator.commutes() => {
                    Operation::Binary(operator, a.min(b), a.max(b))
                }
                ref operation => operation.clone(),
            };
            // The walk never comes back under a block that it has left, so one entry is enough.
            let (result, entry) = (
                step.results[0],
                known.entry(key).or_insert((step.results[0], id)),
            );
            if entry.0 != result && graph.dominates(entry.1, id) {
                renaming.set(result, entry.0);
                return false;
            }
            *entry = (result, id);
            true
        });
    }
    renaming.apply(function)
}

fn merge_counters(function: &mut Function, graph: &Graph, renaming: &mut Renaming) {
    let several = |&&id: &&BlockId| graph.is_header(id) && function[id].parameters.len() > 1;
    let headers: Vec<_> = graph.order.iter().filter(several).collect();
    if headers.is_empty() {
        return;
    }
    let (definitions, arguments) = (Definitions::of(function), Arguments::of(function, graph));
    for &header in headers {
        let mut counters = FxHashMap::default();
        for &parameter in &function[header].parameters {
            let relative = |&argument| {
                let (base, offset) = definitions.split(argument);
                ((base != parameter).then_some(base), offset)
            };
            let movement: Vec<_> = arguments.to(parameter).iter().map(relative).collect();
            let first = *counters.entry(movement).or_insert(parameter);
            if first != parameter {
                renaming.set(parameter, first);
            }
        }
    }
    edit::retain_parameters(function, |parameter| renaming.get(parameter) == parameter);
}

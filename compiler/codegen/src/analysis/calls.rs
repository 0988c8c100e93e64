//! The call graph.

use crate::ir::{Function, FunctionId, Module, Operation};

/// The callee of each call.
pub fn callees(function: &Function) -> impl Iterator<Item = FunctionId> {
    function
        .instructions()
        .filter_map(|step| match step.operation {
            Operation::Call(callee, _) => Some(callee),
            _ => None,
        })
}

/// The functions that the entry reaches, each after all that it calls.
pub fn callees_first(module: &Module) -> Vec<FunctionId> {
    let mut seen = vec![false; module.functions.len()];
    seen[module.entry.index()] = true;
    let calls_of = |id: FunctionId| (id, callees(&module.functions[id.index()]));
    let mut stack = vec![calls_of(module.entry)];
    let mut order = Vec::new();
    while let Some((caller, calls)) = stack.last_mut() {
        match calls.find(|callee| !std::mem::replace(&mut seen[callee.index()], true)) {
            Some(callee) => stack.push(calls_of(callee)),
            None => {
                order.push(*caller);
                stack.pop();
            }
        }
    }
    order
}

//! Tidies the control-flow graph.
//!
//! No edge is ever led past a loop's header, so each bound stays on its own loop.

use super::Context;
use crate::analysis::{Arguments, Graph};
use crate::edit::{self, Renaming};
use crate::ir::{Block, BlockId, Edge, Exit, Function, Operation, Value};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let mut graph = context.graphs.of(function);
    if simplify_exits(function, &graph) {
        graph = context.graphs.of(function);
    }
    let changed = drop_constant_parameters(function, &graph);
    merge_blocks(function, &graph);
    edit::prune(function, context.graphs);
    // Passes add empty blocks as they need them, so removing those is not news.
    changed
}

/// Leads edges past empty blocks, and drops those that lead nowhere.
fn simplify_exits(function: &mut Function, graph: &Graph) -> bool {
    let mut uses = vec![0_u32; function.value_count as usize];
    for &id in &graph.order {
        function[id].for_each_operand(|value| uses[value.index()] += 1);
    }
    let mut passable = vec![false; function.blocks.len()];
    let mut changed = false;
    for &id in graph.order.iter().rev() {
        // Judged before its own edge is redirected, which would put the counts out.
        let block = &function[id];
        let only_passed_on = |&parameter: &Value| {
            block.exit.operands().filter(|&it| it == parameter).count()
                == uses[parameter.index()] as usize
        };
        let self_contained =
            block.instructions.is_empty() && block.parameters.iter().all(only_passed_on);
        let mut exit = std::mem::replace(&mut function[id].exit, Exit::Return(Vec::new()));
        for edge in exit.edges_mut().filter(|edge| passable[edge.block.index()]) {
            *edge = follow(&function[edge.block], edge);
            changed = true;
        }
        changed |= drop_needless_edges(&mut exit, function);
        passable[id.index()] =
            self_contained && matches!(exit, Exit::Jump(_)) && !graph.is_header(id);
        function[id].exit = exit;
    }
    changed
}

/// Where an edge to an empty block ends up.
fn follow(block: &Block, edge: &Edge) -> Edge {
    let mut onward = block.exit.edges().next().unwrap_or(edge).clone();
    for argument in &mut onward.arguments {
        if let Some(position) = block.parameters.iter().position(|it| it == argument) {
            *argument = edge.arguments[position];
        }
    }
    onward
}

fn drop_needless_edges(exit: &mut Exit, function: &Function) -> bool {
    let impossible = |edge: &Edge| {
        let block = &function[edge.block];
        block.exit == Exit::Unreachable
            && !block
                .instructions
                .iter()
                .any(|it| it.operation.has_effect())
    };
    let mut possible = exit.edges().filter(|edge| !impossible(edge));
    let first = possible.next().cloned();
    let one_way = possible.all(|edge| Some(edge) == first.as_ref());
    drop(possible);
    match (&mut *exit, first) {
        (Exit::Return(_) | Exit::Fault(_) | Exit::Unreachable, _) | (Exit::Jump(_), Some(_)) => {
            return false;
        }
        (_, None) => *exit = Exit::Unreachable,
        (_, Some(edge)) if one_way => *exit = Exit::Jump(edge),
        (
            Exit::Switch {
                cases, otherwise, ..
            },
            _,
        ) => {
            let count = cases.len();
            while let Some(last) = cases.pop_if(|last| impossible(otherwise) || last == otherwise) {
                *otherwise = last;
            }
            return cases.len() != count;
        }
        (Exit::Branch { .. }, _) => return false,
    }
    true
}

/// Drops each parameter that can only be one value, or is always the same as another.
fn drop_constant_parameters(function: &mut Function, graph: &Graph) -> bool {
    let arguments = Arguments::of(function, graph);
    let mut homes = vec![Function::ENTRY; function.value_count as usize];
    let mut undefined = vec![false; homes.len()];
    for &id in &graph.order {
        function[id]
            .definitions()
            .for_each(|value| homes[value.index()] = id);
        for step in function[id]
            .instructions
            .iter()
            .filter(|it| it.operation == Operation::Undefined)
        {
            undefined[step.results[0].index()] = true;
        }
    }
    let mut renaming = Renaming::default();
    let mut again = true;
    while std::mem::take(&mut again) {
        for &id in &graph.order[1..] {
            let parameters = &function[id].parameters;
            for (position, &parameter) in parameters.iter().enumerate() {
                if renaming.get(parameter) != parameter {
                    continue;
                }
                let given = |parameter| arguments.to(parameter).iter().map(|&it| renaming.get(it));
                let mut defined =
                    given(parameter).filter(|&it| it != parameter && !undefined[it.index()]);
                let only = match defined.next() {
                    Some(first) => defined.all(|it| it == first).then_some(first),
                    None => given(parameter).next(),
                };
                let available = |value: &Value| {
                    homes[value.index()] != id && graph.dominates(homes[value.index()], id)
                };
                let twin = || {
                    let earlier = parameters[..position].iter().copied();
                    earlier
                        .filter(|&it| renaming.get(it) == it)
                        .find(|&it| given(it).eq(given(parameter)))
                };
                if let Some(value) = only.filter(available).or_else(twin) {
                    renaming.set(parameter, value);
                    again = true;
                }
            }
        }
    }
    edit::retain_parameters(function, |parameter| renaming.get(parameter) == parameter);
    renaming.apply(function)
}

fn merge_blocks(function: &mut Function, graph: &Graph) {
    for &id in &graph.order {
        if !graph.is_header(id) {
            function[id].bound = None;
        }
        while let Some(next) = sole_successor(function, graph, id) {
            let empty = Block::new(Exit::Unreachable, function.location);
            let mut next = std::mem::replace(&mut function[next], empty);
            let block = &mut function[id];
            block.instructions.append(&mut next.instructions);
            (block.exit, block.exit_location) = (next.exit, next.exit_location);
        }
    }
}

fn sole_successor(function: &Function, graph: &Graph, id: BlockId) -> Option<BlockId> {
    let Exit::Jump(edge) = &function[id].exit else {
        return None;
    };
    (edge.arguments.is_empty() && graph.predecessors(edge.block).len() == 1).then_some(edge.block)
}

//! Changes to the control-flow graph.

use super::{Renaming, VARIABLE, append, replace_uses, retain_parameters};
use crate::analysis::{Graph, GraphCache, Loops};
use crate::ir::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Keeps just these blocks, in this order.
pub fn reorder(function: &mut Function, order: &[BlockId]) {
    if function.block_ids().eq(order.iter().copied()) {
        return;
    }
    let mut renumbered = vec![Function::ENTRY; function.blocks.len()];
    for (new, old) in order.iter().enumerate() {
        renumbered[old.index()] = BlockId(new as u32);
    }
    let mut old: Vec<_> = function.blocks.drain(..).map(Some).collect();
    function
        .blocks
        .extend(order.iter().filter_map(|id| old[id.index()].take()));
    for edge in function
        .blocks
        .iter_mut()
        .flat_map(|block| block.exit.edges_mut())
    {
        edge.block = renumbered[edge.block.index()];
    }
}

/// Drops the blocks that nothing reaches, and puts the rest in reverse postorder.
pub fn prune(function: &mut Function, graphs: &GraphCache) {
    let graph = graphs.of(function);
    reorder(function, &graph.order);
}

/// Puts a new block on each edge that `chosen` picks by its ends.
pub fn split_edges(function: &mut Function, chosen: impl Fn(BlockId, BlockId) -> bool) {
    let mut added = Vec::new();
    let count = function.blocks.len();
    for (from, block) in function.block_ids().zip(&mut function.blocks) {
        for edge in block
            .exit
            .edges_mut()
            .filter(|edge| chosen(from, edge.block))
        {
            let middle = BlockId((count + added.len()) as u32);
            let onward = std::mem::replace(edge, middle.into());
            added.push(Block::new(Exit::Jump(onward), block.exit_location));
        }
    }
    function.blocks.append(&mut added);
}

/// Gives each loop a preheader: one block, which only jumps, by which it is always entered.
pub fn add_preheaders(function: &mut Function, graphs: &GraphCache) -> Rc<Graph> {
    let graph = graphs.of(function);
    let mut invariants = Renaming::default();
    for &header in graph.order.iter().filter(|&&id| graph.is_header(id)) {
        let (latches, entries): (Vec<_>, Vec<_>) = graph
            .predecessors(header)
            .iter()
            .partition(|&&from| graph.is_back_edge(from, header));
        if !matches!(entries[..], [only] if matches!(function[only].exit, Exit::Jump(_))) {
            add_preheader(function, header, &entries, &latches, &mut invariants);
        }
    }
    if invariants.apply(function) {
        retain_parameters(function, |parameter| invariants.get(parameter) == parameter);
    }
    graphs.of(function)
}

/// A parameter that only the ways in disagree about moves to the preheader, so that it is seen
/// to be invariant.
fn add_preheader(
    function: &mut Function,
    header: BlockId,
    entries: &[BlockId],
    latches: &[BlockId],
    invariants: &mut Renaming,
) {
    let edges_from = |blocks: &[BlockId]| {
        let edges = blocks.iter().flat_map(|&from| function[from].exit.edges());
        edges
            .filter(|edge| edge.block == header)
            .cloned()
            .collect::<Vec<_>>()
    };
    let (ways_in, ways_round) = (edges_from(entries), edges_from(latches));
    let mut onward = ways_in[0].clone();
    let mut block = Block::new(Exit::Unreachable, function[entries[0]].exit_location);
    let mut disputed = Vec::new();
    for (position, argument) in onward.arguments.iter_mut().enumerate() {
        if ways_in
            .iter()
            .any(|edge| edge.arguments[position] != *argument)
        {
            *argument = function.new_value();
            block.parameters.push(*argument);
            disputed.push(position);
            let parameter = function[header].parameters[position];
            if ways_round
                .iter()
                .all(|edge| edge.arguments[position] == parameter)
            {
                invariants.set(parameter, *argument);
            }
        }
    }
    block.exit = Exit::Jump(onward);
    let preheader = function.add_block(block);
    for &from in entries {
        for edge in function[from]
            .exit
            .edges_mut()
            .filter(|edge| edge.block == header)
        {
            let arguments = disputed
                .iter()
                .map(|&position| edge.arguments[position])
                .collect();
            *edge = Edge {
                block: preheader,
                arguments,
            };
        }
    }
}

/// Gives each edge that leaves a loop a block of its own outside it, with no arguments to pass.
pub fn split_exits(function: &mut Function, graphs: &GraphCache) {
    let graph = graphs.of(function);
    let loops = Loops::new(&graph);
    let receives: Vec<_> = function
        .blocks
        .iter()
        .map(|block| !block.parameters.is_empty())
        .collect();
    split_edges(function, |from, to| {
        let leaves = loops
            .innermost(from)
            .is_some_and(|index| !loops.contains(index, to));
        leaves && (receives[to.index()] || graph.predecessors(to).len() > 1)
    });
}

/// The graph and the loops, once every loop has a preheader. That is its header's dominator.
pub fn loops_with_preheaders(function: &mut Function, graphs: &GraphCache) -> (Rc<Graph>, Loops) {
    let graph = add_preheaders(function, graphs);
    let loops = Loops::new(&graph);
    (graph, loops)
}

/// Makes each region safe to copy: what it defines reaches the rest of the function through a
/// slot. `region_of` gives each block's region, if it is in one.
pub fn seal(function: &mut Function, region_of: &[Option<usize>]) {
    let mut homes = vec![None; function.value_count as usize];
    for id in function
        .block_ids()
        .filter(|id| region_of[id.index()].is_some())
    {
        function[id]
            .definitions()
            .for_each(|value| homes[value.index()] = Some(id));
    }
    let mut variables = vec![None; homes.len()];
    let mut exported = Vec::new();
    let first_slot = function.slots.len();
    for id in function.block_ids() {
        let foreign = |value: Value| {
            homes[value.index()].filter(|home| region_of[home.index()] != region_of[id.index()])
        };
        let mut any = false;
        function[id].for_each_operand(|value| any |= foreign(value).is_some());
        if any {
            replace_uses(function, id, |writer, value| {
                let Some(home) = foreign(value) else {
                    return value;
                };
                writer.get(*variables[value.index()].get_or_insert_with(|| {
                    exported.push((home, value));
                    SlotId((first_slot + exported.len() - 1) as u32)
                }))
            });
        }
    }
    for (home, value) in exported {
        let variable = function.add_slot(VARIABLE);
        append(function, home, |writer| writer.set(variable, value));
    }
}

/// Adds a copy of a sealed region, whose edges stay within the copy. Gives the copy of its first
/// block, which the others follow in order.
pub fn duplicate(function: &mut Function, region: &[BlockId]) -> BlockId {
    let first = function.blocks.len();
    let mut copies: Vec<_> = region.iter().map(|&id| function[id].clone()).collect();
    let mut fresh = FxHashMap::default();
    for block in &mut copies {
        let results = block
            .instructions
            .iter_mut()
            .flat_map(|step| &mut step.results);
        for value in results.chain(&mut block.parameters) {
            *value = *fresh.entry(*value).or_insert(function.new_value());
        }
    }
    for block in &mut copies {
        block.for_each_operand_mut(|value| *value = fresh.get(value).copied().unwrap_or(*value));
        for edge in block.exit.edges_mut() {
            if let Some(position) = region.iter().position(|&id| id == edge.block) {
                edge.block = BlockId((first + position) as u32);
            }
        }
    }
    function.blocks.append(&mut copies);
    BlockId(first as u32)
}

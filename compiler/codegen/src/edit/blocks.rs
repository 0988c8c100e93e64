//! Changes to the control-flow graph.

use super::{VARIABLE, append, replace_uses};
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
    for &header in graph.order.iter().filter(|&&id| graph.is_header(id)) {
        let mut entries = graph.predecessors(header).to_vec();
        entries.retain(|&from| !graph.is_back_edge(from, header));
        if matches!(entries[..], [only] if matches!(function[only].exit, Exit::Jump(_))) {
            continue;
        }
        // One edge in needs no parameters, which would hide what its arguments are.
        let mut arguments = Vec::new();
        if entries.len() > 1 {
            arguments.resize_with(function[header].parameters.len(), || function.new_value());
        }
        let mut block = Block::new(Exit::Unreachable, function[entries[0]].exit_location);
        block.parameters.clone_from(&arguments);
        let preheader = function.add_block(block);
        for &from in &entries {
            for edge in function[from]
                .exit
                .edges_mut()
                .filter(|edge| edge.block == header)
            {
                edge.block = preheader;
                if entries.len() == 1 {
                    arguments = std::mem::take(&mut edge.arguments);
                }
            }
        }
        function[preheader].exit = Exit::Jump(Edge {
            block: header,
            arguments,
        });
    }
    graphs.of(function)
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

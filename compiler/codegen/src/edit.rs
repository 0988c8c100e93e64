//! Changes to a function that several passes make.

use crate::analysis::{Graph, Loops};
use crate::ir::{Block, BlockId, Edge, Exit, Function, Value};

/// Values that are to be replaced by others.
#[derive(Default)]
pub struct Renaming(Vec<Option<Value>>);

impl Renaming {
    pub fn set(&mut self, old: Value, new: Value) {
        if old.index() >= self.0.len() {
            self.0.resize(old.index() + 1, None);
        }
        self.0[old.index()] = Some(new);
    }

    pub fn get(&self, mut value: Value) -> Value {
        while let Some(&Some(next)) = self.0.get(value.index()) {
            value = next;
        }
        value
    }

    /// Replaces every use, and says whether there was anything to replace.
    pub fn apply(&self, function: &mut Function) -> bool {
        if self.0.is_empty() {
            return false;
        }
        for block in &mut function.blocks {
            block.for_each_operand_mut(|value| *value = self.get(*value));
        }
        true
    }
}

/// Keeps just these blocks, in this order.
pub fn reorder(function: &mut Function, order: &[BlockId]) {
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
pub fn prune(function: &mut Function) {
    let graph = Graph::of(function);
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
pub fn add_preheaders(function: &mut Function) {
    let graph = Graph::of(function);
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
}

/// The graph and the loops, once every loop has a preheader. That is its header's dominator.
pub fn loops_with_preheaders(function: &mut Function) -> (Graph, Loops) {
    add_preheaders(function);
    let graph = Graph::of(function);
    let loops = Loops::new(&graph);
    (graph, loops)
}

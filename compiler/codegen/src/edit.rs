//! Changes to a function that several passes make.

use crate::analysis::{Graph, Loops};
use crate::ir::*;
use rustc_hash::FxHashMap;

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

/// Gives each edge that leaves a loop a block of its own outside it, with no arguments to pass.
pub fn split_exits(function: &mut Function) {
    let graph = Graph::of(function);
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

/// Closes the gaps among the numbers of values, since every pass has tables of that length.
pub fn renumber_values(function: &mut Function) {
    let mut numbers = vec![None; function.value_count as usize];
    let mut count = 0;
    let mut renumber = |value: &mut Value| {
        *value = *numbers[value.index()].get_or_insert_with(|| {
            count += 1;
            Value(count - 1)
        });
    };
    for block in &mut function.blocks {
        let results = block
            .instructions
            .iter_mut()
            .flat_map(|step| &mut step.results);
        block
            .parameters
            .iter_mut()
            .chain(results)
            .for_each(&mut renumber);
        block.for_each_operand_mut(&mut renumber);
    }
    function.value_count = count;
}

/// The graph and the loops, once every loop has a preheader. That is its header's dominator.
pub fn loops_with_preheaders(function: &mut Function) -> (Graph, Loops) {
    add_preheaders(function);
    let graph = Graph::of(function);
    let loops = Loops::new(&graph);
    (graph, loops)
}

/// Builds a run of instructions.
pub struct Writer<'a> {
    pub value_count: &'a mut u32,
    pub steps: Vec<Instruction>,
    pub location: Location,
}

impl<'a> Writer<'a> {
    pub fn new(value_count: &'a mut u32, location: Location) -> Self {
        Self {
            value_count,
            steps: Vec::new(),
            location,
        }
    }

    pub fn value(&mut self, operation: Operation) -> Value {
        let result = Value(*self.value_count);
        *self.value_count += 1;
        self.define(result, operation);
        result
    }

    pub fn define(&mut self, result: Value, operation: Operation) {
        self.steps
            .push(Instruction::defining(result, operation, self.location));
    }

    pub fn constant(&mut self, number: i32) -> Value {
        self.value(Operation::Constant(number))
    }

    pub fn binary(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        self.value(Operation::Binary(operator, a, b))
    }

    pub fn with_constant(&mut self, operator: Binary, a: Value, number: i32) -> Value {
        let b = self.constant(number);
        self.binary(operator, a, b)
    }

    pub fn load(&mut self, access: Access, base: Value, offset: u32) -> Value {
        let address = self.value(Operation::Offset(base, offset as i32));
        self.value(Operation::Load(access, address))
    }

    pub fn store(&mut self, access: Access, base: Value, offset: u32, value: Value) {
        let address = self.value(Operation::Offset(base, offset as i32));
        self.steps.push(Instruction::effect(
            Operation::Store {
                access,
                address,
                value,
            },
            self.location,
        ));
    }

    /// Reads a slot of one word, which `promote` will make a value of.
    pub fn get(&mut self, variable: SlotId) -> Value {
        let address = self.value(Operation::SlotAddress(variable));
        self.value(Operation::Load(VARIABLE_ACCESS, address))
    }

    pub fn set(&mut self, variable: SlotId, value: Value) {
        let address = self.value(Operation::SlotAddress(variable));
        let store = Operation::Store {
            access: VARIABLE_ACCESS,
            address,
            value,
        };
        self.steps.push(Instruction::effect(store, self.location));
    }

    /// A word with the low byte of a value in each of its bytes.
    pub fn splat(&mut self, byte: Value) -> Value {
        let byte = self.value(Operation::Extend(Width::U8, byte));
        self.with_constant(Binary::Mul, byte, 0x0101_0101)
    }
}

/// A slot of one word, and how it is read and written.
pub const VARIABLE: Slot = Slot { size: 4, align: 4 };
pub const VARIABLE_ACCESS: Access = Access {
    width: Width::Word,
    device: false,
};

/// Offers each instruction to `rewrite`, which writes what replaces it or gives it back.
pub fn rewrite(
    function: &mut Function,
    mut rewrite: impl FnMut(&mut Writer, Instruction) -> Option<Instruction>,
) {
    for id in function.block_ids() {
        rewrite_block(function, id, &mut rewrite);
    }
}

pub fn rewrite_block(
    function: &mut Function,
    id: BlockId,
    mut rewrite: impl FnMut(&mut Writer, Instruction) -> Option<Instruction>,
) {
    let block = &mut function.blocks[id.index()];
    let mut writer = Writer::new(&mut function.value_count, block.exit_location);
    writer.steps.reserve(block.instructions.len());
    for step in block.instructions.drain(..) {
        writer.location = step.location;
        let kept = rewrite(&mut writer, step);
        writer.steps.extend(kept);
    }
    block.instructions = writer.steps;
}

/// Adds instructions to the end of a block.
pub fn append<T>(function: &mut Function, id: BlockId, write: impl FnOnce(&mut Writer) -> T) -> T {
    let block = &mut function.blocks[id.index()];
    let mut writer = Writer::new(&mut function.value_count, block.exit_location);
    let result = write(&mut writer);
    block.instructions.append(&mut writer.steps);
    result
}

/// Offers each use in a block to `replace`, which may write instructions just before it.
pub fn replace_uses(
    function: &mut Function,
    id: BlockId,
    mut replace: impl FnMut(&mut Writer, Value) -> Value,
) {
    let block = &mut function.blocks[id.index()];
    let mut writer = Writer::new(&mut function.value_count, block.exit_location);
    for mut step in block.instructions.drain(..) {
        writer.location = step.location;
        step.operation
            .for_each_operand_mut(|value| *value = replace(&mut writer, *value));
        writer.steps.push(step);
    }
    writer.location = block.exit_location;
    block
        .exit
        .for_each_operand_mut(|value| *value = replace(&mut writer, *value));
    block.instructions = writer.steps;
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

/// Drops the parameters, other than the function's own, that are not wanted, with their arguments.
pub fn retain_parameters(function: &mut Function, wanted: impl Fn(Value) -> bool) {
    let unwanted = |block: &Block| block.parameters.iter().any(|&parameter| !wanted(parameter));
    let mut masks = vec![Vec::new(); function.blocks.len()];
    for (block, mask) in function.blocks.iter_mut().zip(&mut masks).skip(1) {
        if unwanted(block) {
            mask.extend(block.parameters.iter().map(|&parameter| wanted(parameter)));
            block.parameters.retain(|&parameter| wanted(parameter));
        }
    }
    for edge in function
        .blocks
        .iter_mut()
        .flat_map(|block| block.exit.edges_mut())
    {
        let mut mask = masks[edge.block.index()].iter();
        edge.arguments.retain(|_| mask.next() != Some(&false));
    }
}

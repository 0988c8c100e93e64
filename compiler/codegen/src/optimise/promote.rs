//! Turns each slot that is only read and written as one word into SSA values.

use super::Context;
use crate::analysis::{Graph, Visit};
use crate::edit::{self, Renaming, VARIABLE, VARIABLE_ACCESS};
use crate::ir::{BlockId, Function, Instruction, Operation, SlotId, Value};

/// The blocks that write a slot, and those that read it before they write it.
#[derive(Clone, Default)]
struct Usage {
    writers: Vec<BlockId>,
    readers: Vec<BlockId>,
    stays_in_memory: bool,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    if function.slots.iter().all(|slot| slot.size > VARIABLE.size) {
        return false;
    }
    edit::prune(function, context.graphs);
    let (mut slot_of, usages) = survey(function);
    if usages.iter().all(|usage| usage.stays_in_memory) {
        return false;
    }
    for slot in &mut slot_of {
        slot.take_if(|slot| usages[slot.index()].stays_in_memory);
    }
    let graph = context.graphs.of(function);
    let joins = place_joins(&graph, &usages);
    rename(function, &graph, &slot_of, &joins);
    drop_slots(function, &usages);
    true
}

/// The slot that each value is the address of, and how each slot is used.
fn survey(function: &Function) -> (Vec<Option<SlotId>>, Vec<Usage>) {
    let mut slot_of = vec![None; function.value_count as usize];
    let mut usages = vec![Usage::default(); function.slots.len()];
    for (id, block) in function.block_ids().zip(&function.blocks) {
        let mut other_uses: Vec<Value> = block.exit.operands().collect();
        for step in &block.instructions {
            let (address, writes) = match step.operation {
                Operation::SlotAddress(slot) => {
                    slot_of[step.results[0].index()] = Some(slot);
                    continue;
                }
                Operation::Load(VARIABLE_ACCESS, address) => (address, false),
                Operation::Store {
                    access: VARIABLE_ACCESS,
                    address,
                    value,
                } => {
                    other_uses.push(value);
                    (address, true)
                }
                _ => {
                    step.operation
                        .for_each_operand(|value| other_uses.push(value));
                    continue;
                }
            };
            let Some(slot) = slot_of[address.index()] else {
                continue;
            };
            let usage = &mut usages[slot.index()];
            usage.stays_in_memory |= function.slots[slot.index()].size != VARIABLE.size;
            if usage.writers.last() != Some(&id) {
                if writes {
                    &mut usage.writers
                } else {
                    &mut usage.readers
                }
                .push(id);
            }
        }
        for slot in other_uses.iter().filter_map(|value| slot_of[value.index()]) {
            usages[slot.index()].stays_in_memory = true;
        }
    }
    (slot_of, usages)
}

/// The slots that each block needs a parameter for: those that are live where two writes meet.
fn place_joins(graph: &Graph, usages: &[Usage]) -> Vec<Vec<usize>> {
    let count = graph.block_count();
    let mut frontiers = vec![Vec::new(); count];
    for &join in &graph.order {
        for &from in graph.predecessors(join) {
            let mut block = from;
            while block != graph.dominator(join) && frontiers[block.index()].last() != Some(&join) {
                frontiers[block.index()].push(join);
                block = graph.dominator(block);
            }
        }
    }
    let mut joins = vec![Vec::new(); count];
    let [mut writes, mut live] = [(); 2].map(|()| vec![usize::MAX; count]);
    for (slot, usage) in usages
        .iter()
        .enumerate()
        .filter(|(_, usage)| !usage.stays_in_memory)
    {
        usage
            .writers
            .iter()
            .for_each(|block| writes[block.index()] = slot);
        let mut pending = usage.readers.clone();
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut live[block.index()], slot) != slot {
                pending.extend(
                    graph
                        .predecessors(block)
                        .iter()
                        .filter(|from| writes[from.index()] != slot),
                );
            }
        }
        pending.extend(&usage.writers);
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block.index()] {
                if live[join.index()] == slot && joins[join.index()].last() != Some(&slot) {
                    joins[join.index()].push(slot);
                    pending.push(join);
                }
            }
        }
    }
    joins
}

fn rename(
    function: &mut Function,
    graph: &Graph,
    slot_of: &[Option<SlotId>],
    joins: &[Vec<usize>],
) {
    let undefined = function.new_value();
    let mut current = vec![undefined; function.slots.len()];
    let (mut overwritten, mut scopes) = (Vec::new(), Vec::new());
    let mut renaming = Renaming::default();
    for &visit in &graph.tour {
        let Visit::Enter(id) = visit else {
            let undone = overwritten.drain(scopes.pop().unwrap_or(0)..).rev();
            undone.for_each(|(slot, value): (usize, Value)| current[slot] = value);
            continue;
        };
        scopes.push(overwritten.len());
        for &slot in &joins[id.index()] {
            let parameter = function.new_value();
            function[id].parameters.push(parameter);
            overwritten.push((slot, std::mem::replace(&mut current[slot], parameter)));
        }
        function[id].instructions.retain(|step| {
            let address = match step.operation {
                Operation::SlotAddress(_) => step.results[0],
                Operation::Load(_, address) | Operation::Store { address, .. } => address,
                _ => return true,
            };
            let Some(slot) = slot_of[address.index()].map(SlotId::index) else {
                return true;
            };
            match step.operation {
                Operation::Load(..) => renaming.set(step.results[0], current[slot]),
                Operation::Store { value, .. } => {
                    overwritten.push((
                        slot,
                        std::mem::replace(&mut current[slot], renaming.get(value)),
                    ));
                }
                _ => {}
            }
            false
        });
        for edge in function[id].exit.edges_mut() {
            edge.arguments
                .extend(joins[edge.block.index()].iter().map(|&slot| current[slot]));
        }
    }
    let step = Instruction::defining(undefined, Operation::Undefined, function.location);
    function[Function::ENTRY].instructions.insert(0, step);
    renaming.apply(function);
}

fn drop_slots(function: &mut Function, usages: &[Usage]) {
    let old = std::mem::take(&mut function.slots).into_iter().zip(usages);
    let renumbered: Vec<_> = old
        .map(|(slot, usage)| usage.stays_in_memory.then(|| function.add_slot(slot)))
        .collect();
    for step in function
        .blocks
        .iter_mut()
        .flat_map(|block| &mut block.instructions)
    {
        if let Operation::SlotAddress(slot) = &mut step.operation {
            *slot = renumbered[slot.index()].unwrap_or(*slot);
        }
    }
}

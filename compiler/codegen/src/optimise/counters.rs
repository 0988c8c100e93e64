//! Keeps a word that a loop updates, such as the count of sprites, in a register: it is loaded
//! before the loop and stored after it.

use super::Context;
use crate::analysis::{Definitions, Loops, Memory, Span, Touch};
use crate::edit::{self, VARIABLE};
use crate::ir::{Access, BlockId, Exit, Function, Operation, Value, Width};

const MOST_PER_LOOP: usize = 6;
const FEWEST_TRIPS: u32 = 3;

struct Counter {
    address: Value,
    access: Access,
    span: Span,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    if function.blocks.iter().all(|block| block.bound.is_none()) {
        return false;
    }
    edit::split_exits(function, context.graphs);
    let (graph, loops) = edit::loops_with_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let stores_in_place = |&id: &BlockId| {
        let invariant = |address| {
            loops
                .innermost(id)
                .is_some_and(|index| !loops.contains(index, definitions.block(address)))
        };
        let mut steps = function[id].instructions.iter();
        steps.any(
            |step| matches!(step.operation, Operation::Store { address, .. } if invariant(address)),
        )
    };
    if !graph.order.iter().any(stores_in_place) {
        return false;
    }
    let memory = context.memory(function, &graph, &definitions);
    let mut chosen: Vec<Vec<Counter>> = loops.all.iter().map(|_| Vec::new()).collect();
    for (index, this) in loops.all.iter().enumerate().rev() {
        if function[this.header]
            .bound
            .is_some_and(|bound| bound.trips >= FEWEST_TRIPS)
        {
            let outer = loops.around(this.header).flat_map(|around| &chosen[around]);
            let taken: Vec<_> = outer.map(|counter| counter.span).collect();
            chosen[index] = choose(function, &loops, index, &definitions, &memory, &taken);
        }
    }
    let known_values = function.value_count;
    for (index, (this, counters)) in loops.all.iter().zip(&chosen).enumerate() {
        let onward = this.blocks.iter().flat_map(|&id| graph.successors(id));
        let exits: Vec<BlockId> = onward
            .copied()
            .filter(|&to| !loops.contains(index, to))
            .collect();
        for counter in counters {
            let variable = function.add_slot(VARIABLE);
            let is_counter = |address: Value, access| {
                address.0 < known_values && memory.span(address, access).key() == counter.span.key()
            };
            for &id in &this.blocks {
                edit::rewrite_block(function, id, |writer, step| {
                    match step.operation {
                        Operation::Load(access, address) if is_counter(address, access) => {
                            let value = writer.get(variable);
                            writer.define(step.results[0], Operation::Extend(Width::Word, value));
                        }
                        Operation::Store {
                            access,
                            address,
                            value,
                        } if is_counter(address, access) => {
                            let value =
                                writer.value(Operation::Extend(counter.access.width, value));
                            writer.set(variable, value);
                        }
                        _ => return Some(step),
                    }
                    None
                });
            }
            edit::append(function, graph.dominator(this.header), |writer| {
                let value = writer.load(counter.access, counter.address, 0);
                writer.set(variable, value);
            });
            for &exit in &exits {
                let block = &mut function[exit];
                if matches!(block.exit, Exit::Fault(_)) && block.instructions.is_empty() {
                    continue;
                }
                let later = std::mem::take(&mut block.instructions);
                edit::append(function, exit, |writer| {
                    let value = writer.get(variable);
                    writer.store(counter.access, counter.address, 0, value);
                    writer.steps.extend(later);
                });
            }
        }
    }
    chosen.iter().any(|counters| !counters.is_empty())
}

fn choose(
    function: &Function,
    loops: &Loops,
    index: usize,
    definitions: &Definitions,
    memory: &Memory,
    taken: &[Span],
) -> Vec<Counter> {
    let steps = || {
        loops.all[index]
            .blocks
            .iter()
            .flat_map(|&id| &function[id].instructions)
    };
    let mut counters: Vec<Counter> = Vec::new();
    for step in steps() {
        let Operation::Store {
            access, address, ..
        } = step.operation
        else {
            continue;
        };
        let span = memory.span(address, access);
        let mut others = taken
            .iter()
            .chain(counters.iter().map(|counter| &counter.span));
        if !loops.contains(index, definitions.block(address))
            && counters.len() < 4 * MOST_PER_LOOP
            && memory.is_safe(function, &span, true)
            && !others.any(|other| memory.conflict(&span, other))
        {
            counters.push(Counter {
                address,
                access,
                span,
            });
        }
    }
    for step in steps() {
        let direct = match step.operation {
            Operation::Load(access, _) | Operation::Store { access, .. } => Some(access),
            _ => None,
        };
        memory.for_each_touch(&step.operation, |touch| match touch {
            Touch::ReadAll => counters.clear(),
            Touch::Read(span) | Touch::Write(span) => {
                counters.retain(|counter| match span.key() == counter.span.key() {
                    true => direct == Some(counter.access),
                    false => !memory.conflict(&span, &counter.span),
                })
            }
        });
    }
    counters.truncate(MOST_PER_LOOP.saturating_sub(taken.len()));
    counters
}

//! Replaces a load with the value that was last stored there, or loaded from there.

use super::Context;
use crate::analysis::{Definitions, Graph, Loop, Memory, Span, Touch};
use crate::edit;
use crate::ir::{BlockId, Function, Operation, Value, Width};
use rustc_hash::FxHashMap;

/// How many values are remembered at once, which bounds both time and register pressure.
const MOST_REMEMBERED: usize = 24;

/// A value whose low bytes are in memory.
#[derive(Clone, Copy)]
struct Held {
    span: Span,
    value: Value,
    /// How the value is extended, if that is known.
    width: Option<Width>,
    /// Whether it costs no register to keep.
    literal: bool,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (graph, loops) = edit::loops_with_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let memory = context.memory(function, &graph, &definitions);
    let mut last_load = FxHashMap::default();
    for &id in &graph.order {
        for step in &function[id].instructions {
            if let Operation::Load(access, address) = step.operation {
                last_load.insert(memory.span(address, access).key(), graph.rank(id));
            }
        }
    }
    let mut at_end: Vec<Vec<Held>> = vec![Vec::new(); function.blocks.len()];
    let mut changed = false;
    for &id in &graph.order {
        let wanted = |span: &Span| {
            last_load
                .get(&span.key())
                .is_some_and(|&last| last >= graph.rank(id))
        };
        let mut held = graph
            .predecessors(id)
            .first()
            .map_or(Vec::new(), |from| at_end[from.index()].clone());
        held.retain(|it| wanted(&it.span));
        match loops
            .innermost(id)
            .map(|index| &loops.all[index])
            .filter(|it| it.header == id)
        {
            Some(this) => enter_loop(function, this, &memory, &mut held),
            None => held.retain_mut(|it| join(function, &graph, id, &at_end, it)),
        }
        for step in &mut function[id].instructions {
            memory.for_each_touch(&step.operation, |touch| forget(&mut held, touch, &memory));
            let new = match step.operation {
                Operation::Load(access, address) => {
                    let (span, width) = (memory.span(address, access), access.width);
                    match held.iter().find(|it| it.span.key() == span.key()) {
                        Some(old) if old.width == Some(width) => {
                            step.operation = Operation::Extend(Width::Word, old.value);
                            changed = true;
                            continue;
                        }
                        // Extending a sign takes two shifts, which is dearer than the load.
                        Some(old) if old.literal || !matches!(width, Width::I8 | Width::I16) => {
                            step.operation = Operation::Extend(width, old.value);
                            changed = true;
                            continue;
                        }
                        _ => Held {
                            span,
                            value: step.results[0],
                            width: Some(width),
                            literal: false,
                        },
                    }
                }
                Operation::Store {
                    access,
                    address,
                    value,
                } => Held {
                    span: memory.span(address, access),
                    value,
                    width: None,
                    literal: definitions.is_literal(value),
                },
                // A value that is spilled round a call costs more than loading it again.
                Operation::Call(..) => {
                    held.retain(|it| it.literal);
                    continue;
                }
                _ => continue,
            };
            if wanted(&new.span) {
                held.retain(|old| old.span.key() != new.span.key());
                held.drain(..held.len().saturating_sub(MOST_REMEMBERED));
                held.push(new);
            }
        }
        at_end[id.index()] = held;
    }
    changed
}

fn forget(held: &mut Vec<Held>, touch: Touch, memory: &Memory) {
    if let Touch::Write(written) = touch {
        held.retain(|it| !memory.conflict(&it.span, &written));
    }
}

/// Keeps what the loop leaves alone and has a use for.
fn enter_loop(function: &Function, this: &Loop, memory: &Memory, held: &mut Vec<Held>) {
    let mut loaded = Vec::new();
    for step in this
        .blocks
        .iter()
        .flat_map(|&id| &function[id].instructions)
    {
        if held.is_empty() {
            return;
        }
        memory.for_each_touch(&step.operation, |touch| forget(held, touch, memory));
        if let Operation::Load(access, address) = step.operation {
            loaded.push(memory.span(address, access).key());
        }
    }
    held.retain(|it| it.literal || loaded.contains(&it.span.key()));
}

/// Says whether every way in holds a value there, and adds a parameter if they differ.
fn join(
    function: &mut Function,
    graph: &Graph,
    id: BlockId,
    at_end: &[Vec<Held>],
    held: &mut Held,
) -> bool {
    let key = held.span.key();
    let from_each = graph.predecessors(id).iter();
    let from_each = from_each.map(|&from| {
        Some((
            from,
            *at_end[from.index()]
                .iter()
                .find(|it| it.span.key() == key)?,
        ))
    });
    let Some(mut ways) = from_each.collect::<Option<Vec<_>>>() else {
        return false;
    };
    if ways.iter().any(|(_, way)| way.width != held.width) {
        held.width = None;
    }
    // Each way's bounds on the address hold only on that way.
    for (_, way) in &ways {
        held.span = held.span.or(&way.span);
    }
    if ways.iter().all(|(_, way)| way.value == held.value) {
        return true;
    }
    // A narrow value would need extending, so nothing would be saved.
    if held.span.bytes < 4 && held.width.is_none() && !ways.iter().all(|(_, way)| way.literal) {
        return false;
    }
    (held.value, held.literal) = (function.new_value(), false);
    function[id].parameters.push(held.value);
    ways.dedup_by_key(|(from, _)| *from);
    for (from, way) in ways {
        let edges = function[from]
            .exit
            .edges_mut()
            .filter(|edge| edge.block == id);
        edges.for_each(|edge| edge.arguments.push(way.value));
    }
    true
}

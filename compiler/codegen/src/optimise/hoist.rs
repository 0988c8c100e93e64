//! Loop-invariant code motion.

use super::Context;
use crate::analysis::{Definitions, Graph, Loops, Memory, Touch};
use crate::edit;
use crate::ir::{Function, Instruction, Operation};

/// How many values may be taken out of a loop, each to hold a register all through it.
const ROOM: usize = 20;
/// The same, where inner loops or callees have better uses for the registers.
const ROOM_WHEN_BUSY: usize = 4;

pub fn run(function: &mut Function, context: &Context) -> bool {
    hoist(function, context, true)
}

/// For use once addresses are plain arithmetic, which says nothing of aliasing.
pub fn run_on_arithmetic(function: &mut Function, context: &Context) -> bool {
    hoist(function, context, false)
}

fn hoist(function: &mut Function, context: &Context, loads: bool) -> bool {
    if function.blocks.iter().all(|block| block.bound.is_none()) {
        return false;
    }
    let (graph, loops) = edit::loops_with_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let mut hoister = Hoister {
        memory: loads.then(|| context.memory(function, &graph, &definitions)),
        moved: vec![false; function.value_count as usize],
        untested: vec![false; function.value_count as usize],
        definitions,
    };
    for (index, this) in loops.all.iter().enumerate() {
        if function[this.header]
            .bound
            .is_some_and(|bound| bound.trips > 1)
        {
            hoister.empty_loop(function, &graph, &loops, index);
        }
    }
    hoister.moved.contains(&true)
}

struct Hoister<'a> {
    definitions: Definitions,
    memory: Option<Memory<'a>>,
    moved: Vec<bool>,
    /// Addresses that have moved above the tests that their places were worked out under.
    untested: Vec<bool>,
}

impl Hoister<'_> {
    fn empty_loop(&mut self, function: &mut Function, graph: &Graph, loops: &Loops, index: usize) {
        let this = &loops.all[index];
        let preheader = graph.dominator(this.header);
        let mut busy = this
            .blocks
            .iter()
            .any(|&id| loops.innermost(id) != Some(index));
        let mut writes = Vec::new();
        for step in this
            .blocks
            .iter()
            .flat_map(|&id| &function[id].instructions)
        {
            busy |= matches!(step.operation, Operation::Call(..));
            if let Some(memory) = &self.memory {
                memory.for_each_touch(&step.operation, |touch| {
                    if let Touch::Write(span) = touch {
                        writes.push(span);
                    }
                });
            }
        }
        let mut room = if busy { ROOM_WHEN_BUSY } else { ROOM };
        for &id in this
            .blocks
            .iter()
            .filter(|&&id| loops.innermost(id) == Some(index))
        {
            // Whether the instruction is sure to run, once the loop is entered.
            let mut certain = id == this.header;
            for step in std::mem::take(&mut function[id].instructions) {
                certain &= !step.operation.has_effect()
                    || matches!(step.operation, Operation::Store { .. });
                let mut invariant = true;
                step.operation.for_each_operand(|value| {
                    invariant &= !loops.contains(index, self.definitions.block(value))
                });
                let movable = match (&step.operation, &self.memory) {
                    _ if !invariant => false,
                    (Operation::AtMost(..), _) => certain,
                    (&Operation::Load(access, address), Some(memory)) => {
                        let span = memory.span(address, access);
                        let safe = certain
                            || (!self.untested[address.index()]
                                && memory.is_safe(function, &span, false));
                        // Its place may rest on tests in the loop, but so does every use of it.
                        safe && !writes.iter().any(|written| memory.conflict(&span, written))
                    }
                    (operation, _) => operation.is_pure(),
                };
                let price = usize::from(movable && self.needs_register(&step));
                if movable && price <= room {
                    room -= price;
                    self.note_move(&step, certain);
                    self.definitions.place(step.results[0], preheader);
                    function[preheader].instructions.push(step);
                } else {
                    function[id].instructions.push(step);
                }
            }
        }
    }

    /// An offset folds into its access, and what left an inner loop has its register already.
    fn needs_register(&self, step: &Instruction) -> bool {
        let free = step.operation.is_literal()
            || matches!(
                step.operation,
                Operation::Offset(..) | Operation::AtMost(..)
            );
        !free && !self.moved[step.results[0].index()]
    }

    fn note_move(&mut self, step: &Instruction, certain: bool) {
        let result = step.results[0].index();
        self.moved[result] = true;
        let mut untested = !certain && matches!(step.operation, Operation::Element { .. });
        step.operation
            .for_each_operand(|value| untested |= self.untested[value.index()]);
        self.untested[result] |= untested;
    }
}

//! Replacing, renumbering and dropping values.

use crate::ir::{Block, Function, Value};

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

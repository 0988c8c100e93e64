//! Writing new instructions into a block.

use crate::ir::*;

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

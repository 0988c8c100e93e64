//! Where each value comes from.

use crate::ir::{Binary, BlockId, Function, Operation, Value};

/// The block and the operation that define each value.
pub struct Definitions {
    blocks: Vec<BlockId>,
    operations: Vec<Option<Operation>>,
}

impl Definitions {
    pub fn empty(value_count: u32) -> Self {
        let count = value_count as usize;
        Self {
            blocks: vec![Function::ENTRY; count],
            operations: vec![None; count],
        }
    }

    pub fn of(function: &Function) -> Self {
        let mut all = Self::empty(function.value_count);
        function
            .block_ids()
            .for_each(|id| all.read_block(function, id));
        all
    }

    /// Records what a block now defines.
    pub fn read_block(&mut self, function: &Function, id: BlockId) {
        function[id]
            .parameters
            .iter()
            .for_each(|&parameter| self.place(parameter, id));
        for step in &function[id].instructions {
            step.results
                .iter()
                .for_each(|&result| self.set(result, id, &step.operation));
        }
    }

    /// Records a new or changed definition.
    pub fn set(&mut self, value: Value, block: BlockId, operation: &Operation) {
        self.place(value, block);
        let is_call = matches!(operation, Operation::Call(..));
        self.operations[value.index()] = (!is_call).then(|| operation.clone());
    }

    /// Records the block that now defines a value.
    pub fn place(&mut self, value: Value, block: BlockId) {
        if value.index() >= self.blocks.len() {
            self.blocks.resize(value.index() + 1, Function::ENTRY);
            self.operations.resize(value.index() + 1, None);
        }
        self.blocks[value.index()] = block;
    }

    pub fn block(&self, value: Value) -> BlockId {
        self.blocks[value.index()]
    }

    /// Nothing for a block's parameter or a call's result.
    pub fn operation(&self, value: Value) -> Option<&Operation> {
        self.operations.get(value.index())?.as_ref()
    }

    pub fn constant(&self, value: Value) -> Option<i32> {
        match self.operation(value)? {
            Operation::Constant(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.operation(value), Some(Operation::Undefined))
    }

    pub fn is_literal(&self, value: Value) -> bool {
        self.operation(value).is_some_and(Operation::is_literal)
    }

    pub fn binary(&self, value: Value) -> Option<(Binary, Value, Value)> {
        match self.operation(value)? {
            &Operation::Binary(operator, a, b) => Some((operator, a, b)),
            _ => None,
        }
    }

    /// The value as an operation on another value and a constant.
    pub fn with_constant(&self, value: Value) -> Option<(Binary, Value, i32)> {
        let (operator, a, b) = self.binary(value)?;
        Some((operator, a, self.constant(b)?))
    }

    /// The value as another value plus a constant, by one step.
    pub fn step(&self, value: Value) -> Option<(Value, i32)> {
        match *self.operation(value)? {
            Operation::Offset(base, offset) => Some((base, offset)),
            Operation::Binary(Binary::Add, base, offset) => Some((base, self.constant(offset)?)),
            _ => None,
        }
    }

    /// The value as another value plus a constant, by as many steps as there are.
    pub fn split(&self, mut value: Value) -> (Value, i32) {
        let mut total = 0_i32;
        while let Some((base, offset)) = self.step(value) {
            (value, total) = (base, total.wrapping_add(offset));
        }
        (value, total)
    }
}

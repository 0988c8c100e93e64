//! Writes one function's IR, a block at a time.

use crate::ir::Site;
use rustc_hash::FxHashMap;
use vblank_codegen::ir::{
    Binary, Block, BlockId, Edge, Exit, Function, Inline, Instruction, Location, Operation,
    Parameter, Slot, SlotId, Value, Width,
};

pub struct Builder {
    pub function: Function,
    /// The source of what is written next.
    pub location: Location,
    current: BlockId,
    numbers: FxHashMap<Value, i32>,
    /// Addresses that are another plus a constant.
    offsets: FxHashMap<Value, (Value, i32)>,
}

impl Builder {
    pub fn new(name: String, location: Location) -> Self {
        let function = Function {
            name,
            location,
            parameters: Vec::new(),
            results: 0,
            budget: None,
            inline: Inline::Auto,
            slots: Vec::new(),
            blocks: Vec::new(),
            inlined_calls: Vec::new(),
            value_count: 0,
        };
        let (numbers, offsets) = (FxHashMap::default(), FxHashMap::default());
        let mut builder = Self {
            function,
            location,
            current: BlockId(0),
            numbers,
            offsets,
        };
        builder.block();
        builder
    }

    /// Says where what is written next comes from.
    pub fn locate(&mut self, site: Site) {
        let call = site.call.map(|call| {
            let last = self.location.call;
            last.filter(|last| self.function.inlined_calls[last.index()] == call)
                .unwrap_or_else(|| self.function.add_inlined_call(call))
        });
        self.location = Location { call, ..site.at };
    }

    fn fresh(&mut self) -> Value {
        self.function.value_count += 1;
        Value(self.function.value_count - 1)
    }

    pub fn parameter(&mut self, promise: Parameter) -> Value {
        self.function.parameters.push(promise);
        self.block_parameter(BlockId(0))
    }

    pub fn block(&mut self) -> BlockId {
        self.function.blocks.push(Block {
            parameters: Vec::new(),
            instructions: Vec::new(),
            exit: Exit::Unreachable,
            exit_location: self.location,
            bound: None,
        });
        BlockId(self.function.blocks.len() as u32 - 1)
    }

    pub fn block_parameter(&mut self, block: BlockId) -> Value {
        let value = self.fresh();
        self.function.blocks[block.index()].parameters.push(value);
        value
    }

    pub fn slot(&mut self, size: u32, align: u32) -> SlotId {
        self.function.slots.push(Slot { size, align });
        SlotId(self.function.slots.len() as u32 - 1)
    }

    pub fn switch_to(&mut self, block: BlockId) {
        self.current = block;
    }

    /// Ends the current block.
    pub fn exit(&mut self, exit: Exit) {
        let block = &mut self.function.blocks[self.current.index()];
        (block.exit, block.exit_location) = (exit, self.location);
    }

    pub fn jump(&mut self, to: impl Into<Edge>) {
        self.exit(Exit::Jump(to.into()));
    }

    pub fn branch(&mut self, condition: Value, then: impl Into<Edge>, otherwise: impl Into<Edge>) {
        match self.known(condition) {
            Some(0) => self.jump(otherwise),
            Some(_) => self.jump(then),
            None => self.exit(Exit::Branch {
                condition,
                then: then.into(),
                otherwise: otherwise.into(),
            }),
        }
    }

    pub fn emit(&mut self, operation: Operation, results: usize) -> Vec<Value> {
        let results: Vec<_> = (0..results).map(|_| self.fresh()).collect();
        let instruction = Instruction {
            operation,
            results: results.clone(),
            location: self.location,
        };
        self.function.blocks[self.current.index()]
            .instructions
            .push(instruction);
        results
    }

    pub fn value(&mut self, operation: Operation) -> Value {
        self.emit(operation, 1)[0]
    }

    pub fn effect(&mut self, operation: Operation) {
        self.emit(operation, 0);
    }

    pub fn number(&mut self, number: impl Into<i64>) -> Value {
        let number = number.into() as i32;
        let value = self.value(Operation::Constant(number));
        self.numbers.insert(value, number);
        value
    }

    pub fn known(&self, value: Value) -> Option<i32> {
        self.numbers.get(&value).copied()
    }

    /// Folds the commonest operations, so that a check on constants leaves no code.
    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let folded = match (op, self.known(a), self.known(b)) {
            (Binary::Add | Binary::Sub, _, Some(0)) => return a,
            (Binary::Add, Some(0), _) => return b,
            (Binary::Add, Some(a), Some(b)) => a.wrapping_add(b),
            (Binary::Sub, Some(a), Some(b)) => a.wrapping_sub(b),
            (Binary::And, Some(a), Some(b)) => a & b,
            (Binary::Eq, Some(a), Some(b)) => (a == b).into(),
            (Binary::Ne, Some(a), Some(b)) => (a != b).into(),
            (Binary::Lt, Some(a), Some(b)) => (a < b).into(),
            (Binary::Le, Some(a), Some(b)) => (a <= b).into(),
            (Binary::LtUnsigned, Some(a), Some(b)) => ((a as u32) < b as u32).into(),
            (Binary::LeUnsigned, Some(a), Some(b)) => (a as u32 <= b as u32).into(),
            _ => return self.value(Operation::Binary(op, a, b)),
        };
        self.number(folded)
    }

    pub fn with_number(&mut self, op: Binary, a: Value, b: impl Into<i64>) -> Value {
        let b = self.number(b);
        self.binary(op, a, b)
    }

    pub fn extend(&mut self, width: Width, value: Value) -> Value {
        if width == Width::Word {
            value
        } else {
            self.value(Operation::Extend(width, value))
        }
    }

    pub fn at_most(&mut self, value: Value, most: i64) -> Value {
        match u32::try_from(most) {
            Ok(most) if most < u32::MAX && self.known(value).is_none() => {
                self.value(Operation::AtMost(value, most))
            }
            _ => value,
        }
    }

    /// An address as another plus a constant.
    fn split(&self, address: Value) -> (Value, i32) {
        self.offsets.get(&address).copied().unwrap_or((address, 0))
    }

    pub fn offset(&mut self, address: Value, bytes: u32) -> Value {
        if bytes == 0 {
            return address;
        }
        let (base, earlier) = self.split(address);
        let total = earlier.wrapping_add(bytes as i32);
        let value = self.value(Operation::Offset(base, total));
        self.offsets.insert(value, (base, total));
        value
    }

    /// Carries on if the condition holds, and else faults.
    pub fn check(&mut self, condition: Value, message: &str) {
        if self.known(condition).is_some_and(|truth| truth != 0) {
            return;
        }
        let (fault, next) = (self.block(), self.block());
        self.function.blocks[fault.index()].exit = Exit::Fault(message.to_owned());
        self.branch(condition, next, fault);
        self.switch_to(next);
    }

    /// `a` if the condition holds, and else `b`.
    pub fn select(&mut self, condition: Value, a: Value, b: Value) -> Value {
        if let Some(truth) = self.known(condition) {
            return if truth != 0 { a } else { b };
        }
        let block = self.block();
        self.branch(
            condition,
            Edge {
                block,
                arguments: vec![a],
            },
            Edge {
                block,
                arguments: vec![b],
            },
        );
        self.switch_to(block);
        self.block_parameter(block)
    }
}

//! Writes one function's IR, a block at a time.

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
    /// Whether any edge leads to each block.
    entered: Vec<bool>,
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
            value_count: 0,
        };
        let (numbers, offsets) = (FxHashMap::default(), FxHashMap::default());
        let mut builder = Self {
            function,
            location,
            current: BlockId(0),
            entered: Vec::new(),
            numbers,
            offsets,
        };
        builder.block();
        builder
    }

    pub fn fresh(&mut self) -> Value {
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
        self.entered.push(false);
        BlockId(self.entered.len() as u32 - 1)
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

    pub fn is_entered(&self, block: BlockId) -> bool {
        self.entered[block.index()]
    }

    /// Ends the current block.
    pub fn exit(&mut self, exit: Exit) {
        for edge in exit.edges() {
            self.entered[edge.block.index()] = true;
        }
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

    /// Folds the commonest operations, so that a branch on constants lowers only one way.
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
    pub fn split(&self, address: Value) -> (Value, i32) {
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

    /// The blocks that can be reached from `starts` without going to one before `first`.
    pub fn reach(&self, starts: impl IntoIterator<Item = BlockId>, first: BlockId) -> Vec<BlockId> {
        let mut seen = vec![false; self.function.blocks.len() - first.index()];
        let (mut found, mut pending) = (Vec::new(), Vec::from_iter(starts));
        while let Some(block) = pending.pop() {
            if block >= first && !std::mem::replace(&mut seen[block.index() - first.index()], true)
            {
                found.push(block);
                pending.extend(self.successors(block));
            }
        }
        found
    }

    pub fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.function.blocks[block.index()]
            .exit
            .edges()
            .map(|edge| edge.block)
    }

    /// Copies blocks, with the values that they define, and gives each one's copy.
    pub fn duplicate(&mut self, blocks: &[BlockId]) -> FxHashMap<BlockId, BlockId> {
        let copies: FxHashMap<_, _> = blocks.iter().map(|&block| (block, self.block())).collect();
        let mut bodies: Vec<_> = blocks
            .iter()
            .map(|block| self.function.blocks[block.index()].clone())
            .collect();
        let mut renamed = FxHashMap::default();
        for body in &mut bodies {
            let results = body
                .instructions
                .iter_mut()
                .flat_map(|each| &mut each.results);
            for value in body.parameters.iter_mut().chain(results) {
                let copy = self.fresh();
                renamed.insert(std::mem::replace(value, copy), copy);
            }
        }
        let rename = |value: &mut Value| *value = renamed.get(value).copied().unwrap_or(*value);
        for (block, mut body) in blocks.iter().zip(bodies) {
            body.instructions
                .iter_mut()
                .for_each(|each| each.operation.for_each_operand_mut(rename));
            body.exit.for_each_operand_mut(rename);
            body.exit.edges_mut().for_each(|edge| {
                edge.block = copies.get(&edge.block).copied().unwrap_or(edge.block)
            });
            self.function.blocks[copies[block].index()] = body;
        }
        copies
    }
}

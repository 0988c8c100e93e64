//! Writes IR as naively as the front end does.

use vblank_codegen::ir::*;

pub const HERE: Location = Location::new(FileId(0), 1, 1);
pub const WORD: Access = plain(Width::Word);

pub const fn plain(width: Width) -> Access {
    Access {
        width,
        device: false,
    }
}

pub fn object(name: &str, home: Home, bytes: Vec<u8>) -> Object {
    Object {
        name: name.into(),
        home,
        align: 4,
        bytes,
        pointers: Vec::new(),
        keep: true,
    }
}

/// A module whose entry is its last function.
pub fn module(functions: Vec<Function>, objects: Vec<Object>) -> Module {
    let entry = FunctionId(functions.len() as u32 - 1);
    Module {
        kit_files: Vec::new(),
        functions,
        objects,
        files: vec!["game/src/lib.rs".into()],
        entry,
    }
}

pub struct Builder {
    pub function: Function,
    pub block: BlockId,
}

impl Builder {
    /// Parameter `n` is `Value(n)`.
    pub fn new(name: &str, parameters: &[Parameter], results: usize) -> Self {
        let function = Function {
            name: name.into(),
            location: HERE,
            parameters: parameters.to_vec(),
            results,
            budget: None,
            inline: Inline::Auto,
            slots: Vec::new(),
            blocks: Vec::new(),
            inlined_calls: Vec::new(),
            value_count: 0,
        };
        let mut builder = Self {
            function,
            block: BlockId(0),
        };
        builder.new_block(parameters.len());
        builder
    }

    fn new_values(&mut self, count: usize) -> Vec<Value> {
        let first = self.function.value_count;
        self.function.value_count += count as u32;
        (first..self.function.value_count).map(Value).collect()
    }

    pub fn new_block(&mut self, parameters: usize) -> BlockId {
        let parameters = self.new_values(parameters);
        let block = Block {
            parameters,
            instructions: Vec::new(),
            exit: Exit::Unreachable,
            exit_location: HERE,
            bound: None,
        };
        self.function.blocks.push(block);
        BlockId(self.function.blocks.len() as u32 - 1)
    }

    /// Goes on in a block, and gives its parameters.
    pub fn enter(&mut self, block: BlockId) -> Vec<Value> {
        self.block = block;
        self.function[block].parameters.clone()
    }

    pub fn push(&mut self, operation: Operation, results: usize) -> Vec<Value> {
        let results = self.new_values(results);
        let step = Instruction {
            operation,
            results: results.clone(),
            location: HERE,
        };
        self.function[self.block].instructions.push(step);
        results
    }

    pub fn value(&mut self, operation: Operation) -> Value {
        self.push(operation, 1)[0]
    }

    pub fn constant(&mut self, number: i32) -> Value {
        self.value(Operation::Constant(number))
    }

    pub fn binary(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        self.value(Operation::Binary(operator, a, b))
    }

    pub fn with(&mut self, operator: Binary, a: Value, number: i32) -> Value {
        let b = self.constant(number);
        self.binary(operator, a, b)
    }

    pub fn offset(&mut self, base: Value, offset: u32) -> Value {
        self.value(Operation::Offset(base, offset as i32))
    }

    pub fn slot(&mut self, size: u32) -> Value {
        self.function.slots.push(Slot { size, align: 4 });
        self.value(Operation::SlotAddress(SlotId(
            self.function.slots.len() as u32 - 1,
        )))
    }

    pub fn variable(&mut self, first: Value) -> Value {
        let address = self.slot(4);
        self.store(WORD, address, first);
        address
    }

    pub fn load(&mut self, access: Access, address: Value) -> Value {
        self.value(Operation::Load(access, address))
    }

    pub fn store(&mut self, access: Access, address: Value, value: Value) {
        self.push(
            Operation::Store {
                access,
                address,
                value,
            },
            0,
        );
    }

    /// Adds to a variable, and gives its new value.
    pub fn add_to(&mut self, address: Value, number: i32) -> Value {
        let old = self.load(WORD, address);
        let new = self.with(Binary::Add, old, number);
        self.store(WORD, address, new);
        new
    }

    pub fn extent(&mut self, bytes: u32, align: u32) -> Extent {
        Extent {
            bytes: self.constant(bytes as i32),
            most: bytes,
            align,
            device: false,
        }
    }

    pub fn log_word(&mut self, word: Value) {
        for shift in [0, 8, 16, 24] {
            let byte = self.with(Binary::ShrUnsigned, word, shift);
            self.push(Operation::Log(byte), 0);
        }
    }

    /// Ends the block, and goes on in one that nothing reaches.
    pub fn exit(&mut self, exit: Exit) {
        self.function[self.block].exit = exit;
        self.block = self.new_block(0);
    }

    pub fn jump(&mut self, block: BlockId, arguments: &[Value]) {
        self.exit(Exit::Jump(Edge {
            block,
            arguments: arguments.to_vec(),
        }));
    }

    pub fn branch(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        self.exit(Exit::Branch {
            condition,
            then: then.into(),
            otherwise: otherwise.into(),
        });
    }

    pub fn select(&mut self, condition: Value, a: Value, b: Value) -> Value {
        let block = self.new_block(1);
        let [then, otherwise] = [a, b].map(|value| Edge {
            block,
            arguments: vec![value],
        });
        self.exit(Exit::Branch {
            condition,
            then,
            otherwise,
        });
        self.enter(block)[0]
    }

    /// `#[bound(trips)] for number in start..end`, less the check that it was not cut short.
    pub fn count_between(
        &mut self,
        [start, end]: [Value; 2],
        trips: u32,
        body: impl FnOnce(&mut Self, Value),
    ) {
        let (zero, most) = (self.constant(0), self.constant(trips as i32));
        let (distance, backwards) = (
            self.binary(Binary::Sub, end, start),
            self.binary(Binary::Lt, end, start),
        );
        let count = self.select(backwards, zero, distance);
        let too_many = self.binary(Binary::LtUnsigned, most, count);
        let limit = self.select(too_many, most, count);
        self.count_to(limit, trips, |code, index| {
            let number = code.binary(Binary::Add, start, index);
            body(code, number);
        });
    }

    /// Goes on only if the condition holds.
    pub fn unless(&mut self, condition: Value, otherwise: BlockId) {
        let then = self.new_block(0);
        self.branch(condition, then, otherwise);
        self.enter(then);
    }

    pub fn require(&mut self, condition: Value, message: &str) {
        let fault = self.new_block(0);
        self.function[fault].exit = Exit::Fault(message.into());
        self.unless(condition, fault);
    }

    pub fn checked_element(&mut self, base: Value, index: Value, stride: u32, count: u32) -> Value {
        let within = self.with(Binary::LtUnsigned, index, count as i32);
        self.require(within, "index out of bounds");
        self.value(Operation::Element {
            base,
            index,
            stride,
            count: Some(count),
        })
    }

    /// Starts a loop, and gives its header.
    pub fn start_loop(&mut self, trips: Option<u32>) -> BlockId {
        let header = self.new_block(0);
        self.function[header].bound = trips.map(|trips| LoopBound {
            trips,
            location: HERE,
        });
        self.jump(header, &[]);
        self.enter(header);
        header
    }

    /// `for index in 0..limit`.
    pub fn count_to(&mut self, limit: Value, trips: u32, body: impl FnOnce(&mut Self, Value)) {
        let (zero, after) = (self.constant(0), self.new_block(0));
        let counter = self.variable(zero);
        self.unless(limit, after);
        let header = self.start_loop(Some(trips));
        let index = self.load(WORD, counter);
        body(self, index);
        let next = self.add_to(counter, 1);
        let more = self.binary(Binary::LtUnsigned, next, limit);
        self.branch(more, header, after);
        self.enter(after);
    }

    pub fn finish(mut self, results: &[Value]) -> Function {
        self.exit(Exit::Return(results.to_vec()));
        self.function
    }

    pub fn finish_with_exit(mut self, status: Value) -> Function {
        self.push(Operation::Exit(status), 0);
        self.function
    }
}

//! Instruction selection.
//!
//! Each IR instruction is translated by itself, but looks through its operands' definitions for
//! immediates, offsets and comparisons. What that leaves unused is swept up by `tidy`.

use super::data::Data;
use super::machine::*;
use crate::analysis::{Definitions, Graph};
use crate::ir::{self, Binary, BlockId, Exit, Function, Location, Operation, Value, Width};
use vblank_rom::Call;
use vblank_rom::isa::{AluOp, Condition, StoreWidth, fits_immediate, split_immediate};

/// How many literals stay at hand for reuse, each holding a register meanwhile.
const RECENT_LITERALS: usize = 6;

struct Selector<'a> {
    definitions: Definitions,
    data: &'a Data,
    literals: Vec<Option<Literal>>,
    recent: Vec<(Literal, Value)>,
    steps: Vec<Step>,
    location: Location,
    value_count: u32,
}

/// Translates a function whose blocks are in reverse postorder, with no critical edges.
pub fn select(function: &Function, graph: &Graph, data: &Data) -> Routine {
    let mut selector = Selector {
        definitions: Definitions::of(function),
        data,
        literals: vec![None; function.value_count as usize],
        recent: Vec::new(),
        steps: Vec::new(),
        location: function.location,
        value_count: function.value_count,
    };
    let mut blocks = Vec::new();
    let mut left_at_hand: Vec<Vec<_>> = Vec::new();
    for (id, block) in function.block_ids().zip(&function.blocks) {
        let mut parameters = block.parameters.clone();
        match graph.predecessors(id) {
            [] => selector.enter(&std::mem::take(&mut parameters)),
            [only] => selector.recent.clone_from(&left_at_hand[only.index()]),
            _ => {}
        }
        block
            .instructions
            .iter()
            .for_each(|step| selector.instruction(step));
        selector.location = block.exit_location;
        let arguments = selector.exit(&block.exit);
        left_at_hand.push(std::mem::take(&mut selector.recent));
        let successors: Vec<BlockId> = graph.successors(id).to_vec();
        let steps = std::mem::take(&mut selector.steps);
        blocks.push(Block {
            parameters,
            steps,
            successors,
            arguments,
            bound: block.bound,
        });
    }
    Routine {
        blocks,
        value_count: selector.value_count,
    }
}

impl Selector<'_> {
    fn push(&mut self, action: Action, outputs: &[Value], inputs: &[Value]) {
        self.steps
            .push(Step::new(action, outputs, inputs, self.location));
    }

    fn temporary(&mut self, action: Action, inputs: &[Value]) -> Value {
        let value = Value(self.value_count);
        self.value_count += 1;
        self.push(action, &[value], inputs);
        value
    }

    fn number(&self, value: Value) -> Option<i32> {
        match self.literals[value.index()]? {
            Literal::Number(number) => Some(number),
            _ => None,
        }
    }

    fn shared_literal(&mut self, literal: Literal) -> Value {
        if matches!(literal, Literal::Number(0) | Literal::Undefined) {
            return ZERO;
        }
        if let Some(&(_, value)) = self.recent.iter().find(|(known, _)| *known == literal) {
            return value;
        }
        let value = self.temporary(Action::Literal(literal), &[]);
        if self.recent.len() == RECENT_LITERALS {
            self.recent.remove(0);
        }
        self.recent.push((literal, value));
        value
    }

    /// A register that holds the value, to be read where it is.
    fn read(&mut self, value: Value) -> Value {
        self.literals[value.index()].map_or(value, |literal| self.shared_literal(literal))
    }

    /// Registers to hand over. A literal is made afresh, since a move would cost as much.
    fn pass(&mut self, values: &[Value]) -> Vec<Value> {
        let pass = |&value: &Value| match self.literals[value.index()] {
            Some(literal) => self.temporary(Action::Literal(literal), &[]),
            None => value,
        };
        values.iter().map(pass).collect()
    }

    fn enter(&mut self, parameters: &[Value]) {
        let (near, far) = parameters.split_at(parameters.len().min(REGISTER_ARGUMENTS));
        self.push(Action::Enter, near, &[]);
        for (offset, &parameter) in (0..).step_by(4).zip(far) {
            self.push(
                Action::Load(Width::Word.load(), Base::Incoming, offset),
                &[parameter],
                &[],
            );
        }
    }

    fn literal(&self, operation: &Operation) -> Option<Literal> {
        let (base, offset) = match *operation {
            Operation::Constant(number) => return Some(Literal::Number(number)),
            Operation::Undefined => return Some(Literal::Undefined),
            Operation::SlotAddress(slot) => return Some(Literal::Slot(slot, 0)),
            Operation::ObjectAddress(id) => {
                return Some(Literal::Number(self.data.address(id) as i32));
            }
            Operation::Offset(base, offset) => (base, offset),
            Operation::Binary(Binary::Add, base, offset) => (base, self.number(offset)?),
            Operation::AtMost(value, _) => (value, 0),
            _ => return None,
        };
        Some(match self.literals[base.index()]? {
            Literal::Number(number) => Literal::Number(number.wrapping_add(offset)),
            Literal::Slot(slot, start) => Literal::Slot(slot, start.wrapping_add(offset)),
            Literal::Undefined => Literal::Undefined,
        })
    }

    fn instruction(&mut self, step: &ir::Instruction) {
        self.location = step.location;
        let results = &step.results[..];
        if let Some(literal) = self.literal(&step.operation) {
            self.literals[results[0].index()] = Some(literal);
            return;
        }
        let (action, inputs) = match step.operation {
            Operation::Binary(operator, a, b) => self.binary(operator, a, b),
            Operation::Extend(width, value) => self.extend(width, value),
            Operation::AtMost(value, _) => (Action::OpImm(AluOp::Add, 0), vec![value]),
            Operation::Offset(base, offset) => self.with_number(AluOp::Add, base, offset),
            Operation::Element {
                base,
                index,
                stride,
                ..
            } => {
                let (index, base) = (self.read(index), self.read(base));
                let (action, inputs) = match stride.is_power_of_two() {
                    true => self.with_number(AluOp::Sll, index, stride.ilog2() as i32),
                    false => self.with_number(AluOp::Mul, index, stride as i32),
                };
                (
                    Action::Op(AluOp::Add),
                    vec![base, self.temporary(action, &inputs)],
                )
            }
            Operation::Load(access, address) => {
                let (base, input, offset) = self.address(address);
                (
                    Action::Load(access.width.load(), base, offset),
                    Vec::from_iter(input),
                )
            }
            Operation::Store {
                access,
                address,
                value,
            } => {
                let width = match access.width.bytes() {
                    1 => StoreWidth::Byte,
                    2 => StoreWidth::Half,
                    _ => StoreWidth::Word,
                };
                let mut inputs = vec![self.read(value)];
                let (base, input, offset) = self.address(address);
                inputs.extend(input);
                (Action::Store(width, base, offset), inputs)
            }
            Operation::Copy { to, from, extent } => (
                Action::Console(Call::Copy, Some(extent.most)),
                self.pass(&[to, from, extent.bytes]),
            ),
            Operation::Fill { to, byte, extent } => (
                Action::Console(Call::Fill, Some(extent.most)),
                self.pass(&[to, byte, extent.bytes]),
            ),
            Operation::Call(callee, ref arguments) => {
                let (near, far) = arguments.split_at(arguments.len().min(REGISTER_ARGUMENTS));
                for (offset, &argument) in (0..).step_by(4).zip(far) {
                    let value = self.read(argument);
                    self.push(
                        Action::Store(StoreWidth::Word, Base::Outgoing, offset),
                        &[],
                        &[value],
                    );
                }
                self.recent.clear();
                (Action::Call(callee), self.pass(near))
            }
            Operation::EndFrame => (Action::Console(Call::Frame, None), Vec::new()),
            Operation::Log(byte) => (Action::Console(Call::Log, None), self.pass(&[byte])),
            Operation::Exit(status) => (Action::Console(Call::Exit, None), self.pass(&[status])),
            Operation::Constant(_)
            | Operation::Undefined
            | Operation::ObjectAddress(_)
            | Operation::SlotAddress(_) => return,
        };
        self.push(action, results, &inputs);
    }

    fn address(&mut self, address: Value) -> (Base, Option<Value>, i32) {
        let (register, offset) = match self.literals[address.index()] {
            Some(Literal::Slot(slot, offset)) => return (Base::Slot(slot), None, offset),
            Some(Literal::Undefined) => (ZERO, 0),
            Some(Literal::Number(number)) => {
                let (high, low) = split_immediate(number as u32);
                (self.shared_literal(Literal::Number(high as i32)), low)
            }
            None => {
                let (mut base, mut total) = (address, 0_i32);
                while let Some((inner, offset)) = self.definitions.step(base)
                    && fits_immediate(total.saturating_add(offset))
                {
                    (base, total) = (inner, total + offset);
                }
                (self.read(base), total)
            }
        };
        (Base::Input, Some(register), offset)
    }

    fn with_number(&mut self, op: AluOp, register: Value, number: i32) -> (Action, Vec<Value>) {
        if op.takes_immediate(number) {
            return (Action::OpImm(op, number), vec![register]);
        }
        (
            Action::Op(op),
            vec![register, self.shared_literal(Literal::Number(number))],
        )
    }

    fn alu(&mut self, op: AluOp, a: Value, b: Value) -> (Action, Vec<Value>) {
        let a = self.read(a);
        match self.number(b) {
            Some(number) => self.with_number(op, a, number),
            None => (Action::Op(op), vec![a, self.read(b)]),
        }
    }

    fn binary(&mut self, operator: Binary, a: Value, b: Value) -> (Action, Vec<Value>) {
        let swap = operator.commutes() && self.number(a).is_some();
        let (a, b) = if swap { (b, a) } else { (a, b) };
        if let Some(op) = operator.machine_operation() {
            return self.alu(op, a, b);
        }
        let (action, inputs) = match operator {
            Binary::Le => self.alu(AluOp::Slt, b, a),
            Binary::LeUnsigned => self.alu(AluOp::Sltu, b, a),
            _ => self.alu(AluOp::Xor, a, b),
        };
        let inner = match action {
            Action::OpImm(AluOp::Xor, 0) => inputs[0],
            _ => self.temporary(action, &inputs),
        };
        match operator {
            Binary::Ne => (Action::Op(AluOp::Sltu), vec![ZERO, inner]),
            _ => (Action::OpImm(AluOp::Sltu, 1), vec![inner]),
        }
    }

    fn extend(&mut self, width: Width, value: Value) -> (Action, Vec<Value>) {
        let value = self.read(value);
        let spare = 32 - 8 * width.bytes() as i32;
        match width {
            Width::Word => self.with_number(AluOp::Add, value, 0),
            Width::U8 | Width::U16 => self.with_number(AluOp::And, value, width.extend(-1)),
            Width::I8 | Width::I16 => {
                let raised = self.temporary(Action::OpImm(AluOp::Sll, spare), &[value]);
                (Action::OpImm(AluOp::Sra, spare), vec![raised])
            }
        }
    }

    fn test(&mut self, condition: Value) -> (Condition, [Value; 2]) {
        let comparison = self.definitions.binary(condition);
        let Some((operator, a, b)) = comparison.filter(|(operator, ..)| operator.compares()) else {
            return (Condition::Ne, [self.read(condition), ZERO]);
        };
        match (operator, self.number(a), self.number(b)) {
            (Binary::Lt, _, Some(1)) => (Condition::Ge, [ZERO, self.read(a)]),
            (Binary::Lt, Some(-1), _) => (Condition::Ge, [self.read(b), ZERO]),
            (Binary::Eq, ..) => (Condition::Eq, [self.read(a), self.read(b)]),
            (Binary::Ne, ..) => (Condition::Ne, [self.read(a), self.read(b)]),
            (Binary::Lt, ..) => (Condition::Lt, [self.read(a), self.read(b)]),
            (Binary::LtUnsigned, ..) => (Condition::Ltu, [self.read(a), self.read(b)]),
            (Binary::Le, ..) => (Condition::Ge, [self.read(b), self.read(a)]),
            _ => (Condition::Geu, [self.read(b), self.read(a)]),
        }
    }

    /// Ends the block, and gives the arguments of its jump.
    fn exit(&mut self, exit: &Exit) -> Vec<Value> {
        match exit {
            Exit::Jump(edge) => {
                let arguments = self.pass(&edge.arguments);
                self.push(Action::Jump, &[], &[]);
                return arguments;
            }
            Exit::Branch { condition, .. } => {
                let (condition, inputs) = self.test(*condition);
                self.push(Action::Branch(condition), &[], &inputs);
            }
            Exit::Switch { index, cases, .. } if !cases.is_empty() => {
                let index = self.pass(&[*index]);
                self.temporary(Action::Table, &index);
            }
            Exit::Switch { .. } => self.push(Action::Jump, &[], &[]),
            Exit::Return(values) => {
                let values = self.pass(values);
                self.push(Action::Return, &[], &values);
            }
            Exit::Fault(message) => self.push(Action::Fault(self.data.message(message)), &[], &[]),
            Exit::Unreachable => self.push(Action::Trap, &[], &[]),
        }
        Vec::new()
    }
}

//! Statements: the dispatch, and those that move values about.

use super::Emitter;
use super::values::{Repr, Space, Val};
use crate::ir::{Local, Operation, Statement, Target, Transfer};
use crate::types::{Kind, Ty};
use vblank_codegen::ir::{self, Binary, Edge, Extent, FunctionId, LoopBound, Value};

impl Emitter<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let is_borrow = matches!(statement.operation, Operation::Borrow { .. });
        let operands: Vec<_> = statement
            .operands
            .iter()
            .map(|place| self.locate(place, is_borrow))
            .collect();
        let local = match &statement.target {
            Target::Nowhere => return self.effect(&statement.operation, &operands),
            Target::Place(place) => {
                let place = self.place(place);
                return self.assign(&place, &operands[0]);
            }
            Target::New(local) => *local,
        };
        let ty = self.body.locals[local.index()].ty;
        let value = match &statement.operation {
            Operation::Copy => operands[0].clone(),
            Operation::Transmute => self.transmute(&operands[0], ty),
            operation if self.is_small(ty) => Val {
                ty,
                repr: Repr::Words(self.small(operation, &operands, ty)),
            },
            operation => return self.large(operation, &operands, local),
        };
        self.make(local, &value);
    }

    fn effect(&mut self, operation: &Operation, operands: &[Val]) {
        if let Operation::Transfer(transfer, Some(most)) = *operation {
            return self.transfer(transfer, most, operands);
        }
        let first = self.word(&operands[0]);
        match operation {
            Operation::Check(message) => self.code.check(first, message),
            Operation::CheckLimit(bound) => {
                let is_within = self.code.with_number(Binary::LeUnsigned, first, *bound);
                self.code.check(is_within, &Operation::overrun(*bound));
            }
            Operation::Resume(Some(function)) => {
                let arguments = vec![first, self.word(&operands[1]), self.word(&operands[2])];
                self.code.effect(ir::Operation::Call(*function, arguments));
            }
            Operation::WriteDevice => self.write(first, &operands[1], Space::Device),
            Operation::Log => self.code.effect(ir::Operation::Log(first)),
            Operation::Exit => self.code.effect(ir::Operation::Exit(first)),
            _ => unreachable!("`{operation:?}` has a result"),
        }
    }

    /// The leaves of a small result.
    fn small(&mut self, operation: &Operation, operands: &[Val], ty: Ty) -> Vec<Value> {
        let count = self.types.layout(ty).leaves.as_ref().map_or(0, Vec::len);
        let mut words = Vec::new();
        match *operation {
            Operation::Undefined | Operation::Array | Operation::Repeat => {}
            Operation::Borrow { .. } => {
                words.push(self.address(&operands[0]));
                words.extend(
                    self.types
                        .is_slice(operands[0].ty)
                        .then(|| self.length(&operands[0])),
                );
            }
            Operation::Construct(variant) => {
                if let Kind::Enum(variants, _) = &*self.types.kind(ty) {
                    words.push(self.code.number(variants[variant as usize].tag));
                }
                operands
                    .iter()
                    .for_each(|field| words.extend(self.words(field)));
            }
            Operation::Call(_, Some(function)) => {
                words = self.call(function, None, operands, count)
            }
            Operation::ReadDevice => {
                let from = self.word(&operands[0]);
                words = self.load_words(from, ty, Space::Device);
            }
            Operation::Tag => words.push(self.tag(&operands[0], ty)),
            Operation::Length => words.push(self.length(&operands[0])),
            Operation::IsRunning => words.push(self.is_running(&operands[0])),
            Operation::StepTask(Some(step)) => words.push(self.step_task(step, operands)),
            Operation::Number(number) => words.push(self.code.number(number)),
            _ => words.push(self.number(operation, operands, ty)),
        }
        words.resize_with(count, || self.code.value(ir::Operation::Undefined));
        words
    }

    /// Makes a large result where its local lies.
    fn large(&mut self, operation: &Operation, operands: &[Val], local: Local) {
        let whole = self.local(local, false);
        let (to, layout) = (self.address(&whole), self.types.layout(whole.ty));
        match *operation {
            Operation::Undefined => {}
            Operation::Construct(variant) => {
                if let Kind::Enum(variants, int) = &*self.types.kind(whole.ty) {
                    let tag = self.code.number(variants[variant as usize].tag);
                    self.code.store(to, int.width(), tag);
                }
                self.write_all(
                    to,
                    operands,
                    layout.offsets[variant as usize].iter().copied(),
                );
            }
            Operation::Array => {
                let stride = self.types.layout(operands[0].ty).size;
                self.write_all(to, operands, (0..).map(|index| index * stride));
            }
            Operation::Repeat => self.repeat(&whole, &operands[0]),
            Operation::Call(_, Some(function)) => drop(self.call(function, Some(to), operands, 0)),
            Operation::ReadDevice => {
                let (from, extent) = (
                    self.word(&operands[0]),
                    self.code.extent(layout.size, layout.align, Space::Device),
                );
                self.code.effect(ir::Operation::Copy { to, from, extent });
            }
            Operation::NewScript(_, Some(number)) => self.start(to, number, operands),
            Operation::NewTask(_) => self.start(to, 0, operands),
            _ => unreachable!("`{operation:?}` has no large result"),
        }
    }

    pub(super) fn write_all(
        &mut self,
        base: Value,
        values: &[Val],
        offsets: impl Iterator<Item = u32>,
    ) {
        for (value, offset) in values.iter().zip(offsets) {
            let address = self.code.offset(base, offset);
            self.write(address, value, Space::Program);
        }
    }

    /// A large argument is a constant or a local that does not change, so the callee reads it in place.
    fn call(
        &mut self,
        function: FunctionId,
        room: Option<Value>,
        arguments: &[Val],
        results: usize,
    ) -> Vec<Value> {
        let mut words = Vec::from_iter(room);
        for argument in arguments {
            match self.is_small(argument.ty) {
                true => words.extend(self.words(argument)),
                false => words.push(self.address(argument)),
            }
        }
        self.code
            .emit(ir::Operation::Call(function, words), results)
    }

    fn tag(&mut self, value: &Val, tag: Ty) -> Value {
        match &value.repr {
            Repr::Words(words) => words[0],
            Repr::Variables(slots) => self.word(&Val {
                ty: tag,
                repr: Repr::Variables(vec![slots[0]]),
            }),
            _ => {
                let address = self.address(value);
                self.word(&Val::at(tag, address))
            }
        }
    }

    fn repeat(&mut self, array: &Val, item: &Val) {
        let item = match self.is_small(item.ty) {
            true => Val {
                ty: item.ty,
                repr: Repr::Words(self.words(item)),
            },
            false => item.clone(),
        };
        let count = self.length(array);
        let trips = self.code.known(count).expect("an array has a length") as u32;
        let (head, done, zero) = (self.code.block(), self.code.block(), self.code.number(0));
        self.code.function.blocks[head.index()].bound = Some(LoopBound {
            trips,
            location: self.code.location,
        });
        self.code.jump(Edge {
            block: head,
            arguments: vec![zero],
        });
        self.code.switch_to(head);
        let counter = self.code.block_parameter(head);
        let index = self.code.at_most(counter, i64::from(trips) - 1);
        let address = self.element(array, index);
        self.write(address, &item, Space::Program);
        let next = self.code.with_number(Binary::Add, counter, 1);
        let is_more = self.code.binary(Binary::LtUnsigned, next, count);
        self.code.branch(
            is_more,
            Edge {
                block: head,
                arguments: vec![next],
            },
            done,
        );
        self.code.switch_to(done);
    }

    fn transmute(&mut self, value: &Val, ty: Ty) -> Val {
        let (from, to) = (self.types.layout(value.ty), self.types.layout(ty));
        if self.types.target(ty).is_some()
            && self.types.target(value.ty).is_some()
            && to.size < from.size
        {
            let repr = Repr::Words(self.words(value)[..1].to_vec());
            return Val { ty, repr };
        }
        assert_eq!(
            from.size, to.size,
            "the kit transmutes only between types of one size"
        );
        match to.leaves.is_some() && to.leaves == from.leaves {
            true => Val {
                ty,
                repr: Repr::Words(self.words(value)),
            },
            false => Val::at(ty, self.spill(value, to.align)),
        }
    }

    fn transfer(&mut self, transfer: Transfer, most: u32, operands: &[Val]) {
        let to = if transfer == Transfer::Between {
            self.address(&operands[0])
        } else {
            self.word(&operands[0])
        };
        let (element, count) = match self.types.element(operands[1].ty) {
            Some((element, _)) => (element, self.length(&operands[1])),
            None => (Ty::BYTE, self.word(&operands[2])),
        };
        let layout = self.types.layout(element);
        let bytes = self.code.with_number(Binary::Mul, count, layout.size);
        let extent = Extent {
            bytes,
            most: most * layout.size,
            align: layout.align,
            device: transfer != Transfer::Between,
        };
        let operation = match transfer {
            Transfer::Fill => ir::Operation::Fill {
                to,
                byte: self.word(&operands[1]),
                extent,
            },
            _ => ir::Operation::Copy {
                to,
                from: self.address(&operands[1]),
                extent,
            },
        };
        self.code.effect(operation);
    }
}

//! Constant folding and algebra. It also leaves one copy of each literal, in the entry block.

use super::Context;
use super::algebra::{self, Term};
use crate::analysis::Definitions;
use crate::edit::{self, Renaming};
use crate::ir::*;
use rustc_hash::FxHashMap;

struct Folder<'a> {
    objects: &'a [Object],
    definitions: Definitions,
    renaming: Renaming,
    literals: FxHashMap<Operation, Value>,
    /// The instructions that define the literals.
    preamble: Vec<Instruction>,
    value_count: u32,
    location: Location,
    changed: bool,
}

/// What an operation comes to.
enum Folded {
    Unchanged,
    Value(Value),
    Operation(Operation),
    Nothing,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let graph = context.graphs.of(function);
    edit::reorder(function, &graph.order);
    let mut folder = Folder {
        objects: context.objects,
        definitions: Definitions::empty(function.value_count),
        renaming: Renaming::default(),
        literals: FxHashMap::default(),
        preamble: Vec::new(),
        value_count: function.value_count,
        location: function.location,
        changed: false,
    };
    for block in &mut function.blocks {
        block
            .instructions
            .retain_mut(|step| folder.instruction(step));
        block
            .exit
            .for_each_operand_mut(|value| *value = folder.renaming.get(*value));
        folder.exit(&mut block.exit);
    }
    function.value_count = folder.value_count;
    function[Function::ENTRY]
        .instructions
        .splice(0..0, folder.preamble);
    folder.changed
}

impl Folder<'_> {
    /// The one value of a literal, which is `candidate` if it is new.
    fn literal(&mut self, operation: Operation, candidate: Option<Value>) -> Value {
        *self
            .literals
            .entry(operation)
            .or_insert_with_key(|operation| {
                let value = candidate.unwrap_or_else(|| {
                    self.value_count += 1;
                    Value(self.value_count - 1)
                });
                self.definitions.set(value, Function::ENTRY, operation);
                self.preamble.push(Instruction::defining(
                    value,
                    operation.clone(),
                    self.location,
                ));
                value
            })
    }

    fn term(&mut self, term: Term) -> Value {
        match term {
            Term::Value(value) => value,
            Term::Number(number) => self.literal(Operation::Constant(number), None),
        }
    }

    /// Simplifies an instruction, and says whether it is still needed.
    fn instruction(&mut self, step: &mut Instruction) -> bool {
        step.operation
            .for_each_operand_mut(|value| *value = self.renaming.get(*value));
        let same = loop {
            if step.operation.is_literal() {
                break self.literal(step.operation.clone(), Some(step.results[0]));
            }
            let folded = self.fold(&step.operation);
            self.changed |= !matches!(folded, Folded::Unchanged);
            match folded {
                Folded::Value(value) => break value,
                Folded::Operation(operation) => step.operation = operation,
                Folded::Nothing => return false,
                Folded::Unchanged => {
                    match (&step.operation, &step.results[..]) {
                        // The promise stays, as a statement about the original value.
                        (&Operation::AtMost(value, _), &[result]) => {
                            self.renaming.set(result, value)
                        }
                        (operation, &[result]) => {
                            self.definitions.set(result, Function::ENTRY, operation)
                        }
                        _ => {}
                    }
                    return true;
                }
            }
        };
        if same != step.results[0] {
            self.renaming.set(step.results[0], same);
        }
        false
    }

    fn fold(&mut self, operation: &Operation) -> Folded {
        let definitions = &self.definitions;
        let become_ = Folded::Operation;
        match *operation {
            Operation::Binary(operator, a, b) => {
                match algebra::simplify(definitions, operator, a, b) {
                    None => Folded::Unchanged,
                    Some(algebra::Simpler::Term(term)) => Folded::Value(self.term(term)),
                    Some(algebra::Simpler::Binary(operator, a, b)) => {
                        become_(Operation::Binary(operator, self.term(a), self.term(b)))
                    }
                }
            }
            Operation::Extend(Width::Word, value) | Operation::Offset(value, 0) => {
                Folded::Value(value)
            }
            Operation::Extend(width, value) => match definitions.operation(value) {
                Some(&Operation::Constant(number)) => {
                    become_(Operation::Constant(width.extend(number)))
                }
                Some(Operation::Undefined) => Folded::Value(value),
                Some(
                    &(Operation::Extend(inner, _)
                    | Operation::Load(Access { width: inner, .. }, _)),
                ) if inner == width => Folded::Value(value),
                _ => self.wider(value, width).map_or(Folded::Unchanged, |it| {
                    become_(Operation::Extend(width, it))
                }),
            },
            Operation::AtMost(value, _) if definitions.is_literal(value) => Folded::Value(value),
            Operation::Offset(base, offset) => match definitions.operation(base) {
                Some(&Operation::Constant(start)) => {
                    become_(Operation::Constant(start.wrapping_add(offset)))
                }
                Some(&Operation::Offset(inner, first)) => {
                    become_(Operation::Offset(inner, first.wrapping_add(offset)))
                }
                _ => Folded::Unchanged,
            },
            Operation::Element {
                base, stride: 0, ..
            } => Folded::Value(base),
            Operation::Element {
                base,
                index,
                stride,
                ..
            } => match definitions.constant(index) {
                Some(index) => become_(Operation::Offset(base, index.wrapping_mul(stride as i32))),
                None => Folded::Unchanged,
            },
            Operation::Load(access, address) => self
                .load(access.width, address)
                .map_or(Folded::Unchanged, become_),
            Operation::Store { value, .. } if definitions.is_undefined(value) => Folded::Nothing,
            Operation::Store {
                access,
                address,
                value,
            } => match self.wider(value, access.width) {
                Some(value) => become_(Operation::Store {
                    access,
                    address,
                    value,
                }),
                None => Folded::Unchanged,
            },
            Operation::Copy { to, from, .. } if to == from => Folded::Nothing,
            Operation::Copy { extent, .. } | Operation::Fill { extent, .. } => {
                match definitions.constant(extent.bytes) {
                    Some(0) => Folded::Nothing,
                    Some(bytes) if (bytes as u32) < extent.most => {
                        let mut tighter = operation.clone();
                        if let Operation::Copy { extent, .. } | Operation::Fill { extent, .. } =
                            &mut tighter
                        {
                            extent.most = bytes as u32;
                        }
                        become_(tighter)
                    }
                    _ => Folded::Unchanged,
                }
            }
            _ => Folded::Unchanged,
        }
    }

    /// An earlier value with the same low bytes.
    fn wider(&self, value: Value, width: Width) -> Option<Value> {
        let low = Width::unsigned(width.bytes()).extend(-1);
        match *self.definitions.operation(value)? {
            Operation::Extend(inner, source) if inner.bytes() >= width.bytes() => Some(source),
            Operation::Binary(Binary::And, source, mask)
                if self.definitions.constant(mask)? & low == low =>
            {
                Some(source)
            }
            _ => None,
        }
    }

    /// What a load from a constant address in the ROM gives.
    fn load(&mut self, width: Width, address: Value) -> Option<Operation> {
        let (base, offset) = self.definitions.split(address);
        let Operation::ObjectAddress(id) = self.definitions.operation(base)? else {
            return None;
        };
        let object = Some(&self.objects[id.index()]).filter(|object| object.home == Home::Rom)?;
        let (start, size) = (u32::try_from(offset).ok()?, width.bytes());
        let bytes = object.bytes.get(start as usize..(start + size) as usize)?;
        let number = width.extend(
            bytes
                .iter()
                .rfold(0, |word, &byte| word << 8 | i32::from(byte)),
        );
        match object
            .pointers
            .iter()
            .find(|it| it.offset < start + size && start < it.offset + 4)
        {
            None => Some(Operation::Constant(number)),
            Some(pointer) if (pointer.offset, width) == (start, Width::Word) => {
                Some(Operation::Offset(
                    self.literal(Operation::ObjectAddress(pointer.target), None),
                    number,
                ))
            }
            Some(_) => None,
        }
    }

    fn exit(&mut self, exit: &mut Exit) {
        let &[tested] = exit.own_operands() else {
            return;
        };
        if let Some(edge) = self
            .definitions
            .constant(tested)
            .and_then(|number| exit.edge_for(number))
        {
            *exit = Exit::Jump(edge.clone());
            self.changed = true;
        } else if let Exit::Switch {
            cases, otherwise, ..
        } = exit
            && let [zero] = &cases[..]
        {
            *exit = Exit::Branch {
                condition: tested,
                then: otherwise.clone(),
                otherwise: zero.clone(),
            };
        } else if let Exit::Branch {
            condition,
            then,
            otherwise,
        } = exit
            && let Some((operator @ (Binary::Eq | Binary::Ne), value, 0)) =
                self.definitions.with_constant(tested)
        {
            *condition = value;
            if operator == Binary::Eq {
                std::mem::swap(then, otherwise);
            }
        }
    }
}

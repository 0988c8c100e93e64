//! Moves values between registers, the stack and the ROM.

use super::Lowerer;
use super::value::{Held, Repr, Val};
use crate::layout::Leaf;
use crate::types::Ty;
use std::rc::Rc;
use vblank_codegen::ir::{Access, Extent, Operation, SlotId, Value, Width};
use vblank_data::Constant;

/// Which memory an address is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Program,
    Device,
}

impl Space {
    fn access(self, width: Width) -> Access {
        Access {
            width,
            device: self == Self::Device,
        }
    }
}

impl Lowerer<'_, '_> {
    /// A slot that is in use until the end of the enclosing statement, or of a `let`'s block.
    pub(super) fn open_slot(&mut self, size: u32, align: u32) -> SlotId {
        let slot = self.code.slot(size, align);
        self.open_slots.push(slot);
        slot
    }

    /// Room for a value.
    pub(super) fn temporary(&mut self, ty: Ty) -> Val {
        let layout = self.program.types.layout(ty);
        Val::new(ty, Repr::Slot(self.open_slot(layout.size, layout.align)))
    }

    pub(super) fn load(&mut self, address: Value, width: Width) -> Value {
        self.code
            .value(Operation::Load(Space::Program.access(width), address))
    }

    pub(super) fn store(&mut self, address: Value, width: Width, value: Value) {
        self.code.effect(Operation::Store {
            access: Space::Program.access(width),
            address,
            value,
        });
    }

    pub(super) fn load_slot(&mut self, slot: SlotId) -> Value {
        let address = self.code.value(Operation::SlotAddress(slot));
        self.load(address, Width::Word)
    }

    pub(super) fn store_slot(&mut self, slot: SlotId, value: Value) {
        let address = self.code.value(Operation::SlotAddress(slot));
        self.store(address, Width::Word, value);
    }

    /// A word-sized slot that starts with this value.
    pub(super) fn variable(&mut self, value: Value) -> SlotId {
        let slot = self.open_slot(4, 4);
        self.store_slot(slot, value);
        slot
    }

    pub(super) fn hold(&mut self, value: Value) -> Held {
        match self.code.known(value) {
            Some(number) => Held::Number(number),
            None if self.script.is_some() => Held::Slot(self.variable(value)),
            None => Held::Value(value),
        }
    }

    pub(super) fn fetch(&mut self, held: Held) -> Value {
        match held {
            Held::Number(number) => self.code.number(number),
            Held::Value(value) => value,
            Held::Slot(slot) => self.load_slot(slot),
        }
    }

    /// Whether values of a type travel in registers.
    pub(super) fn is_small(&self, ty: Ty) -> bool {
        self.program.types.layout(ty).leaves.is_some()
    }

    fn leaves(&self, ty: Ty) -> Vec<Leaf> {
        self.program
            .types
            .layout(ty)
            .leaves
            .clone()
            .expect("the type is small")
    }

    pub(super) fn load_words(&mut self, address: Value, ty: Ty, space: Space) -> Vec<Value> {
        let load = |leaf: Leaf| {
            let address = self.code.offset(address, leaf.offset);
            self.code
                .value(Operation::Load(space.access(leaf.width), address))
        };
        self.program
            .types
            .layout(ty)
            .leaves
            .iter()
            .flatten()
            .copied()
            .map(load)
            .collect()
    }

    /// The leaves of a small value.
    pub(super) fn words(&mut self, value: &Val) -> Vec<Value> {
        match &value.repr {
            Repr::Words(words) => words.clone(),
            Repr::Constant(constant) => self.constant_words(constant, value.ty),
            _ => {
                let address = self.address(value);
                self.load_words(address, value.ty, Space::Program)
            }
        }
    }

    /// The only leaf of an integer or a reference.
    pub(super) fn word(&mut self, value: &Val) -> Value {
        self.words(value)[0]
    }

    fn constant_words(&mut self, constant: &Rc<Constant>, ty: Ty) -> Vec<Value> {
        if let Constant::Word(word) = **constant {
            return vec![self.code.number(word)];
        }
        let image = self
            .program
            .constants
            .image(constant, ty, &self.program.types);
        let mut words = Vec::new();
        for Leaf { offset, width } in self.leaves(ty) {
            let bytes = &image.bytes[offset as usize..][..width.bytes() as usize];
            let bits = bytes
                .iter()
                .rev()
                .fold(0, |word: u32, &byte| word << 8 | u32::from(byte));
            words.push(
                match (
                    image
                        .pointers
                        .iter()
                        .find(|pointer| pointer.offset == offset),
                    width,
                ) {
                    (Some(pointer), _) => {
                        let base = self.code.value(Operation::ObjectAddress(pointer.target));
                        self.code.offset(base, bits)
                    }
                    (None, Width::I8) => self.code.number(bits as i8),
                    (None, Width::I16) => self.code.number(bits as i16),
                    (None, _) => self.code.number(bits),
                },
            );
        }
        words
    }

    /// Where a value can be read. One that is in registers is put on the stack first.
    pub(super) fn address(&mut self, value: &Val) -> Value {
        match &value.repr {
            Repr::Memory(address, _) => *address,
            Repr::Slot(slot) => self.code.value(Operation::SlotAddress(*slot)),
            Repr::Constant(constant) => {
                let object = self
                    .program
                    .constants
                    .object(constant, value.ty, &self.program.types);
                self.code.value(Operation::ObjectAddress(object))
            }
            _ => {
                let copy = self.copy_to_stack(value);
                self.address(&copy)
            }
        }
    }

    /// A copy of a value in a slot of its own.
    pub(super) fn copy_to_stack(&mut self, value: &Val) -> Val {
        let copy = self.temporary(value.ty);
        self.assign(&copy, value);
        copy.knowing(value.fact.clone())
    }

    /// The value that a place holds now, whatever happens to the place later.
    pub(super) fn read(&mut self, place: Val) -> Val {
        match place.repr {
            Repr::Slot(_) | Repr::Memory(..) if self.is_small(place.ty) => Val {
                repr: Repr::Words(self.words(&place)),
                ..place
            },
            Repr::Slot(_) | Repr::Memory(..) => self.copy_to_stack(&place),
            Repr::Closure(closure, frame, true) => self.capture(closure, &frame),
            _ => place,
        }
    }

    /// A place that can be written, which for a value that is not in memory is a temporary.
    pub(super) fn writable(&mut self, place: Val) -> Val {
        let place = match place.repr {
            Repr::Words(_) | Repr::Constant(_) => self.copy_to_stack(&place),
            _ => place,
        };
        Val {
            fact: place.fact.mutable(),
            ..place
        }
    }

    pub(super) fn assign(&mut self, place: &Val, value: &Val) {
        let address = self.address(place);
        self.write(address, value, Space::Program);
    }

    pub(super) fn write(&mut self, to: Value, value: &Val, space: Space) {
        if self.is_small(value.ty) {
            for (word, leaf) in self.words(value).into_iter().zip(self.leaves(value.ty)) {
                let address = self.code.offset(to, leaf.offset);
                self.code.effect(Operation::Store {
                    access: space.access(leaf.width),
                    address,
                    value: word,
                });
            }
            return;
        }
        let layout = self.program.types.layout(value.ty);
        let extent = self.extent(layout.size, layout.align, space);
        let operation = if self.is_zero(value) {
            Operation::Fill {
                to,
                byte: self.code.number(0),
                extent,
            }
        } else {
            Operation::Copy {
                to,
                from: self.address(value),
                extent,
            }
        };
        self.code.effect(operation);
    }

    /// Whether a value is a constant that is all zero bytes.
    pub(super) fn is_zero(&mut self, value: &Val) -> bool {
        let Repr::Constant(constant) = &value.repr else {
            return false;
        };
        self.program
            .constants
            .image(constant, value.ty, &self.program.types)
            .is_zero()
    }

    pub(super) fn extent(&mut self, bytes: u32, align: u32, space: Space) -> Extent {
        Extent {
            bytes: self.code.number(bytes),
            most: bytes,
            align,
            device: space == Space::Device,
        }
    }
}

//! Finds places, and moves values between registers, the stack and the ROM.

use super::builder::Builder;
use super::{Emitter, Home};
use crate::constants::parts;
use crate::fold;
use crate::ir::{Base, Local, Place, Position, Projection};
use crate::layout::Leaf;
use crate::types::Ty;
use std::rc::Rc;
use vblank_codegen::ir::{Access, Binary, Extent, Operation, SlotId, Value, Width};
use vblank_data::Constant;

/// A value, or a place that holds one.
#[derive(Clone)]
pub struct Val {
    pub ty: Ty,
    pub repr: Repr,
}

#[derive(Clone)]
pub enum Repr {
    /// One IR value for each leaf of the type.
    Words(Vec<Value>),
    /// One slot for each leaf of the type.
    Variables(Vec<SlotId>),
    Constant(Rc<Constant>),
    /// Memory at an address, with a length if it is a slice.
    Memory(Value, Option<Value>),
}

impl Val {
    pub fn at(ty: Ty, address: Value) -> Self {
        Self {
            ty,
            repr: Repr::Memory(address, None),
        }
    }
}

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

impl Builder {
    pub fn load(&mut self, address: Value, width: Width) -> Value {
        self.value(Operation::Load(Space::Program.access(width), address))
    }

    pub fn store(&mut self, address: Value, width: Width, value: Value) {
        self.effect(Operation::Store {
            access: Space::Program.access(width),
            address,
            value,
        });
    }

    pub fn extent(&mut self, bytes: u32, align: u32, space: Space) -> Extent {
        Extent {
            bytes: self.number(bytes),
            most: bytes,
            align,
            device: space == Space::Device,
        }
    }
}

impl Emitter<'_> {
    /// Where a local is. If it is to be borrowed, that is in memory.
    pub(super) fn local(&mut self, local: Local, is_borrowed: bool) -> Val {
        let ty = self.body.locals[local.index()].ty;
        let address = match self.home(local) {
            Home::Registers(value, slot) => {
                let value = value.expect("it is made before it is used");
                if !is_borrowed {
                    return value;
                }
                let layout = self.types.layout(ty);
                let slot = slot.unwrap_or_else(|| self.code.slot(layout.size, layout.align));
                let address = self.code.value(Operation::SlotAddress(slot));
                self.write(address, &value, Space::Program);
                self.homes[local.index()] = Some(Home::Registers(Some(value), Some(slot)));
                address
            }
            Home::Variables(slots) => {
                return Val {
                    ty,
                    repr: Repr::Variables(slots),
                };
            }
            Home::Slot(slot) => self.code.value(Operation::SlotAddress(slot)),
            Home::At(address) => address,
            Home::State(area, offset) => {
                let area = self.code.value(Operation::ObjectAddress(area));
                self.code.offset(area, offset)
            }
        };
        Val::at(ty, address)
    }

    pub(super) fn place(&mut self, place: &Place) -> Val {
        self.locate(place, false)
    }

    pub(super) fn locate(&mut self, place: &Place, is_borrowed: bool) -> Val {
        let base = match &place.base {
            Base::Local(local) => self.local(*local, is_borrowed && !place.is_indirect()),
            Base::Constant(known) => Val {
                ty: known.ty,
                repr: Repr::Constant(known.value.clone()),
            },
        };
        place.path.iter().fold(base, |whole, &step| {
            let ty = step
                .ty(whole.ty, self.types)
                .expect("the step suits the type");
            let repr = match step {
                Projection::Deref => {
                    let words = self.words(&whole);
                    Repr::Memory(words[0], words.get(1).copied())
                }
                Projection::Field { variant, index } => {
                    self.field(&whole, variant as usize, index as usize)
                }
                Projection::Index(index) => {
                    let index = self.position(index);
                    Repr::Memory(self.element(&whole, index), None)
                }
                Projection::Slice(start, end) => {
                    let (start, end) = (self.position(start), self.position(end));
                    Repr::Memory(
                        self.element(&whole, start),
                        Some(self.code.binary(Binary::Sub, end, start)),
                    )
                }
            };
            Val { ty, repr }
        })
    }

    fn position(&mut self, position: Position) -> Value {
        match position {
            Position::Number(number) => self.code.number(number),
            Position::Local(local) => {
                let index = self.local(local, false);
                self.word(&index)
            }
        }
    }

    fn field(&mut self, whole: &Val, variant: usize, index: usize) -> Repr {
        let kind = self.types.kind(whole.ty);
        let fields = &kind.variants()[variant].fields;
        // A small enum has one payload, so a field's leaves are found from the end.
        let count = |ty| self.types.layout(ty).leaves.as_ref().map_or(0, Vec::len);
        let leaves = |all: usize| {
            let end = all
                - fields[index + 1..]
                    .iter()
                    .map(|field| count(field.ty))
                    .sum::<usize>();
            end - count(fields[index].ty)..end
        };
        match &whole.repr {
            Repr::Words(words) => return Repr::Words(words[leaves(words.len())].to_vec()),
            Repr::Variables(slots) => return Repr::Variables(slots[leaves(slots.len())].to_vec()),
            Repr::Constant(constant) => {
                if let Some((_, parts)) = parts(constant).filter(|(which, _)| *which == variant) {
                    return Repr::Constant(Rc::new(parts[index].clone()));
                }
            }
            Repr::Memory(..) => {}
        }
        let address = self.address(whole);
        Repr::Memory(
            self.code
                .offset(address, self.types.layout(whole.ty).offsets[variant][index]),
            None,
        )
    }

    /// The address of an element that is known to be there.
    pub(super) fn element(&mut self, elements: &Val, index: Value) -> Value {
        let (element, count) = self.types.element(elements.ty).expect("it has elements");
        let (base, stride) = (self.address(elements), self.types.layout(element).size);
        match self.code.known(index) {
            Some(index) => self.code.offset(base, stride.wrapping_mul(index as u32)),
            None => self.code.value(Operation::Element {
                base,
                index,
                stride,
                count,
            }),
        }
    }

    pub(super) fn length(&mut self, elements: &Val) -> Value {
        match (self.types.element(elements.ty), &elements.repr) {
            (Some((_, Some(count))), _) => self.code.number(count),
            (_, Repr::Memory(_, Some(length))) => *length,
            _ => unreachable!("a slice is reached through a reference or a range"),
        }
    }

    fn leaves(&self, ty: Ty) -> Vec<Leaf> {
        self.types
            .layout(ty)
            .leaves
            .clone()
            .expect("the type is small")
    }

    pub(super) fn load_words(&mut self, address: Value, ty: Ty, space: Space) -> Vec<Value> {
        let leaves = self.leaves(ty);
        let load = |leaf: Leaf| {
            let address = self.code.offset(address, leaf.offset);
            self.code
                .value(Operation::Load(space.access(leaf.width), address))
        };
        leaves.into_iter().map(load).collect()
    }

    /// The leaves of a small value.
    pub(super) fn words(&mut self, value: &Val) -> Vec<Value> {
        match &value.repr {
            Repr::Words(words) => words.clone(),
            Repr::Constant(constant) => self.constant_words(constant, value.ty),
            Repr::Memory(address, _) => self.load_words(*address, value.ty, Space::Program),
            Repr::Variables(slots) => {
                let load = |&slot| {
                    let address = self.code.value(Operation::SlotAddress(slot));
                    self.code.load(address, Width::Word)
                };
                slots.iter().map(load).collect()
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
        let image = self.constants.image(constant, ty, self.types);
        let mut words = Vec::new();
        for Leaf { offset, width } in self.leaves(ty) {
            let bytes = &image.bytes[offset as usize..][..width.bytes() as usize];
            let bits = bytes
                .iter()
                .rev()
                .fold(0, |word: u32, &byte| word << 8 | u32::from(byte));
            words.push(
                match image
                    .pointers
                    .iter()
                    .find(|pointer| pointer.offset == offset)
                {
                    Some(pointer) => {
                        let base = self.code.value(Operation::ObjectAddress(pointer.target));
                        self.code.offset(base, bits)
                    }
                    None => self.code.number(width.extend(bits as i32)),
                },
            );
        }
        words
    }

    /// Where a value can be read. One that is in registers is put on the stack first.
    pub(super) fn address(&mut self, value: &Val) -> Value {
        match &value.repr {
            Repr::Memory(address, _) => *address,
            Repr::Constant(constant) => {
                let object = self.constants.object(constant, value.ty, self.types);
                self.code.value(Operation::ObjectAddress(object))
            }
            _ => self.spill(value, 1),
        }
    }

    /// The address of a copy of a value in a slot of its own, which has at least this alignment.
    pub(super) fn spill(&mut self, value: &Val, align: u32) -> Value {
        let layout = self.types.layout(value.ty);
        let slot = self.code.slot(layout.size, layout.align.max(align));
        let address = self.code.value(Operation::SlotAddress(slot));
        self.write(address, value, Space::Program);
        address
    }

    pub(super) fn assign(&mut self, place: &Val, value: &Val) {
        match &place.repr {
            Repr::Memory(address, _) => self.write(*address, value, Space::Program),
            Repr::Variables(slots) => {
                for (word, &slot) in self.words(value).into_iter().zip(slots) {
                    let address = self.code.value(Operation::SlotAddress(slot));
                    self.code.store(address, Width::Word, word);
                }
            }
            _ => unreachable!("what changes is in variables or in memory"),
        }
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
        let layout = self.types.layout(value.ty);
        let extent = self.code.extent(layout.size, layout.align, space);
        let operation = match &value.repr {
            Repr::Constant(constant) if fold::is_zero(constant, value.ty, self.types) => {
                Operation::Fill {
                    to,
                    byte: self.code.number(0),
                    extent,
                }
            }
            _ => Operation::Copy {
                to,
                from: self.address(value),
                extent,
            },
        };
        self.code.effect(operation);
    }
}

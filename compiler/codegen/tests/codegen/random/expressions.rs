//! Random values, conditions and places.

use super::{Generator, Record};
use vblank_codegen::ir::Binary::*;
use vblank_codegen::ir::*;

pub const WIDTHS: [Width; 8] = [
    Width::U8,
    Width::I8,
    Width::U16,
    Width::I16,
    Width::Word,
    Width::Word,
    Width::Word,
    Width::Word,
];
const COMPARISONS: [Binary; 8] = [Eq, Ne, Lt, Lt, Lt, LtUnsigned, Le, LeUnsigned];
const ARITHMETIC: [Binary; 19] = [
    Add,
    Add,
    Add,
    Sub,
    Sub,
    Mul,
    MulHigh,
    MulHighUnsigned,
    Div,
    DivUnsigned,
    Rem,
    RemUnsigned,
    And,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrUnsigned,
];

impl Generator<'_> {
    pub fn number(&mut self) -> Value {
        let number = match self.dice.u8(..10) {
            0 => self.pick(&[
                i32::MIN,
                i32::MAX,
                -2049,
                -2048,
                2047,
                2048,
                255,
                65_535,
                -256,
            ]),
            1 => self.dice.i32(..),
            2 => 1 << self.dice.u32(..32),
            3 => self.dice.i32(-200..200),
            4 | 5 => self.dice.i32(-1..2),
            _ => self.dice.i32(0..18),
        };
        self.code.constant(number)
    }

    pub fn expression(&mut self, depth: u32) -> Value {
        let scope = self.scope.clone();
        let value = match self.dice.u8(..if depth == 0 { 7 } else { 16 }) {
            0 | 1 if !scope.variables.is_empty() => {
                let (address, width) = self.pick(&scope.variables);
                self.code.load(
                    Access {
                        width,
                        device: false,
                    },
                    address,
                )
            }
            2 if !scope.indices.is_empty() => return self.pick(&scope.indices),
            3 => return self.number(),
            4 | 5 => {
                let (access, address) = self.place(false, depth.saturating_sub(1));
                self.code.load(access, address)
            }
            0..7 => return self.pick(&scope.values),
            7 => {
                let (width, value) = (self.pick(&WIDTHS), self.expression(depth - 1));
                self.code.value(Operation::Extend(width, value))
            }
            8 => self.condition(depth - 1),
            9 if self.dice.bool() => {
                let (a, b, condition) = (
                    self.expression(0),
                    self.expression(0),
                    self.condition(depth - 1),
                );
                self.code.select(condition, a, b)
            }
            9 => {
                let arms = [(); 2].map(|()| move |this: &mut Self| this.expression(depth - 1));
                let condition = self.condition(depth - 1);
                self.choose(condition, arms)
            }
            _ => {
                let (operator, a) = (self.pick(&ARITHMETIC), self.expression(depth - 1));
                let b = if self.dice.bool() {
                    self.number()
                } else {
                    self.expression(depth - 1)
                };
                self.code.binary(operator, a, b)
            }
        };
        self.scope.values.push(value);
        value
    }

    /// `if condition { .. } else { .. }`, with a value.
    pub fn choose(
        &mut self,
        condition: Value,
        arms: [impl FnOnce(&mut Self) -> Value; 2],
    ) -> Value {
        let (blocks, join) = (
            [(); 2].map(|()| self.code.new_block(0)),
            self.code.new_block(1),
        );
        self.code.branch(condition, blocks[0], blocks[1]);
        for (block, arm) in blocks.into_iter().zip(arms) {
            self.code.enter(block);
            let value = self.scoped(arm);
            self.code.jump(join, &[value]);
        }
        self.code.enter(join)[0]
    }

    pub fn condition(&mut self, depth: u32) -> Value {
        let subject = self.expression(depth);
        let compare = |this: &mut Self| {
            let other = if this.one_in(3) {
                this.expression(0)
            } else {
                this.number()
            };
            let (operator, (a, b)) = (
                this.pick(&COMPARISONS),
                this.pick(&[(subject, other), (other, subject)]),
            );
            this.code.binary(operator, a, b)
        };
        let first = compare(self);
        match self.dice.u8(..8) {
            0 => self.code.with(Xor, first, 1),
            1 => {
                let (operator, second) = (self.pick(&[And, Or]), compare(self));
                self.code.binary(operator, first, second)
            }
            2 | 3 => {
                let is_or = self.dice.bool();
                let arm = |decides| {
                    move |this: &mut Self| {
                        if decides {
                            this.code.constant(is_or.into())
                        } else {
                            compare(this)
                        }
                    }
                };
                self.choose(first, [arm(is_or), arm(!is_or)])
            }
            _ => first,
        }
    }

    /// A value from 0 to `most`.
    pub fn at_most(&mut self, most: u32, depth: u32) -> Value {
        let value = self.expression(depth);
        if self.dice.bool() {
            return self.code.with(RemUnsigned, value, most as i32 + 1);
        }
        let small = self.code.with(LeUnsigned, value, most as i32);
        let arm = |keep| {
            move |this: &mut Self| {
                if keep {
                    value
                } else {
                    this.code.constant(most as i32)
                }
            }
        };
        let least = self.choose(small, [arm(true), arm(false)]);
        self.code.value(Operation::AtMost(least, most))
    }

    pub fn record(&mut self, suits: impl Fn(&Record) -> bool) -> Option<Record> {
        let records: Vec<_> = self.scope.records.iter().copied().filter(suits).collect();
        // The newest is a local, if there is one, and those are the ones that can be split.
        let newest = *records.last()?;
        Some(if self.one_in(3) {
            newest
        } else {
            self.pick(&records)
        })
    }

    /// A field, or a field of an element of an array.
    pub fn place(&mut self, write: bool, depth: u32) -> (Access, Value) {
        let record = self
            .record(|record| record.writable || !write)
            .expect("the global is in scope");
        let access = Access {
            width: self.pick(&WIDTHS),
            device: record.device,
        };
        let bytes = access.width.bytes();
        let indices = self.scope.indices.clone();
        if record.size < super::RECORD || self.one_in(if indices.is_empty() { 2 } else { 4 }) {
            let offset = self.dice.u32(..record.size.min(24) / bytes) * bytes;
            return (access, self.code.offset(record.address, offset));
        }
        let (start, stride) = (self.pick(&[0, 8, 16, 96]), self.pick(&[1, 1, 2, 3]) * bytes);
        let count = ((record.size - start) / stride).min(self.pick(&[16, 16, 20, 200]));
        let index = match self.dice.u8(..16) {
            0..12 if !indices.is_empty() && count >= 16 => {
                let (index, ahead) = (self.pick(&indices), self.pick(&[0, 0, 0, 1, 2]));
                self.code.with(Add, index, ahead)
            }
            12 if self.one_in(4) => self.at_most(count, depth),
            _ => self.at_most(count - 1, depth),
        };
        let array = self.code.offset(record.address, start);
        let element = self.code.checked_element(array, index, stride, count);
        if let Some(Instruction { operation, .. }) =
            self.code.function[self.code.block].instructions.last_mut()
            && let Operation::Element { count, .. } = operation
        {
            count.take_if(|_| self.dice.bool());
        }
        let field = self.dice.u32(..stride / bytes) * bytes;
        (access, self.code.offset(element, field))
    }
}

//! The operators that the language defines for integers, and casts between them.

use super::value::Val;
use super::{Flow, Lowerer};
use crate::facts::{Fact, Span};
use crate::types::{Int, Kind, Ty};
use vblank_codegen::ir::{Binary, Value};
use vblank_tree::{BinaryOp, UnaryOp};

/// An integer, `bool` or `char` that has been read.
#[derive(Clone, Copy)]
pub struct Number {
    pub ty: Ty,
    pub int: Int,
    pub word: Value,
    pub span: Span,
}

impl Number {
    /// Another number of the same type.
    pub fn with(self, word: Value, span: Span) -> Val {
        Val::word(self.ty, word).knowing(Fact::number(span, self.int))
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn number(&mut self, value: Val) -> Flow<Number> {
        let value = self.follow_references(value)?;
        let int = self
            .program
            .types
            .int(value.ty)
            .ok_or_else(|| self.unsupported("count with", value.ty))?;
        let span = if value.ty == Ty::BOOL {
            Span::new(0, 1)
        } else {
            value.fact.span(int)
        };
        Ok(Number {
            ty: value.ty,
            int,
            word: self.word(&value),
            span,
        })
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Val) -> Flow<Val> {
        let a = self.number(operand)?;
        if op == UnaryOp::Neg {
            let zero = self.code.number(0);
            let (zero, operand) = (a.with(zero, Span::exactly(0)), a.with(a.word, a.span));
            return self.arithmetic(BinaryOp::Sub, zero, operand, self.program.is_checked);
        }
        if a.ty == Ty::BOOL {
            return Ok(Val::word(
                a.ty,
                self.code.with_number(Binary::Eq, a.word, 0),
            ));
        }
        let ones = if a.int.signed { -1 } else { a.int.max() };
        Ok(a.with(
            self.code.with_number(Binary::Xor, a.word, ones),
            Span::new(ones - a.span.high, ones - a.span.low),
        ))
    }

    /// `is_checked` makes overflow fault.
    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: Val,
        right: Val,
        is_checked: bool,
    ) -> Flow<Val> {
        let (a, b) = (self.number(left)?, self.number(right)?);
        let pick = |signed, unsigned| if a.int.signed { signed } else { unsigned };
        let mut operand = b.word;
        let machine = match op {
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::BitAnd => Binary::And,
            BinaryOp::BitOr => Binary::Or,
            BinaryOp::BitXor => Binary::Xor,
            BinaryOp::Div | BinaryOp::Rem => {
                self.check_division(a, b)?;
                if op == BinaryOp::Div {
                    pick(Binary::Div, Binary::DivUnsigned)
                } else {
                    pick(Binary::Rem, Binary::RemUnsigned)
                }
            }
            BinaryOp::Shl | BinaryOp::Shr => {
                if is_checked {
                    let is_short = self
                        .code
                        .with_number(Binary::LtUnsigned, operand, a.int.bits());
                    self.check(is_short, "overflow in a shift")?;
                }
                if a.int.bytes < 4 {
                    operand = self
                        .code
                        .with_number(Binary::And, operand, a.int.bits() - 1);
                }
                if op == BinaryOp::Shl {
                    Binary::Shl
                } else {
                    pick(Binary::Shr, Binary::ShrUnsigned)
                }
            }
            _ => unreachable!("comparisons are lowered apart"),
        };
        // The macro leaves a quotient to be worked out here, where a guard on its divisor counts.
        if let (BinaryOp::Div | BinaryOp::Rem, Some(x), Some(y)) =
            (op, self.code.known(a.word), self.code.known(b.word))
        {
            let (x, y) = (a.int.number(x as u32), a.int.number(y as u32));
            let result = if op == BinaryOp::Div { x / y } else { x % y };
            return Ok(self.known_value(a.ty, vblank_data::Constant::Word(result as u32)));
        }
        let raw = self.code.binary(machine, a.word, operand);
        let can_wrap = matches!(
            machine,
            Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl
        );
        let result = if can_wrap {
            self.code.extend(a.int.width(), raw)
        } else {
            raw
        };
        if is_checked && can_wrap && machine != Binary::Shl {
            let fits = if a.int.bytes < 4 {
                self.code.binary(Binary::Eq, raw, result)
            } else {
                self.fits_word(machine, a, b, raw)
            };
            self.check(fits, "arithmetic overflow")?;
        }
        Ok(a.with(result, a.span.apply(op, b.span, a.int)))
    }

    /// Whether a sum, difference or product of words did not overflow.
    fn fits_word(&mut self, op: Binary, a: Number, b: Number, result: Value) -> Value {
        let code = &mut self.code;
        let (found, expected) = match (op, a.int.signed) {
            (Binary::Add, false) => return code.binary(Binary::LeUnsigned, a.word, result),
            (Binary::Sub, false) => return code.binary(Binary::LeUnsigned, b.word, a.word),
            (Binary::Add, true) => (
                code.binary(Binary::Lt, result, a.word),
                code.with_number(Binary::Lt, b.word, 0),
            ),
            (Binary::Sub, true) => (
                code.binary(Binary::Lt, a.word, result),
                code.with_number(Binary::Lt, b.word, 0),
            ),
            (_, false) => (
                code.binary(Binary::MulHighUnsigned, a.word, b.word),
                code.number(0),
            ),
            (_, true) => (
                code.binary(Binary::MulHigh, a.word, b.word),
                code.with_number(Binary::Shr, result, 31),
            ),
        };
        code.binary(Binary::Eq, found, expected)
    }

    /// Rust panics on these in every build.
    fn check_division(&mut self, a: Number, b: Number) -> Flow<()> {
        let is_divisor = self.code.with_number(Binary::Ne, b.word, 0);
        self.check(is_divisor, "division by zero")?;
        if !a.int.signed || self.code.known(b.word).is_some_and(|divisor| divisor != -1) {
            return Ok(());
        }
        let is_usual = self.code.with_number(Binary::Ne, b.word, -1);
        let has_opposite = self.code.with_number(Binary::Ne, a.word, a.int.min());
        let fits = self.code.binary(Binary::Or, is_usual, has_opposite);
        self.check(fits, "overflow in a division")
    }

    pub(super) fn cast(&mut self, value: Val, ty: Ty) -> Flow<Val> {
        let Some(int) = self.program.types.int(ty).filter(|_| value.ty != ty) else {
            return self.coerce(value, Some(ty));
        };
        let (word, from, span) =
            if let Kind::Enum(variants, _) = &*self.program.types.kind(value.ty) {
                let tags = variants.iter().map(|each| Span::exactly(each.tag));
                let (tag, span) = (
                    self.tag(&value),
                    tags.reduce(Span::union).expect("an enum has a variant"),
                );
                (
                    if span.low >= 0 {
                        self.code.at_most(tag, span.high)
                    } else {
                        tag
                    },
                    span,
                    span,
                )
            } else {
                let number = self.number(value)?;
                (number.word, Span::of(number.int), number.span)
            };
        let word = if from.within(int) == from {
            word
        } else {
            self.code.extend(int.width(), word)
        };
        Ok(Val::word(ty, word).knowing(Fact::number(span.within(int), int)))
    }

    /// Whether `a` is less than `b`.
    pub(super) fn is_less(&mut self, a: Value, b: Value, int: Int) -> Value {
        self.code.binary(
            if int.signed {
                Binary::Lt
            } else {
                Binary::LtUnsigned
            },
            a,
            b,
        )
    }

    pub(super) fn least(&mut self, a: Value, b: Value, int: Int) -> Value {
        let is_less = self.is_less(b, a, int);
        self.code.select(is_less, b, a)
    }
}

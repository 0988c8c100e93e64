//! `u64` and `i64`. Each is a struct of its high word and its low one, so it is compared as any
//! struct is. The kit's cart code does its arithmetic.

use super::{Builder, Flow};
use crate::ir::{Operation, Place};
use crate::types::{Int, Kind, Ty};
use vblank_data::Role;
use vblank_tree::BinaryOp;

impl Builder<'_, '_> {
    /// The type of a wide integer's high word.
    fn high_type(&self, ty: Ty) -> Option<Ty> {
        match &*self.program.types.kind(ty) {
            Kind::Record(only, Role::Wide) => Some(only.fields[0].ty),
            _ => None,
        }
    }

    pub(super) fn is_wide(&self, ty: Ty) -> bool {
        self.high_type(ty).is_some()
    }

    /// A number of any integer type.
    pub(super) fn literal(&mut self, ty: Ty, number: i64) -> Place {
        let Some(high) = self.high_type(ty) else {
            return Place::number(ty, number);
        };
        let words = vec![
            Place::number(high, number >> 32),
            Place::number(Ty::WORD, number),
        ];
        self.compute(ty, Operation::Construct(0), words)
    }

    /// `as`, where either type is wide.
    pub(super) fn wide_cast(&mut self, value: Place, ty: Ty) -> Flow<Place> {
        let (high, low) = if self.is_wide(value.ty) {
            (
                self.read(self.field(&value, 0, 0)),
                self.read(self.field(&value, 0, 1)),
            )
        } else {
            let is_signed = match *self.program.types.kind(value.ty) {
                Kind::Int(int) | Kind::Enum(_, int) => int.signed,
                _ => false,
            };
            let word = self.program.types.integer(Int {
                signed: is_signed,
                ..Int::WORD
            });
            let low = self.cast(value, word)?;
            match is_signed {
                true => (self.with_number(BinaryOp::Shr, low.clone(), 31), low),
                false => (Place::number(Ty::WORD, 0), low),
            }
        };
        let Some(high_type) = self.high_type(ty) else {
            return self.cast(low, ty);
        };
        let words = vec![self.cast(high, high_type)?, self.cast(low, Ty::WORD)?];
        Ok(self.compute(ty, Operation::Construct(0), words))
    }

    /// An arithmetic operator whose left side is wide.
    pub(super) fn wide_operate(
        &mut self,
        op: BinaryOp,
        [a, b]: [Place; 2],
        is_checked: bool,
    ) -> Flow<Place> {
        let operators = self.program.definitions.encoder.wide_operator;
        let signature = self.signature(operators.expect("the entry point names them")(
            &format!("{op:?}"),
        ))?;
        let (ty, unsigned) = (a.ty, signature.result.expect("it gives a `u64`"));
        let is_signed = self.high_type(ty) != Some(Ty::WORD);
        let mut arguments = vec![self.wide_cast(a, unsigned)?, self.wide_cast(b, unsigned)?];
        arguments.extend([is_signed, is_checked].map(|flag| Place::number(Ty::BOOL, flag)));
        let result = self.call(&signature, arguments)?;
        self.wide_cast(result, ty)
    }

    /// A wide amount to shift a narrow number by. If it is too large, so is the result.
    pub(super) fn shift_amount(&mut self, amount: Place) -> Flow<Place> {
        if self.program.is_checked {
            let high = self.read(self.field(&amount, 0, 0));
            let is_small = self.with_number(BinaryOp::Eq, high, 0);
            self.check(is_small, "arithmetic overflow")?;
        }
        self.wide_cast(amount, Ty::WORD)
    }
}

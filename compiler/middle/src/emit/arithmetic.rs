//! Operations on integers. A narrow one is kept extended to a word, as its type says.

use super::Emitter;
use super::builder::Builder;
use super::values::Val;
use crate::facts::Span;
use crate::ir::{Arithmetic, Operation, WhenFull};
use crate::types::{Int, Ty};
use vblank_codegen::ir::{Binary, Value};
use vblank_tree::BinaryOp;

impl Emitter<'_> {
    /// The result of an operation on integers, which has type `ty`.
    pub(super) fn number(&mut self, operation: &Operation, operands: &[Val], ty: Ty) -> Value {
        let int = self.types.int(operands[0].ty).expect("it is a number");
        let words: Vec<_> = operands.iter().map(|operand| self.word(operand)).collect();
        let (code, a) = (&mut self.code, words[0]);
        match *operation {
            Operation::Cast => {
                let to = self.types.int(ty).expect("it is a number");
                if Span::of(int).within(to) == Span::of(int) {
                    a
                } else {
                    code.extend(to.width(), a)
                }
            }
            Operation::Not if ty == Ty::BOOL => code.with_number(Binary::Eq, a, 0),
            Operation::Not => code.with_number(Binary::Xor, a, int.wrap(-1)),
            Operation::AtMost(most) => code.at_most(a, most.into()),
            Operation::Limit(bound) => {
                let bound = code.number(bound);
                code.least(a, bound, int)
            }
            Operation::Distance {
                inclusive,
                when_full,
            } => code.distance(a, words[1], int, inclusive, when_full),
            Operation::Arithmetic(op) => code.arithmetic(op, a, words[1], int),
            _ => unreachable!("ranges settle `{operation:?}`"),
        }
    }
}

impl Builder {
    fn arithmetic(&mut self, op: Arithmetic, a: Value, b: Value, int: Int) -> Value {
        match op {
            Arithmetic::Operator(op, _) if op.compares() => self.compare(op, a, b, int),
            Arithmetic::Operator(op, is_checked) => self.operator(op, a, b, int, is_checked),
            Arithmetic::Min => self.least(a, b, int),
            Arithmetic::Max => {
                let is_less = self.compare(BinaryOp::Lt, a, b, int);
                self.select(is_less, b, a)
            }
            Arithmetic::MulHigh if int.signed => self.binary(Binary::MulHigh, a, b),
            Arithmetic::MulHigh => self.binary(Binary::MulHighUnsigned, a, b),
            Arithmetic::AtMost => self
                .known(b)
                .map_or(a, |most| self.at_most(a, (most as u32).into())),
            Arithmetic::Advance => self.binary(Binary::Add, a, b),
            Arithmetic::Beyond => {
                let common = self.least(a, b, int);
                self.binary(Binary::Sub, a, common)
            }
            Arithmetic::DivCeil => {
                let (whole, rest) = (
                    self.binary(Binary::DivUnsigned, a, b),
                    self.binary(Binary::RemUnsigned, a, b),
                );
                let has_rest = self.with_number(Binary::Ne, rest, 0);
                self.binary(Binary::Add, whole, has_rest)
            }
        }
    }

    fn compare(&mut self, op: BinaryOp, a: Value, b: Value, int: Int) -> Value {
        let (less, at_most) = if int.signed {
            (Binary::Lt, Binary::Le)
        } else {
            (Binary::LtUnsigned, Binary::LeUnsigned)
        };
        match op {
            BinaryOp::Lt => self.binary(less, a, b),
            BinaryOp::Gt => self.binary(less, b, a),
            BinaryOp::Le => self.binary(at_most, a, b),
            BinaryOp::Ge => self.binary(at_most, b, a),
            BinaryOp::Ne => self.binary(Binary::Ne, a, b),
            _ => self.binary(Binary::Eq, a, b),
        }
    }

    fn least(&mut self, a: Value, b: Value, int: Int) -> Value {
        let is_less = self.compare(BinaryOp::Lt, b, a, int);
        self.select(is_less, b, a)
    }

    fn distance(
        &mut self,
        start: Value,
        end: Value,
        int: Int,
        inclusive: bool,
        when_full: WhenFull,
    ) -> Value {
        let mut count = self.binary(Binary::Sub, end, start);
        if inclusive {
            let extra = match when_full {
                WhenFull::Impossible => self.number(1),
                _ => self.with_number(Binary::Ne, count, -1),
            };
            if when_full == WhenFull::Fault {
                let is_empty = self.compare(BinaryOp::Lt, end, start, int);
                let fits = self.binary(Binary::Or, extra, is_empty);
                self.check(
                    fits,
                    "a range of every 32-bit number cannot be reversed, skipped or stepped through",
                );
            }
            count = self.binary(Binary::Add, count, extra);
        }
        if !int.signed && self.known(start) == Some(0) {
            return count;
        }
        let (is_backwards, none) = (self.compare(BinaryOp::Lt, end, start, int), self.number(0));
        self.select(is_backwards, none, count)
    }

    /// `is_checked` makes overflow fault.
    fn operator(
        &mut self,
        op: BinaryOp,
        a: Value,
        mut b: Value,
        int: Int,
        is_checked: bool,
    ) -> Value {
        let pick = |signed, unsigned| if int.signed { signed } else { unsigned };
        let machine = match op {
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::BitAnd => Binary::And,
            BinaryOp::BitOr => Binary::Or,
            BinaryOp::BitXor => Binary::Xor,
            BinaryOp::Div => pick(Binary::Div, Binary::DivUnsigned),
            BinaryOp::Rem => pick(Binary::Rem, Binary::RemUnsigned),
            BinaryOp::Shl => Binary::Shl,
            _ => pick(Binary::Shr, Binary::ShrUnsigned),
        };
        if let BinaryOp::Div | BinaryOp::Rem = op {
            self.check_division(a, b, int);
        }
        if let BinaryOp::Shl | BinaryOp::Shr = op {
            if is_checked {
                let is_short = self.with_number(Binary::LtUnsigned, b, int.bits());
                self.check(is_short, "overflow in a shift");
            }
            if int.bytes < 4 {
                b = self.with_number(Binary::And, b, int.bits() - 1);
            }
        }
        let raw = self.binary(machine, a, b);
        if !matches!(
            machine,
            Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl
        ) {
            return raw;
        }
        let result = self.extend(int.width(), raw);
        if is_checked && machine != Binary::Shl {
            let fits = if int.bytes < 4 {
                self.binary(Binary::Eq, raw, result)
            } else {
                self.fits_word(machine, a, b, raw, int)
            };
            self.check(fits, "arithmetic overflow");
        }
        result
    }

    /// Whether a sum, difference or product of words did not overflow.
    fn fits_word(&mut self, op: Binary, a: Value, b: Value, result: Value, int: Int) -> Value {
        let (found, expected) = match (op, int.signed) {
            (Binary::Add, false) => return self.binary(Binary::LeUnsigned, a, result),
            (Binary::Sub, false) => return self.binary(Binary::LeUnsigned, b, a),
            (Binary::Add, true) => (
                self.binary(Binary::Lt, result, a),
                self.with_number(Binary::Lt, b, 0),
            ),
            (Binary::Sub, true) => (
                self.binary(Binary::Lt, a, result),
                self.with_number(Binary::Lt, b, 0),
            ),
            (_, false) => (self.binary(Binary::MulHighUnsigned, a, b), self.number(0)),
            (_, true) => (
                self.binary(Binary::MulHigh, a, b),
                self.with_number(Binary::Shr, result, 31),
            ),
        };
        self.binary(Binary::Eq, found, expected)
    }

    /// Rust panics on these in every build.
    fn check_division(&mut self, a: Value, b: Value, int: Int) {
        let is_divisor = self.with_number(Binary::Ne, b, 0);
        self.check(is_divisor, "division by zero");
        if int.signed && self.known(b).is_none_or(|divisor| divisor == -1) {
            let is_usual = self.with_number(Binary::Ne, b, -1);
            let has_opposite = self.with_number(Binary::Ne, a, int.min());
            let fits = self.binary(Binary::Or, is_usual, has_opposite);
            self.check(fits, "overflow in a division");
        }
    }
}

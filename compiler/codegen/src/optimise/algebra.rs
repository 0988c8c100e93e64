//! Identities of word arithmetic. A constant operand goes on the right where it can.

use crate::analysis::Definitions;
use crate::ir::Binary::{self, *};
use crate::ir::Value;
use vblank_rom::isa::fits_immediate;

#[derive(Clone, Copy)]
pub enum Term {
    Value(Value),
    Number(i32),
}

/// Something that is equal to an operation, and no dearer.
pub enum Simpler {
    Term(Term),
    Binary(Binary, Term, Term),
}

fn number(number: i32) -> Option<Simpler> {
    Some(Simpler::Term(Term::Number(number)))
}

fn same(value: Value) -> Option<Simpler> {
    Some(Simpler::Term(Term::Value(value)))
}

fn of_values(operator: Binary, a: Value, b: Value) -> Option<Simpler> {
    Some(Simpler::Binary(operator, Term::Value(a), Term::Value(b)))
}

fn with_right(operator: Binary, a: Value, b: i32) -> Option<Simpler> {
    Some(Simpler::Binary(operator, Term::Value(a), Term::Number(b)))
}

fn with_left(operator: Binary, a: i32, b: Value) -> Option<Simpler> {
    Some(Simpler::Binary(operator, Term::Number(a), Term::Value(b)))
}

pub fn simplify(
    definitions: &Definitions,
    operator: Binary,
    a: Value,
    b: Value,
) -> Option<Simpler> {
    match (definitions.constant(a), definitions.constant(b)) {
        _ if definitions.is_undefined(a) => with_left(operator, 0, b),
        _ if definitions.is_undefined(b) => with_right(operator, a, 0),
        (Some(a), Some(b)) => number(operator.apply(a, b)),
        (Some(_), None) if operator.commutes() => of_values(operator, b, a),
        (Some(a), None) => constant_left(definitions, operator, a, b),
        (None, Some(b)) => {
            constant_right(operator, a, b).or_else(|| nested(definitions, operator, a, b))
        }
        (None, None) => variables(definitions, operator, a, b),
    }
}

fn constant_left(definitions: &Definitions, operator: Binary, a: i32, b: Value) -> Option<Simpler> {
    match (operator, a) {
        (Shl | Shr | ShrUnsigned, 0) | (Lt, i32::MAX) | (LtUnsigned, -1) => number(0),
        (Le, i32::MIN) | (LeUnsigned, 0) => number(1),
        (LtUnsigned, 0) => with_right(Ne, b, 0),
        (Le, _) => with_left(Lt, a - 1, b),
        (LeUnsigned, _) => with_left(LtUnsigned, a.wrapping_sub(1), b),
        (Sub, _) => match definitions.binary(b)? {
            (Add, x, inner) => with_left(Sub, a.wrapping_sub(definitions.constant(inner)?), x),
            (Sub, x, y) if a == 0 => of_values(Sub, y, x),
            _ => None,
        },
        _ => None,
    }
}

fn constant_right(operator: Binary, a: Value, b: i32) -> Option<Simpler> {
    let power = (b as u32)
        .is_power_of_two()
        .then(|| b.trailing_zeros() as i32);
    match (operator, b) {
        (Add | Or | Xor | Shl | Shr | ShrUnsigned, 0)
        | (Mul | Div | DivUnsigned, 1)
        | (And, -1) => same(a),
        (Mul | MulHigh | MulHighUnsigned | And | LtUnsigned, 0)
        | (Rem, 1 | -1)
        | (Lt, i32::MIN) => number(0),
        (Le, i32::MAX) | (LeUnsigned, -1) => number(1),
        (Or, -1) => number(-1),
        (Sub, _) => with_right(Add, a, b.wrapping_neg()),
        (Mul | Div, -1) => with_left(Sub, 0, a),
        (Shl | Shr | ShrUnsigned, ..0 | 32..) => with_right(operator, a, b & 31),
        (LtUnsigned, 1) => with_right(Eq, a, 0),
        (Le, _) => with_right(Lt, a, b + 1),
        (LeUnsigned, _) => with_right(LtUnsigned, a, b.wrapping_add(1)),
        (Mul, _) => with_right(Shl, a, power?),
        (MulHigh, 2..) => with_right(Shr, a, 32 - power?),
        (DivUnsigned, _) => with_right(ShrUnsigned, a, power?),
        (RemUnsigned, _) => power.and_then(|_| with_right(And, a, b.wrapping_sub(1))),
        _ => None,
    }
}

/// An operation with a constant, on the result of another operation.
fn nested(definitions: &Definitions, operator: Binary, a: Value, b: i32) -> Option<Simpler> {
    let (inner, x, y) = definitions.binary(a)?;
    if let Some(opposite) = inner.opposite() {
        return match (operator, b) {
            (Ne, 0) | (Eq | And, 1) => same(a),
            (Eq, 0) | (Ne | Xor, 1) => of_values(opposite, y, x),
            _ => None,
        };
    }
    if matches!((inner, operator, b), (Sub | Xor, Eq | Ne, 0)) {
        return of_values(operator, x, y);
    }
    if let (Sub, Add, Some(first)) = (inner, operator, definitions.constant(x)) {
        return with_left(Sub, first.wrapping_add(b), y);
    }
    let first = definitions.constant(y)?;
    match (inner, operator) {
        // A field of a record in a device: its offset costs nothing, and a second large number would.
        (Add, Add)
            if fits_immediate(b)
                && !fits_immediate(first)
                && !fits_immediate(first.wrapping_add(b)) =>
        {
            None
        }
        (Add, Add) | (Mul, Mul) | (And, And) | (Or, Or) | (Xor, Xor) | (Mul, Shl) => {
            with_right(inner, x, operator.apply(first, b))
        }
        (Shl, Mul) => with_right(Mul, x, Shl.apply(b, first)),
        (Shr, Shr) => with_right(Shr, x, (first + b).min(31)),
        (Shl, Shl) | (ShrUnsigned, ShrUnsigned) if first + b < 32 => {
            with_right(inner, x, first + b)
        }
        (Shl, Shl) | (ShrUnsigned, ShrUnsigned) => number(0),
        (Shr | ShrUnsigned, Shl) if first == b && fits_immediate(-1 << b) => {
            with_right(And, x, -1 << b)
        }
        (Shl, And) if b & (-1 << first) == 0 => number(0),
        _ => None,
    }
}

fn variables(definitions: &Definitions, operator: Binary, a: Value, b: Value) -> Option<Simpler> {
    let negated = |value| {
        let (operator, zero, source) = definitions.binary(value)?;
        (operator == Sub && definitions.constant(zero)? == 0).then_some(source)
    };
    let ((base_a, offset_a), (base_b, offset_b)) = (definitions.split(a), definitions.split(b));
    match (operator, definitions.binary(a)) {
        (Sub | Eq | Ne, _) if base_a == base_b => number(operator.apply(offset_a, offset_b)),
        (And | Or, _) if a == b => same(a),
        (Xor | Lt | LtUnsigned | Le | LeUnsigned, _) if a == b => number(operator.apply(0, 0)),
        (Sub, Some((Add, x, y))) | (Add, Some((Sub, x, y))) if y == b => same(x),
        (Sub, Some((Add, x, y))) if x == b => same(y),
        (Add, _) => of_values(Sub, a, negated(b)?),
        (Sub, _) => of_values(Add, a, negated(b)?),
        _ => None,
    }
}

//! Division and remainder by a constant, as a multiplication by its reciprocal.

use super::Context;
use crate::analysis::{Definitions, Interval, Ranges};
use crate::edit::{self, Writer};
use crate::ir::{Binary, Function, Operation, Value, Width};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let divides = |operation: &Operation| {
        matches!(
            operation,
            Operation::Binary(
                Binary::Div | Binary::DivUnsigned | Binary::Rem | Binary::RemUnsigned,
                ..
            )
        )
    };
    if !function.instructions().any(|step| divides(&step.operation)) {
        return false;
    }
    let graph = edit::add_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let ranges = Ranges::new(function, &graph, &definitions, context.objects);
    edit::rewrite(function, |writer, mut step| {
        if let Operation::Binary(operator, dividend, divisor) = step.operation
            && let Some(by @ 2..) = definitions.constant(divisor)
        {
            let interval = ranges.at(step.results[0]).operands[0];
            let quotient = match operator {
                Binary::Div | Binary::Rem => signed(writer, dividend, interval, by),
                Binary::DivUnsigned | Binary::RemUnsigned => {
                    unsigned(writer, dividend, interval, by)
                }
                _ => None,
            };
            step.operation = match (quotient, operator) {
                (None, _) => step.operation,
                (Some(quotient), Binary::Div | Binary::DivUnsigned) => {
                    Operation::Extend(Width::Word, quotient)
                }
                (Some(quotient), _) => Operation::Binary(
                    Binary::Sub,
                    dividend,
                    writer.binary(Binary::Mul, quotient, divisor),
                ),
            };
        }
        Some(step)
    });
    true
}

/// A multiplier `m` of 32 bits and a shift `s`, with `x * m >> (32 + s) == x / by` up to `most`.
///
/// `m` is `2^(32+s) / by` rounded up, which is too much by `excess / by`. That never carries a
/// quotient to the next whole number if `x * excess < 2^(32+s)`.
fn reciprocal(by: i32, most: i64) -> Option<(u32, i32)> {
    (0..32).find_map(|shift| {
        let power = 1_u128 << (32 + shift);
        let multiplier = power / by as u128 + 1;
        let excess = multiplier * by as u128 - power;
        Some((u32::try_from(multiplier).ok()?, shift)).filter(|_| most as u128 * excess < power)
    })
}

fn unsigned(writer: &mut Writer, dividend: Value, interval: Interval, by: i32) -> Option<Value> {
    let (multiplier, shift) = reciprocal(by, interval.unsigned().high)?;
    let high = writer.with_constant(Binary::MulHighUnsigned, dividend, multiplier as i32);
    Some(writer.with_constant(Binary::ShrUnsigned, high, shift))
}

fn signed(writer: &mut Writer, dividend: Value, interval: Interval, by: i32) -> Option<Value> {
    if (by as u32).is_power_of_two() {
        // A shift rounds down, so a negative number first gains `by - 1`.
        let shift = by.ilog2() as i32;
        let sign = writer.with_constant(Binary::Shr, dividend, shift - 1);
        let bias = writer.with_constant(Binary::ShrUnsigned, sign, 32 - shift);
        let biased = writer.binary(Binary::Add, dividend, bias);
        return Some(writer.with_constant(Binary::Shr, biased, shift));
    }
    let (multiplier, shift) = reciprocal(by, interval.high.max(-interval.low))?;
    let mut high = writer.with_constant(Binary::MulHigh, dividend, multiplier as i32);
    if (multiplier as i32) < 0 {
        high = writer.binary(Binary::Add, high, dividend);
    }
    // The product is never whole, so rounding it down leaves a negative quotient one too low.
    let floor = writer.with_constant(Binary::Shr, high, shift);
    let negative = writer.with_constant(Binary::ShrUnsigned, dividend, 31);
    Some(writer.binary(Binary::Add, floor, negative))
}

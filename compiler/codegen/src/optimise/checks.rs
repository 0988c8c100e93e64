//! Uses value ranges to decide tests, such as index checks, and to cheapen arithmetic.

use super::Context;
use crate::analysis::{Definitions, Interval, Known, Ranges};
use crate::edit::{self, Writer};
use crate::ir::{Binary, Exit, Function, Instruction, Operation, Value, Width};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let graph = edit::add_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let ranges = Ranges::new(function, &graph, &definitions, context.objects);
    let mut changed = false;
    for &id in &graph.order {
        let block = &mut function[id];
        changed |= narrow_exit(&mut block.exit, ranges.tested[id.index()]);
        if let Some(bound) = block
            .bound
            .as_mut()
            .filter(|it| it.trips > ranges.trips[id.index()])
        {
            bound.trips = ranges.trips[id.index()];
            changed = true;
        }
    }
    edit::rewrite(function, |writer, mut step| {
        if let Some(operation) = cheaper(writer, &step, &definitions, &ranges) {
            step.operation = operation;
            changed = true;
        }
        Some(step)
    });
    changed
}

fn narrow_exit(exit: &mut Exit, tested: Interval) -> bool {
    let never_zero =
        tested.meet(Interval::exactly(0)).is_none() && matches!(exit, Exit::Branch { .. });
    if let Some(edge) = tested
        .single()
        .or(never_zero.then_some(1))
        .and_then(|it| exit.edge_for(it))
    {
        *exit = Exit::Jump(edge.clone());
        return true;
    }
    if let Exit::Switch {
        cases, otherwise, ..
    } = exit
        && tested.is_natural()
        && let Some(last) = cases.get(tested.high as usize)
    {
        *otherwise = last.clone();
        cases.truncate(tested.high as usize);
        return true;
    }
    false
}

/// What `fold` will replace with the value itself.
fn identity(value: Value) -> Operation {
    Operation::Extend(Width::Word, value)
}

fn cheaper(
    writer: &mut Writer,
    step: &Instruction,
    definitions: &Definitions,
    ranges: &Ranges,
) -> Option<Operation> {
    let &[result] = &step.results[..] else {
        return None;
    };
    let Known {
        result: interval,
        operands: [first, second],
        ..
    } = ranges.at(result);
    match step.operation {
        Operation::Binary(..) | Operation::Extend(..) if interval.single().is_some() => {
            interval.single().map(Operation::Constant)
        }
        Operation::Extend(width, value) if width != Width::Word => first
            .within(Interval::of_width(width))
            .then(|| identity(value)),
        Operation::Binary(operator, a, b) => {
            let natural = first.is_natural() && second.is_natural();
            match (operator, second.single()) {
                (Binary::Div, _) if natural => Some(Operation::Binary(Binary::DivUnsigned, a, b)),
                (Binary::Rem, _) if natural => Some(Operation::Binary(Binary::RemUnsigned, a, b)),
                (Binary::RemUnsigned, _) if natural && first.high < second.low => Some(identity(a)),
                (Binary::And, Some(mask))
                    if first.is_natural() && first.mask() & !i64::from(mask) == 0 =>
                {
                    Some(identity(a))
                }
                (Binary::Ne, Some(0)) | (Binary::Eq, Some(1)) if first == Interval::BOOL => {
                    Some(identity(a))
                }
                (Binary::Xor, Some(1)) if first == Interval::BOOL => {
                    Some(Operation::Binary(Binary::Eq, a, writer.constant(0)))
                }
                (Binary::MulHigh, _)
                    if first.times(second).fits_word() && first.times(second).is_natural() =>
                {
                    Some(Operation::Constant(0))
                }
                (Binary::Shr, Some(right @ 0..32)) => {
                    shifted_back(writer, a, right, definitions, ranges)
                }
                (Binary::ShrUnsigned, Some(right @ 0..32)) if first.is_natural() => {
                    shifted_back(writer, a, right, definitions, ranges)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// `(x << left) >> right` as one shift, if the first loses nothing: a round trip through fixed point.
fn shifted_back(
    writer: &mut Writer,
    value: Value,
    right: i32,
    definitions: &Definitions,
    ranges: &Ranges,
) -> Option<Operation> {
    let (Binary::Shl, source, left @ 0..32) = definitions.with_constant(value)? else {
        return None;
    };
    let exact = ranges.at(value).operands[0].times(Interval::exactly(1_i64 << left));
    let operator = if left < right {
        Binary::Shr
    } else {
        Binary::Shl
    };
    exact
        .fits_word()
        .then(|| Operation::Binary(operator, source, writer.constant((left - right).abs())))
}

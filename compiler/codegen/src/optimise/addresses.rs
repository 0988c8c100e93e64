//! Spells out address arithmetic, so that it can be shared and hoisted and its constant part ends
//! up in the access's immediate. Promises go too, having done their work, but for those about a loop's
//! length, which the back end may have to enforce.

use super::Context;
use crate::analysis::{Definitions, Ends};
use crate::edit::{self, Renaming, Writer};
use crate::ir::{Binary, Function, Operation, Value};
use rustc_hash::FxHashSet;
use vblank_rom::isa::split_immediate;

pub fn run(function: &mut Function, context: &Context) -> bool {
    edit::prune(function, context.graphs);
    let definitions = Definitions::of(function);
    let mut lengths = FxHashSet::default();
    for ends in Ends::of_loops(function, &context.graphs.of(function), &definitions) {
        ends.search(&definitions, |value| !lengths.insert(value));
    }
    // Each address as a register and a constant, however large.
    let mut parts: Vec<Option<(Value, i32)>> = vec![None; function.value_count as usize];
    let mut renaming = Renaming::default();
    edit::rewrite(function, |writer, mut step| {
        let part = |value: Value| parts[value.index()].unwrap_or((value, 0));
        let (base, offset) = match step.operation {
            Operation::AtMost(value, _) => {
                renaming.set(step.results[0], value);
                return lengths.contains(&value).then_some(step);
            }
            Operation::Offset(base, offset) => {
                let (base, start) = part(base);
                (base, start.wrapping_add(offset))
            }
            Operation::Element {
                base,
                index,
                stride,
                ..
            } => {
                let ((base, start), (index, ahead)) = (part(base), definitions.split(index));
                let offset = start.wrapping_add(ahead.wrapping_mul(stride as i32));
                let (base, offset) = match definitions.constant(base) {
                    Some(address) => {
                        let (high, low) = split_immediate(address.wrapping_add(offset) as u32);
                        (writer.constant(high as i32), low)
                    }
                    None => within_reach(writer, base, offset, &definitions),
                };
                let scaled = match stride {
                    1 => index,
                    _ if stride.is_power_of_two() => {
                        writer.with_constant(Binary::Shl, index, stride.ilog2() as i32)
                    }
                    _ => writer.with_constant(Binary::Mul, index, stride as i32),
                };
                (writer.binary(Binary::Add, base, scaled), offset)
            }
            _ => return Some(step),
        };
        parts[step.results[0].index()] = Some((base, offset));
        match within_reach(writer, base, offset, &definitions) {
            (base, 0) => renaming.set(step.results[0], base),
            (base, offset) => {
                step.operation = Operation::Offset(base, offset);
                return Some(step);
            }
        }
        None
    });
    renaming.apply(function);
    true
}

/// The same address, with an offset that fits an immediate. Neighbours share the larger part.
fn within_reach(
    writer: &mut Writer,
    base: Value,
    offset: i32,
    definitions: &Definitions,
) -> (Value, i32) {
    match split_immediate(offset as u32) {
        (0, low) => (base, low),
        _ if definitions.is_literal(base) => (writer.value(Operation::Offset(base, offset)), 0),
        (high, low) => (writer.with_constant(Binary::Add, base, high as i32), low),
    }
}

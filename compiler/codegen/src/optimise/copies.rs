//! Turns a small copy or fill into loads and stores, where those are cheaper than the console call.

use super::Context;
use crate::analysis::Definitions;
use crate::edit;
use crate::ir::{Access, Extent, Function, Operation, Width};
use vblank_rom::cycles;

/// Three arguments, the call's number and the `ecall`.
const CALL_CYCLES: u32 = 6;

/// Leaves device copies whole, as their accesses could not say which end is the device's.
pub fn run(function: &mut Function, _: &Context) -> bool {
    expand(function, false)
}

/// For use once no pass asks about aliasing.
pub fn run_on_devices(function: &mut Function, _: &Context) -> bool {
    expand(function, true)
}

fn expand(function: &mut Function, devices: bool) -> bool {
    if !function.instructions().any(|step| {
        matches!(
            step.operation,
            Operation::Copy { .. } | Operation::Fill { .. }
        )
    }) {
        return false;
    }
    let definitions = Definitions::of(function);
    let offsets = |extent: Extent, cycles_each: u32| {
        let bytes = definitions.constant(extent.bytes)? as u32;
        let cheaper = bytes / extent.align <= (CALL_CYCLES + cycles::block(bytes)) / cycles_each;
        let access = Access {
            width: Width::unsigned(extent.align),
            device: extent.device,
        };
        (cheaper && extent.device == devices)
            .then_some(((0..bytes).step_by(extent.align as usize), access))
    };
    let mut changed = false;
    edit::rewrite(function, |writer, step| {
        match step.operation {
            Operation::Copy { to, from, extent } => {
                let Some((offsets, access)) = offsets(extent, 2) else {
                    return Some(step);
                };
                // All the loads come first, since the ends may overlap.
                let values: Vec<_> = offsets
                    .map(|offset| (offset, writer.load(access, from, offset)))
                    .collect();
                values
                    .into_iter()
                    .for_each(|(offset, value)| writer.store(access, to, offset, value));
            }
            Operation::Fill { to, byte, extent } => {
                let Some((offsets, access)) = offsets(extent, 1) else {
                    return Some(step);
                };
                let value = if extent.align == 1 {
                    byte
                } else {
                    writer.splat(byte)
                };
                offsets.for_each(|offset| writer.store(access, to, offset, value));
            }
            _ => return Some(step),
        }
        changed = true;
        None
    });
    changed
}

//! The kit's functions whose code the compiler supplies, by name.

use super::calls::Signature;
use super::{Builder, Flow};
use crate::ir::{Arithmetic, ExitKind, Measure, Operation, Place, Transfer};
use crate::types::{Adapter, Ty};
use vblank_tree::{BinaryOp, Expr, ExprKind};

/// The methods that stop part-way through an iterator. Their code is the kit's.
const SEARCHES: [&str; 4] = ["any", "all", "find", "position"];

fn intrinsic_name(signature: &Signature) -> Option<&'static str> {
    let definition = &signature.definition;
    definition
        .tree
        .intrinsic
        .as_deref()
        .filter(|_| definition.is_kit)
}

fn is_search(signature: &Signature) -> bool {
    // The scripts' `all` has the same name.
    !signature.definition.tree.is_script
        && intrinsic_name(signature).is_some_and(|name| SEARCHES.contains(&name))
}

impl Builder<'_, '_> {
    /// A search would advance an iterator that has a name, but its mirror takes a copy.
    pub(super) fn refuse_part_way(&self, signature: &Signature, arguments: &[Expr]) -> Flow<()> {
        let is_kept = |first: &Expr| {
            matches!(
                first.kind,
                ExprKind::Local(_)
                    | ExprKind::Captured(..)
                    | ExprKind::Field(..)
                    | ExprKind::Index(..)
                    | ExprKind::Dereference(_)
            )
        };
        match is_search(signature)
            && arguments.first().is_some_and(is_kept)
            && !self.definition.is_kit
        {
            true => Err(self.part_way()),
            false => Ok(()),
        }
    }

    /// Builds a call, unless the function's own body is its code.
    pub(super) fn intrinsic(
        &mut self,
        signature: &Signature,
        arguments: &[Place],
    ) -> Flow<Option<Place>> {
        let Some(name) = intrinsic_name(signature).filter(|_| !is_search(signature)) else {
            return Ok(None);
        };
        let (result, operands) = (signature.result.unwrap_or(Ty::UNIT), arguments.to_vec());
        let wrapping = |op| Operation::Arithmetic(Arithmetic::Operator(op, false));
        let operation = match name {
            "clone" if self.program.types.target(result).is_some() => {
                return Err(self.error(
                    "cart code clones only what is `Copy`",
                    "derive `Copy` for the type",
                ));
            }
            "clone" => return Ok(None),
            "min" | "max" if self.program.types.int(result).is_none() => return Ok(None),
            "min" => Operation::Arithmetic(Arithmetic::Min),
            "max" => Operation::Arithmetic(Arithmetic::Max),
            "mul_high" | "mul_high_unsigned" => Operation::Arithmetic(Arithmetic::MulHigh),
            "at_most" => Operation::Arithmetic(Arithmetic::AtMost),
            "wrapping_add" => wrapping(BinaryOp::Add),
            "wrapping_sub" => wrapping(BinaryOp::Sub),
            "wrapping_mul" => wrapping(BinaryOp::Mul),
            "transmute" | "address_of" if operands[0].ty == result => Operation::Copy,
            "transmute" | "address_of" => Operation::Transmute,
            "element_size" => Operation::Measure(Measure::Size),
            "element_layout_hash" => Operation::Measure(Measure::ShapeHash),
            "element_save_hash" => Operation::Measure(Measure::SaveHash),
            "is_running" => Operation::IsRunning,
            "read" => Operation::ReadDevice,
            _ => return self.expand(name, arguments, result).map(Some),
        };
        Ok(Some(self.compute(result, operation, operands)))
    }

    /// The intrinsics that are not one operation with a result.
    fn expand(&mut self, name: &str, arguments: &[Place], result: Ty) -> Flow<Place> {
        let mut operands = arguments.to_vec();
        match (name, arguments) {
            ("is_checked_build", []) => {
                return Ok(Place::number(Ty::BOOL, self.program.is_checked));
            }
            ("len", [slice]) => {
                return self
                    .elements(slice.clone())
                    .map(|slice| self.length(&slice));
            }
            ("vacate", [place]) => {
                return self
                    .dereference(place.clone())
                    .map(|place| self.read(place));
            }
            ("unchecked_mut", [array, index]) => {
                let element = self.element(&self.elements(array.clone())?, index.clone());
                return Ok(self.borrow(element, true));
            }
            ("read_checked", [address]) => return self.read_checked(address.clone(), result),
            ("new", [script]) => return self.new_script(script, result),
            ("exit", _) => {
                self.effect(Operation::Exit, operands);
                return self.leave(ExitKind::Unreachable);
            }
            ("frame", _) => self.next_frame()?,
            ("all" | "both" | "race" | "either", _) => {
                self.together(arguments, matches!(name, "race" | "either"))?
            }
            ("resume", _) => self.effect(Operation::Resume(None), operands),
            ("log_byte", _) => self.effect(Operation::Log, operands),
            ("write", _) => self.effect(Operation::WriteDevice, operands),
            ("fill", _) => self.effect(Operation::Transfer(Transfer::Fill, None), operands),
            ("copy_to", [_, items]) => {
                operands[1] = self.elements(items.clone())?;
                self.effect(Operation::Transfer(Transfer::ToDevice, None), operands);
            }
            ("copy_from_slice", [to, from]) => {
                let (to, from) = (self.elements(to.clone())?, self.elements(from.clone())?);
                let lengths = (self.length(&to), self.length(&from));
                let is_as_long = self.binary(BinaryOp::Eq, lengths.0, lengths.1);
                self.check(
                    is_as_long,
                    "`copy_from_slice` was given slices of different lengths",
                )?;
                self.effect(Operation::Transfer(Transfer::Between, None), vec![to, from]);
            }
            _ => {
                let adapter = match name {
                    "iter" | "iter_mut" | "into_iter" => Adapter::Items,
                    "copied" => Adapter::Copied,
                    "enumerate" => Adapter::Enumerate,
                    "rev" => Adapter::Rev,
                    "zip" => Adapter::Zip,
                    "skip" => Adapter::Skip,
                    "step_by" => Adapter::StepBy,
                    "take" => Adapter::Take,
                    "map" => Adapter::Map,
                    "filter" => Adapter::Filter,
                    _ => unreachable!("the kit has no intrinsic `{name}`"),
                };
                return self.adapt(adapter, name, operands);
            }
        }
        Ok(Place::unit())
    }
}

//! The kit's functions whose code the compiler supplies, by name.

use super::calls::Signature;
use super::describing::Writers;
use super::{Builder, Flow};
use crate::definitions::Definition;
use crate::ir::{Arithmetic, ExitKind, Measure, Operation, Place, Transfer};
use crate::types::{Adapter, Indexed, Ty};
use vblank_data::twin::Inferred;
use vblank_tree::{BinaryOp, Expr, ExprKind};

/// The methods that leave the rest of an iterator for later.
const SEARCHES: &str = "all any find find_map next next_back nth nth_back position rfind rposition";

/// Those that give a reference into the iterator, or call one that does.
const BORROWERS: &str = "by_ref next_if next_if_eq peek peek_mut";

/// The name of a mirror of one of the methods of iterators, all of which are written for an `I`.
pub(super) fn iterator_method(definition: &Definition) -> Option<&'static str> {
    (definition.tree.name.strip_prefix("I::")).filter(|_| definition.is_kit)
}

/// What an adapter is where all that it adapts is indexed, and what it is otherwise.
fn adapters(name: &str) -> Option<(Option<Indexed>, Option<Adapter>)> {
    Some(match name {
        "copied" | "cloned" => (Some(Indexed::Copied), Some(Adapter::Copy)),
        "enumerate" => (Some(Indexed::Enumerate), Some(Adapter::Count)),
        "rev" => (Some(Indexed::Rev), Some(Adapter::Backwards)),
        "zip" => (Some(Indexed::Zip), Some(Adapter::Pair)),
        "take" => (Some(Indexed::Take), Some(Adapter::Limit)),
        "skip" => (Some(Indexed::Skip), None),
        "step_by" => (Some(Indexed::StepBy), None),
        "_view" => (Some(Indexed::View), None),
        "map" => (None, Some(Adapter::Map)),
        "filter" => (None, Some(Adapter::Filter)),
        "take_while" => (None, Some(Adapter::While { is_fused: true })),
        "_pause_unless" => (None, Some(Adapter::While { is_fused: false })),
        "_forwards" => (None, Some(Adapter::Forwards)),
        "_holding" => (None, Some(Adapter::Peek)),
        "chain" => (None, Some(Adapter::Chain)),
        "flatten" => (None, Some(Adapter::Flatten)),
        "from_fn" => (None, Some(Adapter::Generate)),
        _ => return None,
    })
}

fn intrinsic_name(signature: &Signature) -> Option<&'static str> {
    let definition = &signature.definition;
    definition
        .tree
        .intrinsic
        .as_deref()
        .filter(|_| definition.is_kit)
}

impl Builder<'_, '_> {
    /// Whether a call's receiver is an iterator that must be told how far the call got. No one can
    /// ask that of a temporary, so it is passed by value, which costs less.
    pub(super) fn keeps_receiver(&self, signature: &Signature, receiver: &Expr) -> bool {
        let is_place = matches!(
            receiver.kind,
            ExprKind::Local(_)
                | ExprKind::Captured(..)
                | ExprKind::Field(..)
                | ExprKind::Index(..)
                | ExprKind::Dereference(_)
        );
        // A mirror's own `self` is already one or the other.
        let is_used_again = is_place && iterator_method(&self.definition).is_none();
        iterator_method(&signature.definition).is_some_and(|name| {
            BORROWERS.split(' ').any(|it| it == name)
                || is_used_again && SEARCHES.split(' ').any(|it| it == name)
        })
    }

    /// Builds a call, unless the function's own body is its code.
    pub(super) fn intrinsic(
        &mut self,
        signature: &Signature,
        arguments: &[Place],
    ) -> Flow<Option<Place>> {
        let Some(name) = intrinsic_name(signature) else {
            return Ok(None);
        };
        let (result, operands) = (signature.result.unwrap_or(Ty::UNIT), arguments.to_vec());
        if let Some(adapters) = adapters(name) {
            return self.adapt(adapters, operands);
        }
        let wrapping = match name {
            "wrapping_add" => Some(BinaryOp::Add),
            "wrapping_sub" => Some(BinaryOp::Sub),
            "wrapping_mul" => Some(BinaryOp::Mul),
            _ => None,
        };
        if let (Some(op), [a, b]) = (wrapping, arguments) {
            return Ok(Some(match self.is_wide(result) {
                true => self.wide_operate(op, [a.clone(), b.clone()], false)?,
                false => self.binary(op, a.clone(), b.clone()),
            }));
        }
        if let ("log_parts", [value, signed, unsigned, wide, fixed, letter, text]) =
            (name, arguments)
        {
            let definition = &signature.definition;
            let slot = definition.tree.parameters[0].1;
            let Inferred::Type(ty) = *definition.slot(slot) else {
                return Err(self.unsupported("show with `{:?}` a", value.ty));
            };
            let writers = Writers {
                signed,
                unsigned,
                wide,
                fixed,
                letter,
                text,
            };
            self.describe(value.clone(), ty, &writers, &[])?;
            return Ok(Some(Place::unit()));
        }
        let operation = match name {
            "saturating_sub" if self.is_wide(result) => return Ok(None),
            "saturating_sub" => Operation::Arithmetic(Arithmetic::Beyond),
            "undefined" => Operation::Undefined,
            "min" | "max" | "clamp" if self.program.types.int(result).is_none() => return Ok(None),
            "min" => Operation::Arithmetic(Arithmetic::Min),
            "max" => Operation::Arithmetic(Arithmetic::Max),
            "mul_high" | "mul_high_unsigned" => Operation::Arithmetic(Arithmetic::MulHigh),
            "at_most" => Operation::Arithmetic(Arithmetic::AtMost),
            "transmute" | "address_of" if operands[0].ty == result => Operation::Copy,
            "transmute" | "address_of" => Operation::Transmute,
            "element_size" => Operation::Measure(Measure::Size),
            "element_layout_hash" => Operation::Measure(Measure::ShapeHash),
            "element_save_hash" => Operation::Measure(Measure::SaveHash),
            "largest_editable_map" => Operation::Measure(Measure::LargestMap),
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
            ("len", [iterator])
                if result == Ty::WORD && self.elements(iterator.clone()).is_err() =>
            {
                let Some((count, true)) = self.size(iterator.clone())? else {
                    return Err(self.error(
                        "cart code cannot tell this iterator's `len`",
                        "use `.clone().count()`",
                    ));
                };
                return Ok(count);
            }
            ("into_iter" | "iter" | "iter_mut", [items]) => return self.iterator(items.clone()),
            ("_as", [iterator]) => return Ok(iterator.clone()),
            ("_source" | "_peeked", [peekable]) => {
                let whole = self.follow_references(peekable.clone());
                let part = self.field(&whole, 0, usize::from(name == "_peeked"));
                return Ok(self.borrow(part, true));
            }
            ("clamp", [number, least, most]) => {
                let is_ordered = self.binary(BinaryOp::Le, least.clone(), most.clone());
                self.check(is_ordered, "`clamp` was given a minimum above its maximum")?;
                let raised = self.arithmetic(Arithmetic::Max, number.clone(), least.clone());
                return Ok(self.arithmetic(Arithmetic::Min, raised, most.clone()));
            }
            ("convert", [number]) => return self.cast(number.clone(), result),
            // The audit has seen to it that any `Clone` in it is derived.
            ("clone", [value]) => {
                let copy = self.dereference(value.clone())?;
                return Ok(match self.program.types.target(copy.ty) {
                    Some(_) => self.read(copy),
                    None => {
                        let has_closure = self.program.types.holds_made(copy.ty);
                        self.program.cloned.extend(has_closure.then_some(copy.ty));
                        self.compute(copy.ty, Operation::Copy, vec![copy])
                    }
                });
            }
            ("_part" | "_part_mut", [items, start, length]) => {
                let items = self.elements(items.clone())?;
                let (end, mutable) = (self.length(&items), name == "_part_mut");
                let rest = self.part_of(&items, start.clone(), end);
                let part = self.part_of(&rest, Place::number(Ty::WORD, 0), length.clone());
                return Ok(self.borrow(part, mutable));
            }
            ("text_in", [array, length]) => {
                let array = self.elements(array.clone())?;
                return Ok(self.text_in(&array, length.clone()));
            }
            ("as_bytes", [text]) => {
                let bytes = self.text_bytes(self.dereference(text.clone())?);
                return Ok(self.borrow(bytes, false));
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
            ("frame" | "pause", _) => self.next_frame()?,
            ("spread", [lent, steps, script]) => self.spread(lent, steps, script)?,
            ("all" | "both" | "race" | "either", _) => {
                self.together(arguments, matches!(name, "race" | "either"))?
            }
            ("resume", _) => self.effect(Operation::Resume(None), operands),
            ("declare_pointer", _) => self.program.uses_pointer = true,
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
            _ => unreachable!("the kit has no intrinsic `{name}`"),
        }
        Ok(Place::unit())
    }
}

//! The kit's functions whose code the compiler supplies, by name.

use super::calls::Signature;
use super::value::{Repr, Val};
use super::{Flow, Lowerer};
use crate::facts::{Fact, Span};
use crate::saves;
use crate::types::{Int, Kind, Ty};
use vblank_codegen::ir::{Binary, Exit, Operation};
use vblank_data::Role;
use vblank_tree::{BinaryOp, Expr, ExprKind};

/// The methods that stop part-way through an iterator. Their code is the kit's.
const SEARCHES: [&str; 4] = ["any", "all", "find", "position"];

impl Lowerer<'_, '_> {
    pub(super) fn intrinsic_name(&self, signature: &Signature) -> Option<&'static str> {
        let definition = &signature.definition;
        definition
            .tree
            .intrinsic
            .as_deref()
            .filter(|_| definition.is_kit)
    }

    /// A search would advance a range that has a name, but its mirror takes a copy.
    pub(super) fn refuse_part_way(&self, signature: &Signature, arguments: &[Expr]) -> Flow<()> {
        let is_search = self
            .intrinsic_name(signature)
            .is_some_and(|name| SEARCHES.contains(&name));
        let is_named = |first: &Expr| {
            matches!(
                first.kind,
                ExprKind::Local(_)
                    | ExprKind::Field(..)
                    | ExprKind::Index(..)
                    | ExprKind::Dereference(_)
            )
        };
        if is_search && arguments.first().is_some_and(is_named) && !self.frame().definition.is_kit {
            let message = "cart code cannot keep an iterator that is part-way through";
            return Err(self.error(
                message,
                "write the range or the `iter()` here, and not in a variable",
            ));
        }
        Ok(())
    }

    /// Lowers a call, unless the function's own body is its code.
    pub(super) fn intrinsic(
        &mut self,
        signature: &Signature,
        arguments: &[Val],
    ) -> Flow<Option<Val>> {
        let Some(name) = self
            .intrinsic_name(signature)
            .filter(|name| !SEARCHES.contains(name))
        else {
            return Ok(None);
        };
        let result = signature.result.unwrap_or(Ty::OPAQUE);
        Ok(Some(match (name, arguments) {
            ("clone", _) if self.program.types.target(result).is_some() => {
                return Err(self.error(
                    "cart code clones only what is `Copy`",
                    "derive `Copy` for the type",
                ));
            }
            ("clone", _) => return Ok(None),
            ("min" | "max", _) if self.program.types.int(result).is_none() => return Ok(None),
            ("min" | "max" | "mul_high" | "mul_high_unsigned" | "at_most", [a, b]) => {
                self.on_numbers(name, a, b)?
            }
            ("wrapping_add", [a, b]) => {
                self.arithmetic(BinaryOp::Add, a.clone(), b.clone(), false)?
            }
            ("wrapping_sub", [a, b]) => {
                self.arithmetic(BinaryOp::Sub, a.clone(), b.clone(), false)?
            }
            ("wrapping_mul", [a, b]) => {
                self.arithmetic(BinaryOp::Mul, a.clone(), b.clone(), false)?
            }
            ("is_checked_build", []) => self.truth(self.program.is_checked),
            ("exit", [status]) => {
                let status = self.word(status);
                self.code.effect(Operation::Exit(status));
                return self.leave(Exit::Unreachable);
            }
            ("log_byte", [byte]) => {
                let byte = self.word(byte);
                self.code.effect(Operation::Log(byte));
                Val::unit()
            }
            ("len", [slice]) => {
                let elements = self.elements(slice)?;
                Val::word(result, elements.length)
                    .knowing(Fact::number(elements.lengths, Int::WORD))
            }
            ("unchecked_mut", [array, index]) => {
                let (elements, index) = (self.elements(array)?, self.word(index));
                let element = self.element(&elements, index);
                self.borrow(element, true)
            }
            ("vacate", [place]) => self.dereference(place).map(|place| self.read(place))?,
            ("transmute" | "address_of", [value]) => self.transmute(value, result),
            ("element_size" | "element_layout_hash" | "element_save_hash", [none]) => {
                let types = &self.program.types;
                let (element, _) = types.element(none.ty).expect("it is an array");
                let number = match name {
                    "element_size" => types.layout(element).size,
                    "element_layout_hash" => saves::shape_hash(element, types),
                    _ => saves::save_hash(element, types)
                        .map_err(|problem| self.error(problem, saves::REMEDY))?,
                };
                Val::word(result, self.code.number(number))
                    .knowing(Fact::Number(Span::exactly(number.into())))
            }
            ("new", [script]) => self.new_script(script, result)?,
            ("resume", [script, lent @ ..]) => self.resume(script, lent),
            ("is_running", [script]) => self.is_running(script),
            ("read" | "read_checked" | "write" | "copy_to" | "fill" | "copy_from_slice", _) => {
                self.transfer(name, arguments, result)?
            }
            (_, [inner, rest @ ..]) => self.adapt(name, inner.clone(), rest.first().cloned())?,
            _ => unreachable!("the kit has no intrinsic `{name}`"),
        }))
    }

    fn on_numbers(&mut self, name: &str, a: &Val, b: &Val) -> Flow<Val> {
        let (a, b) = (self.number(a.clone())?, self.number(b.clone())?);
        let (word, span) = match name {
            "min" => (self.least(a.word, b.word, a.int), a.span.least(b.span)),
            "max" => {
                let is_less = self.is_less(a.word, b.word, a.int);
                (
                    self.code.select(is_less, b.word, a.word),
                    a.span.greatest(b.span),
                )
            }
            "at_most" => {
                let word = self.code.known(b.word).map_or(a.word, |most| {
                    self.code.at_most(a.word, (most as u32).into())
                });
                (word, a.span.least(Span::exactly(b.span.high)))
            }
            "mul_high" => (
                self.code.binary(Binary::MulHigh, a.word, b.word),
                Span::of(a.int),
            ),
            _ => {
                let high = (i128::from(a.span.high) * i128::from(b.span.high)) >> 32;
                (
                    self.code.binary(Binary::MulHighUnsigned, a.word, b.word),
                    Span::new(0, high as i64),
                )
            }
        };
        Ok(a.with(word, span))
    }

    fn transmute(&mut self, value: &Val, ty: Ty) -> Val {
        let types = &self.program.types;
        let is_unwrapped = matches!(*types.kind(value.ty), Kind::Handle(inner) if inner == ty);
        // `a..=b` is read as `a..b`, and its ends must still be able to bound a loop.
        let is_lent_range = |ty| match *types.kind(ty) {
            Kind::Reference(to, false) => {
                matches!(*types.kind(to), Kind::Record(_, Role::Range { .. }))
            }
            _ => false,
        };
        let are_ranges = is_lent_range(value.ty) && is_lent_range(ty);
        if is_unwrapped || value.ty == ty {
            return Val {
                ty,
                ..value.clone()
            };
        }
        let widths = |ty| {
            types.layout(ty).leaves.as_ref().map(|all| {
                all.iter()
                    .map(|leaf| (leaf.offset, leaf.width))
                    .collect::<Vec<_>>()
            })
        };
        if widths(ty).is_some() && widths(ty) == widths(value.ty) {
            let fact = are_ranges.then(|| value.fact.clone());
            return Val::new(ty, Repr::Words(self.words(value))).knowing(fact.unwrap_or_default());
        }
        let (from, to) = (types.layout(value.ty), types.layout(ty));
        assert_eq!(
            from.size, to.size,
            "the kit transmutes only between types of one size"
        );
        let room = Val::new(
            ty,
            Repr::Slot(self.open_slot(to.size, to.align.max(from.align))),
        );
        self.assign(&room, value);
        self.read(room)
    }
}

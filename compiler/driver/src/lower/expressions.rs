//! Expressions: the dispatch, and those that build a value.

use super::memory::Space;
use super::value::{Repr, Val};
use super::{Flow, Lowerer};
use crate::facts::{Fact, Span};
use crate::types::{Kind, Ty};
use std::rc::Rc;
use vblank_codegen::ir::{Exit, Operation};
use vblank_data::Constant;
use vblank_data::operator::Body;
use vblank_tree::{Expr, ExprKind, SlotId};

/// Whether naming this place runs no code, so that it cannot change what is to be put there.
fn is_plain_path(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Field(inner, _) | ExprKind::Dereference(inner) => is_plain_path(inner),
        kind => matches!(kind, ExprKind::Local(_)),
    }
}

/// The values, if all are constants. What is made of them is a constant too: Rust gives a borrow of
/// it a `'static` home, so it belongs in the ROM.
fn constants(values: &[Val]) -> Option<Vec<Constant>> {
    let constant = |value: &Val| {
        if let Repr::Constant(constant) = &value.repr {
            Some((**constant).clone())
        } else {
            None
        }
    };
    values.iter().map(constant).collect()
}

impl Lowerer<'_, '_> {
    pub(super) fn known_value(&mut self, ty: Ty, constant: impl Into<Rc<Constant>>) -> Val {
        let constant = constant.into();
        let fact = self
            .program
            .constants
            .fact(&constant, ty, &self.program.types);
        Val {
            ty,
            fact,
            repr: Repr::Constant(constant),
        }
    }

    pub(super) fn value(&mut self, expr: &'static Expr) -> Flow<Val> {
        self.at(expr.at, |this| this.evaluate(expr))
    }

    pub(super) fn value_as(&mut self, expr: &'static Expr, ty: Option<Ty>) -> Flow<Val> {
        let value = self.value(expr)?;
        self.at(expr.at, |this| this.coerce(value, ty))
    }

    fn evaluate(&mut self, expr: &'static Expr) -> Flow<Val> {
        match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Dereference(_) => {
                let place = self.place(expr, false)?;
                Ok(self.read(place))
            }
            ExprKind::Constant(slot) => self.constant(*slot),
            ExprKind::Function(slot) => Ok(Val::opaque(Repr::Function(self.callee(*slot)))),
            ExprKind::Closure(closure) => Ok(self.closure(closure)),
            ExprKind::Borrow(place, mutable) => {
                let place = self.place(place, *mutable)?;
                Ok(self.borrow(place, *mutable))
            }
            ExprKind::Unary(op, operand, body) => {
                let operand = self.value(operand)?;
                match self.operator(*body) {
                    Some(Body::Cart(callee)) => self.call_with(callee, vec![operand]),
                    _ => self.unary(*op, operand),
                }
            }
            ExprKind::Binary(op, left, right, body) if op.compares() => {
                self.comparison(*op, left, right, *body)
            }
            ExprKind::Binary(op, left, right, body) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                match self.operator(*body) {
                    Some(Body::Cart(callee)) => self.call_with(callee, vec![left, right]),
                    _ => self.arithmetic(*op, left, right, self.program.is_checked),
                }
            }
            ExprKind::Update(op, place, value, body) => {
                // Rust takes a primitive's right side first, and any other's left.
                if let Some(Body::Cart(callee)) = self.operator(*body) {
                    let place = self.place(place, true)?;
                    let arguments = vec![self.borrow(place, true), self.value(value)?];
                    return self.call_with(callee, arguments);
                }
                let (value, place) = (self.value(value)?, self.place(place, true)?);
                let result = self.arithmetic(*op, place.clone(), value, self.program.is_checked)?;
                self.assign(&place, &result);
                Ok(Val::unit())
            }
            ExprKind::Assign(place, value) => {
                let value = if is_plain_path(place) {
                    self.place(value, false)
                } else {
                    self.value(value)
                }?;
                let place = self.place(place, true)?;
                let value = self.coerce(value, Some(place.ty))?;
                if value.is_opaque() {
                    return Err(self.unsupported("assign", value.ty));
                }
                let place = self.writable(place);
                self.assign(&place, &value);
                Ok(Val::unit())
            }
            ExprKind::Cast(value, ty) => {
                let (value, ty) = (self.value(value)?, self.type_of(*ty)?);
                self.cast(value, ty)
            }
            ExprKind::Convert(value, body, ty) => {
                let (value, ty) = (self.value(value)?, self.type_of(*ty)?);
                match self.operator(*body) {
                    Some(Body::Cart(callee)) => self.call_with(callee, vec![value]),
                    _ => self.cast(value, ty),
                }
            }
            ExprKind::Construct {
                ty,
                name,
                fields,
                rest,
            } => self.construct(*ty, name, fields, rest.as_deref()),
            ExprKind::Array(items, ty) => self.array(items, *ty),
            ExprKind::Repeat(item, ty) => self.repeat(item, *ty),
            ExprKind::Call {
                callee,
                arguments,
                is_method,
            } => self.call_expression(*callee, arguments, *is_method),
            ExprKind::CallValue(function, arguments) => {
                let function = self.place(function, false)?;
                let arguments = arguments
                    .iter()
                    .map(|each| self.value(each))
                    .collect::<Flow<_>>()?;
                self.call_value(&function, arguments)
            }
            ExprKind::Await(call) => self.wait(call),
            ExprKind::Fault(message) => self.leave(Exit::Fault(message.clone())),
            _ => self.control(expr),
        }
    }

    pub(super) fn constant(&mut self, slot: SlotId) -> Flow<Val> {
        let (ty, constant) = (
            self.type_of(slot)?,
            self.frame().definition.constant(slot).1.clone(),
        );
        Ok(self.known_value(ty, constant))
    }

    /// The position of an enum's variant, or 0 in a struct.
    pub(super) fn variant_index(&self, ty: Ty, name: &str) -> Flow<usize> {
        match &*self.program.types.kind(ty) {
            Kind::Enum(variants, _) => variants
                .iter()
                .position(|each| each.name == name)
                .ok_or_else(|| {
                    let message = format!(
                        "`{}` has no variant called `{name}`",
                        self.program.types.name(ty)
                    );
                    self.error(
                        message,
                        "call a variant by its own name, and write a constant's in capitals",
                    )
                }),
            Kind::Record(..) => Ok(0),
            _ => Err(self.unsupported("take apart", ty)),
        }
    }

    fn construct(
        &mut self,
        ty: SlotId,
        name: &str,
        written: &'static [(String, Expr)],
        rest: Option<&'static Expr>,
    ) -> Flow<Val> {
        let ty = self.type_of(ty)?;
        let (variant, kind) = (self.variant_index(ty, name)?, self.program.types.kind(ty));
        let declared = &kind.variants()[variant].fields;
        let mut given = vec![None; declared.len()];
        for (name, value) in written {
            let index = self.field_index(ty, variant, name)?;
            given[index] = Some(self.value_as(value, Some(declared[index].ty))?);
        }
        let rest = rest.map(|rest| self.place(rest, false)).transpose()?;
        let mut fields = Vec::new();
        for (index, field) in given.into_iter().enumerate() {
            fields.push(field.unwrap_or_else(|| {
                self.field(rest.as_ref().expect("every field is given"), variant, index)
            }));
        }
        let Some(parts) = constants(&fields) else {
            return Ok(self.assemble(ty, variant, &fields));
        };
        let is_enum = matches!(*kind, Kind::Enum(..));
        Ok(self.known_value(
            ty,
            if is_enum {
                Constant::Variant(variant, parts)
            } else {
                Constant::Fields(parts)
            },
        ))
    }

    /// A struct or a variant, from all of its fields in order.
    pub(super) fn assemble(&mut self, ty: Ty, variant: usize, fields: &[Val]) -> Val {
        let (kind, layout) = (self.program.types.kind(ty), self.program.types.layout(ty));
        let facts = fields.iter().map(|field| field.fact.clone()).collect();
        let (tag, fact) = match *kind {
            Kind::Enum(ref variants, int) => (
                Some((self.code.number(variants[variant].tag), int)),
                Fact::variant(variant, facts),
            ),
            _ => (None, Fact::record(facts)),
        };
        if let Some(leaves) = &layout.leaves {
            let mut words = Vec::from_iter(tag.map(|(tag, _)| tag));
            fields
                .iter()
                .for_each(|field| words.extend(self.words(field)));
            words.resize_with(leaves.len(), || self.code.value(Operation::Undefined));
            return Val {
                ty,
                fact,
                repr: Repr::Words(words),
            };
        }
        let whole = self.temporary(ty);
        let base = self.address(&whole);
        if let Some((tag, int)) = tag {
            self.store(base, int.width(), tag);
        }
        for (field, &offset) in fields.iter().zip(&layout.offsets[variant]) {
            let address = self.code.offset(base, offset);
            self.write(address, field, Space::Program);
        }
        whole.knowing(fact)
    }

    pub(super) fn tuple(&mut self, parts: &[Val]) -> Val {
        let ty = self
            .program
            .types
            .tuple(parts.iter().map(|part| part.ty).collect());
        self.assemble(ty, 0, parts)
    }

    fn array(&mut self, items: &'static [Expr], ty: SlotId) -> Flow<Val> {
        let ty = self.type_of(ty)?;
        let element = self.program.types.element(ty).map(|(element, _)| element);
        let values = items
            .iter()
            .map(|item| self.value_as(item, element))
            .collect::<Flow<Vec<_>>>()?;
        if let Some(parts) = constants(&values) {
            return Ok(self.known_value(ty, Constant::Elements(parts)));
        }
        let array = self.temporary(ty);
        let elements = self.elements(&array)?;
        for (index, value) in (0u32..).zip(&values) {
            let index = self.code.number(index);
            let place = self.element(&elements, index);
            self.assign(&place, value);
        }
        Ok(array.knowing(Fact::of_elements(
            values.into_iter().map(|value| value.fact),
        )))
    }

    fn repeat(&mut self, item: &'static Expr, ty: SlotId) -> Flow<Val> {
        let ty = self.type_of(ty)?;
        let (element, count) = self.program.types.element(ty).expect("it is an array");
        let (value, count) = (
            self.value_as(item, Some(element))?,
            count.expect("it is an array"),
        );
        let fact = Fact::Elements(Span::exactly(count.into()), Rc::new(value.fact.clone()));
        if self.is_zero(&value) {
            return Ok(Val {
                ty,
                fact,
                repr: Repr::Constant(Rc::new(Constant::Zero)),
            });
        }
        if let Repr::Constant(constant) = &value.repr {
            let elements = Constant::Elements(vec![(**constant).clone(); count as usize]);
            return Ok(Val {
                ty,
                fact,
                repr: Repr::Constant(Rc::new(elements)),
            });
        }
        let array = self.temporary(ty);
        let elements = self.elements(&array)?;
        self.each_index(elements.length, elements.lengths, |this, index| {
            let place = this.element(&elements, index);
            this.assign(&place, &value);
            Ok(())
        })?;
        Ok(array.knowing(fact))
    }
}

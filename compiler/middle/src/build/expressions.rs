//! Expressions: the dispatch, operators, and those that build a value.

use super::coercions::Wanted;
use super::{Builder, Flow};
use crate::fold;
use crate::ir::{Arithmetic, ExitKind, Operation, Place, Target};
use crate::types::{Kind, Ty};
use vblank_data::Constant;
use vblank_data::operator::Body;
use vblank_data::twin::Inferred;
use vblank_tree::{BinaryOp, Expr, ExprKind, SlotId, UnaryOp};

/// Whether naming this place runs no code, so that it cannot change what is to be put there.
pub(super) fn is_plain_path(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Field(inner, _) | ExprKind::Dereference(inner) | ExprKind::Captured(inner, _) => {
            is_plain_path(inner)
        }
        kind => matches!(kind, ExprKind::Local(_)),
    }
}

impl Builder<'_, '_> {
    /// Evaluates an expression to a constant, or to a local that will not change.
    pub(super) fn value(&mut self, expr: &'static Expr) -> Flow<Place> {
        self.at(expr.at, |this| this.evaluate(expr))
    }

    pub(super) fn value_as(&mut self, expr: &'static Expr, wanted: Wanted) -> Flow<Place> {
        let value = self.value(expr)?;
        self.at(expr.at, |this| this.adjust(value, wanted))
    }

    fn evaluate(&mut self, expr: &'static Expr) -> Flow<Place> {
        match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Captured(..)
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Dereference(_) => {
                let place = self.place(expr, false)?;
                Ok(self.read(place))
            }
            ExprKind::Constant(slot) => match *self.definition.slot(*slot) {
                Inferred::Constructor(made, variant) => {
                    let made = self.described(made)?;
                    let ty = self.program.types.constructor(made, variant as u32);
                    Ok(Place::constant(ty, Constant::Zero))
                }
                _ => self.constant(*slot),
            },
            ExprKind::Function(slot) => {
                let callee = self.callee(*slot);
                Ok(Place::constant(
                    self.program.types.function(callee),
                    Constant::Zero,
                ))
            }
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Borrow(place, mutable) => {
                let place = self.place(place, *mutable)?;
                Ok(self.borrow(place, *mutable))
            }
            ExprKind::Unary(op, operand, body) => {
                let operand = self.value(operand)?;
                if let Some(Body::Cart(callee)) = self.operator(*body) {
                    return self.call_with(callee, vec![operand]);
                }
                let operand = self.follow_references(operand);
                match op {
                    UnaryOp::Not if self.is_wide(operand.ty) => {
                        let ones = self.literal(operand.ty, -1);
                        self.operate(BinaryOp::BitXor, operand, ones)
                    }
                    UnaryOp::Not => {
                        let operand = self.number(operand)?;
                        Ok(self.compute(operand.ty, Operation::Not, vec![operand]))
                    }
                    UnaryOp::Neg => {
                        let zero = self.literal(operand.ty, 0);
                        self.operate(BinaryOp::Sub, zero, operand)
                    }
                }
            }
            ExprKind::Binary(op, left, right, body) if op.compares() => {
                self.comparison(*op, left, right, *body)
            }
            ExprKind::Binary(op, left, right, body) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                match self.operator(*body) {
                    Some(Body::Cart(callee)) => self.call_with(callee, vec![left, right]),
                    _ => self.operate(*op, left, right),
                }
            }
            ExprKind::Update {
                op,
                place,
                value,
                body,
                are_scalars,
            } => {
                let is_value_first = are_scalars.is_none_or(|slot| self.answer(slot));
                self.update(*op, place, value, self.operator(*body), is_value_first)
            }
            ExprKind::Assign(place, value) => {
                let value = if is_plain_path(place) {
                    self.place(value, false)
                } else {
                    self.value(value)
                }?;
                self.store(place, value)?;
                Ok(Place::unit())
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
            ExprKind::Array(items, ty) => self.array(Operation::Array, items, *ty),
            ExprKind::Repeat(item, ty) => {
                self.array(Operation::Repeat, std::slice::from_ref(item), *ty)
            }
            ExprKind::Call { .. } | ExprKind::CallValue(..) => self.call_expression(expr, false),
            ExprKind::Await(call) => self.at(call.at, |this| this.call_expression(call, true)),
            ExprKind::Fault(message) => self.leave(ExitKind::Fault(message.clone())),
            _ => self.control(expr),
        }
    }

    pub(super) fn constant(&mut self, slot: SlotId) -> Flow<Place> {
        let constant = Place::constant(
            self.type_of(slot)?,
            self.definition.constant(slot).1.clone(),
        );
        Ok(fold::read(&constant, &self.program.types).unwrap_or(constant))
    }

    /// The integer, `bool` or `char` that a value is, or refers to.
    pub(super) fn number(&mut self, value: Place) -> Flow<Place> {
        let place = self.follow_references(value);
        match self.program.types.int(place.ty) {
            Some(_) => Ok(self.read(place)),
            None => Err(self.unsupported("count with", place.ty)),
        }
    }

    fn operate(&mut self, op: BinaryOp, left: Place, right: Place) -> Flow<Place> {
        let (left, mut right) = (self.follow_references(left), self.follow_references(right));
        if self.is_wide(left.ty) {
            return self.wide_operate(op, [left, right], self.program.is_checked);
        }
        if self.is_wide(right.ty) {
            right = self.shift_amount(right)?;
        }
        let (a, b) = (self.number(left)?, self.number(right)?);
        let can_overflow = !matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        Ok(self.arithmetic(
            Arithmetic::Operator(op, self.program.is_checked && can_overflow),
            a,
            b,
        ))
    }

    /// `place += value`. Rust takes the value first only where the source says that both are scalars.
    fn update(
        &mut self,
        op: BinaryOp,
        place: &'static Expr,
        value: &'static Expr,
        body: Option<Body>,
        is_value_first: bool,
    ) -> Flow<Place> {
        let (place, value) = if is_value_first && !matches!(body, Some(Body::Cart(_))) {
            let value = self.value(value)?;
            (self.place(place, true)?, value)
        } else {
            let place = self.place(place, true)?;
            let (reference, value) = (self.borrow(place, true), self.value(value)?);
            if let Some(Body::Cart(callee)) = body {
                return self.call_with(callee, vec![reference, value]);
            }
            (self.dereference(reference)?, value)
        };
        let result = self.operate(op, place.clone(), value)?;
        self.assign(place, result);
        Ok(Place::unit())
    }

    fn store(&mut self, place: &'static Expr, value: Place) -> Flow<()> {
        // Rust coerces the value before it names the place, whose type is not known until then.
        let mut forms = vec![value];
        while !is_plain_path(place)
            && let Some(outer) = forms.last().filter(|it| self.depth(it.ty) > 1)
        {
            let inner = self.copied(outer.clone())?;
            forms.push(inner);
        }
        let place = self.place(place, true)?;
        forms.truncate(1 + self.depth(forms[0].ty).saturating_sub(self.depth(place.ty)));
        let value = self.coerce(forms.pop().expect("it has the first"), Some(place.ty))?;
        let assigned = self.follow_references(place.clone()).ty;
        if self.program.types.made(assigned).is_some() {
            self.program.assigned.insert(assigned);
        }
        let value = if self.program.types.target(value.ty).is_some() {
            self.read(value)
        } else {
            value
        };
        self.note_use_by_value(&value);
        match place.whole() {
            // It was declared with no value, and this is the only one that it gets.
            Some(local) if !self.mutable.contains(&local) => {
                self.push(Target::New(local), Operation::Copy, vec![value])
            }
            _ => self.assign(place, value),
        }
        Ok(())
    }

    pub(super) fn cast(&mut self, value: Place, ty: Ty) -> Flow<Place> {
        if value.ty != ty && (self.is_wide(value.ty) || self.is_wide(ty)) {
            return self.wide_cast(value, ty);
        }
        if value.ty == ty || self.program.types.int(ty).is_none() {
            return self.coerce(value, Some(ty));
        }
        let number = match &*self.program.types.kind(value.ty) {
            Kind::Enum(variants, _) => {
                let (tag, tags) = (self.tag(&value), variants.iter().map(|each| each.tag));
                match (tags.clone().min(), tags.max()) {
                    (Some(0..), Some(most)) => {
                        self.compute(tag.ty, Operation::AtMost(most as u32), vec![tag])
                    }
                    _ => tag,
                }
            }
            _ => self.number(value)?,
        };
        Ok(self.compute(ty, Operation::Cast, vec![number]))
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
    ) -> Flow<Place> {
        let wanted = self.wanted(ty)?;
        let Wanted::Data(ty) = wanted else {
            let parts = written.iter().zip(wanted.parts());
            let parts = parts.map(|((_, part), wanted)| self.value_as(part, wanted));
            let parts = parts.collect::<Flow<_>>()?;
            return Ok(self.tuple(parts));
        };
        let (variant, kind) = (self.variant_index(ty, name)?, self.program.types.kind(ty));
        let declared = &kind.variants()[variant].fields;
        let mut given = vec![None; declared.len()];
        for (name, value) in written {
            let index = self.field_index(ty, variant, name)?;
            given[index] = Some(self.value_as(value, Wanted::Data(declared[index].ty))?);
        }
        let rest = rest.map(|rest| self.place(rest, false)).transpose()?;
        let mut fields = Vec::new();
        for (index, field) in given.into_iter().enumerate() {
            fields.push(field.unwrap_or_else(|| {
                let kept = self.field(rest.as_ref().expect("every field is given"), variant, index);
                self.note_use_by_value(&kept);
                fold::read(&kept, &self.program.types).unwrap_or(kept)
            }));
        }
        Ok(self.compute(ty, Operation::Construct(variant as u32), fields))
    }

    pub(super) fn tuple(&mut self, parts: Vec<Place>) -> Place {
        let ty = self
            .program
            .types
            .tuple(parts.iter().map(|part| part.ty).collect());
        self.compute(ty, Operation::Construct(0), parts)
    }

    fn array(&mut self, operation: Operation, items: &'static [Expr], ty: SlotId) -> Flow<Place> {
        let ty = self.type_of(ty)?;
        let element = self.program.types.element(ty).map(|(element, _)| element);
        let values = items
            .iter()
            .map(|item| self.value_as(item, element.into()))
            .collect::<Flow<_>>()?;
        Ok(self.compute(ty, operation, values))
    }
}

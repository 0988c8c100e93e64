//! Calls, and the closures that can be called.

use super::intrinsics::iterator_method;
use super::{Builder, Flow, Stop};
use crate::definitions::Definition;
use crate::ir::{InstanceId, Operation, Place};
use crate::program::{Closure, Origin};
use crate::types::{Made, Ty};
use std::rc::Rc;
use vblank_data::twin::Callee;
use vblank_tree::{Expr, ExprKind, LocalId, PatternKind};

/// A function, with the types that it takes and gives. A type that is not data is `None`.
pub struct Signature {
    pub definition: Rc<Definition>,
    pub parameters: Vec<Option<Ty>>,
    pub result: Option<Ty>,
}

/// Whether an expression names a place through an index. No closure is there, so no call changes it.
fn is_in_collection(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Field(inner, _) | ExprKind::Dereference(inner) => is_in_collection(inner),
        kind => matches!(kind, ExprKind::Index(..)),
    }
}

impl Builder<'_, '_> {
    pub(super) fn signature(&mut self, callee: Callee) -> Flow<Signature> {
        let definition = self.program.define(callee)?;
        let parameters = definition
            .tree
            .parameters
            .iter()
            .map(|(_, ty)| self.type_in(&definition, *ty));
        let mut parameters: Vec<_> = parameters.collect::<Flow<_>>()?;
        // It takes an iterator, or a `&mut` to one that is used again.
        if iterator_method(&definition).is_some() {
            parameters[0] = None;
        }
        Ok(Signature {
            parameters,
            result: self.type_in(&definition, definition.tree.result)?,
            definition,
        })
    }

    pub(super) fn call_expression(&mut self, call: &'static Expr, is_awaited: bool) -> Flow<Place> {
        let (callee, arguments, is_method) = match &call.kind {
            ExprKind::Call {
                callee,
                arguments,
                is_method,
            } => (self.callee(*callee), arguments, *is_method),
            ExprKind::CallValue(written, arguments) => {
                let mut function = self.place(written, !is_in_collection(written))?;
                if !self.definition.is_kit && !self.is_parameter_that_moves(written) {
                    function = self.called_copy(function)?;
                }
                let function = self.follow_references(function);
                let is_script = self.is_script(function.ty)?;
                self.expect_script(is_script, is_awaited)?;
                let function = match self.program.types.is_pointer(function.ty) {
                    true => self.read(function),
                    false => self.borrow(function, true),
                };
                let arguments = arguments
                    .iter()
                    .map(|each| self.value(each))
                    .collect::<Flow<_>>()?;
                return self.call_value(function, arguments);
            }
            _ => return Err(self.not_a_script()),
        };
        let signature = self.signature(callee)?;
        self.expect_script(signature.definition.tree.is_script, is_awaited)?;
        let mut values = Vec::new();
        for (index, (argument, &ty)) in arguments.iter().zip(&signature.parameters).enumerate() {
            values.push(
                if is_method && index == 0 && self.keeps_receiver(&signature, argument) {
                    let place = self.place(argument, true)?;
                    match self.program.types.target(place.ty) {
                        Some(_) => self.read(place),
                        None => self.borrow(place, true),
                    }
                } else if is_method && index == 0 {
                    let target = ty.and_then(|ty| self.program.types.target(ty));
                    let mut place =
                        self.place(argument, target.is_some_and(|(_, mutable)| mutable))?;
                    // A `&` to an iterator is none, so Rust has looked through it.
                    while iterator_method(&signature.definition).is_some()
                        && let Some((_, false)) = self.program.types.target(place.ty)
                    {
                        place = self.dereference(place)?;
                    }
                    self.receiver(place, ty)?
                } else {
                    self.value_as(argument, ty)?
                },
            );
        }
        self.call(&signature, values)
    }

    /// Whether an expression is a parameter, or what one refers to, that no bound makes `Copy`.
    fn is_parameter_that_moves(&self, expr: &Expr) -> bool {
        let name = match &expr.kind {
            ExprKind::Dereference(inner) | ExprKind::Captured(inner, _) => {
                return self.is_parameter_that_moves(inner);
            }
            ExprKind::Local(name) => *name,
            _ => return false,
        };
        let tree = self.definition.tree;
        tree.generic_parameters.iter().any(|&(index, is_copy)| {
            matches!(tree.parameters[index].0.kind, PatternKind::Bind { local, .. } if local == name)
                && !self.answer(is_copy)
        })
    }

    /// What a call of a `Copy` function runs on. Through `FnOnce` that is a copy, and through
    /// `FnMut` it is the function itself, which matters to one that can change what it holds.
    fn called_copy(&mut self, written: Place) -> Flow<Place> {
        let is_shared = matches!(self.program.types.target(written.ty), Some((_, false)));
        let function = self.follow_references(written);
        let Some(Made::Closure(index)) = self.program.types.made(function.ty) else {
            return Ok(function);
        };
        let Closure {
            tree, definition, ..
        } = &self.program.closures[index];
        let is_mutable = |name: &LocalId| definition.tree.locals[name.0 as usize].mutable;
        // Only a bound can keep `FnMut` from a closure, and only a `Copy` one is then called twice.
        let is_called_in_place = definition.id == self.definition.id && !tree.is_argument;
        if is_called_in_place || !(tree.moves && tree.captures.iter().any(is_mutable)) {
            return Ok(function);
        }
        // `FnMut` needs a place that can change, and to `Fn` a copy is as good.
        if is_shared || (function.whole()).is_some_and(|local| !self.mutable.contains(&local)) {
            return Ok(self.variable(function));
        }
        Err(self.error(
            "this closure can change itself, and whether Rust calls it or a copy cannot be told",
            "write it in the `let` that names it, or pass it straight to a parameter; remove the `Copy` bound from that, or its `mut`",
        ))
    }

    /// Whether the values of a type are `async` functions or closures.
    pub(super) fn is_script(&mut self, ty: Ty) -> Flow<bool> {
        Ok(match self.program.types.made(ty) {
            Some(Made::Closure(index)) => self.program.closures[index].tree.is_script,
            Some(Made::Function(callee)) => self.program.define(callee)?.tree.is_script,
            _ => false,
        })
    }

    pub(super) fn expect_script(&self, is_script: bool, is_awaited: bool) -> Flow<()> {
        match (is_script, is_awaited) {
            (true, false) => Err(self.error(
                "this script is called and not awaited",
                "put `.await` after the call, or start it with `Script::new`",
            )),
            (false, true) => Err(self.not_a_script()),
            _ => Ok(()),
        }
    }

    fn not_a_script(&self) -> Stop {
        self.error(
            "cart code awaits only a call of an `async fn` or an `async` closure",
            "write `script(...).await` in one piece",
        )
    }

    pub(super) fn call_with(&mut self, callee: Callee, arguments: Vec<Place>) -> Flow<Place> {
        let signature = self.signature(callee)?;
        self.call(&signature, arguments)
    }

    /// Calls the function or the closure that a `&mut` refers to.
    pub(super) fn call_value(&mut self, function: Place, arguments: Vec<Place>) -> Flow<Place> {
        let function = self.follow_references(function);
        let index = match self.program.types.made(function.ty) {
            Some(Made::Function(callee)) => return self.call_with(callee, arguments),
            Some(Made::Closure(index)) => index,
            Some(Made::Constructor(ty, variant)) => {
                let kind = self.program.types.kind(ty);
                let fields = arguments
                    .into_iter()
                    .zip(&kind.variants()[variant as usize].fields);
                let fields = fields.map(|(value, field)| self.coerce(value, Some(field.ty)));
                let fields = fields.collect::<Flow<_>>()?;
                return Ok(self.compute(ty, Operation::Construct(variant), fields));
            }
            _ if self.program.types.is_pointer(function.ty) => {
                return self.call_pointer(function, arguments);
            }
            _ => return Err(self.unsupported("call", function.ty)),
        };
        let Closure {
            tree,
            ref definition,
            ..
        } = self.program.closures[index];
        let (definition, mut values) = (
            definition.clone(),
            vec![self.borrow(function.clone(), true)],
        );
        let known = self.program.instances.get(&Origin::Closure(function.ty));
        let built = known.and_then(|id| self.program.bodies[id.index()].as_ref());
        let mut earlier = built
            .map(|body| body.parameter_types().skip(1).collect::<Vec<_>>())
            .into_iter()
            .flatten();
        for (argument, (_, ty)) in arguments.into_iter().zip(&tree.parameters) {
            let ty = earlier.next().or(self.type_in(&definition, *ty)?);
            values.push(self.coerce(argument, ty)?);
        }
        let instance =
            self.closure_instance(index, values[1..].iter().map(|value| value.ty).collect())?;
        Ok(self.call_instance(instance, values))
    }

    pub(super) fn call(&mut self, signature: &Signature, arguments: Vec<Place>) -> Flow<Place> {
        let coerced = arguments
            .into_iter()
            .zip(&signature.parameters)
            .map(|(value, ty)| self.coerce(value, *ty));
        let arguments = coerced.collect::<Flow<Vec<_>>>()?;
        if let Some(result) = self.intrinsic(signature, &arguments)? {
            return Ok(result);
        }
        let tree = signature.definition.tree;
        let instance = self.function_instance(
            &signature.definition,
            arguments.iter().map(|each| each.ty).collect(),
        )?;
        let is_all_data = signature
            .parameters
            .iter()
            .chain([&signature.result])
            .all(Option::is_some);
        match (tree.budget, tree.is_script) {
            (Some(_), true) => return self.apart(instance, arguments),
            (Some(_), false) if !is_all_data => {
                let message = format!(
                    "`{}` has a budget, but takes or gives a closure or an iterator, so it is inlined",
                    tree.name
                );
                return Err(
                    self.error(message, "put the `#[budget]` on the function that calls it")
                );
            }
            _ => {}
        }
        if let (false, Some(body)) = (is_all_data, &mut self.program.bodies[instance.index()]) {
            body.inline = vblank_tree::Inline::Always;
        }
        Ok(self.call_instance(instance, arguments))
    }

    fn call_instance(&mut self, instance: InstanceId, arguments: Vec<Place>) -> Place {
        self.temporary(
            self.program.body(instance).result,
            Operation::Call(instance, None),
            arguments,
        )
    }

    /// A closure's value is its environment. What that holds is settled once its body is built.
    pub(super) fn closure(&mut self, tree: &'static vblank_tree::Closure) -> Flow<Place> {
        let names = tree.captures.iter();
        let places = names.clone().map(|name| self.named(*name));
        let places = places.collect::<Flow<Vec<_>>>()?;
        let ty = self.program.types.closure(self.program.closures.len());
        self.program.closures.push(Closure {
            maker: self.instance,
            ty,
            tree,
            definition: self.definition.clone(),
            variables: names
                .copied()
                .zip(places.iter().map(|place| place.ty))
                .collect(),
            stand_ins: Vec::new(),
            captures: Vec::new(),
        });
        Ok(self.temporary(ty, Operation::Closure, places))
    }
}

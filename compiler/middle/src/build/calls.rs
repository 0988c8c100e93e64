//! Calls, and the closures that can be called.

use super::coercions::Wanted;
use super::expressions::is_plain_path;
use super::intrinsics::iterator_method;
use super::{Builder, Flow, Stop};
use crate::definitions::Definition;
use crate::ir::{InstanceId, Operation, Place, Statement};
use crate::program::{Closure, Origin};
use crate::types::{Made, Ty};
use std::rc::Rc;
use vblank_data::twin::Callee;
use vblank_tree::{Expr, ExprKind, LocalId, PatternKind};

/// A function, with the types that it takes and gives. A type that is not data is `None`.
pub struct Signature {
    pub definition: Rc<Definition>,
    pub parameters: Vec<Option<Ty>>,
    /// What each argument is coerced to.
    pub wanted: Vec<Wanted>,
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
            .map(|(_, ty)| self.wanted_in(&definition, *ty));
        let mut wanted: Vec<_> = parameters.collect::<Flow<_>>()?;
        // It takes an iterator, or a `&mut` to one that is used again.
        if iterator_method(&definition).is_some() {
            wanted[0] = Wanted::Anything;
        }
        Ok(Signature {
            parameters: wanted.iter().map(|it| it.data()).collect(),
            wanted,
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
                return self.call_of_value(written, arguments, is_awaited);
            }
            _ => return Err(self.not_a_script()),
        };
        let signature = self.signature(callee)?;
        self.expect_script(signature.definition.tree.is_script, is_awaited)?;
        let mut values = Vec::new();
        for (index, (argument, &wanted)) in arguments.iter().zip(&signature.wanted).enumerate() {
            values.push(
                if is_method && index == 0 && self.keeps_receiver(&signature, argument) {
                    let place = self.place(argument, true)?;
                    match self.program.types.target(place.ty) {
                        Some(_) => self.read(place),
                        None => self.borrow(place, true),
                    }
                } else if is_method && index == 0 {
                    let target = wanted.data().and_then(|ty| self.program.types.target(ty));
                    let mutable = target.map(|it| it.1).or(wanted.references().map(|it| it.1));
                    let mut place = self.place(argument, mutable == Some(true))?;
                    // A `&` to an iterator is none, so Rust has looked through it.
                    while iterator_method(&signature.definition).is_some()
                        && let Some((_, false)) = self.program.types.target(place.ty)
                    {
                        place = self.dereference(place)?;
                    }
                    self.receiver(place, wanted)?
                } else {
                    self.value_as(argument, wanted)?
                },
            );
        }
        self.call(&signature, values)
    }

    /// A call of a closure, a pointer, or a function that is held as a value.
    fn call_of_value(
        &mut self,
        written: &'static Expr,
        arguments: &'static [Expr],
        is_awaited: bool,
    ) -> Flow<Place> {
        let mut function = self.place(written, !is_in_collection(written))?;
        if !self.definition.is_kit && !self.is_parameter_that_moves(written) {
            function = self.called_copy(function)?;
        }
        let function = self.follow_references(function);
        let is_script = self.is_script(function.ty)?;
        self.expect_script(is_script, is_awaited)?;
        let ty = function.ty;
        let may_change = !self.definition.is_kit && !arguments.iter().all(is_plain_path);
        let (called, copy) = match self.program.types.pointer_parameters(ty) {
            Some(_) => (self.read(function.clone()), None),
            None => {
                let copy = may_change.then(|| self.variable(function.clone()));
                (self.borrow(function.clone(), true), copy)
            }
        };
        let start = (self.begun.len() - 1, self.current().statements.len());
        let mut values = Vec::new();
        for (argument, wanted) in arguments.iter().zip(self.parameters_of(ty)?) {
            values.push(self.value_as(argument, wanted)?);
        }
        // Rust lets the arguments change a closure only if the call has moved or copied it.
        match copy {
            Some(copy) if self.is_changed_since(start, &function)? => self.call_value(copy, values),
            _ => self.call_value(called, values),
        }
    }

    /// Whether a closure may be changed by what follows a statement of a block that has been begun.
    fn is_changed_since(&self, (block, statement): (usize, usize), closure: &Place) -> Flow<bool> {
        let overlaps = |other: &Place| {
            let mut steps = closure.path.iter().zip(&other.path);
            closure.root().is_some() && other.root() == closure.root() && steps.all(|(a, b)| a == b)
        };
        let blocks = self.begun[block..].iter();
        let since = blocks
            .flat_map(|id| &self.body.blocks[id.index()].statements)
            .skip(statement);
        let mut captured = (since
            .clone()
            .filter(|it| it.operation == Operation::Closure))
        .flat_map(|it| &it.operands);
        if closure.root().is_some_and(|it| self.mutable.contains(&it)) && captured.any(overlaps) {
            return Err(self.error(
                "a closure among the arguments captures the one that is called, and may change it",
                "work the arguments out before the call",
            ));
        }
        Ok(since.filter_map(Statement::changed).any(overlaps))
    }

    /// What the arguments of a value that is called are coerced to.
    fn parameters_of(&mut self, function: Ty) -> Flow<Vec<Wanted>> {
        let types = &self.program.types;
        Ok(match types.made(function) {
            Some(Made::Function(callee)) => self.signature(callee)?.wanted,
            Some(Made::Closure(index)) => {
                let Closure {
                    tree,
                    ref definition,
                    ..
                } = self.program.closures[index];
                let (definition, slots) = (definition.clone(), tree.parameters.iter());
                (slots.map(|(_, slot)| self.wanted_in(&definition, *slot))).collect::<Flow<_>>()?
            }
            Some(Made::Constructor(ty, variant)) => {
                let kind = types.kind(ty);
                let fields = kind.variants()[variant as usize].fields.iter();
                fields.map(|field| Wanted::Data(field.ty)).collect()
            }
            _ => match types.pointer_parameters(function) {
                Some(parameters) => parameters.iter().copied().map(Wanted::Data).collect(),
                None => return Err(self.unsupported("call", function)),
            },
        })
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
            _ if self.program.types.pointer_parameters(function.ty).is_some() => {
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

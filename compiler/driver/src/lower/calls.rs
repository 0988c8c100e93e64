//! Calls, out of line and inlined.

use super::memory::Space;
use super::program::Instance;
use super::value::{Repr, Val};
use super::{Binding, Flow, Frame, Lowerer, Scope, reached};
use crate::definitions::Definition;
use crate::facts::Fact;
use crate::types::Ty;
use std::rc::Rc;
use vblank_codegen::ir::{self, Exit, Operation, Parameter};
use vblank_data::twin::Callee;
use vblank_tree::{Closure, Expr, Inline, Pattern, PatternKind, SlotId};

/// A function, with the types that it takes and gives. A type that is not data is `None`.
pub struct Signature {
    pub definition: Rc<Definition>,
    pub parameters: Vec<Option<Ty>>,
    pub result: Option<Ty>,
}

/// Code to walk in place: a function's or a closure's.
pub struct Routine {
    pub frame: Rc<Frame>,
    pub parameters: &'static [(Pattern, SlotId)],
    pub result: SlotId,
    pub body: &'static Expr,
    pub is_script: bool,
}

impl Routine {
    pub fn of_function(definition: &Rc<Definition>, caller: Option<ir::Location>) -> Self {
        let tree = definition.tree;
        let frame = Frame::new(
            definition,
            caller.filter(|_| tree.inline == Inline::AsCaller),
        );
        Self {
            frame,
            parameters: &tree.parameters,
            result: tree.result,
            body: &tree.body,
            is_script: tree.is_script,
        }
    }

    pub fn of_closure(closure: &'static Closure, frame: &Rc<Frame>) -> Self {
        let Closure {
            parameters,
            result,
            body,
            is_script,
            ..
        } = closure;
        Self {
            frame: frame.clone(),
            parameters,
            result: *result,
            body,
            is_script: *is_script,
        }
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn signature(&mut self, callee: Callee) -> Flow<Signature> {
        let definition = self.program.define(callee)?;
        let parameters = definition
            .tree
            .parameters
            .iter()
            .map(|(_, ty)| self.type_in(&definition, *ty));
        let parameters = parameters.collect::<Flow<_>>()?;
        Ok(Signature {
            parameters,
            result: self.type_in(&definition, definition.tree.result)?,
            definition,
        })
    }

    pub(super) fn argument(
        &mut self,
        expr: &'static Expr,
        ty: Option<Ty>,
        is_receiver: bool,
    ) -> Flow<Val> {
        if !is_receiver {
            return self.value_as(expr, ty);
        }
        let is_mutable = ty
            .and_then(|ty| self.program.types.target(ty))
            .is_some_and(|(_, mutable)| mutable);
        let place = self.place(expr, is_mutable)?;
        self.receiver(place, ty)
    }

    pub(super) fn call_expression(
        &mut self,
        callee: SlotId,
        arguments: &'static [Expr],
        is_method: bool,
    ) -> Flow<Val> {
        let signature = self.signature(self.callee(callee))?;
        self.refuse_part_way(&signature, arguments)?;
        let mut values = Vec::new();
        for (index, (argument, ty)) in arguments.iter().zip(&signature.parameters).enumerate() {
            values.push(self.argument(argument, *ty, is_method && index == 0)?);
        }
        self.call(&signature, values)
    }

    pub(super) fn call_with(&mut self, callee: Callee, arguments: Vec<Val>) -> Flow<Val> {
        let signature = self.signature(callee)?;
        self.call(&signature, arguments)
    }

    pub(super) fn call_value(&mut self, function: &Val, arguments: Vec<Val>) -> Flow<Val> {
        match &function.repr {
            Repr::Function(callee) => self.call_with(*callee, arguments),
            Repr::Closure(closure, ..) if closure.is_script => Err(self.not_awaited()),
            Repr::Closure(closure, frame, _) => self.walk(
                &Routine::of_closure(closure, frame),
                arguments.into_iter().map(Binding::Place).collect(),
            ),
            _ => Err(self.unsupported("call", function.ty)),
        }
    }

    fn not_awaited(&self) -> super::Stop {
        self.error(
            "this script is called and not awaited",
            "put `.await` after the call, or start it with `Script::new`",
        )
    }

    pub(super) fn call(&mut self, signature: &Signature, arguments: Vec<Val>) -> Flow<Val> {
        let tree = signature.definition.tree;
        if tree.is_script {
            return Err(self.not_awaited());
        }
        let coerced = arguments
            .into_iter()
            .zip(&signature.parameters)
            .map(|(value, ty)| self.coerce(value, *ty));
        let arguments = coerced.collect::<Flow<Vec<_>>>()?;
        if let Some(result) = self.intrinsic(signature, &arguments)? {
            return Ok(result);
        }
        let is_all_data = signature
            .parameters
            .iter()
            .chain([&signature.result])
            .all(Option::is_some);
        let wants_inlining = matches!(tree.inline, Inline::Always | Inline::AsCaller);
        if is_all_data && (!wants_inlining || tree.budget.is_some()) {
            return self.call_out_of_line(signature, &arguments);
        }
        if tree.budget.is_some() {
            let message = format!(
                "`{}` has a budget, but takes or gives a closure or an iterator, so it is inlined",
                tree.name
            );
            return Err(self.error(message, "put the `#[budget]` on the function that calls it"));
        }
        self.inline(
            &signature.definition,
            arguments.into_iter().map(Binding::Place).collect(),
        )
    }

    pub(super) fn inline(
        &mut self,
        definition: &Rc<Definition>,
        arguments: Vec<Binding>,
    ) -> Flow<Val> {
        let routine = Routine::of_function(definition, Some(self.code.location));
        self.within(definition, |this| this.walk(&routine, arguments))
    }

    /// Runs `lower` as a call of a function, which must not be under way already.
    pub(super) fn within<T>(
        &mut self,
        definition: &Definition,
        lower: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        if self
            .program
            .active
            .iter()
            .any(|(id, _)| *id == definition.id)
        {
            let message = format!(
                "`{}` calls itself, so neither its cycles nor its stack can be bounded",
                definition.tree.name
            );
            return Err(self.error(
                message,
                "cart code has no recursion: use a loop, with a `Pool` for work that is waiting",
            ));
        }
        self.program
            .active
            .push((definition.id, self.code.location));
        let result = lower(self);
        self.program.active.pop();
        result
    }

    /// Lowers a routine's body here.
    pub(super) fn walk(&mut self, routine: &Routine, arguments: Vec<Binding>) -> Flow<Val> {
        let result = self.type_in(&routine.frame.definition, routine.result)?;
        let end = self.new_join(result);
        self.scopes.push(Scope {
            frame: routine.frame.clone(),
            labels: Vec::new(),
            end,
            is_script: routine.is_script,
        });
        let bound = routine.parameters.iter().zip(arguments).try_for_each(
            |((pattern, ty), argument)| match (argument, &pattern.kind) {
                (Binding::Place(value), _) => {
                    let ty = self.maybe_type(*ty)?;
                    let value = self.coerce(value, ty)?;
                    self.bind_pattern(pattern, value)
                }
                (lent, kind) => {
                    if let PatternKind::Bind { local, .. } = kind {
                        self.frame().set(*local, lent);
                    }
                    Ok(())
                }
            },
        );
        let last = bound.and_then(|()| self.value(routine.body));
        self.scopes.pop();
        self.finish_join(end, last)
    }

    pub(super) fn closure(&mut self, closure: &'static Closure) -> Val {
        let outer = self.frame().clone();
        if !closure.moves {
            return Val::opaque(Repr::Closure(closure, outer, false));
        }
        self.capture(closure, &outer)
    }

    /// A closure with copies of what it uses of a frame.
    pub(super) fn capture(&mut self, closure: &'static Closure, outer: &Frame) -> Val {
        let frame = Frame::new(&outer.definition, outer.caller);
        for &local in &closure.captures {
            let binding = match outer
                .get(local)
                .expect("a local is bound before it is used")
            {
                Binding::Place(
                    place @ Val {
                        repr: Repr::Slot(_),
                        ..
                    },
                ) => Binding::Place(self.copy_to_stack(&place)),
                Binding::Place(inner) if inner.is_opaque() => Binding::Place(self.read(inner)),
                unchanging => unchanging,
            };
            frame.set(local, binding);
        }
        Val::opaque(Repr::Closure(closure, frame, true))
    }

    fn call_out_of_line(&mut self, signature: &Signature, arguments: &[Val]) -> Flow<Val> {
        let facts = arguments
            .iter()
            .map(|argument| argument.fact.clone())
            .collect();
        let instance = self.within(&signature.definition, |this| {
            this.instance(signature, facts)
        })?;
        let ty = signature.result.expect("it is data");
        let room = (!self.is_small(ty)).then(|| self.temporary(ty));
        let mut words = Vec::new();
        for value in room.iter().chain(arguments) {
            if self.is_small(value.ty) {
                words.extend(self.words(value))
            } else {
                words.push(self.address(value))
            }
        }
        let count = self.program.functions[instance.function.index()].results;
        let results = self
            .code
            .emit(Operation::Call(instance.function, words), count);
        match instance.result {
            Some(fact) => Ok(room
                .unwrap_or(Val::new(ty, Repr::Words(results)))
                .knowing(fact)),
            None => self.leave(Exit::Unreachable),
        }
    }

    /// A function's code for arguments with these facts. Facts reach the code only as loop bounds,
    /// so most calls turn out to want the same code, and share it.
    fn instance(&mut self, signature: &Signature, facts: Vec<Fact>) -> Flow<Instance> {
        let definition = &signature.definition;
        let key = (definition.id, facts);
        if let Some(instance) = self.program.instances.get(&key) {
            return Ok(instance.clone());
        }
        let mut callee = Lowerer::new(
            self.program,
            definition.tree.name.clone(),
            definition.locate(definition.tree.at),
        );
        let result = callee.function_body(signature, &key.1)?;
        let function = callee.code.function;
        let instance = Instance {
            function: self.program.add_shared(function),
            result,
        };
        self.program.instances.insert(key, instance.clone());
        Ok(instance)
    }

    /// Gives the facts of the result, unless the function never returns.
    fn function_body(&mut self, signature: &Signature, facts: &[Fact]) -> Flow<Option<Fact>> {
        let layout = self
            .program
            .types
            .layout(signature.result.expect("it is data"));
        self.code.function.results = layout.leaves.as_ref().map_or(0, Vec::len);
        let room = layout
            .leaves
            .is_none()
            .then(|| self.code.parameter(Parameter::Unique(layout.size)));
        let parameters = signature.parameters.iter().flatten().zip(facts);
        let arguments = parameters
            .map(|(ty, fact)| Binding::Place(self.parameter(*ty).knowing(fact.clone())))
            .collect();
        let routine = Routine::of_function(&signature.definition, None);
        self.apply_attributes(&routine)?;
        let Some(result) = reached(self.walk(&routine, arguments))? else {
            return Ok(None);
        };
        let mut words = Vec::new();
        match room {
            Some(address) => self.write(address, &result, Space::Program),
            None => words = self.words(&result),
        }
        self.code.exit(Exit::Return(words));
        Ok(Some(result.fact))
    }

    /// Gives the function that is being written a routine's `#[budget]` and `#[inline]`.
    pub(super) fn apply_attributes(&mut self, routine: &Routine) -> Flow<()> {
        let (tree, end) = (routine.frame.definition.tree, self.new_join(None));
        self.scopes.push(Scope {
            frame: routine.frame.clone(),
            labels: Vec::new(),
            end,
            is_script: false,
        });
        let budget = self.stated(tree.budget);
        self.scopes.pop();
        self.code.function.budget = budget?;
        self.code.function.inline = match tree.inline {
            Inline::Auto => ir::Inline::Auto,
            Inline::Never => ir::Inline::Never,
            _ => ir::Inline::Hint,
        };
        Ok(())
    }

    /// Declares a parameter: its leaves if it is small, and else the address of the caller's copy.
    pub(super) fn parameter(&mut self, ty: Ty) -> Val {
        let types = &self.program.types;
        let layout = types.layout(ty);
        let Some(leaves) = &layout.leaves else {
            return Val::new(
                ty,
                Repr::Memory(self.code.parameter(Parameter::Shared(layout.size)), None),
            );
        };
        let mut promises = vec![Parameter::Word; leaves.len()];
        if let Some((target, mutable)) = types.target(ty) {
            let size = types.layout(target).size;
            promises[0] = if mutable {
                Parameter::Unique(size)
            } else {
                Parameter::Shared(size)
            };
        }
        Val::new(
            ty,
            Repr::Words(
                promises
                    .into_iter()
                    .map(|promise| self.code.parameter(promise))
                    .collect(),
            ),
        )
    }
}

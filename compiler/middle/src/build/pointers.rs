//! Function pointers. A call of one is a choice among the functions of its type that the game
//! points to, so it is proven at the cost of the dearest.

use super::calls::Signature;
use super::coercions::Wanted;
use super::{Builder, Flow, Stop, reached};
use crate::definitions::Definition;
use crate::ir::{ExitKind, Operation, Place};
use crate::types::{Made, Ty, short_name};

impl Builder<'_, '_> {
    /// Rust's coercion of a function to a pointer.
    pub(super) fn point_to(&mut self, function: &Place, pointer: Ty) -> Flow<Place> {
        if let Some(Made::Function(callee)) = self.program.types.made(function.ty)
            && let signature = self.signature(callee)?
            && callee.is_as_named
            && self.pointer_type(&signature) == Some(pointer)
        {
            let number = self.program.definitions.encoder.pointer(callee);
            return Ok(Place::constant(pointer, number));
        }
        Err(self.error(
            "cart code has pointers only to `#[cart]` functions that are not generic or a trait's",
            "write such a function, and name that; or choose inside one closure",
        ))
    }

    /// The pointer that a type is, which generic code does not know to be data. Any other pointer
    /// is refused wherever Rust could make one, since nothing would show that it does.
    pub(super) fn pointer_named(&self, ty: &str, user: &Definition) -> Flow<Option<Ty>> {
        let bare = vblank_data::named::without_generics(ty);
        let is_passed_on = bare.starts_with(['&', '[']) || user.is_kit && bare.starts_with('(');
        if is_passed_on || !bare.contains("fn(") {
            return Ok(None);
        }
        if let Some(pointer) = self.program.types.pointer_named(ty) {
            return Ok(Some(pointer));
        }
        Err(self.error(
            format!("cart code cannot hold a `{}`", short_name(ty)),
            "a function pointer takes up to four values, or references to values, that do not \
             borrow, and gives one. It shares no tuple with a closure or an iterator",
        ))
    }

    fn pointer_type(&mut self, signature: &Signature) -> Option<Ty> {
        let parameters = signature.parameters.iter().copied();
        let parameters = parameters.collect::<Option<_>>()?;
        Some(self.program.types.pointer(parameters, signature.result?))
    }

    pub(super) fn call_pointer(&mut self, pointer: Place, arguments: Vec<Place>) -> Flow<Place> {
        let known = self.program.definitions.encoder.pointed_to.clone();
        self.program.first_choice.get_or_insert(known.len());
        let (mut cases, mut targets, never) = (Vec::new(), Vec::new(), self.block());
        for callee in known {
            let signature = self.signature(callee)?;
            let is_possible = self.pointer_type(&signature) == Some(pointer.ty);
            let case = if is_possible { self.block() } else { never };
            targets.push(case);
            cases.extend(is_possible.then_some((case, signature)));
        }
        targets.push(never);
        let number = self.temporary(Ty::WORD, Operation::Transmute, vec![pointer]);
        self.exit(ExitKind::Switch(1), Some(number), targets);
        let end = self.new_join(Wanted::Anything);
        for (case, signature) in cases {
            if self.active.contains(&signature.definition.id) {
                return Err(self.error(
                    format!(
                        "this pointer may be to `{}`, which is running already, and cart code has no recursion",
                        signature.definition.tree.name
                    ),
                    "a pointer may be to any function of its type that the game points to, and \
                     `usize` is `u32`: give the two kinds of function different parameters",
                ));
            }
            self.enter(case)?;
            let arguments = arguments.iter().map(|it| self.read(it.clone())).collect();
            let result = self.call(&signature, arguments);
            self.send(end, result)?;
        }
        reached(self.enter(never))?;
        self.finish_join(end, Err(Stop::Left))
    }

    /// Builds a function that is pointed to, for the sake of those that it points to in turn.
    pub(super) fn build_pointed_to(&mut self, index: usize) -> Flow<()> {
        let callee = self.program.definitions.encoder.pointed_to[index];
        let signature = self.signature(callee)?;
        if !signature.definition.is_kit {
            let parameters = signature.parameters.iter().flatten().copied().collect();
            self.function_instance(&signature.definition, parameters)?;
        }
        Ok(())
    }
}

//! Function pointers. A call of one is a choice among the functions of its type that the game
//! points to, so it is proven at the cost of the dearest.

use super::calls::Signature;
use super::{Builder, Flow, Stop, reached};
use crate::ir::{ExitKind, Operation, Place};
use crate::types::{Made, Ty};

impl Builder<'_, '_> {
    /// Rust's coercion of a function to a pointer.
    pub(super) fn point_to(&mut self, function: &Place, pointer: Ty) -> Flow<Place> {
        match self.program.types.made(function.ty) {
            Some(Made::Function(callee)) if callee.is_as_named => {
                let number = self.program.definitions.encoder.pointer(callee);
                Ok(Place::constant(pointer, number))
            }
            _ => Err(self.error(
                "cart code has pointers only to `#[cart]` functions that are not generic or a trait's",
                "write such a function, and name that; or choose inside one closure",
            )),
        }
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
        let end = self.new_join(None);
        for (case, signature) in cases {
            if self.active.contains(&signature.definition.id) {
                return Err(self.error(
                    format!(
                        "this pointer may be to `{}`, which is running already, and cart code has no recursion",
                        signature.definition.tree.name
                    ),
                    "a pointer may be to any function of its type that the game points to: give \
                     the two kinds of function different parameters",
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

//! Monomorphising: builds each function and closure that the game reaches, once for each set of types.

use super::{Builder, Flow, Stop};
use crate::definitions::Definition;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::ir::{Block, BlockId, Body, ExitKind, InstanceId, Operation, Place, Site};
use crate::program::{Origin, Program};
use crate::types::{Made, Ty};
use std::any::TypeId;
use std::rc::Rc;
use vblank_data::twin::Callee;
use vblank_tree::{Expr, Inline, Pattern, Position, SlotId};

/// Builds the main script and all that it reaches.
pub fn monomorphise(mut program: Program, main: Callee) -> Outcome<(Program, InstanceId)> {
    let definition = program.define(main)?;
    let at = definition.tree.at;
    let mut root = Builder::new(&mut program, definition, Vec::new(), at);
    let built = root.signature(main).and_then(|signature| {
        let lent = signature.parameters.iter().flatten().copied().collect();
        root.function_instance(&signature.definition, lent)
    });
    let built = root.despite_refusal(built);
    // These are built last, so that a script may start itself in another `Script`.
    let mut pointed_to = 0;
    loop {
        let done = if let Some((script, lent)) = root.program.started.pop() {
            root.script_instance(script, lent).map(drop)
        } else if pointed_to < root.program.definitions.encoder.pointed_to.len() {
            pointed_to += 1;
            root.build_pointed_to(pointed_to - 1)
        } else {
            break;
        };
        drop(root.despite_refusal(done));
    }
    // Only now is it known what a call of a pointer chooses among.
    if program.first_choice.is_some_and(|known| known < pointed_to) {
        return monomorphise(Program::new(program.definitions, program.is_checked), main);
    }
    Diagnostic::all(std::mem::take(&mut program.refusals))?;
    Ok((program, built.expect("control leaves only within a body")))
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(
        program: &'a mut Program<'b>,
        definition: Rc<Definition>,
        active: Vec<TypeId>,
        at: Position,
    ) -> Self {
        let tree = definition.tree;
        let site = Site {
            at: definition.locate(at),
            call: None,
            is_callers: tree.inline == Inline::AsCaller,
        };
        let body = Body {
            name: tree.name.clone(),
            site,
            parameters: 0,
            locals: Vec::new(),
            result: Ty::UNIT,
            blocks: vec![Block::new(site)],
            is_script: tree.is_script,
            inline: tree.inline,
            budget: None,
        };
        Self {
            program,
            definition,
            active,
            instance: InstanceId(0),
            body,
            site,
            begun: vec![BlockId(0)],
            is_entered: vec![true],
            variables: Default::default(),
            mutable: Default::default(),
            stand_ins: Vec::new(),
            asked: Vec::new(),
            labels: Vec::new(),
            joins: Vec::new(),
            comparing: Vec::new(),
            is_refused: false,
        }
    }

    /// The instance of an origin, which `write` builds if it is new. It is given the parameters.
    fn build(
        &mut self,
        origin: Origin,
        (definition, at): (&Rc<Definition>, Position),
        parameters: &[Ty],
        write: impl FnOnce(&mut Builder, Vec<Place>) -> Flow<()>,
    ) -> Flow<InstanceId> {
        let id = self.program.instance(origin);
        if self.program.bodies[id.index()].is_some() {
            return Ok(id);
        }
        if self.program.refused.contains(&id) {
            return Err(self.already_refused());
        }
        self.program.push_call(self.site);
        let mut builder = Builder::new(self.program, definition.clone(), self.active.clone(), at);
        builder.instance = id;
        builder.body.parameters = parameters.len();
        let parameters = parameters
            .iter()
            .map(|&ty| Place::local(builder.body.add_local(ty, None), ty))
            .collect();
        let written = write(&mut builder, parameters);
        drop(builder.despite_refusal(written));
        builder.program.calls.pop();
        if builder.is_refused {
            self.program.refused.insert(id);
            return Err(self.already_refused());
        }
        let Builder {
            mut body,
            mut begun,
            mut is_entered,
            ..
        } = builder;
        // A block that is entered and never begun is where a pattern that cannot fail would fail.
        begun
            .iter()
            .for_each(|block| is_entered[block.index()] = false);
        begun.extend(
            (0..)
                .map(BlockId)
                .zip(is_entered)
                .filter_map(|(block, is_left)| is_left.then_some(block)),
        );
        body.reorder(&begun);
        self.program.bodies[id.index()] = Some(body);
        self.program.callees_first.push(id);
        Ok(id)
    }

    pub(super) fn function_instance(
        &mut self,
        definition: &Rc<Definition>,
        parameters: Vec<Ty>,
    ) -> Flow<InstanceId> {
        let tree = definition.tree;
        if self.active.contains(&definition.id) {
            return Err(self.error(
                format!(
                    "`{}` calls itself, so neither its cycles nor its stack can be bounded",
                    tree.name
                ),
                "cart code has no recursion: use a loop, with a `Pool` for work that is waiting",
            ));
        }
        let origin = Origin::Function(definition.id, parameters.clone(), self.program.stated);
        self.build(
            origin,
            (definition, tree.at),
            &parameters,
            |this, arguments| {
                this.active.push(this.definition.id);
                this.body.budget = this.stated(tree.budget)?;
                this.routine(&tree.parameters, arguments, tree.result, &tree.body)
            },
        )
    }

    /// A closure is not generic, so the first call of it tells the types that rustc cannot describe.
    pub(super) fn closure_instance(
        &mut self,
        index: usize,
        mut parameters: Vec<Ty>,
    ) -> Flow<InstanceId> {
        let closure = &self.program.closures[index];
        let (ty, tree, definition) = (closure.ty, closure.tree, closure.definition.clone());
        parameters.insert(0, self.program.types.reference(ty, true));
        self.build(
            Origin::Closure(ty),
            (&definition, tree.body.at),
            &parameters,
            |this, mut arguments| {
                (this.body.is_script, this.body.inline) = (tree.is_script, Inline::Always);
                this.body.name += "::closure";
                for (name, ty) in this.program.closures[index].variables.clone() {
                    let local = this.declare(name, ty);
                    this.stand_ins.push(local);
                }
                this.program.closures[index].stand_ins = this.stand_ins.clone();
                this.with_bound(None, |this| {
                    this.routine(
                        &tree.parameters,
                        arguments.split_off(1),
                        tree.result,
                        &tree.body,
                    )
                })
            },
        )
    }

    /// What a function or a closure is known by as a script of its own, which is lent these.
    pub(super) fn script_origin(&self, script: Ty, lent: &[Ty]) -> Origin {
        match self.program.types.made(script) {
            Some(Made::Function(callee)) => Origin::Function(callee.id, lent.to_vec(), None),
            _ => Origin::Started(script),
        }
    }

    pub(super) fn script_instance(&mut self, script: Ty, lent: Vec<Ty>) -> Flow<InstanceId> {
        let index = match self.program.types.made(script) {
            Some(Made::Closure(index)) => index,
            Some(Made::Function(callee)) => {
                let definition = self.program.define(callee)?;
                return self.with_bound(None, |this| this.function_instance(&definition, lent));
            }
            _ => unreachable!("it was seen to be a script"),
        };
        let closure = &self.program.closures[index];
        let (definition, at) = (closure.definition.clone(), closure.tree.body.at);
        let parameters: Vec<_> = [script].into_iter().chain(lent.iter().copied()).collect();
        self.build(
            Origin::Started(script),
            (&definition, at),
            &parameters,
            |this, mut arguments| {
                this.body.is_script = true;
                this.body.name += "::script";
                let closure = this.closure_instance(index, lent)?;
                let environment = this.borrow(arguments.remove(0), true);
                let lent = arguments.into_iter().map(|reference| this.read(reference));
                let arguments = [environment].into_iter().chain(lent).collect();
                this.temporary(
                    this.program.body(closure).result,
                    Operation::Call(closure, None),
                    arguments,
                );
                this.exit(ExitKind::Return, Some(Place::unit()), Vec::new());
                Ok(())
            },
        )
    }

    fn routine(
        &mut self,
        parameters: &'static [(Pattern, SlotId)],
        arguments: Vec<Place>,
        result: SlotId,
        code: &'static Expr,
    ) -> Flow<()> {
        let declared = self.wanted(result)?;
        self.body.result = declared.data().unwrap_or(Ty::UNIT);
        let end = self.new_join(declared);
        let mut pairs = parameters.iter().zip(arguments);
        let bound =
            pairs.try_for_each(|((pattern, _), argument)| self.bind_pattern(pattern, argument));
        let last = bound.and_then(|()| self.value(code));
        let value = self.finish_join(end, last)?;
        self.body.result = value.ty;
        self.exit(ExitKind::Return, Some(value), Vec::new());
        Err(Stop::Left)
    }
}

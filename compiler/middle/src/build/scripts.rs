//! Waiting, and the scripts that other code steps: those in a `Script`, and those of `all` and `race`.

use super::{Builder, Flow};
use crate::ir::{ExitKind, InstanceId, Operation, Place};
use crate::types::{Kind, Made, Ty};
use vblank_tree::BinaryOp;

impl Builder<'_, '_> {
    /// `frame().await`.
    pub(super) fn next_frame(&mut self) -> Flow<()> {
        let resume = self.block();
        self.exit(ExitKind::Wait, None, vec![resume]);
        self.enter(resume)
    }

    /// What a function or a closure starts with as a script of its own: a closure's environment.
    fn inputs(&mut self, script: &Place) -> Flow<Vec<Place>> {
        let is_script = self.is_script(script.ty)?;
        self.expect_script(is_script, true)?;
        let is_closure = matches!(self.program.types.made(script.ty), Some(Made::Closure(_)));
        Ok(Vec::from_iter(is_closure.then(|| script.clone())))
    }

    /// `Script::new`.
    pub(super) fn new_script(&mut self, script: &Place, ty: Ty) -> Flow<Place> {
        let inputs = self.inputs(script)?;
        let (definition, parameters) = match self.program.types.made(script.ty) {
            Some(Made::Closure(index)) => {
                let closure = &self.program.closures[index];
                (closure.definition.clone(), &closure.tree.parameters)
            }
            Some(Made::Function(callee)) => {
                let definition = self.program.define(callee)?;
                (definition.clone(), &definition.tree.parameters)
            }
            _ => unreachable!("it was seen to be a script"),
        };
        let mut lent = Vec::new();
        for (_, slot) in parameters {
            let parameter = self.type_in(&definition, *slot)?;
            lent.push(parameter.ok_or_else(|| {
                self.error("a script can be lent only data", "derive `Data` for it")
            })?);
        }
        let instance = self.program.instance(self.script_origin(script.ty, &lent));
        self.program.started.push((script.ty, lent));
        self.program.kept.insert(script.ty);
        Ok(self.temporary(ty, Operation::NewScript(instance, None), inputs))
    }

    /// `all`, or `race` if `is_race`: what is lent, then the two scripts.
    pub(super) fn together(&mut self, arguments: &[Place], is_race: bool) -> Flow<()> {
        let (lent, scripts) = arguments.split_at(arguments.len() - 2);
        let mut tasks = Vec::new();
        for script in scripts {
            let inputs = self.inputs(script)?;
            let instance =
                self.script_instance(script.ty, lent.iter().map(|each| each.ty).collect())?;
            tasks.push(self.new_task(instance, inputs));
        }
        self.run_tasks(&tasks, lent, is_race)
    }

    /// Steps a script so many times in each frame.
    pub(super) fn spread(&mut self, lent: &Place, steps: &Place, script: &Place) -> Flow<()> {
        self.check(steps.clone(), "`spread` was given no steps")?;
        let inputs = self.inputs(script)?;
        let instance = self.script_instance(script.ty, vec![lent.ty])?;
        let (task, round, done) = (self.new_task(instance, inputs), self.block(), self.block());
        self.jump(round);
        self.enter_loop(round, None)?;
        self.counted(steps.clone(), None, |this, _, _| {
            let has_ended = this.step(&task, std::slice::from_ref(lent));
            let goes_on = this.compute(Ty::BOOL, Operation::Not, vec![has_ended]);
            this.require(goes_on, done)
        })?;
        self.next_frame()?;
        self.jump(round);
        self.enter(done)
    }

    /// Awaits a script that has a budget, and so must have a step routine of its own.
    pub(super) fn apart(&mut self, script: InstanceId, arguments: Vec<Place>) -> Flow<Place> {
        if self.program.body(script).result != Ty::UNIT {
            return Err(self.error(
                "a script with a budget cannot return a value",
                "leave the value in what the script is lent",
            ));
        }
        let is_lent =
            |each: &Place| matches!(*self.program.types.kind(each.ty), Kind::Reference(_, true));
        let (lent, inputs): (Vec<_>, Vec<_>) = arguments.into_iter().partition(is_lent);
        let task = self.new_task(script, inputs);
        self.run_tasks(&[task], &lent, true).map(|()| Place::unit())
    }

    /// Its type grows to the size of the script's state, once that is known.
    fn new_task(&mut self, script: InstanceId, inputs: Vec<Place>) -> Place {
        let ty = self.program.types.array(Ty::WORD, 1);
        self.temporary(ty, Operation::NewTask(script), inputs)
    }

    fn step(&mut self, task: &Place, lent: &[Place]) -> Place {
        let lent = lent.iter().map(|reference| self.read(reference.clone()));
        let operands = [task.clone()].into_iter().chain(lent).collect();
        self.temporary(Ty::BOOL, Operation::StepTask(None), operands)
    }

    fn run_tasks(&mut self, tasks: &[Place], lent: &[Place], is_race: bool) -> Flow<()> {
        // A first round that cannot be the last is written apart, so that an endless loop round
        // this is seen to wait.
        let (first, round, done) = (self.block(), self.block(), self.block());
        for task in tasks {
            let next = self.block();
            let targets = if is_race {
                vec![next, round]
            } else {
                vec![first, next]
            };
            self.exit(ExitKind::IfWaits, Some(task.clone()), targets);
            self.enter(next)?;
        }
        self.jump(if is_race { first } else { round });
        self.enter(first)?;
        tasks.iter().for_each(|task| drop(self.step(task, lent)));
        self.next_frame()?;
        self.jump(round);

        self.enter_loop(round, None)?;
        let mut is_over = None;
        for (index, task) in tasks.iter().enumerate() {
            let has_ended = self.step(task, lent);
            let all_have = match is_over.take() {
                Some(others_have) => self.binary(BinaryOp::BitAnd, others_have, has_ended),
                None => has_ended,
            };
            if is_race || index + 1 == tasks.len() {
                let goes_on = self.compute(Ty::BOOL, Operation::Not, vec![all_have]);
                self.require(goes_on, done)?;
            } else {
                is_over = Some(all_have);
            }
        }
        self.next_frame()?;
        self.jump(round);
        self.enter(done)
    }
}

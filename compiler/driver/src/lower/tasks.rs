//! Scripts that are stepped by other code: those in a `Script`, and those of `all` and `race`.

use super::calls::{Routine, Signature};
use super::memory::Space;
use super::program::Program;
use super::scripts::{Start, Step, input_offsets, lower_step};
use super::value::{Repr, Val};
use super::{Binding, Flow, Lowerer};
use crate::builder::Builder;
use crate::facts::Fact;
use crate::layout::SCRIPT_HEADER_BYTES;
use crate::types::{Kind, Ty};
use std::any::TypeId;
use vblank_codegen::ir::{
    Binary, Exit, FunctionId, Location, Operation, Parameter, SlotId, Value, Width,
};

/// Where a `Script` holds its script's number, from 1, after the label.
const NUMBER_OFFSET: u32 = 2;

/// After this many versions of one script for different constants, the next serves for any.
const MOST_VERSIONS: usize = 16;

/// What tells one script's code from another's.
#[derive(PartialEq)]
struct Identity {
    function: TypeId,
    body: *const vblank_tree::Expr,
    facts: Vec<Fact>,
    /// The functions that it captures.
    functions: Vec<TypeId>,
}

/// The scripts that can be in one type of `Script`.
pub struct Family {
    pub id: TypeId,
    ty: Ty,
    /// Its `resume`, which is written once every member is known.
    pub resume: FunctionId,
    pub location: Location,
    members: Vec<(Identity, Option<Start>)>,
    steps: Vec<Step>,
}

impl Family {
    /// The bytes that its largest member needs.
    pub fn size(&self) -> u32 {
        self.steps
            .iter()
            .map(|step| step.size)
            .max()
            .unwrap_or(SCRIPT_HEADER_BYTES)
    }
}

/// Lowers every script that was started in a `Script`, and those that they start, then each `resume`.
pub fn finish_families(program: &mut Program) -> Flow<()> {
    while let Some(index) = program
        .families
        .iter()
        .position(|family| family.steps.len() < family.members.len())
    {
        let family = &mut program.families[index];
        let start = family.members[family.steps.len()]
            .1
            .take()
            .expect("it is lowered once");
        let step = lower_step(program, &start)?;
        program.families[index].steps.push(step);
    }
    for index in 0..program.families.len() {
        let Family {
            ty,
            resume,
            location,
            ref steps,
            ..
        } = program.families[index];
        let (name, steps) = (format!("{}::resume", program.types.name(ty)), steps.clone());
        let mut writer = Lowerer::new(program, name, location);
        writer.write_resume(&steps);
        program.functions[resume.index()] = writer.code.function;
    }
    Ok(())
}

impl Lowerer<'_, '_> {
    fn write_resume(&mut self, steps: &[Step]) {
        let [state, me, world] = [(); 3].map(|()| self.code.parameter(Parameter::Unique(0)));
        let (done, ended) = (self.code.block(), self.code.block());
        let blocks: Vec<_> = steps.iter().map(|_| self.code.block()).collect();
        let number = self.code.offset(state, NUMBER_OFFSET);
        let index = self.load(number, Width::U16);
        let cases = [done]
            .iter()
            .chain(&blocks)
            .map(|&block| block.into())
            .collect();
        self.code.exit(Exit::Switch {
            index,
            cases,
            otherwise: done.into(),
        });
        for (step, block) in steps.iter().zip(blocks) {
            self.code.switch_to(block);
            let has_ended = self.step(step, state, vec![me, world]);
            self.code.branch(has_ended, ended, done);
        }
        self.code.switch_to(ended);
        let idle = self.code.number(0);
        self.store(state, Width::Word, idle);
        self.code.jump(done);
        self.code.switch_to(done);
        self.code.exit(Exit::Return(Vec::new()));
    }

    /// Runs one step of a script whose state is at `state`, and gives whether it has ended.
    fn step(&mut self, step: &Step, state: Value, lent: Vec<Value>) -> Value {
        let (area, extent) = (
            self.code.value(Operation::ObjectAddress(step.area)),
            self.extent(step.size, 4, Space::Program),
        );
        self.code.effect(Operation::Copy {
            to: area,
            from: state,
            extent,
        });
        let has_ended = self.code.value(Operation::Call(step.function, lent));
        self.code.effect(Operation::Copy {
            to: state,
            from: area,
            extent,
        });
        has_ended
    }

    /// A function or a closure as a script of its own, with copies of what it captures.
    fn start_of(&mut self, script: &Val) -> Flow<Start> {
        let (routine, mut inputs) = (self.script_routine(script)?, Vec::new());
        let Repr::Closure(closure, frame, _) = &script.repr else {
            return Ok(Start {
                routine,
                inputs,
                is_closure: false,
            });
        };
        for &local in &closure.captures {
            let captured = self.bound_value(
                &frame
                    .get(local)
                    .expect("a local is bound before it is used"),
            );
            inputs.push((Some(local), self.input(captured)?));
        }
        Ok(Start {
            routine,
            inputs,
            is_closure: true,
        })
    }

    fn input(&mut self, value: Val) -> Flow<Val> {
        match value.repr {
            Repr::Closure(..) | Repr::Iterator(_) => {
                Err(self.unsupported("keep in a script's state", value.ty))
            }
            // Held in the state like any other, so that one script's code serves for every constant.
            Repr::Constant(_) => Ok(self.copy_to_stack(&value)),
            _ => Ok(value),
        }
    }

    fn write_start(&mut self, state: Value, number: usize, start: &Start) {
        let header = self.code.number((number as i64) << (8 * NUMBER_OFFSET));
        self.store(state, Width::Word, header);
        for ((_, input), offset) in start
            .inputs
            .iter()
            .zip(input_offsets(&start.inputs, self.program))
        {
            if let Some(offset) = offset {
                let address = self.code.offset(state, offset);
                self.write(address, input, Space::Program);
            }
        }
    }

    fn family(&mut self, ty: Ty) -> &mut Family {
        let Kind::Script(id) = *self.program.types.kind(ty) else {
            unreachable!("it is a `Script`")
        };
        let index = self
            .program
            .families
            .iter()
            .position(|family| family.id == id)
            .unwrap_or_else(|| {
                let location = self.code.location;
                let resume = self
                    .program
                    .add(Builder::new(String::new(), location).function);
                self.program.families.push(Family {
                    id,
                    ty,
                    resume,
                    location,
                    members: Vec::new(),
                    steps: Vec::new(),
                });
                self.program.families.len() - 1
            });
        &mut self.program.families[index]
    }

    /// `Script::new`. The script is lowered later, so it may start itself in another `Script`.
    pub(super) fn new_script(&mut self, script: &Val, ty: Ty) -> Flow<Val> {
        let mut start = self.start_of(script)?;
        let (function, body) = (
            start.routine.frame.definition.id,
            std::ptr::from_ref(start.routine.body),
        );
        let members = &self.family(ty).members;
        if members
            .iter()
            .filter(|(each, _)| (each.function, each.body) == (function, body))
            .count()
            >= MOST_VERSIONS
        {
            start
                .inputs
                .iter_mut()
                .for_each(|(_, input)| input.fact = Fact::Unknown);
        }
        let inputs = start.inputs.iter().map(|(_, input)| input);
        let functions = inputs.clone().filter_map(|input| {
            if let Repr::Function(callee) = input.repr {
                Some(callee.id)
            } else {
                None
            }
        });
        let identity = Identity {
            function,
            body,
            facts: inputs.map(|input| input.fact.clone()).collect(),
            functions: functions.collect(),
        };
        let (known, count) = (
            members.iter().position(|(each, _)| *each == identity),
            members.len(),
        );
        let value = self.temporary(ty);
        let state = self.address(&value);
        self.write_start(state, known.unwrap_or(count) + 1, &start);
        if known.is_none() {
            self.family(ty).members.push((identity, Some(start)));
        }
        Ok(value)
    }

    /// `Script::resume`.
    pub(super) fn resume(&mut self, script: &Val, lent: &[Val]) -> Val {
        let (ty, _) = self
            .program
            .types
            .target(script.ty)
            .expect("it is a reference");
        let location = self.code.location;
        let family = self.family(ty);
        family.location = location;
        let (resume, arguments) = (
            family.resume,
            [script]
                .into_iter()
                .chain(lent)
                .map(|each| self.word(each))
                .collect(),
        );
        self.code.effect(Operation::Call(resume, arguments));
        Val::unit()
    }

    /// `Script::is_running`.
    pub(super) fn is_running(&mut self, script: &Val) -> Val {
        let state = self.word(script);
        let number = self.code.offset(state, NUMBER_OFFSET);
        let number = self.load(number, Width::U16);
        Val::word(Ty::BOOL, self.code.with_number(Binary::Ne, number, 0))
    }

    /// `all`, or `race` if `is_race`: what is lent, then the two scripts.
    pub(super) fn together(&mut self, mut arguments: Vec<Binding>, is_race: bool) -> Flow<()> {
        let mut starts = Vec::new();
        for script in arguments.split_off(arguments.len() - 2) {
            let script = self.bound_value(&script);
            starts.push(self.start_of(&script)?);
        }
        self.run_tasks(&starts, &arguments, is_race)
    }

    /// Awaits a script that has a budget, and so must have a step routine of its own.
    pub(super) fn apart(&mut self, signature: &Signature, arguments: Vec<Binding>) -> Flow<()> {
        if signature.result != Some(Ty::UNIT) {
            return Err(self.error(
                "a script with a budget cannot return a value",
                "leave the value in what the script is lent",
            ));
        }
        let (mut lent, mut inputs) = (Vec::new(), Vec::new());
        for (argument, ty) in arguments.into_iter().zip(&signature.parameters) {
            if ty.is_some_and(|ty| self.is_lent(ty)) {
                lent.push(argument);
            } else {
                let value = self.bound_value(&argument);
                inputs.push((None, self.input(value)?));
            }
        }
        let routine = Routine::of_function(&signature.definition, None);
        self.run_tasks(
            &[Start {
                routine,
                inputs,
                is_closure: false,
            }],
            &lent,
            true,
        )
    }

    fn run_tasks(&mut self, starts: &[Start], lent: &[Binding], is_race: bool) -> Flow<()> {
        let mut tasks: Vec<(Step, SlotId)> = Vec::new();
        for start in starts {
            let lower = |this: &mut Self| lower_step(this.program, start);
            let step = if start.is_closure {
                lower(self)
            } else {
                self.within(&start.routine.frame.definition, lower)
            }?;
            let slot = self.open_slot(step.size, 4);
            let state = self.code.value(Operation::SlotAddress(slot));
            self.write_start(state, 0, start);
            tasks.push((step, slot));
        }
        let run = |this: &mut Self, (step, slot): &(Step, SlotId)| {
            let mut words = Vec::new();
            for binding in lent {
                let reference = this.bound_value(binding);
                words.extend(this.words(&reference));
            }
            let state = this.code.value(Operation::SlotAddress(*slot));
            this.step(step, state, words)
        };
        // A first round that cannot be the last is written apart, so that an endless loop round
        // this is seen to wait.
        let waits = |(step, _): &(Step, SlotId)| step.always_waits;
        if if is_race {
            tasks.iter().all(waits)
        } else {
            tasks.iter().any(waits)
        } {
            for task in &tasks {
                run(self, task);
            }
            self.next_frame()?;
        }
        let (done, round) = (self.code.block(), self.code.block());
        self.code.jump(round);
        self.code.switch_to(round);
        let mut is_over = self.code.number(1);
        for task in &tasks {
            let has_ended = run(self, task);
            is_over = if is_race {
                has_ended
            } else {
                self.code.binary(Binary::And, is_over, has_ended)
            };
            if is_race || std::ptr::eq(task, &tasks[tasks.len() - 1]) {
                let goes_on = self.code.with_number(Binary::Eq, is_over, 0);
                self.require(goes_on, done)?;
            }
        }
        self.next_frame()?;
        self.code.jump(round);
        self.enter(done)
    }
}

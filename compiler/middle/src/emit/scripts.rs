//! A script's step routine, and the code that starts and steps one.
//!
//! A state begins with two bytes for its *label*, which says where it has got to. In a `Script`,
//! the next two hold the script's number in its family, from 1.

use super::builder::Builder;
use super::values::{Space, Val};
use super::{Emitter, Home};
use crate::constants::Constants;
use crate::ir::{Body, Step};
use crate::scripts::{State, input_offsets};
use crate::types::Types;
use vblank_codegen::ir::{
    Binary, BlockId, Exit, Function, FunctionId, Inline, Location, ObjectId, Operation, Parameter,
    Value, Width,
};

/// The label of a script that has ended.
const ENDED: u16 = u16::MAX;
const NUMBER_OFFSET: u32 = 2;
/// Label 0 is the start.
pub const MOST_WAITS: usize = ENDED as usize - 1;

pub fn step(
    body: &Body,
    area: ObjectId,
    state: &State,
    types: &Types,
    constants: &mut Constants,
) -> Function {
    let mut emitter = Emitter::new(body, types, constants);
    // So that faults and profiles name the script.
    (emitter.code.function.inline, emitter.code.function.results) = (Inline::Never, 1);
    for (local, &offset) in &state.offsets {
        emitter.homes[local.index()] = Some(Home::State(area, offset));
    }
    body.lent_and_kept(types)
        .0
        .into_iter()
        .for_each(|lent| emitter.parameter(lent));
    let (first, ended) = (emitter.code.block(), emitter.code.block());
    emitter.script = Some((area, vec![first]));
    emitter.code.switch_to(ended);
    emitter.suspend(None);
    emitter.code.switch_to(first);
    emitter.blocks();

    let Emitter {
        mut code, script, ..
    } = emitter;
    code.switch_to(BlockId(0));
    code.location = body.site.at;
    let label = code.value(Operation::ObjectAddress(area));
    let index = code.load(label, Width::U16);
    let cases = script
        .into_iter()
        .flat_map(|(_, resumes)| resumes)
        .map(Into::into)
        .collect();
    code.exit(Exit::Switch {
        index,
        cases,
        otherwise: ended.into(),
    });
    code.function
}

/// The function that steps whichever of these a `Script` holds.
pub fn resume(name: String, location: Location, steps: &[Step]) -> Function {
    let mut code = Builder::new(name, location);
    let [state, me, world] = [(); 3].map(|()| code.parameter(Parameter::Unique(0)));
    let (done, ended) = (code.block(), code.block());
    let blocks: Vec<_> = steps.iter().map(|_| code.block()).collect();
    let index = code.script_number(state);
    let cases = [done]
        .iter()
        .chain(&blocks)
        .map(|&block| block.into())
        .collect();
    code.exit(Exit::Switch {
        index,
        cases,
        otherwise: done.into(),
    });
    for (&step, block) in steps.iter().zip(blocks) {
        code.switch_to(block);
        let has_ended = code.run_step(step, state, vec![me, world]);
        code.branch(has_ended, ended, done);
    }
    code.switch_to(ended);
    let idle = code.number(0);
    code.store(state, Width::Word, idle);
    code.jump(done);
    code.switch_to(done);
    code.exit(Exit::Return(Vec::new()));
    code.function
}

/// Takes from a step routine the code that runs from the script's start, as a routine of its own.
pub fn split_startup(step: &mut Function) -> Function {
    let mut startup = step.clone();
    let Exit::Switch {
        cases, otherwise, ..
    } = &mut step.blocks[0].exit
    else {
        unreachable!("a step begins with its label")
    };
    startup.blocks[0].exit = Exit::Jump(std::mem::replace(&mut cases[0], otherwise.clone()));
    startup.budget = None;
    startup
}

/// Where the console starts: it steps the main script once a frame, and exits when that ends.
pub fn entry(
    (main, startup): (Step, Option<FunctionId>),
    root: ObjectId,
    location: Location,
) -> Function {
    let mut code = Builder::new("_start".to_owned(), location);
    let (frame, goes_on, ended) = (code.block(), code.block(), code.block());
    if let Some(startup) = startup {
        let address = code.value(Operation::ObjectAddress(root));
        let has_ended = code.value(Operation::Call(startup, vec![address]));
        code.branch(has_ended, ended, frame);
    } else {
        code.jump(frame);
    }
    code.switch_to(frame);
    let address = code.value(Operation::ObjectAddress(root));
    let has_ended = code.value(Operation::Call(main.function, vec![address]));
    code.branch(has_ended, ended, goes_on);
    code.switch_to(goes_on);
    code.effect(Operation::EndFrame);
    code.jump(frame);
    code.switch_to(ended);
    let success = code.number(0);
    code.effect(Operation::Exit(success));
    code.function
}

impl Builder {
    fn script_number(&mut self, state: Value) -> Value {
        let number = self.offset(state, NUMBER_OFFSET);
        self.load(number, Width::U16)
    }

    /// Runs one step of a script whose state is at `state`, and gives whether it has ended.
    fn run_step(&mut self, step: Step, state: Value, lent: Vec<Value>) -> Value {
        let (area, extent) = (
            self.value(Operation::ObjectAddress(step.area)),
            self.extent(step.size, 4, Space::Program),
        );
        self.effect(Operation::Copy {
            to: area,
            from: state,
            extent,
        });
        let has_ended = self.value(Operation::Call(step.function, lent));
        self.effect(Operation::Copy {
            to: state,
            from: area,
            extent,
        });
        has_ended
    }
}

impl Emitter<'_> {
    /// Ends this step. The next carries on in `resume`, unless the script has ended.
    pub(super) fn suspend(&mut self, resume: Option<BlockId>) {
        let (area, resumes) = self.script.as_mut().expect("only a script waits");
        let label = resume.map_or(ENDED, |_| resumes.len() as u16);
        resumes.extend(resume);
        let (state, label) = (
            self.code.value(Operation::ObjectAddress(*area)),
            self.code.number(label),
        );
        self.code.store(state, Width::U16, label);
        let has_ended = self.code.number(resume.is_none());
        self.code.exit(Exit::Return(vec![has_ended]));
    }

    /// Writes the state of a script that has not begun.
    pub(super) fn start(&mut self, state: Value, number: u16, inputs: &[Val]) {
        let header = self.code.number(i64::from(number) << (8 * NUMBER_OFFSET));
        self.code.store(state, Width::Word, header);
        let offsets = input_offsets(inputs.iter().map(|input| input.ty), self.types);
        self.write_all(state, inputs, offsets.into_iter());
    }

    /// The operands are the task, and what it is lent.
    pub(super) fn step_task(&mut self, step: Step, operands: &[Val]) -> Value {
        let lent = operands[1..]
            .iter()
            .flat_map(|reference| self.words(reference))
            .collect();
        let state = self.address(&operands[0]);
        self.code.run_step(step, state, lent)
    }

    pub(super) fn is_running(&mut self, script: &Val) -> Value {
        let state = self.word(script);
        let number = self.code.script_number(state);
        self.code.with_number(Binary::Ne, number, 0)
    }
}

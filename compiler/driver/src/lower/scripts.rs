//! Turns an `async fn` into a step routine and a plain-data state.
//!
//! The scripts that it awaits are inlined, so each `frame().await` is a return, and each resume a
//! case of one switch: the proof sees exactly the code between two frames. Locals that are in scope
//! at a return live in a fixed *area* of RAM. A script that is stored elsewhere is copied there and
//! back round each step, so references to its own locals stay good wherever it is moved.

use super::calls::Routine;
use super::program::Program;
use super::value::{Held, Repr, Val};
use super::{Binding, Flow, Frame, Lowerer, reached};
use crate::constants::Image;
use crate::layout::{SCRIPT_HEADER_BYTES, aligned};
use crate::types::{Kind, Ty};
use rustc_hash::FxHashMap;
use vblank_codegen::ir::{
    Binary, BlockId, Exit, FunctionId, Home, Inline, Instruction, ObjectId, Operation, SlotId,
    Value, Width,
};
use vblank_tree::{Expr, ExprKind, LocalId};

/// The label of a script that has ended. A label is the state's first two bytes.
const ENDED: u16 = u16::MAX;

/// The step routine that is being written.
pub struct Script {
    area: ObjectId,
    /// Where each label carries on.
    pub resumes: Vec<BlockId>,
    /// Where in the area each lasting slot lies.
    offsets: FxHashMap<SlotId, u32>,
    size: u32,
}

/// A finished step routine. It takes what the script is lent, and returns whether it has ended.
#[derive(Clone, Copy)]
pub struct Step {
    pub function: FunctionId,
    pub area: ObjectId,
    pub size: u32,
    /// Whether its first step is sure not to be its last.
    pub always_waits: bool,
}

/// A script, and what it starts with.
pub struct Start {
    pub routine: Routine,
    /// Its by-value arguments, then its captures. Those in slots are the first part of its state.
    pub inputs: Vec<(Option<LocalId>, Val)>,
    pub is_closure: bool,
}

/// Where each input that is not a constant lies in a script's state.
pub fn input_offsets(inputs: &[(Option<LocalId>, Val)], program: &Program) -> Vec<Option<u32>> {
    let mut end = SCRIPT_HEADER_BYTES;
    let place = |(_, input): &(_, Val)| {
        let layout = program.types.layout(input.ty);
        (!matches!(input.repr, Repr::Constant(_) | Repr::Function(_))).then(|| {
            let offset = aligned(end, layout.align);
            end = offset + layout.size;
            offset
        })
    };
    inputs.iter().map(place).collect()
}

pub fn lower_step(program: &mut Program, start: &Start) -> Flow<Step> {
    let definition = &start.routine.frame.definition;
    let (name, at) = match start.is_closure {
        true => (
            format!("{}::script", definition.tree.name),
            start.routine.body.at,
        ),
        false => (definition.tree.name.clone(), definition.tree.at),
    };
    let area = program
        .constants
        .add(format!("{name}::state"), Home::Ram, 4, Image::default());
    let mut step = Lowerer::new(program, name, definition.locate(at));
    step.code.function.results = 1;
    let first = step.code.block();
    step.script = Some(Script {
        area,
        resumes: vec![first],
        offsets: FxHashMap::default(),
        size: SCRIPT_HEADER_BYTES,
    });
    let ended = step.code.block();
    step.code.switch_to(first);
    if reached(step.run_from_start(start))?.is_some() {
        step.code.jump(ended);
    }
    let always_waits = !step.code.reach([first], first).contains(&ended);
    step.code.switch_to(ended);
    step.suspend(ENDED, true);

    step.code.switch_to(BlockId(0));
    let script = step.script.take().expect("set above");
    let state = step.code.value(Operation::ObjectAddress(area));
    let index = step.load(state, Width::U16);
    let cases = script.resumes.iter().map(|&block| block.into()).collect();
    step.code.exit(Exit::Switch {
        index,
        cases,
        otherwise: ended.into(),
    });
    step.move_slots_to_area(&script);
    // So that faults and profiles name the script.
    step.code.function.inline = Inline::Never;

    let (function, size) = (step.code.function, aligned(script.size, 4));
    program.constants.objects[area.index()].bytes = vec![0; size as usize];
    Ok(Step {
        function: program.add(function),
        area,
        size,
        always_waits,
    })
}

impl Lowerer<'_, '_> {
    fn run_from_start(&mut self, start: &Start) -> Flow<Val> {
        let outer = &start.routine.frame;
        let routine = Routine {
            frame: Frame::new(&outer.definition, outer.caller),
            ..start.routine
        };
        if !start.is_closure {
            self.apply_attributes(&routine)?;
        }
        let mut by_value = Vec::new();
        for ((local, input), offset) in start
            .inputs
            .iter()
            .zip(input_offsets(&start.inputs, self.program))
        {
            let input = if offset.is_some() {
                self.temporary(input.ty).knowing(input.fact.clone())
            } else {
                input.clone()
            };
            match local {
                Some(local) => routine.frame.set(*local, Binding::Place(input)),
                None => by_value.push(Binding::Place(input)),
            }
        }
        self.make_open_slots_last();
        let (mut by_value, mut arguments) = (by_value.into_iter(), Vec::new());
        for (_, ty) in routine.parameters {
            arguments.push(
                match self
                    .type_in(&outer.definition, *ty)?
                    .filter(|ty| self.is_lent(*ty))
                {
                    Some(ty) => {
                        let lent = self.parameter(ty);
                        let words = self.words(&lent);
                        let length = words.get(1).map(|&length| (Held::Value(length), lent.fact));
                        Binding::Lent {
                            ty,
                            root: words[0],
                            offset: Held::Number(0),
                            length,
                        }
                    }
                    None => by_value
                        .next()
                        .ok_or_else(|| self.unsupported("lend a script", Ty::OPAQUE))?,
                },
            );
        }
        self.walk(&routine, arguments)
    }

    pub(super) fn is_lent(&self, ty: Ty) -> bool {
        matches!(self.program.types.target(ty), Some((_, true)))
    }

    /// Gives every slot that is in use a place in the state. Slots close in the reverse of the order
    /// that they open in, so those of scopes that never overlap share their room.
    fn make_open_slots_last(&mut self) {
        let script = self.script.as_mut().expect("only a script waits");
        let mut end = SCRIPT_HEADER_BYTES;
        for &slot in &self.open_slots {
            let room = self.code.function.slots[slot.index()];
            end = script
                .offsets
                .entry(slot)
                .or_insert(aligned(end, room.align))
                .saturating_add(room.size);
        }
        script.size = script.size.max(end);
    }

    fn suspend(&mut self, label: u16, has_ended: bool) {
        let area = self.script.as_ref().expect("only a script waits").area;
        let (state, label) = (
            self.code.value(Operation::ObjectAddress(area)),
            self.code.number(label),
        );
        self.store(state, Width::U16, label);
        let has_ended = self.code.number(has_ended);
        self.code.exit(Exit::Return(vec![has_ended]));
    }

    /// `frame().await`.
    pub(super) fn next_frame(&mut self) -> Flow<()> {
        self.make_open_slots_last();
        let (resume, resumes) = (
            self.code.block(),
            &mut self.script.as_mut().expect("only a script waits").resumes,
        );
        let label = u16::try_from(resumes.len())
            .ok()
            .filter(|&label| label != ENDED);
        resumes.push(resume);
        let label = label.ok_or_else(|| {
            self.error(
                "this script waits in too many places",
                "split it among `Script`s",
            )
        })?;
        self.suspend(label, false);
        self.code.switch_to(resume);
        Ok(())
    }

    fn move_slots_to_area(&mut self, script: &Script) {
        for index in 0..self.code.function.blocks.len() {
            for mut instruction in
                std::mem::take(&mut self.code.function.blocks[index].instructions)
            {
                if let Operation::SlotAddress(slot) = instruction.operation
                    && let Some(&offset) = script.offsets.get(&slot)
                {
                    let (base, operation) =
                        (self.code.fresh(), Operation::ObjectAddress(script.area));
                    let address = Instruction {
                        operation,
                        results: vec![base],
                        location: instruction.location,
                    };
                    self.code.function.blocks[index].instructions.push(address);
                    instruction.operation = Operation::Offset(base, offset as i32);
                }
                self.code.function.blocks[index]
                    .instructions
                    .push(instruction);
            }
        }
        for slot in script.offsets.keys() {
            self.code.function.slots[slot.index()].size = 0;
        }
    }

    /// `call.await`.
    pub(super) fn wait(&mut self, call: &'static Expr) -> Flow<Val> {
        self.at(call.at, |this| {
            let (script, arguments, is_method) = match &call.kind {
                ExprKind::Call {
                    callee,
                    arguments,
                    is_method,
                } => (
                    Val::opaque(Repr::Function(this.callee(*callee))),
                    arguments,
                    *is_method,
                ),
                ExprKind::CallValue(script, arguments) => (this.place(script, false)?, arguments, false),
                _ => return Err(this.not_a_script()),
            };
            let routine = this.script_routine(&script)?;
            let mut bindings = Vec::new();
            for (index, (argument, (_, ty))) in arguments.iter().zip(routine.parameters).enumerate()
            {
                let ty = this.type_in(&routine.frame.definition, *ty)?;
                let value = this.argument(argument, ty, is_method && index == 0)?;
                let is_static = matches!(script.repr, Repr::Function(callee) if this.program.definitions.get(callee).tree.intrinsic.is_some());
                if !is_static && this.may_hold_a_loan(&value) {
                    let message = "an awaited script keeps this from frame to frame, but what it borrows may move";
                    let help = "use the `&mut` parameter inside the closure, or pass the data itself";
                    return Err(this.at(argument.at, |this| this.error(message, help)));
                }
                let is_lent = this.is_lent(value.ty);
                bindings.push(if is_lent {
                    this.lend(argument, value)?
                } else {
                    Binding::Place(value)
                });
            }
            let Repr::Function(callee) = script.repr else {
                return this.walk(&routine, bindings);
            };
            let signature = this.signature(callee)?;
            match this.intrinsic_name(&signature) {
                Some("frame") => this.next_frame()?,
                Some(name) => this.together(bindings, matches!(name, "race" | "either"))?,
                None if signature.definition.tree.budget.is_some() => {
                    this.apart(&signature, bindings)?
                }
                None => return this.inline(&signature.definition, bindings),
            }
            Ok(Val::unit())
        })
    }

    /// Whether a closure or an iterator could hold a borrow of what the script is lent. rustc does
    /// not object to one that ends with the awaited call.
    fn may_hold_a_loan(&self, value: &Val) -> bool {
        let is_loan = |binding| match binding {
            Some(Binding::Place(place)) if !matches!(place.repr, Repr::Constant(_)) => {
                self.may_hold_a_loan(&place)
                    || self
                        .program
                        .types
                        .holds(place.ty, &|kind| matches!(kind, Kind::Reference(..)))
            }
            _ => false,
        };
        match &value.repr {
            Repr::Closure(closure, frame, _) => closure
                .captures
                .iter()
                .any(|&local| is_loan(frame.get(local))),
            repr => matches!(repr, Repr::Iterator(_)),
        }
    }

    fn not_a_script(&self) -> super::Stop {
        self.error(
            "cart code awaits only a call of an `async fn` or an `async` closure",
            "write `script(...).await` in one piece",
        )
    }

    pub(super) fn script_routine(&mut self, script: &Val) -> Flow<Routine> {
        let routine = match &script.repr {
            Repr::Function(callee) => {
                Some(Routine::of_function(&self.program.define(*callee)?, None))
            }
            Repr::Closure(closure, frame, _) => Some(Routine::of_closure(closure, frame)),
            _ => None,
        };
        routine
            .filter(|routine| routine.is_script)
            .ok_or_else(|| self.not_a_script())
    }

    /// Binds a `&mut` argument of an awaited call, so that it can be found again in a later frame.
    fn lend(&mut self, argument: &'static Expr, reference: Val) -> Flow<Binding> {
        let Some(root) = self.at(argument.at, |this| this.lender(argument))? else {
            return Ok(Binding::Place(self.keep(reference)));
        };
        let words = self.words(&reference);
        let offset = match self.code.split(words[0]) {
            (base, offset) if base == root => self.code.number(offset),
            _ => self.code.binary(Binary::Sub, words[0], root),
        };
        let length = words
            .get(1)
            .map(|&length| (self.hold(length), reference.fact));
        Ok(Binding::Lent {
            ty: reference.ty,
            root,
            offset: self.hold(offset),
            length,
        })
    }

    /// The lent parameter that a place is part of, or `None` if it is part of the script's state.
    fn lender(&mut self, place: &'static Expr) -> Flow<Option<Value>> {
        match &place.kind {
            ExprKind::Borrow(inner, _)
            | ExprKind::Field(inner, _)
            | ExprKind::Dereference(inner) => return self.lender(inner),
            ExprKind::Index(inner, _, _, unique) if self.operator(*unique).is_none() => {
                return self.lender(inner);
            }
            ExprKind::Local(local) => match self
                .frame()
                .get(*local)
                .expect("a local is bound before it is used")
            {
                Binding::Lent { root, .. } => return Ok(Some(root)),
                Binding::Place(held) => {
                    let is_parameter = self.frame().definition.tree.parameters.iter().any(|(pattern, _)| {
                        matches!(pattern.kind, vblank_tree::PatternKind::Bind { local: bound, .. } if bound == *local)
                    });
                    let borrows = self
                        .program
                        .types
                        .holds(held.ty, &|kind| matches!(kind, Kind::Reference(_, true)));
                    if !borrows || is_parameter {
                        return Ok(None);
                    }
                }
            },
            _ => {}
        }
        Err(self.error(
            "an awaited script keeps this `&mut` from frame to frame, but what it refers to may move or change",
            "lend it a field or an array element of a `&mut` parameter or of a local, as in `&mut me.pos`",
        ))
    }
}

//! Follows [`Fact`]s through a body for one set of arguments, and bounds its loops by them.
//!
//! The blocks are walked once, in order. A local that never changes is made before each use on a
//! way that goes only forwards, so by then all that it can be is known. One that changes has few facts.

mod changes;
mod differences;
mod edits;
mod guards;
mod values;

pub use changes::assigned_in_order;
pub use edits::{Edit, apply};

use crate::constants::Constants;
use crate::diagnostic::Outcome;
use crate::facts::{Fact, Span};
use crate::ir::{
    Base, BlockId, Body, Exit, ExitKind, InstanceId, Local, Measure, Operation, Place, Position,
    Projection, Site, Statement, Step, Target, Transfer, Usage,
};
use crate::liveness::Point;
use crate::program::Program;
use crate::saves;
use crate::types::{Int, Ty, Types};
use guards::Guards;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use vblank_codegen::ir::FunctionId;

/// Gives the code that a body's calls and scripts are to run.
pub trait Linker<'p> {
    fn parts(&mut self) -> (&mut Program<'p>, &mut Constants);

    /// A function, and the facts of its result unless it never returns.
    fn function(
        &mut self,
        callee: InstanceId,
        facts: Vec<Fact>,
        site: Site,
    ) -> Outcome<(FunctionId, Option<Fact>)>;

    /// A script's step, for the facts of its inputs.
    fn step(&mut self, script: InstanceId, facts: Vec<Fact>) -> Outcome<Step>;

    /// The number of a script among those that a type of `Script` can hold.
    fn member(
        &mut self,
        family: Ty,
        script: InstanceId,
        facts: Vec<Fact>,
        site: Site,
    ) -> Outcome<u16>;

    /// The function that resumes a type of `Script`.
    fn resume(&mut self, family: Ty, site: Site) -> FunctionId;
}

/// Facts reach the code only through edits, so most calls turn out to want the same code.
pub struct Findings {
    pub edits: Vec<(Point, Edit)>,
    /// The facts of the result, unless the body never returns.
    pub result: Option<Fact>,
}

pub fn find<'p>(
    body: &Body,
    (usage, is_assigned_in_order): (&[Usage], &[bool]),
    parameters: Vec<Fact>,
    linker: &mut impl Linker<'p>,
) -> Outcome<Findings> {
    let mut facts: Vec<_> = parameters.into_iter().map(Some).collect();
    facts.resize(body.locals.len(), None);
    let point = Point::start_of(BlockId(0));
    let mut walk = Walk {
        body,
        usage,
        is_assigned_in_order,
        guards: Guards::new(body),
        made_at: vec![None; body.locals.len()],
        linker,
        facts,
        tasks: FxHashMap::default(),
        point,
        edits: Vec::new(),
    };
    let (mut is_reached, mut result) = (vec![false; body.blocks.len()], None::<Fact>);
    is_reached[0] = true;
    'blocks: for (id, block) in (0..).map(BlockId).zip(&body.blocks) {
        if !is_reached[id.index()] {
            continue;
        }
        walk.enter(id);
        for (index, statement) in block.statements.iter().enumerate() {
            walk.point = Point { block: id, index };
            let Some(fact) = walk.statement(statement)? else {
                walk.edit(Edit::Stop);
                continue 'blocks;
            };
            let assigned = match &statement.target {
                Target::Place(place) => place.whole().filter(|it| is_assigned_in_order[it.index()]),
                _ => statement.made(),
            };
            if let Some(local) = assigned {
                let fact = match statement.target {
                    Target::Place(_) => walk.fact(&statement.operands[0]),
                    _ => fact,
                };
                walk.made_at[local.index()] = Some(walk.point);
                let known = &mut walk.facts[local.index()];
                *known = Some(
                    known
                        .as_ref()
                        .map_or(fact.clone(), |earlier| earlier.union(&fact)),
                );
            }
        }
        if let (ExitKind::Return, Some(value)) = (&block.exit.kind, &block.exit.operand) {
            let fact = walk.fact(value);
            result = Some(result.map_or(fact.clone(), |earlier| earlier.union(&fact)));
        }
        let mut targets = &block.exit.targets[..];
        if let Some(target) = walk.decide(&block.exit) {
            walk.point = Point::start_of(id);
            walk.edit(Edit::Decide(target));
            targets = &targets[target..=target];
        }
        for &target in targets {
            is_reached[target.index()] = true;
            walk.guards.note_edge(id, target);
        }
    }
    Ok(Findings {
        edits: walk.edits,
        result,
    })
}

struct Walk<'a, L> {
    body: &'a Body,
    usage: &'a [Usage],
    is_assigned_in_order: &'a [bool],
    guards: Guards,
    made_at: Vec<Option<Point>>,
    linker: &'a mut L,
    facts: Vec<Option<Fact>>,
    tasks: FxHashMap<Local, Step>,
    point: Point,
    edits: Vec<(Point, Edit)>,
}

impl<'a, 'p, L: Linker<'p>> Walk<'a, L> {
    fn edit(&mut self, edit: Edit) {
        self.edits.push((self.point, edit));
    }

    fn types<'s>(&'s mut self) -> &'s mut Types
    where
        'p: 's,
    {
        &mut self.linker.parts().0.types
    }

    fn local(&mut self, local: Local) -> Fact {
        let fact = self.facts[local.index()].clone().unwrap_or_default();
        if !self.usage[local.index()].changes() || self.is_assigned_in_order[local.index()] {
            return fact;
        }
        self.of_any_progress(&fact, self.body.locals[local.index()].ty)
    }

    fn of_any_progress(&mut self, fact: &Fact, ty: Ty) -> Fact {
        changes::of_any_progress(fact, ty, self.linker.parts().0)
    }

    /// The one statement that gives a local its value.
    fn maker(&self, place: &Place) -> Option<(Point, &'a Statement)> {
        let local = place
            .whole()
            .filter(|it| self.usage[it.index()].is_single())?;
        let at = self.made_at[local.index()]?;
        Some((at, &self.body.blocks[at.block.index()].statements[at.index]))
    }

    fn fact(&mut self, place: &Place) -> Fact {
        let (mut fact, mut ty) = match &place.base {
            Base::Local(local) => (self.local(*local), self.body.locals[local.index()].ty),
            Base::Constant(known) => {
                let (program, constants) = self.linker.parts();
                (
                    constants.fact(&known.value, known.ty, &program.types),
                    known.ty,
                )
            }
        };
        for &step in &place.path {
            fact = match step {
                Projection::Deref => fact,
                Projection::Field { variant, index } => {
                    fact.field(variant as usize, index as usize)
                }
                Projection::Index(_) => fact.element(),
                Projection::Slice(start, end) => {
                    let most = Span::exactly(self.length(ty, &fact).high);
                    let [start, end] = [start, end].map(|position| match position {
                        Position::Local(local) => self.local(local).span(Int::WORD),
                        Position::Number(number) => Span::exactly(number.into()),
                    });
                    Fact::Elements(end.least(most).beyond(start), Rc::new(fact.element()))
                }
            };
            ty = step.ty(ty, self.types()).expect("the step suits the type");
        }
        fact
    }

    fn length(&mut self, ty: Ty, fact: &Fact) -> Span {
        match self.types().element(ty) {
            Some((_, Some(count))) => Span::exactly(count.into()),
            _ => fact.length(),
        }
    }

    fn length_of(&mut self, elements: &Place) -> Span {
        let fact = self.fact(elements);
        self.length(elements.ty, &fact)
    }

    fn span(&mut self, number: &Place) -> Span {
        match self.fact(number) {
            Fact::Number(span) => span,
            _ if number.ty == Ty::BOOL => Span::new(0, 1),
            _ => Span::of(self.types().int(number.ty).expect("it is a number")),
        }
    }

    fn all(&mut self, operands: &[Place]) -> Vec<Fact> {
        operands.iter().map(|operand| self.fact(operand)).collect()
    }

    fn decide(&mut self, exit: &Exit) -> Option<usize> {
        let operand = exit.operand.as_ref()?;
        match exit.kind {
            ExitKind::IfWaits => Some(usize::from(!self.tasks[&operand.whole()?].always_waits)),
            ExitKind::Enter => match self.span(operand) {
                Span { high: 0, .. } => Some(1),
                // In a script it matters whether the body, and so an `.await` in it, is sure to run.
                Span { low: 1.., .. } if self.body.is_script => Some(0),
                _ => None,
            },
            _ => None,
        }
    }

    /// The facts of a statement's result, unless it never returns.
    fn statement(&mut self, statement: &'a Statement) -> Outcome<Option<Fact>> {
        let (operands, site) = (&statement.operands[..], statement.site);
        let ty = statement
            .made()
            .map_or(Ty::UNIT, |local| self.body.locals[local.index()].ty);
        match statement.operation {
            Operation::Call(callee, _) => {
                let facts = self.all(operands);
                let (function, result) =
                    self.within_call(site, |linker| linker.function(callee, facts, site))?;
                self.edit(Edit::Settle(Operation::Call(callee, Some(function))));
                return Ok(result);
            }
            Operation::NewTask(script) => {
                let facts = self.all(operands);
                let step = self.within_call(site, |linker| linker.step(script, facts))?;
                self.tasks.extend(statement.made().map(|task| (task, step)));
                let state = self.types().array(Ty::WORD, step.size / 4);
                self.edit(Edit::Retype(state));
            }
            Operation::StepTask(_) => {
                let step = operands[0].whole().map(|task| self.tasks[&task]);
                self.edit(Edit::Settle(Operation::StepTask(step)));
            }
            Operation::NewScript(script, _) => {
                let facts = self.all(operands);
                let number = self.linker.member(ty, script, facts, site)?;
                self.edit(Edit::Settle(Operation::NewScript(script, Some(number))));
            }
            Operation::Resume(_) => {
                let (family, _) = self
                    .types()
                    .target(operands[0].ty)
                    .expect("it is a reference");
                let function = self.linker.resume(family, site);
                self.edit(Edit::Settle(Operation::Resume(Some(function))));
            }
            Operation::Measure(measure) => {
                let program = self.linker.parts().0;
                let (element, _) = program
                    .types
                    .element(operands[0].ty)
                    .expect("it is an array");
                let number = match measure {
                    Measure::LargestMap => crate::editable_maps::largest(program.definitions),
                    Measure::LongestText => program.definitions.encoder.longest_text as u32,
                    Measure::Size => program.types.layout(element).size,
                    Measure::ShapeHash => saves::shape_hash(element, &program.types),
                    Measure::SaveHash => saves::save_hash(element, &program.types)
                        .map_err(|problem| program.error(site, problem, saves::REMEDY))?,
                };
                self.edit(Edit::Settle(Operation::Number(number)));
                return Ok(Some(Fact::Number(Span::exactly(number.into()))));
            }
            Operation::Transfer(transfer, _) => self.transfer(transfer, operands, site)?,
            Operation::CheckLimit(bound) if self.span(&operands[0]).high <= bound.into() => {
                self.edit(Edit::Drop)
            }
            _ if statement.made().is_some() => {
                return Ok(Some(self.value(&statement.operation, operands, ty)));
            }
            _ => {}
        }
        Ok(Some(Fact::Unknown))
    }

    fn within_call<T>(&mut self, site: Site, link: impl FnOnce(&mut L) -> T) -> T {
        self.linker.parts().0.push_call(site);
        let linked = link(self.linker);
        self.linker.parts().0.calls.pop();
        linked
    }

    fn transfer(&mut self, transfer: Transfer, operands: &[Place], site: Site) -> Outcome<()> {
        let counts = match transfer {
            Transfer::Fill => self.span(&operands[2]),
            Transfer::ToDevice => self.length_of(&operands[1]),
            Transfer::Between => self
                .length_of(&operands[0])
                .least(self.length_of(&operands[1])),
        };
        let program = self.linker.parts().0;
        let size = program
            .types
            .element(operands[1].ty)
            .map_or(1, |(element, _)| program.types.layout(element).size);
        if counts.high.saturating_mul(size.into()) > vblank_rom::memory::ROM.size.into() {
            return Err(program.error(
                site,
                "how much this copies is not known, so no frame with it can be proven",
                "limit the length, as in `&items[..items.len().min(N)]`",
            ));
        }
        self.edit(Edit::Settle(Operation::Transfer(
            transfer,
            Some(counts.high as u32),
        )));
        Ok(())
    }
}

//! Builds a body from a tree, with every temporary, borrow and coercion written out.
//!
//! rustc has checked the code, so the walk only follows types forward, and reads the rest from the
//! twin's slots. Code that control cannot reach is not walked.

mod calls;
mod coercions;
mod comparisons;
mod control;
mod cursors;
mod describing;
mod expressions;
mod instances;
mod intrinsics;
mod iterators;
mod loops;
mod matches;
mod patterns;
mod places;
mod pointers;
mod saves;
mod scripts;
mod wide;

pub use instances::monomorphise;

use crate::definitions::Definition;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::fold;
use crate::ir::{
    Arithmetic, Block, BlockId, Body, Exit, ExitKind, InstanceId, Local, Operation, Place, Site,
    Statement, Target,
};
use crate::program::Program;
use crate::types::{Ty, short_name};
use control::{Join, JoinId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::TypeId;
use std::rc::Rc;
use vblank_data::Type;
use vblank_data::operator::Body as OperatorBody;
use vblank_data::twin::{Callee, Inferred};
use vblank_tree::{BinaryOp, LabelId, LocalId, Position, SlotId};

/// Why the walk does not go on from here.
#[derive(Debug)]
enum Stop {
    /// Control has left, by `return`, `break`, a fault or the like.
    Left,
    /// The build fails.
    Error(Box<Diagnostic>),
}

impl From<Box<Diagnostic>> for Stop {
    fn from(error: Box<Diagnostic>) -> Self {
        Self::Error(error)
    }
}

type Flow<T> = Result<T, Stop>;

/// Gives `None` where control has left.
fn reached<T>(flow: Flow<T>) -> Outcome<Option<T>> {
    match flow {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Left) => Ok(None),
        Err(Stop::Error(error)) => Err(error),
    }
}

/// A loop or a block that can be left.
struct Label {
    id: LabelId,
    end: JoinId,
    next_trip: Option<BlockId>,
}

/// Writes one body.
struct Builder<'a, 'b> {
    program: &'a mut Program<'b>,
    definition: Rc<Definition>,
    /// The functions that are being built, outermost first.
    active: Vec<TypeId>,
    instance: InstanceId,
    body: Body,
    /// The source of what is written next.
    site: Site,
    /// The blocks that have been begun, in that order. The last is being written.
    begun: Vec<BlockId>,
    /// Whether any edge leads to each block.
    is_entered: Vec<bool>,
    /// The local of each of the tree's names.
    variables: FxHashMap<u32, Local>,
    /// The locals that can be assigned. Any other keeps its value, and so serves as an operand.
    mutable: FxHashSet<Local>,
    /// In a closure, the locals that stand for the variables outside it.
    stand_ins: Vec<Local>,
    /// The parts of those that rustc was asked about, and whether each is `Copy`.
    asked: Vec<(Place, bool)>,
    /// The types of the references that a comparison is going through.
    comparing: Vec<Ty>,
    labels: Vec<Label>,
    /// The first is the body's result.
    joins: Vec<Join>,
    /// Whether some of it has been left out for a refusal.
    is_refused: bool,
}

impl Builder<'_, '_> {
    /// Runs `build` with its code and its errors placed at `at`.
    fn at<T>(&mut self, at: Position, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.site.at, self.definition.locate(at));
        let result = build(self);
        self.site.at = outer;
        result
    }

    fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Stop {
        self.program.error(self.site, message, help).into()
    }

    /// Keeps a refusal for the report, and takes it that control has left there.
    fn despite_refusal<T>(&mut self, flow: Flow<T>) -> Flow<T> {
        let Err(Stop::Error(refusal)) = flow else {
            return flow;
        };
        self.is_refused = true;
        self.program.refuse(*refusal);
        Err(Stop::Left)
    }

    /// Stops where something is needed that was refused, and adds nothing to the report.
    fn already_refused(&self) -> Stop {
        Stop::Error(Box::new(self.program.refusals[0].clone()))
    }

    /// The place of one of the tree's names.
    fn named(&self, name: LocalId) -> Flow<Place> {
        match self.variables.get(&name.0) {
            Some(&local) => Ok(self.body.place(local)),
            None if self.is_refused => Err(self.already_refused()),
            None => Err(self.error(
                "a guard after a `|` cannot hand a closure or an iterator on to its arm",
                "write an arm for each side of the `|`",
            )),
        }
    }

    /// The error for a value that rustc accepts where cart code has no meaning for it.
    fn unsupported(&self, what: &str, ty: Ty) -> Stop {
        let message = format!("cart code cannot {what} `{}`", self.program.types.name(ty));
        self.error(message, "docs/language.md lists what cart code can do")
    }

    /// The type in a slot, unless it is not data.
    fn type_in(&mut self, definition: &Definition, slot: SlotId) -> Flow<Option<Ty>> {
        match *definition.slot(slot) {
            Inferred::Type(ty) | Inferred::Constant(ty, _) => self.described(ty).map(Some),
            Inferred::NotData(name) => self.pointer_named(name, definition),
            _ => Ok(None),
        }
    }

    fn described(&mut self, described: Type) -> Flow<Ty> {
        if described.needs_drop {
            let message = format!(
                "`{}` has a `Drop`, and cart code runs no destructors",
                short_name(described.name)
            );
            return Err(self.error(
                message,
                "remove the `Drop` impl, and call a method of your own instead",
            ));
        }
        let ty = self.program.types.intern(described);
        // What a reference may refer to is followed only so far into such a type.
        let borrowing = std::mem::take(&mut self.program.types.borrowing);
        if let Some(&ring) = (borrowing.iter()).find(|&&it| self.program.types.leads_to_itself(it))
        {
            let name = self.program.types.name(ring);
            let message = format!("`{name}` has a lifetime, and can refer to another `{name}`");
            return Err(self.error(message, "link them by index, or by `&'static`"));
        }
        if self.program.types.layout(ty).size > vblank_rom::memory::ROM.size {
            let message = format!(
                "`{}` is larger than the console's memory",
                self.program.types.name(ty)
            );
            return Err(self.error(message, "make it smaller"));
        }
        Ok(ty)
    }

    fn maybe_type(&mut self, slot: impl Into<Option<SlotId>>) -> Flow<Option<Ty>> {
        let definition = self.definition.clone();
        slot.into()
            .map_or(Ok(None), |slot| self.type_in(&definition, slot))
    }

    fn type_of(&mut self, slot: SlotId) -> Flow<Ty> {
        Ok(self.maybe_type(slot)?.expect("the reader requires data"))
    }

    fn callee(&self, slot: SlotId) -> Callee {
        let Inferred::Callee(callee) = self.definition.slot(slot) else {
            unreachable!("the macro made it a callee")
        };
        *callee
    }

    fn operator(&self, slot: SlotId) -> Option<OperatorBody> {
        let Inferred::Operator(body) = self.definition.slot(slot) else {
            unreachable!("the macro made it an operator")
        };
        body.map(|body| body())
    }

    fn answer(&self, slot: SlotId) -> bool {
        let Inferred::Answer(answer) = self.definition.slot(slot) else {
            unreachable!("the macro made it a question")
        };
        *answer
    }

    fn block(&mut self) -> BlockId {
        self.body.blocks.push(Block::new(self.site));
        self.is_entered.push(false);
        BlockId(self.body.blocks.len() as u32 - 1)
    }

    fn current(&mut self) -> &mut Block {
        &mut self.body.blocks[self.begun.last().expect("the entry is begun").index()]
    }

    /// Carries on in a block, if anything leads to it.
    fn enter(&mut self, block: BlockId) -> Flow<()> {
        if !self.is_entered[block.index()] {
            return Err(Stop::Left);
        }
        self.begun.push(block);
        Ok(())
    }

    /// Ends the current block.
    fn exit(&mut self, kind: ExitKind, operand: Option<Place>, targets: Vec<BlockId>) {
        let mut exit = Exit {
            kind,
            operand,
            targets,
            site: self.site,
        };
        fold::exit(&mut exit, &self.program.types);
        exit.targets
            .iter()
            .for_each(|target| self.is_entered[target.index()] = true);
        self.current().exit = exit;
    }

    fn jump(&mut self, to: BlockId) {
        self.exit(ExitKind::Jump, None, vec![to]);
    }

    fn leave<T>(&mut self, kind: ExitKind) -> Flow<T> {
        self.exit(kind, None, Vec::new());
        Err(Stop::Left)
    }

    /// Runs some code that is given a block to leave by, and carries on there.
    fn until(&mut self, run: impl FnOnce(&mut Self, BlockId) -> Flow<()>) -> Flow<()> {
        let done = self.block();
        if reached(run(self, done))?.is_some() {
            self.jump(done);
        }
        self.enter(done)
    }

    /// Carries on if the condition holds, and else goes to `otherwise`.
    fn require(&mut self, condition: Place, otherwise: BlockId) -> Flow<()> {
        if condition.word().is_some_and(|truth| truth != 0) {
            return Ok(());
        }
        let next = self.block();
        self.exit(ExitKind::Branch, Some(condition), vec![next, otherwise]);
        self.enter(next)
    }

    /// Carries on if the condition holds, and else faults.
    fn check(&mut self, condition: Place, message: &str) -> Flow<()> {
        match condition.word() {
            Some(0) => return self.leave(ExitKind::Fault(message.to_owned())),
            Some(_) => {}
            None => self.effect(Operation::Check(message.to_owned()), vec![condition]),
        }
        Ok(())
    }

    fn push(&mut self, target: Target, operation: Operation, operands: Vec<Place>) {
        let site = self.site;
        self.current().statements.push(Statement {
            target,
            operation,
            operands,
            site,
        });
    }

    fn effect(&mut self, operation: Operation, operands: Vec<Place>) {
        self.push(Target::Nowhere, operation, operands);
    }

    fn assign(&mut self, place: Place, value: Place) {
        self.push(Target::Place(place), Operation::Copy, vec![value]);
    }

    /// A new temporary that holds an operation's result.
    fn temporary(&mut self, ty: Ty, operation: Operation, operands: Vec<Place>) -> Place {
        let local = self.body.add_local(ty, None);
        self.push(Target::New(local), operation, operands);
        Place::local(local, ty)
    }

    /// An operation's result: a constant if it folds, and else a temporary.
    fn compute(&mut self, ty: Ty, operation: Operation, operands: Vec<Place>) -> Place {
        fold::operation(&operation, &operands, ty, &self.program.types)
            .unwrap_or_else(|| self.temporary(ty, operation, operands))
    }

    /// A temporary that may be changed, with this for a first value.
    fn variable(&mut self, value: Place) -> Place {
        let place = self.temporary(value.ty, Operation::Copy, vec![value]);
        self.mutable.extend(place.whole());
        place
    }

    fn arithmetic(&mut self, op: Arithmetic, a: Place, b: Place) -> Place {
        let ty = match op {
            Arithmetic::Operator(op, _) if op.compares() => Ty::BOOL,
            _ => a.ty,
        };
        self.compute(ty, Operation::Arithmetic(op), vec![a, b])
    }

    /// An operator on integers, which wraps.
    fn binary(&mut self, op: BinaryOp, a: Place, b: Place) -> Place {
        self.arithmetic(Arithmetic::Operator(op, false), a, b)
    }

    fn with_number(&mut self, op: BinaryOp, a: Place, b: impl Into<i64>) -> Place {
        let b = Place::number(a.ty, b);
        self.binary(op, a, b)
    }
}

//! Writes a finished body as the optimiser's IR, which has only words and memory.

mod arithmetic;
mod builder;
mod scripts;
mod statements;
mod values;

pub use scripts::{MOST_WAITS, entry, resume, split_startup, step};

use crate::constants::Constants;
use crate::ir::{Body, Exit, ExitKind, Local, Usage};
use crate::types::{Ty, Types};
use builder::Builder;
use values::{Repr, Space, Val};
use vblank_codegen::ir::{
    self, Binary, BlockId, Function, LoopBound, ObjectId, Parameter, SlotId, Value,
};
use vblank_tree::Inline;

/// Where a local is kept.
#[derive(Clone)]
enum Home {
    /// It has one value, in registers, once it is made. The slot is for borrows of it.
    Registers(Option<Val>, Option<SlotId>),
    /// A slot for each of its words, which the optimiser will keep in registers.
    Variables(Vec<SlotId>),
    Slot(SlotId),
    /// Memory of the caller's.
    At(Value),
    /// This far into a script's area.
    State(ObjectId, u32),
}

/// Writes one function.
struct Emitter<'a> {
    body: &'a Body,
    types: &'a Types,
    constants: &'a mut Constants,
    code: Builder,
    usage: Vec<Usage>,
    homes: Vec<Option<Home>>,
    /// Where the caller wants a large result.
    room: Option<Value>,
    /// In a script, its area, and where each label carries on.
    script: Option<(ObjectId, Vec<BlockId>)>,
}

pub fn function(body: &Body, types: &Types, constants: &mut Constants) -> Function {
    let mut emitter = Emitter::new(body, types, constants);
    let layout = types.layout(body.result);
    emitter.code.function.results = layout.leaves.as_ref().map_or(0, Vec::len);
    if layout.leaves.is_none() {
        let room = emitter.code.parameter(Parameter::Unique(layout.size));
        emitter.room = Some(room);
        // A result that is only made and returned is made where the caller wants it.
        let returns = body
            .blocks
            .iter()
            .filter(|block| block.exit.kind == ExitKind::Return);
        for local in returns
            .filter_map(|block| block.exit.operand.as_ref()?.whole())
            .take(1)
        {
            if local.index() >= body.parameters && !emitter.usage[local.index()].changes() {
                emitter.homes[local.index()] = Some(Home::At(room));
            }
        }
    }
    (0..body.parameters as u32).for_each(|local| emitter.parameter(Local(local)));
    emitter.blocks();
    emitter.code.function
}

impl<'a> Emitter<'a> {
    fn new(body: &'a Body, types: &'a Types, constants: &'a mut Constants) -> Self {
        let mut code = Builder::new(body.name.clone(), body.site.at);
        code.function.budget = body.budget;
        code.function.inline = match body.inline {
            Inline::Auto => ir::Inline::Auto,
            Inline::Never => ir::Inline::Never,
            _ => ir::Inline::Hint,
        };
        Self {
            body,
            types,
            constants,
            code,
            usage: body.usage(),
            homes: vec![None; body.locals.len()],
            room: None,
            script: None,
        }
    }

    /// Declares a parameter: its leaves if it is small, and else the address of the caller's copy.
    fn parameter(&mut self, local: Local) {
        let ty = self.body.locals[local.index()].ty;
        let layout = self.types.layout(ty);
        let Some(leaves) = &layout.leaves else {
            let address = self.code.parameter(Parameter::Shared(layout.size));
            match self.usage[local.index()].changes() {
                true => self.make(local, &Val::at(ty, address)),
                false => self.homes[local.index()] = Some(Home::At(address)),
            }
            return;
        };
        let mut promises = vec![Parameter::Word; leaves.len()];
        if let Some((target, mutable)) = self.types.target(ty) {
            let size = self.types.layout(target).size;
            promises[0] = if mutable {
                Parameter::Unique(size)
            } else {
                Parameter::Shared(size)
            };
        }
        let words = promises
            .into_iter()
            .map(|promise| self.code.parameter(promise))
            .collect();
        self.make(
            local,
            &Val {
                ty,
                repr: Repr::Words(words),
            },
        );
    }

    fn home(&mut self, local: Local) -> Home {
        let (usage, layout) = (
            self.usage[local.index()],
            self.types.layout(self.body.locals[local.index()].ty),
        );
        let home = self.homes[local.index()].get_or_insert_with(|| match &layout.leaves {
            Some(_) if usage.is_single() => Home::Registers(None, None),
            Some(leaves) if !usage.is_borrowed => {
                Home::Variables(leaves.iter().map(|_| self.code.slot(4, 4)).collect())
            }
            _ => Home::Slot(self.code.slot(layout.size, layout.align)),
        });
        home.clone()
    }

    /// Gives a local its first value.
    fn make(&mut self, local: Local, value: &Val) {
        if let Home::Registers(..) = self.home(local) {
            let value = Val {
                ty: value.ty,
                repr: Repr::Words(self.words(value)),
            };
            self.homes[local.index()] = Some(Home::Registers(Some(value), None));
        } else {
            let place = self.local(local, false);
            self.assign(&place, value);
        }
    }

    /// Writes the body's blocks, starting in the current one.
    fn blocks(&mut self) {
        let (body, predecessors) = (self.body, self.body.predecessors());
        // A block that only the one before it leads to carries on in the same block.
        let follows = |index: usize| {
            index == 0
                || body.blocks[index - 1].exit.kind == ExitKind::Jump
                    && predecessors[index]
                        .iter()
                        .map(|from| from.index())
                        .eq([index - 1])
        };
        let starts: Vec<_> = (0..body.blocks.len())
            .map(|index| (!follows(index)).then(|| self.code.block()))
            .collect();
        for (block, start) in body.blocks.iter().zip(&starts) {
            if let Some(start) = *start {
                self.code.switch_to(start);
                let bound = block.head.and_then(|head| {
                    Some(LoopBound {
                        trips: head.trips?,
                        location: head.site.at,
                    })
                });
                self.code.function.blocks[start.index()].bound = bound;
            }
            for statement in &block.statements {
                self.code.locate(statement.site);
                self.statement(statement);
            }
            self.code.locate(block.exit.site);
            if let Some(targets) = block
                .exit
                .targets
                .iter()
                .map(|target| starts[target.index()])
                .collect()
            {
                self.exit(&block.exit, targets);
            }
        }
    }

    fn exit(&mut self, exit: &Exit, mut targets: Vec<BlockId>) {
        let operand = exit.operand.as_ref().map(|place| self.place(place));
        match (&exit.kind, operand) {
            (ExitKind::Jump, _) => self.code.jump(targets[0]),
            (ExitKind::Branch | ExitKind::Enter, Some(condition)) => {
                let condition = self.word(&condition);
                self.code.branch(condition, targets[0], targets[1]);
            }
            (ExitKind::Switch(first), Some(key)) => {
                let key = self.word(&key);
                let index = self.code.with_number(Binary::Sub, key, *first);
                let otherwise = targets.pop().expect("a switch has a last target").into();
                self.code.exit(ir::Exit::Switch {
                    index,
                    cases: targets.into_iter().map(Into::into).collect(),
                    otherwise,
                });
            }
            (ExitKind::Wait, _) => self.suspend(Some(targets[0])),
            (ExitKind::Return, _) if self.script.is_some() => self.suspend(None),
            (ExitKind::Return, Some(result)) => {
                let mut words = Vec::new();
                match (self.room, &result.repr) {
                    (Some(room), Repr::Memory(address, _)) if room == *address => {}
                    (Some(room), _) => self.write(room, &result, Space::Program),
                    (None, _) => words = self.words(&result),
                }
                self.code.exit(ir::Exit::Return(words));
            }
            (ExitKind::Fault(message), _) => self.code.exit(ir::Exit::Fault(message.clone())),
            (ExitKind::Unreachable, _) => self.code.exit(ir::Exit::Unreachable),
            _ => unreachable!("ranges decide the rest"),
        }
    }

    /// Whether values of a type travel in registers.
    fn is_small(&self, ty: Ty) -> bool {
        self.types.layout(ty).leaves.is_some()
    }
}

//! Lowers cart functions to IR, by one walk over each tree.
//!
//! rustc has checked the code, so the walk only follows types forward and reads the rest from the
//! twin's slots. Closures and iterators exist only here: whatever takes one is inlined. Code that
//! control cannot reach is not walked at all.

mod arithmetic;
mod calls;
mod comparisons;
mod control;
mod devices;
mod expressions;
mod intrinsics;
mod iterators;
mod joins;
mod loops;
mod matches;
mod memory;
mod patterns;
mod places;
mod program;
mod scripts;
mod tasks;
mod value;

pub use program::{Lowered, lower};

use crate::builder::Builder;
use crate::definitions::Definition;
use crate::diagnostic::Diagnostic;
use crate::types::{Ty, short_name};
use joins::{Join, JoinId};
use program::Program;
use std::cell::RefCell;
use std::rc::Rc;
use value::{Held, Val};
use vblank_codegen::ir::{self, BlockId, Exit, Location, Value};
use vblank_data::operator::Body;
use vblank_data::twin::{Callee, Inferred};
use vblank_tree::{LabelId, LocalId, Position, SlotId};

/// Why the walk does not go on from here.
#[derive(Debug)]
enum Stop {
    /// Control has left, by `return`, `break`, a fault or the like.
    Left,
    /// The build fails.
    Error(Box<Diagnostic>),
}

type Flow<T> = Result<T, Stop>;

/// Gives `None` where control has left.
fn reached<T>(flow: Flow<T>) -> Flow<Option<T>> {
    match flow {
        Err(Stop::Left) => Ok(None),
        other => other.map(Some),
    }
}

/// What a local's name stands for.
#[derive(Clone)]
enum Binding {
    Place(Val),
    /// A `&mut` into something that the script is lent, and which may move between frames.
    Lent {
        ty: Ty,
        root: Value,
        offset: Held,
        length: Option<(Held, crate::facts::Fact)>,
    },
}

/// The locals of one call. Its closures share them.
struct Frame {
    definition: Rc<Definition>,
    bindings: RefCell<Vec<Option<Binding>>>,
    /// The line that all of its code counts as, if it is `#[track_caller]`.
    caller: Option<Location>,
}

impl Frame {
    fn new(definition: &Rc<Definition>, caller: Option<Location>) -> Rc<Self> {
        let bindings = RefCell::new(vec![None; definition.tree.locals.len()]);
        Rc::new(Self {
            definition: definition.clone(),
            bindings,
            caller,
        })
    }

    fn get(&self, local: LocalId) -> Option<Binding> {
        self.bindings.borrow()[local.0 as usize].clone()
    }

    fn set(&self, local: LocalId, binding: Binding) {
        self.bindings.borrow_mut()[local.0 as usize] = Some(binding);
    }
}

/// A loop or a block that can be left.
struct Label {
    id: LabelId,
    end: JoinId,
    next_trip: Option<BlockId>,
}

/// The function or closure whose tree is being walked.
struct Scope {
    frame: Rc<Frame>,
    labels: Vec<Label>,
    end: JoinId,
    /// Whether its locals may have to outlast a frame.
    is_script: bool,
}

/// Writes one IR function, and all that is inlined into it.
struct Lowerer<'a, 'b> {
    program: &'a mut Program<'b>,
    code: Builder,
    scopes: Vec<Scope>,
    joins: Vec<Join>,
    /// The stack slots that are in use here, oldest first.
    open_slots: Vec<ir::SlotId>,
    /// Present if the function is a script's step.
    script: Option<scripts::Script>,
}

impl<'a, 'b> Lowerer<'a, 'b> {
    fn new(program: &'a mut Program<'b>, name: String, location: Location) -> Self {
        let code = Builder::new(name, location);
        Self {
            program,
            code,
            scopes: Vec::new(),
            joins: Vec::new(),
            open_slots: Vec::new(),
            script: None,
        }
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("a tree is being walked")
    }

    fn frame(&self) -> &Rc<Frame> {
        &self.scopes.last().expect("a tree is being walked").frame
    }

    /// Runs `lower` with its code and its errors placed at `at`.
    fn at<T>(&mut self, at: Position, lower: impl FnOnce(&mut Self) -> T) -> T {
        let frame = self.frame();
        let location = frame.caller.unwrap_or_else(|| frame.definition.locate(at));
        let outer = std::mem::replace(&mut self.code.location, location);
        let result = lower(self);
        self.code.location = outer;
        result
    }

    /// An error here. If that is in the kit, it points at the author's call first.
    fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Stop {
        let mut diagnostic = Diagnostic::new(message).help(help);
        let (here, sources) = (self.code.location, &self.program.definitions.sources);
        let mut callers = self.program.active.iter().rev().map(|(_, site)| *site);
        let caller = callers.find(|site| *site != here && !sources.is_kit(site.file));
        diagnostic = match caller {
            Some(caller) if sources.is_kit(here.file) => {
                diagnostic.at(caller, "").at(here, "in the kit")
            }
            Some(caller) => diagnostic.at(here, "").at(caller, "in this call"),
            None => diagnostic.at(here, ""),
        };
        Stop::Error(Box::new(diagnostic))
    }

    /// The error for a value that rustc accepts where cart code has no meaning for it.
    fn unsupported(&self, what: &str, ty: Ty) -> Stop {
        let message = format!("cart code cannot {what} `{}`", self.program.types.name(ty));
        self.error(message, "docs/language.md lists what cart code can do")
    }

    fn type_in(&mut self, definition: &Definition, slot: SlotId) -> Flow<Option<Ty>> {
        let (Inferred::Type(described) | Inferred::Constant(described, _)) = *definition.slot(slot)
        else {
            return Ok(None);
        };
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
        if self.program.types.layout(ty).size > vblank_rom::memory::ROM.size {
            return Err(self.error(
                format!(
                    "`{}` is larger than the console's memory",
                    self.program.types.name(ty)
                ),
                "make it smaller",
            ));
        }
        Ok(Some(ty))
    }

    /// The type in a slot, unless it is not data.
    fn maybe_type(&mut self, slot: impl Into<Option<SlotId>>) -> Flow<Option<Ty>> {
        let definition = self.frame().definition.clone();
        slot.into()
            .map_or(Ok(None), |slot| self.type_in(&definition, slot))
    }

    fn type_of(&mut self, slot: SlotId) -> Flow<Ty> {
        self.maybe_type(slot)?
            .ok_or_else(|| self.unsupported("declare without a value", Ty::OPAQUE))
    }

    fn callee(&self, slot: SlotId) -> Callee {
        let Inferred::Callee(callee) = self.frame().definition.slot(slot) else {
            unreachable!("the macro made it a callee")
        };
        *callee
    }

    fn operator(&self, slot: SlotId) -> Option<Body> {
        let Inferred::Operator(body) = self.frame().definition.slot(slot) else {
            unreachable!("the macro made it an operator")
        };
        body.map(|body| body())
    }

    /// Carries on in a block, if anything leads to it.
    fn enter(&mut self, block: BlockId) -> Flow<()> {
        self.code.switch_to(block);
        if self.code.is_entered(block) {
            Ok(())
        } else {
            Err(Stop::Left)
        }
    }

    fn leave<T>(&mut self, exit: Exit) -> Flow<T> {
        self.code.exit(exit);
        Err(Stop::Left)
    }

    /// Carries on if the condition holds, and else goes to `otherwise`.
    fn require(&mut self, condition: Value, otherwise: BlockId) -> Flow<()> {
        if self.code.known(condition).is_some_and(|truth| truth != 0) {
            return Ok(());
        }
        let next = self.code.block();
        self.code.branch(condition, next, otherwise);
        self.enter(next)
    }

    /// Carries on if the condition holds, and else faults.
    fn check(&mut self, condition: Value, message: &str) -> Flow<()> {
        if self.code.known(condition).is_some_and(|truth| truth != 0) {
            return Ok(());
        }
        let fault = self.code.block();
        self.code.function.blocks[fault.index()].exit = Exit::Fault(message.to_owned());
        self.require(condition, fault)
    }
}

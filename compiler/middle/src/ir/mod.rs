//! The middle IR: typed locals, places within them, and blocks of statements in the order that Rust
//! runs them.
//!
//! Blocks lie in source order, so every edge leads to a later block, but for those that go back to
//! a loop's [`Head`]. A local's slot lasts until the local is made anew, or the body returns. That
//! is never shorter than Rust's scope for it, and with no destructors nothing can tell.

mod operation;
mod place;
mod print;

pub use operation::{Arithmetic, Measure, Operation, Step, Transfer, WhenFull};
pub use place::{Base, Place, Position, Projection};

use crate::types::{Ty, Types};
use vblank_codegen::ir::Location;
use vblank_tree::Inline;

macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_types! {
    /// A parameter, a variable or a temporary.
    Local,
    /// One of [`Body::blocks`].
    BlockId,
    /// A function or a closure, with every type in it known.
    InstanceId,
}

/// Where a piece of code comes from.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub at: Location,
    /// The author's call that it was inlined into.
    pub call: Option<Location>,
    /// Whether it counts as its caller's line, once it is inlined.
    pub is_callers: bool,
}

/// The code of one instance.
#[derive(Clone)]
pub struct Body {
    pub name: String,
    pub site: Site,
    /// How many of the first locals are parameters.
    pub parameters: usize,
    pub locals: Vec<Slot>,
    pub result: Ty,
    pub blocks: Vec<Block>,
    pub is_script: bool,
    pub inline: Inline,
    pub budget: Option<u32>,
}

/// What a local holds.
#[derive(Clone, Copy)]
pub struct Slot {
    pub ty: Ty,
    /// A temporary has none.
    pub name: Option<&'static str>,
}

#[derive(Clone)]
pub struct Block {
    pub head: Option<Head>,
    pub statements: Vec<Statement>,
    pub exit: Exit,
}

/// Marks the block that each trip of a loop starts in.
#[derive(Clone, Copy)]
pub struct Head {
    /// The most times that the block runs, if that is known.
    pub trips: Option<u32>,
    /// Whether it is a `for`, whose trips come from the range of its count.
    pub is_counted: bool,
    pub site: Site,
}

#[derive(Clone)]
pub struct Statement {
    pub target: Target,
    pub operation: Operation,
    pub operands: Vec<Place>,
    pub site: Site,
}

/// Where a statement's result goes.
#[derive(Clone)]
pub enum Target {
    Nowhere,
    /// A local's first value, which ends any earlier life of its slot.
    New(Local),
    /// A place that may hold a value already.
    Place(Place),
}

#[derive(Clone)]
pub struct Exit {
    pub kind: ExitKind,
    pub operand: Option<Place>,
    pub targets: Vec<BlockId>,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExitKind {
    Jump,
    /// To the first target if the operand is not zero, and else to the second.
    Branch,
    /// To the target at the operand less this number, or else to the last.
    Switch(i64),
    /// A branch on a loop's count, which the count's range may decide.
    Enter,
    /// A branch on whether a task's first step is sure not to be its last. Its code decides it.
    IfWaits,
    /// To the target, in the next frame.
    Wait,
    Return,
    Fault(String),
    Unreachable,
}

impl Exit {
    pub fn new(kind: ExitKind, targets: Vec<BlockId>, site: Site) -> Self {
        Self {
            kind,
            operand: None,
            targets,
            site,
        }
    }

    /// Goes to one of its targets, whatever the operand.
    pub fn decide(&mut self, target: usize) {
        *self = Self::new(ExitKind::Jump, vec![self.targets[target]], self.site);
    }
}

impl Block {
    pub fn new(site: Site) -> Self {
        Self {
            head: None,
            statements: Vec::new(),
            exit: Exit::new(ExitKind::Unreachable, Vec::new(), site),
        }
    }

    pub fn rename(&mut self, rename: impl Fn(Local) -> Local) {
        for statement in &mut self.statements {
            if let Target::New(local) = &mut statement.target {
                *local = rename(*local);
            }
        }
        for place in self.places_mut() {
            if let Base::Local(local) = &mut place.base {
                *local = rename(*local);
            }
            for position in place.path.iter_mut().flat_map(Projection::positions_mut) {
                if let Position::Local(local) = position {
                    *local = rename(*local);
                }
            }
        }
    }

    /// Every place that it reads or writes.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        self.statements
            .iter_mut()
            .flat_map(Statement::places_mut)
            .chain(&mut self.exit.operand)
    }
}

impl Statement {
    /// The local that it gives a first value.
    pub fn made(&self) -> Option<Local> {
        match self.target {
            Target::New(local) => Some(local),
            _ => None,
        }
    }

    /// The place that it assigns, copies into or borrows mutably.
    pub fn changed(&self) -> Option<&Place> {
        match (&self.target, &self.operation) {
            (Target::Place(place), _) => Some(place),
            (
                _,
                Operation::Borrow { mutable: true } | Operation::Transfer(Transfer::Between, _),
            ) => self.operands.first(),
            _ => None,
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let target = match &self.target {
            Target::Place(place) => Some(place),
            _ => None,
        };
        self.operands.iter().chain(target)
    }

    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let target = match &mut self.target {
            Target::Place(place) => Some(place),
            _ => None,
        };
        self.operands.iter_mut().chain(target)
    }
}

impl Body {
    pub fn add_local(&mut self, ty: Ty, name: Option<&'static str>) -> Local {
        self.locals.push(Slot { ty, name });
        Local(self.locals.len() as u32 - 1)
    }

    pub fn place(&self, local: Local) -> Place {
        Place::local(local, self.locals[local.index()].ty)
    }

    pub fn statements(&self) -> impl DoubleEndedIterator<Item = &Statement> {
        self.blocks.iter().flat_map(|block| &block.statements)
    }

    pub fn parameter_types(&self) -> impl Iterator<Item = Ty> {
        self.locals[..self.parameters].iter().map(|slot| slot.ty)
    }

    /// The parameters that a script is lent anew for each step, and then those that it keeps.
    pub fn lent_and_kept(&self, types: &Types) -> (Vec<Local>, Vec<Local>) {
        let is_lent =
            |local: &Local| matches!(types.target(self.locals[local.index()].ty), Some((_, true)));
        (0..self.parameters as u32).map(Local).partition(is_lent)
    }

    pub fn predecessors(&self) -> Vec<Vec<BlockId>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for (id, block) in (0..).map(BlockId).zip(&self.blocks) {
            for target in &block.exit.targets {
                predecessors[target.index()].push(id);
            }
        }
        predecessors
    }

    /// Keeps these blocks alone, in this order.
    pub fn reorder(&mut self, order: &[BlockId]) {
        let mut renumbered = vec![BlockId(u32::MAX); self.blocks.len()];
        for (new, old) in (0..).map(BlockId).zip(order) {
            renumbered[old.index()] = new;
        }
        let mut old: Vec<_> = self.blocks.drain(..).map(Some).collect();
        self.blocks = order
            .iter()
            .filter_map(|id| old[id.index()].take())
            .collect();
        for target in self
            .blocks
            .iter_mut()
            .flat_map(|block| &mut block.exit.targets)
        {
            *target = renumbered[target.index()];
        }
    }

    /// Drops the blocks that nothing leads to.
    pub fn prune(&mut self) {
        let mut is_reached = vec![false; self.blocks.len()];
        is_reached[0] = true;
        let mut order = Vec::new();
        for (id, block) in (0..).map(BlockId).zip(&self.blocks) {
            if is_reached[id.index()] {
                order.push(id);
                block
                    .exit
                    .targets
                    .iter()
                    .for_each(|target| is_reached[target.index()] = true);
            }
        }
        if order.len() < self.blocks.len() {
            self.reorder(&order);
        }
    }

    /// How each local is used.
    pub fn usage(&self) -> Vec<Usage> {
        let mut usage = vec![Usage::default(); self.locals.len()];
        usage[..self.parameters]
            .iter_mut()
            .for_each(|parameter| parameter.makers = 1);
        for block in &self.blocks {
            let places = block.statements.iter().flat_map(Statement::places);
            for local in places.chain(&block.exit.operand).flat_map(Place::locals) {
                usage[local.index()].uses += 1;
            }
            for statement in &block.statements {
                if let Some(local) = statement.made() {
                    usage[local.index()].makers += 1;
                }
                if let (Operation::Borrow { .. }, [place]) =
                    (&statement.operation, &statement.operands[..])
                    && let Some(local) = place.within()
                {
                    usage[local.index()].is_borrowed = true;
                }
                if let Some(place) = statement.changed()
                    && let Some(local) = place.within()
                {
                    usage[local.index()].changed_fields |= Usage::fields_under(place);
                }
            }
        }
        usage
    }
}

/// How a local is used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// How many statements make it. A parameter counts as one.
    pub makers: u32,
    pub uses: u32,
    pub is_borrowed: bool,
    /// A bit for each field that may change after it is made.
    pub changed_fields: u64,
}

impl Usage {
    /// The bits of the fields that a place overlaps.
    pub fn fields_under(place: &Place) -> u64 {
        match place.path.first() {
            Some(Projection::Field { index, .. }) => 1 << (index % 64),
            _ => u64::MAX,
        }
    }

    pub fn changes(self) -> bool {
        self.changed_fields != 0
    }

    /// Whether one statement gives it the only value that it has.
    pub fn is_single(self) -> bool {
        self.makers == 1 && !self.changes()
    }
}

//! Functions, their blocks and the edges between them.

use super::{BlockId, Instruction, Location, Value};

/// The most words that a function may return. It may take any number.
pub const MAX_RESULTS: usize = 8;

/// One routine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    /// Its path in the source, such as `World::move_bullets`. Instances may share a name.
    pub name: String,
    /// Where it is declared.
    pub location: Location,
    /// What each parameter of block 0 promises.
    pub parameters: Vec<Parameter>,
    /// How many words it returns.
    pub results: usize,
    /// The cycles that the author allows it. A function with a budget is never inlined.
    pub budget: Option<u32>,
    /// The author's wish about inlining.
    pub inline: Inline,
    /// Its stack memory.
    pub slots: Vec<Slot>,
    /// Its code. Block 0 is the entry, and nothing jumps to it.
    pub blocks: Vec<Block>,
    /// One more than the highest [`Value`].
    pub value_count: u32,
}

/// What Rust's rules promise about a parameter while the call lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parameter {
    /// Nothing.
    Word,
    /// A `&T` to this many readable bytes or more. Nothing writes what is read through it.
    Shared(u32),
    /// A `&mut T` to this many readable bytes or more. Only addresses made from it reach them.
    Unique(u32),
}

/// The author's wish about inlining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Inline {
    /// As the optimiser sees fit.
    Auto,
    /// `#[inline]`: wherever it is not very large.
    Hint,
    /// `#[inline(never)]`.
    Never,
}

/// Stack memory. Bytes that were never written may be read, and hold anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// Its size in bytes.
    pub size: u32,
    /// Its alignment in bytes: 1, 2 or 4.
    pub align: u32,
}

/// Straight-line code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    /// The values that each edge into the block supplies.
    pub parameters: Vec<Value>,
    /// What it does.
    pub instructions: Vec<Instruction>,
    /// Where it goes next.
    pub exit: Exit,
    /// The source of `exit`.
    pub exit_location: Location,
    /// Set on a loop's header. It means nothing on a block that heads no loop.
    pub bound: Option<LoopBound>,
}

/// How often a loop's header can run each time that the loop is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopBound {
    /// The most runs of the header.
    pub trips: u32,
    /// The loop in the source.
    pub location: Location,
}

/// How a block ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// Goes on to another block.
    Jump(Edge),
    /// Chooses between two blocks.
    Branch {
        /// The value that chooses.
        condition: Value,
        /// Taken if it is not zero.
        then: Edge,
        /// Taken if it is zero.
        otherwise: Edge,
    },
    /// Chooses among many blocks.
    Switch {
        /// The value that chooses, as an unsigned number.
        index: Value,
        /// Taken for 0, 1, 2 and so on.
        cases: Vec<Edge>,
        /// Taken for anything else.
        otherwise: Edge,
    },
    /// Returns these words.
    Return(Vec<Value>),
    /// Stops the game with this message.
    Fault(String),
    /// Rust's rules say that control never gets here, so an edge to it may be dropped.
    Unreachable,
}

/// A transfer of control.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// Where it leads.
    pub block: BlockId,
    /// A value for each of that block's parameters.
    pub arguments: Vec<Value>,
}

impl From<BlockId> for Edge {
    fn from(block: BlockId) -> Self {
        Self {
            block,
            arguments: Vec::new(),
        }
    }
}

impl Exit {
    /// The edges that leave the block.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let (first, last): (&[Edge], _) = match self {
            Self::Jump(edge) => (&[], Some(edge)),
            Self::Branch {
                then, otherwise, ..
            } => (std::slice::from_ref(then), Some(otherwise)),
            Self::Switch {
                cases, otherwise, ..
            } => (cases, Some(otherwise)),
            Self::Return(_) | Self::Fault(_) | Self::Unreachable => (&[], None),
        };
        first.iter().chain(last)
    }

    /// The edges that leave the block, to change.
    pub fn edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        let (first, last): (&mut [Edge], _) = match self {
            Self::Jump(edge) => (&mut [], Some(edge)),
            Self::Branch {
                then, otherwise, ..
            } => (std::slice::from_mut(then), Some(otherwise)),
            Self::Switch {
                cases, otherwise, ..
            } => (cases, Some(otherwise)),
            Self::Return(_) | Self::Fault(_) | Self::Unreachable => (&mut [], None),
        };
        first.iter_mut().chain(last)
    }

    /// Visits every value that the exit reads, its edges' arguments included.
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Self::Branch {
                condition: value, ..
            }
            | Self::Switch { index: value, .. } => visit(value),
            Self::Return(values) => values.iter_mut().for_each(&mut visit),
            Self::Jump(_) | Self::Fault(_) | Self::Unreachable => {}
        }
        for edge in self.edges_mut() {
            edge.arguments.iter_mut().for_each(&mut visit);
        }
    }
}

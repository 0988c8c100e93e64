//! Functions, their blocks and the edges between them.

use super::{BlockId, InlinedCallId, Instruction, Location, SlotId, Value};
use std::ops::{Index, IndexMut};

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
    /// Where each call was that has been inlined into it. Such a line has no code of its own, and
    /// yet it runs.
    pub inlined_calls: Vec<Location>,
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

    /// The values that the exit reads, besides its edges' arguments.
    pub(crate) fn own_operands(&self) -> &[Value] {
        match self {
            Self::Branch {
                condition: value, ..
            }
            | Self::Switch { index: value, .. } => std::slice::from_ref(value),
            Self::Return(values) => values,
            Self::Jump(_) | Self::Fault(_) | Self::Unreachable => &[],
        }
    }

    /// Every value that the exit reads, its edges' arguments included.
    pub(crate) fn operands(&self) -> impl Iterator<Item = Value> {
        let arguments = self.edges().flat_map(|edge| &edge.arguments);
        self.own_operands().iter().chain(arguments).copied()
    }

    /// The edge that a branch or switch takes when its value is this.
    pub(crate) fn edge_for(&self, value: i32) -> Option<&Edge> {
        match self {
            Self::Branch {
                then, otherwise, ..
            } => Some(if value != 0 { then } else { otherwise }),
            Self::Switch {
                cases, otherwise, ..
            } => Some(cases.get(value as u32 as usize).unwrap_or(otherwise)),
            _ => None,
        }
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

impl Block {
    /// A block that only exits.
    pub(crate) fn new(exit: Exit, exit_location: Location) -> Self {
        Self {
            parameters: Vec::new(),
            instructions: Vec::new(),
            exit,
            exit_location,
            bound: None,
        }
    }

    /// Every value that the block defines.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Value> {
        let results = self.instructions.iter().flat_map(|step| &step.results);
        self.parameters.iter().chain(results).copied()
    }

    /// Visits every value that the block reads.
    pub(crate) fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        for instruction in &self.instructions {
            instruction.operation.for_each_operand(&mut visit);
        }
        self.exit.operands().for_each(visit);
    }

    /// Visits every value that the block reads, to change.
    pub(crate) fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        for instruction in &mut self.instructions {
            instruction.operation.for_each_operand_mut(&mut visit);
        }
        self.exit.for_each_operand_mut(visit);
    }

    /// Whether the game stops here.
    pub(crate) fn stops(&self) -> bool {
        matches!(self.exit, Exit::Fault(_) | Exit::Unreachable)
    }
}

impl Function {
    /// Notes a call that is being inlined, for the locations of the code that takes its place.
    pub fn add_inlined_call(&mut self, call: Location) -> InlinedCallId {
        self.inlined_calls.push(call);
        InlinedCallId(self.inlined_calls.len() as u32 - 1)
    }

    /// The block where it starts.
    pub(crate) const ENTRY: BlockId = BlockId(0);

    pub(crate) fn new_value(&mut self) -> Value {
        self.value_count += 1;
        Value(self.value_count - 1)
    }

    pub(crate) fn add_block(&mut self, block: Block) -> BlockId {
        self.blocks.push(block);
        BlockId(self.blocks.len() as u32 - 1)
    }

    pub(crate) fn add_slot(&mut self, slot: Slot) -> SlotId {
        self.slots.push(slot);
        SlotId(self.slots.len() as u32 - 1)
    }

    pub(crate) fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}

impl Index<BlockId> for Function {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }
}

impl IndexMut<BlockId> for Function {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }
}

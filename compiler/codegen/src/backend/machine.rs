//! Machine code over virtual registers, still in SSA form, and the calling convention.

use crate::ir::{BlockId, FunctionId, Location, LoopBound, SlotId, Value};
use smallvec::SmallVec;
use vblank_rom::Call;
use vblank_rom::isa::{AluOp, Condition, LoadWidth, Reg, StoreWidth};

/// The registers that hold values, in the order in which functions take them up. A call changes
/// just those that its callee uses, so no function saves any for its caller.
#[rustfmt::skip]
pub const REGISTERS: [Reg; 26] = [
    Reg::A0, Reg::A1, Reg::A2, Reg::A3, Reg::A4, Reg::A5, Reg::A6, Reg::A7,
    Reg::T0, Reg::T1, Reg::T2, Reg::T3, Reg::T4, Reg::T5,
    Reg::S0, Reg::S1, Reg::S2, Reg::S3, Reg::S4, Reg::S5,
    Reg::S6, Reg::S7, Reg::S8, Reg::S9, Reg::S10, Reg::S11,
];
/// How many arguments travel in the first of [`REGISTERS`]. The rest go on the stack.
pub const REGISTER_ARGUMENTS: usize = 14;
/// Holds nothing from one step to the next.
pub const SCRATCH: Reg = Reg::T6;
/// Stands for `x0` among a step's inputs.
pub const ZERO: Value = Value(u32::MAX);

/// What an access's offset is added to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// The step's last input.
    Input,
    Slot(SlotId),
    /// The arguments that this function passes on the stack.
    Outgoing,
    /// The arguments that it was passed on the stack.
    Incoming,
}

/// A value that can be made anywhere from nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Literal {
    Number(i32),
    Slot(SlotId, i32),
    Undefined,
}

/// What a [`Step`] does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Receives the arguments that are in registers.
    Enter,
    Literal(Literal),
    Op(AluOp),
    OpImm(AluOp, i32),
    Load(LoadWidth, Base, i32),
    Store(StoreWidth, Base, i32),
    Call(FunctionId),
    /// With the most bytes that it moves, if it is a copy or a fill.
    Console(Call, Option<u32>),
    Jump,
    /// To the first successor if the condition holds, and else to the second.
    Branch(Condition),
    /// To the successor that the input picks, or the last. Its output is a temporary.
    Table,
    Return,
    /// With its message's address.
    Fault(u32),
    Trap,
}

/// One instruction, or a fixed run of them.
pub struct Step {
    pub action: Action,
    pub outputs: SmallVec<[Value; 2]>,
    pub inputs: SmallVec<[Value; 2]>,
    pub location: Location,
}

impl Step {
    pub fn new(action: Action, outputs: &[Value], inputs: &[Value], location: Location) -> Self {
        Self {
            action,
            outputs: outputs.into(),
            inputs: inputs.into(),
            location,
        }
    }

    /// The inputs that need a register.
    pub fn reads(&self) -> impl Iterator<Item = Value> {
        self.inputs.iter().copied().filter(|&input| input != ZERO)
    }

    /// Whether the calling convention says where its inputs and outputs are.
    pub fn has_fixed_registers(&self) -> bool {
        matches!(
            self.action,
            Action::Enter | Action::Call(_) | Action::Console(..) | Action::Return
        )
    }
}

/// Steps, of which the last says where to go next.
pub struct Block {
    pub parameters: Vec<Value>,
    pub steps: Vec<Step>,
    pub successors: Vec<BlockId>,
    /// What a jump passes on. No other exit passes anything.
    pub arguments: Vec<Value>,
    pub bound: Option<LoopBound>,
}

impl Block {
    pub fn reads(&self) -> impl Iterator<Item = Value> {
        self.steps
            .iter()
            .flat_map(Step::reads)
            .chain(self.arguments.iter().copied())
    }

    /// Whether the game stops here.
    pub fn stops(&self) -> bool {
        matches!(
            self.steps.last().map(|step| step.action),
            Some(Action::Fault(_) | Action::Trap)
        )
    }
}

/// A function, whose blocks have the numbers that they had in the IR.
pub struct Routine {
    pub blocks: Vec<Block>,
    pub value_count: u32,
}

/// What callers need to know of a function that has been compiled.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The registers that a call may change.
    pub clobbers: regalloc2::PRegSet,
    /// Roughly its worst case, in cycles.
    pub cost: u64,
}

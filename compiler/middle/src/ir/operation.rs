//! What a statement does with its operands.

use super::InstanceId;
use vblank_codegen::ir::{FunctionId, ObjectId};
use vblank_tree::BinaryOp;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// The operand's value.
    Copy,
    /// No value yet, for a `let mut` that has none.
    Undefined,
    Borrow {
        mutable: bool,
    },
    /// An enum's tag.
    Tag,
    /// The length of an array or a slice.
    Length,
    /// This variant, from its fields in order. A struct has one variant.
    Construct(u32),
    Array,
    Repeat,
    /// `as`, between integers.
    Cast,
    /// The same bytes as another type, or a reference to a slice as one to an array of its length.
    Transmute,
    Not,
    Arithmetic(Arithmetic),
    /// How many numbers there are from the first operand up to the second.
    Distance {
        inclusive: bool,
        when_full: WhenFull,
    },
    /// The first operand, which is no less than the second, and is below the third or, if
    /// `inclusive`, no more. `is_promised` passes that on to the optimiser.
    Between {
        inclusive: bool,
        is_promised: bool,
    },
    /// The first operand, which counts the trips of this block's loop, up to the second.
    Trip,
    /// The operand, with a promise that it is no more than this.
    AtMost(u32),
    /// The lesser of a loop's count and its `#[bound]`.
    Limit(u32),
    /// Faults if a loop's count is above its `#[bound]`.
    CheckLimit(u32),
    /// Faults with this message if the operand is zero.
    Check(String),
    /// The function is the version of the callee that suits these arguments' ranges.
    Call(InstanceId, Option<FunctionId>),

    /// A closure, from the variables that it mentions. `captures` makes it a `Construct`.
    Closure,
    /// Tells `captures` that the operand is used by value, and is or may not be `Copy`.
    Consume {
        is_moved: bool,
    },

    /// A `Script` that will run an instance on these inputs, and that one's number in its family.
    NewScript(InstanceId, Option<u16>),
    /// Steps a `Script`, through its family's function.
    Resume(Option<FunctionId>),
    IsRunning,
    /// The state of a script that this one will step, from its inputs.
    NewTask(InstanceId),
    /// Steps the task that is the first operand, in place, and gives whether it has ended.
    StepTask(Option<Step>),

    /// A block copy or fill, and the most items that it can move.
    Transfer(Transfer, Option<u32>),
    ReadDevice,
    WriteDevice,
    /// A number that describes the type of the operand's elements.
    Measure(Measure),
    /// This number, whatever the operands.
    Number(u32),
    Log,
    Exit,
}

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// As Rust's operator. The flag makes overflow a fault.
    Operator(BinaryOp, bool),
    Min,
    Max,
    MulHigh,
    /// The first, which is no more than the second.
    AtMost,
    /// A number plus a count of steps that is known to keep it within its type.
    Advance,
    /// The difference of two counts, or zero.
    Beyond,
    /// The quotient of two counts, rounded up.
    DivCeil,
}

/// What becomes of the count of a range of all 2³² numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WhenFull {
    Impossible,
    /// It is one too few, which no loop from the front lives to see.
    Saturate,
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transfer {
    /// An address in a device, a byte and a count.
    Fill,
    /// An address in a device, and a slice.
    ToDevice,
    /// Two slices of one length.
    Between,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Size,
    ShapeHash,
    SaveHash,
    /// The bytes in the ROM's longest text, whatever the operand.
    LongestText,
    /// The cells in the ROM's largest editable map, whatever the operand.
    LargestMap,
}

/// A script's finished routine. It takes what the script is lent, and returns whether it has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub function: FunctionId,
    /// Where its state lies while it runs.
    pub area: ObjectId,
    pub size: u32,
    /// Whether its first step is sure not to be its last.
    pub always_waits: bool,
}

impl Operation {
    /// The fault of a loop that runs more often than its author stated.
    pub fn overrun(bound: u32) -> String {
        format!("the loop passed its `#[bound({bound})]`")
    }

    /// Whether it matters even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        match self {
            Self::Arithmetic(Arithmetic::Operator(op, is_checked)) => {
                *is_checked || matches!(op, BinaryOp::Div | BinaryOp::Rem)
            }
            Self::Copy
            | Self::Undefined
            | Self::Borrow { .. }
            | Self::Tag
            | Self::Length
            | Self::Construct(_)
            | Self::Array
            | Self::Repeat
            | Self::Cast
            | Self::Transmute
            | Self::Not
            | Self::Arithmetic(_)
            | Self::Between { .. }
            | Self::AtMost(_) => false,
            _ => true,
        }
    }
}

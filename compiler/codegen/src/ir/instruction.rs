//! What a block does between its start and its exit.

use super::{FunctionId, Location, ObjectId, SlotId, Value};

/// One step of a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    /// What it does.
    pub operation: Operation,
    /// The values that it defines.
    pub results: Vec<Value>,
    /// Its source.
    pub location: Location,
}

/// What an [`Instruction`] does. Each gives one result unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// A number.
    Constant(i32),
    /// The address of a piece of data.
    ObjectAddress(ObjectId),
    /// The address of stack memory.
    SlotAddress(SlotId),
    /// Arithmetic with the machine's results: it wraps, and never faults.
    Binary(Binary, Value, Value),
    /// The low bits of a value, extended to a word again.
    Extend(Width, Value),
    /// The value itself, with a promise that as an unsigned number it is no more than this.
    AtMost(Value, u32),
    /// An address this many bytes further into the same allocation.
    Offset(Value, i32),
    /// The address of an element. It lies within the array, or just past its end.
    Element {
        /// The address of element 0.
        base: Value,
        /// Which element.
        index: Value,
        /// The bytes from one element to the next.
        stride: u32,
        /// The array's length, if its type gives one.
        count: Option<u32>,
    },
    /// Reads memory at an aligned address.
    Load(Access, Value),
    /// Writes memory at an aligned address. No result.
    Store {
        /// How.
        access: Access,
        /// Where.
        address: Value,
        /// What.
        value: Value,
    },
    /// Copies bytes, as if through a buffer. No result.
    Copy {
        /// Where they go.
        to: Value,
        /// Where they come from.
        from: Value,
        /// How many.
        extent: Extent,
    },
    /// Sets bytes to the low byte of a value. No result.
    Fill {
        /// The first of them.
        to: Value,
        /// What they become.
        byte: Value,
        /// How many.
        extent: Extent,
    },
    /// Calls a function, and gives its results.
    Call(FunctionId, Vec<Value>),
    /// Ends the frame. The console reads and writes device memory, and reads any other. No result.
    EndFrame,
    /// Adds the low byte of a value to the debug log. No result.
    Log(Value),
    /// Ends the run with a status. No result.
    Exit(Value),
}

/// How memory is read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// How many bytes, and how a load extends them.
    pub width: Width,
    /// Whether the address is in video memory, the registers or save RAM. These are plain memory
    /// between two frame calls, and a device access never overlaps one that is not.
    pub device: bool,
}

/// The bytes that a block copy or fill touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    /// How many there are.
    pub bytes: Value,
    /// The most that `bytes` can be.
    pub most: u32,
    /// What the addresses and `bytes` are multiples of: 1, 2 or 4.
    pub align: u32,
    /// Whether either end may be device memory.
    pub device: bool,
}

/// A size of integer, and how it is extended to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    /// A zero-extended byte.
    U8,
    /// A sign-extended byte.
    I8,
    /// Two bytes, zero-extended.
    U16,
    /// Two bytes, sign-extended.
    I16,
    /// Four bytes.
    Word,
}

impl Width {
    /// The size in bytes.
    pub fn bytes(self) -> u32 {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::Word => 4,
        }
    }
}

/// An operation on two words. Comparisons give 0 or 1, and shifts use five bits of their amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// The sum.
    Add,
    /// The difference.
    Sub,
    /// The low word of the product.
    Mul,
    /// The high word of the signed product.
    MulHigh,
    /// The high word of the unsigned product.
    MulHighUnsigned,
    /// The signed quotient.
    Div,
    /// The unsigned quotient.
    DivUnsigned,
    /// The signed remainder.
    Rem,
    /// The unsigned remainder.
    RemUnsigned,
    /// Bitwise and.
    And,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// A shift left.
    Shl,
    /// A shift right that copies the sign.
    Shr,
    /// A shift right that brings in zeros.
    ShrUnsigned,
    /// Whether they are equal.
    Eq,
    /// Whether they differ.
    Ne,
    /// Signed less-than.
    Lt,
    /// Unsigned less-than.
    LtUnsigned,
    /// Signed less-than-or-equal.
    Le,
    /// Unsigned less-than-or-equal.
    LeUnsigned,
}

impl Operation {
    /// Visits every value that the operation reads.
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Self::Constant(_) | Self::ObjectAddress(_) | Self::SlotAddress(_) | Self::EndFrame => {}
            Self::Extend(_, value)
            | Self::AtMost(value, _)
            | Self::Offset(value, _)
            | Self::Load(_, value)
            | Self::Log(value)
            | Self::Exit(value) => visit(value),
            Self::Binary(_, first, second)
            | Self::Element {
                base: first,
                index: second,
                ..
            }
            | Self::Store {
                address: first,
                value: second,
                ..
            } => {
                visit(first);
                visit(second);
            }
            Self::Copy {
                to,
                from: source,
                extent,
            }
            | Self::Fill {
                to,
                byte: source,
                extent,
            } => {
                visit(to);
                visit(source);
                visit(&mut extent.bytes);
            }
            Self::Call(_, arguments) => arguments.iter_mut().for_each(visit),
        }
    }
}

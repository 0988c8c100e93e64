//! What a block does between its start and its exit.

use super::{FunctionId, Location, ObjectId, SlotId, Value};
use vblank_rom::isa::{AluOp, LoadWidth};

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
    /// Any word at all, for what is never looked at, such as the payload of `None`.
    Undefined,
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
    /// Whether an end is device memory.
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
        self.load().bytes()
    }

    /// The low bytes of a word, extended to a word again.
    pub fn extend(self, word: i32) -> i32 {
        self.load().extend(word as u32) as i32
    }

    /// The zero-extended width of 1, 2 or 4 bytes.
    pub(crate) fn unsigned(bytes: u32) -> Self {
        match bytes {
            1 => Self::U8,
            2 => Self::U16,
            _ => Self::Word,
        }
    }

    pub(crate) fn load(self) -> LoadWidth {
        match self {
            Self::U8 => LoadWidth::U8,
            Self::I8 => LoadWidth::I8,
            Self::U16 => LoadWidth::U16,
            Self::I16 => LoadWidth::I16,
            Self::Word => LoadWidth::Word,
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

impl Binary {
    /// The result for two numbers.
    pub fn apply(self, a: i32, b: i32) -> i32 {
        match (self.machine_operation(), self) {
            (Some(operation), _) => operation.apply(a as u32, b as u32) as i32,
            (None, Self::Eq) => (a == b).into(),
            (None, Self::Ne) => (a != b).into(),
            (None, Self::Le) => (a <= b).into(),
            (None, _) => (a as u32 <= b as u32).into(),
        }
    }

    /// The one instruction that does this, if there is one.
    pub(crate) fn machine_operation(self) -> Option<AluOp> {
        Some(match self {
            Self::Add => AluOp::Add,
            Self::Sub => AluOp::Sub,
            Self::Mul => AluOp::Mul,
            Self::MulHigh => AluOp::Mulh,
            Self::MulHighUnsigned => AluOp::Mulhu,
            Self::Div => AluOp::Div,
            Self::DivUnsigned => AluOp::Divu,
            Self::Rem => AluOp::Rem,
            Self::RemUnsigned => AluOp::Remu,
            Self::And => AluOp::And,
            Self::Or => AluOp::Or,
            Self::Xor => AluOp::Xor,
            Self::Shl => AluOp::Sll,
            Self::Shr => AluOp::Sra,
            Self::ShrUnsigned => AluOp::Srl,
            Self::Lt => AluOp::Slt,
            Self::LtUnsigned => AluOp::Sltu,
            Self::Eq | Self::Ne | Self::Le | Self::LeUnsigned => return None,
        })
    }

    pub(crate) fn commutes(self) -> bool {
        use Binary::*;
        matches!(
            self,
            Add | Mul | MulHigh | MulHighUnsigned | And | Or | Xor | Eq | Ne
        )
    }

    pub(crate) fn compares(self) -> bool {
        use Binary::*;
        matches!(self, Eq | Ne | Lt | LtUnsigned | Le | LeUnsigned)
    }

    /// The comparison that holds of `(b, a)` just when this one does not hold of `(a, b)`.
    pub(crate) fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Le,
            Self::Le => Self::Lt,
            Self::LtUnsigned => Self::LeUnsigned,
            Self::LeUnsigned => Self::LtUnsigned,
            _ => return None,
        })
    }
}

/// Lists an operation's operands once, for both kinds of borrow.
macro_rules! visit_operands {
    ($operation:expr, $visit:expr) => {
        match $operation {
            Operation::Constant(_)
            | Operation::Undefined
            | Operation::ObjectAddress(_)
            | Operation::SlotAddress(_)
            | Operation::EndFrame => {}
            Operation::Extend(_, value)
            | Operation::AtMost(value, _)
            | Operation::Offset(value, _)
            | Operation::Load(_, value)
            | Operation::Log(value)
            | Operation::Exit(value) => $visit(value),
            Operation::Binary(_, first, second)
            | Operation::Element {
                base: first,
                index: second,
                ..
            }
            | Operation::Store {
                address: first,
                value: second,
                ..
            } => {
                $visit(first);
                $visit(second);
            }
            Operation::Copy {
                to,
                from: source,
                extent: Extent { bytes, .. },
            }
            | Operation::Fill {
                to,
                byte: source,
                extent: Extent { bytes, .. },
            } => {
                $visit(to);
                $visit(source);
                $visit(bytes);
            }
            Operation::Call(_, arguments) => {
                for argument in arguments {
                    $visit(argument);
                }
            }
        }
    };
}

impl Operation {
    /// Visits every value that the operation reads.
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        let mut visit = |value: &Value| visit(*value);
        visit_operands!(self, visit);
    }

    /// Visits every value that the operation reads, to change.
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit);
    }

    /// Whether its result is the same wherever in the function it stands.
    pub(crate) fn is_literal(&self) -> bool {
        matches!(
            self,
            Self::Constant(_) | Self::Undefined | Self::ObjectAddress(_) | Self::SlotAddress(_)
        )
    }

    /// Whether its result depends on its operands alone, so that it may be moved or shared.
    /// A promise is not pure: it holds only where it stands.
    pub(crate) fn is_pure(&self) -> bool {
        self.is_literal()
            || matches!(
                self,
                Self::Binary(..) | Self::Extend(..) | Self::Offset(..) | Self::Element { .. }
            )
    }

    /// Whether it matters even if nothing uses its results.
    pub(crate) fn has_effect(&self) -> bool {
        !self.is_pure() && !matches!(self, Self::Load(..) | Self::AtMost(..))
    }
}

impl Instruction {
    /// An instruction with one result.
    pub(crate) fn defining(result: Value, operation: Operation, location: Location) -> Self {
        Self {
            operation,
            results: vec![result],
            location,
        }
    }

    /// An instruction with no result.
    pub(crate) fn effect(operation: Operation, location: Location) -> Self {
        Self {
            operation,
            results: Vec::new(),
            location,
        }
    }
}

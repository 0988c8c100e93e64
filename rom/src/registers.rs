//! What is known about the registers at a point in a routine, whatever path led there. The budget
//! checker and the unwinding tables both follow code with it.

use crate::Call;
use crate::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use std::ops::{BitOr, Index};

/// What is known about one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Unknown,
    Constant(u32),
    /// What `sp` held when the routine began, plus this.
    Stack(i32),
    /// What `ra` held when the routine began.
    ReturnAddress,
    /// One of `first + (i << shift)` for `i` below `count`, with wrapping.
    OneOf {
        first: u32,
        shift: u8,
        count: u32,
    },
    /// One of the `count` words that were in memory from `table` on.
    Entry {
        table: u32,
        count: u32,
    },
}

impl Value {
    fn below(count: u32) -> Self {
        Self::OneOf {
            first: 0,
            shift: 0,
            count,
        }
    }

    fn apply(op: AluOp, left: Self, right: Self) -> Self {
        match (op, left, right) {
            (_, Self::Constant(a), Self::Constant(b)) => Self::Constant(op.apply(a, b)),
            (AluOp::Add, value, Self::Constant(b)) | (AluOp::Add, Self::Constant(b), value) => {
                value.plus(b)
            }
            (AluOp::Sub, value, Self::Constant(b)) => value.plus(b.wrapping_neg()),
            (AluOp::And, _, Self::Constant(mask)) | (AluOp::And, Self::Constant(mask), _) => {
                mask.checked_add(1).map_or(Self::Unknown, Self::below)
            }
            (
                AluOp::Sll,
                Self::OneOf {
                    first,
                    shift: 0,
                    count,
                },
                Self::Constant(by @ 0..32),
            ) => Self::OneOf {
                first: first << by,
                shift: by as u8,
                count,
            },
            _ => Self::Unknown,
        }
    }

    fn plus(self, amount: u32) -> Self {
        match self {
            _ if amount == 0 => self,
            Self::Constant(value) => Self::Constant(value.wrapping_add(amount)),
            Self::Stack(offset) => Self::Stack(offset.wrapping_add_unsigned(amount)),
            Self::OneOf {
                first,
                shift,
                count,
            } => Self::OneOf {
                first: first.wrapping_add(amount),
                shift,
                count,
            },
            Self::Unknown | Self::ReturnAddress | Self::Entry { .. } => Self::Unknown,
        }
    }
}

/// Some of the registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RegisterSet(u32);

impl RegisterSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    /// The register that an instruction changes, if any.
    pub fn changed_by(instruction: Instruction) -> Self {
        Self(
            instruction
                .destination()
                .map_or(0, |register| 1 << register.number()),
        )
    }

    fn holds(self, register: Reg) -> bool {
        self.0 & 1 << register.number() != 0
    }
}

impl BitOr for RegisterSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What is known about all the registers, and where the return address has been put.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Registers {
    values: [Value; Reg::COUNT],
    saved_return: Option<i32>,
}

impl Registers {
    pub fn at_entry() -> Self {
        let mut values = [Value::Unknown; Reg::COUNT];
        values[Reg::ZERO.index()] = Value::Constant(0);
        values[Reg::SP.index()] = Value::Stack(0);
        values[Reg::RA.index()] = Value::ReturnAddress;
        Self {
            values,
            saved_return: None,
        }
    }

    /// The bytes that the routine has taken from the stack.
    pub fn stack_depth(&self) -> Option<u32> {
        match self[Reg::SP] {
            Value::Stack(offset @ ..=0) => Some(offset.unsigned_abs()),
            _ => None,
        }
    }

    /// The stack word that holds the return address, as an offset from the caller's `sp`.
    pub fn saved_return(&self) -> Option<i32> {
        self.saved_return
    }

    /// What `ecall` would ask for here.
    pub fn console_call(&self) -> Option<Call> {
        match self[Call::NUMBER_REGISTER] {
            Value::Constant(number) => Call::from_number(number),
            _ => None,
        }
    }

    pub fn set(&mut self, register: Reg, value: Value) {
        if register != Reg::ZERO {
            self.values[register.index()] = value;
        }
        // A word that has been given back to the stack is any callee's to overwrite.
        if register == Reg::SP {
            self.saved_return = self.saved_return.filter(|&slot| self.owns(slot));
        }
    }

    fn owns(&self, slot: i32) -> bool {
        matches!(self[Reg::SP], Value::Stack(top) if (top..0).contains(&slot))
    }

    /// Follows an instruction's effect on the registers.
    pub fn apply(&mut self, address: u32, instruction: Instruction) {
        let value = match instruction {
            Instruction::Lui { value, .. } => Value::Constant(value),
            Instruction::Auipc { value, .. } => Value::Constant(address.wrapping_add(value)),
            Instruction::OpImm { op, rs1, imm, .. } => {
                Value::apply(op, self[rs1], Value::Constant(imm as u32))
            }
            Instruction::Op { op, rs1, rs2, .. } => Value::apply(op, self[rs1], self[rs2]),
            Instruction::Load {
                width: LoadWidth::Word,
                rs1,
                offset,
                ..
            } => match self[rs1].plus(offset as u32) {
                Value::Stack(slot) if self.saved_return == Some(slot) => Value::ReturnAddress,
                Value::Constant(table) => Value::Entry { table, count: 1 },
                Value::OneOf {
                    first: table,
                    shift: 2,
                    count,
                } => Value::Entry { table, count },
                _ => Value::Unknown,
            },
            Instruction::Store {
                width,
                rs1,
                rs2,
                offset,
            } => {
                if let Value::Stack(slot) = self[rs1].plus(offset as u32) {
                    self.store_on_stack(slot, width, self[rs2]);
                }
                return;
            }
            _ => Value::Unknown,
        };
        if let Some(destination) = instruction.destination() {
            self.set(destination, value);
        }
    }

    fn store_on_stack(&mut self, slot: i32, width: StoreWidth, value: Value) {
        if value == Value::ReturnAddress && width == StoreWidth::Word && self.owns(slot) {
            self.saved_return = Some(slot);
        } else if self.saved_return.is_some_and(|saved| {
            slot < saved + 4 && saved < slot.saturating_add_unsigned(width.bytes())
        }) {
            self.saved_return = None;
        }
    }

    /// Forgets what a callee or a loop can change. Both are checked to leave `sp` as it was.
    pub fn forget(&mut self, changes: RegisterSet) {
        if changes == RegisterSet::NONE {
            return;
        }
        for register in
            Reg::all().filter(|&register| register != Reg::SP && changes.holds(register))
        {
            self.set(register, Value::Unknown);
        }
    }

    /// What is known where a comparison has held, or `None` if it cannot hold.
    pub fn given(&self, condition: Condition, left: Reg, right: Reg) -> Option<Self> {
        let limited = match (condition, self[left], self[right]) {
            (_, Value::Constant(a), Value::Constant(b)) => {
                return condition.holds(a, b).then(|| self.clone());
            }
            (Condition::Eq | Condition::Ne, Value::Stack(a), Value::Stack(b)) => {
                return condition.holds(a as u32, b as u32).then(|| self.clone());
            }
            (Condition::Ltu, _, Value::Constant(limit @ 1..)) => Some((left, limit)),
            (Condition::Geu, Value::Constant(most), _) => most.checked_add(1).map(|n| (right, n)),
            _ => None,
        };
        let mut known = self.clone();
        if let Some((register, limit)) = limited {
            match self[register] {
                Value::Stack(_) | Value::ReturnAddress => {}
                Value::OneOf {
                    first: 0,
                    shift: 0,
                    count,
                } => known.set(register, Value::below(count.min(limit))),
                _ => known.set(register, Value::below(limit)),
            }
        }
        Some(known)
    }

    /// Keeps only what another path to the same place also knows.
    pub fn meet(&mut self, other: &Self) {
        for (mine, theirs) in self.values.iter_mut().zip(other.values) {
            if *mine != theirs {
                *mine = Value::Unknown;
            }
        }
        self.saved_return = self
            .saved_return
            .filter(|_| self.saved_return == other.saved_return);
    }
}

impl Index<Reg> for Registers {
    type Output = Value;

    fn index(&self, register: Reg) -> &Value {
        &self.values[register.index()]
    }
}

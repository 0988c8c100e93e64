//! What is known about the registers at a point in a routine, whatever path led there. The budget
//! checker and the unwinding tables both follow code with it.

use crate::Call;
use crate::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use std::num::NonZeroI32;
use std::ops::{BitOr, Index};

/// What is known about one register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    #[default]
    Unknown,
    Constant(u32),
    /// What `sp` held when the routine began, plus this.
    Stack(i32),
    /// What this register held when the routine began. It is one of those that routines save.
    Incoming(Reg),
    /// One of `first + (i << shift)` for `i` below `count`, with wrapping.
    OneOf {
        first: u32,
        shift: u8,
        count: u32,
    },
    /// One of the `count` words that were in memory from `table` on, plus `offset`.
    Entry {
        table: u32,
        count: u16,
        offset: u32,
    },
}

/// The registers that C's routines put back as they found them.
#[rustfmt::skip]
const SAVED: [Reg; 13] = [
    Reg::RA, Reg::S0, Reg::S1, Reg::S2, Reg::S3, Reg::S4, Reg::S5,
    Reg::S6, Reg::S7, Reg::S8, Reg::S9, Reg::S10, Reg::S11,
];

impl Value {
    pub const RETURN_ADDRESS: Self = Self::Incoming(Reg::RA);

    fn entry(table: u32, count: u32) -> Self {
        count.try_into().map_or(Self::Unknown, |count| Self::Entry {
            table,
            count,
            offset: 0,
        })
    }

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
            Self::Entry {
                table,
                count,
                offset,
            } => Self::Entry {
                table,
                count,
                offset: offset.wrapping_add(amount),
            },
            Self::Unknown | Self::Incoming(_) => Self::Unknown,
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

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Reg> {
        Reg::all().filter(move |register| self.0 & 1 << register.number() != 0)
    }
}

impl BitOr for RegisterSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What is known about all the registers, and where those that are saved have been put.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Registers {
    values: [Value; Reg::COUNT],
    /// For each of [`SAVED`], the stack word that holds what it came with.
    saved_at: [Option<NonZeroI32>; SAVED.len()],
}

impl Registers {
    pub fn at_entry() -> Self {
        let mut values = [Value::Unknown; Reg::COUNT];
        values[Reg::ZERO.index()] = Value::Constant(0);
        values[Reg::SP.index()] = Value::Stack(0);
        for register in SAVED {
            values[register.index()] = Value::Incoming(register);
        }
        Self {
            values,
            saved_at: [None; SAVED.len()],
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
        self.saved_at[0].map(NonZeroI32::get)
    }

    /// The registers that may not hold what they came with.
    pub fn unrestored(&self) -> RegisterSet {
        let restored = SAVED
            .into_iter()
            .filter(|&it| self[it] == Value::Incoming(it));
        RegisterSet(restored.fold(u32::MAX, |rest, it| rest & !(1 << it.number())))
    }

    /// Where on the stack an instruction makes a pointer to, if it does. A frame pointer to the very
    /// top is not counted, as it is followed like `sp`.
    pub fn stack_pointer_made(&self, instruction: Instruction) -> Option<i32> {
        let on_stack = |value| match value {
            Value::Stack(offset) => Some(offset),
            _ => None,
        };
        let (op, rd, left, right) = match instruction {
            Instruction::OpImm { op, rd, rs1, imm } => {
                (op, rd, self[rs1], Value::Constant(imm as u32))
            }
            Instruction::Op { op, rd, rs1, rs2 } => (op, rd, self[rs1], self[rs2]),
            Instruction::Store { rs2, .. } => return on_stack(self[rs2]),
            _ => return None,
        };
        let source = on_stack(left).or(on_stack(right))?;
        match (rd, Value::apply(op, left, right)) {
            (Reg::SP, _) | (Reg::S0, Value::Stack(0)) => None,
            (_, result) => Some(on_stack(result).unwrap_or(source)),
        }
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
            self.saved_at = self
                .saved_at
                .map(|at| at.filter(|slot| self.owns(slot.get())));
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
                Value::Stack(slot @ ..0) => {
                    let mut places = self.saved_at.iter();
                    let saved = places.position(|&at| at == NonZeroI32::new(slot));
                    saved.map_or(Value::Unknown, |index| Value::Incoming(SAVED[index]))
                }
                Value::Constant(table) => Value::entry(table, 1),
                Value::OneOf {
                    first: table,
                    shift: 2,
                    count,
                } => Value::entry(table, count),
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
        let is_kept = width == StoreWidth::Word && self.owns(slot);
        let end = slot.saturating_add_unsigned(width.bytes());
        for (register, place) in SAVED.into_iter().zip(&mut self.saved_at) {
            place.take_if(|saved| slot < saved.get() + 4 && saved.get() < end);
            if is_kept && value == Value::Incoming(register) {
                *place = NonZeroI32::new(slot);
            }
        }
    }

    /// Forgets what a callee or a loop can change. Both are checked to leave `sp` as it was.
    pub fn forget(&mut self, changes: RegisterSet) {
        if changes == RegisterSet::NONE {
            return;
        }
        for register in changes.iter().filter(|&register| register != Reg::SP) {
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
                Value::Stack(_) | Value::Incoming(_) => {}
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
        for (mine, theirs) in self.saved_at.iter_mut().zip(other.saved_at) {
            mine.take_if(|at| Some(*at) != theirs);
        }
    }
}

impl Index<Reg> for Registers {
    type Output = Value;

    fn index(&self, register: Reg) -> &Value {
        &self.values[register.index()]
    }
}

//! The RV32IM instruction set.

mod encoding;
mod operation;
mod register;
mod text;

pub use operation::{AluOp, Condition, LoadWidth, StoreWidth};
pub use register::Reg;

/// The size of every instruction, in bytes.
pub const INSTRUCTION_BYTES: u32 = 4;

/// One instruction. `rd` is written, `rs1` and `rs2` are read, and offsets are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields have the RISC-V manual's names")]
pub enum Instruction {
    /// `rd = value`, whose low 12 bits are zero.
    Lui { rd: Reg, value: u32 },
    /// `rd = pc + value`, whose low 12 bits are zero.
    Auipc { rd: Reg, value: u32 },
    /// Jumps to `pc + offset`, and leaves `pc + 4` in `rd`.
    Jal { rd: Reg, offset: i32 },
    /// Jumps to `(rs1 + offset) & !1`, and leaves `pc + 4` in `rd`.
    Jalr { rd: Reg, rs1: Reg, offset: i32 },
    /// Jumps to `pc + offset` if the condition holds.
    Branch {
        condition: Condition,
        rs1: Reg,
        rs2: Reg,
        offset: i32,
    },
    /// Reads `rd` from `rs1 + offset`.
    Load {
        width: LoadWidth,
        rd: Reg,
        rs1: Reg,
        offset: i32,
    },
    /// Writes `rs2` to `rs1 + offset`.
    Store {
        width: StoreWidth,
        rs1: Reg,
        rs2: Reg,
        offset: i32,
    },
    /// `rd = op(rs1, imm)`, for an operation that [has such a form](AluOp::takes_immediate).
    OpImm {
        op: AluOp,
        rd: Reg,
        rs1: Reg,
        imm: i32,
    },
    /// `rd = op(rs1, rs2)`.
    Op {
        op: AluOp,
        rd: Reg,
        rs1: Reg,
        rs2: Reg,
    },
    /// Does nothing: the console has one core.
    Fence,
    /// A [console call](crate::Call).
    Ecall,
    /// A fault. C compilers use it as their trap.
    Ebreak,
}

impl Instruction {
    /// Returns from a routine.
    pub const RET: Self = Self::Jalr {
        rd: Reg::ZERO,
        rs1: Reg::RA,
        offset: 0,
    };

    /// `rd = rs1 + imm`, which is also how to move a register or load a small number.
    pub const fn addi(rd: Reg, rs1: Reg, imm: i32) -> Self {
        Self::OpImm {
            op: AluOp::Add,
            rd,
            rs1,
            imm,
        }
    }

    /// The one or two instructions that put a number in a register.
    pub fn load_immediate(rd: Reg, value: u32) -> impl Iterator<Item = Self> {
        let (high, low) = split_immediate(value);
        let base = if high == 0 { Reg::ZERO } else { rd };
        let upper = (high != 0).then_some(Self::Lui { rd, value: high });
        let lower = (high == 0 || low != 0).then_some(Self::addi(rd, base, low));
        upper.into_iter().chain(lower)
    }

    /// The register that the instruction changes.
    pub fn destination(self) -> Option<Reg> {
        match self {
            Self::Lui { rd, .. }
            | Self::Auipc { rd, .. }
            | Self::Jal { rd, .. }
            | Self::Jalr { rd, .. }
            | Self::Load { rd, .. }
            | Self::OpImm { rd, .. }
            | Self::Op { rd, .. } => (rd != Reg::ZERO).then_some(rd),
            Self::Branch { .. } | Self::Store { .. } | Self::Fence | Self::Ecall | Self::Ebreak => {
                None
            }
        }
    }
}

/// Splits a number into a part for `lui` and a 12-bit immediate to add to it.
pub const fn split_immediate(value: u32) -> (u32, i32) {
    let low = (value as i32) << 20 >> 20;
    (value.wrapping_sub(low as u32), low)
}

/// Whether a number fits the 12-bit immediate of an operation, load, store or `jalr`.
pub const fn fits_immediate(value: i32) -> bool {
    fits_signed(value, 12)
}

/// Whether a branch reaches this far.
pub const fn fits_branch(offset: i32) -> bool {
    fits_signed(offset, 13) && offset % 2 == 0
}

/// Whether `jal` reaches this far.
pub const fn fits_jump(offset: i32) -> bool {
    fits_signed(offset, 21) && offset % 2 == 0
}

const fn fits_signed(value: i32, bits: u32) -> bool {
    value << (32 - bits) >> (32 - bits) == value
}

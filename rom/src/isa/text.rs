//! Instructions as assembly that GNU `as` accepts.

use super::{AluOp, Instruction, LoadWidth, Reg, StoreWidth};
use std::fmt;

/// The variants of operations and conditions are named after their mnemonics.
fn mnemonic(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::RET => "ret".into(),
            Self::Lui { rd, value } => format!("lui {rd}, {:#x}", value >> 12),
            Self::Auipc { rd, value } => format!("auipc {rd}, {:#x}", value >> 12),
            Self::Jal {
                rd: Reg::ZERO,
                offset,
            } => format!("j .{offset:+}"),
            Self::Jal { rd, offset } => format!("jal {rd}, .{offset:+}"),
            Self::Jalr { rd, rs1, offset } => format!("jalr {rd}, {offset}({rs1})"),
            Self::Branch {
                condition,
                rs1,
                rs2,
                offset,
            } => format!("b{} {rs1}, {rs2}, .{offset:+}", mnemonic(condition)),
            Self::Load {
                width,
                rd,
                rs1,
                offset,
            } => {
                let name = match width {
                    LoadWidth::I8 => "lb",
                    LoadWidth::I16 => "lh",
                    LoadWidth::Word => "lw",
                    LoadWidth::U8 => "lbu",
                    LoadWidth::U16 => "lhu",
                };
                format!("{name} {rd}, {offset}({rs1})")
            }
            Self::Store {
                width,
                rs1,
                rs2,
                offset,
            } => {
                let name = match width {
                    StoreWidth::Byte => "sb",
                    StoreWidth::Half => "sh",
                    StoreWidth::Word => "sw",
                };
                format!("{name} {rs2}, {offset}({rs1})")
            }
            Self::OpImm { op, rd, rs1, imm } => match (op, rs1, imm) {
                (AluOp::Add, Reg::ZERO, _) => format!("li {rd}, {imm}"),
                (AluOp::Add, _, 0) => format!("mv {rd}, {rs1}"),
                (AluOp::Sltu, ..) => format!("sltiu {rd}, {rs1}, {imm}"),
                _ => format!("{}i {rd}, {rs1}, {imm}", mnemonic(op)),
            },
            Self::Op { op, rd, rs1, rs2 } => format!("{} {rd}, {rs1}, {rs2}", mnemonic(op)),
            Self::Fence | Self::Ecall | Self::Ebreak => mnemonic(self),
        })
    }
}

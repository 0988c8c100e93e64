//! Instructions to and from their 32 bits.

use super::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use super::{fits_branch, fits_immediate, fits_jump};

const LOAD: u32 = 0x03;
const MISC_MEM: u32 = 0x0f;
const OP_IMM: u32 = 0x13;
const AUIPC: u32 = 0x17;
const STORE: u32 = 0x23;
const OP: u32 = 0x33;
const LUI: u32 = 0x37;
const BRANCH: u32 = 0x63;
const JALR: u32 = 0x67;
const JAL: u32 = 0x6f;

const ECALL: u32 = 0x0000_0073;
const EBREAK: u32 = 0x0010_0073;
const FULL_FENCE: u32 = 0x0ff0_0000 | MISC_MEM;
const UPPER_BITS: u32 = 0xffff_f000;

/// Where an immediate's bits go: each piece's lowest bit, its width, and its place in the word.
/// The last piece holds the sign.
struct Layout(&'static [(u32, u32, u32)]);

const I_TYPE: Layout = Layout(&[(0, 12, 20)]);
const S_TYPE: Layout = Layout(&[(0, 5, 7), (5, 7, 25)]);
const B_TYPE: Layout = Layout(&[(1, 4, 8), (5, 6, 25), (11, 1, 7), (12, 1, 31)]);
const J_TYPE: Layout = Layout(&[(1, 10, 21), (11, 1, 20), (12, 8, 12), (20, 1, 31)]);

impl Layout {
    fn scatter(&self, value: i32) -> u32 {
        let piece = |&(low, width, place): &_| field(value as u32, low, width) << place;
        self.0.iter().map(piece).sum()
    }

    fn gather(&self, word: u32) -> i32 {
        let piece = |&(low, width, place): &_| field(word, place, width) << low;
        let (low, width, _) = self.0[self.0.len() - 1];
        let spare = 32 - low - width;
        (self.0.iter().map(piece).sum::<u32>() << spare) as i32 >> spare
    }
}

fn field(word: u32, low: u32, width: u32) -> u32 {
    (word >> low) & ((1 << width) - 1)
}

/// An operation's `funct3` and `funct7`.
fn alu_functs(op: AluOp) -> (u32, u32) {
    match op {
        AluOp::Add => (0, 0),
        AluOp::Sub => (0, 0x20),
        AluOp::Sll => (1, 0),
        AluOp::Slt => (2, 0),
        AluOp::Sltu => (3, 0),
        AluOp::Xor => (4, 0),
        AluOp::Srl => (5, 0),
        AluOp::Sra => (5, 0x20),
        AluOp::Or => (6, 0),
        AluOp::And => (7, 0),
        AluOp::Mul => (0, 1),
        AluOp::Mulh => (1, 1),
        AluOp::Mulhsu => (2, 1),
        AluOp::Mulhu => (3, 1),
        AluOp::Div => (4, 1),
        AluOp::Divu => (5, 1),
        AluOp::Rem => (6, 1),
        AluOp::Remu => (7, 1),
    }
}

fn branch_funct(condition: Condition) -> u32 {
    match condition {
        Condition::Eq => 0,
        Condition::Ne => 1,
        Condition::Lt => 4,
        Condition::Ge => 5,
        Condition::Ltu => 6,
        Condition::Geu => 7,
    }
}

fn load_funct(width: LoadWidth) -> u32 {
    match width {
        LoadWidth::I8 => 0,
        LoadWidth::I16 => 1,
        LoadWidth::Word => 2,
        LoadWidth::U8 => 4,
        LoadWidth::U16 => 5,
    }
}

fn store_funct(width: StoreWidth) -> u32 {
    width.bytes().ilog2()
}

/// The member of `all` that has this code.
fn with_code<T: Copy, C: PartialEq>(all: &[T], code_of: fn(T) -> C, code: C) -> Option<T> {
    all.iter().copied().find(|&each| code_of(each) == code)
}

fn assemble(opcode: u32, funct3: u32, [rd, rs1, rs2]: [Reg; 3], rest: u32) -> u32 {
    let bits = |register: Reg| u32::from(register.number());
    opcode | bits(rd) << 7 | funct3 << 12 | bits(rs1) << 15 | bits(rs2) << 20 | rest
}

impl Instruction {
    /// Whether its immediate fits its encoding.
    pub fn is_encodable(self) -> bool {
        match self {
            Self::Lui { value, .. } | Self::Auipc { value, .. } => value & !UPPER_BITS == 0,
            Self::Jal { offset, .. } => fits_jump(offset),
            Self::Branch { offset, .. } => fits_branch(offset),
            Self::Jalr { offset, .. } | Self::Load { offset, .. } | Self::Store { offset, .. } => {
                fits_immediate(offset)
            }
            Self::OpImm { op, imm, .. } => op.takes_immediate(imm),
            Self::Op { .. } | Self::Fence | Self::Ecall | Self::Ebreak => true,
        }
    }

    /// Its 32 bits.
    ///
    /// # Panics
    /// If it is not [encodable](Self::is_encodable), which is a bug in whatever made it.
    pub fn encode(self) -> u32 {
        const NONE: Reg = Reg::ZERO;
        assert!(self.is_encodable(), "{self:?} has no encoding");
        match self {
            Self::Lui { rd, value } => assemble(LUI, 0, [rd, NONE, NONE], value),
            Self::Auipc { rd, value } => assemble(AUIPC, 0, [rd, NONE, NONE], value),
            Self::Jal { rd, offset } => assemble(JAL, 0, [rd, NONE, NONE], J_TYPE.scatter(offset)),
            Self::Jalr { rd, rs1, offset } => {
                assemble(JALR, 0, [rd, rs1, NONE], I_TYPE.scatter(offset))
            }
            Self::Branch {
                condition,
                rs1,
                rs2,
                offset,
            } => {
                let funct3 = branch_funct(condition);
                assemble(BRANCH, funct3, [NONE, rs1, rs2], B_TYPE.scatter(offset))
            }
            Self::Load {
                width,
                rd,
                rs1,
                offset,
            } => {
                let funct3 = load_funct(width);
                assemble(LOAD, funct3, [rd, rs1, NONE], I_TYPE.scatter(offset))
            }
            Self::Store {
                width,
                rs1,
                rs2,
                offset,
            } => {
                let funct3 = store_funct(width);
                assemble(STORE, funct3, [NONE, rs1, rs2], S_TYPE.scatter(offset))
            }
            Self::OpImm { op, rd, rs1, imm } => {
                let (funct3, funct7) = alu_functs(op);
                let rest = funct7 << 25 | I_TYPE.scatter(imm);
                assemble(OP_IMM, funct3, [rd, rs1, NONE], rest)
            }
            Self::Op { op, rd, rs1, rs2 } => {
                let (funct3, funct7) = alu_functs(op);
                assemble(OP, funct3, [rd, rs1, rs2], funct7 << 25)
            }
            Self::Fence => FULL_FENCE,
            Self::Ecall => ECALL,
            Self::Ebreak => EBREAK,
        }
    }

    /// The instruction with these bits, if RV32IM has one.
    #[inline]
    pub fn decode(word: u32) -> Option<Self> {
        let [rd, rs1, rs2] = [7, 15, 20].map(|low| Reg::new(field(word, low, 5) as u8));
        let (funct3, funct7) = (field(word, 12, 3), field(word, 25, 7));
        let value = word & UPPER_BITS;
        Some(match field(word, 0, 7) {
            LUI => Self::Lui { rd, value },
            AUIPC => Self::Auipc { rd, value },
            JAL => Self::Jal {
                rd,
                offset: J_TYPE.gather(word),
            },
            JALR if funct3 == 0 => Self::Jalr {
                rd,
                rs1,
                offset: I_TYPE.gather(word),
            },
            BRANCH => Self::Branch {
                condition: with_code(&Condition::ALL, branch_funct, funct3)?,
                rs1,
                rs2,
                offset: B_TYPE.gather(word),
            },
            LOAD => Self::Load {
                width: with_code(&LoadWidth::ALL, load_funct, funct3)?,
                rd,
                rs1,
                offset: I_TYPE.gather(word),
            },
            STORE => Self::Store {
                width: with_code(&StoreWidth::ALL, store_funct, funct3)?,
                rs1,
                rs2,
                offset: S_TYPE.gather(word),
            },
            OP_IMM => {
                let mut op = with_code(&AluOp::ALL, alu_functs, (funct3, 0))?;
                let mut imm = I_TYPE.gather(word);
                if op.shifts() {
                    op = with_code(&AluOp::ALL, alu_functs, (funct3, funct7))
                        .filter(|op| op.shifts())?;
                    imm = rs2.number().into();
                }
                Self::OpImm { op, rd, rs1, imm }
            }
            OP => Self::Op {
                op: with_code(&AluOp::ALL, alu_functs, (funct3, funct7))?,
                rd,
                rs1,
                rs2,
            },
            MISC_MEM if funct3 == 0 => Self::Fence,
            _ if word == ECALL => Self::Ecall,
            _ if word == EBREAK => Self::Ebreak,
            _ => return None,
        })
    }
}

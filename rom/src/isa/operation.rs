//! The machine's arithmetic, shared by the console and the optimiser.

/// An operation on two words. None faults, and shifts use five bits of their amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the instruction of that name")]
pub enum AluOp {
    Add,
    Sub,
    Sll,
    Slt,
    Sltu,
    Xor,
    Srl,
    Sra,
    Or,
    And,
    Mul,
    Mulh,
    Mulhsu,
    Mulhu,
    Div,
    Divu,
    Rem,
    Remu,
}

impl AluOp {
    /// Every operation.
    pub const ALL: [Self; 18] = {
        use AluOp::*;
        [
            Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And, Mul, Mulh, Mulhsu, Mulhu, Div, Divu,
            Rem, Remu,
        ]
    };

    /// The result. Division by zero gives all ones, and its remainder is the dividend.
    #[inline(always)]
    pub const fn apply(self, a: u32, b: u32) -> u32 {
        let (signed_a, signed_b) = (a as i32, b as i32);
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Sll => a.wrapping_shl(b),
            Self::Slt => (signed_a < signed_b) as u32,
            Self::Sltu => (a < b) as u32,
            Self::Xor => a ^ b,
            Self::Srl => a.wrapping_shr(b),
            Self::Sra => signed_a.wrapping_shr(b) as u32,
            Self::Or => a | b,
            Self::And => a & b,
            Self::Mul => a.wrapping_mul(b),
            Self::Mulh => ((signed_a as i64 * signed_b as i64) >> 32) as u32,
            Self::Mulhsu => ((signed_a as i64 * b as i64) >> 32) as u32,
            Self::Mulhu => ((a as u64 * b as u64) >> 32) as u32,
            Self::Div | Self::Divu if b == 0 => u32::MAX,
            Self::Rem | Self::Remu if b == 0 => a,
            Self::Div => signed_a.wrapping_div(signed_b) as u32,
            Self::Divu => a / b,
            Self::Rem => signed_a.wrapping_rem(signed_b) as u32,
            Self::Remu => a % b,
        }
    }

    /// Whether it is a divide or remainder.
    pub const fn divides(self) -> bool {
        matches!(self, Self::Div | Self::Divu | Self::Rem | Self::Remu)
    }

    /// Whether it is a shift.
    pub const fn shifts(self) -> bool {
        matches!(self, Self::Sll | Self::Srl | Self::Sra)
    }

    /// Whether it has a form with an immediate, and this number fits there.
    pub const fn takes_immediate(self, imm: i32) -> bool {
        match self {
            Self::Add | Self::Slt | Self::Sltu | Self::Xor | Self::Or | Self::And => {
                super::fits_immediate(imm)
            }
            _ => self.shifts() && 0 <= imm && imm < 32,
        }
    }
}

/// What a branch tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the branch of that name")]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Ltu,
    Geu,
}

impl Condition {
    /// Every condition.
    pub const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Lt, Self::Ge, Self::Ltu, Self::Geu];

    /// Whether the branch is taken.
    #[inline(always)]
    pub const fn holds(self, a: u32, b: u32) -> bool {
        match self {
            Self::Eq => a == b,
            Self::Ne => a != b,
            Self::Lt => (a as i32) < b as i32,
            Self::Ge => a as i32 >= b as i32,
            Self::Ltu => a < b,
            Self::Geu => a >= b,
        }
    }

    /// The condition that holds just when this one does not.
    #[must_use]
    pub const fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Ge => Self::Lt,
            Self::Ltu => Self::Geu,
            Self::Geu => Self::Ltu,
        }
    }
}

/// What a load reads, and so how it is extended to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoadWidth {
    /// `lb`.
    I8,
    /// `lh`.
    I16,
    /// `lw`.
    Word,
    /// `lbu`.
    U8,
    /// `lhu`.
    U16,
}

impl LoadWidth {
    /// Every width.
    pub const ALL: [Self; 5] = [Self::I8, Self::I16, Self::Word, Self::U8, Self::U16];

    /// The size in bytes, which is also the alignment.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::Word => 4,
        }
    }

    /// Extends the low bytes of a word as the load does.
    pub const fn extend(self, raw: u32) -> u32 {
        match self {
            Self::I8 => raw as i8 as u32,
            Self::I16 => raw as i16 as u32,
            Self::Word => raw,
            Self::U8 => raw as u8 as u32,
            Self::U16 => raw as u16 as u32,
        }
    }
}

/// What a store writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StoreWidth {
    /// `sb`.
    Byte,
    /// `sh`.
    Half,
    /// `sw`.
    Word,
}

impl StoreWidth {
    /// Every width.
    pub const ALL: [Self; 3] = [Self::Byte, Self::Half, Self::Word];

    /// The size in bytes, which is also the alignment.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Half => 2,
            Self::Word => 4,
        }
    }
}

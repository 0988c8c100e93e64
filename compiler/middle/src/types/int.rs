//! The integers that fit a word.

use vblank_codegen::ir::Width;

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub bytes: u32,
    pub signed: bool,
}

impl Int {
    pub const BYTE: Self = Self {
        bytes: 1,
        signed: false,
    };
    pub const WORD: Self = Self {
        bytes: 4,
        signed: false,
    };

    pub fn bits(self) -> u32 {
        self.bytes * 8
    }

    pub fn min(self) -> i64 {
        if self.signed {
            -(1 << (self.bits() - 1))
        } else {
            0
        }
    }

    pub fn max(self) -> i64 {
        self.min() + (1 << self.bits()) - 1
    }

    /// The number that a word of this type stands for.
    pub fn number(self, word: u32) -> i64 {
        if self.signed {
            (word as i32).into()
        } else {
            word.into()
        }
    }

    /// What becomes of a number that is made to fit.
    pub fn wrap(self, number: i128) -> i64 {
        (number - i128::from(self.min())).rem_euclid(1 << self.bits()) as i64 + self.min()
    }

    pub fn width(self) -> Width {
        match (self.bytes, self.signed) {
            (1, false) => Width::U8,
            (1, true) => Width::I8,
            (2, false) => Width::U16,
            (2, true) => Width::I16,
            _ => Width::Word,
        }
    }
}

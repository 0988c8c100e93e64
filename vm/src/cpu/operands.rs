//! The fields of a decoded instruction.

use vblank_rom::isa::Reg;
use vblank_rom::memory::ROM;

/// The register that takes what is written to `zero`.
const DISCARD: u8 = Reg::COUNT as u8;

/// What an operation works on. Each operation says what its immediate means.
#[derive(Clone, Copy, Default)]
pub(super) struct Operands {
    pub imm: u32,
    pub rd: u8,
    pub rs1: u8,
    pub rs2: u8,
}

impl Operands {
    pub fn new(rd: Reg, rs1: Reg, rs2: Reg, imm: u32) -> Self {
        Self {
            imm,
            rd: if rd == Reg::ZERO {
                DISCARD
            } else {
                rd.number()
            },
            rs1: rs1.number(),
            rs2: rs2.number(),
        }
    }

    /// A call needs its own address, which fits in the three register fields.
    pub fn call(site: u32, imm: u32) -> Self {
        let [rd, rs1, rs2, _] = (site - ROM.start).to_le_bytes();
        Self { imm, rd, rs1, rs2 }
    }

    #[inline(always)]
    pub fn call_site(self) -> u32 {
        const { assert!(ROM.size <= 1 << 24) };
        ROM.start + u32::from_le_bytes([self.rd, self.rs1, self.rs2, 0])
    }
}

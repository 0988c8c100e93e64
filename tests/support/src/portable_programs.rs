//! Random programs that always end, and that Linux can run too.

use crate::small_programs::{DATA, Program, program};
use fastrand::Rng;
use vblank_rom::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use vblank_rom::{RomImage, Segment};

/// The bytes at [`DATA`] that a program uses. It leaves its registers in the last 128.
pub const DATA_BYTES: u32 = 512;
/// Linux's `write`. On the console it is a fault, which is where the program stops.
pub const WRITE: u32 = 64;
const EXIT: u32 = 93;
const BASE: Reg = Reg::T6;
const COUNTER: Reg = Reg::T5;
const EDGES: [u32; 10] = [
    0,
    1,
    2,
    31,
    32,
    33,
    u32::MAX,
    1 << 31,
    (1 << 31) - 1,
    0xffff_0000,
];

fn value(rng: &mut Rng) -> u32 {
    if rng.bool() {
        rng.choice(EDGES).unwrap()
    } else {
        rng.u32(..)
    }
}

/// Any but `ra`, the base and the counter; often one of a few, so that neighbours depend.
fn scratch(rng: &mut Rng) -> Reg {
    let number = if rng.bool() {
        rng.u8(5..8)
    } else {
        rng.u8(1..30)
    };
    if number == 1 {
        Reg::ZERO
    } else {
        Reg::new(number)
    }
}

fn straight(rng: &mut Rng) -> Instruction {
    let (rd, rs1, rs2) = (scratch(rng), scratch(rng), scratch(rng));
    let op = rng.choice(AluOp::ALL).unwrap();
    let imm = if op.shifts() {
        rng.i32(0..32)
    } else {
        rng.i32(-2048..2048)
    };
    let (offset, upper) = (rng.i32(-256..128), value(rng) & !0xfff);
    match rng.u8(0..16) {
        0..=2 => {
            let width = rng.choice(LoadWidth::ALL).unwrap();
            let offset = offset & -(width.bytes() as i32);
            Instruction::Load {
                width,
                rd,
                rs1: BASE,
                offset,
            }
        }
        3..=5 => {
            let width = rng.choice(StoreWidth::ALL).unwrap();
            let offset = offset & -(width.bytes() as i32);
            Instruction::Store {
                width,
                rs1: BASE,
                rs2,
                offset,
            }
        }
        6 => Instruction::Lui { rd, value: upper },
        7 if rng.u8(0..8) == 0 => Instruction::Fence,
        7 => Instruction::Auipc { rd, value: upper },
        8..=12 if op.takes_immediate(imm) => Instruction::OpImm { op, rd, rs1, imm },
        _ => Instruction::Op { op, rd, rs1, rs2 },
    }
}

fn some_straight(mut code: Program, count: i32, rng: &mut Rng) -> Program {
    code.0.extend((0..count).map(|_| straight(rng)));
    code
}

fn piece(code: Program, routines: &[u32], rng: &mut Rng) -> Program {
    let count = rng.i32(0..5);
    let (rd, offset) = (scratch(rng), 4 + 4 * count);
    let own_address = Instruction::Auipc {
        rd: Reg::T0,
        value: 0,
    };
    let code = match rng.u8(0..10) {
        0..=3 => code.then(Instruction::Branch {
            condition: rng.choice(Condition::ALL).unwrap(),
            rs1: scratch(rng),
            rs2: scratch(rng),
            offset,
        }),
        4 => code.then(Instruction::Jal { rd, offset }),
        // The sum's low bit must be ignored.
        5 => code.then(own_address).then(Instruction::Jalr {
            rd,
            rs1: Reg::T0,
            offset: 4 + offset + rng.i32(0..2),
        }),
        6 => code.jump(Reg::RA, *rng.choice(routines).unwrap()),
        7 => {
            let (routine, offset) = (*rng.choice(routines).unwrap(), rng.i32(-2048..2048));
            let code = code.set(Reg::RA, routine.wrapping_add_signed(-offset));
            code.then(Instruction::Jalr {
                rd: Reg::RA,
                rs1: Reg::RA,
                offset,
            })
        }
        8 => {
            let width = rng.choice(LoadWidth::ALL).unwrap();
            let offset = rng.i32(-16..0) * width.bytes() as i32;
            code.then(own_address).then(Instruction::Load {
                width,
                rd,
                rs1: Reg::T0,
                offset,
            })
        }
        _ => code.set(rd, value(rng)),
    };
    some_straight(code, count, rng)
}

pub fn random_program(seed: u64) -> RomImage {
    let rng = &mut Rng::with_seed(seed);
    let (mut code, mut routines) = (program(), Vec::new());
    for _ in 0..4 {
        routines.push(code.here());
        code = some_straight(code, rng.i32(0..12), rng).then(Instruction::RET);
    }
    let entry = code.here();
    for register in Reg::all() {
        code = code.set(register, value(rng));
    }
    code = code.set(BASE, DATA + 256);
    for _ in 0..24 {
        code = code.repeat(COUNTER, rng.u32(1..12), |mut code| {
            for _ in 0..rng.u8(1..24) {
                code = piece(code, &routines, rng);
            }
            code
        });
        // Folds every register into memory, so that a wrong value is not just overwritten.
        for register in Reg::all().filter(|&register| register != COUNTER) {
            let slot = 128 + 4 * i32::from(register.number());
            code = code
                .load(COUNTER, BASE, slot)
                .op(AluOp::Add, COUNTER, COUNTER, register);
            code = code.store(COUNTER, BASE, slot);
        }
    }
    code = code
        .set(Reg::A0, 1)
        .set(Reg::A1, DATA)
        .set(Reg::A2, DATA_BYTES);
    code = code.set(Reg::A7, WRITE).then(Instruction::Ecall);
    code = code
        .set(Reg::A0, 0)
        .set(Reg::A7, EXIT)
        .then(Instruction::Ecall);
    let mut image = RomImage {
        entry,
        ..code.image()
    };
    let data: Vec<_> = (0..DATA_BYTES).map(|_| rng.u8(..)).collect();
    image.segments.push(Segment::data(DATA, data));
    image
}

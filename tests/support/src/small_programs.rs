//! Small programs, put together by hand.

use vblank_rom::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use vblank_rom::memory::{RAM, ROM};
use vblank_rom::{Call, Pad, Rom, RomImage};
use vblank_vm::{Console, Engine, Outcome, PowerOn};

pub const IDLE: [Pad; 4] = [Pad::NONE; 4];
/// Work RAM that is clear of the stack.
pub const DATA: u32 = RAM.start + 0x1_0000;

#[derive(Clone, Default)]
pub struct Program(pub Vec<Instruction>);

impl Program {
    pub fn here(&self) -> u32 {
        ROM.start + 4 * self.0.len() as u32
    }

    pub fn then(mut self, instruction: Instruction) -> Self {
        self.0.push(instruction);
        self
    }

    pub fn set(mut self, rd: Reg, value: u32) -> Self {
        self.0.extend(Instruction::load_immediate(rd, value));
        self
    }

    pub fn op(self, op: AluOp, rd: Reg, rs1: Reg, rs2: Reg) -> Self {
        self.then(Instruction::Op { op, rd, rs1, rs2 })
    }

    pub fn load(self, rd: Reg, rs1: Reg, offset: i32) -> Self {
        let width = LoadWidth::Word;
        self.then(Instruction::Load {
            width,
            rd,
            rs1,
            offset,
        })
    }

    pub fn store(self, rs2: Reg, rs1: Reg, offset: i32) -> Self {
        let width = StoreWidth::Word;
        self.then(Instruction::Store {
            width,
            rs1,
            rs2,
            offset,
        })
    }

    pub fn jump(self, rd: Reg, target: u32) -> Self {
        let offset = target.wrapping_sub(self.here()) as i32;
        self.then(Instruction::Jal { rd, offset })
    }

    /// Two cycles.
    pub fn call(self, call: Call) -> Self {
        self.set(Reg::A7, call.number()).then(Instruction::Ecall)
    }

    pub fn call_with(self, call: Call, [a0, a1, a2]: [u32; 3]) -> Self {
        self.set(Reg::A0, a0)
            .set(Reg::A1, a1)
            .set(Reg::A2, a2)
            .call(call)
    }

    /// Each trip costs the body and two cycles more.
    pub fn repeat(self, counter: Reg, trips: u32, body: impl FnOnce(Self) -> Self) -> Self {
        let program = self.set(counter, trips);
        let header = program.here();
        let program = body(program).then(Instruction::addi(counter, counter, -1));
        let offset = header.wrapping_sub(program.here()) as i32;
        program.then(Instruction::Branch {
            condition: Condition::Ne,
            rs1: counter,
            rs2: Reg::ZERO,
            offset,
        })
    }

    pub fn forever(self, body: impl FnOnce(Self) -> Self) -> Self {
        let header = self.here();
        body(self).jump(Reg::ZERO, header)
    }

    pub fn image(self) -> RomImage {
        RomImage::from_code("test", self.0)
    }

    pub fn boot(self) -> Console {
        boot(&self.image())
    }
}

pub fn program() -> Program {
    Program::default()
}

pub fn boot(image: &RomImage) -> Console {
    Console::new(&Rom::from_image(image).unwrap(), PowerOn::default())
}

/// A console that translates its code if it can, and one that interprets it.
pub fn on_each_processor(console: Console) -> [Console; 2] {
    let mut interpreting = console.clone();
    interpreting.set_engine(Engine {
        interprets: true,
        ..Engine::default()
    });
    [console, interpreting]
}

#[track_caller]
pub fn run_frame(console: &mut Console) {
    assert_eq!(console.run_frame(IDLE), Ok(Outcome::Frame));
}

pub fn word(console: &Console, address: u32) -> u32 {
    u32::from_le_bytes(console.peek(address, 4).unwrap().try_into().unwrap())
}

/// The seeds of a property test. `VBLANK_SOAK` multiplies their number.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let factor = std::env::var("VBLANK_SOAK").map_or(1, |text| text.parse().unwrap());
    0..count * factor
}

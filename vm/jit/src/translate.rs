//! Writes the code for a whole ROM.
//!
//! A block pays for all of its cycles as it begins. A computed jump may land anywhere, and pays for
//! the rest of the block that it lands in. A stop within a block is repaid by the same figure.

use crate::arithmetic::{self, Right};
use crate::frame::{self, FUEL, Homes, MEMORY, copy, in_register, register_or};
use crate::plan::{self, Probe, Probes, Word};
use crate::translation::{CALL_SITES, LOG_BYTES};
use crate::x86::{Assembler, Bits::*, Label, Op, Operand, RAX, RCX, Shift, When};
use vblank_rom::isa::{
    AluOp, Condition, INSTRUCTION_BYTES, Instruction, LoadWidth, Reg, StoreWidth,
};
use vblank_rom::memory::{ROM, WRITABLE};
use vblank_rom::{Call, Rom};

/// One test finds whether an access is both aligned and in this much of writable memory, which is
/// all of work RAM and video memory.
const NEAR_BYTES: u32 = 1 << WRITABLE.size.ilog2();
const AT_OFFSET: Operand = Operand::Indexed(MEMORY, RAX, 1, 0);
const _: () = assert!(WRITABLE.end() == ROM.start && WRITABLE.size.is_multiple_of(4));

/// The code, which begins with its entry, and where in it each word begins once it is paid for.
pub fn translate(rom: &Rom, words: &[Word], probes: &Probes) -> (Vec<u8>, Vec<usize>) {
    let mut code = Assembler::default();
    let mut writer = Writer {
        rom,
        homes: Homes::new(&plan::busiest_registers(words)),
        blocks: words.iter().map(|_| code.label()).collect(),
        leave: code.label(),
        code,
        index: 0,
        stops: Vec::new(),
        far_accesses: Vec::new(),
    };
    writer.homes.enter(&mut writer.code);
    writer.dispatch();
    let mut starts = Vec::with_capacity(words.len());
    for (index, word) in words.iter().enumerate() {
        writer.index = index;
        writer.begin(word);
        starts.push(writer.code.position());
        let Some(instruction) = word.instruction else {
            writer.stop_at(index);
            continue;
        };
        if let Some(probe) = probes.get(&index) {
            writer.probe(probe);
        }
        writer.instruction(instruction, word.target);
    }
    (writer.finish(), starts)
}

/// A load or a store, and the home of the register that it writes or reads.
#[derive(Clone, Copy)]
enum Access {
    /// `None` for `zero`.
    Load(LoadWidth, Option<Operand>),
    Store(StoreWidth, Operand),
}

impl Access {
    fn bytes(self) -> u32 {
        match self {
            Self::Load(width, _) => width.bytes(),
            Self::Store(width, _) => width.bytes(),
        }
    }

    /// The place must not depend on `rcx`.
    fn write(self, code: &mut Assembler, place: Operand) {
        match self {
            Self::Load(_, None) => {}
            Self::Load(width, Some(home)) => {
                let op = match width {
                    LoadWidth::I8 => Op::SignExtend8,
                    LoadWidth::I16 => Op::SignExtend16,
                    LoadWidth::U8 => Op::ZeroExtend8,
                    LoadWidth::U16 => Op::ZeroExtend16,
                    LoadWidth::Word => Op::Move,
                };
                let value = register_or(home, RAX);
                code.op(B32, op, value, place);
                copy(code, home, value);
            }
            Self::Store(width, home) => {
                let value = in_register(code, home, RCX);
                match width {
                    StoreWidth::Byte => code.op(B8, Op::StoreByte, value, place),
                    StoreWidth::Half => code.op(B16, Op::Store, value, place),
                    StoreWidth::Word => code.op(B32, Op::Store, value, place),
                }
            }
        }
    }
}

/// An access that has failed the quick test, with its offset in `eax`.
struct FarAccess {
    access: Access,
    from: Label,
    done: Label,
    stop: Label,
}

struct Writer<'a> {
    rom: &'a Rom,
    code: Assembler,
    homes: Homes,
    /// By word, and bound for those that begin a block.
    blocks: Vec<Label>,
    /// Ends the run before the word whose index is in `eax`.
    leave: Label,
    /// The word that is being translated.
    index: usize,
    // What seldom runs is written last, out of the way.
    stops: Vec<(Label, usize)>,
    far_accesses: Vec<FarAccess>,
}

impl Writer<'_> {
    /// Where to go to end the run before the present word.
    fn stop(&mut self) -> Label {
        if self.stops.last().is_none_or(|stop| stop.1 != self.index) {
            self.stops.push((self.code.label(), self.index));
        }
        self.stops[self.stops.len() - 1].0
    }

    fn stop_if(&mut self, when: When) {
        let stop = self.stop();
        self.code.jump_if(when, stop);
    }

    fn stop_at(&mut self, index: usize) {
        self.code.set(B32, RAX, index as i32);
        self.code.jump(self.leave);
    }

    fn begin(&mut self, word: &Word) {
        if word.begins_block {
            self.code.bind(self.blocks[self.index]);
            if word.rest > 0 {
                (self.code).op_constant(B64, Op::Subtract, FUEL, word.rest as i32);
                self.stop_if(When::Below);
            }
        }
    }

    /// Goes to the word whose index is in `eax`.
    fn dispatch(&mut self) {
        let in_table = |words: usize| Operand::Indexed(RCX, RAX, 8, 8 * words as i32);
        self.code.op(B64, Op::Move, RCX, frame::TABLE);
        self.code.op(B64, Op::Subtract, FUEL, in_table(0));
        self.code.jump_if(When::Below, self.leave);
        self.code.jump_through(in_table(self.blocks.len()));
    }

    fn probe(&mut self, probe: &Probe) {
        let trips = |index: usize| Operand::At(RAX, 8 * index as i32);
        if probe.watches_depth {
            copy(&mut self.code, RAX, frame::CALL_DEPTH);
            self.code.op(B64, Op::Compare, RAX, frame::WATCHED_DEPTH);
            self.stop_if(When::Below);
        }
        if probe.counts || !probe.settles.is_empty() {
            self.code.op(B64, Op::Move, RAX, frame::TRIPS);
        }
        for &(index, most) in &probe.settles {
            // To stop too soon is always right.
            let most = most.try_into().unwrap_or(i32::MAX);
            self.code.op_constant(B64, Op::Compare, trips(index), most);
            self.stop_if(When::Above);
        }
        for &(index, _) in &probe.settles {
            self.code.set(B64, trips(index), 0);
        }
        if probe.counts {
            self.code.op_constant(B64, Op::Add, trips(self.index), 1);
        }
    }

    fn instruction(&mut self, instruction: Instruction, target: Option<usize>) {
        let address = plan::address_of(self.rom.code(), self.index);
        let block = target.map(|target| self.blocks[target]);
        match instruction {
            Instruction::Lui { rd, value } => self.set(rd, value),
            Instruction::Auipc { rd, value } => self.set(rd, address.wrapping_add(value)),
            Instruction::OpImm { op, rd, rs1, imm } => {
                self.compute(op, rd, rs1, Right::Constant(imm))
            }
            Instruction::Op { op, rd, rs1, rs2 } => {
                self.compute(op, rd, rs1, Right::Place(self.homes.of(rs2)));
            }
            Instruction::Load {
                width,
                rd,
                rs1,
                offset,
            } => {
                let home = (rd != Reg::ZERO).then(|| self.homes.of(rd));
                self.access(Access::Load(width, home), rs1, offset);
            }
            Instruction::Store {
                width,
                rs1,
                rs2,
                offset,
            } => self.access(Access::Store(width, self.homes.of(rs2)), rs1, offset),
            Instruction::Branch {
                condition,
                rs1,
                rs2,
                ..
            } => {
                let taken = block.unwrap_or_else(|| self.stop());
                self.branch(condition, rs1, rs2, taken);
            }
            Instruction::Jal { rd, .. } => {
                self.link(rd, address);
                (self.code).jump(block.expect("a jump to nowhere is not translated"));
            }
            Instruction::Jalr { rd, rs1, offset } => {
                self.find_target(rs1, offset);
                self.link(rd, address);
                if instruction == Instruction::RET {
                    // The carry holds a depth of 0 there.
                    self.code
                        .op_constant(B32, Op::Compare, frame::CALL_DEPTH, 1);
                    self.code
                        .op_constant(B32, Op::AddWithCarry, frame::CALL_DEPTH, -1);
                }
                self.dispatch();
            }
            Instruction::Fence => {}
            Instruction::Ecall => self.log_or_stop(),
            Instruction::Ebreak => unreachable!("it is not translated"),
        }
    }

    fn set(&mut self, rd: Reg, value: u32) {
        if rd != Reg::ZERO {
            self.code.set(B32, self.homes.of(rd), value as i32);
        }
    }

    fn compute(&mut self, op: AluOp, rd: Reg, rs1: Reg, right: Right) {
        let (to, left) = (self.homes.of(rd), self.homes.of(rs1));
        match (op, right) {
            _ if rd == Reg::ZERO => {}
            (_, Right::Constant(imm)) if rs1 == Reg::ZERO => self.set(rd, op.apply(0, imm as u32)),
            (AluOp::Add, Right::Constant(0)) => copy(&mut self.code, to, left),
            _ => arithmetic::compute(&mut self.code, op, to, left, right),
        }
    }

    fn branch(&mut self, condition: Condition, rs1: Reg, rs2: Reg, target: Label) {
        let right = match rs2 {
            Reg::ZERO => Right::Constant(0),
            _ => Right::Place(self.homes.of(rs2)),
        };
        arithmetic::compare(&mut self.code, self.homes.of(rs1), right);
        let when = match condition {
            Condition::Eq => When::Equal,
            Condition::Ne => When::NotEqual,
            Condition::Lt => When::Less,
            Condition::Ge => When::NotLess,
            Condition::Ltu => When::Below,
            Condition::Geu => When::NotBelow,
        };
        self.code.jump_if(when, target);
    }

    /// Puts `base + offset - start` in `eax`.
    fn offset_from(&mut self, start: u32, base: Reg, offset: i32) {
        let constant = Right::Constant(offset.wrapping_sub(start as i32));
        arithmetic::add(&mut self.code, RAX, self.homes.of(base), constant);
    }

    /// Puts the index of a computed jump's target in `eax`, or stops if it is no word of code.
    fn find_target(&mut self, base: Reg, offset: i32) {
        self.offset_from(self.rom.code().start, base, offset);
        self.code.op_constant(B32, Op::And, RAX, !1);
        // If it is misaligned, that bit comes round to the top.
        self.code.shift(B32, Shift::RotateRight, RAX, Some(2));
        (self.code).op_constant(B32, Op::Compare, RAX, self.blocks.len() as i32 - 1);
        self.stop_if(When::NotBelow);
    }

    /// Writes the return address, and notes the site if this is a call. It keeps `eax`.
    fn link(&mut self, rd: Reg, site: u32) {
        self.set(rd, site + INSTRUCTION_BYTES);
        if rd != Reg::RA {
            return;
        }
        let code = &mut self.code;
        let noted = code.label();
        copy(code, RCX, frame::CALL_DEPTH);
        code.op_constant(B32, Op::Add, frame::CALL_DEPTH, 1);
        code.op_constant(B32, Op::Compare, RCX, CALL_SITES as i32);
        code.jump_if(When::NotBelow, noted);
        code.shift(B32, Shift::Left, RCX, Some(2));
        code.op(B64, Op::Add, RCX, frame::CALL_SITES);
        code.set(B32, Operand::At(RCX, 0), site as i32);
        code.bind(noted);
    }

    /// A log call takes one cycle, so a frame of them would otherwise be a million stops.
    fn log_or_stop(&mut self) {
        let number = Right::Constant(Call::Log.number() as i32);
        arithmetic::compare(&mut self.code, self.homes.of(Call::NUMBER_REGISTER), number);
        self.stop_if(When::NotEqual);
        copy(&mut self.code, RAX, frame::LOG_LENGTH);
        self.code
            .op_constant(B32, Op::Compare, RAX, LOG_BYTES as i32);
        self.stop_if(When::NotBelow);
        self.code.op_constant(B32, Op::Add, frame::LOG_LENGTH, 1);
        self.code.op(B64, Op::Add, RAX, frame::LOG);
        Access::Store(StoreWidth::Byte, self.homes.of(Reg::A0))
            .write(&mut self.code, Operand::At(RAX, 0));
    }

    fn access(&mut self, access: Access, base: Reg, offset: i32) {
        self.offset_from(WRITABLE.start, base, offset);
        self.code.test_eax(!(NEAR_BYTES - 1) | (access.bytes() - 1));
        let (from, stop) = (self.code.label(), self.stop());
        self.code.jump_if(When::NotEqual, from);
        let place = match self.homes.of(base) {
            // This is the same place, and the host need not wait for `eax`. The sum cannot have
            // wrapped, as an offset is far smaller than the first writable address.
            Operand::Register(base) => {
                Operand::Indexed(MEMORY, base, 1, offset - WRITABLE.start as i32)
            }
            _ => AT_OFFSET,
        };
        access.write(&mut self.code, place);
        let done = self.code.here();
        self.far_accesses.push(FarAccess {
            access,
            from,
            done,
            stop,
        });
    }

    fn far_access(&mut self, far: &FarAccess) {
        let code = &mut self.code;
        code.bind(far.from);
        code.test_eax(far.access.bytes() - 1);
        code.jump_if(When::NotEqual, far.stop);
        code.op_constant(B32, Op::Compare, RAX, WRITABLE.size as i32);
        if let Access::Load(..) = far.access {
            let (found, rom_bytes) = (code.label(), self.rom.memory().len() as u32 & !3);
            code.jump_if(When::Below, found);
            code.op_constant(B32, Op::Compare, RAX, (WRITABLE.size + rom_bytes) as i32);
            code.jump_if(When::NotBelow, far.stop);
            code.op(B64, Op::Add, RAX, frame::TO_ROM);
            code.bind(found);
        } else {
            code.jump_if(When::NotBelow, far.stop);
        }
        far.access.write(code, AT_OFFSET);
        code.jump(far.done);
    }

    fn finish(mut self) -> Vec<u8> {
        for access in std::mem::take(&mut self.far_accesses) {
            self.far_access(&access);
        }
        for (label, index) in std::mem::take(&mut self.stops) {
            self.code.bind(label);
            self.stop_at(index);
        }
        self.code.bind(self.leave);
        self.homes.leave(&mut self.code);
        self.code.finish()
    }
}

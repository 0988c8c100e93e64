//! Turns allocated steps into instructions that lack only addresses.

use super::allocate::Problem;
use super::frame::Frame;
use super::machine::{Action, Base, Literal, Routine, SCRATCH, Step, ZERO};
use crate::ir::{BlockId, FunctionId, Location, LoopBound};
use regalloc2::{Allocation, Edit, InstOrEdit, Output};
use smallvec::SmallVec;
use vblank_rom::Call;
use vblank_rom::isa::{
    AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth, fits_immediate, split_immediate,
};

/// An instruction, or a few that the linker will choose.
#[derive(Clone, Copy)]
pub enum Item {
    Plain(Instruction),
    /// The `ecall` of a copy or fill, with the most bytes that it moves.
    BlockCall(u32),
    Call(FunctionId),
    Jump(BlockId),
    Branch(Condition, Reg, Reg, BlockId),
    /// A jump through the table of the block's successors, but for the last.
    Table {
        index: Reg,
        temporary: Reg,
    },
}

/// How a [`Piece`] chooses among its successors.
#[derive(Clone, Copy)]
pub enum Ending {
    /// It has none.
    Stop,
    Jump,
    Branch(Condition, Reg, Reg),
    Table {
        index: Reg,
        temporary: Reg,
    },
}

/// A block of finished code.
pub struct Piece {
    pub items: Vec<(Item, Location)>,
    pub ending: Ending,
    pub ending_location: Location,
    pub successors: Vec<BlockId>,
    pub bound: Option<LoopBound>,
    /// Whether the game stops here.
    pub cold: bool,
}

struct Emitter<'a> {
    frame: &'a Frame,
    items: Vec<(Item, Location)>,
    location: Location,
}

pub fn emit(
    routine: &Routine,
    problem: &Problem,
    allocation: &Output,
    frame: &Frame,
) -> Vec<Piece> {
    let piece = |(index, block): (usize, &super::machine::Block)| {
        let mut emitter = Emitter {
            frame,
            items: Vec::new(),
            location: block.steps[0].location,
        };
        let mut steps = block.steps.iter();
        let mut ending = Ending::Stop;
        if index == 0 {
            emitter.prologue();
        }
        for event in allocation.block_insts_and_edits(problem, regalloc2::Block::new(index)) {
            match (event, steps.as_slice().first()) {
                (InstOrEdit::Edit(&Edit::Move { from, to }), _) => emitter.transfer(from, to),
                (InstOrEdit::Inst(id), Some(step)) => {
                    ending = emitter.step(step, allocation.inst_allocs(id));
                    steps.next();
                }
                (InstOrEdit::Inst(_), None) => unreachable!("the allocator saw these same steps"),
            }
        }
        Piece {
            items: emitter.items,
            ending,
            ending_location: emitter.location,
            successors: block.successors.clone(),
            bound: block.bound,
            cold: block.stops(),
        }
    };
    routine.blocks.iter().enumerate().map(piece).collect()
}

fn register(allocation: Allocation) -> Option<Reg> {
    allocation
        .as_reg()
        .map(|register| Reg::new(register.hw_enc() as u8))
}

impl Emitter<'_> {
    fn push(&mut self, instruction: Instruction) {
        self.items.push((Item::Plain(instruction), self.location));
    }

    fn number(&mut self, rd: Reg, number: u32) {
        Instruction::load_immediate(rd, number).for_each(|instruction| self.push(instruction));
    }

    fn above_stack(&mut self, rd: Reg, via: Reg, offset: i32) {
        if !fits_immediate(offset) {
            self.number(via, offset as u32);
            self.push(Instruction::Op {
                op: AluOp::Add,
                rd,
                rs1: Reg::SP,
                rs2: via,
            });
        } else if (rd, offset) != (Reg::SP, 0) {
            self.push(Instruction::addi(rd, Reg::SP, offset));
        }
    }

    /// A register and an immediate that reach this far above `sp`.
    fn reach(&mut self, offset: i32, via: Reg) -> (Reg, i32) {
        let (high, low) = split_immediate(offset as u32);
        if high == 0 {
            return (Reg::SP, low);
        }
        self.above_stack(via, via, high as i32);
        (via, low)
    }

    fn load_from_stack(&mut self, width: LoadWidth, rd: Reg, offset: i32) {
        let (rs1, offset) = self.reach(offset, rd);
        self.push(Instruction::Load {
            width,
            rd,
            rs1,
            offset,
        });
    }

    fn store_on_stack(&mut self, width: StoreWidth, rs2: Reg, offset: i32, via: Reg) {
        let (rs1, offset) = self.reach(offset, via);
        self.push(Instruction::Store {
            width,
            rs1,
            rs2,
            offset,
        });
    }

    fn prologue(&mut self) {
        self.above_stack(Reg::SP, SCRATCH, -self.frame.size);
        if let Some(offset) = self.frame.return_address {
            self.store_on_stack(StoreWidth::Word, Reg::RA, offset, SCRATCH);
        }
    }

    fn epilogue(&mut self) {
        if let Some(offset) = self.frame.return_address {
            self.load_from_stack(LoadWidth::Word, Reg::RA, offset);
        }
        self.above_stack(Reg::SP, SCRATCH, self.frame.size);
        self.push(Instruction::RET);
    }

    fn transfer(&mut self, from: Allocation, to: Allocation) {
        match (register(from), register(to)) {
            (Some(from), Some(to)) => self.push(Instruction::addi(to, from, 0)),
            (None, Some(to)) => {
                self.load_from_stack(LoadWidth::Word, to, self.frame.spill(from.index()))
            }
            // Among the allocator's moves the scratch register may be full, but `tp` never is.
            (Some(from), None) => self.store_on_stack(
                StoreWidth::Word,
                from,
                self.frame.spill(to.index()),
                Reg::TP,
            ),
            (None, None) => unreachable!("the allocator moves between spill slots by a register"),
        }
    }

    fn console(&mut self, call: Call, most_bytes: Option<u32>) {
        self.number(Call::NUMBER_REGISTER, call.number());
        let item = most_bytes.map_or(Item::Plain(Instruction::Ecall), Item::BlockCall);
        self.items.push((item, self.location));
    }

    fn step(&mut self, step: &Step, allocations: &[Allocation]) -> Ending {
        self.location = step.location;
        let mut registers = allocations
            .iter()
            .filter_map(|&allocation| register(allocation));
        let outputs: SmallVec<[Reg; 8]> = registers.by_ref().take(step.outputs.len()).collect();
        let input = |&value| {
            if value == ZERO {
                Some(Reg::ZERO)
            } else {
                registers.next()
            }
        };
        let inputs: SmallVec<[Reg; 8]> = step.inputs.iter().filter_map(input).collect();
        match step.action {
            Action::Enter | Action::Literal(Literal::Undefined) => {}
            Action::Literal(Literal::Number(number)) => self.number(outputs[0], number as u32),
            Action::Literal(Literal::Slot(slot, offset)) => {
                let start = self.frame.offset(Base::Slot(slot)).unwrap_or(0);
                self.above_stack(outputs[0], outputs[0], start.wrapping_add(offset));
            }
            Action::Op(op) => self.push(Instruction::Op {
                op,
                rd: outputs[0],
                rs1: inputs[0],
                rs2: inputs[1],
            }),
            Action::OpImm(AluOp::Add, 0) if outputs[0] == inputs[0] => {}
            Action::OpImm(op, imm) => self.push(Instruction::OpImm {
                op,
                rd: outputs[0],
                rs1: inputs[0],
                imm,
            }),
            Action::Load(width, base, offset) => match self.frame.offset(base) {
                Some(start) => self.load_from_stack(width, outputs[0], start.wrapping_add(offset)),
                None => self.push(Instruction::Load {
                    width,
                    rd: outputs[0],
                    rs1: inputs[0],
                    offset,
                }),
            },
            Action::Store(width, base, offset) => match self.frame.offset(base) {
                Some(start) => {
                    self.store_on_stack(width, inputs[0], start.wrapping_add(offset), SCRATCH)
                }
                None => self.push(Instruction::Store {
                    width,
                    rs1: inputs[1],
                    rs2: inputs[0],
                    offset,
                }),
            },
            Action::Call(callee) => self.items.push((Item::Call(callee), self.location)),
            Action::Console(call, most_bytes) => self.console(call, most_bytes),
            Action::Jump => return Ending::Jump,
            Action::Branch(condition) => return Ending::Branch(condition, inputs[0], inputs[1]),
            Action::Table => {
                return Ending::Table {
                    index: inputs[0],
                    temporary: outputs[0],
                };
            }
            Action::Return => self.epilogue(),
            Action::Fault(message) => {
                self.number(Reg::A0, message);
                self.console(Call::Fault, None);
            }
            Action::Trap => self.push(Instruction::Ebreak),
        }
        Ending::Stop
    }
}

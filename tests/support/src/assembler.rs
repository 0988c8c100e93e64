//! Builds ROMs from instructions and labels.

use vblank_rom::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth, split_immediate};
use vblank_rom::memory::ROM;
use vblank_rom::{
    BlockSize, Budget, Call, LineRow, LoopBound, Place, Rom, RomImage, Segment, Symbol, SymbolKind,
};

/// Where jump tables go.
const TABLES: u32 = ROM.start;
/// Where code goes.
pub const CODE: u32 = ROM.start + 0x4000;
/// The one source file. An instruction's line is its position, from 1.
const FILE: &str = "bullets.rs";

#[derive(Clone, Copy)]
pub struct Label(usize);

#[derive(Default)]
pub struct Assembler {
    code: Vec<Instruction>,
    labels: Vec<u32>,
    jumps: Vec<(usize, Label)>,
    tables: Vec<Label>,
    routines: Vec<(String, u32)>,
    loop_bounds: Vec<LoopBound>,
    block_sizes: Vec<BlockSize>,
    budgets: Vec<Budget>,
}

impl Assembler {
    pub fn address(&self) -> u32 {
        CODE + 4 * self.code.len() as u32
    }

    pub fn emit(&mut self, instruction: Instruction) -> &mut Self {
        self.code.push(instruction);
        self
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) -> &mut Self {
        self.labels[label.0] = self.address();
        self
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    /// Starts a routine. The last one is the entry.
    pub fn routine(&mut self, name: &str) -> Label {
        self.routines.push((name.into(), self.address()));
        self.here()
    }

    /// Gives the routine that starts here a budget.
    pub fn budget(&mut self, cycles: u32) -> &mut Self {
        self.budgets.push(Budget {
            routine: self.address(),
            cycles,
            place: None,
        });
        self
    }

    /// Starts a loop whose header runs at most `trips` times. It is on line 17.
    pub fn header(&mut self, trips: u32) -> Label {
        let place = Some(Place {
            file: FILE.into(),
            line: 17,
            column: 5,
        });
        self.loop_bounds.push(LoopBound {
            header: self.address(),
            trips,
            place,
            is_enforced: false,
        });
        self.here()
    }

    /// A loop that runs its body `trips` times, and costs 2 cycles a trip besides.
    pub fn repeat(&mut self, counter: Reg, trips: u32, body: impl FnOnce(&mut Self)) -> &mut Self {
        let header = self.li(counter, trips).header(trips);
        body(self);
        self.addi(counter, counter, -1)
            .branch(Condition::Ne, counter, Reg::ZERO, header)
    }

    pub fn li(&mut self, rd: Reg, value: u32) -> &mut Self {
        self.code.extend(Instruction::load_immediate(rd, value));
        self
    }

    pub fn addi(&mut self, rd: Reg, rs1: Reg, imm: i32) -> &mut Self {
        self.op_imm(AluOp::Add, rd, rs1, imm)
    }

    pub fn op_imm(&mut self, op: AluOp, rd: Reg, rs1: Reg, imm: i32) -> &mut Self {
        self.emit(Instruction::OpImm { op, rd, rs1, imm })
    }

    pub fn op(&mut self, op: AluOp, rd: Reg, rs1: Reg, rs2: Reg) -> &mut Self {
        self.emit(Instruction::Op { op, rd, rs1, rs2 })
    }

    /// Instructions that do nothing for this many cycles.
    pub fn idle(&mut self, cycles: usize) -> &mut Self {
        self.code.extend(vec![Instruction::Fence; cycles]);
        self
    }

    pub fn lw(&mut self, rd: Reg, rs1: Reg, offset: i32) -> &mut Self {
        self.emit(Instruction::Load {
            width: LoadWidth::Word,
            rd,
            rs1,
            offset,
        })
    }

    pub fn sw(&mut self, rs2: Reg, rs1: Reg, offset: i32) -> &mut Self {
        self.emit(Instruction::Store {
            width: StoreWidth::Word,
            rs1,
            rs2,
            offset,
        })
    }

    fn to(&mut self, instruction: Instruction, label: Label) -> &mut Self {
        self.jumps.push((self.code.len(), label));
        self.emit(instruction)
    }

    pub fn branch(&mut self, condition: Condition, rs1: Reg, rs2: Reg, label: Label) -> &mut Self {
        self.to(
            Instruction::Branch {
                condition,
                rs1,
                rs2,
                offset: 0,
            },
            label,
        )
    }

    /// A branch that the checker must assume can go either way.
    pub fn maybe(&mut self, label: Label) -> &mut Self {
        self.branch(Condition::Ne, Reg::A5, Reg::A6, label)
    }

    pub fn jump(&mut self, label: Label) -> &mut Self {
        self.to(
            Instruction::Jal {
                rd: Reg::ZERO,
                offset: 0,
            },
            label,
        )
    }

    pub fn call(&mut self, label: Label) -> &mut Self {
        self.to(
            Instruction::Jal {
                rd: Reg::RA,
                offset: 0,
            },
            label,
        )
    }

    pub fn ret(&mut self) -> &mut Self {
        self.emit(Instruction::RET)
    }

    /// Takes stack and saves `ra`, in 2 cycles.
    pub fn enter(&mut self, bytes: i32) -> &mut Self {
        self.addi(Reg::SP, Reg::SP, -bytes).sw(Reg::RA, Reg::SP, 0)
    }

    /// Undoes `enter`, in 2 cycles.
    pub fn leave(&mut self, bytes: i32) -> &mut Self {
        self.lw(Reg::RA, Reg::SP, 0).addi(Reg::SP, Reg::SP, bytes)
    }

    /// A console call, in 2 cycles.
    pub fn ecall(&mut self, call: Call) -> &mut Self {
        self.li(Reg::A7, call.number()).emit(Instruction::Ecall)
    }

    /// Bounds the size of the copy or fill that was just made.
    pub fn of_at_most(&mut self, most_bytes: u32) -> &mut Self {
        self.block_sizes.push(BlockSize {
            address: self.address() - 4,
            most_bytes,
            is_enforced: false,
        });
        self
    }

    /// Jumps to one of the cases with no range test, in 5 cycles. It changes `t0` and `t1`.
    pub fn table_jump(&mut self, index: Reg, cases: &[Label]) -> &mut Self {
        let (high, low) = split_immediate(TABLES + 4 * self.tables.len() as u32);
        self.tables.extend(cases);
        self.op_imm(AluOp::Sll, Reg::T0, index, 2)
            .emit(Instruction::Lui {
                rd: Reg::T1,
                value: high,
            })
            .op(AluOp::Add, Reg::T0, Reg::T0, Reg::T1)
            .lw(Reg::T0, Reg::T0, low)
            .emit(Instruction::Jalr {
                rd: Reg::ZERO,
                rs1: Reg::T0,
                offset: 0,
            })
    }

    pub fn image(&self) -> RomImage {
        let mut code = self.code.clone();
        for &(index, label) in &self.jumps {
            let (Instruction::Branch { offset, .. } | Instruction::Jal { offset, .. }) =
                &mut code[index]
            else {
                unreachable!("only branches and jumps take labels");
            };
            *offset = (self.labels[label.0] - CODE) as i32 - 4 * index as i32;
        }
        let mut image = RomImage {
            entry: CODE,
            segments: vec![Segment::code(CODE, code)],
            ..RomImage::from_code("test", [])
        };
        let tables = self
            .tables
            .iter()
            .flat_map(|label| self.labels[label.0].to_le_bytes());
        image
            .segments
            .push(Segment::data(TABLES, Vec::from_iter(tables)));
        let ends = self
            .routines
            .iter()
            .skip(1)
            .map(|next| next.1)
            .chain([self.address()]);
        for ((name, address), end) in self.routines.iter().cloned().zip(ends) {
            image.symbols.push(Symbol {
                name,
                address,
                size: end - address,
                kind: SymbolKind::Function,
            });
            image.entry = address;
        }
        image.lines.files.push(FILE.into());
        let row = |index| LineRow {
            address: CODE + 4 * index,
            file: 0,
            line: index + 1,
            column: 1,
        };
        image
            .lines
            .rows
            .extend((0..self.code.len() as u32).map(row));
        image.manifest.loop_bounds.clone_from(&self.loop_bounds);
        image.manifest.block_sizes.clone_from(&self.block_sizes);
        image.manifest.budgets.clone_from(&self.budgets);
        image
    }

    pub fn rom(&self) -> Rom {
        Rom::from_image(&self.image()).unwrap()
    }
}

//! Gives code its addresses, and records what the ROM must say about it.

use super::emit::{Item, Piece};
use super::layout::Layout;
use super::machine::SCRATCH;
use crate::ir::{BlockId, Function, FunctionId, Location, Module};
use std::collections::BTreeMap;
use vblank_rom::isa::{
    AluOp, INSTRUCTION_BYTES, Instruction, LoadWidth, Reg, fits_branch, fits_jump, split_immediate,
};
use vblank_rom::{
    BlockSize, Budget, Limited, LineRow, Lines, LoopBound, Manifest, Place, RomImage, Segment,
    Symbol, SymbolKind,
};

/// The instructions of a jump through a table.
const TABLE_JUMP_LENGTH: u32 = 5;

/// The function and the piece that each note is about.
type Claimants = BTreeMap<(Limited, u32), (FunctionId, BlockId)>;

/// A program that lacks only its data.
pub struct Linked {
    pub image: RomImage,
    pub claimants: Claimants,
    /// The first address after it.
    pub end: u32,
}

/// Appends functions, each after all that it calls, and then their jump tables.
pub struct Linker<'a> {
    module: &'a Module,
    image: RomImage,
    claimants: Claimants,
    start: u32,
    code: Vec<Instruction>,
    functions: Vec<u32>,
    /// For each table, where the `lui` and `lw` that read it start, and its entries.
    tables: Vec<(usize, Vec<u32>)>,
}

fn distance(from: u32, to: u32) -> i32 {
    to.wrapping_sub(from) as i32
}

impl<'a> Linker<'a> {
    pub fn new(module: &'a Module, start: u32) -> Self {
        let image = RomImage {
            entry: 0,
            segments: Vec::new(),
            symbols: Vec::new(),
            lines: Lines {
                files: module.files.clone(),
                rows: Vec::new(),
            },
            source_functions: Vec::new(),
            manifest: Manifest::new("game"),
        };
        let functions = vec![0; module.functions.len()];
        Self {
            module,
            image,
            claimants: Claimants::new(),
            start,
            code: Vec::new(),
            functions,
            tables: Vec::new(),
        }
    }

    fn here(&self) -> u32 {
        self.start + self.code.len() as u32 * INSTRUCTION_BYTES
    }

    /// `is_enforced` says so of the loop that a piece heads.
    pub fn add(&mut self, id: FunctionId, layout: &Layout, is_enforced: impl Fn(BlockId) -> bool) {
        let (function, address) = (&self.module.functions[id.index()], self.here());
        self.functions[id.index()] = address;
        let (starts, lengths) = self.relax(layout);
        let (mut lengths, mut noted) = (lengths.into_iter(), None);
        for &piece_id in &layout.order {
            let piece = &layout.pieces[piece_id.index()];
            if let Some(bound) = piece.bound {
                let bound = LoopBound {
                    header: self.here(),
                    trips: bound.trips.max(1),
                    place: self.place(bound.location),
                    is_enforced: is_enforced(piece_id),
                };
                self.claimants
                    .insert((Limited::Loop, bound.header), (id, piece_id));
                self.image.manifest.loop_bounds.push(bound);
            }
            for (&(item, location), length) in piece.items.iter().zip(&mut lengths) {
                if noted.replace(location) != Some(location) {
                    self.note_lines(function, location);
                }
                if let Item::BlockCall(_) = item {
                    self.claimants
                        .insert((Limited::Block, self.here()), (id, piece_id));
                }
                self.item(item, length, piece, &starts);
            }
        }
        let (name, size) = (function.name.clone(), self.here() - address);
        self.image.symbols.push(Symbol {
            name,
            address,
            size,
            kind: SymbolKind::Function,
        });
        let budget = function.budget.map(|cycles| Budget {
            routine: address,
            cycles,
            place: self.place(function.location),
        });
        self.image.manifest.budgets.extend(budget);
    }

    fn place(&self, location: Location) -> Option<Place> {
        Some(Place {
            file: self.module.files.get(location.file.index())?.clone(),
            line: location.line,
            column: location.column,
        })
    }

    /// Each piece's address and each item's length. Lengths only grow, so this ends.
    fn relax(&self, layout: &Layout) -> (Vec<u32>, Vec<u32>) {
        let items = layout
            .order
            .iter()
            .flat_map(|id| &layout.pieces[id.index()].items);
        let mut lengths = vec![1; items.clone().count()];
        let mut starts = vec![0; layout.pieces.len()];
        loop {
            let (mut address, mut rest) = (self.here(), lengths.iter());
            for id in &layout.order {
                starts[id.index()] = address;
                let own = rest.by_ref().take(layout.pieces[id.index()].items.len());
                address += own.sum::<u32>() * INSTRUCTION_BYTES;
            }
            let (mut address, mut grew) = (self.here(), false);
            let jump = |from, to| if fits_jump(distance(from, to)) { 1 } else { 2 };
            for ((item, _), length) in items.clone().zip(&mut lengths) {
                let needed = match *item {
                    Item::Plain(_) | Item::BlockCall(_) => 1,
                    Item::Table { .. } => TABLE_JUMP_LENGTH,
                    Item::Call(callee) => jump(address, self.functions[callee.index()]),
                    Item::Jump(to) => jump(address, starts[to.index()]),
                    Item::Branch(.., to) if fits_branch(distance(address, starts[to.index()])) => 1,
                    Item::Branch(.., to) => {
                        1 + jump(address + INSTRUCTION_BYTES, starts[to.index()])
                    }
                };
                address += *length * INSTRUCTION_BYTES;
                grew |= needed > *length;
                *length = needed.max(*length);
            }
            if !grew {
                return (starts, lengths);
            }
        }
    }

    /// Writes a row for each of the author's calls that the code was inlined into, outermost first,
    /// and then its own, as a C compiler does.
    fn note_lines(&mut self, function: &Function, location: Location) {
        let outer = |inner: &Location| Some(function.inlined_calls[inner.call?.index()]);
        let calls = std::iter::successors(outer(&location), outer);
        let calls = Vec::from_iter(calls.filter(|it| !self.module.kit_files.contains(&it.file)));
        let address = self.here();
        let rows = calls.iter().rev().chain([&location]).map(|it| LineRow {
            address,
            file: it.file.0,
            line: it.line,
            column: it.column,
        });
        self.image.lines.rows.extend(rows);
    }

    fn jump(&mut self, rd: Reg, to: u32, length: u32) {
        let offset = distance(self.here(), to);
        if length == 1 {
            self.code.push(Instruction::Jal { rd, offset });
        } else {
            let (value, offset) = split_immediate(offset as u32);
            self.code.push(Instruction::Auipc { rd: SCRATCH, value });
            self.code.push(Instruction::Jalr {
                rd,
                rs1: SCRATCH,
                offset,
            });
        }
    }

    fn item(&mut self, item: Item, length: u32, piece: &Piece, starts: &[u32]) {
        match item {
            Item::Plain(instruction) => self.code.push(instruction),
            Item::BlockCall(most_bytes) => {
                let size = BlockSize {
                    address: self.here(),
                    most_bytes,
                    is_enforced: true,
                };
                self.image.manifest.block_sizes.push(size);
                self.code.push(Instruction::Ecall);
            }
            Item::Call(callee) => self.jump(Reg::RA, self.functions[callee.index()], length),
            Item::Jump(to) => self.jump(Reg::ZERO, starts[to.index()], length),
            Item::Branch(condition, rs1, rs2, to) if length == 1 => {
                let offset = distance(self.here(), starts[to.index()]);
                self.code.push(Instruction::Branch {
                    condition,
                    rs1,
                    rs2,
                    offset,
                });
            }
            Item::Branch(condition, rs1, rs2, to) => {
                let (condition, offset) =
                    (condition.negated(), (length * INSTRUCTION_BYTES) as i32);
                self.code.push(Instruction::Branch {
                    condition,
                    rs1,
                    rs2,
                    offset,
                });
                self.jump(Reg::ZERO, starts[to.index()], length - 1);
            }
            Item::Table { index, temporary } => {
                let cases = &piece.successors[..piece.successors.len() - 1];
                self.code.push(Instruction::OpImm {
                    op: AluOp::Sll,
                    rd: SCRATCH,
                    rs1: index,
                    imm: 2,
                });
                self.tables.push((
                    self.code.len(),
                    cases.iter().map(|to| starts[to.index()]).collect(),
                ));
                self.code.extend([
                    Instruction::Lui {
                        rd: temporary,
                        value: 0,
                    },
                    Instruction::Op {
                        op: AluOp::Add,
                        rd: SCRATCH,
                        rs1: SCRATCH,
                        rs2: temporary,
                    },
                    Instruction::Load {
                        width: LoadWidth::Word,
                        rd: SCRATCH,
                        rs1: SCRATCH,
                        offset: 0,
                    },
                    Instruction::Jalr {
                        rd: Reg::ZERO,
                        rs1: SCRATCH,
                        offset: 0,
                    },
                ]);
            }
        }
    }

    /// Adds the segments.
    pub fn finish(mut self) -> Linked {
        let tables_start = self.here();
        let mut bytes = Vec::new();
        for (position, entries) in &self.tables {
            if let [
                Instruction::Lui { value, .. },
                _,
                Instruction::Load { offset, .. },
                ..,
            ] = &mut self.code[*position..]
            {
                (*value, *offset) = split_immediate(tables_start + bytes.len() as u32);
            }
            bytes.extend(entries.iter().flat_map(|entry| entry.to_le_bytes()));
        }
        let end = tables_start + bytes.len() as u32;
        self.image.entry = self.functions[self.module.entry.index()];
        self.image
            .segments
            .push(Segment::code(self.start, self.code));
        if !bytes.is_empty() {
            self.image.segments.push(Segment::data(tables_start, bytes));
        }
        Linked {
            image: self.image,
            claimants: self.claimants,
            end,
        }
    }
}

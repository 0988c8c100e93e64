//! Scalar replacement: splits each slot that is only used at constant offsets into variables.
//!
//! A slot is cut into cells of 1, 2 or 4 bytes, each as wide as the widest access to it. A narrower
//! access, as when the variants of an enum overlap, shifts and masks.

use super::Context;
use crate::analysis::Definitions;
use crate::edit::{self, VARIABLE, VARIABLE_ACCESS, Writer};
use crate::ir::{Access, Binary, Extent, Function, Instruction, Operation, SlotId, Value, Width};

const LARGEST_SLOT: u32 = 1024;
/// The most aligned units in a copy or fill that is taken apart.
const LONGEST_BLOCK: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Zero until an access is found.
    bytes: u32,
    /// The extension that its variable is kept in, if a load asks for one.
    kept_as: Option<Width>,
    variable: Option<SlotId>,
}

/// The slot and offset that an address names.
type Spot = (usize, u32);

struct Splitter {
    definitions: Definitions,
    /// For each slot that can be split, the cell of each byte.
    cells: Vec<Option<Vec<Cell>>>,
    /// Whether each slot is used in any way that `promote` cannot deal with.
    needs_splitting: Vec<bool>,
}

pub fn run(function: &mut Function, _: &Context) -> bool {
    if function.slots.iter().all(|slot| slot.size > LARGEST_SLOT) {
        return false;
    }
    let blank = |size| (size <= LARGEST_SLOT).then(|| vec![Cell::default(); size as usize]);
    let mut splitter = Splitter {
        definitions: Definitions::of(function),
        cells: function.slots.iter().map(|slot| blank(slot.size)).collect(),
        needs_splitting: function
            .slots
            .iter()
            .map(|slot| slot.size != VARIABLE.size)
            .collect(),
    };
    for block in &function.blocks {
        block
            .instructions
            .iter()
            .for_each(|step| splitter.survey(step));
        block
            .exit
            .operands()
            .for_each(|value| splitter.reject(value));
    }
    for (cells, needed) in splitter.cells.iter_mut().zip(&splitter.needs_splitting) {
        cells.take_if(|_| !needed);
    }
    splitter.cut_for_blocks(function);
    let slot_count = function.slots.len();
    for cells in splitter.cells.iter_mut().flatten() {
        for (offset, cell) in (0_u32..).zip(cells) {
            if cell.bytes > 0 && offset.is_multiple_of(cell.bytes) {
                cell.variable = Some(function.add_slot(VARIABLE));
            }
        }
    }
    let changed = function.slots.len() > slot_count;
    if changed {
        edit::rewrite(function, |writer, step| splitter.rewrite(writer, step));
    }
    changed
}

impl Splitter {
    fn spot(&self, address: Value) -> Option<Spot> {
        let (base, offset) = self.definitions.split(address);
        let Operation::SlotAddress(slot) = self.definitions.operation(base)? else {
            return None;
        };
        self.cells[slot.index()]
            .as_ref()
            .map(|_| (slot.index(), offset as u32))
    }

    fn reject(&mut self, address: Value) {
        if let Some((slot, _)) = self.spot(address) {
            self.cells[slot] = None;
        }
    }

    fn cells_mut(&mut self, (slot, offset): Spot, bytes: u32) -> Option<&mut [Cell]> {
        self.cells[slot]
            .as_mut()?
            .get_mut(offset as usize..)?
            .get_mut(..bytes as usize)
    }

    /// The first byte's entry speaks for a whole cell.
    fn cell(&self, (slot, offset): Spot) -> Cell {
        let Some(cells) = &self.cells[slot] else {
            return Cell::default();
        };
        cells[(offset - offset % cells[offset as usize].bytes.max(1)) as usize]
    }

    fn size(&self, extent: Extent) -> Option<u32> {
        let bytes = self.definitions.constant(extent.bytes)? as u32;
        (bytes / extent.align <= LONGEST_BLOCK).then_some(bytes)
    }

    fn survey(&mut self, step: &Instruction) {
        match step.operation {
            Operation::Load(access, address) => self.survey_access(address, access, true),
            Operation::Store {
                access,
                address,
                value,
            } => {
                self.survey_access(address, access, false);
                self.reject(value);
            }
            Operation::Copy { to, from, extent } => {
                self.survey_block(to, extent);
                self.survey_block(from, extent);
            }
            Operation::Fill { to, extent, .. } => self.survey_block(to, extent),
            Operation::Offset(..) | Operation::Binary(..)
                if self.definitions.step(step.results[0]).is_some() => {}
            _ => step.operation.for_each_operand(|value| self.reject(value)),
        }
    }

    fn survey_access(&mut self, address: Value, access: Access, loads: bool) {
        let Some(spot) = self.spot(address) else {
            return;
        };
        let bytes = access.width.bytes();
        self.needs_splitting[spot.0] |=
            access != VARIABLE_ACCESS || self.definitions.step(address).is_some();
        let Some(cells) = self
            .cells_mut(spot, bytes)
            .filter(|_| spot.1.is_multiple_of(bytes))
        else {
            return self.reject(address);
        };
        if cells[0].bytes < bytes {
            cells.fill(Cell {
                bytes,
                ..Cell::default()
            });
        }
        if loads && cells[0].bytes == bytes {
            cells[0].kept_as.get_or_insert(access.width);
        }
    }

    fn survey_block(&mut self, address: Value, extent: Extent) {
        let Some(spot) = self.spot(address) else {
            return;
        };
        self.needs_splitting[spot.0] = true;
        if self
            .size(extent)
            .and_then(|bytes| self.cells_mut(spot, bytes))
            .is_none()
        {
            self.reject(address);
        }
    }

    /// Makes a cell, if it would be aligned and its bytes are in no other.
    fn claim(&mut self, spot: Spot, bytes: u32) -> bool {
        let free = |cells: &&mut [Cell]| {
            spot.1.is_multiple_of(bytes) && cells.iter().all(|it| it.bytes == 0)
        };
        let cells = self.cells_mut(spot, bytes).filter(free);
        cells
            .map(|cells| {
                cells.fill(Cell {
                    bytes,
                    ..Cell::default()
                })
            })
            .is_some()
    }

    /// Gives cells to bytes that are only copied or filled: like the other end's, if it has any.
    fn cut_for_blocks(&mut self, function: &Function) {
        let mut blocks = Vec::new();
        for step in function.instructions() {
            let (ends, extent) = match step.operation {
                Operation::Copy { to, from, extent } => ([self.spot(to), self.spot(from)], extent),
                Operation::Fill { to, extent, .. } => ([self.spot(to), None], extent),
                _ => continue,
            };
            blocks.extend(self.size(extent).map(|bytes| (extent.align, bytes, ends)));
        }
        let mut again = true;
        while std::mem::take(&mut again) {
            for &(_, size, ends) in &blocks {
                let [Some(a), Some(b)] = ends else { continue };
                for (offset, (model, copy)) in (0..size).flat_map(|at| [(at, (a, b)), (at, (b, a))])
                {
                    let bytes = self.cell((model.0, model.1 + offset)).bytes;
                    if bytes > 0 && offset + bytes <= size {
                        again |= self.claim((copy.0, copy.1 + offset), bytes);
                    }
                }
            }
        }
        blocks.sort_unstable();
        for (align, size, ends) in blocks {
            for (slot, start) in ends.into_iter().flatten() {
                for offset in 0..size {
                    let mut sizes = [4, 2, 1]
                        .into_iter()
                        .filter(|&it| it <= align && offset + it <= size);
                    sizes.any(|bytes| self.claim((slot, start + offset), bytes));
                }
            }
        }
    }

    fn rewrite(&self, writer: &mut Writer, step: Instruction) -> Option<Instruction> {
        let split = |address| self.spot(address).is_some();
        match step.operation {
            Operation::Load(access, address) if split(address) => {
                let (value, kept_as) = self.read(writer, address, 0, access);
                let width = if kept_as == Some(access.width) {
                    Width::Word
                } else {
                    access.width
                };
                writer.define(step.results[0], Operation::Extend(width, value));
            }
            Operation::Store {
                access,
                address,
                value,
            } if split(address) => {
                self.write(writer, address, 0, access, value);
            }
            Operation::Copy { to, from, extent } if split(to) || split(from) => {
                let pieces = self.pieces(&[to, from], extent);
                let read =
                    |&(offset, access): &(u32, Access)| self.read(writer, from, offset, access).0;
                let values: Vec<_> = pieces.iter().map(read).collect();
                for ((offset, access), value) in pieces.into_iter().zip(values) {
                    self.write(writer, to, offset, access, value);
                }
            }
            Operation::Fill { to, byte, extent } if split(to) => {
                let word = writer.splat(byte);
                for (offset, access) in self.pieces(&[to], extent) {
                    self.write(writer, to, offset, access, word);
                }
            }
            _ => return Some(step),
        }
        None
    }

    /// Cuts a copy or fill into accesses that are aligned, and within one cell at each end.
    fn pieces(&self, ends: &[Value], extent: Extent) -> Vec<(u32, Access)> {
        let size = self.size(extent).unwrap_or(0);
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < size {
            let suits = |bytes: u32, end| match self.spot(end) {
                Some((slot, start)) => {
                    (start + offset).is_multiple_of(bytes)
                        && bytes <= self.cell((slot, start + offset)).bytes
                }
                None => offset.is_multiple_of(bytes) && bytes <= extent.align,
            };
            let fits =
                |&bytes: &u32| offset + bytes <= size && ends.iter().all(|&end| suits(bytes, end));
            let bytes = [4, 2].into_iter().find(fits).unwrap_or(1);
            // Extending as the destination will saves doing so twice.
            let wanted = self
                .spot(ends[0])
                .and_then(|(slot, start)| self.cell((slot, start + offset)).kept_as);
            let width = wanted
                .filter(|it| it.bytes() == bytes)
                .unwrap_or(Width::unsigned(bytes));
            pieces.push((
                offset,
                Access {
                    width,
                    device: extent.device,
                },
            ));
            offset += bytes;
        }
        pieces
    }

    /// The cell at an address, its variable, and the bits below the address within it.
    fn locate(&self, base: Value, offset: u32) -> Option<(Cell, SlotId, i32)> {
        let (slot, start) = self.spot(base)?;
        let cell = self.cell((slot, start + offset));
        Some((
            cell,
            cell.variable?,
            ((start + offset) % cell.bytes * 8) as i32,
        ))
    }

    /// A value whose low bytes are those at an address, and how it is extended, if it is.
    fn read(
        &self,
        writer: &mut Writer,
        base: Value,
        offset: u32,
        access: Access,
    ) -> (Value, Option<Width>) {
        let Some((cell, variable, shift)) = self.locate(base, offset) else {
            return (writer.load(access, base, offset), Some(access.width));
        };
        let whole = writer.get(variable);
        match shift {
            0 => (whole, cell.kept_as),
            _ => (
                writer.with_constant(Binary::ShrUnsigned, whole, shift),
                None,
            ),
        }
    }

    fn write(
        &self,
        writer: &mut Writer,
        base: Value,
        offset: u32,
        access: Access,
        mut value: Value,
    ) {
        let Some((cell, variable, shift)) = self.locate(base, offset) else {
            return writer.store(access, base, offset, value);
        };
        if access.width.bytes() < cell.bytes {
            let mask = Width::unsigned(access.width.bytes()).extend(-1);
            let old = writer.get(variable);
            let rest = writer.with_constant(Binary::And, old, !(mask << shift));
            let part = writer.with_constant(Binary::And, value, mask);
            let part = writer.with_constant(Binary::Shl, part, shift);
            value = writer.binary(Binary::Or, rest, part);
        }
        if let Some(width) = cell.kept_as.filter(|&width| width != Width::Word) {
            value = writer.value(Operation::Extend(width, value));
        }
        writer.set(variable, value);
    }
}

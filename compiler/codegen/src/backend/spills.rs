//! Drops the spills and reloads that change nothing.
//!
//! The allocator looks no further than a block. So a value that it reloads in a loop is often stored
//! again on the way round, and reloaded on other paths only to be stored.

use super::emit::{Ending, Item, Piece};
use std::ops::Range;
use vblank_rom::isa::{Instruction, LoadWidth, Reg, StoreWidth};

/// For each register, the spill slot that is sure to hold the same, by its offset from `sp`.
type Copies = [Option<i32>; 32];
/// A bit for each register.
type Registers = u32;

enum Traffic {
    Spill(Reg, i32),
    Reload(Reg, i32),
}

/// `slots` are the offsets of the spill slots, which nothing else can reach.
pub fn tidy(pieces: &mut [Piece], slots: Range<i32>) {
    if !slots.is_empty() {
        drop_repeats(pieces, &slots);
        drop_unread(pieces, &slots);
    }
}

fn traffic(item: Item, slots: &Range<i32>) -> Option<Traffic> {
    match item {
        Item::Plain(Instruction::Store {
            width: StoreWidth::Word,
            rs1: Reg::SP,
            rs2,
            offset,
        }) if slots.contains(&offset) => Some(Traffic::Spill(rs2, offset)),
        Item::Plain(Instruction::Load {
            width: LoadWidth::Word,
            rs1: Reg::SP,
            rd,
            offset,
        }) if slots.contains(&offset) => Some(Traffic::Reload(rd, offset)),
        _ => None,
    }
}

fn drop_repeats(pieces: &mut [Piece], slots: &Range<i32>) {
    let mut at_start: Vec<Option<Copies>> = vec![None; pieces.len()];
    at_start[0] = Some([None; 32]);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, piece) in pieces.iter().enumerate() {
            let Some(mut copies) = at_start[index] else {
                continue;
            };
            for &(item, _) in &piece.items {
                follow(&mut copies, item, slots);
            }
            if let Ending::Table { .. } = piece.ending {
                copies = [None; 32];
            }
            for to in &piece.successors {
                let other = at_start[to.index()].unwrap_or(copies);
                let shared =
                    std::array::from_fn(|it| copies[it].filter(|_| other[it] == copies[it]));
                has_changed |= at_start[to.index()].replace(shared) != Some(shared);
            }
        }
    }
    for (piece, copies) in pieces.iter_mut().zip(at_start) {
        let mut copies = copies.unwrap_or_default();
        (piece.items).retain(|&(item, _)| follow(&mut copies, item, slots));
    }
}

/// Says whether the item may change anything.
fn follow(copies: &mut Copies, item: Item, slots: &Range<i32>) -> bool {
    match (traffic(item, slots), item) {
        (Some(Traffic::Spill(register, slot) | Traffic::Reload(register, slot)), _)
            if copies[register.index()] == Some(slot) =>
        {
            return false;
        }
        (Some(Traffic::Spill(register, slot)), _) => {
            *copies = copies.map(|copy| copy.filter(|&it| it != slot));
            copies[register.index()] = Some(slot);
        }
        (Some(Traffic::Reload(register, slot)), _) => copies[register.index()] = Some(slot),
        (None, Item::Plain(instruction)) if instruction != Instruction::Ecall => {
            if let Some(register) = instruction.destination() {
                copies[register.index()] = None;
            }
        }
        _ => *copies = [None; 32],
    }
    true
}

fn drop_unread(pieces: &mut [Piece], slots: &Range<i32>) {
    let mut needed: Vec<Registers> = vec![0; pieces.len()];
    let at_end = |piece: &Piece, needed: &[Registers]| {
        let own = match piece.ending {
            Ending::Jump => 0,
            Ending::Branch(_, a, b) => bit(a) | bit(b),
            Ending::Table { index, .. } => bit(index),
            Ending::Stop => Registers::MAX,
        };
        (piece.successors.iter()).fold(own, |all, to| all | needed[to.index()])
    };
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, piece) in pieces.iter().enumerate().rev() {
            let items = piece.items.iter().rev();
            let at_start = items.fold(at_end(piece, &needed), |after, it| before(it.0, after));
            has_changed |= std::mem::replace(&mut needed[index], at_start) != at_start;
        }
    }
    for piece in pieces {
        let mut after = at_end(piece, &needed);
        piece.items.reverse();
        piece.items.retain(|&(item, _)| {
            let is_unread =
                matches!(traffic(item, slots), Some(Traffic::Reload(it, _)) if after & bit(it) == 0);
            after = before(item, after);
            !is_unread
        });
        piece.items.reverse();
    }
}

/// The registers that may be read from this item on, given those that may be read after it.
fn before(item: Item, after: Registers) -> Registers {
    use Instruction::{Load, Lui, Op, OpImm, Store};
    match item {
        Item::Plain(Lui { rd, .. }) => after & !bit(rd),
        Item::Plain(Load { rd, rs1, .. } | OpImm { rd, rs1, .. }) => after & !bit(rd) | bit(rs1),
        Item::Plain(Op { rd, rs1, rs2, .. }) => after & !bit(rd) | bit(rs1) | bit(rs2),
        Item::Plain(Store { rs1, rs2, .. }) => after | bit(rs1) | bit(rs2),
        _ => Registers::MAX,
    }
}

fn bit(register: Reg) -> Registers {
    1 << register.index()
}

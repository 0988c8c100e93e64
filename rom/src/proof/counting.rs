//! Counts the trips of a loop that constants decide in some other way than by a fixed step, such as
//! by a shift.
//!
//! The loop is run on what is known of the registers, a trip at a time, taking every branch that
//! might be taken. What is known at the header before each trip holds on every real run, so when no
//! way back to the header is left, no real run makes another trip.

use super::flow::Block;
use super::loops::Loops;
use super::obstacle::Fuel;
use crate::Rom;
use crate::isa::{INSTRUCTION_BYTES, Instruction};
use crate::registers::{RegisterSet, Registers};
use std::collections::BTreeMap;

/// The fuel for carrying the registers through a block, besides its instructions.
const BLOCK_FUEL: u64 = 16;
/// The most fuel for one loop, so that one with no end in sight leaves some for the others.
const LOOP_FUEL: u64 = 4_000_000;

/// The most runs of the header for each entry to the loop with this body, if that can be counted.
pub(super) fn trips(
    rom: &Rom,
    blocks: &[Block],
    loops: &Loops,
    body: &[usize],
    at_entry: &Registers,
    fuel: &mut Fuel,
) -> Option<u32> {
    let header = body[0];
    let address = blocks[header].start;
    if blocks[header].known_at_start.is_none() || fuel.spend(0, address).is_err() {
        return None;
    }
    let edges = blocks.iter().map(|block| block.successors.len());
    let setting_up: usize = edges.chain(loops.bodies.iter().map(Vec::len)).sum();
    fuel.spend(4 * setting_up as u64, address).ok()?;

    let mut at_header = (header == 0).then(|| at_entry.clone());
    for block in blocks[..header]
        .iter()
        .filter(|block| block.successors.contains(&(header as u32)))
    {
        let known = Registers::clone(block.known_at_start.as_ref()?);
        fuel.spend(effort(block), address).ok()?;
        for (_, known) in leave(rom, blocks, block, known).filter(|way| way.0 == header) {
            join(&mut at_header, known);
        }
    }

    // An inner loop is passed in one go, forgetting whatever it can change.
    let changes = |inner: &Vec<usize>| {
        inner
            .iter()
            .fold(RegisterSet::NONE, |all, &index| all | blocks[index].changes)
    };
    let inner_loops = loops.bodies.iter().filter(|inner| inner[0] != header);
    let inner_changes: BTreeMap<_, _> = inner_loops
        .map(|inner| (inner[0], changes(inner)))
        .collect();

    let trip_fuel: u64 = body.iter().map(|&index| effort(&blocks[index])).sum();
    let mut arrivals = vec![None; body.len()];
    for trips in 1..=LOOP_FUEL / trip_fuel {
        fuel.spend(trip_fuel, address).ok()?;
        let before = at_header.take();
        arrivals[0].clone_from(&before);
        let mut decided_to_stay = false;
        for (position, &index) in body.iter().enumerate() {
            let Some(mut known) = arrivals[position].take() else {
                continue;
            };
            known.forget(
                inner_changes
                    .get(&index)
                    .copied()
                    .unwrap_or(RegisterSet::NONE),
            );
            let is_exit = |successor: &&u32| body.binary_search(&(**successor as usize)).is_err();
            let mut exits_not_taken = blocks[index].successors.iter().filter(is_exit).count();
            for (successor, known) in leave(rom, blocks, &blocks[index], known) {
                match body.binary_search(&successor) {
                    Ok(0) => join(&mut at_header, known),
                    Ok(later) if later > position => join(&mut arrivals[later], known),
                    Ok(_) => {}
                    Err(_) => exits_not_taken -= 1,
                }
            }
            decided_to_stay |= exits_not_taken > 0;
        }
        if at_header.is_none() {
            return Some(trips as u32);
        }
        // With no exit that constants decide, later trips are no likelier to end the loop.
        if !decided_to_stay || at_header == before {
            break;
        }
    }
    None
}

fn effort(block: &Block) -> u64 {
    block.cycles + BLOCK_FUEL * (1 + block.successors.len() as u64)
}

fn join(arrival: &mut Option<Registers>, known: Registers) {
    match arrival {
        Some(earlier) => earlier.meet(&known),
        None => *arrival = Some(known),
    }
}

/// Runs a block, and gives each successor that might follow with what is known there.
fn leave<'a>(
    rom: &Rom,
    blocks: &'a [Block],
    block: &'a Block,
    mut known: Registers,
) -> impl Iterator<Item = (usize, Registers)> + 'a {
    for address in (block.start..=block.last).step_by(INSTRUCTION_BYTES as usize) {
        known.apply(
            address,
            rom.instruction_at(address).unwrap_or(Instruction::Ebreak),
        );
    }
    known.forget(block.callee_changes);
    let last = rom
        .instruction_at(block.last)
        .unwrap_or(Instruction::Ebreak);
    block.successors.iter().filter_map(move |&successor| {
        let known = match block.test_before(&blocks[successor as usize], last) {
            Some((condition, left, right)) => known.given(condition, left, right)?,
            None => known.clone(),
        };
        Some((successor as usize, known))
    })
}

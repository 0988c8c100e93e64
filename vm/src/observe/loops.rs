//! Real trip counts, to hold against the bounds that a proof assumes.
//!
//! This uses no control-flow graph, so it cannot share a mistake with the checker. It keeps each
//! call's path with the cycles erased: on coming back to an instruction, everything since is
//! forgotten. A loop's header stays on that path while the loop runs, and is erased by the trip of
//! any outer loop, so meeting it there is a further trip and meeting it afresh is an entry.

use super::{Executed, Observer};
use crate::cpu::Linkage;
use std::collections::BTreeMap;
use vblank_rom::Rom;
use vblank_rom::isa::INSTRUCTION_BYTES;
use vblank_rom::memory::Region;

/// The path is dropped at this length, which only calls that never return can reach.
const MAX_PATH: usize = 1 << 22;

/// Finds the most runs of each bounded loop's header in one entry to the loop.
#[derive(Clone, Debug)]
pub struct LoopTrips {
    code: Region,
    /// For each instruction.
    marks: Vec<Mark>,
    path: Vec<Visit>,
    /// Where each call in progress starts in the path.
    calls: Vec<usize>,
    /// The most trips, by header.
    most: BTreeMap<u32, u64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    is_header: bool,
    /// Its last place in the path.
    place: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    instruction: usize,
    runs: u64,
    /// The place of the same instruction in an outer call, if the routine is recursive.
    outer_place: Option<u32>,
}

impl LoopTrips {
    /// Counts the loops that the ROM's manifest bounds.
    pub fn new(rom: &Rom) -> Self {
        let code = rom.code();
        let mut marks = vec![Mark::default(); (code.size / INSTRUCTION_BYTES) as usize];
        for bound in &rom.manifest().loop_bounds {
            if let Some(mark) = marks.get_mut(index_in(code, bound.header)) {
                mark.is_header = true;
            }
        }
        Self {
            code,
            marks,
            path: Vec::new(),
            calls: Vec::new(),
            most: BTreeMap::new(),
        }
    }

    /// The most trips of the loop with this header: 0 if it has not run.
    pub fn most_trips(&self, header: u32) -> u64 {
        self.most.get(&header).copied().unwrap_or(0)
    }

    /// The header and most trips of each loop that has run, in order of address.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> {
        self.most.iter().map(|(&header, &trips)| (header, trips))
    }

    fn erase_from(&mut self, length: usize) {
        for visit in self.path.drain(length..).rev() {
            self.marks[visit.instruction].place = visit.outer_place;
        }
    }
}

fn index_in(code: Region, address: u32) -> usize {
    (address.wrapping_sub(code.start) / INSTRUCTION_BYTES) as usize
}

impl Observer for LoopTrips {
    fn executed(&mut self, executed: &Executed) {
        let instruction = index_in(self.code, executed.pc);
        let Some(&mark) = self.marks.get(instruction) else {
            return;
        };
        let call_start = self.calls.last().copied().unwrap_or(0);
        let place = match mark.place.map(|place| place as usize) {
            Some(place) if place >= call_start => {
                self.erase_from(place + 1);
                place
            }
            _ => {
                self.marks[instruction].place = Some(self.path.len() as u32);
                self.path.push(Visit {
                    instruction,
                    runs: 0,
                    outer_place: mark.place,
                });
                self.path.len() - 1
            }
        };
        self.path[place].runs += 1;
        if mark.is_header {
            let most = self.most.entry(executed.pc).or_default();
            *most = self.path[place].runs.max(*most);
        }
        match Linkage::of(executed.instruction) {
            Linkage::Call if self.path.len() < MAX_PATH => self.calls.push(self.path.len()),
            Linkage::Call => {
                self.calls.clear();
                self.erase_from(0);
            }
            Linkage::Return => {
                self.calls.pop();
                self.erase_from(call_start);
            }
            Linkage::Neither => {}
        }
    }
}

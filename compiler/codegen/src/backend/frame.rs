//! The layout of a stack frame.
//!
//! From `sp` up: outgoing arguments, the return address, spilled registers, then slots from the
//! smallest to the largest, so that as much as possible is within an immediate's reach. The checker
//! follows the spills only below the lowest address that the routine makes of its frame.

use super::machine::{Action, Base, Literal, Routine};
use crate::ir::Slot;

const WORD: i32 = 4;
/// The most room that is left under the slots for addresses that start short of one, as in `a[i - 1]`.
const WIDEST_GAP: i32 = 1024;

pub struct Frame {
    pub size: i32,
    /// Where `ra` is kept, if the function makes calls.
    pub return_address: Option<i32>,
    spills: i32,
    slots: Vec<i32>,
}

impl Frame {
    /// Nothing if the frame is larger than work RAM.
    pub fn new(routine: &Routine, slots: &[Slot], spill_count: usize) -> Option<Self> {
        let (mut outgoing, mut calls, mut used) = (0, false, Vec::new());
        let mut gap = 0;
        for step in routine.blocks.iter().flat_map(|block| &block.steps) {
            if let Action::Literal(Literal::Slot(_, offset)) = step.action
                && (-WIDEST_GAP..0).contains(&offset)
            {
                gap = gap.max(offset.unsigned_abs().next_multiple_of(WORD as u32));
            }
            match step.action {
                Action::Call(_) => calls = true,
                Action::Store(_, Base::Outgoing, offset) => outgoing = outgoing.max(offset + WORD),
                Action::Literal(Literal::Slot(slot, _))
                | Action::Load(_, Base::Slot(slot), _)
                | Action::Store(_, Base::Slot(slot), _) => used.push(slot),
                _ => {}
            }
        }
        used.sort_by_key(|slot| (slots[slot.index()].size, *slot));
        used.dedup();
        let spills = outgoing + if calls { WORD } else { 0 };
        let mut size = spills as u64 + spill_count as u64 * WORD as u64;
        if spill_count > 0 {
            size += u64::from(gap);
        }
        let mut offsets = vec![0; slots.len()];
        for slot in used {
            offsets[slot.index()] = size as i32;
            size += u64::from(slots[slot.index()].size).next_multiple_of(WORD as u64);
        }
        (size <= vblank_rom::memory::RAM.size.into()).then_some(Self {
            size: size as i32,
            return_address: calls.then_some(outgoing),
            spills,
            slots: offsets,
        })
    }

    pub fn spill(&self, index: usize) -> i32 {
        self.spills + index as i32 * WORD
    }

    /// The distance of a base above `sp`, unless it is in a register.
    pub fn offset(&self, base: Base) -> Option<i32> {
        match base {
            Base::Input => None,
            Base::Slot(slot) => Some(self.slots[slot.index()]),
            Base::Outgoing => Some(0),
            Base::Incoming => Some(self.size),
        }
    }
}

//! Puts translated code in executable memory, and runs it.
//!
//! # Why this is sound for any ROM
//!
//! **What runs.** No byte of a ROM is copied into the code, except as the constant of a whole
//! instruction. The pages are filled while they are writable, and are then made executable and
//! read-only for good. (On Windows `memmap2` maps them with every right, and takes away execution
//! while they are still empty.) A direct jump goes to a label. A computed one goes through `table`,
//! by an index that has just been tested against the count of words; the first index is tested
//! here. The last word always stops, so nothing runs off the end.
//!
//! **What it touches.** The code has these accesses and no others:
//!
//! - its own stack frame and the 32 registers, at constant offsets;
//! - writable memory or the ROM, at a 32-bit offset that has just been tested for range and for
//!   alignment. Both regions are whole words, so the rest of the access is in range too. A jump
//!   cannot come between a test and its access, as `table` leads only to the start of a word's code.
//!   A game's register can stand in for the offset, as only 32-bit operations ever write one;
//! - a call site or a byte of the log, at an index that has just been tested against their count;
//! - a count of trips, at a constant index that `run` checks against their count.
//!
//! `run` holds an exclusive borrow of all that is written. The ROM is only read, and is kept here.
//!
//! **How it ends.** It makes no calls, and divides only by what cannot trap. Every jump begins a
//! block, which takes at least a cycle of the fuel or stops. It leaves by one exit, which restores
//! the stack and the registers that its caller needs.

#![allow(unsafe_code)]

use crate::frame::Context;
use crate::plan::{self, Probes};
use crate::translate::translate;
use memmap2::{Mmap, MmapMut};
use vblank_rom::Rom;
use vblank_rom::isa::Reg;
use vblank_rom::memory::WRITABLE;

/// How many calls in progress have their sites noted.
pub const CALL_SITES: usize = 256;
/// A run stops at a log call once it has made this many.
pub(crate) const LOG_BYTES: usize = 128;
/// More code than this is left to the interpreter, as translating it would hold up a frame.
const MOST_CODE_BYTES: u32 = 1 << 20;

/// All that a run reads and writes.
pub struct Machine<'a> {
    /// From `x0`, which is neither read nor written.
    pub registers: &'a mut [u32; Reg::COUNT],
    /// The address of the next instruction.
    pub pc: &'a mut u32,
    /// All that a game can write.
    pub memory: &'a mut [u8; WRITABLE.size as usize],
    /// The address of each call in progress, outermost first.
    pub call_sites: &'a mut [u32; CALL_SITES],
    /// How many are in progress. A call wraps it, and a return takes it no lower than 0.
    pub call_depth: &'a mut u32,
    /// See [`Probe::watches_depth`](crate::Probe::watches_depth).
    pub watched_depth: u64,
    /// The counts that the probes keep.
    pub trips: &'a mut [u64],
}

/// A ROM's code, as the host's.
pub struct Translation {
    rom: Rom,
    code: Mmap,
    /// See [`Context::table`].
    table: Box<[u64]>,
    /// One more than the highest index of a count of trips that the code uses.
    trips_needed: usize,
}

impl Translation {
    /// `None` if the host is not x86-64 or refuses executable memory, or if there is too much code.
    ///
    /// # Panics
    ///
    /// If a probe has an index that is past the code.
    pub fn new(rom: &Rom, probes: &Probes) -> Option<Self> {
        let is_for_host = cfg!(all(target_arch = "x86_64", target_pointer_width = "64"));
        if !is_for_host || rom.code().size > MOST_CODE_BYTES {
            return None;
        }
        let words = plan::words(rom, probes);
        let settled = probes.values().flat_map(|probe| &probe.settles);
        let indices = settled
            .map(|&(index, _)| index)
            .chain(probes.keys().copied());
        let highest = indices.max();
        assert!(highest < Some(words.len()), "a probe is past the code");

        let (bytes, starts) = translate(rom, &words, probes);
        let mut pages = MmapMut::map_anon(bytes.len()).ok()?;
        pages.copy_from_slice(&bytes);
        let code = pages.make_exec().ok()?;
        let rests = words.iter().map(|word| word.rest.into());
        let base = code.as_ptr().expose_provenance();
        Some(Self {
            rom: rom.clone(),
            table: rests
                .chain(starts.iter().map(|at| (base + at) as u64))
                .collect(),
            code,
            trips_needed: highest.map_or(0, |index| index + 1),
        })
    }

    /// Runs for at most `allowed` cycles, and returns how many it took. `log` is given each byte
    /// that the game has logged.
    ///
    /// # Panics
    ///
    /// If there are fewer counts of trips than the probes name.
    #[inline]
    pub fn run(&self, machine: Machine<'_>, allowed: u64, log: impl FnMut(u8)) -> u64 {
        assert!(machine.trips.len() >= self.trips_needed);
        let Some(index) = plan::index_of(self.rom.code(), *machine.pc) else {
            return 0;
        };
        let memory = machine.memory.as_mut_ptr().expose_provenance();
        let rom = self.rom.memory().as_ptr().expose_provenance();
        let mut logged = [0; LOG_BYTES];
        let mut context = Context {
            registers: machine.registers.as_mut_ptr().expose_provenance(),
            memory,
            to_rom: rom.wrapping_sub(memory + WRITABLE.size as usize),
            call_sites: machine.call_sites.as_mut_ptr().expose_provenance(),
            call_depth: (*machine.call_depth).into(),
            watched_depth: machine.watched_depth,
            trips: machine.trips.as_mut_ptr().expose_provenance(),
            table: self.table.as_ptr().expose_provenance(),
            log: logged.as_mut_ptr().expose_provenance(),
            log_length: 0,
            fuel: allowed,
            index: index as u64,
        };
        // SAFETY: the code is `translate`'s for this ROM and this table, and begins with a function
        // of this type. The context is as the argument at the top of this file needs it.
        unsafe { std::mem::transmute::<*const u8, Entry>(self.code.as_ptr())(&raw mut context) };
        logged[..context.log_length as usize]
            .iter()
            .copied()
            .for_each(log);
        let index = context.index as usize;
        *machine.pc = plan::address_of(self.rom.code(), index);
        *machine.call_depth = context.call_depth as u32;
        allowed - context.fuel.wrapping_add(self.table[index])
    }
}

#[cfg(target_arch = "x86_64")]
type Entry = unsafe extern "sysv64" fn(*mut Context);
/// Never called, as no other host has a translation.
#[cfg(not(target_arch = "x86_64"))]
type Entry = unsafe extern "C" fn(*mut Context);

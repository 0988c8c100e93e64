//! Holds a running game to its proof, at nearly full speed.
//!
//! Only a few instructions matter: those that enter or head a loop, begin or end a routine, or move
//! a block. Each gets a probe, which runs just before it, however the code is run. An
//! instruction that faster code leaves to `step` is probed only there, unless it then faults.

use super::Cpu;
use super::decode::Code;
use super::threaded::{Handler, count_trip, pause, probe};
use std::collections::BTreeMap;
use std::sync::Arc;
use vblank_rom::isa::Instruction;
use vblank_rom::{Call, Proof, cycles};

/// Deeper calls are not timed. Only recursion reaches this.
const MOST_ACTIVATIONS: usize = 1024;

/// A limit that a run has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// A loop ran more often than the proof assumes.
    Loop {
        /// The address of its header.
        header: u32,
        /// How often it had run when it was next entered, or the frame ended.
        trips: u64,
        /// Its bound.
        most: u64,
    },
    /// A copy or fill was larger than the proof assumes.
    Block {
        /// The address of its `ecall`.
        address: u32,
        /// Its size.
        bytes: u32,
        /// Its bound.
        most: u32,
    },
    /// A routine took more than its budget or its proven bound, within one frame.
    Routine {
        /// Its address.
        address: u32,
        /// What it took.
        cycles: u64,
        /// The lower of the two.
        most: u64,
    },
}

/// What happens before one instruction.
#[derive(Clone, Default, PartialEq)]
struct Probe {
    /// The routine that begins here, and its limit.
    begins: Option<(u32, u64)>,
    /// The loop that it heads, if a call of that routine is an entry to it.
    opens: Option<usize>,
    is_header: bool,
    /// The loops that it lies outside of, and can lead into.
    enters: Vec<usize>,
    /// Its address and most bytes, if it is a copy or fill.
    block: Option<(u32, u32)>,
    returns: bool,
}

impl Probe {
    fn of_header() -> Self {
        Self {
            is_header: true,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy)]
struct Loop {
    header: u32,
    slot: usize,
    most: u64,
}

/// What is kept for each slot.
#[derive(Clone, Copy)]
struct Site {
    /// The handler that the probe's own replaced.
    handler: Handler,
    /// An index into the probes, of which the first does nothing.
    probe: usize,
}

#[derive(Clone, Copy)]
struct Activation {
    routine: u32,
    most: u64,
    /// How many calls were in progress. A routine that is jumped to shares its caller's.
    depth: u32,
    began: u64,
}

/// It is empty, and costs nothing, until [`Cpu::hold_to`].
#[derive(Clone, Default)]
pub(crate) struct Guard {
    sites: Arc<[Site]>,
    /// By the slot of a loop's header: how often it has run since the loop was entered.
    pub(super) trips: Vec<u64>,
    probes: Arc<[Probe]>,
    loops: Arc<[Loop]>,
    active: Vec<Activation>,
    /// The cycle of the frame at which the present stretch of threaded code would run out.
    pub(super) deadline_cycle: u64,
    pub breach: Option<Breach>,
}

impl Cpu {
    pub fn hold_to(&mut self, proof: &Proof) {
        let (probes, loops) = plan(&self.code, proof);
        self.code = Code::new(&self.code.rom, |slot| probes.contains_key(&slot));
        let mut slots = self.code.slots.to_vec();
        let site = Site {
            handler: pause,
            probe: 0,
        };
        let mut sites = vec![site; slots.len()];
        for ((&slot, each), number) in probes.iter().zip(1..) {
            (sites[slot].handler, sites[slot].probe) = (slots[slot].handler, number);
            let only_counts = *each == Probe::of_header();
            if !self.code.pauses_at(slot) {
                slots[slot].handler = if only_counts { count_trip } else { probe };
            }
        }
        self.code.slots = slots.into();
        #[cfg(feature = "jit")]
        drop(std::mem::take(&mut self.translated));
        self.guard = Guard {
            trips: vec![0; sites.len()],
            sites: sites.into(),
            probes: [Probe::default()]
                .into_iter()
                .chain(probes.into_values())
                .collect(),
            loops: loops.into(),
            ..Guard::default()
        };
    }

    /// Probes the instruction that `step` is about to run, at cycle `now` of the frame.
    #[inline(always)]
    pub fn probe_here(&mut self, now: u64) {
        if !self.guard.sites.is_empty()
            && let Some(slot) = self.code.index_of(self.pc)
            && self.guard.sites[slot].probe != 0
        {
            self.probe(slot, now);
        }
    }

    /// Runs a slot's probe, and gives its own handler.
    #[inline(never)]
    pub(super) fn probe(&mut self, slot: usize, now: u64) -> Handler {
        let (bytes, depth) = (self.get(Call::SIZE_REGISTER), self.calls.depth);
        let Guard {
            sites,
            trips,
            probes,
            loops,
            active,
            breach,
            ..
        } = &mut self.guard;
        let probe = &probes[sites[slot].probe];
        if let Some((routine, most)) = probe.begins {
            // Coming back to a routine's first instruction within one call is a trip of a loop.
            let mut this_call = active.iter().rev().take_while(|each| each.depth == depth);
            if !this_call.any(|each| each.routine == routine) {
                if let Some(opened) = probe.opens {
                    loops[opened].settle(trips, breach);
                }
                if active.len() < MOST_ACTIVATIONS {
                    active.push(Activation {
                        routine,
                        most,
                        depth,
                        began: now,
                    });
                }
            }
        }
        trips[slot] += u64::from(probe.is_header);
        for &entered in &probe.enters {
            loops[entered].settle(trips, breach);
        }
        if let Some((address, most)) = probe.block.filter(|&(_, most)| bytes > most) {
            breach.get_or_insert(Breach::Block {
                address,
                bytes,
                most,
            });
        }
        if probe.returns {
            let now = now + u64::from(cycles::BASIC);
            while let Some(ended) = active.pop_if(|each| each.depth >= depth) {
                if breach.is_none() && ended.depth == depth && ended.is_over(now) {
                    // A loop that ran over is the cause, and says more.
                    loops.iter().for_each(|each| each.judge(trips, breach));
                    breach.get_or_insert(ended.breach(now));
                }
            }
        }
        sites[slot].handler
    }
}

impl Guard {
    #[inline(always)]
    pub(super) fn count_trip(&mut self, slot: usize) -> Handler {
        self.trips[slot] = self.trips[slot].wrapping_add(1);
        self.sites[slot].handler
    }

    /// The probes, for translated code. It counts trips itself, and stops for whatever may be a
    /// breach, or begins or ends the timing of a routine.
    #[cfg(feature = "jit")]
    pub(super) fn for_translation(&self) -> vblank_jit::Probes {
        let probed = self
            .sites
            .iter()
            .enumerate()
            .filter(|(_, site)| site.probe != 0);
        let translated = probed.map(|(slot, site)| {
            let probe = &self.probes[site.probe];
            let entered = probe.enters.iter().map(|&number| self.loops[number]);
            let enters_itself = entered.clone().any(|each| each.slot == slot);
            let probe = vblank_jit::Probe {
                stops: probe.begins.is_some() || probe.block.is_some() || enters_itself,
                watches_depth: probe.returns,
                settles: entered.map(|each| (each.slot, each.most)).collect(),
                counts: probe.is_header,
            };
            (slot, probe)
        });
        translated.collect()
    }

    /// A return with fewer calls than this in progress ends a routine that is being timed.
    #[cfg(feature = "jit")]
    pub(super) fn watched_depth(&self) -> u64 {
        self.active
            .last()
            .map_or(0, |each| u64::from(each.depth) + 1)
    }

    /// Every limit is for one frame, so the counts begin again.
    pub fn end_frame(&mut self, cycles: u64) {
        for each in self.loops.iter() {
            each.settle(&mut self.trips, &mut self.breach);
        }
        for each in self.active.iter_mut().rev() {
            if each.is_over(cycles) {
                self.breach.get_or_insert(each.breach(cycles));
            }
            each.began = 0;
        }
    }

    /// Drops all that it knows of the run, which has gone to another moment.
    pub fn forget(&mut self) {
        self.end_frame(0);
        self.active.clear();
        self.breach = None;
    }
}

impl Loop {
    fn judge(self, counts: &[u64], breach: &mut Option<Breach>) {
        let (Self { header, most, .. }, trips) = (self, counts[self.slot]);
        if trips > most {
            breach.get_or_insert(Breach::Loop {
                header,
                trips,
                most,
            });
        }
    }

    /// Judges the last entry to the loop, and begins to count the next.
    fn settle(self, trips: &mut [u64], breach: &mut Option<Breach>) {
        self.judge(trips, breach);
        trips[self.slot] = 0;
    }
}

impl Activation {
    fn is_over(self, now: u64) -> bool {
        now.saturating_sub(self.began) > self.most
    }

    fn breach(self, now: u64) -> Breach {
        Breach::Routine {
            address: self.routine,
            cycles: now - self.began,
            most: self.most,
        }
    }
}

/// The probes by slot, and the loops that they name.
fn plan(code: &Code, proof: &Proof) -> (BTreeMap<usize, Probe>, Vec<Loop>) {
    let mut probes = BTreeMap::<usize, Probe>::new();
    let mut loops = Vec::new();
    for routine in &proof.routines {
        let limits = routine.budget.map(u64::from).into_iter();
        let most = limits.chain(routine.bound.figure()).min();
        if let (Some(slot), Some(most)) = (code.index_of(routine.address), most) {
            probes.entry(slot).or_default().begins = Some((routine.address, most));
        }
    }
    for claimed in &proof.claimed_loops {
        let (header, most) = (claimed.header, claimed.trips.into());
        let Some(slot) = code.index_of(header) else {
            continue;
        };
        let probe = probes.entry(slot).or_default();
        probe.is_header = true;
        if claimed.opens_routine {
            probe.begins.get_or_insert((header, u64::MAX));
            probe.opens = Some(loops.len());
        }
        for entry in claimed.entries.iter().filter_map(|&at| code.index_of(at)) {
            probes.entry(entry).or_default().enters.push(loops.len());
        }
        loops.push(Loop { header, slot, most });
    }
    for block in &code.rom.manifest().block_sizes {
        if let Some(slot) = code.index_of(block.address) {
            let (_, most) =
                (probes.entry(slot).or_default().block).get_or_insert((block.address, 0));
            *most = block.most_bytes.max(*most);
        }
    }
    let follows_calls = probes.values().any(|probe| probe.begins.is_some());
    for slot in (0..code.slots.len()).filter(|_| follows_calls) {
        if code.rom.instruction_at(code.address_of(slot)) == Some(Instruction::RET) {
            probes.entry(slot).or_default().returns = true;
        }
    }
    (probes, loops)
}

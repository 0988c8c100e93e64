//! What is known so far about a ROM, which every stage reads and adds to.

use super::cost::{Cost, Paths, Span};
use super::obstacle::{Fuel, Obstacle, Reason, Stuck};
use super::verdict::{AssumedLoop, Bound, StackUse};
use crate::registers::RegisterSet;
use crate::{Place, Rom, limits};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All that a caller needs to know of a routine.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub span: Span,
    /// The registers that it and its callees write, even if they then put them back.
    pub changes: RegisterSet,
    /// The most stack that it and its callees hold.
    pub stack: u64,
    /// The callee that is running then, if any.
    pub deepest_callee: Option<u32>,
}

/// Works out the summary of the routine at an address, asking the checker for its callees'.
type Summarise = fn(&mut Checker<'_>, u32) -> Result<Summary, Stuck>;

/// What is known so far about a ROM.
pub(super) struct Checker<'rom> {
    pub rom: &'rom Rom,
    pub fuel: Fuel,
    /// Apart from the rest, so that loops that cannot be counted spoil no other proof.
    pub counting_fuel: Fuel,
    pub paths: Paths,
    /// By header.
    pub assumed_loops: BTreeMap<u32, AssumedLoop>,
    summarise: Summarise,
    loop_bounds: BTreeMap<u32, (u64, Option<&'rom Place>)>,
    block_sizes: BTreeMap<u32, u32>,
    summaries: BTreeMap<u32, Result<Summary, Stuck>>,
    /// The routines that are waiting for a callee's summary, outermost first.
    callers: Vec<u32>,
    obstacles: BTreeMap<Stuck, Arc<Obstacle>>,
}

impl<'rom> Checker<'rom> {
    pub fn new(rom: &'rom Rom, summarise: Summarise) -> Self {
        // Nested loops that begin at one instruction are one loop to us, with both their trips.
        let mut loop_bounds = BTreeMap::new();
        for bound in &rom.manifest().loop_bounds {
            let (trips, _) = loop_bounds
                .entry(bound.header)
                .or_insert((1_u64, bound.place.as_ref()));
            *trips = trips.saturating_mul(bound.trips.max(1).into());
        }
        let mut block_sizes = BTreeMap::new();
        for block in &rom.manifest().block_sizes {
            let bytes = block_sizes.entry(block.address).or_default();
            *bytes = block.most_bytes.max(*bytes);
        }
        Self {
            rom,
            fuel: Fuel::full(),
            counting_fuel: Fuel::full(),
            paths: Paths::new(),
            assumed_loops: BTreeMap::new(),
            summarise,
            loop_bounds,
            block_sizes,
            summaries: BTreeMap::new(),
            callers: Vec::new(),
            obstacles: BTreeMap::new(),
        }
    }

    /// The summary of a routine that is called from `site`. Each is made once.
    pub fn summary(&mut self, routine: u32, site: u32) -> Result<Summary, Stuck> {
        if let Some(&summary) = self.summaries.get(&routine) {
            return summary;
        }
        if self.callers.contains(&routine) {
            return Err(Reason::Recursion.at(site));
        }
        if self.callers.len() == limits::PROOF_DEPTH {
            return Err(Reason::TooDeep.at(site));
        }
        self.callers.push(routine);
        let summary = (self.summarise)(self, routine);
        self.callers.pop();
        self.summaries.insert(routine, summary);
        summary
    }

    /// Spends fuel on work that makes paths, if there is room for more.
    pub fn spend_on_paths(&mut self, units: u64, address: u32) -> Result<(), Stuck> {
        if self.paths.is_full() {
            return Err(Reason::TooComplex.at(address));
        }
        self.fuel.spend(units, address)
    }

    /// The most runs of a loop's header, as the ROM gives it.
    pub fn trips(&self, header: u32) -> Option<u32> {
        self.loop_bounds.get(&header)?.0.try_into().ok()
    }

    /// The most bytes that a copy or fill moves, as the ROM gives it.
    pub fn block_size(&self, address: u32) -> Option<u32> {
        self.block_sizes.get(&address).copied()
    }

    pub fn loop_place(&self, header: u32) -> Option<Place> {
        let given = self
            .loop_bounds
            .get(&header)
            .and_then(|bound| bound.1.cloned());
        given.or_else(|| self.rom.place_at(header))
    }

    pub fn routine_name(&self, address: u32) -> String {
        match self.rom.function_at(address) {
            Some(function) if function.address == address => function.name.clone(),
            _ => format!("{address:#x}"),
        }
    }

    pub fn bound(&mut self, cost: Cost, routine: u32) -> Bound {
        match cost {
            Cost::Never => Bound::Proven(0),
            Cost::Finite(u64::MAX, _) => self.not_proven(Reason::TooLong.at(routine)),
            Cost::Finite(cycles, _) => Bound::Proven(cycles),
            Cost::Unbounded(stuck) => self.not_proven(stuck),
        }
    }

    pub fn not_proven(&mut self, stuck: Stuck) -> Bound {
        let Stuck { reason, address } = stuck;
        let obstacle = self.obstacles.entry(stuck).or_insert_with(|| {
            let routine = self
                .rom
                .function_at(address)
                .map(|function| function.name.clone());
            Arc::new(Obstacle {
                reason,
                address,
                routine,
                place: self.rom.place_at(address),
            })
        });
        Bound::NotProven(obstacle.clone())
    }

    pub fn deepest_calls(&self) -> Vec<StackUse> {
        let summary_of = |routine| Some((routine, self.summaries.get(&routine)?.ok()?));
        let callee_of = |summary: &Summary| summary_of(summary.deepest_callee?);
        std::iter::successors(summary_of(self.rom.entry()), |(_, summary)| {
            callee_of(summary)
        })
        .take(limits::PROOF_DEPTH)
        .map(|(routine, summary)| StackUse {
            routine: self.routine_name(routine),
            bytes: summary.stack - callee_of(&summary).map_or(0, |(_, callee)| callee.stack),
        })
        .collect()
    }
}

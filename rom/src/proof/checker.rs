//! Runs the checker over a whole ROM.

use super::cost::{Cost, Paths};
use super::obstacle::{Fuel, Obstacle, Reason, Stuck};
use super::summary::{Summary, summarise};
use super::{Bound, Proof, RoutineProof, StackUse, path};
use crate::{Place, Rom, limits};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Derives the most cycles that each routine and each frame can take, and the deepest stack.
///
/// It takes time in proportion to the code, and at most a second or two on any ROM.
pub fn prove(rom: &Rom) -> Proof {
    let manifest = rom.manifest();
    let mut checker = Checker::new(rom);
    let entry = checker.summary(rom.entry(), rom.entry());
    let frame = entry.map_or_else(Cost::Unbounded, |entry| entry.span.resumed());
    let startup = entry.map_or_else(Cost::Unbounded, |entry| entry.span.opening());

    // If the fuel runs out, let it be on routines that have no budget.
    let mut budgets = BTreeMap::new();
    for budget in &manifest.budgets {
        let cycles = budgets.entry(budget.routine).or_insert(budget.cycles);
        *cycles = budget.cycles.min(*cycles);
    }
    let frame_path = path::steps(&mut checker, frame);
    let mut routines = BTreeMap::new();
    let named = rom
        .functions()
        .map(|function| function.address)
        .take(limits::PROOF_ROUTINES);
    for address in budgets.keys().copied().chain([rom.entry()]).chain(named) {
        routines
            .entry(address)
            .or_insert_with(|| checker.routine(address, budgets.get(&address).copied()));
    }

    Proof {
        frame_proof: manifest.frame_proof,
        frame: checker.bound(frame, rom.entry()),
        frame_path,
        startup: checker.bound(startup, rom.entry()),
        stack: match entry {
            Ok(entry) => Bound::Proven(entry.stack),
            Err(stuck) => checker.not_proven(stuck),
        },
        stack_size: manifest.stack_size,
        deepest_calls: checker.deepest_calls(),
        routines: routines.into_values().collect(),
    }
}

/// What is known so far about a ROM.
pub(super) struct Checker<'rom> {
    pub rom: &'rom Rom,
    pub fuel: Fuel,
    /// Apart from the rest, so that loops that cannot be counted spoil no other proof.
    pub counting_fuel: Fuel,
    pub paths: Paths,
    loop_bounds: BTreeMap<u32, (u64, Option<&'rom Place>)>,
    block_sizes: BTreeMap<u32, u32>,
    summaries: BTreeMap<u32, Result<Summary, Stuck>>,
    /// The routines that are waiting for a callee's summary, outermost first.
    callers: Vec<u32>,
    obstacles: BTreeMap<Stuck, Arc<Obstacle>>,
}

impl<'rom> Checker<'rom> {
    fn new(rom: &'rom Rom) -> Self {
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
        let summary = summarise(self, routine);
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

    fn routine(&mut self, address: u32, budget: Option<u32>) -> RoutineProof {
        let span = self.summary(address, address).map(|summary| summary.span);
        let cost = span.map_or_else(Cost::Unbounded, |span| span.opening().or(span.resumed()));
        RoutineProof {
            name: self.routine_name(address),
            address,
            place: self.rom.place_at(address),
            bound: self.bound(cost, address),
            budget,
            ends_frames: span.is_ok_and(|span| span.resumed() != Cost::Never),
            path: budget.map_or_else(Vec::new, |_| path::steps(self, cost)),
        }
    }

    fn bound(&mut self, cost: Cost, routine: u32) -> Bound {
        match cost {
            Cost::Never => Bound::Proven(0),
            Cost::Finite(u64::MAX, _) => self.not_proven(Reason::TooLong.at(routine)),
            Cost::Finite(cycles, _) => Bound::Proven(cycles),
            Cost::Unbounded(stuck) => self.not_proven(stuck),
        }
    }

    fn not_proven(&mut self, stuck: Stuck) -> Bound {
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

    fn deepest_calls(&self) -> Vec<StackUse> {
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

//! What is known so far about a ROM, which every stage reads and adds to.

use super::claims::{Claims, Ruling};
use super::cost::{Cost, Paths, Span};
use super::obstacle::{Fuel, Obstacle, Reason, Stuck};
use super::rulings::Rulings;
use super::verdict::{Bound, ClaimedLoop, Limited, StackUse};
use crate::isa::{INSTRUCTION_BYTES, Instruction, Reg};
use crate::registers::{RegisterSet, Registers, Value};
use crate::{Place, Rom, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// For how many sets of arguments one routine is followed.
const MOST_VERSIONS: usize = 64;

/// All that a caller needs to know of a routine.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub span: Span,
    /// The registers that may differ when it returns.
    pub changes: RegisterSet,
    /// The most stack that it and its callees hold.
    pub stack: u64,
    /// The callee that is running then, if any.
    pub deepest_callee: Option<u32>,
    /// Whether it or a callee has a loop or a block whose bound is assumed.
    pub is_assumed: bool,
    /// Whether knowing its arguments might give it a better bound.
    pub wants_arguments: bool,
    /// Its place among [`Checker::grounds`].
    pub grounds: usize,
}

/// What a summary rests on.
pub(super) struct Grounds {
    pub rulings: Rulings,
    /// The grounds of its callees' summaries.
    pub callees: Vec<usize>,
}

/// Those of `a0` to `a7` that are constants, or in a known range.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arguments([Value; 8]);

impl Arguments {
    fn register(position: usize) -> Reg {
        Reg::new(Reg::A0.number() + position as u8)
    }

    pub fn in_registers(registers: &Registers) -> Self {
        Self(std::array::from_fn(|position| {
            match registers[Self::register(position)] {
                known @ (Value::Constant(_) | Value::OneOf { .. }) => known,
                _ => Value::Unknown,
            }
        }))
    }
}

/// Works out the summary of the routine at an address, asking the checker for its callees'.
type Summarise = fn(&mut Checker<'_>, u32, &Registers) -> Result<Summary, Stuck>;

/// What is known so far about a ROM.
pub(super) struct Checker<'rom> {
    pub rom: &'rom Rom,
    pub claims: Claims<'rom>,
    pub fuel: Fuel,
    /// These are apart from the rest, so that a loop that is too hard spoils no other bound.
    pub deriving_fuel: Fuel,
    pub counting_fuel: Fuel,
    pub paths: Paths,
    /// By header.
    pub claimed_loops: BTreeMap<u32, ClaimedLoop>,
    pub grounds: Vec<Grounds>,
    summarise: Summarise,
    /// What `gp` holds at every call, if start-up sets it.
    global_pointer: Value,
    /// For any arguments.
    summaries: BTreeMap<u32, Result<Summary, Stuck>>,
    /// For some arguments.
    versions: BTreeMap<u32, BTreeMap<Arguments, Summary>>,
    /// The routines that are waiting for a callee's summary, outermost first.
    callers: Vec<u32>,
    obstacles: BTreeMap<Stuck, Arc<Obstacle>>,
}

/// What the entry's first two instructions put in `gp`. C's linker reaches variables through it.
fn global_pointer(rom: &Rom) -> Value {
    let mut registers = Registers::at_entry();
    for address in [rom.entry(), rom.entry() + INSTRUCTION_BYTES] {
        match rom.instruction_at(address) {
            Some(
                step @ (Instruction::Lui { rd: Reg::GP, .. }
                | Instruction::Auipc { rd: Reg::GP, .. }
                | Instruction::OpImm {
                    rd: Reg::GP,
                    rs1: Reg::GP,
                    ..
                }),
            ) => registers.apply(address, step),
            _ => break,
        }
    }
    match registers[Reg::GP] {
        constant @ Value::Constant(_) => constant,
        _ => Value::Unknown,
    }
}

impl<'rom> Checker<'rom> {
    pub fn new(rom: &'rom Rom, summarise: Summarise) -> Self {
        Self {
            rom,
            claims: Claims::of(rom.manifest()),
            fuel: Fuel::full(),
            deriving_fuel: Fuel::full(),
            counting_fuel: Fuel::full(),
            paths: Paths::new(),
            claimed_loops: BTreeMap::new(),
            grounds: Vec::new(),
            summarise,
            global_pointer: global_pointer(rom),
            summaries: BTreeMap::new(),
            versions: BTreeMap::new(),
            callers: Vec::new(),
            obstacles: BTreeMap::new(),
        }
    }

    /// Whether `gp` is what every routine is taken to begin with.
    pub fn has_global_pointer(&self, registers: &Registers) -> bool {
        [Value::Unknown, registers[Reg::GP]].contains(&self.global_pointer)
    }

    /// The summary of a routine that is called from `site`. Each is made once.
    pub fn summary(&mut self, routine: u32, site: u32) -> Result<Summary, Stuck> {
        if let Some(&summary) = self.summaries.get(&routine) {
            return summary;
        }
        self.check_room_for(routine, site)?;
        let summary = self.follow(routine, Arguments::default());
        self.summaries.insert(routine, summary);
        summary
    }

    /// The same, but for these arguments if they may help and there is time.
    pub fn summary_given(
        &mut self,
        routine: u32,
        arguments: Arguments,
        site: u32,
    ) -> Result<Summary, Stuck> {
        let general = self.summary(routine, site)?;
        if !general.wants_arguments || arguments == Arguments::default() {
            return Ok(general);
        }
        let versions = self.versions.entry(routine).or_default();
        if let Some(&version) = versions.get(&arguments) {
            return Ok(version);
        }
        let is_worthwhile = versions.len() < MOST_VERSIONS
            && [&self.fuel, &self.deriving_fuel].map(Fuel::is_plentiful) == [true; 2];
        if !is_worthwhile || self.check_room_for(routine, site).is_err() {
            return Ok(general);
        }
        let version = self.follow(routine, arguments).unwrap_or(general);
        self.versions
            .entry(routine)
            .or_default()
            .insert(arguments, version);
        Ok(version)
    }

    fn check_room_for(&self, routine: u32, site: u32) -> Result<(), Stuck> {
        if self.callers.contains(&routine) {
            return Err(Reason::Recursion.at(site));
        }
        if self.callers.len() == limits::PROOF_DEPTH {
            return Err(Reason::TooDeep.at(site));
        }
        Ok(())
    }

    fn follow(&mut self, routine: u32, arguments: Arguments) -> Result<Summary, Stuck> {
        let mut registers = Registers::at_entry();
        registers.set(Reg::GP, self.global_pointer);
        for (position, value) in arguments.0.into_iter().enumerate() {
            registers.set(Arguments::register(position), value);
        }
        self.callers.push(routine);
        let summary = (self.summarise)(self, routine, &registers);
        self.callers.pop();
        summary
    }

    /// Every ruling that these routines' bounds rest on, or every one at all if any was not followed.
    pub fn rulings_under(&self, routines: &[u32]) -> Vec<((Limited, u32), Ruling)> {
        let grounds_of = |routine| Some(self.summaries.get(routine)?.ok()?.grounds);
        let roots: Option<Vec<_>> = routines.iter().map(grounds_of).collect();
        let mut pending = roots.unwrap_or_else(|| Vec::from_iter(0..self.grounds.len()));
        let mut reached = BTreeSet::new();
        while let Some(index) = pending.pop() {
            if reached.insert(index) {
                pending.extend(&self.grounds[index].callees);
            }
        }
        let rulings = reached
            .into_iter()
            .flat_map(|it| &self.grounds[it].rulings.all);
        rulings.map(|(&key, &ruling)| (key, ruling)).collect()
    }

    /// Spends fuel on work that makes paths, if there is room for more.
    pub fn spend_on_paths(&mut self, units: u64, address: u32) -> Result<(), Stuck> {
        if self.paths.is_full() {
            return Err(Reason::TooComplex.at(address));
        }
        self.fuel.spend(units, address)
    }

    pub fn loop_place(&self, header: u32) -> Option<Place> {
        let given = self.claims.loop_place(header);
        given.or_else(|| self.rom.place_at(header))
    }

    pub fn routine_name(&self, address: u32) -> String {
        match self.rom.function_at(address) {
            Some(function) if function.address == address => function.name.clone(),
            _ => format!("{address:#x}"),
        }
    }

    /// The bound that a cost within a routine gives.
    pub fn bound(&mut self, cost: Cost, routine: u32) -> Bound {
        let summary = self.summaries.get(&routine).and_then(|it| it.ok());
        let is_assumed = summary.is_some_and(|it| it.is_assumed);
        match cost {
            Cost::Never => Bound::Proven(0),
            Cost::Finite(u64::MAX, _) => self.not_proven(Reason::TooLong.at(routine)),
            Cost::Finite(cycles, _) if is_assumed => Bound::Assumed(cycles),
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

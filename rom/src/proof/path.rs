//! The dearest path, as the calls and loops that an author would recognise.

use super::checker::Checker;
use super::cost::{Cost, Event, Path, PathId};
use super::obstacle::{Fuel, Stuck};
use crate::{Grouped, Place};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

/// Steps that make up less than this part of the bound are left out.
const SMALLEST_SHARE: u64 = 100;
/// Steps that are inside more than this many others are left out.
const DEEPEST: usize = 24;

/// A call, loop or block transfer on a dearest path.
///
/// A path lists each step before those inside it, and dearer steps before their cheaper
/// neighbours. It leaves out those that make up less than 1% of the bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// How many steps it is inside.
    pub depth: usize,
    /// What it is.
    pub kind: StepKind,
    /// The loop's header, the transfer's `ecall`, or the first of the calls.
    pub address: u32,
    /// How many trips or calls it makes, each time that the step around it runs.
    pub times: u64,
    /// The most cycles in each of those.
    pub each: u64,
    /// Its part of the whole bound, in cycles.
    pub cycles: u64,
    /// The loop, the transfer or the first of the calls in the source.
    pub place: Option<Place>,
}

/// What a [`Step`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// Calls to the routine with this name.
    Call(String),
    /// A loop.
    Loop,
    /// A block copy or fill of at most this many bytes.
    Transfer(u32),
}

impl Step {
    /// What it is and what it costs, with no place: `2,048 × 41 cycles`.
    pub fn label(&self) -> String {
        let cost = match (&self.kind, self.times) {
            (StepKind::Loop, _) | (_, 2..) => {
                format!("{} × {} cycles", Grouped(self.times), Grouped(self.each))
            }
            _ => format!("{} cycles", Grouped(self.each)),
        };
        match &self.kind {
            StepKind::Call(name) => format!("`{name}`: {cost}"),
            StepKind::Loop => cost,
            StepKind::Transfer(bytes) => {
                format!("copy or fill of {} bytes: {cost}", Grouped((*bytes).into()))
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label())?;
        self.place
            .iter()
            .try_for_each(|place| write!(f, ", {place}"))
    }
}

/// The steps of the path that has this cost, or as many as there is fuel for.
pub(super) fn steps(checker: &mut Checker<'_>, cost: Cost) -> Vec<Step> {
    let Cost::Finite(cycles, path) = cost else {
        return Vec::new();
    };
    if cycles == u64::MAX {
        return Vec::new();
    }
    let mut lister = Lister {
        checker,
        least: cycles.div_ceil(SMALLEST_SHARE),
        steps: Vec::new(),
    };
    // Running out of fuel only shortens the explanation of a bound that is already proven.
    lister.list(path, 1, 0).ok();
    lister.steps
}

/// An event, with its repeats.
struct Group {
    event: Event,
    address: u32,
    depth: u8,
    times: u64,
    each: u64,
    cycles: u64,
}

struct Lister<'a, 'rom> {
    checker: &'a mut Checker<'rom>,
    least: u64,
    steps: Vec<Step>,
}

impl Lister<'_, '_> {
    /// Lists the steps of a path that runs `runs` times in all.
    fn list(&mut self, path: PathId, runs: u64, depth: usize) -> Result<(), Stuck> {
        let events = self.events(path)?;
        let mut groups = merge_calls(self.finish_loops(events)?);
        groups.retain(|group| group.cycles.saturating_mul(runs) >= self.least);
        groups.sort_by_key(|group| Reverse(group.cycles));
        for Group {
            event,
            address,
            times,
            each,
            cycles,
            ..
        } in groups
        {
            let checker = &mut *self.checker;
            let (kind, place, inside) = match event {
                Event::Instructions => continue,
                Event::Transfer { bytes } => (
                    StepKind::Transfer(bytes),
                    checker.rom.place_at(address),
                    None,
                ),
                Event::Call { callee, inside } => (
                    StepKind::Call(checker.routine_name(callee)),
                    checker.rom.place_at(address),
                    Some(inside),
                ),
                Event::Trips { trip, .. } => {
                    (StepKind::Loop, checker.loop_place(address), Some(trip))
                }
            };
            checker.fuel.spend(8 * Fuel::RECORD, address)?;
            self.steps.push(Step {
                depth,
                kind,
                address,
                times,
                each,
                cycles: cycles.saturating_mul(runs),
                place,
            });
            if let Some(inside) = inside.filter(|_| depth < DEEPEST) {
                self.list(inside, runs.saturating_mul(times), depth + 1)?;
            }
        }
        Ok(())
    }

    /// A path's events in order, without looking inside them.
    fn events(&mut self, path: PathId) -> Result<Vec<Group>, Stuck> {
        let mut events = Vec::new();
        let mut pending = vec![path];
        while let Some(path) = pending.pop() {
            match self.checker.paths[path] {
                Path::Empty => {}
                Path::Then(first, second) => pending.extend([second, first]),
                Path::Event {
                    event,
                    address,
                    depth,
                    cycles,
                } => {
                    self.checker.fuel.spend(2, address)?;
                    events.push(Group {
                        event,
                        address,
                        depth,
                        times: 1,
                        each: cycles,
                        cycles,
                    });
                }
            }
        }
        Ok(events)
    }

    /// Counts each loop's last trip with its whole ones if it runs most of the body, so that a loop
    /// over 2,048 things reads "2,048 ×" whether it tests at its top or at its bottom.
    fn finish_loops(&mut self, events: Vec<Group>) -> Result<Vec<Group>, Stuck> {
        let mut groups = Vec::new();
        let mut events = events.into_iter();
        while let Some(mut group) = events.next() {
            if let Event::Trips { times, trip } = group.event {
                let in_last_trip = |later: &&Group| match later.event {
                    Event::Trips { .. } => later.depth > group.depth,
                    _ => later.depth >= group.depth,
                };
                let last_trip = events.as_slice().iter().take_while(in_last_trip);
                let (count, last) = last_trip.fold((0, 0), |(count, sum), later| {
                    (count + 1, sum + later.cycles)
                });
                group.times = times.into();
                group.each = match group.cycles.checked_div(group.times) {
                    Some(each) => each,
                    None => self
                        .events(trip)?
                        .iter()
                        .fold(0, |sum, event| event.cycles.saturating_add(sum)),
                };
                self.checker.fuel.spend(count as u64, group.address)?;
                if last > group.each / 2 {
                    group.times += 1;
                    group.cycles += last;
                    events.by_ref().take(count).for_each(drop);
                }
            }
            groups.push(group);
        }
        Ok(groups)
    }
}

/// Joins calls that take the same path, so that many small ones show as what they add up to.
fn merge_calls(groups: Vec<Group>) -> Vec<Group> {
    let mut merged: Vec<Group> = Vec::new();
    let mut first_calls = BTreeMap::new();
    for group in groups {
        let position = match group.event {
            Event::Call { inside, .. } => *first_calls.entry(inside).or_insert(merged.len()),
            _ => merged.len(),
        };
        match merged.get_mut(position) {
            Some(first) => {
                first.times += 1;
                first.cycles += group.cycles;
            }
            None => merged.push(group),
        }
    }
    merged
}

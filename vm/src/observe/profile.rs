//! Cycles by routine and by call.

use super::{Executed, Observer};
use crate::cpu::Linkage;
use std::collections::BTreeMap;
use vblank_rom::Rom;
use vblank_rom::isa::{INSTRUCTION_BYTES, Instruction, Reg};

/// Calls deeper than this, or on paths beyond so many, count as part of their caller.
const MAX_DEPTH: usize = 256;
const MAX_PATHS: usize = 1 << 16;

/// Counts cycles by routine and by call. It should see every frame from power-on, so that it knows
/// the calls in progress; [`clear`](Self::clear) it to measure one frame.
#[derive(Clone, Debug)]
pub struct Profile {
    rom: Rom,
    paths: Vec<CallPath>,
    /// The index of the path for each caller and routine.
    callees: BTreeMap<(Option<usize>, u32), usize>,
    active: Vec<Activation>,
    /// Calls in progress that are past the limits.
    untracked: u64,
    /// Where a routine that was called through `t0` will come back to. C libraries save registers
    /// with such routines, which call nothing themselves.
    millicode_return: Option<u32>,
    clock: u64,
}

/// A routine as reached by one chain of callers: a node of the call tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CallPath {
    /// The index of its caller in [`Profile::paths`], which is lower than its own.
    pub caller: Option<usize>,
    /// What it cost there.
    pub cost: RoutineCost,
}

/// What a routine cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoutineCost {
    /// Its address, which [`Rom::function_at`] names.
    pub address: u32,
    /// How often it was called.
    pub calls: u64,
    /// The cycles of its own instructions.
    pub own_cycles: u64,
    /// Those, and the cycles of all that it called.
    pub total_cycles: u64,
    /// The most cycles from its first instruction through its return, as a budget counts them.
    pub dearest_call: u64,
}

#[derive(Clone, Copy, Debug)]
struct Activation {
    path: usize,
    began: u64,
    /// Its caller jumped to it, so both end at its return.
    is_tail_call: bool,
}

impl Profile {
    /// A profile with nothing counted.
    pub fn new(rom: &Rom) -> Self {
        Self {
            rom: rom.clone(),
            paths: Vec::new(),
            callees: BTreeMap::new(),
            active: Vec::new(),
            untracked: 0,
            millicode_return: None,
            clock: 0,
        }
    }

    /// Zeroes the counts. Paths keep their indices, and calls in progress are still followed.
    pub fn clear(&mut self) {
        for CallPath { cost, .. } in &mut self.paths {
            *cost = RoutineCost {
                address: cost.address,
                ..RoutineCost::default()
            };
        }
    }

    /// The call tree.
    pub fn paths(&self) -> Vec<CallPath> {
        let mut paths = self.paths.clone();
        for index in (0..paths.len()).rev() {
            paths[index].cost.total_cycles += paths[index].cost.own_cycles;
            if let Some(caller) = paths[index].caller {
                paths[caller].cost.total_cycles += paths[index].cost.total_cycles;
            }
        }
        paths
    }

    /// Each routine that ran, over all of its callers, with the most cycles of its own first.
    pub fn routines(&self) -> Vec<RoutineCost> {
        let paths = self.paths();
        let mut routines = BTreeMap::<u32, RoutineCost>::new();
        for CallPath { caller, cost } in paths.iter().filter(|path| path.cost.total_cycles > 0) {
            let sum = routines.entry(cost.address).or_default();
            sum.address = cost.address;
            sum.calls += cost.calls;
            sum.own_cycles += cost.own_cycles;
            sum.dearest_call = sum.dearest_call.max(cost.dearest_call);
            // A recursive call is already in the outer call's total.
            let mut callers = std::iter::successors(*caller, |&index| paths[index].caller);
            if callers.all(|index| paths[index].cost.address != cost.address) {
                sum.total_cycles += cost.total_cycles;
            }
        }
        let mut routines: Vec<_> = routines.into_values().collect();
        routines.sort_by_key(|routine| std::cmp::Reverse(routine.own_cycles));
        routines
    }

    fn enter(&mut self, address: u32, is_tail_call: bool) {
        let caller = self.active.last().map(|call| call.path);
        let is_full = self.paths.len() >= MAX_PATHS
            && caller.is_some()
            && !self.callees.contains_key(&(caller, address));
        if self.untracked > 0 || self.active.len() >= MAX_DEPTH || is_full {
            self.untracked += u64::from(!is_tail_call);
            return;
        }
        let path = *self.callees.entry((caller, address)).or_insert_with(|| {
            let cost = RoutineCost {
                address,
                ..RoutineCost::default()
            };
            self.paths.push(CallPath { caller, cost });
            self.paths.len() - 1
        });
        self.paths[path].cost.calls += 1;
        self.active.push(Activation {
            path,
            began: self.clock,
            is_tail_call,
        });
    }

    fn leave(&mut self) {
        if self.untracked > 0 {
            self.untracked -= 1;
            return;
        }
        while let Some(call) = self.active.pop() {
            let dearest = &mut self.paths[call.path].cost.dearest_call;
            *dearest = (self.clock - call.began).max(*dearest);
            if !call.is_tail_call {
                break;
            }
        }
    }

    /// Follows a jump that is neither a usual call nor a usual return.
    fn jump(&mut self, from: u32, to: u32, link: Reg) {
        if self.millicode_return.take_if(|back| *back == to).is_some() {
            self.leave();
        } else if self.routine_at(to) == Some(to) && self.routine_at(from) != Some(to) {
            if link == Reg::T0 {
                self.millicode_return = Some(from + INSTRUCTION_BYTES);
            }
            self.enter(to, link != Reg::T0);
        }
    }

    fn routine_at(&self, address: u32) -> Option<u32> {
        self.rom.function_at(address).map(|routine| routine.address)
    }
}

impl Observer for Profile {
    fn executed(&mut self, executed: &Executed) {
        let Executed { pc, next_pc, .. } = *executed;
        if self.active.is_empty() {
            self.enter(self.routine_at(pc).unwrap_or(pc), false);
        }
        self.clock += u64::from(executed.cycles);
        if let Some(call) = self.active.last() {
            self.paths[call.path].cost.own_cycles += u64::from(executed.cycles);
        }
        match Linkage::of(executed.instruction) {
            Linkage::Call => self.enter(next_pc, false),
            Linkage::Return => self.leave(),
            Linkage::Neither => match executed.instruction {
                Instruction::Jal { rd, .. } | Instruction::Jalr { rd, .. } => {
                    self.jump(pc, next_pc, rd)
                }
                _ if next_pc != pc + INSTRUCTION_BYTES => self.jump(pc, next_pc, Reg::ZERO),
                _ => {}
            },
        }
    }
}

//! Follows a routine's blocks in order, and writes its [`Trace`].
//!
//! At a loop's header, each word is supposed to be its first value plus a fixed step for each trip so
//! far. The body is walked on that supposition, and walked again with a weaker one until every way
//! round bears it out. It then holds on every trip, by induction.

use super::linear::{Linear, Unknown, exact_quotient};
use super::range::Range;
use super::trace::{Fact, Facts, Origin, Sum, Trace};
use crate::isa::{AluOp, Condition, INSTRUCTION_BYTES, Instruction, LoadWidth, Reg, StoreWidth};
use crate::proof::flow::{Block, Effect};
use crate::proof::loops::Loops;
use crate::proof::obstacle::{Fuel, Reason, Stuck};
use crate::registers::{Registers, Value};
use crate::{Call, Rom};
use std::collections::BTreeMap;

/// The fuel for an instruction, an edge or a stack word, each of which may add to the trace.
const RECORD_FUEL: u64 = 24;
/// Compilers copy a short block's test into the paths that lead to it, so paths that join are
/// searched this far back for tests that they have each made.
const RECENT_FACTS: usize = 4;
/// The most stack words that are followed at once.
const MOST_WORDS: usize = 256;
/// How large one routine's trace may grow, which bounds the checker's memory.
const MOST_SUMS: u64 = 2_000_000;

/// Something that holds a word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Register(Reg),
    /// By its offset from the caller's `sp`.
    Stack(i32),
}

/// What is known at a point.
#[derive(Clone)]
struct State {
    registers: [Sum; Reg::COUNT],
    /// In order of offset.
    stack: Vec<(i32, Sum)>,
    facts: Facts,
}

impl State {
    fn get(&self, cell: Cell) -> Option<Sum> {
        match cell {
            Cell::Register(register) => Some(self.registers[register.index()]),
            Cell::Stack(offset) => {
                let position = self.stack.binary_search_by_key(&offset, |word| word.0);
                Some(self.stack[position.ok()?].1)
            }
        }
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, Sum)> {
        let registers = Reg::all().map(Cell::Register).zip(self.registers);
        registers.chain(self.stack.iter().map(|&(at, sum)| (Cell::Stack(at), sum)))
    }

    /// Replaces each word, or forgets it.
    fn revise(&mut self, trace: &mut Trace, new: impl Fn(&mut Trace, Cell, Sum) -> Option<Sum>) {
        for (register, sum) in Reg::all().zip(&mut self.registers) {
            *sum = new(trace, Cell::Register(register), *sum).unwrap_or_else(|| anything(trace));
        }
        self.stack.retain_mut(|(offset, sum)| {
            let revised = new(trace, Cell::Stack(*offset), *sum);
            revised.inspect(|&it| *sum = it).is_some()
        });
    }

    fn keep(&mut self, offset: i32, sum: Sum) {
        if self.stack.len() < MOST_WORDS {
            let position = self.stack.partition_point(|word| word.0 < offset);
            self.stack.insert(position, (offset, sum));
        }
    }
}

fn anything(trace: &mut Trace) -> Sum {
    trace.fresh(Origin::Within(Range::ANY))
}

/// What each trip of a loop adds to a cell, if that is fixed. One that is not listed stays as it is.
type Steps = BTreeMap<Cell, Option<i32>>;

struct Tracer<'a> {
    rom: &'a Rom,
    blocks: &'a [Block],
    loops: &'a Loops,
    /// By header.
    bodies: BTreeMap<usize, &'a [usize]>,
    private_below: i32,
    fuel: &'a mut Fuel,
    trace: Trace,
    /// What `sp` held when the routine began.
    stack_top: Linear,
    /// What each edge brings to the blocks that have yet to be walked.
    arrivals: Vec<Vec<State>>,
    /// By header.
    steps: BTreeMap<usize, Steps>,
}

/// Follows a routine that begins with these registers. Its stack words below `private_below`, as an
/// offset from the caller's `sp`, are taken to change only by its own stores to fixed places.
pub(in crate::proof) fn trace(
    rom: &Rom,
    blocks: &[Block],
    loops: &Loops,
    at_entry: &Registers,
    private_below: i32,
    fuel: &mut Fuel,
) -> Result<Trace, Stuck> {
    let mut trace = Trace::default();
    let registers = std::array::from_fn(|number| match at_entry[Reg::new(number as u8)] {
        Value::Constant(word) => trace.add(Linear::number(word as i32)),
        Value::OneOf {
            first,
            shift,
            count,
        } => {
            let (first, width) = (i128::from(first), i128::from(count - 1) << shift);
            trace.fresh(Origin::Within(Range::new(first, first + width)))
        }
        _ => anything(&mut trace),
    });
    let mut tracer = Tracer {
        rom,
        blocks,
        loops,
        bodies: BTreeMap::from_iter(loops.bodies.iter().map(|body| (body[0], &body[..]))),
        private_below,
        fuel,
        stack_top: trace[registers[Reg::SP.index()]],
        trace,
        arrivals: vec![Vec::new(); blocks.len()],
        steps: BTreeMap::new(),
    };
    tracer.arrivals[0].push(State {
        registers,
        stack: Vec::new(),
        facts: None,
    });
    tracer.walk(&Vec::from_iter(0..blocks.len()), 0)?;
    Ok(tracer.trace)
}

impl Tracer<'_> {
    /// Walks blocks that are inside `depth` loops, or more.
    fn walk(&mut self, members: &[usize], depth: u8) -> Result<(), Stuck> {
        for &index in members {
            self.fuel.spend(1, self.blocks[index].start)?;
            match self.loops.depths[index] - depth {
                0 => {
                    let state = self.join(index)?;
                    self.run(index, state)?;
                }
                1 if self.bodies.contains_key(&index) => self.walk_loop(index)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn walk_loop(&mut self, header: usize) -> Result<(), Stuck> {
        let (body, entry) = (self.bodies[&header], self.join(header)?);
        let mut steps = self.steps.remove(&header).unwrap_or_default();
        let origin = |on_return| Origin::Trips {
            header,
            on_entry: entry.facts,
            on_return,
        };
        loop {
            let trips = self.trace.declare(origin(entry.facts));
            let mut supposed = entry.clone();
            supposed.revise(&mut self.trace, |trace, cell, first| {
                match steps.get(&cell) {
                    None => Some(first),
                    Some(&step) => Some(trace.add(trace[first].plus(step?, &trips.into())?)),
                }
            });
            self.run(header, supposed.clone())?;
            self.walk(&body[1..], self.loops.depths[header])?;
            let returns = std::mem::take(&mut self.arrivals[header]);
            if !self.weaken(&mut steps, &supposed, &returns) {
                let on_return = self.shared_facts(header, &returns)?;
                self.trace.origins[trips.0 as usize] = origin(on_return);
                self.trace.loops.insert(header, trips);
                self.steps.insert(header, steps);
                return Ok(());
            }
            // What has left the loop rested on a false supposition.
            for &successor in body.iter().flat_map(|&it| &self.blocks[it].successors) {
                self.arrivals[successor as usize].pop();
            }
        }
    }

    /// Gives up the steps that the ways round do not bear out, and says whether there were any.
    fn weaken(&self, steps: &mut Steps, supposed: &State, returns: &[State]) -> bool {
        let mut has_weakened = false;
        for (cell, before) in supposed.cells() {
            let step_to = |after: &State| self.trace[after.get(cell)?].beyond(&self.trace[before]);
            let mut found = returns.iter().map(step_to);
            let step = found.next().flatten();
            let step = step.filter(|_| found.all(|other| other == step));
            let weaker = match steps.get(&cell) {
                None if step != Some(0) => step,
                Some(&old @ Some(_)) if old != step => None,
                _ => continue,
            };
            steps.insert(cell, weaker);
            has_weakened = true;
        }
        has_weakened
    }

    /// What is known whichever edge has led to a block.
    fn join(&mut self, index: usize) -> Result<State, Stuck> {
        let mut ways = std::mem::take(&mut self.arrivals[index]);
        if ways.len() == 1 {
            return Ok(ways.remove(0));
        }
        let mut joined = ways[0].clone();
        let origins = self.trace.origins.len();
        joined.revise(&mut self.trace, |trace, cell, first| {
            let agrees = |way: &State| way.get(cell).is_some_and(|it| trace.are_equal(it, first));
            if ways.iter().all(agrees) {
                return Some(first);
            }
            let choices = ways.iter().map(|way| Some((way.get(cell)?, way.facts)));
            Some(trace.fresh(Origin::Choice(choices.collect::<Option<_>>()?)))
        });
        let made = (self.trace.origins.len() - origins) as u64;
        let effort = made * (RECORD_FUEL + 2 * ways.len() as u64);
        self.fuel.spend(effort, self.blocks[index].start)?;
        joined.facts = self.shared_facts(index, &ways)?;
        Ok(joined)
    }

    fn shared_facts(&mut self, index: usize, ways: &[State]) -> Result<Facts, Stuck> {
        let trace = &self.trace;
        // A fact is newer than those before it in its chain.
        let mut shared = ways[0].facts;
        for mut other in ways.iter().map(|way| way.facts) {
            while let Some(newer) = shared.max(other).filter(|_| shared != other) {
                self.fuel.spend(1, self.blocks[index].start)?;
                (shared, other) = (shared.min(other), trace.facts[newer as usize].earlier);
            }
        }
        let recent = |way: &State| trace.chain(way.facts, shared).take(RECENT_FACTS);
        let is_everywhere = |fact: &Fact| {
            let is_same = |other: Fact| {
                let mut sides = other.sides.into_iter().zip(fact.sides);
                other.condition == fact.condition && sides.all(|(a, b)| trace.are_equal(a, b))
            };
            ways[1..].iter().all(|way| recent(way).any(is_same))
        };
        let repeated = Vec::from_iter(recent(&ways[0]).filter(is_everywhere));
        let restate = |earlier, fact| self.trace.assume(Fact { earlier, ..fact });
        Ok(repeated.into_iter().rev().fold(shared, restate))
    }

    fn run(&mut self, index: usize, mut state: State) -> Result<(), Stuck> {
        let block = &self.blocks[index];
        let edges = block.successors.len() as u64;
        let records = block.cycles + edges * (2 + state.stack.len() as u64 / 4);
        self.fuel.spend(RECORD_FUEL * records, block.start)?;
        if self.trace.sums.len() as u64 + block.cycles > MOST_SUMS {
            return Err(Reason::TooComplex.at(block.start));
        }
        let mut last = Instruction::Ebreak;
        for address in (block.start..=block.last).step_by(INSTRUCTION_BYTES as usize) {
            last = (self.rom.instruction_at(address)).unwrap_or(Instruction::Ebreak);
            self.apply(&mut state, address, last);
        }
        match block.effect {
            Effect::Call { stack, .. } => {
                let changed = block.callee_changes.iter().filter(|&it| it != Reg::SP);
                for register in changed {
                    self.fuel.spend(RECORD_FUEL, block.last)?;
                    state.registers[register.index()] = anything(&mut self.trace);
                }
                let top = -i64::from(stack);
                state.stack.retain(|word| i64::from(word.0) >= top);
            }
            Effect::Transfer(_) => {
                let size = state.registers[Call::SIZE_REGISTER.index()];
                self.trace.sizes.insert(index, (size, state.facts));
            }
            _ => {}
        }
        for &successor in &block.successors {
            let (successor, mut state) = (successor as usize, state.clone());
            if let Some((condition, left, right)) = block.test_before(&self.blocks[successor], last)
            {
                let sides = [left, right].map(|register| state.registers[register.index()]);
                state.facts = self.trace.assume(Fact {
                    condition,
                    sides,
                    earlier: state.facts,
                });
                if condition == Condition::Eq {
                    self.settle_counters(&mut state, sides, successor);
                }
            }
            self.arrivals[successor].push(state);
        }
        Ok(())
    }

    /// Where a loop ends because a counter has met its limit, writes what moves with the counter in
    /// terms of the limit. A pointer that runs on through an inner loop then has a step in the outer.
    fn settle_counters(&mut self, state: &mut State, [left, right]: [Sum; 2], successor: usize) {
        let Some(zero) = self.trace[left].plus(-1, &self.trace[right]) else {
            return;
        };
        let has_ended = |&(unknown, _): &(Unknown, i32)| {
            matches!(self.trace.origins[unknown.0 as usize], Origin::Trips { header, .. }
                if self.bodies[&header].binary_search(&successor).is_err())
        };
        if let Some((trips, step)) = zero.newest().filter(has_ended) {
            state.revise(&mut self.trace, |trace, _, sum| {
                let ratio = exact_quotient(trace[sum].factor_of(trips), step).filter(|&it| it != 0);
                let settled = ratio.and_then(|it| trace[sum].plus(it.wrapping_neg(), &zero));
                Some(settled.map_or(sum, |it| trace.add(it)))
            });
        }
    }

    fn apply(&mut self, state: &mut State, address: u32, instruction: Instruction) {
        let read = |register: Reg| state.registers[register.index()];
        let result = match instruction {
            Instruction::Lui { value, .. } => self.trace.add(Linear::number(value as i32)),
            Instruction::Auipc { value, .. } => {
                (self.trace).add(Linear::number(address.wrapping_add(value) as i32))
            }
            Instruction::OpImm { op, rs1, imm, .. } => {
                let operands = [read(rs1), self.trace.add(Linear::number(imm))];
                self.operate(op, operands, state.facts)
            }
            Instruction::Op { op, rs1, rs2, .. } => {
                self.operate(op, [read(rs1), read(rs2)], state.facts)
            }
            Instruction::Load {
                width, rs1, offset, ..
            } => {
                let place = self.on_stack(read(rs1), offset);
                self.load(state, width, place)
            }
            Instruction::Store {
                width,
                rs1,
                rs2,
                offset,
            } => {
                let (place, word) = (self.on_stack(read(rs1), offset), read(rs2));
                return self.store(state, width, place, word);
            }
            Instruction::Jal { .. } | Instruction::Jalr { .. } => {
                (self.trace).add(Linear::number((address + INSTRUCTION_BYTES) as i32))
            }
            _ => return,
        };
        if let Some(destination) = instruction.destination() {
            state.registers[destination.index()] = result;
        }
    }

    fn operate(&mut self, op: AluOp, operands: [Sum; 2], facts: Facts) -> Sum {
        let [a, b] = operands.map(|operand| &self.trace[operand]);
        let linear = match (op, a.as_number(), b.as_number()) {
            (_, Some(a), Some(b)) => Some(Linear::number(op.apply(a as u32, b as u32) as i32)),
            (AluOp::Add, _, Some(amount)) => Some(a.offset(amount)),
            (AluOp::Add, ..) => a.plus(1, b),
            (AluOp::Sub, ..) => a.plus(-1, b),
            (AluOp::Mul, _, Some(factor)) => a.times(factor),
            (AluOp::Mul, Some(factor), _) => b.times(factor),
            (AluOp::Sll, _, Some(shift)) => a.times(1_i32.wrapping_shl(shift as u32)),
            (AluOp::Xor, _, Some(-1)) => Linear::number(-1).plus(-1, a),
            _ => None,
        };
        match linear {
            Some(sum) => self.trace.add(sum),
            None => self.trace.fresh(Origin::Operation(op, operands, facts)),
        }
    }

    /// An address as an offset from the caller's `sp`, if that is fixed.
    fn on_stack(&self, base: Sum, offset: i32) -> Option<i32> {
        self.trace[base].offset(offset).beyond(&self.stack_top)
    }

    fn is_private(&self, place: i32) -> bool {
        place % 4 == 0 && place < self.private_below
    }

    fn load(&mut self, state: &mut State, width: LoadWidth, place: Option<i32>) -> Sum {
        let range = match width {
            LoadWidth::Word => {
                let kept = place.and_then(|place| state.get(Cell::Stack(place)));
                return kept.unwrap_or_else(|| anything(&mut self.trace));
            }
            LoadWidth::U8 => Range::up_to(u8::MAX.into()),
            LoadWidth::U16 => Range::up_to(u16::MAX.into()),
            LoadWidth::I8 => Range::new(i8::MIN.into(), i8::MAX.into()),
            LoadWidth::I16 => Range::new(i16::MIN.into(), i16::MAX.into()),
        };
        self.trace.fresh(Origin::Within(range))
    }

    fn store(&mut self, state: &mut State, width: StoreWidth, place: Option<i32>, word: Sum) {
        if self.on_stack(state.registers[Reg::SP.index()], 0).is_none() {
            return state.stack.clear();
        }
        // A store that runs is aligned, so it lies within one word.
        let Some(place) = place else { return };
        state.stack.retain(|kept| kept.0 != place & !3);
        if width == StoreWidth::Word && self.is_private(place) {
            state.keep(place, word);
        }
    }
}

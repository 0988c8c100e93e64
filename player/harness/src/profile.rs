//! Where a run's cycles go.

use std::{cmp::Reverse, collections::BTreeMap, fmt, ops::RangeInclusive};

use vblank_rom::{Grouped, Proof, Rom, SourceFunction, cycles, isa::INSTRUCTION_BYTES, prove};
use vblank_vm::{Console, Controls, Executed, Fault, Observer, Outcome, Profile, RoutineCost};

use crate::counted;

/// A run's cycles by function and by frame. It displays as a table of the functions, of which a
/// precision, as in `{:.10}`, limits the rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CycleReport {
    /// The cycles of start-up, which is frame 1: it ends at the first frame call.
    pub start_up: u64,
    /// The number of the first frame that was counted.
    pub first_frame: u64,
    /// The cycles of each frame from that one on.
    pub frames: Vec<u64>,
    /// The most that the proof allows any of them.
    pub frame_bound: Option<u64>,
    /// Each function that ran, the dearest first.
    pub functions: Vec<FunctionCycles>,
    /// What ended the run early.
    pub fault: Option<Fault>,
}

/// What one function cost, beside what it may cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionCycles {
    /// Its name.
    pub name: String,
    /// What was measured. Its own cycles leave out those of the functions that were inlined in it,
    /// and one that was never really called has no other figure.
    pub cost: RoutineCost,
    /// The most that the proof allows one call.
    pub bound: Option<u64>,
    /// The most that the author allows one call.
    pub budget: Option<u32>,
}

/// Runs a frame for each of `inputs`, and counts every instruction after start-up. A program that
/// never gets past start-up, as a test ROM does not, has that counted instead.
pub fn profile(console: &mut Console, inputs: impl Iterator<Item = Controls>) -> CycleReport {
    profile_frames(console, inputs, 2..=u64::MAX)
}

/// As [`profile`], but counts only these frames. The first of `inputs` is frame 1.
pub fn profile_frames(
    console: &mut Console,
    inputs: impl Iterator<Item = Controls>,
    frames: RangeInclusive<u64>,
) -> CycleReport {
    let (rom, (first, last)) = (console.rom().clone(), frames.into_inner());
    let proof = prove(&rom);
    let mut counts = (Profile::new(&rom), Costs::new(&rom));
    let mut report = CycleReport {
        start_up: 0,
        first_frame: first.max(1),
        frames: Vec::new(),
        frame_bound: proof.frame.figure(),
        functions: Vec::new(),
        fault: None,
    };
    for (frame, controls) in (1..=last).zip(inputs) {
        if frame == first {
            counts.0.clear();
            counts.1.cycles.fill(0);
        }
        // The frame before shows which calls are in progress.
        let ending = match frame + 1 >= first {
            true => observe(console, controls, &mut counts),
            false => console.run_frame(controls).map_err(Box::new),
        };
        let goes_on = ending == Ok(Outcome::Frame);
        let cycles = match goes_on {
            true => console.frame_stats().cycles,
            false => console.cycles_in_frame(),
        };
        if frame == 1 {
            report.start_up = cycles;
        }
        if frame >= first {
            report.frames.push(cycles);
        }
        if !goes_on {
            report.fault = ending.err().map(|fault| *fault);
            break;
        }
    }
    report.functions = functions(&rom, &proof, &counts);
    report
}

/// It is not generic, so that it is optimised with this crate and not with the caller's.
fn observe(
    console: &mut Console,
    controls: Controls,
    counts: &mut (Profile, Costs),
) -> Result<Outcome, Box<Fault>> {
    Ok(console.run_frame_observed(controls, counts)?)
}

/// The cycles of each instruction.
struct Costs {
    start: u32,
    cycles: Vec<u64>,
}

impl Costs {
    fn new(rom: &Rom) -> Self {
        Self {
            start: rom.code().start,
            cycles: vec![0; (rom.code().size / INSTRUCTION_BYTES) as usize],
        }
    }
}

impl Observer for Costs {
    fn executed(&mut self, executed: &Executed) {
        let index = (executed.pc - self.start) / INSTRUCTION_BYTES;
        self.cycles[index as usize] += u64::from(executed.cycles);
    }
}

fn functions(rom: &Rom, proof: &Proof, (calls, costs): &(Profile, Costs)) -> Vec<FunctionCycles> {
    let describe = |cost: RoutineCost| {
        let routine = proof.routine_at(cost.address);
        let name = rom
            .function_at(cost.address)
            .map(|symbol| symbol.name.clone());
        let function = FunctionCycles {
            name: name.unwrap_or_else(|| format!("{:#010x}", cost.address)),
            cost,
            bound: routine
                .filter(|routine| !routine.ends_frames)
                .and_then(|routine| routine.bound.figure()),
            budget: routine.and_then(|routine| routine.budget),
        };
        (cost.address, function)
    };
    let mut routines = BTreeMap::from_iter(calls.routines().into_iter().map(describe));
    let (sources, mut inlined) = (rom.source_functions(), BTreeMap::<_, u64>::new());
    let addresses = (costs.start..).step_by(INSTRUCTION_BYTES as usize);
    for (address, &cycles) in addresses.zip(&costs.cycles).filter(|it| *it.1 > 0) {
        let routine = rom
            .function_at(address)
            .and_then(|it| routines.get_mut(&it.address));
        if let Some((routine, source)) = routine.zip(source_of(rom, &sources, address))
            && !is_copy_of(&routine.name, &source.name)
        {
            let moved = cycles.min(routine.cost.own_cycles);
            routine.cost.own_cycles -= moved;
            *inlined.entry(source).or_default() += moved;
        }
    }
    let mut functions = Vec::from_iter(routines.into_values());
    functions.extend(
        inlined
            .into_iter()
            .map(|(source, own_cycles)| FunctionCycles {
                name: source.name.clone(),
                cost: RoutineCost {
                    own_cycles,
                    ..RoutineCost::default()
                },
                bound: None,
                budget: None,
            }),
    );
    functions.sort_by_key(|function| Reverse(function.cost.own_cycles));
    functions
}

/// The function in whose text the instruction at `address` was written.
fn source_of<'a>(
    rom: &Rom,
    sources: &'a [SourceFunction],
    address: u32,
) -> Option<&'a SourceFunction> {
    let rows = &rom.lines().rows;
    let row = rows[..rows.partition_point(|row| row.address <= address)].last()?;
    let before = sources.partition_point(|it| (it.file, it.line) <= (row.file, row.line));
    sources[..before].last().filter(|it| it.file == row.file)
}

/// Compilers name the copies of a function that they specialise as `name<u8>` or `name.part.0`.
fn is_copy_of(routine: &str, source: &str) -> bool {
    let rest = routine.strip_prefix(source);
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

impl CycleReport {
    /// The dearest frame's number, counted from 1, and its cycles.
    pub fn peak(&self) -> Option<(u64, u64)> {
        let frames = self.frames.iter().copied().enumerate().rev();
        frames
            .max_by_key(|&(_, cycles)| cycles)
            .map(|(index, cycles)| (index as u64 + self.first_frame, cycles))
    }
}

impl fmt::Display for CycleReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_dash =
            |number: Option<u64>| number.map_or("-".into(), |number| Grouped(number).to_string());
        let frames = (self.frames.len() as u64).max(1);
        let all: u64 = self
            .functions
            .iter()
            .map(|function| function.cost.own_cycles)
            .sum();
        writeln!(
            f,
            " share  own/frame with callees      calls dearest call     proven     budget  function"
        )?;
        let shown = f.precision().unwrap_or(usize::MAX);
        for FunctionCycles {
            name,
            cost,
            bound,
            budget,
        } in self.functions.iter().take(shown)
        {
            let is_routine = cost.total_cycles > 0;
            let note = if is_routine { "" } else { " (inlined)" };
            writeln!(
                f,
                "{:5.1}% {:>10} {:>12} {:>10} {:>12} {:>10} {:>10}  {name}{note}",
                100.0 * cost.own_cycles as f64 / all.max(1) as f64,
                Grouped(cost.own_cycles / frames),
                or_dash(is_routine.then_some(cost.total_cycles / frames)),
                or_dash(is_routine.then_some(cost.calls)),
                or_dash(Some(cost.dearest_call).filter(|&cycles| cycles > 0)),
                or_dash(*bound),
                or_dash(budget.map(u64::from)),
            )?;
        }
        if self.functions.len() > shown {
            writeln!(
                f,
                "and {}",
                counted((self.functions.len() - shown) as u64, "cheaper function")
            )?;
        }
        write!(f, "\nStart-up took {}.", counted(self.start_up, "cycle"))?;
        let Some((frame, peak)) = self.peak() else {
            return Ok(());
        };
        let last = self.first_frame + frames - 1;
        write!(
            f,
            " Over frames {} to {last}:\n  mean   {:>9}\n  peak   {:>9}  in frame {frame}\n  proven {:>9}\n  limit  {:>9}",
            self.first_frame,
            Grouped(self.frames.iter().sum::<u64>() / frames),
            Grouped(peak),
            or_dash(self.frame_bound),
            Grouped(cycles::PER_FRAME.into()),
        )
    }
}

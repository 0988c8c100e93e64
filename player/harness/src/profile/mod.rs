//! Where a run's cycles go.

mod chart;

use std::fmt;

use vblank_rom::{Grouped, cycles, prove};
use vblank_vm::{Console, Fault, Outcome, Profile, RoutineCost, replay::Pads};

use crate::counted;

/// A run's cycles by function and by frame. It displays as a table of the functions, of which a
/// precision, as in `{:.10}`, limits the rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CycleReport {
    /// The cycles of start-up, which ends at the first frame call and is left out of all the rest.
    pub start_up: u64,
    /// The cycles of each later frame: the first here is the run's frame 2.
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
    /// What was measured.
    pub cost: RoutineCost,
    /// The most that the proof allows one call.
    pub bound: Option<u64>,
    /// The most that the author allows one call.
    pub budget: Option<u32>,
}

/// Runs a frame for each of `inputs`, counting every instruction. A program that never gets past
/// start-up, as a test ROM does not, has its start-up counted by function instead.
pub fn profile(console: &mut Console, inputs: impl Iterator<Item = Pads>) -> CycleReport {
    let rom = console.rom().clone();
    let proof = prove(&rom);
    let mut counts = Profile::new(&rom);
    let mut report = CycleReport {
        start_up: 0,
        frames: Vec::new(),
        frame_bound: proof.frame.proven(),
        functions: Vec::new(),
        fault: None,
    };
    for (index, pads) in inputs.enumerate() {
        if index == 1 {
            counts.clear();
        }
        let ending = console.run_frame_observed(pads, &mut counts);
        let goes_on = ending == Ok(Outcome::Frame);
        let cycles = if goes_on {
            console.frame_stats().cycles
        } else {
            console.cycles_in_frame()
        };
        if index == 0 {
            report.start_up = cycles
        } else {
            report.frames.push(cycles)
        }
        if !goes_on {
            report.fault = ending.err();
            break;
        }
    }
    let describe = |cost: RoutineCost| {
        let routine = proof.routine_at(cost.address);
        let name = rom
            .function_at(cost.address)
            .map(|symbol| symbol.name.clone());
        FunctionCycles {
            name: name.unwrap_or_else(|| format!("{:#010x}", cost.address)),
            cost,
            bound: routine
                .filter(|routine| !routine.ends_frames)
                .and_then(|routine| routine.bound.proven()),
            budget: routine.and_then(|routine| routine.budget),
        }
    };
    report.functions = counts.routines().into_iter().map(describe).collect();
    report
}

impl CycleReport {
    /// The dearest frame's number, counted from 1, and its cycles.
    pub fn peak(&self) -> Option<(u64, u64)> {
        let frames = self.frames.iter().copied().enumerate().rev();
        frames
            .max_by_key(|&(_, cycles)| cycles)
            .map(|(index, cycles)| (index as u64 + 2, cycles))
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
            writeln!(
                f,
                "{:5.1}% {:>10} {:>12} {:>10} {:>12} {:>10} {:>10}  {name}",
                100.0 * cost.own_cycles as f64 / all.max(1) as f64,
                Grouped(cost.own_cycles / frames),
                Grouped(cost.total_cycles / frames),
                Grouped(cost.calls),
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
        write!(
            f,
            " Over the next {}:\n  mean   {:>9}\n  peak   {:>9}  in frame {frame}\n  proven {:>9}\n  limit  {:>9}",
            counted(frames, "frame"),
            Grouped(self.frames.iter().sum::<u64>() / frames),
            Grouped(peak),
            or_dash(self.frame_bound),
            Grouped(cycles::PER_FRAME.into()),
        )
    }
}

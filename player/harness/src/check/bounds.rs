//! Holds what a run measures against what the ROM's proof says cannot be passed.

use vblank_rom::{Grouped, Proof, Rom, prove};
use vblank_vm::{Console, Fault, LoopTrips, Outcome, Profile, replay::Pads};

/// Counting by routine and loop is many times slower than running, so by default it is done on
/// one frame in this many. The number is prime, so as not to fall in step with a game's rhythms.
const SAMPLE_PERIOD: u64 = 97;

pub(super) struct Bounds {
    rom: Rom,
    proof: Proof,
    every_frame: bool,
    /// A frame that costs more than this is a new peak, so the next one is counted.
    peak: u64,
    count_next: bool,
    /// The first bound that was passed.
    pub breach: Option<String>,
}

impl Bounds {
    pub fn new(rom: &Rom, every_frame: bool) -> Self {
        Self {
            rom: rom.clone(),
            proof: prove(rom),
            every_frame,
            peak: 0,
            count_next: true,
            breach: None,
        }
    }

    pub fn run_frame(&mut self, console: &mut Console, pads: Pads) -> Result<Outcome, Box<Fault>> {
        let is_start_up = console.frame() == 0;
        let outcome = if self.every_frame || self.count_next {
            let mut observers = (Profile::new(&self.rom), LoopTrips::new(&self.rom));
            let outcome = console.run_frame_observed(pads, &mut observers)?;
            self.breach = (self.breach.take())
                .or_else(|| self.loop_breach(&observers.1))
                .or_else(|| self.routine_breach(&observers.0));
            outcome
        } else {
            console.run_frame(pads)?
        };
        let cycles = console.frame_stats().cycles;
        let bound = if is_start_up {
            &self.proof.startup
        } else {
            &self.proof.frame
        };
        if let Some(bound) = bound
            .proven()
            .filter(|&bound| outcome == Outcome::Frame && cycles > bound)
        {
            self.breach
                .get_or_insert_with(|| over("the frame", cycles, bound));
        }
        let is_peak = cycles > self.peak;
        if is_peak && !is_start_up {
            self.peak = cycles + cycles / 32;
        }
        self.count_next = is_peak || console.frame().is_multiple_of(SAMPLE_PERIOD);
        Ok(outcome)
    }

    fn routine_breach(&self, profile: &Profile) -> Option<String> {
        profile.routines().into_iter().find_map(|cost| {
            let routine = self
                .proof
                .routine_at(cost.address)
                .filter(|routine| !routine.ends_frames)?;
            let bound = routine
                .bound
                .proven()
                .filter(|&bound| cost.dearest_call > bound)?;
            Some(over(
                &format!("`{}`", routine.name),
                cost.dearest_call,
                bound,
            ))
        })
    }

    fn loop_breach(&self, loops: &LoopTrips) -> Option<String> {
        loops.iter().find_map(|(header, trips)| {
            // Loops that share a header multiply, as they do in the proof.
            let bounds = self
                .rom
                .manifest()
                .loop_bounds
                .iter()
                .filter(|bound| bound.header == header);
            let most = bounds
                .clone()
                .fold(1_u64, |most, bound| most.saturating_mul(bound.trips.into()));
            (trips > most).then(|| {
                let place = bounds.clone().find_map(|bound| bound.place.as_ref());
                let place = place.map_or_else(|| format!("{header:#010x}"), ToString::to_string);
                format!(
                    "the loop at {place} ran {} times, but the proof assumes at most {}",
                    Grouped(trips),
                    Grouped(most)
                )
            })
        })
    }
}

fn over(what: &str, cycles: u64, bound: u64) -> String {
    format!(
        "{what} took {} cycles, over its proven bound of {}",
        Grouped(cycles),
        Grouped(bound)
    )
}

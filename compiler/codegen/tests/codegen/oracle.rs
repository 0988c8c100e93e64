//! Runs a compiled program on the console, and holds it to the interpreter and to its proof.

use crate::random::FRAMES;
use vblank_codegen::ir::{Home, Module};
use vblank_codegen::{Ending, Options, Program, Run, compile, interpret};
use vblank_rom::{Pad, Proof, Rom, prove};
use vblank_vm::{Cause, Console, LoopTrips, Outcome, PowerOn, Profile};

/// The seeds that each program is powered on with.
pub const INPUTS: [u32; 2] = [5, 0x9e37_79b9];
const NO_BUTTONS: [Pad; 4] = [Pad::NONE; 4];

pub struct Built {
    /// As the optimiser left it.
    pub module: Module,
    pub program: Program,
    pub rom: Rom,
}

pub fn options(optimise: bool) -> Options {
    Options {
        optimise,
        skip_pass: None,
    }
}

pub fn build(module: &Module, options: &Options) -> Built {
    let mut module = module.clone();
    let program = compile(&mut module, options).unwrap_or_else(|error| panic!("{error}\n{module}"));
    let rom = Rom::from_image(&program.image).expect("the image is a valid ROM");
    Built {
        module,
        program,
        rom,
    }
}

fn power_on(rom: &Rom, seed: u32) -> Console {
    Console::new(rom, PowerOn { seed, save: None })
}

/// Memory is compared only if it is writable, and the game did not fault.
fn comparable(mut run: Run, module: &Module) -> Run {
    for (contents, object) in run.objects.iter_mut().zip(&module.objects) {
        contents.take_if(|_| object.home == Home::Rom || matches!(run.ending, Ending::Fault(_)));
    }
    run
}

pub fn interpreted(module: &Module, seed: u32) -> Run {
    comparable(
        interpret(module, seed, FRAMES).expect("the module is valid"),
        module,
    )
}

impl Built {
    pub fn run(&self, seed: u32) -> Run {
        let mut console = power_on(&self.rom, seed);
        let mut outcomes = (0..FRAMES).map(|_| console.run_frame(NO_BUTTONS).map_err(Box::new));
        let ending = match outcomes.find(|outcome| !matches!(outcome, Ok(Outcome::Frame))) {
            None | Some(Ok(Outcome::Frame)) => Ending::OutOfFrames,
            Some(Ok(Outcome::Exit(status))) => Ending::Exit(status),
            Some(Err(fault)) if matches!(fault.cause, Cause::Panic(_)) => {
                Ending::Fault(fault.cause.to_string())
            }
            Some(Err(fault)) => Ending::BrokenPromise(fault.to_string()),
        };
        let objects = self
            .module
            .objects
            .iter()
            .zip(&self.program.object_addresses);
        let objects = objects
            .map(|(object, &at)| Some(console.peek(at?, object.bytes.len() as u32)?.to_vec()));
        let run = Run {
            ending,
            objects: objects.collect(),
            log: console.take_log(),
        };
        comparable(run, &self.module)
    }

    /// The final IR, and the machine code.
    pub fn listing(&self) -> String {
        let addresses = (self.rom.code().start..self.rom.code().end()).step_by(4);
        let lines =
            addresses.filter_map(|at| Some(format!("{at:x}  {}\n", self.rom.instruction_at(at)?)));
        format!("{}\n{}", self.module, lines.collect::<String>())
    }

    /// The proven cycles of the routine with this name.
    pub fn bound(&self, name: &str) -> u64 {
        let proof = prove(&self.rom);
        let routine = proof.routines.iter().find(|routine| routine.name == name);
        routine
            .and_then(|routine| routine.bound.proven())
            .expect("the routine is proven")
    }
}

/// The first frame or routine that takes longer than a proof says.
pub fn overrun(rom: &Rom, proof: &Proof, seed: u32) -> Option<String> {
    let (mut console, mut profile) = (power_on(rom, seed), Profile::new(rom));
    for frame in 0..FRAMES {
        let outcome = console.run_frame_observed(NO_BUTTONS, &mut profile);
        if !matches!(outcome, Ok(Outcome::Frame)) {
            return None;
        }
        let bound = if frame == 0 {
            &proof.startup
        } else {
            &proof.frame
        };
        let cycles = console.frame_stats().cycles;
        if bound.proven().is_none_or(|bound| cycles > bound) {
            return Some(format!(
                "frame {frame} took {cycles} cycles, against {bound:?}"
            ));
        }
    }
    profile.routines().into_iter().find_map(|cost| {
        let routine = proof
            .routine_at(cost.address)
            .filter(|routine| !routine.ends_frames)?;
        let passed = routine
            .bound
            .proven()
            .is_none_or(|bound| cost.dearest_call > bound);
        passed.then(|| {
            format!(
                "{} took {} cycles, against {:?}",
                routine.name, cost.dearest_call, routine.bound
            )
        })
    })
}

/// The first loop that makes more trips than the ROM says.
pub fn extra_trips(rom: &Rom, seed: u32) -> Option<String> {
    let (mut console, mut trips) = (power_on(rom, seed), LoopTrips::new(rom));
    (0..FRAMES).for_each(|_| _ = console.run_frame_observed(NO_BUTTONS, &mut trips));
    let mut bounds = rom.manifest().loop_bounds.iter();
    let broken = bounds.find(|bound| trips.most_trips(bound.header) > bound.trips.into())?;
    Some(format!(
        "the loop at {:#x} passed its bound of {}",
        broken.header, broken.trips
    ))
}

/// The first way in which a build differs from its source, or breaks its proof.
pub fn flaw(source: &Module, built: &Built) -> Option<String> {
    let proof = prove(&built.rom);
    if proof.stack.proven().is_none() {
        return Some(format!("the stack is not bounded: {:?}", proof.stack));
    }
    if proof.assumes() || !proof.false_claims.is_empty() {
        return Some(format!(
            "a bound is not verified: {:?}\n{proof}",
            proof.false_claims
        ));
    }
    INPUTS.into_iter().find_map(|seed| {
        let expected = interpreted(source, seed);
        let differs = |stage, run: Run| {
            (run != expected).then(|| {
                format!(
                    "{stage} gave {:?}, and the source {:?}, or another log or memory",
                    run.ending, expected.ending
                )
            })
        };
        differs("the final IR", interpreted(&built.module, seed))
            .or_else(|| differs("the console", built.run(seed)))
            .or_else(|| extra_trips(&built.rom, seed))
            .or_else(|| overrun(&built.rom, &proof, seed))
    })
}

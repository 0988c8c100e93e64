//! The ways to run a console. All give the same results, to the cycle.

use super::calls::Lead;
use super::{Console, FrameStats, Outcome};
use crate::cpu::Effect;
use crate::fault::{Cause, CodePlace, Fault};
use crate::input::Controls;
use crate::observe::{Executed, Observer};
use vblank_rom::memory::{FRAME, SOUND_REGISTERS};
use vblank_rom::{Call, cycles, sound};

const PER_FRAME: u64 = cycles::PER_FRAME as u64;

#[expect(clippy::result_large_err, reason = "it is returned once a frame")]
impl Console {
    /// Gives the game its input and runs it to its next frame call, through any lag. The first run
    /// covers start-up. After an exit or a fault, running again gives the same answer.
    pub fn run_frame(&mut self, controls: impl Into<Controls>) -> Result<Outcome, Fault> {
        let controls = controls.into();
        loop {
            if let Some(outcome) = self.run_tick_undrawn(controls)? {
                return Ok(outcome);
            }
        }
    }

    /// Like [`run_frame`](Self::run_frame), but for at most a sixtieth of a second of the console's
    /// time, so that a player stays responsive. `None` means that the frame is not over: the last
    /// picture stays, there is no new sound, and the next run carries on and ignores its input.
    pub fn run_tick(&mut self, controls: impl Into<Controls>) -> Result<Option<Outcome>, Fault> {
        // The picture must be made before the game can change what it is made from.
        self.picture();
        self.run_tick_undrawn(controls.into())
    }

    /// Like [`run_frame`](Self::run_frame), but several times slower, and shows the observer each
    /// instruction.
    pub fn run_frame_observed(
        &mut self,
        controls: impl Into<Controls>,
        observer: &mut (impl Observer + ?Sized),
    ) -> Result<Outcome, Fault> {
        self.begin_frame(controls.into());
        loop {
            let (executed, outcome) = self.execute().map_err(|cause| self.fault(cause))?;
            observer.executed(&executed);
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
    }

    /// Runs one instruction, taking the input if it is a frame's first. `None` unless it ended the
    /// frame or the game.
    pub fn step(&mut self, controls: impl Into<Controls>) -> Result<Option<Outcome>, Fault> {
        self.run_to_breakpoint(controls, |_| true)
    }

    /// Runs at least one instruction, and stops at the end of the frame or, with `None`, before an
    /// instruction whose address is a breakpoint.
    pub fn run_to_breakpoint(
        &mut self,
        controls: impl Into<Controls>,
        mut is_breakpoint: impl FnMut(u32) -> bool,
    ) -> Result<Option<Outcome>, Fault> {
        self.begin_frame(controls.into());
        loop {
            let (_, outcome) = self.execute().map_err(|cause| self.fault(cause))?;
            if outcome.is_some() || is_breakpoint(self.pc()) {
                return Ok(outcome);
            }
        }
    }

    fn run_tick_undrawn(&mut self, controls: Controls) -> Result<Option<Outcome>, Fault> {
        self.begin_frame(controls);
        self.check_watchdog().map_err(|cause| self.fault(cause))?;
        let end = (self.cycles_in_frame() / PER_FRAME + 1) * PER_FRAME;
        let (mut spent, mut lead) = (self.cycles_in_frame(), Lead::default());
        while spent < end {
            // This always leaves a cycle for the instruction that follows.
            let allowed = end - spent - 1;
            let fast = match lead.cycles_to_interpret() {
                Some(most) => self.cpu.run(&mut self.memory, spent, allowed.min(most)),
                None => self.run_fast(spent, allowed),
            };
            spent += fast;
            let stop = spent;
            while spent < end
                && let Some(cycles) = self.make_common_call(spent)
            {
                spent += u64::from(cycles);
            }
            self.progress = Some(spent);
            let call = (spent > stop).then(|| self.cpu.get(Call::NUMBER_REGISTER));
            lead.count(fast, call);
            if call.is_none() {
                let (_, outcome) = self.execute_inline().map_err(|cause| self.fault(cause))?;
                if outcome.is_some() {
                    return Ok(outcome);
                }
                spent = self.cycles_in_frame();
            }
        }
        Ok(None)
    }

    /// Runs for at most `allowed` cycles, up to anything unusual, and returns how many it took.
    #[inline(always)]
    fn run_fast(&mut self, now: u64, allowed: u64) -> u64 {
        #[cfg(feature = "jit")]
        if !self.engine.interprets
            && let Some(spent) = self
                .cpu
                .run_translated(&mut self.memory, allowed, |byte| self.log.push(byte))
        {
            return spent;
        }
        self.cpu.run(&mut self.memory, now, allowed)
    }

    fn begin_frame(&mut self, controls: Controls) {
        if self.progress.is_some() {
            return;
        }
        self.progress = Some(0);
        controls.latch(self.rom.manifest(), &mut self.memory);
        self.memory
            .set_device(FRAME, &(self.frame() as u32).to_le_bytes());
        self.video.begin_frame(&mut self.memory);
    }

    #[inline]
    fn check_watchdog(&self) -> Result<(), Cause> {
        let frames = self.watchdog_frames;
        if self.cycles_in_frame() >= u64::from(frames) * PER_FRAME {
            return Err(Cause::Watchdog { frames });
        }
        Ok(())
    }

    /// Callers that are generic are compiled with their user's crate, which may be unoptimised.
    fn execute(&mut self) -> Result<(Executed, Option<Outcome>), Cause> {
        self.execute_inline()
    }

    /// Runs one instruction of the frame in progress, and does what it asks.
    #[inline(always)]
    fn execute_inline(&mut self) -> Result<(Executed, Option<Outcome>), Cause> {
        self.check_watchdog()?;
        let pc = self.cpu.pc;
        self.cpu.probe_here(self.cycles_in_frame());
        let stepped = self.cpu.step(&mut self.memory)?;
        let executed = Executed {
            pc,
            instruction: stepped.instruction,
            cycles: stepped.cycles,
            next_pc: self.cpu.pc,
        };
        let spent = self.cycles_in_frame() + u64::from(stepped.cycles);
        match stepped.effect {
            Effect::None => {}
            Effect::Log(word) => self.log.push(word as u8),
            Effect::Exit(status) => return Ok((executed, Some(Outcome::Exit(status)))),
            Effect::Frame => {
                self.end_frame(spent);
                return Ok((executed, Some(Outcome::Frame)));
            }
        }
        self.progress = Some(spent);
        Ok((executed, None))
    }

    #[inline(never)]
    fn end_frame(&mut self, cycles: u64) {
        let load = self.video.latch(&self.memory);
        self.dropped_essentials = load.dropped - load.dropped_decoration;
        self.cpu.guard.end_frame(cycles);
        self.play_sound();
        self.log.end_frame();
        self.progress = None;
        let is_start_up = self.frame() == 0;
        self.last_frame = FrameStats {
            cycles,
            lag_frames: if is_start_up {
                0
            } else {
                (cycles - 1) / PER_FRAME
            },
            sprites: load.sprites,
            fill: load.fill,
            dropped_sprites: load.dropped,
        };
        self.totals.add(self.last_frame);
    }

    fn play_sound(&mut self) {
        let (memory, start) = (&self.memory, SOUND_REGISTERS.start);
        let mut registers = [0; sound::REGISTER_BYTES];
        registers.copy_from_slice(memory.device(start, sound::REGISTER_BYTES as u32));
        let read = |address| memory.bytes_from(address);
        let out = (!self.is_muted).then_some(&mut *self.samples);
        (self.sound).run_frame_with(self.engine.vectors, &mut registers, &read, out);
        self.memory.set_device(start, &registers);
    }

    #[cold]
    fn fault(&self, cause: Cause) -> Fault {
        let place = |address| CodePlace::new(&self.rom, address);
        Fault {
            cause,
            frame: self.frame().saturating_add(1),
            pc: self.pc(),
            place: place(self.pc()),
            callers: self.cpu.calls.innermost_first().map(place).collect(),
        }
    }
}

//! The console as a whole.

mod calls;
mod log;
mod running;
mod snapshot;
mod stats;

pub use snapshot::{SNAPSHOT_VERSION, SnapshotError, snapshot_rom_hash};
pub use stats::{FrameStats, Totals};

use crate::cpu::{Breach, Cpu};
use crate::engine::Engine;
use crate::memory::Memory;
use crate::sound::Sound;
use crate::video::Video;
use log::Log;
use std::fmt;
use vblank_rom::isa::Reg;
use vblank_rom::memory::{RAM, SAVE, SEED};
use vblank_rom::sound::FRAME_SAMPLES;
use vblank_rom::{Proof, Rom, cycles};

/// What the host gives a console as it is switched on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PowerOn {
    /// The game's only source of chance.
    pub seed: u32,
    /// The start of save RAM. The rest is zero, and anything past 8 KiB is not used.
    pub save: Option<Vec<u8>>,
}

/// How a run ended well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The game made its frame call.
    Frame,
    /// The game has ended, with this status.
    Exit(i32),
}

/// A write to memory that a game could not write either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {size} bytes at {address:#010x} are not all in writable memory")]
pub struct BadAddress {
    /// Where it starts.
    pub address: u32,
    /// How many bytes it is.
    pub size: usize,
}

/// A console with a ROM in it. A clone is a second console in the same state.
#[derive(Clone)]
pub struct Console {
    rom: Rom,
    cpu: Cpu,
    memory: Memory,
    video: Video,
    sound: Sound,
    samples: Box<[[i16; 2]; FRAME_SAMPLES]>,
    /// The cycles of the frame in progress; `None` between frames.
    progress: Option<u64>,
    last_frame: FrameStats,
    /// Over the frames that have ended.
    totals: Totals,

    // The rest is the host's business, and no part of a snapshot.
    pub(crate) engine: Engine,
    is_muted: bool,
    log: Log,
    dropped_essentials: u32,
    watchdog_frames: u32,
    save_when_asked: Box<[u8]>,
}

impl Console {
    /// Switches a console on. No code runs yet, and the picture is black.
    pub fn new(rom: &Rom, power_on: PowerOn) -> Self {
        let mut memory = Memory::new(rom);
        let mut save = power_on.save.unwrap_or_default();
        save.resize(SAVE.size as usize, 0);
        memory.set_device(SAVE.start, &save);
        memory.set_device(SEED, &power_on.seed.to_le_bytes());
        Self {
            rom: rom.clone(),
            cpu: Cpu::new(rom),
            video: Video::new(rom.manifest().screen, &mut memory),
            memory,
            sound: Sound::default(),
            samples: Box::new([[0; 2]; FRAME_SAMPLES]),
            progress: None,
            last_frame: FrameStats::default(),
            totals: Totals::default(),
            engine: Engine::preferred(),
            is_muted: false,
            log: Log::default(),
            dropped_essentials: 0,
            watchdog_frames: cycles::WATCHDOG_FRAMES,
            save_when_asked: save.into(),
        }
    }

    /// The ROM that is in it.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// How many frame calls the game has made.
    pub fn frame(&self) -> u64 {
        self.totals.frames
    }

    /// The figures of the last frame that ended.
    pub fn frame_stats(&self) -> FrameStats {
        self.last_frame
    }

    /// How many of the sprites and shapes that the last frame dropped were not decoration. One that
    /// found no room in the table cannot say that it is.
    pub fn dropped_essentials(&self) -> u32 {
        self.dropped_essentials
    }

    /// The figures since power-on, counting the lag of a frame that has not ended.
    pub fn totals(&self) -> Totals {
        let mut totals = self.totals;
        if totals.frames > 0 {
            let lag = self.cycles_in_frame() / u64::from(cycles::PER_FRAME);
            totals.lag_frames = totals.lag_frames.saturating_add(lag);
        }
        totals
    }

    /// The cycles spent since the last frame call.
    pub fn cycles_in_frame(&self) -> u64 {
        self.progress.unwrap_or(0)
    }

    /// The picture's width and height.
    pub fn size(&self) -> (usize, usize) {
        let screen = self.rom.manifest().screen;
        (screen.width() as usize, screen.height() as usize)
    }

    /// The last frame's picture, row by row, as `0x00RRGGBB`. It is drawn only when asked for.
    ///
    /// If that is first after an exit or a fault, the frame's sprites, registers and palette are
    /// used, but pixels and maps in RAM are as the game left them.
    pub fn picture(&mut self) -> &[u32] {
        self.video.picture(&self.memory, self.engine.vectors)
    }

    /// The last frame's sound: left and right at 48 kHz.
    pub fn samples(&self) -> &[[i16; 2]; FRAME_SAMPLES] {
        &self.samples
    }

    /// The sound unit, as the last frame left it.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// Makes no more samples, which saves time in a run that nobody hears. The game runs the same,
    /// but a snapshot that is taken from now on will not sound as it would have.
    pub fn mute(&mut self) {
        self.is_muted = true;
        self.samples.fill([0; 2]);
    }

    /// Takes what the game has logged. The bytes are the game's, and may hold control codes.
    ///
    /// A flood is cut, with a line that says so: a game may log 1 MiB at once, and regains 256
    /// bytes of that with each frame. At most 1 MiB waits to be taken.
    pub fn take_log(&mut self) -> Vec<u8> {
        self.log.take()
    }

    /// Lets the game log 16 MiB between takings, for as long as it runs.
    pub fn unmeter_log(&mut self) {
        self.log.is_unmetered = true;
    }

    /// From now on, holds every loop, block and routine to what `proof` says of it. The game runs
    /// the same.
    pub fn hold_to(&mut self, proof: &Proof) {
        self.cpu.hold_to(proof);
    }

    /// The first limit that was passed since this was last asked. See [`hold_to`](Self::hold_to).
    pub fn take_breach(&mut self) -> Option<Breach> {
        self.cpu.guard.breach.take()
    }

    /// Save RAM as it is now.
    pub fn save_ram(&self) -> &[u8] {
        self.memory.device(SAVE.start, SAVE.size)
    }

    /// Whether save RAM differs from when this was last asked, or from power-on.
    pub fn take_save_changed(&mut self) -> bool {
        let save = self.memory.device(SAVE.start, SAVE.size);
        let changed = *save != *self.save_when_asked;
        if changed {
            self.save_when_asked.copy_from_slice(save);
        }
        changed
    }

    /// Reads memory, if all of it is mapped.
    pub fn peek(&self, address: u32, size: u32) -> Option<&[u8]> {
        self.memory.bytes(address, size)
    }

    /// Writes memory. Between frames, the picture is made again from the new state.
    pub fn poke(&mut self, address: u32, bytes: &[u8]) -> Result<(), BadAddress> {
        let size = bytes.len();
        let target = u32::try_from(size).ok();
        let target = target.and_then(|size| self.memory.bytes_mut(address, size));
        let target = target.ok_or(BadAddress { address, size })?;
        target.copy_from_slice(bytes);
        if self.is_after_frame_call() {
            self.video.invalidate();
        }
        Ok(())
    }

    /// Work RAM, for a host that lends it out. Running and restoring never move it.
    pub fn work_ram(&mut self) -> &mut [u8] {
        (self.memory.bytes_mut(RAM.start, RAM.size)).expect("work RAM is writable")
    }

    /// Sets how many frames' worth of cycles may pass with no frame call: 600 at power-on.
    pub fn set_watchdog(&mut self, frames: u32) {
        self.watchdog_frames = frames.max(1);
    }

    /// Changes how the host does the console's work. The game runs the same.
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// The registers, from `x0`.
    pub fn registers(&self) -> [u32; Reg::COUNT] {
        std::array::from_fn(|number| self.cpu.get(Reg::new(number as u8)))
    }

    /// Sets a register, unless it is `zero`.
    pub fn set_register(&mut self, register: Reg, value: u32) {
        self.cpu.set(register, value);
    }

    /// The address of the next instruction to run.
    pub fn pc(&self) -> u32 {
        self.cpu.pc
    }

    /// Sets the next instruction to run. If there is none at that address, running will fault.
    pub fn set_pc(&mut self, address: u32) {
        self.cpu.pc = address;
    }

    fn is_after_frame_call(&self) -> bool {
        self.progress.is_none() && self.frame() > 0
    }
}

impl fmt::Debug for Console {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console")
            .field("rom", &self.rom.manifest().id)
            .field("frame", &self.frame())
            .field("pc", &format_args!("{:#010x}", self.pc()))
            .finish_non_exhaustive()
    }
}

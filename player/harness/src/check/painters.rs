//! Draws and hashes a run's pictures on spare cores.
//!
//! A picture can be made from any of a megabyte of memory, and it takes longer to copy that than to
//! run most frames. So each painter plays the whole replay on a console of its own, unheard, and
//! draws the frames that nobody else has taken. The run never waits: it draws whatever is not ready.

use std::{
    collections::BTreeMap,
    num::NonZero,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
    time::Duration,
};

use vblank_vm::{
    Console, Outcome,
    replay::{Channel, Replay},
};

/// With more, the run's own work is the limit.
const MOST_PAINTERS: usize = 3;
/// A shorter replay is over before a painter has paid for its console.
const FEWEST_FRAMES: u64 = 200;
/// A painter takes no frame that is nearer than this to the run, which might get there first.
const LEAST_LEAD: u64 = 8;
/// A painter that is this far ahead rests, so that few hashes wait.
const MOST_LEAD: u64 = 4096;
const REST: Duration = Duration::from_millis(1);

/// How many replays this process is checking.
static RUNS: AtomicUsize = AtomicUsize::new(0);

/// What a run shares with its painters. Frames count from the replay's first, which is 1.
#[derive(Default)]
pub(super) struct Painters {
    /// The frame that the run last asked for.
    reached: AtomicU64,
    /// The last frame that a painter has taken.
    taken: AtomicU64,
    hashes: Mutex<BTreeMap<u64, u64>>,
    is_over: AtomicBool,
}

/// A run in progress. Dropping it sends its painters home.
pub(super) struct Shift<'a>(&'a Painters);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
        RUNS.fetch_sub(1, Relaxed);
    }
}

impl Painters {
    pub fn begin(&self) -> Shift<'_> {
        RUNS.fetch_add(1, Relaxed);
        Shift(self)
    }

    /// Sets painters going from `start`, as far as the host will give threads.
    pub fn hire<'a>(&'a self, scope: &'a Scope<'a, '_>, start: &Console, replay: &'a Replay) {
        if replay.frames() < FEWEST_FRAMES {
            return;
        }
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        for number in 1..cores.min(MOST_PAINTERS + 1) {
            // It works only while every run could have as many.
            let has_core = move || RUNS.load(Relaxed) * (number + 1) <= cores;
            let console = start.clone();
            let paint = move || self.paint(console, replay, has_core);
            thread::Builder::new().spawn_scoped(scope, paint).ok();
        }
    }

    fn paint(&self, mut console: Console, replay: &Replay, has_core: impl Fn() -> bool) {
        console.mute();
        // A hash is held back until the next frame has ended well. After an exit or a fault the run
        // shows the last picture, and it is too late to draw it: the game has changed its memory.
        let mut held = None;
        for (frame, controls) in (1..).zip(replay.inputs()) {
            while !self.is_over.load(Relaxed)
                && (!has_core() || frame > self.reached.load(Relaxed) + MOST_LEAD)
            {
                thread::sleep(REST);
            }
            if self.is_over.load(Relaxed) || console.run_frame(controls) != Ok(Outcome::Frame) {
                return;
            }
            if let Some(hash) = held.take()
                && let Ok(mut hashes) = self.hashes.lock()
            {
                hashes.insert(frame - 1, hash);
            }
            if frame >= self.reached.load(Relaxed) + LEAST_LEAD
                && self.taken.fetch_max(frame, Relaxed) < frame
            {
                held = Some(Channel::Picture.hash(&mut console));
            }
        }
    }

    /// The hash of the picture of `frame`, which `console` has just finished.
    pub fn hash(&self, frame: u64, console: &mut Console) -> u64 {
        self.reached.store(frame, Relaxed);
        let ready = self.hashes.lock().ok().and_then(|mut hashes| {
            // Any for an earlier frame came too late.
            while hashes
                .first_key_value()
                .is_some_and(|(&first, _)| first < frame)
            {
                hashes.pop_first();
            }
            hashes.remove(&frame)
        });
        ready.unwrap_or_else(|| Channel::Picture.hash(console))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vblank_rom::isa::{Condition, Instruction, Reg, StoreWidth};
    use vblank_rom::{Call, Pad, Rom, RomImage, Segment, video};
    use vblank_vm::PowerOn;

    const FRAMES: u64 = 30;

    /// A game whose bitmap counts its frames, and which meets `end` in place of one frame call more
    /// than `FRAMES`. The replay goes on past that.
    fn counting_game(end: Call) -> (Console, Replay) {
        let (width, rs1, rs2) = (StoreWidth::Byte, Reg::T0, Reg::T1);
        let code = Instruction::load_immediate(rs1, video::BITMAP)
            .chain(Instruction::load_immediate(Reg::T2, FRAMES as u32))
            .chain(Instruction::load_immediate(Reg::A7, Call::Frame.number()))
            .chain([
                Instruction::addi(rs2, rs2, 1),
                Instruction::Store {
                    width,
                    rs1,
                    rs2,
                    offset: 0,
                },
                Instruction::Branch {
                    condition: Condition::Ge,
                    rs1: Reg::T2,
                    rs2,
                    offset: 8,
                },
                Instruction::addi(Reg::A7, Reg::ZERO, end.number() as i32),
                Instruction::Ecall,
                Instruction::Jal {
                    rd: Reg::ZERO,
                    offset: -20,
                },
            ]);
        let mut image = RomImage::from_code("count", code);
        let colours = Vec::from_iter((0..video::PALETTE_COLOURS).flat_map(u32::to_le_bytes));
        image.segments.extend([
            Segment::data(video::BITMAP_SHOWN, [1]),
            Segment::data(video::PALETTE, colours),
        ]);
        let rom = Rom::from_image(&image).unwrap();
        let mut replay = Replay::from_power_on(&rom, &PowerOn::default());
        (0..2 * FRAMES).for_each(|_| replay.push([Pad::NONE; 4]));
        (Console::new(&rom, PowerOn::default()), replay)
    }

    #[test]
    fn each_frame_gets_its_own_hash_whoever_draws_it() {
        let (mut console, replay) = counting_game(Call::Frame);
        let (painters, mut black) = (Painters::default(), console.clone());
        painters.paint(console.clone(), &replay, || true);
        for (frame, controls) in (1..).zip(replay.inputs()) {
            console.run_frame(controls).unwrap();
            let expected = Channel::Picture.hash(&mut console);
            let shown = match (LEAST_LEAD..replay.frames()).contains(&frame) {
                true => &mut black,
                false => &mut console,
            };
            assert_eq!(painters.hash(frame, shown), expected, "frame {frame}");
        }
    }

    #[test]
    fn after_an_exit_or_a_fault_the_picture_is_that_of_the_last_frame() {
        for end in [Call::Exit, Call::Fault] {
            let (mut console, replay) = counting_game(end);
            let painters = Painters::default();
            painters.paint(console.clone(), &replay, || true);
            while console.run_frame([Pad::NONE; 4]) == Ok(Outcome::Frame) {
                painters.hash(console.frame(), &mut console);
            }
            assert_eq!(console.picture()[0], FRAMES as u32, "{end:?}");
        }
    }
}

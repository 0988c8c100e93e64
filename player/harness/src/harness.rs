//! A console for a test to play.

use std::{fmt::Display, path::Path};

use vblank_rom::{Pointer, PointerButton, Rom, Screen, limits, printable};
use vblank_vm::{
    Console, Controls, FrameStats, Outcome, PowerOn, Totals,
    replay::{Expectation, Replay, Step},
    watch,
};

use crate::{Buttons, Picture, ReplayFile, Sprite, or_fail, read_file, saving, sprites};

/// Whether `VBLANK_RECORD=1` asks tests to write their replays afresh.
pub fn is_recording() -> bool {
    std::env::var_os("VBLANK_RECORD").is_some_and(|value| value == "1")
}

/// A running game, for a test or a bot.
///
/// Whatever goes wrong, be it a fault in the game or a misspelt name, panics with a message, and
/// so fails the test at the line that caused it. A clone is an independent game in the same state,
/// which lets a bot try a move before it makes it. All input is recorded.
#[derive(Clone, Debug)]
pub struct Harness {
    console: Console,
    held: Controls,
    recording: Replay,
    /// The first path that was set by hand. From then on the recording would not replay.
    first_set: Option<String>,
}

/// Starting.
impl Harness {
    /// Switches on a ROM, with seed 0 and an empty save. No frame has run yet.
    #[track_caller]
    pub fn boot(rom: &[u8]) -> Self {
        Self::boot_with(rom, PowerOn::default())
    }

    /// Switches on a ROM with this seed and save.
    #[track_caller]
    pub fn boot_with(rom: &[u8], power_on: PowerOn) -> Self {
        Self::new(&or_fail(Rom::parse(rom)), power_on)
    }

    /// Switches on a ROM file.
    #[track_caller]
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::boot(&or_fail(read_file(path.as_ref(), limits::FILE_BYTES)))
    }

    /// Switches on a ROM that is already parsed.
    pub fn new(rom: &Rom, power_on: PowerOn) -> Self {
        let mut recording = Replay::from_power_on(rom, &power_on);
        // A bot's replay is for every build, and should not change when only the build does.
        recording.header.rom = None;
        Self {
            console: Console::new(rom, power_on),
            held: Controls::NONE,
            recording,
            first_set: None,
        }
    }

    /// The same game switched off and on again: only its seed and its save RAM remain.
    #[must_use]
    pub fn restarted(&self) -> Self {
        let save = Some(self.console.save_ram().to_vec());
        Self::new(
            self.console.rom(),
            PowerOn {
                seed: self.recording.header.seed,
                save,
            },
        )
    }
}

/// Playing.
impl Harness {
    /// Holds these buttons, and no others, until told otherwise.
    #[track_caller]
    pub fn hold(&mut self, buttons: impl Buttons) -> &mut Self {
        self.held = buttons.controls();
        if let Some((x, y)) = self.held.pointer.position() {
            self.assert_may_point_at(x, y);
        }
        self
    }

    /// Moves the pointer to a pixel, with none of its buttons down. It stays there until the next
    /// [`hold`](Self::hold).
    #[track_caller]
    pub fn point_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.assert_may_point_at(x, y);
        self.held.pointer = Pointer::on(Screen::Wide, x, y);
        self
    }

    /// Moves the pointer to a pixel, and taps its main button: two frames.
    #[track_caller]
    pub fn click(&mut self, x: i32, y: i32) -> &mut Self {
        let pointer = self.point_at(x, y).held.pointer;
        self.tap(Controls {
            pointer: pointer.with(PointerButton::Left, true),
            ..Controls::NONE
        })
    }

    #[track_caller]
    fn assert_may_point_at(&self, x: i32, y: i32) {
        let manifest = self.console.rom().manifest();
        assert!(manifest.uses_pointer, "`{}` reads no pointer", manifest.id);
        assert!(
            Pointer::on(manifest.screen, x, y).position() == Some((x, y)),
            "({x}, {y}) is outside the {} screen",
            manifest.screen
        );
    }

    /// Lets go of every button, and takes the pointer away.
    pub fn release(&mut self) -> &mut Self {
        self.hold(Controls::NONE)
    }

    /// Runs one frame.
    #[track_caller]
    pub fn step(&mut self) -> &mut Self {
        if let Outcome::Exit(status) = self.advance() {
            panic!(
                "the game exited with status {status} after {} frames",
                self.frame()
            );
        }
        self
    }

    /// Runs some frames.
    #[track_caller]
    pub fn run(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.step();
        }
        self
    }

    /// Runs some frames with these buttons down as well as the held ones.
    #[track_caller]
    pub fn press(&mut self, buttons: impl Buttons, frames: u32) -> &mut Self {
        let (held, more) = (self.held, buttons.controls());
        let pads = std::array::from_fn(|pad| held.pads[pad] | more.pads[pad]);
        let pointer = match more.pointer {
            Pointer::AWAY => held.pointer,
            pointer => pointer,
        };
        self.hold(Controls { pads, pointer }).run(frames).hold(held)
    }

    /// Presses these buttons for one frame, then runs one more with them let go.
    #[track_caller]
    pub fn tap(&mut self, buttons: impl Buttons) -> &mut Self {
        self.press(buttons, 1).step()
    }

    /// Runs until `done`, which is asked before each frame, and returns how many frames that
    /// took. Fails the test if it takes more than `limit`.
    #[track_caller]
    pub fn run_until(&mut self, limit: u32, mut done: impl FnMut(&Self) -> bool) -> u32 {
        let mut frames = 0;
        while !done(self) {
            assert!(
                frames < limit,
                "still waiting after {limit} frames, with {}",
                self.watches()
            );
            self.step();
            frames += 1;
        }
        frames
    }

    /// Runs a test ROM until it exits, within `limit` frames, and returns its status.
    #[track_caller]
    pub fn run_to_exit(&mut self, limit: u32) -> i32 {
        for _ in 0..=limit {
            if let Outcome::Exit(status) = self.advance() {
                return status;
            }
        }
        panic!("the game had not exited after {limit} frames");
    }

    /// Sets any part of the state to a number, a `bool` or a variant's name, to reach a late stage
    /// quickly. The run can no longer be saved as a replay.
    #[track_caller]
    pub fn set(&mut self, path: &str, value: impl Display) -> &mut Self {
        or_fail(watch::set(&mut self.console, path, &value.to_string()));
        self.first_set.get_or_insert_with(|| path.into());
        self
    }

    #[track_caller]
    fn advance(&mut self) -> Outcome {
        self.recording.push(self.held);
        match self.console.run_frame(self.held) {
            Ok(outcome) => outcome,
            Err(fault) => panic!("{fault:#}\nwith {}", self.watches()),
        }
    }
}

/// Looking and listening.
impl Harness {
    /// How many frames have run.
    pub fn frame(&self) -> u64 {
        self.console.frame()
    }

    /// Every watch and its value, on one line.
    pub fn watches(&self) -> String {
        const LONGEST: usize = 120;
        let watches = watch::all(&self.console).into_iter().map(|(name, value)| {
            format!("{name} = {}", crate::shortened(&value.to_string(), LONGEST))
        });
        let watches: Vec<_> = watches.collect();
        if watches.is_empty() {
            "no watches".into()
        } else {
            watches.join(", ")
        }
    }

    /// The last frame's picture.
    pub fn picture(&mut self) -> Picture {
        Picture::of(&mut self.console)
    }

    /// One pixel of the last frame, as `0xRRGGBB`.
    #[track_caller]
    pub fn pixel(&mut self, x: usize, y: usize) -> u32 {
        let (width, height) = self.console.size();
        assert!(
            x < width && y < height,
            "({x}, {y}) is outside the {width}×{height} screen"
        );
        self.console.picture()[y * width + x]
    }

    /// Writes the last frame as a PNG, enlarged by `scale`.
    #[track_caller]
    pub fn screenshot(&mut self, path: impl AsRef<Path>, scale: usize) -> &mut Self {
        or_fail(self.picture().scaled(scale).save(path));
        self
    }

    /// The sprites and shapes that the last frame asked for, in order.
    pub fn sprites(&self) -> Vec<Sprite> {
        sprites::drawn(&self.console)
    }

    /// The last frame's sound: left and right, at 48 kHz.
    pub fn samples(&self) -> &[[i16; 2]] {
        self.console.samples()
    }

    /// The size of the last frame's loudest sample: 0 for silence.
    pub fn loudness(&self) -> u16 {
        self.samples()
            .as_flattened()
            .iter()
            .map(|sample| sample.unsigned_abs())
            .max()
            .unwrap_or(0)
    }

    /// What the game has logged since this was last called.
    pub fn take_log(&mut self) -> String {
        let log = self.console.take_log();
        let lines: Vec<_> = String::from_utf8_lossy(&log)
            .split('\n')
            .map(|line| printable(line).into_owned())
            .collect();
        lines.join("\n")
    }

    /// The last frame's cycles, sprites and fill.
    pub fn stats(&self) -> FrameStats {
        self.console.frame_stats()
    }

    /// Lag, peaks and dropped sprites since power-on.
    pub fn totals(&self) -> Totals {
        self.console.totals()
    }

    /// The console itself, for save RAM, raw memory and snapshots.
    pub fn console(&self) -> &Console {
        &self.console
    }
}

/// Recording.
impl Harness {
    /// Asserts a claim such as `"score >= 10"`, and adds it to the recording.
    #[track_caller]
    pub fn expect(&mut self, claim: &str) -> &mut Self {
        let expectation = or_fail(Expectation::parse(claim));
        if let Some(objection) = or_fail(expectation.objection(&self.console)) {
            panic!(
                "expected {expectation} at frame {}, but {objection}",
                self.frame()
            );
        }
        self.recording
            .push_step(Step::Expect(Box::new(expectation)));
        self
    }

    /// Adds a `snapshot` line to the recording. `vblank test --bless` writes its PNG.
    #[track_caller]
    pub fn snapshot(&mut self, name: &str) -> &mut Self {
        self.recording
            .push_step(Step::Snapshot(or_fail(Replay::snapshot_name(name)).into()));
        self
    }

    /// Adds a comment to the recording.
    pub fn comment(&mut self, text: &str) -> &mut Self {
        self.recording.push_step(Step::Comment(text.into()));
        self
    }

    /// Everything since power-on, as a replay.
    #[track_caller]
    pub fn replay(&self) -> &Replay {
        if let Some(path) = &self.first_set {
            panic!("this run cannot be a replay, which holds only input: `{path}` was set by hand");
        }
        &self.recording
    }

    /// Writes [`replay`](Self::replay) to a file. It replaces one that a harness wrote, keeping its
    /// `allow` lines, but none that a person recorded, typed or changed.
    #[track_caller]
    pub fn save_replay(&self, path: impl AsRef<Path>) {
        or_fail(saving::save(path.as_ref(), self.replay().clone()));
    }

    /// Calls [`save_replay`](Self::save_replay) if [`is_recording`], so that a test can keep a
    /// committed replay up to date on request.
    #[track_caller]
    pub fn record(&self, path: impl AsRef<Path>) {
        if is_recording() {
            self.save_replay(path);
        }
    }

    /// Plays the input of a replay file from where the game is now, without its checks, to reach
    /// a late stage by honest play.
    #[track_caller]
    pub fn play(&mut self, replay: impl AsRef<Path>) -> &mut Self {
        let file = or_fail(ReplayFile::open(replay.as_ref()));
        for controls in file.replay().inputs() {
            self.hold(controls).step();
        }
        self.release()
    }
}

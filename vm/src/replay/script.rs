//! A replay in memory.

use std::{iter, ops::Deref};

use vblank_rom::Rom;

use super::{Allowed, CarriedHashes, Expectation, ReplayError};
use crate::{Console, Controls, PowerOn};

/// Which game a replay is for, and how it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The game's id, or the path of its ROM or project, relative to the replay.
    pub game: String,
    /// The content hash of the ROM that it was recorded on, in hexadecimal.
    pub rom: Option<String>,
    /// The named starting point that the game must be built for.
    pub start: Option<String>,
    /// What would fail it, and is meant.
    pub allowed: Allowed,
    /// The seed given at power-on.
    pub seed: u32,
    /// The start of save RAM at power-on. The rest is zero.
    pub save: Vec<u8>,
    /// A console snapshot to start from instead of power-on. Only its own ROM can load one, so a
    /// replay that has this does not survive a rebuild.
    pub state: Option<Vec<u8>>,
}

/// One line of a replay's body.
#[derive(Clone, Debug)]
pub enum Step {
    /// Runs some frames with the same input.
    Hold {
        /// How many frames: at least one.
        frames: u32,
        /// The input.
        controls: Controls,
    },
    /// Tests the game's state.
    Expect(Box<Expectation>),
    /// Compares the picture with the stored one of this name.
    Snapshot(Words),
    /// A remark for the reader. Reading a replay drops these.
    Comment(Words),
}

const _: () = assert!(size_of::<Step>() <= 16, "a long replay has millions");

/// The text of a [`Step`], behind a pointer of half the usual width.
#[derive(Clone, Debug)]
pub struct Words(Box<Box<str>>);

impl<Text: Into<Box<str>>> From<Text> for Words {
    fn from(text: Text) -> Self {
        Self(Box::new(text.into()))
    }
}

impl Deref for Words {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A game's input, frame by frame, with checks along the way.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Which game it is for, and how it starts.
    pub header: Header,
    /// Whether it has the comment that says that a hash file belongs beside it.
    pub is_blessed: bool,
    /// They are dropped if its frames change.
    pub(super) hashes: Option<CarriedHashes>,
    steps: Vec<Step>,
    frames: u64,
}

impl Replay {
    /// The newest version of the format. It adds `start`, `allow`, `@` and carried hashes, and only
    /// a replay that has one of those is written in it.
    pub const VERSION: u32 = 2;
    /// The line that blessing adds. It is a comment, so it needs no version.
    pub const BLESSED_LINE: &str = "# blessed: `vblank test` fails if its .hashes file is lost";
    /// The largest replay.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The longest replay: 24 hours.
    pub const MAX_FRAMES: u64 = 24 * 60 * 60 * 60;

    /// A replay of no frames.
    pub fn new(header: Header) -> Self {
        Self {
            header,
            is_blessed: false,
            hashes: None,
            steps: Vec::new(),
            frames: 0,
        }
    }

    /// Begins a recording of `rom` from power-on.
    pub fn from_power_on(rom: &Rom, power_on: &PowerOn) -> Self {
        let mut save = power_on.save.clone().unwrap_or_default();
        save.truncate(
            save.iter()
                .rposition(|&byte| byte != 0)
                .map_or(0, |last| last + 1),
        );
        Self::new(Header {
            seed: power_on.seed,
            save,
            ..Header::naming(rom)
        })
    }

    /// Begins a recording from the middle of a game. Prefer [`Replay::from_power_on`] where the
    /// input so far is known, because that replay will outlive this build of the game.
    pub fn from_console(console: &Console) -> Self {
        Self::new(Header {
            state: Some(console.snapshot()),
            ..Header::naming(console.rom())
        })
    }

    /// The lines of its body, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many frames it runs.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The input of each frame.
    pub fn inputs(&self) -> impl Iterator<Item = Controls> + '_ {
        self.steps.iter().flat_map(|step| match *step {
            Step::Hold { frames, controls } => iter::repeat_n(controls, frames as usize),
            _ => iter::repeat_n(Controls::NONE, 0),
        })
    }

    /// Where each line has the pointer.
    pub(super) fn pointed_at(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        self.steps.iter().filter_map(|step| match step {
            Step::Hold { controls, .. } => controls.pointer.position(),
            _ => None,
        })
    }

    /// Adds one frame.
    pub fn push(&mut self, controls: impl Into<Controls>) {
        let controls = controls.into();
        self.push_step(Step::Hold {
            frames: 1,
            controls,
        });
    }

    /// Adds a line. Frames join the line before if they have the same input.
    pub fn push_step(&mut self, step: Step) {
        if let Step::Hold {
            frames: more,
            controls: next,
        } = step
        {
            self.frames += u64::from(more);
            self.hashes = None;
            if let Some(Step::Hold { frames, controls }) = self.steps.last_mut()
                && let Some(sum) = frames.checked_add(more).filter(|_| *controls == next)
            {
                *frames = sum;
                return;
            }
            if more == 0 {
                return;
            }
        }
        // Doubling would ask for twice the memory that a long replay needs.
        if self.steps.len() == self.steps.capacity() {
            self.steps.reserve_exact(self.steps.len() / 8 + 64);
        }
        self.steps.push(step);
    }

    /// Rewinds a recording to its first `keep` frames. Checks made at that frame stay.
    pub fn truncate(&mut self, keep: u64) {
        while self.frames > keep {
            if let Some(Step::Hold { frames, controls }) = self.steps.pop() {
                self.frames -= u64::from(frames);
                let frames = keep.saturating_sub(self.frames) as u32;
                self.push_step(Step::Hold { frames, controls });
            }
        }
    }

    /// A console that is ready for the replay's first frame.
    ///
    /// It refuses a ROM of another game or start by name, a pointer that the game cannot see, and
    /// any `expect` line whose mistake can be seen without playing.
    pub fn start(&self, rom: &Rom) -> Result<Console, ReplayError> {
        let header = &self.header;
        let id = &rom.manifest().id;
        if !header.names_a_path() && !header.names(id) {
            let game = &header.game;
            return Err(ReplayError::new(format!(
                "this replay is for `{game}`, not for `{id}`"
            )));
        }
        if let Some(start) = &header.start
            && rom.manifest().start.as_ref() != Some(start)
        {
            return Err(ReplayError::new(format!(
                "this replay begins at `{start}`, and this ROM does not; give the game's project \
                 folder, or a ROM from `vblank build --start {start}`"
            )));
        }
        self.check_pointer(rom)?;
        let mut console = Console::new(rom, header.power_on());
        if let Some(state) = &header.state {
            console.restore(state).map_err(|error| {
                ReplayError::new(format!("its mid-game start cannot be loaded: {error}"))
            })?;
        }
        for step in &self.steps {
            if let Step::Expect(expectation) = step {
                expectation.objection(&console)?;
            }
        }
        Ok(console)
    }

    fn check_pointer(&self, rom: &Rom) -> Result<(), ReplayError> {
        let manifest = rom.manifest();
        let (id, screen) = (&manifest.id, manifest.screen);
        for (x, y) in self.pointed_at() {
            let reason = if !manifest.uses_pointer {
                format!("`{id}` reads no pointer; remove that, or have the game read it")
            } else if x as u32 >= screen.width() || y as u32 >= screen.height() {
                format!("that is off `{id}`'s {screen} screen; move it")
            } else {
                continue;
            };
            let message = format!("this replay has the pointer `@{x},{y}`, but {reason}");
            return Err(ReplayError::new(message));
        }
        Ok(())
    }
}

impl Header {
    fn naming(rom: &Rom) -> Self {
        Self {
            game: rom.manifest().id.clone(),
            rom: Some(rom.hash().to_string()),
            start: rom.manifest().start.clone(),
            ..Self::default()
        }
    }

    /// Whether `game` is this id, whose tag it may leave off.
    pub fn names(&self, id: &str) -> bool {
        let names = [id, vblank_rom::without_tag(id)];
        names.iter().any(|it| it.eq_ignore_ascii_case(&self.game))
    }

    /// Whether `game` is a path rather than an id. An id has no dot or slash.
    pub fn names_a_path(&self) -> bool {
        self.game.contains(['.', '/', '\\'])
    }

    /// The seed and the save, as the console takes them.
    pub fn power_on(&self) -> PowerOn {
        PowerOn {
            seed: self.seed,
            save: Some(self.save.clone()),
        }
    }
}

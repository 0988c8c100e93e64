//! What checking a replay found.

use std::fmt;

use vblank_vm::{Console, watch};

use crate::Picture;

/// What checking a replay found. It displays as a line for each problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// How many frames ran.
    pub frames: u64,
    /// What is wrong, earliest first.
    pub problems: Vec<Problem>,
    /// What blessing changed, a line for each.
    pub blessed: Vec<String>,
    /// Whether the replay was recorded or blessed on another build of the game.
    pub build_differs: bool,
}

/// One way in which a run was not as its replay says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The frame, counted from the replay's first, which is 1. It is 0 for what is wrong before
    /// any frame runs.
    pub frame: u64,
    /// What is wrong.
    pub message: String,
    /// The picture at that frame.
    pub picture: Picture,
    /// For a snapshot, the picture that was expected.
    pub expected: Option<Picture>,
    /// Each watch's name and value at that frame.
    pub watches: Vec<(String, String)>,
}

impl Problem {
    pub(super) fn new(frame: u64, message: String, console: &mut Console) -> Self {
        const LONGEST: usize = 2000;
        let watches = (watch::all(console).into_iter())
            .map(|(name, value)| (name, crate::shortened(&value.to_string(), LONGEST)));
        Self {
            frame,
            message,
            watches: watches.collect(),
            picture: Picture::of(console),
            expected: None,
        }
    }
}

impl Verdict {
    /// Whether nothing is wrong.
    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Problem { frame, message, .. } in &self.problems {
            match frame {
                0 => writeln!(f, "{message}")?,
                _ => writeln!(f, "frame {frame}: {message}")?,
            }
        }
        if self.build_differs && !self.passed() {
            writeln!(
                f,
                "note: this build of the game differs from the one that the replay was made with"
            )?;
        }
        Ok(())
    }
}

//! Plays a replay, and holds the run against its hashes, expectations and snapshots.

mod bounds;
mod report;
mod verdict;

pub use verdict::{Problem, Verdict};

use std::path::PathBuf;

use vblank_rom::Rom;
use vblank_vm::{
    Console, Outcome,
    replay::{Channel, Difference, Expectation, Hashes, Pads, Step, Track},
};

use crate::{Error, Picture, ReplayFile, words::listed, write_file};
use bounds::Bounds;

/// Each problem holds pictures, so only the first few failed lines are kept.
const MOST_PROBLEMS: usize = 20;

/// How to check a replay.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The channels to accept as they now are. Snapshots go with the picture.
    pub bless: Vec<Channel>,
    /// Hold routines and loops against their proven bounds on every frame, not on a sample. It is
    /// many times slower.
    pub every_frame: bool,
}

impl ReplayFile {
    /// Plays the replay on `rom`, calling `on_frame` after each frame.
    ///
    /// An error means that the replay cannot be judged. Nothing is blessed if the game faults,
    /// misses an `expect` or passes a proven bound.
    pub fn check(
        &self,
        rom: &Rom,
        options: &CheckOptions,
        on_frame: &dyn Fn(),
    ) -> Result<Verdict, Error> {
        let console = self.start(rom)?;
        let expected = self.hashes()?.unwrap_or_default();
        let steps = self.replay().steps();
        let has_checks = steps
            .iter()
            .any(|step| matches!(step, Step::Expect(_) | Step::Snapshot(_)));
        let is_hashed = |channel: &Channel| {
            expected.track(*channel).is_some() || options.bless.contains(channel)
        };
        let tracks: Vec<_> = Channel::ALL
            .into_iter()
            .filter(is_hashed)
            .map(|channel| (channel, Track::default()))
            .collect();
        if tracks.is_empty() && !has_checks {
            let problem = "this checks nothing; add an `expect` line, or write its hashes with `vblank test --bless`";
            return Err(Error::at(self.path(), problem));
        }
        let made_with = expected.rom.as_ref().or(self.replay().header.rom.as_ref());
        let build_differs = made_with.is_some_and(|hash| *hash != rom.hash().to_string());
        let mut run = Run {
            file: self,
            options,
            console,
            bounds: Bounds::new(rom, options.every_frame),
            expected,
            tracks,
            parted: Vec::new(),
            new_snapshots: Vec::new(),
            is_sound: true,
            end: None,
            verdict: Verdict {
                build_differs,
                ..Verdict::default()
            },
        };
        for step in steps {
            match step {
                _ if run.end == Some(End::Failure) => break,
                &Step::Hold { frames, pads } => run.hold(frames, pads, on_frame),
                Step::Expect(expectation) => run.expect(expectation)?,
                Step::Snapshot(name) => run.snapshot(name)?,
                Step::Comment(_) => {}
            }
        }
        run.finish()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Exit,
    Failure,
}

struct Run<'a> {
    file: &'a ReplayFile,
    options: &'a CheckOptions,
    console: Console,
    bounds: Bounds,
    expected: Hashes,
    tracks: Vec<(Channel, Track)>,
    /// The channels whose first difference has been reported.
    parted: Vec<Channel>,
    new_snapshots: Vec<(PathBuf, Vec<u8>)>,
    /// Whether the run is fit to be blessed.
    is_sound: bool,
    end: Option<End>,
    verdict: Verdict,
}

impl Run<'_> {
    fn hold(&mut self, frames: u32, pads: Pads, on_frame: &dyn Fn()) {
        for _ in 0..frames {
            if self.end.is_some() {
                return;
            }
            let outcome = self.bounds.run_frame(&mut self.console, pads);
            if outcome != Ok(Outcome::Exit(0)) {
                self.verdict.frames += 1;
            }
            let failure = match outcome {
                Ok(Outcome::Frame) => {
                    self.hash_frame();
                    None
                }
                Ok(Outcome::Exit(0)) => {
                    self.end = Some(End::Exit);
                    None
                }
                Ok(Outcome::Exit(status)) => Some(format!("the game exited with status {status}")),
                Err(fault) => Some(format!("{fault:#}")),
            };
            if let Some(message) = failure.or_else(|| self.bounds.breach.take()) {
                (self.end, self.is_sound) = (Some(End::Failure), false);
                self.report(message);
            }
            on_frame();
        }
    }

    fn hash_frame(&mut self) {
        let mut differing = Vec::new();
        for (channel, track) in self
            .tracks
            .iter_mut()
            .filter(|(channel, _)| !self.parted.contains(channel))
        {
            let hash = channel.hash(&mut self.console);
            track.push(hash);
            let contradicts = |expected: &Track| expected.contradicts(track.frames(), hash);
            if self.expected.track(*channel).is_some_and(contradicts)
                && !self.options.bless.contains(channel)
            {
                differing.push(*channel);
            }
        }
        if !differing.is_empty() {
            self.report(format!("first difference in {}", listed(&differing)));
        }
        self.parted.extend(differing);
    }

    fn expect(&mut self, expectation: &Expectation) -> Result<(), Error> {
        let objection = expectation
            .objection(&self.console)
            .map_err(|error| self.file.error(&error))?;
        if let Some(objection) = objection {
            self.is_sound = false;
            if self.has_room() {
                self.report(format!(
                    "line {} expects {expectation}, but {objection}",
                    expectation.line()
                ));
            }
        }
        Ok(())
    }

    fn snapshot(&mut self, name: &str) -> Result<(), Error> {
        let path = self.file.snapshot_path(name);
        let actual = Picture::of(&mut self.console);
        let expected = path.exists().then(|| Picture::open(&path)).transpose();
        if self.options.bless.contains(&Channel::Picture) {
            if expected.ok().flatten().as_ref() != Some(&actual) {
                self.new_snapshots.push((path, actual.png()));
            }
            return Ok(());
        }
        let expected = expected?;
        let message = match &expected {
            None => format!(
                "snapshot `{name}` has no PNG yet; `vblank test --bless` writes {}",
                path.display()
            ),
            Some(expected) if expected.size() != actual.size() => {
                format!("snapshot `{name}` is not the size of the screen")
            }
            Some(expected) => {
                let Some((x, y)) = actual.differing_pixels(expected).next() else {
                    return Ok(());
                };
                let count =
                    crate::counted(actual.differing_pixels(expected).count() as u64, "pixel");
                format!("snapshot `{name}` differs in {count}, first at ({x}, {y})")
            }
        };
        if self.has_room() {
            let problem = Problem::new(self.verdict.frames, message, &mut self.console);
            self.verdict.problems.push(Problem {
                expected,
                ..problem
            });
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Verdict, Error> {
        if self.end == Some(End::Failure) {
            return Ok(self.verdict);
        }
        let mut changes = Vec::new();
        let mut late_problems = Vec::new();
        for (channel, track) in std::mem::take(&mut self.tracks) {
            let old = self.expected.track(channel);
            let change = match (old, old.and_then(|old| old.difference(&track))) {
                _ if self.parted.contains(&channel) => continue,
                (None, _) => format!("the {channel}, for the first time"),
                (_, None) => continue,
                (_, Some(Difference::At(frame))) => {
                    format!("the {channel}, which changed from frame {frame}")
                }
                (Some(old), Some(Difference::Length)) => {
                    format!(
                        "the run has {} frames, but its hashes cover {}",
                        track.frames(),
                        old.frames()
                    )
                }
                (_, Some(Difference::Somewhere)) => {
                    format!("the whole run's hash of the {channel} differs")
                }
            };
            if self.options.bless.contains(&channel) {
                changes.push(change);
                self.expected.set_track(channel, track);
            } else {
                late_problems.push(change);
            }
        }
        late_problems.dedup();
        late_problems
            .into_iter()
            .for_each(|message| self.report(message));
        if self.is_sound {
            changes.dedup();
            self.bless(changes)?;
        }
        Ok(self.verdict)
    }

    fn bless(&mut self, changes: Vec<String>) -> Result<(), Error> {
        if !changes.is_empty() {
            self.expected.rom = Some(self.console.rom().hash().to_string());
            write_file(
                &self.file.hashes_path(),
                self.expected.to_string().as_bytes(),
            )?;
        }
        self.verdict.blessed = changes;
        for (path, png) in &self.new_snapshots {
            write_file(path, png)?;
            self.verdict.blessed.push(path.display().to_string());
        }
        Ok(())
    }

    fn has_room(&self) -> bool {
        self.verdict.problems.len() < MOST_PROBLEMS
    }

    fn report(&mut self, message: String) {
        let problem = Problem::new(self.verdict.frames, message, &mut self.console);
        self.verdict.problems.push(problem);
    }
}

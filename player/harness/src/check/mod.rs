//! Plays a replay, and holds the run against its hashes, expectations and snapshots.

mod coverage;
mod ledger;
mod painters;
mod report;
mod snapshots;
mod suspects;
mod verdict;

pub use coverage::Coverage;
pub(crate) use ledger::HashFile;
pub use verdict::{Problem, Verdict};

use std::{path::PathBuf, sync::Arc, thread};

use vblank_rom::{Grouped, Rom};
use vblank_vm::{
    Console, Controls, Outcome,
    replay::{Allowance, Channel, Expectation, Step},
};

use crate::{
    Error, Picture, ReplayFile, counted,
    referee::{Offence, Referee},
    words::{listed, shown},
};
use coverage::Counter;
use ledger::Ledger;
use painters::Painters;

/// Each problem holds pictures, so only the first few failed lines are kept.
const MOST_PROBLEMS: usize = 20;
/// A run that has failed by lagging is given up after this much, as the rest could take hours.
const MOST_LAG_FRAMES: u64 = 1200;

/// How to check a replay.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The channels to accept as they now are. Snapshots go with the picture.
    pub bless: Vec<Channel>,
    /// In every frame, hold each routine to its proven bound, and not only those with a budget.
    /// This tests the budget checker, and is a little slower.
    pub every_frame: bool,
    /// Count the instructions that run, which is several times slower.
    pub coverage: Option<Arc<Coverage>>,
}

impl ReplayFile {
    /// Plays the replay on `rom`, calling `on_frame` after each frame.
    ///
    /// An error means that the replay cannot be judged. Nothing is blessed from a run that fails
    /// for any reason but a hash or a snapshot.
    pub fn check(
        &self,
        rom: &Rom,
        options: &CheckOptions,
        on_frame: &dyn Fn(),
    ) -> Result<Verdict, Error> {
        let painters = Painters::default();
        thread::scope(|scope| {
            let _shift = painters.begin();
            let hire = |start: &Console| painters.hire(scope, start, self.replay());
            let mut run = Run::new(self, rom, options, &painters, hire)?;
            for step in self.replay().steps() {
                match step {
                    _ if run.end == Some(End::Failure) => break,
                    &Step::Hold { frames, controls } => run.hold(frames, controls, on_frame)?,
                    Step::Expect(expectation) => run.expect(expectation)?,
                    Step::Snapshot(name) => run.snapshot(name)?,
                    Step::Comment(_) => {}
                }
            }
            run.finish()
        })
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
    referee: Referee,
    ledger: Ledger,
    painters: &'a Painters,
    counter: Option<Counter>,
    /// Each kind of offence that a line could allow, its problem, and how many frames had it.
    offences: Vec<(Allowance, usize, u64)>,
    /// The problem of the watches' first difference, and the channels that failed with them.
    watches_parted: Option<(usize, Vec<Channel>)>,
    blesses_snapshots: bool,
    new_snapshots: Vec<(PathBuf, Vec<u8>)>,
    /// Whether the run is fit to be blessed.
    is_sound: bool,
    end: Option<End>,
    verdict: Verdict,
}

impl<'a> Run<'a> {
    /// `hire` is shown the console as it starts, if pictures will be needed.
    fn new(
        file: &'a ReplayFile,
        rom: &Rom,
        options: &'a CheckOptions,
        painters: &'a Painters,
        hire: impl FnOnce(&Console),
    ) -> Result<Self, Error> {
        let (mut console, header) = (file.start(rom)?, &file.replay().header);
        if let (Some(start), None, [_, ..]) =
            (&rom.manifest().start, &header.start, &options.bless[..])
        {
            let problem = format!(
                "this build begins at `{start}`, and the replay does not say so; to bless it, add \
                 the line `start {start}` before its first frame"
            );
            return Err(Error::at(file.path(), problem));
        }
        let hash_file = HashFile::of(file)?;
        let blessed_on = hash_file.hashes.as_ref().and_then(|it| it.rom.as_ref());
        let made_with = blessed_on.or(header.rom.as_ref());
        let build_differs = made_with.is_some_and(|hash| *hash != rom.hash().to_string());
        let has_none = hash_file.hashes.is_none();
        let needs_none = has_none && header.allowed.has(Allowance::Unhashed);
        let blesses_all = Channel::ALL.iter().all(|it| options.bless.contains(it));
        let has_lost = has_none && !needs_none && !blesses_all && file.needs_hashes();
        let bless = match &options.bless[..] {
            _ if needs_none => &[][..],
            // A channel that was left out of a new file would never be checked.
            [_, ..] if has_none => &Channel::ALL,
            chosen => chosen,
        };
        let ledger = Ledger::new(hash_file, rom, bless)?;
        if ledger.has(Channel::Picture) {
            hire(&console);
        }
        let referee = Referee::new(rom, header.allowed, options.every_frame);
        referee.attend(&mut console);
        let mut run = Self {
            file,
            options,
            console,
            referee,
            ledger,
            painters,
            counter: options.coverage.as_ref().map(|_| Counter::new(rom)),
            offences: Vec::new(),
            watches_parted: None,
            blesses_snapshots: [bless, &options.bless]
                .iter()
                .any(|it| it.contains(&Channel::Picture)),
            new_snapshots: Vec::new(),
            is_sound: !has_lost,
            end: None,
            verdict: Verdict {
                build_differs,
                ..Verdict::default()
            },
        };
        if has_lost {
            let reason = match file.path().is_symlink() {
                true => "this link needs hashes of its own",
                false => "this replay was blessed",
            };
            run.report(format!(
                "{reason}, but {} is gone; restore it, or run `vblank test --bless`{}",
                shown(&file.hashes_path()),
                if_meant(Allowance::Unhashed)
            ));
        }
        Ok(run)
    }

    fn hold(&mut self, frames: u32, controls: Controls, on_frame: &dyn Fn()) -> Result<(), Error> {
        for _ in 0..frames {
            if self.end.is_some() {
                break;
            }
            let outcome = match &mut self.counter {
                Some(counter) => self.console.run_frame_observed(controls, counter),
                None => self.console.run_frame(controls),
            };
            self.verdict.frames += u64::from(outcome != Ok(Outcome::Exit(0)));
            match outcome {
                Ok(Outcome::Frame) => self.end_frame()?,
                Ok(Outcome::Exit(0)) => self.exit(),
                Ok(Outcome::Exit(status)) => {
                    self.fail(format!("the game exited with status {status}"))
                }
                Err(fault) => self.fail(format!("{fault:#}")),
            }
            on_frame();
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<(), Error> {
        for offence in self.referee.offences(&mut self.console) {
            self.offend(&offence);
        }
        let differing = self.ledger.push_frame(&mut self.console, self.painters)?;
        if !differing.is_empty() {
            self.report(first_difference(&differing));
        }
        if let [Channel::Watches, others @ ..] = &differing[..] {
            self.watches_parted = Some((self.verdict.problems.len() - 1, others.into()));
        }
        Ok(())
    }

    fn offend(&mut self, offence: &Offence) {
        let Some(allowance) = offence.allowance() else {
            return self.fail(offence.to_string());
        };
        self.is_sound = false;
        if let Some((.., frames)) = self.offences.iter_mut().find(|it| it.0 == allowance) {
            *frames += 1;
        } else {
            self.offences
                .push((allowance, self.verdict.problems.len(), 1));
            self.report(offence.to_string());
        }
        if allowance == Allowance::Lag && self.console.totals().lag_frames > MOST_LAG_FRAMES {
            self.end = Some(End::Failure);
        }
    }

    /// The frame in which a game exits takes its input too, so the last may be that one.
    fn exit(&mut self) {
        self.end = Some(End::Exit);
        let (ran, replay) = (self.verdict.frames, self.file.replay());
        let is_early = ran == 0 || ran + 1 < replay.frames();
        if let Some(breach) = self.referee.breach(&mut self.console) {
            self.offend(&breach);
        } else if is_early && !replay.header.allowed.has(Allowance::Exit) {
            self.fail(format!(
                "the game exited with status 0 after {ran} of the replay's {}{}",
                counted(replay.frames(), "frame"),
                if_meant(Allowance::Exit)
            ));
        }
    }

    fn expect(&mut self, expectation: &Expectation) -> Result<(), Error> {
        let objection = expectation.objection(&self.console);
        if let Some(objection) = objection.map_err(|error| self.file.error(&error))? {
            self.is_sound = false;
            if self.has_room() {
                let line = expectation.line();
                self.report(format!(
                    "line {line} expects {expectation}, but {objection}"
                ));
            }
        }
        Ok(())
    }

    fn snapshot(&mut self, name: &str) -> Result<(), Error> {
        let path = self.file.snapshot_path(name);
        let actual = Picture::of(&mut self.console);
        let objection = snapshots::objection(name, &path, &actual);
        if self.blesses_snapshots {
            if objection != Ok(None) {
                snapshots::check_replaceable(&path)?;
                self.new_snapshots.push((path, actual.png()));
            }
        } else if let Some((message, expected)) = objection?.filter(|_| self.has_room()) {
            let problem = Problem::new(self.verdict.frames, message, &mut self.console);
            self.verdict.problems.push(Problem {
                expected,
                ..problem
            });
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Verdict, Error> {
        if let Some((coverage, counter)) = self.options.coverage.as_ref().zip(self.counter.as_ref())
        {
            coverage.add(self.console.rom(), counter);
        }
        for &(allowance, problem, frames) in &self.offences {
            let message = &mut self.verdict.problems[problem].message;
            if frames > 1 {
                *message += &format!(
                    "\n  it happens in {} of {}",
                    Grouped(frames),
                    counted(self.verdict.frames, "frame")
                );
            }
            *message += &if_meant(allowance);
        }
        if self.end != Some(End::Failure) {
            for failure in self.ledger.late_failures() {
                self.report(failure);
            }
        }
        self.explain_watches();
        // One that goes wrong, like a find of the fuzzer's, is better told so.
        let is_check = |step: &Step| matches!(step, Step::Expect(_) | Step::Snapshot(_));
        let has_checks = !self.ledger.is_empty() || self.file.replay().steps().iter().any(is_check);
        if self.verdict.passed() && !has_checks {
            let problem = "this checks nothing; add an `expect` line, or write its hashes with \
                           `vblank test --bless`";
            return Err(Error::at(self.file.path(), problem));
        }
        if self.is_sound && !self.options.bless.is_empty() {
            self.verdict.blessed = self.ledger.bless(self.console.rom())?;
            for (path, png) in &self.new_snapshots {
                snapshots::write(path, png)?;
                self.verdict.blessed.push(shown(path));
            }
            self.file.note_blessing()?;
        }
        Ok(self.verdict)
    }

    /// Only the rest of the run tells which watch it was.
    fn explain_watches(&mut self) {
        let Some((index, others)) = self.watches_parted.take() else {
            return;
        };
        let problems = &mut self.verdict.problems;
        let Some(findings) = self.ledger.findings(problems[index].frame) else {
            problems[index].message += "\n  these hashes do not say which, or whether one was added; \
                                        bless the replay on a build that passes";
            return;
        };
        let Some(rearrangement) = findings.rearrangement else {
            let lines = findings.differing.map(|text| format!("\n  {text}"));
            problems[index].message.extend(lines);
            return;
        };
        let rest = findings.differing.map_or_else(
            || "the others are as they were; accept this with `vblank test --bless=watches`".into(),
            |text| format!("of the others, {text}"),
        );
        let problem = Problem {
            frame: 0,
            message: format!(
                "the watches are not the ones that were blessed: {rearrangement}\n  {rest}"
            ),
            ..problems[index].clone()
        };
        problems[index].message = first_difference(&others);
        if others.is_empty() {
            problems.remove(index);
        }
        problems.insert(0, problem);
    }

    fn has_room(&self) -> bool {
        self.verdict.problems.len() < MOST_PROBLEMS
    }

    /// Reports something after which the run cannot be judged.
    fn fail(&mut self, message: String) {
        (self.end, self.is_sound) = (Some(End::Failure), false);
        self.report(message);
    }

    fn report(&mut self, message: String) {
        let problem = Problem::new(self.verdict.frames, message, &mut self.console);
        self.verdict.problems.push(problem);
    }
}

fn first_difference(channels: &[Channel]) -> String {
    let names = channels.iter().map(|channel| format!("the {channel}"));
    format!("first difference in {}", listed(names))
}

fn if_meant(allowance: Allowance) -> String {
    format!("\n  if that is meant, add the line `{allowance}` to the replay")
}

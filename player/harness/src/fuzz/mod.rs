//! Plays a game at random, looking for what would fail a replay.

mod dearest;
mod monkey;
mod shrink;

use std::{
    num::NonZero,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use vblank_rom::{Rom, memory::SEED};
use vblank_vm::{
    Console, Controls, Fault, Outcome, PowerOn,
    replay::{Replay, Step},
};

use crate::{
    Error, ReplayFile,
    referee::{Offence, Referee},
};

pub use dearest::{Dearest, Slack, dearest};

/// Input, and how many frames it is held for.
type Hold = (u32, Controls);

/// How to fuzz.
#[derive(Clone, Debug)]
pub struct FuzzOptions {
    /// Chooses the input and each game's seed. The same options give the same result.
    pub seed: u64,
    /// How many frames to play at random, over all games.
    pub frames: u64,
    /// How many frames to play before switching off and on again.
    pub game_frames: u32,
    /// Begin each game with a part of this replay, to reach what random play never would. What
    /// its `allow` lines allow is no find.
    pub after: Option<ReplayFile>,
}

impl Default for FuzzOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            frames: 100_000,
            game_frames: 10_000,
            after: None,
        }
    }
}

/// Something that random play ran into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Find {
    /// What happens on the replay's last frame.
    pub complaint: String,
    /// The input that leads there, shrunk.
    pub replay: Replay,
    /// How many frames it took before shrinking.
    pub first_frames: u64,
}

#[derive(Clone, Debug)]
enum Symptom {
    Fault(Box<Fault>),
    Offence(Offence),
    Exit(i32),
}

impl Symptom {
    /// Whether both are the same bug, so that shrinking one does not wander off to another.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fault(ours), Self::Fault(theirs)) => {
                (ours.pc, ours.callers.first()) == (theirs.pc, theirs.callers.first())
            }
            (Self::Offence(ours), Self::Offence(theirs)) => ours.is_like(theirs),
            (Self::Exit(ours), Self::Exit(theirs)) => ours == theirs,
            _ => false,
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Fault(fault) => format!("{fault:#}"),
            Self::Offence(offence) => offence.to_string(),
            Self::Exit(status) => format!("the game exits with status {status}"),
        }
    }
}

/// Plays `holds`. If something goes wrong, it cuts them just after that frame, and says what.
fn play(referee: &Referee, console: &mut Console, holds: &mut Vec<Hold>) -> Option<Symptom> {
    for (index, &(frames, controls)) in holds.iter().enumerate() {
        for frame in 1..=frames {
            let symptom = match console.run_frame(controls) {
                Ok(Outcome::Frame) => match referee.offences(console).into_iter().next() {
                    Some(offence) => Symptom::Offence(offence),
                    None => continue,
                },
                Ok(Outcome::Exit(0)) => return None,
                Ok(Outcome::Exit(status)) => Symptom::Exit(status),
                Err(fault) => Symptom::Fault(Box::new(fault)),
            };
            holds.truncate(index + 1);
            holds[index].0 = frame;
            return Some(symptom);
        }
    }
    None
}

fn length(holds: &[Hold]) -> u64 {
    holds.iter().map(|&(frames, _)| u64::from(frames)).sum()
}

/// A game that went wrong.
struct Case {
    /// How it starts, and the input that is not to be shrunk.
    opening: Replay,
    /// The console after that.
    start: Console,
    holds: Vec<Hold>,
    symptom: Symptom,
}

/// Plays at random on every core, and returns the first thing that goes wrong, if anything does.
/// `on_progress` is told, from several threads, of frames as they are played.
pub fn fuzz(
    rom: &Rom,
    options: &FuzzOptions,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Result<Option<Find>, Error> {
    let after = options.after.as_ref().map(ReplayFile::replay);
    let allowed = after.map(|replay| replay.header.allowed);
    let referee = Referee::new(rom, allowed.unwrap_or_default(), false);
    // Every game begins as a clone of this, and so shares its decoded and translated code.
    let mut start = match &options.after {
        Some(file) => file.start(rom)?,
        None => Console::new(rom, PowerOn::default()),
    };
    referee.attend(&mut start);
    start.mute();
    let each = u64::from(options.game_frames.max(1));
    // Games are numbered, and the lowest that fails is kept, so the cores' timing has no say.
    let (next, end) = (
        AtomicU64::new(0),
        AtomicU64::new(options.frames.div_ceil(each)),
    );
    let cases = Mutex::new(Vec::new());
    let work = |start: Console| {
        loop {
            let game = next.fetch_add(1, Ordering::Relaxed);
            if game >= end.load(Ordering::Relaxed) {
                return;
            }
            let frames = each.min(options.frames - game * each);
            let mut dice = fastrand::Rng::with_seed(options.seed.rotate_left(32) ^ game);
            if let Some(case) = play_one(&referee, start.clone(), after, frames, &mut dice) {
                end.fetch_min(game, Ordering::Relaxed);
                cases
                    .lock()
                    .expect("no worker panics while holding the lock")
                    .push((game, case));
            }
            on_progress(frames);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let start = start.clone();
            scope.spawn(|| work(start));
        }
    });
    let cases = cases.into_inner().expect("the workers have ended");
    Ok(cases
        .into_iter()
        .min_by_key(|&(game, _)| game)
        .map(|(_, case)| case.into_find(&referee)))
}

fn play_one(
    referee: &Referee,
    mut start: Console,
    after: Option<&Replay>,
    frames: u64,
    dice: &mut fastrand::Rng,
) -> Option<Case> {
    let rom = &start.rom().clone();
    let (mut opening, mut lead): (_, Vec<Hold>) = match after {
        Some(replay) => {
            let mut opening = Replay::new(replay.header.clone());
            opening.header.game.clone_from(&rom.manifest().id);
            let lead = replay.inputs().take(dice.u64(..=replay.frames()) as usize);
            (opening, lead.map(|controls| (1, controls)).collect())
        }
        None => {
            let power_on = PowerOn {
                seed: dice.u32(..),
                save: None,
            };
            (start.poke(SEED, &power_on.seed.to_le_bytes())).expect("the seed is writable");
            (Replay::from_power_on(rom, &power_on), Vec::new())
        }
    };
    opening.header.rom = Some(rom.hash().to_string());
    let early = play(referee, &mut start, &mut lead);
    lead.into_iter()
        .for_each(|(_, controls)| opening.push(controls));
    let mut holds = if early.is_some() {
        Vec::new()
    } else {
        monkey::invent(rom.manifest(), frames, dice)
    };
    let symptom = early.or_else(|| play(referee, &mut start.clone(), &mut holds))?;
    Some(Case {
        opening,
        start,
        holds,
        symptom,
    })
}

impl Case {
    fn into_find(mut self, referee: &Referee) -> Find {
        let first_frames = self.opening.frames() + length(&self.holds);
        shrink::shrink(&mut self, referee);
        let (mut replay, complaint) = (self.opening, self.symptom.describe());
        for (frames, controls) in self.holds {
            replay.push_step(Step::Hold { frames, controls });
        }
        replay.push_step(Step::Comment(
            complaint.lines().next().unwrap_or_default().into(),
        ));
        Find {
            complaint,
            replay,
            first_frames,
        }
    }
}

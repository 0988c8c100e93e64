//! Searches for the dearest frame that play can reach, to show how much of a bound is slack.

use std::collections::BTreeMap;

use fastrand::Rng;
use vblank_rom::{Place, Proof, Rom, StepKind, prove};
use vblank_vm::{
    Console, Controls, Executed, Outcome, PowerOn,
    replay::{Replay, Step},
};

use super::{FuzzOptions, monkey};
use crate::Error;

/// How often the search goes back to a little before its best frame, to try other ways from there.
const RETREATS: u64 = 4;
/// The most frames that it goes back, and how many it then plays.
const RETREAT_FRAMES: usize = 240;
const RETRY_FRAMES: u64 = 2 * RETREAT_FRAMES as u64;

/// The dearest frame that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dearest {
    /// What it takes.
    pub cycles: u64,
    /// What the proof allows any frame.
    pub bound: Option<u64>,
    /// The input that ends with it.
    pub replay: Replay,
    /// The loops on the proof's dearest path that ran short in it, with the most cycles unused first.
    pub slack: Vec<Slack>,
}

/// A loop that made fewer trips in a frame than the proof charges for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slack {
    /// Its first instruction.
    pub header: u32,
    /// Its source.
    pub place: Option<Place>,
    /// The trips that it made, over all entries.
    pub trips: u64,
    /// The trips that the proof charges for.
    pub charged: u64,
    /// What the proof charges for each.
    pub each: u64,
}

impl Slack {
    /// The cycles that the proof charges for trips that were not made.
    pub fn cycles(&self) -> u64 {
        (self.charged.saturating_sub(self.trips)).saturating_mul(self.each)
    }
}

/// A game, from its start up to some frame.
#[derive(Clone)]
struct Game {
    opening: Replay,
    start: Console,
    inputs: Vec<Controls>,
}

impl Game {
    fn console_after(&self, frames: usize) -> Console {
        let mut console = self.start.clone();
        for &controls in &self.inputs[..frames] {
            // They have all been played before.
            console.run_frame(controls).ok();
        }
        console
    }
}

/// The game whose last frame is the dearest so far, and that frame's cycles.
#[derive(Default)]
struct Best(Option<(Game, u64)>);

impl Best {
    /// Plays on from where a console has got to, which is after `played` frames of the game.
    fn consider(&mut self, mut game: Game, mut console: Console, played: usize) {
        console.mute();
        let mut peak = (0, self.0.as_ref().map_or(0, |best| best.1));
        for (index, &controls) in game.inputs.iter().enumerate().skip(played) {
            if console.run_frame(controls) != Ok(Outcome::Frame) {
                break;
            }
            // The first frame is start-up.
            if console.frame() > 1 && console.frame_stats().cycles > peak.1 {
                peak = (index + 1, console.frame_stats().cycles);
            }
        }
        if peak.0 > 0 {
            game.inputs.truncate(peak.0);
            self.0 = Some((game, peak.1));
        }
    }
}

fn random_inputs(rom: &Rom, frames: u64, dice: &mut Rng) -> impl Iterator<Item = Controls> + use<> {
    let holds = monkey::invent(rom.manifest(), frames, dice).into_iter();
    holds.flat_map(|(frames, controls)| std::iter::repeat_n(controls, frames as usize))
}

/// Spends half its frames on whole games, and half on variations of the dearest. There is no result
/// if no game outlasts its start-up.
pub fn dearest(
    rom: &Rom,
    options: &FuzzOptions,
    on_progress: &dyn Fn(u64),
) -> Result<Option<Dearest>, Error> {
    let (mut best, dice) = (Best::default(), &mut Rng::with_seed(options.seed));
    let mut after = None;
    if let Some(file) = &options.after {
        let game = Game {
            opening: Replay::new(file.replay().header.clone()),
            start: file.start(rom)?,
            inputs: file.replay().inputs().collect(),
        };
        best.consider(game.clone(), game.start.clone(), 0);
        after = Some(game);
    }
    for frames in shares(options.frames.div_ceil(2), options.game_frames.into()) {
        let mut game = after.clone().unwrap_or_else(|| {
            let power_on = PowerOn {
                seed: dice.u32(..),
                save: None,
            };
            Game {
                opening: Replay::from_power_on(rom, &power_on),
                start: Console::new(rom, power_on),
                inputs: Vec::new(),
            }
        });
        game.inputs.truncate(dice.usize(..=game.inputs.len()));
        game.inputs.extend(random_inputs(rom, frames, dice));
        let console = game.start.clone();
        best.consider(game, console, 0);
        on_progress(frames);
    }
    for _ in 0..RETREATS {
        let Some((mut stem, _)) = best.0.clone() else {
            break;
        };
        let played = (stem.inputs.len()).saturating_sub(dice.usize(1..=RETREAT_FRAMES));
        let console = stem.console_after(played);
        stem.inputs.truncate(played);
        for frames in shares(options.frames / 2 / RETREATS, RETRY_FRAMES) {
            let mut game = stem.clone();
            game.inputs.extend(random_inputs(rom, frames, dice));
            best.consider(game, console.clone(), played);
            on_progress(frames);
        }
    }
    Ok(best.0.map(|(game, cycles)| report(rom, game, cycles)))
}

/// Cuts a number into parts of at most `each`.
fn shares(total: u64, each: u64) -> impl Iterator<Item = u64> {
    let each = each.max(1);
    (0..total.div_ceil(each)).map(move |index| each.min(total - index * each))
}

fn report(rom: &Rom, game: Game, cycles: u64) -> Dearest {
    let proof = prove(rom);
    let mut loops = charged_loops(&proof);
    let last = game.inputs.len() - 1;
    let mut count = |executed: &Executed| {
        loops.entry(executed.pc).and_modify(|it| it.trips += 1);
    };
    (game
        .console_after(last)
        .run_frame_observed(game.inputs[last], &mut count))
    .ok();
    let mut slack = Vec::from_iter(loops.into_values().filter(|it| it.cycles() > 0));
    slack.sort_by_key(|it| std::cmp::Reverse(it.cycles()));

    let mut replay = game.opening;
    replay.header.game.clone_from(&rom.manifest().id);
    replay.header.rom = Some(rom.hash().to_string());
    game.inputs
        .into_iter()
        .for_each(|controls| replay.push(controls));
    let comment = format!("the last frame takes {cycles} cycles");
    replay.push_step(Step::Comment(comment.into()));
    Dearest {
        cycles,
        bound: proof.frame.figure(),
        replay,
        slack,
    }
}

/// The loops on the dearest path by header, with no trips counted yet.
fn charged_loops(proof: &Proof) -> BTreeMap<u32, Slack> {
    let mut loops = BTreeMap::new();
    for step in (proof.frame_path.iter()).filter(|step| step.kind == StepKind::Loop) {
        let slack = loops.entry(step.address).or_insert(Slack {
            header: step.address,
            place: step.place.clone(),
            trips: 0,
            charged: 0,
            each: step.each,
        });
        slack.charged = (slack.charged).saturating_add(step.cycles.div_ceil(step.each.max(1)));
    }
    loops
}

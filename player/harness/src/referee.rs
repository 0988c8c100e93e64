//! What a frame may not do, even though the game goes on: pass a limit, lag, or drop sprites.

use std::fmt;

use vblank_rom::{Grouped, Place, Proof, Rom, cycles, prove, video};
use vblank_vm::{
    Breach, Console,
    replay::{Allowance, Allowed},
};

use crate::counted;

pub(crate) struct Referee {
    proof: Proof,
    allowed: Allowed,
}

#[derive(Clone, Debug)]
pub(crate) enum Offence {
    /// A budget was passed, or something that the proof rests on, by the code at `address`.
    Limit {
        address: u32,
        message: String,
    },
    Lag {
        cycles: u64,
    },
    Drops {
        count: u32,
    },
}

impl Referee {
    /// Routines that have no budget are timed only if `times_all`. Their bounds follow from those
    /// of the loops, unless the budget checker is wrong.
    pub fn new(rom: &Rom, mut allowed: Allowed, times_all: bool) -> Self {
        let mut proof = prove(rom);
        if rom.manifest().is_slowed {
            allowed = allowed.with(Allowance::Lag);
            proof.routines.iter_mut().for_each(|it| it.budget = None);
        }
        proof.routines.retain(|it| times_all || it.budget.is_some());
        Self { proof, allowed }
    }

    /// Makes a console, and its clones, keep the counts that [`offences`](Self::offences) needs.
    pub fn attend(&self, console: &mut Console) {
        console.hold_to(&self.proof);
    }

    /// What was wrong with the frame that has just ended.
    pub fn offences(&self, console: &mut Console) -> Vec<Offence> {
        let mut found = Vec::from_iter(self.breach(console).or_else(|| self.overrun(console)));
        found.extend(self.overdraw(console));
        let (stats, count) = (console.frame_stats(), console.dropped_essentials());
        if stats.lag_frames > 0 && !self.allowed.has(Allowance::Lag) {
            found.push(Offence::Lag {
                cycles: stats.cycles,
            });
        }
        if count > 0 && !self.allowed.has(Allowance::Drops) {
            found.push(Offence::Drops { count });
        }
        found
    }

    /// The first limit that a loop, a block or a routine has passed since this was last asked.
    pub fn breach(&self, console: &mut Console) -> Option<Offence> {
        let (breach, rom) = (console.take_breach()?, console.rom());
        let at = |address: u32, place: Option<Place>| {
            let place = place.or_else(|| rom.place_at(address));
            place.map_or_else(|| format!("{address:#010x}"), |place| place.to_string())
        };
        let assumes = |most: u64| format!("but the proof assumes at most {}", Grouped(most));
        let (address, message) = match breach {
            Breach::Loop {
                header,
                trips,
                most,
            } => {
                let bounds = rom.manifest().loop_bounds.iter();
                let place = bounds
                    .filter(|it| it.header == header)
                    .find_map(|it| it.place.clone());
                let (place, trips) = (at(header, place), Grouped(trips));
                (
                    header,
                    format!("the loop at {place} ran {trips} times, {}", assumes(most)),
                )
            }
            Breach::Block {
                address,
                bytes,
                most,
            } => {
                let (place, bytes) = (at(address, None), counted(bytes.into(), "byte"));
                let assumes = assumes(most.into());
                (
                    address,
                    format!("the copy or fill at {place} moved {bytes}, {assumes}"),
                )
            }
            Breach::Routine {
                address,
                cycles,
                most,
            } => {
                let routine = self.proof.routine_at(address)?;
                let is_budget = routine.budget.map(u64::from) == Some(most);
                let limit = if is_budget { "budget" } else { "proven bound" };
                (
                    address,
                    over(&format!("`{}`", routine.name), cycles, limit, most),
                )
            }
        };
        Some(Offence::Limit { address, message })
    }

    fn overrun(&self, console: &Console) -> Option<Offence> {
        let bound = match console.frame() {
            1 => &self.proof.startup,
            _ => &self.proof.frame,
        };
        let cycles = console.frame_stats().cycles;
        let bound = bound.figure().filter(|&bound| cycles > bound)?;
        Some(Offence::Limit {
            address: 0,
            message: over("the frame", cycles, "proven bound", bound),
        })
    }

    fn overdraw(&self, console: &Console) -> Option<Offence> {
        let (frame, bound) = (console.frame_stats(), self.proof.sprites.as_ref()?);
        let (drawn, most) = if frame.sprites > bound.most {
            (counted(frame.sprites.into(), "sprite"), bound.most.into())
        } else if u64::from(frame.fill) > bound.whole_fill() {
            let fill = Grouped(frame.fill.into());
            (format!("a fill of {fill}"), bound.whole_fill())
        } else {
            return None;
        };
        Some(Offence::Limit {
            address: video::SPRITE_COUNT,
            message: format!("the frame has {drawn}, over its bound of {}", Grouped(most)),
        })
    }
}

fn over(what: &str, cycles: u64, limit: &str, most: u64) -> String {
    let (cycles, most) = (Grouped(cycles), Grouped(most));
    format!("{what} took {cycles} cycles, over its {limit} of {most}")
}

impl Offence {
    /// The line that would excuse it.
    pub fn allowance(&self) -> Option<Allowance> {
        match self {
            Self::Limit { .. } => None,
            Self::Lag { .. } => Some(Allowance::Lag),
            Self::Drops { .. } => Some(Allowance::Drops),
        }
    }

    /// Whether both are the same bug.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Limit { address: ours, .. }, Self::Limit { address, .. }) => ours == address,
            _ => self.allowance() == other.allowance(),
        }
    }
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Limit { ref message, .. } => f.write_str(message),
            Self::Lag { cycles } => write!(
                f,
                "a frame lags: it takes {} cycles, and has {}",
                Grouped(cycles),
                Grouped(cycles::PER_FRAME.into())
            ),
            Self::Drops { count } => write!(
                f,
                "the console drops {} not marked as decoration: the frame is over the limit on \
                 sprites or on fill, or they are not valid",
                counted(count.into(), "sprite")
            ),
        }
    }
}

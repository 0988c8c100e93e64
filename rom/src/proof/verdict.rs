//! What the checker found.

use super::{Obstacle, Step};
use crate::{FrameProof, Place, SpriteBound, cycles};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The bounds of a ROM. It displays as the budget table and a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// Whether the author claims that every frame fits.
    pub frame_proof: FrameProof,
    /// The cycles from just after any frame call through the next frame call, exit or fault.
    pub frame: Bound,
    /// The dearest path through a frame.
    pub frame_path: Vec<Step>,
    /// The cycles from power-on through the first frame call. Start-up is not lag, so it has no budget.
    pub startup: Bound,
    /// The bytes of stack in use at once.
    pub stack: Bound,
    /// The bytes of stack that there are.
    pub stack_size: u32,
    /// The calls that are under way when the stack is deepest, outermost first.
    pub deepest_calls: Vec<StackUse>,
    /// Each routine that has a name or a budget, and the entry, in order of address.
    pub routines: Vec<RoutineProof>,
    /// The compiler's bound on a frame's sprites and shapes, which the checker only passes on.
    pub sprites: Option<SpriteBound>,
    /// The loops that the bounds of the frame and the budgets rest on, by header.
    pub loops: Tally,
    /// The copies and fills that they rest on, by `ecall`.
    pub blocks: Tally,
    /// The notes that the code does not bear out.
    pub false_claims: Vec<FalseClaim>,
    /// Each loop that the ROM gives a bound, verified or not, in order of address.
    pub claimed_loops: Vec<ClaimedLoop>,
}

/// The addresses of some loops or blocks, by what their bounds rest on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The code.
    pub verified: BTreeSet<u32>,
    /// The ROM's word.
    pub assumed: BTreeSet<u32>,
}

/// What a note limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limited {
    /// The runs of a loop's header.
    Loop,
    /// The bytes of a copy or fill.
    Block,
}

/// A note that the code contradicts, or does not enforce though the note says that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FalseClaim {
    /// What it limits.
    pub limited: Limited,
    /// The loop's header, or the block's `ecall`.
    pub address: u32,
    /// Its source.
    pub place: Option<Place>,
    /// The most that the note allows.
    pub claimed: u32,
    /// The most that the code allows.
    pub found: Bound,
}

/// What is needed to hold a run to a loop's bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClaimedLoop {
    /// The instruction by which every entry and every trip begins.
    pub header: u32,
    /// The most runs of the header for each entry.
    pub trips: u32,
    /// The instructions outside the loop that can lead to the header.
    pub entries: BTreeSet<u32>,
    /// Whether the header is the first instruction of a routine, so that each call is an entry.
    pub opens_routine: bool,
}

/// A figure that no run can pass, or why there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bound {
    /// No run passes this.
    Proven(u64),
    /// No run passes this, if the bounds that the ROM gives on trust are true.
    Assumed(u64),
    /// The checker could not follow the code.
    NotProven(Arc<Obstacle>),
}

impl Bound {
    /// The figure, if there is one and it rests on no assumed bound.
    pub fn proven(&self) -> Option<u64> {
        self.figure().filter(|_| !self.is_assumed())
    }

    /// Whether it has a figure that rests on an assumed bound.
    pub fn is_assumed(&self) -> bool {
        matches!(self, Self::Assumed(_))
    }

    /// The figure, proven or assumed.
    pub fn figure(&self) -> Option<u64> {
        match self {
            Self::Proven(bound) | Self::Assumed(bound) => Some(*bound),
            Self::NotProven(_) => None,
        }
    }

    /// Why there is no figure.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        match self {
            Self::Proven(_) | Self::Assumed(_) => None,
            Self::NotProven(obstacle) => Some(obstacle),
        }
    }

    fn is_within(&self, limit: u32) -> bool {
        self.figure().is_some_and(|bound| bound <= limit.into())
    }
}

/// The bound of one routine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoutineProof {
    /// Its symbol, or else its address in hexadecimal.
    pub name: String,
    /// Its first instruction.
    pub address: u32,
    /// Where it is declared if it has a budget, and else that instruction's source.
    pub place: Option<Place>,
    /// The cycles from its first instruction through its return, or an exit or a fault.
    pub bound: Bound,
    /// The cycles that the author allows it.
    pub budget: Option<u32>,
    /// Whether it makes frame calls. If so, its bound is for its part of any one frame.
    pub ends_frames: bool,
    /// Its dearest path, if it has a budget.
    pub path: Vec<Step>,
}

/// One routine's part of the deepest stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackUse {
    /// Its name.
    pub routine: String,
    /// The bytes that it holds.
    pub bytes: u64,
}

/// A limit that a ROM claims to keep, and may not. It displays as a headline and the dearest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure<'a> {
    /// What is limited.
    pub subject: Subject<'a>,
    /// The limit, in cycles, bytes or trips.
    pub limit: u32,
    /// What the checker found.
    pub bound: &'a Bound,
    /// The dearest path, if there is a bound in cycles.
    pub path: &'a [Step],
}

/// What a [`Failure`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject<'a> {
    /// A routine that has a budget.
    Routine(&'a RoutineProof),
    /// A loop or a block.
    Claim(&'a FalseClaim),
    /// Every frame.
    Frame,
    /// The stack, with the calls that make it deepest.
    Stack(&'a [StackUse]),
}

impl Proof {
    /// What a proof covers and what it assumes.
    pub const SCOPE: &str = "\
        Bounds cover every input, state and path, those that end in a fault included.\n\
        They assume that no stray store changes a register that a routine has saved or\n\
        spilled on the stack. Start-up has no budget.";

    /// Every claim of the ROM's that does not hold: notes, budgets, the frame, then the stack. A ROM
    /// that waives the frame proof claims only its budgets, and a stack no deeper than there is
    /// room for if that can be worked out.
    pub fn failures(&self) -> Vec<Failure<'_>> {
        let required = self.frame_proof == FrameProof::Required;
        let routines = self.routines.iter().filter_map(|routine| {
            Some(Failure {
                subject: Subject::Routine(routine),
                limit: routine.budget?,
                bound: &routine.bound,
                path: &routine.path,
            })
        });
        let frame = Failure {
            subject: Subject::Frame,
            limit: cycles::PER_FRAME,
            bound: &self.frame,
            path: &self.frame_path,
        };
        let stack = Failure {
            subject: Subject::Stack(&self.deepest_calls),
            limit: self.stack_size,
            bound: &self.stack,
            path: &[],
        };
        let notes = self.false_claims.iter().map(|claim| Failure {
            subject: Subject::Claim(claim),
            limit: claim.claimed,
            bound: &claim.found,
            path: &[],
        });
        notes
            .chain(routines)
            .chain(required.then_some(frame))
            .chain((required || self.stack.proven().is_some()).then_some(stack))
            .filter(|claim| !claim.bound.is_within(claim.limit))
            .collect()
    }

    /// Whether the ROM claims that every frame fits, and all its claims hold with nothing assumed.
    pub fn is_proven(&self) -> bool {
        self.frame_proof == FrameProof::Required && self.failures().is_empty() && !self.assumes()
    }

    /// Whether the bound of the frame or of a budget rests on a loop or a block that is not verified.
    pub fn assumes(&self) -> bool {
        !self.loops.assumed.is_empty() || !self.blocks.assumed.is_empty()
    }

    /// The routine that starts at an address.
    pub fn routine_at(&self, address: u32) -> Option<&RoutineProof> {
        let index = self
            .routines
            .binary_search_by_key(&address, |routine| routine.address);
        Some(&self.routines[index.ok()?])
    }
}

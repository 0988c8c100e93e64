//! The terms of a fight: what each side can throw, and what stops it.

use vblank_kit::prelude::*;

/// A blow of the hero's.
#[derive(Data, Clone, Copy, PartialEq)]
pub enum Stroke {
    /// A punch or a kick, from standing.
    Standing,
    Sweep,
    FlyingKick,
}

/// A blow of an enemy's.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Line {
    /// It comes down on one who ducks, too. A standing guard stops it.
    #[default]
    High,
    /// A crouching guard stops it, and a jump clears it.
    Low,
    /// Nothing stops it.
    Heavy,
}

/// How an enemy's blow ended.
#[derive(Data, Clone, Copy, PartialEq)]
pub enum Outcome {
    Missed,
    Landed,
    Blocked,
    Parried,
}

/// What an enemy is covering.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Guard {
    #[default]
    Open,
    High,
    Low,
    Full,
}

#[cart]
impl Outcome {
    pub fn was_stopped(self) -> bool {
        matches!(self, Outcome::Blocked | Outcome::Parried)
    }
}

#[cart]
impl Guard {
    /// A sweep goes under a high guard, and a flying kick over a low one.
    pub fn stops(self, stroke: Stroke) -> bool {
        match self {
            Guard::Open => false,
            Guard::High => stroke != Stroke::Sweep,
            Guard::Low => stroke != Stroke::FlyingKick,
            Guard::Full => true,
        }
    }
}

//! The stage's design: its acts, their waves, and the bosses between them. `waves` plays it.

use crate::art::lettering::ACTS;
use crate::caster::Pattern;
use crate::fighter::Kind::{self, Fire, Ice, Lightning, Plain, Wind};
use crate::fighter::Post;
use crate::lasers::Geysers::{self, Fence, Hunting, March};
use vblank_kit::prelude::*;

/// What can be practised by itself.
#[derive(Data, Clone, Copy)]
pub enum Part {
    Act(Act),
    Duel(Pattern),
}

pub const ROUTE: [Part; 10] = [
    act(0, 30, GATES),
    act(1, 24, MIXED_COMPANY),
    Part::Duel(Pattern::Triangles),
    Part::Duel(Pattern::Pyramids),
    act(2, 0, LOVERS_LANE),
    act(3, 30, FURNACE),
    act(4, 24, ALL_HELL),
    Part::Duel(Pattern::Spears),
    Part::Duel(Pattern::Spiral),
    Part::Duel(Pattern::Rings),
];

pub const ACT_NAMES: [&str; 5] = [
    "The Gates",
    "Mixed Company",
    "Lovers' Lane",
    "The Furnace",
    "All Hell",
];

/// In the order of [`ROUTE`].
pub const PART_NAMES: [&str; 10] = [
    ACT_NAMES[0],
    ACT_NAMES[1],
    Pattern::NAMES[0],
    Pattern::NAMES[1],
    ACT_NAMES[2],
    ACT_NAMES[3],
    ACT_NAMES[4],
    Pattern::NAMES[2],
    Pattern::NAMES[3],
    Pattern::NAMES[4],
];

/// Introductions: each sinsack comes by himself.
const GATES: &[Wave] = &[
    solo(at(Plain, MIDDLE)),
    pair(Plain, Plain),
    solo(at(Ice, MIDDLE)),
    solo(at(Lightning, RIGHT)),
    solo(at(Fire, MIDDLE)),
    solo(at(Wind, LEFT)),
    duo(pacing(Plain, LEFT, 40), pacing(Plain, RIGHT, -40)).encore(),
    solo(pacing(Lightning, MIDDLE, 70)).with(VEE).encore(),
];

/// Combinations: one takes her room away, and the other makes her move.
const MIXED_COMPANY: &[Wave] = &[
    duo(at(Ice, MIDDLE), pacing(Plain, LEFT, -30)),
    pair(Plain, Wind),
    duo(at(Fire, MIDDLE), low(Plain, RIGHT_WALL)),
    pair(Lightning, Wind).with(COLUMNS).encore(),
    pair(Ice, Ice).with(VEE).encore(),
    pair(Ice, Lightning).dangerous(),
];

/// A rest: wisps in formation, to fill the meter from.
const LOVERS_LANE: &[Wave] = &[
    EMPTY.with(VEE),
    EMPTY.with(SLANT),
    EMPTY.with(HEART),
    solo(pacing(Plain, MIDDLE, 60)).with(COLUMNS),
];

/// Geysers come by themselves, and then under the sinsacks.
const FURNACE: &[Wave] = &[
    EMPTY.over(March),
    solo(at(Plain, MIDDLE)).over(Hunting),
    solo(at(Ice, MIDDLE)).over(Fence),
    pair(Fire, Fire),
    solo(pacing(Wind, MIDDLE, -50)).over(March),
    pair(Lightning, Lightning).over(Fence).encore(),
    pair(Fire, Ice).with(SLANT).encore(),
];

/// The peak.
const ALL_HELL: &[Wave] = &[
    duo(low(Lightning, LEFT_WALL), low(Lightning, RIGHT_WALL)).with(VEE),
    pair(Wind, Ice).over(Hunting),
    duo(at(Fire, MIDDLE), low(Wind, LEFT_WALL)).dangerous(),
    pair(Plain, Fire).with(COLUMNS).over(March).encore(),
    duo(at(Ice, MIDDLE), pacing(Lightning, RIGHT, 30))
        .over(Fence)
        .encore(),
    duo(pacing(Wind, LEFT, 36), pacing(Wind, RIGHT, -36))
        .over(Hunting)
        .dangerous(),
];

const LEFT_WALL: i32 = 30;
const LEFT: i32 = 60;
const MIDDLE: i32 = 108;
const RIGHT: i32 = 156;
const RIGHT_WALL: i32 = 186;

// Flocks of wisps, as they lie above the field.
#[rustfmt::skip]
const VEE: &[Vec2] = &[
    xy(108, 0), xy(84, -14), xy(132, -14), xy(60, -28), xy(156, -28), xy(36, -42), xy(180, -42),
];
#[rustfmt::skip]
const SLANT: &[Vec2] = &[
    xy(30, 0), xy(56, -10), xy(82, -20), xy(108, -30), xy(134, -40), xy(160, -50), xy(186, -60),
];
#[rustfmt::skip]
const COLUMNS: &[Vec2] = &[
    xy(24, 0), xy(192, 0), xy(24, -26), xy(192, -26), xy(24, -52), xy(192, -52),
];
#[rustfmt::skip]
const HEART: &[Vec2] = &[
    xy(108, 0), xy(86, -20), xy(130, -20), xy(66, -42), xy(150, -42),
    xy(66, -68), xy(150, -68), xy(88, -78), xy(128, -78), xy(108, -60),
];

#[derive(Data, Clone, Copy)]
pub struct Act {
    pub title: Image,
    /// Its encores come only within this many frames of its start.
    pub par: u32,
    pub waves: &'static [Wave],
}

#[derive(Data, Clone, Copy)]
pub struct Wave {
    pub posts: [Option<Post>; 2],
    pub flock: &'static [Vec2],
    pub geysers: Geysers,
    /// No wisps come.
    pub is_dangerous: bool,
    /// It is only for a player who is ahead of the act's par.
    pub is_encore: bool,
}

impl Wave {
    const fn with(self, flock: &'static [Vec2]) -> Wave {
        Wave { flock, ..self }
    }

    const fn over(self, geysers: Geysers) -> Wave {
        Wave { geysers, ..self }
    }

    const fn dangerous(mut self) -> Wave {
        self.is_dangerous = true;
        self
    }

    const fn encore(mut self) -> Wave {
        self.is_encore = true;
        self
    }
}

const EMPTY: Wave = Wave {
    posts: [None, None],
    flock: &[],
    geysers: Geysers::None,
    is_dangerous: false,
    is_encore: false,
};

const fn act(number: usize, par_seconds: u32, waves: &'static [Wave]) -> Part {
    Part::Act(Act {
        title: ACTS.numbered(number),
        par: par_seconds * 60,
        waves,
    })
}

const fn solo(post: Post) -> Wave {
    Wave {
        posts: [Some(post), None],
        ..EMPTY
    }
}

const fn duo(first: Post, second: Post) -> Wave {
    Wave {
        posts: [Some(first), Some(second)],
        ..EMPTY
    }
}

const fn pair(left: Kind, right: Kind) -> Wave {
    duo(at(left, LEFT), at(right, RIGHT))
}

const fn at(kind: Kind, x: i32) -> Post {
    pacing(kind, x, 0)
}

const fn pacing(kind: Kind, x: i32, sway: i32) -> Post {
    let pos = xy(x, 48);
    Post { kind, pos, sway }
}

/// Far enough down to fire across the field.
const fn low(kind: Kind, x: i32) -> Post {
    Post {
        pos: xy(x, 80),
        ..at(kind, x)
    }
}

//! What sparks, dust and chips look like, and how they fly.

use crate::art::effects::SPECKS;
use vblank_kit::prelude::*;

pub const SPARK: Animation = SPECKS.tag("spark");
pub const DUST: Animation = SPECKS.tag("dust");
pub const CHIP: Animation = SPECKS.tag("chip");
pub const RING: Animation = SPECKS.tag("ring");
pub const STAR: Animation = SPECKS.tag("star");

pub const ONE: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, Fx::ZERO),
    life: (10, 10),
    ..Burst::SPARKS
};
pub const PUFF: Burst = Burst {
    count: 4,
    speed: (fx(0.3), fx(1.0)),
    stray: Angle::degrees(90.0),
    ..Burst::SPARKS
};
pub const DEBRIS: Burst = Burst {
    speed: (fx(1.5), fx(3.5)),
    life: (24, 36),
    stray: Angle::degrees(60.0),
    gravity: fx(0.2),
    drag: fx(0.02),
    ..Burst::SPARKS
};

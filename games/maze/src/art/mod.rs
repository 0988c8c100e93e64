//! The game's colours, and all of its pictures.

mod actors;
mod food;
mod theatre;
mod walls;

use vblank_kit::prelude::*;

pub use actors::{BLUE_GHOST, BURST, COLLAPSE, EYES, GHOSTS, MUNCHER, POINTER};
pub use food::{DOT, DOT_MAP, FRUITS, PELLET};
pub use theatre::{BIG_GHOSTS, BIG_MUNCHER, GARDEN, PEEL, POST, STAR};
pub use walls::{ARENA, LOGO, MARQUEE, PANEL, SIGNBOARD, WALLS};

pub const HEDGE: Ramp = Ramp::new(&[0x04200f, 0x0a3a1c, 0x15803a, 0x2cc24e, 0x8af078]);
pub const GOLD: Ramp = Ramp::new(&[0x6a3410, 0xd08a10, 0xffc818, 0xffe838, 0xfffab0]);
pub const RED: Ramp = Ramp::new(&[0x500c28, 0xb01830, 0xf02830, 0xff5048, 0xffa888]);
pub const PINK: Ramp = Ramp::new(&[0x582060, 0xc058b0, 0xf888d8, 0xffa8e8, 0xffe0f8]);
pub const CYAN: Ramp = Ramp::new(&[0x0c3860, 0x1090c0, 0x20d0e8, 0x58ecf8, 0xc8ffff]);
pub const ORANGE: Ramp = Ramp::new(&[0x602410, 0xc85810, 0xf88820, 0xffa840, 0xffd898]);
const BLUE: Ramp = Ramp::new(&[0x0c0c48, 0x1820a8, 0x2434e0, 0x3850f8, 0x7890ff]);
const PALE: Ramp = Ramp::new(&[0x505878, 0xb8c0e0, 0xe8ecff, 0xf8f8ff, 0xffffff]);
pub const SLATE: Ramp = Ramp::new(&[0x0c1020, 0x182038, 0x303c60, 0x586890, 0x98a8c8]);
const CREAM: Ramp = Ramp::new(&[0x705040, 0xb08868, 0xf0c8a0, 0xfff0d8]);

/// Blinky's, Pinky's, Inky's and Clyde's.
const GHOST_RAMPS: [Ramp; 4] = [RED, PINK, CYAN, ORANGE];
pub const GHOST_COLORS: [Color; 4] = [
    GHOST_RAMPS[0].at(3),
    GHOST_RAMPS[1].at(3),
    GHOST_RAMPS[2].at(3),
    GHOST_RAMPS[3].at(3),
];

pub const PALETTE: Palette = Palette::new(&[
    HEDGE, GOLD, RED, PINK, CYAN, ORANGE, BLUE, PALE, SLATE, CREAM,
]);

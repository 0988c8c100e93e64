//! The palette. The ground is dark, hearts are dusty, and only bullets have white cores.

use vblank_kit::prelude::*;

pub const INK: Color = rgb(0x140a1e);

/// Five shades of rock, then three of the fire in its cracks.
pub const HELL: Ramp = Ramp::new(&[
    0x10050c, 0x1c0913, 0x280e1a, 0x361321, 0x481a29, 0x54121c, 0x741a1e, 0x942c20,
]);
/// What [`HELL`] fades to before the boss.
pub const VOID: Ramp = Ramp::new(&[
    0x040518, 0x090b26, 0x0f1334, 0x151b44, 0x1e2658, 0x16225e, 0x1c3280, 0x28489c,
]);

pub const SKIN: Ramp = Ramp::new(&[0x5a2438, 0xd88878, 0xf8c4a4, 0xffe0c4, 0xfff4e4]);
pub const BRAWN: Ramp = Ramp::new(&[0x3c1424, 0xa85848, 0xdc8c64, 0xf4b884, 0xffe0b4]);
pub const LINEN: Ramp = Ramp::new(&[0x2c2040, 0xa8a0c0, 0xe0dce8, 0xf8f4f4, 0xffffff]);
pub const HAIR: Ramp = Ramp::new(&[0x201040, 0x4c2c90, 0x7448c0, 0xa078e4, 0xd4b8ff]);
pub const DRESS: Ramp = Ramp::new(&[0x300c38, 0x7c2480, 0xb03ca8, 0xdc6cc8, 0xffd0f0]);
pub const PETAL: Ramp = Ramp::new(&[0x5c1c50, 0xc870a8, 0xf0a8d0, 0xffd4e8, 0xffffff]);
pub const VINE: Ramp = Ramp::new(&[0x0c3820, 0x208838, 0x48c848, 0x98f060, 0xe0ffb0]);
pub const ROSE: Ramp = Ramp::new(&[0x580c34, 0xc82060, 0xff4c90, 0xff94c0, 0xffe4f0]);
pub const GOLD: Ramp = Ramp::new(&[0x4c2418, 0xb87020, 0xf0b030, 0xffdc68, 0xfff8c8]);
pub const RAVEN: Ramp = Ramp::new(&[0x08060e, 0x242038, 0x3c3858, 0x646088, 0xa09cc0]);
pub const JADE: Ramp = Ramp::new(&[0x082830, 0x147068, 0x28a890, 0x64d8b0, 0xc8ffe0]);
pub const VELVET: Ramp = Ramp::new(&[0x1c0a24, 0x30103c, 0x421650, 0x5c2068, 0x843488]);
// Shots are half transparent, so they start far brighter than they end.
pub const SAP: Ramp = Ramp::new(&[0x008030, 0x10d040, 0x40ff50, 0x90ff70, 0xe0ffb0]);
pub const BLUSH: Ramp = Ramp::new(&[0xff20a0, 0xff30b0, 0xff58d0, 0xff98f0, 0xffe0ff]);
/// The falling hearts.
pub const DUSTY: Ramp = Ramp::new(&[0x4c1c34, 0x84304c, 0xac4864, 0xc47488]);

pub const RED: Ramp = Ramp::new(&[0x400c20, 0xb02830, 0xec4c3c, 0xff8860, 0xffd0a0]);
pub const BLUE: Ramp = Ramp::new(&[0x141c54, 0x3060c8, 0x58a0f4, 0x98d4ff, 0xe8fcff]);
pub const GREEN: Ramp = Ramp::new(&[0x0c3028, 0x288850, 0x50c470, 0x94ec98, 0xe0ffd8]);
pub const YELLOW: Ramp = Ramp::new(&[0x483010, 0xc89820, 0xf8d838, 0xfff080, 0xffffe0]);

pub const GLOW_CYAN: Ramp = Ramp::new(&[0x04303c, 0x10b8c8, 0x40ecec, 0xb0fff8, 0xffffff]);
pub const GLOW_VIOLET: Ramp = Ramp::new(&[0x1c0c58, 0x7858ff, 0xa890ff, 0xdcd0ff, 0xffffff]);
pub const GLOW_FIRE: Ramp = Ramp::new(&[0x501004, 0xff7c10, 0xffb428, 0xffec88, 0xffffff]);
pub const GLOW_ICE: Ramp = Ramp::new(&[0x081c58, 0x3888ff, 0x78c4ff, 0xc8ecff, 0xffffff]);
pub const GLOW_WIND: Ramp = Ramp::new(&[0x043020, 0x10d078, 0x58ffa8, 0xc0ffdc, 0xffffff]);
pub const GLOW_GOLD: Ramp = Ramp::new(&[0x402c00, 0xf0c800, 0xfff030, 0xffffa8, 0xffffff]);
pub const GLOW_RED: Ramp = Ramp::new(&[0x480410, 0xff3040, 0xff7470, 0xffc4b8, 0xffffff]);

pub const PALETTE: Palette = Palette::new(&[HELL, VOID]);

//! The colours of everything that moves. Each place adds its own, in `examples/paint`.
#![allow(missing_docs, reason = "a colour's name says it all")]

use vblank_kit::prelude::*;

pub const INK: Color = rgb(0x140f22);

pub const SKIN: Ramp = Ramp::new(&[0x4a2028, 0xb8683f, 0xe09c64, 0xf6c48c, 0xffe6bc]);
pub const LINEN: Ramp = Ramp::new(&[0x2e2848, 0xa09cc0, 0xdedce8, 0xf8f4f0, 0xffffff]);
pub const RAVEN: Ramp = Ramp::new(&[0x07060e, 0x1c1a2e, 0x302e48, 0x504e70, 0x8886ac]);
pub const AZURE: Ramp = Ramp::new(&[0x101848, 0x1c4cb0, 0x2c84e4, 0x64bcfc, 0xc4f0ff]);
pub const RED: Ramp = Ramp::new(&[0x380c20, 0x921c2c, 0xd43430, 0xf86c48, 0xffb490]);
pub const GOLD: Ramp = Ramp::new(&[0x4c2418, 0xb87020, 0xf0b030, 0xffdc68, 0xfff8c8]);
pub const PLUM: Ramp = Ramp::new(&[0x1c0c34, 0x48207c, 0x7038ac, 0xa068d8, 0xdcb4fc]);
pub const STEEL: Ramp = Ramp::new(&[0x1a1c2c, 0x565e74, 0x8690a2, 0xb8c2cc, 0xeef6fa]);
pub const WOOD: Ramp = Ramp::new(&[0x2e1618, 0x70402a, 0xa46838, 0xcc9450, 0xecc47c]);
pub const STONE: Ramp = Ramp::new(&[0x1e1a28, 0x4a4452, 0x726a72, 0x9c9290, 0xc8beb0]);
pub const JADE: Ramp = Ramp::new(&[0x0a2c2c, 0x1c6c4c, 0x38a058, 0x7cd068, 0xd0f49c]);
pub const BLOSSOM: Ramp = Ramp::new(&[0x7c3868, 0xc8689c, 0xf09cbc, 0xffc8d8, 0xfff0f0]);
pub const FIRE: Ramp = Ramp::new(&[0x8c1818, 0xe03c14, 0xff8418, 0xffc838, 0xfff8b0]);
/// Added to what lies behind a lamp.
pub const LAMPLIGHT: Ramp = Ramp::new(&[0x120902, 0x241404, 0x3c2408]);

pub const PALETTE: Palette = Palette::new(&[]);

//! The palette. The land is pastel and dims in a fight. Only what moves has pure hues: green for
//! the wand, yellow for lasers, and a red rim for whatever hurts.

use vblank_kit::prelude::*;

pub const INK: Color = rgb(0x1c0c30);

pub const RED: Ramp = Ramp::new(&[0x4c0828, 0xb01438, 0xf03050, 0xff8488, 0xfff4f4]);
pub const GOLD: Ramp = Ramp::new(&[0x54201c, 0xc86018, 0xff9c28, 0xffcc68, 0xfff8ec]);
pub const YELLOW: Ramp = Ramp::new(&[0x583014, 0xe0a818, 0xffe030, 0xfff488, 0xfffff0]);
pub const GREEN: Ramp = Ramp::new(&[0x0c3838, 0x18985c, 0x40d860, 0xa0f890, 0xf4fff0]);
pub const BLUE: Ramp = Ramp::new(&[0x141c60, 0x2468d8, 0x38acff, 0x90e0ff, 0xf0fcff]);
pub const VIOLET: Ramp = Ramp::new(&[0x300c58, 0x7828c8, 0xb050f8, 0xdca0ff, 0xfcf4ff]);

pub const HUE_COUNT: u32 = 6;
pub const HUE_SHADES: u32 = 5;
pub const HUES: [Ramp; HUE_COUNT as usize] = [RED, GOLD, YELLOW, GREEN, BLUE, VIOLET];
/// The hues in a row, so that a palette offset turns red art into any of them.
pub const RAINBOW: Ramp = RED
    .then(GOLD)
    .then(YELLOW)
    .then(GREEN)
    .then(BLUE)
    .then(VIOLET);

pub const COAT: Ramp = Ramp::new(&[0x34184c, 0xb49cdc, 0xece0f8, 0xfffaff, 0xffffff]);
pub const PINK: Ramp = Ramp::new(&[0x500c40, 0xd03888, 0xff6cb0, 0xffa8d0, 0xffe8f4]);
pub const SKIN: Ramp = Ramp::new(&[0x58203c, 0xe89480, 0xffcca4, 0xffe8c8, 0xfff8e8]);
pub const BONE: Ramp = Ramp::new(&[0x40202c, 0xb89878, 0xe8d8a8, 0xfcf4d0, 0xfffff4]);
pub const IRON: Ramp = Ramp::new(&[0x141028, 0x444468, 0x70789c, 0xa8b4d0, 0xe8f0ff]);
/// The ruined head's coat, which is dull so that what sprouts from it shows.
pub const ASH: Ramp = Ramp::new(&[0x18142c, 0x54506c, 0x7c7894, 0x9c98b0, 0xb8b4c8]);
pub const PLUM: Ramp = Ramp::new(&[0x200c38, 0x34185c, 0x50288c, 0x7850b8, 0xb098e0]);
/// What the Pixie Circle adds to whatever is behind it.
pub const CIRCLE_LIGHT: Color = rgb(0x603810);

// The ramps below darken in a fight, so nothing that must be seen may share their colours.

pub const TURF: Ramp = Ramp::new(&[0x1c4c78, 0x2c98b4, 0x4cd0d4, 0x98f4e4, 0xe0fff4]);
pub const SOIL: Ramp = Ramp::new(&[0x542c6c, 0x9c5898, 0xbc74a8, 0xd894b8, 0xf4c0d0]);
pub const PEARL: Ramp = Ramp::new(&[0x3c2c6c, 0x6858a0, 0x8878bc, 0xa898d4, 0xd0c4ec]);
pub const MOSS: Ramp = Ramp::new(&[0x14382c, 0x28683c, 0x449444, 0x78bc54, 0xb8e078]);
pub const LOAM: Ramp = Ramp::new(&[0x301c24, 0x583830, 0x78503c, 0x98704c, 0xbc9868]);
pub const AMETHYST: Ramp = Ramp::new(&[0x180838, 0x38146c, 0x5c209c, 0x9038c8, 0xe070f0]);
pub const EARTH: Ramp = TURF
    .then(SOIL)
    .then(PEARL)
    .then(MOSS)
    .then(LOAM)
    .then(AMETHYST);

pub const SKY: Ramp = Ramp::between(0x5c68dc, 0xa488ec, 8)
    .then(Ramp::between(0xb08cea, 0xf4a4d8, 7))
    .then(Ramp::between(0xf8acd4, 0xffdcc4, 7));
pub const NIGHT_SKY: Ramp = Ramp::between(0x080420, 0x160c38, 8)
    .then(Ramp::between(0x1a0e40, 0x30124c, 7))
    .then(Ramp::between(0x34144e, 0x501c54, 7));

pub const CLOUD: Ramp = Ramp::new(&[0xc4a0ec, 0xe0b8ec, 0xf8d4f0, 0xffe8f4]);
pub const PEAK: Ramp = Ramp::new(&[0xa888e0, 0xb090e4, 0xc4a0e8, 0xdcb8f0, 0xf4dcf8]);
pub const ARCH: Ramp = Ramp::new(&[0xf898c0, 0xfcbcb0, 0xf8e4b4, 0xb4e8c8, 0x9cc8f4, 0xb49cf4]);
pub const FAR_HILL: Ramp = Ramp::new(&[0x9c94dc, 0xa4a4e4, 0xacb8ec, 0xc0d4f4]);
pub const NEAR_HILL: Ramp = Ramp::new(&[0x7480cc, 0x7c98d4, 0x84b0dc, 0xa0d4e8]);
pub const BLOSSOM: Ramp = Ramp::new(&[0xb080d0, 0xc890d8, 0xe0a4dc, 0xf0bce4]);
pub const DISTANCE: Ramp = CLOUD
    .then(PEAK)
    .then(ARCH)
    .then(FAR_HILL)
    .then(NEAR_HILL)
    .then(BLOSSOM);

pub const BARK: Ramp = Ramp::new(&[0x6c4c98, 0xa884b8, 0xd0b0d0, 0xecd4e0, 0xfcf0f4]);
pub const CANDY: Ramp = Ramp::new(&[0x944898, 0xd870b8, 0xf494c8, 0xffbcdc, 0xffe4f0]);
pub const MINT: Ramp = Ramp::new(&[0x406ca4, 0x54a8c4, 0x74d0d0, 0xa8ecdc, 0xe0fcf0]);
pub const LEMON: Ramp = Ramp::new(&[0xa46888, 0xe8a888, 0xf8d094, 0xfcecb0, 0xfffce0]);
pub const FIR: Ramp = Ramp::new(&[0x1c4040, 0x2c6450, 0x3c8858, 0x60ac64, 0x98d07c]);
pub const TIMBER: Ramp = Ramp::new(&[0x382430, 0x5c4038, 0x7c5844, 0x9c7454, 0xb89468]);
pub const GROVE: Ramp = BARK
    .then(CANDY)
    .then(MINT)
    .then(LEMON)
    .then(FIR)
    .then(TIMBER);

pub const PALETTE: Palette = Palette::new(&[
    RAINBOW, RED, GREEN, YELLOW, BLUE, VIOLET, SKY, NIGHT_SKY, DISTANCE, GROVE, EARTH,
]);

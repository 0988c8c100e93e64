//! The palette at run time: the backdrop, fades, and changes to ramps.

use vblank_rom::video::{self, fade};

use super::{Color, Ramp};
use crate::hardware::{address_of, read, transmute, write};
use crate::math::{Fx, Vec2, xy};
use crate::{Data, cart};

/// What a [`Ramp`] points to in the ROM.
#[derive(Data)]
struct RampRecord {
    /// Each `0xRRGGBB`, as it was before any change to the palette.
    colors: &'static [u32],
    first_entry: u8,
}

#[cart]
#[inline(always)]
fn record(ramp: Ramp) -> &'static RampRecord {
    transmute(ramp)
}

#[cart]
#[inline(always)]
pub(super) fn entry(color: Color) -> u8 {
    transmute(color)
}

#[cart]
#[inline(always)]
pub(super) fn first_entry(ramp: Ramp) -> u8 {
    record(ramp).first_entry
}

#[cart]
#[inline(always)]
fn palette_address(index: u8) -> u32 {
    video::PALETTE + index as u32 * 4
}

/// Lets cart code pick from a ramp that is in the game's palette.
#[cart]
pub trait Shades {
    /// Shade number `step`, from 0 for the darkest. Past the end is the lightest.
    fn shade(self, step: usize) -> Color;
}

#[cart]
impl Shades for Ramp {
    #[inline(always)]
    fn shade(self, step: usize) -> Color {
        transmute(first_entry(self) + step.min(record(self).colors.len() - 1) as u8)
    }
}

/// The screen's width and height.
#[cart]
pub fn screen_size() -> Vec2 {
    let width = read::<u16>(video::SCREEN_WIDTH);
    xy(width as i32, read::<u16>(video::SCREEN_HEIGHT) as i32)
}

/// Sets the colour behind everything, which starts black.
#[cart]
pub fn set_backdrop(color: Color) {
    write(video::BACKDROP, entry(color));
    write(video::BACKDROP_LINES, 0u32);
}

/// Gives the backdrop a colour for each line of the screen, as for a sky.
#[cart]
#[track_caller]
pub fn set_backdrop_lines(lines: &'static [Color]) {
    assert!(
        lines.len() >= read::<u16>(video::SCREEN_HEIGHT) as usize,
        "the backdrop needs a colour for every line of the screen"
    );
    write(video::BACKDROP_LINES, address_of(&lines[0]));
}

/// `amount`, from 0 to 1, in 255ths.
#[cart]
#[inline(always)]
fn in_255ths(amount: Fx) -> u32 {
    (amount.clamp(0, 1) * 255).round() as u32
}

/// Fades the whole screen toward a colour, by `amount` from 0 to 1, until it is called again.
#[cart]
pub fn fade_to(color: Color, amount: Fx) {
    let target = read::<u32>(palette_address(entry(color)));
    write(video::FADES + fade::TARGET, target);
    write(video::FADES + fade::LAST, u8::MAX);
    write(video::FADES + fade::AMOUNT, in_255ths(amount) as u8);
}

/// Makes everything that is drawn in `color` show as `0xRRGGBB`.
#[cart]
pub fn set_color(color: Color, hex: u32) {
    write(palette_address(entry(color)), hex);
}

/// The `0xRRGGBB` that the palette now holds for a colour, or `None` for [`Color::CLEAR`]. Cart code
/// compares colours by this, since one colour can have several entries.
#[cart]
#[inline]
pub fn hex_of(color: Color) -> Option<u32> {
    let hex = read::<u32>(palette_address(entry(color))) & 0xff_ffff;
    (entry(color) != 0).then_some(hex)
}

/// Rewrites each of a ramp's entries as `shade(step, original)`.
#[cart]
fn repaint(ramp: Ramp, shade: impl Fn(usize, u32) -> u32) {
    let colors = record(ramp).colors;
    for (step, &original) in colors.iter().enumerate().take(Ramp::LONGEST) {
        let address = palette_address(first_entry(ramp) + step as u8);
        write(address, shade(step, original));
    }
}

#[cart]
fn mix_words(from: u32, to: u32, amount: u32) -> u32 {
    let mut mixed = 0;
    for shift in [0u32, 8, 16] {
        let sum = (from >> shift & 0xff) * (255 - amount) + (to >> shift & 0xff) * amount;
        mixed |= ((sum + 127) / 255) << shift;
    }
    mixed
}

/// Shows a ramp `amount` (0 to 1) of the way to another, shade for shade.
#[cart]
pub fn blend_ramp(ramp: Ramp, toward: Ramp, amount: Fx) {
    let (targets, amount) = (record(toward).colors, in_255ths(amount));
    repaint(ramp, |step, original| {
        mix_words(original, targets[step.min(targets.len() - 1)], amount)
    });
}

/// Shows a ramp `amount` (0 to 1) of the way to `0xRRGGBB`.
#[cart]
pub fn tint_ramp(ramp: Ramp, hex: u32, amount: Fx) {
    let amount = in_255ths(amount);
    repaint(ramp, |_, original| mix_words(original, hex, amount));
}

/// Shows each shade of a ramp as the one `steps` further on, going round: water, lava, rainbows.
#[cart]
pub fn cycle_ramp(ramp: Ramp, steps: u32) {
    let colors = record(ramp).colors;
    let start = steps as usize % colors.len();
    repaint(ramp, |step, _| colors[(start + step) % colors.len()]);
}

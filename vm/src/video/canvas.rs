//! Where pixels go.
//!
//! Until something blends, the picture is composed as palette indices, 16 to a vector. At the first
//! blend it turns to colours for good. Everything is drawn in spans of a fixed width, written as
//! plain loops over arrays that the compiler turns into vector instructions on any target. A span
//! is clipped by making pixels transparent, and the canvas has margins for it to hang over.

use super::scene::Palette;
use super::style::Ink;
use std::array;
use std::ops::Range;
use vblank_rom::Screen;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH, style as bits};

/// The widest span.
pub(super) const SPAN: usize = 16;
/// From one line of the canvas to the next.
pub(super) const PITCH: usize = MAX_WIDTH as usize + SPAN;
const SIZE: usize = SPAN + PITCH * MAX_HEIGHT as usize;

/// The index of a pixel on the screen, or less than a span to the left of it.
#[inline(always)]
pub(super) fn place(x: i32, y: i32) -> usize {
    (SPAN as i32 + y * PITCH as i32 + x) as usize
}

/// Which pixels of a span are kept.
#[derive(Clone, Copy)]
pub(super) struct Mask<const N: usize>(pub [u8; N]);

impl<const N: usize> Mask<N> {
    /// Keeps these lanes. The range may reach past either end.
    #[inline(always)]
    pub fn new(lanes: Range<i32>) -> Self {
        let [start, end] = [lanes.start, lanes.end].map(|lane| lane.clamp(0, N as i32) as i8);
        let kept = |lane: i8| (start <= lane) & (lane < end);
        Self(array::from_fn(|lane| all_ones_if(kept(lane as i8))))
    }

    #[inline(always)]
    pub fn apply(self, pixels: [u8; N]) -> [u8; N] {
        array::from_fn(|lane| pixels[lane] & self.0[lane])
    }
}

#[inline(always)]
fn all_ones_if(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

/// Something that spans can be drawn on.
pub(super) trait Target {
    /// Draws the pixels that are not zero, from the [`place`] `at`.
    fn put<const N: usize>(&mut self, at: usize, pixels: [u8; N], ink: Ink);
}

/// Working memory for drawing. It holds nothing from one picture to the next, so a clone is empty.
#[derive(Default)]
pub(super) struct Canvas {
    screen: Screen,
    palette: Vec<u32>,
    indices: Vec<u8>,
    colours: Vec<u32>,
    in_colour: bool,
}

impl Clone for Canvas {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Canvas {
    pub fn begin(&mut self, screen: Screen, palette: Palette, backdrop: impl Fn(u32) -> u8) {
        self.screen = screen;
        self.palette.clear();
        self.palette.extend(palette);
        self.in_colour = false;
        self.indices.resize(SIZE, 0);
        for line in 0..screen.height() {
            self.indices[place(0, line as i32)..][..screen.width() as usize].fill(backdrop(line));
        }
    }

    pub fn is_indexed(&self) -> bool {
        !self.in_colour
    }

    pub fn indexed(&mut self) -> Indexed<'_> {
        Indexed(&mut self.indices)
    }

    pub fn blended(&mut self, blend: u32) -> Blended<'_> {
        let palette = whole(&self.palette);
        if !self.in_colour {
            self.in_colour = true;
            self.colours.resize(SIZE, 0);
            let used = place(0, self.screen.height() as i32);
            look_up(&self.indices[..used], palette, &mut self.colours);
        }
        Blended {
            colours: &mut self.colours,
            palette,
            blend,
        }
    }

    pub fn finish(&self, picture: &mut [u32]) {
        let width = self.screen.width() as usize;
        for (y, line) in (0..).zip(picture.chunks_exact_mut(width)) {
            let span = place(0, y)..place(0, y) + width;
            if self.in_colour {
                line.copy_from_slice(&self.colours[span]);
            } else {
                look_up(&self.indices[span], whole(&self.palette), line);
            }
        }
    }
}

fn whole(palette: &[u32]) -> &Palette {
    palette.try_into().expect("`begin` has set the palette")
}

fn look_up(indices: &[u8], palette: &Palette, colours: &mut [u32]) {
    for (colour, &index) in colours.iter_mut().zip(indices) {
        *colour = palette[usize::from(index)];
    }
}

#[inline(always)]
fn span_at<T, const N: usize>(canvas: &mut [T], at: usize) -> &mut [T; N] {
    let span = &mut canvas[at..at + N];
    span.try_into().expect("the slice is this long")
}

/// The canvas while it holds palette indices.
pub(super) struct Indexed<'a>(&'a mut [u8]);

impl Target for Indexed<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, at: usize, pixels: [u8; N], ink: Ink) {
        let span: &mut [u8; N] = span_at(self.0, at);
        let old = *span;
        *span = array::from_fn(|lane| {
            let clear = all_ones_if(pixels[lane] == 0);
            old[lane] & clear | (pixels[lane] & ink.keep).wrapping_add(ink.add) & !clear
        });
    }
}

/// The canvas once it holds colours.
pub(super) struct Blended<'a> {
    colours: &'a mut [u32],
    palette: &'a Palette,
    blend: u32,
}

impl Blended<'_> {
    #[inline(always)]
    fn put_with<const N: usize>(
        &mut self,
        at: usize,
        pixels: [u8; N],
        ink: Ink,
        blend: impl Fn(u32, u32) -> u32,
    ) {
        let indices = pixels.map(|pixel| (pixel & ink.keep).wrapping_add(ink.add));
        let new = indices.map(|index| self.palette[usize::from(index)]);
        let span: &mut [u32; N] = span_at(self.colours, at);
        let old = *span;
        *span = array::from_fn(|lane| {
            let clear = u32::from(pixels[lane] == 0).wrapping_neg();
            old[lane] & clear | blend(old[lane], new[lane]) & !clear
        });
    }
}

impl Target for Blended<'_> {
    #[inline(never)]
    fn put<const N: usize>(&mut self, at: usize, pixels: [u8; N], ink: Ink) {
        if pixels == [0; N] {
            return;
        }
        match self.blend {
            bits::BLEND_OPAQUE => self.put_with(at, pixels, ink, |_, new| new),
            bits::BLEND_HALF => self.put_with(at, pixels, ink, average),
            bits::BLEND_ADD => self.put_with(at, pixels, ink, add),
            _ => self.put_with(at, pixels, ink, |old, new| add(old ^ WHITE, new) ^ WHITE),
        }
    }
}

const WHITE: u32 = 0x00ff_ffff;

/// The mean of each channel, rounded down: the bits that both have, and half of the others.
#[inline(always)]
fn average(a: u32, b: u32) -> u32 {
    (a & b).wrapping_add(((a ^ b) & 0x00fe_fefe) >> 1)
}

/// The sum of each channel, up to 255. A sum passes that just when the mean's top bit is set.
#[inline(always)]
fn add(a: u32, b: u32) -> u32 {
    let over = average(a, b) & 0x0080_8080;
    let carries = over << 1;
    a.wrapping_add(b).wrapping_sub(carries) | carries.wrapping_sub(over >> 7)
}

//! Where pixels go.
//!
//! Until something blends, the picture is composed as palette indices, 16 to a vector. At the first
//! blend it turns to colours for good. Everything is drawn in spans of a fixed width. A span is
//! clipped by making pixels transparent, and the canvas has margins for it to hang over.

use std::ops::Range;
use vblank_rom::Screen;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH, PALETTE_COLOURS, style as bits};
use wide::{u8x16, u32x4};

/// The widest span.
pub(super) const SPAN: usize = 16;
/// From one line of the canvas to the next.
pub(super) const PITCH: usize = MAX_WIDTH as usize + SPAN;
const SIZE: usize = SPAN + PITCH * (MAX_HEIGHT as usize + 1);

/// The index of a pixel on the screen, or less than a span to the left of it.
#[inline(always)]
pub(super) fn place(x: i32, y: i32) -> usize {
    (SPAN as i32 + y * PITCH as i32 + x) as usize
}

pub(super) type Palette = [u32; PALETTE_COLOURS as usize];

/// Up to [`SPAN`] pixels in a row.
pub(super) type Span = u8x16;

/// A span of these pixels, and then transparent ones.
#[inline(always)]
pub(super) fn span_of<const N: usize>(pixels: &[u8; N]) -> Span {
    let mut all = [0; SPAN];
    all[..N].copy_from_slice(pixels);
    Span::from_array(all)
}

/// All ones in these lanes. The range may reach past either end.
#[inline(always)]
pub(super) fn mask(lanes: Range<i32>) -> Span {
    const EDGE: &[u8] = [[0xff; SPAN], [0; SPAN]].as_flattened();
    let before = |lane: i32| {
        let start = SPAN - lane.clamp(0, SPAN as i32) as usize;
        span_of::<SPAN>(
            EDGE[start..]
                .first_chunk()
                .expect("a span follows any start"),
        )
    };
    before(lanes.end) & (before(lanes.start) ^ Span::splat(0xff))
}

/// How a pixel that is not transparent becomes a palette index: `(pixel & keep) + add`.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub keep: u8,
    pub add: u8,
}

impl Ink {
    pub fn changes_nothing(self) -> bool {
        self.keep == 0xff && self.add == 0
    }

    #[inline(always)]
    pub fn apply(self, pixels: Span) -> Span {
        (pixels & Span::splat(self.keep)) + Span::splat(self.add)
    }
}

/// Something that spans can be drawn on.
pub(super) trait Target {
    /// Draws those of the first `N` pixels that are not zero, from the [`place`] `at`.
    fn put<const N: usize>(&mut self, at: usize, pixels: Span, ink: Ink);

    /// Draws rows one under another.
    #[inline(always)]
    fn put_rows<const N: usize>(&mut self, at: usize, rows: &[[u8; N]], mask: Span, ink: Ink) {
        for (line, row) in rows.iter().enumerate() {
            self.put::<N>(at + line * PITCH, span_of(row) & mask, ink);
        }
    }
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
        let lines = self.indices[place(0, 0)..].as_chunks_mut::<PITCH>().0;
        for (line, indices) in (0..screen.height()).zip(lines) {
            indices.as_chunks_mut().0.fill([backdrop(line); SPAN]);
        }
    }

    pub fn is_indexed(&self) -> bool {
        !self.in_colour
    }

    #[inline(always)]
    pub fn indexed(&mut self) -> Indexed<'_> {
        Indexed(
            self.indices
                .first_chunk_mut()
                .expect("`begin` has sized it"),
        )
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

/// Both sizes of screen, and the canvas's margins, are whole numbers of eight pixels.
fn look_up(indices: &[u8], palette: &Palette, colours: &mut [u32]) {
    let groups = colours.as_chunks_mut::<8>().0.iter_mut();
    for (colours, indices) in groups.zip(indices.as_chunks::<8>().0) {
        for (colour, &index) in colours.iter_mut().zip(indices) {
            *colour = palette[usize::from(index)];
        }
    }
}

#[inline(always)]
fn span_at<T, const N: usize>(canvas: &mut [T], at: usize) -> &mut [T; N] {
    let span = &mut canvas[at..at + N];
    span.try_into().expect("the slice is this long")
}

/// The canvas while it holds palette indices.
pub(super) struct Indexed<'a>(&'a mut [u8; SIZE]);

impl Target for Indexed<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, at: usize, pixels: Span, ink: Ink) {
        cover::<N>(span_at(self.0, at), pixels, ink.apply(pixels));
    }

    /// The hottest loop of most pictures, with its bounds checked once.
    #[inline(always)]
    fn put_rows<const N: usize>(&mut self, at: usize, rows: &[[u8; N]], mask: Span, ink: Ink) {
        let lines = self.0[at..].as_chunks_mut::<PITCH>().0.iter_mut().zip(rows);
        if ink.changes_nothing() {
            for (line, row) in lines {
                let (old, pixels) = (span_at::<u8, N>(line, 0), span_of(row) & mask);
                let merged = span_of(old) & pixels.simd_eq(Span::splat(0)) | pixels;
                old.copy_from_slice(&merged.as_array()[..N]);
            }
        } else {
            for (line, row) in lines {
                cover::<N>(
                    span_at(line, 0),
                    span_of(row) & mask,
                    ink.apply(span_of(row)),
                );
            }
        }
    }
}

/// Puts `new` over `old` wherever `pixels` is not zero.
#[inline(always)]
fn cover<const N: usize>(old: &mut [u8; N], pixels: Span, new: Span) {
    let merged = new ^ ((new ^ span_of(old)) & pixels.simd_eq(Span::splat(0)));
    old.copy_from_slice(&merged.as_array()[..N]);
}

/// The canvas once it holds colours.
pub(super) struct Blended<'a> {
    colours: &'a mut [u32],
    palette: &'a Palette,
    blend: u32,
}

impl Blended<'_> {
    /// Works on four pixels at a time, which as colours fill a vector.
    #[inline(always)]
    fn put_with<const N: usize>(
        &mut self,
        at: usize,
        pixels: Span,
        ink: Ink,
        blend: impl Fn(u32x4, u32x4) -> u32x4,
    ) {
        const BYTES: u32x4 = u32x4::from_array([0xff, 0xff00, 0x00ff_0000, 0xff00_0000]);
        let (pixels, indices) = (pixels.to_array(), ink.apply(pixels).to_array());
        let groups = pixels
            .as_chunks::<4>()
            .0
            .iter()
            .zip(indices.as_chunks::<4>().0);
        let span: &mut [u32; N] = span_at(self.colours, at);
        for (colours, (pixels, indices)) in span.as_chunks_mut().0.iter_mut().zip(groups) {
            let pixels = u32::from_le_bytes(*pixels);
            if pixels == 0 {
                continue;
            }
            let colour = |lane: usize| self.palette[usize::from(indices[lane])];
            let old = u32x4::from_array(*colours);
            let new = blend(
                old,
                u32x4::from_array([colour(0), colour(1), colour(2), colour(3)]),
            );
            let clear = (u32x4::splat(pixels) & BYTES).simd_eq(u32x4::splat(0));
            *colours = (new ^ ((new ^ old) & clear)).to_array();
        }
    }
}

impl Target for Blended<'_> {
    #[inline(never)]
    fn put<const N: usize>(&mut self, at: usize, pixels: Span, ink: Ink) {
        match self.blend {
            bits::BLEND_OPAQUE => self.put_with::<N>(at, pixels, ink, |_, new| new),
            bits::BLEND_HALF => self.put_with::<N>(at, pixels, ink, average),
            bits::BLEND_ADD => self.put_with::<N>(at, pixels, ink, add),
            _ => self.put_with::<N>(at, pixels, ink, subtract),
        }
    }
}

/// The mean of each channel, rounded down: the bits that both have, and half of the others.
#[inline(always)]
fn average(a: u32x4, b: u32x4) -> u32x4 {
    (a & b) + (((a ^ b) & u32x4::splat(0x00fe_fefe)) >> 1_u32)
}

/// The sum of each channel, up to 255. A sum passes that just when the mean's top bit is set.
#[inline(always)]
fn add(a: u32x4, b: u32x4) -> u32x4 {
    let over = average(a, b) & u32x4::splat(0x0080_8080);
    let carries = over << 1_u32;
    (a + b - carries) | (carries - (over >> 7_u32))
}

#[inline(always)]
fn subtract(a: u32x4, b: u32x4) -> u32x4 {
    let white = u32x4::splat(0x00ff_ffff);
    add(a ^ white, b) ^ white
}

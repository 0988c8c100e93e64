//! Where pixels go.
//!
//! Until something blends, the picture is composed as palette indices. At the first blend it turns
//! to colours for good. Everything is drawn in spans of a fixed width, whose transparent pixels may
//! hang over into the next line, or into a margin at either end.

use super::palette::{GROUP, Palette, quadrupled};
use super::span::{Ink, SPAN, Span, mask, span_of};
use fearless_simd::{mask32x16, prelude::*, u8x16, u8x64, u32x4, u32x8, u32x16};
use vblank_rom::Screen;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH, style as bits};

/// From one line of the canvas to the next.
pub(super) const PITCH: usize = MAX_WIDTH as usize;
/// Wide enough for a span, and keeps the lines aligned.
const MARGIN: usize = GROUP;
/// With a line to spare, so that a column from any place can be cut into whole lines.
const SIZE: usize = MARGIN + PITCH * (MAX_HEIGHT as usize + 1);
/// Room for the pixels of some [`Strip`]s, and for a span after them.
pub(super) const MOST_PACKED: usize = 8 * GROUP;

/// Rows of up to a span, one under another, whose pixels are packed with no gaps.
#[derive(Clone, Copy, Default)]
pub(super) struct Strip {
    /// Its [`place`].
    pub at: u32,
    /// Where its pixels begin.
    pub start: u16,
    pub width: u8,
    pub height: u8,
}

impl Strip {
    /// Where each row's pixels begin, and its place.
    #[inline(always)]
    fn rows(self) -> impl Iterator<Item = (usize, usize)> {
        let (at, start, width) = (
            self.at as usize,
            usize::from(self.start),
            usize::from(self.width),
        );
        (0..self.height.into()).map(move |line: usize| (start + line * width, at + line * PITCH))
    }

    pub fn end(self) -> usize {
        usize::from(self.start) + usize::from(self.width) * usize::from(self.height)
    }
}

/// The index of a pixel on the screen, or less than a span to the left of it.
#[inline(always)]
pub(super) fn place(x: i32, y: i32) -> usize {
    (MARGIN as i32 + y * PITCH as i32 + x) as usize
}

/// Something that spans can be drawn on.
pub(super) trait Target<S: Simd> {
    fn simd(&self) -> S;

    /// Draws the pixels that are not zero, from the [`place`] `at`. Only the first `N` can be.
    fn put<const N: usize>(&mut self, at: usize, pixels: Span<S>, ink: Ink);

    /// The same for each row of some strips, which are in the order of their pixels.
    fn put_strips(&mut self, strips: &[Strip], pixels: &[u8; MOST_PACKED], ink: Ink);

    /// Draws rows one under another.
    #[inline(always)]
    fn put_rows<const N: usize>(&mut self, at: usize, rows: &[[u8; N]], mask: Span<S>, ink: Ink) {
        for (line, row) in rows.iter().enumerate() {
            self.put::<N>(at + line * PITCH, span_of(self.simd(), row) & mask, ink);
        }
    }
}

/// The memory that pictures are drawn in, aligned for the widest vectors.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Sheet {
    colours: [u32; SIZE],
    indices: [u8; SIZE],
    strip_colours: [u32; MOST_PACKED],
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            colours: [0; SIZE],
            indices: [0; SIZE],
            strip_colours: [0; _],
        }
    }
}

impl Sheet {
    /// The last picture that was finished.
    pub fn picture(&mut self, screen: Screen) -> &mut [u32] {
        &mut self.colours[MARGIN..][..(screen.width() * screen.height()) as usize]
    }
}

/// A picture in the making.
pub(super) struct Canvas<'a, S: Simd> {
    sheet: &'a mut Sheet,
    palette: &'a Palette<S>,
    screen: Screen,
    in_colour: bool,
}

impl<'a, S: Simd> Canvas<'a, S> {
    #[inline(always)]
    pub fn new(
        sheet: &'a mut Sheet,
        palette: &'a Palette<S>,
        screen: Screen,
        backdrop: impl Fn(u32) -> u8,
    ) -> Self {
        let lines = sheet.indices[MARGIN..].as_chunks_mut::<PITCH>().0;
        for (line, indices) in (0..screen.height()).zip(lines) {
            let span = Span::splat(palette.simd, backdrop(line)).to_array();
            indices.as_chunks_mut().0.fill(span);
        }
        Self {
            sheet,
            palette,
            screen,
            in_colour: false,
        }
    }

    pub fn is_indexed(&self) -> bool {
        !self.in_colour
    }

    #[inline(always)]
    pub fn indexed(&mut self) -> Indexed<'_, S> {
        Indexed(self.palette.simd, &mut self.sheet.indices)
    }

    #[inline(always)]
    pub fn blended(&mut self, blend: u32) -> Blended<'_, S> {
        if !self.in_colour {
            self.turn_to_colour(PITCH);
        }
        Blended {
            colours: &mut self.sheet.colours,
            strip_colours: &mut self.sheet.strip_colours,
            palette: self.palette,
            blend,
        }
    }

    /// Leaves the [picture](Sheet::picture) in the sheet, with no gap between its lines.
    pub fn finish(&mut self) {
        let width = self.screen.width() as usize;
        if !self.in_colour {
            self.turn_to_colour(width);
        } else if width != PITCH {
            for y in 0..self.screen.height() as usize {
                let line = place(0, y as i32);
                (self.sheet.colours).copy_within(line..line + width, MARGIN + y * width);
            }
        }
    }

    /// Looks up every index, and puts the lines of colours `pitch` apart.
    #[inline(never)]
    fn turn_to_colour(&mut self, pitch: usize) {
        self.in_colour = true;
        let (
            Sheet {
                colours, indices, ..
            },
            palette,
        ) = (&mut *self.sheet, self.palette);
        let (width, height) = (self.screen.width() as usize, self.screen.height() as usize);
        palette.simd.vectorize(
            #[inline(always)]
            || {
                let lines = colours[MARGIN..].chunks_exact_mut(pitch).take(height);
                for (colours, indices) in lines.zip(indices[MARGIN..].chunks_exact(PITCH)) {
                    // Both widths of screen are whole numbers of groups.
                    let groups = colours[..width].as_chunks_mut().0.iter_mut();
                    for (colours, indices) in groups.zip(indices.as_chunks().0) {
                        palette.look_up(indices, colours);
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn span_at<T, const N: usize>(canvas: &mut [T], at: usize) -> &mut [T; N] {
    let span = &mut canvas[at..at + N];
    span.try_into().expect("the slice is this long")
}

/// The canvas while it holds palette indices.
pub(super) struct Indexed<'a, S>(S, &'a mut [u8; SIZE]);

impl<S: Simd> Target<S> for Indexed<'_, S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.0
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, at: usize, pixels: Span<S>, ink: Ink) {
        cover::<S, N>(span_at(self.1, at), pixels, ink.apply(pixels));
    }

    #[inline(always)]
    fn put_strips(&mut self, strips: &[Strip], pixels: &[u8; MOST_PACKED], ink: Ink) {
        for strip in strips {
            let mask = mask(self.0, 0..strip.width.into());
            for (from, at) in strip.rows() {
                let row = Span::from_slice(self.0, &pixels[from..from + SPAN]);
                self.put::<SPAN>(at, row & mask, ink);
            }
        }
    }

    /// The hottest loop of most pictures, with its bounds checked once.
    #[inline(always)]
    fn put_rows<const N: usize>(&mut self, at: usize, rows: &[[u8; N]], mask: Span<S>, ink: Ink) {
        match <&[_; N]>::try_from(rows) {
            // Tiles and small sprites are mostly square, and then the loop is unrolled.
            Ok(square) if ink.changes_nothing() => self.cover_rows(at, square, mask, Ink::PLAIN),
            _ => self.cover_rows(at, rows, mask, ink),
        }
    }
}

impl<S: Simd> Indexed<'_, S> {
    #[inline(always)]
    fn cover_rows<const N: usize>(&mut self, at: usize, rows: &[[u8; N]], mask: Span<S>, ink: Ink) {
        let lines = self.1[at..][..rows.len() * PITCH]
            .as_chunks_mut::<PITCH>()
            .0;
        for (line, row) in lines.iter_mut().zip(rows) {
            let pixels = span_of(self.0, row);
            cover::<S, N>(span_at(line, 0), pixels & mask, ink.apply(pixels));
        }
    }
}

/// Puts `new` over `old` wherever `pixels` is not zero.
#[inline(always)]
fn cover<S: Simd, const N: usize>(old: &mut [u8; N], pixels: Span<S>, new: Span<S>) {
    let merged = pixels.simd_eq(0).select(span_of(pixels.simd, old), new);
    old.copy_from_slice(&merged.as_array()[..N]);
}

/// The canvas once it holds colours.
pub(super) struct Blended<'a, S: Simd> {
    colours: &'a mut [u32; SIZE],
    strip_colours: &'a mut [u32; MOST_PACKED],
    palette: &'a Palette<S>,
    blend: u32,
}

impl<S: Simd> Blended<'_, S> {
    /// Stands for a transparent pixel among colours, whose top bytes are 0.
    const CLEAR: u32 = u32::MAX;

    /// Blends the bytes of some colours.
    #[inline(always)]
    fn blend<V: SimdInt<S, Element = u8>>(&self, old: V, new: V) -> V {
        match self.blend {
            bits::BLEND_OPAQUE => new,
            // The mean, rounded down: the bits that both have, and half of the others.
            bits::BLEND_HALF => (old & new) + ((old ^ new) >> 1),
            bits::BLEND_ADD => old.saturating_add(new),
            _ => old.saturating_sub(new),
        }
    }

    /// All the rows together, so that narrow ones share a vector.
    #[inline(always)]
    fn look_up_packed(&mut self, pixels: &[u8; MOST_PACKED], count: usize, ink: Ink) {
        let (simd, groups) = (self.simd(), count.div_ceil(GROUP));
        let colours = self.strip_colours.as_chunks_mut().0.iter_mut();
        for (colours, pixels) in colours.zip(&pixels.as_chunks().0[..groups]) {
            let indices = (u8x64::load_array_ref(simd, pixels) & ink.keep) + ink.add;
            self.palette.look_up(indices.as_array(), colours);
            let spans = colours.as_chunks_mut().0.iter_mut();
            for (colours, pixels) in spans.zip(pixels.as_chunks().0) {
                let is_clear = mask32x16::from(Span::load_array_ref(simd, pixels).simd_eq(0));
                let clear = u32x16::splat(simd, Self::CLEAR);
                (is_clear.select(clear, u32x16::load_array_ref(simd, colours)))
                    .store_array(colours);
            }
        }
    }

    /// A row fits in `V`.
    #[inline(always)]
    fn blend_strip<V>(&mut self, strip: Strip)
    where
        V: SimdInt<S, Element = u32, ByteVector: SimdInt<S, Element = u8>>,
    {
        let (simd, clear) = (self.simd(), V::splat(self.simd(), Self::CLEAR));
        let is_within = V::from_fn(simd, |lane| lane as u32).simd_lt(u32::from(strip.width));
        let beyond = is_within.select(V::splat(simd, 0), clear);
        for (from, at) in strip.rows() {
            let new = V::from_slice(simd, &self.strip_colours[from..from + V::LEN]) | beyond;
            let old = V::from_slice(simd, &self.colours[at..at + V::LEN]);
            let blended = V::from_bytes(self.blend(old.to_bytes(), new.to_bytes()));
            (new.simd_eq(clear).select(old, blended))
                .store_slice(&mut self.colours[at..at + V::LEN]);
        }
    }

    /// The whole span as one vector.
    #[inline(always)]
    fn put_at_once(&mut self, at: usize, pixels: Span<S>, ink: Ink) {
        let new = match ink.keep {
            0 => u32x16::splat(self.simd(), self.palette.colours[usize::from(ink.add)]).to_bytes(),
            _ => self.palette.spread(ink.apply(pixels)),
        };
        let old = u32x16::load_array_ref(self.simd(), span_at(self.colours, at)).to_bytes();
        let merged = (quadrupled(pixels).simd_eq(0)).select(old, self.blend(old, new));
        u32x16::from_bytes(merged).store_array(span_at(self.colours, at));
    }

    /// Four pixels at a time, passing over those that are all transparent.
    #[inline(always)]
    fn put_by_fours<const N: usize>(&mut self, at: usize, pixels: Span<S>, ink: Ink) {
        const BYTES: [u32; 4] = [0xff, 0xff00, 0x00ff_0000, 0xff00_0000];
        let (simd, palette) = (self.simd(), &self.palette.colours);
        let (pixels, indices) = (pixels.to_array(), ink.apply(pixels).to_array());
        let groups = pixels[..N]
            .as_chunks()
            .0
            .iter()
            .zip(indices.as_chunks::<4>().0);
        for (at, (pixels, indices)) in (at..).step_by(4).zip(groups) {
            let pixels = u32::from_le_bytes(*pixels);
            if pixels == 0 {
                continue;
            }
            let new = u32x4::load_array(simd, indices.map(|index| palette[usize::from(index)]));
            let old = u32x4::load_array_ref(simd, span_at(self.colours, at));
            let new = u32x4::from_bytes(self.blend::<u8x16<S>>(old.to_bytes(), new.to_bytes()));
            let is_clear = (u32x4::load_array(simd, BYTES) & pixels).simd_eq(0);
            (is_clear.select(old, new)).store_array(span_at(self.colours, at));
        }
    }
}

impl<S: Simd> Target<S> for Blended<'_, S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.palette.simd
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, at: usize, pixels: Span<S>, ink: Ink) {
        if Palette::<S>::SHUFFLES && N > SPAN / 4 {
            self.put_at_once(at, pixels, ink);
        } else {
            self.put_by_fours::<N>(at, pixels, ink);
        }
    }

    #[inline(always)]
    fn put_strips(&mut self, strips: &[Strip], pixels: &[u8; MOST_PACKED], ink: Ink) {
        self.look_up_packed(pixels, strips.last().map_or(0, |last| last.end()), ink);
        for &strip in strips {
            match strip.width {
                ..=4 => self.blend_strip::<u32x4<S>>(strip),
                5..=8 => self.blend_strip::<u32x8<S>>(strip),
                _ => self.blend_strip::<u32x16<S>>(strip),
            }
        }
    }
}

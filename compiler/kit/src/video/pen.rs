//! Text.

use vblank_rom::video::{self, style};

use super::font::{Glyph, Reader};
use super::sprites::{begin_letters, begin_measuring, begin_writing, end_stretch, put_letter};
use super::style::flash_bits;
use super::{Color, Font, Style};
use crate::format::{Format, Show, Sink};
use crate::hardware::read;
use crate::math::{Rect, Vec2, xy};
use crate::{Data, cart};

/// As many lines as fit on the screen in the small font.
pub(crate) const MOST_LINES: usize = 32;

/// Where and how `text!` writes: `text!(Pen::at(160, 40).centered().outline(INK), "STAGE {}", n)`.
///
/// Each character is a sprite, and an outline or a shadow is one more.
#[derive(Data, Clone, Copy)]
pub struct Pen {
    x: i32,
    y: i32,
    font: Font,
    /// How many halves of a line's width lie left of `x`.
    halves_left: i32,
    bits: u32,
    /// Each of these is the style bits that paint in a colour, or 0.
    ink: u32,
    outline: u32,
    shadow: u32,
}

#[cart]
impl Pen {
    /// Text whose top left is (x, y) on the screen, in front of everything, in the built-in font
    /// that suits the screen.
    #[inline(always)]
    pub fn at(x: i32, y: i32) -> Pen {
        let wide = read::<u16>(video::SCREEN_WIDTH) as u32 == video::MAX_WIDTH;
        Pen {
            x,
            y,
            font: if wide { Font::LARGE } else { Font::SMALL },
            halves_left: 0,
            bits: style::PRIORITY_MASK,
            ink: 0,
            outline: 0,
            shadow: 0,
        }
    }

    /// As [`Pen::at`], for a position.
    #[inline(always)]
    pub fn at_point(position: Vec2) -> Pen {
        Pen::at(position.x.floor(), position.y.floor())
    }

    /// Moved right and down.
    #[inline(always)]
    pub fn moved(self, right: i32, down: i32) -> Pen {
        let (x, y) = (self.x + right, self.y + down);
        Pen { x, y, ..self }
    }

    /// In another font.
    #[inline(always)]
    pub fn font(self, font: Font) -> Pen {
        Pen { font, ..self }
    }

    /// All in one colour, instead of the font's own.
    #[inline(always)]
    pub fn color(self, color: Color) -> Pen {
        let ink = flash_bits(color);
        Pen { ink, ..self }
    }

    /// With a line round each character.
    #[inline(always)]
    pub fn outline(self, color: Color) -> Pen {
        let outline = flash_bits(color);
        Pen { outline, ..self }
    }

    /// With a shadow one pixel right and down.
    #[inline(always)]
    pub fn shadow(self, color: Color) -> Pen {
        let shadow = flash_bits(color);
        Pen { shadow, ..self }
    }

    /// With the middle of each line at the pen's x.
    #[inline(always)]
    pub fn centered(mut self) -> Pen {
        self.halves_left = 1;
        self
    }

    /// With each line ending at the pen's x.
    #[inline(always)]
    pub fn right_aligned(mut self) -> Pen {
        self.halves_left = 2;
        self
    }

    /// At another priority than 7.
    #[track_caller]
    pub fn priority(mut self, priority: u32) -> Pen {
        self.bits = self.bits & !style::PRIORITY_MASK | Style::SCREEN.priority(priority).bits;
        self
    }

    /// With a style's priority, viewport, blend, palette offset and decoration.
    #[inline(always)]
    pub fn style(self, style: Style) -> Pen {
        const KEPT: u32 = style::PRIORITY_MASK
            | style::VIEW_MASK
            | style::BLEND_MASK
            | style::COLOUR_MASK
            | style::DECORATION;
        let bits = style.bits & KEPT;
        Pen { bits, ..self }
    }

    /// Pixels from one line of its text to the next.
    #[inline(always)]
    pub fn line_height(self) -> i32 {
        self.font.line_height()
    }

    /// The width of a text's longest line, and the height of all its lines.
    #[track_caller]
    pub fn measure(self, text: impl Show) -> Vec2 {
        let mut ruler = Ruler {
            reader: Reader::new(self.font),
            across: 0,
            widest: 0,
            lines: 1,
        };
        text.show(&mut ruler, Format::PLAIN);
        xy(ruler.widest, ruler.lines * self.line_height())
    }

    #[inline(always)]
    pub(crate) fn typeface(self) -> Font {
        self.font
    }

    /// At the top of a box, where its lines are to be aligned.
    #[inline(always)]
    pub(crate) fn across(mut self, area: Rect) -> Pen {
        self.x = area.left().floor() + ((area.size.x.floor() * self.halves_left) >> 1);
        self.y = area.top().floor();
        self
    }

    /// Draws one glyph, with its shadow and outline.
    #[inline(always)]
    pub(crate) fn stamp(&self, glyph: &Glyph, x: i32, y: i32) {
        if glyph.body == 0 {
            return;
        }
        begin_letters();
        if self.shadow != 0 {
            let shape = if self.outline != 0 {
                glyph.rim
            } else {
                glyph.body
            };
            put_letter(x + 1, y + 1, self.bits | self.shadow, shape);
        }
        if self.outline != 0 {
            put_letter(x, y, self.bits | self.outline, glyph.rim);
        }
        put_letter(x, y, self.bits | self.ink, glyph.body);
        end_stretch();
    }

    /// Draws what `text` puts. `text!` calls this.
    pub fn write(self, text: impl Fn(&mut Typesetter)) {
        let mut setter = Typesetter::for_lines(self, [0; MOST_LINES]);
        setter.measuring = true;
        if self.halves_left != 0 {
            begin_measuring();
            text(&mut setter);
            end_stretch();
        }
        setter.line = 0;
        setter.across = 0;
        setter.measuring = false;
        begin_writing();
        text(&mut setter);
    }
}

/// Turns a [`Pen`]'s bytes into sprites.
#[derive(Data)]
pub struct Typesetter {
    pen: Pen,
    reader: Reader,
    line: usize,
    across: i32,
    widths: [i16; MOST_LINES],
    measuring: bool,
}

#[cart]
impl Typesetter {
    /// For lines that have been measured.
    #[inline(always)]
    pub(crate) fn for_lines(pen: Pen, widths: [i16; MOST_LINES]) -> Typesetter {
        Typesetter {
            pen,
            reader: Reader::new(pen.font),
            line: 0,
            across: 0,
            widths,
            measuring: false,
        }
    }

    #[inline(always)]
    pub(crate) fn new_line(&mut self) {
        self.line += 1;
        self.across = 0;
    }
}

#[cart]
impl Sink for Typesetter {
    fn put_figure(&mut self, byte: u8) {
        self.across += self.reader.figure(byte).1;
        self.put(byte);
    }

    fn put(&mut self, byte: u8) {
        let glyph = if byte >= 0x80 {
            let Some(glyph) = self.reader.beyond_ascii(byte) else {
                return;
            };
            glyph
        } else if byte == b'\n' {
            return self.new_line();
        } else if byte == b'\r' {
            return;
        } else {
            &self.reader.font.glyphs[byte as usize]
        };
        let (pen, left) = (&self.pen, self.across);
        let line = self.line.min(MOST_LINES - 1);
        self.across = left + glyph.width + self.reader.font.spacing;
        if self.measuring {
            self.widths[line] = (left + glyph.width) as i16;
        } else {
            let x = pen.x + left - ((self.widths[line] as i32 * pen.halves_left) >> 1);
            let y = pen.y + self.line as i32 * self.reader.font.line_height;
            pen.stamp(glyph, x, y);
        }
    }
}

/// Measures text, and draws none.
#[derive(Data)]
struct Ruler {
    reader: Reader,
    across: i32,
    widest: i32,
    lines: i32,
}

#[cart]
impl Sink for Ruler {
    fn put_figure(&mut self, byte: u8) {
        self.across += self.reader.figure(byte).1;
        self.put(byte);
    }

    fn put(&mut self, byte: u8) {
        if byte == b'\n' {
            (self.across, self.lines) = (0, self.lines + 1);
        } else if let Some(glyph) = self.reader.glyph(byte).filter(|_| byte != b'\r') {
            self.widest = self.widest.max(self.across + glyph.width);
            self.across += glyph.width + self.reader.font.spacing;
        }
    }
}

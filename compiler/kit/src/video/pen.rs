//! Text.

use vblank_rom::video::{self, style};

use super::font::{Branch, FontRecord, Glyph};
use super::sprites::{begin_letters, begin_measuring, begin_writing, end_stretch, put_letter};
use super::style::flash_bits;
use super::{Color, Font, Style};
use crate::Sink;
use crate::hardware::{read, transmute};
use crate::math::Vec2;
use crate::{Data, cart};

/// As many lines as fit on the screen in the small font.
const MOST_LINES: usize = 32;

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

    /// Draws what `text` puts. `text!` calls this.
    pub fn write(self, text: impl Fn(&mut Typesetter)) {
        let mut setter = Typesetter {
            pen: self,
            font: self.font.record(),
            branch: 0,
            line: 0,
            across: 0,
            widths: [0; MOST_LINES],
            measuring: true,
        };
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
    font: &'static FontRecord,
    /// In the middle of a character, the address of the branch for its next byte, plus one.
    branch: u32,
    line: usize,
    across: i32,
    widths: [i16; MOST_LINES],
    measuring: bool,
}

#[cart]
impl Sink for Typesetter {
    fn put(&mut self, byte: u8) {
        let glyph: &'static Glyph = if byte < 0x80 {
            if byte == b'\n' {
                self.line += 1;
                self.across = 0;
                return;
            }
            if byte == b'\r' {
                return;
            }
            &self.font.glyphs[byte as usize]
        } else {
            let bits = (byte & 0x3f) as usize;
            if byte >= 0xc0 {
                self.branch = self.font.first_branch()[bits];
                return;
            }
            // A byte that is not in the middle of a character adds nothing.
            if self.branch & 1 == 0 {
                return;
            }
            let branch: &'static Branch = transmute(self.branch - 1);
            self.branch = branch[bits];
            if self.branch & 1 != 0 {
                return;
            }
            transmute(self.branch)
        };
        let (pen, left) = (&self.pen, self.across);
        let line = self.line.min(MOST_LINES - 1);
        self.across = left + glyph.width + self.font.spacing;
        if self.measuring {
            self.widths[line] = (left + glyph.width) as i16;
        } else if glyph.body != 0 {
            let x = pen.x + left - ((self.widths[line] as i32 * pen.halves_left) >> 1);
            let y = pen.y + self.line as i32 * self.font.line_height;
            begin_letters();
            if pen.shadow != 0 {
                let shape = if pen.outline != 0 {
                    glyph.rim
                } else {
                    glyph.body
                };
                put_letter(x + 1, y + 1, pen.bits | pen.shadow, shape);
            }
            if pen.outline != 0 {
                put_letter(x, y, pen.bits | pen.outline, glyph.rim);
            }
            put_letter(x, y, pen.bits | pen.ink, glyph.body);
            end_stretch();
        }
    }
}

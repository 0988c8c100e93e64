//! Text in a box.

use super::breaks::Breaker;
use crate::format::{Format, Show, Sink};
use crate::video::pen::MOST_LINES;
use crate::{Data, Pen, Rect, Typesetter, Vec2, cart, xy};

/// How to wrap text to a box, from [`Pen::wrapped`]. Text that is too long for it has several pages.
///
/// A line ends at `\n`, at a space, after a hyphen, or between two Chinese or Japanese characters,
/// but not before closing punctuation. A word that is wider than the box is cut.
#[derive(Data, Clone, Copy)]
pub struct Paragraph {
    pen: Pen,
    area: Rect,
    page: usize,
    revealed: usize,
    /// How many halves of the spare height go above it.
    halves_above: i32,
}

/// The room that some text takes in a [`Paragraph`].
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The width of this page's longest line, and the height of its lines.
    pub size: Vec2,
    /// The characters on this page, spaces and line ends included.
    pub letters: usize,
    /// The lines on all pages.
    pub lines: usize,
    /// How many pages there are: at least one.
    pub pages: usize,
}

#[cart]
impl Pen {
    /// For text that is wrapped to a box, and aligned in it as the pen is. The pen's own place is
    /// not used. A page has as many lines as fit, from 1 to 32.
    #[inline(always)]
    pub fn wrapped(self, area: Rect) -> Paragraph {
        Paragraph {
            pen: self,
            area,
            page: 0,
            revealed: usize::MAX,
            halves_above: 0,
        }
    }
}

#[cart]
impl Paragraph {
    /// Showing another page than the first, which is 0.
    #[inline(always)]
    pub fn page(self, page: usize) -> Paragraph {
        Paragraph { page, ..self }
    }

    /// Showing only the page's first `letters` characters, each where it will stay.
    #[inline(always)]
    pub fn revealed(mut self, letters: usize) -> Paragraph {
        self.revealed = letters;
        self
    }

    /// Halfway down the box.
    #[inline(always)]
    pub fn middle(mut self) -> Paragraph {
        self.halves_above = 1;
        self
    }

    /// At the bottom of the box.
    #[inline(always)]
    pub fn bottom(mut self) -> Paragraph {
        self.halves_above = 2;
        self
    }

    /// The room that a text would take.
    #[track_caller]
    pub fn measure(self, text: impl Show) -> Extent {
        let mut breaker = self.breaker();
        text.show(&mut breaker, Format::PLAIN);
        self.extent(&mut breaker)
    }

    /// Draws a text, and gives the room that it takes.
    #[track_caller]
    pub fn draw(self, text: impl Show) -> Extent {
        let mut breaker = self.breaker();
        text.show(&mut breaker, Format::PLAIN);
        let extent = self.extent(&mut breaker);
        let above = (self.area.size.y - extent.size.y).floor() * self.halves_above;
        let pen = self.pen.across(self.area).moved(0, above >> 1);
        let mut page = Page {
            setter: Typesetter::for_lines(pen, breaker.widths),
            ends: breaker.ends,
            row: 0,
            letter: 0,
            start: breaker.start,
            count: extent.letters.min(self.revealed) as u32,
            is_shown: false,
        };
        text.show(&mut page, Format::PLAIN);
        extent
    }

    #[inline(always)]
    fn rows(self) -> usize {
        let fitting = self.area.size.y.floor() / self.pen.line_height().max(1);
        fitting.clamp(1, MOST_LINES as i32) as usize
    }

    #[inline(always)]
    fn breaker(self) -> Breaker {
        let (room, rows) = (self.area.size.x.floor(), self.rows());
        Breaker::new(
            self.pen.typeface(),
            room,
            self.page.saturating_mul(rows),
            rows,
        )
    }

    fn extent(self, breaker: &mut Breaker) -> Extent {
        breaker.finish();
        let (lines, rows) = (breaker.lines, self.rows());
        let shown = lines
            .saturating_sub(self.page.saturating_mul(rows))
            .min(rows);
        let (mut widest, mut end) = (0, breaker.start);
        for row in 0..shown {
            (widest, end) = (widest.max(breaker.widths[row]), breaker.ends[row]);
        }
        Extent {
            size: xy(widest as i32, shown as i32 * self.pen.line_height()),
            letters: (end - breaker.start) as usize,
            lines,
            pages: lines.div_ceil(rows).max(1),
        }
    }
}

/// Passes on the characters that show, with line ends where they were found to be.
#[derive(Data)]
struct Page {
    setter: Typesetter,
    ends: [u32; MOST_LINES],
    row: usize,
    letter: u32,
    start: u32,
    count: u32,
    is_shown: bool,
}

#[cart]
impl Page {
    #[inline(always)]
    fn begin_letter(&mut self) {
        self.is_shown = self.letter.wrapping_sub(self.start) < self.count;
        if self.is_shown && self.letter == self.ends[self.row % MOST_LINES] {
            self.row += 1;
            self.setter.new_line();
        }
        self.letter += 1;
    }
}

#[cart]
impl Sink for Page {
    fn put(&mut self, byte: u8) {
        if byte & 0xc0 != 0x80 {
            self.begin_letter();
        }
        if self.is_shown && byte != b'\n' {
            self.setter.put(byte);
        }
    }

    fn put_figure(&mut self, byte: u8) {
        self.begin_letter();
        if self.is_shown {
            self.setter.put_figure(byte);
        }
    }
}

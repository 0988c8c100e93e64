//! Where the lines of a paragraph end.

use crate::format::Sink;
use crate::video::font::Reader;
use crate::video::pen::MOST_LINES;
use crate::{Data, Font, cart};

/// A place between two characters, and the line up to there.
#[derive(Data, Clone, Copy, Default)]
struct Place {
    /// The characters before it, in the whole text.
    letter: u32,
    /// Where the next would go.
    across: i32,
    /// The width of the line, less any spaces at its end.
    ink: i32,
}

/// Fills lines greedily, and keeps those of one page.
#[derive(Data)]
pub(super) struct Breaker {
    reader: Reader,
    room: i32,
    first: usize,
    rows: usize,
    /// The character that is being read.
    code: u32,
    here: Place,
    /// The last place where this line may end. It has no ink if there is none.
    gap: Place,
    after: After,
    /// The lines that have ended, and the character that the next begins with.
    pub lines: usize,
    line_start: u32,
    /// The character that the page begins with; and for each of its lines, the next line's.
    pub start: u32,
    pub ends: [u32; MOST_LINES],
    pub widths: [i16; MOST_LINES],
}

/// What the last character means for a break before the next.
#[derive(Data, Clone, Copy, PartialEq)]
enum After {
    Letter,
    Opening,
    Gap,
}

/// Chinese and Japanese have no spaces, and break between almost any two characters.
#[cart]
#[inline(always)]
fn stands_alone(code: u32) -> bool {
    matches!(code, 0x2e80..=0x9fff | 0xf900..=0xfaff | 0xff00..=0xffef | 0x2_0000..)
}

/// Opening brackets and quotes. No line ends with one.
#[cart]
#[inline(always)]
fn opens(code: u32) -> bool {
    matches!(code, 0x28 | 0x5b | 0xab | 0x2018 | 0x201c | 0xff08)
        || matches!(code, 0x3008..=0x3011) && code & 1 == 0
}

/// Stops, commas, closing brackets and quotes, and the small kana of Japanese. No line begins with one.
#[cart]
#[inline(always)]
fn closes(code: u32) -> bool {
    /// The small kana, from U+3041 in hiragana and U+30A1 in katakana: ぁぃぅぇぉ, then っゃゅょ.
    const VOWELS: u32 = 0b1_0101_0101;
    if code < 0x3000 {
        return matches!(
            code,
            0x21 | 0x29 | 0x2c | 0x2e | 0x3a | 0x3b | 0x3f | 0x5d | 0xbb | 0x201d | 0x2026
        );
    }
    let kana = code.wrapping_sub(if code > 0x30a0 { 0x30a1 } else { 0x3041 });
    kana < 9 && VOWELS >> kana & 1 != 0
        || matches!(kana, 0x22 | 0x42 | 0x44 | 0x46)
        || matches!(code, 0x3008..=0x3011) && code & 1 == 1
        || matches!(
            code,
            0x3001 | 0x3002 | 0x30fc | 0xff01 | 0xff09 | 0xff0c | 0xff0e | 0xff1a | 0xff1b | 0xff1f
        )
}

#[cart]
impl Breaker {
    /// For lines `room` pixels wide, of which `rows` from the `first` are kept.
    #[inline(always)]
    pub fn new(font: Font, room: i32, first: usize, rows: usize) -> Breaker {
        Breaker {
            reader: Reader::new(font),
            room,
            first,
            rows,
            code: 0,
            here: Place::default(),
            gap: Place::default(),
            after: After::Letter,
            lines: 0,
            line_start: 0,
            start: 0,
            ends: [0; MOST_LINES],
            widths: [0; MOST_LINES],
        }
    }

    /// Ends the last line, if anything is on it.
    pub fn finish(&mut self) {
        if self.here.letter > self.line_start {
            self.end_line(self.here);
        }
    }

    fn end_line(&mut self, at: Place) {
        let row = self.lines.wrapping_sub(self.first);
        if row == 0 {
            self.start = self.line_start;
        }
        if row < self.rows.min(MOST_LINES) {
            (self.ends[row], self.widths[row]) = (at.letter, at.ink as i16);
        }
        self.lines += 1;
        self.line_start = at.letter;
        self.here.across -= at.across;
        self.here.ink = (self.here.ink - at.across).max(0);
        self.gap.ink = 0;
    }

    fn add_letter(&mut self, code: u32, width: i32) {
        let is_alone = stands_alone(code);
        let is_apart = self.after == After::Gap || is_alone && self.after == After::Letter;
        if is_apart && !closes(code) {
            self.gap = self.here;
        }
        if self.here.across + width > self.room && self.gap.ink > 0 {
            self.end_line(self.gap);
        }
        // A word that is longer than a line is cut.
        if self.here.across + width > self.room && self.here.ink > 0 {
            self.end_line(self.here);
        }
        let is_hyphen = code == '-' as u32 && self.after == After::Letter && self.here.ink > 0;
        self.after = if opens(code) {
            After::Opening
        } else if is_alone || is_hyphen {
            After::Gap
        } else {
            After::Letter
        };
        self.here.ink = self.here.across + width;
        self.advance(width);
    }

    #[inline(always)]
    fn advance(&mut self, width: i32) {
        self.here.across += width + self.reader.font.spacing;
        self.here.letter += 1;
    }
}

#[cart]
impl Sink for Breaker {
    fn put(&mut self, byte: u8) {
        self.code = match byte {
            ..0x80 => byte as u32,
            0x80..0xc0 => self.code << 6 | byte as u32 & 0x3f,
            0xc0..0xe0 => byte as u32 & 0x1f,
            _ => byte as u32 & 0x0f,
        };
        let Some(glyph) = self.reader.glyph(byte) else {
            return;
        };
        match byte {
            b'\r' => self.here.letter += 1,
            b'\n' => {
                self.here.letter += 1;
                self.end_line(self.here);
                (self.here.ink, self.after) = (0, After::Letter);
            }
            b' ' => {
                self.advance(glyph.width);
                if self.after == After::Letter {
                    self.after = After::Gap;
                }
            }
            _ => self.add_letter(self.code, glyph.width),
        }
    }

    fn put_figure(&mut self, byte: u8) {
        let (width, slack) = self.reader.figure(byte);
        self.add_letter('0' as u32, width + slack);
    }
}

//! Reading the notes and commands of a channel or a pattern.

use crate::chord::{self, Chord};
use crate::clock::{Pulses, WHOLE};
use crate::cursor::Cursor;
use crate::diagnostic::{Problem, Result, Span};
use crate::directive;
use crate::instrument::Setting;

pub const LOUDEST: i32 = 15;
pub const HIGHEST_PRIORITY: i32 = 9;
pub const WIDEST_PAN: i32 = 8;
pub const FULL_GATE: i32 = 8;
/// What `!` adds to the volume, and `?` takes.
const ACCENT: i32 = 3;

/// A written length: a part of a whole note, or else the current length, and its dots.
#[derive(Clone, Copy, Default)]
pub struct Length {
    pulses: Option<Pulses>,
    dots: usize,
}

impl Length {
    pub fn read(cursor: &mut Cursor) -> Result<Self> {
        let start = cursor.at;
        let parts = cursor
            .at_digit()
            .then(|| cursor.integer("length", 1..=256))
            .transpose()?;
        if let Some(parts) = parts.filter(|&parts| !WHOLE.is_multiple_of(parts as u64)) {
            let remedy = "use 1, 2, 4, 8, 16, 32 or 64, or 3, 6, 12, 24 or 48 for triplets; \
                          an octave is set by `o`, not by a number after the note";
            return Err(cursor
                .since(start)
                .problem(format!("{parts} is not a length"), remedy));
        }
        Ok(Self {
            pulses: parts.map(|parts| WHOLE / parts as u64),
            dots: cursor.take(|c| c == '.').len(),
        })
    }

    pub fn pulses(self, current: Pulses, span: Span) -> Result<Pulses> {
        let mut part = self.pulses.unwrap_or(current);
        let mut total = part;
        for _ in 0..self.dots {
            if !part.is_multiple_of(2) {
                return Err(span.problem("this length is too fine to count", "use fewer dots"));
            }
            part /= 2;
            total += part;
        }
        Ok(total)
    }
}

/// One playing of a pattern.
#[derive(Clone, Copy)]
pub enum Turn {
    Transposed(i32),
    Over(Chord),
}

/// A word in a list of turns.
pub enum Entry<'a> {
    Turn(Turn),
    /// The name of a `chords` line.
    Named(&'a str, Span),
}

pub enum Token<'a> {
    /// `pitch` and `slide` are in semitones from the current octave's C.
    Note {
        pitch: i32,
        slide: Option<i32>,
        length: Length,
        accent: i32,
    },
    Drum {
        name: &'a str,
        length: Length,
        accent: i32,
    },
    Rest(Length),
    Tie(Length),
    Slur,
    Bar,
    Loop,
    Length(Length),
    Octave(i32),
    OctaveBy(i32),
    Volume(i32),
    VolumeBy(i32),
    Gate(i32),
    Pan(i32),
    Transpose(i32),
    Priority(i32),
    Arpeggio(Vec<i32>),
    Instrument(&'a str),
    Setting(Setting),
    /// Each entry has the number of times that it comes.
    Pattern(&'a str, Vec<(Entry<'a>, i32)>),
    Open,
    /// The last pass of a repeat stops here.
    Leave,
    Close(i32),
}

pub struct Item<'a> {
    pub token: Token<'a>,
    pub span: Span,
}

/// Reads the rest of a statement.
pub fn read<'a>(mut cursor: Cursor<'a>, items: &mut Vec<Item<'a>>) -> Result<()> {
    while cursor.more() {
        let start = cursor.at;
        let token = token(&mut cursor)?;
        items.push(Item {
            token,
            span: cursor.since(start),
        });
    }
    Ok(())
}

fn token<'a>(cursor: &mut Cursor<'a>) -> Result<Token<'a>> {
    let (before, mut ahead) = (*cursor, *cursor);
    match (ahead.word(), ahead.eat('=')) {
        ("loop", false) => {
            *cursor = ahead;
            return Ok(Token::Loop);
        }
        ("priority", true) => {
            *cursor = ahead;
            return cursor
                .integer("priority", 0..=HIGHEST_PRIORITY)
                .map(Token::Priority);
        }
        (_, true) => return Setting::read(cursor).map(Token::Setting),
        (word, false) if word.len() > 2 && word.chars().all(char::is_alphabetic) => {
            if let Some(near) = vblank_rom::slip_for(word, directive::NAMES) {
                let remedy = format!("for the directive, start a line with `{near}`");
                return Err(before
                    .ahead()
                    .problem(format!("`{word}` is not a note"), remedy));
            }
        }
        _ => {}
    }
    Ok(match cursor.next().unwrap_or(' ') {
        'a'..='g' => {
            *cursor = before;
            note(cursor)?
        }
        'A'..='Z' => Token::Drum {
            name: &before.rest()[..1],
            length: Length::read(cursor)?,
            accent: accent(cursor),
        },
        'r' => Token::Rest(Length::read(cursor)?),
        '^' => Token::Tie(Length::read(cursor)?),
        '&' => Token::Slur,
        '|' => Token::Bar,
        'l' if cursor.at_digit() => Token::Length(Length::read(cursor)?),
        'o' => Token::Octave(cursor.integer("octave", 0..=9)?),
        '>' => Token::OctaveBy(1),
        '<' => Token::OctaveBy(-1),
        'v' if matches!(cursor.peek(), Some('+' | '-')) => {
            Token::VolumeBy(cursor.integer("volume", -LOUDEST..=LOUDEST)?)
        }
        'v' => Token::Volume(cursor.integer("volume", 0..=LOUDEST)?),
        'q' => Token::Gate(cursor.integer("gate", 1..=FULL_GATE)?),
        'p' => Token::Pan(cursor.integer("pan", -WIDEST_PAN..=WIDEST_PAN)?),
        'k' => Token::Transpose(cursor.integer("transposition", -96..=96)?),
        '{' => arpeggio(cursor, before.at)?,
        '@' => Token::Instrument(name(cursor)?),
        '$' => pattern(cursor)?,
        '[' => Token::Open,
        '/' => Token::Leave,
        ']' if cursor.at_digit() => Token::Close(cursor.integer("count", 1..=999)?),
        ']' => Token::Close(2),
        other => return Err(stray(other, cursor.since(before.at))),
    })
}

fn stray(c: char, span: Span) -> Problem {
    let remedy = match c {
        '0'..='9' | '.' => {
            "a length goes straight after its note and any sharp or flat, like `f#8.`"
        }
        '\'' | ',' | '~' | '!' | '?' | '+' | '-' => "it goes straight after a note, like `f#'8~a!`",
        'l' => "give the length, like `l8`",
        '(' => "chords go straight after a pattern's name, like `$bass(Am F)`",
        '’' | '‘' => "use a plain `'`",
        _ => {
            "notes are `a` to `g`, a rest is `r`, and drums are capitals; docs/sound.md has the rest"
        }
    };
    span.problem(
        format!("`{}` means nothing here", c.escape_debug()).replace("\\'", "'"),
        remedy,
    )
}

/// The name after an `@` or a `$`.
pub fn name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    match cursor.word() {
        "" => Err(cursor.since(cursor.at).problem(
            "a name is missing",
            "write one here, with no space before it",
        )),
        name => Ok(name),
    }
}

fn note<'a>(cursor: &mut Cursor<'a>) -> Result<Token<'a>> {
    let mut written = pitch(cursor)?;
    let length = Length::read(cursor)?;
    written += octave_marks(cursor);
    let stress = accent(cursor);
    let slide = cursor.eat('~').then(|| pitch(cursor)).transpose()?;
    Ok(Token::Note {
        pitch: written,
        slide,
        length,
        accent: stress + accent(cursor),
    })
}

fn pitch(cursor: &mut Cursor) -> Result<i32> {
    let start = cursor.at;
    let Some(natural) = cursor
        .next()
        .filter(char::is_ascii_lowercase)
        .and_then(chord::semitones)
    else {
        return Err(cursor
            .since(start)
            .problem("a slide needs a note to end on", "write it like `c4~g`"));
    };
    if cursor.eat('b') {
        let remedy = "a flat is `-`, as in `e-`; if these are two notes, put a space between them";
        return Err(cursor
            .since(start)
            .problem("this could be a flat or two notes", remedy));
    }
    Ok(natural + tally(cursor, &['#', '+'], '-') + octave_marks(cursor))
}

fn octave_marks(cursor: &mut Cursor) -> i32 {
    12 * tally(cursor, &['\''], ',')
}

fn accent(cursor: &mut Cursor) -> i32 {
    ACCENT * tally(cursor, &['!'], '?')
}

/// Counts a run of marks, each of which is one up or one down.
fn tally(cursor: &mut Cursor, up: &[char], down: char) -> i32 {
    let marks = cursor.take(|c| up.contains(&c) || c == down);
    marks.chars().map(|c| if c == down { -1 } else { 1 }).sum()
}

fn arpeggio<'a>(cursor: &mut Cursor<'a>, start: usize) -> Result<Token<'a>> {
    const MOST_STEPS: usize = 32;
    let mut steps = Vec::new();
    while cursor.more() && steps.len() <= MOST_STEPS {
        if cursor.eat('}') {
            return Ok(Token::Arpeggio(steps));
        }
        steps.push(cursor.integer("arpeggio's step", -48..=48)?);
        cursor.eat(',');
    }
    let remedy =
        format!("close it on this line, after at most {MOST_STEPS} steps, like `{{0 4 7}}`");
    Err(cursor
        .since(start)
        .problem("this arpeggio does not end", remedy))
}

fn pattern<'a>(cursor: &mut Cursor<'a>) -> Result<Token<'a>> {
    let name = name(cursor)?;
    let start = cursor.at;
    if !cursor.eat('(') {
        return Ok(Token::Pattern(
            name,
            vec![(Entry::Turn(Turn::Transposed(0)), 1)],
        ));
    }
    let entries = entries(cursor)?;
    if !cursor.eat(')') || entries.is_empty() {
        let remedy =
            "give chords or semitones, and close it on this line, like `(Am F)` or `(0 -4)`";
        return Err(cursor
            .since(start)
            .problem("this list is empty or does not end", remedy));
    }
    Ok(Token::Pattern(name, entries))
}

/// Reads chords, semitones and names, up to a `)` or the statement's end.
pub fn entries<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<(Entry<'a>, i32)>> {
    let mut entries = Vec::new();
    loop {
        cursor.take(|c| c.is_whitespace() || c == '|' || c == ',');
        let start = cursor.at;
        let entry = match (cursor.peek(), Chord::read(cursor)?) {
            (None | Some(')'), _) => return Ok(entries),
            (_, Some(chord)) => Entry::Turn(Turn::Over(chord)),
            (Some('0'..='9' | '+' | '-'), _) => {
                Entry::Turn(Turn::Transposed(cursor.integer("transposition", -96..=96)?))
            }
            (Some(c), _) if c.is_alphabetic() => Entry::Named(cursor.word(), cursor.since(start)),
            _ => {
                return Err(cursor
                    .ahead()
                    .problem("this is not a chord", "write one like `C`, `F#m` or `Bb7`"));
            }
        };
        let times = if cursor.eat('*') {
            cursor.integer("count", 1..=999)?
        } else {
            1
        };
        entries.push((entry, times));
    }
}

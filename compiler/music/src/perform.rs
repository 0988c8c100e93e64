//! Playing out a channel's patterns and repeats into a plain list of notes.

use std::rc::Rc;

use vblank_rom::sound::{HIGHEST_NOTE, MIDDLE_C};

use crate::chord::Chord;
use crate::clock::{self, FRAMES_PER_SECOND, Pulses, WHOLE};
use crate::diagnostic::{Result, Span};
use crate::instrument::Instrument;
use crate::phrase::{Entry, FULL_GATE, Item, LOUDEST, Token, Turn};
use crate::sheet::{Channel, Sheet};

const MOST_STEPS: u32 = 1_000_000;
const MOST_DEPTH: u32 = 24;
const MOST_MINUTES: f64 = 20.0;

#[derive(Clone)]
pub struct Note {
    pub start: Pulses,
    pub length: Pulses,
    /// Eighths of its length for which it is held.
    pub gate: i32,
    /// A MIDI number.
    pub pitch: i32,
    /// Where it slides to, and over what length. A tie holds it there.
    pub slide: Option<(i32, Pulses)>,
    /// It carries on from the note before, unstruck.
    pub slurred: bool,
    pub volume: i32,
    pub pan: i32,
    pub arpeggio: Vec<i32>,
    pub instrument: Rc<Instrument>,
    pub span: Span,
}

#[derive(Default)]
pub struct Part {
    pub notes: Vec<Note>,
    pub length: Pulses,
    pub loop_mark: Option<(Pulses, Span)>,
    pub priority: Option<i32>,
}

/// What commands set. A pattern starts with its caller's, and leaves that as it was.
#[derive(Clone)]
struct Style<'s> {
    instrument: Rc<Instrument>,
    octave: i32,
    length: Pulses,
    volume: i32,
    gate: i32,
    pan: i32,
    /// What callers have transposed by, to which `k` adds.
    inherited: i32,
    transpose: i32,
    chord: Option<Chord>,
    arpeggio: &'s [i32],
}

struct Performer<'s> {
    sheet: &'s Sheet<'s>,
    style: Style<'s>,
    part: Part,
    slur: Option<Span>,
    steps: u32,
    depth: u32,
}

pub fn perform<'s>(sheet: &'s Sheet<'s>, channel: &'s Channel<'s>) -> Result<Part> {
    let style = Style {
        instrument: sheet.instrument("pulse50", channel.span)?.clone(),
        octave: 4,
        length: WHOLE / 4,
        volume: 12,
        gate: FULL_GATE,
        pan: 0,
        inherited: 0,
        transpose: 0,
        chord: None,
        arpeggio: &[],
    };
    let mut performer = Performer {
        sheet,
        style,
        part: Part::default(),
        slur: None,
        steps: 0,
        depth: 0,
    };
    performer
        .play(&channel.items, None)
        .map_err(|mut problem| {
            if sheet.channels.len() > 1 {
                problem.message += &format!(" (in `{}`)", channel.name);
            }
            problem
        })?;
    performer.no_slur()?;
    Ok(performer.part)
}

impl<'s> Performer<'s> {
    /// `last_pass` is `Some` directly inside a repeat.
    fn play(&mut self, mut items: &'s [Item<'s>], last_pass: Option<bool>) -> Result<()> {
        while let [Item { token, span }, rest @ ..] = items {
            self.spend(*span)?;
            items = rest;
            match (token, last_pass) {
                (Token::Open, _) => items = self.repeat(rest, *span)?,
                (Token::Leave, Some(true)) => break,
                (Token::Leave, Some(false)) => {}
                _ => self.obey(token, *span)?,
            }
        }
        Ok(())
    }

    fn spend(&mut self, span: Span) -> Result<()> {
        self.steps += 1;
        let frames = self.sheet.directives.tempo.frames(self.part.length as f64);
        let message = if self.depth > MOST_DEPTH {
            return Err(span.problem(
                "this is nested too deeply",
                "check that no pattern or list of chords uses itself",
            ));
        } else if self.steps > MOST_STEPS {
            format!("this channel comes to more than {MOST_STEPS} commands")
        } else if frames > MOST_MINUTES * 60.0 * FRAMES_PER_SECOND {
            format!("this channel plays for more than {MOST_MINUTES} minutes")
        } else {
            return Ok(());
        };
        Err(span.problem(message, "repeat less: music loops by itself"))
    }

    /// Plays the repeat whose `[` comes just before `items`, and gives what follows it.
    fn repeat(&mut self, items: &'s [Item<'s>], open: Span) -> Result<&'s [Item<'s>]> {
        let mut inner = 0;
        for (index, item) in items.iter().enumerate() {
            self.spend(open)?;
            match item.token {
                Token::Open => inner += 1,
                Token::Close(_) if inner > 0 => inner -= 1,
                Token::Close(times) => {
                    let octave = self.style.octave;
                    self.depth += 1;
                    for pass in 1..=times {
                        self.spend(open)?;
                        self.style.octave = octave;
                        self.play(&items[..index], Some(pass == times))?;
                    }
                    self.depth -= 1;
                    return Ok(&items[index + 1..]);
                }
                _ => {}
            }
        }
        Err(open.problem(
            "this repeat does not end",
            "close it with `]` and a count, like `[c e]4`",
        ))
    }

    fn turns(
        &mut self,
        pattern: &'s [Item<'s>],
        entries: &'s [(Entry<'s>, i32)],
        span: Span,
    ) -> Result<()> {
        self.depth += 1;
        for (entry, times) in entries {
            for _ in 0..*times {
                self.spend(span)?;
                match *entry {
                    Entry::Turn(turn) => self.turn(pattern, turn)?,
                    Entry::Named(name, span) => {
                        let lists = &self.sheet.chords;
                        let unknown =
                            || span.unknown("list of chords", name, lists.keys().copied());
                        self.turns(pattern, lists.get(name).ok_or_else(unknown)?, span)?;
                    }
                }
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn turn(&mut self, pattern: &'s [Item<'s>], turn: Turn) -> Result<()> {
        let outer = self.style.clone();
        match turn {
            Turn::Transposed(semitones) => self.style.transpose += semitones,
            Turn::Over(chord) => self.style.chord = Some(chord),
        }
        self.style.inherited = self.style.transpose;
        self.play(pattern, None)?;
        self.style = outer;
        Ok(())
    }

    fn obey(&mut self, token: &'s Token<'s>, span: Span) -> Result<()> {
        let (sheet, style) = (self.sheet, &mut self.style);
        match *token {
            Token::Note {
                pitch,
                slide,
                length,
                accent,
            } => {
                let length = length.pulses(style.length, span)?;
                let note = style.pitched(pitch, slide, length, span)?;
                self.add(note, accent)?;
            }
            Token::Drum {
                name,
                length,
                accent,
            } => {
                let remedy = "notes are in lower case; the drums are K S H O P R T M L X Y Z W";
                let drum = sheet.instruments.get(name);
                let drum = drum.ok_or_else(|| {
                    span.problem(format!("there is no drum called `{name}`"), remedy)
                })?;
                let note = Note {
                    instrument: drum.clone(),
                    ..style.plain(length.pulses(style.length, span)?, span)
                };
                self.add(note, accent)?;
            }
            Token::Rest(length) => {
                self.part.length += length.pulses(style.length, span)?;
                self.no_slur()?;
            }
            Token::Tie(length) => {
                let length = length.pulses(style.length, span)?;
                if let Some(note) = self.sounding() {
                    note.length += length;
                }
                self.part.length += length;
            }
            Token::Slur => self.slur = Some(span),
            Token::Bar => self.check_bar(span)?,
            Token::Loop => {
                if self
                    .part
                    .loop_mark
                    .replace((self.part.length, span))
                    .is_some()
                {
                    return Err(span.problem(
                        "this channel reaches `loop` twice",
                        "keep one, outside any repeat",
                    ));
                }
            }
            Token::Length(length) => style.length = length.pulses(style.length, span)?,
            Token::Octave(octave) => style.octave = octave,
            Token::OctaveBy(step) => style.octave += step,
            Token::Volume(volume) => style.volume = volume,
            Token::VolumeBy(step) => style.volume = (style.volume + step).clamp(0, LOUDEST),
            Token::Gate(gate) => style.gate = gate,
            Token::Pan(pan) => style.pan = pan,
            Token::Transpose(semitones) => style.transpose = style.inherited + semitones,
            Token::Priority(priority) => self.part.priority = Some(priority),
            Token::Arpeggio(ref steps) => style.arpeggio = steps,
            Token::Instrument(name) => style.instrument = sheet.instrument(name, span)?.clone(),
            Token::Setting(setting) => setting.apply(Rc::make_mut(&mut style.instrument)),
            Token::Pattern(name, ref entries) => {
                let unknown = || span.unknown("pattern", name, sheet.patterns.keys().copied());
                self.turns(sheet.patterns.get(name).ok_or_else(unknown)?, entries, span)?;
            }
            Token::Open | Token::Leave | Token::Close(_) => {
                return Err(span.problem(
                    "this is not inside a repeat",
                    "open one with `[` in the same channel or pattern",
                ));
            }
        }
        Ok(())
    }

    /// The note that has only just ended.
    fn sounding(&mut self) -> Option<&mut Note> {
        self.part
            .notes
            .last_mut()
            .filter(|note| note.start + note.length == self.part.length)
    }

    fn add(&mut self, note: Note, accent: i32) -> Result<()> {
        if self.sheet.directives.tempo.frames(note.length as f64) < 1.0 - 1e-9 {
            let remedy =
                "lengthen it or slow the tempo; for a quick run use a slide, like `c16~c'`";
            return Err(note
                .span
                .problem("this note is shorter than a frame", remedy));
        }
        if self.sounding().is_none() {
            self.no_slur()?;
        }
        let (start, volume) = (self.part.length, (note.volume + accent).clamp(0, LOUDEST));
        self.part.length += note.length;
        self.part.notes.push(Note {
            start,
            volume,
            slurred: self.slur.take().is_some(),
            ..note
        });
        Ok(())
    }

    fn no_slur(&self) -> Result<()> {
        self.slur.map_or(Ok(()), |span| {
            Err(span.problem("this `&` does not join two notes", "remove it"))
        })
    }

    fn check_bar(&self, span: Span) -> Result<()> {
        let bar = self.sheet.directives.bar;
        let (bars, over) = (self.part.length / bar, self.part.length % bar);
        let message = match over {
            0 => return Ok(()),
            _ if bars > 0 && over < bar / 2 => {
                format!("bar {bars} is too long by {}", clock::in_words(over))
            }
            _ => format!(
                "bar {} is too short by {}",
                bars + 1,
                clock::in_words(bar - over)
            ),
        };
        Err(span.problem(
            message,
            "mend the lengths before this bar line, or set `meter`",
        ))
    }
}

impl Style<'_> {
    /// Middle C in this style, untransposed, as a drum is played.
    fn plain(&self, length: Pulses, span: Span) -> Note {
        Note {
            start: 0,
            length,
            gate: self.gate,
            pitch: MIDDLE_C,
            slide: None,
            slurred: false,
            volume: self.volume,
            pan: self.pan,
            arpeggio: Vec::new(),
            instrument: self.instrument.clone(),
            span,
        }
    }

    fn pitched(
        &self,
        written: i32,
        slide: Option<i32>,
        length: Pulses,
        span: Span,
    ) -> Result<Note> {
        let place = |written: i32| {
            let note = 12 * (self.octave + 1) + written;
            let note = self.chord.map_or(note, |chord| chord.place(note)) + self.transpose;
            let remedy =
                "keep between `o0 c` and `o9 b`, and check for a `>` or `<` that is never undone";
            let heard = (12..=HIGHEST_NOTE).contains(&note).then_some(note);
            heard.ok_or_else(|| span.problem("this note is outside the console's range", remedy))
        };
        let pitch = place(written)?;
        let arpeggio = self
            .arpeggio
            .iter()
            .map(|step| Ok(place(written + step)? - pitch));
        Ok(Note {
            pitch,
            slide: slide.map(place).transpose()?.map(|target| (target, length)),
            arpeggio: arpeggio.collect::<Result<_>>()?,
            ..self.plain(length, span)
        })
    }
}

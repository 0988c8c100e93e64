//! Sorting a text's lines into directives, definitions and channels.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use vblank_rom::memory::ROM;
use vblank_rom::sound::{VOICES, wave};

use crate::cursor::{self, Cursor};
use crate::diagnostic::{Result, Span};
use crate::directive::{self, Directives};
use crate::files::read_recorded;
use crate::instrument::{Instrument, Setting};
use crate::phrase::{self, Entry, Item};
use crate::{Files, Recording};

const MOST_TEXT_BYTES: usize = 1 << 20;

pub type Instruments = BTreeMap<String, Rc<Instrument>>;

pub struct Channel<'a> {
    pub name: &'a str,
    pub span: Span,
    pub items: Vec<Item<'a>>,
}

/// A text that has been read and not yet played.
#[derive(Default)]
pub struct Sheet<'a> {
    pub directives: Directives,
    pub instruments: Instruments,
    pub patterns: BTreeMap<&'a str, Vec<Item<'a>>>,
    pub chords: BTreeMap<&'a str, Vec<(Entry<'a>, i32)>>,
    pub channels: Vec<Channel<'a>>,
}

/// What a line of bare notes adds to.
#[derive(Clone, Copy)]
enum Open<'a> {
    Channel(usize),
    Pattern(&'a str),
}

struct Reader<'a, 'f> {
    sheet: Sheet<'a>,
    open: Option<Open<'a>>,
    /// The kind and name of everything that may be said only once.
    said: BTreeSet<(&'static str, &'a str)>,
    files: Files<'f>,
    sample_bytes: usize,
}

pub fn read<'a>(text: &'a str, instruments: Instruments, files: Files) -> Result<Sheet<'a>> {
    if text.len() > MOST_TEXT_BYTES {
        return Err(
            Span::default().problem("this text is over 1 MiB", "check that it is the right file")
        );
    }
    let sheet = Sheet {
        instruments,
        ..Sheet::default()
    };
    let mut reader = Reader {
        sheet,
        open: None,
        said: BTreeSet::new(),
        files,
        sample_bytes: 0,
    };
    for mut statement in cursor::statements(text) {
        if statement.more() {
            reader.statement(statement)?;
        }
    }
    Ok(reader.sheet)
}

impl<'a> Reader<'a, '_> {
    fn statement(&mut self, start: Cursor<'a>) -> Result<()> {
        let mut cursor = start;
        let sigil = ['@', '$'].into_iter().find(|&sigil| cursor.eat(sigil));
        let name = cursor.word();
        let span = cursor.since(start.at);
        cursor.more();
        match sigil {
            _ if name.is_empty() => self.notes(start),
            Some('@') if cursor.eat('=') => {
                self.say_once("instrument", name, span)?;
                let instrument = self.instrument(cursor)?;
                self.sheet
                    .instruments
                    .insert(name.to_owned(), Rc::new(instrument));
                self.open = None;
                Ok(())
            }
            Some('$') if cursor.eat('=') => {
                self.say_once("pattern", name, span)?;
                self.open = Some(Open::Pattern(name));
                self.notes(cursor)
            }
            None if cursor.eat(':') => {
                self.open_channel(name, span)?;
                self.notes(cursor)
            }
            None if name == "chords" => {
                self.open = None;
                self.chords(cursor)
            }
            None if directive::NAMES.contains(&name) && cursor.peek() != Some('=') => {
                self.say_once("directive", name, span)?;
                self.sheet.directives.read(name, &mut cursor)
            }
            _ => self.notes(start),
        }
    }

    fn say_once(&mut self, kind: &'static str, name: &'a str, span: Span) -> Result<()> {
        if self.said.insert((kind, name)) {
            return Ok(());
        }
        let remedy =
            format!("each {kind} holds for the whole text: remove or rename one of the two");
        Err(span.problem(format!("the {kind} `{name}` is given twice"), remedy))
    }

    fn open_channel(&mut self, name: &'a str, span: Span) -> Result<()> {
        let channels = &mut self.sheet.channels;
        let index = channels
            .iter()
            .position(|channel| channel.name == name)
            .unwrap_or(channels.len());
        if index == VOICES {
            let message = format!("this is one channel more than the console's {VOICES} voices");
            return Err(span.problem(
                message,
                "check its spelling, or let two parts share a channel",
            ));
        }
        if index == channels.len() {
            channels.push(Channel {
                name,
                span,
                items: Vec::new(),
            });
        }
        self.open = Some(Open::Channel(index));
        Ok(())
    }

    fn notes(&mut self, cursor: Cursor<'a>) -> Result<()> {
        if self.open.is_none() && self.sheet.channels.is_empty() {
            self.open_channel("(unnamed)", cursor.ahead())?;
        }
        match self.open {
            Some(Open::Channel(index)) => {
                phrase::read(cursor, &mut self.sheet.channels[index].items)
            }
            Some(Open::Pattern(name)) => {
                phrase::read(cursor, self.sheet.patterns.entry(name).or_default())
            }
            None => {
                let remedy = "start the line with a channel's name, like `lead:`";
                Err(cursor
                    .ahead()
                    .problem("this line belongs to no channel", remedy))
            }
        }
    }

    fn chords(&mut self, mut cursor: Cursor<'a>) -> Result<()> {
        let span = cursor.ahead();
        let name = cursor.word();
        if !(name.starts_with(char::is_lowercase) && cursor.more() && cursor.eat('=')) {
            let remedy = "write it like `chords verse = Am F C G`";
            return Err(span.problem("chords need a lower-case name and an `=`", remedy));
        }
        self.say_once("list of chords", name, span)?;
        self.sheet
            .chords
            .insert(name, phrase::entries(&mut cursor)?);
        cursor.finish()
    }

    fn instrument(&mut self, mut cursor: Cursor) -> Result<Instrument> {
        cursor.more();
        let mut instrument = if cursor.peek() == Some('"') {
            self.recorded(&mut cursor)?
        } else {
            cursor.eat('@');
            let span = cursor.ahead();
            Instrument::clone(self.sheet.instrument(phrase::name(&mut cursor)?, span)?)
        };
        while cursor.more() {
            Setting::read(&mut cursor)?.apply(&mut instrument);
        }
        Ok(instrument)
    }

    /// Reads `"file.wav"`, and a `loop=` after it.
    fn recorded(&mut self, cursor: &mut Cursor) -> Result<Instrument> {
        let start = cursor.at;
        cursor.eat('"');
        let path = cursor.take(|c| c != '"');
        if !cursor.eat('"') {
            return Err(cursor
                .since(start)
                .problem("this file's name does not end", "close it with `\"`"));
        }
        let span = cursor.since(start);
        let bytes = (self.files)(path)
            .map_err(|why| span.problem(why, "give its path from the game's crate"))?;
        let has_loop = cursor.more() && cursor.rest().starts_with("loop=");
        let mut recording = read_recorded(&bytes, !has_loop).map_err(|mut error| {
            if !has_loop && read_recorded(&bytes, false).is_ok() {
                error.remedy += ", or leave its loop out with `loop=none`";
            }
            span.problem(error.message, error.remedy)
        })?;
        self.sample_bytes += recording.byte_count();
        if self.sample_bytes > ROM.size as usize {
            return Err(span.problem("these recordings are larger than a ROM", "shorten them"));
        }
        if has_loop {
            cursor.take(|c| c != '=');
            cursor.next();
            if cursor.rest().starts_with("none") {
                cursor.take(|c| c.is_ascii_alphabetic());
            } else {
                let ms = cursor.decimal("loop's start", 0.0..=recording.milliseconds())?;
                recording = recording.looping_from(ms);
            }
        }
        let make: Box<dyn FnOnce() -> Recording> = Box::new(|| recording);
        Ok(Instrument::plain(
            wave::SAMPLE,
            Some(Rc::new(LazyCell::new(make))),
        ))
    }
}

impl Sheet<'_> {
    pub fn instrument(&self, name: &str, span: Span) -> Result<&Rc<Instrument>> {
        let known = self
            .instruments
            .keys()
            .map(String::as_str)
            .filter(|known| known.len() > 1);
        self.instruments
            .get(name)
            .ok_or_else(|| span.unknown("instrument", name, known))
    }
}

//! What is wrong with a replay or a hash file, and where.

use std::{fmt, ops::Range};

/// A numbered line of a file.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Where `part`, which is a slice of this line, lies in it.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// An error that points at `part`, which is a slice of this line.
    pub fn error(&self, part: &str, message: impl Into<String>) -> ReplayError {
        let span = self.span(part);
        let place = Place {
            line: self.number,
            text: printable(self.text),
            indent: self.text[..span.start].chars().count(),
            width: part.chars().count().max(1),
        };
        ReplayError {
            place: Some(place),
            ..ReplayError::new(message)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    text: String,
    indent: usize,
    width: usize,
}

/// What is wrong with a replay or a hash file. An error in one line displays with that line and
/// a caret; an error in the whole file is a single line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayError {
    message: String,
    place: Option<Place>,
}

impl ReplayError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: printable(&message.into()),
            place: None,
        }
    }

    /// The line that is wrong, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The message, led by the name of the file that it is about.
    pub fn in_file(&self, file: impl fmt::Display) -> String {
        let separator = if self.place.is_some() { ":" } else { ": " };
        format!("{file}{separator}{self}")
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Place {
            line,
            text,
            indent,
            width,
        }) = &self.place
        else {
            return f.write_str(&self.message);
        };
        let gutter = line.to_string().len();
        writeln!(f, "{line}:{}: {}", indent + 1, self.message)?;
        writeln!(f, "  {line} | {}", text.trim_end())?;
        write!(f, "  {:gutter$} | {:indent$}{:^<width$}", "", "", "")
    }
}

impl std::error::Error for ReplayError {}

/// Replaces control codes one for one, so that they reach no terminal and the caret stays put.
pub(super) fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if vblank_rom::steers_terminal(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(safe).collect()
}

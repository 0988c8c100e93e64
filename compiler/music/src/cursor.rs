//! Cutting a text into statements, and reading words and numbers from one.

use std::ops::RangeInclusive;

use crate::diagnostic::{Result, Span};

/// The text's lines, cut again at each `;`, without their comments.
pub fn statements(text: &str) -> Vec<Cursor<'_>> {
    let mut found = Vec::new();
    let (mut start, mut quoted, mut comment, mut last) = (0, false, None, ' ');
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        let plain = !quoted && comment.is_none();
        match c {
            '"' => quoted = !quoted,
            // After a letter or another sharp, `#` is a sharp.
            '#' if plain && (last.is_whitespace() || last == '|' || last == ';') => {
                comment = Some(at)
            }
            '/' if plain && text[at..].starts_with("//") => comment = Some(at),
            '\n' | '\r' | ';' if plain || c != ';' => {
                found.push(Cursor {
                    text: &text[..comment.unwrap_or(at)],
                    at: start,
                });
                (start, quoted, comment) = (at + 1, false, None);
            }
            _ => {}
        }
        last = c;
    }
    found
}

/// A place in a statement.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// From the start of the whole text to the end of the statement.
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    pub fn eat(&mut self, c: char) -> bool {
        self.peek() == Some(c) && self.next().is_some()
    }

    pub fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Skips spaces, and says whether anything follows them.
    pub fn more(&mut self) -> bool {
        self.take(char::is_whitespace);
        !self.rest().is_empty()
    }

    /// A name, which may be empty. It is cut short at a length that no real name reaches, so that
    /// looking ahead for one is always quick.
    pub fn word(&mut self) -> &'a str {
        const LONGEST: usize = 64;
        let rest = self.rest();
        let letters = rest
            .chars()
            .take(LONGEST)
            .take_while(|&c| c.is_alphanumeric() || c == '_');
        let length = letters.map(char::len_utf8).sum();
        self.at += length;
        &rest[..length]
    }

    /// From `start` to here.
    pub fn since(&self, start: usize) -> Span {
        Span {
            start,
            end: self.at,
        }
    }

    /// From here to the next space.
    pub fn ahead(mut self) -> Span {
        let start = self.at;
        self.take(|c| !c.is_whitespace());
        self.since(start)
    }

    pub fn at_digit(&self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    /// A whole number in `range`. `what` names it in an error.
    pub fn integer(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32> {
        self.parse(what, range, |c| c.is_ascii_digit())
    }

    /// A number in `range` that may have a fraction.
    pub fn decimal(&mut self, what: &str, range: RangeInclusive<f64>) -> Result<f64> {
        self.parse(what, range, |c| c.is_ascii_digit() || c == '.')
    }

    fn parse<T>(
        &mut self,
        what: &str,
        range: RangeInclusive<T>,
        part: fn(char) -> bool,
    ) -> Result<T>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let start = self.at;
        let _ = self.eat('-') || self.eat('+');
        self.take(part);
        let number = self.text[start..self.at]
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let remedy = format!(
                "write a number from {} to {} here",
                range.start(),
                range.end()
            );
            let fault = if self.at == start {
                "missing"
            } else {
                "out of range"
            };
            self.since(start)
                .problem(format!("the {what} is {fault}"), remedy)
        })
    }

    /// Fails unless the statement is over.
    pub fn finish(&mut self) -> Result<()> {
        if self.more() {
            let remedy = "remove it, or put it on a line of its own";
            return Err(self
                .ahead()
                .problem("this line should have ended by here", remedy));
        }
        Ok(())
    }
}

//! An `expect` line.

use std::{cmp::Ordering, fmt, ops::Range};

use super::{ReplayError, error::Line};
use crate::{
    Console,
    watch::{self, Literal},
};

/// A sign, and a test for the orderings that satisfy it.
type Comparison = (&'static str, fn(Ordering) -> bool);

/// Each way to write a comparison, longest first.
const COMPARISONS: [Comparison; 10] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
    ("≠", Ordering::is_ne),
    ("≤", Ordering::is_le),
    ("≥", Ordering::is_ge),
];

/// A claim about a game's state, such as `score >= 10`.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// The whole line and its number, so that errors found while playing can point into it.
    text: String,
    line: usize,
    path: Range<usize>,
    comparison: usize,
    value: Range<usize>,
    literal: Literal,
}

impl Expectation {
    /// Reads a claim, without the word `expect`.
    pub fn parse(claim: &str) -> Result<Self, ReplayError> {
        Self::in_line(
            Line {
                number: 1,
                text: claim,
            },
            claim.trim(),
        )
    }

    pub(super) fn in_line(line: Line<'_>, claim: &str) -> Result<Self, ReplayError> {
        let usage =
            "write a watch, one of == != < <= > >=, and a value, as in `expect score >= 10`";
        let path_end = claim.find(|c: char| c.is_whitespace() || "=!<>≠≤≥".contains(c));
        let (path, rest) = claim.split_at(path_end.unwrap_or(claim.len()));
        let rest = rest.trim_start();
        let comparison = (COMPARISONS
            .iter()
            .position(|(sign, _)| rest.starts_with(sign)))
        .filter(|_| !path.is_empty())
        .ok_or_else(|| line.error(rest, usage))?;
        let value = rest[COMPARISONS[comparison].0.len()..].trim_start();
        if value.is_empty() || value.starts_with(['=', '<', '>']) {
            return Err(line.error(rest, usage));
        }
        Ok(Self {
            text: line.text.into(),
            line: line.number,
            path: line.span(path),
            comparison,
            value: line.span(value),
            literal: Literal::parse(value).map_err(|message| line.error(value, message))?,
        })
    }

    /// The line of the replay that it is on.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Tests the claim now. `Ok(None)` means that it holds, and `Ok(Some(_))` says what was found
    /// instead. An error means that it could never hold, because a name or the value is wrong.
    pub fn objection(&self, console: &Console) -> Result<Option<String>, ReplayError> {
        let line = Line {
            number: self.line,
            text: &self.text,
        };
        let path = &self.text[self.path.clone()];
        let variable = match watch::find(console, path) {
            Ok(variable) => variable,
            Err(error) if error.is_absent() => return Ok(Some(error.message)),
            Err(error) => return Err(line.error(&path[error.span], error.message)),
        };
        let order = (self.literal.compare(variable, path))
            .map_err(|message| line.error(&self.text[self.value.clone()], message))?;
        let holds = order.is_some_and(COMPARISONS[self.comparison].1);
        Ok((!holds).then(|| format!("`{path}` is {}", variable.value())))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, value) = (
            &self.text[self.path.clone()],
            &self.text[self.value.clone()],
        );
        write!(f, "{path} {} {value}", COMPARISONS[self.comparison].0)
    }
}

//! Errors and warnings that point into the text.

use std::fmt;

use vblank_rom::{printable, slip_for, steers_terminal};

/// A run of bytes in the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A diagnostic that does not yet know its line.
#[derive(Debug)]
pub struct Problem {
    span: Span,
    pub message: String,
    remedy: String,
}

pub type Result<T> = std::result::Result<T, Problem>;

impl Span {
    pub fn problem(self, message: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem {
            span: self,
            message: message.into(),
            remedy: remedy.into(),
        }
    }

    /// Says that `name` is none of the `known` names of its kind.
    pub fn unknown<'a>(
        self,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Problem {
        const MOST_LISTED: usize = 80;
        let known: Vec<_> = known.take(MOST_LISTED).collect();
        let remedy = match slip_for(name, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => "define it first, as docs/sound.md shows".to_owned(),
            None => format!("use one of: {}", known.join(", ")),
        };
        self.problem(format!("there is no {kind} called `{name}`"), remedy)
    }
}

impl Problem {
    pub fn locate(self, text: &str) -> Diagnostic {
        /// Characters shown on each side of the place.
        const CONTEXT: usize = 60;
        let (before, after) = text.split_at(self.span.start);
        let head: Vec<char> = before
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or("")
            .chars()
            .collect();
        let tail = after.split(['\n', '\r']).next().unwrap_or("").trim_end();
        let shown = &head[head.len().saturating_sub(CONTEXT)..];
        let excerpt = shown.iter().copied().chain(tail.chars().take(CONTEXT));
        let width = text[self.span.start..self.span.end]
            .trim_end()
            .chars()
            .count();
        Diagnostic {
            line: 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count(),
            column: head.len() + 1,
            message: printable(&self.message).into(),
            remedy: printable(&self.remedy).into(),
            excerpt: excerpt
                .map(|c| if steers_terminal(c) { ' ' } else { c })
                .collect(),
            carets: " ".repeat(shown.len()) + &"^".repeat(width.clamp(1, CONTEXT)),
        }
    }
}

/// What is wrong with a text, where, and what to do.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub remedy: String,
    excerpt: String,
    carets: String,
}

impl Diagnostic {
    /// The whole message, for a text that is called `name`.
    pub fn render(&self, name: &str) -> String {
        let Self {
            line,
            column,
            message,
            remedy,
            excerpt,
            carets,
        } = self;
        let gutter = " ".repeat(line.to_string().len());
        format!(
            "{message}\n{gutter}--> {name}:{line}:{column}\n{line} | {excerpt}\n\
             {gutter} | {carets}\n{gutter} = help: {remedy}"
        )
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render("text"))
    }
}

impl std::error::Error for Diagnostic {}

//! Cuts the settings into pieces that are parsed apart. A TOML parser that is given the whole file
//! loses its place at a bad line, and drops good ones.

use std::ops::Range;
use std::rc::Rc;

use toml::de::DeTable;

/// How far a list is followed in search of its end.
const MOST_LINES: usize = 100;

/// A heading, or a name with its value: one line, or several that a list spans.
pub struct Statement {
    /// Its first line, from 1.
    pub line: usize,
    /// Where it is in the file.
    pub span: Range<usize>,
    /// Its text, without the habits of editors that TOML forbids.
    pub text: String,
    /// The name in the last heading, however badly that is typed.
    pub section: Option<Rc<str>>,
}

impl Statement {
    pub fn is_heading(&self) -> bool {
        self.text.trim_start().starts_with('[')
    }

    /// Whether it is under this heading, or else above them all.
    pub fn is_in(&self, section: Option<&str>) -> bool {
        self.section.as_deref().map(plain) == section.map(plain)
    }

    /// Where in its text the value is, if it sets this name.
    pub fn value_of(&self, section: Option<&str>, name: &str) -> Option<Range<usize>> {
        let table = DeTable::parse(self.is_in(section).then_some(&self.text)?).ok()?;
        let (key, value) = table.get_ref().iter().next()?;
        (plain(key.get_ref()) == plain(name) && !value.get_ref().is_table()).then(|| value.span())
    }
}

/// A name without the differences that do not matter.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

/// All but the blank lines and the comments.
pub fn statements(file: &str) -> impl Iterator<Item = Statement> {
    let lines = lines(file);
    let (mut next, mut section) = (0, None);
    std::iter::from_fn(move || {
        let code = |line: &Range<usize>| file[line.clone()].split('#').next().unwrap_or_default();
        let is_code = |line| !tidied(code(line)).trim().is_empty();
        let first = next + lines[next..].iter().position(is_code)?;
        let span_to = |last: usize| lines[first].start..lines[last].end;
        // The lines of a list go together only if they then make sense.
        let mut depth = 0;
        let length = lines[first..].iter().take(MOST_LINES).position(|line| {
            let count = |marks: [char; 2]| code(line).matches(marks).count() as isize;
            depth += count(['[', '{']) - count([']', '}']);
            depth <= 0
        });
        let is_sound = |&last: &usize| DeTable::parse(&tidied(&file[span_to(last)])).is_ok();
        let last = length.filter(|&more| more > 0).map(|more| first + more);
        let last = last.filter(is_sound).unwrap_or(first);
        next = last + 1;
        if let Some(heading) = tidied(code(&lines[first])).trim().strip_prefix('[') {
            section = Some(heading.trim_matches(|c: char| !c.is_alphanumeric()).into());
        }
        Some(Statement {
            line: first + 1,
            span: span_to(last),
            text: tidied(&file[span_to(last)]),
            section: section.clone(),
        })
    })
}

/// Where each line is, without its ending, which may be any system's.
fn lines(file: &str) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    while let Some(length) = file[start..].find(['\r', '\n']) {
        let end = start + length;
        lines.push(start..end);
        start = end + 1 + usize::from(file[end..].starts_with("\r\n"));
    }
    lines.push(start..file.len());
    lines
}

fn tidied(text: &str) -> String {
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
    (text.replace('\r', "\n").replace(['“', '”'], "\"")).replace('\u{a0}', " ")
}

//! Turns cargo's JSON messages into what an author should read.
//!
//! `#[cart]` gives each function a twin that holds a copy of its body. So rustc reports a mistake
//! twice, and a call to a function that has no twin in terms of names that the author never wrote.

use std::{
    collections::HashSet,
    env,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use serde::Deserialize;

/// The ending of every name that the macro makes up for a twin.
const TWIN: &str = "__twin";

#[derive(Deserialize)]
struct Event {
    manifest_path: Option<PathBuf>,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: Option<String>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    column_start: usize,
    is_primary: bool,
    text: Vec<SpanLine>,
}

#[derive(Deserialize)]
struct SpanLine {
    text: String,
    highlight_start: usize,
    highlight_end: usize,
}

impl Span {
    fn place(&self) -> String {
        format!(
            "{}:{}:{}",
            self.file_name, self.line_start, self.column_start
        )
    }
}

/// Collects one build's messages.
pub(crate) struct Diagnostics {
    game: PathBuf,
    /// Each message so far, with its place.
    seen: HashSet<(String, Option<String>)>,
    errors: Vec<String>,
    /// Errors that come only from twins. A plain error can cause these, so they wait for it.
    twin_errors: Vec<String>,
    warnings: Vec<String>,
    pub executable: Option<PathBuf>,
}

impl Diagnostics {
    pub fn new(game: &Path) -> Self {
        Self {
            game: game.into(),
            seen: HashSet::new(),
            errors: Vec::new(),
            twin_errors: Vec::new(),
            warnings: Vec::new(),
            executable: None,
        }
    }

    /// Takes one line of cargo's standard output.
    pub fn take(&mut self, line: &str) {
        let Ok(event) = serde_json::from_str::<Event>(line) else {
            return;
        };
        self.executable = event.executable.or(self.executable.take());
        let Some(diagnostic) = event.message else {
            return;
        };
        let span = diagnostic.spans.iter().find(|span| span.is_primary);
        let place = span.map(Span::place);
        if !self.seen.insert((diagnostic.message.clone(), place)) {
            return;
        }
        let rendered = diagnostic
            .rendered
            .clone()
            .unwrap_or_else(|| diagnostic.message.clone());
        let in_game = event
            .manifest_path
            .is_some_and(|path| path.parent() == Some(&self.game));
        match (diagnostic.level.as_str(), span) {
            ("warning", Some(_)) if in_game => self.warnings.push(rendered),
            ("error", Some(span)) if diagnostic.message.contains(TWIN) => {
                self.twin_errors.push(not_cart_code(span));
            }
            ("error", _) if diagnostic.message.contains("function `cartridge`") => {
                self.errors.push(NO_MAIN.into());
            }
            ("error", _) if !diagnostic.message.starts_with("aborting due to") => {
                self.errors.push(rendered);
            }
            _ => {}
        }
    }

    /// The errors, if rustc gave any.
    pub fn errors(&self) -> Option<String> {
        let errors = if self.errors.is_empty() {
            &self.twin_errors
        } else {
            &self.errors
        };
        (!errors.is_empty()).then(|| with_short_paths(errors).trim_end().into())
    }

    pub fn warnings(&self) -> String {
        with_short_paths(&self.warnings)
    }
}

const NO_MAIN: &str = "error: this crate has no entry point\n  = help: in src/lib.rs, write \
    `#[cart(main, id = \"my-game\")] async fn run(game: &mut Game) { … }`\n\n";

/// The message for a call, at `span`, to a function that has no twin.
fn not_cart_code(span: &Span) -> String {
    let (place, line_start) = (span.place(), span.line_start);
    let (source, start, end) = (span.text.first()).map_or(("", 1, 1), |line| {
        (&line.text, line.highlight_start, line.highlight_end)
    });
    let (indent, width) = (start.saturating_sub(1), end.saturating_sub(start));
    let name: String = source.chars().skip(indent).take(width).collect();
    let gutter = " ".repeat(line_start.to_string().len());
    let source = source.replace('\t', " ");
    format!(
        "error: `{name}` is not cart code, so the console cannot run it\n\
         {gutter}--> {place}\n\
         {gutter} |\n\
         {line_start} | {source}\n\
         {gutter} | {:indent$}{:^<width$}\n\
         {gutter} |\n\
         {gutter} = help: if it is yours, mark it (or its impl block) #[cart]\n\
         {gutter} = help: to run it when the ROM is built, call it in a `const` or an `asset!`\n\n",
        "", ""
    )
}

/// To the runner, the game is far away, so rustc gives its paths in full.
fn with_short_paths(messages: &[String]) -> String {
    let text = messages.concat();
    match env::current_dir() {
        Ok(here) if here.parent().is_some() => {
            text.replace(&format!(" {}{MAIN_SEPARATOR}", here.display()), " ")
        }
        _ => text,
    }
}

//! Turns cargo's JSON messages into what an author should read.
//!
//! `#[cart]` gives each function a twin that holds a copy of its body. So rustc reports a mistake
//! twice, once in the twin's terms, and reports a call to a function that has no twin with names
//! that the author never wrote.

use std::{
    collections::{HashMap, HashSet},
    env,
    path::{Path, PathBuf},
};

use serde::{Deserialize, de::IgnoredAny};

/// The ending of every name that the macro makes up for a twin.
const TWIN: &str = "__twin";
/// rustc's code for a path whose start is no module or type. A function's twin is `name::__twin`.
const BAD_PATH: &str = "E0433";

/// How rustc begins the parts of a message that tell only of the kit's workings.
const ASIDES: [&str; 6] = [
    "= help: the following other types implement trait `vblank_kit::Data`",
    "= help: the following other types implement trait `vblank_kit::__private",
    "= help: the following other types implement trait `vblank_kit::mirrors",
    "note: required by a bound in `vblank_kit::__private",
    "note: required by a bound in `vblank_kit::mirrors",
    "= note: this error originates in the attribute macro `cart`",
];

/// What to do about the errors by which rustc refuses a twin, by their codes and some of their words.
const REMEDIES: [(&str, &str, &str); 10] = [
    (
        "E0015",
        "",
        "in cart code, a call with a float, and `fx`, `rgb`, `tag`, `still` and `named` with a \
         constant, run on the host: make yours a `const fn`, or rename it",
    ),
    (
        "E0223",
        "ambiguous associated type",
        "if this is a constant, cart code needs its name in capitals throughout",
    ),
    (
        "E0277",
        "cannot hold a `!`",
        "in place of `Err(error)?` or `None?`, write `return Err(error)` or `return None`",
    ),
    (
        "E0308",
        "expected fn pointer, found closure",
        "in cart code, a pointer never leads to a closure: write a `#[cart] fn`, and give its name",
    ),
    (
        "E0308",
        "no two closures",
        "in cart code, a branch cannot choose between closures: choose inside one closure",
    ),
    (
        "E0530",
        "",
        "in cart code, a variant or a constant starts with a capital: rename it",
    ),
    (
        "E0532",
        "found constant",
        "in cart code, call a constant that is a pointer with brackets round it: `(EASE)(t)`",
    ),
    (
        "E0574",
        "",
        "in cart code, only a struct or a variant starts with a capital: rename the function",
    ),
    (
        "E0659",
        "#[cart",
        "cart code cannot use a macro of your own: rename it, and use a function here",
    ),
    (
        "E0782",
        "found a trait",
        "cart code cannot call this through its trait's name: write a method call, as in \
         `a.max(b)` or `|it| it.into()`",
    ),
];

const NO_MAIN: &str = "error: this crate has no entry point\n  = help: in src/lib.rs, write \
    `#[cart(main, id = \"my-game\")] async fn run(game: &mut Game) { … }`\n\n";

#[derive(Deserialize)]
struct Event {
    manifest_path: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    code: Option<Code>,
    message: String,
    rendered: Option<String>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    column_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<IgnoredAny>,
    text: Vec<SpanLine>,
}

#[derive(Deserialize)]
struct SpanLine {
    text: String,
    highlight_start: usize,
    highlight_end: usize,
}

/// How likely an error is to be the author's own mistake, in the author's own terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// It is in code that a macro wrote, so it may only echo a plainer error.
    Macro,
    /// A misspelt name gives this in the twin, at the same place as a better error.
    Path,
    Plain,
}

impl Diagnostic {
    fn span(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// Diagnostics that share this are about the same thing.
    fn subject(&self) -> String {
        self.span()
            .map_or_else(|| self.message.clone(), Span::place)
    }

    fn is_bad_path(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.code == BAD_PATH)
    }

    /// The call, if this is about a function that has no twin.
    fn call_with_no_twin(&self) -> Option<&Span> {
        let span = self.span()?;
        let names_a_function = span
            .label
            .as_ref()
            .is_some_and(|label| label.contains("function `"));
        (self.message.contains(TWIN) || self.is_bad_path() && names_a_function).then_some(span)
    }

    fn origin(&self) -> Origin {
        if self.call_with_no_twin().is_some()
            || self.span().is_some_and(|span| span.expansion.is_some())
        {
            Origin::Macro
        } else if self.is_bad_path() {
            Origin::Path
        } else {
            Origin::Plain
        }
    }

    fn text(&self) -> String {
        match self.call_with_no_twin() {
            Some(span) => not_cart_code(span),
            None if self.message.contains("function `cartridge`") => NO_MAIN.into(),
            None => {
                let text = self.rendered.as_ref().unwrap_or(&self.message);
                match self.remedy() {
                    // All of rustc's own advice would be about the twin.
                    Some(remedy) => {
                        let text = without_asides(text, &[""]);
                        format!("{}\n  = help: {remedy}\n\n", text.trim_end())
                    }
                    None => without_asides(text, &ASIDES),
                }
            }
        }
    }

    fn remedy(&self) -> Option<&str> {
        let code = &self.code.as_ref()?.code;
        let text = self.rendered.as_ref()?;
        let fits = |(known, words, _): &&(&str, &str, &str)| known == code && text.contains(words);
        REMEDIES.iter().find(fits).map(|it| it.2)
    }
}

impl Span {
    /// Whether it is a `#[cart]`, where rustc puts what it cannot place in the author's code.
    fn is_attribute(&self) -> bool {
        let text = self.text.first().map(|line| line.text.trim_start());
        self.expansion.is_some()
            && text.is_some_and(|it| it.starts_with("#[cart") && it.ends_with(']'))
    }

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
    /// Where the paths that rustc gives begin.
    workspace: PathBuf,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Diagnostics {
    pub fn new(game: &Path, workspace: &Path) -> Self {
        Self {
            game: game.into(),
            workspace: workspace.into(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Takes one line of cargo's standard output.
    pub fn take(&mut self, line: &str) {
        let Ok(event) = serde_json::from_str::<Event>(line) else {
            return;
        };
        let Some(diagnostic) = event.message else {
            return;
        };
        let in_game = event
            .manifest_path
            .is_some_and(|path| path.parent() == Some(&self.game));
        match diagnostic.level.as_str() {
            "warning" if in_game && diagnostic.span().is_some() => self.warnings.push(diagnostic),
            "error" if !diagnostic.message.starts_with("aborting due to") => {
                self.errors.push(diagnostic)
            }
            _ => {}
        }
    }

    /// The errors, if rustc gave any. Those from inside macros wait until the rest are mended.
    pub fn errors(&self) -> Option<String> {
        let mut plainest = HashMap::new();
        for error in &self.errors {
            let origin = plainest.entry(error.subject()).or_insert(Origin::Macro);
            *origin = error.origin().max(*origin);
        }
        let least = Origin::Path.min(*plainest.values().max()?);
        let shown = (self.errors.iter())
            .filter(|error| error.origin() >= least.max(plainest[&error.subject()]));
        Some(self.once_each(shown).trim_end().into())
    }

    pub fn warnings(&self) -> String {
        self.once_each(self.warnings.iter())
    }

    /// The text of the first diagnostic about each place, with paths that lead there from here.
    fn once_each<'a>(&self, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
        let here = env::current_dir().unwrap_or_default();
        let (mut seen, mut places) = (HashSet::new(), HashSet::new());
        let firsts = diagnostics.filter(|it| {
            let is_echo =
                !seen.insert(it.message.clone()) && it.span().is_some_and(Span::is_attribute);
            !is_echo && places.insert(it.subject())
        });
        let text: String = firsts.map(Diagnostic::text).collect();
        let placed = |line: &str| match line.split_once("--> ") {
            Some((gutter, place)) if gutter.trim().is_empty() => {
                let place = self.workspace.join(place);
                let place = place.strip_prefix(&here).unwrap_or(&place);
                format!("{gutter}--> {}", place.display())
            }
            _ => line.to_owned(),
        };
        text.split_inclusive('\n').map(placed).collect()
    }
}

fn without_asides(rendered: &str, asides: &[&str]) -> String {
    let mut in_aside = false;
    let kept = rendered.split_inclusive('\n').filter(|line| {
        let line = line.trim_start();
        let starts = |start: &&str| line.starts_with(start);
        if line.is_empty() || ["= ", "note:", "help:"].iter().any(starts) {
            in_aside = !line.is_empty() && asides.iter().any(starts);
        }
        !in_aside
    });
    kept.collect()
}

/// The message for a call, at `span`, to a function that has no twin.
fn not_cart_code(span: &Span) -> String {
    let (place, line) = (span.place(), span.line_start);
    let (source, start, end) = (span.text.first()).map_or(("", 1, 1), |line| {
        (&line.text, line.highlight_start, line.highlight_end)
    });
    let (indent, width) = (start.saturating_sub(1), end.saturating_sub(start));
    let name: String = source.chars().skip(indent).take(width).collect();
    let gutter = " ".repeat(line.to_string().len());
    let source = source.replace('\t', " ");
    format!(
        "error: `{name}` is not cart code, so the console cannot run it\n\
         {gutter}--> {place}\n\
         {gutter} |\n\
         {line} | {source}\n\
         {gutter} | {:indent$}{:^<width$}\n\
         {gutter} |\n\
         {gutter} = help: if it is yours, mark it (or its impl block) #[cart]\n\
         {gutter} = help: if it is Rust's, docs/language.md lists the methods that cart code has\n\
         {gutter} = help: to run it when the ROM is built, call it in a `const` or an `asset!`\n\n",
        "", ""
    )
}

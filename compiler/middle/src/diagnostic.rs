//! Errors that show the author's source.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use vblank_codegen::ir::{FileId, Location};
use vblank_data::Problem;
use vblank_data::twin::Source;

/// Why a ROM could not be built. It shows as the whole message, with the source.
#[derive(Clone, PartialEq, Eq)]
pub struct BuildError(String);

impl From<String> for BuildError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, so that `unwrap` in a test shows the message as it is meant to be read.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for BuildError {}

/// The result of a stage, which may refuse the program.
pub type Outcome<T> = Result<T, Box<Diagnostic>>;

/// A message, and the source that it is about.
#[derive(Clone, Debug, Default)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// The first is what is at fault; the others explain it.
    pub labels: Vec<(Location, String)>,
    /// More about it.
    pub note: Option<String>,
    /// What to do.
    pub help: Option<String>,
    /// What else is wrong, to be shown after it.
    pub others: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A message with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            ..Self::default()
        }
    }

    /// Fails with all of these, if there are any.
    pub fn all(diagnostics: impl IntoIterator<Item = Self>) -> Outcome<()> {
        let mut diagnostics = diagnostics.into_iter();
        diagnostics.next().map_or(Ok(()), |mut first| {
            first.others.extend(diagnostics);
            Err(Box::new(first))
        })
    }

    /// Adds a place.
    pub fn at(mut self, location: Location, label: impl Into<String>) -> Self {
        self.labels.push((location, label.into()));
        self
    }

    /// Says what to do.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }
}

/// The source files of a build.
#[derive(Default)]
pub struct Sources {
    /// What the ROM calls each.
    pub names: Vec<String>,
    paths: Vec<PathBuf>,
    folders: Vec<&'static Path>,
}

impl Sources {
    pub(crate) fn add(&mut self, source: Source) -> FileId {
        self.find(source.name).unwrap_or_else(|| {
            let (_, within) = source.name.split_once('/').unwrap_or_default();
            self.folders.push(Path::new(source.folder));
            self.push(
                source.name.to_owned(),
                Path::new(source.folder).join(within),
            )
        })
    }

    fn push(&mut self, name: String, path: PathBuf) -> FileId {
        self.names.push(name);
        self.paths.push(path);
        FileId(self.names.len() as u32 - 1)
    }

    /// The file that the ROM calls this.
    pub fn find(&self, name: &str) -> Option<FileId> {
        self.names
            .iter()
            .position(|each| each == name)
            .map(|index| FileId(index as u32))
    }

    /// Whether a file is the kit's.
    pub fn is_kit(&self, file: FileId) -> bool {
        self.names[file.index()].starts_with("vblank-kit/src/")
    }

    /// All the files that are the kit's.
    pub(crate) fn kit_files(&self) -> Vec<FileId> {
        let all = (0..self.names.len() as u32).map(FileId);
        all.filter(|&file| self.is_kit(file)).collect()
    }

    /// What is wrong with an asset or a constant that is used at `used_at`.
    pub fn explain(&mut self, problem: &Problem, used_at: Option<Location>) -> Diagnostic {
        let place = problem.place.as_ref().map(|(file, line, column)| {
            // rustc's paths start at the workspace, which is the crate's folder or one above it.
            let mut paths = self
                .folders
                .iter()
                .flat_map(|folder| folder.ancestors())
                .map(|root| root.join(file));
            let path = paths
                .find(|path| path.is_file())
                .unwrap_or_else(|| file.clone());
            let file = self.push(file.display().to_string(), path);
            Location::new(file, *line, *column)
        });
        let labels = place.or(used_at).map(|location| (location, String::new()));
        Diagnostic {
            labels: labels.into_iter().collect(),
            ..Diagnostic::new(&problem.message)
        }
    }

    /// A whole error message, with the source.
    pub fn error(&self, diagnostic: &Diagnostic) -> BuildError {
        let all = [diagnostic].into_iter().chain(&diagnostic.others);
        BuildError(Vec::from_iter(all.map(|it| self.render(Level::ERROR, it))).join("\n\n"))
    }

    /// A whole warning, with the source.
    pub fn warning(&self, diagnostic: &Diagnostic) -> String {
        self.render(Level::WARNING, diagnostic)
    }

    fn render(&self, level: Level, diagnostic: &Diagnostic) -> String {
        let here = std::env::current_dir().unwrap_or_default();
        let mut files: Vec<(FileId, String, Option<String>)> = Vec::new();
        for (location, _) in &diagnostic.labels {
            if files.iter().all(|(file, ..)| *file != location.file) {
                let path = &self.paths[location.file.index()];
                let shown = path
                    .strip_prefix(&here)
                    .unwrap_or(path)
                    .display()
                    .to_string();
                files.push((location.file, shown, std::fs::read_to_string(path).ok()));
            }
        }
        let mut group = Group::with_title(level.primary_title(&diagnostic.message));
        for (file, path, text) in &files {
            let labels = diagnostic
                .labels
                .iter()
                .enumerate()
                .filter(|(_, (location, _))| location.file == *file);
            let mut annotations = Vec::new();
            for (index, (location, label)) in labels {
                let kind = if index == 0 {
                    AnnotationKind::Primary
                } else {
                    AnnotationKind::Context
                };
                match text.as_deref().and_then(|text| token_at(text, *location)) {
                    Some(span) => annotations.push(
                        kind.span(span)
                            .label(Some(label).filter(|text| !text.is_empty())),
                    ),
                    None => group = group.element(Origin::path(path).line(location.line as usize)),
                }
            }
            if let (Some(text), false) = (text, annotations.is_empty()) {
                group = group.element(Snippet::source(text).path(path).annotations(annotations));
            }
        }
        let note = diagnostic.note.iter().map(|note| Level::NOTE.message(note));
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[group.elements(note.chain(help))])
    }
}

/// The bytes of the word or sign at a location.
fn token_at(text: &str, location: Location) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let before: usize = lines
        .by_ref()
        .take(location.line.checked_sub(1)? as usize)
        .map(str::len)
        .sum();
    let line = lines.next()?;
    let indent = line.len() - line.trim_start().len();
    let column = location
        .column
        .checked_sub(1)
        .and_then(|column| line.char_indices().nth(column as usize));
    let start = column.map_or(indent, |(start, _)| start);
    let rest = &line[start..];
    let word = rest
        .find(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .unwrap_or(rest.len());
    Some(before + start..before + start + word.max(rest.chars().next()?.len_utf8()))
}

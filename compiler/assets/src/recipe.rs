//! How a recipe runs: where its paths start, which files it read, and how it fails.
//!
//! Art code is long chains of small calls, and a `?` on each would drown it. So a call that cannot
//! go on unwinds to [`make`], which hands the failure to the build as an ordinary error.

use std::cell::RefCell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe, Location};
use std::path::{Path, PathBuf};

use vblank_rom::slip_for;

/// Why an asset could not be made.
#[derive(Clone, Debug)]
pub struct Error {
    /// What is wrong, where in the art, and what to do about it.
    pub message: String,
    /// The call in the author's source that failed.
    pub place: Option<&'static Location<'static>>,
}

impl Error {
    #[track_caller]
    fn here(message: impl fmt::Display) -> Error {
        Error {
            message: message.to_string(),
            place: Some(Location::caller()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{} (at {place})", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// What came of a recipe.
#[derive(Debug)]
pub struct Made<T> {
    /// The asset, or why there is none.
    pub result: Result<T, Error>,
    /// Every file that the recipe read or looked for, so that a build can watch them.
    pub files: Vec<PathBuf>,
    /// What its author should hear, though it does not stop the build.
    pub warnings: Vec<Error>,
    /// The names that it looked for, of which each must be found by some recipe of the build.
    pub searches: Vec<Search>,
}

/// A look for a name that one file may well lack, such as a flag that all levels ask for.
#[derive(Clone, Debug)]
pub struct Search {
    /// What was looked for.
    pub name: String,
    /// Whether it was there, or else what to say if it is nowhere.
    pub outcome: Result<(), Error>,
}

#[derive(Default)]
struct Running {
    root: PathBuf,
    files: Vec<PathBuf>,
    warnings: Vec<Error>,
    searches: Vec<Search>,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

/// Runs a recipe whose paths are relative to `root`.
pub fn make<T>(root: &Path, recipe: impl FnOnce() -> T) -> Made<T> {
    let outer = RUNNING.replace(Some(Running {
        root: root.to_owned(),
        ..Running::default()
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(recipe));
    let Running {
        files,
        warnings,
        searches,
        ..
    } = RUNNING.replace(outer).unwrap_or_default();
    let result = outcome.map_err(|payload| match payload.downcast::<Error>() {
        Ok(error) => *error,
        Err(other) => panic::resume_unwind(other),
    });
    Made {
        result,
        files,
        warnings,
        searches,
    }
}

/// Stops the recipe, and fails the build with `message`. Outside a build, it panics.
#[track_caller]
pub fn reject(message: impl fmt::Display) -> ! {
    let error = Error::here(message);
    if RUNNING.with_borrow(Option::is_some) {
        panic::resume_unwind(Box::new(error))
    }
    panic!("{}", error.message)
}

/// The value, or else the recipe stops with the problem.
#[track_caller]
pub(crate) fn or_reject<T>(outcome: Result<T, String>) -> T {
    match outcome {
        Ok(value) => value,
        Err(problem) => reject(problem),
    }
}

/// Tells the author of something that may not be what they meant.
#[track_caller]
pub(crate) fn warn(message: impl fmt::Display) {
    let warning = Error::here(message);
    RUNNING.with_borrow_mut(|running| running.as_mut().map(|run| run.warnings.push(warning)));
}

/// Notes a [`Search`].
#[track_caller]
pub(crate) fn searched(name: &str, outcome: Result<(), String>) {
    let place = Some(Location::caller());
    let outcome = outcome.map_err(|message| Error { message, place });
    let search = Search {
        name: name.to_owned(),
        outcome,
    };
    RUNNING.with_borrow_mut(|running| running.as_mut().map(|run| run.searches.push(search)));
}

/// The names in a folder of the game's crate, in order.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let root = RUNNING.with_borrow(|running| running.as_ref().map(|run| run.root.clone()));
    let entries = Path::new(".")
        .join(root.unwrap_or_default())
        .join(folder)
        .read_dir();
    let mut names: Vec<String> = (entries.into_iter().flatten().flatten())
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

/// Reads a file of the game's crate, or says why not.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_within(path, 64 << 20)
}

/// Reads a file, unless it has more than `most_bytes`.
pub(crate) fn read_within(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    let full = RUNNING.with_borrow_mut(|running| match running {
        Some(run) => {
            let full = run.root.join(path);
            if !run.files.contains(&full) {
                run.files.push(full.clone());
            }
            full
        }
        // Cargo runs a crate's tests and examples in the crate's folder.
        None => path.to_owned(),
    });
    let shown = path.display();
    match std::fs::metadata(&full) {
        Ok(about) if !about.is_file() => Err(format!("{shown} is not a file; name a file")),
        Ok(about) if about.len() > most_bytes => Err(format!(
            "{shown} is over {} MiB, the limit for its kind; use a smaller file",
            most_bytes >> 20
        )),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            let names = names_in(path.parent().unwrap_or(path));
            let wanted = full.file_name().unwrap_or_default().to_string_lossy();
            let hint = match slip_for(&wanted, names.iter().map(String::as_str)) {
                Some(name) => format!("did you mean {name}?"),
                None => "paths start at the folder that holds the game's Cargo.toml".into(),
            };
            Err(format!("there is no file {shown}; {hint}"))
        }
        _ => std::fs::read(&full).map_err(|error| format!("cannot read {shown}: {error}")),
    }
}

/// The end of a message about a name that is not among `names`.
pub(crate) fn choices<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names: Vec<&str> = names.into_iter().collect();
    names.sort_unstable();
    names.dedup();
    match slip_for(wanted, names.iter().copied()) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None if names.is_empty() => "it has none".into(),
        None => format!("it has \"{}\"", names.join("\", \"")),
    }
}

//! Runs cargo, and reads what it reports.

use std::{
    env,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use serde::Deserialize;

use crate::{ProjectError, diagnostics::Diagnostics};

/// A command that runs cargo in `folder`: the cargo that started us, if one did.
pub(crate) fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.arg("--color=never").current_dir(folder);
    cargo
}

/// A crate that cargo compiled or found up to date, or a run of a build script.
#[derive(Debug, Deserialize)]
pub(crate) struct Product {
    pub manifest_path: Option<PathBuf>,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    pub out_dir: Option<PathBuf>,
    /// Where a build script says that native libraries are, as rustc's `-L` takes them.
    #[serde(default)]
    pub linked_paths: Vec<String>,
}

impl Product {
    /// Its library, if it is the crate in `folder`.
    pub fn library_of(&self, folder: &Path) -> Option<&Path> {
        self.file_of(folder, "rlib")
    }

    /// Its file with this extension, if it is the crate in `folder`.
    pub fn file_of(&self, folder: &Path, extension: &str) -> Option<&Path> {
        let manifest = self.manifest_path.as_ref()?;
        let mut files = self.filenames.iter().map(PathBuf::as_path);
        let file = files.find(|file| file.extension().is_some_and(|it| it == extension));
        file.filter(|_| manifest.parent() == Some(folder))
    }
}

/// Cargo's arguments for a build that keeps all its files in `target`.
pub(crate) fn build_in(cargo: &mut Command, target: &Path) {
    cargo.arg("--target-dir").arg(target);
    cargo.env("CARGO_BUILD_BUILD_DIR", target);
}

/// Runs a `cargo build`, or the like, that has been asked for JSON.
pub(crate) fn compile(
    cargo: &mut Command,
    diagnostics: &mut Diagnostics,
    show_progress: bool,
) -> Result<Vec<Product>, ProjectError> {
    let mut child = (cargo.stdin(Stdio::null()))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(ProjectError::no_cargo)?;
    let stdout = child.stdout.take().expect("standard output is piped");
    let stderr = child.stderr.take().expect("standard error is piped");
    let mut products = Vec::new();
    let complaints = thread::scope(|scope| {
        let complaints = scope.spawn(|| sift_progress(stderr, show_progress));
        for line in BufReader::new(stdout).lines().map_while(Result::ok) {
            diagnostics.take(&line);
            products.extend(serde_json::from_str::<Product>(&line));
        }
        complaints.join().unwrap_or_default()
    });
    if child.wait().map_err(ProjectError::no_cargo)?.success() {
        return Ok(products);
    }
    Err(ProjectError::Build(
        diagnostics.errors().unwrap_or(complaints),
    ))
}

/// Passes on cargo's progress lines, and returns whatever else it says.
fn sift_progress(stderr: impl Read, show_progress: bool) -> String {
    const PROGRESS: &[&str] = &[
        "Compiling ",
        "Downloading ",
        "Downloaded ",
        "Updating ",
        "Blocking ",
    ];
    let mut rest = Vec::new();
    for line in BufReader::new(stderr).lines().map_while(Result::ok) {
        if !PROGRESS
            .iter()
            .any(|word| line.trim_start().starts_with(word))
        {
            rest.push(line);
        } else if show_progress {
            let _ = writeln!(io::stderr(), "{line}");
        }
    }
    rest.join("\n")
}

//! Builds a game in Rust.
//!
//! A game is a library, so we write a tiny program beside its build products that calls the
//! game's `cartridge()` and saves the ROM. Cargo compiles that runner, and we run it.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use crate::{
    Built, Options, ProjectError,
    diagnostics::Diagnostics,
    package::{Package, cargo},
};

const MAIN: &str = include_str!("../templates/runner/main.rs.in");
const MANIFEST: &str = include_str!("../templates/runner/Cargo.toml.in");
/// Shared with the manifest that `vblank new` writes.
pub(crate) const PROFILES: &str = include_str!("../templates/profiles.toml");

pub(crate) fn build(package: &Package, options: &Options) -> Result<Built, ProjectError> {
    let folder = package.target.join("vblank/runners").join(&package.name);
    fs::create_dir_all(&folder).map_err(ProjectError::file(&folder))?;
    // Two builds of one game would replace the runner under each other.
    let turn = folder.join("turn");
    let turn = (fs::File::create(&turn).and_then(|file| file.lock().map(|()| file)))
        .map_err(ProjectError::file(&turn))?;
    write_runner(package, &folder)?;
    let (program, warnings) = compile(package, &folder, options.show_progress)?;
    let mut built = run(&program, package, &folder, options)?;
    drop(turn);
    built.warnings.insert_str(0, &warnings);
    Ok(built)
}

fn write_runner(package: &Package, folder: &Path) -> Result<(), ProjectError> {
    // A JSON string is also a TOML string.
    let quoted = |path: &Path| serde_json::Value::from(path.to_string_lossy()).to_string();
    let manifest = MANIFEST
        .replace("{{name}}", &package.name)
        .replace("{{profiles}}", PROFILES)
        .replace("{{game}}", &quoted(&package.folder))
        .replace("{{kit}}", &quoted(&package.kit));
    write_if_changed(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    write_if_changed(&folder.join("main.rs"), MAIN.as_bytes())?;
    // Cargo edits the runner's lock file, so a second copy tells us when the project's changes.
    if let Ok(lock) = fs::read(package.workspace.join("Cargo.lock"))
        && write_if_changed(&folder.join("project.lock"), &lock)?
    {
        write_if_changed(&folder.join("Cargo.lock"), &lock)?;
    }
    Ok(())
}

/// Leaves an up-to-date file alone, so that cargo sees no reason to rebuild.
fn write_if_changed(path: &Path, contents: &[u8]) -> Result<bool, ProjectError> {
    let changed = fs::read(path).ok().as_deref() != Some(contents);
    if changed {
        fs::write(path, contents).map_err(ProjectError::file(path))?;
    }
    Ok(changed)
}

/// Returns the runner's executable and rustc's warnings.
fn compile(
    package: &Package,
    folder: &Path,
    show_progress: bool,
) -> Result<(PathBuf, String), ProjectError> {
    let mut child = cargo()
        .args([
            "build",
            "--message-format=json",
            "--color=never",
            "--manifest-path",
        ])
        .arg(folder.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(package.target.join("vblank"))
        .current_dir(&package.folder)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(ProjectError::no_cargo)?;
    let stdout = child.stdout.take().expect("standard output is piped");
    let stderr = child.stderr.take().expect("standard error is piped");
    let mut diagnostics = Diagnostics::new(&package.folder);
    let complaints = thread::scope(|scope| {
        let complaints = scope.spawn(|| sift_progress(stderr, show_progress));
        for line in BufReader::new(stdout).lines().map_while(Result::ok) {
            diagnostics.take(&line);
        }
        complaints.join().unwrap_or_default()
    });
    let succeeded = child.wait().map_err(ProjectError::no_cargo)?.success();
    match diagnostics.executable.take() {
        Some(program) if succeeded => Ok((program, diagnostics.warnings())),
        _ => Err(ProjectError::Build(
            diagnostics.errors().unwrap_or(complaints),
        )),
    }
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
        } else if show_progress && !line.contains("-rom-runner ") {
            let _ = writeln!(io::stderr(), "{line}");
        }
    }
    rest.join("\n")
}

fn run(
    program: &Path,
    package: &Package,
    folder: &Path,
    options: &Options,
) -> Result<Built, ProjectError> {
    let rom = folder.join("out.rom");
    let mut command = Command::new(program);
    command
        .arg(&rom)
        .current_dir(&package.folder)
        .env("RUST_BACKTRACE", "0");
    command.args(options.checked.then_some("checked"));
    command.args(options.allow_unproven.then_some("allow-unproven"));
    command.args(options.start.iter().map(|name| format!("start={name}")));
    command.args(
        options
            .skip_pass
            .iter()
            .map(|name| format!("skip-pass={name}")),
    );
    let output = command.output().map_err(ProjectError::file(program))?;
    // An author's own `println!` in a recipe is shown with the warnings.
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !output.status.success() {
        return Err(ProjectError::Build(match said.trim() {
            "" => format!(
                "error: the game's build-time code stopped with {}",
                output.status
            ),
            said => said.into(),
        }));
    }
    Ok(Built {
        bytes: fs::read(&rom).map_err(ProjectError::file(&rom))?,
        warnings: said,
    })
}

//! The `vblank` command, and what it takes to show a first frame.

use crate::figure::median;
use crate::{Bench, Figure, Measured};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;
use std::{env, ffi::OsStr};

pub const BENCHES: &str = env!("CARGO_MANIFEST_DIR");

pub fn repository() -> &'static Path {
    Path::new(BENCHES).parent().expect("benches is inside it")
}

/// Where the rows keep their files.
pub fn scratch() -> PathBuf {
    Path::new(BENCHES).join("target/scratch")
}

/// Runs a command, which must succeed.
pub fn output(command: &mut Command) -> Result<Output, String> {
    let name = command.get_program().display().to_string();
    let output = (command.output()).map_err(|error| format!("cannot run {name}: {error}"))?;
    if output.status.success() {
        return Ok(output);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(format!("{name} failed. {}", complaint.trim_end()))
}

/// Builds the package in `folder` for release, showing cargo's progress.
pub fn cargo_build(folder: &Path, target: &Path) -> Result<(), String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--release", "--target-dir"])
        .arg(target);
    output(cargo.current_dir(folder).stderr(Stdio::inherit())).map(drop)
}

/// The executable that `VBLANK` names, or else a release build, made when a row first needs it.
#[derive(Default)]
pub struct Vblank(Option<PathBuf>);

impl Vblank {
    pub fn path(&mut self) -> Result<&OsStr, String> {
        let path = match self.0.take().or(env::var_os("VBLANK").map(PathBuf::from)) {
            Some(path) => path,
            None => {
                let target = repository().join("target");
                cargo_build(repository(), &target)?;
                target.join("release/vblank")
            }
        };
        Ok(self.0.insert(path).as_os_str())
    }
}

pub fn first_frame(bench: &mut Bench) -> Measured {
    const ARGUMENTS: [&str; 4] = ["run", "maze", "--frames", "1"];
    const RUNS: usize = 21;
    let vblank = bench.vblank.path()?;
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        output(Command::new(vblank).args(ARGUMENTS))?;
        times.push(start.elapsed().as_secs_f64());
    }
    // Linux would charge a child of this process with this process's memory.
    let mut time = Command::new("time");
    let report = output(time.arg("--format=%M").arg(vblank).args(ARGUMENTS))?.stderr;
    let report = String::from_utf8_lossy(&report);
    let kibibytes = report.lines().last().and_then(|line| line.parse().ok());
    let kibibytes: f64 = kibibytes.ok_or(format!("GNU time was expected, not {report:?}"))?;
    Ok(vec![
        Ok(Figure::at_most(
            50.0,
            "maze's first frame, in ms",
            median(times) * 1e3,
        )),
        Ok(Figure::at_most(
            30.0,
            "its peak memory, in MB",
            kibibytes * 1024.0 / 1e6,
        )),
    ])
}

//! The `vblank` command, and what it takes to show a first frame.

use crate::figure::median;
use crate::{Bench, Figure, Measured};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;
use std::{env, ffi::OsStr, fmt};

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

/// What a process took, in seconds.
#[derive(Clone, Copy)]
pub struct Timed {
    pub clock: f64,
    pub cpu: f64,
}

impl Timed {
    /// Runs a command, which must succeed.
    pub fn of(command: &mut Command) -> Result<(Self, Output), String> {
        let (before, start) = (cpu_of_children(), Instant::now());
        let output = output(command)?;
        let (clock, cpu) = (start.elapsed().as_secs_f64(), cpu_of_children() - before);
        Ok((Self { clock, cpu }, output))
    }
}

impl fmt::Display for Timed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s ({:.3} s of CPU)", self.clock, self.cpu)
    }
}

fn cpu_of_children() -> f64 {
    // SAFETY: zeros are a valid `rusage`, and the call writes only that.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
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
            15.0,
            "maze's first frame, in ms",
            median(times) * 1e3,
        )),
        Ok(Figure::at_most(
            20.0,
            "its peak memory, in MB",
            kibibytes * 1024.0 / 1e6,
        )),
    ])
}

//! Checks many replays at once, on every core.

use std::{
    num::NonZero,
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use vblank_rom::Rom;
use vblank_vm::replay::Channel;

use crate::{CheckOptions, Error, ReplayFile, Verdict, html::escape, or_fail, write_file};

/// The folder that reports are written in, unless another is named.
pub const REPORT_FOLDER: &str = "vblank-report";

/// A replay's path, with the replay and its ROM or the reason why there are none.
pub type Job = (PathBuf, Result<(ReplayFile, Rom), Error>);

/// How one replay of a suite fared.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The replay's file.
    pub path: PathBuf,
    /// What was found, or why it could not be judged.
    pub result: Result<Verdict, Error>,
    /// The HTML report, if it failed and one could be written.
    pub report: Option<PathBuf>,
    /// How long it took.
    pub time: Duration,
}

impl Checked {
    /// Whether it was judged, and nothing is wrong.
    pub fn passed(&self) -> bool {
        self.result.as_ref().is_ok_and(Verdict::passed)
    }

    /// All that is wrong, a line for each thing.
    pub fn complaint(&self) -> String {
        let report = self
            .report
            .iter()
            .map(|path| format!("report: {}\n", path.display()));
        match &self.result {
            Ok(verdict) => verdict.to_string() + &report.collect::<String>(),
            Err(error) => format!("{error}\n"),
        }
    }
}

/// Checks the replays, and writes a report in `reports` for each that fails. The results are in
/// the order of the jobs. `on_frame` and `on_done` are called from several threads.
pub fn check_all(
    jobs: Vec<Job>,
    options: &CheckOptions,
    reports: &Path,
    on_frame: &(dyn Fn() + Sync),
    on_done: &(dyn Fn(&Checked) + Sync),
) -> Vec<Checked> {
    let workers = thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(jobs.len());
    let mut queue: Vec<_> = jobs.into_iter().enumerate().collect();
    // The longest are taken first, so that no core is left with one at the end.
    queue.sort_by_key(|(_, (_, job))| {
        job.as_ref()
            .map_or(u64::MAX, |(file, _)| file.replay().frames())
    });
    let queue = Mutex::new(queue);
    let next = || queue.lock().ok()?.pop();
    let work = || {
        let mut done = Vec::new();
        while let Some((index, job)) = next() {
            let checked = check_one(job, options, reports, on_frame);
            on_done(&checked);
            done.push((index, checked));
        }
        done
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let finish = |worker: thread::ScopedJoinHandle<'_, _>| {
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        workers.into_iter().flat_map(finish).collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, checked)| checked).collect()
}

fn check_one(
    (path, job): Job,
    options: &CheckOptions,
    reports: &Path,
    on_frame: &dyn Fn(),
) -> Checked {
    let began = Instant::now();
    let mut report = None;
    let result = job.and_then(|(file, rom)| {
        let verdict = file.check(&rom, options, on_frame)?;
        let page = reports.join(report_name(&path));
        if verdict.passed() {
            // An earlier failure's report would now mislead.
            let _ = std::fs::remove_file(&page);
        } else {
            report = write_file(&page, verdict.report(&file).as_bytes())
                .ok()
                .map(|()| page);
        }
        Ok(verdict)
    });
    Checked {
        path,
        result,
        report,
        time: began.elapsed(),
    }
}

/// The replay's path as one file name, so that each game's `win.replay` gets its own report.
fn report_name(replay: &Path) -> String {
    const MOST_FOLDERS: usize = 3;
    let replay = replay.with_extension("html");
    let names = replay.iter().map(|name| name.to_string_lossy());
    let names: Vec<_> = names
        .filter(|name| !name.contains(['/', '\\', ':']) && !name.starts_with('.'))
        .collect();
    names[names.len().saturating_sub(MOST_FOLDERS + 1)..].join("-")
}

/// The results in JUnit's XML, which CI services display.
pub fn junit(results: &[Checked]) -> String {
    let errors = results
        .iter()
        .filter(|checked| checked.result.is_err())
        .count();
    let failures = results.iter().filter(|checked| !checked.passed()).count() - errors;
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n\
         <testsuite name=\"replays\" tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\">\n",
        results.len()
    );
    for checked in results {
        let (name, time) = (
            escape(&checked.path.display().to_string()),
            checked.time.as_secs_f64(),
        );
        xml += &format!("<testcase classname=\"replays\" name=\"{name}\" time=\"{time:.3}\">");
        if !checked.passed() {
            let tag = if checked.result.is_err() {
                "error"
            } else {
                "failure"
            };
            let text = escape(&checked.complaint());
            xml += &format!(
                "<{tag} message=\"{}\">{text}</{tag}>",
                text.lines().next().unwrap_or_default()
            );
        }
        xml += "</testcase>\n";
    }
    xml + "</testsuite>\n</testsuites>\n"
}

/// Checks the replay at `path`, or every replay under it, as `vblank test` does, and fails the
/// test unless all pass. Set `VBLANK_BLESS=1` to bless them instead.
#[track_caller]
pub fn check_replays(rom: &[u8], path: impl AsRef<Path>) {
    let rom = or_fail(Rom::parse(rom));
    let paths = or_fail(ReplayFile::find(path.as_ref()));
    assert!(
        !paths.is_empty(),
        "there are no replays in {}",
        path.as_ref().display()
    );
    let open = |path: &Path| {
        let file = ReplayFile::open(path)?;
        let rom = file.kept_rom()?.unwrap_or_else(|| rom.clone());
        Ok((file, rom))
    };
    let jobs = paths
        .into_iter()
        .map(|path| (path.clone(), open(&path)))
        .collect();
    let blessing = std::env::var_os("VBLANK_BLESS").is_some_and(|value| value == "1");
    let bless = Channel::ALL.into_iter().filter(|_| blessing).collect();
    let options = CheckOptions {
        bless,
        ..CheckOptions::default()
    };
    let results = check_all(jobs, &options, Path::new(REPORT_FOLDER), &|| {}, &|_| {});
    let failed = results.iter().filter(|checked| !checked.passed());
    let complaints: String = failed
        .map(|checked| format!("{}\n{}", checked.path.display(), checked.complaint()))
        .collect();
    assert!(complaints.is_empty(), "{complaints}");
}

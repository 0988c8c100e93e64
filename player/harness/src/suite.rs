//! Checks many replays at once, on every core.

use std::{
    collections::HashMap,
    num::NonZero,
    path::{Component, Path, PathBuf},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use vblank_media::{Format, remove_output, write_output};
use vblank_rom::Rom;
use vblank_vm::replay::Channel;
use xxhash_rust::xxh3::xxh3_64;

use crate::{CheckOptions, Error, REPORT_FOLDER, ReplayFile, or_fail, words::shown};

/// A replay that is waiting to be checked. It is read again in its turn, so a suite of any size
/// takes little memory.
#[derive(Debug)]
pub struct Job {
    path: PathBuf,
    frames: u64,
    /// `None` for the ROM that is kept beside it.
    rom: Result<Option<Rom>, Error>,
    /// A pipe cannot be read again.
    piped: Option<ReplayFile>,
}

impl Job {
    /// Plays `file` on `rom`, or with `None`, on [the one beside it](ReplayFile::kept_rom_path).
    pub fn new(file: ReplayFile, rom: Option<Rom>) -> Self {
        Self {
            path: file.path().into(),
            frames: file.replay().frames(),
            rom: Ok(rom),
            piped: (!file.path().is_file()).then_some(file),
        }
    }

    /// A replay that cannot be played, to be reported with the rest.
    pub fn refused(path: PathBuf, error: Error) -> Self {
        Self {
            path,
            frames: 0,
            rom: Err(error),
            piped: None,
        }
    }

    /// How many frames it will run.
    pub fn frames(&self) -> u64 {
        self.frames
    }
}

/// How one replay of a suite fared.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// The replay's file.
    pub path: PathBuf,
    /// How many frames ran, or `None` if it could not be judged.
    pub frames: Option<u64>,
    /// What blessing changed, a line for each.
    pub blessed: Vec<String>,
    /// The HTML report, if it failed and one could be written.
    pub report: Option<PathBuf>,
    /// Whether it was played on the ROM that is kept beside it, and so tests no new build.
    pub is_on_kept_rom: bool,
    /// How long it took.
    pub time: Duration,
    complaint: String,
}

impl Checked {
    /// Whether it was judged, and nothing is wrong.
    pub fn passed(&self) -> bool {
        self.complaint.is_empty()
    }

    /// All that is wrong, a line for each thing.
    pub fn complaint(&self) -> String {
        self.complaint.clone()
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
    queue.sort_by_key(|(index, job)| (job.rom.is_err(), job.frames, !index));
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

fn check_one(job: Job, options: &CheckOptions, reports: &Path, on_frame: &dyn Fn()) -> Checked {
    let (began, page) = (Instant::now(), reports.join(report_name(&job.path)));
    let mut checked = Checked {
        path: job.path.clone(),
        is_on_kept_rom: matches!(job.rom, Ok(None)),
        ..Checked::default()
    };
    // An earlier failure's report would now mislead.
    let judged = remove_output(&page, Format::Html)
        .and(job.rom)
        .and_then(|rom| {
            let file = job.piped.map_or_else(|| ReplayFile::open(&job.path), Ok)?;
            let rom = rom.map_or_else(|| file.kept_rom(), Ok)?;
            Ok((file.check(&rom, options, on_frame)?, file))
        });
    match judged {
        Err(error) => checked.complaint = format!("{error}\n"),
        Ok((verdict, file)) => {
            if !verdict.passed() {
                let written = write_output(&page, Format::Html, verdict.report(&file).as_bytes());
                checked.complaint = match &written {
                    Ok(()) => format!("{verdict}report: {}\n", shown(&page)),
                    Err(error) => format!("{verdict}no report: {error}\n"),
                };
                checked.report = written.ok().map(|()| page);
            }
            (checked.frames, checked.blessed) = (Some(verdict.frames), verdict.blessed);
        }
    }
    checked.time = began.elapsed();
    checked
}

/// The replay's path as one file name. Where that loses anything, a hash of the path is added, so
/// that no two replays share a report.
fn report_name(replay: &Path) -> String {
    const MOST_BYTES: usize = 100;
    let stem = replay.with_extension("");
    let names = stem.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy()),
        _ => None,
    });
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let name = Vec::from_iter(names).join("-").to_lowercase();
    let name = name.replace(|c| !is_plain(c), "-");
    let name = name[name.len().saturating_sub(MOST_BYTES)..].trim_matches('-');
    if PathBuf::from_iter(name.split('-')).with_extension("replay") == replay {
        return format!("{name}.html");
    }
    let hash = xxh3_64(replay.as_os_str().as_encoded_bytes()) >> 16;
    format!("{name}.{hash:012x}.html")
        .trim_start_matches('.')
        .into()
}

/// Checks the replay at `path`, or every replay under it, as `vblank test` does, and fails the
/// test unless all pass. Set `VBLANK_BLESS=1` to bless them instead.
#[track_caller]
pub fn check_replays(rom: &[u8], path: impl AsRef<Path>) {
    check_replays_with(|_| rom.into(), path);
}

/// As [`check_replays`], for replays that name their starting points. `build` is asked once for
/// the ROM of each, and with `None` for the game as it ships.
#[track_caller]
pub fn check_replays_with(
    mut build: impl FnMut(Option<String>) -> Vec<u8>,
    path: impl AsRef<Path>,
) {
    let paths = or_fail(ReplayFile::find(path.as_ref()));
    assert!(
        !paths.is_empty(),
        "there are no replays in {}",
        shown(path.as_ref())
    );
    let (mut roms, mut jobs) = (HashMap::new(), Vec::new());
    for path in paths {
        jobs.push(match ReplayFile::open(&path) {
            Err(error) => Job::refused(path, error),
            Ok(file) if file.kept_rom_path().is_some() => Job::new(file, None),
            Ok(file) => {
                let start = roms.entry(file.replay().header.start.clone());
                let rom = start.or_insert_with_key(|start| Rom::parse(build(start.clone())));
                Job::new(file, Some(or_fail(rom.as_ref()).clone()))
            }
        });
    }
    let blessing = std::env::var_os("VBLANK_BLESS").is_some_and(|value| value == "1");
    let bless = Channel::ALL.into_iter().filter(|_| blessing).collect();
    let options = CheckOptions {
        bless,
        ..CheckOptions::default()
    };
    let results = check_all(jobs, &options, Path::new(REPORT_FOLDER), &|| {}, &|_| {});
    let failed = results.iter().filter(|checked| !checked.passed());
    let complaints: String = failed
        .map(|checked| format!("{}\n{}", shown(&checked.path), checked.complaint))
        .collect();
    assert!(complaints.is_empty(), "{complaints}");
}

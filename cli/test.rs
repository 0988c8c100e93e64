//! `vblank test`

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use vblank_harness::{
    CheckOptions, Checked, Error, Job, REPORT_FOLDER, ReplayFile, check_all, counted, words::shown,
};
use vblank_media::{Format, remove_output, write_output};
use vblank_vm::replay::Channel;

use crate::{
    build::BuildFlags,
    coverage::{Lines, Sources},
    destination,
    failure::{Failure, Outcome},
    finder::Finder,
    junit::{self, Case},
    output::{frame_bar, remark, remark_lines, say},
};

#[derive(clap::Args)]
pub struct Args {
    /// Replays, or folders to search for them
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept what the games now do: all of it, or --bless=picture,sound
    #[arg(long, value_name = "watches|picture|sound", num_args = 0.., require_equals = true, value_delimiter = ',', value_parser = channel)]
    bless: Option<Vec<Channel>>,
    /// Only the replays whose path contains this
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// Only the Ith of every N replays, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, usize),
    /// Play them on this game, instead of finding the one that each names
    #[arg(long, value_name = "GAME")]
    game: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = destination::of(Format::Xml))]
    junit: Option<PathBuf>,
    /// Write which lines of the game the replays ran, in lcov's format
    #[arg(long, value_name = "FILE", value_parser = destination::of(Format::Lcov))]
    coverage: Option<PathBuf>,
    /// Where to write an HTML report of each failure
    #[arg(long, value_name = "DIR", default_value = REPORT_FOLDER)]
    reports: PathBuf,
    /// Time every routine against its proven bound, and not only those with a budget
    #[arg(long)]
    every_frame: bool,
    #[command(flatten)]
    build: BuildFlags,
}

fn channel(name: &str) -> Result<Channel, &'static str> {
    let found = Channel::ALL
        .into_iter()
        .find(|channel| channel.name().eq_ignore_ascii_case(name));
    found.ok_or("choose from watches, picture and sound")
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text
        .split_once('/')
        .and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
    parts
        .filter(|&(i, n)| (1..=n).contains(&i))
        .ok_or("write I/N with I from 1 to N, such as 2/4")
}

/// Removes the last run's results, which must not pass for this one's if it stops early. It is given
/// the bare arguments, as it may be they that stop it.
pub fn remove_old_results(arguments: &[OsString]) -> Outcome {
    let words = Vec::from_iter(arguments.iter().map(|it| it.to_string_lossy()));
    for (flag, format) in [("--junit", Format::Xml), ("--coverage", Format::Lcov)] {
        for (index, word) in words.iter().enumerate() {
            let path = match word.strip_prefix(flag) {
                Some("") => arguments.get(index + 1).map(Path::new),
                rest => rest.and_then(|it| it.strip_prefix('=')).map(Path::new),
            };
            path.map_or(Ok(()), |path| remove_output(path, format))?;
        }
    }
    Ok(())
}

pub fn run(args: Args) -> Outcome {
    let results = check(&args);
    if let Some(path) = &args.junit {
        let cases = match &results {
            Ok(results) => results.iter().map(Case::of).collect(),
            Err(failure) => vec![Case::stopped(&failure.message)],
        };
        write_output(path, Format::Xml, &junit::report(&cases))?;
    }
    let results = results?;
    let all = counted(results.len() as u64, "replay");
    let failed = results.iter().filter(|checked| !checked.passed()).count();
    let summary = format!("{failed} of {all} did not pass");
    match results.iter().any(|checked| checked.frames.is_none()) {
        true if results.len() == 1 => Err(Failure::bad_input("")),
        true => Err(Failure::bad_input(summary)),
        false if failed > 0 => Err(Failure::failed(summary)),
        false => {
            remark(format_args!("{all} passed"));
            Ok(())
        }
    }
}

fn check(args: &Args) -> Outcome<Vec<Checked>> {
    let mut finder = Finder::new(args.game.as_deref(), args.build.options());
    args.paths.iter().for_each(|path| finder.trust(path));
    let jobs = select(args)?
        .into_iter()
        .map(|path| job(args, &mut finder, path));
    let jobs = jobs.collect::<Outcome<Vec<_>>>()?;
    let covered = finder.games().filter(|_| args.coverage.is_some());
    let sources = covered.map(|(game, rom)| Sources::find(game, rom));
    let sources = sources.collect::<Outcome<Vec<_>>>()?;
    let options = CheckOptions {
        bless: match args.bless.clone() {
            Some(channels) if channels.is_empty() => Channel::ALL.into(),
            channels => channels.unwrap_or_default(),
        },
        every_frame: args.every_frame,
        coverage: args.coverage.as_ref().map(|_| Default::default()),
    };
    let bar = frame_bar(jobs.iter().map(Job::frames).sum());
    let on_done = |checked: &Checked| bar.suspend(|| remark_lines(&describe(checked)));
    let results = check_all(jobs, &options, &args.reports, &|| bar.inc(1), &on_done);
    bar.finish_and_clear();
    if let Some((path, coverage)) = args.coverage.as_ref().zip(options.coverage) {
        let mut lines = Lines::default();
        sources.iter().for_each(|it| lines.add(it, &coverage));
        write_output(path, Format::Lcov, lines.lcov().as_bytes())?;
        say(lines.summary());
    }
    Ok(results)
}

fn select(args: &Args) -> Outcome<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in &args.paths {
        let name = path.to_string_lossy();
        if args.bless.is_some() && !path.exists() && name.split(',').all(|it| channel(it).is_ok()) {
            let problem =
                format!("no such file or folder; to bless only that, write --bless={name}");
            return Err(Failure::in_file(path, problem));
        }
        let found = ReplayFile::find(path)?;
        if found.is_empty() {
            return Err(Failure::in_file(
                path,
                "there are no .replay files in this folder",
            ));
        }
        paths.extend(
            found
                .iter()
                .map(|path| path.strip_prefix(".").unwrap_or(path).to_path_buf()),
        );
    }
    paths.sort();
    paths.dedup();
    if let Some(filter) = &args.filter {
        paths.retain(|path| {
            path.to_string_lossy()
                .to_lowercase()
                .contains(&filter.to_lowercase())
        });
        if paths.is_empty() {
            return Err(Failure::bad_input(format_args!(
                "no replay's path contains `{filter}`"
            )));
        }
    }
    let (index, count) = args.shard;
    Ok(paths.into_iter().skip(index - 1).step_by(count).collect())
}

fn describe(checked: &Checked) -> String {
    let Some(frames) = checked.frames else {
        return format!("error: {}", checked.complaint());
    };
    let word = if checked.passed() { "ok    " } else { "FAILED" };
    let blessed = (checked.blessed.iter()).map(|change| format!("blessed: {change}\n"));
    let details = blessed.collect::<String>() + &checked.complaint();
    let details: String = details
        .lines()
        .map(|line| format!("         {line}\n"))
        .collect();
    let (path, frames) = (shown(&checked.path), counted(frames, "frame"));
    let build = match checked.is_on_kept_rom {
        true => ", on the ROM kept beside it: no other build can load its state",
        false => "",
    };
    format!("{word} {path} ({frames}{build})\n{details}")
}

/// A replay that cannot be played is reported with the rest. A game that does not build stops
/// everything, as its errors are all that matter.
fn job(args: &Args, finder: &mut Finder, path: PathBuf) -> Outcome<Job> {
    let file = match ReplayFile::open(&path) {
        Ok(file) => file,
        Err(error) => return Ok(Job::refused(path, error)),
    };
    if args.game.is_none() && file.kept_rom_path().is_some() {
        return Ok(Job::new(file, None));
    }
    match finder.rom(&file) {
        Ok(rom) => Ok(Job::new(file, Some(rom))),
        Err(failure) if failure.is_bad_input() && args.game.is_none() => {
            Ok(Job::refused(path, Error::new(failure.message)))
        }
        Err(failure) => Err(failure),
    }
}

//! `vblank test`

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use vblank_harness::{CheckOptions, Checked, Error, Job, REPORT_FOLDER, ReplayFile, counted};
use vblank_project::{Options, Project};
use vblank_rom::Rom;
use vblank_vm::replay::Channel;

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    game::{self, Game},
    output::{frame_bar, remark, remark_lines},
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
    #[arg(long, value_name = "FILE", value_parser = destination::of(vblank_media::Format::Xml))]
    junit: Option<PathBuf>,
    /// Where to write an HTML report of each failure
    #[arg(long, value_name = "DIR", default_value = REPORT_FOLDER)]
    reports: PathBuf,
    /// Hold routines and loops to their proven bounds on every frame, not a sample (slow)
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

pub fn run(args: Args) -> Outcome {
    let mut games = Games {
        chosen: args.game.clone(),
        options: args.build.options(),
        roms: HashMap::new(),
    };
    let jobs = select(&args)?
        .into_iter()
        .map(|path| games.job(path))
        .collect::<Outcome<Vec<_>>>()?;
    let bless = match args.bless {
        Some(channels) if channels.is_empty() => Channel::ALL.into(),
        channels => channels.unwrap_or_default(),
    };
    let options = CheckOptions {
        bless,
        every_frame: args.every_frame,
    };
    let frames = jobs
        .iter()
        .flat_map(|(_, job)| job)
        .map(|(file, _)| file.replay().frames())
        .sum();
    let bar = frame_bar(frames);
    let on_done = |checked: &Checked| bar.suspend(|| remark_lines(&describe(checked)));
    let results =
        vblank_harness::check_all(jobs, &options, &args.reports, &|| bar.inc(1), &on_done);
    bar.finish_and_clear();
    if let Some(path) = &args.junit {
        vblank_media::write_output(
            path,
            vblank_media::Format::Xml,
            vblank_harness::junit(&results).as_bytes(),
        )?;
    }
    let passed = results.iter().filter(|checked| checked.passed()).count();
    if passed == results.len() {
        remark(format_args!("{} passed", counted(passed as u64, "replay")));
        return Ok(());
    }
    let summary = format!(
        "{} of {} did not pass",
        results.len() - passed,
        counted(results.len() as u64, "replay")
    );
    Err(match results.as_slice() {
        [Checked { result: Err(_), .. }] => Failure::bad_input(""),
        _ if results.iter().any(|checked| checked.result.is_err()) => Failure::bad_input(summary),
        _ => Failure::failed(summary),
    })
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
    let Ok(verdict) = &checked.result else {
        return format!("error: {}", checked.complaint());
    };
    let word = if verdict.passed() { "ok    " } else { "FAILED" };
    let blessed = verdict
        .blessed
        .iter()
        .map(|change| format!("blessed: {change}\n"));
    let details = blessed.collect::<String>() + &checked.complaint();
    let details: String = details
        .lines()
        .map(|line| format!("         {line}\n"))
        .collect();
    format!(
        "{word} {} ({})\n{details}",
        checked.path.display(),
        counted(verdict.frames, "frame")
    )
}

/// Finds each replay's ROM, and builds no project twice.
struct Games {
    chosen: Option<PathBuf>,
    options: Options,
    roms: HashMap<PathBuf, Rom>,
}

impl Games {
    /// A replay that cannot be played is reported with the rest. A game that does not build stops
    /// everything, as its errors are all that matter.
    fn job(&mut self, path: PathBuf) -> Outcome<Job> {
        let opened = ReplayFile::open(&path).and_then(|file| Ok((file.kept_rom()?, file)));
        let job = match opened {
            Err(error) => Err(error),
            Ok((Some(kept), file)) if self.chosen.is_none() => Ok((file, kept)),
            Ok((_, file)) => match self.rom_for(&file) {
                Ok(rom) => Ok((file, rom)),
                Err(failure) if failure.is_bad_input() && self.chosen.is_none() => Err(Error::new(
                    format_args!("{}: {}", path.display(), failure.message),
                )),
                Err(failure) => return Err(failure),
            },
        };
        Ok((path, job))
    }

    fn rom_for(&mut self, file: &ReplayFile) -> Outcome<Rom> {
        if let Some(chosen) = self.chosen.clone() {
            return self.rom(&chosen, Game::find);
        }
        let id = file.replay().header.game.to_lowercase();
        // Source wins over a bundled ROM where the replay is inside it, or it has to be rebuilt.
        let rebuilt =
            || Project::folder_of_game(file.path(), &id).filter(|_| self.options.changes_the_rom());
        if let Some(path) = file
            .game_path()
            .or_else(|| Project::folder_around(file.path()))
            .or_else(rebuilt)
        {
            return self.rom(&path, Game::at);
        }
        if game::bundled(&id).is_some() {
            return self.rom(id.as_ref(), Game::find);
        }
        match Project::folder_of_game(file.path(), &id) {
            Some(folder) => self.rom(&folder, Game::at),
            None => Err(Failure::bad_input(format_args!(
                "`{}` is not a bundled game, and this replay is in no project; say where the game is with --game",
                vblank_rom::printable(&id)
            ))),
        }
    }

    fn rom(&mut self, name: &Path, find: fn(&Path) -> Outcome<Game>) -> Outcome<Rom> {
        if !self.roms.contains_key(name) {
            self.roms
                .insert(name.into(), find(name)?.rom(&self.options)?);
        }
        Ok(self.roms[name].clone())
    }
}

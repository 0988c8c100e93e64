//! `vblank fuzz`

use std::path::{Path, PathBuf};

use vblank_harness::{Dearest, FuzzOptions, REPORT_FOLDER, ReplayFile, counted, words::shown};
use vblank_media::{Format, write_output};
use vblank_rom::Grouped;

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    finder::Finder,
    game::Game,
    output::{frame_bar, say},
};

/// How many loops `--dearest` lists.
const SLACK_ROWS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    game: PathBuf,
    /// How many frames to play, over all games
    #[arg(long, value_name = "N", default_value_t = FuzzOptions::default().frames)]
    frames: u64,
    /// How many frames each game lasts
    #[arg(long, value_name = "N", default_value_t = FuzzOptions::default().game_frames, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    game_frames: u32,
    /// Chooses the random play
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Begin each game with some part of this replay
    #[arg(long, value_name = "REPLAY")]
    after: Option<PathBuf>,
    /// Look for the dearest frame instead of faults, and compare it with the proof
    #[arg(long)]
    dearest: bool,
    /// Where to write the replay of a find [default: vblank-report/ID-fuzz-SEED.replay, or ID-dearest.replay]
    #[arg(short, long, value_name = "FILE", value_parser = destination::of(Format::Replay))]
    output: Option<PathBuf>,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: Args) -> Outcome {
    let Args {
        frames,
        game_frames,
        seed,
        ..
    } = args;
    let after = args.after.as_deref().map(ReplayFile::open).transpose()?;
    let rom = match &after {
        Some(file) => Finder::new(Some(&args.game), args.build.options()).rom(file)?,
        None => Game::find(&args.game)?.rom(&args.build.options())?,
    };
    let bar = frame_bar(frames);
    let options = FuzzOptions {
        seed,
        frames,
        game_frames,
        after,
    };
    let path = |kind: &str| {
        let name = format!("{}-{kind}.replay", rom.manifest().id);
        (args.output.clone()).unwrap_or_else(|| Path::new(REPORT_FOLDER).join(name))
    };
    if args.dearest {
        let found = vblank_harness::dearest(&rom, &options, &|frames| bar.inc(frames));
        bar.finish_and_clear();
        return show_dearest(found?, &path("dearest"));
    }
    let find = vblank_harness::fuzz(&rom, &options, &|frames| bar.inc(frames));
    bar.finish_and_clear();
    let Some(find) = find? else {
        say(format_args!(
            "no fault and no lag in {}, and nothing dropped",
            counted(frames, "frame")
        ));
        return Ok(());
    };
    let path = path(&format!("fuzz-{seed}"));
    let written = write_output(&path, Format::Replay, find.replay.to_string().as_bytes());
    written.map_err(|error| Failure::failed(format_args!("{}\n{error}", find.complaint)))?;
    let (game, path, flags) = (shown(&args.game), shown(&path), args.build.for_a_replay());
    Err(Failure::failed(format_args!(
        "{}\nshrunk from {} to {}; to see it again:\n  vblank test {path} --game {game}{flags}",
        find.complaint,
        counted(find.first_frames, "frame"),
        counted(find.replay.frames(), "frame"),
    )))
}

fn show_dearest(found: Option<Dearest>, path: &Path) -> Outcome {
    let Some(found) = found else {
        return Err(Failure::failed(
            "no frame was played after start-up; raise --frames, or see why with `vblank run`",
        ));
    };
    write_output(path, Format::Replay, found.replay.to_string().as_bytes())?;
    let against = found
        .bound
        .map_or("the frame has no bound".into(), |bound| {
            format!(
                "{}% of the bound of {}",
                found.cycles * 100 / bound.max(1),
                Grouped(bound)
            )
        });
    say(format_args!(
        "the dearest frame found takes {} cycles: {against}\nit is frame {}, the last of {}",
        Grouped(found.cycles),
        Grouped(found.replay.frames()),
        shown(path),
    ));
    if !found.slack.is_empty() {
        say("\nThe loops that ran short in it:\n  unused cycles      trips    charged");
    }
    for slack in found.slack.iter().take(SLACK_ROWS) {
        let place = slack.place.as_ref().map(ToString::to_string);
        say(format_args!(
            "{:>15}  {:>9}  {:>9}  {}",
            Grouped(slack.cycles()),
            Grouped(slack.trips),
            Grouped(slack.charged),
            place.unwrap_or_else(|| format!("{:#x}", slack.header)),
        ));
    }
    Ok(())
}

//! `vblank fuzz`

use std::path::{Path, PathBuf};

use vblank_harness::{FuzzOptions, REPORT_FOLDER, ReplayFile, counted, words::shown};
use vblank_media::{Format, write_output};

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    finder::Finder,
    game::Game,
    output::{frame_bar, say},
};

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
    /// Where to write the replay of a find [default: vblank-report/ID-fuzz-SEED.replay]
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
    let find = vblank_harness::fuzz(
        &rom,
        &FuzzOptions {
            seed,
            frames,
            game_frames,
            after,
        },
        &|frames| bar.inc(frames),
    );
    bar.finish_and_clear();
    let Some(find) = find? else {
        say(format_args!(
            "no fault and no lag in {}, and nothing dropped",
            counted(frames, "frame")
        ));
        return Ok(());
    };
    let name = format!("{}-fuzz-{seed}.replay", rom.manifest().id);
    let path = args
        .output
        .unwrap_or_else(|| Path::new(REPORT_FOLDER).join(name));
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

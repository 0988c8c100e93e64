//! `vblank diff`

use std::path::PathBuf;

use vblank_harness::{REPORT_FOLDER, ReplayFile, counted, words::shown};
use vblank_project::Options;

use crate::{
    divergence::{self, Comparison},
    failure::{Failure, Outcome},
    finder::Finder,
    output::say,
};

#[derive(clap::Args)]
pub struct Args {
    /// The old build: a .rom file, a project folder or a bundled game's id
    old: PathBuf,
    /// The new build
    new: PathBuf,
    /// The replay to play on both
    replay: PathBuf,
    /// Where to write the pictures
    #[arg(short, long, value_name = "DIR", default_value = REPORT_FOLDER)]
    output: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let file = ReplayFile::open(&args.replay)?;
    let rom = |game| Finder::new(Some(game), Options::default()).rom(&file);
    let roms = [&rom(&args.old)?, &rom(&args.new)?];
    let Comparison {
        divergences,
        frames,
        shared_ending,
    } = divergence::compare(roms, &file)?;
    divergence::unshared(roms).into_iter().for_each(say);
    if let Some(ending) = shared_ending {
        say(format_args!(
            "note: in frame {}, each build {ending}",
            frames + 1
        ));
    }
    if divergences.is_empty() {
        say(format_args!(
            "no difference in {}",
            counted(frames, "frame")
        ));
        return Ok(());
    }
    let mut failure = Failure::failed("");
    for divergence in &divergences {
        say(divergence);
        let path = (args.output).join(format!("diff-frame-{}.png", divergence.frame));
        match divergence.picture.scaled(2).save(&path) {
            Ok(()) => say(format_args!("  old, new and difference: {}", shown(&path))),
            Err(error) => failure = error.into(),
        }
    }
    Err(failure)
}

//! `vblank diff`

use std::path::PathBuf;

use vblank_harness::{REPORT_FOLDER, ReplayFile, counted};

use crate::{
    failure::{Failure, Outcome},
    game,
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
    let divergences =
        vblank_harness::diff(&game::load(&args.old)?, &game::load(&args.new)?, &file)?;
    if divergences.is_empty() {
        say(format_args!(
            "no difference in {}",
            counted(file.replay().frames(), "frame")
        ));
        return Ok(());
    }
    for divergence in &divergences {
        let path = args
            .output
            .join(format!("diff-frame-{}.png", divergence.frame));
        divergence.picture().scaled(2).save(&path)?;
        say(format_args!(
            "{divergence}\n  old, new and difference: {}",
            path.display()
        ));
    }
    Err(Failure::failed(""))
}

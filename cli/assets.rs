//! `vblank assets`: a game's art and sound, as files to look at and listen to.

use std::collections::BTreeSet;
use std::path::PathBuf;

use vblank_harness::{unused_stem, write_file, write_sound_assets};

use crate::failure::{Failure, Outcome};
use crate::{game, output};

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    game: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let rom = game::load(&args.game)?;
    let (mut stems, mut unreadable) = (BTreeSet::new(), Vec::new());
    for page in vblank_assets::overview(&rom) {
        match page {
            Ok(page) => {
                let stem = unused_stem(&format!("{}_{}", page.asset, page.view), &mut stems);
                let path = args.output.join(format!("{stem}.png"));
                let png = page.picture.to_png();
                let png = png.map_err(|problem| Failure::in_file(&path, problem))?;
                write_file(&path, &png).map_err(Failure::bad_input)?;
                output::say(format_args!("{}: {}: {stem}.png", page.asset, page.summary));
            }
            Err(problem) => unreadable.push(problem),
        }
    }
    let sound = write_sound_assets(&rom, &args.output).map_err(Failure::bad_input)?;
    sound.lines.iter().for_each(output::say);
    for warning in &sound.warnings {
        eprintln!("warning: {warning}");
    }
    if !unreadable.is_empty() {
        return Err(Failure::in_file(&args.game, unreadable.join("; ")));
    }
    if stems.is_empty() && sound.lines.is_empty() {
        output::say("This ROM lists no art or sound, so nothing was written.");
    }
    Ok(())
}

//! `vblank build`

use std::path::PathBuf;

use vblank_media::{Format, write_output};
use vblank_project::Options;
use vblank_rom::{Grouped, prove};

use crate::{destination, failure::Outcome, game::Game, output::say};

#[derive(clap::Args)]
pub struct Args {
    /// A project folder, a bundled game's id or a .rom file
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Where to write the ROM [default: a project's game.rom, or ID.rom]
    #[arg(short, long, value_name = "FILE", value_parser = destination::of(Format::Rom))]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: BuildFlags,
}

/// The flags of every subcommand that can build a project.
#[derive(clap::Args)]
#[command(next_help_heading = "Building a project")]
pub struct BuildFlags {
    /// Fault on arithmetic overflow instead of wrapping
    #[arg(long)]
    checked: bool,
    /// Build even if a budget cannot be proven
    #[arg(long)]
    allow_unproven: bool,
    /// Begin at one of the game's named starting points
    #[arg(long, value_name = "NAME")]
    start: Option<String>,
    /// Leave out one pass of the optimiser, to rule out a compiler bug
    #[arg(long, value_name = "PASS")]
    skip_pass: Option<String>,
}

impl BuildFlags {
    /// The flags as they are typed, each after a space, but for the start, which a replay names.
    pub fn for_a_replay(&self) -> String {
        let flags = [
            self.checked.then(|| " --checked".to_owned()),
            self.allow_unproven.then(|| " --allow-unproven".to_owned()),
            (self.skip_pass.as_ref()).map(|pass| format!(" --skip-pass {pass}")),
        ];
        flags.into_iter().flatten().collect()
    }

    pub fn options(&self) -> Options {
        Options {
            checked: self.checked,
            allow_unproven: self.allow_unproven,
            start: self.start.clone(),
            skip_pass: self.skip_pass.clone(),
            ..Options::default()
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let game = Game::find(&args.game)?;
    let rom = game.rom(&args.flags.options())?;
    let path = args.output.unwrap_or_else(|| match &game {
        Game::Project(project) => project.rom_path(),
        Game::File(path) => path.to_path_buf(),
        Game::Bundled(..) | Game::Found(_) => format!("{}.rom", rom.manifest().id).into(),
    });
    write_output(&path, Format::Rom, rom.bytes())?;
    say(format_args!(
        "{}: {} bytes\n",
        path.display(),
        Grouped(rom.bytes().len() as u64)
    ));
    say(prove(&rom).to_string().trim_end());
    Ok(())
}

//! `vblank export`

mod executable;
mod privacy;
mod web;

use std::path::PathBuf;

pub use executable::carried_rom;

use vblank_rom::{Rom, prove};

use crate::{
    failure::{Failure, Outcome},
    game,
    output::remark,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").required(true).multiple(true))]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    game: PathBuf,
    /// Write a web page into this folder
    #[arg(long, value_name = "DIR", group = "form")]
    web: Option<PathBuf>,
    /// Write one executable, for this platform
    #[arg(long, value_name = "FILE", group = "form")]
    exe: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    // A C compiler writes the folder that it ran in beside the lines.
    let mut bytes = game::load(&args.game)?.bytes().to_vec();
    privacy::blank_folders(&mut bytes);
    let rom = Rom::parse(bytes).map_err(|error| Failure::in_file(&args.game, error))?;
    if let Some(broken) = prove(&rom).failures().first() {
        return Err(Failure::failed(format_args!(
            "{}: {broken}\nhelp: a game is exported only if its budgets hold; `vblank check` lists them",
            vblank_rom::printable(&args.game.to_string_lossy()),
        )));
    }
    if let Some(folder) = &args.web {
        web::write(&rom, folder)?;
        remark(format_args!(
            "wrote {}: put the folder on any web host",
            folder.display()
        ));
    }
    if let Some(path) = &args.exe {
        remark(format_args!(
            "wrote {}",
            executable::write(&rom, path)?.display()
        ));
    }
    Ok(())
}

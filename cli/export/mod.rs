//! `vblank export`

mod artwork;
mod executable;
mod page;
mod privacy;
mod web;
mod workshop;

use std::path::PathBuf;

use vblank_rom::{Rom, prove};

use crate::{
    failure::{Failure, Outcome},
    game::Game,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").required(true).multiple(true))]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    game: PathBuf,
    /// Write a web page into this folder or, if the name ends in .zip, into an archive for itch.io
    #[arg(long, value_name = "DIR", group = "form")]
    web: Option<PathBuf>,
    /// The address that the page's folder will have, which most sites need to preview a link to it
    #[arg(long, value_name = "URL", requires = "web", value_parser = page::address)]
    url: Option<String>,
    /// Write one executable, for this platform
    #[arg(long, value_name = "FILE", group = "form")]
    exe: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let game = Game::find(&args.game)?;
    // Whatever would stop an export is found before a project's build, which may take minutes.
    let is_built = !matches!(game, Game::Project(_));
    let early = is_built.then(|| fit_to_ship(&game, &args)).transpose()?;
    let site = args.web.as_deref().map(web::Site::check).transpose()?;
    let program = args.exe.as_deref().map(executable::check).transpose()?;

    let rom = early.map_or_else(|| fit_to_ship(&game, &args), Ok)?;
    if let Some(site) = site {
        site.write(&rom, args.url.as_deref().unwrap_or_default())?;
    }
    program.map_or(Ok(()), |path| executable::write(&rom, &path))
}

/// The game's ROM, with no folder of the author's in it, if its budgets hold.
fn fit_to_ship(game: &Game, args: &Args) -> Outcome<Rom> {
    let mut bytes = game.rom(&Default::default())?.bytes().to_vec();
    privacy::blank_folders(&mut bytes);
    let rom = Rom::parse(bytes).map_err(|error| Failure::in_file(&args.game, error))?;
    if let Some(broken) = prove(&rom).failures().first() {
        return Err(Failure::failed(format_args!(
            "{}: {broken}\nhelp: a game is exported only if its budgets hold; `vblank check` lists them",
            vblank_rom::printable(&args.game.to_string_lossy()),
        )));
    }
    Ok(rom)
}

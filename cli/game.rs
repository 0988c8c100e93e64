//! Finds the ROM that a `GAME` argument names.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use vblank_project::{Options, Project};
use vblank_rom::Rom;

use crate::{
    failure::{Failure, Outcome},
    output::remark_lines,
};

include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// Where a ROM comes from.
#[derive(Clone)]
pub enum Game {
    Bundled(&'static str, &'static [u8]),
    File(Box<Path>),
    Project(Box<Project>),
    /// The build that a recording or a save state was made on.
    Found(Box<Rom>),
}

/// The ROM for a `GAME` argument, built first if it is a project.
pub fn load(argument: &Path) -> Outcome<Rom> {
    Game::find(argument)?.rom(&Options::default())
}

/// The bundled game with this id.
pub fn bundled(id: &str) -> Option<Game> {
    let &(id, bytes) = BUNDLED
        .iter()
        .find(|(bundled, _)| bundled.eq_ignore_ascii_case(id))?;
    Some(Game::Bundled(id, bytes))
}

impl Game {
    /// A bundled game's id wins over a file or folder of the same name, which `./name` reaches.
    /// If that folder is a project, either could be meant, so neither is taken.
    pub fn find(argument: &Path) -> Outcome<Self> {
        let Some(game) = argument.to_str().and_then(bundled) else {
            return Self::at(argument);
        };
        if ["Cargo.toml", "Makefile"]
            .iter()
            .any(|it| argument.join(it).is_file())
        {
            let name = argument.display();
            let problem = format!(
                "this is both a project here and a bundled game; write ./{name} for the project, \
                 or leave this folder for the bundled game"
            );
            return Err(Failure::in_file(argument, problem));
        }
        Ok(game)
    }

    /// The ROM file or project folder at `path`.
    pub fn at(path: &Path) -> Outcome<Self> {
        match path.metadata() {
            Ok(found) if found.is_dir() => Ok(Self::Project(Project::open(path)?.into())),
            Ok(_) => Ok(Self::File(path.into())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let ids: Vec<_> = BUNDLED.iter().map(|&(id, _)| id).collect();
                let ids = if ids.is_empty() {
                    "none here".into()
                } else {
                    ids.join(", ")
                };
                let problem = format!(
                    "no such file; give a .rom file, a project folder or a bundled game ({ids})"
                );
                Err(Failure::in_file(path, problem))
            }
            Err(error) => Err(Failure::in_file(path, error)),
        }
    }

    /// Reads or builds the ROM. A build's warnings go to standard error.
    pub fn rom(&self, options: &Options) -> Outcome<Rom> {
        let (name, bytes) = match self {
            Self::Project(project) => {
                let show_progress = io::stderr().is_terminal();
                let built = project.build(&Options {
                    show_progress,
                    ..options.clone()
                })?;
                remark_lines(&built.warnings);
                (project.rom_path(), built.bytes)
            }
            _ if options.changes_the_rom() => {
                return Err(Failure::bad_input(
                    "--checked, --start and --skip-pass need a game's source; give a project folder",
                ));
            }
            Self::Found(rom) => return Ok(Rom::clone(rom)),
            Self::Bundled(id, bytes) => (id.into(), bytes.to_vec()),
            Self::File(path) => {
                let bytes = vblank_harness::read_file(path, vblank_rom::limits::FILE_BYTES)?;
                (path.to_path_buf(), bytes)
            }
        };
        Rom::parse(bytes).map_err(|error| Failure::in_file(&name, error))
    }
}

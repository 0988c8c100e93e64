//! Finds the game that a replay is for.
//!
//! Building a project runs its code, and a replay may come from anyone. So a project is built only
//! if the user named it as a folder, or stands in it or in its workspace.

use std::{
    cell::OnceCell,
    collections::HashMap,
    path::{Path, PathBuf},
};

use vblank_harness::{ReplayFile, words::shown};
use vblank_project::{Options, Project};
use vblank_rom::{Rom, printable};

use crate::{
    failure::{Failure, Outcome},
    game::{self, Game},
};

/// Finds each replay's game, and builds none twice.
pub struct Finder {
    /// A `GAME` argument, which overrules what the replays say.
    chosen: Option<PathBuf>,
    options: Options,
    /// The real path of where the user stands.
    here: PathBuf,
    /// Those of the projects and workspaces that they named.
    named: Vec<PathBuf>,
    /// The crates of those workspaces.
    members: OnceCell<Vec<PathBuf>>,
    roms: HashMap<(Place, Option<String>), (Game, Rom)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    /// As a user would type it: an id or a path.
    Argument(PathBuf),
    Path(PathBuf),
}

impl Place {
    fn open(&self) -> Outcome<Game> {
        match self {
            Self::Argument(argument) => Game::find(argument),
            Self::Path(path) => Game::at(path),
        }
    }
}

impl Finder {
    pub fn new(chosen: Option<&Path>, options: Options) -> Self {
        Self {
            chosen: chosen.map(Path::to_path_buf),
            options,
            here: Path::new(".").canonicalize().unwrap_or_default(),
            named: Vec::new(),
            members: OnceCell::new(),
            roms: HashMap::new(),
        }
    }

    /// Lets it build the project or workspace at `folder`, which the user has named.
    pub fn trust(&mut self, folder: &Path) {
        let holds = |name| folder.join(name).is_file();
        if holds("Cargo.toml") || holds("Makefile") {
            self.named.extend(folder.canonicalize());
        }
    }

    /// How to build for this replay: as the flags say, and at the start that it names.
    pub fn options(&self, file: &ReplayFile) -> Outcome<Options> {
        let start = match (&file.replay().header.start, &self.options.start) {
            (Some(named), Some(flag)) if named != flag => {
                let problem = format!("this replay begins at `{named}`; leave out --start");
                return Err(Failure::in_file(file.path(), problem));
            }
            (named, flag) => named.as_ref().or(flag.as_ref()).cloned(),
        };
        Ok(Options {
            start,
            ..self.options.clone()
        })
    }

    /// The replay's ROM, built if need be.
    pub fn rom(&mut self, file: &ReplayFile) -> Outcome<Rom> {
        Ok(self.game_and_rom(file)?.1)
    }

    /// The same, with where it came from.
    pub fn game_and_rom(&mut self, file: &ReplayFile) -> Outcome<(Game, Rom)> {
        let (game, rom) = self.load(self.place(file)?, file)?;
        // Only a build tells a project's id, and a replay in it may be for a bundled game.
        let id = &file.replay().header.game;
        let is_for_another = self.chosen.is_none() && !id.eq_ignore_ascii_case(&rom.manifest().id);
        if is_for_another && game::bundled(id).is_some() {
            return self.load(Place::Argument(id.into()), file);
        }
        Ok((game, rom))
    }

    /// Each game that has been found.
    pub fn games(&self) -> impl Iterator<Item = &(Game, Rom)> {
        self.roms.values()
    }

    fn load(&mut self, place: Place, file: &ReplayFile) -> Outcome<(Game, Rom)> {
        let options = self.options(file)?;
        let key = (place, options.start.clone());
        if let Some(found) = self.roms.get(&key) {
            return Ok(found.clone());
        }
        let game = key.0.open().map_err(|failure| self.about(file, failure))?;
        // A ROM file may have been built for the replay's start, which playing it will tell.
        let rom = game.rom(match game {
            Game::Project(_) => &options,
            _ => &self.options,
        });
        let found = (game, rom.map_err(|failure| self.about(file, failure))?);
        self.roms.insert(key, found.clone());
        Ok(found)
    }

    /// Says which replay led to a game that cannot be opened.
    fn about(&self, file: &ReplayFile, failure: Failure) -> Failure {
        if failure.is_bad_input() && self.chosen.is_none() {
            return Failure::in_file(file.path(), failure.message);
        }
        failure
    }

    fn place(&self, file: &ReplayFile) -> Outcome<Place> {
        if let Some(chosen) = &self.chosen {
            return Ok(Place::Argument(chosen.clone()));
        }
        if let Some(kept) = file.kept_rom_path() {
            return Ok(Place::Path(kept));
        }
        let untrusted = |folder: &Path| {
            let folder = shown(folder);
            let problem = format!(
                "its game is the project in {folder}, and building that would run its code; if you \
                 trust it, name it as the game, as in `vblank test --game {folder}`"
            );
            Err(Failure::in_file(file.path(), problem))
        };
        if let Some(path) = file.game_path() {
            return match self.trusted(&path) {
                Some(folder) => Ok(Place::Path(folder)),
                None if path.is_dir() => untrusted(&path),
                None => Ok(Place::Path(path.canonicalize().unwrap_or(path))),
            };
        }
        let id = file.replay().header.game.to_lowercase();
        let path = file.path().canonicalize().unwrap_or(file.path().into());
        let around = Project::folder_around(&path);
        let trusted = |folder: &Option<PathBuf>| self.trusted(folder.as_ref()?);
        if let Some(folder) = trusted(&around) {
            return Ok(Place::Path(folder));
        }
        let in_workspace = || {
            let mut starts = [path.clone()].into_iter().chain([self.here.clone()]);
            starts.find_map(|start| trusted(&Project::folder_of_game(&start, &id)))
        };
        if game::bundled(&id).is_some() {
            // Source wins over a bundled ROM only where it has to be rebuilt.
            let rebuilds = self.options(file)?.changes_the_rom();
            let source = rebuilds.then(in_workspace).flatten();
            return Ok(source.map_or(Place::Argument(id.as_str().into()), Place::Path));
        }
        match (in_workspace().or_else(|| self.project_here()), around) {
            (Some(folder), _) => Ok(Place::Path(folder)),
            (None, Some(folder)) => untrusted(&folder),
            (None, None) => {
                let problem = format!(
                    "`{}` is not a bundled game, and this replay is in no project; name its ROM or \
                     folder as the game, as in `vblank test --game GAME`",
                    printable(&id)
                );
                Err(Failure::in_file(file.path(), problem))
            }
        }
    }

    fn project_here(&self) -> Option<PathBuf> {
        Project::folder_around(&self.here.join("any"))
    }

    /// The folder's real path, if it may be built.
    fn trusted(&self, folder: &Path) -> Option<PathBuf> {
        let folder = folder.canonicalize().ok().filter(|path| path.is_dir())?;
        let is_own = folder == self.here
            || self.named.contains(&folder)
            || self.project_here().as_ref() == Some(&folder);
        let is_member = || folder.join("Cargo.toml").is_file() && self.members().contains(&folder);
        (is_own || is_member()).then_some(folder)
    }

    fn members(&self) -> &[PathBuf] {
        let around = |folder: &PathBuf| {
            let members = Project::workspace_members(folder).into_iter();
            members.filter_map(|(_, member)| member.canonicalize().ok())
        };
        self.members.get_or_init(|| {
            // To name one crate is not to name its neighbours.
            let named = self
                .named
                .iter()
                .filter(|it| it.join("Cargo.toml").is_file());
            let under =
                named.flat_map(|it| around(it).filter(move |member| member.starts_with(it)));
            around(&self.here).chain(under).collect()
        })
    }
}

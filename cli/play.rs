//! `vblank play`, and a bare `vblank`.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use vblank_harness::ReplayFile;
use vblank_player::{DataFolder, Launch, Player, SaveState, Window, WindowError};
use vblank_project::{Options, Project};
use vblank_rom::Rom;

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    finder::Finder,
    game::{self, Game},
    origin,
    output::say,
    watch::Watcher,
};

const DEFAULT_SCALE: u8 = 3;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").args(["game", "replay", "state"]).multiple(true))]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder [default: the replay's or the state's, or a menu]
    game: Option<PathBuf>,
    /// Rebuild the project when its files change, and come back to the same moment
    #[arg(long, requires = "game")]
    watch: bool,
    /// Watch a replay, which you can seek in and take over
    #[arg(long, value_name = "FILE", group = "beginning")]
    replay: Option<PathBuf>,
    /// Begin at a save state
    #[arg(long, value_name = "FILE", group = "beginning")]
    state: Option<PathBuf>,
    /// The seed given at power-on [default: a random one]
    #[arg(long, value_name = "N", requires = "game", group = "beginning")]
    seed: Option<u32>,
    /// Record from the start, to this new file
    #[arg(long, value_name = "FILE", requires = "subject", value_parser = destination::of_recording())]
    record: Option<PathBuf>,
    /// Leave at this frame, or when the game stops before it
    #[arg(long, value_name = "N", requires = "subject")]
    frames: Option<u64>,
    /// The window's first size, as a multiple of 320×224
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SCALE, value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: u8,
    #[command(flatten)]
    build: BuildFlags,
}

impl Args {
    /// While experimenting, a budget that is not proven is only a warning.
    fn options(&self) -> Options {
        Options {
            allow_unproven: true,
            ..self.build.options()
        }
    }
}

/// What the arguments name.
struct Plan {
    rom: Rom,
    launch: Launch,
    /// The ROM is not the game's current build, but the one that the replay was recorded on.
    is_older: bool,
}

pub fn run(args: Args) -> Outcome {
    let folder = DataFolder::of_user();
    let replay = args.replay.as_deref().map(ReplayFile::open).transpose()?;
    let game = args.game.as_deref().map(Game::find).transpose()?;
    let mut finder = Finder::new(args.game.as_deref(), args.options());
    let options = (replay.as_ref()).map_or(Ok(args.options()), |file| finder.options(file))?;
    // It looks at the files before the first build, so that it misses no edit made during that.
    let watcher = match &game {
        Some(Game::Project(project)) if args.watch => Some(Watcher::new(project, &options)),
        _ if args.watch => return Err(Failure::bad_input("--watch needs a project folder")),
        _ => None,
    };
    // All is read now, so that a mistake is reported before any window opens.
    let plan = match (&replay, &args.state, &game) {
        (Some(file), ..) => Some(plan_replay(&args, file, &mut finder)?),
        (_, Some(path), _) => Some(plan_state(path, game.as_ref(), &options, &folder)?),
        (.., Some(game)) => Some(Plan::of(game.rom(&options)?, Launch::default())),
        _ if options.changes_the_rom() => {
            return Err(Failure::bad_input(
                "--checked, --start and --skip-pass need a project folder",
            ));
        }
        _ => None,
    };
    let name = args
        .game
        .as_ref()
        .map_or("maze".into(), |game| game.to_string_lossy());
    let window = Window::open(args.scale.into()).map_err(|error| no_window(&error, &name))?;
    let mut player = Player::new(folder, library()?);
    if let Some(plan) = plan {
        let launch = Launch {
            seed: args.seed,
            record_to: args.record.clone(),
            rom_file: (args.game.clone()).filter(|_| matches!(game, Some(Game::File(_)))),
            ..plan.launch
        };
        player.launch(plan.rom, launch).map_err(|problem| {
            match args.state.as_ref().or(args.replay.as_ref()) {
                Some(path) => Failure::in_file(path, problem),
                None => Failure::bad_input(problem),
            }
        })?;
        if plan.is_older {
            player.caution("This is the older build that the replay was recorded on");
        }
    }
    let rebuilds = watcher.map(Watcher::start);
    let after_tick = |player: &mut Player| {
        for news in rebuilds.iter().flat_map(|rebuilds| rebuilds.try_iter()) {
            player.rebuilt(news);
        }
        let frame = player.console().map_or(0, |console| console.frame());
        match args.frames {
            Some(last) if frame >= last || player.is_over() => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    };
    run_in(window, &mut player, after_tick)?;
    // The player has printed the fault.
    player.fault().map_or(Ok(()), |_| Err(Failure::failed("")))
}

/// A bare `vblank`: the menu or, with no display, a list of the games.
pub fn bare() -> Outcome {
    let library = library()?;
    if let Ok(window) = Window::open(DEFAULT_SCALE.into()) {
        return run_to_end(window, Player::new(DataFolder::of_user(), library));
    }
    say("There is no display for the player. The bundled games are:");
    for manifest in library.iter().map(Rom::manifest) {
        say(format_args!("  {:<10} {}", manifest.id, manifest.title));
    }
    say(windowless_advice("maze"));
    Ok(())
}

fn run_to_end(window: Window, mut player: Player) -> Outcome {
    run_in(window, &mut player, |_| ControlFlow::Continue(()))
}

fn run_in(
    window: Window,
    player: &mut Player,
    after_tick: impl FnMut(&mut Player) -> ControlFlow<()>,
) -> Outcome {
    window.run(player, after_tick).map_err(Failure::failed)?;
    if player.has_failed_to_write() {
        let problem = "a save or a recording is not where it belongs; the warning above says why";
        return Err(Failure::failed(problem));
    }
    Ok(())
}

impl Plan {
    fn of(rom: Rom, launch: Launch) -> Self {
        Self {
            rom,
            launch,
            is_older: false,
        }
    }
}

fn plan_replay(args: &Args, file: &ReplayFile, finder: &mut Finder) -> Outcome<Plan> {
    let (_, current) = match args.game {
        Some(_) => finder.game_and_rom(file)?,
        None => origin::game_of(file, finder)?,
    };
    let is_older =
        |it: &Rom| it.hash() != current.hash() && it.manifest().id == current.manifest().id;
    let older = origin::rom_of(file).filter(|it| is_older(it) && !args.watch);
    let launch = Launch {
        replay: Some(file.replay().clone()),
        ..Launch::default()
    };
    let plan = Plan {
        is_older: older.is_some(),
        ..Plan::of(older.unwrap_or(current), launch)
    };
    file.start(&plan.rom)?;
    Ok(plan)
}

fn plan_state(
    path: &Path,
    game: Option<&Game>,
    options: &Options,
    folder: &DataFolder,
) -> Outcome<Plan> {
    let state = SaveState::read(path).map_err(Failure::bad_input)?;
    let refused = |problem| Failure::in_file(path, problem);
    let own = origin::rom_with(state.rom_hash().map_err(refused)?, path);
    let rom = match (game, own, Project::folder_around(Path::new("any"))) {
        (Some(game), ..) => game.rom(options)?,
        (_, Some(own), _) => Game::Found(own.into()).rom(options)?,
        (.., Some(project_here)) => Game::at(&project_here)?.rom(options)?,
        _ => state.rom(None, folder).map_err(refused)?,
    };
    state.rom(Some(&rom), folder).map_err(refused)?;
    let launch = Launch {
        state: Some(state),
        ..Launch::default()
    };
    Ok(Plan::of(rom, launch))
}

fn library() -> Outcome<Vec<Rom>> {
    game::BUNDLED
        .iter()
        .map(|(id, _)| game::load(id.as_ref()))
        .collect()
}

fn no_window(error: &WindowError, game: &str) -> Failure {
    let advice = windowless_advice(game);
    Failure::bad_input(format_args!(
        "there is no display to open a window on ({error})\n{advice}"
    ))
}

fn windowless_advice(game: &str) -> String {
    let quote = if game.contains(' ') { "\"" } else { "" };
    format!(
        "To play without a window:\n  vblank run {quote}{game}{quote} --frames 600 --screenshot out.png"
    )
}

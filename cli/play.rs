//! `vblank play`, and a bare `vblank`.

use std::{ops::ControlFlow, path::PathBuf};

use vblank_harness::ReplayFile;
use vblank_player::{DataFolder, Launch, Player, SaveState, Window, WindowError};
use vblank_project::Options;
use vblank_rom::{ContentHash, Rom};

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    game::{self, Game},
    output::{remark, say},
    watch::Watcher,
};

const DEFAULT_SCALE: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder [default: a menu]
    game: Option<PathBuf>,
    /// Rebuild the project when its files change, and come back to the same moment
    #[arg(long, requires = "game")]
    watch: bool,
    /// Watch a replay, which you can seek in and take over
    #[arg(long, value_name = "FILE", requires = "game", group = "beginning")]
    replay: Option<PathBuf>,
    /// Begin at a save state
    #[arg(long, value_name = "FILE", requires = "game", group = "beginning")]
    state: Option<PathBuf>,
    /// The seed given at power-on [default: a random one]
    #[arg(long, value_name = "N", requires = "game", group = "beginning")]
    seed: Option<u32>,
    /// Record from the start, and write this replay on leaving
    #[arg(long, value_name = "FILE", requires = "game", value_parser = destination::of_recording())]
    record: Option<PathBuf>,
    /// Leave at this frame, or when the game stops before it
    #[arg(long, value_name = "N", requires = "game")]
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

pub fn run(args: Args) -> Outcome {
    let folder = DataFolder::of_user();
    let game = args.game.as_deref().map(Game::find).transpose()?;
    let options = args.options();
    // It looks at the files before the first build, so that it misses no edit made during that.
    let watcher = match &game {
        Some(Game::Project(project)) if args.watch => Some(Watcher::new(project, &options)),
        _ if args.watch => return Err(Failure::bad_input("--watch needs a project folder")),
        None if options.changes_the_rom() => {
            return Err(Failure::bad_input(
                "--checked, --start and --skip-pass need a project folder",
            ));
        }
        _ => None,
    };
    let launch = game
        .map(|game| prepare(&args, &game, &folder))
        .transpose()?;
    let name = args
        .game
        .as_ref()
        .map_or("maze".into(), |game| game.to_string_lossy());
    let window = Window::open(args.scale.into()).map_err(|error| no_window(&error, &name))?;
    let mut player = Player::new(folder, library()?);
    if let Some((rom, launch)) = launch {
        player.launch(rom, launch).map_err(|problem| {
            match args.state.as_ref().or(args.replay.as_ref()) {
                Some(path) => Failure::in_file(path, problem),
                None => Failure::bad_input(problem),
            }
        })?;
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
    window
        .run(&mut player, after_tick)
        .map_err(Failure::failed)?;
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

/// An exported executable: one game, and no menu.
pub fn alone(rom: Rom) -> Outcome {
    let window = Window::open(DEFAULT_SCALE.into()).map_err(|error| {
        Failure::bad_input(format_args!(
            "{} needs a display to play on ({error})",
            rom.manifest().title
        ))
    })?;
    let mut player = Player::new(DataFolder::of_user(), Vec::new());
    player
        .launch(rom, Launch::default())
        .map_err(Failure::bad_input)?;
    run_to_end(window, player)
}

fn run_to_end(window: Window, mut player: Player) -> Outcome {
    window
        .run(&mut player, |_| ControlFlow::Continue(()))
        .map_err(Failure::failed)
}

/// Reads all that the arguments name, so that a mistake is reported before any window opens.
fn prepare(args: &Args, game: &Game, folder: &DataFolder) -> Outcome<(Rom, Launch)> {
    let replay = args.replay.as_deref().map(ReplayFile::open).transpose()?;
    let state = args
        .state
        .as_deref()
        .map(SaveState::read)
        .transpose()
        .map_err(Failure::bad_input)?;
    let options = args.options();
    let mut rom = game.rom(&options)?;
    if let Some(file) = &replay {
        let recorded_on = file
            .replay()
            .header
            .rom
            .as_deref()
            .and_then(ContentHash::from_hex);
        let older = recorded_on.filter(|&hash| hash != rom.hash() && !args.watch);
        let older = older.and_then(|hash| folder.kept_rom(hash));
        if let Some(older) = older.filter(|older| older.manifest().id == rom.manifest().id) {
            remark(format_args!(
                "note: playing the older build that {} was recorded on",
                file.path().display()
            ));
            rom = older;
        }
        file.start(&rom)?;
    }
    if let (Some(state), Some(path)) = (&state, &args.state) {
        state
            .rom(Some(&rom), folder)
            .map_err(|problem| Failure::in_file(path, problem))?;
    }
    let launch = Launch {
        seed: args.seed,
        replay: replay.map(|file| file.replay().clone()),
        state,
        record_to: args.record.clone(),
        rom_file: matches!(game, Game::File(_))
            .then(|| args.game.clone())
            .flatten(),
        // A score reached from a starting point was not earned.
        without_save: options.start.is_some(),
    };
    Ok((rom, launch))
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

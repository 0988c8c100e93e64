//! The `vblank` command.
//!
//! Each subcommand is one file with an `Args` and a `run`. The work itself is done by the library
//! crates.

// They panic when the reader has gone: `output` has what to use.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod assets;
mod build;
mod capture;
mod chart;
mod check;
mod completions;
mod coverage;
mod debug;
mod destination;
mod diff;
mod divergence;
mod engine;
mod export;
mod failure;
mod finder;
mod fuzz;
mod game;
mod inspect;
mod junit;
mod new;
mod origin;
mod output;
mod overview;
mod play;
mod pools;
mod profile;
mod run;
mod sound_report;
mod sources;
mod test;
mod upgrade;
mod watch;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};

use failure::{Failure, Outcome};

/// A fantasy console and its toolchain. With no command, opens the player.
#[derive(Parser)]
#[command(name = "vblank", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Open the player; with no game, a menu of the bundled ones
    Play(play::Args),
    /// Compile a ROM, and print its size and budgets
    Build(build::Args),
    /// Run a game with no window, at full speed
    Run(run::Args),
    /// Check replays
    Test(test::Args),
    /// Derive a ROM's budgets again from the ROM alone
    Check(check::Args),
    /// Show what a ROM holds, or its disassembly
    Inspect(inspect::Args),
    /// Serve a game to gdb
    Debug(debug::Args),
    /// Write contact sheets, map overviews, WAVs and piano rolls
    Assets(assets::Args),
    /// Play one replay on two builds, and show where they part
    Diff(diff::Args),
    /// Measure cycles by function and by frame
    Profile(profile::Args),
    /// Play at random, looking for faults, lag and dropped sprites
    Fuzz(fuzz::Args),
    /// Start a project
    New(new::Args),
    /// Move a project to this command's toolchain, and check its replays
    Upgrade(upgrade::Args),
    /// Package a game for people who have no Vblank
    Export(export::Args),
    /// Print a script that completes these commands in your shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = run(Vec::from_iter(std::env::args_os()));
    let status = outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS);
    output::loss().map_or(status, |cause| {
        Failure::bad_input(format_args!("standard output cannot be written: {cause}")).report()
    })
}

fn run(arguments: Vec<OsString>) -> Outcome {
    if arguments.get(1).is_some_and(|command| command == "test") {
        test::remove_old_results(&arguments)?;
    }
    let Cli { command, engine } = Cli::parse_from(arguments);
    engine.apply();
    match command {
        None => play::bare(),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::Build(args)) => build::run(args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Inspect(args)) => inspect::run(args),
        Some(Command::Debug(args)) => debug::run(args),
        Some(Command::Assets(args)) => assets::run(args),
        Some(Command::Diff(args)) => diff::run(args),
        Some(Command::Profile(args)) => profile::run(args),
        Some(Command::Fuzz(args)) => fuzz::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Upgrade(args)) => upgrade::run(args),
        Some(Command::Completions(args)) => completions::run(args),
    }
}

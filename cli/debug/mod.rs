//! `vblank debug`

mod machine;
mod protocol;

use std::{
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
};

use vblank_harness::ReplayFile;
use vblank_vm::{Console, PowerOn};

use crate::{
    build::BuildFlags,
    failure::{Failure, Outcome},
    finder::Finder,
    game::Game,
    output::remark,
};
use machine::Machine;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    #[arg(default_value = ".")]
    game: PathBuf,
    /// The port to listen on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 1234)]
    port: u16,
    /// Take the input, seed and save from this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The seed given at power-on
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "replay")]
    seed: u32,
    /// Run this many frames at full speed before gdb takes over
    #[arg(long, value_name = "N", default_value_t = 0)]
    frames: u64,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: Args) -> Outcome {
    let replay = args.replay.as_deref().map(ReplayFile::open).transpose()?;
    let (game, rom) = match &replay {
        Some(file) => Finder::new(Some(&args.game), args.build.options()).game_and_rom(file)?,
        None => {
            let game = Game::find(&args.game)?;
            let rom = game.rom(&args.build.options())?;
            (game, rom)
        }
    };
    let console = match &replay {
        Some(file) => file.start(&rom)?,
        None => Console::new(
            &rom,
            PowerOn {
                seed: args.seed,
                save: None,
            },
        ),
    };

    // The protocol has no password, so it is never offered beyond this machine.
    let cannot_listen = |error| {
        Failure::bad_input(format_args!(
            "cannot listen on port {}: {error}; choose another with --port",
            args.port
        ))
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;

    let mut machine = Machine::new(
        console,
        replay.iter().flat_map(|file| file.replay().inputs()),
    );
    machine.skip(args.frames);

    // gdb reads symbols from a file, which a bundled game or a fresh build does not have.
    let copy;
    let file = match &game {
        Game::File(path) => path,
        _ => {
            let file = tempfile::Builder::new()
                .prefix(&rom.manifest().id)
                .suffix(".rom")
                .tempfile();
            copy = file
                .map_err(|error| Failure::in_file(&std::env::temp_dir(), error))?
                .into_temp_path();
            vblank_harness::write_file(&copy, rom.bytes())?;
            &*copy
        }
    };
    let sources = match &game {
        Game::Project(project) => source_flags(&rom, project.folder()),
        _ => String::new(),
    };
    remark(format_args!(
        "waiting for gdb on {address}; in another terminal, run:\n  \
         gdb-multiarch {}{sources} -ex 'target remote {address}'",
        quoted(file)
    ));
    let lost = |error: &dyn std::fmt::Display| {
        Failure::failed(format_args!("lost the connection to gdb: {error}"))
    };
    let (connection, _) = listener.accept().map_err(|error| lost(&error))?;
    drop(listener);
    protocol::serve(&mut machine, connection).map_err(|error| lost(&error))
}

/// Tells gdb where a project's source is. A Rust game's paths start with its crate's name, and gdb
/// falls back on a path's last part, so each folder that the ROM mentions is named.
fn source_flags(rom: &vblank_rom::Rom, project: &Path) -> String {
    let within_crate = rom
        .lines()
        .files
        .iter()
        .filter_map(|file| Some(project.join(file.split_once('/')?.1)));
    let folders = within_crate
        .filter(|file| file.is_file())
        .filter_map(|file| Some(file.parent()?.to_path_buf()));
    let folders: std::collections::BTreeSet<_> = folders.chain([project.into()]).collect();
    folders
        .iter()
        .map(|folder| format!(" -d {}", quoted(folder)))
        .collect()
}

/// A path as one word for a shell, in any folder.
fn quoted(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let path = path.to_string_lossy();
    format!("'{}'", vblank_rom::printable(&path).replace('\'', r"'\''"))
}

//! The command against that of the first release, on the same ROMs.

use crate::command::{Timed, cargo_build, output, repository, scratch};
use crate::figure::{geometric_mean, median};
use crate::games;
use crate::{Bench, Figure, Measured};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const COMMIT: &str = "3aeaf0b";
const TURNS: usize = 5;

/// The first release's command, and then ours. The first is what `VBLANK_FIRST` names, or else is
/// built from this repository's history.
pub fn both(bench: &mut Bench) -> Result<[OsString; 2], String> {
    let ours = bench.vblank.path()?.into();
    if let Some(first) = env::var_os("VBLANK_FIRST") {
        return Ok([first, ours]);
    }
    let folder = exported("first", ".")?;
    // In a folder of this repository it is still a workspace of its own.
    cargo_build(&folder, &folder.join("target"))?;
    Ok([folder.join("target/release/vblank").into(), ours])
}

/// Unpacks a part of the first release in a folder of this name, and gives where that part is.
fn exported(name: &str, part: &str) -> Result<PathBuf, String> {
    let (folder, archive) = (scratch().join(name), scratch().join("first.tar"));
    fs::create_dir_all(&folder).map_err(|error| error.to_string())?;
    let mut git = Command::new("git");
    git.current_dir(repository()).args(["archive", "-o"]);
    output(git.arg(&archive).args([COMMIT, part]))?;
    output(
        Command::new("tar")
            .arg("-xf")
            .arg(&archive)
            .current_dir(&folder),
    )?;
    Ok(folder.join(part))
}

/// Runs each command in turn, and gives its median times.
pub fn race(name: &str, mut commands: [Command; 2]) -> Result<[Timed; 2], String> {
    let mut samples = [const { Vec::new() }; 2];
    for _ in 0..TURNS {
        for (command, samples) in commands.iter_mut().zip(&mut samples) {
            samples.push(Timed::of(command)?.0);
        }
    }
    let [first, ours] = samples.map(|samples| Timed {
        clock: median(samples.iter().map(|it| it.clock)),
        cpu: median(samples.iter().map(|it| it.cpu)),
    });
    println!("{name:<17}  first {first}  now {ours}");
    Ok([first, ours])
}

/// A command that checks a replay, which has just been blessed by it.
pub fn checking(vblank: &OsString, replay: &Path, rom: &Path) -> Result<Command, String> {
    let test = || {
        let mut command = Command::new(vblank);
        command.arg("test").arg(replay).arg("--game").arg(rom);
        command.current_dir(scratch());
        command
    };
    output(test().arg("--bless"))?;
    Ok(test())
}

/// How many times as fast ours is by the clock, over the first release's five games.
fn speed_up(
    bench: &mut Bench,
    work: &str,
    command: impl Fn(&OsString, &str, &Path) -> Result<Command, String>,
) -> Measured {
    let ([first, ours], mut ratios) = (both(bench)?, Vec::new());
    for id in games::ids()? {
        let rom = scratch().join("first.rom");
        output(Command::new(&first).args(["build", &id, "-o"]).arg(&rom))?;
        let commands = [command(&first, &id, &rom)?, command(&ours, &id, &rom)?];
        let [first, ours] = race(&format!("{work} {id}"), commands)?;
        ratios.push(first.clock / ours.clock);
    }
    let name = format!("`vblank {work}`, times as fast as at first");
    Ok(vec![Ok(Figure::at_least(
        3.0,
        name,
        geometric_mean(ratios),
    ))])
}

pub fn replays(bench: &mut Bench) -> Measured {
    let copies = std::cell::Cell::new(0);
    speed_up(bench, "test", |vblank, id, rom| {
        // Each has hashes of its own, as a fault in the first release's sound has been mended.
        copies.set(copies.get() + 1);
        let folder = exported(
            &format!("replays-{}", copies.get()),
            &format!("tests/replays/{id}"),
        )?;
        checking(vblank, &folder.join("win.replay"), rom)
    })
}

pub fn fuzzing(bench: &mut Bench) -> Measured {
    speed_up(bench, "fuzz", |vblank, _, rom| {
        let mut command = Command::new(vblank);
        command.arg("fuzz").arg(rom).current_dir(scratch());
        Ok(command)
    })
}

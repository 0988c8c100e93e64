//! Each bundled game's winning replay, checked just as `vblank test` checks it.

use crate::command::{Vblank, output, repository, scratch};
use crate::{Bench, Figure, Measured};
use cpu_time::ProcessTime;
use std::{error::Error, fs, process::Command};
use vblank_harness::{CheckOptions, ReplayFile};
use vblank_rom::{Rom, cycles::FRAMES_PER_SECOND};
use vblank_vm::replay::{Channel, Hashes, Section};

/// These fill the screen with bullets, and have half the others' target.
const CROWDED: [&str; 2] = ["heartfall", "pixie"];

/// The name of each folder in `games/`.
pub fn ids() -> Result<Vec<String>, String> {
    let folders = repository().join("games").read_dir();
    let folders = folders
        .map_err(|error| format!("games: {error}"))?
        .flatten();
    let folders = folders.filter(|folder| folder.path().join("Cargo.toml").exists());
    let mut ids: Vec<_> = folders
        .map(|it| it.file_name().display().to_string())
        .collect();
    ids.sort();
    Ok(ids)
}

/// The command's own ROM for each game.
pub fn bundled(vblank: &mut Vblank) -> Result<Vec<Result<Rom, String>>, String> {
    let (vblank, path) = (vblank.path()?, scratch().join("bundled.rom"));
    let rom = |id| {
        output(
            Command::new(vblank)
                .arg("build")
                .arg(id)
                .arg("-o")
                .arg(&path),
        )?;
        let bytes = fs::read(&path).map_err(|error| error.to_string())?;
        Rom::parse(bytes).map_err(|error| error.to_string())
    };
    Ok(ids()?.into_iter().map(rom).collect())
}

pub fn replays(bench: &mut Bench) -> Measured {
    let figure = |rom: Result<Rom, String>| {
        let rom = &rom?;
        let id = rom.manifest().id.as_str();
        let speed = times_real_time(rom).map_err(|error| format!("{id}: {error}"))?;
        let least = if CROWDED.contains(&id) { 15.0 } else { 30.0 };
        Ok(Figure::at_least(
            least,
            format!("{id}, times real time"),
            speed,
        ))
    };
    Ok(bundled(&mut bench.vblank)?
        .into_iter()
        .map(figure)
        .collect())
}

fn times_real_time(rom: &Rom) -> Result<f64, Box<dyn Error>> {
    let id = &rom.manifest().id;
    let path = repository().join(format!("tests/replays/{id}/win.replay"));
    let file = ReplayFile::open(&path)?;
    // A channel with no hashes would not be drawn or hashed at all.
    let hashes = fs::read(path.with_extension("hashes")).map(|bytes| Hashes::scan(&mut &*bytes));
    let is_whole = |hashes: Hashes| {
        Channel::ALL
            .iter()
            .all(|&it| hashes.track(Section::Of(it)).is_some())
    };
    if !hashes.is_ok_and(|hashes| hashes.is_ok_and(is_whole)) {
        return Err("win.hashes must have every channel; run `vblank test --bless`".into());
    }
    let start = ProcessTime::now();
    let verdict = file.check(rom, &CheckOptions::default(), &|| {})?;
    let seconds = start.elapsed().as_secs_f64();
    if !verdict.passed() {
        return Err(format!("win.replay does not pass: {verdict}").into());
    }
    println!("{id:<9}  {} frames in {seconds:.2} s", verdict.frames);
    Ok(verdict.frames as f64 / f64::from(FRAMES_PER_SECOND) / seconds)
}

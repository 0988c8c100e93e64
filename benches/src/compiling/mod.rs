//! From cart code to a proven ROM.

mod levels;

use crate::command::{BENCHES, cargo_build, output, repository, scratch};
use crate::figure::median;
use crate::{Bench, Figure, Measured, games};
use cpu_time::ProcessTime;
use std::path::{Path, PathBuf};
use std::process::Command;
use vblank_harness::write_file;
use vblank_kit::{BuildOptions, Cartridge};
use vblank_rom::Rom;

const RUNS: usize = 5;

pub fn build(cartridge: Cartridge) -> Result<Rom, String> {
    let built = cartridge.build(&BuildOptions::default());
    Rom::parse(built.map_err(|error| error.to_string())?.bytes).map_err(|error| error.to_string())
}

/// The game with the most code. Its art and music are made on the way, and are in the time.
pub fn largest_game(bench: &mut Bench) -> Measured {
    let roms = games::bundled(&mut bench.vblank)?;
    let rom = roms.iter().flatten().max_by_key(|rom| rom.code().size);
    let rom = rom.ok_or("there are no games")?;
    let (id, size) = (&rom.manifest().id, rom.code().size);
    let builder = builder_of(id)?;
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let printed = output(&mut Command::new(&builder))?.stdout;
        let seconds = String::from_utf8_lossy(&printed).parse::<f64>();
        times.push(seconds.map_err(|error| format!("the builder printed no time: {error}"))?);
    }
    println!("{id:<9}  {size} bytes of code");
    let name = format!("{id} to a ROM, in s");
    let figure = Ok(Figure::at_most(1.0, name, median(times)));
    let unread = roms.into_iter().filter_map(Result::err).map(Err);
    Ok([figure].into_iter().chain(unread).collect())
}

/// A game is known only now, so it is linked in a package of its own. That has this one's
/// dependencies and target folder, so that cargo compiles only the game.
fn builder_of(id: &str) -> Result<PathBuf, String> {
    let (folder, root) = (scratch().join("builder"), repository().display());
    let game = format!("game = {{ package = \"vblank-{id}\", path = \"../games/{id}\" }}");
    let manifest = include_str!("../../Cargo.toml")
        .replace("vblank-benches", "timed-build")
        .replace("[dependencies]", &format!("[dependencies]\n{game}"))
        .replace("\"../", &format!("\"{root}/"));
    for (name, text) in [
        ("Cargo.toml", manifest.as_str()),
        ("Cargo.lock", include_str!("../../Cargo.lock")),
        (
            "src/main.rs",
            include_str!("../../workloads/timed_build.rs"),
        ),
    ] {
        write_file(&folder.join(name), text.as_bytes()).map_err(|error| error.to_string())?;
    }
    let target = Path::new(BENCHES).join("target");
    cargo_build(&folder, &target)?;
    Ok(target.join("release/timed-build"))
}

pub fn scaling(_: &mut Bench) -> Measured {
    let sizes = [levels::small::cartridge(), levels::large::cartridge()];
    let (mut times, mut bytes) = ([Vec::new(), Vec::new()], [0; 2]);
    for _ in 0..RUNS {
        for (index, cartridge) in sizes.into_iter().enumerate() {
            let start = ProcessTime::now();
            bytes[index] = build(cartridge)?.code().size;
            times[index].push(start.elapsed().as_secs_f64());
        }
    }
    let ([small, large], [few, many]) = (times.map(median), bytes);
    println!("scaling    {few} bytes of code in {small:.3} s, and {many} in {large:.3} s");
    // The two share some routines, so the large one has a little under ten times the code.
    let ratio = large / small * 10.0 * f64::from(few) / f64::from(many);
    let name = "ten times the code, times the time";
    Ok(vec![Ok(Figure::at_most(12.0, name, ratio))])
}

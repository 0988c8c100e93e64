//! Compiles the bundled games, for the binary to carry.

mod sources;

use std::{env, fmt::Write, fs, path::PathBuf, process::ExitCode, thread};
use vblank_kit::BuildOptions;

fn main() -> ExitCode {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut list = String::from(
        "/// Each bundled game's id and ROM.\npub static BUNDLED: &[(&str, &[u8])] = &[\n",
    );
    let games = [
        heartfall::cartridge(),
        dojo::cartridge(),
        pixie::cartridge(),
        familiars::cartridge(),
        maze::cartridge(),
    ];
    let results = thread::scope(|scope| {
        let building = games.map(|game| scope.spawn(move || game.build(&BuildOptions::default())));
        building.map(|thread| thread.join().expect("a build does not panic"))
    });
    for (game, result) in games.iter().zip(results) {
        let built = match result {
            Ok(built) => built,
            Err(error) => {
                eprintln!("{error}");
                return ExitCode::FAILURE;
            }
        };
        for line in built.warnings.iter().flat_map(|warning| warning.lines()) {
            println!("cargo::warning={line}");
        }
        for file in &built.files {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        let id = game.id();
        fs::write(out.join(format!("{id}.rom")), built.bytes).expect("OUT_DIR is writable");
        writeln!(list, "    ({id:?}, include_bytes!(\"{id}.rom\")),").expect("a string has room");
    }
    fs::write(out.join("bundled.rs"), list + "];\n").expect("OUT_DIR is writable");
    sources::write_list(&out);
    println!("cargo::rerun-if-changed=cli/build_script");
    ExitCode::SUCCESS
}

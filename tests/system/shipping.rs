//! `vblank export`

use std::{env, fs, path::Path, process::Command};

use serde_json::json;
use vblank_rom::Rom;
use vblank_vm::replay::{Channel, Replay};

use crate::support::{
    Ran, Scratch, command,
    desktop::{Desktop, Running, cart},
    repository,
};

#[test]
fn a_web_export_spares_another_page_and_says_what_to_install() {
    let scratch = Scratch::new();
    scratch
        .write("game.rom", cart::rom("game", 1).bytes())
        .write("site/index.html", "mine");
    scratch.vblank("export game.rom").exits(2).says("--web");
    scratch
        .vblank("export game.rom --web site")
        .exits(2)
        .says("not a Vblank export");
    let mut export = command(&scratch.path(""), &["export", "game.rom", "--web", "page"]);
    Ran::of(export.env("PATH", ""))
        .exits(2)
        .says("rustup target add wasm32-unknown-unknown");
}

fn names_the_home_folder(file: &Path) -> bool {
    let home = env::home_dir().unwrap().join("");
    let bytes = fs::read(file).unwrap();
    memchr::memmem::find(&bytes, home.as_os_str().as_encoded_bytes()).is_some()
}

#[test]
fn an_executable_does_not_name_the_home_folder_and_still_starts() {
    let scratch = Scratch::new();
    let mut image = cart::image("game", 1);
    // As a C compiler names a header.
    let header = env::home_dir().unwrap().join("shared.h");
    image.lines.files.push(header.display().to_string());
    image.lines.rows.push(vblank_rom::LineRow {
        address: image.entry,
        file: 0,
        line: 1,
        column: 0,
    });
    scratch.write(
        "game.rom",
        vblank_rom::Rom::from_image(&image).unwrap().bytes(),
    );
    assert!(names_the_home_folder(&scratch.path("game.rom")));
    let mut export = command(
        &scratch.path(""),
        &["export", "game.rom", "--exe", "toy.exe"],
    );
    // It is the folder that `vblank` was built in that counts.
    Ran::of(
        export
            .env("HOME", scratch.path("elsewhere"))
            .env_remove("CARGO_HOME"),
    )
    .exits(0);
    assert!(!names_the_home_folder(&scratch.path("toy.exe")));
    if cfg!(target_os = "linux") {
        Ran::of(Command::new(scratch.path("toy.exe")).env_clear()).says("game needs a display");
    }
}

#[test]
fn a_rom_whose_budget_is_broken_is_not_exported() {
    let mut image = cart::image("game", 1);
    image.manifest.budgets.push(vblank_rom::Budget {
        routine: vblank_rom::memory::ROM.start,
        cycles: 1,
        place: None,
    });
    let scratch = Scratch::new();
    scratch.write("game.rom", vblank_rom::write(&image).unwrap());
    for flag in ["--exe", "--web"] {
        let ran = scratch.vblank(&format!("export game.rom {flag} out"));
        ran.exits(1).says("its budget is 1");
        assert!(!scratch.path("out").exists());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_exported_executable_plays_by_itself() {
    let desktop = Desktop::new();
    let scratch = &desktop.scratch;
    scratch
        .vblank("export game.rom --exe elsewhere/toy")
        .exits(0);
    fs::remove_file(scratch.path("game.rom")).unwrap();
    let mut toy = Command::new(scratch.path("elsewhere/toy"));
    toy.env_clear()
        .env("VBLANK_DATA_DIR", scratch.path("data"))
        .current_dir("/");
    Ran::of(&mut toy).exits(2).says("game needs a display");
    let _player = Running::start(&mut desktop.attach(toy));
    desktop.focus("game");
    desktop.xdotool("key x").exits(0);
    desktop.wait_for("data/saves/game.save");
}

/// Exports a game into `folder`, and writes beside it what the desktop makes of a replay.
fn export_with_hashes(folder: &Path, game: &str, id: &str, replay: &[u8]) {
    let mut export = command(folder, &["export", game, "--web", id]);
    if let Some(toolchain) = env::var_os("VBLANK_WASM_TOOLCHAIN") {
        let path = env::var_os("PATH").unwrap_or_default();
        let paths = [Path::new(&toolchain).join("bin")]
            .into_iter()
            .chain(env::split_paths(&path));
        export
            .env("PATH", env::join_paths(paths).unwrap())
            .env_remove("LD_LIBRARY_PATH");
    }
    Ran::of(&mut export).exits(0);
    let rom = Rom::parse(fs::read(folder.join(id).join("game.rom")).unwrap()).unwrap();
    let replay = Replay::parse(replay).unwrap();
    let mut console = replay.start(&rom).unwrap();
    let hashes = replay.inputs().map(|pads| {
        console.run_frame(pads).unwrap();
        Channel::ALL
            .map(|channel| channel.hash(&mut console).to_string())
            .join(" ")
    });
    let run = json!({
        "title": rom.manifest().title,
        "seed": replay.header.seed,
        "save": replay.header.save,
        "pads": Vec::from_iter(replay.inputs().map(|held| held.pads.map(|pad| pad.bits()))),
        "hashes": Vec::from_iter(hashes),
    });
    fs::write(folder.join(format!("{id}.json")), run.to_string()).unwrap();
}

/// The pages and their screenshots are left in `target/tmp/web`.
#[test]
#[ignore = "needs Chromium, Node and Rust's WebAssembly target"]
fn each_exported_page_takes_keys_and_gives_the_desktops_hashes() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    let mut image = cart::image("toy", 300);
    image.manifest.title = "<b>Toy</b> & {id} \"</title>".into();
    vblank_harness::write_file(&folder.join("toy.rom"), &vblank_rom::write(&image).unwrap())
        .unwrap();
    let replay = b"vblank-replay 1\ngame toy\n50 a\n50 left | b";
    let _ = fs::remove_dir_all(folder.join("toy"));
    export_with_hashes(&folder, "maze", "toy", b"vblank-replay 1\ngame maze\n1");
    // A second export changes the game, and keeps what its author has done to the page.
    let index = folder.join("toy/index.html");
    let edited = fs::read_to_string(&index)
        .unwrap()
        .replace("<footer>", "<footer>Mine");
    fs::write(&index, &edited).unwrap();
    export_with_hashes(&folder, "toy.rom", "toy", replay);
    assert_eq!(fs::read_to_string(&index).unwrap(), edited);
    fs::remove_file(index).unwrap();
    export_with_hashes(&folder, "toy.rom", "toy", replay);
    assert!(!names_the_home_folder(&folder.join("toy/vblank.wasm")));

    let listed = Scratch::new().vblank("").stdout;
    let ids = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let ids: Vec<_> = ids.filter(|&id| id != "vblank").collect();
    for id in &ids {
        let replay = fs::read(repository().join(format!("tests/replays/{id}/win.replay"))).unwrap();
        export_with_hashes(&folder, id, id, &replay);
    }
    let mut node = Command::new("node");
    node.arg(repository().join("player/web/tests/browser.js"))
        .arg(&folder)
        .arg("toy")
        .args(ids);
    print!("{}", Ran::of(&mut node).exits(0).stdout);
}

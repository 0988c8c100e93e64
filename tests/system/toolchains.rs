//! A project's own toolchain: the cache that projects share, and `vblank upgrade`.

use std::{collections::BTreeMap, fs, path::PathBuf};

use crate::support::{
    Scratch, repository,
    starter::{cargo, mirror},
};

/// The starter of the first release, in the folder `old`.
fn first_release_project() -> Scratch {
    let scratch = Scratch::new();
    mirror(
        &repository().join("tests/compat/project"),
        &scratch.path("old"),
    );
    // Under their own names, cargo would take these for packages of ours.
    for (path, _) in files(&scratch) {
        if path.ends_with("Cargo.toml.in") {
            fs::rename(&path, path.with_extension("")).unwrap();
        }
    }
    scratch
}

/// Every file that an author would commit.
fn files(scratch: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    let is_own = |entry: &walkdir::DirEntry| {
        let made = ["target", ".vblank-undo", "vblank-report"];
        !made.iter().any(|name| entry.file_name() == *name)
    };
    let entries = walkdir::WalkDir::new(scratch.path("")).into_iter();
    let paths = entries
        .filter_entry(is_own)
        .map(|it| it.unwrap().into_path());
    paths
        .filter_map(|path| Some((path.clone(), fs::read(path).ok()?)))
        .collect()
}

fn edit(scratch: &Scratch, name: &str, old: &str, new: &str) {
    let text = scratch.read(name);
    assert!(text.contains(old), "no {old:?} in {name}");
    scratch.write(name, text.replace(old, new));
}

#[test]
fn the_first_releases_toolchain_is_refused_with_the_line_to_run() {
    let scratch = first_release_project();
    for command in ["build old", "run old", "test old"] {
        let ran = scratch.vblank(command).exits(2);
        ran.says("compiles some programs wrongly")
            .says("  vblank upgrade ");
    }
    scratch
        .vblank("upgrade old --undo")
        .exits(2)
        .says("no upgrade to undo");
}

#[test]
fn a_newer_toolchain_is_neither_built_nor_replaced() {
    let scratch = Scratch::new();
    scratch.vblank("new .").exits(0);
    scratch.vblank("upgrade").exits(0).prints("already");
    edit(
        &scratch,
        "vblank/kit/Cargo.toml",
        "generation = 2",
        "generation = 3",
    );
    for command in ["build", "upgrade"] {
        scratch
            .vblank(command)
            .exits(2)
            .says("newer than this command");
    }
}

#[test]
#[ignore = "needs cargo to build a project"]
fn an_upgrade_keeps_the_authors_edits_and_can_be_undone() {
    let scratch = first_release_project();
    edit(
        &scratch,
        "old/Cargo.toml",
        "[dependencies]\n",
        "[dependencies]\n# Mine.\nstrsim = \"0.11\"\n",
    );
    edit(
        &scratch,
        "old/Cargo.toml",
        "debug = false",
        "debug = false\nrpath = false",
    );
    let before = files(&scratch);

    scratch
        .vblank("upgrade old")
        .exits(0)
        .says("1 replay passed");
    let manifest = scratch.read("old/Cargo.toml");
    assert!(manifest.contains("# Mine.\nstrsim") && manifest.contains("rpath = false"));
    cargo(
        &scratch.path("old"),
        "metadata --locked --offline --format-version 1",
    )
    .exits(0);
    let after = files(&scratch);
    for (path, contents) in &before {
        let is_authors = ["src", "tests", "replays"].map(|it| scratch.path("old").join(it));
        let is_authors = is_authors.iter().any(|folder| path.starts_with(folder));
        assert!(!is_authors || after[path] == *contents, "{path:?}");
    }

    scratch.vblank("upgrade old --undo").exits(0);
    assert!(files(&scratch) == before);

    edit(&scratch, "old/src/lib.rs", "lives = 3", "lives = 4");
    let ran = scratch.vblank("upgrade old").exits(1);
    ran.says("opening.replay").says("CHANGELOG.md");
}

#[test]
#[ignore = "needs make, the RISC-V gcc and picolibc"]
fn a_game_in_c_gets_new_headers_and_keeps_the_old() {
    let scratch = Scratch::new();
    scratch.vblank("new . --lang c").exits(0);
    let header = scratch.read("vblank.h");
    scratch.write("vblank.h", "// An older one.\n");
    scratch.vblank("upgrade").exits(0).says("1 replay passed");
    assert_eq!(scratch.read("vblank.h"), header);
    scratch.vblank("upgrade --undo").exits(0);
    assert_eq!(scratch.read("vblank.h"), "// An older one.\n");
}

#[test]
#[ignore = "needs cargo to build a project"]
fn projects_share_a_compiled_toolchain_and_then_need_nothing_of_the_cache() {
    let scratch = Scratch::new();
    for folder in ["one/game", "two/game"] {
        scratch.vblank(&format!("new {folder}")).exits(0);
        scratch.write(
            &format!("{folder}/src/lib.rs"),
            scratch.read("one/game/src/lib.rs"),
        );
        scratch.vblank(&format!("build {folder}")).exits(0);
    }
    let rom = |name| fs::read(scratch.path(name)).unwrap();
    assert!(rom("one/game/game.rom") == rom("two/game/game.rom"));
    let compiler = |project: &str| {
        let files = fs::read_dir(scratch.path(project).join("target/debug/deps")).unwrap();
        let mut paths = files.map(|it| it.unwrap().path());
        let is_it = |path: &PathBuf| path.to_string_lossy().contains("vblank_compiler-");
        let rule = paths.find(|it| is_it(it) && it.extension().unwrap() == "d");
        fs::read_to_string(rule.unwrap()).unwrap()
    };
    assert!(
        compiler("two/game").contains("/cache/toolchains/"),
        "it was compiled again"
    );

    let ran = cargo(&scratch.path("two/game"), "test --locked --offline").exits(0);
    ran.says("Compiling vblank-harness")
        .never_says("Compiling vblank-compiler")
        .never_says("Compiling vblank-kit");
}

#[test]
#[ignore = "needs cargo to build a project"]
fn a_projects_patch_applies_to_its_rom() {
    let scratch = Scratch::new();
    scratch.vblank("new .").exits(0);
    edit(
        &scratch,
        "Cargo.toml",
        "[dependencies]\n",
        "[dependencies]\narrayvec = \"0.4\"\n",
    );
    let patch = "\n[patch.crates-io]\narrayvec = { path = \"own\" }\n";
    let game = "use vblank_kit::prelude::*;\n\
                const DOGS: u32 = arrayvec::DOGS;\n\
                #[derive(Data, Default)]\nstruct Game {\n#[watch]\ndogs: u32,\n}\n\
                #[cart(main, id = \"dogs\")]\nasync fn run(game: &mut Game) {\n\
                game.dogs = DOGS;\nloop {\nframe().await;\n}\n}\n";
    scratch
        .write("Cargo.toml", scratch.read("Cargo.toml") + patch)
        .write(
            "own/Cargo.toml",
            "[package]\nname = \"arrayvec\"\nversion = \"0.4.99\"\nedition = \"2024\"\n",
        )
        .write("own/src/lib.rs", "pub const DOGS: u32 = 101;\n")
        .write("src/lib.rs", game);
    let ran = scratch.vblank("run . --frames 1 --json").exits(0);
    assert_eq!(ran.json()["watches"]["dogs"], 101);
}

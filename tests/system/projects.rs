//! `vblank new`, and project folders.

use std::fs;

use crate::support::{Scratch, starter::Starter, vblank};

#[test]
fn new_never_overwrites_a_file() {
    let scratch = Scratch::new();
    scratch
        .write("mine/README.md", "precious")
        .write("blocked/src", "a file")
        .write("roomy/notes.txt", "kept");
    scratch
        .vblank("new mine")
        .exits(2)
        .says("README.md: this exists already");
    scratch
        .vblank("new blocked")
        .exits(2)
        .says("src: this exists already");
    assert_eq!(scratch.read("mine/README.md"), "precious");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
    scratch.vblank("new roomy").exits(0);
    assert_eq!(scratch.read("roomy/notes.txt"), "kept");
}

#[test]
fn a_new_project_names_nothing_outside_its_folder() {
    let scratch = Scratch::new();
    vblank(&scratch.path(""), &["new", "Ma fusée"])
        .exits(0)
        .prints("`ma-fusee-");
    let source = scratch.read("Ma fusée/src/lib.rs");
    assert!(source.contains("id = \"ma-fusee-") && source.contains("title = \"Ma fusée\""));
    for carried in fs::read_dir(scratch.path("Ma fusée/vblank"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir())
    {
        let manifest = fs::read_to_string(carried.path().join("Cargo.toml")).unwrap();
        assert!(!manifest.contains("workspace"), "{manifest}");
        for sibling in manifest
            .lines()
            .filter_map(|line| line.strip_prefix("path = \""))
        {
            assert!(
                carried.path().join(sibling.trim_end_matches('"')).exists(),
                "{manifest}"
            );
        }
    }
}

#[test]
fn a_crate_that_is_not_a_game_is_refused() {
    let scratch = Scratch::new();
    scratch
        .write(
            "Cargo.toml",
            "[package]\nname = \"tool\"\nedition = \"2024\"\n[workspace]\n",
        )
        .write("src/lib.rs", "");
    scratch
        .vblank("build")
        .exits(2)
        .says("no path dependency on vblank-kit");
    scratch
        .write("Cargo.toml", "[package")
        .vblank("build")
        .exits(2)
        .says("cargo cannot read Cargo.toml");
}

#[test]
#[ignore = "needs cargo to build a project"]
fn the_starter_builds_and_passes_its_own_checks() {
    let project = Starter::new("Ma fusée");
    let built = project.vblank(&["build"]).exits(0).prints("move_drops");
    assert_eq!(built.stderr, "", "there should be no warnings");
    let checked = project.vblank(&["check", "game.rom", "--json"]).exits(0);
    assert_eq!(checked.json()["proven"], true);
    project.vblank(&["test"]).exits(0).says("1 replay passed");
    project
        .vblank(&["fuzz", ".", "--checked", "--frames", "20000"])
        .exits(0);

    project.vblank(&["test", "--bless"]).exits(0);
    project.cargo("test --locked").exits(0).prints("2 passed");
    project
        .cargo("clippy --locked --all-targets -- -D warnings")
        .exits(0);
    project.write(
        "src/lib.rs",
        project.read("src/lib.rs").replace("fx(1.5)", "fx(2.5)"),
    );
    project
        .vblank(&["test"])
        .exits(1)
        .says("frame 132: first difference in the picture");
}

#[test]
#[ignore = "needs make, the RISC-V gcc and picolibc"]
fn the_c_starter_builds_and_passes_its_replay() {
    let scratch = Scratch::new();
    vblank(&scratch.path(""), &["new", "jeu à moi", "--lang", "c"]).exits(0);
    vblank(&scratch.path("jeu à moi"), &["test"])
        .exits(0)
        .says("1 replay passed");
    assert!(scratch.path("jeu à moi/game.rom").exists());
    let source = scratch.read("jeu à moi/main.c");
    scratch.write(
        "jeu à moi/main.c",
        source.replace("steer, 100", "steer, 10"),
    );
    for (arguments, status, words) in [
        (&["build"][..], 1, "error: `steer` can take"),
        (&["test"], 1, "error: `steer` can take"),
        (
            &["build", "--allow-unproven"],
            0,
            "warning: `steer` can take",
        ),
    ] {
        vblank(&scratch.path("jeu à moi"), arguments)
            .exits(status)
            .says(words);
    }
    scratch.write(
        "jeu à moi/extra.c",
        "int broken(void) { return nothing; }\n",
    );
    vblank(&scratch.path("jeu à moi"), &["build"])
        .exits(1)
        .says("extra.c:1:");
}

#[test]
fn only_what_a_build_reads_is_watched() {
    let scratch = Scratch::new();
    let sources = ["Makefile", "art/hero.png", "src/build/wall.c"];
    let others = [
        "game.rom",
        "build/main.o",
        "replays/a.end.png",
        ".git/index",
        "src/wall.c~",
    ];
    for name in sources.iter().chain(&others) {
        scratch.write(name, "");
    }
    let project = vblank_project::Project::open(&scratch.path("")).unwrap();
    assert_eq!(
        project.source_files(),
        sources.map(|name| scratch.path(name))
    );
}

#[test]
fn each_new_game_has_an_id_of_its_own_and_never_a_bundled_games_name() {
    let scratch = Scratch::new();
    let ids = ["a/гонки", "b/гонки", "迷路"].map(|folder| {
        let said = scratch
            .vblank(&format!("new {folder} --lang c"))
            .exits(0)
            .stdout;
        let id = said.split('`').nth(1).unwrap().to_owned();
        assert!(
            scratch
                .read(&format!("{folder}/main.c"))
                .contains(&format!("\"{id}\""))
        );
        id
    });
    assert!(ids[0] != ids[1] && ids[1].starts_with("gonki-") && ids[2].starts_with("mi-lu-"));

    // A replay may leave the tag off, but not name another.
    scratch.write(
        "a.rom",
        crate::support::desktop::cart::rom(&ids[0], 1).bytes(),
    );
    for (game, status) in [("gonki", 0), (&ids[0], 0), (&ids[1], 2)] {
        scratch.write("a.replay", format!("vblank-replay 1\ngame {game}\n1"));
        scratch.vblank("run a.rom --replay a.replay").exits(status);
    }

    scratch
        .vblank("new Maze")
        .exits(2)
        .says("a bundled game is called `maze`");
    scratch.write("maze/Makefile", "");
    scratch
        .vblank("export maze --exe shipped")
        .exits(2)
        .says("write ./maze");
}
